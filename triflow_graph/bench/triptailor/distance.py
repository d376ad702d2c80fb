"""The benchmark's route distance: the mean length of a hop within a day."""

import math
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from triflow_graph.bench.triptailor.formats import QueryRow, TailorPlan
from triflow_graph.bench.triptailor.matching import GROUPS, match, match_activity

LonLat = tuple[float, float]

_EQUATOR_KM, _FLATTENING = 6378.137, 1 / 298.257223563  # WGS-84


class Distances(NamedTuple):
    hotel_to_hotel: float
    meals_and_visits: float
    visits: float


def geodesic_km(a: LonLat, b: LonLat) -> float:
    """Lambert's formula, which is within about a part in 100,000 of the true geodesic at these lengths."""
    one, two = (math.atan((1 - _FLATTENING) * math.tan(math.radians(lat))) for lat in (a[0], b[0]))
    middle, half = (one + two) / 2, (two - one) / 2
    haversine = math.sin(half) ** 2 + math.cos(one) * math.cos(two) * math.sin(math.radians(b[1] - a[1]) / 2) ** 2
    angle = 2 * math.asin(math.sqrt(min(1.0, haversine)))
    if not 0 < haversine < 1:
        return _EQUATOR_KM * angle
    x = (angle - math.sin(angle)) * (math.sin(middle) * math.cos(half)) ** 2 / (1 - haversine)
    y = (angle + math.sin(angle)) * (math.cos(middle) * math.sin(half)) ** 2 / haversine
    return _EQUATOR_KM * (angle - _FLATTENING / 2 * (x + y))


def _position(row: QueryRow | None) -> LonLat:
    """Raises LookupError for a place that is unmatched or has no position."""
    try:
        lat, lon = float((row or {})["latitude"]), float((row or {})["longitude"])
    except (TypeError, ValueError) as error:
        raise LookupError from error
    if not math.isfinite(lat + lon):
        raise LookupError
    return lat, lon


def route_distances(plan: TailorPlan, entry: QueryRow) -> Distances | None:
    """None unless the hotel and every stop match a candidate with a position."""
    try:
        hotel = _position(match(plan.hotel[0].name, entry, "hotel"))
        days = [
            [(one.action, _position(match_activity(one, entry))) for one in day if one.action in GROUPS]
            for day in plan.itinerary.values()
        ]
    except LookupError:
        return None
    return Distances(
        _mean_hop([[hotel, *(at for _, at in day), hotel] for day in days]),
        _mean_hop([[at for _, at in day] for day in days]),
        _mean_hop([[at for action, at in day if action == "sightseeing"] for day in days]),
    )


def _mean_hop(days: list[list[LonLat]]) -> float:
    return fmean([geodesic_km(a, b) for day in days for a, b in pairwise(day)] or [0])
