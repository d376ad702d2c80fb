"""Which sights share a day, at what hour, and where a wished dish is had, in a small made-up town."""

import datetime as dt

import pytest

from support.trips import names
from support.worlds import city, leg, place, write_pack
from triflow_graph import plan
from triflow_graph.domain.marks import CHAIN, DISHES, RANKED, SITE, SPECIALITIES

TOWN = city("Town", lat=30.0, lon=0.0, zone="UTC")
HOME = city("Home", lat=34.0, lon=0.0, zone="UTC")
SHORT_WALKS = {"kind": "walk_limit", "km": 2}


def at(km):
    return {"lat": 30 + km / 111, "lon": 0.0}


def sight(name, km, minutes, prominence=0.95, site=None, **fields):
    extra = {RANKED: True} | ({SITE: site} if site else {})
    fields = {"hours": "08:00-24:00", "visit_minutes": minutes, "prominence": prominence, **at(km), **fields}
    return place("sight", name, "Town", 0, extra=extra, **fields)


def table(name, km, kind="inn", **extra):
    return place("restaurant", name, "Town", 10, hours="10:00-23:00", tags=(kind,), extra=extra, **at(km))


@pytest.fixture
def trip(tmp_path):
    def planned(*places, legs=(), **request):
        inns = [table(f"Inn {letter}", 0.5 + n / 10, kind=letter) for n, letter in enumerate("bcdefghj")]
        bed = place("lodging", "Hotel", "Town", 50, **at(0))
        pack = write_pack(tmp_path / "pack", [TOWN, HOME], [bed, *inns, *places], legs)
        result = plan({"destinations": ["Town"], "start": "2027-04-13", "days": 2, **request}, data=pack)
        assert result.ok, result.message
        return result

    return planned


def by_day(result):
    return [{item.name for item in day.of_kind("visit")} for day in result.itinerary.days]


def visit(result, name):
    return next(item for item in result.itinerary.items("visit") if item.name == name)


@pytest.mark.parametrize("must_see", [[], ["Abbey", "Castle"]])
def test_a_party_that_cannot_walk_far_has_one_vast_ground_a_day(trip, must_see):
    grounds = [sight("Abbey", 6, 120, category="garden"), sight("Castle", 6.2, 150)]
    museums = [sight("Mint", 0.2, 120, category="museum"), sight("Prints", 0.4, 120, category="gallery")]
    days = by_day(trip(*grounds, *museums, must_see=must_see, rules=[SHORT_WALKS]))
    assert [len(day & {"Abbey", "Castle"}) for day in days] == [1, 1]


@pytest.mark.parametrize("must_see", [[], ["Tomb", "Villa"]])
def test_the_sights_of_one_large_site_share_a_day(trip, must_see):
    on_the_hill = [sight(name, km, 120, site="Hill") for name, km in (("Tomb", 1), ("Villa", 3), ("Stage", 3.4))]
    in_town = [sight(f"Hall {n}", -1 - n / 2, 60, 0.7) for n in range(4)]
    days = by_day(trip(*on_the_hill, *in_town, must_see=must_see))
    assert sorted(len(day & {"Tomb", "Villa", "Stage"}) for day in days) == [0, 3]


def test_a_lake_that_was_asked_for_is_not_left_for_the_dusk(trip):
    lake = sight("Lake", 1, 180, tags=("lake",))
    by_day_only = [sight(f"Hall {n}", n / 3, 150, 0.98, hours="09:00-17:30") for n in range(6)]
    assert visit(trip(lake, *by_day_only, must_see=["Lake"]), "Lake").end.hour < 18


def test_a_lake_that_was_asked_for_is_not_seen_after_a_late_arrival(trip):
    legs = [leg("In", "Home", "Town", 12, 16), leg("Out", "Town", "Home", 16, 20)]
    halls = [sight(f"Hall {n}", -8 - n / 3, 120, 0.98) for n in range(3)]
    result = trip(sight("Lake", 1, 120, tags=("lake",)), *halls, legs=legs, origin="Home", must_see=["Lake"])
    assert "Lake" in by_day(result)[1]


def test_an_evening_visit_ends_by_about_ten(trip):
    halls = [sight(f"Hall {n}", n / 3, 150, 0.98, hours="09:00-19:00") for n in range(6)]
    evening = {"kind": "visit", "place": {"name": "Quays"}, "part": "evening"}
    assert visit(trip(sight("Quays", 1, 150), *halls, rules=[evening]), "Quays").end.time() <= dt.time(22, 15)


