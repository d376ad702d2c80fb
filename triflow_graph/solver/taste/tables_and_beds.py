"""Which tables and beds suit the city and the budget."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

import numpy as np

from triflow_graph.domain.dining import everyday_kind, is_an_ordinary_table, serves_local_food
from triflow_graph.domain.marks import has_chains_marked
from triflow_graph.domain.money import to_cents
from triflow_graph.domain.names import has_theme
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.dishes import lesser_house_penalties
from triflow_graph.solver.gains import (
    CHAIN_PENALTY,
)
from triflow_graph.solver.taste.base import A_SAMPLE, Weighed, as_a_budget
from triflow_graph.text.names import fold

_OUTLETS_OF_A_CHAIN = 3
_SAME_FOOD_AGAIN = 1.0
_USUAL_IN_A_LIST = 1 / 3  # a quantile
_A_BITE = 0.15  # times the usual price: so little buys no meal
_DEAR = 1.25  # times the city's usual price
_DEARNESS_PENALTY = {"lodging": 1.2, "restaurant": 0.8}  # for each usual price beyond that
_TOO_CHEAP = {"lodging": 0.7, "restaurant": 0.4}  # times the estimate
_TOO_CHEAP_PENALTY = 0.6
_BED_SHARE = 0.4  # of the budget
_BED_SHARE_PENALTY = 8.0
# By what usual meals take of the money that a usual bed leaves, the gain of a free one.
_THRIFT_AT_TABLE = ((0.55, 0.85), (0, 4))
_THRIFT_WITH_NO_FIGURE = 2.0  # that gain, for a party that asks for a cheap bed and names no budget
_ABOVE_THE_CHEAPEST = 3.0  # for a bed at twice its price


def prefer_houses_known_for_a_dish(tables: Sequence[Weighed], trip: Trip) -> None:
    penalties = lesser_house_penalties([one.place for one in tables], trip)
    for one in tables if penalties else ():
        one.gain -= penalties.get(one.place.id, 0)


def put_chains_last(tables: list[Weighed]) -> None:
    """Where the data does not mark them, they are known by their many outlets."""
    unsorted = [one for one in tables if not has_chains_marked(one.place)]
    outlets = Counter(fold(one.place.name) for one in unsorted)
    for one in unsorted:
        if outlets[fold(one.place.name)] >= _OUTLETS_OF_A_CHAIN:
            one.gain -= CHAIN_PENALTY


def vary_everyday_food(tables: list[Weighed], trip: Trip) -> None:
    """One burger or pizza is enough for a stay, so all but the best of each kind lose, unless it is wished for."""
    by_kind: dict[str, list[Weighed]] = {}
    for one in tables:
        if kind := everyday_kind(one.place.tags):
            by_kind.setdefault(kind, []).append(one)
    country, wanted = trip.world.cities[tables[0].place.city].country, trip.request.cuisines
    for alike in by_kind.values():
        best = min(alike, key=lambda one: (-one.gain, one.place.id))
        for one in alike:
            is_wanted = wanted and any(has_theme(one.place, cuisine) for cuisine in wanted)
            if not (one is best or is_wanted or serves_local_food(one.place, country)):
                one.gain -= _SAME_FOOD_AGAIN


def usual_cost(shelf: list[Weighed]) -> float:
    ordinary = [one.cost for one in shelf if one.place.kind == "restaurant" and is_an_ordinary_table(one.place)]
    return median(ordinary or [one.cost for one in shelf])


def prefer_ordinary_meals(unrated: list[Weighed]) -> None:
    """A list of recommended tables leans to the dear ones, so the usual price is below its middle."""
    if not unrated:
        return
    usual = float(np.quantile([one.cost for one in unrated], _USUAL_IN_A_LIST))
    prefer_usual_prices(unrated, usual)
    for one in unrated:
        one.gain -= _TOO_CHEAP_PENALTY * (one.cost < _A_BITE * usual)


def prefer_usual_prices(shelf: list[Weighed], usual: float) -> None:
    for one in shelf:
        if one.cost > _DEAR * usual > 0:
            one.gain -= _DEARNESS_PENALTY[one.place.kind] * min(3, one.cost / usual - _DEAR)


def shun_the_cheapest(shelf: list[Weighed], trip: Trip) -> None:
    """Where a guide gives prices, one far below the estimate buys a bite or a bunk. Only a budget calls for that."""
    if trip.request.budget is not None or trip.request.hotel_class == "economy" or trip.is_thrifty:
        return
    for one in (one for one in shelf if one.place.price):
        estimate = trip.cents(trip.world.estimates.plain_price(one.place, trip.adult_price(one.place).currency))
        one.gain -= _TOO_CHEAP_PENALTY * (trip.cents(one.place.price) < _TOO_CHEAP[one.place.kind] * estimate)


def eat_within_the_budget(tables: list[Weighed], trip: Trip) -> None:
    """Where meals at the usual price would take much of the budget, a cheap one leaves the money for a ticket."""
    request, usual = trip.request, usual_cost(tables)
    if budget := as_a_budget(trip, "meal"):
        for_beds = min(_BED_SHARE * budget, (request.days - 1) * _usual_bed(tables[0].place.city, trip))
        share = len(trip.policy.meals) * request.days * usual / (budget - for_beds)
        weight = float(np.interp(share, *_THRIFT_AT_TABLE))
    else:
        weight = _THRIFT_WITH_NO_FIGURE * (request.hotel_class == "economy")
    for one in tables if weight and usual else ():
        one.gain += weight * max(-1, 1 - one.cost / usual)


def prefer_the_cheapest_stand_in(beds: Sequence[Weighed], trip: Trip) -> None:
    """Where a city has no economy class, the cheap end of the next is what was meant."""
    if trip.hotel_class(beds[0].place.city) == "economy":
        return
    least = max(1, min(one.cost for one in beds))
    for one in beds:
        one.gain -= _ABOVE_THE_CHEAPEST * (one.cost / least - 1)


def _usual_bed(city: str, trip: Trip) -> float:
    """For a night, by a sample."""
    return median([trip.cents(trip.price(bed)) for bed in trip.world.places_in(city, "lodging")[:A_SAMPLE]] or [0])


def spare_the_budget(beds: list[Weighed], trip: Trip) -> None:
    if not trip.request.budget:
        return
    nights, budget = trip.request.days - 1, max(1, to_cents(trip.request.budget))
    for one in beds:
        one.gain -= _BED_SHARE_PENALTY * min(1, max(0, nights * one.cost / budget - _BED_SHARE))
