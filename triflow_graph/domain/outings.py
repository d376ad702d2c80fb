"""Sights so far from town that they are a day out."""

from triflow_graph.domain.marks import BY_BOAT
from triflow_graph.domain.places import Place, km_between
from triflow_graph.domain.trip import Trip

_FAR_KM = 35


def is_far_out(trip: Trip, place: Place) -> bool:
    if place.kind != "sight" or not trip.policy.minds_comfort:
        return False
    return (km_between(trip.world.cities[place.city], place) or 0) > _FAR_KM


def is_a_boat_trip(place: Place) -> bool:
    """A sight on an island, or an excursion that a guide lists with its quay."""
    return place.kind == "sight" and (BY_BOAT in place.extra or place.category == "excursion")
