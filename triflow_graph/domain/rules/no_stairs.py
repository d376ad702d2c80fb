"""No stairs or climbs."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from triflow_graph.domain.facts import Fact, Moving
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.locating import data_places
from triflow_graph.domain.places import Place
from triflow_graph.domain.rules.base import BaseRule, Finding, doubt, rows_in
from triflow_graph.domain.rules.ways import steps_on_walks
from triflow_graph.domain.terms import Favour, Filter, Term
from triflow_graph.text.lists import listed

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_CLIMBS = frozenset({"viewpoint", "tower", "castle", "ruins", "fort", "cave", "peak"})
_LONGEST_WALK = 12  # minutes; the streets know no hills, so a longer way is ridden
_KNOWN_TO_BE_LEVEL = 1.0
_OFTEN_UP_STEPS = frozenset({"church", "cathedral", "temple", "mosque", "synagogue", "palace"})
_LIKELY_STEPS = -15.0  # more than any sight gains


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
            yield Filter(kind, lambda place: _is_level(place) is not False or place.id in trip.booked)
        yield Favour(frozenset(place.id for place in data_places(trip) if _is_level(place)), _KNOWN_TO_BE_LEVEL)
        yield away_from_likely_steps(trip)

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        places = [place for place in rows_in(itinerary, trip, "visit", "meal", "stay") if place.id not in trip.booked]
        yield from (Finding(f"{p.name} needs stairs or a climb", p.id) for p in places if _is_level(p) is False)
        if unknown := [place.name for place in places if _is_level(place) is None]:
            yield doubt(f"not known to be free of stairs: {listed(unknown)}")
        yield from (finding for finding in steps_on_walks(itinerary, trip) if finding.amount)


def away_from_likely_steps(trip: "Trip") -> Favour:
    """Old and grand buildings are seen only on request, unless the data says that they are step-free."""
    unknown = (place for place in data_places(trip, "sight") if _is_level(place) is None)
    doubtful = frozenset(place.id for place in unknown if place.category in _OFTEN_UP_STEPS)
    return Favour(doubtful - trip.requested, _LIKELY_STEPS)


def _is_level(place: Place) -> bool | None:
    if "stairs" in place.features:
        return not place.features["stairs"]
    return place.features.get("wheelchair", False if place.category in _CLIMBS else None)
