"""Whether the data can say that a place does not exist, and what an unknown name may have meant."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from rapidfuzz import fuzz

from triflow_graph.checking import vocabulary as english
from triflow_graph.checking.shelf import labels_of, words_of
from triflow_graph.domain.places import Place, PlaceKind, Point, km_between
from triflow_graph.domain.world import World

_KINDS: tuple[PlaceKind, ...] = ("sight", "restaurant", "lodging")
_PLURALS = {"sight": "sights", "restaurant": "places to eat", "lodging": "lodgings"}
_ENOUGH_TO_JUDGE = 60  # places with a position
_WIDEST_CUT_KM = 6  # corner to corner
_RIM = 0.1  # of the width and of the height, on each side
_CROWDED_RIM = 0.15  # the share of the places; an even spread puts 0.36 there
_STRAYS = 50  # one place in so many may lie far outside an extract, as a long park's centre does
_FEW_IN_A_SCRIPT = 0.2  # the share of the places; chains and highlights have a name in a second script
_NEAR_SCORE = 70


def gap_in_cover(world: World, city: str | None, kind: PlaceKind) -> str | None:
    """Why a real place of this kind might be missing, as a clause; None if the data covers the whole city."""
    if city is None or city not in world.cities:
        return None
    if not world.places_in(city, kind):
        return f"has no {_PLURALS[kind]} in {city}"
    places = [place for one in _KINDS for place in world.places_in(city, one)]
    return f"covers only part of {city}" if _is_cut_out(places) else None


def gap_in_script(name: str, places: Sequence[Place]) -> str | None:
    """As a clause, that few of these places of one kind and city have a name in the script of this one."""
    script = _script_of(name)
    alike = sum(script in map(_script_of, labels_of(place)) for place in places)
    if not script or alike >= _FEW_IN_A_SCRIPT * len(places):
        return None
    return f"names its {_PLURALS[places[0].kind]} in {places[0].city} in another script"


def _script_of(name: str) -> str | None:
    """That of most of its letters, such as LATIN or CYRILLIC. Japanese mixes three, which count as one."""
    scripts = (unicodedata.name(letter, "").partition(" ")[0] for letter in name if letter.isalpha())
    counts = Counter("CJK" if script.startswith(("HIRAGANA", "KATAKANA")) else script for script in scripts)
    return max(counts, key=counts.__getitem__, default=None)


def _is_cut_out(places: Sequence[Place]) -> bool:
    """A whole town thins out towards its edge. A piece cut from one is small, and crowded up to its border."""
    spots = [(place.lat, place.lon) for place in places if place.lat is not None and place.lon is not None]
    if len(spots) < _ENOUGH_TO_JUDGE:
        return False
    (south, north), (west, east) = (_extent(sorted(axis)) for axis in zip(*spots, strict=True))
    across = km_between(Point(name="", lat=south, lon=west), Point(name="", lat=north, lon=east)) or 0
    high, wide = (north - south) * _RIM, (east - west) * _RIM
    inner = sum(south + high < lat < north - high and west + wide < lon < east - wide for lat, lon in spots)
    return 0 < across <= _WIDEST_CUT_KM and 1 - inner / len(spots) >= _CROWDED_RIM


def _extent(values: Sequence[float]) -> tuple[float, float]:
    strays = len(values) // _STRAYS // 4
    return values[strays], values[-1 - strays]


def near_matches(name: str, places: Sequence[Place]) -> list[str]:
    """Up to three names like this one, the likest first. Words such as "museum" do not make names alike."""
    ours = _own_words(name, places)
    scores: dict[str, float] = {}
    for place in places:
        likeness = (fuzz.token_set_ratio(ours, _own_words(label, places)) for label in labels_of(place))
        scores[place.name] = max(likeness) + (place.prominence or 0)
    return [one for one in sorted(scores, key=lambda one: -scores[one])[:3] if scores[one] >= _NEAR_SCORE]


def _own_words(name: str, places: Sequence[Place]) -> str:
    city = words_of(places[0].city) if places else ()
    return " ".join(word for word in words_of(name) if word not in english.COMMON and word not in city)


def is_nearly_named(name: str, places: Sequence[Place]) -> bool:
    """Whether it is how one of their names begins, or one of them with a word more, such as a bakery's speciality."""
    asked = words_of(name)
    if english.COMMON.issuperset(asked):
        return False
    names = {words_of(place.name) for place in places}
    is_fuller = (
        asked[:-1] in names and asked[-1] not in english.PLACE_NOUNS and not english.COMMON.issuperset(asked[:-1])
    )
    return is_fuller or any(theirs[: len(asked)] == asked for theirs in names)
