"""Statements that tie something to a time: meetings, tables, timed visits, naps and free time."""

import datetime as dt
import re
from dataclasses import replace
from typing import Any

from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.landmarks import proper_names
from triflow_graph.agents.reading.sheet import Span
from triflow_graph.agents.reading.statements import LENGTH, Statement, is_circumstance
from triflow_graph.agents.reading.topics.claims import DENIAL, Claims
from triflow_graph.agents.reading.topics.when import When, days_in, read_when
from triflow_graph.agents.reading.topics.where import is_a_town, place_from, read_where
from triflow_graph.agents.reading.vocabulary import CUISINES, THEMES, is_everyday
from triflow_graph.domain.rules import Event, Table, Visit

_SHOWS = r"concerts?|gigs?|show(?! (?:me|us))|opera|ballet|musical|theat(?:re|er)|a play|performance|recital|comedy"
_WORK = (
    r"meetings|conference|congress|summit|workshops?|training|seminars?|course|classes|lectures|sessions|trade fair"
    r"|work(?:ing)?(?! (?:out|is|in an?|trip|in [a-z]+\Z|with|for (?:us|me)))|busy|tied up|unavailable"
    r"|not (?:available|free)|teach\w*|(?:(?<=at the )|(?<=in the )|(?<=at our ))office"
    r"|(?:(?<=to )|(?<=must ))be(?= at (?!the (?:airport|station|hotel)))"
)
_OCCASIONS = (
    rf"(?P<show>{_SHOWS}|party|drinks|reception|gala)|(?P<work>{_WORK})|meet(?:ing)?|appointment|interview|wedding"
    r"|ceremony|funeral|graduation|christening|match|game|race|marathon|class|lesson|lecture|talk|presentation|keynote"
    r"|exam|calls?|webinar|stand-?up|massage|rehearsal|service|mass|dentist|doctor|session|festival|event"
    r"|football|soccer|hockey|baseball|basketball|rugby|tennis|cricket|tasting|shift|shoot|screening|movie|film"
)
_MEAL = (
    r"(?P<meal>breakfast|brunch|lunch|dinner|supper)|table|eat(?:ing)?|din(?:e|ing)|reservations?"
    r"|reserved(?! (?:tickets|seats|entry|a))|restaurant"
)
_BOOKED = r"(?:pre-?)?booked|booking|reserv\w+|tickets?|(?:have|got) a table|slot|entry|admission"
_JOURNEY = (
    r"flights?|fly\w*|planes?|trains?|bus|coach|ferry|land\w*|arriv\w+|depart\w*|leav\w+|return\w*|back|home|airport"
    r"|check[- ]?(?:in|out)|set(?:ting)? off|driv\w+|head\w* (?:out|off)|gets? in|outbound|inbound|layover|stopover"
)
_OPENING_HOURS = r"clos(?:ed|es)|shuts?|opens?|sold out|swap|replace|instead of|if|unless"
_HOURS_KEPT = r"bed\w*|wake|sleep\w*|up|days?|start\w*|finish\w*|done|out|sightseeing|activit\w+|free|available|only"
_LODGING = r"(?:(?:my|our|the) )?(?:hotel|rooms?|apartment|flat|airbnb|lodging|accommodation)(?: room)?"
_FREE = (
    r"(?:keep|leav|block)\w*[^,.]{0,40}? (?:free|open|empty|clear|unplanned|blank|off)|free time"
    r"|time to (?:our|my)sel\w+"
    r"|(?:nothing|no (?:plans|sightseeing|activities))(?: (?:planned|scheduled|booked))?(?= (?:on|for) | \0)|unplanned"
    r"|(?:not|never) (?:plan|schedule|book) anything|(?:a|1) free (?=morning|afternoon|evening|day)\w+|down ?time"
    r"|(?:stay|remain|be left|be kept) (?:free|empty|open|clear|unplanned)|(?<=\0 )to (?:our|my)sel\w+"
    r"|(?:do|doing|plan) nothing|nothing(?= (?:in|on) the)|(?:am|are) taking[\0 ]+(?:\w+ )?off"
    r"|(?:want|like|need|have)[\0 ]+(?:(?:the|our|my|1st|last|morning|afternoon|evening)s? )+(?:free|off|to ourselves)"
    r"|(?<!am )(?<!are )(?<!is )(?:(?<=morning )|(?<=afternoon )|(?<=evening ))(?:should be |is to be )?free|rest day"
)
_ACTIVITY = r"tour|trip|ride|walk|hike|pick-?up|rental|treatment|fitting|tournament|practice|viewing"
_HINT_OF_A_TIME = (
    r"\d+(?:st|nd|rd|th|h|min\w*)|\d+ ?(?:-|to|until|and) ?\d+|(?:at|day) \d+|\d+\.\d\d|last|final|hours?|hrs?"
    r"|min\w*|day"
)
_PARTS = {"morning": (9, 12), "afternoon": (13, 18), "evening": (18, 22), None: (9, 18)}
_WORKING_DAY = (9, 17)
_NAP = (13, 15)
_CURTAIN = 19


