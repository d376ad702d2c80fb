"""Builds the result from the final state."""

from typing import Any

from triflow_graph.domain.itinerary import Check, Itinerary
from triflow_graph.domain.money import format_money
from triflow_graph.domain.result import Result
from triflow_graph.domain.trace import Trace
from triflow_graph.domain.trip import Trip
from triflow_graph.runtime.lookups import remarks_on
from triflow_graph.runtime.refusals import credits_for, halt_fields
from triflow_graph.runtime.run import Run
from triflow_graph.solver.explain.caveats import to_confirm
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.score import Assessed
from triflow_graph.state import TripState
from triflow_graph.text.lists import listed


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
    fields = halt_fields(state, state.halt, run)
    if state.halt.status == "missing_data":
        fields["message"] = " ".join((fields["message"], *remarks))
    return Result(**fields, **common)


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
        **credits_for(problem.trip, plan.itinerary),
    }


def _summary(trip: Trip, itinerary: Itinerary, checks: tuple[Check, ...], unmet: tuple[str, ...]) -> str:
    ends = (None, trip.request.origin, trip.request.finish)
    cities = [item.city for item in itinerary.items() if item.city and item.city not in ends]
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
    home = trip.request.home
    journey = f" The journey from {home} is neither planned nor costed." if home else ""
    return f"{trip_line}: {about}{format_money(itinerary.total, itinerary.currency)}. {verdict}.{journey}"
