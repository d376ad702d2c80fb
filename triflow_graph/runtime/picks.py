"""Brings an agent's own reason for a pick to the traveller, beside the stop that it is about."""

from collections.abc import Iterable, Mapping

from triflow_graph.domain.dialogue import Choice, Intent, Proposal
from triflow_graph.domain.itinerary import Day, Item, Itinerary
from triflow_graph.domain.names import ideas
from triflow_graph.domain.result import Result
from triflow_graph.solver.draft import Draft
from triflow_graph.solver.explain.reasons import SUITS_YOUR_WISHES
from triflow_graph.solver.problem import Problem

_PICKED = "Picked for you: "


def _noting(intent: Intent, ids: Iterable[str], reason: str) -> Intent:
    return intent.model_copy(update={"reasons": intent.reasons | dict.fromkeys(ids, reason)}) if reason else intent


def noting_the_choice(intent: Intent, choice: Choice, draft: Draft, problem: Problem) -> Intent:
    """A step has one reason. It is about the deliberate picks that it names, or else the first of them."""
    if not choice.reason:
        return intent
    places, held, placed = problem.trip.world.places, draft.ids(), [one.id for one in choice.placed]
    is_alone = len(choice.ids) == 1 and bool(problem.trip.request.wishes)
    marked = (one for one in choice.ids if is_alone or problem.ratings.get(one, 0) > 0)
    meant = [one for one in dict.fromkeys((*placed, *marked)) if one in places]
    said = {one: ideas(places[one].name) & ideas(choice.reason) for one in meant}
    named = [one for one in meant if said[one].difference(*(said[other] for other in meant if other != one))]
    return _noting(intent, (one for one in named or meant[:1] if one in held), choice.reason)


def noting_the_edits(intent: Intent, taken: Proposal) -> Intent:
    """The reason is about what the edits bring in or move."""
    ids = (edit.old if edit.action == "move" else edit.new for edit in taken.edits)
    return _noting(intent, filter(None, ids), taken.reason)


def with_reasons(plan: Itinerary, reasons: Mapping[str, str], earlier: Result | None) -> Itinerary:
    """A revised plan keeps a reason while its stop keeps its day and meal, since the words may be about those."""
    days = earlier.itinerary.days if earlier and earlier.itinerary else ()
    kept = {
        (day.date, item.source, item.meal): item.why.partition(_PICKED)[2]
        for day in days
        for item in day.items
        if item.why and _PICKED in item.why
    }
    if not (reasons or kept):
        return plan

    def told(item: Item, day: Day) -> Item:
        new = reasons.get(item.source or "")
        said = f'"{new}"' if new else kept.get((day.date, item.source, item.meal))
        if not said or item.kind not in ("visit", "meal", "stay") or _PICKED in (item.why or ""):
            return item
        facts = "; ".join(one for one in (item.why or "").split("; ") if one.lower() != SUITS_YOUR_WISHES)
        return item.model_copy(update={"why": f"{facts[:1].upper()}{facts[1:]}{'. ' * bool(facts)}{_PICKED}{said}"})

    days = tuple(day.model_copy(update={"items": tuple(told(item, day) for item in day.items)}) for day in plan.days)
    return plan.model_copy(update={"days": days})
