"""A trip whose days are told from an occasion's: "go the night before and come home straight after"."""

import datetime as dt
from dataclasses import replace

from triflow_graph.agents.reading.days import StatedDay, next_weekday
from triflow_graph.agents.reading.notes import Notes

_BEFORE = r"(?:the|a|(?P<early>\d)) (?:days?|night|evening|afternoon) (?:before|early|earlier|ahead)(?! \0)"
_AFTER = (
    r"(?:the|a|(?P<late>\d)) (?:days?|night|evening|morning) (?:after|later)(?! \0)"
    r"|(?P<extra>\d) (?:extra|more) (?:days|nights)(?: after(?:wards)?)?"
    r"|(?:the )?(?:next|following) (?:day|morning)|stay\w* (?:the night|over(?:night)?)(?! before)"
)
_AT_ONCE = (
    r"(?:(?<=home )|(?<=back )|(?<=leave )|(?<=leaving )|(?<=return )|(?<=returning ))"
    r"(?:(?:straight |right |directly )?after(?:wards| it)?(?= ?[,.;!]|\Z)"
    r"|(?:the same|same|that) (?:day|evening|night))"
    r"|after(?: the)? \w+,? (?:i|we)(?: will)? (?:return|go|come|head)(?: straight)? (?:home|back)(?= ?[,.;!]|\Z)"
)
FROM_AN_OCCASION = rf"(?P<before>{_BEFORE})|(?P<after>{_AFTER})|{_AT_ONCE}"


def around_the_occasion(
    notes: Notes, free: list[StatedDay], occasion: list[StatedDay], today: dt.date
) -> list[StatedDay]:
    """The trip's first day and perhaps its last. `free` are the days that no rule has claimed."""
    dates = sorted(filter(None, (day.next_date(today) for day in occasion)))
    if not dates or any(day.closes for day in free):
        return []
    first, last = _told_from(notes, dates[0], dates[-1])
    if len(free) == 1 and notes.sheet.before(
        free[0].span[0], r"(?:back|home|return\w*|until|through)(?: on)?(?: the)?"
    ):
        return [first or occasion[0], free[0]]
    if first or last:
        return _with_the_other_end(first, last, free, occasion[0], dates[0])
    if free and free[0].weekday is not None and not any(day.day for day in free):
        return [weekday_up_to(dates[0], free[0]), *free[1:]]
    return []


def _told_from(notes: Notes, begins: dt.date, ends: dt.date) -> tuple[StatedDay | None, StatedDay | None]:
    first = last = None
    for said in notes.sheet.find(FROM_AN_OCCASION):
        if said["before"]:
            first = StatedDay.on(begins - dt.timedelta(int(said["early"] or 1)), said.span())
        else:
            later = int(said["late"] or said["extra"] or 1) if said["after"] else 0
            last = replace(StatedDay.on(ends + dt.timedelta(later), said.span()), closes=True)
        notes.sheet.take(said)
    return first, last


def _with_the_other_end(
    first: StatedDay | None, last: StatedDay | None, free: list[StatedDay], occasion: StatedDay, begins: dt.date
) -> list[StatedDay]:
    """An end that is not told from the occasion is a day named outright or, for the start, the occasion's own."""
    if first:
        return [first, *([last] if last else [replace(day, closes=True) for day in free[-1:]])]
    opening = free[0] if free else occasion
    return [opening if opening.day else weekday_up_to(begins, opening), *filter(None, [last])]


def weekday_up_to(date: dt.date, day: StatedDay) -> StatedDay:
    return StatedDay.on(next_weekday(date - dt.timedelta(7), day.weekday or 0), day.span, "day")
