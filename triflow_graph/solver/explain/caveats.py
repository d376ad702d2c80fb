"""What a traveller should know about a plan: what to confirm, and which rates it used."""

import datetime as dt
from collections.abc import Iterator

from triflow_graph.constraints.temporal import OpeningHours
from triflow_graph.domain.hops import ESTIMATED, NO_SERVICE
from triflow_graph.domain.hours import is_holiday
from triflow_graph.domain.itinerary import Check, Itinerary
from triflow_graph.domain.marks import BY_BOAT
from triflow_graph.domain.money import Rate, format_money
from triflow_graph.domain.names import has_theme, is_called
from triflow_graph.domain.openings import OPEN_AIR, has_a_door
from triflow_graph.domain.outings import is_a_boat_trip
from triflow_graph.domain.places import MAIN_SIGHT, Leg, Place
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.explain.coverage import data_notes
from triflow_graph.solver.grounds import UNDER_ONE_ROOF
from triflow_graph.solver.problem import Problem
from triflow_graph.text.lists import listed
from triflow_graph.text.names import fold

_A_GUESS = " it counts as an estimate"
_ALWAYS_BUSY, _OFTEN_BUSY, _HOURS_LONG = 0.92, 0.75, 150  # in prominence, and in minutes
_MOST_TO_RESERVE = 4
_OPEN_TO_ALL = OPEN_AIR | {"street", "bridge", "neighbourhood", "market", "cemetery"}


def rows_used(trip: Trip, itinerary: Itinerary) -> list[Place | Leg]:
    world = trip.world
    rows = (world.places.get(item.source or "") or world.legs.get(item.source or "") for item in itinerary.items())
    return [row for row in rows if row]


def rates_used(trip: Trip, itinerary: Itinerary) -> tuple[Rate, ...]:
    prices = [trip.price(row) for row in rows_used(trip, itinerary)]
    prices += [trip.ride_fare(item.city) for item in itinerary.items("transfer") if item.estimated and item.city]
    if verify := trip.world.verify_rides:
        ridden = (item for item in itinerary.items("transfer") if item.steps and not item.estimated)
        prices += [trip.transit_fare(item.city, verify(item.steps, None, None).fare) for item in ridden if item.city]
    paths = (trip.world.exchange.path(price.currency, trip.currency) for price in prices if price and price.cents)
    return tuple(dict.fromkeys(rate for path in paths for rate in path))


def to_confirm(problem: Problem, itinerary: Itinerary, checks: tuple[Check, ...]) -> tuple[str, ...]:
    """What the data cannot vouch for, the most pressing first."""
    trip = problem.trip
    if not trip.policy.real_clock:
        return ()
    return (
        *_namesakes(trip, itinerary),
        *data_notes(trip, itinerary),
        *_boats(trip, itinerary),
        *_tickets(trip, itinerary),
        *_reservations(trip, itinerary),
        *_beyond_the_timetable(itinerary),
        *_unknown_hours(trip, itinerary, checks),
        *_holidays(trip, itinerary),
        *_changes(itinerary),
        *_quotes(trip, itinerary),
        *_bookings(itinerary),
        *_beyond_the_streets(itinerary),
        *_prices(itinerary),
        *_doubts(problem, checks),
    )


