"""When the trip starts and how long it lasts, from its dates and its stated length."""

import calendar
import datetime as dt
import re
from dataclasses import replace
from itertools import pairwise

from triflow_graph.agents.reading.anchors import weekday_up_to
from triflow_graph.agents.reading.cues import HEADS_HOME
from triflow_graph.agents.reading.days import StatedDay, next_weekday, spoken
from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.ends import DUE_HOME, DUE_THERE, first_and_last, is_due_home, is_incidental
from triflow_graph.agents.reading.gist import meant
from triflow_graph.agents.reading.lengths import Length
from triflow_graph.agents.reading.loose_dates import place_in_window
from triflow_graph.agents.reading.notes import Notes, Said
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.windows import Window
from triflow_graph.domain.request import Request
from triflow_graph.domain.rules import DayTrip, HomeBy
from triflow_graph.errors import InputError
from triflow_graph.limits import MAX_DAYS
from triflow_graph.text.calendar import MONTH, WEEKDAY

_LOOSE = (
    r"some ?time|any ?time|somewhere (?:in(?! between)|between)|any(?:thing| day) from"
    r"|can (?:do|go|travel)|any \d+|whenever|flexible|window|within|during|free|available"
    r"|(?<!set )(?<!setting )off(?! to)"
    r"|(?:pick|choose|best) (?:the )?dates"
)
_SETS_OFF = r"leav\w+|depart\w*|set(?:ting)? off"
_CLEARLY_SHORTER = 10  # days by which a stated length falls short of its dates, past any slip in counting
_LONGEST_LIKELY_TRIP = 28


def read_period(
    notes: Notes,
    days: list[StatedDay],
    lengths: list[Length],
    window: Window | None,
    today: dt.date,
    previous: Request | None,
) -> None:
    """Sets `start` and `days`, as far as the text gives them, and `window` for loose dates."""
    sheet = notes.sheet
    first, last = first_and_last(notes, _without_its_weekdays(sheet, days, today))
    if first and not first.day and not (previous or (last and last.day)):
        first = _before_the_occasion(sheet, first, days, today)
    length = _length(notes, _without_evenings(notes, lengths, first, last))
    # A reply that gives a new start or length overrules the end that clashed with it.
    if first and last and sheet.is_answer(first.span[0]) and last.span[0] < sheet.line(first.span[0])[0] and length:
        last = None
    start = _start(notes, first, last, today, previous) if first else None
    if first and start and last and last.day and (dates := _as_window(notes, first, last, start, length, today)):
        window, first, last = dates, None, None
    if first and start:
        if first.guess == "weekend" and length and length.days in (3, 4):
            start -= dt.timedelta(1)
        if not window:
            _set_start(notes, first, start)
        if not length and not last and not previous:
            length = _implied_length(sheet, first)
    if last:
        length = _until(notes, first, last, start or (previous.start if previous else None), length, today)
    if not length and (reply := notes.bare_number()) and reply.value <= MAX_DAYS:
        length = Length(reply.value, reply.span)
        sheet.take(reply.span)
    if length:
        _set_days(notes, length)
    if window:
        _place_by_its_weekdays(notes, window, first, last, length)


def _place_by_its_weekdays(
    notes: Notes, window: Window, first: StatedDay | None, last: StatedDay | None, length: Length | None
) -> None:
    """Beside loose dates, the Sunday of "home by Sunday" is the trip's own, and not the next from today."""
    weekday, ends_on = first.weekday if first else None, last.weekday if last and not last.day else None
    if ends_on is not None and not first and length and not length.vague:
        weekday = (ends_on - length.days + 1) % 7
    place_in_window(notes, window, weekday)
    for draft in [draft for draft in notes.drafts if draft.kind is HomeBy and ends_on is not None]:
        end = notes.values["start"] + dt.timedelta(notes.values.get("days", 1) - 1)
        draft.values["date"] = end + dt.timedelta((draft.values["date"] - end).days % 7)


def _without_its_weekdays(sheet: Sheet, days: list[StatedDay], today: dt.date) -> list[StatedDay]:
    """Beside "14-16 May", the Friday of "we leave on Friday" only names the 14th again."""
    ends = next((pair for pair in pairwise(days) if pair[1].closes and pair[0].span == pair[1].span), None)
    dates = [date for day in ends or () if (date := day.next_date(today))]
    if not ends or len(dates) < 2:
        return days

    def is_an_echo(day: StatedDay) -> bool:
        is_of_an_end = day.weekday == dates[0].weekday() or (
            day.weekday == dates[1].weekday() and day.span < ends[0].span
        )
        return not day.day and is_of_an_end and bool(sheet.within(sheet.clause(day.span[0]), _SETS_OFF))

    return [day for day in days if not is_an_echo(day)]


