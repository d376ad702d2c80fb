"""A timetable as trips and calendars.

Trips that call at the same stops share a pattern, and those that take as long between them share their times.
Seconds count from twelve hours before the service day's noon, in the line's zone.
"""

import datetime as dt
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

import numpy as np

from triflow_graph.domain.money import Price
from triflow_graph.domain.places import Mode, Point, Vehicle
from triflow_graph.travel.timetable.fares import Ticket, cheapest_fare
from triflow_graph.travel.timetable.paths import LatLon, path_along
from triflow_graph.travel.timetable.ragged import Array

if TYPE_CHECKING:
    from triflow_graph.travel.timetable.rides import Ride

T = TypeVar("T")

NO_CHANGE, UNTIMED_CHANGE = -2, -1  # in place of a transfer's seconds
UNSAID, STEP_FREE, NOT_STEP_FREE = 0, 1, 2


def _columns(*names: str) -> list[tuple[str, str]]:
    return [(name, "<i4") for name in names]


ARRAYS: dict[str, list[tuple[str, str]]] = {
    # A trip that repeats has a row for each start, `shift` seconds after the one that the feed spells out.
    "trips": _columns("pattern", "first_time", "start", "shift", "calendar", "id", "name", "headsign", "step_free"),
    "patterns": _columns("line", "first_call", "calls", "first_point", "points"),
    "calls": [*_columns("stop", "sequence"), ("boards", "?"), ("alights", "?")],
    "times": _columns("arrives", "departs"),  # after the trip's start
    "points": [("lat", "<f4"), ("lon", "<f4")],
    "transfers": _columns("origin", "destination", "seconds"),
}
# The columns that hold an index, each with what it indexes.
_INDEXES = {
    "trips": {"pattern": "patterns", "first_time": "times", "calendar": "calendars"}
    | dict.fromkeys(("id", "name", "headsign"), "texts"),
    "patterns": {"line": "lines", "first_call": "calls", "first_point": "points"},
    "calls": {"stop": "stops"},
    "transfers": {"origin": "stops", "destination": "stops"},
}
_LISTS = ("editions", "stops", "lines", "calendars", "texts")
_MODES: dict[Vehicle, Mode] = {"train": "train", "coach": "coach", "bus": "coach", "ferry": "ferry"}


class TimetableStop(NamedTuple):
    """A platform bears the name of its station."""

    id: str
    name: str
    lat: float | None
    lon: float | None
    zone: str
    fare_zone: str
    station: str  # its own id, if it is in none
    step_free: int

    @property
    def point(self) -> Point:
        return Point(id=f"gtfs:stop/{self.station}", name=self.name, lat=self.lat, lon=self.lon)


@dataclass(frozen=True)
class TimetableLine:
    """What GTFS calls a route."""

    dataset: str
    id: str
    name: str
    vehicle: Vehicle
    agency_id: str
    agency: str
    zone: str
    colour: str | None  # as "#rrggbb"
    is_local: bool = True  # not a long-distance line
    tickets: tuple[Ticket, ...] = field(default=(), compare=False, repr=False)  # all those of its feed

    @property
    def mode(self) -> Mode | None:
        """As a way between cities. None for a tram, a metro or the like."""
        return _MODES.get(self.vehicle)


class Edition(NamedTuple):
    """The dates for which a feed speaks."""

    dataset: str
    first: dt.date
    last: dt.date


class ServiceDays(NamedTuple):
    """Bit n of `bits` says whether there is service n days after the date whose ordinal is `first`."""

    first: int
    bits: int

    @classmethod
    def of(cls, days: Collection[int]) -> "ServiceDays":
        """From the ordinals of one date or more."""
        first = min(days)
        return cls(first, sum(1 << (day - first) for day in set(days)))

    @property
    def last(self) -> int:
        """The ordinal of the last date with service."""
        return self.first + self.bits.bit_length() - 1

    def has(self, day: int) -> bool:
        """Whether there is service on the date with that ordinal."""
        return day >= self.first and bool(self.bits >> (day - self.first) & 1)

    def without(self, first: dt.date, last: dt.date) -> "ServiceDays":
        """With no service on those dates or between them."""
        start, end = max(0, first.toordinal() - self.first), max(0, last.toordinal() + 1 - self.first)
        return self._replace(bits=self.bits & ~((1 << end) - (1 << start)))


