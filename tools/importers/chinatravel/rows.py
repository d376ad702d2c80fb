"""The sandbox's rows as places and legs. Each function raises ValueError for a row that cannot be read."""

import math
import re
from collections.abc import Mapping
from typing import Any

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.marks import MOST_GUESTS
from triflow_graph.domain.money import Basis, Price, to_cents
from triflow_graph.domain.places import Leg, Mode, Place, PlaceKind, Point
from triflow_graph.tools.importers.chinatravel import glossary
from triflow_graph.tools.pack.travel import TARIFF_DATASET

KIND = "kind"  # in `extra`: the table's own word for the kind of sight, the cuisine or the hotel's feature
SIGHT_COLUMNS = ("name", "lat", "lon", "type", "price", "opentime", "endtime", "recommendmintime")
RESTAURANT_COLUMNS = ("name", "lat", "lon", "cuisine", "price", "opentime", "endtime")
HOTEL_COLUMNS = ("name", "lat", "lon", "featurehoteltype", "price", "numbed", "hotelname_en")

_CATEGORIES = {
    "博物馆/纪念馆": "museum",
    "美术馆/艺术馆": "gallery",
    "游乐园/体育娱乐": "theme_park",
    "公园": "park",
    "园林": "garden",
    "咖啡店": "cafe",
    "面包甜点": "cafe",
    "茶馆/茶室": "cafe",
    "酒吧/酒馆": "bar",
}
_SHORTEST_VISIT = 30
# The tables do not say how many a room holds. We book one for every two, unless the party asks to share further.
_IN_A_ROOM, _IN_A_BED, _ON_A_SPARE_BED = 2, 2, 1
_CLOCK = re.compile(r"([01]?\d|2[0-4]):([0-5]\d)")


def _number(text: Any) -> float:
    if not 0 <= (value := float(text)) < 1e9:
        raise ValueError(f"{text!r} is not an amount")
    return value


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
    return Place(
        id=one, dataset=TARIFF_DATASET, kind=kind, city=city, name=name, lat=float(lat), lon=float(lon), **fields
    )


def _tags(kind: str, english: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    return tuple(filter(None, (*english.get(kind, ()), glossary.own_tag(kind))))


def sight(city: str, number: int, *cells: str) -> Place:
    name, lat, lon, kind, fee, opens, closes, least_hours = cells
    english = glossary.SIGHT_NAMES.get(name, ())
    fields = {
        "price": _price(fee),
        "hours": _hours(opens, closes),
        "visit_minutes": max(_SHORTEST_VISIT, round(_number(least_hours) * 60)),
        # The tables have no ratings, but they list the best known sights first.
        "prominence": round(max(0.3, 0.95 - 0.06 * math.log1p(number)), 3),
        "category": _CATEGORIES.get(kind),
        "tags": (*_tags(kind, glossary.SIGHT_KINDS), *(tag for part, tag in glossary.IN_NAMES.items() if part in name)),
        "title": next(iter(english), None),
    }
    return place("sight", city, number, name, lat, lon, aliases=english, extra={KIND: kind}, **fields)


def restaurant(city: str, number: int, *cells: str) -> Place:
    name, lat, lon, kind, cost, opens, closes = cells
    tags = _tags(kind, glossary.CUISINES) + ("local", city.lower()) * (kind in glossary.LOCAL_CUISINES[city])
    fields = {"price": _price(cost), "hours": _hours(opens, closes), "category": _CATEGORIES.get(kind)}
    return place("restaurant", city, number, name, lat, lon, tags=tags, extra={KIND: kind}, **fields)


def hotel(city: str, number: int, *cells: str) -> Place:
    name, lat, lon, kind, cost, bed_count, english = cells
    beds, title = round(_number(bed_count)), english.strip()
    fields = {"price": _price(cost, "room_night"), "beds": beds, "tags": _tags(kind, glossary.HOTEL_FEATURES)}
    fields |= {"title": title or None, "aliases": (title,) if title else ()}
    extra = {KIND: kind, MOST_GUESTS: beds * _IN_A_BED + _ON_A_SPARE_BED}
    return place("lodging", city, number, name, lat, lon, extra=extra, **fields)


def leg(mode: Mode, row: Mapping[str, Any], start: Place, end: Place) -> Leg:
    number, depart = str(row["TrainID" if mode == "train" else "FlightID"]), _minute(row["BeginTime"])
    # The clock times are exact. The duration is rough, even negative, and only says how many days go by.
    by_the_clock = (_minute(row["EndTime"]) - depart) % DAY
    minutes = by_the_clock + DAY * max(0, round((float(row["Duration"]) * 60 - by_the_clock) / DAY))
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
