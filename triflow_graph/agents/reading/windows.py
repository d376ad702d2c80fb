"""Loose dates: a month, a part of one or a season, within which the trip is to fall."""

import datetime as dt
import re
from dataclasses import dataclass, replace

from triflow_graph.agents.reading.cues import PERSON
from triflow_graph.agents.reading.days import StatedDay
from triflow_graph.agents.reading.gist import SURE, gist_of
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.statements import LENGTH
from triflow_graph.agents.reading.stretches import PART, SEASONS, STRETCH, dates_of_stretch, whole_months
from triflow_graph.text.calendar import MONTH, MONTHS

_AHEAD = r"(?:in|within|over|during) the (?:next|coming) (?:(?P<n>\d\d?|few|couple of) )?(?P<unit>week|month)s?"
_LEADS = r"in|during|for|around|about|of|over|between|from|before|by|sometime|any ?time|maybe|probably|ideally|thinking"
_LOOSE = r"some ?time|any ?time|whenever|flexible(?: (?:on|with|about))?|(?:exact )?dates|at some point|sometime"
_BOUND = (
    r"(?:(?P<opens>not(?: go| travel| leave| get away)? before|no earlier than|on or after"
    r"|(?:any|some) ?time (?:from|starting))"
    r"|(?P<closes>not after|no later than|on or before|(?:finish\w*|done|over) by)"
    r"|(?<!day )(?<!week )(?<!weekend )(?:(?P<after>after|later than|beyond|post|following)"
    r"|(?P<before>before|(?:back )?(?:at|to) work on)"
    r"|(?P<around>around|on or about)))(?: the)?"
)
_FROM_THEN_ON = (
    r"(?P<from>onwards?)|after(?:wards| that| then)?(?= ?[,.;!]|\Z)|(?:is|has) (?:past|passed|over|out of the way)"
)
_IS_TAKEN_UP = r"is (?:out of the question|impossible|no good|(?:all|too|always) (?:hay|work|busy|hot|cold|crowded))"
_GIVEN_UP = r"(?:(?:was|were) (?:going|meant|supposed|planning|hoping) to|originally|had planned)(?: \w+){0,4}"
_AROUND, _OPEN_ENDED = dt.timedelta(5), dt.timedelta(29)  # thirty days, with the first


@dataclass(frozen=True)
class Window:
    """Both ends are included."""

    first: dt.date
    last: dt.date
    span: Span


def find_window(sheet: Sheet, today: dt.date) -> Window | None:
    """The first that the text names, with those that are joined to it: "May or June". Takes its words."""
    window = _ahead(sheet, today)
    if not (window or sheet.mentions(" ".join([*MONTHS, *SEASONS, "month year"]))):
        return None
    for match in sheet.find(STRETCH) if not window else ():
        is_joined = window and sheet.joins(
            window.span[1], match.start(), r",? ?(?:(?:or|and)(?: in| maybe| else)?|to" r"|until|through|-|/|,)"
        )
        if window and is_joined:
            window = Window(window.first, dates_of_stretch(match, window.first)[1], (window.span[0], match.end()))
        elif _is_a_time(sheet, match) and (
            not window or sheet.is_answer(match.start()) or _narrows(sheet, window, match)
        ):
            sheet.take(window.span if window else None)
            window = _window_of(sheet, match, today)
        elif window and _is_a_time(sheet, match) and _dates_the_trip(sheet, match.span()):
            window = window if _dates_the_trip(sheet, window.span) else _window_of(sheet, match, today)
    if not window:
        return None
    if bound := sheet.take_before(window.span[0], r"before|by"):
        is_to_its_end = bound[0].startswith("by") or sheet.after(window.span[0], "(?:the )?end")
        window = replace(window, first=today, last=window.last if is_to_its_end else window.first - dt.timedelta(1))
    sheet.take(window.span, *sheet.find(_LOOSE))
    is_ahead = window.last > today
    return replace(window, first=max(window.first, today + dt.timedelta(1))) if is_ahead else window


def _window_of(sheet: Sheet, match: re.Match[str], today: dt.date) -> Window:
    """The part may follow its month: "September, late in the month", "May end"."""
    rest = match.end(), sheet.sentence(match.start())[1]
    part = sheet.left(rest, rf"{PART}(?:the month|it)")
    part = part or sheet.after(match.end(), rf"(?=end|mid|begin){PART}(?=[.,]|\Z)")
    if match["part"] or not part:
        return Window(*dates_of_stretch(match, today), match.span())
    sheet.take(part)
    return Window(*dates_of_stretch(match, today, part), match.span())


def _dates_the_trip(sheet: Sheet, span: Span) -> bool:
    """Of two months, the trip's is the one beside its length or in a remark that offers a choice of dates."""
    clause = sheet.clause(span[0])
    gist = gist_of(sheet, clause)
    return bool(sheet.within(clause, LENGTH)) or (gist.meaning == "date_window" and gist.chance >= SURE)


def names_a_stretch(sheet: Sheet, *, outside: Span = (0, 0)) -> bool:
    """Whether a month or a season is left, with no day of its own."""
    found = sheet.find(STRETCH, " ".join([*MONTHS, *SEASONS]))
    return any(_is_a_time(sheet, match) and not outside[0] <= match.start() < outside[1] for match in found)


