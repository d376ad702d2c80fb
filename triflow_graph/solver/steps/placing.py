"""Keeps deliberate picks on the day, at the meal and in the part of the day that they were meant for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from triflow_graph.domain.clock import wall_minute
from triflow_graph.domain.dialogue import Edit, Part, Placement
from triflow_graph.solver.draft import Draft
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.repair.edits import EditError, apply_edits
from triflow_graph.solver.repair.moves import starts_in
from triflow_graph.solver.score import Judged, judge


def misplaced(problem: Problem, draft: Draft, placements: Iterable[Placement]) -> list[Placement]:
    """Those that are in the draft, but on another day, at another meal or in another part of the day."""
    slots = {stop.place: (day, stop.meal) for day, stop in draft.stops()}

    def is_in_place(one: Placement) -> bool:
        day, meal = slots[one.id]
        if one.day not in (None, day) or one.meal not in (None, meal):
            return False
        return one.part is None or meal is not None or _is_in_part(problem, draft, one.id, day, one.part)

    return [one for one in placements if one.id in slots and not is_in_place(one)]


def _is_in_part(problem: Problem, draft: Draft, place: str, day: int, part: Part) -> bool:
    """By the time that the traveller will read."""
    visits = judge(problem, draft).itinerary.items("visit")
    start = next((item.start for item in visits if item.source == place), None)
    return start is None or wall_minute(start, problem.trip.dates[day]) in starts_in(problem.trip, day, part)


def displaced(problem: Problem, before: Draft, after: Draft, placements: Sequence[Placement]) -> list[Placement]:
    """Those that the change from one draft to the other puts out of their slot."""
    astray = misplaced(problem, after, placements)
    already = misplaced(problem, before, astray)
    return [one for one in astray if one not in already]


def put_in_place(problem: Problem, plan: Judged, placements: Sequence[Placement]) -> Judged:
    """The plan with each pick moved or swapped to its slot, as far as that breaks no check."""
    for placement in misplaced(problem, plan.draft, placements):
        ways = _ways(plan.draft, placement, {one.id for one in placements if one.day is not None})
        plan = _first_valid(problem, plan, ways, placements) or plan
    return plan


def spread(problem: Problem, plan: Judged, placements: Sequence[Placement]) -> Judged:
    """The plan with its sights shared evenly among the days. A traveller who wants few wants no full day."""
    fixed = {one.id for one in placements if one.day is not None}
    days = problem.trip.request.days
    while evener := _first_valid(problem, plan, _to_emptier_days(plan.draft, days, fixed), placements):
        plan = evener
    return plan


def _to_emptier_days(draft: Draft, days: int, fixed: set[str]) -> Iterator[list[Edit]]:
    visits = [(day, stop.place) for day, stop in draft.stops() if stop.meal is None]
    counts = Counter(day for day, _ in visits)
    for emptier in sorted(range(days), key=counts.__getitem__):
        for day, place in visits:
            if counts[day] > counts[emptier] + 1 and place not in fixed:
                yield [Edit(action="move", old=place, day=emptier)]


def _first_valid(
    problem: Problem, plan: Judged, ways: Iterable[list[Edit]], placements: Sequence[Placement]
) -> Judged | None:
    for edits in ways:
        try:
            moved = judge(problem, apply_edits(problem, plan.draft, edits))
        except (EditError, ValueError):
            continue
        is_valid = not moved.breaches and len(moved.unmet) <= len(plan.unmet)
        if is_valid and not displaced(problem, plan.draft, moved.draft, placements):
            return moved
    return None


def _ways(draft: Draft, placement: Placement, fixed: set[str]) -> Iterator[list[Edit]]:
    yield [Edit(action="move", old=placement.id, day=placement.day, meal=placement.meal, part=placement.part)]
    eats = any(stop.meal for _, stop in draft.stops() if stop.place == placement.id)
    for day, stop in draft.stops():
        is_there = day == placement.day and bool(stop.meal) == eats and placement.meal in (None, stop.meal)
        if is_there and stop.place not in fixed | {placement.id}:
            yield [
                Edit(action="replace", old=stop.place, new=placement.id, part=placement.part),
                Edit(action="replace", old=placement.id, new=stop.place),
            ]
