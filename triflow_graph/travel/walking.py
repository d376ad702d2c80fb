"""Walks between any two points, and travel that takes the walk where it can."""

import datetime as dt
from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from triflow_graph.domain.facts import Moving
from triflow_graph.domain.hops import WALKING_KMH, Hop, gladly_walked, walk_minutes, walk_or_ride, walk_over
from triflow_graph.domain.places import Point, km_between
from triflow_graph.domain.travel import EstimatedTravel, straight_km

Floats = NDArray[np.float64]

_ALWAYS_RIDDEN_MINUTES = 20  # a longer walk never beats the estimated ride
_HOPS_REMEMBERED = 50_000


class Walking(Protocol):
    """On foot all the way, at the party's pace, whether or not it would choose to walk."""

    def walk(self, start: Point, end: Point, moving: Moving, *, traced: bool = False) -> Hop:
        """Between two points with positions. If `traced`, with its path where that is known."""

    def minutes(self, starts: Sequence[Point], ends: Sequence[Point], moving: Moving, most: float) -> Floats:
        """From each start to each end; infinite beyond `most`. Rounded up, each is what `walk` takes."""


class EstimatedWalks:
    """From the straight line."""

    def walk(self, start: Point, end: Point, moving: Moving, *, traced: bool = False) -> Hop:
        return walk_over(km_between(start, end) or 0, moving)

    def minutes(self, starts: Sequence[Point], ends: Sequence[Point], moving: Moving, most: float) -> Floats:
        minutes = straight_km(starts, ends) * walk_minutes(1) * moving.slowness
        return np.where(minutes <= most, minutes, np.inf)


class WalkOrRide:
    """Travel by known walks and estimated rides."""

    def __init__(self, walking: Walking) -> None:
        self.walking = walking
        self._known: dict[tuple[object, ...], Hop] = {}

    def hop(self, start: Point, end: Point, moving: Moving, at: dt.date | None = None) -> Hop:
        key = (start.id, start.lat, start.lon, end.id, end.lat, end.lon, moving, at is None)
        hop = self._known.get(key)
        if hop is None:
            if len(self._known) > _HOPS_REMEMBERED:
                self._known = {}
            hop = self._known[key] = self._choose(start, end, moving, traced=isinstance(at, dt.datetime))
        return hop

    def _choose(self, start: Point, end: Point, moving: Moving, *, traced: bool) -> Hop:
        km = km_between(start, end) or 0
        if km / WALKING_KMH * 60 * moving.slowness > _longest_walk(moving):
            return walk_or_ride(walk_over(km, moving), moving)
        return walk_or_ride(self.walking.walk(start, end, moving, traced=traced), moving)

    def matrix(
        self, starts: Sequence[Point], ends: Sequence[Point], moving: Moving, at: dt.date | None = None
    ) -> Floats:
        rides = EstimatedTravel().matrix(starts, ends, Moving(longest_walk_minutes=0))
        walks = self.walking.minutes(starts, ends, moving, _longest_walk(moving))
        return np.where(walks <= np.maximum(rides, gladly_walked(moving)), walks, rides)


def _longest_walk(moving: Moving) -> float:
    """Minutes beyond which the party surely rides."""
    by_length = moving.longest_walk_km / WALKING_KMH * 60 * moving.slowness
    return min(max(gladly_walked(moving), _ALWAYS_RIDDEN_MINUTES), moving.longest_walk_minutes, by_length)