def take_own_season(sheet: Sheet, start: dt.date) -> None:
    """ "In winter" adds nothing to a date in January."""
    for match in sheet.find(rf"(?:in|this|for|during|an?) (?:the )?({'|'.join(SEASONS)})", " ".join(SEASONS)):
        is_a_time = sheet.after(match.end(), r"[,.;:!(\n-]|\Z|\d|from|for|with|on|in|trip|break|weekend|holiday")
        if is_a_time and (start.month - SEASONS[match[1]]) % 12 < 3:
            sheet.take(match)


def find_bounds(sheet: Sheet, days: list[StatedDay], today: dt.date) -> Window | None:
    """Dates that only bound the trip: "any time after 15 June", "not before the 10th", "around 4 May"."""
    if len(days) == 1 and (window := _from_a_day_to_a_month(sheet, days[0], today)):
        return window
    if len(days) == 1 and sheet.anywhere(LENGTH) and (window := _open_ended(sheet, days[0], today)):
        return window
    cues = [sheet.before(day.span[0], _BOUND) for day in days]
    if not days or not all(cues) or any(day.closes for day in days) or not sheet.anywhere(LENGTH):
        return None
    first = last = None
    for day, cue in zip(days, filter(None, cues), strict=True):
        date = day.next_date(first or today)
        if date is None:
            return None
        if cue["around"]:
            first, last = date - _AROUND, date + _AROUND
        elif cue["opens"] or cue["after"]:
            first = date + dt.timedelta(bool(cue["after"]))
        else:
            last = date - dt.timedelta(bool(cue["before"]))
    if last and not first and (month := sheet.anywhere(rf"(?<=in ){STRETCH}")) and _is_a_time(sheet, month):
        first = dates_of_stretch(month, today)[0]  # "in December, before Christmas"
        sheet.take(month)
    if first and not last and sheet.before(days[0].span[0], rf"(?:in|during) (?:{MONTH}),?(?: [a-z]+){{1,4}}"):
        last = whole_months(first.year, first.month, 1)[1]  # "in May, after the 10th"
    first = max(first or today, today + dt.timedelta(1))
    if last and last < first:
        return None
    span = next(filter(None, cues)).start(), days[-1].span[1]
    sheet.take(*cues, *sheet.find(_LOOSE))
    return Window(first, last or first + _OPEN_ENDED, span if span[1] - span[0] < 70 else days[0].span)


def _open_ended(sheet: Sheet, day: StatedDay, today: dt.date) -> Window | None:
    """The bound follows its date: "once 18 May is past, any time", "from 19 May onwards, whenever"."""
    sentence, date = sheet.sentence(day.span[0]), day.next_date(today)
    bound = sheet.left((day.span[1], sentence[1]), _FROM_THEN_ON)
    if not (date and bound and sheet.within(sentence, rf"{_LOOSE}|(?:any|every) (?:date|day)|free")):
        return None
    sheet.take(bound, *sheet.find(_LOOSE))
    first = max(date + dt.timedelta(not bound["from"]), today + dt.timedelta(1))
    return Window(first, first + _OPEN_ENDED, day.span)


def _from_a_day_to_a_month(sheet: Sheet, day: StatedDay, today: dt.date) -> Window | None:
    """ "Between 10 April and the end of May"."""
    link = sheet.before(day.span[0], "between") and sheet.after(day.span[1], "and")
    month = link and sheet.after(link.end(), STRETCH)
    first = day.next_date(today)
    if not month or not first:
        return None
    sheet.take(month, *sheet.find(_LOOSE))
    return Window(first, dates_of_stretch(month, first)[1], (day.span[0], month.end()))


def _ahead(sheet: Sheet, today: dt.date) -> Window | None:
    for match in sheet.find(_AHEAD, "next coming"):
        count = {"few": 3, "couple of": 2, None: 1}.get(match["n"]) or int(match["n"])
        return Window(today, today + dt.timedelta(count * (7 if match["unit"] == "week" else 30)), match.span())
    return None


def _narrows(sheet: Sheet, window: Window, match: re.Match[str]) -> bool:
    """A month says more than the season before it, and either says more than a year."""
    if sheet.joins(*window.span, "(?:this|next) year"):
        return match["name"] != "year"
    return bool(sheet.within(window.span, "|".join(SEASONS))) and match["name"] not in (*SEASONS, "month", "year")


def _is_a_time(sheet: Sheet, match: re.Match[str]) -> bool:
    """ "May", "fall" and "June" are also verbs and names."""
    start = match.start()
    if sheet.before(start, rf"{PERSON}|last|since|not(?: in)?|except|avoid"):
        return False
    if sheet.before(start, _GIVEN_UP) and sheet.within((match.end(), len(sheet.low)), rf"(?:now|instead)\b.*{STRETCH}"):
        return False
    if sheet.after(match.end(), _IS_TAKEN_UP) or (match["name"] == "fall" and sheet.before(start, "should|must|to")):
        return False
    if sheet.after(match.end(), r"be|have|want|need|come|not|i|we(?! (?:want|would|are))|rolls?|palace|garden|house"):
        return bool(match["part"] or sheet.before(start, "in" if match["name"] == "may" else f"it is|{_LEADS}"))
    if match["part"] or match["year"] or match["which"] in ("this", "next") or sheet.before(start, _LEADS):
        return True
    if match["name"] in ("may", "fall", "mar"):
        follows = rf"trip|weekend|(?:or|and|to|/|-) ?(?:maybe )?(?:{PART})?(?:{MONTH}|{'|'.join(SEASONS)})"
        return sheet.is_answer(start) or bool(sheet.before(start, "[,:]") or sheet.after(match.end(), follows))
    return True
