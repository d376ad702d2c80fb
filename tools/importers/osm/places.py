"""Map features as places: one for each real thing, with what its tags say of price, access and food."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from triflow_graph.domain.dining import dishes_in_name
from triflow_graph.domain.marks import BY_BOAT, CHAIN, IN_GRAND_HOTEL, SMALL
from triflow_graph.domain.places import City, Place, PlaceKind
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.osm import details
from triflow_graph.tools.importers.osm.annexes import with_annexes
from triflow_graph.tools.importers.osm.descriptions import describe
from triflow_graph.tools.importers.osm.extract import Feature, Tags
from triflow_graph.tools.importers.osm.islands import over_water
from triflow_graph.tools.importers.osm.kinds import (
    classify,
    is_branded,
    is_high_rise,
    is_noted,
    listed,
    themes,
    why_unfit,
)
from triflow_graph.tools.importers.osm.names import display_name, other_names, readable_name
from triflow_graph.tools.importers.osm.prominence import MINOR, is_small_museum, prominence, stars, usual_among
from triflow_graph.tools.importers.osm.shapes import LatLon

_SAME_THING_KM = {"sight": 0.4, "hub": 0.4, "lodging": 0.1, "restaurant": 0.05}
_TICKETED_GROUNDS = ("zoo", "theme_park", "aquarium")
_OPEN_GROUND = ("park", "garden", "square", "beach")
_SEEN_WHOLE = ("church", "place_of_worship", "castle", "palace", "museum", "tower")
_ON_ITS_ROOF_KM = 0.04
_LUXURY_STARS, _ONE_BUILDING_DEGREES = 5, 0.002
_CLASSES = {1: "economy", 2: "economy", 3: "midscale", 4: "upscale"}
_ROOMS = {"hotel": "private", "motel": "private", "guest_house": "private", "apartment": "entire", "hostel": "shared"}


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


def to_places(found: list[MapPlace], islands: list[Feature], city: City, skipped: Counter[str]) -> list[Place]:
    distinct = _merged(found)
    skipped["mapped twice"] += len(found) - len(distinct)
    grounds = [one for one in distinct if one.category in _TICKETED_GROUNDS]
    wholes = [one for one in distinct if one.category in _SEEN_WHOLE]
    outlets = Counter(fold(display_name(one.feature.tags)) for one in distinct if one.kind == "restaurant")
    grand_hotels = [one for one in distinct if one.category == "hotel" and _is_grand(one.feature.tags)]
    usual = usual_among(one.feature for one in distinct if one.kind == "sight")
    high_rises = [one for one in distinct if is_high_rise(one.feature.tags)]
    places = []
    for one in distinct:
        tags = one.feature.tags
        own_ticket = one.category in ("museum", *_TICKETED_GROUNDS) and (is_noted(tags) or one.feature.hectares > 0)
        behind_gate = one.kind in ("sight", "restaurant") and not own_ticket and _is_inside(one, grounds)
        if behind_gate or ("attraction" in tags and one.category == "attraction" and not is_noted(tags)):
            skipped["part of a zoo or a theme park"] += 1
            continue
        if one.category == "viewpoint" and any(one.spot.km_to(tall.spot) < _ON_ITS_ROOF_KM for tall in high_rises):
            one = one._replace(category="tower")
        score = prominence(one.feature, one.kind, one.category, usual)
        if one.kind == "sight" and one.category != "museum" and _is_inside(one, wholes, above=score):
            score = min(score, MINOR)  # a chapel is seen with its cathedral
        hotel = _hotel_of(one, grand_hotels) if one.kind == "restaurant" else None
        if hotel and one.category == "restaurant" and stars(hotel.feature.tags):
            one = one._replace(category="fine_dining")
        place = _place(one, city, score)
        mark = _mark_of(one, outlets[fold(place.name)], hotel)
        places.append(replace(place, extra={**place.extra, mark: True}) if mark else place)
    island_of = over_water([one.feature for one in distinct], islands, city.region or city.name)
    return [_by_boat(one, island_of[one.id]) if one.id in island_of else one for one in with_annexes(places)]


def _mark_of(one: MapPlace, outlets: int, grand_hotel: MapPlace | None) -> str | None:
    """`outlets` is how many restaurants have its name."""
    if one.kind == "restaurant" and (is_branded(one.feature.tags) or outlets > 2):
        return CHAIN
    if grand_hotel:
        return IN_GRAND_HOTEL
    return SMALL if one.category == "museum" and is_small_museum(one.feature) else None


def _is_grand(hotel: Tags) -> bool:
    """One with an article and no stars most likely is, unless the article is its chain's."""
    rank = stars(hotel)
    return rank >= _LUXURY_STARS if rank else is_noted(hotel) and not is_branded(hotel)


