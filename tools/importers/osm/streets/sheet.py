"""Turns the ways of an extract into a sheet: a walking network, and a map to draw."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from triflow_graph.tools.importers.osm.shapes import Box
from triflow_graph.tools.importers.osm.streets.areas import Shape, area_within, sea_within
from triflow_graph.tools.importers.osm.streets.reading import MapWay, Run
from triflow_graph.tools.importers.osm.streets.tags import AREAS, drawn_as, footing, is_coast
from triflow_graph.travel.streets.lines import Drawn, Lines, Plane

_NODE_PRECISION = 10_000_000  # as OpenStreetMap stores a node
_WALKED_WITHIN_METRES, _DRAWN_WITHIN_METRES = 0.7, 1.5
_SMALLEST_SQUARE_METRES = 250
_SHORTEST_PATH_METRES = 20
_MOST_FLOODED_POINTS = 20
_BORDER_DEGREES = 0.001
_NAMED = (Drawn.MAIN, Drawn.STREET, Drawn.LANE, Drawn.PARK, Drawn.WATER, Drawn.SQUARE)


@dataclass(frozen=True)
class NewSheet:
    """`km` is the length of the network."""

    ground: Box
    network: Lines
    drawing: Lines
    km: float


def make_sheet(ways: Sequence[MapWay], box: Box, stated: Box | None) -> NewSheet | None:
    """Of the ground with streets that is within the box and the file's stated bounds. None if there is none."""
    walked = [(run, kind) for way in ways if (kind := footing(way.tags)) is not None for run in way.runs]
    if not walked:
        return None
    network = _split_at_junctions([run for run, _ in walked], np.array([kind for _, kind in walked]))
    around = Box(*network.points.min(axis=0), *network.points.max(axis=0)).widened(_BORDER_DEGREES)
    boxes = np.array([around, box, stated or box])
    ground = Box(*boxes[:, :2].max(axis=0).tolist(), *boxes[:, 2:].min(axis=0).tolist())
    if ground.south >= ground.north or ground.west >= ground.east:
        return None
    plane = Plane(*ground.middle)
    shapes = shapely.linestrings(plane.metres(network.points), indices=network.owners)
    simple = shapely.simplify(shapes, _WALKED_WITHIN_METRES)
    network = _as_lines(simple, network.kinds.tolist(), network.names, plane)
    return NewSheet(ground, network, _drawing(ways, ground, plane), shapely.length(shapes).sum() / 1000)


def _split_at_junctions(runs: list[Run], kinds: np.ndarray) -> Lines:
    """A junction is a node that two ways share, or that one passes twice."""
    whole = Lines(np.array([spot for run in runs for spot in run]), np.array(list(map(len, runs))), kinds, ())
    lat, lon = np.rint(whole.points * _NODE_PRECISION).astype(np.int64).T
    _, node, uses = np.unique((lat << 32) + lon, return_inverse=True, return_counts=True)
    is_cut = uses[node] > 1
    is_cut[whole.firsts] = is_cut[whole.firsts + whole.counts - 1] = False
    is_first = is_cut.copy()
    is_first[whole.firsts] = True
    # A point at a cut ends one line and begins the next.
    points = np.repeat(whole.points, 1 + is_cut, axis=0)
    firsts = (np.cumsum(1 + is_cut) - 1)[is_first]
    return Lines(points, np.diff(firsts, append=len(points)), kinds[whole.owners[is_first]], [""] * len(firsts))


def _as_lines(shapes: np.ndarray, kinds: Sequence[int], names: Sequence[str], plane: Plane) -> Lines:
    points, counts = shapely.get_coordinates(shapes), shapely.get_num_coordinates(shapes)
    return Lines(plane.degrees(points), counts.astype(np.int64), np.array(kinds, dtype=np.int64), names)


def _drawing(ways: Sequence[MapWay], ground: Box, plane: Plane) -> Lines:
    frame = shapely.box(*plane.metres([ground[:2], ground[2:]]).ravel())
    strokes: dict[tuple[Drawn, str], list[np.ndarray]] = defaultdict(list)
    outlines = []
    for way in ways:
        if (kind := drawn_as(way.tags)) is None:
            continue
        name, runs = way.tags.get("name", "") if kind in _NAMED else "", [plane.metres(run) for run in way.runs]
        if kind in AREAS or kind == Drawn.SQUARE:
            outlines.append((kind, name, runs))
        else:
            strokes[kind, name] += runs
    streets = [run for (kind, _), runs in strokes.items() if kind == Drawn.STREET for run in runs]
    dry = np.concatenate([np.empty((0, 2)), *streets])
    coasts = [plane.metres(run) for way in ways if is_coast(way.tags) for run in way.runs]
    areas = [(Drawn.WATER, "", sea) for sea in sea_within(coasts, frame)]
    areas += [(kind, name, area) for kind, name, runs in outlines if (area := _area(kind, runs, dry))]
    drawn = [(kind, name, ring) for kind, name, area in areas for ring in _rings(area, frame)]
    drawn += [(kind, name, line) for (kind, name), runs in strokes.items() for line in _joined(kind, runs, frame)]
    drawn.sort(key=lambda one: one[0])
    shapes = np.array([shape for _, _, shape in drawn], dtype=object)
    return _as_lines(shapes, [kind for kind, _, _ in drawn], [name for _, name, _ in drawn], plane)


def _area(kind: Drawn, runs: list[np.ndarray], dry: np.ndarray) -> Shape | None:
    """A guess at a cut outline is dropped if it would put streets under water."""
    area, is_whole = area_within(runs)
    if kind == Drawn.WATER and not is_whole and shapely.contains_xy(area, dry).sum() > _MOST_FLOODED_POINTS:
        return None
    return area


def _rings(area: Shape, frame: Shape) -> Iterator[Shape]:
    """Clockwise around the area, and anticlockwise around its holes."""
    for part in shapely.get_parts(shapely.get_parts(area.intersection(frame))):
        if part.area >= _SMALLEST_SQUARE_METRES:
            yield from shapely.get_rings(part.simplify(_DRAWN_WITHIN_METRES).normalize())


def _joined(kind: Drawn, runs: list[np.ndarray], frame: Shape) -> np.ndarray:
    inside = shapely.clip_by_rect(shapely.line_merge(shapely.MultiLineString(runs)), *frame.bounds)
    lines = shapely.get_parts(inside.simplify(_DRAWN_WITHIN_METRES, preserve_topology=False))
    return np.asarray(lines[shapely.length(lines) > _SHORTEST_PATH_METRES * (kind in (Drawn.PATH, Drawn.LANE))])
