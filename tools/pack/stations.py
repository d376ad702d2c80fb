"""Which of a feed's stops serve which of the pack's cities."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from triflow_graph.domain.places import City, Place, Point, km_between
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.osm.prominence import is_main_station
from triflow_graph.tools.importers.osm.shapes import KM_PER_DEGREE
from triflow_graph.tools.pack import schema
from triflow_graph.tools.pack.reader import Pack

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


def placed_cities(cities: Iterable[City], query: Callable[[str], list[schema.SqlRow]]) -> list[City]:
    """A city with no position of its own is where its places are."""
    middles = {name: (lat, lon) for name, lat, lon in query("SELECT city, avg(lat), avg(lon) FROM places GROUP BY 1")}
    placed = []
    for city in cities:
        lat, lon = middles.get(city.name, (None, None)) if city.lat is None else (city.lat, city.lon)
        placed.append(replace(city, lat=lat, lon=lon))
    return placed


def city_stations(pack: Pack) -> dict[str, dict[int, Station]]:
    """By city, the timetable's stops of trains, coaches and ferries that serve it."""

    def work() -> dict[str, dict[int, Station]]:
        if (timetable := pack.timetable) is None:
            return {}
        stops = {one: timetable.stops[one].point for one in timetable.stops_of(lambda line: bool(line.mode)).tolist()}
        hubs = [hub for city in pack.cities for hub in pack.places(city, "hub")]
        by_city: dict[str, dict[int, Station]] = {}
        for stop, station in match_stops(stops, placed_cities(pack.cities.values(), pack.query), hubs).items():
            by_city.setdefault(station.city, {})[stop] = station
        return by_city

    return pack.remembered(city_stations, work)


def match_stops(stops: Mapping[int, Point], cities: Iterable[City], hubs: Iterable[Place]) -> dict[int, Station]:
    """By stop. An outlying stop counts if it bears the city's name, or if the city has none nearer."""
    placed = [city for city in cities if city.lat is not None and city.lon is not None]
    near: dict[City, list[tuple[int, float]]] = defaultdict(list)
    for key, stop in stops.items():
        lat = stop.lat or 0
        around = (city for city in placed if abs((city.lat or 0) - lat) * KM_PER_DEGREE <= FARTHEST_KM)
        city = min(around, key=lambda city: _km(city, stop), default=None)
        if city and (km := _km(city, stop)) <= FARTHEST_KM:
            near[city].append((key, km))
    by_prominence = sorted((hub for hub in hubs if hub.category != "airport"), key=lambda hub: -(hub.prominence or 0))
    stations = {}
    for city, found in near.items():
        own = [hub for hub in by_prominence if hub.city == city.name]
        main = next((hub for hub in own if hub.category == "station"), None)
        reach = max(_IN_TOWN_KM, min(km for _, km in found) + 1)
        for key, km in found:
            point = stops[key]
            hub = next((hub for hub in own if _km(hub, point) <= _SAME_STATION_KM), None)
            named = any(f" {fold(name)} " in f" {fold(point.name)} " for name in (city.name, *city.aliases))
            if km <= reach or hub or named:
                is_main = (hub is not None and hub is main) or is_main_station(point.name)
                # Under the hub's id the stop shares its street walking times.
                stations[key] = Station(city.name, replace(point, id=hub.id) if hub else point, (not is_main, km))
    return stations
