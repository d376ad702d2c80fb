"""What a place or a leg costs this party, by its own price or else by an estimate."""

from typing import TYPE_CHECKING

from triflow_graph.domain.money import Price
from triflow_graph.domain.party import by_age, with_children
from triflow_graph.domain.places import Leg, Meal, Place, km_between

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip


def place_price(trip: "Trip", place: Place, meal: Meal | None) -> Price:
    request = trip.request
    if place.price and place.child_price and request.children:
        return with_children(request, place.price, place.child_price)
    price = trip.adult_price(place)
    if meal and place.price is None and place.kind == "restaurant" and trip.is_light(meal):
        city = trip.world.cities[place.city]
        light = trip.world.estimates.light_price(meal, city.currency, city.country)
        price = light if light.cents < price.cents else price
    if request.child_ages and price.estimated and price.basis == "person" and place.kind != "lodging":
        return by_age(request, price)
    return price


def leg_price(trip: "Trip", leg: Leg) -> Price | None:
    if leg.price is not None:
        return leg.price
    towns, estimates = trip.world.towns, trip.world.estimates
    km = leg.km or km_between(towns[leg.origin], towns[leg.destination])
    return None if km is None else estimates.leg_price(leg, km, towns[leg.origin].currency)
