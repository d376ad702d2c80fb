"""Folds a feed's rows into a timetable, in which trips share their patterns, times and calendars."""

import datetime as dt
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Generic, TypeVar

import numpy as np

from triflow_graph.errors import InputError
from triflow_graph.tools.importers.gtfs.feed import Feed, TripRow
from triflow_graph.tools.importers.gtfs.interpolation import in_time_order
from triflow_graph.travel.timetable.paths import in_space, km_apart
from triflow_graph.travel.timetable.ragged import Array, offsets
from triflow_graph.travel.timetable.store import ARRAYS, Edition, ServiceDays, Timetable, TimetableLine, TimetableStop

T = TypeVar("T", bound=Hashable)

_LONG_LINE_KM, _FAR_APART_KM = 80, 8  # from end to end, and from stop to stop


class _Numbering(Generic[T]):
    """Gives each distinct value the next index."""

    def __init__(self) -> None:
        self._numbers: dict[T, int] = {}

    def __call__(self, value: T) -> int:
        return self._numbers.setdefault(value, len(self._numbers))

    def __iter__(self) -> Iterator[T]:
        return iter(self._numbers)


class Compaction:
    """Reads the whole feed. `skipped` counts trips by cause, and `mended` stop times by what was done to them."""

    def __init__(self, feed: Feed, stops: list[TimetableStop], dataset: str) -> None:
        self._feed, self.stops, self._dataset = feed, stops, dataset
        self._space = in_space(np.array([(stop.lat, stop.lon) for stop in stops], dtype=float).reshape(-1, 2))
        self.skipped: Counter[str] = Counter()
        self.mended: Counter[str] = Counter()
        self.unlisted: list[str] = []  # trips with times and no row of their own
        self._lines: _Numbering[TimetableLine] = _Numbering()
        self._calendars: _Numbering[ServiceDays] = _Numbering()
        self._texts: _Numbering[str] = _Numbering()
        self._patterns: _Numbering[tuple[int, str, bytes]] = _Numbering()  # a line, a shape and the calls
        self._times: _Numbering[bytes] = _Numbering()

    def timetable(self) -> Timetable | None:
        """None if no trip is of use."""
        trips = np.array(list(self._trips()), dtype=ARRAYS["trips"])
        if not len(trips):
            return None
        times, lengths = _end_to_end(list(self._times), "times")
        trips["first_time"] = offsets(lengths)[trips["first_time"]]
        patterns, calls, points = self._pattern_arrays()
        transfers = [(*pair, seconds) for pair, seconds in self._feed.transfers(self.stops).items()]
        calendars = list(self._calendars)
        first, last = min(days.first for days in calendars), max(days.last for days in calendars)
        return Timetable(
            editions=[Edition(self._dataset, dt.date.fromordinal(first), dt.date.fromordinal(last))],
            stops=self.stops,
            lines=list(self._marked_lines(patterns, calls)),
            calendars=calendars,
            texts=list(self._texts),
            trips=trips,
            patterns=patterns,
            calls=calls,
            times=times,
            points=points,
            transfers=np.array(transfers, dtype=ARRAYS["transfers"]),
        )

    def _trips(self) -> Iterator[tuple[int, ...]]:
        """Rows of the timetable's trips, but with the number of their times in place of `first_time`."""
        feed = self._feed
        days, lines, headways = feed.service_days(), feed.lines(self._dataset), feed.headways()
        if not days:
            raise InputError("The feed's calendars have no day of service.")
        rows = feed.trips(lines)
        for key, stated in self._calls_by_trip():
            if (row := rows.get(key)) is None:
                self._leave_out(key)
            elif (line := lines[row.route]) is None:
                self.skipped["trips by air, taxi or the like"] += 1
            elif row.service not in days:
                self.skipped["trips with no service day"] += 1
            elif not _can_be_ridden(calls := in_time_order(stated, self._space, self.mended)):
                self.skipped["trips that take nobody anywhere"] += 1
            else:
                start = int(calls["departs"][0])
                pattern, times = self._pattern_of(line, row, calls), self._times_of(calls, start)
                details = self._calendars(days[row.service]), *map(self._texts, (key, row.name, row.headsign))
                for leaves in headways.get(key, [start]):
                    yield pattern, times, leaves, leaves - start, *details, row.step_free

    def _calls_by_trip(self) -> Iterator[tuple[str, Array]]:
        keys, calls = self._feed.stop_times({stop.id: index for index, stop in enumerate(self.stops)})
        bounds = np.searchsorted(calls["trip"], np.arange(len(keys) + 1)).tolist()
        return ((key, calls[low:high]) for key, (low, high) in zip(keys, pairwise(bounds), strict=True))

    def _leave_out(self, trip: str) -> None:
        if not self._feed.skip_bad_rows:
            raise InputError(
                f"stop_times.txt has the trip {trip!r}, which is not in trips.txt. Is it cut off? "
                "Give --skip-bad-rows to import the other trips."
            )
        self.unlisted.append(trip)

    def _pattern_of(self, line: TimetableLine, row: TripRow, calls: Array) -> int:
        pattern = calls[["stop", "sequence", "boards", "alights"]].astype(ARRAYS["calls"])
        return self._patterns((self._lines(line), row.shape, pattern.tobytes()))

    def _times_of(self, calls: Array, start: int) -> int:
        return self._times((np.column_stack((calls["arrives"], calls["departs"])) - start).astype("<i4").tobytes())

    def _marked_lines(self, patterns: Array, calls: Array) -> Iterator[TimetableLine]:
        """Few feeds say which lines are long-distance, so how far they go and how seldom they stop must tell."""
        points, firsts = self._space[calls["stop"]], patterns["first_call"]
        covered = np.concatenate(([0], np.nancumsum(km_apart(points[:-1], points[1:]))))
        km = covered[firsts + patterns["calls"] - 1] - covered[firsts]
        goes_far = set(patterns["line"][(km > _LONG_LINE_KM) & (km > _FAR_APART_KM * patterns["calls"])].tolist())
        for index, line in enumerate(self._lines):
            yield replace(line, is_local=index not in goes_far)

    def _pattern_arrays(self) -> tuple[Array, Array, Array]:
        """The patterns, their calls and the points of their shapes."""
        lines, shape_ids, packed_calls = zip(*self._patterns, strict=True)
        shapes = self._feed.shapes(set(shape_ids))
        calls, call_counts = _end_to_end(list(packed_calls), "calls")
        points, point_counts = _end_to_end([shape.astype("<f4").tobytes() for shape in shapes.values()], "points")
        spans = dict(zip(shapes, zip(offsets(point_counts), point_counts, strict=True), strict=True))
        patterns = [
            (line, first_call, count, *spans.get(shape, (0, 0)))
            for line, first_call, count, shape in zip(lines, offsets(call_counts), call_counts, shape_ids, strict=True)
        ]
        return np.array(patterns, dtype=ARRAYS["patterns"]), calls, points


def _can_be_ridden(calls: Array) -> bool:
    boards, alights = calls["boards"].nonzero()[0], calls["alights"].nonzero()[0]
    return bool(len(boards) and len(alights) and calls["arrives"][alights[-1]] > calls["departs"][boards[0]])


def _end_to_end(parts: list[bytes], name: str) -> tuple[Array, Array]:
    """One of the timetable's arrays, and how many rows each part gave it."""
    kind = np.dtype(ARRAYS[name])
    counts = np.array([len(part) // kind.itemsize for part in parts], dtype=np.int64)
    return np.frombuffer(b"".join(parts), dtype=kind), counts
