"""The functions that a label may call, on a plan in the official format."""

from collections.abc import Callable
from functools import partial
from typing import Any

from triflow_graph.bench.chinatravel.environment import activities_of
from triflow_graph.bench.chinatravel.sandbox import Json, Sandbox, minute_in
from triflow_graph.domain.places import PlaceKind
from triflow_graph.tools.importers.chinatravel.glossary import CITIES
from triflow_graph.tools.importers.chinatravel.rows import KIND, LEAST_MINUTES
from triflow_graph.tools.pack.reader import Pack
from triflow_graph.travel.tariff import TownMode

Hop = list[Json]

# By the function's name: the activity's field, and what stands for it where it is missing.
FIELDS: dict[str, tuple[str, Any]] = {
    "activity_type": ("type", ""),
    "activity_position": ("position", ""),
    "activity_price": ("price", 0),
    "activity_cost": ("cost", 0),
    "activity_tickets": ("tickets", 0),
    "activity_start_time": ("start_time", None),
    "activity_end_time": ("end_time", None),
    "activity_transports": ("transports", []),
    "room_count": ("rooms", 0),
    "room_type": ("room_type", 0),
    "intercity_transport_type": ("type", "empty"),
}


def minutes_in(record: Json) -> int:
    return minute_in(record["end_time"]) - minute_in(record["start_time"])


def _field(key: str, default: Any, activity: Json) -> Any:
    return activity.get(key, default)


def _city_at(key: str, leg: Json) -> str:
    return next((city for city in CITIES if city in leg.get(key, "")), "")


def _summed(key: str, hop: Hop, mode: str | None = None) -> Any:
    """Officially a mode is looked for under "type", which no segment has."""
    return sum(segment.get(key, 0) for segment in hop if mode is None or segment.get("type") == mode)


def primitives(pack: Pack) -> dict[str, Callable[..., Any]]:
    def kind_of(table: PlaceKind, unknown: str, activity: Json, city: str) -> Any:
        row = Sandbox.of(pack, city).rows[table].get(activity["position"])
        return row.extra[KIND] if row else unknown

    def distance(city: str, start: str, end: str, start_time: str = "", transport_type: TownMode = "walk") -> float:
        sandbox = Sandbox.of(pack, city)
        return sandbox.travel.segments(sandbox.points[start], sandbox.points[end], transport_type)[0].km

    return {
        **{name: partial(_field, *field) for name, field in FIELDS.items()},
        "set": set,
        "day_count": lambda plan: len(plan["itinerary"]),
        "people_count": lambda plan: plan["people_number"],
        "start_city": lambda plan: plan["start_city"],
        "target_city": lambda plan: plan["target_city"],
        "allactivities": activities_of,
        "allactivities_count": lambda plan: len(activities_of(plan)),
        "dayactivities": lambda plan, day: list(plan["itinerary"][day - 1]["activities"]),
        "activity_time": minutes_in,
        "attraction_type": partial(kind_of, "sight", ""),
        "restaurant_type": partial(kind_of, "restaurant", "empty"),
        "accommodation_type": partial(kind_of, "lodging", ""),
        "poi_recommend_time": lambda city, name: Sandbox.of(pack, city).rows["sight"][name].extra[LEAST_MINUTES],
        "poi_distance": distance,
        "innercity_transport_type": lambda hop: hop[len(hop) // 2]["mode"] if len(hop) in (1, 3) else "empty",
        "innercity_transport_cost": partial(_summed, "cost"),
        "innercity_transport_price": partial(_summed, "price"),
        "innercity_transport_distance": partial(_summed, "distance"),
        "innercity_transport_time": lambda hop, mode=None: sum(map(minutes_in, hop)),
        "innercity_transport_start_time": lambda hop: hop[0]["start_time"],
        "innercity_transport_end_time": lambda hop: hop[-1]["end_time"],
        "metro_tickets": lambda hop: hop[1]["tickets"],
        "taxi_cars": lambda hop: hop[0].get("cars", "invalid input") if hop else "invalid input",
        "intercity_transport_origin": partial(_city_at, "start"),
        "intercity_transport_destination": partial(_city_at, "end"),
    }
