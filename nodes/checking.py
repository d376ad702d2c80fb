"""The steps that only a check has: read the plan, match it to the retrieved rows, repair it, and answer."""

import time

from langgraph.types import Send

from triflow_graph.checking.formats import from_content
from triflow_graph.domain.changes import changes_between
from triflow_graph.domain.dialogue import Reading
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.money import MissingRateError
from triflow_graph.domain.result import Result
from triflow_graph.domain.trace import Ruling
from triflow_graph.nodes.locating import understood
from triflow_graph.nodes.retrieval import fan_out
from triflow_graph.runtime import submissions
from triflow_graph.runtime.cache import clear_away
from triflow_graph.runtime.conversation import checked, new_turn
from triflow_graph.runtime.live import ever_looser, require_live_keys
from triflow_graph.runtime.results import build_result
from triflow_graph.runtime.run import Run
from triflow_graph.runtime.submissions import UncheckableError
from triflow_graph.solver.draft import Failure
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.repair.mending import mend
from triflow_graph.solver.repair.nearby import stay_close
from triflow_graph.solver.score import assess
from triflow_graph.state import CheckRetrievalState, CheckState, Halt, Update
from triflow_graph.text.lists import listed
from triflow_graph.tools.lookups.receipts import rescoped


def begin(state: CheckState, run: Run) -> Update:
    given = from_content(state.plan)
    require_live_keys(run)
    saved = given if isinstance(given, Result) else None
    return new_turn(state, run) | {
        "asked": submissions.query_in(given) if state.request in ("", None) else checked(state.request),
        "saved": saved,
        "ratings": saved.trace.ratings or None if saved else None,
        "fixing": state.fix,
        "submission": None,
        "repaired": None,
    }


def _halted(error: UncheckableError) -> Update:
    return {"halt": Halt(status=error.status, reason=str(error), diagnosable=False), "reading": error.reading}


def read_plan(state: CheckRetrievalState, run: Run) -> Update:
    """Reads the request, and as much of the plan as it takes to know which cities and dates to look up."""
    try:
        reading = submissions.read_request(state, run)
        scope = submissions.scope_of(state.model_copy(update={"reading": reading}), run)
    except UncheckableError as error:
        return _halted(error)
    return {"reading": reading, "scope": scope, "dispatched": time.time()}


def look_up_or_stop(state: CheckRetrievalState, run: Run) -> list[Send] | str:
    outcome = understood(state, run)
    return fan_out(state, run) if outcome == "understood" else outcome


def match(state: CheckRetrievalState, run: Run) -> Update:
    """Puts the plan's stops and legs on the retrieved rows, at their true prices."""
    if state.halt:
        return {}
    try:
        reading, submission = submissions.submit(state, run)
        if not submission.dated and any(receipt.is_live for receipt in state.receipts):
            return _without_live_answers(state, run)
        update: Update = {"reading": reading, "submission": submission}
        run.plan(state.model_copy(update=update))  # every price must convert
    except UncheckableError as error:
        return _halted(error)
    except MissingRateError as error:
        return _halted(UncheckableError("missing_data", str(error), Reading()))
    return update


def _without_live_answers(state: CheckRetrievalState, run: Run) -> Update:
    """They are about the placeholder dates of a plan that gives none."""
    receipts = [receipt for receipt in state.receipts if not receipt.is_live]
    update = match(state.model_copy(update={"receipts": receipts}), run)
    said = (*update["reading"].assumptions, "Nothing live is used, since the plan gives no date.")
    return update | {"receipts": receipts, "reading": update["reading"].model_copy(update={"assumptions": said})}


def after_check(state: CheckState) -> str:
    """A repair is tried once, and then reported on like any plan."""
    is_due = state.fixing and state.rounds[-1].score.violations and not state.rulings
    return "broken" if is_due else "settled"


def repair(state: CheckState, run: Run) -> Update:
    before = run.plan(state)
    broken = listed(check.rule.replace("_", " ") for check in before.breaches)
    refusal = Ruling(round=1, proposal=f"repair {broken}", accepted=False, reason="", before=before.score)
    try:
        update = _repaired(before.itinerary, state, run)
        for receipts in ever_looser(state.receipts):
            if isinstance(update, Failure):
                update = _repaired(before.itinerary, state.model_copy(update={"receipts": receipts}), run)
    except MissingRateError as error:
        update = Failure("missing_data", str(error))
    if isinstance(update, Failure):
        return {"rulings": [refusal.model_copy(update={"reason": update.reason})]}
    after = run.plan(state.model_copy(update=update))
    changes = changes_between(submissions.as_stated(state), after.itinerary)
    reason = " ".join(change.text for change in changes) or "now as in the data"
    return update | {"rulings": [refusal.model_copy(update={"accepted": True, "reason": reason, "after": after.score})]}


def _repaired(given: Itinerary, state: CheckState, run: Run) -> Update | Failure:
    problem = run.problem(state)
    if not assess(problem, given).breaches:  # only its claims were wrong
        return {"repaired": given}
    # The way between stops is part of our own plans, and only the solver redraws it.
    is_prose = state.submission is not None and state.submission.loose
    has_strangers = is_prose and _has_unverified_stops(problem, given)
    if (has_strangers or not any(given.items("transfer"))) and (mended := mend(problem, given)):
        return {"repaired": mended}
    if has_strangers:
        return Failure("missing_data", "only a new plan would mend it, and that would lose places that the data lacks.")
    request = problem.trip.request
    scope = run.scope_for(state, request)
    wider: Update = {"scope": scope, "receipts": list(rescoped(state.receipts, scope))}
    strict = run.problem_for(request, run.world(state.model_copy(update=wider)), state.ratings)
    plan = stay_close(strict, given, (state.saved and state.saved.request) or request)
    return plan if isinstance(plan, Failure) else wider | {"repaired": plan.itinerary}


def _has_unverified_stops(problem: Problem, plan: Itinerary) -> bool:
    """The solver plans with rows alone, so it would drop them."""
    doubted = (one for check in problem.check(plan) for one in check.findings if one.level == "unverified")
    items = (
        plan.days[one.day].items[one.position] for one in doubted if one.day is not None and one.position is not None
    )
    return any(item.kind != "leg" and item.source is None for item in items)


def after_repair(state: CheckState) -> str:
    return "repaired" if state.repaired else "beyond repair"


def answer(state: CheckState, run: Run) -> Update:
    result = submissions.as_checked(build_result(state, run), state, run)
    clear_away(state.turn)
    return {"result": result}
