"""Rules and shapes that a change adds. The request's own reader reads them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from triflow_graph.agents.changes.amendment import Amendment, Unclear
from triflow_graph.agents.changes.clauses import Clause
from triflow_graph.agents.changes.references import DAY
from triflow_graph.agents.changes.rulebook import only_mentions_an_event
from triflow_graph.agents.reading.interpreter import Stated, read_fields
from triflow_graph.domain.rules import BaseRule, HomeBy, OwnBed, Rooms, Table, Visit
from triflow_graph.errors import InputError
from triflow_graph.limits import MAX_DAYS
from triflow_graph.text.lists import words
from triflow_graph.text.names import fold

_ONE_MORE_ROOM = re.compile(r"\b(?:extra|another|more|additional) (?:bed)?room\b", re.I)
_OWN_ROOM = re.compile(r"\b(?:own|separate|(?:him|her)self)\b", re.I)
_SHAPES = ("one_way", "on_the_way")
_OUTLINE = words("rules start days window destinations origin home people children child_ages budget nights ordered")


def with_new_rules(clauses: Sequence[Clause], amendment: Amendment) -> list[Clause]:
    """Those clauses that state a rule or a shape. They are read together, as a rule may run over several."""
    request = amendment.trip.request.model_copy(update={"days": MAX_DAYS})  # the change may also lengthen the trip
    try:
        found = read_fields(_text_of(clauses), replace(amendment.situation, previous=request))
    except InputError:
        return []  # the clause at fault raises it again
    new = (rule for rule in found.fields.get("rules", ()) if not only_mentions_an_event(rule, amendment))
    quotes = [rule.quote for rule in new if not _is_read_elsewhere(rule)]
    quotes = [fold(quote) for quote in (*quotes, *(found.quotes[name] for name in _SHAPES if name in found.fields))]
    stating = [one for one in clauses if any(fold(one.text) in quote or quote in fold(one.text) for quote in quotes)]
    days = [
        one
        for one in clauses
        if stating and one.line > stating[0].line and re.fullmatch(f"(?:on )?{DAY}", one.text, re.I)
    ]
    return [clause for clause in clauses if clause in stating or clause in days]


def _is_read_elsewhere(rule: BaseRule) -> bool:
    """ "The zoo on Tuesday" and "lunch at Olo" are changes to places, and "back by Friday" is one to the length."""
    if isinstance(rule, Visit):
        return not (rule.time or rule.part or rule.minutes) and bool(
            re.search(r"[a-z]+ ", rule.quote.split(rule.place.name)[0])
        )
    if isinstance(rule, Table):
        return not (rule.time or rule.date)
    return isinstance(rule, HomeBy) or (
        isinstance(rule, OwnBed) and bool(re.search("book", rule.quote)) and not rule.place
    )


def _text_of(clauses: Sequence[Clause]) -> str:
    text = clauses[0].text if clauses else ""
    for prior, clause in pairwise(clauses):
        joint = clause.joint if clause.joint.strip() else ", "
        text += ("\n" if clause.line > prior.line else joint) + clause.text
    return text


def _beside_the_rooms_held(rule: BaseRule, amendment: Amendment) -> BaseRule:
    """The room of somebody who joins is one more, however the others share theirs."""
    before = amendment.trip.request
    held = max((one.count or 0 for one in before.rules if isinstance(one, Rooms)), default=0)
    has_grown = amendment.fields["people"] > before.people
    if isinstance(rule, Rooms) and (_ONE_MORE_ROOM.search(rule.quote) or (has_grown and _OWN_ROOM.search(rule.quote))):
        return rule.model_copy(update={"count": max(rule.count or 0, held + 1)})
    return rule


def read_new_rules(clauses: Sequence[Clause], amendment: Amendment) -> Stated:
    """On the trip's new dates, and without what would change its outline. Raises Unclear."""
    dated = amendment.trip.request.model_copy(
        update={name: amendment.fields[name] for name in ("start", "days", "people", "children")}
    )
    found = read_fields(_text_of(clauses), replace(amendment.situation, previous=dated))
    if found.rule_questions:
        raise Unclear(" ".join(found.rule_questions))
    fields = {name: value for name, value in found.fields.items() if name not in _OUTLINE - {"rules"}}
    if fields.get("currency", amendment.trip.currency) != amendment.trip.currency:
        raise Unclear(f"The plan is costed in {amendment.trip.currency}. What is the limit in that currency?")
    if not fields:
        raise Unclear(" ".join([*found.assumptions, "What should change instead?"]))
    if fields.get("one_way"):
        amendment.fields["ends_in"] = None
    fields.pop("currency", None)
    if "rules" in fields:
        fields["rules"] = tuple(_beside_the_rooms_held(rule, amendment) for rule in fields["rules"])
    return replace(found, fields=fields, questions=())
