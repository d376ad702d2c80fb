"""The official submission format: a line for each query, holding a list of days."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from triflow_graph.bench.travelplanner.queries import Query
from triflow_graph.bench.travelplanner.records import literal, table_records
from triflow_graph.domain.clock import minutes_between
from triflow_graph.domain.itinerary import Item, Itinerary
from triflow_graph.domain.places import Meal, Place
from triflow_graph.domain.result import Result
from triflow_graph.errors import InputError

PlanDay = dict[str, Any]
Plan = list[PlanDay]

EMPTY = "-"
MEALS: tuple[Meal, ...] = ("breakfast", "lunch", "dinner")


def entry(place: Item | Place) -> str:
    return f"{place.name}, {place.city}"


def filled(day: PlanDay, field: str) -> str | None:
    value = day.get(field)
    return str(value) if value and value != EMPTY else None


def meals_of(day: PlanDay) -> list[str]:
    return [text for meal in MEALS if (text := filled(day, meal))]


def sights_of(day: PlanDay) -> list[str]:
    """Each ends in a semicolon; the official scorer never looks at what follows the last."""
    return (filled(day, "attraction") or "").split(";")[:-1]


def plan_of(result: Result) -> Plan:
    """Empty where there is no itinerary."""
    return list(_days(result.itinerary)) if result.itinerary else []


def _days(itinerary: Itinerary) -> Iterator[PlanDay]:
    city = next((item.city for item in itinerary.items() if item.city), None)
    for number, day in enumerate(itinerary.days, 1):
        legs, stays = day.of_kind("leg"), day.of_kind("stay")
        meals = {item.meal: entry(item) for item in day.of_kind("meal")}
        city = legs[-1].destination if legs else city
        yield {
            "day": number,
            "current_city": f"from {legs[0].origin} to {city}" if legs else city or EMPTY,
            "transportation": "; ".join(map(_leg_text, legs)) or EMPTY,
            "breakfast": meals.get("breakfast", EMPTY),
            "attraction": "".join(f"{entry(item)};" for item in day.of_kind("visit")) or EMPTY,
            "lunch": meals.get("lunch", EMPTY),
            "dinner": meals.get("dinner", EMPTY),
            "accommodation": entry(stays[0]) if stays else EMPTY,
        }


def _leg_text(leg: Item) -> str:
    way = f"from {leg.origin} to {leg.destination}"
    if leg.mode == "flight":
        times = f", Departure Time: {leg.start:%H:%M}, Arrival Time: {leg.end:%H:%M}" if leg.start and leg.end else ""
        return f"Flight Number: {leg.number}, {way}{times}"
    parts = ["Self-driving" if leg.mode == "drive" else str(leg.mode).capitalize(), way]
    if leg.start and leg.end:
        hours, minutes = divmod(minutes_between(leg.start, leg.end), 60)
        parts.append(f"duration: {hours} hours {minutes} mins")
    if leg.km is not None:
        parts.append(f"distance: {leg.km:,g} km")
    if leg.cost is not None:
        parts.append(f"cost: {leg.cost:.0f}")
    return ", ".join(parts)


def submission_text(queries: Sequence[Query], results: Sequence[Result]) -> str:
    lines = (
        json.dumps({"idx": number, "query": query.text, "plan": plan_of(result) or None})
        for number, (query, result) in enumerate(zip(queries, results, strict=True), 1)
    )
    return "".join(f"{line}\n" for line in lines)


def read_plans(path: Path, queries: Sequence[Query]) -> list[Plan]:
    """A plan for each query: in order if the counts agree, and otherwise found by the query's text."""
    rows = table_records(path, "plan")
    texts = [" ".join(str(row.get("query") or "").split()) for row in rows]
    wanted = [" ".join(query.text.split()) for query in queries]
    if texts != wanted and set(wanted) <= set(texts):
        rows = [rows[texts.index(text)] for text in wanted]
    elif len(rows) != len(queries):
        raise InputError(
            f"{path} has {len(rows)} plans for {len(queries)} queries, and does not say which answers which."
        )
    elif all(texts) and not set(texts) & set(wanted):
        raise InputError(f"The plans in {path} answer other queries than these.")
    return [_as_plan(row.get("plan")) for row in rows]


def _as_plan(value: Any) -> Plan:
    try:
        days = literal(value)
    except ValueError:
        return []
    return [day if isinstance(day, dict) else {} for day in days] if isinstance(days, list) else []
