"""Where and when a party enters and leaves a city."""

from typing import Literal, NamedTuple

from triflow_graph.domain.clock import minute_of
from triflow_graph.domain.locating import locate
from triflow_graph.domain.places import Leg, Mode, Point, km_between
from triflow_graph.domain.request import OwnTravel
from triflow_graph.domain.rules import Where
from triflow_graph.domain.trip import Trip

_TERMINAL_NAMES: dict[Mode, str] = {"flight": "airport", "train": "station", "coach": "coach stop", "ferry": "port"}
_FARTHEST_TERMINAL_KM = 120


class Gate(NamedTuple):
    """The party is free from, or due at, `point` at `minute` of that day. Buffers are included."""

    minute: int
    point: Point


def _unplaced(trip: Trip, city: str, mode: Mode, name: str | None = None) -> Point:
    name = name or f"{city} {_TERMINAL_NAMES.get(mode, '')}".strip()
    return Point(name=name, access_minutes=trip.policy.access_minutes.get(mode, 0))


def terminal(trip: Trip, leg: Leg, side: Literal["start", "end"]) -> Point:
    """One end of a leg. A position far from its city is a fault in the data, and is not believed."""
    point, city = (leg.start, leg.origin) if side == "start" else (leg.end, leg.destination)
    if point and point.access_minutes is not None:
        return point
    if point and point.lat is not None and (km_between(point, trip.world.towns[city]) or 0) <= _FARTHEST_TERMINAL_KM:
        return point
    return _unplaced(trip, city, leg.mode, point.name if point else None)


def _main_terminal(trip: Trip, city: str, mode: Mode) -> Point:
    hubs = [hub for hub in trip.world.places_in(city, "hub") if hub.category == _TERMINAL_NAMES.get(mode)]
    return max(hubs, key=lambda hub: hub.prominence or 0) if hubs else _unplaced(trip, city, mode)


def _named_terminal(trip: Trip, city: str, mode: Mode, name: str) -> Point:
    """A name that the data lacks gets an allowance, since another terminal may be far from it."""
    found = _located(trip, name)
    if found is None:
        return _unplaced(trip, city, mode, name)
    return Point(name=found.name or name, lat=found.lat, lon=found.lon)


def _located(trip: Trip, name: str) -> Point | None:
    found = trip.settled(("terminal", name), lambda: locate(trip, Where(name=name)))
    return found[0] if found else None


def _own_terminal(trip: Trip, city: str, travel: OwnTravel) -> Point:
    mode = travel.mode or "train"
    point = _named_terminal(trip, city, mode, travel.place) if travel.place else _main_terminal(trip, city, mode)
    if travel.minutes_away is None:
        return point
    return Point(name=point.name, lat=point.lat, lon=point.lon, access_minutes=travel.minutes_away)


def own_arrival(trip: Trip, city: str) -> Gate | None:
    travel = trip.request.arrival
    if travel is None:
        return None
    buffer = trip.policy.buffer_after.get(travel.mode or "train", 0)
    return Gate(travel.minute + buffer, _own_terminal(trip, city, travel))


def own_departure(trip: Trip, city: str) -> Gate | None:
    travel = trip.request.departure
    if travel is None:
        return None
    usual = trip.policy.buffer_before.get(travel.mode or "train", 0)
    buffer = usual if travel.buffer_minutes is None else travel.buffer_minutes
    return Gate(minute_of(travel.time) - buffer, _own_terminal(trip, city, travel))
