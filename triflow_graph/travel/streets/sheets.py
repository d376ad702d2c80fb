"""One import's streets: a walking network and a drawn map of the same ground, each read when first needed."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np

from triflow_graph.travel.streets.lines import METRES_A_DEGREE, Drawn, Lines

if TYPE_CHECKING:
    from triflow_graph.travel.streets.network import StreetNetwork

Bounds = tuple[float, float, float, float]  # south, west, north and east
SheetPart = Literal["network", "drawing"]

_EDGE_DEGREES = 0.0005  # a house across the last street is still on the sheet
_LEAST_MARGIN_METRES, _MARGIN_SHARE = 900, 0.45
_NEAR_METRES = 450
_MOST_POINTS = 45_000
_LEAST_NEEDED_FIRST = (Drawn.PATH, Drawn.LANE, Drawn.SQUARE, Drawn.STREET, Drawn.RAIL, Drawn.PARK, Drawn.MAIN)


@dataclass(frozen=True, eq=False)
class MapSheet:
    """`dataset` is the id of its credit."""

    dataset: str
    bounds: Bounds
    read: Callable[[SheetPart], Lines]
    _networks: dict[bool, "StreetNetwork"] = field(default_factory=dict, init=False, repr=False)

    def holds(self, lat: float, lon: float) -> bool:
        """Whether the spot is on this ground."""
        south, west, north, east = self.bounds
        edge = _EDGE_DEGREES
        return south - edge <= lat <= north + edge and west - edge <= lon <= east + edge

    def network(self, step_free: bool) -> "StreetNetwork":
        """For a party that takes steps, or for one that does not."""
        if step_free not in self._networks:
            from triflow_graph.travel.streets.network import StreetNetwork  # SciPy is slow to import

            self._networks[step_free] = StreetNetwork(self.read("network"), step_free=step_free)
        return self._networks[step_free]

    @cached_property
    def _drawing(self) -> Lines:
        return self.read("drawing")

    def excerpt(self, spots: Sequence[tuple[float, float]]) -> tuple[Bounds, Lines]:
        """The map around the spots. If that is too much, the lesser kinds of line are kept only close to them."""
        lines, stops = self._drawing, np.array(spots)
        a_metre = np.array([1, 1 / math.cos(math.radians(stops[0, 0]))]) / METRES_A_DEGREE
        across = (np.ptp(stops, axis=0) / a_metre).max()
        margin = max(_LEAST_MARGIN_METRES, _MARGIN_SHARE * across) * a_metre
        low = np.maximum(stops.min(axis=0) - margin, self.bounds[:2])
        high = np.minimum(stops.max(axis=0) + margin, self.bounds[2:])
        lines = lines.only(_touch(lines, low, high))
        if len(lines.points) > _MOST_POINTS:
            reach = _NEAR_METRES * a_metre
            is_near = np.any([_touch(lines, stop - reach, stop + reach) for stop in stops], axis=0)
            lines = _thinned(lines, is_near)
        return (low[0], low[1], high[0], high[1]), lines


def _touch(lines: Lines, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    lowest, highest = lines.corners
    return np.asarray((lowest <= high).all(axis=1) & (highest >= low).all(axis=1))


def _thinned(lines: Lines, is_near: np.ndarray) -> Lines:
    kept = np.ones(len(lines), dtype=bool)
    for kind in _LEAST_NEEDED_FIRST:
        if lines.counts[kept & ~is_near].sum() > _MOST_POINTS:
            kept &= is_near | (lines.kinds != kind)
    return lines.only(kept)
