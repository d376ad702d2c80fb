"""The ways between the stops of a day, as a plan states them or as they must be."""

from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from triflow_graph.domain.clock import minutes_between
from triflow_graph.domain.hops import STREET_FACTOR
from triflow_graph.domain.itinerary import Day, Itinerary

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip


class Way(NamedTuple):
    """`km` is along the streets. `mode` is None where the plan does not say how the party goes."""

    label: str
    km: float
    minutes: int
    mode: str | None
    to: str | None  # the id of the stop that it leads to


def ways_in(itinerary: Itinerary, trip: "Trip", day: Day, *, terminals: bool = False) -> list[Way]:
    """Those of known length. Only with `terminals` do the ways to and from a station count."""
    if not any(itinerary.items("transfer")):
        return _implied(trip, day)
    ids = {item.name: item.source for item in itinerary.items("visit", "meal", "stay")}
    ids |= {place.name: None for item in day.of_kind("event") if (place := trip.world.places.get(item.source or ""))}
    ways = []
    for item in day.of_kind("transfer"):
        if item.km is not None and (terminals or (item.origin in ids and item.destination in ids)):
            minutes = minutes_between(item.start, item.end) if item.start and item.end else 0
            label = f"{item.origin} to {item.destination}"
            km = item.km if item.path or item.steps else item.km * STREET_FACTOR
            ways.append(Way(label, km, minutes, item.mode, ids.get(item.destination or "")))
    return ways


def _implied(trip: "Trip", day: Day) -> list[Way]:
    places = [place for item in day.items if (place := trip.world.places.get(item.source or ""))]
    hops = ((a, b, trip.hop(a, b)) for a, b in pairwise(places) if a.city == b.city)
    return [Way(f"{a.name} to {b.name}", hop.length_km, hop.minutes, None, b.id) for a, b, hop in hops if hop.km]
