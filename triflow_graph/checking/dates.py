"""Dates and weekdays in a plan's title and headings."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import NamedTuple

from triflow_graph.checking.outline import Outline
from triflow_graph.domain.clock import day_text
from triflow_graph.errors import InputError
from triflow_graph.text.calendar import MONTH, MONTH_NAMES, WEEKDAY_NAMES, WEEKDAYS, month_number
from triflow_graph.text.names import fold

_MONTH = rf"(?P<month>{MONTH})\b\.?"
_ANY_MONTH = "|".join([*(name for names in MONTH_NAMES for name in names[1:]), "märz", "février", "août", "décembre"])
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?(?![\d:]\d| ?[ap]m\b)\b"
_UNTIL = r"(?P<until> ?(?:-|to|and|&) ?(?:[a-z]+day )?\d{1,2}(?:st|nd|rd|th)?\b(?!:| ?[ap]m\b))?"
_YEAR = r"(?:[, -]{1,2}(?P<year>(?:19|20|21)\d\d)\b)?"
_FORMS = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        r"\b(?P<year>\d{4})[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})\b",
        r"\b(?P<day>\d{1,2})(?P<mark>[./-])(?P<month>\d{1,2})(?P=mark)(?P<year>\d{4}|(?<!-)\d\d)\b",
        rf"(?<![\d:])\b{_DAY}\.?{_UNTIL}[ -](?:of )?{_MONTH}{_YEAR}",
        rf"\b{_MONTH} (?:the )?{_DAY}{_UNTIL}{_YEAR}",
        rf"(?<![\d:])\b{_DAY}\.? (?:de )?(?P<month>{_ANY_MONTH})\b(?: de)?{_YEAR}",
        rf"\b{_DAY}-{_MONTH}-(?P<year>\d\d)\b",
        # With no year, only where nothing else could be meant: after a weekday, or as all of the line.
        r"(?:^|(?<=day )|(?<=day, )|(?<=\b(?:mon|tue|wed|thu|fri|sat|sun) )|(?<=\())"
        r"(?P<day>[0-3]?\d)(?P<mark>/|\.(?=\d\d?\.))(?P<month>[0-3]?\d)\.?(?=$|[):,]| [-(])",
    )
)
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)(?:day|sday|nesday|rsday|urday|s|rs?)?\b\.?", re.IGNORECASE)
_DAY_OF_MONTH = re.compile(r"^,? (?:the )?[0-3]?\d(?:(?:st|nd|rd|th)\b|(?=$|:(?!\d)| - ))")  # as in "Fri 24th"
_ANY_YEAR = re.compile(r"\b(20\d\d)\b(?! ?(?:eur|usd|€|\$|dollar))", re.IGNORECASE)
YEARS = range(1901, 2200)
_YEARS_AHEAD = 9  # far enough to reach a 29 February


class Written(NamedTuple):
    """A date as far as it is given. `readings` are (month, day): two for 04/05/2027."""

    text: str = ""
    readings: tuple[tuple[int, int], ...] = ()
    year: int | None = None
    weekday: int | None = None
    is_span: bool = False  # as "4-6 May" is

    def __bool__(self) -> bool:
        return bool(self.readings) or self.weekday is not None


def _earliest(match: re.Match[str]) -> tuple[int, int]:
    return match.start(), -match.end()


def find_date(text: str) -> tuple[Written, str]:
    """The first date and weekday in the text, and the text with a mark in place of each."""
    written = Written()
    if match := min(filter(None, (form.search(text) for form in _FORMS)), key=_earliest, default=None):
        month, day, year = match["month"], int(match["day"]), match.groupdict().get("year")
        readings = [(int(month) if month.isdigit() else month_number(fold(month)) or 0, day)]
        if match.groupdict().get("mark") in ("/", "-"):
            readings.append(readings[0][::-1])
        full_year = None if year is None else int(year) + 2000 * (len(year) == 2)
        written = Written(
            match[0], tuple(dict.fromkeys(readings)), full_year, is_span=bool(match.groupdict().get("until"))
        )
        text = f"{text[: match.start()]}\0{text[match.end() :]}"
    for match in _WEEKDAY.finditer(text):
        # "Sun" and "sat" are words too.
        after = _DAY_OF_MONTH.sub("", text[match.end() :])
        if match[0].lower().rstrip(".").endswith("day") or re.match(r"[ ,]*(?:[\0):-]|$)", after):
            weekday = WEEKDAYS.index(match[1].lower())
            return written._replace(weekday=weekday), f"{text[: match.start()]}\0{after}"
    return written, text


def possible_dates(written: Written, years: Sequence[int]) -> list[dt.date]:
    found = []
    for year in [written.year] if written.year else years:
        for month, day in written.readings:
            try:
                found.append(dt.date(year, month, day))
            except ValueError:
                continue
    found = [date for date in found if date.year in YEARS]
    if written.readings and not found:
        raise InputError(f'"{written.text}" in the plan is not a date between 1901 and 2199.')
    return found


def settle_dates(outline: Outline, headings: Sequence[Written], title: str, today: dt.date) -> None:
    """Gives the outline its start, or failing that its weekday, and says what that rests on."""
    dated = [(index, written) for index, written in enumerate(headings) if written.readings]
    if not dated and (overall := find_date(title)[0]).readings:
        dated = [(0, overall)]
    weekdays = [(index, w.weekday) for index, w in (*enumerate(headings), *dated) if w.weekday is not None]
    if weekdays:
        outline.weekday = (weekdays[0][1] - weekdays[0][0]) % 7
    if not dated:
        return
    first, year = dated[0][1], _year_stated(dated, title)
    starts = _possible_starts(*dated[0], year, today, has_weekday=outline.weekday is not None)
    labelled = list(dict.fromkeys((*enumerate(headings), *dated)))
    least = min(len(_misfits(start, labelled)) for start in starts)
    best = [start for start in starts if len(_misfits(start, labelled)) == least]
    if len({(start.month, start.day) for start in best}) > 1 and len(first.readings) > 1:
        outline.assumptions.append(f'"{first.text}" could be day first or month first, so it is not used.')
        return
    outline.start, outline.misstated = best[0], _misfits(best[0], labelled)
    if year is None:
        outline.assumptions.append(f'The plan gives no year: "{first.text}" is taken to be in {best[0].year}.')


def _year_stated(dated: Sequence[tuple[int, Written]], title: str) -> int | None:
    in_title = _ANY_YEAR.search(title)
    return next((written.year for _, written in dated if written.year), int(in_title[1]) if in_title else None)


def _possible_starts(
    day: int, written: Written, year: int | None, today: dt.date, *, has_weekday: bool
) -> list[dt.date]:
    """Given that day's date. With no year, those within a year ahead, or two if a weekday can tell them apart."""
    years = [year, year - 1, year + 1] if year else range(today.year, today.year + _YEARS_AHEAD)
    starts = [date - dt.timedelta(days=day) for date in possible_dates(written, years)]
    if year:
        return [start for start in starts if start.year == year] or starts
    ahead = [start for start in starts if start >= today]
    return [start for start in ahead if (start - ahead[0]).days <= 366 * (2 if has_weekday else 1)]


def _misfits(start: dt.date, headings: Sequence[tuple[int, Written]]) -> list[str]:
    """The headings that would be wrong if the plan began then."""
    found = []
    for day, written in headings:
        date = start + dt.timedelta(days=day)
        has_other_date = written.readings and (date.month, date.day) not in written.readings
        if has_other_date or written.weekday not in (None, date.weekday()):
            found.append(f"day {day + 1} is headed {_said(written)}, but falls on {day_text(date)}")
    return found


def _said(written: Written) -> str:
    weekday = "" if written.weekday is None else WEEKDAY_NAMES[written.weekday].capitalize()
    return f"{weekday} {written.text}".strip()
