"""Checks that a plan could be followed, which the official ones do not ask.

They read the submitted plan and the pack's rows, and share no logic with the planner's own rules.
"""

import datetime as dt
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from opening_hours import OpeningHours, State

from triflow_graph.bench.triptailor.distance import geodesic_km
from triflow_graph.bench.triptailor.formats import Asked, TailorLabels, TailorPlan, amount, period
from triflow_graph.domain.places import City, Leg, Place, PlaceKind, Point
from triflow_graph.tools.pack.reader import Pack

STRICT = (
    "Exact names",
    "True prices",
    "Legs on the right weekday",
    "Legs in the asked windows",
    "Hotel class",
    "Opening hours",
    "No overlaps",
    "Time to travel",
    "Full days",
)
NAMES, PRICES, WEEKDAY, WINDOWS, HOTEL_CLASS, HOURS, OVERLAPS, TRAVEL, FULL_DAYS = STRICT

StrictFault = tuple[str, str]  # the check, and what is wrong

_DAY = 1440
_KINDS: dict[str, PlaceKind] = {"sightseeing": "sight", "dining": "restaurant"}
_MEAL_STARTS = {"lunch": (660, 870), "dinner": (1020, 1260)}
_IN_TOWN_BY = 600  # a day is full if an overnight leg has arrived by then
_BOARDING_MINUTES = {"flight": 60, "train": 10}
_WALK_KMH, _TAXI_KMH, _TAXI_WAIT = 5, 40, 5  # over the straight line
_BELIEVED_TERMINAL_KM = 120
_PLAIN_HOURS = re.compile(r"Opens at (\d\d?):(\d\d)-(\d\d?):(\d\d)(?: ?\(Admission ends at (\d\d?):(\d\d)\))?")


class _Event(NamedTuple):
    """Minutes count from the start of the trip."""

    name: str
    start: int
    end: int
    enters: Point | None
    leaves: Point | None
    boarding: int = 0


def strict_faults(
    plan: TailorPlan, labels: TailorLabels, asked: Asked, start: dt.date, pack: Pack
) -> list[StrictFault]:
    """`start` is the date of day 1."""
    if not plan.hotel or len(plan.transportation) != 2 or labels.destination_city not in pack.cities:
        return [(check, "there is no whole plan") for check in STRICT]
    return list(_Audit(plan, labels, asked, start, pack).faults())


