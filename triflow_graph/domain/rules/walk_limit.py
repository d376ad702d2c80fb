"""How far the party can walk in a day."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.clock import day_text
from triflow_graph.domain.facts import Fact, Moving
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.rules.base import BaseRule, Finding, doubt
from triflow_graph.domain.rules.ways import ways_in
from triflow_graph.domain.terms import Term, WalkCap

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_FRAIL_KM = 3  # whoever can walk no more than this in a day also walks slowly
_ROUNDING_KM = 0.05


class WalkLimit(BaseRule):
    """The most walking between stops in one day. The rest is ridden."""

    topic = "Days"
    remedy = "replan"

    kind: Literal["walk_limit"] = "walk_limit"
    km: float = Field(ge=0, le=100)

    def words(self, currency: str) -> str:
        return f"at most {self.km:g} km of walking a day"

    @property
    def is_short(self) -> bool:
        return self.km <= _FRAIL_KM

    def facts(self, trip: "Trip") -> Iterator[Fact]:
        yield Moving(longest_walk_km=self.km / 2, slowly=self.is_short, tires_soon=self.is_short)

    def terms(self, trip: "Trip") -> Iterator[Term]:
        yield WalkCap(self.km)

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        for day in itinerary.days:
            ways = ways_in(itinerary, trip, day, terminals=True)
            walked = sum(walk.km for way in ways for walk in way.on_foot)
            unsaid = sum(way.km for way in ways if way.mode is None)
            if walked > self.km + _ROUNDING_KM:
                yield Finding(f"{day_text(day.date)} has {walked:.1f} km of walking", amount=walked - self.km)
            elif unsaid > self.km:
                yield doubt(f"the stops of {day_text(day.date)} are {unsaid:.1f} km apart in all, so some need a ride")
