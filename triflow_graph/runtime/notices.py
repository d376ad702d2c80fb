"""What the planner decided about the days unasked, and why it left hours empty."""

from collections.abc import Iterator
from itertools import pairwise

from triflow_graph.domain.clock import day_text, minutes_between
from triflow_graph.domain.itinerary import Day, Itinerary
from triflow_graph.domain.long_visits import is_long
from triflow_graph.domain.request import Request
from triflow_graph.domain.rules import Extra
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.days.model import keeps_pace
from triflow_graph.solver.problem import Problem
from triflow_graph.text.lists import joined

_A_LONG_GAP = 150  # minutes
_ONE_MORE_SIGHT = 60
KEPT_LIGHT = "as the days were kept light for you. To spend them at your lodging, ask for a rest each afternoon"


def on_the_days(problem: Problem, itinerary: Itinerary, why_free: str | None) -> Iterator[str]:
    """What the planner decided about the days, unasked. `why_free` is the cause of any gap, if not the planner's."""
    if problem.trip.pace != problem.trip.request.pace:
        yield "The pace is taken to be relaxed, to suit the limits on walking or stairs. Ask for another to see more."
    yield from _on_the_journey_left_out(problem.trip.request)
    yield from _on_the_last_evening(problem.trip, itinerary.days[-1])
    yield from _on_free_time(problem, itinerary, why_free)
    yield from _on_time_to_rest(problem.trip, itinerary)


def _on_the_journey_left_out(request: Request) -> Iterator[str]:
    ends = (("arrive", request.arrival), ("leave", request.departure or request.one_way))
    if request.home and not request.progress and (unsaid := [verb for verb, said in ends if not said]):
        yield f"No time is set aside for the journey. Say when you {joined(unsaid)}, and the days are fitted to that."


def _on_the_last_evening(trip: Trip, last: Day) -> Iterator[str]:
    evenings = (rule for rule in trip.rules if isinstance(rule, Extra) and rule.what == "evening")
    is_nightly = len(trip.dates) > 1 and any(not (rule.dates or rule.once) for rule in evenings)
    if is_nightly and not any(item.meal == "drinks" for item in last.items):
        yield f"No evening out is planned on {day_text(last.date)}, as the trip ends that day. Ask for one to add it."


def _on_free_time(problem: Problem, itinerary: Itinerary, why_free: str | None) -> Iterator[str]:
    """Why some days have a long gap between their stops."""
    if not problem.trip.policy.minds_comfort:
        return
    days_by_cause: dict[str, list[str]] = {}
    for number, day in enumerate(itinerary.days, 1):
        if _has_a_long_gap(day) and (cause := why_free or _cause_of_gap(problem, day)):
            days_by_cause.setdefault(cause, []).append(str(number))
    for cause, numbers in days_by_cause.items():
        yield f"Hours are left free on day{'s' * (len(numbers) > 1)} {joined(numbers)}, {cause}."


def _on_time_to_rest(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    """For a party that tires soon, on the days when it has a room to go back to and no rest is planned."""
    if not (trip.policy.minds_comfort and trip.moving.tires_soon):
        return
    numbers = [
        str(index + 1)
        for index, day in enumerate(itinerary.days)
        if _has_a_long_gap(day) and any(day.of_kind("stay")) and not any(busy.at_lodging for busy in trip.busy(index))
    ]
    if numbers:
        yield (
            f"There is time to rest at your lodging on day{'s' * (len(numbers) > 1)} {joined(numbers)}. "
            "Ask for a rest each afternoon to have the way there planned."
        )


def _has_a_long_gap(day: Day) -> bool:
    waits = ((a.end, b.start) for a, b in pairwise(day.items) if a.kind in ("visit", "meal") and b.kind == "transfer")
    return any(end and start and minutes_between(end, start) >= _A_LONG_GAP for end, start in waits)


def _cause_of_gap(problem: Problem, day: Day) -> str | None:
    """None for the rest that follows a long visit."""
    lengths = [minutes_between(visit.start, visit.end) for visit in day.of_kind("visit") if visit.start and visit.end]
    if is_long(problem.trip, max(lengths, default=0)):
        return None
    if not keeps_pace(problem, [*lengths, _ONE_MORE_SIGHT], problem.most_sights):
        return "to keep to the pace. Ask for more sights to fill them"
    if any("visit" in cap.kinds for cap in problem.cost_caps):
        return "as no other sight was found that fits them and your limit on what sights may cost"
    money = ", or the money" * (problem.budget is not None)
    return f"as no other sight was found that fits them and is worth the way{money}"