def test_an_outing_that_was_not_asked_for_keeps_off_the_days_of_the_journeys(trip):
    legs = [leg("In", "Home", "Town", 7, 8), leg("Out", "Town", "Home", 19, 20)]
    halls = [sight(f"Hall {n}", n / 3, 150, 0.93) for n in range(10)]
    request = {"origin": "Home", "days": 4, "must_see": ["Hall 0", "Hall 1"]}
    days = by_day(trip(sight("Weir", 36, 180, 0.99), *halls, legs=legs, **request))
    assert ["Weir" in day for day in days] in ([False, True, False, False], [False, False, True, False])


def test_a_day_out_does_not_share_its_day_with_a_must_see_in_town(trip):
    sights = [sight("Wall", 40, 120), sight("Campus", 12, 90, 0.5), sight("Palace", -3, 180)]
    days = by_day(trip(*sights, must_see=["Wall", "Campus", "Palace"]))
    assert {"Wall"} in days


DUCK = {DISHES: ("roast duck",)}
DUCK_HOUSE = table("Duck House", 2.5, "northern", **DUCK, **{SPECIALITIES: ("roast duck",)})


def test_a_dish_is_had_at_a_house_that_is_named_after_it(trip):
    result = trip(sight("Abbey", 0.1, 120), table("Pies", 0.1, "northern", **DUCK), DUCK_HOUSE, cuisines=["roast duck"])
    assert {"Duck House", "Pies"} & {*names(result, "meal")} == {"Duck House"}


def test_a_dish_for_dinner_is_had_then_at_such_a_house(trip):
    dinner = {"kind": "table", "place": {"name": "roast duck"}, "meal": "dinner"}
    result = trip(sight("Abbey", 0.1, 120), table("Pies", 0.1, "northern", **DUCK), DUCK_HOUSE, rules=[dinner])
    assert [item.meal for item in result.itinerary.items("meal") if item.name == "Duck House"] == ["dinner"]


def test_with_no_such_house_a_dish_is_had_at_the_kind_that_most_often_serves_it(trip):
    usual = [table(f"North {n}", 1 + n, "northern", **DUCK) for n in range(2)]
    result = trip(sight("Abbey", 0.1, 120), table("Buffet", 0.1, "buffet", **DUCK), *usual, cuisines=["roast duck"])
    assert "Buffet" not in names(result, "meal")


def test_a_chain_comes_last_in_a_list_with_no_ratings(trip):
    result = trip(sight("Abbey", 0.1, 120), table("Pizza Shed", 0.1, "pizza", **{CHAIN: True}))
    assert "Pizza Shed" not in names(result, "meal")


def test_a_wish_for_a_beach_is_met_by_a_real_one(trip):
    beaches = [sight("Sand Bar", 0.1, 90, tags=("beach",)), sight("Long Strand", 15, 90, 0.6, category="beach")]
    afternoon = {"kind": "visit", "place": {"name": "beach"}, "part": "afternoon"}
    assert visit(trip(*beaches, rules=[afternoon]), "Long Strand").end.hour <= 18


def test_a_sight_is_found_with_its_theme_added_to_its_name(trip):
    village = sight("Well Village", 9, 60, 0.4, tags=("tea",))
    assert "Well Village" in names(trip(village, sight("Abbey", 0, 90), must_see=["Well tea village"]), "visit")


def test_famous_and_long_visits_behind_a_door_are_to_be_reserved_unless_they_are_booked(trip):
    sights = [
        sight("Palace", 0.2, 60, 0.98),
        sight("Mint", 0.6, 180, 0.8, category="museum"),
        sight("Chapel", 1, 45, 0.8),
        sight("Green", 1.4, 60, 0.98, category="park"),
        sight("Quays", 1.8, 60, 0.98, hours="00:00-24:00"),
        sight("Tower", 2.2, 60, 0.98),
    ]
    ticket = {"kind": "visit", "place": {"name": "Tower"}, "booked": True}
    result = trip(*sights, must_see=[one.name for one in sights], rules=[ticket])
    assert any(note.startswith("Entry to Palace and Mint: reserve ahead") for note in result.confirm)
