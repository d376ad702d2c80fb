"""Where a place joins the streets."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from triflow_graph.travel.streets.lines import Integers, Plane
from triflow_graph.travel.walking import Floats

LatLonPair = tuple[float, float]

DECIMETRES = 10
FARTHEST_METRES = 250  # a place further than this from every street is beyond them
_SMALLEST_PART_METRES = 400  # a smaller part that joins no other is a slip in the map, or was cut off by its edge
_MAIN_SHARE = 0.25  # of the largest part
# How much further a place may be from a street of the main part, and still be joined to that.
_PAST_A_CUT_OFF_PART, _PAST_STEPS = 100, 25


class Doorstep(NamedTuple):
    """The place is `aside` from a point that is `along` the line, both in decimetres."""

    line: int
    along: int
    aside: int

    @property
    def aside_km(self) -> float:
        """From the place to the street."""
        return self.aside / DECIMETRES / 1000


class _Nearest:
    """Finds the nearest of some of the lines."""

    def __init__(self, shapes: np.ndarray, chosen: NDArray[np.bool_]) -> None:
        self._lines = np.flatnonzero(chosen)
        self._tree = shapely.STRtree(shapes[self._lines])

    def to(self, points: np.ndarray) -> tuple[Integers, Floats]:
        """For each point, the line and the metres to it, which are infinite if none is near."""
        (found, lines), apart = self._tree.query_nearest(points, return_distance=True, all_matches=False)
        nearest, metres = np.zeros(len(points), dtype=np.int64), np.full(len(points), np.inf)
        nearest[found], metres[found] = self._lines[lines], np.where(apart <= FARTHEST_METRES, apart, np.inf)
        return nearest, metres


class Doorsteps:
    """`parts` numbers each line's connected part of the network, and `usable_parts` its part for this party."""

    def __init__(
        self,
        plane: Plane,
        shapes: np.ndarray,
        lengths: Floats,
        has_doors: NDArray[np.bool_],
        parts: Integers,
        usable_parts: Integers,
    ) -> None:
        self._plane, self._shapes, self._lengths = plane, shapes, lengths
        size, usable_size = (np.bincount(one, lengths * has_doors)[one] for one in (parts, usable_parts))
        is_main = has_doors & (size >= _MAIN_SHARE * size.max())
        is_usable = is_main & (usable_size >= _MAIN_SHARE * usable_size.max())
        is_cut_off = has_doors & ~is_main & (size >= _SMALLEST_PART_METRES * DECIMETRES)
        choices = ((is_usable, 0), (is_main & ~is_usable, _PAST_STEPS), (is_cut_off, _PAST_A_CUT_OFF_PART))
        self._choices = [(_Nearest(shapes, chosen), handicap) for chosen, handicap in choices if chosen.any()]
        self._known: dict[LatLonPair, Doorstep | None] = {}

    def of(self, spots: Sequence[LatLonPair]) -> list[Doorstep | None]:
        """None for a spot that is beyond the streets."""
        if new := [spot for spot in spots if spot not in self._known]:
            self._known.update(zip(new, self._found(new), strict=True))
        return [self._known[spot] for spot in spots]

    def _found(self, spots: Sequence[LatLonPair]) -> list[Doorstep | None]:
        points = shapely.points(self._plane.metres(spots))
        lines, best, aside = np.zeros(len(spots), dtype=np.int64), np.full(len(spots), np.inf), np.zeros(len(spots))
        for nearest, handicap in self._choices:
            line, metres = nearest.to(points)
            wins = metres + handicap < best
            lines[wins], best[wins], aside[wins] = line[wins], metres[wins] + handicap, metres[wins]
        along = np.minimum(shapely.line_locate_point(self._shapes[lines], points) * DECIMETRES, self._lengths[lines])
        rows = np.rint([lines, along, aside * DECIMETRES]).astype(np.int64).T.tolist()
        return [Doorstep(*row) if is_near else None for row, is_near in zip(rows, np.isfinite(best), strict=True)]
