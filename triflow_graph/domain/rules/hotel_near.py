"""Where the lodging must be."""

from typing import Literal

from pydantic import Field

from triflow_graph.domain.rules.base import BaseRule, Where


class HotelNear(BaseRule):
    """The lodging is close to a place."""

    topic = "Lodging"

    kind: Literal["hotel_near"] = "hotel_near"
    place: Where
    km: float | None = Field(None, gt=0, le=100, description="None means among the nearest that the data has")

    def words(self, currency: str) -> str:
        return f"lodging {f'within {self.km:g} km of' if self.km else 'near'} {self.place.label}"
