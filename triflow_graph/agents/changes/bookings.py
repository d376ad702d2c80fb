"""Keeps what is booked on its date through a change."""

import datetime as dt
from collections.abc import Collection

from triflow_graph.agents.changes.amendment import Amendment, Unclear
from triflow_graph.agents.changes.references import planned
from triflow_graph.agents.changes.rulebook import dates_asked, let_go
from triflow_graph.agents.interfaces import Situation
from triflow_graph.domain.itinerary import Item, Itinerary
from triflow_graph.domain.request import Request
from triflow_graph.domain.steering import Leaning
from triflow_graph.domain.trip import Trip


def _would_move(item: Item) -> str:
    name = f"the {item.mode} {item.number or ''}".strip() if item.kind == "leg" else item.name
    when = f" for {item.start:%A} {item.start.day} {item.start:%B}" if item.start else ""
    return f'{item.name} is booked{when}, and the change would move it. May it move? If so, say "unpin {name}".'


def _booked_legs(plan: Itinerary, pinned: tuple[str, ...]) -> list[Item]:
    return [leg for leg in plan.items("leg") if leg.source in pinned or leg.number in pinned]


def hold_bookings(amendment: Amendment) -> None:
    """Raises Unclear if the new dates leave a booking behind."""
    plan, trip, dates, pinned = amendment.plan, amendment.trip, amendment.dates, amendment.fields["pinned"]
    if plan is None:
        return
    home = trip.request.origin
    booked_legs = _booked_legs(plan, pinned)
    for legs in plan.journeys():
        leg, start = next((leg for leg in legs if leg in booked_legs), None), legs[0].start
        due = dates[0] if legs[0].origin == home else dates[-1] if legs[-1].destination == home else None
        if leg and start and (start.date() not in dates or due not in (None, start.date())):
            raise Unclear(_would_move(leg))
    booked = {place.id for words in pinned for place in trip.named(words)}
    closures = amendment.fields["closures"]
    shut: set[tuple[str, dt.date | None]] = {(p.id, one.date) for one in closures for p in trip.named(one.place)}
    days_asked = dict(amendment.steer.leaning.held) | dates_asked(amendment)
    for item, place in planned(amendment):
        if place.id not in booked:
            continue
        is_moved = bool(item.start and days_asked.get(place.id, item.start.date()) != item.start.date())
        if item.kind == "stay" and dates != trip.dates:
            amendment.assumptions.append(f"You stay at {place.name}; check that the booking covers the new dates.")
        if item.kind != "stay" and item.start and (is_moved or (place.id, item.start.date()) in shut):
            amendment.assumptions.append(f"{place.name} was booked for {item.start:%A}; the booking must be changed.")
        elif item.kind != "stay" and item.start:
            if item.start.date() not in dates:
                raise Unclear(_would_move(item))
            amendment.hold(place, item.start.date())


def without_claims_on(
    ids: Collection[str], trip: Trip, plan: Itinerary, situation: Situation
) -> tuple[Request, Leaning]:
    """The request with nothing that insists on these places or legs, and the leaning that holds the other bookings."""
    amendment, world = Amendment(trip, plan, situation), trip.world
    let_go([world.places[one] for one in ids if one in world.places], amendment)
    legs = {name for one in ids if one in world.legs for name in (one, world.legs[one].number)}
    amendment.remove("pinned", legs.__contains__)
    hold_bookings(amendment)
    return amendment.request(), amendment.steer.leaning


def moved_booking(before: Itinerary, after: Itinerary, request: Request) -> str | None:
    """A question, if a booked leg no longer leaves on its date. The solver holds a leg, but not its day."""
    kept = {(leg.source, leg.start and leg.start.date()) for leg in after.items("leg")}
    moved = (
        leg for leg in _booked_legs(before, request.pinned) if (leg.source, leg.start and leg.start.date()) not in kept
    )
    return next(map(_would_move, moved), None)
