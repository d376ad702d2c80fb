"""Revision: read a change to a plan, and find the nearest plan that meets it."""

from triflow_graph.agents.changes.bookings import moved_booking
from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.reading.interpreter import read_fields
from triflow_graph.domain.changes import changes_between
from triflow_graph.domain.dialogue import Reading
from triflow_graph.domain.history import starting_from
from triflow_graph.domain.money import MissingRateError
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Alternative, Result
from triflow_graph.domain.steering import Leaning, Steer
from triflow_graph.domain.trip import Trip
from triflow_graph.errors import InputError
from triflow_graph.runtime.conversation import checked
from triflow_graph.runtime.live import giving_way
from triflow_graph.runtime.readings import after_validation, situation_for
from triflow_graph.runtime.revisions import loss, shut_out, with_tables_traded
from triflow_graph.runtime.run import Run, last_result
from triflow_graph.solver.draft import Failure
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.repair.leanings import nearest
from triflow_graph.solver.repair.nearby import Earlier
from triflow_graph.solver.score import Judged
from triflow_graph.solver.shaping.own_journeys import with_own_journeys
from triflow_graph.state import Halt, PlanningState, RetrievalState, TripState, Update
from triflow_graph.text.lists import listed, table, words
from triflow_graph.text.names import fold
from triflow_graph.tools.lookups.receipts import pack_receipts, with_earlier

_ASKING_AGAIN = words("again check recheck refresh update latest forecast weather requote reprice")
_WHAT_IS_ASKED = words(
    "ask look up get use re plan replan adjust to for with at the my our it its and please new current live now "
    "price prices fare fares quote quotes rate rates room rooms flights trains times trip"
)
_ANSWERED_BY = table(
    "weather: weather, forecast; rooms: room; flights: flight, fare; transit: train; rooms flights: price, quote"
)


def starting_point(state: TripState, run: Run) -> str:
    """A change to a request that had no plan is planned from nothing."""
    if state.reading.steer.stands:
        return "as it stands"
    return "from a plan" if run.earlier and run.earlier.itinerary else "from nothing"


def read_change(state: RetrievalState, run: Run) -> Update:
    latest, text = last_result(run.parts, state), checked(state.request or state.asked)
    if latest is None or not isinstance(text, str):
        raise InputError("A change needs an earlier request to apply to, and is given in plain words.")
    return after_validation(_read(text, latest, state, run), state, run) | {"asked": text}


def _read(text: str, latest: Result, state: RetrievalState, run: Run) -> Reading:
    # Their patterns would slow the start of every first plan.
    from triflow_graph.agents.changes.amendment import Unclear
    from triflow_graph.agents.changes.model import read_with_model
    from triflow_graph.agents.changes.reader import read_changes
    from triflow_graph.agents.changes.recall import read_recall

    try:
        recall, rest = read_recall(text, latest)
    except Unclear as question:
        return Reading(questions=(str(question),), unhandled=(text,))
    saved = starting_from(latest, recall or Steer())
    if saved.request is None:
        raise InputError("The earlier plan holds no request to change.")
    trip, situation = _earlier_trip(saved, saved.request, state, run), situation_for(state, run, saved.request)
    if _only_asks_again(rest) and (lacking := _services_lacking(rest, run)):
        return Reading(questions=(f"Nothing is looked up unasked. Give the same change with --live {lacking}.",))
    if not rest or (_only_asks_again(rest) and (run.settings.live or run.parts.tools)):
        reading = Reading(request=saved.request)
    elif model := run.reader():
        reading = read_with_model(model, rest, trip, saved, situation)
    else:
        reading = read_changes(rest, trip, saved.itinerary, situation)
    if recall:
        reading = _steered(reading, undo=recall.undo, take=recall.take, approves=False)
    elif reading.steer.undo or reading.steer.take is not None:  # as a model read it
        reading = reading.model_copy(update={"request": starting_from(latest, reading.steer).request})
    if _leaves_the_plan(reading, starting_from(latest, reading.steer)):
        return _steered(reading, stands=True)
    if reading.request and not saved.dated and not _gives_a_date(text, reading.request, saved.request, state, run):
        return Reading(questions=('The plan gives no date. When does it start? Say "start on 4 May".',))
    if reading.request and (own := with_own_journeys(reading.request)):
        return reading.model_copy(update={"request": own.request, "assumptions": (*reading.assumptions, own.note)})
    return reading


