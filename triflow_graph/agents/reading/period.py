"""When the trip starts and how long it lasts, from its dates and its stated length."""

import calendar
import datetime as dt
from dataclasses import replace

from triflow_graph.agents.reading.days import StatedDay, next_weekday, spoken
from triflow_graph.agents.reading.lengths import RETURNS, Length
from triflow_graph.agents.reading.notes import Notes, Said
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.spelling import key_of
from triflow_graph.domain.request import Request
from triflow_graph.errors import InputError
from triflow_graph.limits import MAX_DAYS
from triflow_graph.text.calendar import MONTH

_LEAVES = r"leav\w+|depart\w*|out|off"
_STARTS = r"start\w*|begin\w*|from|arriv\w+|land\w*|check(?:ing)?[- ]?in|dates?|when|get(?:ting)? in"


def read_period(
    notes: Notes, days: list[StatedDay], lengths: list[Length], today: dt.date, previous: Request | None
) -> None:
    sheet = notes.sheet
    first, last = _first_and_last(notes, days)
    if first and last:
        # Beside a range of dates, "one night" in a clause of its own is an evening's plan.
        asides = [
            n for n in lengths if sheet.within(n.span, "(?:1|a) (?:night|day)") and not sheet.is_answer(n.span[0])
        ]
        notes.unmet += [aside.span for aside in asides if not _is_short(first, last)]
        lengths = [length for length in lengths if length not in asides]
    length = _length(notes, lengths)
    # A reply that gives a new start or length overrules the end that clashed with it.
    if first and last and sheet.is_answer(first.span[0]) and last.span[0] < sheet.line(first.span[0])[0] and length:
        last = None
    start = _start(notes, first, last, today, previous) if first else None
    if first and start:
        if first.guess == "weekend" and length and length.days in (3, 4):
            start -= dt.timedelta(1)
        if first.guess or not first.day:
            notes.assumptions.append(f'"{sheet.quote(first.span)}" is taken to start on {spoken(start)}.')
        if not length and not last and first.guess in ("weekend", "week") and not previous:
            length = Length(2 if first.guess == "weekend" else 7, first.span, vague=True)
        elif not length and not last and not previous and _is_the_only_day(sheet, first.span):
            length = Length(1, first.span)
        notes.set("start", start, first.span)
    if last and not first and (previous or length):
        end = _end(notes, last, previous.start if previous else today)
        if length:
            notes.set("start", end - dt.timedelta(length.days - 1), last.span)
            last = None
        elif previous:
            start = previous.start
    if start and last:
        end = _end(notes, last, start)
        span = (first.span[0], last.span[1]) if first and 0 < last.span[1] - first.span[0] < 70 else last.span
        between = Length((end - start).days + 1, span)
        if first and sheet.take_before(first.span[0], r"nights of(?: the)?"):
            between = replace(between, days=between.days + 1)
        if not last.day and length and not length.vague and (length.days - between.days) % 7 == 0:
            between = replace(between, days=length.days)
        length = _reconciled(notes, length, between, (start, end))
    if not length and (reply := notes.bare_number()) and reply.value <= MAX_DAYS:
        length = Length(reply.value, reply.span)
        sheet.take(reply.span)
    if length:
        _set_days(notes, length)


def _is_the_only_day(sheet: Sheet, span: Span) -> bool:
    return bool(
        sheet.before(span[0], r"(?:just|only)(?: (?:on|for))?|spend(?:ing)?") or sheet.after(span[1], "only|alone")
    )


def _is_short(first: StatedDay, last: StatedDay) -> bool:
    return bool(first.day and last.day and last.day - first.day in (0, 1)) or not (first.day or last.day)


