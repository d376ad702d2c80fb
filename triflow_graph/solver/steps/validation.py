"""The validator of a planning step: a choice stands only if a whole plan can be built around it."""

from collections.abc import Sequence
from dataclasses import dataclass

from triflow_graph.domain.itinerary import ItemKind, total_cost
from triflow_graph.domain.money import format_money, from_cents, to_cents
from triflow_graph.domain.trace import Step
from triflow_graph.solver.completion import complete
from triflow_graph.solver.draft import Commitments, Draft, Failure, Guide
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.search import route_search
from triflow_graph.solver.score import Judged
from triflow_graph.solver.steps.offers import questions_for, route_id
from triflow_graph.text.lists import listed

_PICK_BONUS = 20.0
_KINDS: dict[Step, ItemKind] = {"transport": "leg", "lodging": "stay", "meals": "meal", "activities": "visit"}


@dataclass(frozen=True)
class Trial:
    """`plan` honours the commitments and every accepted pick. A `note` is too slight to hand back."""

    plan: Judged
    suggested: tuple[str, ...]
    accepted: tuple[str, ...]
    objection: str | None
    note: str | None = None


def try_choice(
    problem: Problem,
    step: Step,
    ids: Sequence[str],
    commitments: Commitments,
    witness: Judged,
) -> Trial:
    questions = questions_for(problem, step, witness.draft)
    labels = {option.id: option.label for question in questions for option in question.options}
    ids = list(dict.fromkeys(ids))
    answers = [[one for one in ids if any(one == o.id for o in q.options)][: q.take] for q in questions]
    picks = [one for answer in answers for one in answer]
    plan = _plan_around(problem, step, picks, commitments, witness)
    held = {route_id(plan.draft.route), *plan.draft.ids()}
    accepted = tuple(one for one in picks if one in held)

    objections, note = [], None
    if invented := [one for one in ids if one not in labels]:
        objections.append(f"Not among the options: {listed(invented)}.")
    if questions and not picks:
        objections.append("No option was picked.")
    if refused := [labels[one] for one in picks if one not in held]:
        note = f"No whole plan fits the budget, the hours and the earlier steps with {listed(refused)}."
        if 2 * len(refused) > len(picks):
            objections.append(note)
    if over := _overspend(problem, step, plan):
        objections.append(
            f"What is chosen so far is {format_money(from_cents(over), problem.trip.currency)} over the budget."
        )
    return Trial(plan, tuple(labels.get(one, one) for one in ids), accepted, " ".join(objections) or None, note)


def _plan_around(problem: Problem, step: Step, picks: list[str], commitments: Commitments, witness: Judged) -> Judged:
    draft = witness.draft
    if {route_id(draft.route), *draft.ids()}.issuperset(picks):
        return witness
    if step == "route":
        route = next(route for route, _ in route_search(problem).promising if route_id(route) == picks[0])
        plan = complete(problem, Commitments(route=route))
    else:
        placed = {stop.place: (day, stop.meal) for day, stop in draft.stops() if stop.place in commitments.ids}
        plan = complete(problem, commitments, Guide(prefer=dict.fromkeys(picks, _PICK_BONUS), placed=placed))
    return witness if isinstance(plan, Failure) else plan


def _overspend(problem: Problem, step: Step, plan: Judged) -> int:
    """Without a witness, the validator can see only what has been chosen up to this step."""
    if not problem.myopic or problem.budget is None or step == "route":
        return 0
    kinds = list(_KINDS.values())[: list(_KINDS).index(step) + 1]
    return max(0, to_cents(total_cost(plan.itinerary.items(*kinds))) - problem.budget)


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


def explain(step: Step, plan: Judged) -> tuple[tuple[str, ...], str]:
    """What the step committed, by name, and a line on why it won."""
    itinerary = plan.itinerary
    whole = f"a whole plan with it costs {format_money(itinerary.total, itinerary.currency)}"
    whole += f" and fails {len(plan.breaches)} checks" if plan.breaches else " and fails no check"
    if step == "route":
        return (route_id(plan.draft.route),), f"The most to see for the time on the way and the money; {whole}."
    items = list(itinerary.items(_KINDS[step]))
    if not items:
        return (), "This trip needs none."
    facts = [format_money(total_cost(items), itinerary.currency)]
    if ratings := [item.rating for item in items if item.rating is not None]:
        facts.append(f"mean rating {sum(ratings) / len(ratings):.1f}")
    basis = "time in town against hours on the way" if step == "transport" else "fit, standing and nearness"
    return tuple(dict.fromkeys(item.name for item in items)), f"Ranked by {basis}: {', '.join(facts)}; {whole}."
