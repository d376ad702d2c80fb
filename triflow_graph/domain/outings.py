"""Sights so far from town that they are a day out."""

from triflow_graph.domain.places import Place, km_between
from triflow_graph.domain.trip import Trip

_FAR_KM = 35


def is_far_out(trip: Trip, place: Place) -> bool:
    if place.kind != "sight" or not trip.policy.minds_comfort:
        return False
    return (km_between(trip.world.cities[place.city], place) or 0) > _FAR_KM
