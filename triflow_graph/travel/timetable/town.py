"""Travel in town by a timetable, where it serves."""

import datetime as dt
import math
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from zoneinfo import ZoneInfo

import numpy as np

from triflow_graph.domain.facts import Moving
from triflow_graph.domain.hops import NO_SERVICE, WALKING_KMH, Hop, gladly_walked, ride_minutes, ride_over
from triflow_graph.domain.itinerary import TransferStep
from triflow_graph.domain.money import Price
from triflow_graph.domain.places import Point
from triflow_graph.domain.travel import EstimatedTravel, RideFindings, Travel
from triflow_graph.travel.timetable.network import LONGEST_SECONDS, TownNetwork
from triflow_graph.travel.timetable.steps import transit_hop
from triflow_graph.travel.timetable.store import Timetable
from triflow_graph.travel.timetable.typical import TypicalTimes
from triflow_graph.travel.timetable.verification import verified
from triflow_graph.travel.walking import Floats, Walking

_FAIR_WALK = 35  # minutes; up to here the party walks if that beats the timetable
_SLOWER_THAN_ESTIMATE = 2.5  # beyond this, something that the data lacks must be the better way
_LONGEST_WAIT = 30  # minutes beyond the typical time, for which an exact search looks first
_PARTIES_REMEMBERED, _HOPS_REMEMBERED = 4, 200_000


class TimetabledTravel:
    """A short way is walked, a longer one ridden by the timetable, and the rest is left to `otherwise`."""

    def __init__(self, timetable: Timetable, walking: Walking, otherwise: Travel) -> None:
        self._timetable, self._otherwise = timetable, otherwise
        self._party: Callable[[Moving], _Party] = lru_cache(_PARTIES_REMEMBERED)(
            lambda moving: _Party(TownNetwork(timetable, walking, moving), otherwise)
        )
        self._verified: Callable[..., RideFindings] = lru_cache(_HOPS_REMEMBERED)(self._verify)

    def hop(self, start: Point, end: Point, moving: Moving, at: dt.date | None = None) -> Hop:
        if moving.by_taxi:
            return self._otherwise.hop(start, end, moving, at)
        if isinstance(at, dt.datetime):
            return self._party(moving).exact(start, end, at)
        return self._party(moving).typical(start, end, at or self._any_date)

    def matrix(
        self, starts: Sequence[Point], ends: Sequence[Point], moving: Moving, at: dt.date | None = None
    ) -> Floats:
        usual = self._otherwise.matrix(starts, ends, moving, at)
        if moving.by_taxi:
            return usual
        date = at.date() if isinstance(at, dt.datetime) else at or self._any_date
        ridden = self._party(moving).times.minutes(starts, ends, date)
        estimates = EstimatedTravel().matrix(starts, ends, Moving(longest_walk_minutes=0))
        is_walked = usual != estimates
        return np.where(is_walked | (ridden > estimates * _slowest(moving)) | np.isinf(ridden), usual, ridden)

    @cached_property
    def _any_date(self) -> dt.date:
        return max(edition.last for edition in self._timetable.editions)

    def verify(self, steps: tuple[TransferStep, ...], start: Point | None, end: Point | None) -> RideFindings:
        """Against every line in town, whoever may ride it."""
        return self._verified(steps, *(point and _bare(point) for point in (start, end)))

    def _verify(self, steps: tuple[TransferStep, ...], start: Point | None, end: Point | None) -> RideFindings:
        return verified(self._party(Moving()).network, steps, start, end)


def _bare(point: Point) -> Point:
    """Unlike a place, it can be hashed."""
    return Point(id=point.id, name=point.name, lat=point.lat, lon=point.lon)


def _slowest(moving: Moving) -> float:
    """How many times longer than the estimated ride the party will take by the timetable."""
    return math.inf if moving.by_transit else _SLOWER_THAN_ESTIMATE


