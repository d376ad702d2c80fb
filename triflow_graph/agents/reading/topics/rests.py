"""Time that is kept empty: naps, free time, and one day's late start or early end."""

import datetime as dt
import re

from triflow_graph.agents.reading.cues import LATE_START
from triflow_graph.agents.reading.days import StatedDay
from triflow_graph.agents.reading.gist import LIKELY, SURE
from triflow_graph.agents.reading.moments import LAST_MINUTE, later
from triflow_graph.agents.reading.sheet import Span
from triflow_graph.agents.reading.statements import LENGTH, Statement
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.senses import means
from triflow_graph.agents.reading.topics.timed_words import JOURNEY, LODGING, MEAL_NAMES, MEAL_WORD, OCCASIONS, PARTS
from triflow_graph.agents.reading.topics.venues import OF_THE_WEATHER, is_only_an_opener, kind_of_venue, name_in
from triflow_graph.agents.reading.topics.when import When, read_when
from triflow_graph.agents.reading.vocabulary import THEMES
from triflow_graph.domain.rules import Event

_FREE = (
    r"(?:keep|leav|block)\w*[^,.]{0,40}? (?:free|open|empty|clear|unplanned|blank|off)"
    r"|free time|block(?: out| off|(?= \d| \0))|keep for|to (?:our|my)sel\w+|down ?time|rest day|unplanned"
    r"|(?:nothing|no (?:plans|sightseeing|activities))(?: (?:planned|scheduled|booked))?"
    r"(?= (?:on|for|between|from|in the) | \0)|(?:not|never) (?:plan|schedule|book|put|do) anything"
    r"|(?:a|1) free (?=morning|afternoon|evening|day)\w+|(?:am|are) taking[\0 ]+(?:\w+ )?off"
    r"|(?:want|like|need|give (?:us|me))[\0 ]+(?:(?:the|our|my|1st|last|morning|afternoon|evening)s? )*"
    r"(?:free(?= ?[,.;]|\Z| \0| too| please)|off)"
    r"|(?:(?<=hour )|(?<=hours )|(?<=minutes ))(?:free|off)|free(?= until lunch)"
    r"|(?:is|are) (?:already )?(?:out|gone|taken|booked up|spoken for|blocked|off limits|reserved|set aside)"
    r"(?! (?:of|up|care))"
)
_EMPTY_WORDS = r"free|off|open|empty|blank|clear|vacant|spare|gap|leisure|un(?:plann|schedul|book|structur)ed"
_NO_PLANS = r"(?:no|not|nothing|without|out of)(?: \w+){0,3} (?:plan|schedul|program|activit|itinerar)\w*"
_EMPTY = rf"{_EMPTY_WORDS}|{_NO_PLANS}"
_WANTS_IT_FILLED = r"(?:not|never) (?:leave|keep)(?! any)|yet|(?:something|things?|stuff) free"
_IS_AVAILABLE = (
    r"(?:i|we) (?:am|are|will be)(?: \w+)? (?:free|available|off)|only|not (?:free|clear|sure)"
    r"|free (?:entry|admission)"
)
_CONCEIVABLE = 0.3  # the chance of a meaning that a word bears out
_NEGATOR = r"(?:no|not|nothing|never)(?: [\w\0]+){0,8}?"
_STARTS_LATE = (
    rf"{_NEGATOR} (?:before|until|earlier than)|(?:start|begin|get going)\w*(?: [\w\0]+){{0,4}}? (?:at|after|from)"
    rf"|(?:sleep\w*(?: in)?|lie[- ]in)(?: [\w\0]+){{0,3}}? until|free (?:from|after)|{LATE_START}"
)
_ENDS_EARLY = (
    rf"{_NEGATOR} (?:after|past|later than)|(?:done|finish\w*|wrap\w*|stop|end|back (?:at|in) {LODGING}|in bed)"
    r"(?: [\w\0]+){0,5}? (?:by|before|at)|only (?:have|free) until|early night"
)
# "Keep Friday free from 6" empties the hours after it, and "I am free from 6" those before.
_KEPT_FREE_FROM = (
    r"(?:keep|leav|block|need|want|like)\w*(?! to be)(?: [\w\0]+){0,5}? (?:free|open|empty|clear|off) (?:from|after)"
)
_FREE_AFTER_WORK = (
    r"evenings (?:are )?(?:free|only|off|mine|to myself)|(?:only (?:have|got)|free(?: in)?)(?: the| my)? evenings"
)
_LATEST_LIE_IN = dt.time(13)
_NAP = (13, 15)
_DAWN, _LATE_START, _EARLY_NIGHT = dt.time(6), dt.time(10), dt.time(20)


