"""A guide's judgement of a city's places beside one another, and of what the budget leaves for them.

It applies to real trips, and to places that are known by their prominence alone. Ratings speak for themselves.
"""

from collections.abc import Sequence

from triflow_graph.domain.trip import Trip
from triflow_graph.solver.gains import is_judged
from triflow_graph.solver.taste.base import Weighed
from triflow_graph.solver.taste.fame import favour_highlights, keep_one_of_each_minor_kind, tire_of_a_kind
from triflow_graph.solver.taste.sights import (
    drop_rivals_of_a_wished_park,
    drop_the_tail_of_a_wished_kind,
    favour_free_sights,
    favour_interests,
    favour_saved_sights,
    keep_one_of_each_attraction,
    shun_dear_tickets,
)
from triflow_graph.solver.taste.tables_and_beds import (
    eat_within_the_budget,
    prefer_houses_known_for_a_dish,
    prefer_ordinary_meals,
    prefer_the_cheapest_stand_in,
    prefer_usual_prices,
    put_chains_last,
    shun_the_cheapest,
    spare_the_budget,
    usual_cost,
    vary_everyday_food,
)
from triflow_graph.solver.thrift import price_penalty

_HOLDS_AN_INTEREST = 7.0  # for a museum whose ship, say, is of interest


def weigh(shelf: Sequence[Weighed], trip: Trip) -> None:
    """Adjusts the gains of one city's places of one kind."""
    if not shelf:
        return
    kind = shelf[0].place.kind
    if judged := [one for one in shelf if is_judged(one.place, trip)]:
        _judge(judged, trip)
    elif kind == "restaurant" and trip.policy.minds_comfort and trip.request.meal_price is None:
        prefer_ordinary_meals([one for one in shelf if one.place.rating is None and one.place.price])
    if kind == "sight":
        favour_saved_sights(shelf, trip)
    elif kind == "restaurant":
        prefer_houses_known_for_a_dish(shelf, trip)
    elif kind == "lodging" and trip.request.hotel_class == "economy":
        prefer_the_cheapest_stand_in(shelf, trip)
    if trip.is_thrifty:
        for one in shelf:
            one.gain -= price_penalty(trip, one.place)


def _judge(judged: list[Weighed], trip: Trip) -> None:
    kind = judged[0].place.kind
    if kind == "sight":
        holders = keep_one_of_each_attraction(judged, trip)
        favour_highlights(judged, trip)
        keep_one_of_each_minor_kind(judged, trip)
        favour_interests(judged, trip)
        if trip.policy.minds_comfort:
            tire_of_a_kind(judged, trip)
            favour_free_sights(judged, trip)
            drop_the_tail_of_a_wished_kind(judged, trip)
            drop_rivals_of_a_wished_park(judged, trip)
            shun_dear_tickets(judged, trip)
        for one in set(holders):
            one.gain += _HOLDS_AN_INTEREST
    elif kind == "restaurant":
        put_chains_last(judged)
        vary_everyday_food(judged, trip)
        if trip.request.meal_price is None:
            prefer_usual_prices(judged, usual_cost(judged))
            shun_the_cheapest(judged, trip)
            eat_within_the_budget(judged, trip)
    elif kind == "lodging" and trip.request.hotel_class is None:
        prefer_usual_prices(judged, usual_cost(judged))
        shun_the_cheapest(judged, trip)
        spare_the_budget(judged, trip)
