"""The sandbox's rows as places and legs. Each function raises ValueError for a row that cannot be read."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from triflow_graph.domain.clock import DAY, DUSK
from triflow_graph.domain.marks import AFTER_DARK, CHAIN, DISHES, MOST_GUESTS, RANKED, SPECIALITIES, SUMMER_ONLY
from triflow_graph.domain.money import Basis, Price, to_cents
from triflow_graph.domain.places import Leg, Mode, Place, PlaceKind, Point
from triflow_graph.tools.importers.chinatravel import glossary, traits
from triflow_graph.tools.pack.travel import TARIFF_DATASET

KIND = "kind"  # in `extra`: the table's own word for the kind of sight, the cuisine or the hotel's feature
LEAST_MINUTES = "least_minutes"  # in `extra`: the bottom of the table's range, which a label may ask for
SIGHT_COLUMNS = ("name", "lat", "lon", "type", "price", "opentime", "endtime", "recommendmintime", "recommendmaxtime")
RESTAURANT_COLUMNS = ("name", "lat", "lon", "cuisine", "price", "opentime", "endtime", "recommendedfood")
HOTEL_COLUMNS = ("name", "lat", "lon", "featurehoteltype", "price", "numbed", "hotelname_en")

_CATEGORIES = {
    "博物馆/纪念馆": "museum",
    "美术馆/艺术馆": "gallery",
    "公园": "park",
    "园林": "garden",
    "咖啡店": "cafe",
    "面包甜点": "cafe",
    "茶馆/茶室": "cafe",
    "酒吧/酒馆": "bar",
}
_SHORTEST_VISIT = 30
_CAMPUS, _A_LONG_WALK_ROUND = "大学校园", 90  # minutes, for a campus, a zoo or an aquarium
_BEST_KNOWN, _WELL_KNOWN = 12, 40  # so many of a city's first sights
# The tables have no ratings, but they list the best known sights first.
_PROMINENCE_BY_ROW = ((0, _BEST_KNOWN, _WELL_KNOWN, 100, 300), (0.98, 0.88, 0.72, 0.58, 0.45))
_A_PROPER_VISIT = 60
_LONGEST_OF_THE_BEST, _LONGEST_OF_THE_NEXT = 150, 120  # minutes, unless the range starts higher
# The tables have no stars, so the price of a room gives its class.
_CLASS_UP_TO_YUAN = (("economy", 250), ("midscale", 700), ("upscale", 1200), ("luxury", math.inf))
# The tables do not say how many a room holds. We book one for every two, unless the party asks to share further.
_IN_A_ROOM, _IN_A_BED, _ON_A_SPARE_BED = 2, 2, 1
_CLOCK = re.compile(r"([01]?\d|2[0-4]):([0-5]\d)")


def _within(text: Any, low: float, high: float, what: str) -> float:
    with suppress(ValueError, TypeError):
        if low <= (value := float(text)) <= high:
            return value
    raise ValueError(f"{text!r} is not {what}")


def _number(text: Any) -> float:
    return _within(text, 0, 1e9, "an amount")


def position(lat: Any, lon: Any) -> tuple[float, float]:
    return _within(lat, -90, 90, "a latitude"), _within(lon, -180, 180, "a longitude")


def _minute(text: str) -> int:
    if not (found := _CLOCK.fullmatch(text.strip())):
        raise ValueError(f"{text!r} is not a time")
    return int(found[1]) * 60 + int(found[2])


def _hours(opens: str, closes: str) -> str:
    return "-".join("{:02d}:{:02d}".format(*divmod(_minute(text), 60)) for text in (opens, closes))


def _price(text: Any, basis: Basis = "person") -> Price:
    return Price(to_cents(_number(text)), "CNY", basis, _IN_A_ROOM if basis == "room_night" else 1)


def place(kind: PlaceKind, city: str, number: int | str, name: str, lat: Any, lon: Any, **fields: Any) -> Place:
    one = f"{TARIFF_DATASET}:{city.lower()}/{kind}/{number}"
    if not name:
        raise ValueError("it has no name")
    lat, lon = position(lat, lon)
    return Place(id=one, dataset=TARIFF_DATASET, kind=kind, city=city, name=name, lat=lat, lon=lon, **fields)


def _tags(kind: str, english: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    return tuple(filter(None, (*english.get(kind, ()), glossary.own_tag(kind))))


def _visit_minutes(name: str, number: int, least: int, most: int) -> int:
    """The better known a sight, the nearer the top of its range."""
    if known := glossary.LONG_VISITS.get(name) or glossary.USUAL_VISITS.get(name):
        return int(known)
    if number < _BEST_KNOWN:
        return max(_A_PROPER_VISIT, least, min(most, _LONGEST_OF_THE_BEST))
    middle = min((least + most) // 2, _LONGEST_OF_THE_NEXT) if number < _WELL_KNOWN else 0
    return max(_SHORTEST_VISIT, least, middle)


def sight(city: str, number: int, *cells: str) -> Place:
    name, lat, lon, kind, fee, opens, closes, least_hours, most_hours = cells
    least, most = (round(_number(hours) * 60) for hours in (least_hours, most_hours))
    minutes, category = _visit_minutes(name, number, least, most), traits.category(city, name, kind)
    if kind == _CAMPUS or category in ("zoo", "aquarium"):
        minutes = max(minutes, _A_LONG_WALK_ROUND)
    extra: dict[str, Any] = {KIND: kind, LEAST_MINUTES: least, RANKED: True}
    shuts = _minute(closes) + DAY * (_minute(closes) <= _minute(opens))
    if traits.is_a_water_park(name):
        extra[SUMMER_ONLY] = True
    if traits.is_by_night(name) and shuts >= DUSK + _SHORTEST_VISIT:
        minutes, extra[AFTER_DARK] = min(minutes, shuts - max(DUSK, _minute(opens))), True
    prominence = round(float(np.interp(number, *_PROMINENCE_BY_ROW)), 3)
    if traits.is_only_by_night(name) and AFTER_DARK not in extra:
        prominence = 0.0  # the table's hours leave it no evening, so it is planned only on request
    english = glossary.SIGHT_NAMES.get(name, ())
    label = category or glossary.SIGHT_LABELS.get(kind) or next(iter(glossary.SIGHT_KINDS.get(kind, ())), "")
    fields = {
        "description": label.replace("_", " ").capitalize() or None,
        "price": _price(fee),
        "hours": _hours(opens, closes),
        "visit_minutes": minutes,
        "prominence": prominence,
        "category": category or _CATEGORIES.get(kind),
        "tags": (*_tags(kind, glossary.SIGHT_KINDS), *traits.themes(city, name, kind)),
        "title": next(iter(english), None),
    }
    return place("sight", city, number, name, lat, lon, aliases=english, extra=extra, **fields)


def restaurant(city: str, number: int, *cells: str) -> Place:
    name, lat, lon, kind, cost, opens, closes, listed = cells
    tags = ("dessert",) * traits.sells_sweets(name, kind) + _tags(kind, glossary.CUISINES)
    tags += ("local", city.lower()) * traits.is_local(city, name, kind)
    tags += ("spicy",) * traits.is_spicy(city, name, kind, listed)
    fields = {"price": _price(cost), "hours": _hours(opens, closes), "category": _CATEGORIES.get(kind)}
    if kind in glossary.CUISINES:
        fields["description"] = f"Place to eat ({glossary.CUISINES[kind][0]})"
    extra: dict[str, Any] = {KIND: kind, DISHES: traits.dishes(name, kind, listed)}
    if specialities := traits.dishes(name, kind, ""):
        extra[SPECIALITIES] = specialities
    if traits.is_a_foreign_chain(name):
        extra[CHAIN] = True
    return place("restaurant", city, number, name, lat, lon, tags=tags, extra=extra, **fields)


def hotel(city: str, number: int, *cells: str) -> Place:
    name, lat, lon, kind, cost, bed_count, english = cells
    beds, title = round(_number(bed_count)), " ".join(english.split())
    fields = {"price": _price(cost, "room_night"), "beds": beds, "tags": _tags(kind, glossary.HOTEL_FEATURES)}
    fields |= {"title": title or None, "aliases": (title,) if title else (), "category": traits.lodging_category(name)}
    fields |= {"hotel_class": next(one for one, most in _CLASS_UP_TO_YUAN if _number(cost) <= most)}
    extra = {KIND: kind, MOST_GUESTS: beds * _IN_A_BED + _ON_A_SPARE_BED}
    return place("lodging", city, number, name, lat, lon, extra=extra, **fields)


def leg(mode: Mode, row: Mapping[str, Any], start: Place, end: Place) -> Leg:
    number, depart = str(row["TrainID" if mode == "train" else "FlightID"]), _minute(row["BeginTime"])
    # The clock times are exact. The duration is rough, even negative, and only says how many days go by.
    by_the_clock = (_minute(row["EndTime"]) - depart) % DAY
    roughly = 60 * _within(row["Duration"], -1e3, 1e3, "a duration")
    minutes = by_the_clock + DAY * max(0, round((roughly - by_the_clock) / DAY))
    return Leg(
        id=f"{TARIFF_DATASET}:{number}/{start.name}/{end.name}",
        dataset=TARIFF_DATASET,
        mode=mode,
        origin=start.city,
        destination=end.city,
        number=number,
        depart=depart,
        arrive=depart + minutes,
        minutes=minutes,
        price=_price(row["Cost"]),
        start=Point(name=start.name, lat=start.lat, lon=start.lon),
        end=Point(name=end.name, lat=end.lat, lon=end.lon),
    )
