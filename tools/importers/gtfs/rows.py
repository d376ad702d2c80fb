"""Single rows of a GTFS feed, checked and typed. Each reader raises CellError."""

import datetime as dt
import re
from decimal import Decimal
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from triflow_graph.domain.money import Price, to_cents
from triflow_graph.domain.places import Mode, Point
from triflow_graph.tools.importers.csv.columns import Column
from triflow_graph.tools.importers.csv.table import clean_cell
from triflow_graph.tools.importers.gtfs.interpolation import Times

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


class CellError(ValueError):
    """Why a row cannot be used."""


def _without_point(text: str) -> str:
    """A data frame saves a column of whole numbers as 1.0 if any cell is blank."""
    return text.removesuffix(".0")


def one_line(text: str) -> str:
    """A name, without line breaks or control characters."""
    return clean_cell(Column("name"), text.replace("\0", "")).replace("\n", " ")


class FeedRow(NamedTuple):
    cells: list[str]

    def error(self, value: str, expected: str) -> CellError:
        return CellError(f"{value!r} is not {expected}")

    def whole(self, text: str) -> int:
        digits = _without_point(text)
        if not digits.isdecimal() or len(digits) > 18:
            raise self.error(text, "a whole number")
        return int(digits)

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
            return dt.date.fromisoformat(_without_point(text))
        except ValueError:
            raise self.error(text, "a date such as 20270510") from None

    def zone(self, text: str) -> ZoneInfo:
        try:
            return ZoneInfo(text)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise self.error(text, "a time zone such as Europe/Berlin") from None


class CallRow(NamedTuple):
    """A row of stop_times.txt."""

    sequence: int
    trip: str
    stop: str
    times: Times | None
    may_board: bool
    may_alight: bool

    def timed(self, times: Times) -> StopCall:
        arrives, departs = times
        return StopCall(
            self.sequence, self.stop, arrives if self.may_alight else None, departs if self.may_board else None
        )


def read_agency(row: FeedRow) -> tuple[str, Agency]:
    name, zone, url, key = row.cells
    return key, Agency(name, row.zone(zone), url)


def read_stop(row: FeedRow) -> tuple[str, FeedStop, str]:
    """Its id, the stop, and the id of its station."""
    key, name, lat, lon, zone, fare_zone, parent = row.cells
    point = Point(
        id=f"gtfs:stop/{key}",
        name=one_line(name) or key,
        lat=row.number(lat, -90, 90, "a latitude") if lat else None,
        lon=row.number(lon, -180, 180, "a longitude") if lon else None,
    )
    return key, FeedStop(point, row.zone(zone) if zone else None, fare_zone), parent


def read_call(row: FeedRow) -> CallRow:
    trip, stop, sequence, arrival, departure, pickup, drop_off = row.cells
    times = None
    if arrival or departure:
        times = row.seconds(arrival or departure), row.seconds(departure or arrival)
    may_board, may_alight = _without_point(pickup) != _NOT_SERVED, _without_point(drop_off) != _NOT_SERVED
    return CallRow(row.whole(sequence), trip, stop, times, may_board, may_alight)


def read_headway(row: FeedRow) -> tuple[str, range]:
    trip, start, end, every = row.cells
    return trip, range(row.seconds(start), row.seconds(end), max(60, row.whole(every)))


def read_weekly_service(row: FeedRow) -> tuple[str, set[dt.date]]:
    service, start, end, *flags = row.cells
    flags = [_without_point(flag) for flag in flags]
    if odd := [flag for flag in flags if flag not in ("0", "1")]:
        raise row.error(odd[0], "0 or 1")
    last = min(row.date(end), dt.date.today() + _FARTHEST_AHEAD).toordinal()
    first = max(row.date(start).toordinal(), last - _LONGEST_PERIOD.days)
    return service, {dt.date.fromordinal(day) for day in range(first, last + 1) if flags[(day - 1) % 7] == "1"}


def read_exception(row: FeedRow) -> tuple[str, dt.date, bool]:
    """The service, the date, and whether it is added."""
    service, date, exception = row.cells
    exception = _without_point(exception)
    if exception not in ("1", "2"):
        raise row.error(exception, "1 (added) or 2 (removed)")
    return service, row.date(date), exception == "1"


def read_fare(row: FeedRow) -> tuple[str, Fare]:
    key, price, currency, agency = row.cells
    if not re.fullmatch("[A-Za-z]{3}", currency):
        raise row.error(currency, "a currency code")
    cents = to_cents(Decimal(str(row.number(price, 0, 10**9, "a price"))))
    return key, Fare(Price(cents, currency.upper()), agency)


def read_cells(row: FeedRow) -> list[str]:
    return row.cells


def mode_of(route_type: int) -> Mode | None:
    """None for a tram, a metro or the like."""
    return _MODES.get(route_type) or _EXTENDED_MODES.get(route_type // 100)
