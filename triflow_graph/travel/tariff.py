"""Walks, metro rides and taxis by the formulas of the ChinaTravel sandbox: straight lines, fixed speeds, set fares."""

import datetime as dt
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from triflow_graph.domain.clock import minutes_between
from triflow_graph.domain.facts import Moving
from triflow_graph.domain.hops import STREET_FACTOR, TARIFF, Hop
from triflow_graph.domain.itinerary import TransferMode, TransferStep
from triflow_graph.domain.money import Price
from triflow_graph.domain.places import City, Place, Point, km_between
from triflow_graph.domain.travel import RideFindings, straight_km

TownMode = Literal["walk", "metro", "taxi"]

TAXI_SEATS = 4
_KMH: dict[TownMode, float] = {"walk": 5, "metro": 30, "taxi": 40}
_METRO_FARES = ((4, 2), (9, 3), (14, 4), (21, 5), (28, 6), (37, 7), (48, 8), (61, 9))  # up to so many km, so many yuan
_EQUATOR_KM, _ECCENTRICITY_SQUARED, _MEAN_RADIUS_KM = 6378.137, 0.00669437999014, 6371.0  # WGS84
_WORTH_A_TAXI = 25  # minutes saved
_LONG_WAY_TO_A_STATION = 25  # minutes on foot
_WORTH_A_TICKET = 8  # minutes saved
_USUAL_WALKS_TO_STATIONS = 16  # minutes
_HOPS_REMEMBERED = 100_000


class Segment(NamedTuple):
    """`fare` is in hundredths of a yuan, for one person or for one taxi."""

    mode: TownMode
    start: Point
    end: Point
    km: float
    minutes: int
    fare: int


Segments = tuple[Segment, ...]


@lru_cache(maxsize=1 << 15)
def _in_space(lat: float, lon: float) -> tuple[float, float, float]:
    north, east = math.radians(lat), math.radians(lon)
    across = _EQUATOR_KM / math.sqrt(1 - _ECCENTRICITY_SQUARED * math.sin(north) ** 2)
    level = across * math.cos(north)
    return level * math.cos(east), level * math.sin(east), across * (1 - _ECCENTRICITY_SQUARED) * math.sin(north)


def _position(point: Point) -> tuple[float, float, float]:
    return _in_space(point.lat or 0, point.lon or 0)


def ellipsoid_km(start: Point, end: Point) -> float:
    """The arc over the chord. Across a city it is within a few millimetres of the geodesic, and far quicker."""
    return 2 * _MEAN_RADIUS_KM * math.asin(min(1, math.dist(_position(start), _position(end)) / 2 / _MEAN_RADIUS_KM))


