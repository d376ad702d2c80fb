"""How alike the names of two places are, as two people might write them."""

import re
from enum import IntEnum
from functools import lru_cache

from rapidfuzz import fuzz

from triflow_graph.domain.places import Place
from triflow_graph.text.lists import words
from triflow_graph.text.names import fold

_ALIKE = 85  # of 100
_FILLER = words("the a of and by de la le hotel hotelli hostel restaurant ristorante ravintola cafe bar")
# They say what sort of place it is, which one writer adds and another leaves out.
_SORTS = words("building museum museo musee temple shrine church inn suites")
_SAYS_LITTLE = _SORTS | words("house haus new old grand park square street st saint city center centre garden")
_ASIDE = re.compile(r"\(.*?\)")
# "Brasserie at the Opera" is not the opera.
_BEARING = re.compile(r" (?:at|near|opposite|behind|am|an der|beim?|pres|junto|vicino) .*")


class Likeness(IntEnum):
    """In rising order."""

    NONE = 0
    FIRST_WORD = 1  # they begin alike, as a hotel's old name and its new one do
    PART = 2  # one name holds every word of the other
    START = 3  # and begins with them
    CLOSE = 4  # they differ only in spelling, or in saying the city or the sort of place
    SAME = 5


def _names(place: Place) -> tuple[str, ...]:
    return place.name, place.title or "", *place.aliases


@lru_cache(maxsize=1 << 16)
def _plain(name: str) -> str:
    return fold(_ASIDE.sub("", name))


@lru_cache(maxsize=1 << 16)
def _label(name: str) -> str:
    return " ".join(word for word in _plain(name).split() if word not in _FILLER) or _plain(name)


def labels(place: Place) -> set[str]:
    """Its names, without case, accents, asides and little words."""
    return {label for name in _names(place) if (label := _label(name))}


def likeness(one: Place, other: Place) -> Likeness:
    """That of the most alike pair of their names."""
    pairs = ((ours, theirs) for ours in _names(one) for theirs in _names(other) if _plain(ours) and _plain(theirs))
    return max((_of_names(ours, theirs, one.city) for ours, theirs in pairs), default=Likeness.NONE)


def _of_names(ours: str, theirs: str, city: str) -> Likeness:
    if _plain(ours) == _plain(theirs):
        return Likeness.SAME
    if _is_spelt_alike(_label(ours), _label(theirs)) or _is_spelt_alike(_core(ours, city), _core(theirs, city)):
        return Likeness.CLOSE
    shorter, longer = sorted((_label(ours), _label(theirs)), key=len)
    needed, held = shorter.split(), _BEARING.sub("", longer).split()
    common = _SAYS_LITTLE | set(fold(city).split())
    if set(needed) <= common:
        return Likeness.NONE
    begins_alike = _is_spelt_alike(needed[0], held[0])
    if all(any(_is_spelt_alike(word, other) for other in held) for word in needed):
        return Likeness.START if begins_alike else Likeness.PART
    return Likeness.FIRST_WORD if begins_alike and needed[0] not in common else Likeness.NONE


@lru_cache(maxsize=1 << 16)
def _core(name: str, city: str) -> str:
    """What is left of a name without its city and its sort of place."""
    left = [word for word in _label(name).split() if word not in _SORTS and word not in fold(city).split()]
    return "" if set(left) <= _SAYS_LITTLE else "".join(left)


def _is_spelt_alike(one: str, other: str) -> bool:
    """Numbers must agree, since "Pier 39" is not "Pier 33"."""
    return bool(one and fuzz.ratio(one, other, score_cutoff=_ALIKE)) and _digits(one) == _digits(other)


def _digits(text: str) -> list[str]:
    return re.findall(r"\d+", text)
