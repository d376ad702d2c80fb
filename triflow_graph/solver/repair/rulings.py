"""Governance's report on a plan, and its ruling on a proposal."""

from collections.abc import Collection
from dataclasses import dataclass

from triflow_graph.domain.clock import minutes_between
from triflow_graph.domain.dialogue import Edit, Intent, Placement, Proposal
from triflow_graph.domain.money import format_money, from_cents
from triflow_graph.domain.trace import Ruling
from triflow_graph.solver.days.render import leg_name
from triflow_graph.solver.draft import Commitments, Draft
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.repair.edits import EditError, apply_edits
from triflow_graph.solver.routing.passages import leg_ids
from triflow_graph.solver.score import Assessed, Judged, judge
from triflow_graph.solver.steps.placing import displaced
from triflow_graph.text.lists import listed
from triflow_graph.text.names import fold


def summarise(problem: Problem, plan: Assessed, met: Collection[str] = ()) -> str:
    """Budget use, timing and preferences met. `met` are the wishes that a critic finds met, whatever the tags say."""
    itinerary = plan.itinerary
    money = f"Costs {format_money(itinerary.total, itinerary.currency)}"
    if problem.budget:
        money += f", {itinerary.total / from_cents(problem.budget):.0%} of the budget"
    visits, meals = len(list(itinerary.items("visit"))), len(list(itinerary.items("meal")))
    moving = sum(minutes_between(i.start, i.end) for i in itinerary.items("leg", "transfer") if i.start and i.end)
    walked = sum(item.km or 0 for item in itinerary.items("transfer") if item.mode == "walk")
    text = f"{money}. {visits} sights, {meals} meals and {moving / 60:.1f} hours on the move, {walked:.1f} km on foot."
    if unmet := [wish for wish in plan.unmet if wish not in met]:
        return f"{text} Unmet wishes: {listed(unmet)}."
    return text if problem.trip.request.wishes else f"{text} No wish is unmet."


def _describe(problem: Problem, edit: Edit) -> str:
    world = problem.trip.world

    def name(one: str | None) -> str:
        if not one:
            return "nothing"
        if one in world.places:
            return world.places[one].name
        legs = [world.legs[leg] for leg in leg_ids(one) if leg in world.legs]
        return ", then ".join(map(leg_name, legs)) or repr(one)

    slot = (f"the {edit.part}" if edit.part else "", "" if edit.day is None else f"day {edit.day + 1}")
    day = " " + " of ".join(filter(None, slot))
    return {
        "replace": f"replace {name(edit.old)} with {name(edit.new)}",
        "add": f"add {name(edit.new)} to{day}",
        "remove": f"remove {name(edit.old)}",
        "move": f"move {name(edit.old)} to{day}",
    }[edit.action]


@dataclass(frozen=True)
class Mandate:
    """What a round may do. An edit for a wish must quote one of `said`, and leave the quality at `floor` or above.

    With `wishes_only`, as in a revision, a gain in score is no reason for an edit.
    """

    round: int
    intent: Intent
    said: tuple[str, ...]
    floor: float
    wishes_only: bool = False
    passed_over: frozenset[str] = frozenset()  # by the change, so that no wish may bring them back

    def is_quoted(self, wish: str | None) -> bool:
        return bool(wish and fold(wish) and any(fold(wish) in fold(text) for text in self.said))


def rule_on(problem: Problem, plan: Judged, proposal: Proposal, mandate: Mandate) -> tuple[Ruling, Judged]:
    """The ruling, and the plan that stands after it."""
    text = " and ".join(_describe(problem, edit) for edit in proposal.edits)
    text += f" ({proposal.reason})" if proposal.reason else ""
    ruling = Ruling(round=mandate.round, proposal=text, accepted=False, reason="", before=plan.score)
    if any(edit.new in mandate.passed_over for edit in proposal.edits):
        return ruling.model_copy(update={"reason": "it undoes the change"}), plan
    is_for_a_wish = mandate.is_quoted(proposal.wish)
    if not (is_for_a_wish or plan.breaches) and (bar := _bar_to(proposal, mandate)):
        return ruling.model_copy(update={"reason": bar}), plan
    try:
        edited = judge(problem, apply_edits(problem, plan.draft, proposal.edits))
    except (EditError, ValueError) as error:
        return ruling.model_copy(update={"reason": str(error)}), plan
    accepted, reason = _weigh(problem, plan, edited, proposal, mandate)
    ruling = ruling.model_copy(update={"accepted": accepted, "reason": reason, "after": edited.score})
    return ruling, edited if accepted else plan


def _bar_to(proposal: Proposal, mandate: Mandate) -> str | None:
    """Why edits that serve no wish may not even be tried."""
    intent = mandate.intent
    if mandate.wishes_only:
        return "it serves no wish of this change"
    meant = {pick.id for pick in intent.picks}
    if any(edit.old in meant or edit.new in intent.dropped for edit in proposal.edits):
        return "it undoes a deliberate choice"
    if intent.enough and any(edit.action == "add" and edit.meal is None for edit in proposal.edits):
        return "the days were kept light on purpose"
    return None


def _weigh(problem: Problem, plan: Judged, edited: Judged, proposal: Proposal, mandate: Mandate) -> tuple[bool, str]:
    broken_before = {check.rule for check in plan.breaches}
    if broken := next((check for check in edited.breaches if check.rule not in broken_before), None):
        return False, f"it breaks {broken.rule}: {broken.message}"
    picks = with_edits(mandate.intent, proposal).picks
    if not plan.breaches and (astray := displaced(problem, plan.draft, edited.draft, picks)):
        return False, f"it pushes {problem.trip.world.places[astray[0].id].name} out of the {astray[0].part or 'plan'}"
    before, after = plan.score, edited.score
    if not mandate.is_quoted(proposal.wish) or after.shortfall > before.shortfall or edited.draft == plan.draft:
        gains = after.clearly_beats(before)
        return gains, "the score improves" if gains else "no clear gain"
    if lost := [wish for wish in edited.unmet if wish not in plan.unmet]:
        return False, f"it gives up {listed(lost)}"
    least = max(mandate.floor, before.quality - problem.trip.policy.wish_weight * len(proposal.edits))
    if after.quality < min(least, before.quality):
        return False, "it loses more than a wish is worth"
    return True, f'it serves "{proposal.wish}"'


def with_edits(intent: Intent, proposal: Proposal) -> Intent:
    """The intent, once edits for a wish have been taken."""
    gone = tuple(edit.old for edit in proposal.edits if edit.old and edit.action != "move")
    come = ((edit.old if edit.action == "move" else edit.new, edit.part) for edit in proposal.edits)
    picks = {pick.id: pick for pick in intent.picks if pick.id not in gone}
    picks |= {one: Placement(id=one, part=part) for one, part in come if one}
    enough = intent.enough or any(edit.action == "remove" for edit in proposal.edits)
    return intent.model_copy(
        update={"picks": tuple(picks.values()), "dropped": intent.dropped + gone, "enough": enough}
    )


def with_hand_edits(intent: Intent, commitments: Commitments, draft: Draft) -> Intent:
    """The intent, with what a person changed in a paused run. Planning had committed every part of its plan."""
    if not commitments.ids:
        return intent
    held = draft.ids()
    gone = [Edit(action="remove", old=one) for one in commitments.ids if one not in held]
    come = [Edit(action="add", new=one) for one in sorted(held.difference(commitments.ids))]
    edited = with_edits(intent, Proposal(edits=(*gone, *come)))
    return edited.model_copy(update={"enough": intent.enough or len(gone) > len(come)})
