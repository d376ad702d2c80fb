"""A visit at a given time."""

import datetime as dt
from typing import Literal

from pydantic import Field

from triflow_graph.domain.rules.base import BaseRule, Clock, Where, on_dates


class Visit(BaseRule):
    """A sight on a given day, in a part of the day, at a ticket's time, or for so long."""

    topic = "Fixed times"

    kind: Literal["visit"] = "visit"
    place: Where = Field(description='A sight, or a kind such as "a sauna"')
    date: dt.date | None = None
    part: Literal["morning", "afternoon", "evening"] | None = None
    time: Clock | None = Field(None, description="When it starts")
    minutes: int | None = Field(None, ge=5, le=720, description="How long it lasts")
    booked: bool = False

    def words(self, currency: str) -> str:
        when = f" at {self.time:%H:%M}" if self.time else f" in the {self.part}" if self.part else ""
        length = f" for {self.minutes} minutes" if self.minutes else ""
        return f"a visit to {self.place.label}{on_dates([self.date])}{when}{length}"
