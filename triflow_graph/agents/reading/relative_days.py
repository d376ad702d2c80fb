"""Days that need a calendar to find: "next weekend", "the first Monday of May", "Good Friday"."""

import calendar
import datetime as dt
import re
from collections.abc import Callable

from triflow_graph.agents.reading.days import StatedDay, next_weekday
from triflow_graph.agents.reading.sheet import Sheet
from triflow_graph.errors import InputError
from triflow_graph.text.calendar import MONTH, MONTHS, WEEKDAY, WEEKDAYS
from triflow_graph.text.lists import table

_HOLIDAYS = table(
    """12-24: christmas eve; 12-25: christmas day, christmas; 12-26: boxing day; 12-31: new year eve, new years eve,
    nye; 1-1: new year day, new years day; 2-14: valentine day, valentines day; 10-31: halloween; 3-17: saint patrick
    day"""
)
_EASTER = {"good friday": -2, "easter saturday": -1, "easter sunday": 0, "easter monday": 1}
_EASTER |= {"easter": -2, "easter weekend": -2}  # a trip over it starts on the Friday
# The month, the earliest day and the weekday on which the days off begin.
_MOVING = {
    "memorial day weekend": (5, 23, 5),
    "memorial day": (5, 25, 0),
    "labor day weekend": (8, 30, 5),
    "presidents day weekend": (2, 13, 5),
    "mlk weekend": (1, 13, 5),
    "thanksgiving": (11, 22, 3),
    "midsummer": (6, 19, 4),
}


def counted_in_month(sheet: Sheet, today: dt.date) -> list[StatedDay]:
    days = []
    pattern = (
        r"(?:(?P<n>[1-5])(?:st|nd|rd|th)|last|final) (?:full )?(?P<what>weekend|week|(?P<run>\d\d?) days|day"
        rf"|{WEEKDAY}) (?:of|in) (?P<month>{MONTH})(?:,? (?P<year>\d{{4}}))?"
    )
    for match in sheet.find(pattern, "1st 2nd 3rd 4th 5th last final"):
        if match["run"] and len(list(sheet.find(r"\d\d?[- ](?:days?|nights?)"))) > 1:
            continue  # beside a length, these days are a window
        month, what = MONTHS.index(match["month"][:3]) + 1, match["what"]
        for year in [max(1, int(match["year"]))] if match["year"] else [today.year, today.year + 1]:
            dates = [dt.date(year, month, n + 1) for n in range(calendar.monthrange(year, month)[1])]
            if what == "week":
                dates = dates[::7] if match["n"] else dates[-7:-6]
            elif match["run"]:
                dates = dates[:1] if match["n"] else dates[-max(1, int(match["run"])) :][:1]
            elif what != "day":
                dates = [date for date in dates if date.weekday() == WEEKDAYS.index(what[:3].replace("wee", "sat"))]
            if int(match["n"] or 0) > len(dates):
                raise InputError(f'There is no "{sheet.quote(match.span())}" in {year}.')
            if (date := dates[int(match["n"] or 0) - 1]) >= today:
                break
        days.append(
            StatedDay.on(date, match.span(), "weekend" if what == "weekend" else "week" if what == "week" else "day")
        )
        sheet.take(match)
        if match["run"]:
            sheet.release(match.span("what"))
    return days


def feasts(sheet: Sheet, today: dt.date) -> list[StatedDay]:
    days = []
    for phrase, (start, end) in sheet.phrases(_HOLIDAYS.keys() | _EASTER.keys()):
        if sheet.after(end, "markets?|lights|shopping|party|dinner|present|gift") or sheet.before(
            start, "(?:days?|weeks?|weekend) (?:before|after)"
        ):
            continue
        stated = sheet.after(end, r"(19\d\d|2[01]\d\d)")
        year, span = int(stated[1]) if stated else None, (start, stated.end() if stated else end)
        if phrase in _EASTER:
            dates = [_easter(y) + dt.timedelta(_EASTER[phrase]) for y in (year or today.year, year or today.year + 1)]
            days.append(StatedDay.on(dates[dates[0] < today], span, "day"))
        else:
            month, day = map(int, _HOLIDAYS[phrase].split("-"))
            days.append(StatedDay(span, day, month, year))
        sheet.take(span)
    return days


def _easter(year: int) -> dt.date:
    from dateutil.easter import easter  # type: ignore[import-untyped]

    sunday: dt.date = easter(year)
    return sunday


