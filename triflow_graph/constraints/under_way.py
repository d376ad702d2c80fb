"""The rules for a trip that has begun: its past stays, and the rest starts from where the party is."""

from collections.abc import Iterator

from triflow_graph.constraints.base import Constraint, Fault
from triflow_graph.constraints.completeness import CompleteInformation
from triflow_graph.constraints.spatial import CityRoute, WithinCurrentCity
from triflow_graph.constraints.temporal import Timing
from triflow_graph.domain.clock import minute_of, wall_minute
from triflow_graph.domain.gates import terminal
from triflow_graph.domain.hops import fastest_minutes
from triflow_graph.domain.itinerary import Check, Itinerary
from triflow_graph.domain.places import km_between
from triflow_graph.domain.progress import Progress
from triflow_graph.domain.terms import Departure, Filter, LegFilter, Term
from triflow_graph.domain.trip import Trip
from triflow_graph.text.names import fold

_OF_THE_WHOLE_TRIP = (CityRoute, WithinCurrentCity, CompleteInformation)


class UnderWay(Constraint):
    name = "under_way"
    remedy = "replan"

    def __init__(self, progress: Progress) -> None:
        self.progress = progress

    def compile(self, trip: Trip) -> Iterator[Term]:
        seen = {(item.city, fold(item.name)) for item in self.progress.items("visit", "meal")}
        yield Filter("sight", lambda place: (place.city, fold(place.name)) not in seen)
        yield Filter("restaurant", lambda place: (place.city, fold(place.name)) not in seen)
        yield LegFilter(lambda departure: self._can_be_taken(departure, trip))

    def _can_be_taken(self, departure: Departure, trip: Trip) -> bool:
        """One that has gone only if the party took it, and any other only if it can get there."""
        progress, leg, date = self.progress, departure.leg, departure.date or self.progress.today
        if progress.has_left(date, departure.minute):
            taken = (item.start for item in progress.items_on(date) if item.kind == "leg")
            return any(start and minute_of(start) == departure.minute for start in taken)
        is_from_here = date == progress.today and leg.origin == progress.city
        way_there = trip.hop(trip.position, terminal(trip, leg, "start")).minutes if is_from_here else 0
        least_buffer = trip.policy.buffer_before.get(leg.mode, 0) // 2
        return departure.minute >= progress.free_minute(date) + way_there + least_buffer

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        progress = self.progress
        past, rest = progress.split(itinerary)
        kept = {(item.name, item.start) for item in past.items()}
        stops = progress.items("leg", "meal", "visit", "event")
        faults = [
            Fault(f"{one.name} is past, but not in the plan") for one in stops if (one.name, one.start) not in kept
        ]
        return self.verdict(f"the rest starts at {progress.words()}", [*faults, *self._too_soon(rest, trip)])

    def _too_soon(self, rest: Itinerary, trip: Trip) -> Iterator[Fault]:
        today = self.progress.today
        for item in rest.items("leg", "meal", "visit", "event"):
            place = trip.world.places.get(item.source or "")
            km = km_between(trip.position, place) if place and trip.position else None
            earliest = self.progress.free_minute(today) + (fastest_minutes(km) if km else 0)
            if item.start and (early := earliest - wall_minute(item.start, today)) > 0:
                yield Fault(f"{item.name} starts before the party can be there", item.source, early)
            return  # the way to each later stop is the business of `timing`


def check_what_is_left(constraint: Constraint, itinerary: Itinerary, trip: Trip, progress: Progress) -> Check:
    """A breach that lies wholly in the past cannot be mended, so the rest is judged alone."""
    whole = constraint.check(itinerary, trip)
    if not whole.breached or isinstance(constraint, (*_OF_THE_WHOLE_TRIP, UnderWay)):
        return whole
    past, rest = (constraint.check(part, trip) for part in progress.split(itinerary))
    # The way from the last stop to the next is not the plan's, since the party has said where it is.
    is_bygone = whole.amount <= past.amount or isinstance(constraint, Timing)
    if rest.breached or not is_bygone:
        return rest if rest.breached and set(rest.items) < set(whole.items) else whole
    return rest.model_copy(update={"message": f"from now on, {rest.message}"})
