"""What the weighing of every kind of place shares."""

from typing import Protocol

from triflow_graph.domain.itinerary import ItemKind
from triflow_graph.domain.marks import SAVED
from triflow_graph.domain.money import to_cents
from triflow_graph.domain.places import Place
from triflow_graph.domain.rules import Spend
from triflow_graph.domain.terms import CostCap
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.gains import is_of_interest

SIGHTS_A_DAY = 5
HIGHLIGHT_FAME = ((0.3, 0.6, 0.85), (0, 0.35, 1))  # by prominence, how much of that it earns
_AS_A_BUDGET = {"meal": 2, "visit": 4}  # a limit on one kind of cost is as tight as a budget of so many times as much
LIKELY_TO_BE_CHOSEN = 250
SEEN_ALREADY = -3.0
A_SAMPLE = 20


class Weighed(Protocol):
    """A place with its cost for the party, and a gain that may be changed."""

    place: Place
    cost: int
    gain: float


def is_wanted(sight: Place, trip: Trip) -> bool:
    """Whether it is asked for, saved or of interest."""
    return sight.id in trip.requested or SAVED in sight.extra or is_of_interest(sight, trip)


def room_for_sights(trip: Trip) -> float:
    """How many a stay in one city is likely to hold."""
    return SIGHTS_A_DAY * max(1, trip.request.days / max(1, trip.request.city_count or len(trip.stopovers)))


def as_a_budget(trip: Trip, kind: ItemKind) -> float | None:
    """In hundredths: the budget, or the one that a limit on this kind of cost amounts to if that is less."""
    terms = (term for rule in trip.request.rules if isinstance(rule, Spend) for term in rule.terms(trip))
    caps = (term for term in terms if isinstance(term, CostCap) and term.kinds == {kind})
    limits = [_AS_A_BUDGET[kind] * cap.limit * (trip.request.days if cap.daily else 1) for cap in caps]
    if trip.request.budget:
        limits.append(to_cents(trip.request.budget))
    return max(1, min(limits)) if limits else None
