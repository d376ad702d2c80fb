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
from triflow_graph.domain.record import is_empty
from triflow_graph.domain.rules.base import BaseRule, Clock, Finding, doubt, on_dates, stops_in
from triflow_graph.domain.rules.event import Event
from triflow_graph.text.names import fold

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_LEEWAY = 90  # minutes
_NO_END = 2 * DAY


class MealHours(BaseRule):
    """When a meal starts, wherever it is had. A breakfast, coffee or drinks must also be asked for as an `extra`."""

    topic = "Food"
    remedy = "retime"

    kind: Literal["meal_hours"] = "meal_hours"
    meal: Meal
    earliest: Clock | None = None
    latest: Clock | None = None
    after: str | None = Field(None, exclude_if=is_empty, description="An event's title, in place of the hours")
    before: str | None = Field(None, exclude_if=is_empty, description="The same")
    dates: tuple[dt.date, ...] = Field((), description="Empty means every day")

    @model_validator(mode="after")
    def _is_a_range(self) -> Self:
        ways_to_tell = sum(map(bool, (self.earliest or self.latest, self.after, self.before)))
        if ways_to_tell == 0:
            raise ValueError("a meal's hours need an earliest start, a latest, or both")
        if ways_to_tell > 1:
            raise ValueError("a meal has its own hours, or comes after an event, or comes before one")
        if self.earliest and self.latest and self.latest < self.earliest:
            raise ValueError("a meal's latest start is before its earliest")
        return self

    @property
    def event(self) -> str | None:
        """The title of the event that the meal goes by."""
        return self.after or self.before

    def goes_by(self, rule: BaseRule) -> bool:
        return isinstance(rule, Event) and fold(rule.title) == fold(self.event or "")

    def words(self, currency: str) -> str:
        if self.event:
            return f"{self.meal} {'after' if self.after else 'before'} {self.event}{on_dates(self.dates)}"
        if self.earliest and self.latest:
            hours = f"between {self.earliest:%H:%M} and {self.latest:%H:%M}"
        else:
            hours = f"no earlier than {self.earliest:%H:%M}" if self.earliest else f"by {self.latest:%H:%M}"
        return f"{self.meal} starting {hours}{on_dates(self.dates, 'every day')}"

    def _limits(self, trip: "Trip", date: dt.date) -> tuple[int, int] | None:
        """The clock minutes between which it starts. None on a day of which the rule says nothing."""
        if self.dates and date not in self.dates:
            return None
        if not self.event:
            return minute_of(self.earliest or dt.time(0)), minute_of(self.latest) if self.latest else _NO_END
        events = (rule for rule in trip.rules if isinstance(rule, Event) and self.goes_by(rule))
        spans = [event.span() for event in events if date in event.dates or not event.dates]
        if not spans:
            return None
        if self.after:
            return max(end for _, end in spans), _NO_END
        return 0, min(start for start, _ in spans) - 1

    def _aimed_for(self, trip: "Trip", earliest: int, latest: int) -> tuple[int, int]:
        """With an end left out: the usual hours as far as the other end allows, and never too narrow a span."""
        if self.earliest and self.latest:
            return earliest, latest
        usual = trip.given_policy.meals.get(self.meal) or ON_REQUEST.get(self.meal)
        if usual is None:
            return earliest, min(latest, DAY - 1)
        if self.earliest or self.after:
            return max(earliest, usual.earliest), max(usual.latest, earliest + _LEEWAY)
        if self.before:
            latest -= usual.minutes - 1  # it must be over by then
        return max(0, min(usual.earliest, latest - _LEEWAY)), min(latest, usual.latest)

    def facts(self, trip: "Trip") -> Iterator[Fact]:
        for date in trip.dates:
            if limits := self._limits(trip, date):
                yield MealWindow(self.meal, date, *self._aimed_for(trip, *limits))

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        """The hours give way to a booking or a fixed time, which is said."""
        if self.event and not any(map(self.goes_by, trip.rules)):
            yield doubt(f"the trip has no event called {self.event}, so {self.meal} keeps its usual time")
        for date, item in stops_in(itinerary):
            limits = self._limits(trip, date)
            if item.meal != self.meal or limits is None:
                continue
            if item.start is None:
                yield doubt(f"{item.name} has no clock time", item.source)
                continue
            earliest, latest = limits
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
