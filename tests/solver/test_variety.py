"""What a traveller would choose, in small made-up towns."""

import datetime as dt
from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import pytest

from support.trips import names, verdict
from support.worlds import city, leg, place, write_pack
from triflow_graph import plan
from triflow_graph.domain.estimates import default_estimates
from triflow_graph.domain.facts import Moving
from triflow_graph.domain.marks import BEHIND_A_GATE, DISHES, RANKED, SAVED
from triflow_graph.domain.names import is_named_after
from triflow_graph.domain.policy import CHINATRAVEL, REALISTIC
from triflow_graph.domain.rules import GettingAround
from triflow_graph.travel.tariff import TariffTravel


def at(kind, name, km=0.0, euros=0, **fields):
    return place(kind, name, "Alder", euros, lat=50 + km / 111, lon=8, **fields)


def sight(name, km=0.0, prominence=0.9, minutes=90, **fields):
    fields = {"hours": "08:30-22:00", "extra": {RANKED: True}, **fields}
    return at("sight", name, km, prominence=prominence, visit_minutes=minutes, **fields)


def table(name, cuisine="thai", euros=20, **fields):
    return at("restaurant", name, 0.1, euros, tags=(cuisine,), hours="11:00-23:00", **fields)


BED = at("lodging", "Inn", euros=60)
TABLES = [table(f"Table {n}") for n in range(8)]


@pytest.fixture
def trip(tmp_path):
    def planned(*places, legs=(), **request):
        cities = [city("Alder", lat=50, lon=8, country="DE"), city("Birch", lat=51, lon=8)]
        pack = write_pack(tmp_path / "pack", cities, places, legs)
        result = plan({"destinations": ["Alder"], "start": "2027-06-08", "days": 2, **request}, data=pack)
        assert result.ok, result.message
        return result

    return planned


def test_a_train_beats_a_brief_flight_that_takes_longer_from_door_to_door(trip):
    out = [leg("F1", "Birch", "Alder", 8.9, 9.1, 50, "flight"), leg("T1", "Birch", "Alder", 8.9, 9.85, 30)]
    result = trip(BED, *TABLES, sight("Fort"), legs=[*out, leg("T2", "Alder", "Birch", 19, 20)], origin="Birch")
    assert [item.source for item in result.itinerary.items("leg")] == ["T1", "T2"]


def test_the_first_of_a_list_are_worth_a_ride_past_its_tail(trip):
    tail = [sight(f"Arcade {n}", 0.2 + n / 10, 0.5, 30) for n in range(12)]
    tail += [sight(f"Gate {n}", 1.5 * n - 14, 0.6, 30) for n in range(20)]
    result = trip(BED, *TABLES, *tail, sight("Palace", 14, 0.94, 180), sight("Temple", -8, 0.92, 150))
    assert {"Palace", "Temple"} <= set(names(result, "visit"))


def test_one_sight_of_a_kind_is_asked_for_and_no_beach_is_seen_after_dark(trip):
    beaches = [sight(f"Sands {n}", 1 + n, 0.8 - n / 100, 150, category="beach", tags=("sea",)) for n in range(8)]
    visits = list(trip(BED, *TABLES, *beaches, must_see=["sea"]).itinerary.items("visit"))
    assert [item.name for item in visits if "you asked for it" in item.why] == ["Sands 0"]
    assert max(f"{item.end:%H:%M}" for item in visits) <= "19:00"


def test_a_dish_takes_at_most_two_meals_and_one_branch_of_a_house(trip):
    houses = [f"Drake (Branch {n})" for n in range(4)] + ["Mallard", "Teal", "Eider"]
    ducks = [table(name, "local", extra={DISHES: ("roast duck",)}) for name in houses]
    others = [table(f"Table {n}", f"cuisine {n}") for n in range(8)]
    meals = names(trip(BED, *ducks, *others, sight("Fort"), cuisines=["roast duck"], days=4), "meal")
    assert 1 <= len(set(meals) & set(houses)) <= 2
    assert sum(name.startswith("Drake") for name in meals) <= 1


