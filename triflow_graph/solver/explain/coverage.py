"""Says when the data behind a plan is old, or covers only part of a city."""

import math
from collections.abc import Iterator

import numpy as np

from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.marks import datasets_of
from triflow_graph.domain.trip import Trip
from triflow_graph.text.lists import joined

_OLD_DAYS = 730
_ENOUGH_TO_TELL = 40
_RIM = 0.06  # of the box's width or height
_CROWDED_RIM = 0.025  # of the places; a town that ends by itself has almost none so far out
_WHOLE_CITY_KM = 15
_KM_A_DEGREE = 111.2


def data_notes(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    """For each city of the plan that came from a map."""
    places = trip.world.places
    used = [places[item.source] for item in itinerary.items() if item.source and item.source in places]
    for city in dict.fromkeys(place.city for place in used):
        if not trip.world.cities[city].dataset.startswith("osm:"):
            continue
        if size := _size_if_cut(trip, city):
            yield f"The data covers only part of {city}, about {size}, so sights beyond that are missing."
        sources = (trip.world.datasets.get(one) for place in used if place.city == city for one in datasets_of(place))
        oldest = min((source.date for source in sources if source and source.date), default=None)
        if oldest and (trip.request.start - oldest).days > _OLD_DAYS:
            yield f"The data for {city} is old, from {oldest:%B %Y}: places may have closed or changed their hours."


def _size_if_cut(trip: Trip, city: str) -> str | None:
    """A town thins out towards its edges. A piece cut out of one is crowded up to at least two of them."""
    mapped = [place for place in trip.world.places_in(city, "restaurant") if place.dataset.startswith("osm:")]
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