def _before_the_occasion(sheet: Sheet, first: StatedDay, days: list[StatedDay], today: dt.date) -> StatedDay:
    """In "the wedding is on 19 June, and we go on Friday", it is that week's Friday."""
    date = next(filter(None, (day.next_date(today) for day in days if not is_incidental(sheet, day))), None)
    return weekday_up_to(date, first) if date and not sheet.within(first.span, "this|next") else first


def _without_evenings(
    notes: Notes, lengths: list[Length], first: StatedDay | None, last: StatedDay | None
) -> list[Length]:
    """Beside a range of dates, "one night" in a clause of its own is an evening's plan."""
    if not (first and last):
        return lengths
    sheet = notes.sheet
    asides = [n for n in lengths if sheet.within(n.span, "(?:1|a) (?:night|day)") and not sheet.is_answer(n.span[0])]
    notes.unmet += [aside.span for aside in asides if not _is_short(first, last)]
    return [length for length in lengths if length not in asides]


def _as_window(
    notes: Notes, first: StatedDay, last: StatedDay, start: dt.date, length: Length | None, today: dt.date
) -> Window | None:
    """Two dates are a window if the trip is to be shorter than they allow, and the words or the gap say so."""
    sheet, end = notes.sheet, _end(notes, last, start)
    between = (end - start).days + 1
    is_loose = _offers_a_choice(sheet, first.span[0], length)
    if _is_a_deadline(sheet, last) and not is_loose:
        return None
    if length:
        spare = between - length.days - length.slack
        fits = spare > 0 if is_loose else spare >= _CLEARLY_SHORTER and not length.vague
    else:
        fits = is_loose and between > _LONGEST_LIKELY_TRIP
    if not fits or sheet.is_answer(first.span[0]) != sheet.is_answer(last.span[0]):
        return None
    sheet.take(*sheet.find(_LOOSE))
    begins = max(start, today + dt.timedelta(1)) if end > today else start
    return Window(begins, end, (first.span[0], last.span[1]) if last.span[1] - first.span[0] < 70 else first.span)


def _offers_a_choice(sheet: Sheet, at: int, length: Length | None) -> bool:
    if sheet.before(at, "between(?: the)?") or sheet.within(sheet.sentence(at), _LOOSE):
        return True
    return bool(length and not length.vague and meant(sheet, "date_window", at=at))


def _set_start(notes: Notes, first: StatedDay, start: dt.date) -> None:
    if first.guess or not first.day:
        quote = notes.sheet.quote(first.span)
        is_one_day = notes.sheet.within(first.span, rf"{WEEKDAY}|tomorrow")
        notes.assumptions.append(f'"{quote}" is taken to {"be" if is_one_day else "start on"} {spoken(start)}.')
    notes.set("start", start, first.span)


def _implied_length(sheet: Sheet, first: StatedDay) -> Length | None:
    if first.guess in ("weekend", "week"):
        return Length(2 if first.guess == "weekend" else 7, first.span, vague=True)
    return Length(1, first.span) if _is_the_only_day(sheet, first.span) else None


def _is_a_deadline(sheet: Sheet, last: StatedDay) -> bool:
    """ "Back by Sunday", "must be home on the 10th"."""
    by = r"(?:back|home|return\w*)(?: (?:home|in|to|at)(?: \w+){0,2})? (?:by|no later than)(?: [\w:.]+){0,4}"
    if sheet.before(last.span[0], rf"(?:{HEADS_HOME})(?: [\w:.]+){{0,7}}"):
        return False  # it is when they set off
    rest = last.span[1], sheet.sentence(last.span[0])[1]
    if is_due_home(sheet, last):
        return True
    if sheet.within(rest, "(?:back|home) by then") or sheet.after(last.span[1], rf"at the latest|{DUE_HOME}"):
        return True
    return bool(sheet.before(last.span[0], rf"{by}|(?:must|to) (?:be|get|arrive) (?:back|(?:at )?home)(?: \w+){{0,3}}"))