def test_the_local_cuisine_leads_but_does_not_take_every_meal(trip):
    tables = [table(f"Local {n}", "local") for n in range(8)] + [table(f"Other {n}", f"kind {n}") for n in range(8)]
    meals = names(trip(BED, *tables, sight("Fort"), days=4), "meal")
    assert len(meals) == 8
    assert 2 <= sum(name.startswith("Local") for name in meals) <= 4


def test_a_tight_budget_eats_at_the_counter(trip):
    known = {"dataset": "test", "prominence": 0.6, "extra": {RANKED: True}}
    tables = [table(f"Table {n}", f"kind {n}", 25, category="restaurant", **known) for n in range(9)]
    counters = [table(f"Counter {n}", f"snack {n}", 10, category="fast_food", **known) for n in range(4)]
    meals = names(trip(BED, *tables, *counters, sight("Fort"), budget=200), "meal")
    assert sorted(meals) == [f"Counter {n}" for n in range(4)]


def test_three_museums_do_not_share_a_day(trip):
    museums = [sight(f"{name} House", 3 + n / 2, 0.95, 120, category="museum") for n, name in enumerate("XYZ")]
    days = trip(BED, *TABLES, *museums, sight("Fort", -1), sight("Mill", -2)).itinerary.days
    assert max(sum("House" in item.name for item in day.of_kind("visit")) for day in days) == 2


def test_a_zoo_in_the_park_is_not_the_park(trip):
    namesakes = sight("Linden Park Zoo", category="zoo"), table("Grill at Linden Park")
    result = trip(BED, *TABLES, *namesakes, must_see=["Linden Park"])
    assert verdict(result, "must_see") == "unverified"
    assert "perhaps Linden Park Zoo" in next(check.message for check in result.checks if check.rule == "must_see")


@pytest.mark.parametrize(
    ("asked", "name", "category", "is_another"),
    [
        ("Linden Park", "Linden Park Carousel", "park", True),
        ("Iron Bridge", "Iron Bridge Park", "park", True),
        ("Botanic Garden", "Botanic Garden Westend", "park", False),
        ("White Tower", "White Tower of Alder", "castle", False),
        ("Miller", "Miller Museum", "museum", False),
    ],
)
def test_a_namesake_is_told_from_a_longer_name(asked, name, category, is_another):
    assert is_named_after(sight(name, category=category), asked) == is_another


@pytest.mark.parametrize(("asked", "start"), [({}, "08:30"), ({"not_before": "10:00"}, "10:")])
def test_a_day_at_a_theme_park_starts_when_it_opens(trip, asked, start):
    park = sight("Wonderland", 6, minutes=360, category="theme_park")
    (visit,) = trip(BED, *TABLES, park, must_see=["Wonderland"], **asked).itinerary.items("visit")
    assert f"{visit.start:%H:%M}".startswith(start)


def test_a_hotel_known_to_have_the_feature_wins_from_across_town(trip):
    known = at("lodging", "Wash Inn", 12, 60, tags=("laundry",))
    rules = [{"kind": "hotel_features", "features": ["laundry"]}]
    assert names(trip(BED, known, *TABLES, sight("Fort"), rules=rules), "stay") == ["Wash Inn"]


def visits_by_day(result):
    return [[item.name for item in day.of_kind("visit")] for day in result.itinerary.days]


def clock(moment):
    return f"{moment:%H:%M}"


LANDMARKS = [sight(f"Fort {letter}", 1 + n / 2, 0.98 - n / 100, 150) for n, letter in enumerate("ABCDEFGHIJKL")]
FAMILY = {"people": 4, "children": 2, "child_ages": [8, 12]}


def test_an_interest_gets_its_best_sights_one_a_day_also_with_schoolchildren(trip):
    museums = [sight(f"{name} Hall", 1.2 + n, 0.9 - n / 30, 120, category="museum") for n, name in enumerate("VWXYZ")]
    result = trip(BED, *TABLES, *LANDMARKS, *museums, interests=["museums"], days=3, **FAMILY)
    assert {"V Hall", "W Hall", "X Hall"} <= set(names(result, "visit"))


def test_an_area_named_after_its_temple_is_one_visit_in_a_script_with_no_spaces(trip):
    result = trip(BED, *TABLES, sight("甲乙庙", 1, 0.97), sight("甲乙庙风光带", 1.1, 0.96), sight("丙丁塔", 1.2))
    assert sorted(names(result, "visit")) == ["丙丁塔", "甲乙庙"]


