"""The earliest arrival at every stop, by the number of rides.

Round n finds what n rides reach sooner than fewer did, as in RAPTOR (Delling, Pajor and Werneck). Many searches are
made at once, so that each step of a round is one operation on arrays.
"""

from typing import NamedTuple

import numpy as np

from triflow_graph.travel.timetable.changes import Interchanges
from triflow_graph.travel.timetable.departures import Departures
from triflow_graph.travel.timetable.ragged import Array, spread
from triflow_graph.travel.timetable.rides import Ride

NEVER = 1 << 30
_MOST_LABELS = 500_000  # searches times stops, held at once
_SAME_WALK_KM = 0.05


class Waiting(NamedTuple):
    """Rows of a search, a stop, and when one is ready to board there."""

    search: Array
    stop: Array
    time: Array


class Reached(NamedTuple):
    """What one round improved: rows of a search, a stop and the arrival, with the ride that led there."""

    search: Array
    stop: Array
    time: Array
    rank: Array
    on: Array  # slots
    off: Array
    before: Array  # the row of the round before, or in the first of those waiting


class Stretch(NamedTuple):
    """A run, by its rank in its lane, from one slot to another."""

    rank: int
    on: int
    off: int


def searches_at_once(departures: Departures) -> int:
    """How many searches fit in a modest amount of memory."""
    return max(1, _MOST_LABELS // max(len(departures.timetable.stops), len(departures.stop)))


class _Earliest:
    """The best time so far, by search and stop."""

    def __init__(self, searches: int, stops: int, in_order: bool) -> None:
        self._stops, self._in_order = stops, in_order
        self._times = np.full((searches + 1) * stops, NEVER, dtype=np.int32)
        self._claims = np.empty(searches * stops, dtype=np.int32)

    def improve(self, search: Array, stop: Array, time: Array) -> Array:
        """Records the times, and returns the rows that are now the best of their search and stop."""
        cells = search * self._stops + stop
        rows = np.flatnonzero(time < self._times[cells])
        cells, time = cells[rows], time[rows].astype(np.int32)
        np.minimum.at(self._times, cells, time)
        is_best = time == self._times[cells]
        if self._in_order:
            latest_first = self._times.reshape(-1, self._stops)[::-1]
            np.minimum.accumulate(latest_first, axis=0, out=latest_first)
            is_best &= time < self._times[cells + self._stops]
        rows, cells = rows[is_best], cells[is_best]
        self._claims[cells] = rows  # one of those that tie
        return np.compress(self._claims[cells] == rows, rows)


class Rounds:
    """The outcome of some searches. `reached[n]` is what n + 1 rides add."""

    def __init__(self, departures: Departures, waiting: Waiting, until: Array, *, in_order: bool = False) -> None:
        """`until` has each search's last useful time.

        With `in_order`, the searches are later and later starts from one place. Each then boards only what leaves at
        once, and keeps only what no later start matches.
        """
        self.departures, self._until = departures, until
        self._changes = Interchanges.of(departures.timetable, departures.riding)
        searches, size = len(until), len(departures.timetable.stops)
        self._arrived, self._ready = _Earliest(searches, size, in_order), _Earliest(searches, size, in_order)
        self._ready.improve(*waiting)
        self.reached = [self._ride(waiting, np.arange(len(waiting.stop)), at_once=in_order)]
        while len(self.reached) <= departures.riding.changes and len(self.reached[-1].stop):
            self.reached.append(self._ride(*self._change(self.reached[-1])))

    def _change(self, reached: Reached) -> tuple[Waiting, Array]:
        """Where one is now ready sooner than before, and after which of the arrivals."""
        changes, rows = self._changes.leaving(reached.stop)
        search, stop = reached.search[rows], self._changes.destination[changes]
        time = reached.time[rows] + self._changes.seconds[changes]
        better = self._ready.improve(search, stop, time)
        return Waiting(search[better], stop[better], time[better]), rows[better]

    def _board(self, waiting: Waiting, at_once: bool) -> tuple[Array, Array, Array]:
        """The row, slot and rank of the first run that can be caught on each lane, in order of search and slot."""
        departures = self.departures
        slots, rows = departures.slots_at(waiting.stop)
        ranks = departures.next_run(slots, waiting.time[rows])
        caught = ranks < departures.runs[slots]
        rows, slots, ranks = rows[caught], slots[caught], ranks[caught]
        caught = departures.departs[departures.first_event[slots] + ranks] <= (
            waiting.time[rows] if at_once else self._until[waiting.search[rows]]
        )
        rows, slots, ranks = rows[caught], slots[caught], ranks[caught]
        order = np.argsort(waiting.search[rows] * len(departures.stop) + slots)
        return rows[order], slots[order], ranks[order]

    def _ride(self, waiting: Waiting, before: Array, at_once: bool = False) -> Reached:
        departures = self.departures
        rows, on, ranks = self._board(waiting, at_once)

        # Along a lane, boarding is worth while only for an earlier run than the one that is already being ridden.
        lanes = waiting.search[rows] * len(departures.stop) + departures.lane[on]
        earliest = np.minimum.accumulate(ranks - lanes * NEVER)
        gains = np.diff(earliest, prepend=NEVER) < 0
        rows, on, ranks, lanes = rows[gains], on[gains], ranks[gains], lanes[gains]
        last = np.where(np.diff(lanes, append=-1) == 0, np.roll(on, -1), departures.last_slot[on])

        off, rides = spread(on + 1, last - on)
        time = departures.arrives[departures.first_event[off] + ranks[rides]]
        search, stop = waiting.search[rows][rides], departures.stop[off]
        time[~departures.alights[off] | (time > self._until[search])] = NEVER
        better = self._arrived.improve(search, stop, time)
        rides = rides[better]
        return Reached(
            search[better], stop[better], time[better], ranks[rides], on[rides], off[better], before[rows[rides]]
        )

    def stretches(self, rides: int, row: int) -> list[Stretch]:
        """The way to a row of `reached[rides - 1]`."""
        way: list[Stretch] = []
        for reached in self.reached[rides - 1 :: -1]:
            way.insert(0, Stretch(int(reached.rank[row]), int(reached.on[row]), int(reached.off[row])))
            row = reached.before[row]
        return way

    def rides(self, way: list[Stretch]) -> tuple[Ride, ...]:
        """As `rides_of` gives them."""
        return rides_of(self.departures, way)


def rides_of(departures: Departures, way: list[Stretch]) -> tuple[Ride, ...]:
    """The same vehicles, with each change made where it is easiest."""
    way = list(way)
    for index in range(len(way) - 1):
        way[index : index + 2] = _easiest_change(departures, *way[index : index + 2])
    return tuple(departures.ride(*stretch) for stretch in way)


def _easiest_change(departures: Departures, first: Stretch, second: Stretch) -> tuple[Stretch, Stretch]:
    """Of the places where two runs meet, the one with the least walk, and then with the most time to spare."""
    changes = Interchanges.of(departures.timetable, departures.riding)
    offs = np.arange(first.on + 1, departures.last_slot[first.on] + 1)
    ons = np.arange(departures.first_slot[second.on], second.off)
    offs, ons = offs[departures.alights[offs]], ons[departures.boards[ons]]
    found, owners = changes.leaving(departures.stop[offs])
    meeting, boarding = np.nonzero(changes.destination[found][:, None] == departures.stop[ons])
    found, offs, ons = found[meeting], offs[owners[meeting]], ons[boarding]
    leaves = departures.departs[departures.first_event[ons] + second.rank]
    spare = leaves - departures.arrives[departures.first_event[offs] + first.rank] - changes.seconds[found]
    best = np.lexsort((-spare, changes.km[found] // _SAME_WALK_KM, spare < 0))[0]
    return first._replace(off=int(offs[best])), second._replace(on=int(ons[best]))
