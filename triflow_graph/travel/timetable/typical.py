"""How long public transport usually takes between two points on a date, waiting included."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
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
_UNREACHED = 30_000
_NEAREST_STOPS = 12
_MOST_BYTES = 100_000_000


class Usual(NamedTuple):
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
        self._kept: dict[tuple[float | None, float | None, dt.date], _Reach] = {}
        self._most_kept = _MOST_BYTES // (4 * len(tried_at) * len(network.timetable.stops))

    def between(self, start: Point, end: Point, date: dt.date) -> Usual | None:
        """None if there is seldom a way."""
        origin, destination = self._network.access(start), self._network.access(end)
        if not (len(origin.stops) and len(destination.stops)):
            return None
        (reach,) = self._reaches([start], date)
        seconds = reach.seconds.take(destination.stops, axis=1) + destination.seconds
        usual, tried = sorted(zip(seconds.min(axis=1).tolist(), range(len(seconds)), strict=True))[self._usual]
        if usual >= _UNREACHED:
            return None
        last = seconds[tried].argmin()
        first = reach.boarded[tried, destination.stops[last]]
        walks = origin.seconds[first] + destination.seconds[last]
        return Usual(usual, int(walks), int(origin.stops[first]), int(destination.stops[last]))

    def minutes(self, starts: Sequence[Point], ends: Sequence[Point], date: dt.date) -> Array:
        """From each start to each end; infinite where there is no way. The last walk is estimated, for speed."""
        network, minutes = self._network, np.full((len(starts), len(ends)), np.inf)
        rows = [row for row, start in enumerate(starts) if start.lat is not None and len(network.access(start).stops)]
        positions = np.array([(end.lat, end.lon) for end in ends], dtype=float).reshape(-1, 2)
        placed = np.flatnonzero(~np.isnan(positions).any(axis=1))
        if not (rows and len(placed)):
            return minutes
        km, nearest = network.tree.query(
            in_space(positions[placed]), range(1, min(_NEAREST_STOPS, len(network.stops)) + 1)
        )
        walks = km * walk_minutes(1) * network.moving.slowness
        stops, last_walks = network.stops[nearest].T, np.where(walks <= network.longest_walk, walks * 60, _UNREACHED).T
        last_walks = last_walks.astype(np.int32)
        for row, reach in zip(rows, self._reaches([starts[row] for row in rows], date), strict=True):
            seconds = np.sort((reach.seconds[:, stops] + last_walks).min(axis=1), axis=0)[self._usual]
            minutes[row, placed] = np.where(seconds < _UNREACHED, seconds / 60, np.inf)
        return minutes

    def _reaches(self, starts: Sequence[Point], date: dt.date) -> list[_Reach]:
        """For points that have a stop within a walk."""
        network, kept = self._network, self._kept
        date = network.alike(date)
        missing: dict[Departures, list[Point]] = defaultdict(list)
        for start in starts:
            if (start.lat, start.lon, date) not in kept:
                missing[network.departures(network.access(start).stops[0], date)].append(start)
        for departures, points in missing.items():
            at_once = max(1, searches_at_once(departures) // len(self._tried_at))
            for low in range(0, len(points), at_once):
                some = points[low : low + at_once]
                keys = ((point.lat, point.lon, date) for point in some)
                kept.update(zip(keys, self._search(departures, some, date), strict=True))
        if len(kept) > self._most_kept:
            self._kept = {}
        return [kept[start.lat, start.lon, date] for start in starts]

    def _search(self, departures: Departures, points: list[Point], date: dt.date) -> list[_Reach]:
        network, tries = self._network, len(self._tried_at)
        accesses = [network.access(point) for point in points]
        zone = ZoneInfo(network.timetable.stops[accesses[0].stops[0]].zone)
        moments = (dt.datetime.combine(date, time, zone) - departures.start for time in self._tried_at)
        leaves = np.tile([int(moment.total_seconds()) for moment in moments], len(points))
        starts = [access for access in accesses for _ in range(tries)]
        rounds = network.search(departures, starts, leaves, LONGEST_SECONDS)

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
