"""A plan from anywhere becomes a submission: an itinerary on the retrieved rows, and its request."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence

from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.reading.interpreter import read_fields
from triflow_graph.checking import saved as saved_plans
from triflow_graph.checking.assembly import assemble, join_up, misquoted
from triflow_graph.checking.branches import choose_branches
from triflow_graph.checking.extraction import add_what_a_model_reads
from triflow_graph.checking.findings import UNREAD, located, sentence, unread_check
from triflow_graph.checking.formats import DayList, Given, Pasted, TripTailorPlan, from_content
from triflow_graph.checking.gazetteer import CityNames, PlaceNames, likeliest_city
from triflow_graph.checking.inference import cities_of, implied_request, placeholder_date, say_implied, say_undated
from triflow_graph.checking.journeys import mark_changes
from triflow_graph.checking.outline import Outline
from triflow_graph.checking.own_exports import party_paying
from triflow_graph.checking.reader import (
    cities_named,
    read_outline,
    readings_of_names,
    stations_named,
    text_of,
    unknown_cities,
)
from triflow_graph.checking.submission import Submission
from triflow_graph.constraints.spatial import CityRoute
from triflow_graph.domain.changes import changes_between
from triflow_graph.domain.dialogue import Reading
from triflow_graph.domain.history import history_after
from triflow_graph.domain.itinerary import UNDATED, Check, Itinerary
from triflow_graph.domain.money import format_money
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Result, Status
from triflow_graph.domain.trip import Trip
from triflow_graph.domain.world import World
from triflow_graph.errors import InputError
from triflow_graph.runtime.conversation import checked
from triflow_graph.runtime.run import Run
from triflow_graph.runtime.vetting import named_cities
from triflow_graph.state import CheckState
from triflow_graph.text.lists import counted, listed
from triflow_graph.text.names import fold
from triflow_graph.tools.scope import Scope

_ADD_CITY = "Add a city with `triflow data add-city NAME --into PACK`, and check with `--data PACK`."
_UNDATED = Check(rule="dates", verdict="unverified", message=UNDATED)


class UncheckableError(Exception):
    """The plan was read, but there is nothing to check it against."""

    def __init__(self, status: Status, message: str, reading: Reading) -> None:
        super().__init__(message)
        self.status, self.reading = status, reading


def query_in(given: Given) -> str | Request:
    """The request that a benchmark's row carries beside its plan, if any."""
    query = given.row.get("query") if isinstance(given, DayList | TripTailorPlan) else None
    return checked(query) if isinstance(query, str) and query.strip() else ""


def read_request(state: CheckState, run: Run) -> Reading:
    """What was asked for, as far as that can be told without the plan. Raises UncheckableError and InputError."""
    saved, asked = state.saved, state.asked
    if saved is None:
        return _read(asked, state, run) if asked else Reading()
    if saved.itinerary is None:
        raise InputError(f"The saved result holds no plan to check: its status is {saved.status}.")
    saved_plans.check_shape(saved.itinerary)
    if not asked and saved.request is None:
        raise InputError("The saved result holds no request. Say what was asked for, with --request.")
    reading = _read(asked or saved.request or "", state, run)
    if reading.request is None and saved.request and isinstance(asked, str):
        return _amended(saved.request, asked, state, run)
    return reading


def scope_of(state: CheckState, run: Run) -> Scope:
    """Unlike a planner's, it has the origin's places and every leg on every day: a plan may use any."""
    known = run.cities(state)
    if state.saved:
        request, stated = _understood(state.reading), _saved_itinerary(state)[0]
        rows = (run.pack.place(item.source) for item in stated.items("visit", "meal", "stay") if item.source)
        cities = [*(row.city for row in rows if row), *(c for item in stated.items() for c in (item.origin, item.city))]
        first, last = min(day.date for day in stated.days), max(day.date for day in stated.days)
    else:
        outline = _outline(state, run, world=None)
        reading, first, _ = _settled(outline, state, run)
        request, cities = _understood(reading), [*cities_of(outline, known)]
        last = first + dt.timedelta(days=len(outline.days) - 1)
    named = [city for city in (*request.destinations, request.origin, *cities) if city and city in known]
    stopovers = tuple(dict.fromkeys(named)) or run.scope_for(state, request, 0).stopovers
    return Scope(stopovers=stopovers, first=first, last=last, people=request.people)


