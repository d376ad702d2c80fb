"""Limits on the sights: so many a day, or only free ones."""

import re

from triflow_graph.agents.reading.referents import SO_MANY, referent
from triflow_graph.agents.reading.spending import expense_in
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.measures import A_DAY, LIMITING
from triflow_graph.agents.reading.topics.senses import sense_of, sentence_of
from triflow_graph.domain.rules import (
    SightLimit,
    Spend,
)

_SO_MANY_SIGHTS = (
    r"(?:\d ?(?:-|to|or) ?)?(?P<most>[1-9]) (?:sights?|attractions?|activit(?:y|ies)|visits?|stops?|places?|outings?"
    r"|(?:scenic|tourist) spots?|things?(?: to (?:do|see))?)"
)


_A_COUNT = (
    r"(?:\d ?(?:-|to|or) ?)?(?<![.:,])(?P<most>[1-9])"
    r"(?![.:,]\d|[- ](?:days?|nights?|weeks?|of us|people|persons?|adults?|kids?|child\w*|years?|hours?|km|miles?))"
)
_FOR_A_SNACK = r"(?:for|to)(?: \w+){0,2} (?:coffee|tea|cake|drinks?|snacks?|ice cream|lunch|eat|rest)"
_A_CHARGE = r"free|pay\w*|paid|fees?|costs?|charg\w+|prices?|ticket\w*|money|spend\w*|admissions?"
_WITHOUT_EXCEPTION = (
    r"only|just|no|not|never|nothing|none|without|skip|avoid\w*|every\w*|all|must|stick|limit\w*|out|exclu\w+"
    r"|restrict\w*|keep|strictly|solely|ha(?:s|ve) to|should|zero|0"
)
_WITH_EXCEPTIONS = r"most(?:ly)?|mainly|some|few|mix|many|much|lot|too|mind|expensive|fortune|possible|happy"
_NO_MONEY = r"zero|nil|(?<![\d.:])0(?![.:]\d)|a (?:single )?(?:penny|cent|dime)(?! more| over)"


def read_sights_a_day(claims: Claims, statement: Statement) -> None:
    count, a_day = statement.has(_SO_MANY_SIGHTS), statement.has(A_DAY)
    if count and statement.sheet.after(count.end(), _FOR_A_SNACK):
        return
    if not count and statement.before and statement.before.says(r"sights|attractions|activities|things|museums"):
        count = statement.has(r"(?:\d ?(?:-|to|or) ?)?(?P<most>[1-9])(?= (?:a|per|each) day)")
    count = count or referent(statement.sheet, statement.has(SO_MANY), _SO_MANY_SIGHTS)
    a_day = a_day or (count and statement.sheet.anywhere("1[- ]day") and statement.has("enough|plenty|ample|most|max"))
    if count and not a_day and statement.before and statement.has(r"sights? (?:at most|max\w*|tops)"):
        a_day = statement.before.says(A_DAY) and count  # "2 km a day and two sights at most"
    if count and a_day and not statement.has("at least|minimum"):
        claims.add(SightLimit, statement, [count, a_day, statement.has(LIMITING)], most=int(count["most"]))
    else:
        _read_count_by_sense(claims, statement)


def _read_count_by_sense(claims: Claims, statement: Statement) -> None:
    """Any small number in a remark that limits the sights, whatever they are called."""
    count, sentence = statement.has(_A_COUNT), sentence_of(statement)
    if (
        not count
        or not sentence.says("days?|daily")
        or sentence.says("at least|minimum|museums?|galler\\w+|church\\w*")
    ):
        return
    is_read = any(draft.kind is SightLimit for draft in claims.notes.drafts)
    if not is_read and sense_of(statement, "sight_limit", least=0.75):
        claims.add(SightLimit, statement, [count, statement.has(A_DAY)], most=int(count["most"]))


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
    )
    if statement.says("not (?:only|just)"):
        return
    if free:
        claims.add(Spend, statement, [free], on="sights", most=0, per="trip")
    elif charge := _refuses_to_pay(claims, statement):
        claims.add(
            Spend, statement, [charge, statement.has("sights|attractions|museums")], on="sights", most=0, per="trip"
        )
        claims.assume(statement, "to mean free sights only")


def _refuses_to_pay(claims: Claims, statement: Statement) -> re.Match[str] | None:
    """The word for a charge, in a remark that allows none."""
    sentence = sentence_of(statement)
    is_read = any(draft.kind is Spend and draft.values["on"] == "sights" for draft in claims.notes.drafts)
    if is_read or statement.moments or statement.has(r"[1-9]\d*"):
        return None
    if any(sentence.holds(money.span) for money in claims.found.sums) or statement.says(_WITH_EXCEPTIONS):
        return None
    if (nothing := statement.has(_NO_MONEY)) and expense_in(statement.sheet, statement.span) == "sights":
        return nothing
    charge = statement.has(_A_CHARGE)
    gist = charge and sense_of(statement, "free_sights")
    return charge if gist and sentence.says(_WITHOUT_EXCEPTION) else None