def read_appointment(claims: Claims, statement: Statement) -> bool:
    """Whether the statement was one."""
    sheet = statement.sheet
    is_timed = statement.days or statement.moments or statement.has(_HINT_OF_A_TIME)
    if not (is_timed or sheet.mentions("morning afternoon evening nap siesta dinner lunch table")):
        return False
    if statement.days and not (
        statement.moments or claims.has_dates_besides(statement) or statement.has(r"\d+ ?- ?\d+")
    ):
        return False  # these are the trip's own dates
    if statement.has(_OPENING_HOURS) and not statement.has(r"keep|leave|doors"):
        return False
    if _read_nap(claims, statement) or _read_free_time(claims, statement):
        return True
    if statement.has(rf"(?!not (?:available|free|miss))(?:{DENIAL})"):
        return False
    readers = (_read_repeat, _read_meal, _read_occasion, _read_visit, _read_other)
    return any(read(claims, statement) for read in readers)


def _hours(claims: Claims, statement: Statement, when: When, usual: tuple[int, int]) -> dict[str, Any]:
    """An event's start and end. Where the words give no clock time, the usual ones are assumed."""
    start, end = when.start, when.end
    if start and not end and statement.says(r"until(?! late)") and start > dt.time(usual[0]):
        start, end = dt.time(usual[0]), start
        claims.assume(statement, f"to start at {start:%H:%M}")
    if start is None:
        is_short = when.minutes and not statement.says("day")
        start, end = dt.time(usual[0]), None if is_short else dt.time(usual[1])
        claims.assume(statement, f"to be from {start:%H:%M}" + (f" to {end:%H:%M}" if end else ""))
    if when.minutes and not end:
        end = dt.time(*divmod(min(start.hour * 60 + start.minute + when.minutes, 1439), 60))
    return {"start": start, "end": end if end and end > start else None}


def _read_nap(claims: Claims, statement: Statement) -> bool:
    if not statement.sheet.mentions("nap siesta rest sleep lie break"):
        return False
    nap = statement.has(r"naps?|napping|nap ?time|siestas?")
    rest = nap or statement.has(rf"rest(?! of| day)|lie[- ]down|sleeps|break(?= (?:back )?(?:at|in) {_LODGING})")
    if not rest or statement.has(r"no|not|never|without"):
        return False
    when = read_when(statement)
    if not (nap or when.end or when.part == "afternoon"):
        return False
    hours = _hours(claims, statement, when, (10, 11) if when.part == "morning" else _NAP)
    words = [rest, statement.has(rf"(?:back )?(?:at|in|to) {_LODGING}"), *when.spans]
    claims.add(Event, statement, words, when.days, title="Nap" if nap else "Rest", at_lodging=True, **hours)
    return True


def _read_free_time(claims: Claims, statement: Statement) -> bool:
    if not statement.sheet.mentions("free empty open clear keep leav block no unplanned down oursel mysel off rest"):
        return False
    free = statement.has(_FREE)
    if not free or statement.has(rf"before|after|until|{LENGTH}") or not claims.has_dates_besides(statement):
        return False
    when = read_when(statement)
    if not (when.days or when.part or when.end) or (when.start and not when.end):
        return False
    hours = _hours(claims, statement, when, _PARTS[when.part])
    draft = claims.add(Event, statement, [free, *when.spans], when.days, title="Free time", **hours)
    draft.needs_day = not when.daily and not when.end
    return True


