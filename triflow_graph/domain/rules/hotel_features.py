"""What the lodging must have."""

from typing import Literal

from pydantic import Field

from triflow_graph.domain.rules.base import BaseRule
from triflow_graph.text.lists import joined


class HotelFeatures(BaseRule):
    """What every lodging must have, in plain English words: breakfast, wifi, parking, pool, sauna, gym, lift."""

    topic = "Lodging"

    kind: Literal["hotel_features"] = "hotel_features"
    features: tuple[str, ...] = Field(min_length=1, max_length=12)

    def words(self, currency: str) -> str:
        return f"lodging with {joined(self.features)}"
