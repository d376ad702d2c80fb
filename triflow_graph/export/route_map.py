"""Lays a day's route out as a map: north is up, and both axes share one scale."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from triflow_graph.export.basemap import Basemap
from triflow_graph.export.map_names import MapName, Spot2D, choose_names
from triflow_graph.export.positions import Position, WayPart, Waypoint, stretches, stretches_of
from triflow_graph.travel.streets.lines import Plane

WIDTH = 400
PIN_RADIUS = 11
_LOWEST, _HIGHEST = 290, 420
_MARGIN, _LEAST_MARGIN = 34, 20
_FOOT = 14  # kept clear for the scale bar
_LEAST_METRES_ACROSS = 400
_FAR_OFF = 2.5  # an airport this many spans of the town away would shrink the town to a dot
_BETWEEN_ARROWS = 90
_ROUTE_SAMPLES = 300


class Marker(NamedTuple):
    """The stop is at `x`, `y`; its badge sits at `badge_x`, `badge_y`, clear of the others."""

    x: float
    y: float
    badge_x: float
    badge_y: float
    kind: str
    number: int | None
    name: str


class Arrow(NamedTuple):
    x: float
    y: float
    heading: float


class Trail(NamedTuple):
    """A stretch on the map. `data` is that of an SVG path."""

    stretch: WayPart
    data: str
    ends: tuple[Spot2D, Spot2D]
    middle: Spot2D
    arrows: list[Arrow]


@dataclass(frozen=True)
class _View:
    """From degrees to the map's units. `scale` is in units a metre, and `origin` is where the plane's own lies."""

    plane: Plane
    scale: float
    origin: Spot2D
    height: int

    def of(self, positions: Sequence[Position]) -> list[Spot2D]:
        return [(x, y) for x, y in (_flat(self.plane, positions) * self.scale + self.origin).tolist()]


@dataclass(frozen=True)
class RouteMap:
    """`scale` and `origin` place the basemap, whose units are metres."""

    height: int
    scale: float
    origin: Spot2D
    basemap: Basemap | None
    pins: list[Marker]
    trails: list[Trail]
    names: list[MapName]
    scale_length: float
    scale_label: str
    off_map: list[str]

    @property
    def runs_off_the_basemap(self) -> bool:
        """Whether some of the view lies beyond the map data."""
        if self.basemap is None:
            return False
        right, bottom = np.array(self.basemap.size) * self.scale + self.origin
        return bool(max(*self.origin, WIDTH - right, self.height - bottom) > 1)


def route_map(walk: list[Waypoint], basemaps: Sequence[Basemap] = ()) -> RouteMap | None:
    """On the basemap that holds most of it. None if the walk has no sight or meal to show."""
    if not any(point.number for point in walk):
        return None
    held = {one: sum(one.holds(point.at) for point in walk) for one in basemaps}
    basemap = max((one for one in held if held[one]), key=held.__getitem__, default=None)
    plane = basemap.plane if basemap else Plane(*walk[0].at)
    framed = _framed(walk, plane)
    ways = stretches(walk)
    taken = [way for index in framed if index - 1 in framed for way in stretches_of(walk[index].approach)]
    view = _view_of(
        [*(walk[index].at for index in framed), *(at for way in taken for at in way.points)], plane, basemap
    )
    spots = view.of([point.at for point in walk])
    pins = _pins([(walk[index], spots[index]) for index in framed], view.height)
    lines = [shapely.LineString(view.of(way.points)) for way in ways]
    trails = [_trail(way, line) for way, line in zip(ways, lines, strict=True) if line.length]
    bar = _round_length(WIDTH / 4 / view.scale)
    return RouteMap(
        height=view.height,
        scale=view.scale,
        origin=view.origin,
        basemap=basemap,
        pins=pins,
        trails=trails,
        names=_names(basemap, view, pins, trails, lines) if basemap else [],
        scale_length=bar * view.scale,
        scale_label=f"{bar / 1000:,.0f} km" if bar >= 1000 else f"{bar:.0f} m",
        off_map=list(dict.fromkeys(point.name for index, point in enumerate(walk) if index not in framed)),
    )


def _flat(plane: Plane, positions: Sequence[Position]) -> np.ndarray:
    """Metres east and south."""
    return np.asarray(plane.metres(positions) * (1, -1))


def _framed(walk: list[Waypoint], plane: Plane) -> list[int]:
    flat = _flat(plane, [point.at for point in walk])
    stops = flat[[point.number is not None for point in walk]]
    middle, reach = (stops.min(axis=0) + stops.max(axis=0)) / 2, _FAR_OFF * max(*np.ptp(stops, axis=0), 1000)
    return [index for index, spot in enumerate(flat) if math.dist(spot, middle) <= reach]


def _view_of(positions: list[Position], plane: Plane, basemap: Basemap | None) -> _View:
    """As tall as the route's shape asks, within limits."""
    flat = _flat(plane, positions)
    across, down = np.maximum(np.ptp(flat, axis=0), _LEAST_METRES_ACROSS).tolist()
    borders = 2 * _MARGIN + _FOOT
    scale = min((WIDTH - 2 * _MARGIN) / across, (_HIGHEST - borders) / down)
    height = max(_LOWEST, round(down * scale + borders))
    low, high, size = flat.min(axis=0) * scale, flat.max(axis=0) * scale, np.array([WIDTH, height])
    origin = (size - (0, _FOOT) - low - high) / 2
    if basemap:  # slide onto the map data, as far as the route allows
        farthest = size - np.array(basemap.size) * scale
        origin = np.clip(origin, np.minimum(farthest, 0), np.maximum(farthest, 0))
        origin = np.clip(origin, _LEAST_MARGIN - low, size - (0, _FOOT) - _LEAST_MARGIN - high)
    return _View(plane, scale, tuple(origin.tolist()), height)