class _Party:
    """The hops of one way of moving."""

    def __init__(self, network: TownNetwork, otherwise: Travel) -> None:
        self.network, self._otherwise, self._moving = network, otherwise, network.moving
        self.times = TypicalTimes(network)
        self._typical: dict[tuple[object, ...], Hop] = {}
        self._exact: Callable[..., Hop] = lru_cache(_HOPS_REMEMBERED // 100)(self._find_exact)
        self._fare: Callable[[int, int], Price | None] = lru_cache(None)(network.timetable.usual_fare)

    def typical(self, start: Point, end: Point, date: dt.date) -> Hop:
        key = (start.id, start.lat, start.lon, end.id, end.lat, end.lon, self.network.alike(date))
        if (hop := self._typical.get(key)) is None:
            if len(self._typical) > _HOPS_REMEMBERED:
                self._typical = {}
            hop = self._typical[key] = self._find_typical(start, end, date)
        return hop

    def _find_typical(self, start: Point, end: Point, date: dt.date) -> Hop:
        moving = self._moving
        otherwise = self._otherwise.hop(start, end, moving)
        if otherwise.mode == "walk" and otherwise.minutes <= gladly_walked(moving):
            return otherwise
        if not (len(self.network.access(start).stops) or len(self.network.access(end).stops)):
            return otherwise
        if otherwise.mode == "ride":
            otherwise = otherwise._replace(note=NO_SERVICE)
        if (usual := self.times.between(start, end, date)) is None:
            return self._walk(start, end, otherwise.km or 0, _FAIR_WALK, traced=False) or otherwise
        walks_km = usual.walking_seconds / 3600 / moving.slowness * WALKING_KMH
        fare = self._fare(usual.first, usual.last)
        ridden = Hop(math.ceil(usual.seconds / 60), otherwise.km, "transit", walks_km=walks_km, fare=fare)
        return self._best(start, end, ridden, traced=False) or otherwise

    def exact(self, start: Point, end: Point, at: dt.datetime) -> Hop:
        return self._exact(_bare(start), _bare(end), at, at.utcoffset())

    def _find_exact(self, start: Point, end: Point, at: dt.datetime, _offset: dt.timedelta | None) -> Hop:
        network, typical = self.network, self.typical(start, end, at.date())
        if typical.mode == "walk":
            return network.walking.walk(start, end, self._moving, traced=True)
        stops = network.access(start).stops
        if not (len(stops) and len(network.access(end).stops)):
            return typical
        local = at if at.tzinfo else at.replace(tzinfo=ZoneInfo(network.timetable.stops[stops[0]].zone))
        longest = min(LONGEST_SECONDS, (typical.minutes + _LONGEST_WAIT) * 60)
        rides = network.best_rides(start, end, local, longest) or network.best_rides(start, end, local, LONGEST_SECONDS)
        unserved = ride_over(typical.km or 0)._replace(note=NO_SERVICE)
        if not rides:
            return self._walk(start, end, typical.km or 0, _FAIR_WALK, traced=True) or unserved
        return self._best(start, end, transit_hop(network, start, end, rides, local), traced=True) or unserved

    def _best(self, start: Point, end: Point, ridden: Hop, *, traced: bool) -> Hop | None:
        """The ride or the walk; None if neither is a fair way."""
        km = ridden.km or 0
        if walk := self._walk(start, end, km, min(ridden.minutes, _FAIR_WALK), traced=traced):
            return walk
        return ridden if ridden.minutes <= ride_minutes(km) * _slowest(self._moving) else None

    def _walk(self, start: Point, end: Point, km: float, most: float, *, traced: bool) -> Hop | None:
        """If the party may take it, and it takes at most so many minutes."""
        moving = self._moving
        most = min(most, moving.longest_walk_minutes)
        if km / WALKING_KMH * 60 * moving.slowness > most:
            return None
        walk = self.network.walking.walk(start, end, moving, traced=traced)
        return walk if walk.minutes <= most and walk.length_km <= moving.longest_walk_km else None
