"""Says when the data behind a plan is old, or covers only part of a city."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.marks import datasets_of
from triflow_graph.domain.trip import Trip
from triflow_graph.text.lists import joined

_OLD_DAYS = 730
_ENOUGH_TO_TELL = 40
_SAMPLE = 4000  # of a large city's places
_RIM = 0.06  # of the box's width or height
_CROWDED_RIM = 0.025  # of the places; a town that ends by itself has almost none so far out
_WHOLE_CITY_KM = 15
_KM_A_DEGREE = 111.2
_A_CITY_OF_PLACES, _NEXT_TO_NONE = 500, 1
# Sorts of place that every city has, each with its name and the least share of a whole map that it makes up.
_IN_EVERY_CITY = {
    "restaurant": ("restaurants", 0.01),
    "cafe": ("cafés", 0.01),
    "park": ("parks", 0.005),
    "museum": ("museums", 0.002),
}


def data_notes(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    """For each city of the plan that came from a map."""
    places = trip.world.places
    used = [places[item.source] for item in itinerary.items() if item.source and item.source in places]
    for city in dict.fromkeys(place.city for place in used):
        if not trip.world.cities[city].dataset.startswith("osm:"):
            continue
        if size := _size_if_cut(trip, city):
            yield f"The data covers only part of {city}, about {size}, so sights beyond that are missing."
        if lacking := _sorts_lacking(trip, city):
            yield f"The data covers only part of {city}: it has {joined(lacking)}, so well-known places may be missing."
        sources = (trip.world.datasets.get(one) for place in used if place.city == city for one in datasets_of(place))
        oldest = min((source.date for source in sources if source and source.date), default=None)
        if oldest and (trip.request.start - oldest).days > _OLD_DAYS:
            yield f"The data for {city} is old, from {oldest:%B %Y}: places may have closed or changed their hours."


def _sorts_lacking(trip: Trip, city: str) -> list[str]:
    """A large map with next to none of a common sort was downloaded by tag. Lists the sorts that are scarce in it."""
    shelves = (trip.world.places_in(city, kind) for kind in ("sight", "restaurant", "lodging"))
    counts = Counter(place.category for shelf in shelves for place in shelf)
    total = counts.total()
    if total < _A_CITY_OF_PLACES or all(counts[sort] > _NEXT_TO_NONE for sort in _IN_EVERY_CITY):
        return []
    scarce = ((name, counts[sort]) for sort, (name, share) in _IN_EVERY_CITY.items() if counts[sort] < share * total)
    return [f"hardly any {name}" if count else f"no {name}" for name, count in scarce]


def _size_if_cut(trip: Trip, city: str) -> str | None:
    """A town thins out towards its edges. A piece cut out of one is crowded up to at least two of them."""
    tables = trip.world.places_in(city, "restaurant")
    mapped = [place for place in tables[:: 1 + len(tables) // _SAMPLE] if place.dataset.startswith("osm:")]
    spots = np.array([(place.lat, place.lon) for place in mapped if place.lat is not None], dtype=float)
    if len(spots) < _ENOUGH_TO_TELL:
        return None
    low, high = spots.min(axis=0), spots.max(axis=0)
    rim = _RIM * (high - low)
    on_rims = np.concatenate([(spots <= low + rim).sum(axis=0), (spots >= high - rim).sum(axis=0)])
    sides = (high - low) * _KM_A_DEGREE * (1, math.cos(math.radians(low[0])))
    if (on_rims >= max(4, _CROWDED_RIM * len(spots))).sum() < 2 or sides.min() > _WHOLE_CITY_KM:
        return None
    return joined((f"{side:.1f}" for side in sorted(sides)), "by") + " km"
