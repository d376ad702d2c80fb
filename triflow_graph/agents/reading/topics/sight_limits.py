"""Limits on the sights: so many a day, or only free ones."""

from triflow_graph.agents.reading.referents import SO_MANY, referent
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.measures import A_DAY, LIMITING
from triflow_graph.domain.rules import (
    SightLimit,
    Spend,
)

_SO_MANY_SIGHTS = (
    r"(?:\d ?(?:-|to|or) ?)?(?P<most>[1-9]) (?:sights?|attractions?|activit(?:y|ies)|visits?|stops?|places?|outings?"
    r"|things?(?: to (?:do|see))?)"
)


def read_sights_a_day(claims: Claims, statement: Statement) -> None:
    count, a_day = statement.has(_SO_MANY_SIGHTS), statement.has(A_DAY)
    if not count and statement.before and statement.before.says(r"sights|attractions|activities|things|museums"):
        count = statement.has(r"(?:\d ?(?:-|to|or) ?)?(?P<most>[1-9])(?= (?:a|per|each) day)")
    count = count or referent(statement.sheet, statement.has(SO_MANY), _SO_MANY_SIGHTS)
    a_day = a_day or (count and statement.sheet.anywhere("1[- ]day") and statement.has("enough|plenty|ample|most|max"))
    if count and a_day and not statement.has("at least|minimum"):
        claims.add(SightLimit, statement, [count, a_day, statement.has(LIMITING)], most=int(count["most"]))


def read_free_sights(claims: Claims, statement: Statement) -> None:
    sights = r"(?:sights|attractions|activities|things(?: to do)?|museums|stuff|entry)"
    free = statement.has(
        rf"(?:only|just|stick to)(?: (?:want|do|see))? free {sights}|free {sights} only|only(?: (?:want|do"
        rf"|see))? {sights} (?:that|which) are free(?: to enter)?"
        rf"|no(?:t pay| paid| paying)(?: for)?(?: any)? {sights}"
        rf"|(?:not|no)(?: \w+){{0,2}} (?:spend|pay|money)\w*(?: an?y?\w*)?(?: cent| penny| dime| money)? (?:on"
        rf"|for) {sights}"
        rf"|{sights} (?:must|should|have to|need to) (?:all )?be free|no (?:entry|entrance|admission) fees"
        r"|nothing (?:that|which) (?:costs(?: money| anything)?|charges"
        r"|(?:you|we|i) (?:have to )?pay for)(?! \W?\d| more| over)"
        rf"|(?:only|just) {sights} (?:that|which) (?:cost nothing|do not (?:cost (?:anything|money|a \w+)|charge))"
        r"|nothing with an? (?:entry|entrance|admission) (?:fee|charge)"
    )
    if free:
        claims.add(Spend, statement, [free], on="sights", most=0, per="trip")
