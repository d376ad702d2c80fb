"""Single cells and rows of a GTFS feed, checked and typed. Each reader raises CellError."""

import datetime as dt
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from triflow_graph.domain.money import Price, to_cents
from triflow_graph.domain.places import Vehicle
from triflow_graph.tools.importers.csv.columns import Column
from triflow_graph.tools.importers.csv.table import clean_cell
from triflow_graph.travel.timetable.fares import Ticket
from triflow_graph.travel.timetable.store import NOT_STEP_FREE, STEP_FREE, UNSAID, TimetableStop

Cells = Sequence[str]

UNTIMED = -1

_TIME = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d))?")
_COLOUR = re.compile("#?([0-9A-Fa-f]{6})")
_LARGEST_WHOLE = 2**31 - 1
# By route type. The extended types go by their hundreds; flights and taxis are not among these.
_VEHICLES: dict[Vehicle, tuple[int, ...]] = {
    "tram": (0, 5, 900),
    "metro": (1, 12, 400, 500, 600),
    "train": (2, 100, 300),
    "bus": (3, 11, 700, 800),
    "coach": (200,),
    "ferry": (4, 1000, 1200),
    "cable car": (6, 1300),
    "funicular": (7, 1400),
}
# Some calendars run to the year 9999, and every date takes a bit.
_FARTHEST_AHEAD, _LONGEST_PERIOD = dt.timedelta(days=5 * 366), dt.timedelta(days=15 * 366)
_YEARS = range(1900, 3000)


class Agency(NamedTuple):
    name: str
    zone: str
    url: str


class CellError(ValueError):
    """Why a row cannot be used."""

    def __init__(self, value: str, expected: str) -> None:
        super().__init__(f"{value!r} is not {expected}")


def code(text: str) -> str:
    """A data frame saves a column of whole numbers as 1.0 if any cell is blank."""
    return text.strip().removesuffix(".0")


def one_line(text: str) -> str:
    """A name, without line breaks or control characters."""
    return clean_cell(Column("name"), text.replace("\0", "")).replace("\n", " ")


def whole(text: str) -> int:
    """A count or a position in an order."""
    digits = code(text)
    if not digits.isdecimal() or len(digits) > 18 or int(digits) > _LARGEST_WHOLE:
        raise CellError(text, "a whole number")
    return int(digits)


def _number(text: str, low: float, high: float, expected: str) -> float:
    try:
        if low <= float(text) <= high:
            return float(text)
    except ValueError:
        pass
    raise CellError(text, expected)


def position(lat: str, lon: str) -> tuple[float, float]:
    """In degrees."""
    return _number(lat, -90, 90, "a latitude"), _number(lon, -180, 180, "a longitude")


def seconds(text: str) -> int:
    """A time of the service day, which may be past 24:00."""
    if not (match := _TIME.fullmatch(text.strip())):
        raise CellError(text, "a time such as 26:30:00")
    return int(match[1]) * 3600 + int(match[2]) * 60 + int(match[3] or 0)


def day(text: str) -> int:
    """A date's ordinal."""
    try:
        return dt.date.fromisoformat(code(text)).toordinal()
    except ValueError:
        raise CellError(text, "a date such as 20270510") from None


def _zone(text: str) -> str:
    try:
        return ZoneInfo(text).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise CellError(text, "a time zone such as Europe/Berlin") from None


def step_free(text: str) -> int:
    """What a wheelchair column says."""
    return {"1": STEP_FREE, "2": NOT_STEP_FREE}.get(code(text), UNSAID)


def colour(text: str) -> str | None:
    """As "#rrggbb". It is only for show, so an odd one is dropped."""
    match = _COLOUR.fullmatch(text)
    return f"#{match[1].lower()}" if match else None


def vehicle(route_type: str) -> Vehicle | None:
    """None for a flight, a taxi or the like."""
    number = whole(route_type)
    kind = number if number < 100 else number // 100 * 100
    return next((name for name, kinds in _VEHICLES.items() if kind in kinds), None)


def read_agency(cells: Cells) -> tuple[str, Agency]:
    """With its id."""
    name, zone, url, key = cells
    return key, Agency(one_line(name), _zone(zone), url)


def read_stop(cells: Cells) -> TimetableStop:
    """Its zone is blank if it states none."""
    key, name, lat, lon, zone, fare_zone, parent, wheelchair = cells
    north, east = position(lat, lon) if lat or lon else (None, None)
    return TimetableStop(
        key, one_line(name) or key, north, east, zone and _zone(zone), fare_zone, parent or key, step_free(wheelchair)
    )


def read_headway(cells: Cells) -> tuple[str, range]:
    """A trip, and the times at which it starts."""
    trip, start, end, every = cells
    return trip, range(seconds(start), seconds(end), max(60, whole(every)))


def read_weekly_service(cells: Cells) -> tuple[str, list[int]]:
    """A service, and the ordinals of its dates."""
    service, start, end, *flags = cells
    flags = [code(flag) for flag in flags]
    if odd := [flag for flag in flags if flag not in ("0", "1")]:
        raise CellError(odd[0], "0 or 1")
    last = min(day(end), (dt.date.today() + _FARTHEST_AHEAD).toordinal())
    first = max(day(start), last - _LONGEST_PERIOD.days, dt.date(_YEARS[0], 1, 1).toordinal())
    return service, [one for one in range(first, last + 1) if flags[(one - 1) % 7] == "1"]


def read_exception(cells: Cells) -> tuple[str, int, bool]:
    """The service, the date's ordinal, and whether it is added."""
    service, date, exception = cells
    if code(exception) not in ("1", "2"):
        raise CellError(exception, "1 (added) or 2 (removed)")
    ordinal = day(date)
    is_a_real_date = dt.date.fromordinal(ordinal).year in _YEARS  # 99991231 stands for never
    return service, ordinal, is_a_real_date and code(exception) == "1"


def read_ticket(cells: Cells) -> tuple[str, Ticket]:
    """With its id. A blank count of transfers allows any number."""
    key, price, currency, agency, transfers, duration = cells
    if not re.fullmatch("[A-Za-z]{3}", currency):
        raise CellError(currency, "a currency code")
    cents = to_cents(Decimal(str(_number(price, 0, 10**9, "a price"))))
    changes, lasts = (whole(text) if text else None for text in (transfers, duration))
    return key, Ticket(Price(cents, currency.upper()), agency, changes, lasts)
