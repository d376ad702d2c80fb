"""The fields of a result with no plan."""

from typing import Any, cast

from triflow_graph.domain.clock import day_text
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.marks import datasets_of
from triflow_graph.domain.result import Alternative
from triflow_graph.domain.rules import DriveLimit
from triflow_graph.domain.trip import Trip
from triflow_graph.runtime.run import Run
from triflow_graph.solver.draft import Failure
from triflow_graph.solver.explain.caveats import rates_used, rows_used
from triflow_graph.solver.explain.diagnosis import Diagnosis, diagnose, what_would_work
from triflow_graph.solver.shaping.base import Atlas
from triflow_graph.solver.shaping.drives import longer_drives
from triflow_graph.solver.shaping.steps import leaves_the_place_open, shaped, trips_to_choose
from triflow_graph.state import Halt, TripState
from triflow_graph.text.lists import counted

_SEARCHED = ("infeasible", "missing_data", "search_limit")


def halt_fields(state: TripState, halt: Halt, run: Run) -> dict[str, Any]:
    """The fields of a result with no plan: why there is none, and what would work."""
    if state.scope is None or not halt.diagnosable or halt.status not in _SEARCHED:
        return _undiagnosed(state, halt, run)
    problem = run.problem(state)
    found = diagnose(
        problem,
        Failure(cast(Any, halt.status), halt.reason),
        lambda request: run.world_for(state, request),
        run.today,
    )
    if halt.status == "infeasible":
        found = _with_the_road_blamed(found, problem.trip, run.atlas(state))
    return {
        **_credits_of(found.alternatives, run.atlas(state)),
        "status": halt.status,
        "message": found.message,
        "conflict": found.conflict,
        "alternatives": found.alternatives,
    }


def _with_the_road_blamed(found: Diagnosis, trip: Trip, atlas: Atlas) -> Diagnosis:
    """A diagnosis adds no nights on the way, and names neither the road that is too long nor a limit that works."""
    limits = [rule.words(trip.currency) for rule in trip.rules if isinstance(rule, DriveLimit)]
    if not (longer := longer_drives(trip.request, atlas)):
        return found
    alternatives = (longer.alternative, *found.alternatives)
    if not limits:  # the limit is the policy's, and the diagnosis has named the road
        cause = found.message.removesuffix(what_would_work(found.alternatives))
        return Diagnosis(cause + what_would_work(alternatives), found.conflict, alternatives)
    conflict = tuple(dict.fromkeys((*limits, *found.conflict)))
    return Diagnosis(longer.reason + what_would_work(alternatives), conflict, alternatives)


def _undiagnosed(state: TripState, halt: Halt, run: Run) -> dict[str, Any]:
    """A question comes with plans to choose among, or with the plan that its default answers give."""
    offered = halt.alternatives or (_on_default_answers(state, run) if halt.status == "needs_input" else ())
    used = _credits_of(offered, run.atlas(state)) if offered else {}
    return {"status": halt.status, "message": halt.reason, "alternatives": offered, **used}


def _credits_of(alternatives: tuple[Alternative, ...], atlas: Atlas) -> dict[str, Any]:
    """Each on its own rows, since it may go to cities that the request does not name."""
    fields: dict[str, Any] = {}
    for choice in alternatives:
        used = credits_for(atlas.problem_for(choice.request).trip, choice.itinerary)
        fields |= {name: tuple(dict.fromkeys((*fields.get(name, ()), *found))) for name, found in used.items()}
    return fields


def _on_default_answers(state: TripState, run: Run) -> tuple[Alternative, ...]:
    request, atlas = state.reading.default, run.atlas(state)
    if request is None or any(city not in run.pack.cities for city in request.destinations):
        return ()
    if leaves_the_place_open(request):
        return trips_to_choose(request, atlas)
    request, _ = shaped(request, atlas)
    plan = atlas.plan_for(request)
    change = f"Go for {counted(request.days, 'day')} from {day_text(request.start)} {request.start.year}"
    if request.quotes.keys() >= {"start", "days"}:  # the dates were given, so the doubt is about something else
        change = " ".join(state.reading.default_assumptions).removesuffix(".") or change
    return (Alternative(change=change, itinerary=plan.itinerary, request=request),) if plan else ()


def credits_for(trip: Trip, itinerary: Itinerary) -> dict[str, Any]:
    used = dict.fromkeys(one for row in rows_used(trip, itinerary) for one in datasets_of(row))
    used |= dict.fromkeys(step.source for item in itinerary.items("transfer") for step in item.steps if step.source)
    used |= dict.fromkeys(day.weather.source for day in itinerary.days if day.weather)
    known = trip.world.datasets
    return {"sources": tuple(known[one] for one in used if one in known), "rates": rates_used(trip, itinerary)}