def _read_repeat(claims: Claims, statement: Statement) -> bool:
    """The second half of "meetings on Tuesday 9:00-12:00 and Wednesday 13:00-17:00"."""
    drafts, before = claims.notes.drafts, statement.before
    if not (before and drafts and drafts[-1].span == before.span):
        return False
    if drafts[-1].kind is Table and statement.sheet.after(statement.span[0], "at"):
        return _add_table(claims, statement, None, drafts[-1].values["meal"])
    if drafts[-1].kind is not Event:
        return False
    if not (statement.days or statement.moments) or not is_circumstance(statement):
        return False
    when = read_when(statement)
    if when.start:
        values = drafts[-1].values | {"start": when.start, "end": when.end}
        claims.add(Event, statement, when.spans, when.days or drafts[-1].days, **values)
    return bool(when.start)


def _read_meal(claims: Claims, statement: Statement) -> bool:
    if not statement.sheet.mentions("breakfast brunch lunch dinner supper table eat din reserv restaurant"):
        return False
    head = statement.has(r"(?P<meal>breakfast|brunch|lunch|dinner|supper)(?!\w)(?<!after dinner)") or statement.has(
        _MEAL
    )
    if not head or statement.sheet.before(head.start(), "before|after|by|until"):
        return False
    return _add_table(claims, statement, head, {"brunch": "lunch", "supper": "dinner"}.get(head["meal"], head["meal"]))


def _add_table(claims: Claims, statement: Statement, head: re.Match[str] | None, meal: str | None) -> bool:
    """With no restaurant, a meal that involves others is an event."""
    when = read_when(statement, evening=meal in ("dinner", None))
    place, spans = _place(claims, statement, when, r"at|in|for")
    cuisine = next((at for _, at in statement.sheet.phrases(CUISINES, statement.span)), None)
    if cuisine and not any(statement.sheet.is_capital(at[0]) and at != cuisine for at in spans):
        place, spans = ({"name": statement.sheet.quote(cuisine)}, [*spans, cuisine]) if when.days else ({}, [])
    booked = statement.has(_BOOKED)
    words = [head, booked, *spans, *when.spans]
    if place and not re.match(rf"an? |some|{_LODGING}\Z", place.get("name", "")):
        if not (meal or booked or when.start or when.days) or (when.days and not claims.has_dates_besides(statement)):
            return False
        values = {"place": place, "time": when.start, "meal": meal, "booked": bool(booked)}
        draft = claims.add(Table, statement, words, when.days, **values)
        draft.needs_day = bool(booked and when.start)
        return True
    if not (when.start and when.days and (booked or statement.has("with|family|team|work|company|gala|rehearsal"))):
        return False
    claims.add(Event, statement, words, when.days, title=(meal or "meal").title(), start=when.start, end=when.end)
    return True


def _place(claims: Claims, statement: Statement, when: When, leads: str) -> tuple[dict[str, Any], list[Span]]:
    """After a preposition or, as in terse notes, a name that stands alone."""
    sheet = statement.sheet
    with sheet.hiding(when.spans):
        place, spans = read_where(statement, claims.found, leads)
        name = None if place else _name_in(claims, statement)
    if name and not (sheet.opens_sentence(name[0]) and sheet.after(name[1], _MEAL)):  # "Team dinner" names no place
        return {"name": sheet.quote(name)}, [name]
    return place, spans


def _name_in(claims: Claims, statement: Statement) -> Span | None:
    sheet = statement.sheet
    for span in proper_names(sheet, statement.span):
        opening = sheet.after(span[0], rf"{_OCCASIONS}|{_MEAL}|{_BOOKED}")
        if opening and not claims.found.in_landmark(span[0]) and opening.end() >= span[1]:
            continue
        if span[1] - span[0] < 3 and sheet.before(span[0], ","):
            continue  # the code of a state
        if not is_a_town(sheet, span, claims.found) and not sheet.before(span[0], r"with|from|meet\w*|my \w+|by|am"):
            return span
    return None