def _until(
    notes: Notes, first: StatedDay | None, last: StatedDay, start: dt.date | None, length: Length | None, today: dt.date
) -> Length | None:
    """The length that the last day gives, or with a length and no first day, the start."""
    sheet = notes.sheet
    if not (start or length):
        return None
    end = _end(notes, last, start or today)
    if is_a_deadline := _is_a_deadline(sheet, last):
        lead = sheet.before(last.span[0], r"(?:back|home|return\w*)\b.{0,40}")
        sheet.take_before(last.span[0], "no later than|latest")
        sheet.take_after(last.span[1], f"at the latest|{DUE_HOME}")
        notes.drafts.append(RuleDraft(HomeBy, (lead.start() if lead else last.span[0], last.span[1]), {"date": end}))
    if first and "origin" in notes.values and sheet.before(last.span[0], DUE_THERE) and not is_a_deadline:
        _end_there(notes, last)
    if length and not first:
        notes.set("start", end - dt.timedelta(length.days - 1), last.span)
        return length
    start = start or today
    span = (first.span[0], last.span[1]) if first and 0 < last.span[1] - first.span[0] < 70 else last.span
    between = Length((end - start).days + 1, span)
    if first and sheet.take_before(first.span[0], r"nights of(?: the)?"):
        between = replace(between, days=between.days + 1)
    if not last.day and length and not length.vague and (length.days - between.days) % 7 == 0:
        between = replace(between, days=length.days)
    if is_a_deadline and length and not length.vague and length.days + length.slack < between.days:
        return length
    return _reconciled(notes, length, between, (start, end))


def _end_there(notes: Notes, last: StatedDay) -> None:
    """A trip that must reach its goal by the last day has no time to come back."""
    if not notes.values.keys() & {"one_way", "ends_in"}:
        notes.set("one_way", True, last.span)
        notes.assumptions.append(f'The trip is taken to end on "{notes.sheet.quote(last.span)}", with no journey home.')


def _is_the_only_day(sheet: Sheet, span: Span) -> bool:
    return bool(
        sheet.before(span[0], r"(?:just|only)(?: (?:on|for|got|have|there on|free on))?|spend(?:ing)?")
        or sheet.after(span[1], "only|alone")
    )


def _is_short(first: StatedDay, last: StatedDay) -> bool:
    return bool(first.day and last.day and last.day - first.day in (0, 1)) or not (first.day or last.day)


def assume_weekend(notes: Notes, today: dt.date) -> None:
    """A weekend with no date at all is the next one."""
    sheet = notes.sheet
    if "start" in notes.values or "days" not in notes.values or not (said := sheet.anywhere("weekend")):
        return
    if not (notes.unmet or notes.barred) and not any(
        sheet.find(rf"{MONTH}|spring|summer|autumn|fall|winter|month|year|easter|\d\d?(?:st|nd|rd|th)")
    ):
        start = next_weekday(today, 5 if notes.values["days"] <= 2 else 4)
        notes.set("start", start, said.span())
        notes.assumptions.append(f"No date was given, so the weekend is the next one, from {spoken(start)}.")


def _set_days(notes: Notes, length: Length) -> None:
    quote = notes.sheet.quote(length.span)
    if not 1 <= length.days <= MAX_DAYS:
        raise InputError(f'A trip lasts from 1 to {MAX_DAYS} days, and "{quote}" makes {length.days}.')
    if length.vague:
        notes.assumptions.append(f'"{quote}" is taken to be {length.days} days.')
    # The span of a range of dates may hold words that other rules have yet to read.
    notes.values["days"], notes.quotes["days"] = length.days, quote


def _length(notes: Notes, lengths: list[Length]) -> Length | None:
    firm = [length for length in lengths if not length.vague] or lengths[-1:]
    if (
        lengths
        and lengths[-1].vague
        and firm[-1] is not lengths[-1]
        and notes.corrects(firm[-1].span, lengths[-1].span)
    ):
        return lengths[-1]
    exact = {length.days for length in firm if not length.slack}
    firm = [length for length in firm if not (length.slack and length.days + 1 in exact)]
    for length in firm:
        notes.take_denied_number(length.span)
    chosen = notes.settle([Said(length.days, length.span) for length in firm], "the length of the trip")
    return next((length for length in firm if chosen and length.span == chosen.span), None)


