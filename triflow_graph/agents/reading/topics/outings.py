"""Statements that add to the days: day trips, breakfasts, coffee stops and evenings out."""

from triflow_graph.agents.reading.cues import ORIGIN_CUE
from triflow_graph.agents.reading.landmarks import proper_names
from triflow_graph.agents.reading.sheet import Span
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.claims import DENIAL, Claims
from triflow_graph.agents.reading.topics.when import EVERY_DAY, days_in
from triflow_graph.agents.reading.topics.where import is_a_town
from triflow_graph.domain.rules import DayTrip, Extra, Visit

_DAY_TRIP = (
    r"(?:(?:an?|1) )?(?:(?:day|side)[- ]?trips?|day (?:out|excursion|visit|return)|excursion)|for (?:the|a) day"
    r"|(?:and )?back (?:the same (?:day|evening)|in a day)"
    r"|1 of the days|spend(?= \0+ in )"
)
_EXTRAS = (
    r"(?P<breakfast>breakfasts? (?:out|spots?|places?|stops?|(?:at|in) (?:an? |the )?(?:\w+ )?(?:cafes?|baker\w+))"
    r"|(?:out|somewhere|places?|cafes?) for breakfast|(?:include|add|plan|suggest|want|like|need) (?:an? )?breakfasts?"
    r"|breakfasts?(?= (?:each|every|too|as well|daily)))"
    r"|(?P<coffee>(?:coffee|cafe|tea|cake)(?: and cake)? (?:stops?|breaks?)|(?:afternoon|daily) (?:coffee|cake)|fika"
    r"|(?:stop\w*|time|break|pause) for (?:a )?coffee|coffee(?= (?:each|every|in the afternoon)))"
    r"|(?P<evening>(?:nights?|evenings?) (?:out|on the town)|nightcap|(?:pub|bar) (?:crawl|hopping)"
    r"|go(?:ing)? out(?= (?:for drinks|at night|in the evenings?|every (?:night|evening)|on \0+ (?:night|evening)))"
    r"|(?:drinks?|bars?|pubs?|cocktails?|beers?)(?= (?:after dinner|(?:in the|each|every|1) (?:evening|night)|at night"
    r"|(?:on |for )?(?:\0+|the (?:last|1st)) (?:night|evening)))|evening drinks?)"
)


def read_day_trip(claims: Claims, statement: Statement) -> bool:
    """Whether the statement was one. With no other city to sleep in, a day trip is the whole trip."""
    sheet = statement.sheet
    if not sheet.mentions("day side excursion spend"):
        return False
    words = statement.has(_DAY_TRIP)
    said = words.span() if words else _listed_after_one(claims, statement)
    if not said or statement.has(DENIAL):
        return False
    names = [span for span in _names(claims, statement) if not sheet.before(span[0], rf"{ORIGIN_CUE}|based in")]
    names = [span for span in names if span[0] >= said[1]][:1] or names[-1:]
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
    return True


def _listed_after_one(claims: Claims, statement: Statement) -> Span | None:
    """Where the "Bonn" of "day trips to Aachen and Bonn" starts."""
    before, start = statement.before, statement.span[0]
    if not before or before.span not in claims.notes.acted_on or not statement.sentence_says(_DAY_TRIP):
        return None
    is_an_item = any(statement.sheet.joins(start, at[0], "(?:(?:1|another) )?(?:to)?") for _, at in claims.found.cities)
    return (start, start) if is_an_item and not statement.has("nights?|days") else None


def _names(claims: Claims, statement: Statement) -> list[Span]:
    cities = [span for _, span in claims.found.cities_in(statement.span)]
    others = [
        span for span in proper_names(statement.sheet, statement.span) if not statement.sheet.before(span[0], "with")
    ]
    return sorted({*cities, *(span for span in others if not any(a < span[1] and span[0] < b for a, b in cities))})


def _is_a_base(statement: Statement, city: Span) -> bool:
    sheet = statement.sheet
    if sheet.before(city[0], r"bas\w+(?: \w+)? in|(?:nights?|days?|week|weekend|stay\w*) in"):
        return True
    return not sheet.before(city[0], ORIGIN_CUE) and not (statement.holds(city) and sheet.after(city[1], "to|>|-"))


def read_extra(claims: Claims, statement: Statement) -> bool:
    """Reads the stops that plans leave out unless asked. Other readers may find more in the statement."""
    sheet = statement.sheet
    if not sheet.mentions("breakfast coffee cafe tea cake fika night evening pub bar drink cocktail beer"):
        return False
    extra = statement.has(_EXTRAS)
    if not extra or statement.has(DENIAL):
        return False
    days = days_in(statement) if claims.has_dates_besides(statement) else []
    daily = statement.says(EVERY_DAY)
    single = sheet.before(extra.start(), r"(?:1|an?)(?: \w+)?" if extra["evening"] else r"1(?: \w+)?")
    single = single or statement.has(r"once|1 (?:day|morning|afternoon|evening|night)")
    once = bool(single) and not daily and not days and not statement.says(r"evenings|nights|in the evening")
    claims.add(Extra, statement, [extra, daily, single], days, what=extra.lastgroup, once=once)
    return False