def submit(state: CheckState, run: Run) -> tuple[Reading, Submission]:
    """Raises UncheckableError, InputError and MissingRateError."""
    return _submit_saved(state.saved, state, run) if state.saved else _submit_foreign(state, run)


def as_stated(state: CheckState) -> Itinerary:
    """The plan as its author gave it, from which a repair's changes are counted."""
    stated = (state.saved and state.saved.itinerary) or (state.submission and state.submission.itinerary)
    if not stated:
        raise RuntimeError("no plan has been read")
    return stated


def as_checked(result: Result, state: CheckState, run: Run) -> Result:
    """The result, with what a check adds: what the plan left unsaid, and what a repair changed."""
    given, saved = state.submission, state.saved
    if given is None:
        return result
    changes = changes_between(as_stated(state), state.repaired) if state.repaired else ()
    problem, plan = run.problem(state), state.repaired or given.itinerary
    checks = tuple(located(check, problem.rule_behind(check), plan) for check in result.checks)
    notes = (f"{sentence(one)}." for check in checks for one in check.findings if one.level == "note")
    confirm = (*result.confirm, *notes)
    if given.stated_total:
        total = format_money(given.itinerary.total, given.itinerary.currency)
        confirm += (f"The plan's own total of {given.stated_total}: what it names comes to {total}.",)
    update = {"dated": given.dated, "loose": given.loose, "changes": changes, "confirm": confirm, "checks": checks}
    update |= {"message": result.message + _on_the_repair(state, len(changes)), "lineage": saved and saved.lineage}
    if saved:
        update |= {"history": saved.history, "revised_by": saved.revised_by}
    if saved and changes:
        update |= {"history": history_after(saved), "revised_by": "fix"}
    result = result.model_copy(update=update)
    return result.as_revision_of(saved) if saved and changes else result


def _on_the_repair(state: CheckState, changes: int) -> str:
    if not state.rulings:
        return " There was nothing to fix." if state.fixing else ""
    ruling = state.rulings[-1]
    if not ruling.accepted:
        return f" It could not be fixed: {ruling.reason}"
    return f" Fixed {ruling.proposal.removeprefix('repair ')}" + (
        f" with {counted(changes, 'change')}." if changes else "."
    )


def _finding(rule: str, faults: Iterable[str], passed: str) -> Check:
    messages = list(dict.fromkeys(faults))
    return Check(
        rule=rule, verdict="fail" if messages else "pass", message="; ".join(messages) or passed, amount=len(messages)
    )


def _read(asked: str | Request, state: CheckState, run: Run) -> Reading:
    situation = Situation(run.today, run.cities(state))
    reading = run.agents.interpreter.read(asked, situation) if isinstance(asked, str) else Reading(request=asked)
    _require_cities([*reading.unknown_cities, *(c for c in named_cities(reading) if c not in situation.cities)])
    return reading


def _amended(base: Request, asked: str, state: CheckState, run: Run) -> Reading:
    """For words such as "two of us, 600 euros", which leave the rest of the request to the plan."""
    stated = read_fields(asked, Situation(run.today, run.cities(state), base))
    if stated.questions:
        return Reading(questions=stated.questions)
    away = tuple(city for city in base.destinations if city != stated.fields.get("origin"))
    fields = dict(base) | {"destinations": () if "region" in stated.fields else away}
    for name, value in stated.fields.items():
        adds = isinstance(value, tuple) and name != "destinations"
        fields[name] = tuple(dict.fromkeys((*fields[name], *value))) if adds else value
    request = checked(fields | {"quotes": base.quotes | stated.quotes})
    return _read(request, state, run).model_copy(
        update={"unhandled": stated.unhandled, "assumptions": stated.assumptions}
    )


