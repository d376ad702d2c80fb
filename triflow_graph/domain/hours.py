"""Opening hours on a given date, in local clock minutes. Independent of the machine's zone."""

import datetime as dt
import re
from collections.abc import Container
from functools import lru_cache

from opening_hours import OpeningHours, ParserError, State  # type: ignore[attr-defined]

from triflow_graph.domain.clock import wall_minute
from triflow_graph.domain.places import City

Windows = tuple[tuple[int, int], ...]

_WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_PUBLIC_HOLIDAY = re.compile(r"\bPH\b")
_SCHOOL_HOLIDAY = re.compile(r"\bSH\b")
_SUN_EVENT = re.compile(r"sunrise|sunset|dawn|dusk")
_SELECTOR = "Mo|Tu|We|Th|Fr|Sa|Su|PH|SH|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
# Mappers write "Tu, Fr 10:00-18:00" for one rule. With the space, the parser would open Tuesday all day.
_LOOSE_LIST = re.compile(rf"(\b(?:{_SELECTOR})(?: \d\d?|\[[-\d,]*\])?) *, *(?=(?:{_SELECTOR})\b)")
_ROUND_THE_CLOCK = re.compile(r"24/7|24:00|(\d\d:\d\d) ?- ?\1|\bopen\b")
_LONGEST_EXPRESSION = 1000
_ONE_DAY = dt.timedelta(days=1)


@lru_cache(maxsize=256)
def _holidays(country: str, subdivision: str | None) -> Container[dt.date]:
    import holidays  # slow to load, and only real cities need it

    try:
        return holidays.country_holidays(country, subdiv=subdivision)
    except NotImplementedError:
        return _holidays(country, None) if subdivision else ()


def is_holiday(city: City, date: dt.date) -> bool:
    return city.country is not None and date in _holidays(city.country, city.subdivision)


@lru_cache(maxsize=1 << 14)
def _parse(expression: str, sun_at: City | None) -> OpeningHours | None:
    if len(expression) > _LONGEST_EXPRESSION:
        return None
    coords = None if sun_at is None or sun_at.lat is None or sun_at.lon is None else (sun_at.lat, sun_at.lon)
    try:
        return OpeningHours(_LOOSE_LIST.sub(r"\1,", expression), coords=coords, auto_country=False, max_interval_days=7)
    except (ParserError, SyntaxError, ValueError):
        return None


def is_readable(expression: str) -> bool:
    return _parse(expression, None) is not None


@lru_cache(maxsize=1 << 16)
def open_windows(expression: str | None, date: dt.date, city: City) -> Windows | None:
    """When the door is open from `date` until noon next day; None where the hours do not say.

    Prose, days with no times, and hours that hang on a comment such as "by appointment", are unknown.
    """
    if not expression:
        return None
    if _PUBLIC_HOLIDAY.search(expression):
        # The parser knows no regional holidays, so it is told the weekday on which one falls.
        days = (date - _ONE_DAY, date, date + _ONE_DAY)
        if holidays := [_WEEKDAYS[day.weekday()] for day in days if is_holiday(city, day)]:
            expression = _PUBLIC_HOLIDAY.sub(",".join(holidays), expression)
    windows = _windows(expression, date, city)
    # School holidays are not known, so the hours are only if a holiday would not change them.
    if _SCHOOL_HOLIDAY.search(expression) and windows != _windows(_SCHOOL_HOLIDAY.sub("Mo-Su", expression), date, city):
        return None
    return windows


def _windows(expression: str, date: dt.date, city: City) -> Windows | None:
    hours = _parse(expression, city if _SUN_EVENT.search(expression) else None)
    if hours is None:
        return None
    midnight = dt.datetime(date.year, date.month, date.day)
    windows = []
    for start, end, state, comment in hours.intervals(midnight, midnight + dt.timedelta(hours=36)):
        if state == State.CLOSED or start.date() > date:
            continue
        opens, closes = max(0, wall_minute(start, date)), wall_minute(end, date) if end else 36 * 60
        all_day = closes - opens >= 24 * 60
        if state == State.UNKNOWN or (all_day and (comment or not _ROUND_THE_CLOCK.search(expression))):
            return None
        windows.append((opens, closes))
    return tuple(windows)
