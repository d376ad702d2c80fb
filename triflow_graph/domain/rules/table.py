"""A meal at a given place."""

import datetime as dt
import operator
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.facts import Fact, Sitting
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.locating import by_kind
from triflow_graph.domain.mealtimes import ON_REQUEST, meal_at
from triflow_graph.domain.places import Meal
from triflow_graph.domain.rules.appointments import Appointment, AppointmentRule, bounds_text, minutes_of
from triflow_graph.domain.rules.base import Clock, Finding, Where, on_dates
from triflow_graph.text.names import fold

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip


class Table(AppointmentRule):
    """A meal at a given restaurant, or kind of restaurant, on a given day or at a given time."""

    kind: Literal["table"] = "table"
    place: Where = Field(description='A restaurant, or a kind such as "Finnish"')
    date: dt.date | None = None
    time: Clock | None = None
    meal: Meal | None = Field(None, description="None means the meal that the time suggests, or any")
    minutes: int | None = Field(None, ge=5, le=360, description="How long it lasts")
    by: Clock | None = Field(None, description="The latest start")
    until: Clock | None = Field(None, description="The earliest end")
    booked: bool = False
    is_dish: bool = Field(False, exclude_if=operator.not_, description="The place is any that serves this dish")

    def words(self, currency: str) -> str:
        if self.is_dish and not self.place.label.endswith(" place"):
            return self._words_at(f"a place known for {self.place.label}")
        return self._words_at(self.place.label)

    def words_for(self, trip: "Trip") -> str:
        """A kind of food is no address: "burger" becomes "a burger place"."""
        name, places = self.place.name.strip(), self._places(trip)
        first, *_ = words = fold(name).split() or [""]
        is_a_name = any(fold(place.name) == fold(name) for place in places)
        if is_a_name or first in ("a", "an", "the", "some") or not places:
            return self.words("")
        if list(places) != by_kind(trip, name, "restaurant"):
            return self.words("")
        is_a_venue = words[-1] in ("place", "restaurant", "cafe", "pub", "bar")
        article = "an" if first.startswith(tuple("aeio")) else "a"
        return self._words_at(f"{article} {self.place.label}" if is_a_venue else f"{article} {name} place")

    def _words_at(self, where: str) -> str:
        time = f" at {self.time:%H:%M}" if self.time else ""
        time += bounds_text(self.by, self.until, self.minutes)
        return f"{self.meal or 'a table'} at {where}{on_dates([self.date])}{time}"

    def _appointment(self) -> Appointment:
        minute, by, until = minutes_of(self.time, self.by, self.until)
        between = None if minute is None else (minute, minute)
        meal = self.meal or next((meal_at(one) for one in (minute, by, until) if one is not None), None)
        return Appointment(
            self.words(""), self.place, "restaurant", self.date, between, self.minutes, meal, self.booked, by, until
        )

    def facts(self, trip: "Trip") -> Iterator[Fact]:
        yield from super().facts(trip)
        asked = self._appointment()
        if asked.meal and self.date:
            yield Sitting(asked.meal, self.date, asked.between[0] if asked.between else None)
        elif asked.meal in ON_REQUEST and asked.meal:
            yield Sitting(asked.meal, trip.dates[len(trip.dates) // 2])

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        return replace(self._appointment(), label=self.words_for(trip)).check(self._places(trip), itinerary)
