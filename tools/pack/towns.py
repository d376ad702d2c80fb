"""The town of each stop of a timetable: one of the pack's cities, or else a station that stands for its own."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from triflow_graph.domain.journeys import SAME_TERMINAL_KM, minutes_across_town
from triflow_graph.domain.places import City, Point, km_between
from triflow_graph.tools.pack.stations import Station
from triflow_graph.travel.timetable.paths import in_space
from triflow_graph.travel.timetable.store import Timetable

_STATION_WORD = re.compile(r" ?\b(?:hbf|hb|hauptbahnhof|centra+le?|station)\.?$", re.IGNORECASE)


class StopTowns:
    """`minutes[town][stop]` is how much farther from town a stop is than the town's best one."""

    def __init__(
        self, timetable: Timetable, stations: Mapping[str, Mapping[int, Station]], cities: Mapping[str, City]
    ) -> None:
        self._timetable = timetable
        self.cities = tuple(stations)
        self.towns = {name: cities[name] for name in stations}
        self.minutes = {name: _from_the_best(own) for name, own in stations.items()}
        self._points = {stop: station.point for own in stations.values() for stop, station in own.items()}
        self.of_stop = {stop: name for name, own in stations.items() for stop in own}
        for stops in self._stations_elsewhere():
            town = self._town_at(stops[0], cities)
            self.towns.setdefault(town.name, town)
            self.minutes.setdefault(town.name, {}).update(dict.fromkeys(stops, 0))
            self.of_stop.update(dict.fromkeys(stops, town.name))
        self._networks = self._number_networks()

    def point(self, stop: int) -> Point:
        """Under its hub's id, if the city has one there."""
        return self._points.get(stop) or self._timetable.stops[stop].point

    def are_joined(self, origin: str, destination: str) -> bool:
        """Whether lines lead from one to the other, whatever their direction and times."""
        return origin != destination and self._networks.get(origin, -1) == self._networks.get(destination, -2)

    def _stations_elsewhere(self) -> Iterator[list[int]]:
        """The stops outside the cities, each busy one first in a group with those beside it."""
        timetable = self._timetable
        calls = np.bincount(timetable.calls["stop"], minlength=len(timetable.stops))
        others = [one for one in timetable.stops_of(lambda line: bool(line.mode)).tolist() if one not in self.of_stop]
        placed = [one for one in others if timetable.stops[one].lat is not None]
        yield from ([one] for one in others if timetable.stops[one].lat is None)
        placed.sort(key=lambda one: -calls[one])
        space, taken = in_space(timetable.positions[placed]), set[int]()
        for index, near in enumerate(KDTree(space).query_ball_point(space, SAME_TERMINAL_KM, return_sorted=True)):
            if index not in taken:
                yield [placed[other] for other in near if other not in taken]
                taken.update(near)

    def _town_at(self, index: int, cities: Mapping[str, City]) -> City:
        """Its fares are estimated in the money of the nearest city."""
        stop = self._timetable.stops[index]
        name = f"{stop.name} station" if stop.name in cities else stop.name
        town = City(name=name, zone=stop.zone, lat=stop.lat, lon=stop.lon)
        nearest = min((cities[city] for city in self.cities), key=lambda city: km_between(city, town) or np.inf)
        short = _STATION_WORD.sub("", name)
        return replace(town, currency=nearest.currency, aliases=(short,) if short not in ("", name) else ())

    def _number_networks(self) -> dict[str, int]:
        """Towns that a line or a chain of lines joins get the same number."""
        timetable, numbers = self._timetable, {name: number for number, name in enumerate(self.towns)}
        town_at = np.full(len(timetable.stops), -1)
        town_at[list(self.of_stop)] = [numbers[name] for name in self.of_stop.values()]
        towns = town_at[timetable.calls["stop"]]
        firsts = np.repeat(towns[timetable.patterns["first_call"]], timetable.patterns["calls"])
        ridden = timetable.lines_where(lambda line: bool(line.mode))[timetable.call_lines]
        graph = coo_array((np.ones(ridden.sum()), (firsts[ridden], towns[ridden])), shape=(len(numbers), len(numbers)))
        return dict(zip(numbers, connected_components(graph, directed=False)[1].tolist(), strict=True))


def _from_the_best(stations: Mapping[int, Station]) -> dict[int, float]:
    best = min(stations.values(), key=lambda station: station.rank).point
    kms = {stop: km_between(best, station.point) or 0 for stop, station in stations.items()}
    return {stop: minutes_across_town(km) for stop, km in kms.items()}
