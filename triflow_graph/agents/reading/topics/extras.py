"""Statements that ask for the stops that plans leave out: breakfasts, coffee and evenings out.

Some words ask for one outright. Others name only the thing, and do so once the statement also says when.
"""

import datetime as dt
import re

from triflow_graph.agents.reading.days import StatedDay
from triflow_graph.agents.reading.gist import SURE, Meaning
from triflow_graph.agents.reading.kin import HOST
from triflow_graph.agents.reading.landmarks import proper_names
from triflow_graph.agents.reading.stance import Stances
from triflow_graph.agents.reading.statements import LENGTH, Statement
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.meals import meal_starts
from triflow_graph.agents.reading.topics.senses import means
from triflow_graph.agents.reading.topics.when import EVERY_DAY, When, days_in, read_when
from triflow_graph.domain.rules import Event, Extra, MealHours, Table, Visit

_SOME_CAKE = (
    r"(?:some|an? (?:slice|piece|bit) of|eat|try|(?:stop\w*|time|somewhere|go) for) (?:(?!birthday|wedding)\w+ )?cakes?"
    r"|kaffee und kuchen|(?:an?|some) (?:afternoon|cream) tea(?! at| on)"
)
_OUTRIGHT = (
    r"(?P<breakfast>breakfasts?(?= (?:outside|away from)(?: of)?(?: the| our| my)? hotel)"
    r"|breakfasts? (?:out|spots?|places?|stops?|(?:at|in) (?:an? |the )?(?:\w+ )?(?:cafes?|baker\w+))"
    r"|(?:out|somewhere|places?|cafes?) (?:\w+ )?(?:for|to (?:have|eat|get)) breakfast|(?:sit[- ]down|cafe) breakfasts?"
    r"|(?:include|add|plan|suggest|want|like|love|need|forget|with|without) (?:an? |some |the )?(?:\w+ )?breakfasts?"
    r"|breakfast somewhere|breakfasts?(?= (?:too|as well|is a must))|(?:all )?3 meals a day)"
    r"|(?P<coffee>(?:coffee|cafe|tea|cake)(?: and \w+)? (?:stops?|breaks?)|fika"
    rf"|{_SOME_CAKE}"
    r"|(?:stop\w*|time|break|pause|sit down) (?:\w+ )?for (?:a )?coffee)"
    r"|(?P<evening>(?:nights?|evenings?) (?:out|on the town)|nightcaps?|evening entertainment|(?:something"
    r"|things)(?: to do)?(?: for)? after dinner|(?:pub|bar)[- ](?:crawl|hopping)"
    r"|out (?:both|every|each) (?:night|evening)s?|(?<=dinner and )(?:a drink|drinks)(?= ?[,.!]|\Z)"
    r"|go(?:ing)? (?:clubbing|dancing)|(?:a|some) (?:\w+ )?(?:cocktail|wine|craft beer) bars?"
    r"|hit(?:ting)? the (?:bars|pubs|town|clubs)|(?:go|going|out) for (?:a )?(?:drinks?|beers?|pints?|cocktails?))"
)
_WITH_A_TIME = (
    r"(?P<breakfast>breakfasts?)|(?P<coffee>(?:coffee|tea) and (?:a )?cake|coffees?|cafes?|cake|espresso|cappuccino"
    r"|lattes?|flat whites?|caffeine fix)"
    r"|(?P<evening>drinks|an? (?:\w+ )?(?:drink|pint|glass of \w+)|bars?|pubs?|cocktails?|beers?|nightlife|clubbing"
    r"|pints|pubbing|tipple|boozer|barhopping|bevv\w+"
    r"|go(?:ing)? out)"
)
_AWAY_FROM_THE_HOTEL = r"(?:outside|away from|out of|rather than|instead of)(?: of| at| in)?(?: the| our| my)? hotel"
_A_KIND_OF_BAR = (
    r"(?P<kind>jazz|blues|rock|salsa|piano|live music|karaoke|comedy|rooftop|sports|gay|dive|tiki|irish|whiske?y|gin"
    r"|sake) (?:bars?|pubs?)"
)
_ONLY_A_TASTE = r"nightlife|into|interest\w*|lovers?|fans?|love|culture|scene|cafes|bars|pubs"
_ITS_PLACE = rf"{_AWAY_FROM_THE_HOTEL}|cafes?|baker\w+|coffees?(?! (?:shop|roast|culture))"
_STEMS = (
    "breakfast meals coffee cafe tea cake fika espresso cappu night evening pub bar drink cocktail beer pint glass"
    " after kuchen"
    " club out danc wine tipple boozer bevv latte flat caffeine"
)
_SINGLE = (
    r"once(?! (?:a|per|each|every|daily))|1 time|an evening(?! drink| stroll)|(?<!\0 )a night(?! in| at the h)"
    r"|(?:1|any|a single) (?:of (?:the|our|my|those) )?(?:day|morning|afternoon|evening|night)s?"
)
_JUST_ONCE = (
    r"[,:]? ?-? ?(?:(?:but|and|just|only|the) )*(?:once|1(?: time| night| evening)?)(?= ?[,.;!\n]|\Z| is| will)"
)
EXTRA_MEANINGS: dict[str, Meaning] = {"breakfast": "breakfast", "coffee": "coffee", "evening": "evening_out"}


