"""The traveller's own fixed time."""

import datetime as dt
from typing import Literal

from pydantic import Field

from triflow_graph.domain.rules.base import BaseRule, Clock, Where, on_dates


class Event(BaseRule):
    """A time that is taken: a meeting, a concert, a nap or free time. Not a meal, and not a visit to a sight."""

    topic = "Fixed times"

    kind: Literal["event"] = "event"
    title: str = Field(min_length=1, max_length=200, description='A few words, such as "Meetings"')
    dates: tuple[dt.date, ...] = Field((), description="Empty means every day")
    start: Clock
    end: Clock | None = Field(None, description="None means two hours after the start")
    place: Where | None = Field(None, description="None means wherever the party is")
    at_lodging: bool = Field(False, description="It takes place where the party sleeps, as a nap does")

    def words(self, currency: str) -> str:
        where = " at the lodging" if self.at_lodging else f" at {self.place.label}" if self.place else ""
        when = f"from {self.start:%H:%M} to {self.end:%H:%M}" if self.end else f"at {self.start:%H:%M}"
        return f"{self.title}{where} {when}{on_dates(self.dates, 'every day')}"
