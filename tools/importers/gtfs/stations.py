"""Which of a feed's stops serve which of the pack's cities."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from triflow_graph.domain.places import City, Place, Point, km_between
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.gtfs.rows import FeedStop
from triflow_graph.tools.importers.osm.prominence import is_main_station
from triflow_graph.tools.importers.osm.shapes import KM_PER_DEGREE

FARTHEST_KM = 15
_IN_TOWN_KM = 5
_SAME_STATION_KM = 0.4


class Station(NamedTuple):
    """Of a trip's stops in one city, the one with the lowest `rank` is used."""

    city: str
    point: Point
    rank: tuple[bool, float]


def _km(a: Point | City, b: Point | City) -> float:
    km = km_between(a, b)
    return math.inf if km is None else km


def match_stops(stops: Mapping[str, FeedStop], cities: Iterable[City], hubs: Iterable[Place]) -> dict[str, Station]:
    """By stop id. An outlying stop counts if it bears the city's name, or if the city has none nearer."""
    placed = [city for city in cities if city.lat is not None and city.lon is not None]
    near: dict[City, list[tuple[str, float]]] = defaultdict(list)
    for key, stop in stops.items():
        lat = stop.point.lat or 0
        around = (city for city in placed if abs((city.lat or 0) - lat) * KM_PER_DEGREE <= FARTHEST_KM)
        city = min(around, key=lambda city: _km(city, stop.point), default=None)
        if city and (km := _km(city, stop.point)) <= FARTHEST_KM:
            near[city].append((key, km))
    by_prominence = sorted((hub for hub in hubs if hub.category != "airport"), key=lambda hub: -(hub.prominence or 0))
    stations = {}
    for city, found in near.items():
        own = [hub for hub in by_prominence if hub.city == city.name]
        main = next((hub for hub in own if hub.category == "station"), None)
        reach = max(_IN_TOWN_KM, min(km for _, km in found) + 1)
        for key, km in found:
            point = stops[key].point
            hub = next((hub for hub in own if _km(hub, point) <= _SAME_STATION_KM), None)
            named = any(f" {fold(name)} " in f" {fold(point.name)} " for name in (city.name, *city.aliases))
            if km <= reach or hub or named:
                is_main = (hub is not None and hub is main) or is_main_station(point.name)
                # Under the hub's id the stop shares its street walking times.
                stations[key] = Station(city.name, replace(point, id=hub.id) if hub else point, (not is_main, km))
    return stations