def _round_length(metres: float) -> float:
    power = 10.0 ** math.floor(math.log10(metres))
    return max(step * power for step in (1, 2, 5) if step == 1 or step * power <= metres)


def _trail(way: WayPart, line: shapely.LineString) -> Trail:
    points = list(line.coords)
    count = min(8, round(line.length / _BETWEEN_ARROWS)) if not way.line else 0
    arrows = []
    for along in ((index + 0.5) / count * line.length for index in range(count)):
        before, at, after = (line.interpolate(along + step) for step in (-2, 0, 2))
        arrows.append(Arrow(at.x, at.y, math.degrees(math.atan2(after.y - before.y, after.x - before.x))))
    data = "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points)
    return Trail(way, data, (points[0], points[-1]), line.interpolate(0.5, normalized=True).coords[0], arrows)


def _names(
    basemap: Basemap, view: _View, pins: list[Marker], trails: list[Trail], lines: list[shapely.LineString]
) -> list[MapName]:
    (left, top), scale, (width, height) = view.origin, view.scale, basemap.size
    spots = [
        spot._replace(x=left + spot.x * scale, y=top + spot.y * scale, room=spot.room * scale, bend=spot.bend * scale)
        for spot in basemap.name_spots
        if 0 < spot.x < width and 0 < spot.y < height
    ]
    taken = [(pin.badge_x, pin.badge_y) for pin in pins] + [trail.middle for trail in trails if trail.stretch.line]
    route = shapely.MultiLineString([line for line in lines if line.length])
    samples = shapely.line_interpolate_point(route, np.linspace(0, 1, _ROUTE_SAMPLES), normalized=True)
    return choose_names(spots, taken, [*taken, *shapely.get_coordinates(samples)], (WIDTH, view.height))


def _pins(points: list[tuple[Waypoint, Spot2D]], height: int) -> list[Marker]:
    pins: list[Marker] = []
    for point, (x, y) in points:
        if point.number is None and any(math.dist((pin.x, pin.y), (x, y)) < 1 and not pin.number for pin in pins):
            continue  # back at the bed or the station
        kind = "stay" if point.is_bed else point.item.kind if point.number and point.item else "leg"
        pins.append(Marker(x, y, *_clear_spot(x, y, pins, height), kind, point.number, point.name))
    return pins


def _clear_spot(x: float, y: float, pins: list[Marker], height: int) -> Spot2D:
    """The nearest spot on the map at which a badge hides no other."""
    for radius, turn in itertools.product(range(0, 120, 4), range(12)):
        across, down = x + radius * math.cos(turn * math.pi / 6), y + radius * math.sin(turn * math.pi / 6)
        inside = PIN_RADIUS < across < WIDTH - PIN_RADIUS and PIN_RADIUS < down < height - _FOOT - PIN_RADIUS
        if inside and all(math.dist((across, down), (pin.badge_x, pin.badge_y)) > 2 * PIN_RADIUS + 1 for pin in pins):
            return across, down
    return x, y
