"""Lays a walk out as a small map: north is up, and both axes share one scale."""

import itertools
import math
from dataclasses import dataclass
from typing import NamedTuple

from triflow_graph.export.positions import Waypoint

WIDTH, HEIGHT = 360, 300
PIN_RADIUS = 11
_MARGIN = 30
_FOOT = 14  # kept clear for the scale bar
_KM_A_DEGREE = 111.195
_LEAST_KM_ACROSS = 0.4
_FAR_OFF = 2.5  # an airport this many spans of the town away would shrink the town to a dot


class Marker(NamedTuple):
    """The stop is at `x`, `y`; its badge sits at `badge_x`, `badge_y`, clear of the others."""

    x: float
    y: float
    badge_x: float
    badge_y: float
    kind: str
    number: int | None
    name: str


class Segment(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    heading: float | None  # degrees, for an arrow; None if there is no room for one


@dataclass(frozen=True)
class RouteMap:
    pins: list[Marker]
    segments: list[Segment]
    scale_length: float
    scale_label: str
    off_map: list[str]


def route_map(walk: list[Waypoint]) -> RouteMap | None:
    """None if the walk has no sight or meal to show."""
    if not any(point.number for point in walk):
        return None
    flat = _flatten(walk)
    framed = _framed(walk, flat)
    (west, east), (north, south) = _bounds([flat[index] for index in framed])
    scale = min(
        (WIDTH - 2 * _MARGIN) / max(east - west, _LEAST_KM_ACROSS),
        (HEIGHT - _FOOT - 2 * _MARGIN) / max(south - north, _LEAST_KM_ACROSS),
    )
    spots = [
        (WIDTH / 2 + (x - (west + east) / 2) * scale, (HEIGHT - _FOOT) / 2 + (y - (north + south) / 2) * scale)
        for x, y in flat
    ]
    bar_km = _round_length(WIDTH / 3.5 / scale)
    return RouteMap(
        pins=_pins([(walk[index], spots[index]) for index in framed]),
        segments=[_segment(a, b) for a, b in itertools.pairwise(spots) if a != b],
        scale_length=bar_km * scale,
        scale_label=f"{bar_km:,.0f} km" if bar_km >= 1 else f"{bar_km * 1000:.0f} m",
        off_map=list(dict.fromkeys(point.name for index, point in enumerate(walk) if index not in framed)),
    )


def _flatten(walk: list[Waypoint]) -> list[tuple[float, float]]:
    """Kilometres east and south of the first point, also across the 180th meridian."""
    first = walk[0].at
    narrowing = math.cos(math.radians(sum(point.at.lat for point in walk) / len(walk)))
    degrees = [((point.at.lon - first.lon + 180) % 360 - 180, first.lat - point.at.lat) for point in walk]
    return [(east * narrowing * _KM_A_DEGREE, south * _KM_A_DEGREE) for east, south in degrees]


def _bounds(spots: list[tuple[float, float]]) -> list[tuple[float, float]]:
    return [(min(axis), max(axis)) for axis in zip(*spots, strict=True)]


def _framed(walk: list[Waypoint], flat: list[tuple[float, float]]) -> list[int]:
    (west, east), (north, south) = _bounds([spot for point, spot in zip(walk, flat, strict=True) if point.number])
    middle, reach = ((west + east) / 2, (north + south) / 2), _FAR_OFF * max(east - west, south - north, 1)
    return [index for index, spot in enumerate(flat) if math.dist(spot, middle) <= reach]


def _round_length(km: float) -> float:
    power = 10.0 ** math.floor(math.log10(km))
    return max(step * power for step in (1, 2, 5) if step == 1 or step * power <= km)


def _segment(a: tuple[float, float], b: tuple[float, float]) -> Segment:
    heading = math.degrees(math.atan2(b[1] - a[1], b[0] - a[0]))
    return Segment(*a, *b, heading if math.dist(a, b) > 4 * PIN_RADIUS else None)


def _pins(points: list[tuple[Waypoint, tuple[float, float]]]) -> list[Marker]:
    pins: list[Marker] = []
    for point, (x, y) in points:
        if point.number is None and any((pin.x, pin.y, pin.number) == (x, y, None) for pin in pins):
            continue  # back at the bed or the station
        kind = "stay" if point.is_bed else point.item.kind if point.number and point.item else "leg"
        pins.append(Marker(x, y, *_clear_spot(x, y, pins), kind, point.number, point.name))
    return pins


def _clear_spot(x: float, y: float, pins: list[Marker]) -> tuple[float, float]:
    """The nearest spot on the map at which a badge hides no other."""
    for radius, turn in itertools.product(range(0, 120, 4), range(12)):
        across, down = x + radius * math.cos(turn * math.pi / 6), y + radius * math.sin(turn * math.pi / 6)
        inside = PIN_RADIUS < across < WIDTH - PIN_RADIUS and PIN_RADIUS < down < HEIGHT - _FOOT - PIN_RADIUS
        if inside and all(math.dist((across, down), (pin.badge_x, pin.badge_y)) > 2 * PIN_RADIUS + 1 for pin in pins):
            return across, down
    return x, y
