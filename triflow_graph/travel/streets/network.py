"""Shortest walks through one network of streets.

Lengths are whole decimetres, so a walk is exactly as long from either end, whichever was searched first.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra
from shapely.ops import substring

from triflow_graph.travel.streets.doorsteps import DECIMETRES, Doorstep, Doorsteps, LatLonPair
from triflow_graph.travel.streets.lines import FINE, Footing, Integers, Lines, Plane
from triflow_graph.travel.walking import Floats

_FIRST_REACH = 1_600 * DECIMETRES  # a usual walk; a search goes further only when it must
_FARTHEST = 50_000 * DECIMETRES
_MOST_REMEMBERED = 6_000_000  # junctions, over all searches
_MOST_AT_ONCE = 2_000_000


class WithinReach(NamedTuple):
    """The junctions within `reach` of a doorstep, in order, and the length to each."""

    reach: float
    junctions: "memoryview[int]"
    lengths: "memoryview[int]"

    def length_to(self, junction: int) -> float:
        index = bisect_left(self.junctions, junction)
        return self.lengths[index] if index < len(self.junctions) and self.junctions[index] == junction else math.inf


class StreetNetwork:
    """Each of `lines` runs from one junction to the next. If `step_free`, those with steps are not taken."""

    def __init__(self, lines: Lines, *, step_free: bool = False) -> None:
        self._plane = Plane(*lines.points.mean(axis=0))
        self._shapes = shapely.linestrings(self._plane.metres(lines.points), indices=lines.owners)
        self._lengths = np.maximum(1, np.rint(shapely.length(self._shapes) * DECIMETRES))
        self._ends = _junctions_of(lines)
        self._size = int(self._ends.max()) + 1
        every = np.ones(len(lines), dtype=bool)
        self._graph, self._line_of = self._linked(lines.kinds != Footing.STEPS if step_free else every)
        self._part = connected_components(self._graph, directed=False)[1]
        whole = connected_components(self._linked(every)[0], directed=False)[1] if step_free else self._part
        parts = whole[self._ends[:, 0]], self._part[self._ends[:, 0]]
        self.doorsteps = Doorsteps(self._plane, self._shapes, self._lengths, lines.kinds == Footing.LEVEL, *parts)
        self._searched: dict[Doorstep, WithinReach] = {}
        self._remembered = 0

    def _linked(self, usable: np.ndarray) -> tuple[csr_array, Integers]:
        """The graph in both directions, by the shortest line between two junctions, and the line of each link."""
        lines = np.tile(np.flatnonzero(usable), 2)
        tails, heads = np.concatenate((self._ends[usable], self._ends[usable, ::-1])).T
        order = np.lexsort((self._lengths[lines], heads, tails))
        kept = order[np.unique((tails * self._size + heads)[order], return_index=True)[1]]
        rows = np.searchsorted(tails[kept], np.arange(self._size + 1)).astype(np.int32)
        links = (self._lengths[lines[kept]], heads[kept].astype(np.int32), rows)
        return csr_array(links, shape=(self._size, self._size)), lines[kept]

    def _with_starts(self, starts: Sequence[Doorstep]) -> csr_array:
        """The graph with one more junction for each start, which leads to both ends of its line."""
        graph, size = self._graph, self._size + len(starts)
        lengths = [(one.along, self._lengths[one.line] - one.along) for one in starts]
        heads = self._ends[[one.line for one in starts]].astype(np.int32)
        rows = graph.nnz + 2 * np.arange(1, len(starts) + 1, dtype=np.int32)
        links = np.append(graph.data, lengths), np.append(graph.indices, heads), np.append(graph.indptr, rows)
        return csr_array(links, shape=(size, size))

    def _search(self, starts: Sequence[Doorstep], reach: float) -> list[WithinReach]:
        """Outwards from each start. Searches are remembered."""
        reach = max(reach, _FIRST_REACH)
        found = {one: known for one in starts if (known := self._searched.get(one)) and known.reach >= reach}
        waiting = [one for one in dict.fromkeys(starts) if one not in found]
        at_once = max(1, _MOST_AT_ONCE // self._size)
        for batch in (waiting[first : first + at_once] for first in range(0, len(waiting), at_once)):
            if self._remembered > _MOST_REMEMBERED:
                self._searched, self._remembered = {}, 0
            table = dijkstra(self._with_starts(batch), indices=self._size + np.arange(len(batch)), limit=reach)
            for start, row in zip(batch, table[:, : self._size], strict=True):
                junctions = np.flatnonzero(row <= reach).astype(np.int32)
                reached = WithinReach(reach, junctions.data, row[junctions].astype(np.int32).data)
                found[start] = self._searched[start] = reached
                self._remembered += len(junctions)
        return [found[one] for one in starts]

    def _along_streets(self, start: Doorstep, end: Doorstep) -> float:
        direct = _on_one_line(start, end)
        if start not in self._searched:
            start, end = end, start
        first, last = self._ends[end.line].tolist()
        if self._part[first] != self._part[self._ends[start.line, 0]]:
            return math.inf
        reached = self._searched.get(start) or self._search([start], _FIRST_REACH)[0]
        while True:
            by_last = reached.length_to(last) + self._lengths.item(end.line) - end.along
            length: float = min(direct, reached.length_to(first) + end.along, by_last)
            if length <= reached.reach or reached.reach >= _FARTHEST:
                return length
            reached = self._search([start], 2 * reached.reach)[0]

    def km(self, start: Doorstep, end: Doorstep) -> float:
        """From door to door; infinite if the streets do not join them."""
        return (start.aside + self._along_streets(start, end) + end.aside) / DECIMETRES / 1000

    def km_between_all(self, starts: Sequence[Doorstep], ends: Sequence[Doorstep], most_km: float) -> Floats:
        """As `km` for every pair, except that a walk of more than `most_km` may be given as longer than it is."""
        if len(starts) > len(ends):
            return self.km_between_all(ends, starts, most_km).T
        lines, along, aside = np.array(list(zip(*ends, strict=True)), dtype=np.int64)
        (firsts, lasts), onward = self._ends[lines].T, self._lengths[lines] - along
        table, row = np.empty((len(starts), len(ends))), np.full(self._size, np.inf)
        searches = self._search(starts, min(_FARTHEST, most_km * 1000 * DECIMETRES))
        for index, (start, reached) in enumerate(zip(starts, searches, strict=True)):
            junctions = np.asarray(reached.junctions)
            row[junctions] = reached.lengths
            by_junction = np.minimum(row[firsts] + along, row[lasts] + onward)
            direct = np.where(lines == start.line, abs(along - start.along), np.inf)
            table[index] = start.aside + np.minimum(direct, by_junction) + aside
            row[junctions] = np.inf
        return table / DECIMETRES / 1000

    def path(self, start: Doorstep, end: Doorstep) -> list[LatLonPair]:
        """The points of the shortest walk between two doorsteps that the streets join."""
        if self._along_streets(start, end) == _on_one_line(start, end):
            pieces = [self._piece(start.line, start.along, end.along)]
        else:
            junctions = self._junctions_between(start, end)
            pieces = [self._to_junction(start, junctions[0])]
            pieces += [self._link(tail, head) for tail, head in pairwise(junctions)]
            pieces.append(self._to_junction(end, junctions[-1])[::-1])
        return [(lat, lon) for lat, lon in self._plane.degrees(np.concatenate(pieces)).tolist()]

    def _junctions_between(self, start: Doorstep, end: Doorstep) -> list[int]:
        """Back from the end, each time to a neighbour that the search reached by just that much sooner."""
        reached = self._search([start], self._along_streets(start, end))[0]
        first, last = self._ends[end.line].tolist()
        onward = self._lengths[end.line] - end.along
        junctions = [first if reached.length_to(first) + end.along <= reached.length_to(last) + onward else last]
        while (sooner := self._sooner(reached, junctions[-1])) is not None:
            junctions.append(sooner)
        return junctions[::-1]

    def _sooner(self, reached: WithinReach, junction: int) -> int | None:
        links = slice(*self._graph.indptr[junction : junction + 2])
        here = reached.length_to(junction)
        neighbours = zip(self._graph.indices[links].tolist(), self._graph.data[links].tolist(), strict=True)
        return next((other for other, length in neighbours if reached.length_to(other) + length == here), None)

    def _link(self, tail: int, head: int) -> Floats:
        first, last = self._graph.indptr[tail : tail + 2]
        line = self._line_of[first + self._graph.indices[first:last].tolist().index(head)]
        points: Floats = shapely.get_coordinates(self._shapes[line])
        return points if self._ends[line, 0] == tail else points[::-1]

    def _to_junction(self, doorstep: Doorstep, junction: int) -> Floats:
        (first, last), length = self._ends[doorstep.line], self._lengths[doorstep.line]
        is_back = first == junction and (last != junction or 2 * doorstep.along <= length)  # a loop has both ends there
        return self._piece(doorstep.line, doorstep.along, 0 if is_back else length)

    def _piece(self, line: int, start: float, end: float) -> Floats:
        return np.asarray(shapely.get_coordinates(substring(self._shapes[line], start / DECIMETRES, end / DECIMETRES)))


def _on_one_line(start: Doorstep, end: Doorstep) -> float:
    return abs(start.along - end.along) if start.line == end.line else math.inf


def _junctions_of(lines: Lines) -> Integers:
    """For each line, the numbers of the junctions at its two ends. Lines meet where they end at the same point."""
    ends = np.column_stack((lines.firsts, lines.firsts + lines.counts - 1)).ravel()
    lat, lon = np.rint(lines.points[ends] * FINE).astype(np.int64).T
    return np.unique((lat << 32) + lon, return_inverse=True)[1].reshape(-1, 2)
