"""One city's places, under every name that a traveller may use for them.

An invented name must stay unknown, however like a real one it is. So a name may differ from the data's in
what it says the place is, in its language and in its endings, but never in what the place is called.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from rapidfuzz.distance import DamerauLevenshtein

from triflow_graph.checking import vocabulary as english
from triflow_graph.domain.places import City, Place
from triflow_graph.text.glossary import NameParts, parts_of, same_stems
from triflow_graph.text.names import fold

Words = tuple[str, ...]

_SPELLINGS = {"saint": "st", "center": "centre", "theater": "theatre", "gardens": "garden", "mount": "mt"}
_SPELLINGS |= {"sq": "square", "mus": "museum", "cath": "cathedral"}
_OF_A_PEOPLE = re.compile(r"\w{3,}(?:ish|ese|[ieoa]an|can|man|ic)|french|dutch|greek|swiss|thai|czech|welsh")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_SILENT = frozenset({"the", "of", "and", "in", "by"})
_OF_HOTELS = frozenset({"city", "centre", "grand", "boutique", "design"})
_KIND_WORDS = {"restaurant": english.EATERY_NOUNS, "lodging": english.LODGING_NOUNS | english.HOTEL_CHAINS | _OF_HOTELS}
ONE_TO_A_CITY = frozenset({"zoo", "aquarium", "cathedral", "townhall", "opera", "treasury"})
_TYPO_FROM = 8  # letters in the word


def words_of(name: str) -> Words:
    """Folded, in one spelling, and without those that carry nothing."""
    return tuple(_SPELLINGS.get(word, word) for word in fold(name).split() if word not in _SILENT)


def labels_of(place: Place) -> list[str]:
    """Its names, each also without what the data adds in brackets or in another script."""
    names = [place.name, *filter(None, [place.title]), *place.aliases]
    shortened = (re.split(r" \(| \| ", name)[0] for name in names)
    in_latin = (re.sub(r"(?: [^\x00-\u024f]+)+$", "", name) for name in names)
    return list(dict.fromkeys((*names, *shortened, *in_latin)))


class Shelf:
    """`exact` is keyed by the folded name, and `joined` by its words run together."""

    def __init__(self, city: City, places: Iterable[Place]) -> None:
        self._places = tuple(places)
        self.city_names = {fold(name) for name in (city.name, *city.aliases)}  # which its station may also have
        self._city_words = {word for name in (city.name, *city.aliases) for word in words_of(name)}
        self._city_words |= {f"{word}{ending}" for word in self._city_words for ending in ("er", "s")}  # Aachener Dom
        self.exact: dict[str, list[Place]] = {}
        self.joined: dict[str, list[Place]] = {}
        self._by_word: dict[str, list[tuple[Words, Place]]] = {}
        for place in self._places:
            for label in labels_of(place):
                self._add(label, place)
        self.exact.pop("", None)
        self.joined.pop("", None)
        self.loosely = lru_cache(maxsize=1024)(self._loosely)

    def _add(self, label: str, place: Place) -> None:
        words = words_of(label)
        self.exact.setdefault(fold(label), []).append(place)
        for spelling in {words, words_of(label.lower().translate(_UMLAUTS))}:
            self.joined.setdefault("".join(spelling), []).append(place)
        for word in set(words) - self._city_words:
            self._by_word.setdefault(word, []).append((words, place))

    def _loosely(self, name: str) -> list[Place]:
        """The places found by the strictest of the looser readings that finds any."""
        asked = tuple(map(self._respelt, words_of(name)))
        if asked != words_of(name) and (grounds := self._grounds_called(words_of(name))):
            return grounds
        for reading in (self._described, self._blended, self._translated):
            if found := {place.id: place for place in reading(asked)}:
                return list(found.values())
        return []

    def _grounds_called(self, asked: Words) -> list[Place]:
        """A park or a square goes by its name alone, which is then no slip for the café that is named after it."""
        ours = self._parts(asked)
        grounds = ((theirs, p) for theirs, p in self._sights if not ours.nouns and theirs.nouns & {"park", "square"})
        return list({place.id: place for theirs, place in grounds if same_stems(ours.stems, theirs.stems)}.values())

    def _respelt(self, word: str) -> str:
        """With one slip in a long word put right."""
        if len(word) < _TYPO_FROM or word in self._by_word or word in self._city_words or not word.isalpha():
            return word
        near = [known for known in self._by_word if DamerauLevenshtein.distance(word, known, score_cutoff=1) <= 1]
        return near[0] if len(near) == 1 and near[0][0] == word[0] else word

    def _sharing_a_word(self, asked: Words) -> Iterator[tuple[Words, Place]]:
        return (entry for word in dict.fromkeys(asked) for entry in self._by_word.get(word, ()))

    def _described(self, asked: Words) -> list[Place]:
        """Places whose name differs only by words that say what they are: "Ateneum Art Museum"."""
        gaps = [(self._gap(asked, words, place), place) for words, place in self._sharing_a_word(asked)]
        least = min((gap for gap, _ in gaps if gap is not None), default=0)
        return [place for gap, place in gaps if gap == least]

    def _blended(self, asked: Words) -> Iterator[Place]:
        """Places of which it runs two names together: "Kamppi Chapel of Silence"."""
        for words, place in self._sharing_a_word(asked):
            theirs = {word for label in labels_of(place) for word in words_of(label)}
            if set(words) <= set(asked) <= theirs | self._city_words:
                yield place

    def _translated(self, asked: Words) -> list[Place]:
        """Sights of which it translates a part: "Cathedral Treasury" is the Domschatzkammer."""
        ours = self._parts(asked)
        if not ours.nouns:
            return []
        found = [place for theirs, place in self._sights if _is_translation(ours, theirs, place)]
        if found or ours.stems or len(ours.nouns) > 1 or not ours.nouns <= ONE_TO_A_CITY:
            return found
        # "Aachen Zoo" is its only one, and a treasury goes by that word alone.
        return [p for theirs, p in self._sights if p.category in ours.nouns or "treasury" in ours.nouns & theirs.nouns]

    def _parts(self, words: Words) -> NameParts:
        return parts_of(word for word in words if word not in self._city_words)

    @cached_property
    def _sights(self) -> list[tuple[NameParts, Place]]:
        sights = (place for place in self._places if place.kind == "sight")
        return [(self._parts(words_of(label)), place) for place in sights for label in labels_of(place)]

    def _gap(self, asked: Words, words: Words, place: Place) -> int | None:
        """How many words set the two names apart; None if they may be different places."""
        extra, missing = (set(a) - set(b) - self._city_words for a, b in ((asked, words), (words, asked)))
        if missing and len(asked) == 1 and _OF_A_PEOPLE.fullmatch(asked[0]):
            return None  # "Finnish" is not the Finnish National Theatre
        shared = set(asked) & set(words) - self._city_words
        if not shared - english.COMMON - (english.HOTEL_CHAINS if extra else set()):
            return None if extra or missing else 0
        droppable = {*_KIND_WORDS.get(place.kind, ()), *words_of(place.category or "")}
        allowed = set(droppable)
        if place.kind == "sight":
            nouns = {*words, *words_of(place.category or "")} & english.SIGHT_NOUNS
            families = [family for family in english.SIGHT_FAMILIES if not nouns or family & nouns]
            allowed = allowed.union(english.DESCRIPTORS, *families, *map(words_of, place.tags))
            droppable |= english.DESCRIPTORS | english.SIGHT_NOUNS
        if place.kind != "restaurant" and not extra and len(asked) > 1 and asked == words[: len(asked)]:
            droppable |= missing  # a long official name, cut short
        return len(extra) + len(missing) if extra <= allowed and missing <= droppable else None


def _is_translation(ours: NameParts, theirs: NameParts, place: Place) -> bool:
    if not ours.stems:
        return not theirs.stems and ours.nouns == theirs.nouns and (len(ours.nouns) > 1 or ours.nouns <= ONE_TO_A_CITY)
    category = parts_of([place.category or ""]).nouns
    shortened = tuple(stem for stem in theirs.stems if stem not in english.DESCRIPTORS)
    is_called_so = same_stems(ours.stems, theirs.stems) or same_stems(ours.stems, shortened)
    return is_called_so and theirs.nouns <= ours.nouns <= theirs.nouns | category
