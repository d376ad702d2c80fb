"""Where one may change vehicles, and how long it takes."""

import numpy as np
from scipy.spatial import KDTree

from triflow_graph.domain.hops import walk_minutes
from triflow_graph.travel.timetable.departures import Riding
from triflow_graph.travel.timetable.paths import in_space, km_apart
from triflow_graph.travel.timetable.ragged import Array, Grouping
from triflow_graph.travel.timetable.store import NO_CHANGE, UNTIMED_CHANGE, Timetable


class Interchanges:
    """Pairs of stops: each with itself, those of one station or a short walk apart, and those that the feed links.

    The feed's own time for a pair stands in place of the walk, and its ban in place of both.
    """

    def __init__(self, timetable: Timetable, riding: Riding) -> None:
        size, stated = len(timetable.stops), timetable.transfers
        space = in_space(timetable.positions)
        served = timetable.stops_of(riding.allows)
        unstated = np.hstack((_in_one_station(timetable, served), _near(space, served, riding.change_km)))
        origins, destinations = np.hstack(((stated["origin"], stated["destination"]), unstated)).astype(np.int64)
        seconds = np.concatenate((stated["seconds"], np.full(unstated.shape[1], UNTIMED_CHANGE)))

        _, firsts = np.unique(origins * size + destinations, return_index=True)
        km = np.nan_to_num(km_apart(space[origins[firsts]], space[destinations[firsts]]))
        allowed = (seconds[firsts] != NO_CHANGE) & (km <= riding.longest_walk_km)
        kept, self.km = firsts[allowed], km[allowed]
        walk = self.km * walk_minutes(1) * 60 * riding.slowness
        needed = np.where(seconds[kept] == UNTIMED_CHANGE, walk, seconds[kept])
        self.seconds = np.ceil(np.maximum(needed, riding.change_minutes * 60)).astype(np.int32)
        self.destination = destinations[kept]
        self._by_origin = Grouping(origins[kept], size)

    @classmethod
    def of(cls, timetable: Timetable, riding: Riding) -> "Interchanges":
        """Worked out once for a timetable and a way of riding."""
        return timetable.remembered(("changes", riding), lambda: cls(timetable, riding))

    def leaving(self, stops: Array) -> tuple[Array, Array]:
        """The changes that begin at these stops, and for each which of the stops it begins at."""
        return self._by_origin.of(stops)

    def between(self, origin: int, destination: int) -> int | None:
        """The seconds that the change needs. None if it cannot be made."""
        found, _ = self.leaving(np.array([origin]))
        found = found[self.destination[found] == destination]
        return int(self.seconds[found[0]]) if len(found) else None


def _in_one_station(timetable: Timetable, stops: Array) -> Array:
    """Two rows of stops. Feeds may use the same id for different stations, so the name must match too."""
    numbers: dict[tuple[str, str], int] = {}
    named = (timetable.stops[stop] for stop in stops.tolist())
    stations = np.array([numbers.setdefault((one.station, one.name), len(numbers)) for one in named], dtype=np.int64)
    others, owners = Grouping(stations, len(numbers)).of(stations)
    return np.vstack((stops[owners], stops[others]))


def _near(space: Array, stops: Array, km: float) -> Array:
    """Two rows of stops, with each pair both ways."""
    placed = stops[~np.isnan(space[stops, 0])]
    pairs = placed[KDTree(space[placed]).query_pairs(km, output_type="ndarray")].T
    return np.hstack((pairs, pairs[::-1]))
