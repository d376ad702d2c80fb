"""Statements that ask for one special evening, and leave the place to the planner: a show or a better dinner."""

import datetime as dt
import re

from triflow_graph.agents.reading.landmarks import proper_names
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Span
from triflow_graph.agents.reading.stance import Stances, is_only_spoken_of
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.senses import means
from triflow_graph.agents.reading.topics.timed_words import BOOKED, CURTAIN, LODGING, MEAL
from triflow_graph.agents.reading.topics.venues import name_in
from triflow_graph.agents.reading.topics.when import days_in, read_when
from triflow_graph.domain.dining import FINE_DINING
from triflow_graph.domain.rules import Event, Extra, Table

_A_SHOW = (
    r"(?:an?|1|the(?=[a-z -]+ 1 (?:night|evening))|(?<=night at )the|(?<=evening at )the)"
    r" (?P<title>(?:(?!(?:of|to|in|at|on|for|with|and|or|day|night|trip|weekend)\b)[a-z-]+ ){0,3}"
    r"(?:show|concert|gig|musical|play|opera|ballet|theat(?:re|er)|performance|match|game))"
    r"(?= ?[,.;!?)\n]|\Z| (?:1|on|in|at|some\w*|if|while|during|too|as|would|is|please|and|or)\b)"
)
_ATTENDS = r"catch\w*|see|seeing|watch\w*|attend\w*|hear|tak\w+ in|fit in|(?:go|going|get) to|like|love|want|fancy"
_SOME_EVENING = r"(?:1|an?|some)(?: of the| of our)? (?:night|evening)s?|in the evening"
_ONE_EVENING = r"1(?: of (?:the|our|my))? (?:night|evening)s?(?! (?:in|at|there|only))"
_AN_EVENINGS_PASTIME = (
    r"(?:live |stand-?up )?(?:jazz|blues|music|comedy|karaoke|cabaret|flamenco|fado|opera|ballet|cinema|fireworks)"
    r"(?: (?:club|show|concert|gig))?|(?:christmas|xmas|night) (?:markets?|lights)|an? (?:film|movie|band)"
)
_HAS_ITS_OWN_READER = rf"{MEAL}|meal|party|{LODGING}|stay\w*|sleep\w*"
_OUT_OF_THE_EVENING = r"morning|afternoon|matinee|daytime|if|maybe|perhaps|might|every|each"
_AN_OCCASION = r"anniversary|honeymoon|romantic|celebrat(?:e|ing)"
_BETTER = (
    r"fancy|fancier|posh|special(?! meal)|(?<=1 )special|splurge|blow-?out|upscale|upmarket|high[- ]end"
    r"|gourmet|elegant|classy|swanky|smart"
    r"|romantic|candle-?lit|celebrat\w+|anniversary|memorable|fine[- ]dining|michelin(?:[- ]star\w*)?"
    r"|(?:really|very) (?:nice|good)|nicer|(?<=1 )(?:nice|great|good|expensive)"
)
_A_BETTER_DINNER = (
    rf"(?:{_BETTER})(?: (?:{_BETTER}))? (?:dinner|meal|supper|lunch|restaurant)(?: out)?"
    rf"|(?:dinner|dine|eat|lunch)(?: out)? (?:somewhere|(?:at|in) an?) (?:{_BETTER}|nice(?! \w))(?: restaurant| place)?"
    rf"|somewhere (?:{_BETTER}|nice) (?:for dinner|to (?:eat|dine|celebrate))|fine[- ]dining|tasting menu"
    r"|(?:splurge|splash out) on (?:an? |1 )?(?:\w+ )?(?:dinner|meal)|(?:dinner|meal)(?: out)? to celebrate"
    r"|celebrate(?: \w+){0,2} (?:with|over) (?:an? )?(?:\w+ )?(?:dinner|meal)"
)


