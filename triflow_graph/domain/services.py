"""Finds the flights and trains that a traveller names."""

from collections.abc import Iterator
from itertools import permutations

from triflow_graph.domain.places import Leg
from triflow_graph.domain.trip import Trip


def legs_called(trip: Trip, words: str) -> list[Leg]:
    """The legs that have this id or this number."""
    if leg := trip.world.legs.get(words):
        return [leg]
    found = [leg for leg in trip.world.legs.values() if leg.number == words]
    if not found and any(map(str.isdigit, words)) and not trip.named(words):
        found = [leg for leg in _rides(trip) if leg.number == words]
    return found


def _rides(trip: Trip) -> Iterator[Leg]:
    """Every ride of a stored timetable that the trip might take."""
    request, timetable = trip.request, trip.world.timetable
    if timetable is None:
        return
    ways = [(*pair, date) for pair in permutations(trip.stopovers, 2) for date in trip.dates]
    for city in trip.bases:
        ways += [(request.origin or city, city, request.start), (city, request.finish or city, request.end)]
    for way in ways:
        yield from timetable.direct(*way)
        yield from (leg for chain in timetable.with_changes(*way) for leg in chain.legs)
