"""How far the party can walk in a day."""

from typing import Literal

from pydantic import Field

from triflow_graph.domain.rules.base import BaseRule


class WalkLimit(BaseRule):
    """The most walking between stops in one day. The rest is ridden."""

    topic = "Days"

    kind: Literal["walk_limit"] = "walk_limit"
    km: float = Field(ge=0, le=100)

    def words(self, currency: str) -> str:
        return f"at most {self.km:g} km of walking a day"
