"""How much a place matters to a visitor, from 0 to 1, judged by how the map describes it.

The map has no ratings, but mappers link, translate and describe what people come to see.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

import numpy as np

from triflow_graph.domain.places import PlaceKind
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.osm.extract import Feature, Tags
from triflow_graph.tools.importers.osm.kinds import is_branded, is_noted

MINOR = 0.15  # not worth a stop unless the traveller asks for it

# Before any evidence of fame.
_BASE = {
    **dict.fromkeys(("zoo", "aquarium"), 0.48),
    **dict.fromkeys(("museum", "theme_park"), 0.4),
    **dict.fromkeys(("palace", "castle", "tower", "bridge"), 0.34),
    **dict.fromkeys(("market", "beach"), 0.32),
    **dict.fromkeys(("viewpoint", "casino", "neighbourhood"), 0.28),
    **dict.fromkeys(("attraction", "spa", "park", "garden", "square", "church", "place_of_worship"), 0.2),
    **dict.fromkeys(("library", "monument", "ruins", "street", "cemetery"), 0.17),
    **dict.fromkeys(("theatre", "gallery", "fountain", "building", "ship"), 0.12),
    **dict.fromkeys(("memorial", "artwork", "stadium"), 0.04),
}
_CATHEDRAL, _PUBLIC_GALLERY, _SMALL_MUSEUM, _SHOP = 0.28, 0.42, 0.32, 0.14
_TOWN_HOUSE_HECTARES = 0.15
_CONGREGATION = 0.06  # a place to pray, with no sign that it is one to visit
_PUBLIC_BUILDINGS = ("train_station", "civic", "public", "government", "palace")
_KNOWN_ABROAD, _AS_AN_ATTRACTION = 6, 0.15  # in translations of its name, and what that adds
_ENOUGH_TO_TELL = 10
_SMALL_MEMORIALS = ("plaque", "blue_plaque", "stolperstein", "stone", "bench", "ghost_bike")
_OFFICE_HOURS = re.compile(r"Mo-Fr \d\d:\d\d-1[3-7]:\d\d")
_TRANSLATION = re.compile(r"name:([a-z]{2,3})(?:[-_]\w+)?")
# Wikidata numbered the subjects that many Wikipedias shared first. By the power of ten of the id, what that is worth.
_FAME_BY_ID = ((4.2, 5.4, 6.1, 6.5, 7.1), (0.3, 0.22, 0.11, 0.04, 0))
_MAIN_STATION = re.compile(
    r"hauptbahnhof|\bhbf?\b|\bcentra+le?\b|\bmain station|\bunion station|glown|hlavni|paarautatie|termini|\bh$"
)


class Usual(NamedTuple):
    """What most of a city's noted sights have, and which so says little of fame."""

    languages: frozenset[str] = frozenset()
    fame_by_id: float = 0


_UNKNOWN = Usual()


def prominence(feature: Feature, kind: PlaceKind, category: str, usual: Usual = _UNKNOWN) -> float:
    if kind == "sight":
        score = _base(feature, category) + _fame(feature, category, usual)
        score = min(score, MINOR) if _is_small_memorial(feature.tags) else score
    else:
        score = {"restaurant": _restaurant, "lodging": _lodging, "hub": _hub}[kind](feature, category)
    # The famous keep their order in place of all reaching 1.
    return round(max(0, score if score <= 0.8 else 0.8 + 0.2 * math.tanh((score - 0.8) / 0.25)), 3)


def usual_among(features: Iterable[Feature]) -> Usual:
    noted = [one.tags for one in features if is_noted(one.tags)]
    if len(noted) < _ENOUGH_TO_TELL:
        return _UNKNOWN
    counts = Counter(language for tags in noted for language in set(_translated(tags).values()))
    languages = frozenset(language for language, count in counts.items() if 2 * count >= len(noted))
    return Usual(languages, median(map(_fame_by_id, noted)))


def is_main_station(name: str) -> bool:
    return bool(_MAIN_STATION.search(fold(name)))


def is_small_museum(feature: Feature) -> bool:
    """One in no more than a town house, or a planetarium, which is one show."""
    is_in_a_house = 0 < feature.hectares < _TOWN_HOUSE_HECTARES
    return is_in_a_house or _is_only_a_door(feature) or feature.tags.get("amenity") == "planetarium"


def _is_only_a_door(feature: Feature) -> bool:
    """A point with no hours and no fame abroad: most likely a room or two in another's building."""
    is_a_point = feature.id.startswith("osm:node/") and not feature.hectares
    return is_a_point and "opening_hours" not in feature.tags and _translations(feature.tags) < _KNOWN_ABROAD


def stars(tags: Tags) -> int | None:
    found = re.match(r"[1-7]", tags.get("stars", ""))
    return int(found[0]) if found else None


def _translated(tags: Tags) -> dict[str, str]:
    """The language of each distinct translation of the name."""
    found = {value: match[1] for key, value in tags.items() if (match := _TRANSLATION.fullmatch(key))}
    return {name: language for name, language in found.items() if name != tags.get("name")}


def _translations(tags: Tags, usual: frozenset[str] = frozenset()) -> int:
    return len(set(_translated(tags).values()) - usual)


def _detail(tags: Tags) -> float:
    """From 0 to 1: how fully the place is described, its names and address aside."""
    count = sum(not key.startswith(("name", "addr:", "source", "payment:", "roof:", "ref")) for key in tags)
    return min(1, max(0, count - 3) / 10)


def _has(tags: Tags, key: str) -> bool:
    return key in tags or f"contact:{key}" in tags


