"""Statements of a day in another city, with the night spent at the base."""

import re

from triflow_graph.agents.reading.cues import ORIGIN_CUE
from triflow_graph.agents.reading.days import StatedDay
from triflow_graph.agents.reading.gist import LIKELY
from triflow_graph.agents.reading.homes import is_where_they_live
from triflow_graph.agents.reading.landmarks import proper_names
from triflow_graph.agents.reading.referents import AS_A_DAY_TRIP, reach_of
from triflow_graph.agents.reading.remarks import remark_beside
from triflow_graph.agents.reading.sheet import Span
from triflow_graph.agents.reading.statements import LENGTH, Statement
from triflow_graph.agents.reading.topics.claims import DENIAL, Claims
from triflow_graph.agents.reading.topics.timed_words import JOURNEY
from triflow_graph.agents.reading.topics.when import days_in
from triflow_graph.agents.reading.topics.where import is_a_town
from triflow_graph.domain.rules import DayTrip, Visit

_DAY_TRIP = (
    r"(?:(?:an?|1) )?(?:(?<![02-9]-)(?:day|side)[- ]?trips?|away ?day|days? (?:out|excursion|visit|return)|excursion"
    r"|outing(?= to))|an? (?:quick )?(?:run|jaunt|spin|hop) (?:out|over|across|up|down)(?= to)|for (?:the|a) day"
    r"|(?:and )?back (?:the same (?:day|evening)|in a day)"
    r"|base for(?! (?:the|our|my|a|\d))(?: seeing| visiting| exploring)?|1 of the days"
    r"|(?:a|1) day (?:over|down|up|across)(?= in )|spend(?= \0+ in )"
)
# Said anywhere in the sentence, these make a day trip of the city in it.
_KEEPS_THE_BED = (
    r"(?:back|return\w*) (?:\w+ ){0,2}?(?:(?:the same|that) (?:day|evening|night)|(?:in the|in|by|at|for) (?:evening"
    r"|night|dinner"
    r"|bedtime))|there and back|(?:without|not|no)(?: \w+){0,3} (?:chang\w+|mov\w+|switch\w*) (?:\w+ )?(?:hotels?|base)"
    r"|(?:keep\w*|in) (?:the|our|my) (?:same )?(?:hotel|room)(?= in \w+| ?[,.]|\Z)|same hotel"
    r"|(?:without|not|no)(?: \w+){0,2} (?:stay\w*|sleep\w*) (?:there|over\w*|the night)|no overnight"
    r"|sleep\w* back (?:in|at)|(?:pop|nip|hop)\w* (?:over|across|down|up) to"
)


_NEVER_MOVES = (
    r"1 (?:hotel|base) only|(?:only|just) 1 (?:hotel|base)|throughout(?= ?[,.])|the whole time"
    r"|(?:for )?(?:every|all (?:the |\d )?)nights?(?= ?[,.]| in )"
)


def read_day_trip(claims: Claims, statement: Statement) -> bool:
    """Whether the statement was one. With no other city to sleep in, a day trip is the whole trip."""
    sheet = statement.sheet
    remark = _remark_on_an_outing(claims, statement)
    cues = "base day away side excursion outing spend back return hotel overnight stay sleep pop nip hop run jaunt spin"
    if not (remark or sheet.mentions(cues)):
        return False
    words = statement.has(_DAY_TRIP)
    cue = words or _keeps_the_bed(claims, statement)
    said = cue.span() if cue else _listed_after_one(claims, statement)
    if remark and not said:
        said = claims.found.cities_in(statement.span)[-1][1]
    with sheet.hiding([said]):
        while keeps := statement.has(_KEEPS_THE_BED):
            sheet.take(keeps)
        if not said or statement.has(DENIAL):
            return False
    names = [span for span in _names(claims, statement) if not _is_where_they_sleep(statement, span)]
    names = [span for span in names if span[0] >= said[1]][:1] or names[-1:] or _pointed_at(claims, statement)
    if remark:
        names = [_new_city(claims, statement) or names[0]]
    if words and words[0] in ("spend", "1 of the days") and not all(is_a_town(sheet, at, claims.found) for at in names):
        return False
    if (
        words
        and words[0] == "spend"
        and (len(statement.days) != 1 or statement.sheet.anywhere(r"then|nights? in|spend.+spend"))
    ):
        return False
    bases = [at for key, at in claims.found.cities if all(sheet.low[slice(*name)] != key for name in names)]
    if not names or not (claims.is_change or any(_is_a_base(statement, at) for at in bases)):
        return False
    days = days_in(statement) if claims.has_dates_besides(statement) else []
    name = names[0]
    days = days or _day_of_coming_back(claims, statement, name)
    if remark:
        days = days or _days_beside(claims, statement)
        claims.notes.acted_on.append(remark)
        sheet.take(*(day.span for day in days), sheet.left(remark, r"(?:an?|1|the|same)[- ]day|1 of those days"))
    while again := sheet.left(sheet.sentence(name[0]), _KEEPS_THE_BED):
        sheet.take(again)
        claims.notes.acted_on.append(again.span())
    said = said if statement.holds(said) else name
    sheet.take(cue, statement.has("a day|1 day"))
    sheet.take(statement.has(r"(?:by|the) (?:train|bus|ferry|coach)"))  # of that day alone
    _add_outing(claims, statement, said, name, days)
    return True


