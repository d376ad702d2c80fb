"""Finds the places that a traveller speaks of, in the data or beside it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from rapidfuzz import fuzz, process

from triflow_graph.domain.names import KIND_WORDS, find_named, ideas, very_words
from triflow_graph.domain.places import OWN, Place, PlaceKind, Point, km_between
from triflow_graph.domain.terms import Cover
from triflow_graph.text.lists import joined
from triflow_graph.text.names import fold

if TYPE_CHECKING:
    from triflow_graph.domain.rules.base import Where
    from triflow_graph.domain.trip import Trip

_KINDS: tuple[PlaceKind, ...] = ("sight", "restaurant", "lodging", "hub")
_TERMINALS = {"station": "station", "hbf": "station", "airport": "airport", "port": "port", "harbour": "port"}
_OF_A_TERMINAL = frozenset({"the", "main", "central", "train", "railway", "ferry"})
_NEAR_MATCH = 70
_NEAR_MATCHES = 3


def data_places(trip: "Trip", *kinds: PlaceKind) -> list[Place]:
    """Of the cities visited, without the traveller's own."""
    shelves = (trip.world.places_in(city, kind) for city in trip.stopovers for kind in kinds or _KINDS)
    return [place for shelf in shelves for place in shelf if place.dataset != OWN]


def by_name(trip: "Trip", words: str, kind: PlaceKind) -> list[Place]:
    return find_named(words, data_places(trip, kind)) if words.strip() else []


def by_kind(trip: "Trip", words: str, kind: PlaceKind) -> list[Place]:
    """For words such as "Finnish" or "a museum". Words that say nothing, such as "a restaurant", mean any."""
    places = data_places(trip, kind)
    if fold(words) and not ideas(words):
        return places
    themed = trip.themed(kind, words)
    return [place for place in places if place.id in themed]


def is_one_place(places: Iterable[Place]) -> bool:
    """Or the branches of one."""
    return len({fold(place.name) for place in places}) == 1


def unmatched(trip: "Trip", words: str, *kinds: PlaceKind) -> Cover:
    """A wish that nothing can meet, labelled with the names that come nearest."""
    names = list(dict.fromkeys(place.name for place in data_places(trip, *kinds or ("sight", "restaurant"))))
    ranked = process.extract(
        words, names, scorer=_likeness, processor=fold, limit=_NEAR_MATCHES, score_cutoff=_NEAR_MATCH
    )
    near = f" (perhaps {joined((name for name, _, _ in ranked), 'or')})" if ranked else ""
    return Cover(words + near, frozenset(), required=False)


def _likeness(asked: str, name: str, **_: Any) -> float:
    """A slip in the whole name, or in its longest word."""
    longest = max(asked.split(), key=len, default="")
    by_word = max((fuzz.ratio(longest, word) for word in name.split()), default=0) if len(longest) > 4 else 0
    if by_word >= _NEAR_MATCH and _says_more(asked, name) and _says_more(name, asked):
        by_word = 0  # two names that share a word, and each go their own way
    return max(fuzz.ratio(asked, name), 0.8 * by_word + 0.2 * fuzz.ratio(asked, name))


def _says_more(name: str, other: str) -> bool:
    """Whether it has a word, beyond the kind of place, that is like none of the other's."""
    telling = (word for word in very_words(name) - KIND_WORDS if len(word) > 2)
    return any(all(fuzz.ratio(word, one) < _NEAR_MATCH for one in other.split()) for word in telling)


def locate(trip: "Trip", where: "Where") -> tuple[Point, str] | None:
    """The position and its city. The point is named for what it rests on, and has no name if it is exact."""
    if where.lat is not None:
        point = Point(name="", lat=where.lat, lon=where.lon)
        return point, min(trip.stopovers, key=lambda city: km_between(point, trip.world.cities[city]) or 0, default="")
    for words in filter(None, (where.address, where.name, where.near)):
        # A square is both a street and a sight, and a house number tells which is meant.
        ways = (_at_address, _at_landmark) if any(map(str.isdigit, words)) else (_at_landmark, _at_address)
        if found := ways[0](trip, words) or ways[1](trip, words):
            return found
    return None


def _at_landmark(trip: "Trip", words: str) -> tuple[Point, str] | None:
    places = [place for place in data_places(trip) if place.lat is not None]
    said = set(fold(words).split()) - _OF_A_TERMINAL - {fold(city) for city in trip.stopovers}
    if len(said) == 1 and (category := _TERMINALS.get(min(said))):
        found = [place for place in places if place.category == category]
        found = [place for place in found if fold(place.city) in fold(words)] or found
    else:
        found = find_named(words, places)
        if words.islower() and words not in trip.world.places:  # "the office" is not the Post Office Museum
            noun = fold(words).removeprefix("the ")
            found = [place for place in found if noun in {*names_in_town(place), fold(place.category or "")}]
    best = max(found, key=lambda place: (place.kind == "sight", place.prominence or 0), default=None)
    return (best, best.city) if best else None


def names_in_town(place: Place) -> set[str]:
    """Its names, folded. In Aachen, Aachen Cathedral is also "the cathedral"."""
    names = {fold(label) for label in (place.name, place.title, *place.aliases) if label}
    return names | {name.removeprefix(f"{fold(place.city)} ") for name in names}


def _at_address(trip: "Trip", words: str) -> tuple[Point, str] | None:
    find = trip.world.locate_address
    for city in sorted(trip.stopovers, key=lambda city: fold(city) not in fold(words)):
        if find and (position := find(city, words)):
            return Point(name="", lat=position[0], lon=position[1]), city
    return None


def own_places(trip: "Trip", where: "Where | None", key: str, **fields: Any) -> tuple[Place, ...]:
    """The traveller's own place, once for each city in which it may be. `fields` has at least its name and kind."""
    found = locate(trip, where) if where else None
    if found:
        point, city = found
        fields |= {"lat": point.lat, "lon": point.lon, "extra": {"placed_by": point.name}}
        cities = [city]
    else:
        said = f" {fold(where.label)} " if where else ""
        cities = [city for city in trip.stopovers if f" {fold(city)} " in said] or trip.stopovers
    address = where.address if where else None
    return tuple(Place(id=f"{OWN}:{city}/{key}", city=city, dataset=OWN, address=address, **fields) for city in cities)


def doubt_about(place: Place, where: "Where") -> str | None:
    """What the traveller should know of the position of a place of their own."""
    if place.lat is None:
        return f"the position of {where.label} is not known, so the way there is only an allowance"
    placed_by = place.extra.get("placed_by")
    if placed_by and not (where.name and set(fold(where.name).split()) <= set(fold(placed_by).split())):
        return f"{where.label} is taken to be at {placed_by}"
    return None
