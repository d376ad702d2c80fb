"""A visit that takes most of a day, such as to a theme park. The party eats there."""

from triflow_graph.domain.clock import wall_minute
from triflow_graph.domain.itinerary import Day, Item
from triflow_graph.domain.places import Meal
from triflow_graph.domain.trip import Trip

_MOST_OF_A_DAY = 300  # minutes


def is_long(trip: Trip, minutes: int) -> bool:
    return minutes >= _MOST_OF_A_DAY and trip.policy.minds_comfort


def meals_during(trip: Trip, day: int, start: int, end: int) -> set[Meal]:
    """Those that a visit between two clock minutes of that day leaves the party to have on the spot."""
    if not is_long(trip, end - start):
        return set()
    times = {meal: trip.meal_time(meal, day) for meal in trip.policy.meals}
    return {
        meal
        for meal, time in times.items()
        if time and start <= time.latest and max(start, time.earliest) + time.minutes <= end
    }


def meals_had_at_sights(trip: Trip, number: int, day: Day) -> dict[Meal, Item]:
    """The meals that the day does not list, each with the visit during which it is had."""
    listed = {item.meal for item in day.of_kind("meal")}
    found: dict[Meal, Item] = {}
    for visit in day.of_kind("visit"):
        if visit.start and visit.end:
            start, end = wall_minute(visit.start, day.date), wall_minute(visit.end, day.date)
            found |= dict.fromkeys(meals_during(trip, number, start, end) - listed, visit)
    return {meal: found[meal] for meal in trip.policy.meals if meal in found}