def test_a_large_budget_is_no_reason_for_a_dear_table(trip):
    dear = at("restaurant", "Gilded", 1, 90, tags=("local",), hours="11:00-23:00")
    assert "Gilded" not in names(trip(BED, *TABLES, dear, sight("Fort", 1), budget=5000), "meal")


def test_a_dish_that_the_data_files_as_a_cuisine_comes_once_or_twice(trip):
    pots = [table(f"Pot {n}", "hot pot") for n in range(8)]
    others = [table(f"Table {n}", f"cuisine {n}") for n in range(8)]
    meals = names(trip(BED, *pots, *others, sight("Fort"), cuisines=["Hot Pot"], days=3), "meal")
    assert 1 <= sum(name.startswith("Pot") for name in meals) <= 2


def test_the_local_cuisine_gets_most_meals_when_it_is_asked_for(trip):
    local = [at("restaurant", f"Local {n}", 0.6, 20, tags=("regional",), hours="11:00-23:00") for n in range(8)]
    others = [table(f"Other {n}", f"kind {n}") for n in range(8)]
    meals = names(trip(BED, *local, *others, sight("Fort"), cuisines=["German"], days=3), "meal")
    assert sum(name.startswith("Local") for name in meals) >= 5


def test_a_party_goes_straight_from_an_early_train_to_a_theme_park_and_stays_until_dinner(trip):
    park = sight("Wonderland", 6, minutes=360, category="theme_park")
    legs = [
        leg("T1", "Birch", "Alder", 9, 10),
        leg("T2", "Birch", "Alder", 11, 12),
        leg("T3", "Alder", "Birch", 13, 14),
    ]
    result = trip(BED, *TABLES, park, legs=legs, origin="Birch", must_see=["Wonderland"])
    train, _, visit, *_ = result.itinerary.days[0].items
    assert (train.source, visit.name) == ("T1", "Wonderland")
    assert clock(visit.start) < "11:00" < "17:30" < clock(visit.end)


@pytest.mark.parametrize("category", ["camp_site", "gaming_hotel"])
def test_a_family_sleeps_in_an_ordinary_hotel(trip, category):
    beds = at("lodging", "Odd", euros=50, category=category), at("lodging", "Inn", 0.5, 90)
    assert names(trip(*beds, *TABLES, sight("Fort"), **FAMILY), "stay") == ["Inn"]


def test_a_party_that_cannot_walk_far_has_short_days(trip):
    mansions = [sight(f"Mansion {letter}", 1 + n / 2, 0.98 - n / 100, 130) for n, letter in enumerate("ABCDEFGH")]
    result = trip(BED, *TABLES, *mansions, rules=[{"kind": "walk_limit", "km": 2}])
    assert [len(day) for day in visits_by_day(result)] == [2, 2]
    assert max(clock(item.end) for item in result.itinerary.items("visit")) <= "17:00"


def test_adjoining_sights_share_a_day(trip):
    pair = sight("Temple", 2.2, 0.98, 90), sight("Grotto", 2.25, 0.9, 60)
    others = [sight(f"Fort {letter}", 1.2 + n % 2 * 2 + n / 100, 0.95, 120) for n, letter in enumerate("AB")]
    others += [sight("Mill", 1.7, 0.96, 120), sight("Keep", 2.7, 0.96, 120)]
    days = visits_by_day(trip(BED, *TABLES, *pair, *others, must_see=["Temple"], pace="relaxed"))
    assert any({"Temple", "Grotto"} <= set(day) for day in days)


def test_a_square_is_seen_with_the_palace_that_it_leads_to(trip):
    palace, square = sight("Palace", 0, 0.98, 180), sight("Square", 1.5, 0.85, 45)
    others = [sight(f"Fort {letter}", 1.9 + n / 2, 0.95, 120) for n, letter in enumerate("ABC")]
    days = visits_by_day(trip(BED, *TABLES, palace, square, *others))
    assert any({"Palace", "Square"} == set(pair) for day in days for pair in pairwise(day))