def read_extra_away_from_the_hotel(claims: Claims, statement: Statement) -> bool:
    """ "Breakfast outside the hotel" asks nothing of the hotel."""
    return bool(statement.has(_AWAY_FROM_THE_HOTEL)) and read_extra(claims, statement)


def read_extra(claims: Claims, statement: Statement) -> bool:
    """Other readers may find more in the statement, so this never ends the search."""
    sheet = statement.sheet
    if not sheet.mentions(_STEMS):
        return False
    extra = statement.has(_OUTRIGHT) or statement.has(_WITH_A_TIME)
    if not extra or claims.found.in_landmark(extra.end() - 1):
        return False
    when = read_when(statement, evening=bool(extra["evening"]))
    if not statement.has(_OUTRIGHT) and not _is_asked_for(statement, extra, when):
        return False
    if _is_refused(statement, extra) or _is_where_breakfast_is(claims, statement, extra):
        return False
    days = (
        when.days
        if claims.has_dates_besides(statement) and not any(day.month and day.closes for day in when.days)
        else []
    )
    if not days and extra["evening"] and statement.has("after(?:wards)?(?! dinner)|that (?:same )?(?:night|evening)"):
        days = _days_of_the_last_outing(claims, statement)
    single = _word_for_once(statement, extra, when)
    part = statement.has(r"(?:mid[- ]?)?(?:morning|afternoon|evening|night)s?|after dinner")
    kind = statement.has(_A_KIND_OF_BAR) if extra["evening"] else None
    _add_its_hours(claims, statement, extra, when, days)
    claims.add(
        Extra,
        statement,
        [
            extra,
            single if single and statement.holds(single.span()) else None,
            part,
            kind,
            *sheet.all_left(statement.span, _ITS_PLACE),
        ],
        days,
        what=extra.lastgroup,
        once=bool(single) and not days,
        **({"food": sheet.quote(kind.span("kind"))} if kind else {}),
    )
    return False


def _is_where_breakfast_is(claims: Claims, statement: Statement, extra: re.Match[str]) -> bool:
    """The café of "we love breakfast out, so start each day in a café" is no further stop."""
    last = claims.notes.drafts[-1] if claims.notes.drafts else None
    follows_it = (
        last and statement.before and last.span == statement.before.span and last.values.get("what") == "breakfast"
    )
    if not (follows_it and extra[0].startswith("cafe") and statement.sheet.before(statement.span[0], "so")):
        return False
    claims.absorb(statement)
    return True


