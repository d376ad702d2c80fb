"""Results in TripTailor's plan format, and the candidates that its scorer looks them up in."""

import datetime as dt
import json
from collections.abc import Iterable, Sequence

from triflow_graph.bench.triptailor.formats import Activity, Hotel, Journey, QueryRow, TailorPlan, TailorQuery
from triflow_graph.domain.clock import DAY, clock_text
from triflow_graph.domain.itinerary import Item
from triflow_graph.domain.money import Price
from triflow_graph.domain.places import Leg, Place
from triflow_graph.domain.result import Result
from triflow_graph.tools.importers.triptailor.legs import WEEKDAYS
from triflow_graph.tools.importers.triptailor.places import MARK_COLUMNS, number
from triflow_graph.tools.pack.reader import Pack

_ACTIONS = {"visit": "sightseeing", "meal": "dining"}
_GROUPS = {"lodging": "hotel", "sight": "attractions", "restaurant": "restaurants"}


def _time(item: Item) -> str | None:
    return f"{item.start:%H:%M}-{item.end:%H:%M}" if item.start and item.end else None


def _price(item: Item) -> float:
    """The format has no mark for an estimate, and writes an unknown price as 0."""
    return 0.0 if item.estimated else float(item.cost or 0)


def official_plan(result: Result) -> TailorPlan:
    """Empty where there is no itinerary."""
    hotels: dict[str, Hotel] = {}
    journeys, days = [], {}
    for day, planned in enumerate(result.itinerary.days if result.itinerary else (), 1):
        for stay in planned.of_kind("stay"):
            hotels.setdefault(stay.name, Hotel(day=day, name=stay.name, price_per_night=_price(stay)))
        for leg in planned.of_kind("leg"):
            mode, route = str(leg.mode).capitalize(), f"{leg.origin} to {leg.destination}"
            journeys.append(
                Journey(day=day, mode=mode, route=route, number=leg.number, time=_time(leg), price=_price(leg))
            )
        days[f"day_{day}"] = tuple(
            Activity(time=_time(item), location=item.name, price=_price(item), action=_ACTIONS[item.kind])
            for item in planned.items
            if item.kind in _ACTIONS
        )
    return TailorPlan(hotel=tuple(hotels.values()), transportation=tuple(journeys), itinerary=days)


def prose(result: Result) -> str:
    """What the benchmark's judges read."""
    if result.itinerary is None:
        return result.message
    lines = []
    for day, planned in enumerate(result.itinerary.days, 1):
        lines += [f"### Day {day}: {planned.date:%A}"]
        for item in planned.items:
            what = {"stay": "Night at ", "visit": "Visit ", "meal": f"{item.meal} at ".capitalize()}.get(item.kind, "")
            cost = "" if item.kind == "transfer" else f", ¥{_price(item):g}"
            lines += [f"- {_time(item)} {what}{item.name}{cost}"]
    return "\n".join(lines)


def _plan_fields(result: Result) -> dict[str, str]:
    """The official scorer looks for MODEL_STRATEGY_plan, so the plan is given under such a key too."""
    forms = {"plan": prose(result), "plan_json": official_plan(result).model_dump_json()}
    return {f"{key}_{form}": text for key in ("triflow", "triflow_direct") for form, text in forms.items()}


def submission_text(queries: Sequence[TailorQuery], results: Sequence[Result]) -> str:
    """Each query's row, with its plan."""
    rows = [query.row | _plan_fields(result) for query, result in zip(queries, results, strict=True)]
    return json.dumps(rows, ensure_ascii=False, indent=1) + "\n"


def candidates(result: Result, pack: Pack) -> QueryRow:
    """The pack's rows for the places in the plan, and for every leg on its two days of travel."""
    items = list(result.itinerary.items()) if result.itinerary else []
    sources = dict.fromkeys(item.source for item in items if item.source and item.kind in ("stay", *_ACTIONS))
    entry = place_records(filter(None, map(pack.place, sources)))
    legs = [item for item in items if item.kind == "leg"]
    for name, taken in (("transport_otd", legs[:1]), ("transport_dto", legs[1:][-1:])):
        options = [
            leg
            for item in taken
            if item.origin and item.destination and item.start
            for leg in running(pack, item.origin, item.destination, item.start.date())
        ]
        entry[name] = {
            "flight_options": [_flight_record(leg) for leg in options if leg.mode == "flight"],
            "train_options": [_train_record(leg) for leg in options if leg.mode == "train"],
        }
    return entry


def running(pack: Pack, origin: str, destination: str, date: dt.date) -> list[Leg]:
    return [leg for leg in pack.legs(origin, destination, date, date) if leg.runs_on(date)]


def place_records(places: Iterable[Place]) -> QueryRow:
    """With the column names of the benchmark's tables."""
    entry: QueryRow = {group: [] for group in _GROUPS.values()}
    for place in places:
        record = _sight_record(place) if place.kind == "sight" else _venue_record(place)
        entry[_GROUPS[place.kind]].append(record | {"latitude": place.lat, "longitude": place.lon})
    return entry


def _yuan(price: Price | None) -> float | None:
    return None if price is None else price.cents / 100


def _sight_record(place: Place) -> QueryRow:
    return {
        "poiName": place.name,
        "city": place.city,
        "commentScore": place.rating,
        "heatScore": None if place.prominence is None else round(place.prominence * 10, 3),
        "price": _yuan(place.price),
        "tagNameList": "; ".join(place.tags),
        "shortFeatures": place.description or "",
        "reference_time": "",
        **place.extra,
    }


def _venue_record(place: Place) -> QueryRow:
    marks = zip(MARK_COLUMNS, place.extra.get("marks", "").split(), strict=False)
    return {
        "name": place.name,
        "real_city": place.city,
        "avg_price": _yuan(place.price),
        "small_cate": place.hotel_class.capitalize() if place.hotel_class else "; ".join(place.tags),
        "stars": place.rating,
        **{name: number(mark) if mark.replace(".", "", 1).isdecimal() else mark for name, mark in marks},
    }


def _clock(minute: int | None) -> str:
    return clock_text((minute or 0) % DAY)


def _flight_record(leg: Leg) -> QueryRow:
    expected = (leg.arrive or 0) + (leg.extra.get("Average Delay (minutes)") or 0)
    return {
        "Flight Number": leg.number,
        "Departure City": leg.origin,
        "Arrival City": leg.destination,
        "Departure Airport": leg.start and leg.start.name,
        "Arrival Airport": leg.end and leg.end.name,
        "Departure Time": _clock(leg.depart),
        "Arrival Time": _clock(leg.arrive),
        "Estimated Arrival Time": _clock(int(-(-expected // 10)) * 10),
        "Distance (km)": leg.km,
        "Price": _yuan(leg.price),
        **leg.extra,
        **{name: leg.weekdays >> day & 1 for day, name in enumerate(WEEKDAYS)},
    }


def _train_record(leg: Leg) -> QueryRow:
    return {
        "Train_Number": leg.number,
        "Departure_Station": leg.start and leg.start.name,
        "Arrival_Station": leg.end and leg.end.name,
        "Departure_Time": _clock(leg.depart),
        "Arrival_Time": _clock(leg.arrive),
        "Second_Class_Price": _yuan(leg.price),
        **leg.extra,
    }