def test_a_day_does_not_come_back_to_a_spot_that_it_has_left(trip):
    hill = [sight("Abbey", 2, 0.97, 60), sight("Crypt", 2.05, 0.9, 60)]
    harbour = [sight("Quay", -1, 0.95, 60), sight("Crane", -1.05, 0.9, 60)]
    (day,) = visits_by_day(trip(*TABLES, *hill, *harbour, days=1))
    assert {frozenset(day[:2]), frozenset(day[2:])} == {frozenset({"Abbey", "Crypt"}), frozenset({"Quay", "Crane"})}


WALL = sight("Long Wall", 55, 0.965, 180, hours="06:30-16:30")


def test_a_far_sight_is_gone_to_first_and_early(trip):
    result = trip(BED, *TABLES, *LANDMARKS, WALL, must_see=["Long Wall"])
    ride, visit, *_ = next(day.items for day in result.itinerary.days if any(i.name == WALL.name for i in day.items))
    assert visit.name == "Long Wall"
    assert clock(ride.start) < "08:30"
    assert all(len(day) <= 2 for day in visits_by_day(result) if WALL.name in day)


@pytest.mark.parametrize(("days", "is_seen"), [(2, False), (4, True)])
def test_a_wonder_is_worth_a_day_of_a_longer_stay(trip, days, is_seen):
    assert ("Long Wall" in names(trip(BED, *TABLES, *LANDMARKS, WALL, days=days), "visit")) == is_seen


def test_ruins_are_seen_by_daylight(tmp_path):
    places = [BED, *TABLES, sight("Old Forum", 3, 0.97, 60, category="ruins"), *LANDMARKS[:2]]
    pack = write_pack(tmp_path / "pack", [city("Alder", lat=50, lon=8, zone="Europe/Berlin")], places, ())
    result = plan({"destinations": ["Alder"], "start": "2027-12-14", "days": 1}, data=pack)
    (visit,) = (item for item in result.itinerary.items("visit") if item.name == "Old Forum")
    assert clock(visit.end) <= "16:45"


def test_a_word_in_lesser_names_leads_to_the_park_that_one_of_them_names(trip):
    lesser = sight("Deer Pen", 1, 0.6, category="zoo"), sight("Wild deer - Abbey Park", 2, 0.3, category="attraction")
    result = trip(BED, *TABLES, *lesser, sight("Abbey Park", 2.5, 0.75, category="park"), must_see=["deer"])
    assert [item.name for item in result.itinerary.items("visit") if "asked for it" in item.why] == ["Abbey Park"]


def test_with_no_restaurant_in_the_data_an_hour_is_kept_free_for_lunch(trip):
    for day in trip(BED, *LANDMARKS).itinerary.days:
        waits = [(a.end, b.start) for a, b in pairwise(day.items) if a.kind == "visit" and b.kind == "transfer"]
        assert any(start - end >= dt.timedelta(hours=1) and "11:00" <= clock(end) <= "14:00" for end, start in waits)


def test_a_few_saved_sights_all_come_before_the_famous(trip):
    saved = [sight(f"{name} Room", -2 - n, 0.5, 120, extra={RANKED: True, SAVED: True}) for n, name in enumerate("XYZ")]
    assert {"X Room", "Y Room", "Z Room"} <= set(names(trip(BED, *TABLES, *LANDMARKS, *saved), "visit"))


@pytest.mark.parametrize(("name", "is_free"), [("Quay Bookstore", True), ("Quay Dungeon", False)])
def test_a_saved_shop_has_no_entry_fee(name, is_free):
    pin = replace(sight(name, extra={SAVED: True}), price=None)
    assert (default_estimates().place_price(pin, "EUR").cents == 0) == is_free


def test_an_obscure_row_of_a_wished_kind_is_not_added_once_the_wish_is_met(trip):
    rides = {"tags": ("theme park", "sports")}
    sights = sight("Funland", 1, **rides), sight("Office Gym", 0.1, 0.54, 120, **rides)
    result = trip(BED, *TABLES, *sights, must_see=["theme park"], people=3, children=1, days=1)
    assert names(result, "visit") == ["Funland"]


@pytest.mark.parametrize(("children", "visited"), [(0, ["Funland", "Arcade"]), (1, ["Funland"])])
def test_a_childs_evening_has_no_lesser_sight(trip, children, visited):
    sights = sight("Funland", tags=("rides",)), sight("Arcade", 0.1, 0.79, 60, tags=("rides",), hours="19:50-23:00")
    result = trip(BED, *TABLES, *sights, must_see=["rides"], people=3, children=children, days=1)
    assert names(result, "visit") == visited