def _word_for_once(statement: Statement, extra: re.Match[str], when: When) -> re.Match[str] | None:
    """Anywhere in its sentence, or else the article of "a night out"."""
    sheet = statement.sheet
    if statement.says(EVERY_DAY):
        return None
    if said := statement.has(_SINGLE) or _once_nearby(statement):
        return said
    if when.daily or statement.sentence_says(r"evenings|nights(?! (?:in|from))|in the evening|the day|a day"):
        return None
    article = sheet.before(extra.start(), r"(?:1|an?)(?: \w+)?" if extra["evening"] else r"1(?: \w+)?")
    outing = statement.has(r"a (?:\w+ ){1,2}bar|clubbing|dancing")
    return article or outing or (None if when.part else statement.has(_SOME_CAKE))


def _once_nearby(statement: Statement) -> re.Match[str] | None:
    """ "Pick any evening and send us to a bar", "a pub, just once"."""
    before = statement.before
    is_a_lead = before and not before.telling_words(besides="pick|choose|single") and not before.has(LENGTH)
    said = before.has(_SINGLE) if before and is_a_lead else None
    return said or statement.sheet.after(statement.span[1], _JUST_ONCE)


def _days_of_the_last_outing(claims: Claims, statement: Statement) -> list[StatedDay]:
    """What "afterwards" follows."""
    if statement.before and (days := days_in(statement.before)):
        return days
    dated = [draft.days for draft in claims.notes.drafts if draft.kind in (Event, Table, Visit) and draft.days]
    return dated[-1] if dated else []


def _add_its_hours(
    claims: Claims, statement: Statement, extra: re.Match[str], when: When, days: list[StatedDay]
) -> None:
    """Where they are not the usual ones: "coffee at 4", "a morning coffee", "a late breakfast"."""
    meal = "drinks" if extra["evening"] else extra.lastgroup
    if when.start:
        hours = meal_starts(statement, when.start, when.end)
    elif meal == "coffee" and when.part == "morning":
        hours = dt.time(9, 30), dt.time(11, 15)
    elif meal == "breakfast" and statement.says(r"(?:late|lazy|leisurely) breakfasts?"):
        hours = dt.time(9, 30), dt.time(10, 30)
    else:
        return
    claims.add(MealHours, statement, [extra, *when.spans], days, meal=meal, earliest=hours[0], latest=hours[1])


def _is_asked_for(statement: Statement, extra: re.Match[str], when: When) -> bool:
    """By saying when, or by its meaning. With a name, or with a clock time on one day, it is an appointment."""
    sheet = statement.sheet
    names = [at for at in proper_names(sheet, statement.span) if sheet.before(at[0], "(?:at|with)(?: the)?")]
    if (
        (when.start and (when.days or not (extra["coffee"] or when.daily)))
        or names
        or statement.has(rf"with (?:\w+ ){{0,2}}{HOST}|meet\w*|after breakfast|includ(?:ed|es)")
        or (statement.has("hotel") and not statement.has(_AWAY_FROM_THE_HOTEL))
    ):
        return False
    if (
        not when.start
        and means(statement, EXTRA_MEANINGS[str(extra.lastgroup)], SURE)
        and not statement.has(_ONLY_A_TASTE)
    ):
        return True
    if extra["evening"] and (
        statement.has(r"after(?:wards)?(?= ?[.,!]|\Z)|(?:finish|end|round)\w*(?: \w+){0,3} with")
        or (when.daily and not when.part)
    ):
        return True
    if extra["evening"] and _once_nearby(statement):
        return True
    if extra["evening"]:
        is_dated = when.days and not extra[0].endswith("out") and not any(day.closes for day in when.days)
        return bool(is_dated or when.part == "evening" or statement.says(r"(?<![2-9] )nights?"))
    return bool(when.daily or when.start or (when.part in ("morning", "afternoon") and not when.days))


def _is_refused(statement: Statement, extra: re.Match[str]) -> bool:
    sheet = statement.sheet
    if extra[0].startswith(("without", "forget")):  # "I cannot function without breakfast"
        return not sheet.within((statement.span[0], extra.start()), "not|never|useless")
    if extra[0].startswith("with ") and statement.sentence_says(r"hotel|room|stay\w*"):
        return True
    if sheet.before(extra.start(), r"would not mind(?: \w+){0,2}"):
        return False  # an understatement
    with sheet.hiding([]):
        return Stances(sheet).of(extra.span()) != "want"
