"""Rooms and beds."""

from typing import Literal, Self

from pydantic import Field, model_validator

from triflow_graph.domain.rules.base import BaseRule
from triflow_graph.text.lists import counted


class Rooms(BaseRule):
    """How many rooms the party takes, or how many beds each room has."""

    topic = "Lodging"

    kind: Literal["rooms"] = "rooms"
    count: int | None = Field(None, ge=1, le=100)
    beds: int | None = Field(None, ge=1, le=12, description="In each room: 1 for a double, 2 for a twin")

    @model_validator(mode="after")
    def _counts_something(self) -> Self:
        if self.count is None and self.beds is None:
            raise ValueError("give a count of rooms or of beds")
        return self

    def words(self, currency: str) -> str:
        rooms = counted(self.count, "room") if self.count else "rooms"
        return f"{rooms} with {counted(self.beds, 'bed')}" if self.beds else rooms
