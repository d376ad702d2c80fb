"""Statements about an event of the traveller's own: a meeting, a concert, a wedding, a class."""

import datetime as dt
import re
from dataclasses import replace
from typing import Any

from triflow_graph.agents.reading.days import StatedDay
from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.gist import SURE
from triflow_graph.agents.reading.kin import HOST
from triflow_graph.agents.reading.moments import later, shifted
from triflow_graph.agents.reading.referents import reach_of
from triflow_graph.agents.reading.sheet import TAKEN, Sheet, Span
from triflow_graph.agents.reading.statements import LENGTH, Statement, occasion_in
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.senses import means
from triflow_graph.agents.reading.topics.timed_words import (
    BOOKED,
    CURTAIN,
    HINT_OF_A_TIME,
    JOURNEY,
    LODGING,
    OCCASIONS,
    PARTS,
)
from triflow_graph.agents.reading.topics.venues import kind_of_venue, name_in
from triflow_graph.agents.reading.topics.when import EVERY_DAY, LAST_AFTERNOON_HOUR, When, read_when
from triflow_graph.agents.reading.topics.where import read_where
from triflow_graph.agents.reading.vocabulary import is_everyday
from triflow_graph.domain.rules import Event
from triflow_graph.text.clock import read_clock

_HOURS_KEPT = (
    r"bed\w*|wake|sleep\w*|up|days?|start\w*|finish\w*|done|out|sightseeing|activit\w+|free|available|only"
    r"|before|after|by|nothing|go(?:ing)?(?!-| to)|stop\w*|end\w*|begin\w*"
)
_WITH_OTHERS = (
    r"(?:see|seeing|visit|visiting|catch\w* up with|spend\w*(?: \w+){0,3} with|(?:am|are|be) with) "
    rf"(?P<whom>(?:(?:my|our|an?|some) )?(?:\w+ )?{HOST})"
    rf"|(?:tak(?:es?|ing)|show(?:s|ing)?) (?:us|me)(?= out| to| round| around)"
)
_A_TIME = r"\d\d?(?::\d\d)?(?: ?[ap]m)?"
_LIST_OF_TIMES = (
    rf"(?:at |(?<=day, )|(?<=day )){_A_TIME}(?:, {_A_TIME})*,? and {_A_TIME}(?= ?[,.;!\n]|\Z| on | each| every)"
)
_WORKING_DAY = (9, 17)
_LONGEST_SHORT_EVENT = 240


def read_occasion(claims: Claims, statement: Statement) -> bool:
    """Whether the statement names a kind of event, and says enough of when it is."""
    head = _head(claims, statement)
    if not head:
        return False
    sheet = statement.sheet
    when = read_when(statement, evening=bool(head["show"]))
    if head[0] == "be" and not when.end and (not when.start or statement.has("by")):
        return False  # "to be at the market by 9" is a visit
    if head[0] == "be" and not when.end and statement.has(BOOKED):
        return False  # and so is being there for a ticket's slot
    if when.start and not when.end and statement.says(r"before \d\w*") and not head["work"]:
        return False  # an errand's deadline is not its hour
    if not when.start and not _has_usual_hours(claims, statement, head, when):
        return False
    if not when.end and when.start and statement.has(r"ends?|finish\w*|over|done|wraps? up"):
        if when.start.hour <= _WORKING_DAY[0] or head["show"]:
            return False
        claims.assume(statement, f"to start at {_WORKING_DAY[0]:02}:00")
        when = replace(when, start=dt.time(_WORKING_DAY[0]), end=when.start)
    with sheet.hiding([head.span(), *when.spans]):
        place, spans = read_where(statement, claims.found, "at|in|from" if head["tour"] else "at|in|starting from")
        name = None if place else name_in(claims, statement)
    if name and (name[0] > head.start() or kind_of_venue(claims, name) == "stage"):
        place, spans = {"name": sheet.quote(name)}, [name]
    if "name" in place and re.match("my |our |his |her ", place["name"]) and sheet.joins(spans[0][1], head.start(), ""):
        del place["name"]  # "at my niece's wedding"
    place = place or _place_just_named(claims, statement)
    usual = PARTS[when.part] if when.part else _WORKING_DAY
    values = claims.event_hours(statement, when, CURTAIN if head["show"] and when.part != "afternoon" else usual)
    title = _title(statement, head)
    values |= _whereabouts(statement, place) | {"title": _as_title(sheet.quote(title))}
    lasting = statement.has(r"([2-9])-day") if len(when.days) == 1 and claims.has_dates_besides(statement) else None
    days = _days_from(when.days[0], int(lasting[1])) if lasting and lasting.end() <= head.start() else when.days
    draft = claims.add(Event, statement, [title, *spans, *when.spans, lasting], days, **values)
    draft.needs_day = not (when.daily or head["work"] or head[0] == "calls")
    _add_each_listed_time(claims, statement, draft, when)
    return True


