"""Reads a plan in TravelPlanner's format: a list of days, each with the same few fields."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from triflow_graph.checking.gazetteer import CityNames, PlaceNames
from triflow_graph.checking.outline import Outline, OutlineDay, PlanEntry, check_size
from triflow_graph.checking.times import read_times
from triflow_graph.checking.vocabulary import MODES
from triflow_graph.domain.itinerary import ItemKind
from triflow_graph.domain.places import Meal, PlaceKind
from triflow_graph.errors import InputError
from triflow_graph.text.names import fold

_SLOTS: tuple[tuple[str, ItemKind, PlaceKind, Meal | None], ...] = (
    ("breakfast", "meal", "restaurant", "breakfast"),
    ("attraction", "visit", "sight", None),
    ("lunch", "meal", "restaurant", "lunch"),
    ("dinner", "meal", "restaurant", "dinner"),
    ("accommodation", "stay", "lodging", None),
)
FIELDS = frozenset({"current_city", "transportation", *(slot[0] for slot in _SLOTS)})

_LONGEST_FIELD = 2_000
_DETAILS = re.compile(r"[,;:(-] ?(?:Average Cost|Cost|Price|Cuisines?|Room Type) ?:", re.IGNORECASE)
_EMPTY = re.compile(r"(?:-+|n/?a|none)?\.?(?: ?\(.*\))?", re.IGNORECASE)
_JOURNEY = re.compile(r"\bfrom ([^,;]{1,80}?) to ([^,;:]{1,160})", re.IGNORECASE)
_NUMBER = re.compile(r"Number: ?([\w/]+)", re.IGNORECASE)
_DEPARTURE = re.compile(r"Dep(?:arture)? ?Time: ?(\d\d?:\d\d)", re.IGNORECASE)


def read_travelplanner(days: Sequence[Any], gazetteer: PlaceNames, cities: CityNames) -> Outline:
    check_size(len(days))
    outline = Outline([])
    for number, entry in enumerate(days, 1):
        if not isinstance(entry, Mapping):
            raise InputError(f"Day {number} of the plan is not a JSON object.")
        if FIELDS.isdisjoint(entry):
            outline.unhandled += [f"{key}: {str(value)[:200]}" for key, value in entry.items()]
            continue
        route = _route(_field(entry, "current_city", number), cities)
        day = OutlineDay(list(_legs(_field(entry, "transportation", number), route, cities, outline)), route)
        for key, kind, row_kind, meal in _SLOTS:
            text = _field(entry, key, number)
            named = [PlanEntry(kind, part, part, meal=meal) for part in _places_in(text, kind)]
            stops = [_stop(one, row_kind, route, gazetteer, cities) for one in named]
            day.mentions += _one_meal(stops, number, outline) if meal else stops
        # The format has no order within a day; what is in the city being left must come before the leg.
        left = route[0] if len(route) > 1 else None
        day.mentions.sort(key=lambda m: not (m.kind != "stay" and m.place and m.place.city == left))
        outline.days.append(day)
    check_size(len(outline.days), len(outline.mentions()))
    return outline


def _places_in(text: str, kind: ItemKind) -> list[str]:
    parts = [text] if kind == "stay" else (_DETAILS.split(text)[0] if kind == "meal" else text).split(";")
    return [part.strip() for part in parts if not _EMPTY.fullmatch(part.strip())]


def _one_meal(stops: list[PlanEntry], day: int, outline: Outline) -> list[PlanEntry]:
    """A field for a meal holds one place. Of several, the first that the data has is the meal."""
    if len(stops) < 2:
        return stops
    kept = next((stop for stop in stops if stop.place), stops[0])
    outline.misstated.append(f"{kept.meal} on day {day} names {len(stops)} places, and only {kept.name} is counted")
    outline.unhandled += [stop.quote for stop in stops if stop is not kept]
    return [kept]


def _field(entry: Mapping[str, Any], key: str, number: int) -> str:
    value = entry.get(key) or ""
    if isinstance(value, list) and all(isinstance(one, str) for one in value):
        value = ";".join(value)
    if not isinstance(value, str):
        raise InputError(f'"{key}" on day {number} of the plan should be text.')
    if len(value) > _LONGEST_FIELD:
        raise InputError(f'"{key}" on day {number} has {len(value):,} characters; the limit is {_LONGEST_FIELD:,}.')
    return " ".join(value.split())


def _route(text: str, cities: CityNames) -> list[str]:
    journey = _JOURNEY.search(text)
    names = [journey[1], *journey[2].split(" to ")] if journey else [text]
    return [cities.named(name) or name.strip() for name in names if not _EMPTY.fullmatch(name)]


def _legs(text: str, route: list[str], cities: CityNames, outline: Outline) -> Iterator[PlanEntry]:
    for part in (part.strip() for part in text.split(";")):
        if _EMPTY.fullmatch(part) or (_DETAILS.match(f";{part}") and not _JOURNEY.search(part)):
            continue
        mode = next((MODES[word] for word in fold(part).split() if word in MODES), None)
        ends = _route(part, cities) if _JOURNEY.search(part) else route
        if len(ends) < 2 or (len(route) < 2 and not all(map(cities.named, ends))):
            outline.unhandled.append(part)  # a ride within the city
            continue
        number, departure = _NUMBER.search(part), _DEPARTURE.search(part)
        yield PlanEntry(
            "leg",
            part,
            part,
            mode=mode,
            number=number[1] if number else None,
            origin=ends[0],
            destination=ends[-1],
            start=read_times(departure[1])[0] if departure else None,
        )


def _stop(mention: PlanEntry, kind: PlaceKind, route: list[str], gazetteer: PlaceNames, cities: CityNames) -> PlanEntry:
    """A place is "Name, City", often with a price or a remark after it, and a name may hold commas."""
    text = _DETAILS.split(mention.quote)[0].strip()
    readings: list[tuple[str, str | None]] = []
    for span in reversed(cities.spans(text)):
        if text[: span.start].rstrip().endswith(",") and re.match(r" ?(?:City)? ?(?:$|[(:,.-])", text[span.end :]):
            readings.append((text[: span.start].rstrip()[:-1].strip(), span.key))
    readings += [(text, None), (re.sub(r" ?\([^()]*\)?$", "", text), None)]
    mention.name, mention.city = readings[0]
    for name, city in readings:
        place = gazetteer.find(name, kind, [city, *reversed(route)])
        if place and city in (None, place.city):
            mention.name, mention.place = name, place
            break
    return mention.held_to(kind)
