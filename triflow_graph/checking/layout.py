"""Divides a pasted itinerary into its title, its days and what stands beside them."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from triflow_graph.checking.dates import Written, find_date, possible_dates
from triflow_graph.checking.lines import Line
from triflow_graph.checking.outline import check_size
from triflow_graph.checking.sections import Asides, is_remark
from triflow_graph.checking.times import find_times
from triflow_graph.text.numbers import CARDINAL, ORDINAL, small_number

_DAY_NUMBER = re.compile(
    rf"[\[(]?(?:on )?(?:(?:days?|tag|jour|d[ií]a) ?#?(\d{{1,4}}|{CARDINAL})\b"
    r"(?:(?:-| & | and )(\d\d?)\b(?![:.]\d| ?[ap]m))?"
    rf"|(?:the |your )?({ORDINAL}|\d\d?(?=st|nd|rd|th))(?:st|nd|rd|th)? day\b)",
    re.IGNORECASE,
)
_INLINE_DAY = re.compile(
    r"(?<=[.;!:]) (?=On day \w+|On (?:mon|tues|wednes|thurs|fri|satur|sun)day\b|Day \d+ ?[:(-])", re.IGNORECASE
)
_DATE_LIKE = re.compile(r"(?<![\d:])\d{1,4}[./]\d\d?[./]|\b\d\d?/\d\d?\b(?<!24/7)|\b\d\d?\.? \w+\.? 20\d\d\b|\d[月日]")
_EDGES = "\0 :,.-()[]/"


@dataclass
class LaidDay:
    date: Written = field(default_factory=Written)
    title: Line | None = None  # what the heading says besides the day
    lines: list[Line] = field(default_factory=list)


@dataclass
class Layout:
    """`asides` are the lines under headings such as "Tips". `strays` are those of a second, shorter run of days."""

    preamble: list[Line] = field(default_factory=list)
    days: list[LaidDay] = field(default_factory=list)
    asides: list[Line] = field(default_factory=list)
    strays: list[Line] = field(default_factory=list)
    unread_dates: list[Line] = field(default_factory=list)


@dataclass
class _Heading:
    number: int | None
    last: int | None  # of a range of days
    date: Written
    rest: str


def _heading(line: Line) -> _Heading | None:
    text, number, last = line.text, None, None
    if match := _DAY_NUMBER.match(text):
        number = small_number(match[1] or match[3])
        last, text = int(match[2]) if match[2] else None, text[match.end() :]
    date, rest = find_date(text[:80])
    rest += text[80:]
    if number is None:
        opening = re.match(r"(?:[Oo]n )?\0[\0 ,()-]*", rest)
        if date and not opening and _holds_its_date(line, date, rest):
            return _Heading(None, None, date, rest.replace("\0", "").strip(_EDGES))
        if not (date and opening):
            return None
        tail = rest[opening.end() :]
        set_off = not tail or tail[0] in ":.0123456789" or opening[0].rstrip()[-1] in "-,()"
        is_told = opening[0].lower().startswith("on ") or (bool(date.readings) and not line.is_bullet)
        if not (line.is_heading or set_off or is_told or re.match(r"(?i)morning|afternoon|evening|in ", tail)):
            return None
        rest = tail
        if match := _DAY_NUMBER.match(rest):
            number, rest = int(match[1]) if (match[1] or "").isdigit() else None, rest[match.end() :]
    return _Heading(number, last, date, rest.replace("\0", "").strip(_EDGES))


def _holds_its_date(line: Line, date: Written, rest: str) -> bool:
    """As "Helsinki, Tuesday 4 May" does. A title's span of dates heads no one day."""
    lead, _, tail = rest.partition("\0")
    if line.is_bullet or is_remark(line.text) or find_times(rest) or date.is_span or find_date(tail)[0].readings:
        return False
    is_set_off = lead.rstrip().endswith((",", "-", "(", ":")) and bool(re.match(r"[\0 ,)]*(?:$|[-:(])", tail))
    return is_set_off and bool(date.readings or line.is_heading) and len(lead.split()) <= (6 if line.is_heading else 3)


