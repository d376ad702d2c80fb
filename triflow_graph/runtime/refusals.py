"""The fields of a result with no plan."""

import math
import time
from typing import Any, cast

from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.trip import Trip
from triflow_graph.runtime.run import Run
from triflow_graph.solver.draft import Failure
from triflow_graph.solver.explain.caveats import rates_used, rows_used
from triflow_graph.solver.explain.diagnosis import diagnose
from triflow_graph.state import Halt, TripState

_SEARCHED = ("infeasible", "missing_data", "search_limit")


def halt_fields(state: TripState, halt: Halt, run: Run) -> dict[str, Any]:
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
        **credits_for(problem.trip, shown),
        "status": halt.status,
        "message": found.message,
        "conflict": found.conflict,
        "alternatives": found.alternatives,
    }


def credits_for(trip: Trip, itinerary: Itinerary) -> dict[str, Any]:
    used, known = dict.fromkeys(row.dataset for row in rows_used(trip, itinerary)), trip.world.datasets
    return {"sources": tuple(known[one] for one in used if one in known), "rates": rates_used(trip, itinerary)}
