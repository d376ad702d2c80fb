"""Walks that an OSRM server has timed."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from triflow_graph.domain.facts import Moving
from triflow_graph.domain.hops import Hop, walk_over
from triflow_graph.domain.places import Point
from triflow_graph.travel.walking import Floats, Walking


class TimedWalks:
    """The server's minutes where it gave some. It knows nothing of steps, so a step-free way outranks them."""

    def __init__(self, minutes_from: Callable[[str], Mapping[str, int]], otherwise: Walking) -> None:
        self._minutes_from, self._otherwise = minutes_from, otherwise

    def walk(self, start: Point, end: Point, moving: Moving, *, traced: bool = False) -> Hop:
        known = self._otherwise.walk(start, end, moving, traced=traced)
        timed = self._minutes_from(start.id).get(end.id)
        if timed is None or (moving.step_free and known.way_km is not None):
            return known
        return walk_over(known.km or 0, moving, timed)._replace(way_km=known.way_km, path=known.path)

    def minutes(self, starts: Sequence[Point], ends: Sequence[Point], moving: Moving, most: float) -> Floats:
        minutes = self._otherwise.minutes(starts, ends, moving, most)
        if moving.step_free:
            return minutes
        for row, start in zip(minutes, starts, strict=True):
            if timed := self._minutes_from(start.id):
                known = np.array([timed.get(end.id, np.nan) for end in ends]) * moving.slowness
                np.copyto(row, known, where=~np.isnan(known))
        return np.where(minutes <= most, minutes, np.inf)
