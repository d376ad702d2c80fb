"""What a plan has to say of its days: a missing bed, a meal with no table, a long drive, or empty hours."""

from collections.abc import Iterator
from itertools import pairwise, product

from triflow_graph.domain.clock import END_OF_THE_NIGHT, day_text, minute_of, minutes_between, wall_minute
from triflow_graph.domain.itinerary import Day, Item, Itinerary
from triflow_graph.domain.long_visits import is_long, meals_had_at_sights
from triflow_graph.domain.money import format_money
from triflow_graph.domain.places import OWN
from triflow_graph.domain.policy import MealTime
from triflow_graph.domain.request import Request
from triflow_graph.domain.rules import Extra
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.days.model import keeps_pace
from triflow_graph.solver.problem import Problem
from triflow_graph.text.lists import joined

_CHECK_OUT = 11 * 60
_A_LONG_GAP, _A_LONG_DRIVE = 150, 180  # minutes
_A_BREAK, _BETWEEN_BREAKS = 15, 120
_ONE_MORE_SIGHT = 60
KEPT_LIGHT = "as the days were kept light for you. To spend them at your lodging, ask for a rest each afternoon"


def to_arrange(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    """What the party must see to by itself, and pay for beyond the total."""
    if not trip.policy.minds_comfort:
        return
    yield from _early_arrivals(trip, itinerary)
    yield from _late_check_outs(trip, itinerary)
    yield from _long_drives(trip, itinerary)
    for number, day in enumerate(itinerary.days):
        for meal, visit in meals_had_at_sights(trip, number, day).items():
            where = f"on day {number + 1} is had during the visit to {visit.title or visit.name}"
            yield f"{meal.capitalize()} {where}. No table is planned, and its price is not in the total."


def _early_arrivals(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    """Those in the small hours of a night that has no stay."""
    request, arrivals = trip.request, []
    if request.arrival:
        arrivals.append((request.start, request.arrival.time))
    for leg in itinerary.end_to_end().items("leg"):
        if leg.end and leg.destination != request.finish:
            arrivals.append((leg.end.date(), leg.end.time()))
    mornings_in_bed = {after.date for day, after in pairwise(itinerary.days) if day.of_kind("stay")}
    next_beds = {day.date: stay for day in itinerary.days for stay in day.of_kind("stay")}
    for date, time in arrivals:
        if minute_of(time) < END_OF_THE_NIGHT and date not in mornings_in_bed:
            yield _without_a_bed(trip, f"{time:%H:%M} on {day_text(date)}", next_beds.get(date))


def _without_a_bed(trip: Trip, when: str, next_bed: Item | None) -> str:
    said = f"You arrive at {when}, and no bed is planned or priced for the rest of that night. For a room on arriving"
    if next_bed is None or not next_bed.cost:
        return f"{said}, book it from the night before."
    cost = format_money(next_bed.cost, trip.currency)
    return f"{said}, book {next_bed.name} from the night before, for about {cost} more."


def _late_check_outs(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    """For a nap or the like at a lodging that the party leaves that day."""
    for before, day in pairwise(itinerary.days):
        kept = {stay.source for stay in day.of_kind("stay")}
        left = (trip.world.places.get(stay.source or "") for stay in before.of_kind("stay") if stay.source not in kept)
        for bed, event in product(filter(None, left), day.of_kind("event")):
            if event.source == bed.id and bed.dataset != OWN and event.end and minute_of(event.end) > _CHECK_OUT:
                yield (
                    f"A late check-out at {bed.name} on {day_text(day.date)}: {event.name} there lasts until "
                    f"{event.end:%H:%M}. Ask for it ahead. Any charge is not in the total."
                )


def _long_drives(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    for number, day in enumerate(itinerary.days, 1):
        for leg in (leg for leg in day.of_kind("leg") if leg.mode == "drive"):
            if not (leg.start and leg.end) or (minutes := minutes_between(leg.start, leg.end)) <= _A_LONG_DRIVE:
                continue
            unfed = trip.policy.meals.keys() - trip.on_request - {item.meal for item in day.items}
            on_the_way = [
                meal for meal in trip.policy.meals if meal in unfed and _spans(leg, day, trip.policy.meals[meal])
            ]
            eating = f", and for {joined(on_the_way)} on the way, which is not in the total" if on_the_way else ""
            rest = f"about {minutes // _BETWEEN_BREAKS * _A_BREAK} minutes more"
            yield f"The drive on day {number} is timed with no stop. Allow {rest} for breaks{eating}."


def _spans(leg: Item, day: Day, meal: MealTime) -> bool:
    """Whether the leg is under way when the meal would usually start."""
    return bool(
        leg.start and leg.end and minute_of(leg.start) <= meal.earliest + meal.minutes < wall_minute(leg.end, day.date)
    )


def on_the_days(problem: Problem, itinerary: Itinerary, why_free: str | None) -> Iterator[str]:
    """What the planner decided about the days, unasked. `why_free` is the cause of any gap, if not the planner's."""
    if problem.trip.pace != problem.trip.request.pace:
        yield "The pace is taken to be relaxed, to suit the limits on walking or stairs. Ask for another to see more."
    yield from _on_the_journey_left_out(problem.trip.request)
    yield from _on_the_last_evening(problem.trip, itinerary.days[-1])
    yield from _on_free_time(problem, itinerary, why_free)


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
    money = ", or the money" * (problem.budget is not None)
    return f"as no other sight was found that fits them and is worth the way{money}"
