"""TripTailor's attractions, hotels and restaurants as places."""

import math
import re
from functools import lru_cache
from typing import Any

from triflow_graph.domain.money import Basis, Price, to_cents
from triflow_graph.domain.places import Place
from triflow_graph.tools.importers.hours.prose import read_hours

DATASET_ID = "triptailor"
SIGHT_COLUMNS = (
    *("city", "poiName", "poiId", "commentScore", "heatScore", "sightLevelStr", "price", "latitude", "longitude"),
    *("tagNameList", "shortFeatures", "reference_time", "summary", "opening_hours"),
)
# Kept in this order under extra["marks"]: names for half a million rows would slow every plan.
MARK_COLUMNS = ("review_count", "good_remarks", "bad_remarks", "product_rating", "environment_rating", "service_rating")
VENUE_COLUMNS = ("real_city", "name", "avg_price", "small_cate", "stars", "latitude", "longitude", *MARK_COLUMNS)

_HOTEL_CLASSES: dict[str, Any] = {name.capitalize(): name for name in ("economy", "midscale", "upscale", "luxury")}
_SIGHT_CATEGORIES = {
    "Museums": "museum",
    "Art Galleries": "gallery",
    "Theme Parks": "theme_park",
    "Parks": "park",
    "Gardens": "garden",
    "Zoos": "zoo",
    "Aquariums": "aquarium",
}
_RESTAURANT_CATEGORIES = {"Coffee": "cafe", "Fast Food": "fast_food", "Bar": "bar"}
_NUMBER = r"(\d{1,4}(?:\.\d+)?)"
_RECOMMENDATION = re.compile(rf"(Over|Under)? *{_NUMBER}(?: *- *{_NUMBER})? *(minute|hour|day)")
_UNIT_MINUTES = {"minute": 1, "hour": 60, "day": 360}
_HALF_DAY, _LONGEST_VISIT, _SHORTEST_VISIT, _LUNCH = 180, 720, 20, 60


def number(text: str) -> float | None:
    """None for a blank, a dash or NaN. Raises ValueError."""
    if text.strip() in ("", "-", "--"):
        return None
    value = float(text)
    return value if math.isfinite(value) else None


@lru_cache(maxsize=1 << 14)
def price(text: str, basis: Basis = "person") -> Price | None:
    amount = number(text.strip().lstrip("¥￥"))
    if amount is not None and not 0 <= amount < 1e9:
        raise ValueError(f"{text!r} is not a price")
    return None if amount is None else Price(to_cents(amount), "CNY", basis, 2 if basis == "room_night" else 1)


def visit_minutes(recommendation: str, longest_opening: int | None = None) -> int | None:
    """The middle of the recommended range, or nearer its start if that would overfill half a day or the hours."""
    found = _RECOMMENDATION.search(recommendation)
    if found is None:
        return None
    unit = _UNIT_MINUTES[found[4]]
    low, high = 0 if found[1] == "Under" else float(found[2]) * unit, float(found[3] or found[2]) * unit
    if found[4] == "day" and low >= unit:
        return round(min(low - _LUNCH, _LONGEST_VISIT))  # the six hours of a day out include lunch
    middle = min((low + high) / 2, _HALF_DAY, longest_opening or _HALF_DAY) // 5 * 5
    return math.ceil(min(max(low, middle, min(high, _SHORTEST_VISIT)), _LONGEST_VISIT)) or None


def sight(
    row: int,
    city: str,
    name: str,
    poi: str,
    stars: str,
    heat: str,
    level: str,
    fee: str,
    lat: str,
    lon: str,
    themes: str,
    features: str,
    recommendation: str,
    summary: str,
    prose: str,
) -> Place:
    hours, popularity = read_hours(prose, formal=True), number(heat)
    tags = tuple(filter(None, map(str.strip, themes.split(";"))))
    return Place(
        id=f"{DATASET_ID}:attraction/{row}",
        dataset=DATASET_ID,
        kind="sight",
        name=name,
        city=city,
        lat=number(lat),
        lon=number(lon),
        price=price(fee),
        rating=number(stars) or None,
        prominence=None if popularity is None else round(min(max(popularity / 10, 0), 1), 4),
        category=next((_SIGHT_CATEGORIES[tag] for tag in tags if tag in _SIGHT_CATEGORIES), None),
        tags=tags,
        hours=hours and hours.expression,
        last_entry_minutes=hours.last_entry_minutes if hours else 0,
        visit_minutes=visit_minutes(recommendation, hours and hours.longest_minutes),
        description=features or None,
        extra={
            "poiId": int(poi) if poi.isdecimal() else poi,
            "sightLevelStr": level,
            "reference_time": recommendation,
            "summary": summary,
            "opening_hours": prose,
        },
    )


def lodging(
    row: int, city: str, name: str, cost: str, grade: str, stars: str, lat: str, lon: str, *marks: str
) -> Place:
    return Place(
        id=f"{DATASET_ID}:accommodation/{row}",
        dataset=DATASET_ID,
        kind="lodging",
        name=name,
        city=city,
        lat=number(lat),
        lon=number(lon),
        price=price(cost, "room_night"),
        rating=number(stars) or None,
        hotel_class=_HOTEL_CLASSES.get(grade.strip().capitalize()),
        extra={"marks": " ".join(mark.strip() for mark in marks)},
    )


def restaurant(
    row: int, city: str, name: str, cost: str, cuisine: str, stars: str, lat: str, lon: str, *marks: str
) -> Place:
    return Place(
        id=f"{DATASET_ID}:restaurant/{row}",
        dataset=DATASET_ID,
        kind="restaurant",
        name=name,
        city=city,
        lat=number(lat),
        lon=number(lon),
        price=price(cost),
        rating=number(stars) or None,
        category=_RESTAURANT_CATEGORIES.get(cuisine),
        tags=(cuisine,),
        extra={"marks": " ".join(mark.strip() for mark in marks)},
    )
