"""Words that only say again what was read of the route, and so are not listed."""

import re

from triflow_graph.agents.reading.gist import Meaning
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.remarks import remarks
from triflow_graph.agents.reading.vocabulary import is_everyday
from triflow_graph.domain.rules import HomeBy
from triflow_graph.text.lists import words

_FIELDS: dict[Meaning, tuple[str, ...]] = {
    "one_way": ("one_way", "ends_in"),
    "ends_in": ("ends_in",),
    "stops_on_the_way": ("on_the_way",),
    "anywhere": ("anywhere",),
    "home_town": ("origin", "home"),
    "arrival": ("arrival",),
    "departure": ("departure",),
    "no_flying": ("banned_modes",),
}
_WORD = re.compile(r"\w+")
_OF_A_ROUTE = words(
    """no not never required portion half type ticket tickets side enough booked already instead swap again later than
    deadline hard hometown decide pick picked mind hour"""
)
_OF_AN_ORDER = (
    r"(?:(?:stop|leg|halt) )?\d(?=[.):] \0| is \0| \0)|[123](?:st|nd|rd)(?: (?:stop|leg|halt|part))?|thereafter|lastly"
    r"|finally|(?:last|final) (?:stop|leg|part)|in the middle|double(?= back)|wrap up"
)


def take_echoes(notes: Notes) -> None:
    """Comes after every other rule, so that it takes nothing that one of them could read."""
    sheet, values = notes.sheet, notes.values
    meanings = [meaning for meaning, fields in _FIELDS.items() if not values.keys().isdisjoint(fields)]
    if any(draft.kind is HomeBy for draft in notes.drafts):
        meanings.append("home_by")
    for remark in (span for meaning in meanings for span in remarks(sheet, meaning)):
        left = _WORD.findall(sheet.rest, *remark)
        if all(word in _OF_A_ROUTE or (word.isalpha() and is_everyday(word, themes=False)) for word in left):
            sheet.take(remark)
    if "ordered" in values:
        sheet.take(*sheet.find(_OF_AN_ORDER))
