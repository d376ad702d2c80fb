"""What it is worth to go from one sight straight on to another, with at most a meal between."""

import numpy as np

from triflow_graph.domain.places import Place, km_between
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.gains import hop_penalty
from triflow_graph.solver.grounds import UNDER_ONE_ROOF, site_of
from triflow_graph.solver.problem import Problem

_SCATTER = 1.7  # of the way between two sights, which counts again: nobody likes to cross town twice in a day
_A_STROLL = 0.35  # the penalty of a way that keeps to one part of town
_SIDE_BY_SIDE, _OF_THE_LESSER = 2.5, 0.7  # at most, and as a share of what the lesser of the two gains
_CLOSENESS = ((0.15, 0.45), (1, 0))  # by the kilometres between them, how much of that they earn
_ACROSS_GROUNDS_KM, _GROUNDS_MINUTES = 1.6, 180  # a sight that takes so long is mapped by a point far from its gates


def sequel_gain(problem: Problem, sight: Place, then: Place) -> float:
    """Above zero for sights that adjoin, which a visitor expects to see together, and below it for distant ones."""
    trip = problem.trip
    if not trip.policy.minds_comfort:
        return 0
    # A filler earns nothing by standing beside a wonder, or on the way between two.
    lesser = _OF_THE_LESSER * max(0, min(problem.candidate(one.id).gain for one in (sight, then)))
    together = min(_SIDE_BY_SIDE, lesser) * _closeness(trip, sight, then)
    return together - _SCATTER * max(0, hop_penalty(trip.hop(sight, then), trip.policy) - min(_A_STROLL, lesser))


def _closeness(trip: Trip, one: Place, other: Place) -> float:
    if (site := site_of(trip, one)) and site == site_of(trip, other):
        return 1
    km = km_between(one, other)
    if km is None or km > _ACROSS_GROUNDS_KM:
        return 0
    if one.category in UNDER_ONE_ROOF and other.category in UNDER_ONE_ROOF:
        return 0  # one after the other, they tire
    if _has_grounds(trip, one) or _has_grounds(trip, other):
        return 1
    return float(np.interp(km, *_CLOSENESS))


def _has_grounds(trip: Trip, sight: Place) -> bool:
    return sight.category not in UNDER_ONE_ROOF and trip.world.estimates.minutes_there(sight) >= _GROUNDS_MINUTES
