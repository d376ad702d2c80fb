"""Dates, times of day, lengths of time and weekdays, as people spell them."""

import calendar
import datetime as dt
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.places import EVERY_WEEKDAY
from triflow_graph.text.calendar import SPREADSHEET_EPOCH, month_number
from triflow_graph.text.clock import read_clock
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.csv.numbers import number
from triflow_graph.tools.importers.csv.table import RowError
from triflow_graph.tools.importers.hours.prose import read_days
from triflow_graph.tools.importers.hours.tokens import WEEK

DateOrder = Literal["day first", "month first"] | None

_WEEKDAY = re.compile(r"(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?|(\d\d)(\d\d))")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)\b")
_NEXT_DAY = re.compile(r" ?\(?(?:([-+]) ?([0-3]) ?(?:d|days?)?|next day|(same day))\)?$")
_MOMENT = re.compile(
    r"(?:(?P<date>.*?\w)(?:t|,? (?:at )?))??"
    r"(?P<clock>noon|midnight|\d\d?(?:[:.h]?\d\d(?::\d\d(?:\.\d+)?)?)? ?(?:[ap]\.?m?\.?|h|uhr)?)"
    r" ?(?P<offset>z|utc|[-+]\d\d:?\d\d)?"
)
_LENGTH = re.compile(r"(?:pt)?(?:([\d.,]+) ?(?:h|hrs?|hours?|std)\.? ?)?(?:([\d.,]+) ?(m|mins?|minutes?|minuten)?\.?)?")
_LONGEST_TEXT = 60
_LEAST_BARE_MINUTES = 10


class CellTime(NamedTuple):
    """`days_later` is the "+1" of a timetable; `offset` is from UTC."""

    minute: int
    date: dt.date | None = None
    days_later: int | None = None
    offset: dt.timezone | None = None


def date_order(cells: Iterable[str]) -> DateOrder:
    """The order that the table's own dates prove, if they agree on one."""
    pairs = [(int(found[1]), int(found[3])) for cell in cells if (found := _YEAR_LAST.match(_WEEKDAY.sub("", cell)))]
    day_first, month_first = any(first > 12 for first, _ in pairs), any(second > 12 for _, second in pairs)
    return None if day_first == month_first else "day first" if day_first else "month first"


def read_date(text: str, order: DateOrder) -> dt.date:
    weekday = _WEEKDAY.match(text)
    bare = re.sub(
        r"[ tT](?:00?:00(?::00(?:\.0+)?)?[zZ]?|12:00(?::00)? [aA][mM])$", "", text[weekday.end() if weekday else 0 :]
    )
    dates = set()
    for year, month, day in _readings(bare, order) if len(text) < _LONGEST_TEXT else ():
        year += 2000 * (year < 100)
        if 1900 < year < 2200 and 1 <= month <= 12 and 1 <= day <= calendar.monthrange(year, month)[1]:
            dates.add(dt.date(year, month, day))
    if not dates:
        raise RowError(f"{text!r} is not a date. Write it as YYYY-MM-DD")
    if weekday and not (dates := {date for date in dates if date.ctime().startswith(weekday[1].capitalize())}):
        raise RowError(f"the date {text!r} does not fall on that weekday")
    if len(dates) > 1:
        raise RowError(f"the date {text!r} is ambiguous. Write {' or '.join(map(str, sorted(dates)))}")
    return dates.pop()


def _readings(text: str, order: DateOrder) -> list[tuple[int, ...]]:
    if found := _YEAR_FIRST.fullmatch(text):
        return [tuple(int(part) for part in found.groups() if part)]
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        order = order or ("day first" if found[2] == "." else None)  # nobody puts dots after a leading month
        both = {"day first": (year, second, first), "month first": (year, first, second)}
        return [both[order]] if order else list(both.values())
    if re.fullmatch(r"[3-7]\d{4}(?:[.,]0+)?", text):
        return [(SPREADSHEET_EPOCH + dt.timedelta(days=int(text[:5]))).timetuple()[:3]]
    words = re.findall(r"[0-9]+|[^\W\d]+", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b| of\b", "", fold(text)))
    numbers, months = [int(word) for word in words if word.isdecimal()], list(filter(None, map(month_number, words)))
    if (len(words), len(numbers), len(months)) != (3, 2, 1):
        return []
    day, year = reversed(numbers) if numbers[0] > 31 else numbers
    return [(year, months[0], day)]


def read_moment(text: str, what: str, order: DateOrder = None) -> CellTime:
    """A time of day, perhaps with its date before it or "+1" after it."""
    words = text.lower()[:_LONGEST_TEXT]
    later = None
    if mark := _NEXT_DAY.search(words):
        words, later = words[: mark.start()], 0 if mark[3] else int(f"{mark[1] or ''}{mark[2] or 1}")
    found = _MOMENT.fullmatch(words)
    clock = read_clock(found["clock"]) if found else None
    if found is None or (clock and not (clock.has_minutes or clock.has_half)):
        raise RowError(f"the {what} {text!r} is not a time. Write it as 18:30")
    if clock is None or clock.minute > DAY:
        raise RowError(f"the {what} {text!r} is not a time on the clock")
    try:
        offset = found["offset"] and dt.datetime.strptime(found["offset"].upper().replace("UTC", "Z"), "%z").utcoffset()
    except ValueError as error:
        raise RowError(f"the {what} {text!r} has an impossible offset") from error
    date = read_date(found["date"], order) if found["date"] else None
    return CellTime(clock.minute, date, later, dt.timezone(offset) if isinstance(offset, dt.timedelta) else None)


def read_length(text: str, unit: str) -> int:
    """Minutes; the middle of a range. `unit` is what the heading says."""
    words, unit = re.sub("[–—]| to ", "-", text.lower()[:_LONGEST_TEXT]), fold(unit)
    if clock := re.fullmatch(r"(\d\d?):([0-5]\d)(?::00)?", words):
        return int(clock[1]) * 60 + int(clock[2])
    if both := re.fullmatch(r"([\d.,]+) ?- ?([\d.,]+)( ?[a-z]*)", words):
        return sum(read_length(end + both[3], unit) for end in both.group(1, 2)) // 2
    found = _LENGTH.fullmatch(words)
    if found is None:
        raise RowError(f"the duration {text!r} is not a length of time. Write it as 90 min or 1h30")
    hours, minutes = (number(part or "0", "duration") for part in found.group(1, 2))
    if not (found[1] or found[3]):
        if re.search(r"\b(?:h|hrs?|hours)$", unit):
            hours, minutes = minutes, hours
        elif "min" not in unit and minutes < _LEAST_BARE_MINUTES:
            raise RowError(f"the duration {text!r} may be hours or minutes. Write {text} h or {text} min")
    return round(hours * 60 + minutes)


def read_weekdays(text: str) -> int:
    """As bits, Monday lowest. Blank is every day."""
    if not text:
        return EVERY_WEEKDAY
    if re.fullmatch("[01]{7}", text) and "1" in text:
        return int(text[::-1], 2)
    days = read_days(text)
    if not days or not days <= WEEK:
        raise RowError(f"{text!r} is not a list of weekdays. Write it as Mo-Fr or Sa,Su")
    return sum(1 << day for day in days)
