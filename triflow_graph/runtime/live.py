"""The live lookups in a run: which are called, what each asks, and how their answers join the others."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.marks import UNCONFIRMED
from triflow_graph.domain.request import Request
from triflow_graph.domain.rows import LIVE_LOOKUPS, KeptRows, LiveLookup
from triflow_graph.runtime.run import Run
from triflow_graph.solver.shaping.home import stay_alone
from triflow_graph.solver.shaping.steps import leaves_the_place_open, shaped
from triflow_graph.state import CheckState, TripState, Update
from triflow_graph.tools.live.joining import after_asking_again, ends_on_another_day
from triflow_graph.tools.lookups.connecting import ever_joins
from triflow_graph.tools.lookups.receipts import Receipt, live_receipt
from triflow_graph.tools.scope import Scope

if TYPE_CHECKING:
    from triflow_graph.tools.live.query import LiveQuery

State = TypeVar("State", bound=TripState)

_GAVE_WAY = {
    "weather": "No plan keeps every outdoor stop to dry daylight, so the weather did not shape this one.",
    "live_rooms": "No plan meets the request with a quoted room, so the pack's lodgings were considered too.",
    "live_flights": "No plan meets the request with the flights now on offer, so the earlier ones were considered too.",
    "live_transit": "No plan meets the request with the journeys now on offer, so earlier ones were considered too.",
}


def live_calls(state: TripState, run: Run) -> dict[str, dict[str, Any]]:
    """The arguments for each live lookup that this run has asked for."""
    has_own = "weather" in run.parts.tools or "weather" in state.own_tools
    asked = [one for one, name in LIVE_LOOKUPS.items() if name in run.settings.live or (one == "weather" and has_own)]
    if not asked or state.scope is None:
        return {}
    from triflow_graph.tools.live.query import query_for

    adds = not isinstance(state, CheckState)
    request, known = state.reading.request, run.cities(state)

    def foresee(request: Request) -> Itinerary | None:
        return _from_the_pack(request, state, run) if adds and not run.earlier and asked != ["weather"] else None

    query = query_for(state.scope, request, known, run.earlier, adds_journeys=adds, foresee=foresee)
    return dict.fromkeys(asked, query.model_dump(mode="json"))


def _from_the_pack(request: Request, state: TripState, run: Run) -> Itinerary | None:
    """A quick plan on the pack's rows alone, where the request leaves the planner a choice of cities or dates."""
    has_a_choice = len(request.destinations) > 1 or request.region or request.window or request.on_the_way
    named = filter(None, (request.origin, *request.destinations, request.ends_in))
    if not has_a_choice or leaves_the_place_open(request) or any(city not in run.pack.cities for city in named):
        return None
    return _quick_plan(request, state.model_copy(update={"scope": None, "receipts": []}), run)


def _quick_plan(request: Request, state: TripState, run: Run) -> Itinerary | None:
    atlas = run.atlas(state)
    plan = atlas.plan_for(shaped(request, atlas)[0])
    return plan.itinerary if plan else None


def require_live_keys(run: Run) -> None:
    """Before any model is paid. Raises ServiceError."""
    if run.settings.live:
        from triflow_graph.tools.live.services import require_keys  # slow to load

        require_keys(run.settings.live)


def ask_live(lookup: LiveLookup, query: "LiveQuery", seconds: float, run: Run) -> KeptRows:
    from triflow_graph.tools.live.services import ask_service  # slow to load

    is_set = run.settings.today or run.settings.now
    today = run.today if is_set else dt.datetime.now(dt.UTC).date()  # a forecast's reach is counted in UTC
    return ask_service(lookup, query, run.pack, seconds, today, run.settings.rates)


def with_live_answers(receipts: Sequence[Receipt], answers: Sequence[Receipt], run: Run) -> list[Receipt]:
    """Each fresh answer takes the place of the earlier result's, but for the rows that its plan rests on."""
    joined = {receipt.lookup: receipt for receipt in receipts}
    for answer in answers:
        if answer.kept and run.earlier and (old := joined.get(answer.lookup)) and old.kept:
            kept = after_asking_again(answer.kept, old.kept, run.earlier.itinerary)
            answer = answer.model_copy(update={"kept": kept})
        joined[answer.lookup] = answer
    return list(joined.values())