def _read_occasion(claims: Claims, statement: Statement) -> bool:
    sheet = statement.sheet
    is_timed = (
        statement.moments or statement.days or statement.has(rf"{_HINT_OF_A_TIME}|morning\w?|afternoon\w?|evening\w?")
    )
    head = statement.has(_OCCASIONS) if is_timed else None
    if not head or claims.found.in_landmark(head.start()) or sheet.before(head.start(), "after|before|for|from|off"):
        return False
    if statement.has(_JOURNEY) and not sheet.before(head.start(), r"an?|the|my|our|in|have"):
        return False
    when = read_when(statement, evening=bool(head["show"]))
    if not when.start and not _has_usual_hours(claims, statement, head, when):
        return False
    if not when.end and when.start and statement.has(r"ends?|finish\w*|over|done"):
        return False
    with sheet.hiding([head.span(), *when.spans]):
        place, spans = read_where(statement, claims.found, "at|in")
        name = None if place else _name_in(claims, statement)
    if name and name[0] > head.start():
        place, spans = {"name": sheet.quote(name)}, [name]
    usual = _PARTS[when.part] if when.part else _WORKING_DAY
    values = _hours(claims, statement, when, (_CURTAIN, 22) if head["show"] and when.part != "afternoon" else usual)
    if re.fullmatch(_LODGING, place.get("name", "")) or statement.has(rf"from {_LODGING}"):
        values["at_lodging"] = True
    elif place:
        values["place"] = place
    title = _title(statement, head)
    draft = claims.add(Event, statement, [title, *spans, *when.spans], when.days, **values)
    draft.values["title"] = _as_title(sheet.quote(title))
    draft.needs_day = not (when.daily or head["work"] or head[0] == "calls")
    return True


def _has_usual_hours(claims: Claims, statement: Statement, head: re.Match[str], when: When) -> bool:
    """Whether "a conference on Tuesday" says enough. It does not if that day is all that dates the trip."""
    if not claims.has_dates_besides(statement) or statement.has(rf"{_JOURNEY}|{LENGTH}|ends?|finish\w*"):
        return False
    if when.part:
        return bool(when.days or when.daily or head["work"])
    return bool(when.days and (head["work"] or head["show"] or statement.has("all day")))


def _title(statement: Statement, head: re.Match[str]) -> Span:
    """The noun, with the words that describe it: "a cooking class"."""
    sheet, start = statement.sheet, head.start()
    while (word := sheet.before(start, r"[a-z]+")) and word.start() >= statement.span[0]:
        if sheet.is_taken(word.start()) or is_everyday(word[0].strip(), themes=False):
            break
        start = word.start()
    return start, head.end()


def _as_title(words: str) -> str:
    words = words.removeprefix("a ")
    return "Busy" if re.match("be$|tied|unav|.*(?:n't|not) ", words) else words[:1].upper() + words[1:]


def _read_visit(claims: Claims, statement: Statement) -> bool:
    sheet = statement.sheet
    if statement.has(rf"{_JOURNEY}|{LENGTH}|stay\w*|hotel|hostel|inn|live|or|before|after|near"):
        return False
    when = read_when(statement)
    if when.daily and when.start:
        return False
    if not (when.start or when.part or when.minutes or (when.days and claims.has_dates_besides(statement))):
        return False
    with sheet.hiding(when.spans):
        name = _sight_in(claims, statement, when)
    has_a_city = claims.is_change or any(not statement.holds(at) for _, at in claims.found.cities)
    if not name or not (has_a_city or claims.found.in_landmark(name[0])) or any(day.closes for day in when.days):
        return False
    if when.start and (venue := _venue_after(claims, statement, name, when)):
        return _add_show(claims, statement, name, venue, when)
    minutes = when.minutes
    if when.start and when.end:
        minutes = (when.end.hour - when.start.hour) * 60 + when.end.minute - when.start.minute
    booked = statement.has(_BOOKED)
    values = {"place": sheet.quote(name), "time": when.start, "minutes": minutes, "booked": bool(booked)}
    values["part"] = None if when.start else when.part
    draft = claims.add(Visit, statement, [name, booked, *when.spans], when.days, **values)
    draft.needs_day = bool(booked and when.start)
    return True


def _venue_after(claims: Claims, statement: Statement, name: Span, when: When) -> Span | None:
    """In "Tosca at the Opera House", the second name is where the first takes place."""
    sheet = statement.sheet
    lead = sheet.after(name[1], "at")
    with sheet.hiding(when.spans):
        venue = place_from(sheet, lead.end(), statement.span[1]) if lead else None
    return venue if venue and sheet.is_capital(venue[0]) else None


