"""Governance's report on a plan, and its ruling on a proposal."""

from triflow_graph.domain.clock import minutes_between
from triflow_graph.domain.dialogue import Edit, Proposal
from triflow_graph.domain.money import format_money, from_cents
from triflow_graph.domain.trace import Ruling
from triflow_graph.solver.days.render import leg_name
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.repair.edits import EditError, apply_edits
from triflow_graph.solver.routing.passages import leg_id
from triflow_graph.solver.score import Assessed, Judged, judge
from triflow_graph.text.lists import listed


def summarise(problem: Problem, plan: Assessed) -> str:
    """Budget use, timing and preferences met."""
    itinerary = plan.itinerary
    money = f"Costs {format_money(itinerary.total, itinerary.currency)}"
    if problem.budget:
        money += f", {itinerary.total / from_cents(problem.budget):.0%} of the budget"
    visits, meals = len(list(itinerary.items("visit"))), len(list(itinerary.items("meal")))
    moving = sum(minutes_between(i.start, i.end) for i in itinerary.items("leg", "transfer") if i.start and i.end)
    wishes = f"Unmet wishes: {listed(plan.unmet)}." if plan.unmet else "No wish is unmet."
    return f"{money}. {visits} sights, {meals} meals and {moving / 60:.1f} hours on the move. {wishes}"


def _describe(problem: Problem, edit: Edit) -> str:
    world = problem.trip.world

    def name(one: str | None) -> str:
        if not one:
            return "nothing"
        if one in world.places:
            return world.places[one].name
        return leg_name(world.legs[leg_id(one)]) if leg_id(one) in world.legs else repr(one)

    day = "" if edit.day is None else f" day {edit.day + 1}"
    return {
        "replace": f"replace {name(edit.old)} with {name(edit.new)}",
        "add": f"add {name(edit.new)} to{day}",
        "remove": f"remove {name(edit.old)}",
        "move": f"move {name(edit.old)} to{day}",
    }[edit.action]


def rule_on(problem: Problem, plan: Judged, proposal: Proposal, number: int) -> tuple[Ruling, Judged]:
    """The ruling, and the plan that stands after it."""
    text = " and ".join(_describe(problem, edit) for edit in proposal.edits)
    text += f" ({proposal.reason})" if proposal.reason else ""
    try:
        edited = judge(problem, apply_edits(problem, plan.draft, proposal.edits))
    except (EditError, ValueError) as error:
        return Ruling(round=number, proposal=text, accepted=False, reason=str(error), before=plan.score), plan
    broken_before = {check.rule for check in plan.breaches}
    newly_broken = [check for check in edited.breaches if check.rule not in broken_before]
    accepted = not newly_broken and edited.score.clearly_beats(plan.score)
    if newly_broken:
        reason = f"it breaks {newly_broken[0].rule}: {newly_broken[0].message}"
    else:
        reason = "the score improves" if accepted else "no clear gain"
    ruling = Ruling(
        round=number, proposal=text, accepted=accepted, reason=reason, before=plan.score, after=edited.score
    )
    return ruling, edited if accepted else plan
