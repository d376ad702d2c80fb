"""Reads a plan in TripTailor's format: a hotel, two legs and a timetable for each day."""

import re
from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from typing import Any

from triflow_graph.checking.gazetteer import CityNames, PlaceNames
from triflow_graph.checking.outline import Outline, OutlineDay, PlanEntry, check_size
from triflow_graph.checking.times import read_times
from triflow_graph.checking.vocabulary import MODES
from triflow_graph.domain.places import Meal, PlaceKind
from triflow_graph.errors import InputError
from triflow_graph.text.names import fold

_LONGEST_FIELD = 500


def read_triptailor(
    plan: Mapping[str, Any], row: Mapping[str, Any], gazetteer: PlaceNames, cities: CityNames
) -> Outline:
    """`row` holds the query's fields, where the plan came with them."""
    timetable = plan["itinerary"]
    numbered = {_day_number(key, "itinerary"): _objects(timetable, key) for key in timetable}
    ways = _objects(plan, "transportation")
    leg_days = [_day_number(way["day"], "transportation") if way.get("day") else None for way in ways]
    count = max([1, *numbered, *filter(None, leg_days)])
    check_size(count, len(ways) + sum(map(len, numbered.values())))
    outline = Outline([OutlineDay() for _ in range(count)])

    home, away = (cities.named(_text(row, key)) for key in ("departure_city", "destination_city"))
    legs = [_leg(way, (away, home) if n else (home, away), cities) for n, way in enumerate(ways)]
    away = away or next((leg.destination for leg in legs), None)
    for number, entries in numbered.items():
        outline.days[number - 1].mentions = [_stop(entry, away, gazetteer) for entry in entries]
    for position, (leg, day) in enumerate(zip(legs, leg_days, strict=True)):
        mentions = outline.days[(day or (count if position else 1)) - 1].mentions
        mentions.insert(len(mentions) if position else 0, leg)
    for hotel in _objects(plan, "hotel")[:1]:
        name, price = _text(hotel, "name"), _price(hotel.get("price_per_night"))
        place = gazetteer.find(name, "lodging", [away])
        for night in outline.days[:-1]:
            night.mentions.append(PlanEntry("stay", name, name, place, away, price=price))
    return outline


def _objects(holder: Mapping[str, Any], key: str) -> list[Mapping[str, Any]]:
    value = holder.get(key) or []
    values = [value] if isinstance(value, Mapping) else value
    if not isinstance(values, list) or not all(isinstance(one, Mapping) for one in values):
        raise InputError(f'"{key}" in the plan should be a list of JSON objects.')
    return values


def _text(entry: Mapping[str, Any], key: str) -> str:
    return " ".join(str(entry.get(key) or "")[:_LONGEST_FIELD].split())


def _day_number(value: object, where: str) -> int:
    match = re.fullmatch(r"(?:day[_ ]?)?0*([1-9]\d{0,5})(?:\.0)?", str(value).strip(), re.IGNORECASE)
    if match is None:
        raise InputError(f'{str(value)[:40]!r} under "{where}" is not a day. Days count from 1.')
    return int(match[1])


def _price(value: object) -> Decimal | None:
    """The format writes an unknown price as 0."""
    try:
        price = Decimal(str(value).strip("¥￥ "))
    except InvalidOperation:
        return None
    return price if price.is_finite() and 0 < price < 10**12 else None


def _leg(way: Mapping[str, Any], ends: tuple[str | None, str | None], cities: CityNames) -> PlanEntry:
    route = _text(way, "route")
    named = cities.within(route)
    origin, destination = (named[0], named[-1]) if len(named) > 1 else ends
    mode = next((MODES[word] for word in fold(_text(way, "mode")).split() if word in MODES), None)
    leg = PlanEntry("leg", route, route, mode=mode, origin=origin, destination=destination)
    leg.number, leg.price = _text(way, "number") or None, _price(way.get("price"))
    leg.start, leg.end = read_times(_text(way, "time"))
    return leg


def _stop(entry: Mapping[str, Any], city: str | None, gazetteer: PlaceNames) -> PlanEntry:
    name, dines = _text(entry, "location") or "A stop with no name", fold(_text(entry, "action")) == "dining"
    start, end = read_times(_text(entry, "time"))
    kind: PlaceKind = "restaurant" if dines else "sight"
    place = gazetteer.find(name, kind, [city])
    meal: Meal | None = None
    if dines and start is not None:
        meal = "breakfast" if start < 10 * 60 + 30 else "lunch" if start < 16 * 60 else "dinner"
    price = _price(entry.get("price"))
    return PlanEntry("meal" if dines else "visit", name, name, place, city, start, end, meal=meal, price=price).held_to(
        kind
    )
