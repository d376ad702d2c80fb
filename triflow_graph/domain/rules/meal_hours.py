"""The hours at which the party eats."""

import datetime as dt
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, model_validator

from triflow_graph.domain.clock import DAY, day_text, minute_of, wall_minute
from triflow_graph.domain.facts import Fact, MealWindow
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.mealtimes import ON_REQUEST
from triflow_graph.domain.places import Meal
from triflow_graph.domain.rules.base import BaseRule, Clock, Finding, doubt, on_dates, stops_in

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_LEEWAY = 90  # minutes


class MealHours(BaseRule):
    """When a meal starts, wherever it is had. A breakfast, coffee or drinks must also be asked for as an `extra`."""

    topic = "Food"
    remedy = "retime"

    kind: Literal["meal_hours"] = "meal_hours"
    meal: Meal
    earliest: Clock | None = None
    latest: Clock | None = None
    dates: tuple[dt.date, ...] = Field((), description="Empty means every day")

    @model_validator(mode="after")
    def _is_a_range(self) -> Self:
        if not (self.earliest or self.latest):
            raise ValueError("a meal's hours need an earliest start, a latest, or both")
        if self.earliest and self.latest and self.latest < self.earliest:
            raise ValueError("a meal's latest start is before its earliest")
        return self

    def words(self, currency: str) -> str:
        if self.earliest and self.latest:
            hours = f"between {self.earliest:%H:%M} and {self.latest:%H:%M}"
        else:
            hours = f"no earlier than {self.earliest:%H:%M}" if self.earliest else f"by {self.latest:%H:%M}"
        return f"{self.meal} starting {hours}{on_dates(self.dates, 'every day')}"

    def _holds_on(self, date: dt.date) -> bool:
        return date in self.dates or not self.dates

    def _limits(self) -> tuple[int, int]:
        return minute_of(self.earliest) if self.earliest else 0, minute_of(self.latest) if self.latest else 2 * DAY

    def _aimed_for(self, trip: "Trip") -> tuple[int, int]:
        """With an end left out: the usual hours as far as the other end allows, and never too narrow a span."""
        earliest, latest = self._limits()
        if self.earliest and self.latest:
            return earliest, latest
        usual = trip.given_policy.meals.get(self.meal) or ON_REQUEST.get(self.meal)
        if usual is None:
            return earliest, min(latest, DAY - 1)
        if self.earliest:
            return max(earliest, usual.earliest), max(usual.latest, earliest + _LEEWAY)
        return max(0, min(usual.earliest, latest - _LEEWAY)), min(latest, usual.latest)

    def facts(self, trip: "Trip") -> Iterator[Fact]:
        for date in filter(self._holds_on, trip.dates):
            yield MealWindow(self.meal, date, *self._aimed_for(trip))

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        """The hours give way to a booking or a fixed time, which is said."""
        earliest, latest = self._limits()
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