def rooms_after_a_night_on_board(state: TripState, seconds: float, run: Run) -> list[Receipt]:
    """Rooms are asked for beside the journeys, so from the day of departure. A later arrival needs other nights."""
    from triflow_graph.tools.live.query import query_for

    request, scope = state.reading.request, state.scope
    live = {receipt.lookup: receipt.kept for receipt in state.receipts if receipt.is_live and receipt.kept}
    if "rooms" not in run.settings.live or isinstance(state, CheckState) or not (request and scope):
        return state.receipts
    if request.progress or seconds <= 0 or not any(ends_on_another_day(rows.legs) for rows in live.values()):
        return state.receipts
    rooms = live["live_rooms"]
    quoted = {(place.city, tuple(rooms.quotes[place.id].nights)) for place in rooms.places}
    query = query_for(
        scope, request, run.cities(state), run.earlier, foresee=partial(_quick_plan, state=state, run=run)
    )
    if all((stay.city, stay.nights) in quoted for stay in query.first_stays if stay.city in dict(quoted)):
        return state.receipts
    again = ask_live("live_rooms", query, seconds, run)
    if not set(again.answered) >= {stay.city for stay in query.first_stays}:
        return state.receipts  # a price for other nights is a better guess than none
    others = [receipt for receipt in state.receipts if receipt.lookup != "live_rooms"]
    earlier = [live_receipt(rows, scope) for rows in run.earlier_rows if rows.lookup == "live_rooms"]
    return with_live_answers([*others, *earlier], [live_receipt(again, scope)], run)


def linked_home(state: TripState, scope: Scope, receipts: list[Receipt], run: Run) -> Update:
    """A home joins the trip once live journeys lead there and back. Half of that would only cost the plan."""
    request = state.reading.request
    home = (request.origin or request.home) if request else None
    if request is None or home is None or isinstance(state, CheckState):
        return {}
    legs = [leg for receipt in receipts if receipt.is_live and receipt.kept for leg in receipt.kept.legs]
    out, back = any(leg.origin == home for leg in legs), any(leg.destination == home for leg in legs)
    if out and (back or request.one_way or request.ends_in):
        return {} if request.origin else _from_home(state, request, home, scope, receipts)
    if not (out or back) or any(ever_joins(run.pack, run.policy, home, city) for city in scope.stopovers):
        return {}
    return {"receipts": [_without_legs_at(home, receipt) for receipt in receipts]}


def _from_home(state: TripState, request: Request, home: str, scope: Scope, receipts: list[Receipt]) -> Update:
    if home in (*request.destinations, request.ends_in):
        return {}
    request = request.model_copy(update={"origin": home, "home": None})
    said = tuple(note for note in state.reading.assumptions if note != stay_alone(request).note)
    scope = scope.model_copy(update={"origin": home})
    return {
        "reading": state.reading.model_copy(update={"request": request, "assumptions": said}),
        "scope": scope,
        "receipts": [receipt.model_copy(update={"scope": scope}) for receipt in receipts],
    }


def _without_legs_at(home: str, receipt: Receipt) -> Receipt:
    if not (receipt.is_live and receipt.kept):
        return receipt
    legs = tuple(leg for leg in receipt.kept.legs if home not in (leg.origin, leg.destination))
    return receipt.model_copy(update={"kept": receipt.kept.model_copy(update={"legs": legs})})


def giving_way(step: Callable[[State, Run], Update], state: State, run: Run) -> Update:
    """Takes the step. While that finds no plan, it is taken again with less steering by live answers."""
    update = step(state, run)
    for receipts in ever_looser(state.receipts):
        if "halt" not in update:
            break
        looser = step(state.model_copy(update={"receipts": receipts}), run)
        update = looser | {"receipts": receipts}
    return update


def ever_looser(receipts: Sequence[Receipt]) -> Iterator[list[Receipt]]:
    """The same answers, with each that steers the search giving way in turn, and then all of them."""
    kept = (receipt.kept for receipt in receipts if receipt.kept and not receipt.kept.gave_way)
    steering = [rows.lookup for rows in kept if _steers(rows)]
    for lookups in (*([one] for one in steering), *([steering] if len(steering) > 1 else [])):
        yield [_given_way(receipt) if receipt.lookup in lookups else receipt for receipt in receipts]


def _steers(rows: KeptRows) -> bool:
    has_rooms = rows.lookup == "live_rooms" and rows.quotes
    return bool(rows.weather or has_rooms or any(UNCONFIRMED in leg.extra for leg in rows.legs))


def _given_way(receipt: Receipt) -> Receipt:
    kept = receipt.kept and receipt.kept.model_copy(update={"gave_way": True})
    return receipt.model_copy(update={"kept": kept, "id": f"{receipt.id}, given way"})


def live_remarks(kept: KeptRows, scope: Scope, *, has_plan: bool) -> Iterator[str]:
    yield from kept.remarks
    if kept.gave_way and has_plan:
        yield _GAVE_WAY[kept.lookup]
    has_rows = kept.weather or kept.places or kept.legs
    if has_rows and not kept.first <= scope.first <= scope.last <= kept.last:
        service = next(name for lookup, name in LIVE_LOOKUPS.items() if lookup == kept.lookup)
        yield f"The live {service} looked up for {kept.first} to {kept.last} can be asked again with --live {service}."
