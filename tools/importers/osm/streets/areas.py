"""Water, parks and the sea as polygons, also where the extract has cut their outlines. All in metres."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
import shapely

from triflow_graph.travel.walking import Floats

Shape = Any  # a Shapely geometry

_MOST_LOOSE_ENDS = 200
_OFFSHORE_METRES = 0.3
_PAST_THE_FRAME_METRES = 5


def area_within(runs: Sequence[Floats]) -> tuple[Shape, bool]:
    """What the outlines enclose, and whether they were whole. Loose ends are joined, the nearest first."""
    if len(runs) == 1 and len(runs[0]) > 3 and (runs[0][0] == runs[0][-1]).all():
        return shapely.make_valid(shapely.Polygon(runs[0])), True
    chains = _chains(runs, directed=False)
    loose = [end for chain in chains if not chain.is_closed for end in (chain.coords[0], chain.coords[-1])]
    if len(loose) > _MOST_LOOSE_ENDS:
        return shapely.Polygon(), False
    waiting = set(range(len(loose)))
    for a, b in sorted(combinations(waiting, 2), key=lambda pair: math.dist(loose[pair[0]], loose[pair[1]])):
        if {a, b} <= waiting:
            waiting -= {a, b}
            chains.append(shapely.LineString([loose[a], loose[b]]))
    return shapely.build_area(shapely.union_all(chains)), not loose


def sea_within(coasts: Sequence[Floats], frame: Shape) -> list[Shape]:
    """The coasts cut the frame into faces, and a face is sea if they mostly have it on their right."""
    if not coasts:
        return []
    chains = _chains(coasts, directed=True)
    onward = [line for chain in chains if not chain.is_closed for line in _out_to_the_frame(chain, frame)]
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all([*chains, *onward, frame.boundary])]))
    starts, ends = np.concatenate([run[:-1] for run in coasts]), np.concatenate([run[1:] for run in coasts])
    lengths = np.hypot(*(ends - starts).T)
    right = (ends - starts)[:, ::-1] * (1, -1) * _OFFSHORE_METRES / np.maximum(lengths, 1e-9)[:, None]
    votes, tree = np.zeros(len(faces)), shapely.STRtree(faces)
    for side in (1, -1):
        shore, face = tree.query(shapely.points((starts + ends) / 2 + side * right), predicate="within")
        np.add.at(votes, face, side * lengths[shore])
    return list(faces[votes > 0])


def _chains(runs: Sequence[Floats], *, directed: bool) -> list[Shape]:
    merged = shapely.line_merge(shapely.MultiLineString(list(runs)), directed=directed)
    return list(shapely.get_parts(merged))


def _out_to_the_frame(chain: Shape, frame: Shape) -> list[Shape]:
    """From each end that stops short, straight to the nearest edge."""
    outside = frame.buffer(_PAST_THE_FRAME_METRES, join_style="mitre").boundary
    ends = (shapely.Point(chain.coords[index]) for index in (0, -1))
    return [shapely.shortest_line(end, outside) for end in ends if frame.covers(end)]
