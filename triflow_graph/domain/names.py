"""Matching what people write against the names and tags in the data."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz

from triflow_graph.domain.marks import DISHES
from triflow_graph.domain.places import Place
from triflow_graph.text import lists
from triflow_graph.text.names import fold

_ALTERNATIVES = re.compile(r" (?:and|or|&) |[;/,]")
_FILLER = frozenset(
    ("a", "an", "the", "of", "some", "cuisine", "food", "site", "area", "spot", "place", "restaurant", "street")
)
# Joined so that a wish for parks is not met by a theme park.
_COMPOUNDS = re.compile(r"\b(theme|amusement|water|car|hot|fast|latin) (park|pot|food|american)")
_SYNONYM_SETS = (
    ("history", "historic", "historical", "heritage"),
    ("nature", "natural", "scenery", "scenic", "outdoor", "landscape"),
    ("art", "gallery", "artwork", "painting"),
    ("culture", "cultural"),
    ("shopping", "shop", "mall"),
    ("themepark", "amusementpark"),
    ("bbq", "barbecue", "barbeque"),
    ("cafe", "coffee"),
    ("viewpoint", "view", "lookout"),
    ("theatre", "theater"),
    ("guangdong", "cantonese"),
    ("sichuan", "szechuan", "sichuanese"),
    ("architecture", "architectural"),
    ("botanical", "botanic"),
)
_SYNONYMS = {word: words[0] for words in _SYNONYM_SETS for word in words}
# Interests that no map has as a tag, and the kind of place that has them.
_FOUND_AT = lists.table(
    """spa: thermal bath, thermal spa, hot spring, bathhouse, onsen, hammam; natural history museum: dinosaur, fossil;
    ship or maritime museum: ship, warship, submarine; planetarium: astronomy, stargazing; aquarium: shark"""
)
_ADDED = ("in", "scenic", "area")  # to a name, with no change of meaning
_LINKS = ("of", "for", "and", "in", "at", "on", "de")  # what follows one still describes the same place
# A map may file these under the kind of the sight that they stand in.
_FACILITIES = frozenset({"zoo", "carousel", "playground", "rink", "pool", "cafe", "shop", "gate", "entrance"})
_KINDS_OF_SIGHT = (
    ("park", "garden", "gardens"),
    ("square", "plaza", "street", "neighbourhood"),
    ("castle", "palace", "ruins"),
    ("church", "cathedral", "place_of_worship"),
    ("museum", "gallery"),
    ("tower", "viewpoint"),
    ("bridge",),
    ("beach",),
)
KIND_WORDS = frozenset(word for kinds in _KINDS_OF_SIGHT for word in kinds)
# What sort of museum or garden it is. A map often says so only in the name.
_SORTS = lists.words(
    "art history nature science technology design architecture photography modern contemporary maritime military war "
    "railway transport toy sculpture folk botanical rose japanese garden"
)
_TYPO_SIMILARITY = 88


def _singular(word: str) -> str:
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("ches", "shes", "uses")) and not word.endswith("ouses"):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "us")) and len(word) > 3 else word


def very_words(text: str) -> frozenset[str]:
    """The words of a phrase that carry its meaning, in the singular."""
    return frozenset(map(_singular, _COMPOUNDS.sub(r"\1\2", fold(text)).split())) - _FILLER


@lru_cache(maxsize=1 << 16)
def ideas(text: str) -> frozenset[str]:
    """The same, with synonyms merged."""
    return frozenset(_SYNONYMS.get(word, word) for word in very_words(text))


@lru_cache(maxsize=1 << 16)
def _labels_fit(theme: str, labels: tuple[str, ...]) -> tuple[bool, tuple[frozenset[str], ...]]:
    """Whether they do, alone or together as "art" and "museum" do. If not, the words with which a name would."""
    wanted = [idea for idea in map(ideas, _ALTERNATIVES.split(theme)) if idea]
    if any(idea <= ideas(label) for idea in wanted for label in labels):
        return True, ()
    parts = [ideas(part) for label in labels for part in _ALTERNATIVES.split(label)]
    lacking = [(idea, idea.difference(*(part for part in parts if part <= idea))) for idea in wanted]
    if any(not rest for _, rest in lacking):
        return True, ()
    is_green = not {"park", "garden"}.isdisjoint(labels)
    return False, tuple(
        rest for idea, rest in lacking if rest <= _SORTS and _may_be_named(idea, rest, is_green=is_green)
    )


def _may_be_named(idea: frozenset[str], rest: frozenset[str], *, is_green: bool) -> bool:
    """The labels must give the kind of place, though a garden is often filed as a park."""
    return is_green and len(idea) > 1 if "garden" in rest else rest < idea and not KIND_WORDS.isdisjoint(idea - rest)


def has_theme(place: Place, theme: str) -> bool:
    """Whether a cuisine or an interest describes the place. An untagged sight is judged by its name."""
    labels = (*place.tags, place.category) if place.category else place.tags
    if not labels and place.kind == "sight":
        labels = (place.name,)
    fits, lacking = _labels_fit(theme, labels)
    if not fits and place.kind == "sight" and (host := _host_of(theme)):
        fits, lacking = _labels_fit(host, labels)
    if lacking and place.kind == "sight":
        return any(rest <= ideas(name) for rest in lacking for name in _names_of(place))
    return fits or serves_dish(place, theme)


@lru_cache(maxsize=1 << 10)
def _host_of(theme: str) -> str | None:
    return next((host for interest, host in _FOUND_AT.items() if ideas(interest) == ideas(theme)), None)


def _names_of(place: Place) -> Iterable[str]:
    return filter(None, (place.name, place.title, *place.aliases))


def of_that_kind(phrase: str, places: Iterable[Place]) -> list[Place]:
    """The places that a kind describes, unless it is the very name of some, as "the Science Museum" is."""
    fitting = [place for place in places if place.kind != "lodging" and has_theme(place, phrase)]
    wanted = fold(phrase).removeprefix("the ")
    called = [place for place in fitting if " " in wanted and wanted in map(fold, _names_of(place))]
    # A bar or a pool may be tagged as a beach too.
    beaches = [place for place in fitting if place.category == "beach"] if ideas(phrase) == {"beach"} else []
    return called or beaches or fitting


def serves_dish(place: Place, dish: str, mark: str = DISHES) -> bool:
    """Only the whole name counts: a wish for a lake is not met by the fish that is named after it."""
    dishes = place.extra.get(mark)
    return dishes is not None and ideas(dish) in map(ideas, dishes)


def is_called(place: Place, words: str) -> bool:
    """Whether these words, unbroken, are part of one of its names."""
    wanted = f" {fold(words).removeprefix('the ')} "
    return any(wanted in f" {fold(label)} " for label in _names_of(place))


def find_named(name: str, places: Iterable[Place]) -> list[Place]:
    """The places that `name` or an id means: exact matches, else those holding its words, else near spellings."""
    wanted = fold(name).removeprefix("the ")
    words = set(wanted.split())
    best_closeness, best = 0.0, []
    for place in places:
        if place.id == name:
            return [place]
        closeness = max(_closeness(wanted, words, place, label) for label in (place.name, *place.aliases))
        if closeness > best_closeness:
            best_closeness, best = closeness, [place]
        elif closeness and closeness == best_closeness:
            best.append(place)
    return best


def is_named_after(place: Place, name: str) -> bool:
    """Whether a sight only borrows the name of one of another kind, as a zoo does of the park that it is in."""
    wanted = fold(name).removeprefix("the ")
    *proper, last = wanted.split() or [""]
    kin = next((kinds for kinds in _KINDS_OF_SIGHT if last in kinds), None)
    if not proper or kin is None or has_theme(place, name):
        return False
    labels = (f" {fold(label)} ".partition(f" {wanted} ") for label in (place.name, *place.aliases))
    endings = [after.removeprefix(fold(place.city)).split() for _, held, after in labels if held]
    if place.category in kin or not place.category:
        return bool(endings) and all(not _FACILITIES.isdisjoint(ending) for ending in endings)
    return bool(endings) and all(ending and ending[0] not in _LINKS for ending in endings)


def best_of_a_kind(places: list[Place]) -> list[Place]:
    """Where any of several sights would do, the best known stands for them."""
    if any(place.kind != "sight" for place in places) or len({fold(place.name) for place in places}) < 2:
        return places
    return [max(places, key=lambda place: (place.prominence or 0, place.rating or 0))]


def _may_be_added(place: Place) -> set[str]:
    """To its name: the city, the kind or a sight's theme, as in "Aachen town hall" and "Ateneum art museum"."""
    themes = place.tags if place.kind == "sight" else ()
    return {*fold(" ".join((place.city, place.category or "", *themes))).split(), *_ADDED}


def _closeness(wanted: str, words: set[str], place: Place, label: str) -> float:
    folded = fold(label).removeprefix("the ")
    if not wanted or not folded:
        return 0
    if folded == wanted:
        return 400
    held = set(folded.split())
    if held <= words and words - held <= _may_be_added(place):
        return 300
    if words <= held:
        return 200
    return fuzz.ratio(wanted, folded, score_cutoff=_TYPO_SIMILARITY)
