"""Plane geometry for map features, which are small enough for it."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

KM_PER_DEGREE = 111.2
_COURTYARD_KM = 0.1


class LatLon(NamedTuple):
    lat: float
    lon: float

    def km_to(self, other: "LatLon") -> float:
        east = (other.lon - self.lon + 180) % 360 - 180
        return KM_PER_DEGREE * math.hypot(other.lat - self.lat, east * math.cos(math.radians(self.lat)))


class Box(NamedTuple):
    south: float
    west: float
    north: float
    east: float

    @classmethod
    def around(cls, spots: Iterable[LatLon]) -> "Box":
        lats, lons = zip(*spots, strict=True)
        return cls(min(lats), min(lons), max(lats), max(lons))

    @property
    def middle(self) -> LatLon:
        return LatLon((self.south + self.north) / 2, (self.west + self.east) / 2)

    @property
    def hectares(self) -> float:
        corner = LatLon(self.south, self.west)
        return 100 * corner.km_to(LatLon(self.north, self.west)) * corner.km_to(LatLon(self.south, self.east))

    def widened(self, degrees: float) -> "Box":
        return Box(self.south - degrees, self.west - degrees, self.north + degrees, self.east + degrees)

    def holds(self, spot: LatLon) -> bool:
        return self.south <= spot.lat <= self.north and self.west <= spot.lon <= self.east


class Boundary:
    """The ways of a feature, in any order and direction. It is `closed` if they join into rings."""

    def __init__(self, lines: Sequence[Sequence[LatLon]], whole: bool = True) -> None:
        self._lines = [line for line in lines if line]
        self.box = Box.around(spot for line in self._lines for spot in line)
        ends = Counter(end for line in self._lines for end in (line[0], line[-1]))
        self.closed = whole and self.box.hectares > 0 and all(count % 2 == 0 for count in ends.values())

    @property
    def middle(self) -> LatLon:
        """Of the area; or, for a line such as a wall, a point on it; or, of scattered parts, that of the largest."""
        middle = self.box.middle
        if self.closed and (not self._is_scattered or self.holds(middle)):
            return middle
        nearest = min((spot for line in self._lines for spot in line), key=middle.km_to)
        if not self._is_scattered:
            return nearest
        return middle if nearest.km_to(middle) <= _COURTYARD_KM else self._rings[0].middle

    @property
    def hectares(self) -> float:
        """Of the box around it, less the ground between scattered parts."""
        return (
            min(self.box.hectares, sum(ring.hectares for ring in self._rings))
            if self._is_scattered
            else self.box.hectares
        )

    @property
    def _is_scattered(self) -> bool:
        return len(self._rings) == len(self._lines) > 1

    @cached_property
    def _rings(self) -> list[Box]:
        """Around each line that closes by itself, largest first."""
        boxes = (Box.around(line) for line in self._lines if line[0] == line[-1])
        return sorted(boxes, key=lambda box: -box.hectares)

    @cached_property
    def _edges(self) -> np.ndarray:
        return np.array([(*a, *b) for line in self._lines for a, b in pairwise(line)]).reshape(-1, 4)

    def holds(self, spot: LatLon) -> bool:
        if not self.closed or not self.box.holds(spot):
            return False
        edges = self._edges
        lat_a, lon_a, lat_b, lon_b = edges[(edges[:, 0] > spot.lat) != (edges[:, 2] > spot.lat)].T
        crossings = lon_a + (spot.lat - lat_a) / (lat_b - lat_a) * (lon_b - lon_a) > spot.lon
        return bool(crossings.sum() % 2)
