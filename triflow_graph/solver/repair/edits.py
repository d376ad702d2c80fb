"""Applies a critic's typed edits to a draft."""

from collections.abc import Iterable

from triflow_graph.domain.dialogue import Edit, Part
from triflow_graph.domain.places import Place
from triflow_graph.solver.draft import Draft, Stop, first_days, with_passage
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.repair import moves
from triflow_graph.solver.routing.passages import leg_ids


class EditError(Exception):
    """The edit makes no sense for this plan. The message says why."""


def apply_edits(problem: Problem, draft: Draft, edits: Iterable[Edit]) -> Draft:
    """The edited draft, with every day still walkable. Constraints are checked afterwards.

    All that leaves the plan goes first, so that two stops can change places.
    """
    arrivals: list[tuple[int, Stop, Part | None]] = []
    for edit in edits:
        _require_sense(problem, edit)
        if edit.action == "remove":
            draft = _take_out(draft, edit.old)[0]
        elif edit.action == "replace" and edit.old in draft.passages:
            draft = _change_leg(problem, draft, edit.old or "", edit.new or "")
        elif (newcomer := _newcomer(problem, edit)).kind == "lodging":
            draft = _change_bed(draft, edit.old, newcomer)
        else:
            draft, day, stop = _make_way(problem, draft, edit, newcomer)
            arrivals.append((day, stop, None if stop.meal else edit.part))
    for day, stop, part in arrivals:
        draft = _put_in(problem, draft, day, stop, part)
    return draft


def _require_sense(problem: Problem, edit: Edit) -> None:
    trip = problem.trip
    if edit.old and (edit.old in trip.booked or set(leg_ids(edit.old)) & set(trip.request.pinned)):
        raise EditError("it touches a pinned item")
    if (edit.action != "add" and not edit.old) or (edit.action in ("add", "replace") and not edit.new):
        raise EditError("it leaves a place unnamed")


def _newcomer(problem: Problem, edit: Edit) -> Place:
    world, named = problem.trip.world, edit.old if edit.action == "move" else edit.new
    place = world.places.get(named or "")
    if place is None or place.id in world.set_aside or place.kind == "hub":
        raise EditError(f"{named} is not in the data")
    return place


def _change_leg(problem: Problem, draft: Draft, old: str, new: str) -> Draft:
    position = draft.passages.index(old)
    day = first_days(draft.route)[position]
    before = problem.passage(old, day)
    after = next((p for p in problem.passages(before.origin, before.destination, day) if p.id == new), None)
    if after is None or after.nights_on_board != before.nights_on_board:
        raise EditError(f"{new} is not a way from {before.origin} to {before.destination} that day")
    return with_passage(draft, position, new)


def _change_bed(draft: Draft, old: str | None, new: Place) -> Draft:
    stays = [index for index, stay in enumerate(draft.stays) if stay.lodging == old and stay.city == new.city]
    if not stays:
        raise EditError(f"{new.name} does not replace a lodging in {new.city}")
    for index in stays:
        draft = moves.with_lodging(draft, index, new.id)
    return draft


def _take_out(draft: Draft, place: str | None) -> tuple[Draft, int, Stop]:
    for day, stop in draft.stops():
        if stop.place == place:
            return moves.without_places(draft, {stop.place}), day, stop
    raise EditError("what it takes out is not a visit or a meal of the plan")


def _make_way(problem: Problem, draft: Draft, edit: Edit, newcomer: Place) -> tuple[Draft, int, Stop]:
    """The draft without what the edit displaces, and the day and stop that are to come in."""
    day, meal = edit.day, edit.meal
    if edit.action != "add":
        draft, old_day, old = _take_out(draft, edit.old)
        meal = edit.meal if edit.action == "move" and old.meal and edit.meal else old.meal
        if edit.action == "replace" or day is None:
            day = old_day
    fitting = problem.trip.policy.meals if newcomer.kind == "restaurant" else [None]
    if day is None or meal not in fitting:
        raise EditError(f"{newcomer.name} is not given a day and a fitting meal")
    return draft, day, Stop(place=newcomer.id, meal=meal)


def _put_in(problem: Problem, draft: Draft, day: int, stop: Stop, part: Part | None) -> Draft:
    place, models = problem.trip.world.places[stop.place], moves.day_models(problem, draft)
    where = next((at for at, model in models.items() if (model.block.day, model.block.city) == (day, place.city)), None)
    if where is None:
        raise EditError(f"{place.name} is in {place.city}, where the party is not on day {day + 1}")
    if stop.meal and any((when, other.meal) == (day, stop.meal) for when, other in draft.stops()):
        raise EditError(f"day {day + 1} already has {stop.meal}")
    model, stops = models[where], moves.stops_on(draft, where)
    if not stop.meal and not moves.within_pace(problem, moves.visit_minutes(model, [*stops, stop])):
        raise EditError(f"day {day + 1} is already full for this pace")
    best = moves.best_insertion(model, stops, stop, part)
    if best is None:
        raise EditError(f"{place.name} does not fit the {part or 'hours'} of day {day + 1}")
    return moves.with_stops(draft, where, best[1])
