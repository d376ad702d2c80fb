"""Chooses the names that a map shows at each zoom, so that none hides another, a stop or the route."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import east_asian_width

import numpy as np

from triflow_graph.export.basemap import NameSpot
from triflow_graph.travel.streets.lines import Drawn

Spot2D = tuple[float, float]
_Cell = tuple[int, int]

_MOST_AT_ZOOM = {1: 60, 2: 90, 4: 120, 8: 150}
_LETTER_WIDTH = 4.9
_CELL = 7  # names are kept apart on a grid of this size
_AROUND_A_PIN, _AROUND_A_NAME, _FOOT = 2, 1, 3  # in cells
_OVERHANG = 1.3  # a name may be a little longer than its stretch
_MOST_BEND = 6
_BETWEEN_REPEATS = 260
_BESIDE_THE_ROUTE = 8
_RANKS = {Drawn.MAIN: 1, Drawn.WATER: 1, Drawn.PARK: 1, Drawn.STREET: 2, Drawn.SQUARE: 2}


class MapName(NamedTuple):
    """It is shown from `zoom` until the next, and `lift` above its spot."""

    text: str
    kind: str
    x: float
    y: float
    angle: float
    lift: float
    zoom: int


def choose_names(
    spots: Sequence[NameSpot], pins: Sequence[Spot2D], route: Sequence[Spot2D], size: Spot2D
) -> list[MapName]:
    """All in the map's own units. The streets of the route come first, and then the larger ones."""
    near = [spot for spot in spots if abs(spot.x / size[0] - 0.5) < 1 and abs(spot.y / size[1] - 0.5) < 1]
    if not near:
        return []
    to_route = _to_the_nearest(near, route)
    away = {spot: math.hypot(*offset) for spot, offset in to_route.items()}
    walked = {spot.name for spot in near if away[spot] < _BESIDE_THE_ROUTE and spot.kind >= Drawn.STREET}

    def rank(spot: NameSpot) -> tuple[bool, int, float]:
        is_in_view = 0 < spot.x < size[0] and 0 < spot.y < size[1]
        return not is_in_view, 0 if spot.name in walked else _RANKS.get(spot.kind, 3), away[spot] - spot.room

    names: list[MapName] = []
    near.sort(key=rank)
    for zoom, most in _MOST_AT_ZOOM.items():
        board = _Board(zoom, pins, size)
        for spot in near:
            if board.has_room_for(spot) and len(board.names) < most:
                board.offer(spot, _lift(spot, to_route[spot], zoom))
        names += board.names
    return names


def _to_the_nearest(spots: list[NameSpot], route: Sequence[Spot2D]) -> dict[NameSpot, Spot2D]:
    offsets = np.array(route) @ (1, 1j) - (np.array([(spot.x, spot.y) for spot in spots]) @ (1, 1j))[:, None]
    nearest = offsets[np.arange(len(spots)), abs(offsets).argmin(axis=1)].tolist()
    return {spot: (offset.real, offset.imag) for spot, offset in zip(spots, nearest, strict=True)}


def _lift(spot: NameSpot, to_route: Spot2D, zoom: int) -> float:
    """Just enough to set the name beside the route, on the side where it already is."""
    turn = math.radians(spot.angle)
    below = (to_route[1] * math.cos(turn) - to_route[0] * math.sin(turn)) * zoom
    if math.hypot(*to_route) > _BESIDE_THE_ROUTE or abs(below) > _BESIDE_THE_ROUTE:
        return 0
    return math.copysign(_BESIDE_THE_ROUTE, below) - below


@lru_cache(maxsize=4096)
def _width(name: str) -> float:
    return _LETTER_WIDTH * sum(2 if east_asian_width(letter) in "WF" else 1 for letter in name)


def _cell(x: float, y: float) -> _Cell:
    return int(x // _CELL), int(y // _CELL)


class _Board:
    """The names that stand at one zoom, and the cells that are taken."""

    def __init__(self, zoom: int, pins: Sequence[Spot2D], size: Spot2D) -> None:
        self.names: list[MapName] = []
        self._zoom, self._last_cell = zoom, _cell(*size)
        self._taken: set[_Cell] = set()
        self._named: dict[str, list[Spot2D]] = defaultdict(list)
        self._take((_cell(x * zoom, y * zoom) for x, y in pins), _AROUND_A_PIN)

    def has_room_for(self, spot: NameSpot) -> bool:
        """Whether its stretch is long and straight enough, and the name does not stand near by already."""
        zoom = self._zoom
        if _width(spot.name) > _OVERHANG * spot.room * zoom or spot.bend * zoom > _MOST_BEND * math.sqrt(zoom):
            return False
        return all(math.dist(other, (spot.x, spot.y)) * zoom > _BETWEEN_REPEATS for other in self._named[spot.name])

    def offer(self, spot: NameSpot, lift: float) -> None:
        """Sets the name there unless it would touch something."""
        turn, steps = math.radians(spot.angle), int(_width(spot.name) / _CELL) + 1
        across, down = math.cos(turn), math.sin(turn)
        x, y = spot.x * self._zoom + lift * down, spot.y * self._zoom - lift * across
        cells = {_cell(x + n * across * _CELL / 2, y + n * down * _CELL / 2) for n in range(-steps, steps + 1)}
        if self._taken.isdisjoint(cells) and not (self._zoom == 1 and self._is_cut_by_the_edge(cells)):
            self._take(cells, _AROUND_A_NAME)
            self._named[spot.name].append((spot.x, spot.y))
            self.names.append(MapName(spot.name, spot.kind.name.lower(), spot.x, spot.y, spot.angle, lift, self._zoom))

    def _is_cut_by_the_edge(self, cells: set[_Cell]) -> bool:
        columns, rows = self._last_cell
        is_seen = any(0 <= x <= columns and 0 <= y <= rows for x, y in cells)
        return is_seen and not all(0 < x < columns - 1 and 0 < y < rows - _FOOT for x, y in cells)

    def _take(self, cells: Iterable[_Cell], around: int) -> None:
        steps = range(-around, around + 1)
        self._taken.update((x + across, y + down) for x, y in cells for across in steps for down in steps)
