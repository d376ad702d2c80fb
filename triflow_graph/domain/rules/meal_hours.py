"""The hours at which the party eats."""

import datetime as dt
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, model_validator

from triflow_graph.domain.clock import day_text, minute_of, wall_minute
from triflow_graph.domain.facts import Fact, MealWindow
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.places import Meal
from triflow_graph.domain.rules.base import BaseRule, Clock, Finding, doubt, on_dates, stops_in

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip


class MealHours(BaseRule):
    """When a meal starts, wherever it is had. A breakfast, coffee or drinks must also be asked for as an `extra`."""

    topic = "Food"
    remedy = "retime"

    kind: Literal["meal_hours"] = "meal_hours"
    meal: Meal
    earliest: Clock
    latest: Clock
    dates: tuple[dt.date, ...] = Field((), description="Empty means every day")

    @model_validator(mode="after")
    def _is_a_range(self) -> Self:
        if self.latest < self.earliest:
            raise ValueError("a meal's latest start is before its earliest")
        return self

    def words(self, currency: str) -> str:
        hours = f"between {self.earliest:%H:%M} and {self.latest:%H:%M}"
        return f"{self.meal} starting {hours}{on_dates(self.dates, 'every day')}"

    def _holds_on(self, date: dt.date) -> bool:
        return date in self.dates or not self.dates

    def facts(self, trip: "Trip") -> Iterator[Fact]:
        for date in filter(self._holds_on, trip.dates):
            yield MealWindow(self.meal, date, minute_of(self.earliest), minute_of(self.latest))

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        """The hours give way to a booking or a fixed time, which is said."""
        earliest, latest = minute_of(self.earliest), minute_of(self.latest)
        for date, item in stops_in(itinerary):
            if item.meal != self.meal or not self._holds_on(date):
                continue
            if item.start is None:
                yield doubt(f"{item.name} has no clock time", item.source)
                continue
            minute = wall_minute(item.start, date)
            off_by = max(earliest - minute, minute - latest)
            if off_by <= 0:
                continue
            said = f"{self.meal} on {day_text(date)} is at {item.start:%H:%M}"
            allowed = trip.meal_time(self.meal, (date - trip.request.start).days)
            if allowed and allowed.earliest <= minute <= allowed.latest:
                yield doubt(f"{said}, as the day has no room for it at the time asked for", item.source)
            else:
                yield Finding(said, item.source, off_by)
