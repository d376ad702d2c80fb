"""How long public transport usually takes between two points on a date, waiting included."""

import datetime as dt
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np

from triflow_graph.domain.hops import walk_minutes
from triflow_graph.domain.places import Point
from triflow_graph.travel.timetable.departures import Departures
from triflow_graph.travel.timetable.network import LONGEST_SECONDS, TownNetwork
from triflow_graph.travel.timetable.paths import in_space
from triflow_graph.travel.timetable.ragged import Array
from triflow_graph.travel.timetable.router import searches_at_once

# Spread over the day, and evenly within any headway of 10, 15, 20, 30 or 60 minutes.
TRIED_AT = (dt.time(9, 30), dt.time(11, 42), dt.time(14, 54), dt.time(17, 6), dt.time(19, 18))

_USUAL = -2  # of the times tried, in order, the slowest but one: most rides then fit in the time allowed
_SEARCH_SECONDS = (45 * 60, LONGEST_SECONDS)  # a search goes further only if it has to
_UNREACHED = 30_000
_NEAREST_STOPS = 12
_MOST_BYTES = 60_000_000


class UsualWay(NamedTuple):
    """A way from door to door, with the stops at which it begins and ends."""

    seconds: int
    walking_seconds: int
    first: int
    last: int


class _Reach(NamedTuple):
    """From one point, by time tried and stop: the seconds until arrival, and where the first ride was boarded."""

    seconds: Array
    boarded: Array  # an index into the point's access


class TypicalTimes:
    """One search from a point serves every destination, so each is kept."""

    def __init__(self, network: TownNetwork, tried_at: Sequence[dt.time] = TRIED_AT) -> None:
        self._network, self._tried_at = network, tried_at
        self._usual = max(_USUAL, -len(tried_at))
        self._kept: dict[Hashable, _Reach] = {}
        self._most_kept = _MOST_BYTES // (4 * len(tried_at) * len(network.timetable.stops))

    def between(self, start: Point, end: Point, date: dt.date, most_minutes: float) -> UsualWay | None:
        """None if there is seldom a way. One of more than `most_minutes` may go unfound."""
        origin, destination = self._network.access(start), self._network.access(end)
        if not (len(origin.stops) and len(destination.stops)):
            return None
        for longest in _SEARCH_SECONDS:
            (reach,) = self._reaches([start], date, longest)
            seconds = reach.seconds.take(destination.stops, axis=1) + destination.seconds
            usual, tried = sorted(zip(seconds.min(axis=1).tolist(), range(len(seconds)), strict=True))[self._usual]
            if usual <= longest:
                last = seconds[tried].argmin()
                first = reach.boarded[tried, destination.stops[last]]
                walks = origin.seconds[first] + destination.seconds[last]
                return UsualWay(usual, int(walks), int(origin.stops[first]), int(destination.stops[last]))
            if most_minutes * 60 <= longest:
                break
        return None

    def minutes(
        self, starts: Sequence[Point], ends: Sequence[Point], date: dt.date, *, thorough: bool = False
    ) -> Array:
        """From each start to each end. Infinite if either has no stop near it, and NaN beyond the search."""
        network, minutes = self._network, np.full((len(starts), len(ends)), np.inf)
        rows, columns = (
            [n for n, one in enumerate(points) if None not in (one.lat, one.lon)] for points in (starts, ends)
        )
        accesses = network.accesses([starts[row] for row in rows])
        rows = [row for row, access in zip(rows, accesses, strict=True) if len(access.stops)]
        if not (rows and columns):
            return minutes
        are_few = len(columns) <= len(starts)  # so the walks from the stops are worth measuring
        stops, walks = (self._last_walks if are_few else self._estimated_last_walks)([ends[one] for one in columns])
        beyond = np.where(walks.min(axis=0) < _UNREACHED, np.nan, np.inf)
        for longest in _SEARCH_SECONDS[: None if thorough else 1]:
            for row, reach in zip(rows, self._reaches([starts[row] for row in rows], date, longest), strict=True):
                seconds = np.sort((reach.seconds[:, stops] + walks).min(axis=1), axis=0)[self._usual]
                minutes[row, columns] = np.where(seconds <= longest, seconds / 60, beyond)
            rows = [row for row in rows if np.isnan(minutes[row]).any()]
        return minutes

    def _last_walks(self, ends: list[Point]) -> tuple[Array, Array]:
        """A column of stops for each end, and the seconds from each stop to it."""
        accesses = self._network.accesses(ends)
        stops = np.zeros((max(1, *(len(access.stops) for access in accesses)), len(ends)), dtype=np.int64)
        walks = np.full(stops.shape, _UNREACHED, dtype=np.int32)
        for column, access in enumerate(accesses):
            stops[: len(access.stops), column], walks[: len(access.stops), column] = access
        return stops, walks

    def _estimated_last_walks(self, ends: list[Point]) -> tuple[Array, Array]:
        """The same, from the straight line to the nearest few stops."""
        network = self._network
        space = in_space(np.array([(end.lat, end.lon) for end in ends]))
        km, nearest = network.tree.query(space, range(1, min(_NEAREST_STOPS, len(network.stops)) + 1))
        walks = km.T * walk_minutes(1) * network.moving.slowness
        seconds = np.where(walks <= network.longest_walk, walks * 60, _UNREACHED)
        return network.stops[nearest.T], seconds.astype(np.int32)

    def _reaches(self, starts: Sequence[Point], date: dt.date, longest: int) -> list[_Reach]:
        """For points that have a stop within a walk."""
        network, kept = self._network, self._kept
        keys = [(start.lat, start.lon, network.alike(date), longest) for start in starts]
        missing: dict[Departures, dict[Hashable, Point]] = defaultdict(dict)
        for key, start in zip(keys, starts, strict=True):
            if key not in kept:
                missing[network.departures(network.access(start).stops[0], date)][key] = start
        for departures, points in missing.items():
            kept.update(zip(points, self._searches(departures, list(points.values()), date, longest), strict=True))
        if len(kept) > self._most_kept:
            self._kept = {}
        return [kept[key] for key in keys]

    def _searches(self, departures: Departures, points: list[Point], date: dt.date, longest: int) -> Iterator[_Reach]:
        at_once = max(1, searches_at_once(departures) // len(self._tried_at))
        for low in range(0, len(points), at_once):
            yield from self._search(departures, points[low : low + at_once], date, longest)

    def _search(self, departures: Departures, points: list[Point], date: dt.date, longest: int) -> list[_Reach]:
        network, tries = self._network, len(self._tried_at)
        accesses = [network.access(point) for point in points]
        zone = ZoneInfo(network.timetable.stops[accesses[0].stops[0]].zone)
        moments = (dt.datetime.combine(date, time, zone) - departures.start for time in self._tried_at)
        leaves = np.tile([int(moment.total_seconds()) for moment in moments], len(points))
        starts = [access for access in accesses for _ in range(tries)]
        rounds = network.search(departures, starts, leaves, longest)

        seconds = np.full((len(starts), len(network.timetable.stops)), _UNREACHED, dtype=np.int16)
        boarded = np.zeros_like(seconds)
        began = np.concatenate([np.arange(len(start.stops)) for start in starts])
        for reached in rounds.reached:  # each round holds only what it improved
            began = began[reached.before]
            seconds[reached.search, reached.stop] = reached.time - leaves[reached.search]
            boarded[reached.search, reached.stop] = began
        return [
            _Reach(*pair) for pair in zip(np.split(seconds, len(points)), np.split(boarded, len(points)), strict=True)
        ]
