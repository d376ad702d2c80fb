"""Walks along the streets that a pack holds. Beyond them, the estimate stands."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
import polyline

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.facts import Moving
from triflow_graph.domain.hops import WALKING_KMH, Hop, walk_over
from triflow_graph.domain.places import Point, km_between
from triflow_graph.domain.travel import straight_km
from triflow_graph.travel.streets.sheets import MapSheet
from triflow_graph.travel.walking import EstimatedWalks, Floats

if TYPE_CHECKING:
    from triflow_graph.travel.streets.doorsteps import Doorstep, LatLonPair
    from triflow_graph.travel.streets.network import StreetNetwork

_MINUTES_A_KM = 60 / WALKING_KMH
_NO_WAY_KM = DAY / _MINUTES_A_KM  # longer than any party walks
_WALKS_REMEMBERED = 10_000


class StreetWalks:
    """A walk keeps to one sheet: the first of `sheets` whose streets reach both of its ends."""

    def __init__(self, sheets: Sequence[MapSheet]) -> None:
        self._sheets = sheets
        self._measured: Callable[..., tuple[float, str | None] | None] = lru_cache(_WALKS_REMEMBERED)(self._measure)

    def walk(self, start: Point, end: Point, moving: Moving, *, traced: bool = False) -> Hop:
        """Where the streets reach both ends and do not join them, the walk takes all day."""
        km = km_between(start, end) or 0
        measured = self._measured((start.lat, start.lon), (end.lat, end.lon), km, moving.step_free, traced)
        if measured is None:
            return walk_over(km, moving)
        way_km, path = measured
        return walk_over(km, moving, way_km * _MINUTES_A_KM)._replace(way_km=way_km, path=path)

    def _measure(
        self, start: "LatLonPair", end: "LatLonPair", straight: float, step_free: bool, traced: bool
    ) -> tuple[float, str | None] | None:
        for sheet in self._sheets:
            if not (sheet.holds(*start) and sheet.holds(*end)):
                continue
            network = sheet.network(step_free)
            first, last = network.doorsteps.of([start, end])
            if first is None or last is None:
                continue
            if straight <= first.aside_km + last.aside_km:  # nearer to each other than to the street
                return straight, _encoded([start, end]) if traced else None
            km = network.km(first, last)
            if math.isinf(km):
                return _NO_WAY_KM, None
            return max(km, straight), _encoded([start, *network.path(first, last), end]) if traced else None
        return None

    def minutes(self, starts: Sequence[Point], ends: Sequence[Point], moving: Moving, most: float) -> Floats:
        minutes = EstimatedWalks().minutes(starts, ends, moving, math.inf)
        pace = _MINUTES_A_KM * moving.slowness
        straight = straight_km(starts, ends)
        is_open = straight <= most / pace
        for sheet in self._sheets:
            rows, firsts = _on_the_streets(sheet, starts, np.flatnonzero(is_open.any(axis=1)), moving)
            if not rows:
                continue
            columns, lasts = _on_the_streets(sheet, ends, np.flatnonzero(is_open[rows].any(axis=0)), moving)
            if columns:
                block = np.ix_(rows, columns)
                km = _km_between_all(sheet.network(moving.step_free), firsts, lasts, straight[block], most / pace)
                minutes[block] = np.where(is_open[block], km * pace, minutes[block])
                is_open[block] = False
        return np.where(minutes <= most, minutes, np.inf)


def _on_the_streets(
    sheet: MapSheet, points: Sequence[Point], wanted: np.ndarray, moving: Moving
) -> tuple[list[int], list["Doorstep"]]:
    """The indices of the wanted points that the sheet's streets reach, and their doorsteps."""
    spots = {}
    for index in wanted.tolist():
        lat, lon = points[index].lat, points[index].lon
        if lat is not None and lon is not None and sheet.holds(lat, lon):
            spots[index] = lat, lon
    if not spots:
        return [], []
    doorsteps = sheet.network(moving.step_free).doorsteps.of(list(spots.values()))
    found = {index: doorstep for index, doorstep in zip(spots, doorsteps, strict=True) if doorstep}
    return list(found), list(found.values())


def _km_between_all(
    network: "StreetNetwork", firsts: list["Doorstep"], lasts: list["Doorstep"], straight: Floats, most_km: float
) -> Floats:
    asides = np.add.outer([one.aside_km for one in firsts], [one.aside_km for one in lasts])
    return np.where(straight <= asides, straight, np.maximum(straight, network.km_between_all(firsts, lasts, most_km)))


def _encoded(points: list["LatLonPair"]) -> str:
    rounded = [(round(lat, 5), round(lon, 5)) for lat, lon in points]
    moved = [point for index, point in enumerate(rounded) if index and point != rounded[index - 1]]
    return polyline.encode([rounded[0], *(moved or rounded[-1:])])