def _fare(mode: TownMode, km: float) -> int:
    if mode == "taxi":
        return round(100 * (11 + 3.5 * max(0, min(km, 10) - 1.8) + 4.5 * max(0, km - 10)))
    if mode == "metro":
        return 100 * next((yuan for most, yuan in _METRO_FARES if km <= most), 9 + int((km - 47) // 15))
    return 0


def _segment(mode: TownMode, start: Point, end: Point) -> Segment:
    km = ellipsoid_km(start, end)
    return Segment(mode, start, end, km, int(km / _KMH[mode] * 60), _fare(mode, km))


def _minutes(segments: Segments) -> int:
    return sum(segment.minutes for segment in segments)


def _may_walk(walk: Segment, moving: Moving) -> bool:
    return walk.minutes <= moving.longest_walk_minutes and walk.km * STREET_FACTOR <= moving.longest_walk_km


class TariffTravel:
    """The metro runs straight between the stations, of the place's own city, that are nearest to the two ends."""

    def __init__(self, metros: Mapping[City, Sequence[Point]]) -> None:
        self._stations = {city.name: stations for city, stations in metros.items() if stations}
        self._positions = {city: np.array([*map(_position, stations)]) for city, stations in self._stations.items()}
        self._cities = [city for city in metros if city.name in self._stations]
        self._walks: dict[tuple[str | None, float | None, float | None], Segment] = {}
        self._known: dict[tuple[object, ...], Hop] = {}

    def segments(self, start: Point, end: Point, mode: TownMode) -> Segments:
        """Empty for the metro where one station is the nearest to both ends."""
        if mode != "metro":
            return (_segment(mode, start, end),)
        if not self._stations:
            return ()
        there, back = self._to_station(start), self._to_station(end)
        if there.end is back.end:
            return ()
        ride = _segment("metro", there.end, back.end)
        return there._replace(start=start), ride, back._replace(start=back.end, end=end)

    def _to_station(self, point: Point) -> Segment:
        city = point.city if isinstance(point, Place) else None
        key = (city, point.lat, point.lon)
        if key not in self._walks:
            if city is None or city not in self._stations:  # a terminal, or a place of the traveller's own
                city = min(self._cities, key=lambda one: km_between(point, one) or 0).name
            nearest = int(((self._positions[city] - _position(point)) ** 2).sum(axis=1).argmin())
            self._walks[key] = _segment("walk", point, self._stations[city][nearest])
        return self._walks[key]

    def hop(self, start: Point, end: Point, moving: Moving, at: dt.date | None = None) -> Hop:
        key = (start.id, start.lat, start.lon, end.id, end.lat, end.lon, moving)
        hop = self._known.get(key)
        if hop is None:
            if len(self._known) > _HOPS_REMEMBERED:
                self._known = {}
            hop = self._known[key] = self._choose(start, end, moving)
        if hop.mode == "transit" and isinstance(at, dt.datetime):
            return hop._replace(steps=tuple(_steps(self.segments(start, end, "metro"), at)))
        return hop

    def _choose(self, start: Point, end: Point, moving: Moving) -> Hop:
        walk = _segment("walk", start, end)
        may_walk = not moving.rides_all_the_way and _may_walk(walk, moving)
        if moving.walks_all_the_way or (may_walk and walk.minutes <= moving.usual_walk_minutes):
            return _hop("walk", (walk,), walk.km)
        metro = () if moving.by_taxi or "metro" in moving.banned_vehicles else self.segments(start, end, "metro")
        if not moving.rides_all_the_way and not all(_may_walk(part, moving) for part in metro[::2]):
            metro = ()
        if not (moving.by_transit or moving.spares_fares):
            taxi = _segment("taxi", start, end)
            is_far = any(part.minutes > _LONG_WAY_TO_A_STATION for part in metro[::2])
            if not metro or is_far or _minutes(metro) > taxi.minutes + _WORTH_A_TAXI:
                return _hop("ride", (taxi,), walk.km)
        if metro and not (may_walk and walk.minutes <= _minutes(metro) + _WORTH_A_TICKET):
            return _hop("transit", metro, walk.km)
        if may_walk or moving.by_transit:
            return _hop("walk", (walk,), walk.km)._replace(is_unwanted=not may_walk)
        return _hop("ride", (_segment("taxi", start, end),), walk.km)

    def matrix(
        self, starts: Sequence[Point], ends: Sequence[Point], moving: Moving, at: dt.date | None = None
    ) -> NDArray[np.float64]:
        km = straight_km(starts, ends)
        walks = km * (60 / _KMH["walk"])
        if moving.walks_all_the_way:
            return walks
        if moving.by_taxi:
            return km * (60 / _KMH["taxi"])
        rides = km * (60 / _KMH["metro"])
        if not (moving.by_transit or moving.spares_fares) or not self._stations:
            return np.minimum(walks, rides + _USUAL_WALKS_TO_STATIONS)
        there, back = (np.array([self._to_station(one).minutes for one in points]) for points in (starts, ends))
        return np.asarray(np.minimum(walks, rides + there[:, None] + back), dtype=np.float64)

    def verify(self, steps: tuple[TransferStep, ...], start: Point | None, end: Point | None) -> RideFindings:
        """Whether the steps are the metro's between those ends, and have the time that it takes."""
        if start is None or end is None:
            return RideFindings(())
        segments = self.segments(start, end, "metro")
        stated = [(step.origin, step.destination) for step in steps if step.mode != "walk"]
        if not segments or stated != [(segments[1].start.name, segments[1].end.name)]:
            return RideFindings(("the ride is not between the nearest stations of the metro",))
        is_hurried = minutes_between(steps[0].start, steps[-1].end) < _minutes(segments)
        faults = (f"the metro takes {_minutes(segments)} minutes",) if is_hurried else ()
        return RideFindings(faults, fare=Price(segments[1].fare, "CNY"), step_free=(("the metro", None),))


def _hop(mode: TransferMode, segments: Segments, km: float) -> Hop:
    cents = sum(segment.fare for segment in segments)
    fare = Price(cents, "CNY", "vehicle", TAXI_SEATS) if mode == "ride" else Price(cents, "CNY")
    walks_km = sum(segment.km for segment in segments if segment.mode == "walk") * (mode == "transit")
    return Hop(max(1, _minutes(segments)), km, mode, TARIFF, walks_km=walks_km, fare=fare if cents else None)


def _steps(segments: Segments, at: dt.datetime) -> Iterator[TransferStep]:
    for mode, start, end, km, minutes, _ in segments:
        until = at + dt.timedelta(minutes=minutes)
        yield TransferStep(mode=mode, start=at, end=until, km=round(km, 2), origin=start.name, destination=end.name)
        at = until
