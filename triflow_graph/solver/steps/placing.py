"""Keeps deliberate picks on the day and at the meal that they were meant for."""

from collections.abc import Iterable, Iterator, Sequence

from triflow_graph.domain.dialogue import Edit, Placement
from triflow_graph.solver.draft import Draft
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.repair.edits import EditError, apply_edits
from triflow_graph.solver.score import Judged, judge


def misplaced(draft: Draft, placements: Iterable[Placement]) -> list[Placement]:
    """Those that are in the draft, but on another day or at another meal."""
    slots = {stop.place: (day, stop.meal) for day, stop in draft.stops()}
    return [
        one
        for one in placements
        if one.id in slots and (one.day not in (None, slots[one.id][0]) or one.meal not in (None, slots[one.id][1]))
    ]


def put_in_place(problem: Problem, plan: Judged, placements: Sequence[Placement]) -> Judged:
    """The plan with each pick moved or swapped to its slot, as far as that breaks no check."""
    for placement in misplaced(plan.draft, placements):
        for edits in _ways(plan.draft, placement, {one.id for one in placements if one.day is not None}):
            try:
                moved = judge(problem, apply_edits(problem, plan.draft, edits))
            except (EditError, ValueError):
                continue
            if not moved.breaches:
                plan = moved
                break
    return plan


def _ways(draft: Draft, placement: Placement, fixed: set[str]) -> Iterator[list[Edit]]:
    yield [Edit(action="move", old=placement.id, day=placement.day, meal=placement.meal)]
    eats = any(stop.meal for _, stop in draft.stops() if stop.place == placement.id)
    for day, stop in draft.stops():
        is_there = day == placement.day and bool(stop.meal) == eats and placement.meal in (None, stop.meal)
        if is_there and stop.place not in fixed:
            yield [
                Edit(action="replace", old=stop.place, new=placement.id),
                Edit(action="replace", old=placement.id, new=stop.place),
            ]