def _require_cities(missing: Sequence[str]) -> None:
    if missing:
        message = f"The pack has no data for {listed(missing)}. {_ADD_CITY}"
        raise UncheckableError("missing_data", message, Reading(unknown_cities=tuple(missing)))


def _gives_date(asked: str | Request, request: Request) -> bool:
    """False where nothing was asked, or the interpreter only assumed a date."""
    if isinstance(asked, Request):
        return True
    return bool(asked) and fold(request.quotes.get("start", "")) not in ("", "weekend")


def _understood(reading: Reading) -> Request:
    if reading.request is None:
        raise UncheckableError("needs_input", " ".join(reading.questions), Reading(questions=reading.questions))
    return reading.request


def _saved_itinerary(state: CheckState) -> tuple[Itinerary, bool]:
    """With whether it is dated. An undated one moves to the date that the request gives."""
    stated, request = as_stated(state), _understood(state.reading)
    if state.saved and not state.saved.dated:
        return (
            (saved_plans.moved_to(stated, request.start), True)
            if _gives_date(state.asked, request)
            else (stated, False)
        )
    return stated, True


def _submit_saved(saved: Result, state: CheckState, run: Run) -> tuple[Reading, Submission]:
    """The result of checking a pasted plan is still that plan, with all that it left unsaid."""
    request, (stated, dated) = _understood(state.reading), _saved_itinerary(state)
    itinerary, wrong_times = saved_plans.rebuild(stated, Trip(request, run.policy, run.world(state)))
    old = saved.request or request
    same_bill = (old.people, old.currency) == (request.people, request.currency)
    wrong_costs = saved_plans.mispriced(stated, itinerary) if same_bill else []
    unread = [check for check in saved.checks if check.rule == UNREAD]
    submission = Submission(
        itinerary=itinerary,
        loose=saved.loose,
        dated=dated,
        routed=not saved.loose or any(check.rule == CityRoute.name for check in saved.checks),
        findings=(_finding("as_stated", [*wrong_costs, *wrong_times], "the file's costs and times are the data's"),),
        doubts=tuple(unread if dated else [_UNDATED, *unread]),
    )
    on_rows = {remark for rows in saved.rows for remark in rows.remarks}  # said again only while those rows stand
    assumed = () if state.asked else [note for note in saved.assumptions if note not in on_rows]
    reading = Reading(
        request=request,
        unhandled=(*saved.unhandled, *state.reading.unhandled),
        assumptions=(*assumed, *state.reading.assumptions),
    )
    return reading, submission


def _submit_foreign(state: CheckState, run: Run) -> tuple[Reading, Submission]:
    world = run.world(state)
    outline = _outline(state, run, world)
    reading, start, dated = _settled(outline, state, run)
    if outline.is_own and not state.reading.request:
        party = party_paying(outline, Trip(_understood(reading), run.policy, world))
        outline.people, outline.children = party or (outline.people, 0)
        reading, start, dated = _settled(outline, state, run)
    trip = Trip(_understood(reading), run.policy, world)
    choose_branches(outline, trip, start if dated else None)
    itinerary = assemble(outline, trip, start, dated=dated)
    faults = [*misquoted(outline, trip, itinerary), *outline.misstated]
    states_prices = isinstance(from_content(state.plan), TripTailorPlan)
    submission = Submission(
        itinerary=itinerary,
        loose=outline.loose,
        dated=dated,
        weekdays=outline.weekday is not None,
        routed=bool(outline.is_own or state.reading.request or _route_asked(state, run)[1]),
        findings=(_finding("as_stated", faults, "the plan's prices are the data's"),)
        if faults or states_prices
        else (),
        doubts=tuple(_doubts(outline, dated=dated)),
        stated_total=outline.stated_total,
    )
    assumptions = [*reading.assumptions, *outline.assumptions, *readings_of_names(outline)]
    if not dated:
        assumptions.append(say_undated(start, outline.weekday))
    unhandled = (*reading.unhandled, *outline.unhandled)
    return Reading(request=trip.request, unhandled=unhandled, assumptions=tuple(assumptions)), submission