def _only_asks_again(text: str) -> bool:
    """As in "check the weather again" or "update the prices", which change nothing in the request."""
    said = set(fold(text).split())
    return said <= _ASKING_AGAIN | _WHAT_IS_ASKED and not said.isdisjoint(_ASKING_AGAIN)


def _services_lacking(text: str, run: Run) -> str:
    """Those that could answer a word of the text, where none of them is switched on."""
    meant = (_ANSWERED_BY.get(word.removesuffix("s"), "").split() for word in fold(text).split())
    lacking = (name for names in meant if {*run.settings.live}.isdisjoint(names) for name in names)
    return "" if run.parts.tools else ",".join(dict.fromkeys(lacking))


def _steered(reading: Reading, **asked: object) -> Reading:
    return reading.model_copy(update={"steer": reading.steer.model_copy(update=asked)})


def _leaves_the_plan(reading: Reading, saved: Result) -> bool:
    """Whether the message only goes back to a plan, approves it or asks about it."""
    steer, plan = reading.steer, saved.itinerary
    if steer.approves:
        return True
    if plan is None or reading.request != saved.request or steer.take is not None:
        return False
    dates = {item.source: day.date for day in plan.days for item in day.items}
    is_in_place = all(dates.get(one) == date for one, date in steer.leaning.held.items())
    return is_in_place and not steer.leaning.asks_for_a_change and bool(steer.undo or steer.why or steer.shopping)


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
    update = giving_way(_nearest_plan, state, run)
    if halt := update.get("halt"):
        return update | {"note": halt.reason}
    before = run.earlier.itinerary if run.earlier else None
    changes = changes_between(before, run.draft(state.model_copy(update=update)).itinerary) if before else ()
    return update | {"note": " ".join(change.text for change in changes) or "No stop had to move."}


def _nearest_plan(state: PlanningState, run: Run) -> Update:
    saved, leaning = run.earlier, state.reading.steer.leaning
    if saved is None or saved.itinerary is None:
        raise RuntimeError("a revision ran with no plan to revise")
    try:
        problem = run.problem(state)
        earlier = Earlier(with_tables_traded(problem.trip, saved.itinerary), saved.request)
        plan = nearest(problem, earlier, leaning)
    except MissingRateError as error:
        return {"halt": Halt(status="missing_data", reason=str(error))}
    if isinstance(plan, Failure):
        return {"halt": _halt_on(plan, problem, earlier, leaning)}
    plan = _keeping_the_shut_out(problem, plan, earlier, leaning)
    if question := moved_booking(saved.itinerary, plan.itinerary, problem.trip.request):
        return {"halt": Halt(status="needs_input", reason=question), "reading": Reading(questions=(question,))}
    return {"draft": plan.draft}


def _halt_on(failure: Failure, problem: Problem, earlier: Earlier, leaning: Leaning) -> Halt:
    """Where the request itself has a plan, it is the leaning that cannot be met, and that plan is on offer."""
    unbound = nearest(problem, earlier, Leaning()) if leaning != Leaning() else failure
    if isinstance(unbound, Failure):
        return Halt(status=unbound.status, reason=unbound.reason)
    if leaning.passed_over or leaning.leaving or not leaning.held:
        reason = "Nothing in the data that is as you ask also meets the rest of the request, such as its budget."
        return Halt(status=failure.status, reason=reason, diagnosable=False)
    names = listed(problem.trip.world.places[one].name for one in leaning.held)
    offer = Alternative(change=f"Let {names} change day", itinerary=unbound.itinerary, request=problem.trip.request)
    reason = f"The change cannot be made with {names} on the day meant. What would work: another day."
    return Halt(status=failure.status, reason=reason, diagnosable=False, alternatives=(offer,))


def _keeping_the_shut_out(problem: Problem, plan: Judged, earlier: Earlier, leaning: Leaning) -> Judged:
    """Insists on the sights lost to one day's closure, if that loses less."""
    trip, before = problem.trip, earlier.itinerary
    if lost := shut_out(trip, before, plan.itinerary):
        other = nearest(problem, earlier, leaning.model_copy(update={"kept": tuple(lost)}))
        if isinstance(other, Judged) and loss(trip, before, other.itinerary) < loss(trip, before, plan.itinerary):
            return other
    return plan
