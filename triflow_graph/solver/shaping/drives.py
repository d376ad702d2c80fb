"""Breaks a drive that is too long for a day, or one on which the traveller wants to stop, with nights on the way."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from triflow_graph.domain.places import km_between
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Alternative
from triflow_graph.domain.rules import DriveLimit
from triflow_graph.domain.rules.drive_limit import ROAD_MODES
from triflow_graph.limits import MAX_CITIES
from triflow_graph.solver.shaping.base import Atlas, Shaped
from triflow_graph.text.lists import listed

_DETOUR = 1.35  # the most by which a city on the way lengthens the road
_MOST_CITIES = 40
_MOST_HOURS = 12  # that are ever suggested for one day


class LongerDrives(NamedTuple):
    reason: str
    alternative: Alternative


def with_stops_on_the_way(request: Request, atlas: Atlas) -> Shaped | None:
    """A stop that a limit forces gets one night. One that was asked for gets as many as it is worth."""
    if request.region or not request.destinations:
        return None
    limit = _own_limit(request)
    if limit is None and not request.on_the_way:
        return _within_the_policy(request, atlas)
    return _broken(request, _Roads(request, atlas, limit))


def longer_drives(request: Request, atlas: Atlas) -> LongerDrives | None:
    """Where no stop on the way mends a road that is over the limit: the least limit that has a plan."""
    limit = _own_limit(request) or _usual_limit(request, atlas)
    if limit is None or request.region or not _Roads(request, atlas, limit).too_long(request):
        return None
    others = tuple(rule for rule in request.rules if not isinstance(rule, DriveLimit))
    for hours in range(int(limit // 60) + 1, _MOST_HOURS + 1):
        eased = request.model_copy(update={"rules": (*others, DriveLimit(hours=hours))})
        roads = _Roads(eased, atlas, 60 * hours)
        eased, note = _broken(eased, roads) or (eased, "")
        if not roads.too_long(eased) and (plan := atlas.plan_for(eased)):
            start, end = max(pairwise(_cities(eased)), key=lambda pair: roads.minutes(*pair) or 0)
            length = "{} h {:02d}".format(*divmod(roads.minutes(start, end) or 0, 60))
            reason = (
                f"No stops on the way keep the driving to {limit / 60:g} hours a day. "
                f"At best, the road from {start} to {end} takes {length}."
            )
            change = f"Drive for up to {hours} hours a day" + ", with nights on the way" * bool(note)
            return LongerDrives(reason, Alternative(change=change, itinerary=plan.itinerary, request=eased))
    return None


def _own_limit(request: Request) -> float | None:
    return min((60 * rule.hours for rule in request.rules if isinstance(rule, DriveLimit)), default=None)


def _cities(request: Request) -> list[str]:
    return [city for city in (request.origin, *request.destinations, request.finish) if city]


def _usual_limit(request: Request, atlas: Atlas) -> float | None:
    """The policy's, for a party that will not fly."""
    if "flight" not in request.banned_modes and not (request.modes and set(request.modes) <= set(ROAD_MODES)):
        return None
    return atlas.problem_for(request).trip.policy.longest_drive_minutes


def _within_the_policy(request: Request, atlas: Atlas) -> Shaped | None:
    """For a party that has no other way than a road that is too long for a day."""
    limit = _usual_limit(request, atlas)
    roads = _Roads(request, atlas, limit)
    if limit is None or not roads.too_long(request) or atlas.plan_for(request, hurried=True):
        return None
    broken = _broken(request, roads)
    return broken if broken and atlas.plan_for(broken.request, hurried=True) else None


def _broken(request: Request, roads: "_Roads") -> Shaped | None:
    cities = _cities(request)
    route, forced = cities[:1], Counter[str]()
    for index, (start, end) in enumerate(pairwise(cities)):
        wanted = request.on_the_way * (index == 0)
        stops = roads.stops_between(start, end, wanted)
        forced.update(() if wanted else stops)
        route += [*stops, end]
    destinations = tuple(route[bool(request.origin) : len(route) - bool(request.finish)])
    if destinations == request.destinations or len(destinations) > MAX_CITIES:
        return None
    nights = {city: count for city, count in forced.items() if destinations.count(city) == count}
    update = {"destinations": destinations, "ordered": True, "on_the_way": 0, "nights": nights | request.nights}
    added = listed((city for city in destinations if city not in request.destinations), MAX_CITIES)
    return Shaped(request.model_copy(update=update), f"The journey is broken in {added}.")


class _Roads:
    def __init__(self, request: Request, atlas: Atlas, limit: float | None) -> None:
        self.request, self.atlas, self.limit = request, atlas, limit

    def minutes(self, start: str, end: str) -> int | None:
        """Of the quickest leg that the traveller would take. Under a limit on driving, that is a road."""
        request = self.request
        modes = set(request.modes or (ROAD_MODES if self.limit else ())) - set(request.banned_modes)
        legs = self.atlas.legs(start, end, request.start, request.end)
        taken = (leg for leg in legs if leg.mode in modes or not (modes or leg.mode in request.banned_modes))
        return min((leg.minutes or 0 for leg in taken), default=None)

    def too_long(self, request: Request) -> bool:
        """Whether a road from one of its cities to the next is over the limit."""
        lengths = (self.minutes(start, end) or 0 for start, end in pairwise(_cities(request)))
        return self.limit is not None and max(lengths, default=0) > self.limit

    def _corridor(self, start: str, end: str) -> list[str]:
        """The cities with beds that lie on the way, by distance or, where positions are unknown, by time."""
        cities, direct = self.atlas.cities, self.minutes(start, end)
        whole = km_between(cities[start], cities[end])

        def detour(name: str) -> float:
            parts = (km_between(cities[start], cities[name]), km_between(cities[name], cities[end]))
            if whole and parts[0] is not None and parts[1] is not None:
                return (parts[0] + parts[1]) / whole
            there, onward = self.minutes(start, name), self.minutes(name, end)
            return (there + onward) / direct if there and onward and direct else _DETOUR

        taken = {start, end, self.request.origin, self.request.finish, *self.request.destinations}
        ranked = sorted((detour(name), name) for name in cities if name not in taken)
        return [name for longer, name in ranked[:_MOST_CITIES] if longer <= _DETOUR and self.atlas.has_beds(name)]

    def stops_between(self, start: str, end: str, wanted: int) -> list[str]:
        """The fewest, from `wanted` up, that keep to the limit, with the most even days. Empty if there are none."""
        if not wanted and self._effort(start, end) is not None:
            return []
        corridor, paths = self._corridor(start, end), [(0, [start])]
        for count in range(1, MAX_CITIES):
            paths = [path for city in corridor if (path := self._best_to(city, paths))]
            if count >= wanted and (whole := self._best_to(end, paths)):
                return whole[1][1:-1]
        return []

    def _effort(self, start: str, end: str) -> int | None:
        """The square of the time, so that two like days beat a short one and a long one."""
        minutes = self.minutes(start, end)
        return None if minutes is None or (self.limit and minutes > self.limit) else minutes**2

    def _best_to(self, city: str, paths: list[tuple[int, list[str]]]) -> tuple[int, list[str]] | None:
        steps = ((effort, path, self._effort(path[-1], city)) for effort, path in paths if city not in path)
        return min(((effort + step, [*path, city]) for effort, path, step in steps if step is not None), default=None)
