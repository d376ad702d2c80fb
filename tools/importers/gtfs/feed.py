"""The tables of a GTFS feed."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import TypeVar

from triflow_graph.domain.places import Mode
from triflow_graph.errors import InputError
from triflow_graph.text.calendar import WEEKDAY_NAMES
from triflow_graph.tools.importers.archive import Archive
from triflow_graph.tools.importers.bad_rows import BadRows
from triflow_graph.tools.importers.gtfs.interpolation import Times, interpolated
from triflow_graph.tools.importers.gtfs.rows import (
    CallRow,
    CellError,
    Fare,
    FeedRow,
    FeedStop,
    ServiceRun,
    StopCall,
    mode_of,
    one_line,
    read_agency,
    read_call,
    read_cells,
    read_exception,
    read_fare,
    read_headway,
    read_stop,
    read_weekly_service,
)
from triflow_graph.tools.pack.writer import Progress, no_progress

T = TypeVar("T")

_CALL_COLUMNS = (
    ("trip_id", "stop_id", "stop_sequence", "arrival_time", "departure_time"),
    ("pickup_type", "drop_off_type"),
)


class Feed:
    """The first bad row raises InputError. With `skip_bad_rows`, they are gathered in `bad_rows`."""

    def __init__(self, archive: Archive, progress: Progress = no_progress, *, skip_bad_rows: bool = False) -> None:
        self._archive, self._progress = archive, progress
        self.skip_bad_rows, self.bad_rows = skip_bad_rows, BadRows()
        self.interpolated = self.untimed = 0  # calls with no time that were given one, and that could not be
        missing = [f"{n}.txt" for n in ("agency", "stops", "routes", "trips", "stop_times") if not self._has(n)]
        if not (self._has("calendar") or self._has("calendar_dates")):
            missing.append("calendar.txt or calendar_dates.txt")
        if missing:
            raise InputError(f"{archive.source} is not a GTFS feed: it has no {', '.join(missing)}.")
        self.agencies = dict(
            self._read("agency", read_agency, ("agency_name", "agency_timezone"), ("agency_url", "agency_id"))
        )
        if not self.agencies and self.bad_rows:
            raise self.bad_rows.refusal(others_are_usable=False)
        if not self.agencies:
            raise InputError("agency.txt names no agency, so the feed has no time zone.")

    def _has(self, table: str) -> bool:
        return self._archive.has(f"{table}.txt")

    def _read(
        self, table: str, parse: Callable[[FeedRow], T | None], columns: Sequence[str], optional: Sequence[str] = ()
    ) -> Iterator[T]:
        """What `parse` makes of each row, unless that is None. A table that is absent has no rows."""
        if not self._has(table):
            return
        file, progress = f"{table}.txt", self._progress if table == "stop_times" else no_progress

        def fault(line: int, cause: str) -> None:
            self.bad_rows.add(file, line, cause)
            if not self.skip_bad_rows:
                raise self.bad_rows.refusal()

        for line, cells in self._archive.rows(file, columns, optional, progress, too_wide=fault):
            try:
                if any(cells) and (parsed := parse(FeedRow([cell.strip() for cell in cells]))) is not None:
                    yield parsed
            except CellError as error:
                fault(line, str(error))

    def publisher(self) -> tuple[str, str]:
        """The name and the address; blank if the feed does not say."""
        rows = list(self._read("feed_info", read_cells, (), ("feed_publisher_name", "feed_publisher_url")))
        return (rows[0][0], rows[0][1]) if rows else ("", "")

    def credited(self) -> list[str]:
        """The organisations that the feed asks to be named."""
        return [name for (name,) in self._read("attributions", read_cells, ("organization_name",))]

    def stops(self) -> dict[str, FeedStop]:
        """A platform takes the name, the position and the zone of its station."""
        optional = ("stop_timezone", "zone_id", "parent_station")
        rows = list(self._read("stops", read_stop, ("stop_id", "stop_name", "stop_lat", "stop_lon"), optional))
        own = {key: stop for key, stop, _ in rows}
        return {key: own.get(parent, stop)._replace(fare_zone=stop.fare_zone) for key, stop, parent in rows}

    def calls(
        self, stops: Collection[str], every_stop: Mapping[str, FeedStop]
    ) -> tuple[dict[str, list[StopCall]], dict[str, int]]:
        """By trip: its calls at these stops, in order; and when it first departs."""
        calls: dict[str, list[StopCall]] = defaultdict(list)
        firsts: dict[str, tuple[int, int]] = {}
        repeated, gapped = self.headways(), set()

        def wanted(row: FeedRow) -> CallRow | None:
            trip, stop, _, arrival, departure = row.cells[:5]
            if stop not in every_stop and (arrival or departure):  # service on demand names an area, and no time
                raise row.error(stop, "in stops.txt")
            return read_call(row) if stop in stops or trip in repeated else None

        for call in self._read("stop_times", wanted, *_CALL_COLUMNS):
            if call.times:
                start = (call.sequence, call.times[1])
                firsts[call.trip] = min(firsts.get(call.trip, start), start)
            if call.stop in stops and call.times:
                calls[call.trip].append(call.timed(call.times))
            elif call.stop in stops:
                gapped.add(call.trip)
        for call, times in self._untimed_calls(gapped, stops, every_stop):
            calls[call.trip].append(call.timed(times))
            firsts.setdefault(call.trip, (call.sequence, times[1]))
        ordered = {trip: sorted(found, key=lambda call: call.sequence) for trip, found in calls.items()}
        return ordered, {trip: departs for trip, (_, departs) in firsts.items()}

    def _untimed_calls(
        self, trips: set[str], stops: Collection[str], every_stop: Mapping[str, FeedStop]
    ) -> Iterator[tuple[CallRow, Times]]:
        """Their times come from the stops around them, which takes a second reading of these trips."""
        if not trips:
            return

        def wanted(row: FeedRow) -> CallRow | None:
            trip, stop = row.cells[:2]
            return read_call(row) if trip in trips and stop in every_stop else None

        by_trip: dict[str, list[CallRow]] = defaultdict(list)
        for call in self._read("stop_times", wanted, *_CALL_COLUMNS):
            by_trip[call.trip].append(call)
        for whole in by_trip.values():
            whole.sort(key=lambda call: call.sequence)
            filled = interpolated([every_stop[call.stop].point for call in whole], [call.times for call in whole])
            for call, times in zip(whole, filled, strict=True):
                if call.times or call.stop not in stops:
                    continue
                if times is None:
                    self.untimed += 1
                    continue
                self.interpolated += 1
                yield call, times

    def headways(self) -> dict[str, list[int]]:
        """When each trip that repeats leaves its first stop."""
        starts: dict[str, list[int]] = defaultdict(list)
        for trip, times in self._read(
            "frequencies", read_headway, ("trip_id", "start_time", "end_time", "headway_secs")
        ):
            starts[trip] += times
        return dict(starts)

    def runs(self, trips: Collection[str]) -> dict[str, ServiceRun]:
        """Those of these trips that trips.txt has."""

        def route_of(row: FeedRow) -> tuple[str, tuple[str, Mode | None, str, str]]:
            key, kind, agency, short, long = row.cells
            mode = mode_of(row.whole(kind))
            return key, (agency if agency in self.agencies else next(iter(self.agencies)), mode, short, long)

        def run_of(row: FeedRow) -> tuple[str, ServiceRun] | None:
            trip, route, service, name = row.cells
            if trip not in trips:
                return None
            if route not in routes:
                raise row.error(route, "in routes.txt")
            agency, mode, short, long = routes[route]
            number = f"{short} {name}" if short.isalpha() and name.isdecimal() else name or short or long
            return trip, ServiceRun(route, service, agency, mode, one_line(number) or None)

        optional = ("agency_id", "route_short_name", "route_long_name")
        routes = dict(self._read("routes", route_of, ("route_id", "route_type"), optional))
        return dict(self._read("trips", run_of, ("trip_id", "route_id", "service_id"), ("trip_short_name",)))

    def service_days(self) -> dict[str, set[dt.date]]:
        """The dates on which each service runs."""
        days: dict[str, set[dt.date]] = defaultdict(set)
        weekly = ("service_id", "start_date", "end_date", *WEEKDAY_NAMES)
        for service, dates in self._read("calendar", read_weekly_service, weekly):
            days[service] |= dates
        for service, date, added in self._read(
            "calendar_dates", read_exception, ("service_id", "date", "exception_type")
        ):
            if added:
                days[service].add(date)
            else:
                days[service].discard(date)
        return dict(days)

    @property
    def has_fares_v2(self) -> bool:
        """Whether it has fares in the newer form, which is not read."""
        return self._has("fare_products")

    def fares(self) -> list[Fare]:
        """Those that hang on the zones passed through are left out."""
        fares = dict(self._read("fare_attributes", read_fare, ("fare_id", "price", "currency_type"), ("agency_id",)))
        optional = ("route_id", "origin_id", "destination_id", "contains_id")
        rules = list(self._read("fare_rules", read_cells, ("fare_id",), optional))
        ruled = {rule[0] for rule in rules}
        return [fare for key, fare in fares.items() if key not in ruled] + [
            fares[key]._replace(route=route, origin=origin, destination=destination)
            for key, route, origin, destination, through in rules
            if key in fares and not through
        ]
