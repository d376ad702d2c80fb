"""How much of a budget to leave unspent, where prices are guesses."""

from triflow_graph.domain.long_visits import is_long
from triflow_graph.domain.money import to_cents
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.taste.base import A_SAMPLE

MARGIN_GAIN = 6.0  # for keeping the margin: more than a finer bed or one more ticket, less than the meals
_MARGIN = 0.08


def budget_margin(trip: Trip) -> int:
    """Hundredths of the budget to leave unspent, if a plan can, for estimates and for meals with no price."""
    if trip.request.budget is None or not trip.policy.is_lifelike:
        return 0
    samples = (
        trip.world.places_in(city, kind)[:A_SAMPLE] for city in trip.stopovers for kind in ("restaurant", "lodging")
    )
    guessed = [place.price is None or place.price.estimated for sample in samples for place in sample]
    for_estimates = _MARGIN * to_cents(trip.request.budget) * sum(guessed) / max(1, len(guessed))
    return round(for_estimates + _for_meals_at_sights(trip))


def _for_meals_at_sights(trip: Trip) -> int:
    """An estimated meal for each sight that was asked for and takes most of a day."""
    cents = 0
    for place in (trip.world.places[one] for one in trip.requested):
        if place.kind == "sight" and is_long(trip, trip.world.estimates.visit_length(place)):
            for table in trip.world.places_in(place.city, "restaurant")[:1]:
                cents += trip.cents(trip.world.estimates.plain_price(table, trip.adult_price(table).currency))
    return cents


def margin_penalty(trip: Trip, left: float) -> float:
    """For a plan that eats into the margin, in step with how far. `left` is the hundredths that it leaves unspent."""
    margin = budget_margin(trip)
    if not margin:
        return 0
    return MARGIN_GAIN * min(1, max(0, 1 - left / margin))
