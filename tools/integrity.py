"""Validation and de-duplication of retrieved rows: geometry, time windows and prices."""

from collections.abc import Iterable, Sequence

from triflow_graph.bulk import bulk_loading
from triflow_graph.domain.clock import DAY, instant, minutes_between
from triflow_graph.domain.estimates import Estimates, default_estimates
from triflow_graph.domain.money import Exchange, Price, Rate
from triflow_graph.domain.places import City, Leg, Place, PlaceKind, km_between
from triflow_graph.domain.policy import REALISTIC, Policy
from triflow_graph.domain.world import LegsAndRides, World
from triflow_graph.text.names import fold
from triflow_graph.tools.live.joining import for_the_party, live_facts
from triflow_graph.tools.lookups.receipts import PLACE_KINDS, Receipt
from triflow_graph.tools.pack.reader import Pack
from triflow_graph.tools.pack.travel import ride_verifier, travel_in, walk_tracer
from triflow_graph.tools.scope import Scope

_FARTHEST_KM = 150
_SURELY_NEAR_DEGREES = 1.3  # under 150 km anywhere, and quicker to test
_SAME_SPOT_KM = 0.15
_SURELY_APART_DEGREES = 0.002  # of latitude, which is further than that

Screened = tuple[dict[str, Place], dict[str, str]]  # places by id, and the fault of each that has one


def build_world(
    pack: Pack,
    receipts: Sequence[Receipt],
    rates: Iterable[Rate] = (),
    estimates: Estimates | None = None,
    policy: Policy = REALISTIC,
) -> World:
    """The rows that the receipts stand for, and no others. `rates` outrank the pack's."""
    cities = {city.name: city for receipt in receipts for city in receipt.cities(pack)}
    places, faults = _places(pack, receipts, cities)
    live = [receipt.kept for receipt in receipts if receipt.is_live and receipt.kept]
    facts = live_facts(live) if live else None
    quotes, people = facts.quotes if facts else {}, receipts[0].scope.people if receipts else 1
    for place in (place for rows in live for place in rows.places if place.city in cities):
        places[place.id] = for_the_party(place, quotes.get(place.id), people)
        if fault := _place_fault(place, cities[place.city]):
            faults[place.id] = fault
    legs: dict[str, Leg] = {}
    towns = _towns(pack, receipts) | cities if policy.most_changes else cities
    for receipt in receipts:
        for leg in receipt.legs(pack, policy):
            if leg.origin in towns and leg.destination in towns:
                legs[leg.id] = for_the_party(leg, quotes.get(leg.id), people) if quotes else leg
                if fault := _leg_fault(leg, towns, receipt.scope):
                    faults[leg.id] = fault
    timetable = next(filter(None, (receipt.ways(pack, policy) for receipt in receipts)), None)
    ends = {end for leg in legs.values() for end in (leg.origin, leg.destination)}
    return World(
        cities,
        places,
        LegsAndRides(legs, timetable) if timetable else legs,
        set_aside=faults,
        exchange=Exchange((*rates, *pack.rates, *(rate for rows in live for rate in rows.rates))),
        estimates=estimates or default_estimates(),
        travel=travel_in(pack, cities),
        verify_rides=ride_verifier(pack, cities),
        trace_walk=walk_tracer(pack, cities),
        locate_address=pack.locate_address,
        datasets=pack.datasets | {one.kept.source.id: one.kept.source for one in receipts if one.kept},
        junctions={name: towns[name] for name in sorted(ends - cities.keys())},
        timetable=timetable,
        live=facts,
    )


def _towns(pack: Pack, receipts: Sequence[Receipt]) -> dict[str, City]:
    """All that a leg may name."""
    return {town.name: town for one in receipts if one.kept for town in one.kept.cities} | pack.cities


def _places(pack: Pack, receipts: Sequence[Receipt], cities: dict[str, City]) -> Screened:
    """A place that two cities share belongs to the first."""
    places: dict[str, Place] = {}
    faults: dict[str, str] = {}
    by_lookup: dict[str, Receipt] = {receipt.lookup: receipt for receipt in receipts}
    for city in cities.values():
        for lookup, kind in PLACE_KINDS.items():
            receipt = by_lookup.get(lookup)
            if receipt is None or city.name not in receipt.scope.stopovers:
                continue
            if receipt.is_in_pack(city.name):
                rows, at_fault = _screened_in_pack(pack, city, kind)
            else:
                rows, at_fault = _screened(receipt.places(pack, city.name), city)
            shared = rows.keys() & places.keys()
            faults |= {one: fault for one, fault in at_fault.items() if one not in shared}
            places |= {one: place for one, place in rows.items() if one not in shared} if shared else rows
    return places, faults


def _screened_in_pack(pack: Pack, city: City, kind: PlaceKind) -> Screened:
    """An open pack never changes."""
    return pack.remembered((city, kind), lambda: _screened(pack.places(city.name, kind), city))


@bulk_loading()
def _screened(rows: Iterable[Place], city: City) -> Screened:
    places: dict[str, Place] = {}
    faults: dict[str, str] = {}
    twins: dict[object, list[Place]] = {}
    for place in rows:
        if places.setdefault(place.id, place) is not place:
            continue
        alike = twins.setdefault((fold(place.name), place.price, place.room_type), [])
        if fault := _place_fault(place, city):
            faults[place.id] = fault
        elif alike and _shares_a_spot(place, alike):
            faults[place.id] = "duplicate"
        else:
            alike.append(place)
    return places, faults


def _shares_a_spot(place: Place, twins: list[Place]) -> bool:
    """One with no position may be anywhere. A chain has many outlets, so latitude rules out most of them first."""
    if (lat := place.lat) is None:
        return True
    level = [twin for twin in twins if twin.lat is None or abs(twin.lat - lat) < _SURELY_APART_DEGREES]
    return any((km_between(place, twin) or 0) < _SAME_SPOT_KM for twin in level)


def _price_fault(price: Price | None) -> str | None:
    return "impossible price" if price and (price.cents < 0 or price.capacity < 1) else None


def _place_fault(place: Place, city: City) -> str | None:
    if not place.name.strip():
        return "no name"
    if place.lat is not None and place.lon is not None:
        if not (-90 <= place.lat <= 90 and -180 <= place.lon <= 180):
            return "impossible position"
        is_near = abs(place.lat - (city.lat or 0)) + abs(place.lon - (city.lon or 0)) < _SURELY_NEAR_DEGREES
        if not is_near and (km_between(place, city) or 0) > _FARTHEST_KM:
            return "far from its city"
    if place.visit_minutes is not None and not 0 < place.visit_minutes <= DAY:
        return "impossible visit length"
    return _price_fault(place.price)


def _leg_fault(leg: Leg, cities: dict[str, City], scope: Scope) -> str | None:
    minutes = leg.minutes
    if minutes is None and leg.depart is not None and leg.arrive is not None:
        date = leg.first_date or scope.first
        start = instant(date, leg.depart, cities[leg.origin].zone)
        minutes = minutes_between(start, instant(date, leg.arrive, cities[leg.destination].zone))
    if minutes is None:
        return "no travel time"
    if minutes <= 0 or not 0 <= (leg.depart or 0) < DAY:
        return "impossible times"
    return _price_fault(leg.price)
