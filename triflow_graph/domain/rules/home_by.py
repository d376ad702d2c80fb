"""When the party must be home."""

import datetime as dt
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, Literal

from triflow_graph.domain.clock import DAY, day_text, minute_of
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.rules.base import BaseRule, Clock, Finding, doubt
from triflow_graph.domain.terms import LegFilter, Term

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip


class HomeBy(BaseRule):
    """ "Back by": the journey home has ended by then, however long it takes."""

    topic = "Travel"
    remedy = "replan"

    kind: Literal["home_by"] = "home_by"
    date: dt.date
    time: Clock | None = None

    def words(self, currency: str) -> str:
        return f"being home by {f'{self.time:%H:%M} on ' if self.time else ''}{day_text(self.date)}"

    def is_outside(self, dates: Collection[dt.date]) -> bool:
        return False  # a deadline after the last day still holds for a long journey home

    def is_in_time(self, date: dt.date, arrives: int) -> bool:
        """For a journey that ends `arrives` minutes after `date` began."""
        return arrives <= (self.date - date).days * DAY + (minute_of(self.time) if self.time else DAY - 1)

    def terms(self, trip: "Trip") -> Iterator[Term]:
        yield LegFilter(lambda way: way.role != "return" or not way.date or self.is_in_time(way.date, way.arrives))

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        home = [legs[-1] for legs in itinerary.journeys() if legs[-1].destination == trip.request.finish][-1:]
        if not home or home[0].end is None:
            yield doubt(f"the plan has no timed journey home, so it cannot vouch for {self.words('')}")
        elif not self.is_in_time(home[0].end.date(), minute_of(home[0].end)):
            yield Finding(
                f"{home[0].name} arrives on {day_text(home[0].end.date())} at {home[0].end:%H:%M}", home[0].source
            )
