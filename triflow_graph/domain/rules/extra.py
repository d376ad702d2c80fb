"""Breakfasts, coffee stops and evenings out."""

import datetime as dt
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.facts import Fact, Sitting
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.names import has_theme
from triflow_graph.domain.places import Meal, Place
from triflow_graph.domain.record import is_empty
from triflow_graph.domain.rules.base import BaseRule, Finding, doubt, on_dates, stops_in
from triflow_graph.text.names import fold

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_MEALS: dict[str, Meal] = {"breakfast": "breakfast", "coffee": "coffee", "evening": "drinks"}

_WORDS = {"breakfast": "breakfast out", "coffee": "a coffee stop", "evening": "an evening out"}


class Extra(BaseRule):
    """A stop that plans leave out unless asked: breakfast at a café, a coffee in the afternoon, or a bar at night."""

    topic = "Food"
    remedy = "replan"

    kind: Literal["extra"] = "extra"
    what: Literal["breakfast", "coffee", "evening"]
    dates: tuple[dt.date, ...] = Field((), description="Empty means every day")
    once: bool = Field(False, description="On just one of those days, whichever suits")
    food: str | None = Field(
        None, max_length=80, exclude_if=is_empty, description='Such as "dim sum", or "jazz" for a bar'
    )

    @property
    def meal(self) -> Meal:
        return _MEALS[self.what]

    def words(self, currency: str) -> str:
        always = "on each night of the stay" if self.what == "evening" else "every day"
        food = f" for {self.food}" if self.food else ""
        return f"{_WORDS[self.what]}{food}{on_dates(self.dates, 'on one day' if self.once else always)}"

    def is_other_food(self, place: Place, meal: Meal | None) -> bool:
        """Whether that meal there would not be the food that was named."""
        if meal != self.meal or self.food is None:
            return False
        # Maps seldom tag a bar's kind, but its name often tells.
        is_named_for_it = self.what == "evening" and f" {fold(self.food)} " in f" {fold(place.name)} "
        return not (is_named_for_it or has_theme(place, self.food))

    def _dates(self, trip: "Trip") -> list[dt.date]:
        """For once, the day that is least likely to be cut short by a journey."""
        dates = [date for date in trip.dates if date in self.dates or not self.dates]
        if trip.request.arrival and trip.request.arrival.after_midnight:
            dates = [date for date in dates if date != trip.request.start] or dates  # that day has only its bed
        if self.what == "evening" and not self.dates:
            dates = dates[:-1] or dates  # the last evening is spent going home
        return [dates[len(dates) // 2]] if self.once else dates

    def facts(self, trip: "Trip") -> Iterator[Fact]:
        yield from (Sitting(self.meal, date) for date in self._dates(trip))

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        """Whether a day owes the stop is the business of `complete_information`. This says what came of it."""
        meal, dates = self.meal, self._dates(trip)
        had = {date for date, item in stops_in(itinerary) if item.meal == meal}
        if missed := [date for date in dates if date not in had and not (self.once and had)]:
            yield doubt(f"there is no room, or nowhere in the data, for {_WORDS[self.what]}{on_dates(missed)}")
        verb = "be a place for" if self.what == "evening" else "serve"
        for date, item in stops_in(itinerary):
            place = trip.world.places.get(item.source or "")
            if place and (date in self.dates or not self.dates) and self.is_other_food(place, item.meal):
                yield doubt(f"{place.name} is not known to {verb} {self.food}", place.id)
