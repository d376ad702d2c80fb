"""Distances between stops, and the part of a line's shape that a ride covers."""

from typing import cast

import numpy as np

from triflow_graph.travel.timetable.ragged import Array

LatLon = tuple[float, float]

_EARTH_KM = 6371.0
_OFF_THE_SHAPE_KM = 0.15  # on average; a shape that is farther from the stops is not theirs
_DECIMALS = 5


def in_space(positions: Array) -> Array:
    """Latitudes and longitudes as kilometres in three dimensions, where near points are as far apart as on land."""
    lat, lon = np.radians(positions.astype(float)).T
    across = _EARTH_KM * np.cos(lat)
    return np.column_stack((across * np.cos(lon), across * np.sin(lon), _EARTH_KM * np.sin(lat)))


def km_apart(a: Array, b: Array) -> Array:
    """Between points in space, pair by pair."""
    return cast(Array, np.linalg.norm(a - b, axis=-1))


def path_along(shape: Array, stops: Array) -> list[LatLon]:
    """From the first of the stops to the last along the shape, which may be drawn either way, or else straight."""
    path = stops = stops[~np.isnan(stops).any(axis=1)]
    if len(shape) > 1 and len(stops) > 1:
        km, between = min((_fitted(way, stops) for way in (shape, shape[::-1])), key=lambda fit: fit[0])
        if km <= _OFF_THE_SHAPE_KM * len(stops):
            path = np.vstack((stops[:1], between, stops[-1:]))
    rounded = [(round(lat, _DECIMALS), round(lon, _DECIMALS)) for lat, lon in path.tolist()]
    return [point for index, point in enumerate(rounded) if index == 0 or point != rounded[index - 1]]


def _fitted(shape: Array, stops: Array) -> tuple[float, Array]:
    """How far in all the stops lie from the shape, taken in order, and its points between the first and the last.

    The nearest point alone would mislead on a line that loops or doubles back.
    """
    corners = in_space(shape)
    starts, sides = corners[:-1], np.diff(corners, axis=0)
    lengths = np.maximum((sides**2).sum(axis=1), 1e-12)
    totals = [np.zeros(len(sides))]  # for each stop and side, the least distance so far if the stop is on that side
    for stop in in_space(stops):
        along = np.clip(((stop - starts) * sides).sum(axis=1) / lengths, 0, 1)
        totals.append(np.minimum.accumulate(totals[-1]) + km_apart(starts + along[:, None] * sides, stop))
    first = last = int(totals[-1].argmin())
    for total in totals[-2:0:-1]:
        first -= int(total[first::-1].argmin())
    return float(totals[-1][last]), shape[first + 1 : last + 1]
