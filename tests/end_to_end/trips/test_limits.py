"""Own places, and limits on money, walking and lodging."""

import pytest

from support.trips import named, trip, verdict
from triflow_graph import check, plan
from triflow_graph.constraints import Constraint, Cover, Fault, Order
from triflow_graph.domain.places import Point, km_between


def test_a_friends_flat_is_where_the_days_begin_and_end():
    flat = {"name": "Aino's flat", "lat": 60.163, "lon": 24.935}
    result = trip({"kind": "own_bed", "place": flat}, days=3)
    assert [(stay.name, stay.cost, stay.lat) for stay in result.itinerary.items("stay")] == [
        ("Aino's flat", 0, 60.163)
    ] * 2
    assert result.itinerary.days[1].items[0].origin == "Aino's flat"


def test_bags_are_dropped_before_sightseeing_unless_an_appointment_leaves_no_time(towns):
    first_day = trip(data=towns, origin="Birchley").itinerary.days[0].items
    assert (first_day[0].kind, first_day[1].destination) == ("leg", first_day[-1].name)
    ticket = {"kind": "visit", "place": "Alderby Castle", "date": "2027-05-21", "time": "9:30"}
    assert trip(ticket, data=towns, origin="Birchley").itinerary.days[0].items[1].destination == "Alderby Castle"


def test_an_unmatched_name_is_unmet_with_near_matches_and_costs_no_plan():
    result = trip(must_see=["Ateneun Museum", "Kiasma"])
    assert result.ok and named(result, "Kiasma") and "perhaps Ateneum" in result.unmet[0]


@pytest.mark.parametrize(
    ("on", "kind", "per", "most"),
    [
        ("food", "meal", "day", 40),
        ("food", "meal", "trip", 110),
        ("sights", "visit", "day", 20),
        ("lodging", "stay", "day", 100),
    ],
)
def test_money_by_kind(towns, on, kind, per, most):
    def spent(result):
        days = [sum(item.cost for item in day.of_kind(kind)) for day in result.itinerary.days]
        return max(days) if per == "day" else sum(days)

    plain, capped = (
        trip(data=towns, days=3),
        trip({"kind": "spend", "on": on, "per": per, "most": most}, data=towns, days=3),
    )
    assert 0 < spent(capped) <= most < spent(plain)
    assert verdict(check(plain.model_copy(update={"request": capped.request}), data=towns), "spend") == "fail"


def test_a_cap_that_nothing_meets_is_named_in_the_no(towns):
    result = trip({"kind": "spend", "on": "lodging", "per": "day", "most": 39}, data=towns)
    assert (result.status, result.conflict) == ("infeasible", ("at most 39.00 EUR a night on lodging",))


@pytest.mark.parametrize("km", [0, 1, 2])
def test_walking_a_day_is_capped_and_the_rest_is_ridden(km):
    result = trip({"kind": "walk_limit", "km": km})
    for day in result.itinerary.days:
        assert sum(way.km for way in day.of_kind("transfer") if way.mode == "walk") <= km + 0.01
        assert day.of_kind("visit")


def test_no_hop_is_longer_than_asked_even_between_far_must_sees():
    result = trip({"kind": "hop_limit", "minutes": 8}, days=1, must_see=["Kiasma", "Helsinki Cathedral"])
    assert max((way.end - way.start).seconds / 60 for way in result.itinerary.items("transfer")) <= 8


def test_on_foot_only_has_no_ride():
    walked = trip({"kind": "getting_around", "modes": ["walk"]}, destinations=["Elmsgate"], days=3)
    assert {way.mode for way in walked.itinerary.items("transfer")} == {"walk"}
    assert "ride" in {way.mode for way in trip(destinations=["Elmsgate"], days=3).itinerary.items("transfer")}


def test_indoors_leaves_out_parks_and_towers(towns):
    names = [item.name for item in trip({"kind": "indoors"}, data=towns, days=1).itinerary.items("visit")]
    assert names and not [name for name in names if "Park" in name or "Garden" in name or "Zoo" in name]