@dataclass(frozen=True, eq=False)
class Timetable:
    """One feed or several. The arrays have the columns of `ARRAYS`."""

    editions: list[Edition]
    stops: list[TimetableStop]
    lines: list[TimetableLine]
    calendars: list[ServiceDays]
    texts: list[str]
    trips: Array
    patterns: Array
    calls: Array
    times: Array
    points: Array
    transfers: Array
    _memory: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def joined(cls, parts: Sequence["Timetable"]) -> "Timetable":
        """Several feeds as one, so that a journey may change between them."""
        if len(parts) == 1:
            return parts[0]
        whole: dict[str, Any] = {name: [one for part in parts for one in getattr(part, name)] for name in _LISTS}
        for name in ARRAYS:
            arrays = [getattr(part, name).copy() for part in parts]
            for column, indexed in _INDEXES.get(name, {}).items():
                for count, array in enumerate(arrays):
                    array[column] += sum(len(getattr(part, indexed)) for part in parts[:count])
            whole[name] = np.concatenate(arrays)
        return cls(**whole)

    def remembered(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result of `work`, done once and freed with the timetable."""
        if key not in self._memory:
            self._memory[key] = work()
        return cast(T, self._memory[key])

    @cached_property
    def periods(self) -> dict[str, tuple[dt.date, dt.date]]:
        """The first and the last date of each feed."""
        periods: dict[str, tuple[dt.date, dt.date]] = {}
        for dataset, first, last in self.editions:
            earliest, latest = periods.get(dataset, (first, last))
            periods[dataset] = min(earliest, first), max(latest, last)
        return periods

    @cached_property
    def positions(self) -> Array:
        """The latitude and longitude of each stop; NaN where unknown."""
        return np.array([(stop.lat, stop.lon) for stop in self.stops], dtype=float).reshape(-1, 2)

    @cached_property
    def trip_lines(self) -> Array:
        """The line of each trip."""
        return cast(Array, self.patterns["line"][self.trips["pattern"]])

    @cached_property
    def call_lines(self) -> Array:
        """The line of each call."""
        return np.repeat(self.patterns["line"], self.patterns["calls"])

    def lines_where(self, fits: Callable[[TimetableLine], bool]) -> Array:
        """For each line, whether it fits."""
        return np.array([fits(line) for line in self.lines], dtype=bool)

    def trips_in(self, dataset: str) -> Array:
        """For each trip, whether it is of that feed."""
        return self.lines_where(lambda line: line.dataset == dataset)[self.trip_lines]

    def stops_of(self, fits: Callable[[TimetableLine], bool]) -> Array:
        """The stops at which a line that fits calls."""
        return np.unique(self.calls["stop"][self.lines_where(fits)[self.call_lines]])

    def running(self, date: dt.date) -> Array:
        """For each trip, whether that is one of its service days."""
        day = date.toordinal()
        in_service = self.remembered(date, lambda: np.array([days.has(day) for days in self.calendars], dtype=bool))
        return cast(Array, in_service[self.trips["calendar"]])

    def calls_of(self, trip: int) -> tuple[Array, Array]:
        """The trip's rows of `calls` and of `times`."""
        row = self.trips[trip]
        first, count = self.patterns[["first_call", "calls"]][row["pattern"]].item()
        return self.calls[first : first + count], self.times[row["first_time"] : row["first_time"] + count]

    def fare(self, rides: Sequence["Ride"]) -> Price | None:
        """For one person, with a through ticket where the feed has one. None if unknown."""
        return cheapest_fare(rides)

    def usual_fare(self, origin: int, destination: int) -> Price | None:
        """Between two stops, by their zones alone."""
        if not self.has_fares:
            return None
        calls = np.flatnonzero(self.calls["stop"] == origin)
        tickets = self.lines[self.call_lines[calls[0]]].tickets if len(calls) else ()
        zones = self.stops[origin].fare_zone, self.stops[destination].fare_zone
        return min((one.price for one in tickets if one.joins(*zones)), key=lambda price: price.cents, default=None)

    @cached_property
    def has_fares(self) -> bool:
        """Whether any feed gives some."""
        return any(line.tickets for line in self.lines)

    def path(self, ride: "Ride") -> list[LatLon]:
        """The way that the vehicle takes: its shape in the feed, or else from stop to stop."""
        first, count = self.patterns[["first_point", "points"]][ride.pattern].item()
        shape = self.points[first : first + count]
        return path_along(np.column_stack((shape["lat"], shape["lon"])), self.positions[list(ride.stops)])