def _add_show(claims: Claims, statement: Statement, name: Span, venue: Span, when: When) -> bool:
    quote = statement.sheet.quote
    when = read_when(statement, evening=True)
    values = _hours(claims, statement, when, _WORKING_DAY) | {"title": quote(name), "place": quote(venue)}
    claims.add(Event, statement, [name, venue, *when.spans], when.days, **values).needs_day = True
    return True


def _sight_in(claims: Claims, statement: Statement, when: When) -> Span | None:
    """A name, one place of a kind ("the zoo"), or in a text without capitals whatever is to be seen."""
    sheet = statement.sheet
    name = _name_in(claims, statement)
    if (
        name
        and sheet.opens_sentence(name[0])
        and " " not in sheet.low[slice(*name)]
        and sheet.after(name[1], _ACTIVITY)
    ):
        return None  # the capital of "Campus tour" makes no name
    if name and not (sheet.before(name[0], "in|into") and not when.minutes):
        kind = sheet.after(name[1], "museum|gallery|cathedral|church|park|castle|palace|tower|market|zoo|island")
        return name[0], kind.end() if kind else name[1]
    for theme, span in sheet.phrases(THEMES, statement.span):
        if not theme.endswith("s") and not sheet.after(span[1], rf"(?:\w+ )?(?:{_ACTIVITY})|with"):
            return span
    cue = statement.has(r"visit|see|tickets? (?:for|to)|move|put") if sheet.caseless or claims.is_change else None
    seen = place_from(sheet, cue.end(), statement.span[1]) if cue else None
    if seen and not is_a_town(sheet, seen, claims.found) and not is_everyday(sheet.low[slice(*seen)].split()[0]):
        return seen
    return None


def _read_other(claims: Claims, statement: Statement) -> bool:
    """Whatever else has a day and a time, or a range of hours, is an event under its own name."""
    sheet = statement.sheet
    if not (statement.moments or statement.days) or statement.has(
        rf"{_JOURNEY}|{LENGTH}|{_HOURS_KEPT}|before|after|by"
    ):
        return False
    when = read_when(statement)
    if not when.start or not (when.days or when.daily) or claims.found.cities_in(statement.span):
        return False
    with sheet.hiding(when.spans):
        place, spans = read_where(statement, claims.found, "at")
        with sheet.hiding(spans):
            words = re.compile(r"\b[a-z]+").finditer(sheet.rest, *statement.span)
            telling = [word.span() for word in words if word[0] == "tour" or not is_everyday(word[0], themes=False)]
    if not telling or not claims.has_dates_besides(statement):
        return False
    title = telling[0][0], max(end for _, end in telling if "\0" not in sheet.rest[telling[0][0] : end])
    values = _hours(claims, statement, when, _WORKING_DAY) | {"title": _as_title(sheet.quote(title))}
    claims.add(Event, statement, [title, *spans, *when.spans], when.days, place=place or None, **values)
    return True


def share_days(claims: Claims, statements: list[Statement]) -> None:
    """In "on Tuesday I have a meeting at 10 and lunch at Olo at 1", both are on Tuesday."""
    sheet = claims.notes.sheet
    timed = [draft for draft in claims.notes.drafts if draft.kind in (Event, Table, Visit)]
    for draft in timed:
        if draft.days or not _happens_once(draft):
            continue
        sentence = sheet.sentence(draft.span[0])
        dated = [other for other in timed if other.days and sheet.sentence(other.span[0]) == sentence]
        before = next((one.before for one in statements if one.span == draft.span), None)
        if dated:
            draft.days = min(
                dated, key=lambda other: (other.span > draft.span, abs(other.span[0] - draft.span[0]))
            ).days
        elif draft.needs_day and before and len(days := days_in(before)) == 1:
            draft.days = [replace(days[0], span=draft.span)]  # a copy, as the day may also be the trip's start


def _happens_once(draft: RuleDraft) -> bool:
    return draft.needs_day or (draft.kind is not Event and bool(draft.values.get("time") or draft.values.get("part")))
