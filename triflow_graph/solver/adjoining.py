"""Sights that lie side by side, which a visitor expects to see on one day."""

from collections.abc import Iterable, Sequence

from triflow_graph.domain.places import Place, km_between
from triflow_graph.domain.trip import Trip

PARTED_PENALTY = 2.5  # for a sight whose neighbours are all seen on other days

_NEXT_DOOR_KM = 0.4
_ACROSS_GROUNDS_KM, _GROUNDS_MINUTES = 1.6, 180  # a sight that takes so long is mapped by a point far from its gates
_UNDER_ONE_ROOF = frozenset({"museum", "gallery", "aquarium"})


class Adjoining:
    """Among some sights of a trip."""

    def __init__(self, trip: Trip, sights: Iterable[Place]) -> None:
        self._estimates = trip.world.estimates
        self._sights = list(sights) if trip.policy.minds_comfort else []
        self._known: dict[str, frozenset[str]] = {}

    def neighbours(self, sight: Place) -> frozenset[str]:
        if sight.id not in self._known:
            self._known[sight.id] = frozenset(other.id for other in self._sights if self._adjoin(sight, other))
        return self._known[sight.id]

    def penalty(self, days: Sequence[Sequence[Place]]) -> float:
        """For the sights of each day."""
        ids = [{sight.id for sight in day} for day in days]
        seen = set[str]().union(*ids)
        beside = ((self.neighbours(sight), own) for day, own in zip(days, ids, strict=True) for sight in day)
        return PARTED_PENALTY * sum(near.isdisjoint(own) and not near.isdisjoint(seen) for near, own in beside)

    def _adjoin(self, one: Place, other: Place) -> bool:
        km = km_between(one, other)
        if km is None or km > _ACROSS_GROUNDS_KM or one.id == other.id:
            return False
        if one.category in _UNDER_ONE_ROOF and other.category in _UNDER_ONE_ROOF:
            return False  # one after the other, they tire
        return km <= _NEXT_DOOR_KM or self._has_grounds(one) or self._has_grounds(other)

    def _has_grounds(self, sight: Place) -> bool:
        return sight.category not in _UNDER_ONE_ROOF and self._estimates.minutes_there(sight) >= _GROUNDS_MINUTES
