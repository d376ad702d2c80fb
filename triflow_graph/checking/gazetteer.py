"""From the names that a plan uses to cities and places."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Self

from triflow_graph.checking import vocabulary as english
from triflow_graph.checking.shelf import Shelf, words_of
from triflow_graph.domain.places import City, Place, PlaceKind
from triflow_graph.domain.world import World
from triflow_graph.text.glossary import parts_of
from triflow_graph.text.names import fold
from triflow_graph.tools.pack.reader import Pack

_TOKEN = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_KINDS: tuple[PlaceKind, ...] = ("sight", "restaurant", "lodging", "hub")
_LONGEST_NAME = 14  # words


class NameSpan(NamedTuple):
    start: int
    end: int
    key: str


def _spans(text: str, keys: Mapping[str, object]) -> Iterator[NameSpan]:
    """The longest runs of words, from the left, whose folded form is a key."""
    tokens = list(_TOKEN.finditer(text))
    words, index = [fold(token[0]) for token in tokens], 0
    while index < len(tokens):
        lengths = range(min(_LONGEST_NAME, len(tokens) - index), 0, -1)
        length = next((n for n in lengths if " ".join(words[index : index + n]) in keys), 0)
        if length:
            yield NameSpan(
                tokens[index].start(), tokens[index + length - 1].end(), " ".join(words[index : index + length])
            )
        index += length or 1


class CityNames:
    """`favoured` cities win a name that several share."""

    def __init__(self, cities: Mapping[str, City], favoured: Iterable[str] = ()) -> None:
        self._names = {fold(alias): name for name, city in cities.items() for alias in city.aliases}
        self._names |= {fold(name): name for name in cities}
        self._names |= {fold(alias): name for name in favoured if name in cities for alias in cities[name].aliases}

    def named(self, text: str) -> str | None:
        """The city that the whole text names, as "Denver" or "Denver (Colorado)" does."""
        bare = fold(re.split(r"[(,]", text)[0])
        return self._names.get(fold(text)) or self._names.get(bare) or self._names.get(bare.removesuffix(" city"))

    def spans(self, text: str) -> list[NameSpan]:
        """Each with its city as the key. Among capitals, a word without one is no city."""
        cased = text[1:] != text[1:].lower()
        found = (span for span in _spans(text, self._names) if not (cased and text[span.start].islower()))
        return [span._replace(key=self._names[span.key]) for span in found]

    def within(self, text: str) -> list[str]:
        return list(dict.fromkeys(span.key for span in self.spans(text)))


@dataclass(frozen=True)
class _Rows:
    """Equal while they are the very same rows, so that the pack's and a world's share one shelf."""

    identities: tuple[int, ...]
    places: tuple[Place, ...] = field(compare=False)


@lru_cache(maxsize=64)
def _shelf(city: City, rows: _Rows) -> Shelf:
    return Shelf(city, rows.places)


class PlaceNames:
    """The places of the `cities` that a plan speaks of."""

    def __init__(
        self,
        known: Mapping[str, City],
        cities: Iterable[str],
        places_in: Callable[[str], Iterable[Place]],
        namesakes: Callable[[str], list[Place]],
    ) -> None:
        self._known, self._places_in, self._namesakes = known, places_in, namesakes
        self._shelves: dict[str, Shelf] = {}
        self.elsewhere = lru_cache(maxsize=None)(self._elsewhere)
        self.cities = [city for city in dict.fromkeys(cities) if city in known]

    @classmethod
    def in_pack(cls, pack: Pack, known: Mapping[str, City], cities: Iterable[str]) -> Self:
        return cls(known, cities, lambda city: (p for kind in _KINDS for p in pack.places(city, kind)), pack.named)

    @classmethod
    def in_world(cls, world: World, cities: Iterable[str]) -> Self:
        places = world.places.values()
        return cls(
            world.cities,
            cities,
            lambda city: (place for place in places if place.city == city),
            lambda name: [place for place in places if place.name == name],
        )

    def _shelf(self, city: str) -> Shelf:
        if city not in self._shelves:
            places = tuple(self._places_in(city))
            self._shelves[city] = _shelf(self._known[city], _Rows(tuple(map(id, places)), places))
        return self._shelves[city]

    def spans(self, text: str) -> list[NameSpan]:
        """Where the text spells out a name exactly, in order and without overlap."""
        shelves = [self._shelf(city) for city in self.cities]
        found = (span for shelf in shelves for span in _spans(text, shelf.exact) if span.key not in shelf.city_names)
        kept: list[NameSpan] = []
        for span in sorted(found, key=lambda span: (span.start, -span.end)):
            if not kept or span.start >= kept[-1].end:
                kept.append(span)
        return kept

    def find(self, name: str, kind: PlaceKind | None = None, near: Iterable[str | None] = ()) -> Place | None:
        """The place so named, of that kind and in those cities for choice. None if unknown or ambiguous."""
        cities = dict.fromkeys(city for city in (*near, *self.cities) if city and city in self._known)
        shelves = [self._shelf(city) for city in cities]
        key, joined = fold(name), "".join(words_of(name))
        for shelf in shelves:
            if found := shelf.exact.get(key) or shelf.joined.get(joined):
                best = min(found, key=lambda place: _rank_as_namesake(place, name, kind))
                return best if kind in (None, best.kind) else _only(shelf.loosely(name), kind, strict=True) or best
        return next(filter(None, (_only(shelf.loosely(name), kind) for shelf in shelves)), None)

    def branches(self, place: Place) -> tuple[Place, ...]:
        """Every place of its name and kind in its city; none if it is the only one."""
        namesakes = self._shelf(place.city).exact.get(fold(place.name), ())
        found = {one.id: one for one in namesakes if (one.kind, fold(one.name)) == (place.kind, fold(place.name))}
        return tuple(found.values()) if len(found) > 1 else ()

    def zone(self, city: str) -> str | None:
        """The city's time zone, if it is known."""
        return self._known[city].zone if city in self._known else None

    def _elsewhere(self, name: str) -> Place | None:
        """The one place of that very name, in any city."""
        found = self._namesakes(name)
        return found[0] if len(found) == 1 else None


def _rank_as_namesake(place: Place, name: str, kind: PlaceKind | None) -> tuple[float, ...]:
    """The lowest is the one meant: a square goes before the artwork that is named after it."""
    is_what_it_says = not parts_of(words_of(name)).nouns.isdisjoint(parts_of(words_of(place.category or "")).nouns)
    return (
        kind not in (None, place.kind),
        name not in (place.name, place.title),
        _KINDS.index(place.kind),
        not is_what_it_says,
        -(place.prominence or 0),
    )


def _only(places: list[Place], kind: PlaceKind | None, *, strict: bool = False) -> Place | None:
    fitting = [place for place in places if place.kind == (kind or "sight")] or ([] if strict else places)
    if len({fold(place.name) for place in fitting}) != 1:
        return None
    return min(fitting, key=lambda place: _rank_as_namesake(place, place.name, kind))


def likeliest_city(pack: Pack, text: str) -> str | None:
    """For a plan that names no city: the one that has the most of the names in it."""
    homes: dict[str, set[str]] = {}
    for city, name in pack.query("SELECT city, name FROM places WHERE kind != 'hub'"):
        homes.setdefault(fold(name), set()).add(city)
    names = {span.key for span in _spans(text, homes) if not english.COMMON.issuperset(span.key.split())}
    # One word in passing is too little to place a whole plan by.
    votes = Counter(city for name in sorted(names) for city in sorted(homes[name]) for _ in name.split()[:2])
    return next((city for city, count in votes.most_common(1) if count > 1), None)
