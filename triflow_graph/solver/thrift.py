"""What a price takes from a choice, for a party that asks to spend as little as it can."""

from triflow_graph.domain.places import Leg, Place
from triflow_graph.domain.trip import Trip

# For each plain meal's worth of money. A ticket or a fare weighs less, since it buys more of the trip.
_FOR_A_MEAL_S_WORTH = {"sight": 2.5, "restaurant": 4.0, "lodging": 4.0, "leg": 3.0}
_A_FAIR_PRICE = {"restaurant": 0.5, "lodging": 1.0}  # in such meals. Or the party would rather go without.


def price_penalty(trip: Trip, row: Place | Leg) -> float:
    if not trip.is_thrifty:
        return 0
    kind, city = (row.kind, row.city) if isinstance(row, Place) else ("leg", row.destination)
    meals = trip.cents(trip.price(row)) / max(1, _plain_meal(trip, city))
    return _FOR_A_MEAL_S_WORTH.get(kind, 0) * (meals - _A_FAIR_PRICE.get(kind, 0))


def _plain_meal(trip: Trip, city: str) -> int:
    """In hundredths, for the whole party."""
    table = Place(id="", dataset="", kind="restaurant", city=city, name="")
    return trip.cents(trip.world.estimates.plain_price(table, trip.currency))
