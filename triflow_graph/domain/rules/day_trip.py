"""A day in another city."""

import datetime as dt
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.rules.base import BaseRule, Finding, doubt, on_dates
from triflow_graph.domain.terms import Cover, Term

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip


class DayTrip(BaseRule):
    """Out to another city and back on the same day, keeping the lodging. That city is not among the destinations."""

    topic = "Travel"
    remedy = "replan"

    kind: Literal["day_trip"] = "day_trip"
    city: str = Field(min_length=1)
    date: dt.date | None = None

    def words(self, currency: str) -> str:
        return f"a day trip to {self.city}{on_dates([self.date])}"

    def terms(self, trip: "Trip") -> Iterator[Term]:
        """The route search itself puts the day trip in."""
        if self.city not in trip.world.cities:
            yield Cover(self.words(""), frozenset(), required=False)

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        if self.city not in trip.world.cities:
            yield doubt(f"the data has no {self.city}")
            return
        days = (day for day in itinerary.end_to_end().days if self.date in (None, day.date))
        trips = (pair for day in days for pair in pairwise(day.of_kind("leg")))
        if not any(out.destination == self.city and back.destination == out.origin for out, back in trips):
            yield Finding(f"the plan lacks {self.words('')}")
