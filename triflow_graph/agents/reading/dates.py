"""Finds the days that a text names: calendar dates, weekdays and days counted from today."""

import datetime as dt
import re
from dataclasses import replace

from triflow_graph.agents.reading.barred_days import refusal_of
from triflow_graph.agents.reading.days import StatedDay
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.relative_days import counted_in_month, feasts, from_today, moving_holidays
from triflow_graph.agents.reading.relevance import tells_of_the_past
from triflow_graph.agents.reading.sheet import Sheet
from triflow_graph.text.calendar import MONTH, MONTHS, WEEKDAY, WEEKDAYS

_MONTH_STEMS, _WEEKDAY_STEMS = " ".join(MONTHS), " ".join(WEEKDAYS)
_COUNTED = (
    r"-?(?:days?|nights?|weeks?|people|adults?|kids?|child\w*|of us|guests|travelers|friends|cities|stars?|years?"
    r"|person|guys|colleagues|couples|ladies|lads|girls|mates|seniors|students|rooms?)"
)
_TO = r" ?(?:-|to|until|through(?: to)?|>|/) ?"
_LONGEST_COUNTED = 5  # people count the days of a trip in words only so far


def find_days(notes: Notes, today: dt.date, *, american: bool) -> list[StatedDay]:
    """In the order of the text. Takes their words. `american` inclines 3/4 towards the fourth of March."""
    sheet = notes.sheet
    days = [*_numeric(notes, today, american), *counted_in_month(sheet, today), *_with_month_name(sheet)]
    days += [*feasts(sheet, today), *moving_holidays(sheet, today), *from_today(sheet, today), *_ordinals(sheet, days)]
    days = [_with_weekday(sheet, day) for day in days]
    for match in sheet.find(rf"(?:(?:this coming|this|next|coming) )?({WEEKDAY})", _WEEKDAY_STEMS):
        if match[0] not in ("sun", "sat", "wed", "mon") or _is_short_weekday(sheet, match):
            days.append(StatedDay(match.span(), weekday=WEEKDAYS.index(match[1][:3])))
            sheet.take(match)
    return _with_loose_parts(sheet, sorted(days, key=lambda day: day.span), today)


def _is_short_weekday(sheet: Sheet, match: re.Match[str]) -> bool:
    beside = sheet.before(
        match.start(), rf"(?:{WEEKDAY})(?:{_TO}| and|,)|on|from|back|until|leave|leaving|return|returning"
    )
    beside = beside or sheet.before(match.start(), r"[ap]m|\w*:\d\d")
    is_a_heading = sheet.opens_sentence(match.start()) and sheet.after(match.end(), r"[:\n]|-(?= )")
    return bool(
        beside
        or is_a_heading
        or sheet.after(
            match.end(),
            rf"(?:{_TO}|and |, ?)(?:{WEEKDAY})|lunch|dinner|[ap]m|morning|afternoon|evening|night|(?:at )?\d[\w:.]*",
        )
    )


def _year(figures: str | None) -> int | None:
    return None if not figures else int(figures) + (2000 if len(figures) == 2 else 0)


def _numeric(notes: Notes, today: dt.date, american: bool) -> list[StatedDay]:
    sheet, days = notes.sheet, []
    for match in sheet.find(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)"):
        days.append(StatedDay(match.span(), int(match[3]), int(match[2]), int(match[1])))
        sheet.take(match)
    for match in sheet.find(rf"(\d\d?)-({MONTH})-(\d\d|\d{{4}})(?![-/]| ?(?:{MONTH}))", _MONTH_STEMS):
        days.append(StatedDay(match.span(), int(match[1]), MONTHS.index(match[2][:3]) + 1, _year(match[3])))
        sheet.take(match)
    found = [
        match
        for match in sheet.find(
            r"(?:(\d\d?)\.? ?- ?)??(\d\d?)(?:/|\.(?=\d\d?\.)|-(?=\d\d?-\d{4}|0\d"
            r"|\d\d? (?:to|until|through) \d\d?-)|(?<=0\d)-|(?<=to \d)-)(\d\d?)(?:[-./](\d{4})"
            r"|[./](\d\d)(?![/\d])|\.(?= ?-))?(?:-(\d\d?)(?![/.]\d))?"
        )
        if match[0] != "24/7"
        and not re.fullmatch(r"\d+\.00?\.?", match[0])  # a sum that ends its sentence
        and not _is_a_clock_time(sheet, match)
        and not sheet.after(match.end(), rf"stars?|rating|price|days?|of the|{MONTH}")
        and not sheet.before(match.start(), rf"rated|rating(?: of)?|{MONTH}")
    ]
    if not found:
        return days
    day_first = _is_day_first(notes, found, today, american)
    for match in found:
        day, month = (int(match[2]), int(match[3])) if day_first else (int(match[3]), int(match[2]))
        whole = StatedDay(match.span(), day, month, _year(match[4] or match[5]))
        if match[1]:
            days += [replace(whole, day=int(match[1])), replace(whole, closes=True)]
        else:
            days += [whole, replace(whole, day=int(match[6]), closes=True)] if match[6] else [whole]
        sheet.take(match)
    return days


