"""The validator of a planning step: a choice stands only if a whole plan can be built around it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from triflow_graph.domain.dialogue import Choice, Intent, Placement, Question
from triflow_graph.domain.itinerary import ItemKind, total_cost
from triflow_graph.domain.money import format_money
from triflow_graph.domain.places import PlaceKind
from triflow_graph.domain.trace import Step
from triflow_graph.solver.completion import complete
from triflow_graph.solver.deadline import is_late
from triflow_graph.solver.draft import Commitments, Draft, Failure, Guide
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.search import route_search
from triflow_graph.solver.score import Judged
from triflow_graph.solver.steps.offers import place_label, questions_for, route_id, route_label
from triflow_graph.solver.steps.placing import misplaced, put_in_place, spread
from triflow_graph.text.lists import listed

_PICK_BONUS = 20.0
_KINDS: dict[Step, ItemKind] = {"transport": "leg", "lodging": "stay", "meals": "meal", "activities": "visit"}
_PLACE_KINDS: dict[Step, PlaceKind] = {"lodging": "lodging", "meals": "restaurant", "activities": "sight"}


@dataclass(frozen=True)
class Trial:
    """`draft` honours the commitments and every accepted pick. A `note` is too slight to hand back."""

    draft: Draft
    suggested: tuple[str, ...]
    accepted: tuple[str, ...]
    objection: str | None
    note: str | None = None


def answers_to(
    problem: Problem, step: Step, questions: Sequence[Question], ids: Sequence[str]
) -> tuple[list[str], dict[str, str]]:
    """The ids that answer a question, and the label of each that could. Any usable place of its city will do."""
    labels = {option.id: option.label for question in questions for option in question.options}
    places, picks = problem.trip.world.places, list[str]()
    unlisted = [places[one] for one in ids if one in places and one not in labels]
    unlisted = [place for place in unlisted if place.kind == _PLACE_KINDS.get(step)]
    for question in questions:
        answers = {option.id for option in question.options}
        for place in unlisted:
            is_usable = any(c.place is place for c in problem.leading(place.city, place.kind, [place.id]))
            if is_usable and places[question.options[0].id].city == place.city:
                answers.add(place.id)
                labels[place.id] = place_label(place)
        picks += [one for one in dict.fromkeys(ids) if one in answers][: question.take]
    return picks, labels


def objections_to(
    ids: Sequence[str], picks: Sequence[str], labels: Mapping[str, str], held: Collection[str], refusal: str
) -> tuple[list[str], str | None]:
    """What is wrong with a suggestion, and a note on the picks that are not held. `refusal` has a blank for those."""
    objections, note = [], None
    if invented := [one for one in ids if one not in labels]:
        objections.append(f"Not among the options: {listed(invented)}.")
    if labels and not picks:
        objections.append("No option was picked.")
    if refused := [labels[one] for one in picks if one not in held]:
        note = refusal.format(listed(refused))
        if 2 * len(refused) > len(picks):
            objections.append(note)
    return objections, note


def try_choice(
    problem: Problem, step: Step, choice: Choice, commitments: Commitments, witness: Judged, intent: Intent
) -> Trial:
    """Seeks a whole plan with the picks, each in its slot. Where there is none, the witness stands."""
    picks, labels = answers_to(problem, step, questions_for(problem, step, witness.draft), choice.ids)
    own = [_fitted(one, step) for one in choice.placed if one.id in picks and step in ("meals", "activities")]
    sparing = choice.only and step == "activities" and bool(picks)
    plan = _plan_around(problem, step, picks, commitments, witness, [*intent.picks, *own], sparing=sparing)
    if sparing:
        plan = spread(problem, plan, [*intent.picks, *own])
    if len(misplaced(problem, plan.draft, intent.picks)) > len(misplaced(problem, witness.draft, intent.picks)):
        plan = witness  # no step may undo what an earlier one meant
    held = {route_id(plan.draft.route), *plan.draft.ids()}
    refusal = "No whole plan fits the budget, the hours and the earlier steps with {}."
    objections, note = objections_to(choice.ids, picks, labels, held, refusal)
    astray = [*misplaced(problem, plan.draft, own), *(one for one in own if one.id not in held)]
    objections += [f"{labels[one.id]} does not fit {_slot_text(one)}: {_misfit(problem, one)}." for one in astray]
    suggested = tuple(labels.get(one, one) for one in dict.fromkeys(choice.ids))
    return Trial(plan.draft, suggested, tuple(one for one in picks if one in held), " ".join(objections) or None, note)


def _fitted(placement: Placement, step: Step) -> Placement:
    return placement.model_copy(update={"part" if step == "meals" else "meal": None})


def _misfit(problem: Problem, placement: Placement) -> str:
    """The likeliest reason why a pick is not in its slot."""
    trip, day, meal = problem.trip, placement.day, placement.meal
    if day is None or day not in range(trip.request.days):
        return "the trip has no such day"
    if meal and (meal not in trip.policy.meals or trip.meal_time(meal, day) is None):
        return f"no {meal} is planned that day"
    place = trip.world.places[placement.id]
    if trip.windows(place, trip.dates[day]) == ():
        return "it is shut that day"
    if meal and not problem.starts(place, meal, day):
        return f"it does not serve {meal} at a time that suits"
    return "the budget, the other picks or the traveller's own rules leave no room"


def _slot_text(placement: Placement) -> str:
    day = "" if placement.day is None else f"day {placement.day + 1}"
    return " on ".join(filter(None, (placement.meal or placement.part, day))) or "the plan"


def _plan_around(
    problem: Problem,
    step: Step,
    picks: list[str],
    commitments: Commitments,
    witness: Judged,
    placements: Sequence[Placement],
    *,
    sparing: bool,
) -> Judged:
    draft = witness.draft
    has_extras = sparing and any(stop.meal is None and stop.place not in picks for _, stop in draft.stops())
    if {route_id(draft.route), *draft.ids()}.issuperset(picks) and not has_extras:
        witness = put_in_place(problem, witness, placements)
        if not misplaced(problem, witness.draft, placements):
            return witness
    if is_late():
        return witness
    if step == "route":
        route = next(route for route, _ in route_search(problem).promising if route_id(route) == picks[0])
        plan = complete(problem, Commitments(route=route))
    else:
        placed = {stop.place: (day, stop.meal) for day, stop in draft.stops() if stop.place in commitments.ids}
        placed |= {one.id: (one.day, one.meal) for one in placements if one.day is not None}
        prefer = dict.fromkeys((*picks, *(commitments.ids if sparing else ())), _PICK_BONUS)
        prefer |= {one.id: 2 * _PICK_BONUS for one in placements if one.day is not None}
        guide = Guide(prefer=prefer, placed=placed, sparing=sparing)
        plan = complete(problem, commitments, replace(guide, banned=_unpicked(problem, picks)) if sparing else guide)
        if sparing and isinstance(plan, Failure):
            plan = complete(problem, commitments, guide)
    return witness if isinstance(plan, Failure) else put_in_place(problem, plan, placements)


def _unpicked(problem: Problem, picks: Sequence[str]) -> frozenset[str]:
    """The other sights. Fame or a wish can make one worth so much that even a sparing search would add it."""
    sights = (place.id for place in problem.trip.world.places.values() if place.kind == "sight")
    return frozenset(sights).difference(picks, problem.insisted)


def with_choice(
    problem: Problem, intent: Intent, step: Step, choice: Choice, draft: Draft, purposeful: Collection[str]
) -> Intent:
    """The intent, with those of the choice's picks that were deliberate: placed, `purposeful`, or enough."""
    held, is_enough = draft.ids(), choice.only and step == "activities"
    placed = [_fitted(one, step) for one in choice.placed if one.id in held and step in ("meals", "activities")]
    placed = [one for one in placed if one not in misplaced(problem, draft, placed)]
    meant = [one for one in choice.ids if one in held and (is_enough or one in purposeful)]
    if not (placed or meant):
        return intent
    picks = {one: Placement(id=one) for one in meant} | {one.id: one for one in placed}
    return intent.model_copy(update={"picks": (*intent.picks, *picks.values()), "enough": is_enough})


