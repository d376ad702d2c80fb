"""A result's backdrop, made ready to draw: one path for each kind of line, and the spots where a name may stand."""

import math
from base64 import b64decode
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from triflow_graph.domain.result import Backdrop
from triflow_graph.export.positions import Position
from triflow_graph.travel.streets.lines import Drawn, Lines, Plane

_AREAS = (Drawn.PARK, Drawn.WATER, Drawn.SQUARE)
_STRAIGHT_WITHIN_METRES = (4, 12, 32)  # a bend that shows from near by is a straight stretch from afar
_SHORTEST_NAMED_METRES = 35
_METRES_BETWEEN_SPOTS = 70
_LONGEST_NAME = 36


class NameSpot(NamedTuple):
    """In metres east and south. `room` is how long the name may be, and `bend` how far the street strays."""

    name: str
    kind: Drawn
    x: float
    y: float
    angle: float
    room: float
    bend: float = 0


@dataclass(frozen=True, eq=False)
class Basemap:
    """Its coordinates are metres east and south of its plane's origin."""

    bounds: tuple[float, float, float, float]
    lines: Lines

    @cached_property
    def plane(self) -> Plane:
        """About its north-west corner."""
        return Plane(self.bounds[2], self.bounds[1])

    @cached_property
    def size(self) -> tuple[float, float]:
        """Its width and its height."""
        east, north = self.plane.metres([(self.bounds[0], self.bounds[3])])[0]
        return abs(east), abs(north)

    def holds(self, spot: Position) -> bool:
        """Whether the spot is on this map."""
        south, west, north, east = self.bounds
        return south <= spot.lat <= north and west <= spot.lon <= east

    @cached_property
    def _shapes(self) -> list[np.ndarray]:
        return np.split(self.plane.metres(self.lines.points) * (1, -1), self.lines.firsts[1:])

    @cached_property
    def layers(self) -> dict[str, str]:
        """By the name of each kind that it has, the data of an SVG path."""
        kinds = {kind: np.flatnonzero(self.lines.kinds == kind) for kind in Drawn}
        return {
            kind.name.lower(): "".join(_path(self._shapes[index]) for index in found)
            for kind, found in kinds.items()
            if len(found)
        }

    @cached_property
    def name_spots(self) -> list[NameSpot]:
        """Along the straight stretches of streets, and amid parks, squares and waters."""
        spots: list[NameSpot] = []
        for name, kind, shape in zip(self.lines.names, self.lines.kinds.tolist(), self._shapes, strict=False):
            if 0 < len(name) <= _LONGEST_NAME and kind < len(Drawn):
                spots += (_amid if kind in _AREAS else _along)(name, Drawn(kind), shape)
        return spots


def basemaps(backdrops: Iterable[Backdrop]) -> list[Basemap]:
    """One that is damaged is left out, so the page still shows the plan."""
    found = []
    for backdrop in backdrops:
        try:
            found.append(Basemap(backdrop.bounds, Lines.unpacked(b64decode(backdrop.lines))))
        except ValueError:
            continue
    return found


def _path(shape: np.ndarray) -> str:
    """To the metre, and each point as its step from the last, which keeps the page small."""
    x, y, *steps = np.diff(np.rint(shape).astype(int), axis=0, prepend=0).ravel().tolist()
    return f"M{x} {y}l{' '.join(map(str, steps))}".replace(" -", "-")


def _along(name: str, kind: Drawn, shape: np.ndarray) -> Iterator[NameSpot]:
    line = shapely.LineString(shape)
    stretches: dict[tuple[tuple[float, float], tuple[float, float]], int] = {}
    for bend in reversed(_STRAIGHT_WITHIN_METRES):
        stretches |= dict.fromkeys(pairwise(line.simplify(bend, preserve_topology=False).coords), bend)
    for ((x1, y1), (x2, y2)), bend in stretches.items():
        length = math.hypot(x2 - x1, y2 - y1)
        if length < _SHORTEST_NAMED_METRES:
            continue
        angle = (math.degrees(math.atan2(y2 - y1, x2 - x1)) + 100) % 180 - 100  # never upside down
        count = 2 * min(20, int(length / _METRES_BETWEEN_SPOTS / 2)) + 1
        for share in ((index + 0.5) / count for index in range(count)):
            room = 2 * length * min(share, 1 - share)
            yield NameSpot(name, kind, x1 + share * (x2 - x1), y1 + share * (y2 - y1), angle, room, bend)


def _amid(name: str, kind: Drawn, shape: np.ndarray) -> Iterator[NameSpot]:
    if len(shape) < 4 or not shapely.LinearRing(shape).is_ccw:  # a hole, now that south is up
        return
    area = shapely.Polygon(shape)
    middle = area.point_on_surface()
    if not middle.is_empty:
        yield NameSpot(name, kind, middle.x, middle.y, 0, 1.3 * math.sqrt(area.area))
