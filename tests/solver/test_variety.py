"""What a traveller would choose, in small made-up towns."""

import pytest

from support.trips import names, verdict
from support.worlds import city, leg, place, write_pack
from triflow_graph import plan
from triflow_graph.domain.marks import DISHES, RANKED
from triflow_graph.domain.names import is_named_after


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