def _doubts(outline: Outline, *, dated: bool) -> Iterator[Check]:
    if not dated:
        yield _UNDATED
    # A model may have read a line that the rules could not.
    if unread := [one for one in outline.unread if one.what != "stop" or one.text in outline.unhandled]:
        yield unread_check(unread)


def _route_asked(state: CheckState, run: Run) -> tuple[str | None, tuple[str, ...]]:
    """The origin and the destinations, also of words that are not a whole request."""
    if request := state.reading.request:
        return request.origin, request.destinations
    if not (state.asked and isinstance(state.asked, str)):
        return None, ()
    fields = read_fields(state.asked, Situation(run.today, run.cities(state))).fields
    return fields.get("origin"), fields.get("destinations", ())


def _outline(state: CheckState, run: Run, world: World | None) -> Outline:
    """On the retrieved rows. Before there is a `world`, the pack's names only show where the plan is set."""
    given, known = from_content(state.plan), run.cities(state)
    if isinstance(given, Result):
        raise RuntimeError("a saved result has no outline")
    home, destinations = _route_asked(state, run)
    asked_cities = [*destinations, *filter(None, [home])]
    cities = cities_named(given, known, asked_cities)
    if not cities:
        _require_cities(unknown_cities(given, Situation(run.today, known)))
        cities = list(world.cities if world else filter(None, [likeliest_city(run.pack, text_of(given))]))
    names = PlaceNames.in_world(world, cities) if world else PlaceNames.in_pack(run.pack, known, cities)
    stations = stations_named(given, ways.towns) if (ways := run.pack.ways(run.policy)) else {}
    outline = read_outline(given, names, CityNames({**stations, **known}, asked_cities), run.today)
    if world and isinstance(given, Pasted) and (model := run.reader()):
        add_what_a_model_reads(outline, given.text, names, model)
    if not outline.mentions() and (world or not cities):
        raise InputError(
            'No stop could be read in the plan. Write each on a line of its own under a heading such as "Day 1", '
            'as in "10:00-12:00 Visit the City Museum" or "Lunch at Café Central".'
        )
    if outline.loose:
        request = state.reading.request
        join_up(outline, destinations, home, returns=request is None or request.finish == home)
    if run.policy.most_changes:
        mark_changes(outline, destinations)
    return outline


def _settled(outline: Outline, state: CheckState, run: Run) -> tuple[Reading, dt.date, bool]:
    """The request, with what the plan implies wherever nothing was asked; the first day; and whether that is real."""
    reading, asked = state.reading, state.asked
    if reading.request is None:
        implied = implied_request(outline, run.cities(state), run.today)
        if implied is None:
            message = f"The plan is not set in any city that the pack has. {_ADD_CITY}"
            raise UncheckableError("missing_data", message, Reading())
        if asked and isinstance(asked, str):
            reading = _amended(implied, asked, state, run)
        else:
            reading = Reading(request=implied, assumptions=(say_implied(implied),))
    request = _understood(reading)
    if not _gives_date(asked, request):
        start = outline.start or placeholder_date(outline, run.today)
        request = request.model_copy(update={"start": start})
        return reading.model_copy(update={"request": request}), start, outline.start is not None
    if outline.start is None and outline.weekday not in (None, request.start.weekday()):
        outline.misstated.append(f"the plan's weekdays do not fit a start on {request.start:%A} {request.start}")
    return reading, outline.start or request.start, True