def _days_after(before: Written, after: Written) -> int:
    if before.readings and after.readings:
        # Any years will do, if they take in a leap day and a New Year.
        firsts, seconds = (possible_dates(w._replace(year=None), [2023, 2024, 2025]) for w in (before, after))
        first = [date for date in firsts if date.year == 2023] or firsts
        gaps = [(b - a) // dt.timedelta(days=1) for a in first for b in seconds]
        return min(gaps, key=abs)
    if before.weekday is not None and after.weekday is not None:
        return (after.weekday - before.weekday) % 7
    return 1


class _Run:
    """Days that belong together. A plan that sums its days up and then tells them in full has two runs."""

    def __init__(self, first_number: int | None) -> None:
        self.days: list[LaidDay] = []
        self.index, self._base = -1, 0 if first_number == 0 else 1

    def goes_back(self, heading: _Heading) -> bool:
        return self.place_of(heading) < max(0, self.index)

    def place_of(self, heading: _Heading) -> int:
        if heading.number is not None:
            return heading.number - self._base
        if self.index < 0:
            return 0
        current = self.days[self.index]
        if not current.lines and not current.date.readings and current.date.weekday in (None, heading.date.weekday):
            return self.index  # a date on the line under "Day 2"
        return self.index + _days_after(current.date, heading.date)

    def open(self, heading: _Heading, line: Line) -> None:
        index = self.place_of(heading)
        if index < 0:  # a sheet's rows may come in any order
            check_size(len(self.days) - index)
            self.days[:0] = [LaidDay() for _ in range(-index)]
            self._base, index = self._base + index, 0
        count = max(index + 1, (heading.last or 0) - self._base + 1)
        check_size(count)
        self.days += [LaidDay() for _ in range(count - len(self.days))]
        day, again, self.index = self.days[index], index == self.index, index
        if heading.date.readings or not day.date:
            weekday = day.date.weekday if heading.date.weekday is None else heading.date.weekday
            day.date = heading.date._replace(weekday=weekday)
        rest, is_a_label = line._replace(text=heading.rest), bool(line.row and line.is_heading)
        if heading.rest and day.title is None:
            day.title = rest
        elif heading.rest and again and day.title and day.title.text != heading.rest and not is_a_label:
            day.lines.append(rest)

    @property
    def lines(self) -> list[Line]:
        return [line for day in self.days for line in (day.title, *day.lines) if line]


def lay_out(written: Sequence[Line]) -> Layout:
    """A text with no day headings is taken as one day."""
    lines = [line._replace(text=part) for line in written for part in _INLINE_DAY.split(line.text)]
    check_size(0, sum(not (line.row and line.is_heading) for line in lines))
    headings = _day_headings(lines)
    layout, runs, asides = Layout(), list[_Run](), Asides()
    for line, heading in zip(lines, headings, strict=True):
        if _hides_a_date(line, heading, in_a_day=bool(runs) and not asides.is_open):
            layout.unread_dates.append(line)
        if heading and not (asides.is_open and heading.number is None and _is_within_an_aside(line, heading)):
            if not runs or (runs[-1].goes_back(heading) and not line.row):
                runs.append(_Run(heading.number))
            runs[-1].open(heading, line)
            asides = Asides(line.rank)
        elif not runs and (any(headings) or line is lines[0]):
            layout.preamble.append(line)
        elif asides.holds(line):
            layout.asides.append(line)
        else:
            (runs[-1].days[runs[-1].index].lines if runs else layout.preamble).append(line)
    if not runs:
        layout.days = [LaidDay(lines=layout.preamble)]
        return layout
    main = max(runs, key=lambda run: len(run.lines))
    layout.days, layout.strays = main.days, [line for run in runs if run is not main for line in run.lines]
    return layout


def _day_headings(lines: Sequence[Line]) -> list[_Heading | None]:
    """Where days are numbered or in a table, one date above the first of them belongs to the title."""
    headings = [_heading(line) for line in lines]
    first = next(
        (n for n, heading in enumerate(headings) if heading and (heading.number is not None or lines[n].row)), 0
    )
    if sum(map(bool, headings[:first])) == 1:
        headings[:first] = [None] * first
    # So does one in a first line that the first day's heading follows.
    if len(headings) > 1 and headings[0] and headings[1] and lines[0].rank == 1 != lines[1].rank:
        headings[0] = headings[0] if headings[0].number is not None else None
    return headings


def _is_within_an_aside(line: Line, heading: _Heading) -> bool:
    """A tip may open with a weekday, as in "Monday: most museums are shut"."""
    return not line.is_heading and (line.is_bullet or not (heading.date.readings or not heading.rest))


def _hides_a_date(line: Line, heading: _Heading | None, *, in_a_day: bool) -> bool:
    """Whether the line seems to say which day it is, in a way that could not be read."""
    if heading:
        return not heading.date and bool(_DATE_LIKE.search(heading.rest[:40]))
    if line.row:
        return line.is_heading
    if line.is_bullet or len(line.text.split()) > 7 or is_remark(line.text):
        return False
    return in_a_day if find_date(line.text)[0].readings else bool(_DATE_LIKE.search(line.text))
