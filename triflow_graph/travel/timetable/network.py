"""The lines that a party may ride in town, from door to door."""

import datetime as dt
import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, get_args
from zoneinfo import ZoneInfo

import numpy as np
from scipy.spatial import KDTree

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.facts import Moving
from triflow_graph.domain.hops import STREET_FACTOR, WALKING_KMH
from triflow_graph.domain.places import Point, Vehicle
from triflow_graph.travel.timetable.departures import Departures, Riding
from triflow_graph.travel.timetable.like_days import stand_ins
from triflow_graph.travel.timetable.paths import in_space, km_apart
from triflow_graph.travel.timetable.ragged import Array
from triflow_graph.travel.timetable.rides import Ride
from triflow_graph.travel.timetable.router import NEVER, Rounds, Stretch, Waiting
from triflow_graph.travel.timetable.store import NOT_STEP_FREE, Timetable
from triflow_graph.travel.walking import Walking

BOARDING_SECONDS = 60  # to be at the stop before the vehicle leaves
LONGEST_SECONDS = 2 * 3600  # from door to door

_CHANGE_MINUTES = 2
_USUAL_WALK, _LONGEST_WALK = 15, 25  # minutes to a stop; the longer only where none is nearer
_SHORT_WALK = 5  # minutes more than to the nearest stop
# What a change and a second on foot are felt to cost, in seconds beyond the time that they take.
_CHANGE_COST, _WALK_COST = 300, 0.5
_TOWN_KM = 120  # about a point that is rounded to a whole degree
_POINTS_REMEMBERED, _DAYS_REMEMBERED = 20_000, 16


class Access(NamedTuple):
    """The stops within a walk of a point, and the seconds to each."""

    stops: Array
    seconds: Array


def riding_in_town(moving: Moving) -> Riding:
    """The rules of a party's rides."""
    by_time = moving.longest_walk_minutes / moving.slowness / 60 * WALKING_KMH
    return Riding(
        vehicles=frozenset(get_args(Vehicle)) - moving.banned_vehicles,
        change_minutes=_CHANGE_MINUTES * moving.slowness,
        wheelchair=moving.step_free,
        slowness=moving.slowness,
        longest_walk_km=min(moving.longest_walk_km, by_time) / STREET_FACTOR,
        in_town=True,
    )


