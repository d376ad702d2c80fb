"""The tables of a GTFS feed, checked and typed."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from triflow_graph.domain.money import Price, to_cents
from triflow_graph.domain.places import Mode, Point
from triflow_graph.errors import InputError
from triflow_graph.text.calendar import WEEKDAY_NAMES
from triflow_graph.tools.importers.archive import Archive
from triflow_graph.tools.pack.writer import Progress, no_progress

_TIME = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d))?")
# By route type; the extended types go by their hundreds.
_MODES: dict[int, Mode] = {2: "train", 3: "coach", 4: "ferry"}
_EXTENDED_MODES: dict[int, Mode] = {1: "train", 2: "coach", 3: "train", 7: "coach", 10: "ferry", 12: "ferry"}
_NOT_SERVED = "1"  # pickup_type and drop_off_type
# Some calendars run to the year 2099, and every date becomes a row.
_FARTHEST_AHEAD, _LONGEST_PERIOD = dt.timedelta(days=5 * 366), dt.timedelta(days=15 * 366)


class Agency(NamedTuple):
    name: str
    zone: ZoneInfo
    url: str


class FeedStop(NamedTuple):
    point: Point
    zone: ZoneInfo | None
    fare_zone: str


class ServiceRun(NamedTuple):
    """What GTFS calls a trip."""

    route: str
    service: str
    agency: str
    mode: Mode | None
    number: str | None


class StopCall(NamedTuple):
    """Seconds count from twelve hours before the service day's noon, in the agency's zone."""

    sequence: int
    stop: str
    arrives: int | None  # None where nobody may get off
    departs: int | None  # None where nobody may get on


class Fare(NamedTuple):
    """A blank condition fits anything."""

    price: Price
    agency: str
    route: str = ""
    origin: str = ""
    destination: str = ""


class FeedRow(NamedTuple):
    file: str
    line: int
    cells: list[str]

    def error(self, value: str, expected: str) -> InputError:
        return InputError(f"{self.file}, line {self.line}: {value!r} is not {expected}.")

    def whole(self, text: str) -> int:
        if not text.isdecimal() or len(text) > 18:
            raise self.error(text, "a whole number")
        return int(text)

    def number(self, text: str, low: float, high: float, expected: str) -> float:
        try:
            if low <= float(text) <= high:
                return float(text)
        except ValueError:
            pass
        raise self.error(text, expected)

    def seconds(self, text: str) -> int:
        if not (match := _TIME.fullmatch(text)):
            raise self.error(text, "a time such as 26:30:00")
        return int(match[1]) * 3600 + int(match[2]) * 60 + int(match[3] or 0)

    def date(self, text: str) -> dt.date:
        try:
            return dt.date.fromisoformat(text)
        except ValueError:
            raise self.error(text, "a date such as 20270510") from None

    def zone(self, text: str) -> ZoneInfo:
        try:
            return ZoneInfo(text)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise self.error(text, "a time zone such as Europe/Berlin") from None


class Feed:
    def __init__(self, archive: Archive, progress: Progress = no_progress) -> None:
        self._archive, self._progress = archive, progress
        missing = [f"{n}.txt" for n in ("agency", "stops", "routes", "trips", "stop_times") if not self._has(n)]
        if not (self._has("calendar") or self._has("calendar_dates")):
            missing.append("calendar.txt or calendar_dates.txt")
        if missing:
            raise InputError(f"{archive.source} is not a GTFS feed: it has no {', '.join(missing)}.")
        self.agencies: dict[str, Agency] = {}
        for row in self._rows("agency", ("agency_name", "agency_timezone"), ("agency_url", "agency_id")):
            name, zone, url, key = row.cells
            self.agencies[key] = Agency(name, row.zone(zone), url)
        if not self.agencies:
            raise InputError("agency.txt names no agency, so the feed has no time zone.")

    def _has(self, table: str) -> bool:
        return self._archive.has(f"{table}.txt")

    def _rows(self, table: str, columns: Sequence[str], optional: Sequence[str] = ()) -> Iterator[FeedRow]:
        """None for a table that is absent."""
        file, progress = f"{table}.txt", self._progress if table == "stop_times" else no_progress
        for line, cells in self._archive.rows(file, columns, optional, progress) if self._has(table) else ():
            if any(cells):
                yield FeedRow(file, line, [cell.strip() for cell in cells])

    def publisher(self) -> tuple[str, str]:
        """The name and the address; blank if the feed does not say."""
        rows = list(self._rows("feed_info", (), ("feed_publisher_name", "feed_publisher_url")))
        return (rows[0].cells[0], rows[0].cells[1]) if rows else ("", "")

    def credited(self) -> list[str]:
        return [row.cells[0] for row in self._rows("attributions", ("organization_name",))]

    def stops(self) -> dict[str, FeedStop]:
        """A platform takes the name, the position and the zone of its station."""
        own, parents = {}, {}
        optional = ("stop_timezone", "zone_id", "parent_station")
        for row in self._rows("stops", ("stop_id", "stop_name", "stop_lat", "stop_lon"), optional):
            key, name, lat, lon, zone, fare_zone, parents[row.cells[0]] = row.cells
            point = Point(
                id=f"gtfs:stop/{key}",
                name=name or key,
                lat=row.number(lat, -90, 90, "a latitude") if lat else None,
                lon=row.number(lon, -180, 180, "a longitude") if lon else None,
            )
            own[key] = FeedStop(point, row.zone(zone) if zone else None, fare_zone)
        return {key: own.get(parents[key], stop)._replace(fare_zone=stop.fare_zone) for key, stop in own.items()}

    def calls(
        self, stops: Collection[str], every_stop: Collection[str]
    ) -> tuple[dict[str, list[StopCall]], dict[str, int]]:
        """By trip: its timed calls at these stops, in order; and when it first departs."""
        calls: dict[str, list[StopCall]] = defaultdict(list)
        firsts: dict[str, tuple[int, int]] = {}
        repeated = self.headways()
        columns = ("trip_id", "stop_id", "stop_sequence", "arrival_time", "departure_time")
        for row in self._rows("stop_times", columns, ("pickup_type", "drop_off_type")):
            trip, stop, sequence, arrival, departure, pickup, drop_off = row.cells
            if not (arrival or departure):
                continue
            if stop not in every_stop:
                raise row.error(stop, "in stops.txt")
            if stop not in stops and trip not in repeated:
                continue
            order, departs = row.whole(sequence), row.seconds(departure or arrival)
            firsts[trip] = min(firsts.get(trip, (order, departs)), (order, departs))
            if stop in stops:
                arrives = None if drop_off == _NOT_SERVED else row.seconds(arrival or departure)
                calls[trip].append(StopCall(order, stop, arrives, None if pickup == _NOT_SERVED else departs))
        ordered = {trip: sorted(found, key=lambda call: call.sequence) for trip, found in calls.items()}
        return ordered, {trip: departs for trip, (_, departs) in firsts.items()}

    def headways(self) -> dict[str, list[int]]:
        """When each trip that repeats leaves its first stop."""
        starts: dict[str, list[int]] = defaultdict(list)
        for row in self._rows("frequencies", ("trip_id", "start_time", "end_time", "headway_secs")):
            trip, start, end, every = row.cells
            starts[trip] += range(row.seconds(start), row.seconds(end), max(60, row.whole(every)))
        return dict(starts)

    def runs(self, trips: Collection[str]) -> dict[str, ServiceRun]:
        routes = {}
        optional = ("agency_id", "route_short_name", "route_long_name")
        for row in self._rows("routes", ("route_id", "route_type"), optional):
            key, kind, agency, short, long = row.cells
            mode = _MODES.get(row.whole(kind)) or _EXTENDED_MODES.get(row.whole(kind) // 100)
            routes[key] = agency if agency in self.agencies else next(iter(self.agencies)), mode, short, long
        runs = {}
        for row in self._rows("trips", ("trip_id", "route_id", "service_id"), ("trip_short_name",)):
            trip, route, service, name = row.cells
            if trip not in trips:
                continue
            if route not in routes:
                raise row.error(route, "in routes.txt")
            agency, mode, short, long = routes[route]
            number = f"{short} {name}" if short.isalpha() and name.isdecimal() else name or short or long
            runs[trip] = ServiceRun(route, service, agency, mode, number or None)
        return runs

    def service_days(self) -> dict[str, set[dt.date]]:
        days: dict[str, set[dt.date]] = defaultdict(set)
        for row in self._rows("calendar", ("service_id", "start_date", "end_date", *WEEKDAY_NAMES)):
            service, start, end, *flags = row.cells
            if odd := [flag for flag in flags if flag not in ("0", "1")]:
                raise row.error(odd[0], "0 or 1")
            last = min(row.date(end), dt.date.today() + _FARTHEST_AHEAD).toordinal()
            first = max(row.date(start).toordinal(), last - _LONGEST_PERIOD.days)
            days[service] |= {dt.date.fromordinal(day) for day in range(first, last + 1) if flags[(day - 1) % 7] == "1"}
        for row in self._rows("calendar_dates", ("service_id", "date", "exception_type")):
            service, date, exception = row.cells
            if exception not in ("1", "2"):
                raise row.error(exception, "1 (added) or 2 (removed)")
            (days[service].add if exception == "1" else days[service].discard)(row.date(date))
        return dict(days)

    def fares(self) -> list[Fare]:
        """Those that hang on the zones passed through are left out."""
        fares = {}
        for row in self._rows("fare_attributes", ("fare_id", "price", "currency_type"), ("agency_id",)):
            key, price, currency, agency = row.cells
            if not re.fullmatch("[A-Za-z]{3}", currency):
                raise row.error(currency, "a currency code")
            cents = to_cents(Decimal(str(row.number(price, 0, 10**9, "a price"))))
            fares[key] = Fare(Price(cents, currency.upper()), agency)
        optional = ("route_id", "origin_id", "destination_id", "contains_id")
        rules = [row.cells for row in self._rows("fare_rules", ("fare_id",), optional)]
        ruled = {rule[0] for rule in rules}
        return [fare for key, fare in fares.items() if key not in ruled] + [
            fares[key]._replace(route=route, origin=origin, destination=destination)
            for key, route, origin, destination, through in rules
            if key in fares and not through
        ]
