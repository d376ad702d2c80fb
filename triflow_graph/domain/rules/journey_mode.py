"""The mode of one of the two journeys."""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.places import Mode
from triflow_graph.domain.rules.base import BaseRule, Finding, doubt
from triflow_graph.domain.terms import LegFilter, Term
from triflow_graph.text.modes import going_by

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_TO_AN_AIRPORT = ("train", "coach")


class JourneyMode(BaseRule):
    """How to make just the journey out, or just the one home. "Fly there, train back" is two of these. A plain
    "we go by train" is of the whole trip, and so is `modes`."""

    topic = "Travel"
    remedy = "replan"

    kind: Literal["journey_mode"] = "journey_mode"
    journey: Literal["outbound", "return"]
    modes: tuple[Mode, ...] = Field(min_length=1)

    def words(self, currency: str) -> str:
        return f"the journey {'out' if self.journey == 'outbound' else 'home'} {going_by(*self.modes)}"

    def _allows(self, mode: str | None, of_the_journey: Collection[str | None]) -> bool:
        """Whoever flies may take a train or a coach to the airport's city."""
        return mode in self.modes or ("flight" in self.modes and "flight" in of_the_journey and mode in _TO_AN_AIRPORT)

    def terms(self, trip: "Trip") -> Iterator[Term]:
        yield LegFilter(lambda way: way.role != self.journey or self._allows(way.leg.mode, way.modes))

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        if self.journey == "outbound":
            meant = [legs for legs in itinerary.journeys() if legs[0].origin == trip.request.origin][:1]
        else:
            meant = [legs for legs in itinerary.journeys() if legs[-1].destination == trip.request.finish][-1:]
        if not meant:
            yield doubt(f"the plan has no such journey, so it cannot vouch for {self.words('')}")
        legs = [leg for journey in meant for leg in journey]
        for leg in (leg for leg in legs if not self._allows(leg.mode, [one.mode for one in legs])):
            yield Finding(f"{leg.name} is not {going_by(*self.modes)}", leg.source)
