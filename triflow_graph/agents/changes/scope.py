"""Whether a value found in a change is said of the whole trip.

In a first request any date is the start. In a change it is more often one of the plan's days, and a city one of
its stops.
"""

import re

from triflow_graph.agents.changes.amendment import Amendment, Unclear
from triflow_graph.agents.changes.clauses import says_nothing
from triflow_graph.agents.changes.references import DAY
from triflow_graph.agents.reading.interpreter import Stated

REPLACING = re.compile(r"\b(?:instead|only|just|rather|change|switch|make it|same)\b", re.I)
_OF_THE_START = re.compile(
    r"\b(?:(?:start|begin|arriv|postpon|reschedul)\w*|dates?|trip|holiday|vacation|everything|set off)\b", re.I
)
_MOVING = re.compile(r"\b(?:from|instead|move|shift|push|change|make it)\b", re.I)
_ADDING = re.compile(r"\b(?:add|also|too|as well|stay\w*)\b", re.I)
_LEAVING = re.compile(r"\b(?:leav|depart)", re.I)
_NEAR_THE_END = 3
_OUTLINE = {"start", "window", "people", "children", "budget", "currency", "origin", "destinations"}
_ON_EVERY_DAY = {"cuisines", "avoid_cuisines", "pace", "interests", "not_before", "not_after"}
_ON_ONE_DAY = re.compile(rf"\b(?:on|for) {DAY}\b", re.I)
_WANTING = re.compile(r"\b(?:must|want|need|see|visit|love|like|add|include|essential|priority|miss)", re.I)
_LEFT_ALONE = re.compile(r"\b(?:leave|let)\b.*\balone\b", re.I)


def is_of_the_trip(found: Stated, text: str, amendment: Amendment) -> bool:
    """Raises Unclear."""
    values = found.fields
    if "people" in values and _LEFT_ALONE.search(text):
        return False
    if values.keys() == {"must_see"} and not _WANTING.search(text):
        return not re.search(r"\b(?:is|are|was|can|could|should|has|looks|sounds)\b", text, re.I)
    if values.keys() & _ON_EVERY_DAY and "start" not in values and _ON_ONE_DAY.search(text):
        return False
    if values.keys() == {"destinations"} and set(values["destinations"]) <= set(amendment.cities):
        return bool(re.search(r"\b(?:only|just)\b", text, re.I))
    return "start" not in values or "days" in values or _is_the_start(found, text, amendment)


def _is_the_start(found: Stated, text: str, amendment: Amendment) -> bool:
    start, dates = found.fields["start"], amendment.dates
    if start in dates and found.fields.keys() & {"not_before", "not_after"}:
        return False  # one day's hours
    if _OF_THE_START.search(text) or ("window" in found.fields and _MOVING.search(text)):
        return True
    if _ADDING.search(text):
        return False
    if _LEAVING.search(text) and dates[0] < start and (start - dates[-1]).days <= _NEAR_THE_END:
        day = f"{start.day} {start:%B}"
        raise Unclear(f'Is {day} the first day or the last? Say "start on {day}" or "come home on {day}".')
    rest = text
    for quote in found.quotes.values():
        rest = rest.replace(quote, " ")
    rest = re.sub(r"\b(?:depart\w*|leaving|travel\w*|try|back|forward)\b", " ", rest, flags=re.I)
    if amendment.last_meant or not says_nothing(rest) or not found.fields.keys() <= _OUTLINE:
        return False
    return amendment.plan is None or start not in dates or bool(_MOVING.search(text))
