"""The way from one stop to the next within a city, and what it is estimated to take."""

import math
from typing import NamedTuple

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.facts import Moving
from triflow_graph.domain.itinerary import TransferMode, TransferStep
from triflow_graph.domain.money import Price

STREET_FACTOR = 1.3  # streets are this much longer than the straight line
WALKING_KMH = 4.6
LONGEST_WALK_MINUTES = 75  # for a party that would rather walk than ride
ESTIMATED, STREETS, TARIFF = "estimate:travel-time", "streets", "tariff"  # a transfer's source
NO_SERVICE = "an estimate, since the timetable has no good way: look for a bus, a boat or a taxi"
_TOWN_KM = 8
_CLOSE_KM, _LONG_WAY_ROUND = 1, 2  # in a straight line, and how many times that the streets make it
_DOORSTEP_MINUTES = 3  # a place may have a door that is nearer than its middle, or a square may be crossed


class Hop(NamedTuple):
    """`km` is the straight line; None means that `minutes` is only an allowance."""

    minutes: int
    km: float | None
    mode: TransferMode
    source: str = ESTIMATED
    way_km: float | None = None  # along the way itself, where that is known
    path: str | None = None
    steps: tuple[TransferStep, ...] = ()
    walks_km: float = 0  # to and from the stops of public transport
    fare: Price | None = None  # where a timetable or a tariff gives it
    note: str | None = None
    is_unwanted: bool = False  # by a mode that the party ruled out, for want of another

    @property
    def walked_km(self) -> float:
        """How much of it is on foot."""
        return self.length_km if self.mode == "walk" else self.walks_km

    @property
    def stated_km(self) -> float | None:
        """As a transfer gives it: along the way where that is known, or else the straight line."""
        return self.km if self.way_km is None else self.way_km

    @property
    def length_km(self) -> float:
        """How far the party goes, measured or else estimated."""
        return (self.km or 0) * STREET_FACTOR if self.way_km is None else self.way_km


def walk_minutes(km: float) -> float:
    """At an adult's pace, between points that are `km` apart as the crow flies."""
    return km * STREET_FACTOR / WALKING_KMH * 60


def ride_minutes(km: float) -> float:
    """Door to door: a wait, 21 km/h through town, and 48 km/h beyond it."""
    street = km * STREET_FACTOR
    return 10 + min(street, _TOWN_KM) / 21 * 60 + max(0.0, street - _TOWN_KM) / 48 * 60


def fastest_minutes(km: float) -> int:
    """A hop quicker than this is impossible, even with a taxi at the door."""
    return math.floor(min(walk_minutes(km) * 0.7, ride_minutes(km) * 0.6))


def fastest_along(walk: Hop, moving: Moving, *, on_foot: bool) -> int:
    """As `fastest_minutes`, given the party's walk along the streets. It is `on_foot` if the plan says so."""
    hurried = walk.minutes / moving.slowness * 0.7 - _DOORSTEP_MINUTES
    return math.floor(hurried if on_foot else min(hurried, ride_minutes(walk.km or 0) * 0.6))


def ride_over(km: float) -> Hop:
    """The estimated ride."""
    return Hop(math.ceil(ride_minutes(km)), km, "ride")


def walk_over(km: float, moving: Moving, minutes: float | None = None) -> Hop:
    """The walk at the party's pace. `minutes` is an adult's time for it, if that was measured."""
    taken = (walk_minutes(km) if minutes is None else minutes) * moving.slowness
    return Hop(max(1, math.ceil(taken), fastest_minutes(km)), km, "walk", ESTIMATED if minutes is None else STREETS)


def gladly_walked(moving: Moving) -> float:
    """Minutes up to which the party walks even if a ride is quicker."""
    return max(moving.usual_walk_minutes, LONGEST_WALK_MINUTES * moving.walks_all_the_way)


def walk_or_ride(walk: Hop, moving: Moving) -> Hop:
    """The walk, if the party may take it and it is short or beats a ride; or else the estimated ride."""
    km = walk.km or 0
    is_allowed = walk.minutes <= moving.longest_walk_minutes and walk.length_km <= moving.longest_walk_km
    if is_allowed and walk.minutes <= max(gladly_walked(moving), ride_minutes(km)):
        return walk
    note = _why_not_walked(walk, moving)
    return ride_over(km)._replace(note=note) if note else ride_over(km)


def _why_not_walked(walk: Hop, moving: Moving) -> str | None:
    """For a ride between stops that look close together on the map."""
    if walk.way_km is None or walk.way_km < _LONG_WAY_ROUND * (walk.km or 0) or (walk.km or 0) > _CLOSE_KM:
        return None
    way = "way without steps" if moving.step_free else "way on foot"
    if walk.minutes >= DAY:
        return f"an estimate; the map has no {way}"
    return f"an estimate; the {way} is {walk.way_km:.1f} km"