def _add_outing(claims: Claims, statement: Statement, said: Span, name: Span, days: list[StatedDay]) -> None:
    """A day trip to a city of the data, a visit to a sight, or a note that the data lacks the town."""
    sheet = statement.sheet
    cities = claims.found.gazetteer.cities.get(sheet.low[name[0] : name[1]].replace("-", " "), ())
    if len(cities) == 1:
        claims.add(DayTrip, statement, [said, name], days[:1], city=cities[0])
    elif not is_a_town(sheet, name, claims.found):
        claims.add(Visit, statement, [said, name], days[:1], place=sheet.quote(name))
    else:
        claims.notes.drafts.remove(claims.add(DayTrip, statement, [said, name], days))
        claims.found.days = [day for day in claims.found.days if day not in days]
        claims.notes.unmet.append(statement.span)
        claims.notes.assumptions.append(f"The data has no {sheet.quote(name)}, so the day trip there is left out.")


def _new_city(claims: Claims, statement: Statement) -> Span | None:
    """The one city of the statement that the text has not named before its sentence, after one that it has."""
    found, start = claims.found, statement.sheet.sentence(statement.span[0])[0]
    earlier = {key for key, at in found.cities if at[0] < start}
    new = [at for key, at in found.cities_in((start, statement.sheet.sentence(start)[1])) if key not in earlier]
    return new[0] if earlier and len(new) == 1 and statement.holds(new[0]) else None


def _remark_on_an_outing(claims: Claims, statement: Statement) -> Span | None:
    """Words in the sentence of a new city that mean a day trip, with no nights to spend there."""
    sheet, city = statement.sheet, _new_city(claims, statement)
    if not city or sheet.is_taken(city[0]) or _is_where_they_sleep(statement, city):
        return None
    if sheet.before(city[0], r"(?:i am|we are|live) in"):
        return None  # it is where they set out from
    if sheet.within(sheet.sentence(city[0]), r"\d+[- ]nights?|[2-9][- ]days?|a night|then"):
        return None
    return remark_beside(sheet, city[0], "day_trip", LIKELY)


def _days_beside(claims: Claims, statement: Statement) -> list[StatedDay]:
    """The one day that the rest of the sentence names, on a trip that has its dates."""
    start, end = statement.sheet.sentence(statement.span[0])
    days = [day for day in claims.found.days if start <= day.span[0] < end]
    is_claimed = any(day in draft.days for day in days for draft in claims.notes.drafts)
    has_hours = any(start <= moment.span[0] < end for moment in claims.found.moments)
    return days if len(days) == 1 < len(claims.found.days) and not (is_claimed or has_hours) else []


def _day_of_coming_back(claims: Claims, statement: Statement, name: Span) -> list[StatedDay]:
    """Beside a range of dates, the day in "a run out to Bonn and back on the 5th" is the outing's."""
    sheet, days = statement.sheet, claims.found.days
    if not any(day.closes and day.span < name for day in days):
        return []
    sheet.take_after(name[1], "and back")
    return [day for day in days if sheet.joins(name[1], day.span[0], "and back on(?: the)?")]


