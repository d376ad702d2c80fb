"""The order of two stops."""

from typing import Literal

from pydantic import Field

from triflow_graph.domain.rules.base import BaseRule


class Before(BaseRule):
    """Both places are in the plan, and one comes before the other."""

    topic = "Sights"

    kind: Literal["before"] = "before"
    first: str = Field(min_length=1)
    then: str = Field(min_length=1)

    def words(self, currency: str) -> str:
        return f"{self.first} before {self.then}"
