"""The tables of a GTFS feed."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np

from triflow_graph.errors import InputError
from triflow_graph.text.calendar import WEEKDAY_NAMES
from triflow_graph.tools.importers.archive import Archive
from triflow_graph.tools.importers.bad_rows import BadRows
from triflow_graph.tools.importers.gtfs import rows
from triflow_graph.tools.importers.gtfs.rows import UNTIMED, CellError, Cells, code, one_line, whole
from triflow_graph.tools.pack.writer import Progress, no_progress
from triflow_graph.travel.timetable.fares import Ticket
from triflow_graph.travel.timetable.ragged import Array
from triflow_graph.travel.timetable.store import NO_CHANGE, UNTIMED_CHANGE, ServiceDays, TimetableLine, TimetableStop

T = TypeVar("T")

STOP_TIME = np.dtype([(name, "i") for name in ("trip", "stop", "sequence", "arrives", "departs", "boards", "alights")])

_NEEDED = ("agency", "stops", "routes", "trips", "stop_times")
_NOT_SERVED = "1"  # pickup_type and drop_off_type
_RECOMMENDED, _HELD, _TIMED, _BANNED = "0", "1", "2", "3"  # transfer_type
_LONGEST_CHANGE = 86_400


class TripRow(NamedTuple):
    """A row of trips.txt."""

    route: str
    service: str
    name: str
    headsign: str
    shape: str
    step_free: int


class Feed:
    """The first bad row raises InputError. With `skip_bad_rows`, they are gathered in `bad_rows`."""

    def __init__(self, archive: Archive, progress: Progress = no_progress, *, skip_bad_rows: bool = False) -> None:
        self._archive, self._progress = archive, progress
        self.skip_bad_rows, self.bad_rows = skip_bad_rows, BadRows()
        self.particular_transfers = 0  # rows of transfers.txt that hold only for certain routes or trips
        missing = [f"{n}.txt" for n in _NEEDED if not self._has(n)]
        if not (self._has("calendar") or self._has("calendar_dates")):
            missing.append("calendar.txt or calendar_dates.txt")
        if missing:
            raise InputError(f"{archive.source} is not a GTFS feed: it has no {', '.join(missing)}.")
        self.agencies = dict(
            self._read("agency", rows.read_agency, ("agency_name", "agency_timezone"), ("agency_url", "agency_id"))
        )
        if not self.agencies and self.bad_rows:
            raise self.bad_rows.refusal(others_are_usable=False)
        if not self.agencies:
            raise InputError("agency.txt names no agency, so the feed has no time zone.")

    def _has(self, table: str) -> bool:
        return self._archive.has(f"{table}.txt")

    def _read_unstripped(
        self, table: str, parse: Callable[[Cells], T | None], columns: Sequence[str], optional: Sequence[str] = ()
    ) -> Iterator[T]:
        """What `parse` makes of each row, unless that is None. A table that is absent or empty has no rows."""
        file, progress = f"{table}.txt", self._progress if table == "stop_times" else no_progress
        if not self._has(table) or (table not in _NEEDED and self._archive.is_empty(file)):
            return

        def fault(line: int, cause: str) -> None:
            self.bad_rows.add(file, line, cause)
            if not self.skip_bad_rows:
                raise self.bad_rows.refusal()

        for line, cells in self._archive.rows(file, columns, optional, progress, too_wide=fault):
            try:
                if any(cells) and (parsed := parse(cells)) is not None:
                    yield parsed
            except CellError as error:
                fault(line, str(error))

    def _read(
        self, table: str, parse: Callable[[Cells], T | None], columns: Sequence[str], optional: Sequence[str] = ()
    ) -> Iterator[T]:
        return self._read_unstripped(table, lambda cells: parse([cell.strip() for cell in cells]), columns, optional)

    def publisher(self) -> tuple[str, str]:
        """The name and the address; blank if the feed does not say."""
        found = list(self._read("feed_info", list, (), ("feed_publisher_name", "feed_publisher_url")))
        return (found[0][0], found[0][1]) if found else ("", "")

    def credited(self) -> list[str]:
        """The organisations that the feed asks to be named."""
        return [name for (name,) in self._read("attributions", list, ("organization_name",))]

    def stops(self) -> list[TimetableStop]:
        """A platform takes the name and the zone of its station, and whatever else it leaves unsaid."""
        columns = ("stop_id", "stop_name", "stop_lat", "stop_lon")
        optional = ("stop_timezone", "zone_id", "parent_station", "wheelchair_boarding")
        by_id = {stop.id: stop for stop in self._read("stops", rows.read_stop, columns, optional)}
        usual_zone = next(iter(self.agencies.values())).zone

        def completed(stop: TimetableStop) -> TimetableStop:
            station = by_id.get(stop.station, stop)
            placed = station if stop.lat is None else stop
            zone, fare_zone = station.zone or usual_zone, stop.fare_zone or station.fare_zone
            step_free = stop.step_free or station.step_free
            return TimetableStop(stop.id, station.name, placed.lat, placed.lon, zone, fare_zone, station.id, step_free)

        return [completed(stop) for stop in by_id.values()]

    def lines(self, dataset: str) -> dict[str, TimetableLine | None]:
        """By route id. None for flights, taxis and the like."""
        tickets = self.tickets()

        def line_of(cells: Cells) -> tuple[str, TimetableLine | None]:
            key, kind, agency_id, short, long, colour = cells
            if (vehicle := rows.vehicle(kind)) is None:
                return key, None
            if agency_id not in self.agencies:
                agency_id = next(iter(self.agencies))
            agency, name = self.agencies[agency_id], one_line(short) or one_line(long)
            return key, TimetableLine(
                dataset, key, name, vehicle, agency_id, agency.name, agency.zone, rows.colour(colour), tickets=tickets
            )

        optional = ("agency_id", "route_short_name", "route_long_name", "route_color")
        return dict(self._read("routes", line_of, ("route_id", "route_type"), optional))

    def trips(self, routes: Collection[str]) -> dict[str, TripRow]:
        """By trip id."""
        tidy = cache(one_line)

        def trip_of(cells: Cells) -> tuple[str, TripRow]:
            trip, route, service, name, headsign, shape, wheelchair = cells
            if route not in routes:
                raise CellError(route, "in routes.txt")
            return trip, TripRow(route, service, tidy(name), tidy(headsign), shape, rows.step_free(wheelchair))

        optional = ("trip_short_name", "trip_headsign", "shape_id", "wheelchair_accessible")
        return dict(self._read("trips", trip_of, ("trip_id", "route_id", "service_id"), optional))

    def stop_times(self, stops: Mapping[str, int]) -> tuple[list[str], Array]:
        """The trip ids, and rows of `STOP_TIME` that index them, in order of trip and sequence."""
        trips: dict[str, int] = {}
        # There may be millions of rows but few distinct cells, so each is parsed once.
        trip_of = cache(lambda text: trips.setdefault(text.strip(), len(trips)))
        stop_of = cache(lambda text: stops.get(text.strip()))
        time_of = cache(lambda text: rows.seconds(text) if text.strip() else UNTIMED)
        is_served = cache(lambda text: code(text) != _NOT_SERVED)
        sequence_of = cache(whole)

        def call_of(cells: Cells) -> tuple[int, ...] | None:
            trip, stop, sequence, arrival, departure, pickup, drop_off = cells
            if (index := stop_of(stop)) is None:
                if (arrival + departure).strip():
                    raise CellError(stop.strip(), "in stops.txt")
                return None  # service on demand names an area, and no time
            order, arrives, departs = sequence_of(sequence), time_of(arrival), time_of(departure)
            return trip_of(trip), index, order, arrives, departs, is_served(pickup), is_served(drop_off)

        numbers = array("i")
        columns = ("trip_id", "stop_id", "stop_sequence", "arrival_time", "departure_time")
        for call in self._read_unstripped("stop_times", call_of, columns, ("pickup_type", "drop_off_type")):
            numbers.extend(call)
        calls = np.frombuffer(numbers, dtype=STOP_TIME)
        return list(trips), calls[np.lexsort((calls["sequence"], calls["trip"]))]

    def headways(self) -> dict[str, list[int]]:
        """When each trip that repeats leaves its first stop."""
        starts: dict[str, set[int]] = defaultdict(set)
        columns = ("trip_id", "start_time", "end_time", "headway_secs")
        for trip, times in self._read("frequencies", rows.read_headway, columns):
            starts[trip].update(times)
        return {trip: sorted(times) for trip, times in starts.items()}

    def service_days(self) -> dict[str, ServiceDays]:
        """Of the services that ever run."""
        days: dict[str, set[int]] = defaultdict(set)
        weekly = ("service_id", "start_date", "end_date", *WEEKDAY_NAMES)
        for service, dates in self._read("calendar", rows.read_weekly_service, weekly):
            days[service].update(dates)
        exceptions = ("service_id", "date", "exception_type")
        for service, date, added in self._read("calendar_dates", rows.read_exception, exceptions):
            if added:
                days[service].add(date)
            else:
                days[service].discard(date)
        return {service: ServiceDays.of(dates) for service, dates in days.items() if dates}

    def shapes(self, wanted: Collection[str]) -> dict[str, Array]:
        """By shape id, its latitudes and longitudes in order."""
        numbers: dict[str, array[float]] = defaultdict(lambda: array("d"))

        def point_of(cells: Cells) -> tuple[str, tuple[float, ...]] | None:
            shape, sequence, lat, lon = cells
            return (shape, (whole(sequence), *rows.position(lat, lon))) if shape in wanted else None

        columns = ("shape_id", "shape_pt_sequence", "shape_pt_lat", "shape_pt_lon")
        for shape, point in self._read("shapes", point_of, columns):
            numbers[shape].extend(point)
        tables = {shape: np.array(found).reshape(-1, 3) for shape, found in numbers.items()}
        return {shape: table[np.argsort(table[:, 0]), 1:] for shape, table in tables.items()}

    def transfers(self, stops: Sequence[TimetableStop]) -> dict[tuple[int, int], int]:
        """Seconds by pair of stops. A row about a station holds for its platforms, unless they have their own."""
        members: dict[str, list[int]] = defaultdict(list)
        for index, stop in enumerate(stops):
            for key in {stop.id, stop.station}:
                members[key].append(index)

        def transfer_of(cells: Cells) -> tuple[list[tuple[int, int]], int] | None:
            origin, destination, kind, least, *particulars = cells
            kind = code(kind) or _RECOMMENDED
            if any(particulars) or kind not in (_RECOMMENDED, _HELD, _TIMED, _BANNED):
                self.particular_transfers += 1
                return None
            seconds = min(whole(least), _LONGEST_CHANGE) if least and kind != _BANNED else UNTIMED_CHANGE
            return list(product(members[origin], members[destination])), NO_CHANGE if kind == _BANNED else seconds

        columns = ("from_stop_id", "to_stop_id", "transfer_type", "min_transfer_time")
        particulars = ("from_route_id", "to_route_id", "from_trip_id", "to_trip_id")
        found = self._read("transfers", transfer_of, (), (*columns, *particulars))
        widest_first = sorted(found, key=lambda transfer: -len(transfer[0]))
        return {pair: seconds for pairs, seconds in widest_first for pair in pairs}

    @property
    def has_fares_v2(self) -> bool:
        """Whether it has fares in the newer form, which is not read."""
        return self._has("fare_products")

    def tickets(self) -> tuple[Ticket, ...]:
        """The fares, each with its rules."""
        links: dict[str, set[tuple[str, str, str]]] = defaultdict(set)
        zones: dict[str, set[str]] = defaultdict(set)
        conditions = ("route_id", "origin_id", "destination_id", "contains_id")
        for key, route, origin, destination, zone in self._read("fare_rules", list, ("fare_id",), conditions):
            if route or origin or destination:
                links[key].add((route, origin, destination))
            if zone:
                zones[key].add(zone)
        columns, optional = ("fare_id", "price", "currency_type"), ("agency_id", "transfers", "transfer_duration")
        return tuple(
            replace(ticket, links=frozenset(links[key]), zones=frozenset(zones[key]))
            for key, ticket in self._read("fare_attributes", rows.read_ticket, columns, optional)
        )
