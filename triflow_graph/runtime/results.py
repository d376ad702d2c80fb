"""Builds the result from the final state."""

import math
import time
from typing import Any, cast

from triflow_graph.domain.itinerary import Check, Itinerary
from triflow_graph.domain.money import format_money
from triflow_graph.domain.result import Result
from triflow_graph.domain.trace import Trace
from triflow_graph.domain.trip import Trip
from triflow_graph.runtime.lookups import remarks_on
from triflow_graph.runtime.run import Run
from triflow_graph.solver.draft import Failure
from triflow_graph.solver.explain.caveats import rates_used, rows_used, to_confirm
from triflow_graph.solver.explain.diagnosis import diagnose
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.score import Assessed
from triflow_graph.state import Halt, TripState
from triflow_graph.text.lists import listed

_SEARCHED = ("infeasible", "missing_data", "search_limit")


def build_result(state: TripState, run: Run) -> Result:
    reading = state.reading
    unweighed = reading.request.wishes if reading.request and state.ratings is None else ()
    remarks = tuple(remarks_on(state.receipts, run.world(state))) if state.scope else ()
    common: dict[str, Any] = {
        "request": reading.request,
        "unhandled": tuple(dict.fromkeys((*reading.unhandled, *unweighed))),
        "assumptions": tuple(dict.fromkeys((*reading.assumptions, *remarks))),
        "questions": reading.questions,
        "policy": run.policy.name,
        "agents": run.agents_name,
        "rows": tuple(receipt.kept for receipt in state.receipts if receipt.kept),
        "usage": state.usage,
        "trace": Trace(
            retrieval=tuple(state.retrievals),
            planning=tuple(state.decisions),
            rounds=tuple(state.rounds),
            governance=tuple(state.rulings),
            ratings=state.ratings or {},
        ),
    }
    if state.halt is None:
        return Result(**_plan_fields(run.problem(state), run.plan(state)), **common)
    fields = _halt_fields(state, state.halt, run)
    if state.halt.status == "missing_data":
        fields["message"] = " ".join((fields["message"], *remarks))
    return Result(**fields, **common)


def _halt_fields(state: TripState, halt: Halt, run: Run) -> dict[str, Any]:
    """The fields of a result with no plan: why there is none, and what would work."""
    if state.scope is None or not halt.diagnosable or halt.status not in _SEARCHED:
        return {"status": halt.status, "message": halt.reason}
    problem = run.problem(state)
    deadline = time.monotonic() + (run.settings.max_seconds or math.inf) - state.usage.total.seconds
    found = diagnose(
        problem,
        Failure(cast(Any, halt.status), halt.reason),
        lambda request: run.world_for(state, request),
        run.today,
        lambda: time.monotonic() < deadline,
    )
    shown = Itinerary.of((day for other in found.alternatives for day in other.itinerary.days), "")
    return {
        **_credits(problem.trip, shown),
        "status": halt.status,
        "message": found.message,
        "conflict": found.conflict,
        "alternatives": found.alternatives,
    }


def _plan_fields(problem: Problem, plan: Assessed) -> dict[str, Any]:
    """The fields of a result that follow from a checked itinerary."""
    return {
        "status": "violations" if any(check.verdict == "fail" for check in plan.checks) else "planned",
        "message": _summary(problem.trip, plan.itinerary, plan.checks, plan.unmet),
        "itinerary": plan.itinerary,
        "checks": plan.checks,
        "unmet": plan.unmet,
        "score": plan.score,
        "confirm": to_confirm(problem, plan.itinerary, plan.checks),
        **_credits(problem.trip, plan.itinerary),
    }


def _credits(trip: Trip, itinerary: Itinerary) -> dict[str, Any]:
    used, known = dict.fromkeys(row.dataset for row in rows_used(trip, itinerary)), trip.world.datasets
    return {"sources": tuple(known[one] for one in used if one in known), "rates": rates_used(trip, itinerary)}


def _summary(trip: Trip, itinerary: Itinerary, checks: tuple[Check, ...], unmet: tuple[str, ...]) -> str:
    cities = [item.city for item in itinerary.items() if item.city and item.city != trip.request.origin]
    days, people = len(itinerary.days), trip.request.people
    about = "about " if any(item.estimated for item in itinerary.items()) else ""
    party = "1 person" if people == 1 else f"{people} people"
    trip_line = f"{days} day{'s' * (days > 1)} in {listed(cities or trip.stopovers, 6)} for {party}"
    failed, unverified = ([c.rule.replace("_", " ") for c in checks if c.verdict == v] for v in ("fail", "unverified"))
    if failed:
        verdict = f"Failed: {listed(failed)}"
    elif unverified:
        verdict = f"No check failed, but the data cannot verify {listed(unverified)}"
    else:
        verdict = f"All {len(checks)} checks passed"
    verdict += f"; unmet: {listed(unmet)}" if unmet else ""
    return f"{trip_line}: {about}{format_money(itinerary.total, itinerary.currency)}. {verdict}."