def _reconciled(notes: Notes, stated: Length | None, between: Length, dates: tuple[dt.date, dt.date]) -> Length:
    if not stated or stated.vague or stated.days <= between.days <= stated.days + stated.slack:
        return between
    is_apart = notes.sheet.clause(stated.span[0]) != notes.sheet.clause(between.span[0])
    is_an_idiom = notes.sheet.within(stated.span, "for the day|same[- ]day")  # "we are done for the day by 6"
    has_an_outing = any(draft.kind is DayTrip for draft in notes.drafts)
    if is_apart and (is_an_idiom or (has_an_outing and notes.sheet.within(stated.span, "day[- ]?trip"))):
        return between
    if is_apart and (notes.is_incidental(stated.span) or stated.days > MAX_DAYS):
        notes.unmet.append(stated.span)
        return between
    earlier, later = sorted((stated, between), key=lambda length: length.span)
    if notes.corrects(earlier.span, later.span):
        return later
    if (reply := notes.bare_number()) and reply.value in (stated.days, between.days):
        notes.sheet.take(reply.span)
        return Length(reply.value, reply.span)
    notes.ask(
        f"{spoken(dates[0])} to {spoken(dates[1])} is {between.days} days, but you also said "
        f'"{notes.sheet.quote(stated.span)}". How many days is the trip?',
        f"The dates are taken to stand, so the trip lasts {between.days} days.",
    )
    return between


def _start(notes: Notes, first: StatedDay, last: StatedDay | None, today: dt.date, previous: Request | None) -> dt.date:
    quote = notes.sheet.quote(first.span)
    if first.day is None:
        weekday = first.weekday or 0
        if last and last.day and last.month:
            return next_weekday(_end(notes, last, today) - dt.timedelta(8), weekday)
        if previous and "next" not in quote.lower():
            return next_weekday(previous.start - dt.timedelta(4), weekday)
        return next_weekday(today, weekday)
    month, year = first.month, first.year
    if last and last.month and last.day:
        month = month or (last.month if first.day <= last.day else (last.month - 2) % 12 + 1)
        year = year or (last.year and last.year - (month > last.month + 6))
    base = max(previous.start - dt.timedelta(180), min(today, previous.start - dt.timedelta(30))) if previous else today
    if month is None:
        near = previous.start if previous else today
        month = near.month if previous or first.day >= today.day else today.month % 12 + 1
        notes.assumptions.append(f'"{quote}" names no month, so it is taken to be in {calendar.month_name[month]}.')
    if not year:
        year = base.year + ((month, first.day) < (base.month, base.day))
        if notes.sheet.mentions("year") and (said := _year_said(notes, first)):
            year = today.year + (said[1] == "next")
            notes.sheet.take(said)
        else:
            notes.assumptions.append(f'"{quote}" names no year, so it is taken to be in {year}.')
    return _checked(notes, first, year, month)


def _year_said(notes: Notes, first: StatedDay) -> re.Match[str] | None:
    """The "next year" of another sentence is the trip's only if nothing else is said to happen then."""
    sheet = notes.sheet
    for said in sheet.find("(this|next) year"):
        is_beside_it = sheet.sentence(said.start()) == sheet.sentence(first.span[0])
        if is_beside_it or not sheet.before(
            said.start(), r"(?:start|begin|finish|retir|graduat|turn|marr)\w*(?: \w+){0,4}|has an?(?: \w+){1,4}"
        ):
            return said
    return None


def _end(notes: Notes, last: StatedDay, start: dt.date) -> dt.date:
    if last.day is None:
        return next_weekday(start, last.weekday or 0)
    month = last.month or (start.month if last.day >= start.day or start.day - last.day < 14 else start.month % 12 + 1)
    end = _checked(notes, last, last.year or start.year + (month < start.month - 6), month)
    if end < start:
        raise InputError(f"The trip ends on {spoken(end)}, before it starts on {spoken(start)}.")
    return end


def _checked(notes: Notes, day: StatedDay, year: int, month: int) -> dt.date:
    quote = notes.sheet.quote(day.span)
    if not 1900 <= year < 2200:
        raise InputError(f'"{quote}" is not a date that can be planned: the year must be from 1900 to 2199.')
    if not 1 <= month <= 12:
        raise InputError(f'"{quote}" is not a date: there is no month {month}.')
    most = calendar.monthrange(year, month)[1]
    if not 1 <= (day.day or 0) <= most:
        raise InputError(f'"{quote}" is not a date: {calendar.month_name[month]} {year} has {most} days.')
    date = dt.date(year, month, day.day or 1)
    if day.weekday is not None and day.weekday != date.weekday():
        nearest = next_weekday(date - dt.timedelta(4), day.weekday)
        if day.guess in ("nearest", "following"):
            return nearest if day.guess == "nearest" else next_weekday(date, day.weekday)
        notes.ask(
            f"Do you mean {spoken(date)} or {spoken(nearest)}? The weekday and the date disagree.",
            f'"{quote}" is taken to be {spoken(date)}.',
        )
    return date
