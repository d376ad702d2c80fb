"""Planning: each step suggests, validates and normalises, and commits only what a witness extends."""

from triflow_graph.domain.dialogue import Choice, Offer
from triflow_graph.domain.money import MissingRateError
from triflow_graph.domain.trace import Decision, Step
from triflow_graph.domain.trip import LONG_WALK_MINUTES
from triflow_graph.runtime.run import Run
from triflow_graph.solver.completion import complete
from triflow_graph.solver.draft import Failure, Guide
from triflow_graph.solver.score import judge
from triflow_graph.solver.steps.offers import questions_for, worth_rating
from triflow_graph.solver.steps.validation import commit, explain, try_choice
from triflow_graph.state import Halt, PlanningState, Update


def find_witness(state: PlanningState, run: Run) -> Update:
    """A first whole plan, or the reason that there is none. Wishes are rated here, once."""
    problem = run.problem(state)
    try:
        plan = complete(problem)
    except MissingRateError as error:
        plan = Failure("missing_data", str(error))
    if isinstance(plan, Failure) and plan.status == "search_limit" and (walking := _on_foot(state, run)):
        return walking
    if isinstance(plan, Failure):
        return {"halt": Halt(status=plan.status, reason=plan.reason)}
    wishes = problem.trip.request.wishes
    ratings = run.agents.chooser.rate(wishes, worth_rating(problem, plan.draft)) if wishes else None
    if not ratings:
        return {"draft": plan.draft, "ratings": ratings}
    rated = complete(
        run.problem(state.model_copy(update={"ratings": ratings})), guide=Guide(routes=(plan.draft.route,))
    )
    return {"draft": plan.draft if isinstance(rated, Failure) else rated.draft, "ratings": ratings}


def _on_foot(state: PlanningState, run: Run) -> Update | None:
    """A plan with long walks, for a budget that leaves nothing over for fares."""
    trip, reading = run.problem(state).trip, state.reading
    if trip.request.budget is None or not trip.could_walk_more:
        return None
    note = f"To fit the budget, walks of up to {LONG_WALK_MINUTES} minutes take the place of rides."
    request = trip.request.model_copy(update={"on_foot": True})
    reading = reading.model_copy(update={"request": request, "assumptions": (*reading.assumptions, note)})
    found = find_witness(state.model_copy(update={"reading": reading}), run)
    return None if "halt" in found else found | {"reading": reading}


def has_witness(state: PlanningState) -> str:
    return "none" if state.halt else "found"


def suggest(step: Step, state: PlanningState, run: Run) -> Update:
    problem = run.problem(state)
    questions = questions_for(problem, step, run.draft(state).draft)
    offer = Offer(step, problem.trip.request, problem.trip.currency, questions, state.objection)
    return {"choice": run.agents.chooser.choose(offer) if questions else Choice(ids=()), "attempt": state.attempt + 1}


def validate(step: Step, state: PlanningState, run: Run) -> Update:
    settings, ids = run.settings, state.choice.ids if state.choice else ()
    trial = try_choice(run.problem(state), step, ids, state.commitments, run.draft(state))
    objection = trial.objection if settings.validate_steps else None
    if objection and state.attempt < settings.max_attempts and not run.out_of_time:
        refusal = Decision(step=step, attempt=state.attempt, suggested=trial.suggested, objection=objection)
        return {"objection": objection, "decisions": [refusal], "candidate": None}
    if objection and not trial.accepted and state.choice and state.choice.by == "model":
        run.meter.fallbacks.append(f"{step}: no suggestion could be used")
    return {
        "objection": trial.objection or trial.note,
        "accepted": trial.accepted,
        "candidate": trial.plan.draft,
    }


def verdict(state: PlanningState) -> str:
    return "objection" if state.candidate is None else "accepted"


def normalise(step: Step, state: PlanningState, run: Run) -> Update:
    """Commits the step's part of the new witness, and records why it won."""
    problem, witness = run.problem(state), run.draft(state).draft
    draft, choice = state.candidate or witness, state.choice or Choice(ids=())
    commitments = commit(step, state.commitments, draft)
    labels = {o.id: o.label for question in questions_for(problem, step, witness) for o in question.options}
    committed, why = explain(step, judge(problem, draft))
    if choice.reason and state.accepted:
        why = f"{why} The {choice.by} said: {choice.reason}"
    decision = Decision(
        step=step,
        attempt=state.attempt,
        suggested=tuple(labels.get(one, one) for one in choice.ids),
        objection=state.objection,
        committed=committed,
        why=why,
    )
    return {"draft": draft, "commitments": commitments, "decisions": [decision], "attempt": 0, "objection": None}