def _days_from(first: StatedDay, count: int) -> list[StatedDay]:
    """The first and the last day of "a two-day workshop from Tuesday"."""
    more = count - 1
    weekday = None if first.weekday is None else (first.weekday + more) % 7
    return [
        first,
        replace(first, day=first.day and first.day + more, nth=first.nth and first.nth + more, weekday=weekday),
    ]


def _add_each_listed_time(claims: Claims, statement: Statement, draft: RuleDraft, when: When) -> None:
    """ "Meetings at 9, 11 and 2" are three, and no range."""
    sheet, end = statement.sheet, statement.sheet.sentence(statement.span[0])[1]
    listed = sheet.within((statement.span[0], end), _LIST_OF_TIMES)
    if not listed or not statement.holds(listed.span()):
        return
    claims.notes.drafts.remove(draft)
    for said in re.findall(_A_TIME, listed[0]):
        if written := read_clock(said):
            start = dt.time(*divmod(min(written.minute, 1439), 60))
            start = start if written.settled or start.hour > LAST_AFTERNOON_HOUR else later(start)
            hours = {"start": start, "end": shifted(start, when.minutes) if when.minutes else None}
            claims.notes.drafts.append(replace(draft, values=draft.values | hours))
    sheet.take(listed)
    claims.found.moments = [one for one in claims.found.moments if not listed.start() <= one.span[0] < listed.end()]


def _head(claims: Claims, statement: Statement) -> re.Match[str] | None:
    """The word for the event."""
    sheet = statement.sheet
    parts = r"morning\w?|afternoon\w?|evening\w?"
    if not (statement.moments or statement.days or statement.has(rf"{HINT_OF_A_TIME}|{parts}")):
        return None
    head = occasion_in(statement)
    if not head or claims.found.in_landmark(head.start()) or sheet.before(head.start(), "after|before|for|from|off"):
        return None
    if head[0] == "calls" and sheet.before(head.start(), "cruise|ship|boat|ferry"):
        return None
    if statement.has(JOURNEY) and not head["tour"] and not sheet.before(head.start(), r"an?|the|my|our|in|have"):
        return None
    return head


def _place_just_named(claims: Claims, statement: Statement) -> dict[str, Any]:
    """What "there" or "where" stands for."""
    sheet, prior = statement.sheet, statement.prior
    points_back = sheet.before(statement.span[0], "where") or statement.says(r"(?<=[a-z] )there(?! (?:is|are|will))")
    names = [name for name in claims.found.landmarks if prior and prior.holds(name)]
    return {"name": sheet.quote(names[-1])} if points_back and names else {}


def _event_just_named(statement: Statement) -> Span | None:
    """What the "it" of "it is on Friday at 11" stands for."""
    sheet, prior = statement.sheet, statement.prior
    if the_thing := sheet.after(statement.span[0], r"the (do|thing|main event)(?= is)"):
        return the_thing.span()
    if not prior or not sheet.after(statement.span[0], "it|that|which"):
        return None
    named = prior.says(OCCASIONS) or _last_occasion(sheet, sheet.sentence(prior.span[0]))
    named = named or _last_occasion(sheet, reach_of(sheet, prior.span[0]))
    return named.span() if named else None


def _last_occasion(sheet: Sheet, span: Span) -> re.Match[str] | None:
    named = sheet.within(span, OCCASIONS)
    return named and (_last_occasion(sheet, (named.end(), span[1])) or named)


def _whereabouts(statement: Statement, place: dict[str, Any]) -> dict[str, Any]:
    if re.fullmatch(LODGING, place.get("name", "")) or statement.has(rf"(?:from|in) {LODGING}"):
        return {"at_lodging": True}
    return {"place": place} if place else {}


def _has_usual_hours(claims: Claims, statement: Statement, head: re.Match[str], when: When) -> bool:
    """Whether "a conference on Tuesday" says enough. It does not if that day is all that dates the trip."""
    if not claims.has_dates_besides(statement) or statement.has(rf"{JOURNEY}|{LENGTH}|ends?|finish\w*"):
        return False
    if when.part:
        return bool(when.days or when.daily or head["work"])
    return bool(when.days and (head["work"] or head["show"] or (when.minutes or 0) > _LONGEST_SHORT_EVENT))


def _title(statement: Statement, head: re.Match[str]) -> Span:
    """The noun, with the words that describe it: "a cooking class"."""
    sheet, start = statement.sheet, head.start()
    while (word := sheet.before(start, r"[a-z]+")) and word.start() >= statement.span[0]:
        if sheet.is_taken(word.start()) or is_everyday(word[0].strip(), themes=False):
            break
        start = word.start()
    return start, head.end()


