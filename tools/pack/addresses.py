"""Street addresses: how they are kept in a pack, and found again from what people write."""

import re
from typing import NamedTuple

from triflow_graph.text.lists import table
from triflow_graph.text.names import fold

_SHORT_FORMS = table(
    """st: street, saint; ave: avenue, av; rd: road; blvd: boulevard, bd; sq: square; pl: place; dr: drive; ln: lane;
    w: west; e: east; n: north; s: south; 1th: first; 2th: second; 3th: third; 4th: fourth; 5th: fifth; 6th: sixth;
    7th: seventh; 8th: eighth; 9th: ninth; 10th: tenth"""
)
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd)\b")
_HOUSE_NUMBER = re.compile(r"\b\d+(?!\d|th\b)")


class Address(NamedTuple):
    street: str
    number: str
    lat: float
    lon: float


def street_key(street: str) -> str:
    """One spelling for "West 42nd Street" and "W 42nd St.", and for "Pontstraße" and "Pontstr."."""
    plain = _ORDINAL.sub("th", fold(street)).replace("strasse", "str")
    return " ".join(_SHORT_FORMS.get(word, word) for word in plain.split())


def house_number(text: str) -> int | None:
    """The first number that is not an ordinal."""
    found = _HOUSE_NUMBER.search(street_key(text))
    return int(found[0][:9]) if found else None
