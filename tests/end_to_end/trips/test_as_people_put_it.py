"""Whole plans for requests whose first plans no traveller would have taken."""

import datetime as dt

from support.trips import FRIDAY, named, trip, verdict
from triflow_graph import check, plan

MEETING = {"kind": "event", "title": "Meeting", "dates": [FRIDAY], "end": "11:30"}


def test_an_event_that_starts_before_the_party_is_out_of_the_airport_gets_no_plan():
    """The first flight lands at 09:47, and town is 70 minutes from the gate."""
    day_out = {"origin": "Elmsgate", "destinations": ["Brindlemoor"], "days": 1, "modes": ["flight"]}
    refused = trip(MEETING | {"start": "10:00"}, **day_out)
    assert refused.itinerary is None and "Meeting" in refused.message
    assert named(trip(MEETING | {"start": "11:00"}, **day_out), "Meeting").start.time() == dt.time(11)


def test_a_plan_that_lands_minutes_before_an_event_fails_its_check():
    planned = trip(MEETING | {"start": "11:00"}, origin="Elmsgate", destinations=["Brindlemoor"], days=1)
    meeting = planned.request.rules[0].model_copy(update={"start": dt.time(10), "end": dt.time(10, 15)})
    earlier = planned.request.model_copy(update={"rules": (meeting,)})
    assert verdict(check(planned.model_copy(update={"request": earlier})), "event") == "fail"


def test_a_meal_price_below_every_estimate_gets_the_cheapest_meals_and_a_doubt():
    result = trip(meal_price={"high": 12})
    assert [item.meal for item in result.itinerary.items("meal")] == ["lunch", "dinner"] * 2
    assert result.ok and verdict(result, "meal_price") == "unverified"
    assert max(item.cost for item in result.itinerary.items("meal")) < 16


def test_a_band_for_meals_does_not_send_breakfast_to_a_restaurant():
    result = trip({"kind": "extra", "what": "breakfast"}, meal_price={"low": 25, "high": 60})
    costs = {item.meal: item.cost for item in result.itinerary.items("meal")}
    assert costs["breakfast"] < 25 <= min(costs["lunch"], costs["dinner"])
    assert result.ok and verdict(result, "meal_price") != "fail"


def test_a_morning_coffee_is_had_in_the_morning():
    result = plan("Helsinki 21-22 May 2027. I need a proper coffee every morning.")
    coffees = [item.start.time() for item in result.itinerary.items("meal") if item.meal == "coffee"]
    assert len(coffees) == 2 and max(coffees) <= dt.time(11, 15)


def test_the_cathedral_is_the_towns_own_and_is_not_visited_beside_its_tour(towns):
    tour = {"kind": "event", "title": "Cathedral tour", "dates": [FRIDAY], "start": "14:00"}
    result = trip(tour, {"kind": "hotel_near", "place": "cathedral"}, data=towns)
    assert not result.unmet and verdict(result, "hotel_near") == "pass"
    assert "Alderby Cathedral" not in [item.name for item in result.itinerary.items("visit")]


def test_a_town_that_was_seen_already_is_not_offered():
    result = plan("Where should I go from Elmsgate, 4-5 May 2027? I like history. Been to Brindlemoor already.")
    offered = [one.request for one in result.alternatives]
    assert {one.destinations[0] for one in offered} == {"Amberport", "Cinderhaven", "Dovewick"}
    assert {(one.avoid, one.interests) for one in offered} == {((), ("history",))}
