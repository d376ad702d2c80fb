"""Rules about where things are: real places, a sound route, the right city, and ways between."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from triflow_graph.constraints.base import Constraint, Fault
from triflow_graph.domain.clock import day_text, minute_of
from triflow_graph.domain.itinerary import Check, Day, Item, Itinerary
from triflow_graph.domain.places import Leg, Mode
from triflow_graph.domain.request import Request
from triflow_graph.domain.terms import CompatibleModes, LegFilter, Term
from triflow_graph.domain.trip import Trip
from triflow_graph.text.lists import listed

_PLACE_KIND = {"stay": "lodging", "meal": "restaurant", "visit": "sight"}


def first_city(itinerary: Itinerary) -> str | None:
    """Where the party is as the trip begins."""
    leg = next(itinerary.items("leg"), None)
    return leg.origin if leg else next((item.city for item in itinerary.items() if item.city), None)


def cities_visited(itinerary: Itinerary, trip: Trip) -> list[str]:
    """In order, without the origin at the start and the finish at the end."""
    # A day with no room for any stop is still spent in the destination.
    first = first_city(itinerary) or next(iter(trip.request.destinations), None)
    cities = [first, *(leg.destination for leg in itinerary.items("leg"))]
    if cities[0] == trip.request.origin:
        del cities[0]
    if cities and cities[-1] in (trip.request.origin, trip.request.finish):
        del cities[-1]
    return [city for city in cities if city]


def bases_visited(itinerary: Itinerary, trip: Trip) -> list[str]:
    """The same, without the day trips that were asked for."""
    outings, bases = [city for city, _ in trip.day_trips], list[str]()
    for city in cities_visited(itinerary, trip):
        if len(bases) > 1 and bases[-2] == city and bases[-1] in outings:
            outings.remove(bases.pop())
        else:
            bases.append(city)
    return bases


class WithinSandbox(Constraint):
    """Every place and leg is a row of the data. The solver picks only rows, so it needs no terms."""

    name = "within_sandbox"

    def blames(self, item: Item, check: Check) -> bool:
        return not item.source or item.source in check.items

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        faults = (fault for day in itinerary.days for item in day.items for fault in self._faults(item, day, trip))
        return self.verdict("every place and leg is in the data", faults)

    @staticmethod
    def _faults(item: Item, day: Day, trip: Trip) -> Iterator[Fault]:
        if item.kind == "leg":
            leg = trip.world.legs.get(item.source or "")
            if leg is None or (leg.origin, leg.destination) != (item.origin, item.destination):
                yield Fault(f"{item.name} is not in the data", item.source)
            elif not leg.runs_on(day.date):
                yield Fault(f"{item.name} does not run on {day_text(day.date)}", leg.id)
            elif item.start and leg.depart is not None and minute_of(item.start) != leg.depart:
                yield Fault(f"{item.name} does not leave at {item.start:%H:%M}", leg.id)
        elif item.kind in _PLACE_KIND:
            place = trip.world.places.get(item.source or "")
            if place is None:
                yield Fault(f"{item.name} is not in the data", item.source)
            elif (place.kind == "lodging") != (item.kind == "stay"):
                yield Fault(f"{item.name} is a {place.kind}, not a {_PLACE_KIND[item.kind]}", place.id)


class CityRoute(Constraint):
    """The route search builds only such routes, from the same request."""

    name = "city_route"
    remedy = "replan"

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        request = trip.request
        route = " → ".join(filter(None, (request.origin, *cities_visited(itinerary, trip), request.finish)))
        faults = [*self._legs(itinerary, request), *self._cities(bases_visited(itinerary, trip), trip)]
        return self.verdict(route, [*faults, *self._nights(itinerary, request)])

    @staticmethod
    def _legs(itinerary: Itinerary, request: Request) -> Iterator[Fault]:
        legs = list(itinerary.items("leg"))
        if request.origin and not (legs and legs[0].origin == request.origin):
            yield Fault(f"the trip does not start from {request.origin}")
        if request.finish and not (legs and legs[-1].destination == request.finish):
            yield Fault(f"the trip does not {'end in' if request.ends_in else 'return to'} {request.finish}")
        if request.origin and request.one_way and legs and legs[-1].destination == request.origin:
            yield Fault(f"the trip is one way, but returns to {request.origin}")
        for before, after in pairwise(legs):
            if before.destination != after.origin:
                yield Fault(f"{after.name} leaves {after.origin}, but the party is in {before.destination}")

    @staticmethod
    def _cities(cities: list[str], trip: Trip) -> Iterator[Fault]:
        request = trip.request
        for position, city in enumerate(cities):
            if cities[:position].count(city) >= max(1, request.destinations.count(city)):
                yield Fault(f"{city} is visited twice")
            elif city not in trip.stopovers:
                yield Fault(f"{city} is not in {request.region}" if request.region else f"{city} was not asked for")
        if missing := [city for city in request.destinations if city not in cities]:
            yield Fault(f"the trip misses {listed(missing)}", amount=len(missing))
        elif request.ordered and tuple(c for c in cities if c in request.destinations) != request.destinations:
            yield Fault("the cities are not in the order asked for")

    @staticmethod
    def _nights(itinerary: Itinerary, request: Request) -> Iterator[Fault]:
        for city, asked in request.nights.items():
            if (nights := sum(stay.city == city for stay in itinerary.items("stay"))) != asked:
                yield Fault(f"{nights} nights in {city}, not {asked}")


class WithinCurrentCity(Constraint):
    """The solver fills each stay from its own city, so it needs no terms."""

    name = "within_current_city"
    remedy = "retime"

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        faults, here = [], first_city(itinerary)
        for number, day in enumerate(itinerary.days, 1):
            today = {here, *(leg.destination for leg in day.of_kind("leg"))}
            for item in day.items:
                if item.kind == "leg":
                    here = item.destination
                elif place := trip.world.places.get(item.source or ""):
                    # With no clock, a stop on a travel day may be at either end.
                    either_end = item.start is None and item.kind != "stay"
                    if place.city != here and not (either_end and place.city in today):
                        message = f"{item.name} is in {place.city}, but on day {number} the party is in {here}"
                        faults.append(Fault(message, place.id))
        return self.verdict("every stop is in the city where the party is", faults)


class NonConflictingTransport(Constraint):
    """A party that drives has its car with it all the way."""

    name = "non_conflicting_transport"
    groups: tuple[frozenset[Mode], ...] = (
        frozenset({"flight", "train", "coach", "ferry", "taxi"}),
        frozenset({"drive", "ferry"}),
    )

    def applies(self, trip: Trip) -> bool:
        return bool(trip.request.origin or trip.request.finish or trip.request.stops > 1 or trip.day_trips)

    def compile(self, trip: Trip) -> Iterable[Term]:
        yield CompatibleModes(self.groups)

    def blames(self, item: Item, check: Check) -> bool:
        return item.kind == "leg"

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        modes = {leg.mode for leg in itinerary.items("leg") if leg.mode}
        mixed = not any(modes <= group for group in self.groups)
        faults = [Fault(f"driving is mixed with {listed(sorted(modes - self.groups[1]))}")] if mixed else []
        return self.verdict("no car is left behind", faults)


class Transportation(Constraint):
    name = "transportation"

    def applies(self, trip: Trip) -> bool:
        return bool(trip.request.banned_modes or trip.request.modes)

    @staticmethod
    def _allows(leg: Leg | Item, trip: Trip) -> bool:
        request = trip.request
        if leg.mode in request.banned_modes:
            return False
        # People who fly somewhere do not mean to fly on their days out from it.
        is_outing = any(city in (leg.origin, leg.destination) for city, _ in trip.day_trips)
        return not request.modes or leg.mode in request.modes or (is_outing and set(request.modes) == {"flight"})

    def compile(self, trip: Trip) -> Iterable[Term]:
        yield LegFilter(lambda departure: self._allows(departure.leg, trip))

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        faults = (
            Fault(f"{leg.name} goes by {leg.mode}, which was ruled out", leg.source)
            for leg in itinerary.items("leg")
            if not self._allows(leg, trip)
        )
        return self.verdict("every leg goes by an allowed mode", faults)
