"""When each meal is had on a day, around whatever else the day holds."""

import datetime as dt
from collections.abc import Iterable
from typing import NamedTuple

from triflow_graph.domain.hours import Windows
from triflow_graph.domain.places import Meal
from triflow_graph.domain.policy import MealTime

# For the meals that a traveller asks for, where the policy has none.
ON_REQUEST: dict[Meal, MealTime] = {
    "breakfast": MealTime(8 * 60, 10 * 60, 45),
    "coffee": MealTime(14 * 60 + 30, 16 * 60 + 45, 30),
    "drinks": MealTime(20 * 60 + 30, 22 * 60 + 15, 75),
}
# How early or late a meal may be when its usual time is taken.
AT_A_PINCH: dict[Meal, tuple[int, int]] = {
    "breakfast": (7 * 60, 10 * 60 + 30),
    "lunch": (11 * 60, 15 * 60),
    "dinner": (17 * 60, 21 * 60 + 45),
}
_ENOUGH_LEEWAY = 20
_EARLY_DINNER = 17 * 60 + 30
_SCHOOL_AGE, _STAYS_UP_AGE = 6, 9
_LAST_HOUR_FOR_LUNCH = 15


class DayMeal(NamedTuple):
    """A meal that is not `owed` has so little room that it is had only if it fits."""

    time: MealTime
    owed: bool


def has_small_child(child_ages: Iterable[int]) -> bool:
    return any(age < _SCHOOL_AGE for age in child_ages)


def has_young_child(child_ages: Iterable[int]) -> bool:
    """One that may be at school already, but cannot stay up late."""
    return any(age < _STAYS_UP_AGE for age in child_ages)


def usual_time(meal: Meal, time: MealTime, child_ages: Iterable[int]) -> MealTime:
    """The policy's time, but a party with a young child dines early."""
    if meal == "dinner" and has_young_child(child_ages):
        return time._replace(earliest=min(time.earliest, _EARLY_DINNER))
    return time


def lunch_before_a_nap(usual: MealTime, leaves_for_nap: int) -> MealTime:
    """A small child's lunch may start early, if its usual hours leave too little room before the nap."""
    earliest, last_start = AT_A_PINCH["lunch"][0], leaves_for_nap - usual.minutes
    if earliest <= last_start < usual.earliest + _ENOUGH_LEEWAY:
        return usual._replace(earliest=min(earliest, usual.earliest))
    return usual


def meal_at(minute: int) -> Meal:
    """The meal that a table at that time is."""
    if minute < 10 * 60 + 30:
        return "breakfast"
    return "lunch" if minute < 16 * 60 else "dinner"


def meal_beside(word: str | None, start: dt.time) -> Meal:
    """The meal that the word names, or else the one that "eat" means beside something that starts then."""
    if word:
        return "lunch" if word.lower() == "lunch" else "dinner"
    return "lunch" if start.hour < _LAST_HOUR_FOR_LUNCH else "dinner"


def starts_clear_of(starts: Iterable[tuple[int, int]], minutes: int, taken: Iterable[tuple[int, int]]) -> Windows:
    """Those of the starts from which a stop of that length overlaps nothing that is taken."""
    ranges = list(starts)
    for begins, ends in taken:
        halves = (((low, min(high, begins - minutes)), (max(low, ends), high)) for low, high in ranges)
        ranges = [(low, high) for pair in halves for low, high in pair if low <= high]
    return tuple(ranges)


def fitted(meal: Meal, usual: MealTime, bounds: tuple[int, int], taken: list[tuple[int, int]]) -> DayMeal | None:
    """The usual time if it has room, or else an earlier or a later one, within the day's `bounds`."""

    def room(earliest: int, latest: int) -> Windows:
        low, high = max(earliest, bounds[0]), min(latest, bounds[1] - usual.minutes)
        return starts_clear_of([(low, high)] if low <= high else [], usual.minutes, taken)

    usually = room(usual.earliest, usual.latest)
    if usually and (not taken or _has_leeway(usually)):
        return DayMeal(usual, owed=True)
    if not taken and meal != "dinner":  # a day that starts after lunch does not make up for it
        return None
    earliest, latest = AT_A_PINCH.get(meal, usual[:2])
    pinched = room(min(earliest, usual.earliest), max(latest, usual.latest))
    return DayMeal(MealTime(pinched[0][0], pinched[-1][1], usual.minutes), _has_leeway(pinched)) if pinched else None


def as_liked(liked: MealTime, bounds: tuple[int, int], taken: list[tuple[int, int]]) -> DayMeal | None:
    """The traveller's own hours for a meal. None if the day has no room for it then."""
    low, high = max(liked.earliest, bounds[0]), min(liked.latest, bounds[1] - liked.minutes)
    has_room = low <= high and starts_clear_of([(low, high)], liked.minutes, taken)
    return DayMeal(liked, owed=True) if has_room else None


def _has_leeway(starts: Windows) -> bool:
    return any(high - low >= _ENOUGH_LEEWAY for low, high in starts)
