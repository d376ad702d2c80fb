"""The ways of getting around that a pack's contents allow. What it does not hold is never imported."""

import weakref
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from triflow_graph.domain.facts import Moving
from triflow_graph.domain.hops import Hop
from triflow_graph.domain.places import METRO_STATION, City, Point
from triflow_graph.domain.travel import EstimatedTravel, Travel, VerifyRides
from triflow_graph.tools.pack.reader import Pack
from triflow_graph.tools.pack.streets import cities_with_streets, sheets_in

if TYPE_CHECKING:
    from triflow_graph.travel.tariff import TariffTravel
    from triflow_graph.travel.timetable.town import TimetabledTravel
    from triflow_graph.travel.walking import Walking

TARIFF_DATASET = "chinatravel"  # its cities come with formulas for every hop


def travel_in(pack: Pack, cities: Iterable[str]) -> Travel:
    """The best that the pack knows for those cities."""
    return _by_tariff(pack, cities) or _timetabled(pack) or _walks_and_rides(pack, cities)


def ride_verifier(pack: Pack, cities: Iterable[str]) -> VerifyRides | None:
    """None if the pack has no local lines."""
    lines = _by_tariff(pack, cities) or _timetabled(pack)
    return lines.verify if lines else None


def _by_tariff(pack: Pack, cities: Iterable[str]) -> "TariffTravel | None":
    if TARIFF_DATASET not in pack.datasets:
        return None
    known = [pack.cities[name] for name in cities if name in pack.cities]
    return tariff_travel(pack) if known and all(city.dataset == TARIFF_DATASET for city in known) else None


def tariff_travel(pack: Pack) -> "TariffTravel":
    """By the formulas, on the metro stations of the cities that have them."""
    from triflow_graph.travel.tariff import TariffTravel

    def metros() -> dict[City, list[Point]]:
        cities = (city for city in pack.cities.values() if city.dataset == TARIFF_DATASET)
        return {city: [p for p in pack.places(city.name, "hub") if p.category == METRO_STATION] for city in cities}

    return pack.remembered("tariff", lambda: TariffTravel(metros()))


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
