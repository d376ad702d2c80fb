"""An iCalendar file, reduced to the same lines as a written plan."""

import datetime as dt
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from triflow_graph.checking.lines import LABEL_RANK, Line, RowFacts, plain
from triflow_graph.checking.own_exports import HOP
from triflow_graph.domain.clock import DAY, clock_text, wall_minute
from triflow_graph.errors import InputError

_COST = re.compile(r"^Cost: ~?(\d[\d,]*\.\d\d)\b", re.MULTILINE)
_LINE_END = re.compile(r"\r\n?(?=[ \t])|[ \t]*(?:\r\n|\r(?!\n)|\n)(?![ \t])")  # a space before a fold is text
_SMALL_HOURS = 8  # a night that begins before then is the evening before's


@dataclass(frozen=True)
class CalendarEntry:
    line: int
    summary: str
    location: str
    description: str
    start: dt.date
    end: dt.date | None
    position: tuple[float, float] | None
    repeats: bool


@dataclass(frozen=True)
class Diary:
    """`is_own` says that TriFlow wrote the file."""

    title: str
    about: str
    entries: tuple[CalendarEntry, ...]
    is_own: bool

    def words(self) -> str:
        """Those that may name a city or a place."""
        return "\n".join([self.title, *(f"{entry.summary}\n{entry.location}" for entry in self.entries)])


@lru_cache(maxsize=2)
def read_calendar(text: str) -> Diary:
    """Cancelled entries are left out. Raises InputError."""
    from icalendar import Calendar  # slow to import

    numbers = [n for n, line in enumerate(text.splitlines(), 1) if line.strip().upper() == "BEGIN:VEVENT"]
    try:
        calendar = Calendar.from_ical(_LINE_END.sub("\r\n", text).encode())
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"The calendar cannot be read: {str(error)[:200].rstrip('.')}.") from error
    events = zip(numbers, calendar.walk("VEVENT"), strict=False)
    entries = tuple(_entry(n, event) for n, event in events if str(event.get("status", "")).upper() != "CANCELLED")
    if not entries:
        raise InputError("The calendar has no entries.")
    title, about, maker = (str(calendar.get(key, "")) for key in ("x-wr-calname", "description", "prodid"))
    return Diary(plain(title), about, entries, "//TriFlow//" in maker)


def _entry(line: int, event: Any) -> CalendarEntry:
    summary, location = (plain(str(event.get(key, ""))) for key in ("summary", "location"))
    try:
        start, end = event.start, event.end
        position = (event["geo"].latitude, event["geo"].longitude) if "geo" in event else None
    except (ValueError, AttributeError, OverflowError) as error:
        raise InputError(f'The time of "{summary[:80]}", at line {line} of the calendar, cannot be read.') from error
    if not 1901 <= start.year < 2200:
        raise InputError(f'"{summary[:80]}" in the calendar is not dated between 1901 and 2199.')
    description = str(event.get("description", ""))
    return CalendarEntry(line, summary, location, description, start, end, position, "rrule" in event)


def calendar_lines(diary: Diary, zone_of: Callable[[str], str | None], usual: str | None) -> list[Line]:
    """A heading for each entry's day and a line for the entry, on the clock of its city or else in the `usual` zone."""
    lines = [Line(0, diary.title, rank=1)] if diary.title else []
    timed = []
    for entry in diary.entries:
        here = zone_of(entry.location) or usual
        timed.append((_local(entry.start, here), _local(entry.end or entry.start, here), entry))
    timed.sort(key=lambda one: one[0] if not diary.is_own else one[2].line)
    dates = [_listed_under(entry, start, is_own=diary.is_own) for start, _, entry in timed]
    for (start, end, entry), date, following in zip(timed, dates, [*dates[1:], dt.date.max], strict=False):
        # A leg in the small hours goes with the night that follows it.
        is_before_bed = diary.is_own and start.date() - following == dt.timedelta(days=1)
        listed = following if is_before_bed else date
        when = _span(start, end, is_next_day=is_before_bed) if isinstance(entry.start, dt.datetime) else ""
        lines.append(Line(entry.line, listed.isoformat(), rank=LABEL_RANK, row=RowFacts()))
        lines += _entry_lines(entry, when, is_own=diary.is_own)
    return lines


def _listed_under(entry: CalendarEntry, start: dt.datetime, *, is_own: bool) -> dt.date:
    is_a_night = is_own and isinstance(entry.start, dt.datetime) and entry.summary.startswith("Night:")
    return (start - dt.timedelta(hours=_SMALL_HOURS * is_a_night)).date()


def _local(moment: dt.date, zone: str | None) -> dt.datetime:
    if not isinstance(moment, dt.datetime):
        return dt.datetime.combine(moment, dt.time())
    return (moment.astimezone(ZoneInfo(zone)) if zone and moment.tzinfo else moment).replace(tzinfo=None)


def _span(start: dt.datetime, end: dt.datetime, *, is_next_day: bool) -> str:
    if is_next_day:
        return f"{start:%H:%M}+1"
    first, last = wall_minute(start, start.date()), wall_minute(end, start.date())
    if not first < last < first + DAY:
        return clock_text(first)
    return f"{clock_text(first)}-{clock_text(last % DAY)}{'+1' * (last >= DAY)}"


def _entry_lines(entry: CalendarEntry, when: str, *, is_own: bool) -> Iterator[Line]:
    venue = entry.location.partition(",")[0]
    if not is_own:
        what = entry.summary if venue in entry.summary or re.search(r"\d", venue) else f"{entry.summary} - {venue}"
        facts = RowFacts(position=entry.position, when=when)
        yield Line(entry.line, f"{when} {what}".strip(), is_bullet=True, row=facts)
        return
    hops = [(text.startswith("Then"), hop[0]) for text in entry.description.splitlines() if (hop := _hop_in(text))]
    cost = _COST.search(entry.description)
    name = re.sub(r"^(?:Breakfast|Lunch|Dinner|Break|Meal|Night): ", "", entry.summary)
    facts = RowFacts(name, position=entry.position, cost=Decimal(cost[1].replace(",", "")) if cost else None, when=when)
    if not venue or venue not in entry.summary:  # every stop's location begins with its name
        facts = facts._replace(kind="event")
    yield from (Line(entry.line, hop, is_bullet=True) for is_onward, hop in hops if not is_onward)
    yield Line(entry.line, f"{when} {entry.summary}".strip(), is_bullet=True, row=facts)
    yield from (Line(entry.line, hop, is_bullet=True) for is_onward, hop in hops if is_onward)


def _hop_in(text: str) -> re.Match[str] | None:
    """Our calendars give a hop no entry, but a line in the description of the stop beside it."""
    return HOP.search(text.rpartition(": ")[2]) if ": " in text else None