def _is_a_clock_time(sheet: Sheet, match: re.Match[str]) -> bool:
    """A "7.45" that ends a sentence looks like the date "7.4."."""
    if not re.fullmatch(r"\d\d?\.\d\d", match[0]):
        return False
    return not 0 < int(match[3]) <= 12 or bool(sheet.before(match.start(), "at|(?:night|evening|morning),?"))


def _is_day_first(notes: Notes, found: list[re.Match[str]], today: dt.date, american: bool) -> bool:
    """Decided by what can be a month, then by a weekday or the length of the trip, and last by the country."""
    sheet = notes.sheet
    if any(int(match[2]) > 12 or match[1] or "." in match[0] for match in found) and all(
        int(m[3]) <= 12 for m in found
    ):
        return True
    if any(int(match[3]) > 12 or match[6] for match in found):
        return False
    if told := next(
        sheet.find(r"(?P<day>day 1st|dd?/mm?(?:/y+)?|day/month)|month 1st|mm?/dd?(?:/y+)?|month/day"), None
    ):
        sheet.take(told)
        return bool(told["day"])

    def oddness(day_first: bool) -> tuple[bool, bool]:
        dates, wrong_weekday = [], False
        for match in found:
            day, month = (int(match[2]), int(match[3])) if day_first else (int(match[3]), int(match[2]))
            year = _year(match[4] or match[5] or found[-1][4]) or today.year + ((month, day) < (today.month, today.day))
            try:
                dates.append(dt.date(year, month, day))
            except ValueError:
                return True, True
            named = sheet.before(match.start(), rf"({WEEKDAY}),?")
            wrong_weekday |= bool(named and WEEKDAYS.index(named[1][:3]) != dates[-1].weekday())
        return wrong_weekday, not 0 <= (dates[-1] - dates[0]).days < 27

    if oddness(True) != oddness(False):
        return oddness(True) < oddness(False)
    day_first = not (american or "$" in sheet.low or sheet.mentions("usd dollar bucks"))
    if any(int(match[2]) != int(match[3]) for match in found):
        order = "day/month" if day_first else "month/day"
        notes.assumptions.append(f'"{sheet.quote(found[0].span())}" is read as {order}.')
    return day_first