class _Audit:
    def __init__(self, plan: TailorPlan, labels: TailorLabels, asked: Asked, start: dt.date, pack: Pack) -> None:
        self.plan, self.labels, self.asked, self.start, self.pack = plan, labels, asked, start, pack
        self.city = pack.cities[labels.destination_city]
        self.events: list[_Event] = []

    def faults(self) -> Iterator[StrictFault]:
        if self.asked.weekday and f"{self.start:%A}" != self.asked.weekday:
            yield WEEKDAY, f"the trip starts on {self.start:%A}, not {self.asked.weekday}"
        yield from self._leg(0, 0)
        arrival = self.events[0].end if self.events else 0
        stay = self.plan.hotel[0]
        hotel, faults = self._row("lodging", stay.name, amount(stay.price_per_night))
        yield from faults
        if self.asked.hotel_class and (hotel and hotel.hotel_class) != self.asked.hotel_class.lower():
            yield HOTEL_CLASS, f"{stay.name} is not {self.asked.hotel_class}"
        if list(self.plan.itinerary) != [f"day_{day + 1}" for day in range(self.labels.day)]:
            yield FULL_DAYS, f"the plan does not have {self.labels.day} days"
        for day in range(self.labels.day):
            yield from self._stops(day)
            if 0 < day < self.labels.day - 1 and arrival <= day * _DAY + _IN_TOWN_BY:
                yield from self._fullness(day)
        yield from self._leg(1, self.labels.day - 1)
        yield from self._timeline()

    def _row(self, kind: PlaceKind, name: str, price: float) -> tuple[Place | None, list[StrictFault]]:
        named = [place for place in self.pack.places(self.city.name, kind) if place.name == name]
        if not named:
            return None, [(NAMES, f"{self.city.name} has no {kind} called {name}")]
        if priced := [place for place in named if _costs(place, price)]:
            # A chain has one name and price in many places. The plan format cannot say which is meant.
            return min(priced, key=lambda place: _km(self.events[-1].leaves, place) if self.events else 0), []
        return named[0], [(PRICES, f"{name} does not cost {price:g}")]

    def _leg(self, index: int, day: int) -> Iterator[StrictFault]:
        journey, date = self.plan.transportation[index], self.start + dt.timedelta(days=day)
        ends = (self.labels.departure_city, self.labels.destination_city)
        times, name = period(journey.time), f"{journey.mode} {journey.number}"
        rows = [
            leg
            for leg in self.pack.legs(ends[index], ends[1 - index], date, date)
            if (leg.mode, leg.number) == (journey.mode.lower(), journey.number)
            and times == (leg.depart, (leg.arrive or 0) % _DAY)
        ]
        if times is None or not rows:
            yield NAMES, f"{name} does not run from {ends[index]} at {journey.time}"
            return
        leg = max(rows, key=lambda leg: (leg.weekdays >> date.weekday() & 1, _costs(leg, amount(journey.price))))
        if journey.day != day + 1 or not leg.weekdays >> date.weekday() & 1:
            yield WEEKDAY, f"{name} is not taken on a {date:%A} on which it runs"
        if not _costs(leg, amount(journey.price)):
            yield PRICES, f"{name} does not cost {journey.price}"
        window = (self.asked.leave, self.asked.back)[index]
        if window and not window[0] <= dt.time(*divmod(times[0], 60)) <= window[1]:
            yield WINDOWS, f"{name} leaves outside {window[0]:%H:%M}-{window[1]:%H:%M}"
        board, alight = (at if _km(at, self.city) <= _BELIEVED_TERMINAL_KM else None for at in (leg.start, leg.end))
        boarding, midnight = _BOARDING_MINUTES.get(leg.mode, 0), day * _DAY
        self.events.append(_Event(name, midnight + times[0], midnight + (leg.arrive or 0), board, alight, boarding))

    def _stops(self, day: int) -> Iterator[StrictFault]:
        for stop in self.plan.itinerary.get(f"day_{day + 1}", ()):
            place, faults = self._row(_KINDS.get(stop.action, "sight"), stop.location, amount(stop.price))
            yield from faults
            times = period(stop.time)
            if times is None or times[1] <= times[0]:
                yield OVERLAPS, f"{stop.location} has no time of its own"
                continue
            if place and not _is_open(place, self.start + dt.timedelta(days=day), *times):
                yield HOURS, f"{stop.location} is not open {stop.time} on day {day + 1}"
            self.events.append(_Event(stop.location, day * _DAY + times[0], day * _DAY + times[1], place, place))

    def _fullness(self, day: int) -> Iterator[StrictFault]:
        stops = self.plan.itinerary.get(f"day_{day + 1}", ())
        meals = [times[0] for stop in stops if stop.action == "dining" and (times := period(stop.time))]
        for meal, (earliest, latest) in _MEAL_STARTS.items():
            if not any(earliest <= minute <= latest for minute in meals):
                yield FULL_DAYS, f"day {day + 1} has no {meal}"
        if sum(stop.action == "sightseeing" for stop in stops) < 2:
            yield FULL_DAYS, f"day {day + 1} has fewer than two sights"

    def _timeline(self) -> Iterator[StrictFault]:
        for before, after in pairwise(self.events):
            km, gap = _km(before.leaves, after.enters), after.start - before.end
            needed = int(min(km / _WALK_KMH * 60, _TAXI_WAIT + km / _TAXI_KMH * 60)) + after.boarding
            if gap < 0:
                yield OVERLAPS, f"{after.name} starts before {before.name} ends"
            elif gap < needed:
                yield TRAVEL, f"{before.name} to {after.name} needs {needed} minutes, and has {gap}"


def _costs(row: Place | Leg, price: float) -> bool:
    return round(price * 100) == (row.price.cents if row.price else 0)


def _km(a: Point | None, b: Point | City | None) -> float:
    if a is None or b is None or a.lat is None or a.lon is None or b.lat is None or b.lon is None:
        return 0
    return geodesic_km((a.lat, a.lon), (b.lat, b.lon))


def _is_open(place: Place, date: dt.date, start: int, end: int) -> bool:
    """The common wording is read from the source's own text, so that a fault of the importer shows too."""
    if plain := _PLAIN_HOURS.fullmatch(place.extra.get("opening_hours", "")):
        opens, closes, door = (int(plain[i] or 48) * 60 + int(plain[i + 1] or 0) for i in (1, 3, 5))
        closes, door = closes + _DAY * (closes <= opens), door + _DAY * (door < opens)
        return opens <= start <= door and end <= closes
    if not place.hours:
        return True
    midnight = dt.datetime.combine(date, dt.time())
    first, last = (midnight + dt.timedelta(minutes=m) for m in (start, max(end, start + place.last_entry_minutes)))
    return all(state != State.CLOSED for _, _, state, _ in OpeningHours(place.hours).intervals(first, last))