def read_nap(claims: Claims, statement: Statement) -> bool:
    """Whether the statement was of a rest at the lodging."""
    nap = statement.has(r"naps?|napping|nap ?time|siestas?")
    rest = nap or statement.has(
        r"rest(?! of| day| is)|lie[- ]down|go(?:es)? down(?= at| for| from| around)|quiet time"
        r"|asleep(?= from| between)|sleeping(?! (?:in|at|on|back|with))|sleeps?(?! in(?! (?:the )?(?:afternoon|hotel"
        r"|room)))"
        rf"|(?:break|be|back)(?= (?:back )?(?:at|in|to) {LODGING})"
    )
    when = read_when(statement)
    if not (rest or _means_a_rest(statement, when)) or statement.has(
        "no|not|never" if when.end else "no|not|never|without"
    ):
        return False
    if not (
        nap
        or when.end
        or (when.start and when.start.hour > 13 and statement.says("until"))
        or (when.start and when.minutes)
        or when.part == "afternoon"
    ) or (when.start and when.start.hour > 18):
        return False
    hours = claims.event_hours(statement, when, (10, 11) if when.part == "morning" else _NAP)
    words = [rest or _own_words(statement, when), statement.has(rf"(?:back )?(?:at|in|to) {LODGING}"), *when.spans]
    title = "Nap" if nap or (rest and "sleep" in rest[0]) else "Rest"
    if when.start:
        title = _withdraw_assumed_rest(claims, statement.before) or title
    days = when.days or ([] if when.daily or not statement.before else _days_of_its_cause(statement))
    claims.add(Event, statement, words, days, title=title, at_lodging=True, **hours)
    return True


def _own_words(statement: Statement, when: When) -> Span:
    """From the clause that says when. The party of "3 adults, Sunday morning off" is left to its reader."""
    start, end = statement.span
    return max(start, statement.sheet.clause(min(when.spans, default=statement.span)[0])[0]), end


def _means_a_rest(statement: Statement, when: When) -> bool:
    """In words of its own, as "we put our feet up from 2 to 4" does."""
    if not (when.end or when.minutes or when.daily) or statement.has(rf"{OCCASIONS}|{MEAL_WORD}"):
        return False
    return means(statement, "rest", LIKELY if statement.has(LODGING) else SURE)


def _days_of_its_cause(statement: Statement) -> list[StatedDay]:
    """In "I race on Saturday, so a rest after lunch", the rest is Saturday's."""
    cause = statement.before if statement.sheet.before(statement.span[0], "so|then") else None
    while cause and not cause.days:
        cause = cause.before
    return cause.days if cause and len(cause.days) == 1 and not cause.days[0].day else []


def _withdraw_assumed_rest(claims: Claims, before: Statement | None) -> str | None:
    """In "she needs a nap, 1 to 2 at the hotel", the hours are the nap's. Returns its title."""
    notes = claims.notes
    if not (before and notes.drafts and notes.drafts[-1].span == before.span):
        return None
    quote = notes.sheet.quote(before.span)
    assumed = [one for one in notes.assumptions if one.startswith(f'"{quote}"')]
    if not assumed or not notes.drafts[-1].values.get("at_lodging"):
        return None
    notes.assumptions.remove(assumed[-1])
    return str(notes.drafts.pop().values["title"])


def read_free_time(claims: Claims, statement: Statement) -> bool:
    """Whether the statement asked for a stretch with nothing in it."""
    when = read_when(statement)
    free = statement.has(_FREE)
    if free and statement.has(rf"before|after|{LENGTH}"):
        free = None
    if statement.has(_WANTS_IT_FILLED) or _is_kept_for_a_sight(claims, statement):
        return False
    if not (free or _means_free_time(claims, statement, when)) or not claims.has_dates_besides(statement):
        return False
    if (
        (statement.has("it|that|then") or not (when.start or when.part))
        and not statement.days
        and statement.before
        and claims.notes.is_acted_on(statement.before.span[0])
    ):
        claims.explain(statement)  # "Friday is for work, so leave it free"
        return True
    is_open_ended = when.start and not (when.end or when.minutes)
    if not (when.days or when.part or when.start) or (is_open_ended and not statement.says("from|until|onwards?")):
        return False
    hours = claims.event_hours(statement, when, PARTS[when.part])
    draft = claims.add(
        Event, statement, [free or _own_words(statement, when), *when.spans], when.days, title="Free time", **hours
    )
    draft.needs_day = not when.daily and not when.start
    return True


