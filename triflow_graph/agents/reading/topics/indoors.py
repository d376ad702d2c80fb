"""Statements that keep the sights indoors, on some days or on all."""

import re

from triflow_graph.agents.reading.days import StatedDay
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.senses import sense_of
from triflow_graph.agents.reading.topics.when import days_in
from triflow_graph.domain.rules import (
    Indoors,
)

_LITTLE_OUTSIDE = (
    r"(?:(?:not|without)(?: \w+){0,4} (?:much|long|a lot of|lots of|ages)|limit(?:ed)?(?: our| my| the)?|less)"
    r"(?: time)?(?: spent)? (?:outside(?! of| the)|outdoors|(?:out )?in the (?:cold|heat|rain))(?: in the \w+)?"
    r"|not(?: \w+){0,3} be (?:outside|outdoors|out in the (?:cold|heat|rain))(?: for)?(?: too)? (?:long|much)"
)
_THEN = r"th(?:at|is) day|those days|then"
_WEATHER = (
    r"sleet\w*|hail|wind\w*|showers|thunder\w*|rain\w*|pour\w*|snow\w*|storm\w*|weather|forecast|wet"
    r"|washout|minus \d+|cold|freezing|hot|heat\w*|chuck\w*"
)


_HEDGE = r"if|in case|some|mix|backup|(?<!we )both|few|and outdoors?|or out(?:doors?|side)?|not mind"
_REFUSAL = r"no|not|never|nothing|without|skip\w*|avoid\w*|leave out|exclude|drop|hate"


def read_indoors(claims: Claims, statement: Statement) -> None:
    little = statement.has(_LITTLE_OUTSIDE)
    indoors = little or statement.has(
        r"(?:no|nothing|not|avoid)(?: \w+){0,2} (?:outdoors?|outside|open[- ]air)(?! (?:of|the))"
        r"|under (?:a roof|cover)|with a roof"
        r"|out of the (?:rain|cold|heat|weather)|(?:keep (?:us|me)|stay) (?:dry|warm)"
        r"|indoors?(?! (?:pool|market|play))|(?:stay\w*|keep (?:us|it|me|everything|th(?:at|e) day)|places|things"
        r"|only|activities|sightseeing"
        r"|everything(?: \w+){0,2} be) inside(?! (?:an? )?[\d\0])"
        r"|inside (?:activities|things|stuff|only)"
        r"|(?:as little|minimal|minimi[sz]e)(?: time)? (?:outside|outdoors)(?: as possible)?"
    )
    if indoors and statement.sheet.within((statement.span[0], indoors.start()), r"no|not|nothing|hate|avoid"):
        return
    guessed = None if indoors else _indoors_by_sense(statement)
    indoors = indoors or guessed
    if not indoors or statement.sentence_says(_HEDGE) or statement.sheet.after(indoors.end(), "(?:and|or) outdoors?"):
        return
    days = days_in(statement) or _days_that_head_it(statement)
    points_back = statement.says(_THEN) or statement.sheet.after(statement.span[1], _THEN)
    before = statement.prior if points_back else statement.before
    while before and before.before and not (before.days or before.has(_WEATHER)):
        before = before.before
    if before and before.has(_WEATHER) and not claims.found.cities_in(before.span):
        claims.notes.acted_on.append(before.span)
        if (not days or points_back) and claims.has_dates_besides(before):
            days = days_in(before) or days
    draft = claims.add(Indoors, statement, [indoors], days if claims.has_dates_besides(statement) else [])
    if little or guessed or statement.says("mostly|mainly|largely|primarily"):
        claims.assume(statement, "to mean indoor sights only")
    if before and before.span in claims.notes.acted_on and before.says(_WEATHER):
        draft.span = before.span[0], draft.span[1]
    sentence = statement.sheet.sentence(statement.span[0])
    if forecast := statement.sheet.left((statement.span[1], sentence[1]), _WEATHER):
        claims.notes.acted_on.append(statement.sheet.clause(forecast.start()))


def _indoors_by_sense(statement: Statement) -> re.Match[str] | None:
    """The word for inside where that is wanted, or for outside where that is refused."""
    inside = statement.has(r"inside(?! (?:of )?(?:an?|the)\b)|interior|covered|sheltered|roof\w*")
    outside = statement.has(r"outdoors?|outside(?! of| the)|open[- ]air|out of doors|in the open")
    side = outside if statement.says(_REFUSAL) else inside
    return side if side and sense_of(statement, "indoors") else None


def _days_that_head_it(statement: Statement) -> list[StatedDay]:
    """ "For the Saturday, pick indoor sights"."""
    sheet, head = statement.sheet, statement.before
    day = head.days[-1] if head and head.days else None
    if not day or day.month or not sheet.before(day.span[0], "for(?: the)?"):
        return []
    if not sheet.joins(day.span[1], statement.span[0], ","):
        return []
    return [day]
