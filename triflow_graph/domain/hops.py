"""Time to get from one stop to the next within a city."""

import math
from typing import Literal, NamedTuple

from triflow_graph.domain.facts import Moving

STREET_FACTOR = 1.3  # streets are this much longer than the straight line
LONGEST_WALK_MINUTES = 75  # for a party that would rather walk than ride
_TOWN_KM = 8
_SLOW_PARTY = 1.25


class Hop(NamedTuple):
    """`km` is the straight line; None means that `minutes` is only an allowance."""

    minutes: int
    km: float | None
    mode: Literal["walk", "ride"]


def walk_minutes(km: float) -> float:
    return km * STREET_FACTOR / 4.6 * 60


def ride_minutes(km: float) -> float:
    """Door to door: a wait, 21 km/h through town, and 48 km/h beyond it."""
    street = km * STREET_FACTOR
    return 10 + min(street, _TOWN_KM) / 21 * 60 + max(0.0, street - _TOWN_KM) / 48 * 60


def fastest_minutes(km: float) -> int:
    """A hop quicker than this is impossible, even with a taxi at the door."""
    return math.floor(min(walk_minutes(km) * 0.7, ride_minutes(km) * 0.6))


def ride_over(km: float) -> Hop:
    return Hop(math.ceil(ride_minutes(km)), km, "ride")


def hop_over(km: float, usual_walk: float, moving: Moving, street_walk: int | None = None) -> Hop:
    """On foot if that takes up to `usual_walk` minutes or beats a ride, as far as `moving` allows."""
    walk = (walk_minutes(km) if street_walk is None else street_walk) * (_SLOW_PARTY if moving.slowly else 1)
    is_allowed = math.ceil(walk) <= moving.longest_walk_minutes and km * STREET_FACTOR <= moving.longest_walk_km
    usual_walk = max(usual_walk, LONGEST_WALK_MINUTES) if moving.walks_all_the_way else usual_walk
    if is_allowed and walk <= max(usual_walk, ride_minutes(km)):
        return Hop(max(1, math.ceil(walk), fastest_minutes(km)), km, "walk")
    return ride_over(km)