def _namesakes(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    """A park that the data lacks may have lent its name to a zoo."""
    visited = {item.source for item in itinerary.items("visit")}
    for words in trip.request.must_see:
        kind = fold(words).rpartition(" ")[2]
        for place in trip.named(words) if kind in trip.world.estimates.visit_minutes else ():
            names = [fold(name) for name in (place.name, place.title, *place.aliases) if name]
            is_other = not any(name.endswith(kind) or f"{kind} of " in name for name in names)
            if place.id in visited and is_other and is_called(place, words) and not has_theme(place, words):
                yield f'The data has no place called just "{words}", so it is taken to be {place.name}.'


def _boats(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    places = (row for row in rows_used(trip, itinerary) if isinstance(row, Place) and BY_BOAT in row.extra)
    if names := [place.title or place.name for place in places]:
        yield (
            f"The ferry to {listed(names)}, which the map puts on an island: look up its quay, its last sailing and "
            "its ticket, and book ahead. The way there, its time and its fare are guesses."
        )


def _tickets(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    places = trip.world.places
    visits = [(item, place) for item in itinerary.items("visit") if (place := places.get(item.source or ""))]
    if tours := [item.title or item.name for item, place in visits if place.category == "excursion"]:
        yield f"A ticket and a departure time for {listed(tours)}: the data has no sailings, and they can sell out."
    unpriced = ((item, place) for item, place in visits if item.estimated and not item.cost)
    if names := [item.title or item.name for item, place in unpriced if _may_well_charge(place)]:
        yield f"Entry to {listed(names)}: the data gives no fee, but famous places of worship often charge visitors."


def _reservations(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    progress = trip.request.progress
    ahead = (item for item in itinerary.items("visit") if not (progress and progress.holds(item)))
    sights = (trip.world.places.get(item.source or "") for item in ahead if item.source not in trip.booked)
    in_demand = [sight for sight in sights if sight and _may_sell_out(trip, sight)]
    in_demand.sort(key=lambda sight: (sight.id not in trip.requested, -(sight.prominence or 0)))
    if names := [sight.title or sight.name for sight in in_demand[:_MOST_TO_RESERVE]]:
        yield f"Entry to {listed(names)}: reserve ahead if you can. Such sights may sell out or admit only by booking."


def _may_sell_out(trip: Trip, sight: Place) -> bool:
    """It has a door, and is world famous or takes hours. A trip by boat has a note of its own."""
    has_a_fee = bool(sight.price and sight.price.cents)
    if is_a_boat_trip(sight) or (sight.category in _OPEN_TO_ALL and not has_a_fee):
        return False
    if not (sight.category in UNDER_ONE_ROOF or has_a_door(trip, sight)):
        return False
    fame = sight.prominence or 0
    return fame >= _ALWAYS_BUSY or (fame >= _OFTEN_BUSY and trip.world.estimates.minutes_there(sight) >= _HOURS_LONG)


def _may_well_charge(place: Place) -> bool:
    return place.category in ("church", "place_of_worship") and (place.prominence or 0) >= MAIN_SIGHT


def _beyond_the_timetable(itinerary: Itinerary) -> Iterator[str]:
    unserved = (item for item in itinerary.items("transfer") if NO_SERVICE in (item.why or ""))
    if ways := [f"from {item.origin} to {item.destination}" for item in unserved]:
        yield f"The way {listed(ways)}: the timetable has none, so the time and the fare are guesses."


def _unknown_hours(trip: Trip, itinerary: Itinerary, checks: tuple[Check, ...]) -> Iterator[str]:
    doubted = (check for check in checks if check.rule == OpeningHours.name and check.verdict == "unverified")
    unsure = {one for check in doubted for one in check.items}
    unknown = [
        trip.world.places[item.source or ""] for item in itinerary.items("visit", "meal") if item.source in unsure
    ]
    if unknown:
        # A shut museum spoils a day; a square is seldom shut.
        names = (place.name for place in sorted(unknown, key=lambda place: place.category in OPEN_AIR))
        yield f"Opening hours of {listed(names, 6)}: the data has none."


def _holidays(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    places = trip.world.places
    for day in itinerary.days:
        cities = {places[item.source or ""].city for item in day.items if item.source in places}
        if any(is_holiday(trip.world.cities[city], day.date) for city in cities):
            yield f"{day.date.day} {day.date:%B} is a public holiday, when hours often differ."


def _changes(itinerary: Itinerary) -> Iterator[str]:
    changes = [(leg, leg.change) for leg in itinerary.items("leg") if leg.change]
    if nights := [change.place for _, change in changes if change.overnight]:
        yield f"A bed for the overnight change at {listed(nights)}, if you want one: none is planned or priced."
    if flights := [change.place for leg, change in changes if leg.mode == "flight" and not leg.quoted]:
        yield f"The connection at {listed(flights)}: on separate tickets, allow more time to collect and check bags."


def _quotes(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    live, progress = trip.world.live, trip.request.progress
    if live is None:
        return
    ahead = {i.source: i for i in itinerary.end_to_end().items("leg", "stay") if not (progress and progress.holds(i))}
    if names := [item.name for item in ahead.values() if item.source in live.withdrawn]:
        yield f"{listed(names)}: not offered when the service was asked again, so perhaps no longer to be had."
    for item in ahead.values():
        if item.quoted is None:
            continue
        quote, has_expired = item.quoted, item.quoted.expires <= live.as_of
        price = format_money(quote.total, quote.currency)
        if quote.at_the_desk:
            price += f", of which {format_money(quote.at_the_desk, quote.currency)} is paid at the desk,"
        fetched, expires = (f"{one.astimezone(dt.UTC):%Y-%m-%d %H:%M} UTC" for one in (quote.fetched, quote.expires))
        standing = f"It expired at {expires}" if has_expired else f"It expires at {expires}"
        if item.source in live.withdrawn:
            standing = f"It was not repeated, so{_A_GUESS}"
        elif item.estimated:
            standing += (", so" if has_expired else ", but is for other nights or another party, so") + _A_GUESS
        yield f"{item.name}: {quote.source} quoted {price} at {fetched}. {standing}. Nothing is booked."


def _bookings(itinerary: Itinerary) -> Iterator[str]:
    if beds := [item.title or item.name for item in itinerary.items("stay") if not (item.pinned or item.quoted)]:
        yield f"A room at {listed(beds)}: nothing is booked, and availability is not in the data."
    if legs := [item.name for item in itinerary.items("leg") if item.number]:
        yield f"Times and tickets for {listed(legs)}."


def _beyond_the_streets(itinerary: Itinerary) -> Iterator[str]:
    walks = [item for item in itinerary.items("transfer") if item.mode == "walk"]
    mapped = {walk.city for walk in walks if walk.path}
    if guessed := [walk.destination or walk.name for walk in walks if walk.city in mapped and walk.source == ESTIMATED]:
        why = "they go beyond the streets in the data, or were planned without them"
        yield f"The walks to {listed(guessed)} are estimates: {why}."


def _prices(itinerary: Itinerary) -> Iterator[str]:
    if guessed := sum(item.estimated for item in itinerary.items()):
        yield f"Prices: {guessed} of them {'are estimates, not quotes' if guessed > 1 else 'is an estimate'}."
    if unpriced := [item.name for item in itinerary.items() if item.cost is None and item.kind != "transfer"]:
        yield f"The price of {listed(unpriced)}, which is not in the total."
    if any(item.cost is None for item in itinerary.items("transfer")):
        yield "Local fares, some of which are not in the total."


def _doubts(problem: Problem, checks: tuple[Check, ...]) -> Iterator[str]:
    for check in checks:
        rule = problem.rule_behind(check)
        if check.verdict == "unverified" and check.message and (rule is None or rule.doubts_to_confirm):
            yield f"{check.message[0].upper()}{check.message[1:]}."
