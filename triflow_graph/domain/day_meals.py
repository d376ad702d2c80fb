"""The meals of each day of a trip, around its fixed times and the hours that the party likes."""

import datetime as dt
from typing import TYPE_CHECKING

from triflow_graph.domain.facts import MealWindow, Sitting
from triflow_graph.domain.mealtimes import (
    ON_REQUEST,
    DayMeal,
    as_liked,
    fitted,
    has_small_child,
    lunch_before_a_nap,
    usual_time,
)
from triflow_graph.domain.places import Meal
from triflow_graph.domain.policy import MealTime, Policy

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

MEAL_MARGIN = 45
_EARLY_BREAKFAST, _LATE_EVENING = 8 * 60 + 15, 23 * 60 + 30


def policy_with_meals_asked_for(trip: "Trip") -> Policy:
    """The trip's policy, with the meals that it lacks and a day that is long enough for them."""
    asked = trip.on_request
    meals = trip.policy.meals | {meal: time for meal, time in ON_REQUEST.items() if meal in asked}
    day_start, day_end = trip.policy.day_start, trip.policy.day_end
    if "breakfast" in asked:
        day_start = min(day_start, _EARLY_BREAKFAST)
    if "drinks" in asked:
        day_end = max(day_end, _LATE_EVENING)
    for liked in trip.facts_of(MealWindow):
        if liked.meal in meals:  # whoever asks to eat late means to stay up for it
            day_end = max(day_end, min(liked.latest, liked.earliest + MEAL_MARGIN) + meals[liked.meal].minutes)
    in_order = dict(sorted(meals.items(), key=lambda pair: pair[1]))
    return trip.policy.model_copy(update={"meals": in_order, "day_start": day_start, "day_end": day_end})


def meal_still_to_come(trip: "Trip", meal: Meal, day: int) -> DayMeal | None:
    """On a trip that is under way, a meal is owed only while there is time to get to it."""
    usual = usual_time(meal, trip.policy.meals[meal], trip.request.child_ages)
    progress, free = trip.request.progress, trip.free_minute(day)
    if progress is None or free <= 0:
        return _fit_meal(trip, meal, day, usual)
    had = {*progress.done_with, *(item.meal for item in progress.items_on(progress.today))}
    if meal in had or trip.request.start + dt.timedelta(days=day) < progress.today:
        return None
    if meal == progress.hungry_for and free > usual.earliest - 2 * MEAL_MARGIN:
        usual = MealTime(free, free + MEAL_MARGIN, usual.minutes)
    found = _fit_meal(trip, meal, day, usual)
    if found is None or found.time.latest < free:
        return None
    return DayMeal(found.time, found.owed and found.time.latest >= free + MEAL_MARGIN)


def _fit_meal(trip: "Trip", meal: Meal, day: int, usual: MealTime) -> DayMeal | None:
    margin = trip.policy.unknown_hop_minutes
    date = trip.request.start + dt.timedelta(days=day)
    today = [sitting for sitting in trip.facts_of(Sitting) if sitting.date == date]
    asked = [sitting.minute for sitting in today if sitting.meal == meal]
    if fixed := [minute for minute in asked if minute is not None]:
        return DayMeal(MealTime(fixed[0], fixed[0], usual.minutes), owed=False)  # its own rule insists on it
    if (meal in trip.on_request and not asked) or any(busy.meal == meal for busy in trip.busy(day)):
        return None
    taken = [(busy.start, busy.end) for busy in trip.busy(day)]
    taken += [(s.minute, s.minute + trip.policy.meals[s.meal].minutes) for s in today if s.minute is not None]
    sets_out, back = trip.day_bounds
    bounds = sets_out + margin, back - margin * trip.is_back_for_bedtime
    taken = [(start - margin, end + margin) for start, end in taken]
    for liked in reversed(trip.facts_of(MealWindow)):  # the last word stands
        if (liked.meal, liked.date) != (meal, date):
            continue
        if found := as_liked(MealTime(liked.earliest, liked.latest, usual.minutes), bounds, taken):
            return found
    if meal == "lunch" and has_small_child(trip.request.child_ages):
        for nap in (busy for busy in trip.busy(day) if busy.at_lodging):
            usual = lunch_before_a_nap(usual, nap.start - margin)
    return fitted(meal, usual, bounds, taken)


def is_displaced(trip: "Trip", meal: Meal, day: int) -> bool:
    """Whether that day's meal has left its usual hours, and not at the traveller's wish."""
    if any((liked.meal, liked.date) == (meal, trip.dates[day]) for liked in trip.facts_of(MealWindow)):
        return False
    usual = trip.policy.meals.get(meal)
    return usual is not None and trip.meal_time(meal, day) != usual_time(meal, usual, trip.request.child_ages)
