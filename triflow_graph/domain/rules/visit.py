"""A visit at a given time."""

import datetime as dt
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.clock import DAY, minute_of
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.rules.appointments import Appointment, AppointmentRule, bounds_text, minutes_of
from triflow_graph.domain.rules.base import Clock, Finding, Where, on_dates

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

# When the planner starts a visit in each part of the day, and the last start that is still in that part.
_STARTS = {"morning": (8 * 60, 11 * 60), "afternoon": (12 * 60, 17 * 60), "evening": (17 * 60, 21 * 60)}
_LAST_START = {"morning": 12 * 60 - 1, "afternoon": 18 * 60 - 1, "evening": DAY}


class Visit(AppointmentRule):
    """A sight on a given day, in a part of the day, at a ticket's time, or for so long."""

    kind: Literal["visit"] = "visit"
    place: Where = Field(description='A sight, or a kind such as "a sauna"')
    date: dt.date | None = None
    part: Literal["morning", "afternoon", "evening"] | None = None
    time: Clock | None = Field(None, description="When it starts")
    minutes: int | None = Field(None, ge=5, le=720, description="How long it lasts")
    by: Clock | None = Field(None, description="The latest start")
    until: Clock | None = Field(None, description="The earliest end")
    booked: bool = False

    def words(self, currency: str) -> str:
        when = f" at {self.time:%H:%M}" if self.time else f" in the {self.part}" if self.part else ""
        length = bounds_text(self.by, self.until, self.minutes)
        return f"a visit to {self.place.label}{on_dates([self.date])}{when}{length}"

    def _appointment(self) -> Appointment:
        between = (minute_of(self.time),) * 2 if self.time else _STARTS.get(self.part or "")
        by, until = minutes_of(self.by, self.until)
        return Appointment(
            self.words(""), self.place, "sight", self.date, between, self.minutes, None, self.booked, by, until
        )

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        latest = None if self.time else _LAST_START.get(self.part or "")
        yield from self._appointment().check(self._places(trip), itinerary, latest)
        ids = self.asks_for(trip)
        for item in itinerary.items("visit"):
            if self.part and item.source in ids and item.part not in (None, self.part):
                yield Finding(f"{item.name} is in the {item.part}, not the {self.part}", item.source)