def assume_weekend(notes: Notes, today: dt.date) -> None:
    """A weekend with no date at all is the next one."""
    sheet = notes.sheet
    if "start" in notes.values or "days" not in notes.values or not (said := sheet.anywhere("weekend")):
        return
    if not notes.unmet and not any(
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
    earlier, later = sorted((stated, between), key=lambda length: length.span)
    if notes.corrects(earlier.span, later.span):
        return later
    if (reply := notes.bare_number()) and reply.value in (stated.days, between.days):
        notes.sheet.take(reply.span)
        return Length(reply.value, reply.span)
    notes.questions.append(
        f"{spoken(dates[0])} to {spoken(dates[1])} is {between.days} days, but you also said "
        f'"{notes.sheet.quote(stated.span)}". How many days is the trip?'
    )
    return between


def _leaves_the_destination(notes: Notes, day: StatedDay) -> bool:
    """ "Leaving Austin on 7 April" ends a trip to Austin."""
    left = notes.sheet.before(day.span[0], r"(?:leav|depart)\w* (?:from )?([a-z ]+?) on(?: the)?")
    goals = map(key_of, notes.values.get("destinations", ())[-1:])
    return bool(left and "origin" in notes.values and left[1] in goals)


def _first_and_last(notes: Notes, days: list[StatedDay]) -> tuple[StatedDay | None, StatedDay | None]:
    sheet = notes.sheet
    firsts: list[StatedDay] = []
    lasts: list[StatedDay] = []
    stray: list[StatedDay] = []
    for index, day in enumerate(days):
        prior, start = days[index - 1] if index else None, day.span[0]
        lead = (max(sheet.clause(start)[0], prior.span[1] if prior else 0, start - 60), start)
        opens_range = any(other.closes for other in days[index + 1 : index + 2])
        link = (
            r"(?:(?:early |late )?(?:morning|afternoon|evening|night|(?:at|before|after) (?:noon"
            r"|[\d:apm ]+)) ?)?,? ?(?:-+|to|until|through(?: to)?|>|and|/|up to)(?: (?:the|on|following))*"
        )
        if (
            sheet.after(
                day.span[1],
                r"-?(?:(?:early |late )?(?:morning|afternoon|evening|night) )?return(?! (?:on|by|the|to|\w+day|\d"
                r"|\w+ \d))(?!:)",
            )
            or day.closes
            or (not opens_range and (sheet.before(start, "up to(?: the)?") or _leaves_the_destination(notes, day)))
            or (prior and prior in firsts[-1:] and sheet.joins(prior.span[1], start, link))
            or (
                prior
                and prior in lasts[-1:]
                and not opens_range
                and sheet.joins(
                    prior.span[1], start, r",? ?(?:sorry|i mean|no|actually|make (?:it|that)|not|[ ,-]|the)+"
                )
            )
        ):
            lasts.append(day)
        elif sheet.before(start, rf"(?:{_STARTS})(?: (?:on|the|date|is))*:?") and not sheet.before(
            start, r"(?:end|return|finish) date(?: is)?:?"
        ):
            firsts.append(day)
        elif (
            sheet.within(lead, RETURNS)
            and not opens_range
            and not sheet.within(lead, r"(?:leav\w+|from) home|home (?:is|town|city|base)|(?:whole|entire) home")
        ) or (
            firsts
            and not opens_range
            and (
                sheet.before(start, "to:")
                or (sheet.within(lead, _LEAVES) and not notes.corrects(firsts[-1].span, day.span))
            )
        ):
            lasts.append(day)
        elif (
            (
                sheet.before(start, r"(?:after|before|around|near|about|than|week (?:after|before))(?: the)?")
                and not sheet.within(lead, RETURNS)
                and day.day
            )
            or (
                len(days) > 2
                and day.day
                and sheet.within(lead, "wedding|concert|game|match|meeting|interview|show|funeral|graduation")
            )
            or sheet.within(lead, "closed|shut|birthday is|booked|except|born|(?:to|at) work")
            or (not day.month and not sheet.is_answer(start) and _has_own_subject(sheet, day, days, lead))
        ):
            stray.append(day)
        else:
            firsts.append(day)
    for day in stray:
        notes.cannot_use(day.span)
    if dated := next((day for day in stray if day.month), None):
        firsts = [replace(day, month=dated.month) if day.day and not day.month else day for day in firsts]
    firsts = _without_echoes(notes, firsts)
    if len(firsts) == 1 and notes.is_withdrawn(firsts[0].span):
        notes.unmet.append(firsts.pop().span)
    first, last = (
        _standing(notes, firsts, "the first day"),
        _standing(notes, _without_echoes(notes, lasts), "the last day"),
    )
    if (
        first
        and last
        and last.span[0] < first.span[0]
        and len(firsts) > 1
        and first.month not in (None, last.month or firsts[0].month)
    ):
        last = None
    return first, last


def _has_own_subject(sheet: Sheet, day: StatedDay, days: list[StatedDay], lead: Span) -> bool:
    """ "The zoo on Tuesday" is not the start of a trip that has another."""
    if any(other.closes and other.span == day.span for other in days):
        return False
    others = any(other.month or other.span < day.span for other in days if other is not day)
    return (
        others
        and not sheet.within(lead, rf"{_LEAVES}|{_STARTS}|make it|actually|sorry|mean")
        and not sheet.after(day.span[1], r"(?:-|to|until|through) ?(?:the )?(?:\w+day|\d)|-\w{3}")
    )


def _without_echoes(notes: Notes, days: list[StatedDay]) -> list[StatedDay]:
    """Merges a weekday into the date that it goes with."""
    dated = [day for day in days if day.day]
    named = [day for day in days if not day.day]
    if not dated or not named:
        return days
    if notes.corrects(dated[-1].span, named[-1].span) and named[-1].span > dated[-1].span:
        return [replace(dated[-1], weekday=named[-1].weekday, span=named[-1].span, guess="nearest")]
    if notes.sheet.is_answer(dated[-1].span[0]) and any(day.span < named[-1].span for day in dated):
        return dated
    guess = {"weekend": "nearest", "week": "following"}.get(dated[-1].guess, dated[-1].guess)
    return [*dated[:-1], replace(dated[-1], weekday=named[-1].weekday, guess=guess)]


def _standing(notes: Notes, days: list[StatedDay], topic: str) -> StatedDay | None:
    filled: list[StatedDay] = []
    for day in days:
        if filled and day.day and filled[-1].day:
            day = replace(day, month=day.month or filled[-1].month, year=day.year or filled[-1].year)
        filled.append(day)
    chosen = notes.settle(
        [Said((day.day, day.month, None if day.day else day.weekday), day.span) for day in filled], topic
    )
    return next((day for day in reversed(filled) if chosen and day.span == chosen.span), None)


def _start(notes: Notes, first: StatedDay, last: StatedDay | None, today: dt.date, previous: Request | None) -> dt.date:
    quote = notes.sheet.quote(first.span)
    if first.day is None:
        weekday = first.weekday or 0
        if last and last.day and last.month:
            return next_weekday(_end(notes, last, today) - dt.timedelta(8), weekday)
        if previous and "next" not in quote.lower():
            return next_weekday(previous.start - dt.timedelta(4), weekday)
        if vague := next(
            (m for m in notes.sheet.find(rf"(?:(?:in|of) (?:early |late |mid[- ])?|(?!may))(?:{MONTH})")), None
        ):
            notes.questions.append(f"Which {quote} {notes.sheet.quote(vague.span())}? Give the date.")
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
        if notes.sheet.mentions("year") and (said := next(notes.sheet.find("(this|next) year"), None)):
            year = today.year + (said[1] == "next")
            notes.sheet.take(said)
        else:
            notes.assumptions.append(f'"{quote}" names no year, so it is taken to be in {year}.')
    return _checked(notes, first, year, month)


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
        notes.questions.append(f"Do you mean {spoken(date)} or {spoken(nearest)}? The weekday and the date disagree.")
    return date
