"""Map features as places: one for each real thing, with what its tags say of price, access and food."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from triflow_graph.domain.money import Price, to_cents
from triflow_graph.domain.places import City, Place, PlaceKind
from triflow_graph.text.currencies import PRICE_MARK, currency_meant
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.hours.prose import says_shut
from triflow_graph.tools.importers.osm.extract import Feature, Tags
from triflow_graph.tools.importers.osm.kinds import classify, is_noted, listed, themes, why_unfit
from triflow_graph.tools.importers.osm.names import display_name, other_names
from triflow_graph.tools.importers.osm.prominence import MINOR, prominence, stars
from triflow_graph.tools.importers.osm.shapes import LatLon

_SAME_THING_KM = {"sight": 0.4, "hub": 0.4, "lodging": 0.1, "restaurant": 0.05}
_TICKETED_GROUNDS = ("zoo", "theme_park", "aquarium")
_OPEN_GROUND = ("park", "garden", "square", "beach")
_SEEN_WHOLE = ("church", "place_of_worship", "castle", "palace", "museum")
_ANSWERS = {"yes": True, "only": True, "designated": True, "leashed": True, "no": False}
_SMOKING = {"yes": True, "separated": True, "isolated": True, "dedicated": True, "no": False, "outside": False}
_DIETS = ("vegetarian", "vegan", "halal", "kosher", "gluten_free")
_CLASSES = {1: "economy", 2: "economy", 3: "midscale", 4: "upscale"}
_ROOMS = {"hotel": "private", "motel": "private", "guest_house": "private", "apartment": "entire", "hostel": "shared"}
_UNIT = rf"[A-Z]{{3}}\b|(?i:{PRICE_MARK})(?![a-z])"
_AMOUNT = r"\d{1,3}(?:[., ]\d{3})+(?!\d|[.,]\d)|\d{1,7}(?:[.,]\d\d?)?(?!\d)"
_CHARGE = re.compile(rf"(?<![\d.,])({_AMOUNT}) ?({_UNIT})|({_UNIT}) ?({_AMOUNT})|^({_AMOUNT})$")


class MapPlace(NamedTuple):
    feature: Feature
    spot: LatLon
    kind: PlaceKind
    category: str


def candidates(features: Iterable[Feature], skipped: Counter[str]) -> list[MapPlace]:
    found = []
    for feature in features:
        if not (sort := classify(feature.tags)) or not fold(display_name(feature.tags)):
            continue
        if cause := why_unfit(feature.tags):
            skipped[cause] += 1
        elif feature.spot is None:
            skipped["no position in the file"] += 1
        else:
            found.append(MapPlace(feature, feature.spot, *sort))
    return found


def to_places(found: list[MapPlace], city: City, skipped: Counter[str]) -> list[Place]:
    distinct = _merged(found)
    skipped["mapped twice"] += len(found) - len(distinct)
    grounds = [one for one in distinct if one.category in _TICKETED_GROUNDS]
    wholes = [one for one in distinct if one.category in _SEEN_WHOLE]
    outlets = Counter(fold(display_name(one.feature.tags)) for one in distinct if one.kind == "restaurant")
    places = []
    for one in distinct:
        tags = one.feature.tags
        own_ticket = one.category in ("museum", *_TICKETED_GROUNDS) and (is_noted(tags) or one.feature.hectares > 0)
        behind_gate = one.kind in ("sight", "restaurant") and not own_ticket and _is_inside(one, grounds)
        if behind_gate or ("attraction" in tags and one.category == "attraction" and not is_noted(tags)):
            skipped["part of a zoo or a theme park"] += 1
            continue
        score = prominence(one.feature, one.kind, one.category)
        if one.kind == "sight" and one.category != "museum" and _is_inside(one, wholes, above=score):
            score = min(score, MINOR)  # a chapel is seen with its cathedral
        elif one.kind == "restaurant" and "brand" not in tags and outlets[fold(display_name(tags))] > 2:
            score -= 0.08  # a chain, though not tagged as one
        places.append(_place(one, city, round(score, 3)))
    return places


def _is_inside(part: MapPlace, wholes: list[MapPlace], above: float = 0) -> bool:
    return any(
        whole is not part
        and (outline := whole.feature.outline) is not None
        and outline.holds(part.spot)
        and whole.feature.hectares > part.feature.hectares
        and prominence(whole.feature, whole.kind, whole.category) > above
        for whole in wholes
    )


def _merged(found: list[MapPlace]) -> list[MapPlace]:
    """A node and its building, or the pieces of a square, become the best described of them with the tags of all."""
    kept: list[MapPlace] = []
    by_label: dict[tuple[str, str], list[int]] = defaultdict(list)
    for one in sorted(found, key=lambda c: (-prominence(c.feature, c.kind, c.category), c.feature.id)):
        tags = one.feature.tags
        # A park is not the mill that it is named after.
        sort = "ground" if one.category in _OPEN_GROUND else one.kind
        labels = [(sort, fold(display_name(tags)))] + [(one.kind, tags[key]) for key in ("wikidata",) if key in tags]
        reach = _SAME_THING_KM[one.kind]
        twin = next((i for label in labels for i in by_label[label] if kept[i].spot.km_to(one.spot) < reach), None)
        if twin is None:
            twin = len(kept)
            kept.append(one)
        else:
            first = kept[twin].feature
            merged = {**tags, **first.tags}
            if display_name(tags) != display_name(first.tags):
                # It may be a part, such as a crypt, with hours and a fee of its own.
                merged = {**first.tags, "alt_name": f"{first.tags.get('alt_name', '')};{display_name(tags)}"}
            shape = max(first, one.feature, key=lambda feature: feature.hectares)
            feature = replace(first, tags=merged, outline=shape.outline, hectares=shape.hectares)
            kept[twin] = kept[twin]._replace(feature=feature)
        for label in labels:
            by_label[label].append(twin)
    return kept


def _place(one: MapPlace, city: City, score: float) -> Place:
    tags, name = one.feature.tags, display_name(one.feature.tags)
    details: dict[str, Any] = {}
    if one.kind == "sight":
        details = {"tags": themes(tags, one.category), "price": _entry_price(tags, city.currency)}
    elif one.kind == "restaurant":
        details = {"tags": tuple(listed(tags.get("cuisine", "").lower()))}
    elif one.kind == "lodging":
        rank, check_in = stars(tags), re.match(r"([01]?\d|2[0-3]):([0-5]\d)", tags.get("check_in", ""))
        details = {
            "hotel_class": _CLASSES.get(rank, "luxury") if rank else None,
            "room_type": _ROOMS[one.category],
            "check_in": int(check_in[1]) * 60 + int(check_in[2]) if check_in else None,
        }
    elif fold(name) in map(fold, (city.name, *city.aliases)):
        # A station that bears the bare name of its city is the main one.
        name, score = f"{name} {one.category}", min(1, score + 0.25)
    english, website = tags.get("name:en"), tags.get("website") or tags.get("contact:website")
    return Place(
        id=one.feature.id,
        dataset=city.dataset,
        kind=one.kind,
        city=city.name,
        name=name,
        lat=round(one.spot.lat, 6),
        lon=round(one.spot.lon, 6),
        category=one.category,
        prominence=score,
        hours=_hours(tags.get("opening_hours")) if one.kind in ("sight", "restaurant") else None,
        features=_features(tags, one.kind),
        aliases=other_names(tags, name),
        description=english if english != name else None,
        extra={"website": website} if website else {},
        **details,
    )


def _features(tags: Tags, kind: PlaceKind) -> dict[str, bool]:
    """An answer such as wheelchair=limited stays unknown."""
    known = {"wheelchair": _ANSWERS.get(tags.get("wheelchair", ""))}
    if kind == "lodging":
        known["pets"] = _ANSWERS.get(tags.get("pets") or tags.get("pets_allowed") or tags.get("dog", ""))
        known["smoking"] = _SMOKING.get(tags.get("smoking", ""))
    if kind == "restaurant":
        cuisines = tags.get("cuisine", "").lower()
        known |= {diet: _ANSWERS.get(tags.get(f"diet:{diet}", ""), diet in cuisines or None) for diet in _DIETS}
        if known["vegan"]:
            known["vegetarian"] = True
        elif known["vegetarian"] is False:
            known["vegan"] = False
    return {feature: answer for feature, answer in known.items() if answer is not None}


def _entry_price(tags: Tags, local: str | None) -> Price | None:
    """Of several tariffs the first is taken, as the adult's usually is, and marked as an estimate."""
    if tags.get("fee") == "no" and local:
        return Price(0, local)
    tariffs = []
    for match in _CHARGE.finditer(tags.get("charge") or tags.get("fee", "")):
        amount, unit = match[1] or match[4] or match[5], match[2] or match[3] or ""
        if currency := currency_meant(unit, local) if unit else local:
            number = re.sub(r"[., ](?=\d{3})", "", amount).replace(",", ".")
            tariffs.append(Price(to_cents(number), currency))
    paid = [tariff for tariff in tariffs if tariff.cents] or tariffs
    return replace(paid[0], estimated=len(tariffs) > 1) if tariffs else None


def _hours(text: str | None) -> str | None:
    return "off" if text and says_shut(text) else text