def read_some_show(claims: Claims, statement: Statement) -> bool:
    """ "Catch a show one night" keeps an evening free. Whether the statement was of that."""
    sheet = statement.sheet
    show = (
        statement.has(_A_SHOW)
        if sheet.mentions("show concert gig musical play opera ballet theat perf match game")
        else None
    )
    if not show or statement.days or statement.moments or statement.has(BOOKED):
        return False
    verb, evening = sheet.before(show.start(), _ATTENDS), statement.has(_SOME_EVENING)
    is_a_must = statement.sheet.after(show.end(), r"is a must|would be (?:nice|great|lovely|fun)")
    if not (verb or evening or is_a_must) or read_when(statement).days or claims.found.cities_in(statement.span):
        return False
    if statement.sentence_says(_OUT_OF_THE_EVENING) or not _is_wanted(statement, show.span()):
        claims.notes.cannot_use(show.span())  # and a name in it is no sight
        return True
    _keep_an_evening(claims, statement, show.span("title"), [verb, show, evening])
    return True


def read_some_evening(claims: Claims, statement: Statement) -> bool:
    """ "Jazz one evening" keeps an evening free, and "paint the town red one night" is a night out."""
    evening = statement.has(_ONE_EVENING)
    if not evening or statement.moments or statement.has(BOOKED) or claims.found.cities_in(statement.span):
        return False
    if days_in(statement) or statement.sentence_says(_OUT_OF_THE_EVENING) or not _is_wanted(statement, evening.span()):
        return False
    name = name_in(claims, statement)
    if name and claims.found.places.called(statement.sheet.quote(name)):
        return False  # the planner can visit it
    if pastime := statement.has(_AN_EVENINGS_PASTIME):
        _keep_an_evening(claims, statement, pastime.span(), [pastime, evening])
        return True
    if statement.says(_HAS_ITS_OWN_READER) or not means(statement, "evening_out"):
        return False
    claims.add(Extra, statement, [statement.span], what="evening", once=True)
    claims.assume(statement, "as one evening out")
    return True


def _keep_an_evening(claims: Claims, statement: Statement, title: Span, words: list[re.Match[str] | None]) -> None:
    said = statement.sheet.quote(title)
    start, end = map(dt.time, CURTAIN)
    draft = claims.add(Event, statement, words, start=start, end=end, title=said[0].upper() + said[1:])
    draft.any_evening = True


def read_better_dinner(claims: Claims, statement: Statement) -> bool:
    """ "One fancy dinner" is a table at a restaurant of that kind. Whether the statement was of that."""
    sheet = statement.sheet
    said = (
        statement.has(_A_BETTER_DINNER) if sheet.mentions("din meal supper lunch restaurant eat menu celeb") else None
    )
    if not said or statement.has(rf"{BOOKED}|with(?<!celebrate with) (?:my|our|the)|hotel") or _has_a_place(statement):
        return False
    if is_only_spoken_of(sheet, said.span()) or sheet.after(said.end(), "is (?:on|at)"):
        return False  # their trade, or a dinner that is fixed already
    if statement.days and not claims.has_dates_besides(statement):
        return False
    if not _is_wanted(statement, said.span()):
        claims.notes.cannot_use(said.span())
        return False
    meal = "lunch" if statement.has("lunch") else "dinner"
    when = read_when(statement, evening=meal == "dinner")
    if when.daily or any(day.closes for day in when.days):
        return False
    words = [said, sheet.before(said.start(), "1"), statement.has(_SOME_EVENING), *when.spans]
    claims.add(Table, statement, words, when.days, place={"name": FINE_DINING}, meal=meal, time=when.start)
    claims.assume(statement, f"as one {meal} at a {FINE_DINING} restaurant")
    return True


def offer_better_dinner(notes: Notes) -> None:
    """An occasion alone asks for nothing, and the reading says how to mark it."""
    occasion = notes.sheet.anywhere(_AN_OCCASION) if notes.sheet.mentions("anniv honeym roman celeb") else None
    if occasion and not any(draft.kind is Table for draft in notes.drafts):
        quote = notes.sheet.quote(occasion.span())
        notes.assumptions.append(f'"{quote}" books nothing by itself. Ask for "one special dinner" to mark it.')


def _has_a_place(statement: Statement) -> bool:
    sheet = statement.sheet
    names = (at for at in proper_names(sheet, statement.span) if not sheet.after(at[0], "michelin"))
    return any(sheet.before(at[0], "(?:at|like|called|:)(?: the)?") for at in names)


def _is_wanted(statement: Statement, span: Span) -> bool:
    with statement.sheet.hiding([]):
        return Stances(statement.sheet).of(span) == "want" and not statement.has("no|not|never|nothing")
