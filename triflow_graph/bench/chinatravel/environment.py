"""The checks of a plan against the sandbox: the official 25, and those that the August 2026 rules add."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from triflow_graph.bench.chinatravel.queries import ChinaQuery
from triflow_graph.bench.chinatravel.sandbox import LEGS, MEALS, TABLES, Json, Sandbox, minute_in, yuan
from triflow_graph.domain.clock import DAY, clock_text
from triflow_graph.domain.places import Place

_LEGS = ("legs at both ends", "legs exist", "legs' times and fares", "legs' costs")
_SIGHTS = ("sights exist", "sights are open", "no sight repeats", "sights' prices", "sights' costs")
_HOTELS = ("hotels exist", "hotels' prices and beds", "hotels' costs", "a night's lodging")
_MEALS = ("tables exist", "tables are open", "no table repeats", "meals' prices", "meals' costs", "meal times")
_HOPS = ("hops exist", "hops' times and fares", "hops' costs")
_TIME = ("activities have times", "times are in order")
_SPACE = ("hops join the places",)
OFFICIAL_CHECKS = (*_LEGS, *_SIGHTS, *_HOTELS, *_MEALS, *_HOPS, *_TIME, *_SPACE)
STRICTER_CHECKS = ("nothing overlaps", "no leg in mid-trip", "no hop on the spot", "no meal twice a day")

MALFORMED = (KeyError, IndexError, TypeError, ValueError, AttributeError)
_MEAL_HOURS = {"lunch": (11 * 60, 14 * 60), "dinner": (17 * 60, 20 * 60)}
_HOTEL_BREAKFAST = (6 * 60, 9 * 60)
_TOLERANCE = 0.1  # yuan or km
_CLOCK = re.compile(r"\d\d:\d\d")


def activities_of(plan: Json) -> list[Json]:
    return [activity for day in plan["itinerary"] for activity in day["activities"]]


def keeps_schema(plan: Json) -> bool:
    """Whether it has the fields that the format requires, of the right types."""

    def has(record: Json, kinds: Any, *keys: str) -> bool:
        return all(isinstance(record.get(key), kinds) for key in keys)

    def is_timed_and_priced(record: Json) -> bool:
        is_timed = all(_CLOCK.fullmatch(record[key]) for key in ("start_time", "end_time"))
        return is_timed and has(record, int | float, "price", "cost")

    def is_segment(one: Json) -> bool:
        is_placed = has(one, str, "start", "end") and has(one, int | float, "distance")
        return is_placed and one["mode"] in ("walk", "metro", "taxi") and is_timed_and_priced(one)

    def is_activity(one: Json) -> bool:
        is_known = one["type"] in TABLES or (one["type"] in LEGS and has(one, str, "start", "end", _number_key(one)))
        return is_known and is_timed_and_priced(one) and all(map(is_segment, one["transports"]))

    try:
        is_headed = has(plan, int, "people_number") and has(plan, str, "start_city", "target_city")
        is_numbered = all(has(day, int, "day") for day in plan["itinerary"])
        return is_headed and is_numbered and all(map(is_activity, activities_of(plan)))
    except MALFORMED:
        return False


def failed_checks(plan: Json, query: ChinaQuery, sandbox: Sandbox) -> set[str]:
    """As officially, a row that does not exist or a record that cannot be read fails its whole group."""
    judge, failed = _Judge(plan, query, sandbox), set[str]()
    groups: tuple[tuple[Callable[[], Iterator[str]], tuple[str, ...]], ...] = (
        (judge.legs, _LEGS),
        (judge.sights, _SIGHTS),
        (judge.hotels, _HOTELS),
        (judge.meals, _MEALS),
        (judge.hops, _HOPS),
        (judge.time, _TIME),
        (judge.space, _SPACE),
        (judge.stricter, STRICTER_CHECKS),
    )
    for check, names in groups:
        try:
            failed.update(check())
        except MALFORMED:
            failed.update(names)
    return failed


def _number_key(leg: Json) -> str:
    return "TrainID" if leg["type"] == "train" else "FlightID"


def _span(record: Json) -> tuple[int, int]:
    return minute_in(record["start_time"]), minute_in(record["end_time"])


def _adds_up(record: Json, count: float | None) -> bool:
    return count is not None and abs(record["price"] * count - record["cost"]) <= _TOLERANCE


def _is_open(place: Place, activity: Json) -> bool:
    (opens, closes), (start, end) = map(minute_in, (place.hours or "").split("-")), _span(activity)
    return opens <= start and end <= closes + DAY * (closes <= opens)


def _overlaps(activity: Json, hours: tuple[int, int]) -> bool:
    start, end = _span(activity)
    return start < hours[1] and end > hours[0]


def _failing(names: tuple[str, ...], *passes: bool) -> Iterator[str]:
    return (name for name, passed in zip(names, passes, strict=True) if not passed)


class _Judge:
    """Each method yields the names of its group's checks that fail."""

    def __init__(self, plan: Json, query: ChinaQuery, sandbox: Sandbox) -> None:
        self._plan, self._query, self._sandbox = plan, query, sandbox

    def _of(self, *types: str) -> list[Json]:
        return [activity for activity in activities_of(self._plan) if activity["type"] in types]

    def legs(self) -> Iterator[str]:
        days, cities = self._plan["itinerary"], (self._query.start_city, self._query.target_city)
        for taken, way in ((days[0]["activities"][0], cities), (days[-1]["activities"][-1], cities[::-1])):
            said = (LEGS[taken["type"]], taken[_number_key(taken)], taken["start"], taken["end"])
            legs = (leg for leg in self._sandbox.legs(*way) if leg.start and leg.end)
            row = next(
                (a for a in legs if (a.mode, a.number, a.start and a.start.name, a.end and a.end.name) == said), None
            )
            if row is None:
                yield from _LEGS[1:]
                continue
            true = (*(clock_text((minute or 0) % DAY) for minute in (row.depart, row.arrive)), yuan(row))
            is_true = (taken["start_time"], taken["end_time"], taken["price"]) == true
            yield from _failing(_LEGS[2:], is_true, _adds_up(taken, taken.get("tickets")))

    def sights(self) -> Iterator[str]:
        visits = self._of("attraction")
        names = [visit["position"] for visit in visits]
        for visit in visits:
            row = self._sandbox.rows["sight"][visit["position"]]
            is_priced, adds_up = int(visit["price"]) == int(yuan(row)), _adds_up(visit, visit.get("tickets"))
            yield from _failing(_SIGHTS[1:], _is_open(row, visit), names.count(row.name) == 1, is_priced, adds_up)

    def hotels(self) -> Iterator[str]:
        nights = self._of("accommodation")
        for night in nights:
            row = self._sandbox.rows["lodging"][night["position"]]
            is_true = (night["price"], night.get("room_type")) == (yuan(row), row.beds)
            yield from _failing(_HOTELS[1:3], is_true, _adds_up(night, night.get("rooms")))
        yield from _failing(_HOTELS[3:], bool(nights) or len(self._plan["itinerary"]) < 2)

    def meals(self) -> Iterator[str]:
        meals, rows = self._of(*MEALS), self._sandbox.rows
        names = [meal["position"] for meal in meals]
        for meal in meals:
            adds_up = _adds_up(meal, self._query.people_number)
            if meal["type"] == "breakfast" and meal["position"] in rows["lodging"]:
                yield from _failing(_MEALS[3:], meal["price"] == 0, adds_up, _overlaps(meal, _HOTEL_BREAKFAST))
                continue
            row = rows["restaurant"][meal["position"]]
            is_mealtime = meal["type"] not in _MEAL_HOURS or _overlaps(meal, _MEAL_HOURS[meal["type"]])
            is_new, is_priced = names.count(row.name) == 1, meal["price"] == yuan(row)
            yield from _failing(_MEALS[1:], _is_open(row, meal), is_new, is_priced, adds_up, is_mealtime)

    def hops(self) -> Iterator[str]:
        for stated in filter(None, (activity.get("transports") for activity in activities_of(self._plan))):
            mode, minute = stated[len(stated) // 2]["mode"], minute_in(stated[0]["start_time"])
            true = self._sandbox.transports(stated[0]["start"], stated[-1]["end"], mode, minute)
            for said, real in zip(stated, true, strict=True):
                exists = all(said[key] == real[key] for key in ("start", "end", "mode"))
                is_close = all(abs(said[key] - real[key]) <= _TOLERANCE for key in ("distance", "price"))
                count = said.get("cars" if said["mode"] == "taxi" else "tickets")
                adds_up = said["cost"] == 0 if said["mode"] == "walk" else _adds_up(said, count)
                yield from _failing(_HOPS, exists, is_close and _span(said) == _span(real), adds_up)

    def time(self) -> Iterator[str]:
        for activity in activities_of(self._plan):
            (start, end), hop = _span(activity), activity.get("transports")
            if (start >= end and activity["type"] not in LEGS) or (hop and start < _span(hop[-1])[1]):
                yield _TIME[1]

    def _moves(self) -> Iterator[tuple[str, str, list[Json]]]:
        for before, after in pairwise(activities_of(self._plan)):
            yield before.get("position") or before["end"], after.get("position") or after["start"], after["transports"]

    def space(self) -> Iterator[str]:
        for here, there, hop in self._moves():
            if here != there and not (hop and (hop[0]["start"], hop[-1]["end"]) == (here, there)):
                yield _SPACE[0]

    def stricter(self) -> Iterator[str]:
        overlap, in_mid_trip, on_the_spot, twice = STRICTER_CHECKS
        for day in self._plan["itinerary"]:
            for before, after in pairwise(day["activities"]):
                start, end = _span(before)
                if _span((after["transports"] or [after])[0])[0] < end + DAY * (end < start):
                    yield overlap
            meals = [activity["type"] for activity in day["activities"] if activity["type"] in MEALS]
            yield from _failing((twice,), len(meals) == len(set(meals)))
        yield from (in_mid_trip for activity in activities_of(self._plan)[1:-1] if activity["type"] in LEGS)
        yield from (on_the_spot for here, there, hop in self._moves() if here == there and hop)
