"""Which rows of sights are one attraction to a visitor."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from triflow_graph.domain.marks import BY_BOAT, WIKIDATA
from triflow_graph.domain.places import Place
from triflow_graph.domain.scripts import is_latin
from triflow_graph.text.lists import words
from triflow_graph.text.names import fold

_SAME_SPOT_KM = 0.015
_ONE_BUILDING_KM = 0.15
_SAME_NAME_KM = 0.3
_MOVED_KM, _LONG_NAME = 3, 4  # a museum that has moved may be on the map twice; in words
_TELLING_CHARACTERS = 3
_RARE = 3  # a word that no more sights than this have in their names tells one from the others
_KM_A_DEGREE = 111.2
_GROUNDS = words("neighbourhood square street attraction")
_GROUND_WORDS = words("district quarter quartier viertel barrio area square plaza place piazza platz praca")
_WATERWAYS, _BY_WATER = words("river canal"), words("cruise cruises boat tour tours")
_FILLER = words("the of and de du des la le les di del der die das von museum musee museo museu")


def same_attractions(sights: Sequence[Place]) -> Iterator[tuple[int, int]]:
    """Pairs of indices, the lower first: rows at one spot or on one island, and rows named after one another."""
    spots = np.array([(place.lat, place.lon) for place in sights], dtype=float).reshape(-1, 2)
    north, east = (spots[:, None, axis] - spots[None, :, axis] for axis in (0, 1))
    km = _KM_A_DEGREE * np.hypot(north, east * np.cos(np.radians(spots[:, :1])))
    names = [_telling_words(place) for place in sights]
    uses = Counter(word for name in names for word in name)
    is_far_reaching = np.array([BY_BOAT in one.extra for one in sights], dtype=bool)
    is_far_reaching |= np.array([len(name) >= _LONG_NAME for name in names], dtype=bool)
    reach = np.where(is_far_reaching[:, None] & is_far_reaching, _MOVED_KM, _SAME_NAME_KM)
    for first, second in np.argwhere(np.triu(km < reach, 1)).tolist():
        one, other = sights[first], sights[second]
        shorter, longer = sorted((names[first], names[second]), key=len)
        is_telling = len(shorter) > 1 or (
            any(uses[word] <= _RARE for word in shorter) and (one.category != other.category or shorter == longer)
        )
        has_moved = len(shorter) >= _LONG_NAME and shorter <= longer and one.category == other.category == "museum"
        is_next_door = km[first, second] < _SAME_NAME_KM and (
            0 < km[first, second] < _SAME_SPOT_KM
            or (is_telling and shorter <= longer)
            or _is_a_wing(one, other, km[first, second])
            or _begins_with(one, other)
            or _begins_with(other, one)
            or _is_ground_of(one, names[first], names[second])
            or _is_ground_of(other, names[second], names[first])
        )
        if is_next_door or has_moved or _share(WIKIDATA, one, other) or _share(BY_BOAT, one, other):
            yield first, second
    yield from _rivers_and_their_cruises(sights)


def _rivers_and_their_cruises(sights: Sequence[Place]) -> Iterator[tuple[int, int]]:
    """A river is mapped at any point of its length, so that only the names tell."""
    seen: dict[frozenset[str], int] = {}
    for index, place in enumerate(sights):
        name = frozenset(fold(place.title or place.name).split()) - _FILLER - _BY_WATER
        if len(name) > 1 and name & _WATERWAYS and (first := seen.setdefault(name, index)) != index:
            yield first, index


def _is_a_wing(one: Place, other: Place, km: float) -> bool:
    """A planetarium beside a museum is seen on its ticket."""
    return km < _ONE_BUILDING_KM and one.category == other.category == "museum" and "planetarium" in other.tags


def _share(mark: str, one: Place, other: Place) -> bool:
    return mark in one.extra and one.extra[mark] == other.extra.get(mark)


def _begins_with(place: Place, namesake: Place) -> bool:
    """For scripts that put no spaces between words."""
    name = namesake.name
    return len(name) >= _TELLING_CHARACTERS and place.name.startswith(name) and " " not in name and not is_latin(name)


def _is_ground_of(place: Place, name: frozenset[str], neighbour: frozenset[str]) -> bool:
    """Whether it is a district or a square that takes its name from the neighbour."""
    own = name - _GROUND_WORDS
    return place.category in _GROUNDS and bool(own) and own != name and own <= neighbour


def _telling_words(place: Place) -> frozenset[str]:
    return frozenset(fold(place.name).split()) - _FILLER - frozenset(fold(place.city).split())
