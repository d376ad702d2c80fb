"""The transfers of a plan that go by public transport, each with what lies on either side of it."""

import datetime as dt
from collections.abc import Iterator
from typing import Literal, NamedTuple

from triflow_graph.domain.gates import terminal
from triflow_graph.domain.itinerary import Item, Itinerary
from triflow_graph.domain.places import Point
from triflow_graph.domain.trip import Trip


class TransitTransfer(NamedTuple):
    """`before` and `after` are its neighbours in the day. `start` and `end` are their places, where known."""

    item: Item
    date: dt.date
    before: Item | None
    after: Item | None
    start: Point | None
    end: Point | None


def transit_transfers(itinerary: Itinerary, trip: Trip) -> Iterator[TransitTransfer]:
    """In order."""
    beds = list(itinerary.items("stay"))
    for day in itinerary.days:
        for before, item, after in zip((None, *day.items), day.items, (*day.items[1:], None), strict=False):
            if item.kind == "transfer" and (item.mode == "transit" or item.steps):
                start = _point(before, "end", trip) or _bed_called(item.origin, beds, trip)
                end = _point(after, "start", trip) or _bed_called(item.destination, beds, trip)
                yield TransitTransfer(item, day.date, before, after, start, end)


def _point(item: Item | None, side: Literal["start", "end"], trip: Trip) -> Point | None:
    if item is None:
        return None
    leg = trip.world.legs.get(item.source or "")
    return terminal(trip, leg, side) if leg else trip.world.places.get(item.source or "")


def _bed_called(name: str | None, beds: list[Item], trip: Trip) -> Point | None:
    """None also where two lodgings share the name."""
    ids = {bed.source for bed in beds if bed.name == name}
    return trip.world.places.get(ids.pop() or "") if len(ids) == 1 else None
