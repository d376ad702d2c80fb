"""The date that a quote means. The model points at it; the calendar is worked here."""

import datetime as dt
import re

from triflow_graph.agents.llm.quotes import Quote, Span
from triflow_graph.text.calendar import MONTH_NAMES, WEEKDAY_NAMES
from triflow_graph.text.names import fold

_MONTHS = tuple("|".join(name[: 4 if name.startswith("jui") else 3] for name in names) for names in MONTH_NAMES)
_NEAR_DAYS = (("day after tomorrow", 2), ("tomorrow", 1), ("today|tonight", 0))
_FIXED_FEASTS = (
    ("christmas eve", 12, 24),
    ("boxing day", 12, 26),
    ("christmas|xmas", 12, 25),
    ("new year.?s eve", 12, 31),
    ("new year.?s day", 1, 1),
    ("valentine", 2, 14),
    ("halloween", 10, 31),
    ("may day", 5, 1),
)
_MOVING_FEASTS = r"easter|good friday|whitsun|pentecost|thanksgiving|midsummer|(?:labou?r|memorial|independence) day"


def date_meant(quote: Quote, claimed: dt.date, earliest: dt.date) -> tuple[dt.date, Span] | None:
    """The date and the words that show it, or None if the quote does not bear the claim out."""
    words = fold(quote.text)
    after_day = rf"\b{claimed.day}(?:st|nd|rd|th)? (?:of )?"
    months = [number for number, month in enumerate(_MONTHS, 1) if re.search(f"{after_day}(?:{month})", words)]
    if len(months) == 1:
        claimed = claimed.replace(month=months[0])  # small models keep today's month
    if span := _day_and_month(quote, claimed):
        years = [int(year) for year in re.findall(r"\b20\d\d\b(?! ?(?:euro|dollar|[€$]))", quote.request)]
        if years:
            year = claimed.year if claimed.year in years else years[0]
            stated = _next(claimed.month, claimed.day, dt.date(year, 1, 1))
            # The end of a trip over New Year falls in the year after the one stated.
            over_new_year = earliest.year == year and earliest.month > 10 and claimed.month < 3 and len(years) == 1
            return (_next(claimed.month, claimed.day, earliest) if over_new_year else stated), span
        return _next(claimed.month, claimed.day, earliest), span
    for words, month, day in _FIXED_FEASTS:
        if span := quote.find(rf"\b(?:(the day (?:after|before)) )?(?:{words})"):
            shift = bool(quote.find("day after")) - bool(quote.find("day before"))
            return _next(month, day, earliest) + dt.timedelta(shift), span
    if span := quote.find(_MOVING_FEASTS):
        return (claimed, span) if 0 <= (claimed - earliest).days <= 2 * 366 else None
    if any(number.measure == "date" for number in quote.numbers()):
        return None
    return _relative(quote, claimed, earliest)


def _day_and_month(quote: Quote, claimed: dt.date) -> Span | None:
    numbers = [number for number in quote.numbers() if number.measure in (None, "date")]
    day = next((number for number in numbers if number.value == claimed.day), None)
    if dotted := quote.find(rf"(?<!\d)0?{claimed.day}\.0?{claimed.month}\."):
        return dotted
    if day is None or quote.find(
        "|".join(f"(?:first|second|third|fourth) {name}" for name in (*WEEKDAY_NAMES, "week"))
    ):
        return None
    named = re.search(rf"\b(?:{_MONTHS[claimed.month - 1]})", fold(quote.clause().text))
    figured = any(n is not day and n.value == claimed.month and n.measure == "date" for n in numbers)
    return day.span if named or (figured and quote.find(r"\d[/-]\d+[/-]\d|\d/\d")) else None


def _relative(quote: Quote, claimed: dt.date, earliest: dt.date) -> tuple[dt.date, Span] | None:
    for words, days in _NEAR_DAYS:
        if span := quote.find(rf"\b(?:{words})\b"):
            return earliest + dt.timedelta(days), span
    weekdays = {day: span for day, name in enumerate(WEEKDAY_NAMES) if (span := quote.find(rf"\b{name}"))}
    if span := weekdays.get(claimed.weekday()):
        month_named = re.search(rf"\b(?:{_MONTHS[claimed.month - 1]})", fold(quote.text))
        if 0 <= (claimed - earliest).days <= (366 if month_named else 14):
            return claimed, span
    if len(weekdays) == 1 and not quote.find(r"\b(?:of|in|after|before)\b"):
        ((day, span),) = weekdays.items()
        return earliest + dt.timedelta((day - earliest.weekday() - 1) % 7 + 1), span
    if quote.find(r"\bin\b|from now|time\b"):
        for number in quote.numbers():
            if number.measure in ("days", "weeks") and number.value < 400:
                ahead = re.search(r"\bin $", quote.request[: number.span[0]], re.I) or quote.find("from now")
                days = int(number.value) * (7 if number.measure == "weeks" else 1)
                if ahead:
                    return earliest + dt.timedelta(days), number.span
    return None


def _next(month: int, day: int, earliest: dt.date) -> dt.date:
    for year in range(earliest.year, earliest.year + 9):
        try:
            if (date := dt.date(year, month, day)) >= earliest:
                return date
        except ValueError:
            continue  # 29 February
    raise ValueError(f"no date has day {day} of month {month}")
