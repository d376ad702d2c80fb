"""The trips that run during some hours, laid out for the router."""

import datetime as dt
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import cast

import numpy as np

from triflow_graph.domain.places import Vehicle
from triflow_graph.travel.timetable.ragged import Array, Grouping, offsets, spread
from triflow_graph.travel.timetable.rides import Ride, day_begins, ride_of
from triflow_graph.travel.timetable.store import NOT_STEP_FREE, Timetable, TimetableLine

BETWEEN_CITIES: frozenset[Vehicle] = frozenset({"train", "coach", "bus", "ferry"})

_SLOT = 1 << 32  # a slot and a time make one sortable number
_DAY_SECONDS = 86_400


@dataclass(frozen=True)
class Riding:
    """What a journey may do."""

    vehicles: frozenset[Vehicle] | None = BETWEEN_CITIES  # None allows all
    changes: int = 3
    change_minutes: float = 5  # the least for any change; the feed or the walk may ask for more
    change_km: float = 0.4  # the farthest straight line to another stop, unless the feed itself links the two
    wheelchair: bool = False  # leaves out the trips and stops that the feed marks as not step-free
    slowness: float = 1  # how many times longer than usual a walk takes
    longest_walk_km: float = math.inf  # as a straight line, even where the feed links two stops
    in_town: bool = False  # leaves out the long-distance lines

    def allows(self, line: TimetableLine) -> bool:
        """Whether the party may ride it."""
        return (self.vehicles is None or line.vehicle in self.vehicles) and (line.is_local or not self.in_town)