def _is_small_memorial(tags: Tags) -> bool:
    is_small = (tags.get("memorial") or tags.get("memorial:type")) in _SMALL_MEMORIALS
    return is_small and tags.get("tourism") != "attraction"


def _base(feature: Feature, category: str) -> float:
    tags = feature.tags
    if category == "museum" and is_small_museum(feature):
        return _SMALL_MUSEUM
    if "cathedral" in (tags.get("building"), tags.get("church:type")):
        return max(_BASE[category], _CATHEDRAL)
    if category == "gallery" and is_noted(tags) and "shop" not in tags:
        return _PUBLIC_GALLERY
    if category in ("church", "place_of_worship") and not (is_noted(tags) or {"heritage", "tourism"} & {*tags}):
        return _CONGREGATION
    if category == "market" and "shop" in tags:
        return _SHOP
    return _BASE[category]


def _fame_by_id(tags: Tags) -> float:
    number = re.fullmatch(r"Q([1-9]\d{0,11})", tags.get("wikidata", ""))
    return float(np.interp(math.log10(int(number[1])), *_FAME_BY_ID)) if number else 0


def _renown(tags: Tags, usual: Usual) -> float:
    """From how widely the place is written about."""
    has_article = "wikipedia" in tags and "#" not in tags["wikipedia"]  # not just a section of one
    renown = 0.08 * ("wikidata" in tags or has_article) + 0.04 * ("wikidata" in tags and has_article)
    by_id = max(0, _fame_by_id(tags) - 0.6 * usual.fame_by_id)
    by_names = min(0.4, 0.085 * math.log2(1 + _translations(tags, usual.languages)))
    # An early id may be chance, and translations the work of one keen mapper. Together they are sure.
    return renown + 0.75 * (by_id + by_names) + 0.5 * min(by_id, by_names)


def _is_landmark(tags: Tags, usual: Usual) -> bool:
    """A public building that is known abroad draws visitors, whether or not a mapper has said so."""
    return tags.get("building") in _PUBLIC_BUILDINGS and _translations(tags, usual.languages) >= _KNOWN_ABROAD


def _fame(feature: Feature, category: str, usual: Usual) -> float:
    tags = feature.tags
    attraction, renown = tags.get("tourism") == "attraction", _renown(tags, usual)
    fame = renown + 0.07 * _detail(tags) + 0.03 * ("architect" in tags)
    # Anyone may call a thing an attraction; it counts in full only where its renown bears that out.
    fame += attraction * min(0.24, 0.07 + 0.6 * renown)
    fame += 0.2 if tags.get("heritage") == "1" or "ref:whc" in tags else 0.03 * ("heritage" in tags)
    fame += 0.1 * (tags.get("importance") == "international")
    if category in ("park", "garden", "square", "beach"):
        fame += min(0.2, 0.07 * math.log2(1 + feature.hectares)) + (0.45 if category == "square" else 0.25) * renown
        fame += 0.08 * (tags.get("fee") == "yes" or tags.get("garden:type") == "botanical")
    elif category == "museum":
        # One tag cannot say both museum and attraction, so a museum's renown counts for more.
        fame += 0.03 * ("opening_hours" in tags) + min(0.1, 0.25 * feature.hectares) + 0.15 * renown
        fame += 0.15 * renown * ("short_name" in tags)  # one that is much talked of gets a short name
    elif category in ("church", "place_of_worship", "library", "theatre"):
        fame += min(0.08, 0.2 * feature.hectares) + 0.05 * ("opening_hours" in tags)
    elif category == "building" and not attraction and _is_landmark(tags, usual):
        fame += _AS_AN_ATTRACTION
    elif category in ("artwork", "memorial", "building", "stadium") and not attraction:
        fame *= 0.7  # some cities have an article for every statue and house
    return fame * (0.7 if category == "stadium" else 1)  # there is little to see without a ticket for a match


def _restaurant(feature: Feature, category: str) -> float:
    tags = feature.tags
    score = 0.54 + 0.05 * ("cuisine" in tags) + 0.04 * _has(tags, "website") + 0.02 * _has(tags, "phone")
    score += 0.03 * ("opening_hours" in tags)
    # A chain's outlets are all mapped in detail, and their article is the firm's.
    score += -0.1 if is_branded(tags) else 0.07 * _detail(tags) + 0.12 * is_noted(tags)
    score -= 0.1 * bool(_OFFICE_HOURS.fullmatch(tags.get("opening_hours", "")))  # it feeds those who work there
    if category in ("bar", "pub") and "cuisine" not in tags and tags.get("food") != "yes":
        score -= 0.3 if tags.get("food") == "no" else 0.18  # it may serve only drinks
    return score - 0.15 * (tags.get("takeaway") == "only")


def _lodging(feature: Feature, category: str) -> float:
    tags = feature.tags
    score = 0.52 + 0.06 * (category == "hotel") + 0.04 * _has(tags, "website") + 0.02 * _has(tags, "phone")
    return score + 0.07 * _detail(tags) + 0.025 * (stars(tags) is not None)


def _hub(feature: Feature, category: str) -> float:
    tags = feature.tags
    main = is_main_station(tags.get("name", "")) or "international" in (
        tags.get("aerodrome:type"),
        tags.get("aerodrome"),
    )
    score = (
        0.3
        + 0.25 * main
        + 0.1 * is_noted(tags)
        + min(0.15, 0.004 * len(tags))
        + 0.05 * math.log2(1 + _translations(tags))
    )
    underground = any(tags.get(key, "").startswith(("-", "underground")) for key in ("layer", "level", "location"))
    return score - 0.15 * (tags.get("railway") == "halt") - 0.15 * underground