def _is_kept_for_a_sight(claims: Claims, statement: Statement) -> bool:
    name = name_in(claims, statement) if statement.has("for") else None
    return bool(name and statement.sheet.before(name[0], "for(?: the)?") and kind_of_venue(claims, name) == "sight")


def _means_free_time(claims: Claims, statement: Statement, when: When) -> bool:
    """A day or a part of one, with nothing to do in it, and words that say so in any order."""
    sheet = statement.sheet
    if not (when.days or (when.part and when.daily)) or (when.start and not when.end):
        return False
    if any(day.closes and day.month for day in when.days) or claims.found.cities_in(statement.span):
        return False
    if statement.days and len(statement.days) == len(claims.found.days) and not claims.is_change:
        return False  # "free this Thursday afternoon" is all that dates the trip
    if not when.days and any(draft.kind is Event for draft in claims.notes.drafts):
        return False  # "I work mornings, afternoons free" says what is left for the plan
    leaves_empty = sheet.within(sheet.sentence(statement.span[0]), rf"{_EMPTY}|nothing|alone|to (?:us|me)|out")
    with sheet.hiding([*when.spans, leaves_empty and statement.has(r"leav\w+")]):
        if statement.has(_IS_AVAILABLE) or _has_something_to_do(claims, statement):
            return False
        is_said = when.days and statement.has(_EMPTY if when.part else _NO_PLANS)
        if is_said and not statement.telling_words(besides=_EMPTY_WORDS):
            return True
    return means(statement, "free_time", _CONCEIVABLE if is_said else LIKELY if when.part or when.end else SURE)


def _has_something_to_do(claims: Claims, statement: Statement) -> bool:
    sheet, name = statement.sheet, name_in(claims, statement)
    if name and not is_only_an_opener(claims, name):
        return True
    return bool(
        statement.has(rf"{JOURNEY}|{OCCASIONS}|{MEAL_WORD}|{OF_THE_WEATHER}")
        or any(sheet.phrases(THEMES, statement.span))
    )


def read_free_evenings(claims: Claims, statement: Statement) -> bool:
    """On a trip for work, "I have the evenings free" says that the days are not."""
    sheet = statement.sheet
    free = statement.has(_FREE_AFTER_WORK) if sheet.mentions("evenings") else None
    if not free or statement.moments or statement.has(r"keep|leave|want|like"):
        return False
    if any(draft.kind is Event for draft in claims.notes.drafts):
        claims.explain(statement)
        return True
    if not sheet.anywhere(r"work\w*|business|conference|meetings|training|course"):
        return False
    claims.add(Event, statement, [free], title="Work", start=dt.time(9), end=dt.time(17))
    claims.assume(statement, "to mean work from 09:00 to 17:00")
    return True


def read_hours_of_a_day(claims: Claims, statement: Statement) -> bool:
    """ "Nothing before 10 on Friday" holds for that day alone, so it is free time and not the trip's hours."""
    when = read_when(statement)
    if not when.days or when.end or when.daily or not claims.has_dates_besides(statement):
        return False
    early = statement.has(_ENDS_EARLY) or statement.has(_KEPT_FREE_FROM)
    said = early or statement.has(_STARTS_LATE)
    if not said or not (when.start or statement.has(rf"{LATE_START}|early night")):
        return False
    with statement.sheet.hiding([said.span()] if re.search("back|leav", said[0]) else []):
        if statement.has(rf"{JOURNEY}|{OCCASIONS}|{MEAL_NAMES}|it|tour|{LENGTH}") or _names_more(statement):
            return False
    start, end = (_evening(when.start), LAST_MINUTE) if early else (_DAWN, when.start or _LATE_START)
    if start >= end:
        return False
    values = {"title": "Free time"} if early else {"title": "Late start", "at_lodging": True}
    if not early and end > _LATEST_LIE_IN:  # "I am only free after 5"
        start, values = dt.time(PARTS[None][0]), {"title": "Busy"}
    draft = claims.add(Event, statement, [said, *when.spans], when.days, start=start, end=end, **values)
    draft.yields_on = -1 if early else 0
    if not when.start:
        claims.assume(statement, f"as nothing after {start:%H:%M}" if early else f"as nothing before {end:%H:%M}")
    return True


def _evening(time: dt.time | None) -> dt.time:
    if time is None:
        return _EARLY_NIGHT
    return later(time) if time.hour < 11 else time


def _names_more(statement: Statement) -> bool:
    """ "Start at Ateneum at 11" and "no museums before 10" are not about the whole day."""
    return bool(statement.telling_words(besides=r"lie|ins?|mornings|lazy|slow|bed|wrap\w*|wake|waking"))