def commit(step: Step, commitments: Commitments, draft: Draft) -> Commitments:
    """The commitments, with this step's part of the draft added."""
    if step == "route":
        return Commitments(route=draft.route, ids=commitments.ids)
    if step == "transport":
        ids = list(draft.passages)
    elif step == "lodging":
        ids = [stay.lodging for stay in draft.stays]
    else:
        ids = [stop.place for _, stop in draft.stops() if (stop.meal is not None) == (step == "meals")]
    return Commitments(route=commitments.route, ids=(*commitments.ids, *filter(None, ids)))


def explain(step: Step, plan: Judged, chooser: str = "rules") -> tuple[tuple[str, ...], str]:
    """What the step committed, by name, and a line on why it won."""
    itinerary = plan.itinerary
    whole = f"a whole plan with it costs {format_money(itinerary.total, itinerary.currency)}"
    whole += f" and fails {len(plan.breaches)} checks" if plan.breaches else " and fails no check"
    if step == "route":
        return (route_label(plan.draft.route),), f"The most to see for the time on the way and the money; {whole}."
    items = list(itinerary.items(_KINDS[step]))
    if not items:
        return (), "This trip needs none."
    facts = [f"{format_money(total_cost(items), itinerary.currency)}{' together' if len(items) > 1 else ''}"]
    if ratings := [item.rating for item in items if item.rating is not None]:
        facts.append(f"mean rating {sum(ratings) / len(ratings):.1f}")
    basis = "time in town against hours on the way" if step == "transport" else "fit, standing and nearness"
    how = f"Picked by the {chooser}" if chooser == "model" else f"Ranked by {basis}"
    return tuple(dict.fromkeys(item.name for item in items)), f"{how}: {', '.join(facts)}; {whole}."
