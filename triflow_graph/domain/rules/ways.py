"""The ways between the stops of a day, as a plan states them or as they must be."""

import datetime as dt
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from triflow_graph.domain.clock import DAY, minutes_between
from triflow_graph.domain.hops import STREET_FACTOR
from triflow_graph.domain.itinerary import Day, Item, Itinerary, TransferStep
from triflow_graph.domain.places import Place
from triflow_graph.domain.rules.base import Finding, doubt
from triflow_graph.text.lists import listed

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_ROUNDING_KM = 0.01


class Way(NamedTuple):
    """`km` is along the streets. `mode` is None where the plan does not say how the party goes."""

    label: str
    km: float
    minutes: int
    mode: str | None
    to: str | None  # the id of the stop that it leads to
    walks: tuple["Way", ...] = ()  # to, between and from the stops of public transport

    @property
    def on_foot(self) -> tuple["Way", ...]:
        """Itself, if it is a walk; or else the walks in it."""
        return (self,) if self.mode == "walk" else self.walks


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
            to = ids.get(item.destination or "")
            walks = tuple(_walk(step, to) for step in item.steps if step.mode == "walk")
            ways.append(Way(label, km, minutes, item.mode, to, walks))
    return ways


def _walk(step: TransferStep, to: str | None) -> Way:
    minutes = minutes_between(step.start, step.end - dt.timedelta(seconds=(step.end.second - step.start.second) % 60))
    return Way(f"{step.origin} to {step.destination}", step.km, minutes, "walk", to)


def _implied(trip: "Trip", day: Day) -> list[Way]:
    places = [place for item in day.items if (place := trip.world.places.get(item.source or ""))]
    hops = ((a, b, trip.hop(a, b)) for a, b in pairwise(places) if a.city == b.city)
    return [Way(f"{a.name} to {b.name}", hop.length_km, hop.minutes, None, b.id) for a, b, hop in hops if hop.km]


def walks_in(itinerary: Itinerary, trip: "Trip") -> Iterator[tuple[Item, Place, Place]]:
    """Each walk between two known places, with its ends. A day that starts or ends with a walk does so at its bed."""
    bed = None
    for day in itinerary.days:
        tonight = next(iter(day.of_kind("stay")), None)
        items = [bed or tonight, *day.items, bed]
        for before, item, after in zip(items, day.items, items[2:], strict=False):
            if item.kind == "transfer" and item.mode == "walk":
                start, end = _place_of(before, item.origin, trip), _place_of(after, item.destination, trip)
                if start and end and start is not end:
                    yield item, start, end
        bed = tonight


def _place_of(item: Item | None, name: str | None, trip: "Trip") -> Place | None:
    place = trip.world.places.get(item.source or "") if item else None
    return place if place and place.lat is not None and place.lon is not None and name in (None, place.name) else None


def steps_on_walks(itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
    """A walk that is shorter than the shortest way with no steps has some. Beyond the streets, nobody knows."""
    unknown = []
    for item, start, end in walks_in(itinerary, trip):
        level = trip.walk(start, end)
        if level is None:
            unknown.append(end.name)
        elif level.minutes >= DAY or (item.path and (item.km or 0) < level.length_km - _ROUNDING_KM):
            yield Finding(f"the walk from {start.name} to {end.name} has steps", end.id)
    if unknown:
        yield doubt(f"the data has no streets for the walks to {listed(unknown)}, which may have steps")