def test_either_or_takes_exactly_one():
    visits = [i.name for i in trip({"kind": "any_of", "places": ["Ateneum", "Kiasma"]}).itinerary.items("visit")]
    assert ("Ateneum" in visits) != ("Kiasma" in visits)


def test_a_hotel_near_a_place():
    here = {"lat": 60.1655, "lon": 24.9365}
    stay = next(trip({"kind": "hotel_near", "place": here, "km": 0.2}).itinerary.items("stay"))
    assert km_between(Point(name="", **here), Point(name="", lat=stay.lat, lon=stay.lon)) <= 0.2


def test_two_rooms_cost_twice_one(towns):
    asked = {"data": towns, "people": 2, "pinned": ["Alderby Station Inn"]}
    assert named(trip({"kind": "rooms", "count": 2}, **asked), "Inn").cost == 2 * named(trip(**asked), "Inn").cost


def test_breakfast_coffee_and_an_evening_out_come_only_when_asked_for():
    extras = [{"kind": "extra", "what": what} for what in ("breakfast", "coffee", "evening")]
    first_day = [item for item in trip(*extras).itinerary.days[0].items if item.kind != "transfer"]
    assert [item.meal for item in first_day if item.meal] == ["breakfast", "lunch", "coffee", "dinner", "drinks"]
    assert first_day[0].meal == "breakfast"
    assert {item.meal for item in trip().itinerary.items("meal")} == {"lunch", "dinner"}


class ZooBeforeCastle(Constraint):
    name = "zoo_before_castle"

    def compile(self, trip):
        zoo, castle = (
            frozenset(place.id for place in trip.named(name)) for name in ("Amberport Zoo", "Amberport Castle")
        )
        return [Cover("the zoo", zoo), Cover("the castle", castle), Order(zoo, castle)]

    def check(self, itinerary, trip):
        order = [i.name for i in itinerary.items("visit") if i.name in ("Amberport Zoo", "Amberport Castle")]
        return self.verdict("in order", [Fault("out of order")] * (order != ["Amberport Zoo", "Amberport Castle"]))


@pytest.mark.parametrize("days", [1, 3])
def test_a_users_own_constraint_gets_the_same_terms(days):
    result = plan({"destinations": ["Amberport"], "start": "2027-05-04", "days": days}, constraints=[ZooBeforeCastle()])
    assert verdict(result, "zoo_before_castle") == "pass"


def test_an_address_is_found_on_the_map():
    result = trip({"kind": "own_bed", "place": {"name": "a flat", "address": "Annankatu 22"}})
    flat = next(result.itinerary.items("stay"))
    assert flat.name == "Your flat"
    assert km_between(Point(name="", lat=60.1665, lon=24.9368), Point(name="", lat=flat.lat, lon=flat.lon)) < 0.15


def test_an_interest_that_only_a_name_tells_of_is_met():
    assert trip(interests=["cathedral"], days=1).unmet == ()


@pytest.mark.parametrize(("age", "is_early"), [(8, True), (9, False)])
def test_a_small_child_dines_early(age, is_early):
    meals = trip(people=3, children=1, child_ages=[age]).itinerary.items("meal")
    assert {meal.start.hour < 18 for meal in meals if meal.meal == "dinner"} == {is_early}


def test_a_countrys_own_food_is_what_its_map_calls_regional():
    table = {"kind": "table", "place": {"name": "Savotta"}, "date": "2027-05-21", "meal": "lunch"}
    assert trip(table, days=1, not_after="15:00", cuisines=["Finnish"]).ok
    assert trip(table, days=1, not_after="15:00", cuisines=["Italian"]).status != "planned"


@pytest.mark.parametrize(
    ("words", "most"), [("no more than two sights a day", 2), ("just one thing per day", 1), ("2-3 sights a day", 3)]
)
def test_sights_a_day_are_capped_and_checked(words, most):
    asked = "Three days in Helsinki from 4 May 2027"
    result = plan(f"{asked}, {words}")
    assert [len(list(day.of_kind("visit"))) for day in result.itinerary.days] == [most] * 3
    assert (result.unhandled, verdict(result, "sight_limit")) == ((), "pass")
    assert verdict(check(plan(asked), request=f"{asked}, {words}"), "sight_limit") == "fail"
