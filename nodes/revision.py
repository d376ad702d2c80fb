"""Revision: read a change to a plan, and find the nearest plan that meets it."""

from functools import partial

from triflow_graph.agents.changes.bookings import moved_booking
from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.reading.interpreter import read_fields
from triflow_graph.domain.changes import changes_between
from triflow_graph.domain.dialogue import Reading
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.money import MissingRateError
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Result
from triflow_graph.domain.trip import Trip
from triflow_graph.errors import InputError
from triflow_graph.runtime.conversation import checked
from triflow_graph.runtime.readings import after_validation, situation_for
from triflow_graph.runtime.revisions import loss, shut_out
from triflow_graph.runtime.run import Run
from triflow_graph.solver.draft import Draft, Failure
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.repair.nearby import stay_close
from triflow_graph.solver.score import Judged, judge
from triflow_graph.state import Halt, PlanningState, RetrievalState, TripState, Update
from triflow_graph.text.lists import listed
from triflow_graph.tools.lookups.receipts import pack_receipts, with_earlier


def starting_point(state: TripState, run: Run) -> str:
    """A change to a request that had no plan is planned from nothing."""
    return "from a plan" if run.earlier and run.earlier.itinerary else "from nothing"


def read_change(state: RetrievalState, run: Run) -> Update:
    # Their patterns would slow the start of every first plan.
    from triflow_graph.agents.changes.model import read_with_model
    from triflow_graph.agents.changes.reader import read_changes

    saved, text = run.earlier, checked(state.request or state.asked)
    if saved is None or saved.request is None or not isinstance(text, str):
        raise InputError("A change needs an earlier request to apply to, and is given in plain words.")
    trip, model = _earlier_trip(saved, saved.request, state, run), run.reader()
    read = partial(read_with_model, model) if model else read_changes
    reading, aim = read(text, trip, saved.itinerary, situation_for(state, run, saved.request))
    if reading.request and not saved.dated and not _gives_a_date(text, reading.request, saved.request, state, run):
        reading = Reading(questions=('The plan gives no date. When does it start? Say "start on 4 May".',))
    return after_validation(reading, state, run) | {"asked": text, "aim": None if aim == reading.request else aim}


def _gives_a_date(text: str, changed: Request, before: Request, state: TripState, run: Run) -> bool:
    if run.reader() and changed.start != before.start:
        return True
    return bool(read_fields(text, Situation(run.today, run.cities(state))).fields.get("start"))


def _earlier_trip(saved: Result, request: Request, state: TripState, run: Run) -> Trip:
    """The facts that the saved plan rests on, against which the change is read. Raises InputError."""
    stops = list(saved.itinerary.items("stay", "meal", "visit")) if saved.itinerary else []
    named = (request.origin, *request.destinations, *(stop.city for stop in stops if stop.kind == "stay"))
    if lacking := [city for city in named if city and city not in run.cities(state)]:
        raise InputError(f"This pack has no {listed(lacking)}. Give the pack that the plan was made from, with --data.")
    world = run.world_of(with_earlier(pack_receipts(run.scope_for(state, request)), saved.rows))
    sources = {stop.source for stop in stops if stop.source}
    if sources and sources.isdisjoint(world.places):
        raise InputError("This pack has none of the plan's places. Give the pack that it was made from, with --data.")
    return Trip(request, run.policy, world)


def replan(state: PlanningState, run: Run) -> Update:
    update = _nearest_plan(state, run)
    if halt := update.get("halt"):
        return update | {"note": halt.reason}
    before = run.earlier.itinerary if run.earlier else None
    changes = changes_between(before, run.draft(state.model_copy(update=update)).itinerary) if before else ()
    return update | {"note": " ".join(change.text for change in changes) or "No stop had to move."}


def _nearest_plan(state: PlanningState, run: Run) -> Update:
    saved = run.earlier
    if saved is None or saved.itinerary is None:
        raise RuntimeError("a revision ran with no plan to revise")
    aimed = state.reading.model_copy(update={"request": state.aim or state.reading.request})
    try:
        problem = run.problem(state.model_copy(update={"reading": aimed}))
        plan = stay_close(problem, saved.itinerary, saved.request, keeps_lengths=True)
    except MissingRateError as error:
        plan = Failure("missing_data", str(error))
    if isinstance(plan, Failure):
        return {"halt": Halt(status=plan.status, reason=plan.reason), "reading": aimed}
    plan, must_see = _keeping_the_shut_out(problem, plan, saved.itinerary, run)
    if question := aimed.request and moved_booking(saved.itinerary, plan.itinerary, aimed.request):
        return {"halt": Halt(status="needs_input", reason=question), "reading": Reading(questions=(question,))}
    reading = _fit_for(plan.draft, must_see, state, run)
    # What held for this turn only may have excused a meal that the saved request still owes.
    if breaches := judge(run.problem(state.model_copy(update={"reading": reading})), plan.draft).breaches:
        return {"halt": Halt(status="search_limit", reason=f"In the nearest plan found, {breaches[0].message}.")}
    return {"draft": plan.draft, "reading": reading}


def _keeping_the_shut_out(
    problem: Problem, plan: Judged, before: Itinerary, run: Run
) -> tuple[Judged, tuple[str, ...]]:
    """Insists on the sights lost to one day's closure, if that loses less. With the must-sees of the plan taken."""
    trip = problem.trip
    if lost := shut_out(trip, before, plan.itinerary):
        insisting = trip.request.model_copy(update={"must_see": (*trip.request.must_see, *lost)})
        other = stay_close(run.problem_for(insisting, trip.world), before, run.earlier.request if run.earlier else None)
        if isinstance(other, Judged) and loss(trip, before, other.itinerary) < loss(trip, before, plan.itinerary):
            return other, insisting.must_see
    return plan, trip.request.must_see


def _fit_for(draft: Draft, must_see: tuple[str, ...], state: PlanningState, run: Run) -> Reading:
    """A must-see gets longer hours. If the draft uses them, one that was to hold for this turn only is saved."""
    reading = state.reading
    try:
        judge(run.problem(state), draft)
    except ValueError:
        request = reading.request and reading.request.model_copy(update={"must_see": must_see})
        return reading.model_copy(update={"request": request})
    return reading