def _pointed_at(claims: Claims, statement: Statement) -> list[Span]:
    """The city in "I hear Bonn is pretty. Could we do it as a day trip?"."""
    pointer = statement.says(AS_A_DAY_TRIP)
    named = claims.found.cities_in(reach_of(statement.sheet, pointer.start())) if pointer else []
    return [at for key, at in named[-1:] if key != claims.found.cities[0][0]]


def _is_where_they_sleep(statement: Statement, name: Span) -> bool:
    sheet = statement.sheet
    is_an_outing = sheet.before(name[0], "(?:day return|(?:there|out)[- ]and[- ]back) to")
    return bool(sheet.before(name[0], rf"{ORIGIN_CUE}|based? in|staying in")) and not is_an_outing


def _keeps_the_bed(claims: Claims, statement: Statement) -> re.Match[str] | None:
    """For a statement that names a city, and not the first of the text."""
    sheet, cities = statement.sheet, claims.found.cities
    named = claims.found.cities_in(statement.span)
    if not named or (named[-1][0] == cities[0][0] and not claims.is_change) or statement.has(r"\d+ (?:nights?|days)"):
        return None
    following = sheet.sentence(sheet.sentence(statement.span[0])[1]) if statement.has("a day|1 day") else None
    if (following or statement.has("see|visit")) and (stays := sheet.left((0, len(sheet.low)), _NEVER_MOVES)):
        return stays
    cue = sheet.left((statement.span[0], (following or sheet.sentence(statement.span[0]))[1]), _KEEPS_THE_BED)
    is_of_a_later_city = cue and any(
        key != named[-1][0]
        and at[0] <= cue.end() + 1
        and not sheet.before(at[0], r"(?:back|return\w*|hotel|room) (?:to|in)")
        for key, at in cities
        if at[0] >= statement.span[1]
    )
    return None if is_of_a_later_city else cue


def _listed_after_one(claims: Claims, statement: Statement) -> Span | None:
    """Where the "Bonn" of "day trips to Aachen and Bonn" starts."""
    before, start = statement.before, statement.span[0]
    if not before or before.span not in claims.notes.acted_on or not statement.sentence_says(_DAY_TRIP):
        return None
    is_an_item = any(statement.sheet.joins(start, at[0], "(?:(?:1|another) )?(?:to)?") for _, at in claims.found.cities)
    return (start, start) if is_an_item and not statement.has("nights?|days") else None


def _names(claims: Claims, statement: Statement) -> list[Span]:
    cities = [span for _, span in claims.found.cities_in(statement.span)]
    sheet = statement.sheet
    others = [span for span in proper_names(sheet, statement.span) if not sheet.before(span[0], "with")]
    others = [span for span in others if not sheet.joins(*span, f"{JOURNEY}|base")]  # "Driving" may open a sentence
    return sorted({*cities, *(span for span in others if not any(a < span[1] and span[0] < b for a, b in cities))})


def _has_days_there(statement: Statement) -> bool:
    """Whether the text gives a length or a range of dates besides the day trip."""
    sheet = statement.sheet
    with sheet.hiding([statement.has(_DAY_TRIP)]):
        has_a_length = sheet.left((0, len(sheet.low)), LENGTH)
    has_a_range = sheet.anywhere(r"\d\w* ?(?:[a-z]+ )?(?:-|to|until) ?(?:the )?\d\w*|until|\w+day to \w+day")
    return bool(has_a_length or has_a_range)


def _is_a_base(statement: Statement, city: Span) -> bool:
    sheet = statement.sheet
    if is_where_they_live(sheet, city):
        return False
    if sheet.before(city[0], r"bas\w+(?: \w+)? in|(?:nights?|days?|week|weekend|stay\w*) in"):
        return True
    if sheet.before(city[0], r"(?:i am|we are|currently|live) in") and not _has_days_there(statement):
        return False  # it is where the one day starts
    leads_on = sheet.after(city[1], r"to|>|-|2(?= [a-z]{4})(?! days| nights| people| adults)")
    return not sheet.before(city[0], ORIGIN_CUE) and not (statement.holds(city) and leads_on)