def _as_title(words: str) -> str:
    words = "show" if words == "playing" else words.removeprefix("a ")
    return "Busy" if re.match("be$|plans|tied|unav|occup|.*(?:n't|not) ", words) else words[:1].upper() + words[1:]


def add_show(claims: Claims, statement: Statement, title: Span | None, venue: Span | None) -> bool:
    """One that is known by its name or its stage, with no word such as "concert"."""
    quote = statement.sheet.quote
    when = read_when(statement, evening=True)
    values = claims.event_hours(statement, when, CURTAIN)
    with statement.sheet.hiding([title, *when.spans]):
        place, spans = ({"name": quote(venue)}, [venue]) if venue else read_where(statement, claims.found, "at")
    values |= {"title": quote(title) if title else "Show", "place": place or None}
    claims.add(Event, statement, [title, *spans, *when.spans], when.days, **values).needs_day = True
    return True


def _is_named_elsewhere(claims: Claims, statement: Statement, city: str) -> bool:
    return any(key == city and not statement.holds(span) for key, span in claims.found.cities)


def _read_time_with_others(claims: Claims, statement: Statement, when: When) -> bool:
    """ "I am seeing my aunt on Saturday afternoon"."""
    others = statement.says(_WITH_OTHERS)
    if not others or not when.days or not (when.start or when.part or when.minutes):
        return False
    if statement.has(JOURNEY) or claims.found.cities_in(statement.span) or not claims.has_dates_besides(statement):
        return False
    with statement.sheet.hiding([others, *when.spans]):
        place, spans = read_where(statement, claims.found, "at|in")
    values = claims.event_hours(statement, when, PARTS[when.part]) | _whereabouts(statement, place)
    title = _as_title(statement.sheet.quote(others.span())) if others["whom"] else "Time with others"
    claims.add(Event, statement, [others, *spans, *when.spans], when.days, title=title, **values)
    return True


def _is_with_the_speaker(statement: Statement, word: Span) -> bool:
    sheet = statement.sheet
    return bool(sheet.before(word[0], r"(?:me|i) and (?:my|an?)") or sheet.after(word[1], "and (?:i|me)"))


def read_other_event(claims: Claims, statement: Statement) -> bool:
    """Whatever else has a day and a time, or a range of hours, is an event under its own name."""
    sheet = statement.sheet
    when = read_when(statement)
    if _read_time_with_others(claims, statement, when):
        return True
    is_busy = when.end and when.days and means(statement, "busy", SURE) and not statement.has("free|available")
    is_a_block = is_busy or (when.end and when.days and not statement.has("free|available|only|sightseeing"))
    with sheet.hiding([statement.says(EVERY_DAY)]):
        if statement.has(rf"{JOURNEY}|{LENGTH}") or (not is_a_block and statement.has(_HOURS_KEPT)):
            return False
    named = claims.found.cities_in(statement.span)
    # "My friend is ordained in Aachen on 6 June at 10" is an appointment, and dates the trip as well.
    is_due_there = len(when.days) == 1 and statement.says(r"be in [a-z ]+ for|in [\w ,]+ at \d\d?(?::\d\d|[ap]m)?")
    if not (is_a_block or is_due_there) and any(not _is_named_elsewhere(claims, statement, key) for key, _ in named):
        return False
    if not when.start or not (when.days or when.daily) or not (is_due_there or claims.has_dates_besides(statement)):
        return False
    with sheet.hiding(when.spans):
        place, spans = read_where(statement, claims.found, "at|in")
        with sheet.hiding(spans):
            own_title = _what_is_done(claims, statement)
    title = own_title or _event_just_named(statement)
    if not (title or is_busy):
        return False
    place = place or _place_just_named(claims, statement)
    values = claims.event_hours(statement, when, _WORKING_DAY) | {
        "title": _as_title(sheet.quote(title)) if title else "Busy"
    }
    values |= _whereabouts(statement, place)
    claims.add(Event, statement, [own_title, *spans, *when.spans], when.days, **values)
    claims.notes.acted_on += [title] if title else []
    return True


def _what_is_done(claims: Claims, statement: Statement) -> Span | None:
    """The first unbroken stretch of words that say more than travel talk does."""
    tour = statement.has("tour")
    telling = sorted([*statement.telling_words(), *([tour.span()] if tour else [])])
    telling = [span for span in telling if not (claims.found.cities_in(span) or _is_with_the_speaker(statement, span))]
    if not telling:
        return None
    start = telling[0][0]
    return start, max(end for _, end in telling if TAKEN not in statement.sheet.rest[start:end])
