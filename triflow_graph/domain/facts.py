"""What a rule tells about the trip itself, beside the terms with which it steers the search."""

import datetime as dt
import math
from dataclasses import dataclass

from triflow_graph.domain.places import Meal, Place, Vehicle
from triflow_graph.domain.progress import Progress

_SLOW_PARTY = 1.25


@dataclass(frozen=True)
class Busy:
    """Clock minutes of one day that are taken. `places` has one place for each city in which that may be."""

    title: str
    date: dt.date
    start: int
    end: int
    places: tuple[Place, ...]
    at_lodging: bool = False
    if_in_town: bool = False  # a daily habit, which gives way to a journey
    meal: Meal | None = None  # one that is had there

    def place_in(self, city: str) -> Place | None:
        return next((place for place in self.places if place.city == city), None)


@dataclass(frozen=True)
class Sitting:
    """A meal is had on that day, even if the policy has no such meal. With `minute`, it starts then."""

    meal: Meal
    date: dt.date
    minute: int | None = None


@dataclass(frozen=True)
class MealWindow:
    """The clock minutes in which the party likes to start a meal on that day, in place of the policy's."""

    meal: Meal
    date: dt.date
    earliest: int
    latest: int


@dataclass(frozen=True)
class Moving:
    """How the party gets around within a city. The strictest of several holds."""

    longest_walk_minutes: float = math.inf
    longest_walk_km: float = math.inf
    walks_all_the_way: bool = False
    by_taxi: bool = False
    slowly: bool = False
    step_free: bool = False
    usual_walk_minutes: float = 0  # up to here it walks, even if a ride is quicker
    by_transit: bool = False  # and never by taxi
    banned_vehicles: frozenset[Vehicle] = frozenset()
    rides_all_the_way: bool = False  # it would rather not walk from one stop to the next at all
    spares_fares: bool = False  # where fares are known, it takes a taxi only if nothing else will do
    tires_soon: bool = False  # so its days are relaxed, unless it asks for another pace

    @property
    def slowness(self) -> float:
        """How many times longer it takes to walk than an adult."""
        return _SLOW_PARTY if self.slowly else 1

    def __or__(self, other: "Moving") -> "Moving":
        return Moving(
            min(self.longest_walk_minutes, other.longest_walk_minutes),
            min(self.longest_walk_km, other.longest_walk_km),
            self.walks_all_the_way or other.walks_all_the_way,
            self.by_taxi or other.by_taxi,
            self.slowly or other.slowly,
            self.step_free or other.step_free,
            max(self.usual_walk_minutes, other.usual_walk_minutes),
            self.by_transit or other.by_transit,
            self.banned_vehicles | other.banned_vehicles,
            self.rides_all_the_way or other.rides_all_the_way,
            self.spares_fares or other.spares_fares,
            self.tires_soon or other.tires_soon,
        )


@dataclass(frozen=True)
class RoomsTaken:
    count: int


Fact = Place | Busy | Sitting | MealWindow | Moving | RoomsTaken | Progress  # a Place is one of the traveller's own
