"""How a plan shows a change of vehicle."""

from collections.abc import Sequence
from itertools import compress, pairwise

from triflow_graph.domain.clock import minute_of, minutes_between
from triflow_graph.domain.itinerary import Day, Interchange, Item, Itinerary
from triflow_graph.domain.journeys import is_overnight, is_same_terminal
from triflow_graph.domain.trip import Trip


def after_change(trip: Trip, before: Item, leg: Item) -> Item:
    """The leg as one that continues the journey of `before`. Its `why` begins with the place and the wait."""
    change = Interchange(place=leg.origin or "")
    if before.end and leg.start:
        wait = minutes_between(before.end, leg.start)
        change = Interchange(place=change.place, minutes=wait, overnight=is_overnight(minute_of(before.end), wait))
    said = f"Change at {change.place}{_crossing(trip, before, leg)}{_wait(change)}."
    return leg.model_copy(update={"change": change, "why": f"{said} Then on for {leg.why}" if leg.source else said})


def with_changes(trip: Trip, itinerary: Itinerary, continues: Sequence[bool]) -> Itinerary:
    """`continues` says for each leg, in order, whether only a change parts it from the leg before."""
    if not any(continues):
        return itinerary
    pairs = compress(pairwise(itinerary.items("leg")), continues[1:])
    changed = {id(leg): after_change(trip, before, leg) for before, leg in pairs}
    days = (Day(date=day.date, items=tuple(changed.get(id(one), one) for one in day.items)) for day in itinerary.days)
    return itinerary.model_copy(update={"days": tuple(days)})


def _crossing(trip: Trip, before: Item, leg: Item) -> str:
    """Empty unless the party must get to another station or airport."""
    arrived, leaving = (trip.world.legs.get(item.source or "") for item in (before, leg))
    if arrived is None or leaving is None or is_same_terminal(arrived, leaving):
        return ""
    here = arrived.end.name if arrived.end else f"the {arrived.mode}"
    there = leaving.start.name if leaving.start else f"the {leaving.mode}"
    return f", crossing from {here} to {there}"


def _wait(change: Interchange) -> str:
    if change.minutes is None or change.minutes < 0:
        return ""
    hours, minutes = divmod(change.minutes, 60)
    length = f"{hours} h {minutes:02d}" if hours else f"{minutes} min"
    return f", with {length} to wait{' overnight' * change.overnight}"
