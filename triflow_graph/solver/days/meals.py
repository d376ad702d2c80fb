"""How a meal moves on a day of travel, so that the party does not go without."""

from triflow_graph.domain.facts import MealWindow
from triflow_graph.domain.mealtimes import AT_A_PINCH, usual_time
from triflow_graph.domain.places import Meal
from triflow_graph.domain.policy import MealTime
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.days.blocks import Block

_FROM_THE_TERMINAL, _TO_THE_TERMINAL = 60, 105  # minutes that leave a choice of tables


def at_a_pinch(trip: Trip, meal: Meal, day: int) -> MealTime | None:
    """The widest hours to which a journey may move the meal. None if the traveller or the day has set its own."""
    if not trip.policy.minds_comfort or meal not in AT_A_PINCH:
        return None
    usual = usual_time(meal, trip.policy.meals[meal], trip.request.child_ages)
    if trip.meal_time(meal, day) != usual or any(liked.meal == meal for liked in trip.facts_of(MealWindow)):
        return None
    first, last = AT_A_PINCH[meal]
    return MealTime(min(first, usual.earliest), max(last, usual.latest), usual.minutes)


def around_the_journey(trip: Trip, block: Block, meal: Meal) -> MealTime | None:
    """Later hours after an arrival or a day out, or earlier ones before a departure. None where the day's own stand."""
    is_after_a_day_out = block.may_go_far and meal == "lunch"
    widest = at_a_pinch(trip, meal, block.day) if block.arrives or block.departs or is_after_a_day_out else None
    usual = trip.meal_time(meal, block.day)
    if widest is None or usual is None:
        return None
    earliest, latest, minutes = usual
    if is_after_a_day_out and not (block.arrives or block.departs):
        latest = widest.latest
    if block.arrives:
        latest = max(latest, min(widest.latest, block.opens + _FROM_THE_TERMINAL))
    if block.departs:
        in_time = block.closes - minutes - _TO_THE_TERMINAL
        earliest = min(earliest, max(widest.earliest, in_time - in_time % 5))
    moved = MealTime(earliest, latest, minutes)
    return None if moved == usual else moved
