"""What a traveller expects without asking, on the bundled pack."""

from decimal import Decimal

import pytest

from support.trips import FRIDAY, SATURDAY, named, trip
from triflow_graph import check, plan
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.export.understood import understood

BREAKFAST, EVENING = {"kind": "extra", "what": "breakfast"}, {"kind": "extra", "what": "evening"}
FROM_ELMSGATE = {"origin": "Elmsgate", "start": "2027-07-12", "days": 5, "people": 2}


@pytest.fixture(scope="module")
def out_and_about():
    return trip(BREAKFAST, EVENING, {"kind": "indoors"}, start="2027-11-16", people=2)


def test_a_road_too_long_gets_a_no_whose_alternative_stops_in_another_town():
    result = trip({"kind": "drive_limit", "hours": 3}, destinations=["Cinderhaven"], modes=["drive"], **FROM_ELMSGATE)
    assert result.status == "infeasible"
    assert "the road from Elmsgate to Brindlemoor takes 8 h 17" in result.message
    assert "Brindlemoor" in result.alternatives[0].request.destinations
    assert result.sources


def test_a_no_names_the_road_also_where_no_town_lies_on_the_way():
    result = trip({"kind": "drive_limit", "hours": 2}, origin="Amberport", destinations=["Dovewick"], modes=["drive"])
    assert "the road from Amberport to Dovewick takes 2 h 44" in result.message
    assert result.alternatives[0].change == "Drive for up to 3 hours a day"


def test_breakfast_is_at_a_cafe_and_light_meals_have_their_own_prices(out_and_about):
    meals = list(out_and_about.itinerary.items("meal"))
    assert {(meal.meal, meal.cost) for meal in meals if meal.meal in ("breakfast", "drinks")} == {
        ("breakfast", 26),
        ("drinks", 28),
    }
    assert [meal.description[:4] for meal in meals if meal.meal == "breakfast"] == ["Café", "Café"]


@pytest.mark.parametrize(("cost", "status"), [(28, "planned"), (42, "planned"), (35, "violations")])
def test_drinks_saved_at_the_price_of_a_meal_still_pass(out_and_about, cost, status):
    def repriced(item):
        return item.model_copy(update={"cost": Decimal(cost)}) if item.meal == "drinks" else item

    days = (day.model_copy(update={"items": tuple(map(repriced, day.items))}) for day in out_and_about.itinerary.days)
    assert check(out_and_about.model_copy(update={"itinerary": Itinerary.of(days, "EUR")})).status == status


def test_the_last_evening_is_said_to_be_left_out(out_and_about):
    assert "No evening out is planned on Wednesday 17 November" in " ".join(out_and_about.assumptions)
    assert "an evening out on each night of the stay" in " ".join(understood(out_and_about))


def test_a_missing_tag_is_no_proof_of_independence(out_and_about):
    assert "independent" not in out_and_about.to_markdown()


def test_a_no_names_the_journey_that_has_no_train():
    outing = {"kind": "day_trip", "city": "Brindlemoor", "date": "2027-07-14"}
    result = trip(outing, destinations=["Amberport"], modes=["train"], **FROM_ELMSGATE)
    assert "no way by train from Elmsgate to Amberport on Monday 12 July" in result.message
    assert "Brindlemoor" not in result.message


@pytest.mark.parametrize("modes", [[], ["drive"]])
def test_the_last_journey_ends_by_nine(modes):
    result = trip(origin="Amberport", destinations=["Cinderhaven"], ends_in="Dovewick", days=3, modes=modes)
    last = list(result.itinerary.items("leg"))[-1]
    assert "17:00" < f"{last.end:%H:%M}" <= "21:00"


def test_so_does_a_journey_between_two_cities_of_the_trip():
    result = trip(destinations=["Amberport", "Dovewick", "Cinderhaven"], ordered=True, days=5, modes=["train"])
    assert max(f"{leg.end:%H:%M}" for leg in result.itinerary.items("leg")) <= "21:00"


def test_a_nap_on_the_last_day_needs_a_late_check_out():
    nap = {"kind": "event", "title": "Nap", "start": "12:30", "end": "14:30", "at_lodging": True}
    (note,) = (note for note in trip(nap).confirm if "late check-out" in note)
    assert "Saturday 22 May" in note
    at_a_friends = trip(nap, {"kind": "own_bed", "place": {"name": "a friend's flat", "near": "Kamppi"}})
    assert "check-out" not in " ".join(at_a_friends.confirm)
    assert "well placed" not in at_a_friends.to_markdown().lower()


def test_the_time_to_be_home_is_said_once():
    rule = {"kind": "home_by", "date": SATURDAY, "time": "17:00"}
    result = trip(rule, origin="Amberport", destinations=["Cinderhaven"], home_by="17:00")
    assert " ".join(understood(result)).count("home by") == 1


@pytest.mark.parametrize(("asked", "minutes"), [(None, 60), (20, 20)])
def test_a_sight_that_was_asked_for_takes_some_of_the_wait_after_it(asked, minutes):
    visit = {"kind": "visit", "place": "Oodi", "date": FRIDAY, "part": "afternoon", "minutes": asked}
    lunch = {"kind": "meal_hours", "meal": "lunch", "earliest": "12:00", "latest": "12:15"}
    oodi = named(trip(visit, lunch, {"kind": "sight_limit", "most": 1}), "Oodi")
    assert (oodi.end - oodi.start).seconds == 60 * minutes


def test_vegetarians_get_burgers_once_at_most():
    meals = trip(start="2027-01-08", people=2, diets=["vegetarian"]).itinerary.items("meal")
    assert sum("burger" in meal.description or "american" in meal.description for meal in meals) <= 1


def test_a_party_that_cannot_walk_far_gets_a_relaxed_pace_and_is_told():
    limits = {"kind": "walk_limit", "km": 1.5}, {"kind": "no_stairs"}
    result = trip(*limits)
    assert max(len(day.of_kind("visit")) for day in result.itinerary.days) <= 4
    assert "taken to be relaxed" in " ".join(result.assumptions)
    assert "relaxed" not in " ".join(trip(*limits, pace="intensive").assumptions)


def test_coffee_is_not_at_a_pizza_buffet_that_the_map_files_as_a_cafe():
    result = plan("Three days in Helsinki from 8 June 2027, first visit, on my own. I care about good coffee.")
    coffees = [meal.name for meal in result.itinerary.items("meal") if meal.meal == "coffee"]
    assert len(coffees) == 3
    assert not [name for name in coffees if "Pizza" in name]
