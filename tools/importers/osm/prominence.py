"""How much a place matters to a visitor, from 0 to 1, judged by how the map describes it.

The map has no ratings, but mappers link, translate and describe what people come to see.
"""

import math
import re

from triflow_graph.domain.places import PlaceKind
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.osm.extract import Feature, Tags
from triflow_graph.tools.importers.osm.kinds import is_noted

MINOR = 0.15  # not worth a stop unless the traveller asks for it

# Before any evidence of fame.
_BASE = {
    "museum": 0.43,
    "zoo": 0.56,
    "aquarium": 0.56,
    "theme_park": 0.45,
    "palace": 0.42,
    "castle": 0.4,
    "market": 0.32,
    "square": 0.2,
    "beach": 0.3,
    "viewpoint": 0.28,
    "attraction": 0.2,
    "spa": 0.22,
    "park": 0.2,
    "garden": 0.2,
    "church": 0.2,
    "place_of_worship": 0.2,
    "library": 0.18,
    "ruins": 0.14,
    "monument": 0.16,
    "theatre": 0.14,
    "gallery": 0.12,
    "fountain": 0.1,
    "building": 0.08,
    "memorial": 0.04,
    "artwork": 0.04,
}
_CATHEDRAL, _PUBLIC_GALLERY, _LANDMARK, _SHOP = 0.55, 0.42, 0.24, 0.14
_CONGREGATION = 0.06  # a place to pray, with no sign that it is one to visit
_SMALL_MEMORIALS = ("plaque", "blue_plaque", "stolperstein", "stone", "bench", "ghost_bike")
_TRANSLATION = re.compile(r"name:[a-z]{2,3}(?:[-_]\w+)?")
_MAIN_STATION = re.compile(
    r"hauptbahnhof|\bhbf?\b|\bcentra+le?\b|\bmain station|\bunion station|glown|hlavni|paarautatie|termini|\bh$"
)


def prominence(feature: Feature, kind: PlaceKind, category: str) -> float:
    score = {"sight": _sight, "restaurant": _restaurant, "lodging": _lodging, "hub": _hub}[kind](feature, category)
    # The famous keep their order in place of all reaching 1.
    return round(max(0, score if score <= 0.85 else 0.85 + 0.15 * math.tanh((score - 0.85) / 0.2)), 3)


def is_main_station(name: str) -> bool:
    return bool(_MAIN_STATION.search(fold(name)))


def stars(tags: Tags) -> int | None:
    found = re.match(r"[1-7]", tags.get("stars", ""))
    return int(found[0]) if found else None


def _translations(tags: Tags) -> int:
    """Distinct ones: a bilingual city repeats every name under its own language."""
    return len({value for key, value in tags.items() if _TRANSLATION.fullmatch(key)} - {tags.get("name")})


def _detail(tags: Tags) -> float:
    """From 0 to 1: how fully the place is described, its names and address aside."""
    count = sum(not key.startswith(("name", "addr:", "source", "payment:", "roof:", "ref")) for key in tags)
    return min(1, max(0, count - 3) / 10)


def _has(tags: Tags, key: str) -> bool:
    return key in tags or f"contact:{key}" in tags


def _sight(feature: Feature, category: str) -> float:
    tags = feature.tags
    score = _BASE[category]
    if "cathedral" in (tags.get("building"), tags.get("church:type")) or "basilica" in tags:
        score = max(score, _CATHEDRAL)
    elif category == "gallery" and is_noted(tags) and "shop" not in tags:
        score = _PUBLIC_GALLERY
    elif category in ("church", "place_of_worship") and not (is_noted(tags) or {"heritage", "tourism"} & {*tags}):
        score = _CONGREGATION
    elif category == "market" and "shop" in tags:
        score = _SHOP
    translations, attraction = _translations(tags), tags.get("tourism") == "attraction"
    # Anyone may call a thing an attraction; it counts in full only where other tags bear it out.
    landmark = attraction and is_noted(tags) and (translations > 0 or _detail(tags) >= 0.5)
    if landmark:
        score = max(score, _LANDMARK)
    fame = 0.1 * is_noted(tags) + 0.05 * ("wikidata" in tags and "wikipedia" in tags)
    fame += min(0.5, 0.085 * math.log2(1 + translations))
    fame += 0.22 if landmark else 0.08 * attraction
    fame += 0.2 if tags.get("heritage") == "1" or "ref:whc" in tags else 0.04 * ("heritage" in tags)
    fame += 0.08 * _detail(tags) + 0.04 * ("architect" in tags)
    if category in ("park", "garden", "square", "beach"):
        fame += min(0.2, 0.1 * math.log2(1 + feature.hectares))
        fame += min(0.2, 0.04 * translations) * is_noted(tags)
    elif category == "museum":
        fame += 0.04 * ("opening_hours" in tags) + min(0.1, 0.3 * feature.hectares)
    elif category in ("church", "place_of_worship", "library", "theatre"):
        fame += min(0.08, 0.2 * feature.hectares)
    elif category in ("artwork", "memorial", "building") and not attraction and translations < 5:
        fame *= 0.6  # some cities have an article for every statue and house
    small = (tags.get("memorial") or tags.get("memorial:type")) in _SMALL_MEMORIALS
    return min(score + fame, MINOR) if small and not attraction else score + fame


def _restaurant(feature: Feature, category: str) -> float:
    tags = feature.tags
    score = 0.54 + 0.05 * ("cuisine" in tags) + 0.04 * _has(tags, "website") + 0.02 * _has(tags, "phone")
    score += 0.03 * ("opening_hours" in tags) + 0.07 * _detail(tags) + 0.07 * is_noted(tags)
    score += 0.03 * bool({"regional", "local"} & {*tags.get("cuisine", "").split(";")})
    score -= 0.1 * ("brand" in tags or "brand:wikidata" in tags)
    if category in ("bar", "pub") and "cuisine" not in tags and tags.get("food") != "yes":
        score -= 0.3 if tags.get("food") == "no" else 0.18  # it may serve only drinks
    return score - 0.15 * (tags.get("takeaway") == "only")


def _lodging(feature: Feature, category: str) -> float:
    tags = feature.tags
    score = 0.52 + 0.06 * (category == "hotel") + 0.04 * _has(tags, "website") + 0.02 * _has(tags, "phone")
    return score + 0.07 * _detail(tags) + 0.04 * is_noted(tags) + 0.025 * (min(5, stars(tags) or 2) - 2)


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
