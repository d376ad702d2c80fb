"""Governance: report, check, propose, and take an edit only if the plan stays feasible and clearly gains."""

from triflow_graph.domain.dialogue import Review
from triflow_graph.domain.money import to_cents
from triflow_graph.domain.trace import Round
from triflow_graph.runtime.run import Run
from triflow_graph.solver.repair.rulings import rule_on, summarise
from triflow_graph.solver.repair.spares import find_spots
from triflow_graph.state import GovernanceState, ReportState, TripState, Update


def has_rounds(state: TripState, run: Run) -> str:
    return "review" if run.settings.max_rounds and not run.out_of_time else "no rounds"


def report(state: ReportState, run: Run) -> Update:
    return {"report": summarise(run.problem(state), run.plan(state))}


def check(state: ReportState, run: Run) -> Update:
    plan = run.plan(state)
    failed = "; ".join(f"{check.rule}: {check.message}" for check in plan.breaches)
    text = f"{state.report} " + (f"Failed checks: {failed}." if failed else f"None of {len(plan.checks)} checks fails.")
    return {"report": text, "rounds": [Round(number=len(state.rounds) + 1, score=plan.score, report=text)]}


def propose(state: GovernanceState, run: Run) -> Update:
    problem, plan = run.problem(state), run.draft(state)
    left = None if problem.budget is None else problem.budget - to_cents(plan.itinerary.total)
    spots = find_spots(problem, plan.draft)
    review = Review(
        problem.trip.request, problem.trip.currency, state.report, left, tuple(plan.breaches), spots, state.refused
    )
    return {"proposals": tuple(run.agents.critic.propose(review))}


def accept_or_refuse(state: GovernanceState, run: Run) -> Update:
    problem, plan = run.problem(state), run.draft(state)
    rulings, refused = [], list(state.refused)
    for proposal in state.proposals:
        ruling, plan = rule_on(problem, plan, proposal, len(state.rounds))
        rulings.append(ruling)
        if not ruling.accepted:
            refused.append((proposal, ruling.reason))
    # A broken plan is worth another round even if this one mended nothing: the critic now knows more.
    improved = any(ruling.accepted for ruling in rulings) or bool(rulings and plan.breaches)
    return {"draft": plan.draft, "rulings": rulings, "refused": tuple(refused), "improved": improved}


def go_on(state: GovernanceState, run: Run) -> str:
    more = state.improved and len(state.rounds) < run.settings.max_rounds and not run.out_of_time
    return "improved" if more else "settled"
