"""Planning: each step suggests, validates and normalises, and commits only what a witness extends."""

from triflow_graph.domain.dialogue import Choice, Offer, Question
from triflow_graph.domain.money import MissingRateError
from triflow_graph.domain.request import Request
from triflow_graph.domain.trace import Decision, Step
from triflow_graph.domain.trip import LONG_WALK_MINUTES
from triflow_graph.runtime.live import giving_way
from triflow_graph.runtime.picks import noting_the_choice, purposeful
from triflow_graph.runtime.run import Run, draft_of
from triflow_graph.solver.completion import complete
from triflow_graph.solver.draft import Failure
from triflow_graph.solver.score import judge
from triflow_graph.solver.shaping.money import without_foreign_budget
from triflow_graph.solver.steps import stepwise
from triflow_graph.solver.steps.offers import questions_for, route_label
from triflow_graph.solver.steps.validation import Trial, commit, explain, try_choice, with_choice
from triflow_graph.state import Halt, PlanningState, Update
from triflow_graph.text.lists import listed

_NAMED = 8  # in a note


def method(state: PlanningState, run: Run) -> str:
    if state.halt:
        return "choices"
    return "with a witness" if run.settings.witness else "step by step"


def _halted(failure: Failure) -> Update:
    return {"halt": Halt(status=failure.status, reason=failure.reason), "note": failure.reason}


def find_witness(state: PlanningState, run: Run) -> Update:
    """A first whole plan, or the reason that there is none."""
    return giving_way(_first_plan, state, run)


def _first_plan(state: PlanningState, run: Run) -> Update:
    try:
        plan = complete(run.problem(state))
    except MissingRateError as error:
        return _with_no_rate(str(error), state, run)
    if isinstance(plan, Failure):
        return (plan.status == "search_limit" and _on_foot(state, run)) or _halted(plan)
    walked = _on_foot(state, run) if plan.sees_nothing else None
    if walked and not run.draft(state.model_copy(update=walked)).sees_nothing:
        return walked
    names = listed((item.name for item in plan.itinerary.items("stay", "visit")), _NAMED)
    return {"draft": plan.draft, "note": f"Found a whole plan for {route_label(plan.draft.route)}: {names}."}


def start_empty(state: PlanningState, run: Run) -> Update:
    """With no witness, the steps begin from a plan with nothing in it."""
    try:
        draft = stepwise.outline(run.problem(state))
    except MissingRateError as error:
        draft = Failure("missing_data", str(error))
    if isinstance(draft, Failure):
        return _halted(draft)
    return {"draft": draft, "note": f"Began an empty plan for {route_label(draft.route)}."}


def _on_foot(state: PlanningState, run: Run) -> Update | None:
    """A plan with long walks, for a budget that leaves nothing over for fares."""
    trip = run.problem(state).trip
    if trip.request.budget is None or not trip.could_walk_more:
        return None
    note = f"To fit the budget, walks of up to {LONG_WALK_MINUTES} minutes take the place of rides."
    return _first_plan_for(trip.request.model_copy(update={"on_foot": True}), note, state, run)


def _with_no_rate(reason: str, state: PlanningState, run: Run) -> Update:
    """A refusal, as released programs expect, unless the planner may set the budget aside."""
    local = state.reading.request and without_foreign_budget(state.reading.request)
    if local and not run.settings.assume:
        reason += " Or give --assume, for a plan in the local currency that the budget does not limit."
    elif local and (found := _first_plan_for(local.request, local.note, state, run)):
        return found
    return _halted(Failure("missing_data", reason))


def _first_plan_for(request: Request, note: str, state: PlanningState, run: Run) -> Update | None:
    """For a request that was eased as the `note` says. None if it has no plan either."""
    reading = state.reading.model_copy(update={"request": request, "assumptions": (*state.reading.assumptions, note)})
    found = _first_plan(state.model_copy(update={"reading": reading}), run)
    return None if "halt" in found else found | {"reading": reading}


def _questions(step: Step, state: PlanningState, run: Run) -> tuple[Question, ...]:
    ask = questions_for if run.settings.witness else stepwise.questions_for
    return ask(run.problem(state), step, draft_of(state))


def suggest(step: Step, state: PlanningState, run: Run) -> Update:
    questions, attempt = _questions(step, state, run), state.attempt + 1
    if not questions:
        return {"choice": Choice(ids=()), "attempt": attempt, "note": f"This trip has no {step} to choose."}
    book = run.guidebook(state, state.commitments.ids)
    trip = book.problem.trip
    choice = run.agents.chooser.choose(
        Offer(step, trip.request, trip.currency, questions, state.objection, attempt, book)
    )
    labels = {option.id: option.label for question in questions for option in question.options}
    places = trip.world.places
    names = (places[one].name if one in places else labels.get(one, one) for one in choice.ids)
    return {"choice": choice, "attempt": attempt, "note": f"Suggested {listed(names, _NAMED) or 'nothing'}."}


def _trial(step: Step, choice: Choice, state: PlanningState, run: Run) -> Trial:
    if run.settings.witness:
        return try_choice(run.problem(state), step, choice, state.commitments, run.draft(state), state.intent)
    return stepwise.try_choice(run.problem(state), step, choice, draft_of(state))


def validate(step: Step, state: PlanningState, run: Run) -> Update:
    settings, choice = run.settings, state.choice or Choice(ids=())
    trial = _trial(step, choice, state, run)
    objection = trial.objection if settings.validate_steps else None
    if objection and state.attempt < settings.max_attempts and not run.out_of_time:
        refusal = Decision(step=step, attempt=state.attempt, suggested=trial.suggested, objection=objection)
        return {"objection": objection, "decisions": [refusal], "candidate": None, "note": f"Objected: {objection}"}
    if objection and not trial.accepted and choice.by == "model":
        run.meter.fallbacks.append(f"{step}: no suggestion could be used")
    remark = trial.objection or trial.note
    return {
        "objection": remark,
        "accepted": trial.accepted,
        "candidate": trial.draft,
        "note": f"Accepted {len(trial.accepted)} of {len(trial.suggested)} picks. {remark or ''}".strip(),
    }


def verdict(state: PlanningState) -> str:
    return "objection" if state.candidate is None else "accepted"


def normalise(step: Step, state: PlanningState, run: Run) -> Update:
    """Commits the step's part of the new plan, and records why it won."""
    problem, draft, choice = run.problem(state), state.candidate or draft_of(state), state.choice or Choice(ids=())
    commitments = commit(step, state.commitments, draft)
    if run.settings.witness:
        committed, why = explain(step, judge(problem, draft), choice.by if state.accepted else "rules")
    else:
        committed, why = stepwise.explain(problem, step, draft, commitments.ids[len(state.commitments.ids) :])
    if choice.reason and state.accepted:
        why = f"{why} The {choice.by} said: {choice.reason}"
    questions = _questions(step, state, run)
    labels = {option.id: option.label for question in questions for option in question.options}
    places = problem.trip.world.places
    decision = Decision(
        step=step,
        attempt=state.attempt,
        suggested=tuple(labels.get(one) or (places[one].name if one in places else one) for one in choice.ids),
        objection=state.objection,
        committed=committed,
        why=why,
    )
    intent = noting_the_choice(state.intent, choice, draft, problem)
    return {
        "draft": draft,
        "commitments": commitments,
        "intent": with_choice(problem, intent, step, choice, draft, purposeful(choice, questions, problem)),
        "decisions": [decision],
        "attempt": 0,
        "objection": None,
        "note": f"Committed {listed(committed, _NAMED) or 'nothing'}. {why}",
    }