def _with_month_name(sheet: Sheet) -> list[StatedDay]:
    days = []
    day = r"\d\d?(?:st|nd|rd|th|\.(?= ?[a-z-]))?"
    year = (
        r"(?:(?:,? (?:of |in )?|[-,/])(?P<year>\d{4})(?<!00)(?<![3-9]\d50)(?<![12][1-8]50)(?! ?(?:budget|tops|max"
        r"|total|each|per|all in|to spend))|,? '(?P<short>\d\d))?"
    )
    link = rf"(?:{_TO}| and )(?:(?:{WEEKDAY}),? )?(?:the )?"
    middle = r"(?:[/-]\d\d?(?=[/-]\d\d?\b)|, ?\d\d?(?:st|nd|rd|th)?(?=(?:, ?\w{1,4}){0,5},? and \d))*,?"
    day_first = rf"(?:(?P<a>{day}){middle}{link})?(?P<b>{day})(?: of | |-)?(?P<month>{MONTH}){year}"
    month_first = (
        rf"(?P<month>{MONTH})(?: the | |-)?(?P<a>{day})(?:(?:{middle}{link}"
        rf"|(?:, ?\d\d?(?:st|nd|rd|th)?){{1,5}}, ?)(?P<b>{day})(?! ?(?:of )?(?:{MONTH})\b| ?{_COUNTED}\b))?"
        rf"(?! ?{_COUNTED}\b){year}"
    )
    if not any(month in sheet.low for month in MONTHS):
        return []
    matches = [*sheet.find(day_first), *sheet.find(month_first, _MONTH_STEMS)]
    for match in sorted(matches, key=lambda match: (_is_count(sheet, match, matches), match.start())):
        if sheet.rest[match.start() : match.end()] != match[0]:
            continue
        if match[0].startswith("3rd of") and sheet.before(match.start(), "1st|2nd|middle|last|final"):
            continue  # a third of the month
        if (
            match["month"] == "may"
            and sheet.after(match.end(), "be|have|want|need|join|come|not")
            and not match["year"]
        ):
            continue
        stated = [int(re.sub(r"\D", "", figures)) for figures in (match["a"], match["b"]) if figures]
        month, in_year = MONTHS.index(match["month"][:3]) + 1, _year(match["year"] or match["short"])
        days += [StatedDay(match.span(), number, month, in_year, closes=bool(n)) for n, number in enumerate(stated)]
        if len(stated) == 2 and stated[0] - stated[1] > 20:  # "30 to 2 June" and "May 30 to 2" cross a month's end
            turn = -2 if match[0][0].isdigit() else -1
            days[turn] = replace(days[turn], month=(month - 2 if turn == -2 else month) % 12 + 1, year=None)
        sheet.take(match)
    return days


def _is_count(sheet: Sheet, match: re.Match[str], matches: list[re.Match[str]]) -> bool:
    """In "for 2 March 4", the 2 counts people."""
    follows = sheet.after(match.end("month"), rf"(?:the )?\d\d?(?:st|nd|rd|th)?(?![\d:])(?! ?{_COUNTED})")
    is_a_day = sheet.before(match.start(), rf"on(?: the)?|{WEEKDAY}")  # "on 4 May 9-12" ends in hours
    return match[0][0].isdigit() and bool(follows) and len(matches) > 1 and not is_a_day


def _ordinals(sheet: Sheet, dated: list[StatedDay]) -> list[StatedDay]:
    """Days with no month: "back on the 4th"."""
    days = []
    ends = (
        r"[,.;!?\n)>-]|\Z|to|until|through|and|for|with|from|in|at|on|of (?:this|next|the|that)|or|back|return\w*"
        r"|we|i|please|morning|afternoon|evening|instead|if|so|but|not|after|before|by|is|there|\d"
    )
    for match in sheet.find(r"(\d\d?)(?:st|nd|rd|th)"):
        if int(match[1]) <= _LONGEST_COUNTED and sheet.after(match.end(), r"morning|afternoon|evening|\d\d? [a-z]+s"):
            continue  # "the first evening" of the trip
        lead = sheet.before(match.start(), r"on the(?: \d\d?\w\w and(?: the)?)?")
        is_a_day = lead and int(match[1]) > _LONGEST_COUNTED
        is_a_day = is_a_day and not sheet.after(match.end(), "floor|day|night|hole|anniversary|birthday|street|avenue")
        if is_a_day or sheet.after(match.end(), ends) or sheet.is_taken(match.end() + 1):
            ranged = sheet.after(match.end(), rf"{_TO}(?:the )?\d\w*")
            if is_a_day or ranged or sheet.before(match.start(), rf"the|on|until|through|{WEEKDAY}|\w\w{_TO}"):
                days.append(StatedDay(match.span(), int(match[1])))
                sheet.take(match)
    for match in sheet.find(r"(\d\d?) ?(?:-|to) ?(\d\d?)") if dated else ():
        if sheet.before(match.start(), r"(?:correction|sorry|i meant?|actually|make (?:it|that))[,:]?"):
            days += [StatedDay(match.span(), int(match[1])), StatedDay(match.span(), int(match[2]), closes=True)]
            sheet.take(match)
    for match in sheet.find(r"\d\d?") if dated else ():
        if sheet.within(sheet.clause(match.start()), "dinner|lunch|table|meeting|show|concert"):
            continue  # "dinner Fri 7" is an hour
        if sheet.before(match.start(), rf"(?:{WEEKDAY})") and sheet.after(match.end(), rf"{_TO}(?:{WEEKDAY})|[.,]|\Z"):
            days.append(StatedDay(match.span(), int(match[0])))
            sheet.take(match)
    return days


