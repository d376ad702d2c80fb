"""Either-or."""

from typing import Literal

from pydantic import Field

from triflow_graph.domain.rules.base import BaseRule
from triflow_graph.text.lists import joined


class AnyOf(BaseRule):
    """Either-or: one of these places, or kinds of place, is in the plan."""

    topic = "Sights"

    kind: Literal["any_of"] = "any_of"
    places: tuple[str, ...] = Field(min_length=2, max_length=12)
    only_one: bool = Field(True, description="False allows more than one")

    def words(self, currency: str) -> str:
        return f"{'either' if self.only_one else 'at least one of'} {joined(self.places, 'or')}"