def days_off(words: str) -> Callable[[dt.date], bool] | None:
    """A test for the days of a holiday that lasts several, in any year. None if the words name no such holiday."""
    if re.search(r"easter(?! \w+day)", words):
        return lambda date: -2 <= (date - _easter(date.year)).days <= 1
    if re.search(r"christmas(?! eve| day)", words):
        return lambda date: date.month == 12 and 24 <= date.day <= 26
    for phrase, (month, earliest, weekday) in _MOVING.items():
        if phrase in words:
            length = 4 if phrase == "thanksgiving" else 1 if phrase.endswith("day") else 3
            return lambda date: (
                0 <= (date - next_weekday(dt.date(date.year, month, earliest - 1), weekday)).days < length
            )
    return None


def moving_holidays(sheet: Sheet, today: dt.date) -> list[StatedDay]:
    """The day on which a trip over one of these starts."""
    days = []
    for phrase, span in sheet.phrases(_MOVING):
        month, earliest, weekday = _MOVING[phrase]
        starts = (next_weekday(dt.date(today.year + ahead, month, earliest - 1), weekday) for ahead in (0, 1))
        days.append(StatedDay.on(next(start for start in starts if start >= today), span, "day"))
        sheet.take((span[0], span[1] - len("weekend") * phrase.endswith("weekend")))  # which is a length too
    return days


def from_today(sheet: Sheet, today: dt.date) -> list[StatedDay]:
    days = []
    pattern = (
        rf"(?P<n>\d{{1,3}}|a) (?P<unit>day|week|fortnight)s? (?:from|after) (?P<base>now|today|tomorrow"
        rf"|(?:this |next )?(?:{WEEKDAY}))"
        r"|(?:leav\w+|start\w*|depart\w*|going|off) in (?P<m>\d{1,3}|a) (?P<period>day|week|fortnight)s?(?: time)?"
        r"|in (?P<k>\d{1,3}|a) (?P<span>day|week|fortnight)s?(?:'? time|(?<=weeks))"
        r"|(?:the )?day after tomorrow|tomorrow|today|tonight|this(?= (?:morning|afternoon|evening))"
        r"|(?:the )?weekend after next|(?:this coming|this|next|coming) weekend"
        rf"|(?:(?P<early>{WEEKDAY}) (?:of )?)?next week(?: on)?(?: (?P<late>{WEEKDAY}))?"
    )
    if not (sheet.mentions("now this today tomorrow tonight week fortnight") or sheet.anywhere(r"in \w+ days?")):
        return []
    for match in sheet.find(pattern):
        text, span, guess = match[0], match.span(), "day"
        count, unit = match["n"] or match["m"] or match["k"], match["unit"] or match["period"] or match["span"]
        if (
            match["base"]
            and match["base"] != "now"
            and (
                unit == "day"
                or not (
                    sheet.before(span[0], r"leav\w+|start\w*|depart\w*") or sheet.anywhere(r"\d+[- ](?:days?|nights?)")
                )
            )
        ):
            # "Three days from tomorrow" is a length and a start.
            if match["base"] not in ("today", "tomorrow"):
                continue
            text, span, count = match["base"], match.span("base"), None
        if count:
            base = match["base"] or "now"
            date = today + dt.timedelta(base == "tomorrow")
            if base not in ("now", "today", "tomorrow"):
                date = next_weekday(today, WEEKDAYS.index(base.split()[-1][:3]))
            date += dt.timedelta((1 if count == "a" else int(count)) * {"day": 1, "week": 7, "fortnight": 14}[unit])
        elif "weekend" in text:
            date, guess = next_weekday(today - dt.timedelta("next" not in text), 5), "weekend"
            date += dt.timedelta(7 * ("after" in text or ("next" in text and today.weekday() == 4)))
        elif "week" in text:
            named = match["early"] or match["late"]
            guess = "day" if named else "week"
            date = next_weekday(today, 0) + dt.timedelta(WEEKDAYS.index(named[:3]) if named else 0)
        elif text == "today" and sheet.before(span[0], r"you|doing|me|us|help"):
            sheet.take(span)
            continue
        else:
            date, guess = today + dt.timedelta(("tomorrow" in text) + ("after" in text)), ""
        days.append(StatedDay.on(date, span, guess))
        sheet.take(span)
    return days