class Departures:
    """Times are seconds after `start`.

    A run is a trip on one service day. A lane holds runs of one pattern of which none overtakes another, in order, so
    the first that can be caught is the best. A slot is one call of a lane, and has an event for each of its runs.
    """

    def __init__(
        self,
        timetable: Timetable,
        start: dt.datetime,
        seconds: int,
        riding: Riding,
        stand_ins: Mapping[str, dt.timedelta] | None = None,
        near: Array | None = None,
    ) -> None:
        """`stand_ins` moves a feed's service days. With `near`, only trips that call at those stops are kept."""
        self.timetable, self.start, self.seconds, self.riding = timetable, start.astimezone(dt.UTC), seconds, riding
        self._stand_ins = stand_ins or {}
        found = [np.empty((3, 0), dtype=np.int64), *self._runs(self._usable_trips(near))]
        trips, starts, days = np.hstack(found)
        order = np.lexsort((starts, timetable.trips["pattern"][trips]))
        lanes = self._lanes(trips[order], starts[order])
        order = order[np.argsort(lanes, kind="stable")]
        self._trips, self._days = trips[order], days[order]
        self._lay_out(starts[order], np.unique(lanes, return_counts=True)[1])

    def _usable_trips(self, near: Array | None) -> Array:
        timetable = self.timetable
        usable = timetable.lines_where(self.riding.allows)[timetable.trip_lines]
        if self.riding.wheelchair:
            usable &= timetable.trips["step_free"] != NOT_STEP_FREE
        if near is not None:
            passes = np.logical_or.reduceat(np.isin(timetable.calls["stop"], near), timetable.patterns["first_call"])
            usable &= passes[timetable.trips["pattern"]]
        return usable

    def _runs(self, usable: Array) -> Iterator[Array]:
        """Rows of trips, starts and date ordinals, for the runs that are under way at some time in these hours."""
        timetable, trips = self.timetable, self.timetable.trips
        last_times = trips["first_time"] + timetable.patterns["calls"][trips["pattern"]] - 1
        ends = trips["start"] + timetable.times["arrives"][last_times]
        days_before, days_after = int(ends.max()) // _DAY_SECONDS + 2, self.seconds // _DAY_SECONDS + 3
        feeds = [(line.dataset, line.zone) for line in timetable.lines]
        for dataset, zone in dict.fromkeys(feeds):
            own = usable & np.array([feed == (dataset, zone) for feed in feeds])[timetable.trip_lines]
            for offset in range(-days_before, days_after):
                day = self.start.date() + dt.timedelta(days=offset)
                zero = int((day_begins(day, zone) - self.start).total_seconds())
                in_hours = own & (ends + zero >= 0) & (trips["start"] + zero <= self.seconds)
                if in_hours.any():
                    found = np.flatnonzero(in_hours & timetable.running(self._service_day(dataset, day)))
                    yield np.vstack((found, trips["start"][found] + zero, np.full(len(found), day.toordinal())))

    def _service_day(self, dataset: str, day: dt.date) -> dt.date:
        return day + self._stand_ins.get(dataset, dt.timedelta())

    def _times(self, trips: Array, starts: Array) -> tuple[Array, Array, Array, Array]:
        """The arrivals and departures of the runs, end to end; the run of each; and how many each run has."""
        timetable = self.timetable
        counts = timetable.patterns["calls"][timetable.trips["pattern"][trips]]
        rows, runs = spread(timetable.trips["first_time"][trips], counts)
        begun = starts[runs]
        return timetable.times["arrives"][rows] + begun, timetable.times["departs"][rows] + begun, runs, counts

    def _lanes(self, trips: Array, starts: Array) -> Array:
        """A lane's number for each run, given in order of pattern and start."""
        patterns = self.timetable.trips["pattern"][trips].astype(np.int64)
        arrives, departs, runs, counts = self._times(trips, starts)
        follows = np.flatnonzero((np.diff(patterns, prepend=-1) == 0)[runs])
        ahead = follows - counts[runs[follows]]
        overtakes = follows[(arrives[follows] < arrives[ahead]) | (departs[follows] < departs[ahead])]
        lanes, firsts = patterns * len(trips), offsets(counts)
        for pattern in np.unique(patterns[runs[overtakes]]):
            low, high = np.searchsorted(patterns, (pattern, pattern + 1))
            events = slice(firsts[low], firsts[high - 1] + counts[low])
            times = np.hstack([column[events].reshape(high - low, -1) for column in (arrives, departs)])
            lanes[low:high] += _kept_apart(times)
        return cast(Array, lanes)

    def _lay_out(self, starts: Array, lane_runs: Array) -> None:
        timetable, first_runs = self.timetable, offsets(lane_runs)
        patterns = timetable.patterns[timetable.trips["pattern"][self._trips[first_runs]]]
        rows, self.lane = spread(patterns["first_call"], patterns["calls"])
        first_slots, calls = offsets(patterns["calls"]), timetable.calls[rows]
        self.stop, self.boards, self.alights = calls["stop"].astype(np.int64), calls["boards"], calls["alights"]
        if self.riding.wheelchair:
            has_steps = np.array([stop.step_free == NOT_STEP_FREE for stop in timetable.stops])[self.stop]
            self.boards, self.alights = self.boards & ~has_steps, self.alights & ~has_steps
        self.first_slot = first_slots[self.lane]
        self.last_slot = self.first_slot + patterns["calls"][self.lane] - 1
        self._first_run, self.runs = first_runs[self.lane], lane_runs[self.lane]
        self.first_event = offsets(self.runs)
        self._boarding_slots = np.flatnonzero(self.boards)
        self._boarding = Grouping(self.stop[self._boarding_slots], len(timetable.stops))

        arrives, departs, runs, counts = self._times(self._trips, starts)
        lanes = np.repeat(np.arange(len(lane_runs)), lane_runs)[runs]
        slots = first_slots[lanes] + np.arange(len(runs)) - offsets(counts)[runs]
        events = self.first_event[slots] + runs - first_runs[lanes]
        self.arrives, self.departs = np.empty((2, len(events)), dtype=np.int32)
        self._keys = np.empty(len(events), dtype=np.int64)
        self.arrives[events], self.departs[events], self._keys[events] = arrives, departs, slots * _SLOT + departs

    def slots_at(self, stops: Array) -> tuple[Array, Array]:
        """The slots at which one may board at these stops, and for each which of the stops it is at."""
        found, owners = self._boarding.of(stops)
        return self._boarding_slots[found], owners

    def next_run(self, slots: Array, ready: Array) -> Array:
        """The rank in its lane of the first run to leave each slot once ready; the count of runs if there is none."""
        return cast(Array, np.searchsorted(self._keys, slots * _SLOT + ready) - self.first_event[slots])

    def ride(self, rank: int, on: int, off: int) -> Ride:
        """The run of that rank, between two slots of its lane."""
        run, first = self._first_run[on] + rank, int(self.first_slot[on])
        trip, day = int(self._trips[run]), dt.date.fromordinal(self._days[run])
        dataset = self.timetable.lines[self.timetable.trip_lines[trip]].dataset
        return ride_of(self.timetable, trip, on - first, off - first, self._service_day(dataset, day), day)


def _kept_apart(times: Array) -> list[int]:
    """For each row of times, the first lane whose latest run it does not overtake."""
    latest: list[Array] = []
    lanes = []
    for run in times:
        lane = next((index for index, ahead in enumerate(latest) if (ahead <= run).all()), len(latest))
        latest[lane : lane + 1] = [run]
        lanes.append(lane)
    return lanes
