"""No stairs or climbs."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from triflow_graph.domain.access import access_terms, is_free_of_stairs
from triflow_graph.domain.facts import Fact, Moving
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.rules.base import BaseRule, Finding, doubt, rows_in
from triflow_graph.domain.rules.ways import steps_on_walks
from triflow_graph.domain.terms import Filter, Term
from triflow_graph.text.lists import listed

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_LONGEST_WALK = 12  # minutes; the streets know no hills, so a longer way is ridden


class NoStairs(BaseRule):
    """No place that is known to need stairs or a climb."""

    topic = "Days"

    kind: Literal["no_stairs"] = "no_stairs"

    def words(self, currency: str) -> str:
        return "no stairs or climbs"

    def facts(self, trip: "Trip") -> Iterator[Fact]:
        yield Moving(longest_walk_minutes=_LONGEST_WALK, slowly=True, step_free=True, tires_soon=True)

    def terms(self, trip: "Trip") -> Iterator[Term]:
        for kind in ("sight", "restaurant", "lodging"):
            yield Filter(kind, lambda place: is_free_of_stairs(place) is not False or place.id in trip.booked)
        yield from access_terms(trip, is_free_of_stairs)

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        places = [place for place in rows_in(itinerary, trip, "visit", "meal", "stay") if place.id not in trip.booked]
        yield from (Finding(f"{p.name} needs stairs or a climb", p.id) for p in places if is_free_of_stairs(p) is False)
        if unknown := [place.name for place in places if is_free_of_stairs(place) is None]:
            yield doubt(f"not known to be free of stairs: {listed(unknown)}")
        yield from (finding for finding in steps_on_walks(itinerary, trip) if finding.amount)