def test_an_interest_at_an_intensive_pace_fills_the_day(trip):
    gardens = [sight(f"Garden {name}", n / 2, 0.86, 100, category="garden") for n, name in enumerate("ABCDE")]
    others = [sight(f"Temple {name}", -1 - n / 2, 0.96, 120) for n, name in enumerate("FGHIJ")]
    result = trip(*TABLES, *gardens, *others, interests=["gardens"], pace="intensive", days=1)
    assert sum(name.startswith("Garden") for name in names(result, "visit")) >= 3


def test_free_sights_fill_the_time_that_the_budget_cannot_buy(trip):
    museums = [sight(f"Museum {name}", 1 + n, 0.9, euros=30, category="museum") for n, name in enumerate("ABCD")]
    greens = [sight(f"Green {name}", n / 3, 0.6, 30, category="park") for n, name in enumerate("EFG")]
    result = trip(*TABLES, *museums, *greens, budget=75, days=1)
    assert sum(name.startswith("Green") for name in names(result, "visit")) >= 2


def test_a_wish_that_is_met_by_name_in_a_park_gets_an_hour_and_its_reason(trip):
    ponies = sight("Wild ponies, Abbey Park", 0.3, 0.3, None, category="attraction")
    result = trip(BED, *TABLES, ponies, sight("Abbey Park", 2, category="park"), interests=["ponies"])
    visit = next(item for item in result.itinerary.items("visit") if item.name == ponies.name)
    assert (visit.end - visit.start, visit.why) == (dt.timedelta(hours=1), "For ponies")


def test_a_name_that_only_shares_a_word_is_not_offered(trip):
    assert trip(BED, *TABLES, sight("Giant's Thumb"), must_see=["Big Giant"]).unmet == ("Big Giant",)


def test_a_river_and_its_cruise_are_one_attraction(trip):
    result = trip(BED, *TABLES, sight("Alde River", 0.2), sight("Alde River Cruise", 2, 0.95), sight("Quay", 1))
    assert sorted(names(result, "visit")) == ["Alde River Cruise", "Quay"]


def test_a_budget_keeps_money_for_the_lunch_during_a_long_visit(trip):
    park = sight("Funland", minutes=480, category="theme_park")
    tables = table("Grand", euros=40, rating=4.6), table("Plain", euros=10, rating=4.2)
    assert names(trip(park, *tables, must_see=["Funland"], budget=41, days=1), "meal") == ["Plain"]


@pytest.mark.parametrize(("hours", "is_after_sunset"), [("09:00-23:00", True), ("09:00-19:00", False)])
def test_an_evening_visit_waits_for_sunset_if_its_hours_allow(tmp_path, hours, is_after_sunset):
    town = city("Alder", lat=50, lon=8, zone="Europe/Berlin")
    pack = write_pack(tmp_path / "pack", [town], [*TABLES, sight("Tower", minutes=45, hours=hours)])
    rule = {"kind": "visit", "place": {"name": "Tower"}, "part": "evening"}
    result = plan({"destinations": ["Alder"], "start": "2027-04-08", "days": 1, "rules": [rule]}, data=pack)
    (visit,) = result.itinerary.items("visit")
    assert (visit.start.time() >= dt.time(20, 5)) == is_after_sunset


def test_a_lunch_that_is_lost_to_a_journey_is_mentioned(trip):
    legs = [leg("T1", "Birch", "Alder", 8, 12.4), leg("T2", "Alder", "Birch", 10, 11)]
    tables = [replace(one, hours="18:00-23:00") for one in TABLES]
    result = trip(BED, *tables, sight("Fort"), legs=legs, origin="Birch")
    lunches = [said for said in result.confirm if said.startswith("Lunch")]
    assert [said.partition(",")[0] for said in lunches] == ["Lunch on day 1 is had on the way"]


