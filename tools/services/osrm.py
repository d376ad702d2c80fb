"""Walking times along the streets, from an OSRM server's table service."""

import math
import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlsplit

from triflow_graph.domain.hops import walk_minutes
from triflow_graph.domain.places import Place, PlaceKind, km_between
from triflow_graph.errors import InputError, ServiceError
from triflow_graph.text.names import fold
from triflow_graph.tools.pack.reader import Pack, open_pack
from triflow_graph.tools.pack.writer import ImportReport, Progress, edit_pack, no_progress
from triflow_graph.tools.services.http import check_address, fetch

_MOST: dict[PlaceKind, int] = {"hub": 10, "lodging": 60, "sight": 230, "restaurant": 450}
_BLOCK = 50  # two blocks make a request, and a server takes 100 points
_SNAP_METRES = 250  # without a radius, a point off the server's map is moved onto it, however far
_FARTHEST_WALK_KM = 3
_FASTEST_WALK_KMH = 7  # as the crow flies
_OFF_THE_MAP = "NoSegment"


def add_streets(city: str, pack: str | Path, url: str, progress: Progress = no_progress) -> ImportReport:
    """Saves the minutes on foot between the city's main places. A failure changes nothing."""
    check_address("OSRM", url)
    opened = open_pack(pack)
    name = _city_name(opened, city)
    places = _main_places(opened, name)
    if len(places) < 2:
        raise InputError(f"{name} has no two places with a position.")
    server = _Server(url)
    blocks = [places[start : start + _BLOCK] for start in range(0, len(places), _BLOCK)]
    requests = [[*a, *b] for a, b in combinations(blocks, 2)] or blocks
    minutes: dict[str, dict[str, int]] = defaultdict(dict)
    for done, points in enumerate(requests):
        progress("Street times", done, len(requests))
        for start, end, walk in server.walks(points):
            minutes[start.id][end.id] = walk
    progress("Street times", len(requests), len(requests))
    if not minutes:
        raise ServiceError(f"The map of the OSRM server does not cover {name}. No street times were added.")
    with edit_pack(pack) as writer:
        for place_id, walks in minutes.items():
            writer.add_street_minutes(place_id, walks)
    writer.report.added["walking times"] = sum(map(len, minutes.values()))
    writer.report.skipped[f"places over {_SNAP_METRES} m from the server's streets"] = len(server.off_map)
    return writer.report


def _city_name(pack: Pack, words: str) -> str:
    found = [name for name in pack.cities if fold(name) == fold(words)]
    found = found or [name for name, city in pack.cities.items() if fold(words) in map(fold, city.aliases)]
    if len(found) > 1:
        raise InputError(f"{words} may be {' or '.join(found)}. Say which.")
    if not found:
        raise InputError(f"{words} is not in the pack. Add it with `triflow data add-city`.")
    return found[0]


def _main_places(pack: Pack, city: str) -> list[Place]:
    """The table grows with the square of their number."""
    chosen: list[Place] = []
    for kind, most in _MOST.items():
        placed = (place for place in pack.places(city, kind) if place.lat is not None and place.lon is not None)
        chosen += sorted(placed, key=lambda place: (-(place.prominence or 0), -(place.rating or 0)))[:most]
    return chosen


class _Server:
    def __init__(self, url: str) -> None:
        self._url = url.rstrip("/").removesuffix("/table/v1/foot")
        # Public servers allow one request a second.
        self._pause = 0 if urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1") else 1
        self.off_map: set[str] = set()

    def walks(self, places: Sequence[Place]) -> list[tuple[Place, Place, int]]:
        """Minutes for each pair within walking distance that the streets connect."""
        places = [place for place in places if place.id not in self.off_map]
        if len(places) < 2:
            return []
        try:
            table = self._table(places, snap=True)
            if table["code"] == _OFF_THE_MAP:
                # The refusal names one point at most; how far each is moved without a radius shows them all.
                moved = zip(places, self._table(places, snap=False)["sources"], strict=True)
                if strays := {place.id for place, point in moved if point["distance"] > _SNAP_METRES - 10}:
                    self.off_map |= strays
                    return self.walks(places)
            return _walks(places, table)
        except (KeyError, TypeError, ValueError, IndexError) as error:
            raise ServiceError(f"The reply from OSRM is not a whole table ({error!r}).") from error

    def _table(self, places: Sequence[Place], *, snap: bool) -> Any:
        points = ";".join(f"{place.lon:.6f},{place.lat:.6f}" for place in places)
        radiuses = f"&radiuses={';'.join([str(_SNAP_METRES)] * len(places))}" if snap else ""
        time.sleep(self._pause)
        reply = fetch("OSRM", f"{self._url}/table/v1/foot/{points}?generate_hints=false{radiuses}", timeout=60)
        table = reply.json()
        if not isinstance(table, dict) or "code" not in table:
            raise ServiceError(f"That is not an OSRM server: it answered HTTP {reply.status} with no table.")
        if table["code"] not in ("Ok", _OFF_THE_MAP):
            raise ServiceError(f"OSRM refused a table of {len(places)} points: {table.get('message', table['code'])}")
        return table


def _walks(places: Sequence[Place], table: Any) -> list[tuple[Place, Place, int]]:
    to_street = [walk_minutes(point.get("distance", 0) / 1000) for point in table["sources"]]
    walks, speeds = [], []
    for a, start in enumerate(places):
        for b, end in enumerate(places):
            seconds, km = table["durations"][a][b], km_between(start, end) or 0
            if seconds and km > 0.5:
                speeds.append(km / seconds * 3600)
            if a != b and seconds is not None and km <= _FARTHEST_WALK_KM:
                walks.append((start, end, max(1, math.ceil(seconds / 60 + to_street[a] + to_street[b]))))
    # OSRM ignores the profile in the address, and answers with whichever it was built for.
    if speeds and median(speeds) > _FASTEST_WALK_KMH:
        raise ServiceError(
            f"The OSRM server's times mean {median(speeds):.0f} km/h, which is not walking. "
            "Use a server built with the foot profile."
        )
    return walks