def _with_weekday(sheet: Sheet, day: StatedDay) -> StatedDay:
    if not sheet.mentions(_WEEKDAY_STEMS):
        return day
    if day.closes:
        named = sheet.within((day.span[0] + 1, day.span[1]), f"({WEEKDAY})")
        return replace(day, weekday=WEEKDAYS.index(named[1][:3])) if named else day
    named = sheet.take_before(
        day.span[0], rf"(?:(?:this|next) )?({WEEKDAY})(?:[- ](?:morning|afternoon|evening|night))?,?(?: \(?| ?the|\()*"
    )
    if (
        named
        and day.month
        and (opening := sheet.take_before(named.start(), rf"({WEEKDAY}){_TO}"))
        and sheet.within(day.span, rf"\w+{_TO}\w+")
    ):
        named = opening  # "Tuesday to Thursday, March 9-11"
    elif named and day.month and opening:
        sheet.release(opening.span())
    named = named or sheet.take_after(day.span[1], rf"\((?:a )?({WEEKDAY})\)|, a ({WEEKDAY})")
    if not named:
        return day
    span = min(named.start(), day.span[0]), max(named.end(), day.span[1])
    return replace(day, span=span, weekday=WEEKDAYS.index(named[named.lastindex or 1][:3]))


def _are_one_list(sheet: Sheet, days: list[StatedDay]) -> bool:
    return not sheet.within((days[0].span[1], days[-1].span[0]), "but|instead|rather|make it|mean|from")


def _with_loose_parts(sheet: Sheet, days: list[StatedDay], today: dt.date) -> list[StatedDay]:
    """Adds a month or a year that stands apart: "in March, the 4th to the 6th"."""
    if (dated := [day for day in days if day.day]) and refusal_of(sheet, dated[0].span) and _are_one_list(sheet, dated):
        return days  # in "March, but not the 4th", the month is the trip's
    if any(day.day and not day.month for day in days):
        for match in sheet.find(r"(this|next) month", "month"):
            year, month = divmod(today.year * 12 + today.month - (match[1] == "this"), 12)
            days = [replace(day, month=month + 1, year=year) if day.day and not day.month else day for day in days]
            sheet.take(match)
    if any(day.day for day in days):
        for match in sheet.find(rf"({MONTH})(?:,? (?:of )?(\d{{4}}))?", _MONTH_STEMS):
            month = MONTHS.index(match[1][:3]) + 1
            if match[0] == "may" and not (
                sheet.before(match.start(), "in|of|this|next") or sheet.is_answer(match.start())
            ):
                continue
            if any(day.day and day.month in (None, month) for day in days):
                days = [
                    replace(d, month=d.month or month, year=d.year or _year(match[2])) if d.day else d for d in days
                ]
                sheet.take(match)
    if any(day.month for day in days):
        for match in sheet.find(r"(?:in|year(?: is)?:?) (20\d\d)|(?<=\n)(20\d\d)(?=\.?\n|\.?\Z)", "20"):
            if _dates_something_past(sheet, match, days, today):
                continue
            days = [replace(day, year=day.year or int(match[1] or match[2])) if day.month else day for day in days]
            sheet.take(match)
    return days


def _dates_something_past(sheet: Sheet, year: re.Match[str], days: list[StatedDay], today: dt.date) -> bool:
    """ "Mother had an operation in 2025" gives no year to the dates of another sentence, or clause if it is over."""
    reach = sheet.clause if int(year[1] or year[2]) < today.year else sheet.sentence
    is_apart = all(reach(day.span[0]) != reach(year.start()) for day in days if day.month)
    return is_apart and tells_of_the_past(sheet.low[sheet.clause(year.start())[0] : year.start()])