def test_the_page_calls_the_bed_by_one_name_and_says_its_title_once(trip, tmp_path):
    result = trip(replace(BED, name="Gasthof", title="The Inn"), *TABLES, sight("Fort", 1))
    result.save(tmp_path / "trip.html")
    page = (tmp_path / "trip.html").read_text(encoding="utf-8")
    assert "from The Inn" in page and "from Gasthof" not in page
    assert '<p class="message">For 1 person' in page


@pytest.mark.parametrize(("policy", "walks"), [(REALISTIC, True), (CHINATRAVEL, False)])
def test_a_party_that_goes_by_taxi_walks_round_the_corner(policy, walks):
    (moving,) = GettingAround(modes=("taxi",)).facts(SimpleNamespace(policy=policy))
    hop = TariffTravel({city("Alder", lat=50, lon=8): []}).hop(
        sight("Fort"), sight("Mill", 0.2), moving | Moving(usual_walk_minutes=15)
    )
    assert (hop.mode == "walk") == walks


def test_a_hotel_by_the_lake_is_by_the_lake_that_is_to_be_seen(trip):
    lakes = sight("Lake", 0, 0.6), sight("Swan Lake", 6, 0.9)
    beds = [at("lodging", f"{name} {n}", km + n / 50, 60) for name, km in (("Town", 0), ("Shore", 6)) for n in range(3)]
    rules = [{"kind": "hotel_near", "place": "the lake"}]
    assert names(trip(*beds, *TABLES, *lakes, must_see=["Swan Lake"], rules=rules), "stay")[0].startswith("Shore")


@pytest.mark.parametrize(
    ("wishes", "is_planned"), [({}, False), ({"interests": ["acrobatics"]}, True), ({"must_see": ["Big Top"]}, True)]
)
def test_a_sight_at_several_times_the_usual_ticket_is_only_for_those_who_want_it(trip, wishes, is_planned):
    usual = [sight(f"Hall {n}", 1 + n, 0.8, euros=10) for n in range(5)]
    show = sight("Big Top", 0.5, 0.96, euros=45, tags=("acrobatics",))
    assert ("Big Top" in names(trip(BED, *TABLES, *usual, show, **wishes), "visit")) == is_planned


def test_a_large_sight_that_was_asked_for_has_the_morning_and_no_rival(trip):
    safari = sight("Safari", 5, 0.9, 240, category="zoo")
    rivals = [sight("City Zoo", 1, 0.95, 120, category="zoo"), sight("Funland", 4, 0.97, 150, category="theme_park")]
    others = [sight(f"Hall {n}", 1 + n, 0.9, 60, hours="08:30-12:30") for n in range(4)]
    result = trip(BED, *TABLES, safari, *rivals, *others, must_see=["Safari"], children=1, child_ages=[8])
    visits = {item.name: item.start for item in result.itinerary.items("visit")}
    assert f"{visits['Safari']:%H:%M}" <= "10:30"
    assert "City Zoo" not in visits
    assert "Funland" not in [name for name, start in visits.items() if start.date() == visits["Safari"].date()]


def test_sights_do_not_keep_a_child_from_dinner(trip):
    unasked = [sight(f"Hall {n}", n / 2, 0.97, 170, tags=("science",), hours="08:30-17:00") for n in range(2)]
    wishes = {"must_see": ["Wonders"], "children": 1, "child_ages": [8], "days": 1}
    result = trip(BED, *TABLES, *unasked, sight("Wonders", 1, 0.9, 200), **wishes)
    assert max(f"{item.start:%H:%M}" for item in result.itinerary.items("meal") if item.meal == "dinner") <= "19:30"


@pytest.mark.parametrize("odd", [table("Odd", "bakery", rating=5), table("Odd", rating=5, extra={BEHIND_A_GATE: True})])
def test_no_meal_is_at_a_bakery_or_behind_the_gate_of_a_sight(trip, odd):
    meals = names(trip(BED, *TABLES, odd, sight("Fort")), "meal")
    assert len(meals) == 4
    assert "Odd" not in meals


def test_a_foreign_cuisine_comes_once(trip):
    foreign = [table(f"Kyoto {n}", "japanese", rating=4.8) for n in range(3)]
    local = [table(f"Stube {n}", "german", rating=3.5) for n in range(8)]
    meals = names(trip(BED, *foreign, *local, sight("Fort")), "meal")
    assert sum(name.startswith("Kyoto") for name in meals) == 1
