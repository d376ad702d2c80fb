"""Keeps deliberate picks on the day and at the meal that they were meant for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from triflow_graph.domain.dialogue import Edit, Placement
from triflow_graph.solver.draft import Draft, is_in_part
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.repair.edits import EditError, apply_edits
from triflow_graph.solver.score import Judged, judge


def misplaced(draft: Draft, placements: Iterable[Placement]) -> list[Placement]:
    """Those that are in the draft, but on another day, at another meal or in another part of the day."""
    slots = {stop.place: (day, stop.meal) for day, stop in draft.stops()}

    def is_in_place(one: Placement) -> bool:
        day, meal = slots[one.id]
        that_day = [stop for when, stop in draft.stops() if when == day]
        return one.day in (None, day) and one.meal in (None, meal) and is_in_part(that_day, one.id, one.part)

    return [one for one in placements if one.id in slots and not is_in_place(one)]


def put_in_place(problem: Problem, plan: Judged, placements: Sequence[Placement]) -> Judged:
    """The plan with each pick moved or swapped to its slot, as far as that breaks no check."""
    for placement in misplaced(plan.draft, placements):
        ways = _ways(plan.draft, placement, {one.id for one in placements if one.day is not None})
        plan = _first_valid(problem, plan, ways) or plan
    return plan


def spread(problem: Problem, plan: Judged, placements: Sequence[Placement]) -> Judged:
    """The plan with its sights shared evenly among the days. A traveller who wants few wants no full day."""
    fixed = {one.id for one in placements if one.day is not None}
    while evener := _first_valid(problem, plan, _to_emptier_days(plan.draft, problem.trip.request.days, fixed)):
        plan = evener
    return plan


def _to_emptier_days(draft: Draft, days: int, fixed: set[str]) -> Iterator[list[Edit]]:
    visits = [(day, stop.place) for day, stop in draft.stops() if stop.meal is None]
    counts = Counter(day for day, _ in visits)
    for emptier in sorted(range(days), key=counts.__getitem__):
        for day, place in visits:
            if counts[day] > counts[emptier] + 1 and place not in fixed:
                yield [Edit(action="move", old=place, day=emptier)]


def _first_valid(problem: Problem, plan: Judged, ways: Iterable[list[Edit]]) -> Judged | None:
    for edits in ways:
        try:
            moved = judge(problem, apply_edits(problem, plan.draft, edits))
        except (EditError, ValueError):
            continue
        if not moved.breaches and len(moved.unmet) <= len(plan.unmet):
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
