"""The ways of getting around that a pack's contents allow. What it does not hold is never imported."""

import weakref
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from triflow_graph.domain.facts import Moving
from triflow_graph.domain.hops import Hop
from triflow_graph.domain.places import Point
from triflow_graph.domain.travel import EstimatedTravel, Travel, VerifyRides
from triflow_graph.tools.pack.reader import Pack
from triflow_graph.tools.pack.streets import cities_with_streets, sheets_in

if TYPE_CHECKING:
    from triflow_graph.travel.timetable.town import TimetabledTravel
    from triflow_graph.travel.walking import Walking


def travel_in(pack: Pack, cities: Iterable[str]) -> Travel:
    """The best that the pack knows for those cities."""
    return _timetabled(pack) or _walks_and_rides(pack, cities)


def ride_verifier(pack: Pack) -> VerifyRides | None:
    """None if the pack has no local lines."""
    timetabled = _timetabled(pack)
    return timetabled.verify if timetabled else None


def _timetabled(pack: Pack) -> "TimetabledTravel | None":
    timetable = pack.timetable
    if timetable is None or not any(line.is_local for line in timetable.lines):
        return None
    from triflow_graph.travel.timetable.town import TimetabledTravel

    return pack.remembered(
        "local lines", lambda: TimetabledTravel(timetable, walking_in(pack), _walks_and_rides(pack, pack.cities))
    )


def _walks_and_rides(pack: Pack, cities: Iterable[str]) -> Travel:
    if not pack.has_timed_walks and cities_with_streets(pack).isdisjoint(cities):
        return EstimatedTravel()
    from triflow_graph.travel.walking import WalkOrRide

    return pack.remembered("walks and rides", lambda: WalkOrRide(walking_in(pack)))


def walk_tracer(pack: Pack, cities: Iterable[str]) -> Callable[[Point, Point, Moving], Hop] | None:
    """None if none of the cities has streets."""
    return None if cities_with_streets(pack).isdisjoint(cities) else partial(walking_in(pack).walk, traced=True)


def walking_in(pack: Pack) -> "Walking":
    """By an OSRM server's times, by the streets, or else by the estimate."""
    from triflow_graph.travel.streets.walks import StreetWalks
    from triflow_graph.travel.timed_walks import TimedWalks
    from triflow_graph.travel.walking import EstimatedWalks

    sheets = sheets_in(pack)
    walking: Walking = pack.remembered("street walks", lambda: StreetWalks(sheets)) if sheets else EstimatedWalks()
    return TimedWalks(partial(Pack.street_minutes, weakref.proxy(pack)), walking) if pack.has_timed_walks else walking
