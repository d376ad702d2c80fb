"""Divides a pasted itinerary into its title, its days and what stands beside them."""

import datetime as dt
import re
from dataclasses import dataclass, field

from triflow_graph.checking.dates import Written, find_date, possible_dates
from triflow_graph.checking.markup import Line, lines_of
from triflow_graph.checking.outline import MAX_PLAN_CHARACTERS, check_size
from triflow_graph.errors import InputError
from triflow_graph.text.numbers import CARDINAL, ORDINAL, small_number

_DAY_NUMBER = re.compile(
    rf"(?:on )?(?:(?:days?|tag|jour|d[ií]a) ?#?(\d{{1,4}}|{CARDINAL})\b"
    r"(?:(?:-| & | and )(\d\d?)\b(?![:.]\d| ?[ap]m))?"
    rf"|(?:the |your )?({ORDINAL}|\d\d?(?=st|nd|rd|th))(?:st|nd|rd|th)? day\b)",
    re.IGNORECASE,
)
_INLINE_DAY = re.compile(r"(?<=[.;!:]) (?=(?:On day \w+|Day \d+ ?[:(-]))", re.IGNORECASE)
_ASIDE = re.compile(
    r"(?:\w+ ){0,2}(?:tips?|notes?|budget|costs?|checks|summary|alternatives?|packing|getting around|good to know|"
    r"information|info|advice|recommendations|options|extras|ideas|data|confirm before you go|if you have \w+ time|"
    r"where to stay|fell back to the rules)\b(?:[:(].*| \w+| for .*| & .*| and .*)?",
    re.IGNORECASE,
)
_EDGES = "\0 :,.-()[]/"


@dataclass
class LaidDay:
    date: Written = field(default_factory=Written)
    title: Line | None = None  # what the heading says besides the day
    lines: list[Line] = field(default_factory=list)


@dataclass
class Layout:
    """`asides` are the lines under headings such as "Tips", and those of a second, shorter run of days."""

    preamble: list[Line] = field(default_factory=list)
    days: list[LaidDay] = field(default_factory=list)
    asides: list[Line] = field(default_factory=list)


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
        if not (date and opening):
            return None
        tail = rest[opening.end() :]
        set_off = not tail or tail[0] in ":.0123456789" or opening[0].rstrip()[-1] in "-,()"
        if not (line.is_heading or set_off or re.match(r"morning|afternoon|evening|in ", tail, re.IGNORECASE)):
            return None
        rest = tail
        if match := _DAY_NUMBER.match(rest):
            number, rest = int(match[1]) if (match[1] or "").isdigit() else None, rest[match.end() :]
    return _Heading(number, last, date, rest.replace("\0", "").strip(_EDGES))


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
    """Days in rising order."""

    def __init__(self, first_number: int | None) -> None:
        self.days: list[LaidDay] = []
        self.index, self._base = -1, 0 if first_number == 0 else 1

    def place_of(self, heading: _Heading) -> int:
        if heading.number is not None:
            return heading.number - self._base
        if self.index < 0:
            return 0
        current = self.days[self.index]
        if not current.lines and not current.date.readings and current.date.weekday in (None, heading.date.weekday):
            return self.index  # a date on the line under "Day 2"
        return self.index + _days_after(current.date, heading.date)

    def open(self, index: int, heading: _Heading, line: Line) -> None:
        count = max(index + 1, (heading.last or 0) - self._base + 1)
        check_size(count)
        self.days += [LaidDay() for _ in range(count - len(self.days))]
        day, again, self.index = self.days[index], index == self.index, index
        if heading.date.readings or not day.date:
            weekday = day.date.weekday if heading.date.weekday is None else heading.date.weekday
            day.date = heading.date._replace(weekday=weekday)
        rest = line._replace(text=heading.rest)
        if heading.rest and day.title is None:
            day.title = rest
        elif heading.rest and again and day.title and day.title.text != heading.rest:
            day.lines.append(rest)

    @property
    def lines(self) -> list[Line]:
        return [line for day in self.days for line in (day.title, *day.lines) if line]


def lay_out(text: str) -> Layout:
    """A text with no day headings is taken as one day."""
    if len(text) > MAX_PLAN_CHARACTERS:
        raise InputError(f"The plan has {len(text):,} characters; the limit for text is {MAX_PLAN_CHARACTERS:,}.")
    lines = [line._replace(text=part) for line in lines_of(text) for part in _INLINE_DAY.split(line.text)]
    check_size(0, len(lines))
    headings = [_heading(line) for line in lines]
    # Where days are numbered, a date above the first of them belongs to the title.
    first = next((n for n, heading in enumerate(headings) if heading and heading.number is not None), 0)
    if sum(map(bool, headings[:first])) > 1:
        first = 0
    layout, runs, aside = Layout(), list[_Run](), False
    for position, (line, heading) in enumerate(zip(lines, headings, strict=True)):
        if heading and position >= first and not (aside and heading.number is None and not line.is_heading):
            if not runs or runs[-1].place_of(heading) < max(0, runs[-1].index):
                runs.append(_Run(heading.number))
            runs[-1].open(runs[-1].place_of(heading), heading, line)
            aside = False
            continue
        is_label = line.is_heading or (line.text.endswith(":") and not line.is_bullet)
        if is_label and runs:
            aside = bool(_ASIDE.fullmatch(line.text.rstrip(":"))) or (aside and not _resumes(line))
        (layout.asides if aside else runs[-1].days[runs[-1].index].lines if runs else layout.preamble).append(line)
    if not runs:
        layout.days = [LaidDay(lines=layout.preamble)]
        return layout
    main = max(runs, key=lambda run: len(run.lines))
    layout.days = main.days
    layout.asides += [line for run in runs if run is not main for line in run.lines]
    return layout


def _resumes(line: Line) -> bool:
    return bool(re.match(r"(?i)(?:late |early )?(?:morning|afternoon|evening|lunch|dinner|\d)", line.text))