class TownNetwork:
    """For one way of moving. Points must have positions."""

    def __init__(self, timetable: Timetable, walking: Walking, moving: Moving) -> None:
        self.timetable, self.walking, self.moving, self.riding = timetable, walking, moving, riding_in_town(moving)
        stops = timetable.stops_of(self.riding.allows).tolist()
        if moving.step_free:
            stops = [stop for stop in stops if timetable.stops[stop].step_free != NOT_STEP_FREE]
        self.stops = np.array([stop for stop in stops if timetable.stops[stop].lat is not None], dtype=np.int64)
        self.tree = KDTree(in_space(timetable.positions[self.stops]))
        self._points = [timetable.stops[stop].point for stop in self.stops.tolist()]
        by_length = moving.longest_walk_km / WALKING_KMH * 60 * moving.slowness
        self.longest_walk = min(_LONGEST_WALK, math.floor(min(moving.longest_walk_minutes, by_length, DAY)))
        self._access: Callable[..., Access] = lru_cache(_POINTS_REMEMBERED)(self._find_access)
        self._departures = timetable.remembered(
            "town days", lambda: lru_cache(_DAYS_REMEMBERED)(partial(_day, timetable))
        )
        self._dates_by_service: dict[bytes, dt.date] = {}
        self._alike: dict[dt.date, dt.date] = {}

    def access(self, point: Point) -> Access:
        """Each walk takes whole minutes."""
        return self._access(point.lat, point.lon)

    def _find_access(self, lat: float, lon: float) -> Access:
        minutes, near = self._walks(lat, lon, min(_USUAL_WALK, self.longest_walk))
        if not len(near) and self.longest_walk > _USUAL_WALK:
            minutes, near = self._walks(lat, lon, self.longest_walk)
        return Access(self.stops[near], np.maximum(1, np.ceil(minutes)).astype(np.int64) * 60)

    def _walks(self, lat: float, lon: float, most: float) -> tuple[Array, Array]:
        km = most / self.moving.slowness / 60 * WALKING_KMH
        near = np.array(self.tree.query_ball_point(in_space(np.array([[lat, lon]]))[0], km, return_sorted=True), int)
        if not len(near):
            return np.empty(0), near
        ends = [self._points[one] for one in near.tolist()]
        (minutes,) = self.walking.minutes([Point(name="", lat=lat, lon=lon)], ends, self.moving, most)
        return minutes[minutes <= most], near[minutes <= most]

    def departures(self, stop: int, date: dt.date) -> Departures:
        """Of the town around the stop, from the date's midnight until the small hours of the next."""
        here = self.timetable.stops[stop]
        return self._departures(self.riding, date, here.zone, round(here.lat or 0), round(here.lon or 0))

    def alike(self, date: dt.date) -> dt.date:
        """The first date asked about on which the same trips run, so that such dates can share their work."""
        if date not in self._alike:
            self._alike[date] = self._dates_by_service.setdefault(_service(self.timetable, date), date)
        return self._alike[date]

    def search(self, departures: Departures, starts: Sequence[Access], leaves: Array, longest: int) -> Rounds:
        """One search for each start, setting out at its second of `leaves` and lasting at most `longest`."""
        searches = np.repeat(np.arange(len(starts)), [len(start.stops) for start in starts])
        stops, walks = (np.concatenate(column) for column in zip(*starts, strict=True))
        waiting = Waiting(searches, stops, leaves[searches] + walks + BOARDING_SECONDS)
        return Rounds(departures, waiting, leaves + longest)

    def best_rides(self, start: Point, end: Point, at: dt.datetime, longest: int) -> tuple[Ride, ...]:
        """For a party that sets out then, weighing time, changes and walking. Empty if there is no way."""
        origin, destination = self.access(start), self.access(end)
        if not (len(origin.stops) and len(destination.stops)):
            return ()
        departures = self.departures(origin.stops[0], at.date())
        leaves = int((at - departures.start).total_seconds())
        is_close = origin.seconds <= origin.seconds.min() + _SHORT_WALK * 60
        starts = [Access(origin.stops[is_close], origin.seconds[is_close]), origin]
        rounds = self.search(departures, starts, np.full(len(starts), leaves), longest)

        to_stop, to_door = self._by_stop(origin), self._by_stop(destination)
        options = []
        for count, reached in enumerate(rounds.reached, 1):
            felt = reached.time + to_door[reached.stop] * (1 + _WALK_COST) + count * _CHANGE_COST
            for search in range(len(starts)):
                rows = np.flatnonzero((reached.search == search) & (felt < NEVER))
                if len(rows):
                    row = int(rows[felt[rows].argmin()])
                    first, *rest = rounds.stretches(count, row)
                    first = _nearest_boarding(departures, first, to_stop, leaves)
                    options.append((felt[row] + to_stop[departures.stop[first.on]] * _WALK_COST, [first, *rest]))
        return rounds.rides(min(options)[1]) if options else ()

    def _by_stop(self, access: Access) -> Array:
        seconds = np.full(len(self.timetable.stops), NEVER, dtype=np.int64)
        seconds[access.stops] = access.seconds
        return seconds


def _nearest_boarding(departures: Departures, first: Stretch, to_stop: Array, leaves: int) -> Stretch:
    """The router boards a run at the first stop where it can be caught, though another may be a shorter walk."""
    slots = np.arange(first.on, first.off)
    walks = to_stop[departures.stop[slots]]
    in_time = leaves + walks + BOARDING_SECONDS <= departures.departs[departures.first_event[slots] + first.rank]
    return first._replace(on=int(slots[np.where(in_time & departures.boards[slots], walks, NEVER).argmin()]))


def _day(timetable: Timetable, riding: Riding, date: dt.date, zone: str, lat: int, lon: int) -> Departures:
    near = np.flatnonzero(km_apart(in_space(timetable.positions), in_space(np.array([[lat, lon]]))) <= _TOWN_KM)
    midnight, seconds = dt.datetime.combine(date, dt.time(), ZoneInfo(zone)), (DAY + 60) * 60 + LONGEST_SECONDS
    return Departures(timetable, midnight, seconds, riding, stand_ins(timetable, date), near)


def _service(timetable: Timetable, date: dt.date) -> bytes:
    """Which trips have that service day, or the one that stands in for it."""
    shifts = stand_ins(timetable, date)
    running = (
        timetable.running(date + shifts.get(dataset, dt.timedelta()))[timetable.trips_in(dataset)]
        for dataset in timetable.periods
    )
    return np.packbits(np.concatenate(list(running))).tobytes()