def _hotel_of(table: MapPlace, hotels: list[MapPlace]) -> MapPlace | None:
    """The one that it lies in, or whose address it has: a map may give a hotel no outline."""
    near = (hotel for hotel in hotels if abs(hotel.spot.lat - table.spot.lat) < _ONE_BUILDING_DEGREES)
    return next((hotel for hotel in near if _is_inside(table, [hotel]) or _share_a_door(table, hotel)), None)


def _share_a_door(one: MapPlace, other: MapPlace) -> bool:
    own, theirs = one.feature.tags, other.feature.tags
    return all(key in own and own[key] == theirs.get(key) for key in ("addr:street", "addr:housenumber"))


def _by_boat(place: Place, island: str) -> Place:
    """Entry may be free, but the visit is not."""
    return replace(
        place,
        price=place.price if place.price and place.price.cents else None,
        description=place.description and f"{place.description.rstrip('.')}, reached by boat",
        extra={**place.extra, BY_BOAT: island},
    )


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
            kept[twin] = _as_one(kept[twin], one)
        for label in labels:
            by_label[label].append(twin)
    return kept


def _as_one(better: MapPlace, other: MapPlace) -> MapPlace:
    tags = {**other.feature.tags, **better.feature.tags}
    if display_name(other.feature.tags) != display_name(better.feature.tags):
        # The smaller may be a part, such as a crypt, with hours and a fee of its own.
        if other.category in _SEEN_WHOLE and other.feature.hectares > better.feature.hectares:
            better, other = other, better
        names = f"{better.feature.tags.get('alt_name', '')};{display_name(other.feature.tags)}"
        tags = {**better.feature.tags, "alt_name": names}
    shape = max(better.feature, other.feature, key=lambda feature: feature.hectares)
    return better._replace(feature=replace(better.feature, tags=tags, outline=shape.outline, hectares=shape.hectares))


def _place(one: MapPlace, city: City, score: float) -> Place:
    tags, name = one.feature.tags, display_name(one.feature.tags)
    of_its_kind: dict[str, Any] = {}
    if one.kind == "sight":
        of_its_kind = {"tags": themes(tags, one.category), "price": details.entry_price(tags, city.currency)}
    elif one.kind == "restaurant":
        of_its_kind = {"tags": tuple(listed(tags.get("cuisine", "").lower())) or dishes_in_name(name)}
    elif one.kind == "lodging":
        rank, check_in = stars(tags), re.match(r"([01]?\d|2[0-3]):([0-5]\d)", tags.get("check_in", ""))
        of_its_kind = {
            "hotel_class": _CLASSES.get(rank, "luxury") if rank else None,
            "room_type": _ROOMS[one.category],
            "check_in": int(check_in[1]) * 60 + int(check_in[2]) if check_in else None,
        }
    elif fold(name) in map(fold, (city.name, *city.aliases)):
        # A station that bears the bare name of its city is the main one.
        name, score = f"{name} {one.category}", min(1, score + 0.25)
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
        hours=details.hours(tags) if one.kind in ("sight", "restaurant") else None,
        features=details.features(tags, one.kind, one.category),
        aliases=other_names(tags, name),
        title=readable_name(tags) if one.kind != "hub" else None,
        description=describe(tags, one.kind, one.category),
        address=details.address(tags, city.country),
        url=details.website(tags),
        extra=details.marks(tags, one.kind),
        **of_its_kind,
    )
