"""Whether a message on a thread changes its trip or asks for another."""

import re
from dataclasses import replace
from typing import Any

from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.reading.interpreter import read_fields
from triflow_graph.domain.request import Request
from triflow_graph.errors import InputError

_AFRESH = re.compile(
    r"\b(?:(?:new|another|different|separate|second) (?:trip|holiday|vacation)|start (?:over|again|afresh))\b", re.I
)
_PLANNING = re.compile(
    r"\b(?:plan (?:a|an|me|us|my|our|\w+ days)|a (?:[\w-]+ )?(?:trip|holiday|vacation|weekend) (?:to|in))\b", re.I
)
_CHANGING = re.compile(
    r"\b(?:instead|change|swap|replace|switch|add|also|more|extra|another|longer|fewer|less|drop|skip|make (?:it|that)"
    r"|move|same|booked|closed|shut|keep)\b",
    re.I,
)
_OPENS_WITH_CHANGE = re.compile(
    r"\W*(?:(?:actually|please|can you|could you)\W+)*(?:make (?:it|that)|change|add|same|move)\b", re.I
)


def _outline(text: str, situation: Situation) -> tuple[set[str], dict[str, Any]]:
    """Where the text asks to go, and all that it states."""
    try:
        found = read_fields(text, replace(situation, previous=None))
    except InputError:
        return set(), {}
    places = {*found.fields.get("destinations", ()), *found.unknown_cities, found.fields.get("region")}
    return {place for place in places if place}, found.fields


def is_new_trip(text: str, current: Request, situation: Situation) -> bool:
    if _AFRESH.search(text):
        return True
    places, values = _outline(text, situation)
    if not places or _OPENS_WITH_CHANGE.match(text):
        return False
    if {"start", "days"} <= values.keys():
        return True
    elsewhere = places.isdisjoint({*current.destinations, current.region})
    is_outline = bool(_PLANNING.search(text) or (values.keys() & {"start", "days"} and not current.region))
    return elsewhere and is_outline and not _CHANGING.search(text)


def is_another_trip(reply: str, questioned: str, situation: Situation) -> bool:
    """Whether the reply leaves the question aside, and asks for a whole trip somewhere else."""
    (places, values), (before, _) = _outline(reply, situation), _outline(questioned, situation)
    is_whole = {"start", "days"} <= values.keys()
    return bool(_AFRESH.search(reply) or (is_whole and places and before and places.isdisjoint(before)))
