"""Which picks an agent made on purpose, and its reason for each, which the traveller reads beside the stop."""

from collections.abc import Iterable, Mapping, Sequence

from triflow_graph.domain.dialogue import Choice, Intent, Proposal, Question
from triflow_graph.domain.itinerary import Day, Item, Itinerary
from triflow_graph.domain.names import ideas
from triflow_graph.domain.result import Result
from triflow_graph.solver.draft import Draft
from triflow_graph.solver.explain.reasons import SUITS_YOUR_WISHES
from triflow_graph.solver.problem import Problem

_PICKED = "Picked for you: "


def _noting(intent: Intent, ids: Iterable[str], reason: str) -> Intent:
    return intent.model_copy(update={"reasons": intent.reasons | dict.fromkeys(ids, reason)}) if reason else intent


def purposeful(choice: Choice, questions: Sequence[Question], problem: Problem) -> set[str]:
    """The picks that were marked for a wish.

    Of a model that gives a reason, also those that it names, that were asked for, or that it put above arbitration's.
    """
    marked = {one for one in choice.ids if problem.ratings.get(one, 0) > 0}
    if choice.by != "model" or not choice.reason:
        return marked
    by_default = {option.id for question in questions for option in question.options[: question.take]}
    asked_for = (one for one in choice.ids if any(one in cover.ids for cover in problem.all_covers))
    named = _named_in(choice.reason, choice.ids, problem)
    return marked.union(named, asked_for, set(choice.ids) - by_default)


def _named_in(reason: str, ids: Iterable[str], problem: Problem) -> list[str]:
    """Those of the places whose name has a word in the reason that no other's has."""
    places = problem.trip.world.places
    said = {one: ideas(places[one].name) & ideas(reason) for one in ids if one in places}
    return [one for one in said if said[one].difference(*(said[other] for other in said if other != one))]


def noting_the_choice(intent: Intent, choice: Choice, draft: Draft, problem: Problem) -> Intent:
    """A step has one reason. It is about the deliberate picks that it names, or else the first of them."""
    if not choice.reason:
        return intent
    places, held, placed = problem.trip.world.places, draft.ids(), [one.id for one in choice.placed]
    is_alone = len(choice.ids) == 1 and bool(problem.trip.request.wishes)
    marked = (one for one in choice.ids if is_alone or problem.ratings.get(one, 0) > 0)
    meant = [one for one in dict.fromkeys((*placed, *marked)) if one in places]
    named = _named_in(choice.reason, meant, problem)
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
