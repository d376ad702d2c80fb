"""Which constraints bind a trip."""

from collections.abc import Iterable

from triflow_graph.constraints import budget, live, preference, spatial, temporal
from triflow_graph.constraints.base import Constraint
from triflow_graph.constraints.completeness import CompleteInformation
from triflow_graph.constraints.local_rides import LocalRides
from triflow_graph.constraints.stated import stated_constraints
from triflow_graph.constraints.under_way import UnderWay, check_what_is_left
from triflow_graph.domain.itinerary import Check, Itinerary
from triflow_graph.domain.trip import Trip

BUILT_IN: tuple[Constraint, ...] = (
    spatial.WithinSandbox(),
    spatial.WithinCurrentCity(),
    spatial.CityRoute(),
    preference.DiverseRestaurants(),
    preference.DiverseAttractions(),
    spatial.NonConflictingTransport(),
    temporal.MinimumNights(),
    budget.Budget(),
    budget.BudgetWithNoRate(),
    preference.RoomRule(),
    preference.RoomTypeRule(),
    preference.Cuisine(),
    spatial.Transportation(),
    temporal.Timing(),
    LocalRides(),
    temporal.OpeningHours(),
    temporal.ClosingDays(),
    temporal.DrivingLimit(),
    temporal.TravellerHours(),
    budget.MealPrice(),
    preference.HotelClassRule(),
    preference.DietRule(),
    preference.Wheelchair(),
    preference.Avoid(),
    preference.MustSee(),
    preference.Interests(),
    preference.Pinned(),
    live.FairWeather(),
    live.QuotedRooms(),
    live.Availability(),
)


def constraints_for(trip: Trip, extra: Iterable[Constraint] = ()) -> list[Constraint]:
    binding = [constraint for constraint in (*BUILT_IN, *stated_constraints(trip), *extra) if constraint.applies(trip)]
    if trip.request.progress:
        binding.append(UnderWay(trip.request.progress))
    return [CompleteInformation(binding), *binding]


def check_all(itinerary: Itinerary, trip: Trip, constraints: Iterable[Constraint]) -> tuple[Check, ...]:
    if progress := trip.request.progress:
        return tuple(check_what_is_left(constraint, itinerary, trip, progress) for constraint in constraints)
    return tuple(constraint.check(itinerary, trip) for constraint in constraints)
