"""Trips on data that lists its places with prices and hours, and has no stars, seasons or fine dining."""

import datetime as dt

import pytest

from support import chinatravel
from support.trips import named, names, trip, verdict
from triflow_graph import plan
from triflow_graph.export.geo import to_gpx, to_kml
from triflow_graph.export.ical import to_ics
from triflow_graph.export.table import to_rows
from triflow_graph.tools.importers.chinatravel import import_chinatravel

MORE_ROWS = {
    "attractions/suzhou/attractions.csv": (
        "8,甲欢乐谷,游乐园/体育娱乐,31.35,120.6,08:30,21:30,300,2,3",
        "9,乙海滩水公园,游乐园/体育娱乐,31.345,120.6,10:00,19:00,0,1,2",
        "10,丙滩,人文景观,31.33,120.6,00:00,24:00,0,2,2",
    ),
    "restaurants/suzhou/restaurants_suzhou.csv": (
        "6,七号茶楼,31.37,120.6,80,粤菜,07:00,15:00,虾饺",
        "7,八号茶楼,31.38,120.6,80,粤菜,07:00,15:00,虾饺",
        "8,九号咖啡,31.312,120.6,30,咖啡店,07:00,15:00,",
        "9,十号咖啡,31.313,120.6,30,咖啡店,07:00,15:00,",
    ),
    "accommodations/suzhou/accommodations.csv": ("4,江景酒店,Quay Hotel,江河景房,31.375,120.61,420,2",),
}


@pytest.fixture(scope="module")
def suzhou(tmp_path_factory):
    folder = tmp_path_factory.mktemp("listed")
    database = chinatravel.write_database(folder / "database")
    for name, rows in MORE_ROWS.items():
        with (database / name).open("a", encoding="utf-8") as table:
            table.write("\n".join(rows) + "\n")
    import_chinatravel(database, folder / "pack")

    def planned(*rules, **fields):
        return trip(*rules, data=folder / "pack", **{"destinations": ["Suzhou"], "people": 2} | fields)

    return planned


def test_the_nearest_class_stands_in_and_the_plan_says_so(suzhou):
    result = suzhou(hotel_class="luxury")
    assert (names(result, "stay"), verdict(result, "hotel_class")) == (["山庄别墅"], "unverified")
    assert "The data has no luxury lodging in Suzhou, so the nearest class is taken: upscale." in result.confirm


def test_a_class_that_the_city_has_is_kept(suzhou):
    result = suzhou(hotel_class="economy")
    assert (names(result, "stay"), verdict(result, "hotel_class")) == (["河畔酒店"], "pass")


def test_near_reaches_as_far_as_the_class_asked_for(suzhou):
    assert names(suzhou({"kind": "hotel_near", "place": "甲园"}, hotel_class="upscale"), "stay") == ["山庄别墅"]


def test_near_the_metro_is_near_any_station(suzhou):
    result = suzhou({"kind": "hotel_near", "place": "the metro"})
    assert (names(result, "stay"), verdict(result, "hotel_near"), result.unmet) == (["山庄别墅"], "pass", ())


@pytest.mark.parametrize("fields", [{}, {"origin": "Amberport", "destinations": ["Dovewick"], "days": 3}])
def test_a_thrifty_plan_costs_far_less_and_still_eats_and_sees(fields):
    usual, thrifty = trip(people=2, **fields), trip({"kind": "thrift"}, people=2, **fields)
    assert thrifty.ok and 4 * thrifty.itinerary.total < 3 * usual.itinerary.total
    assert len(names(thrifty, "meal")) >= 4 and len(names(thrifty, "visit")) >= 4


def test_each_breakfast_is_of_the_food_asked_for(suzhou):
    result = suzhou({"kind": "extra", "what": "breakfast", "food": "dim sum"})
    breakfasts = {meal.name for meal in result.itinerary.items("meal") if meal.meal == "breakfast"}
    assert breakfasts == {"七号茶楼", "八号茶楼"}


@pytest.mark.parametrize(
    ("party", "start", "end"),
    [({}, dt.time(8, 30), dt.time(21, 15)), ({"children": 1, "child_ages": [6]}, dt.time(9, 30), dt.time(20, 30))],
)
def test_a_whole_day_at_a_theme_park_lasts_into_the_evening(suzhou, party, start, end):
    result = suzhou({"kind": "visit", "place": "甲欢乐谷", "minutes": 420, "all_day": True}, **party)
    visit = named(result, "甲欢乐谷")
    assert result.ok and visit.start.time() >= start and visit.end.time() >= end


def test_a_young_child_s_evening_visit_is_short_and_early(suzhou):
    result = suzhou({"kind": "visit", "place": "丙滩", "part": "evening"}, children=1, child_ages=[6])
    assert named(result, "丙滩").end.time() <= dt.time(20, 45)


def test_a_short_visit_that_must_last_until_dark_starts_late_enough(suzhou):
    visit = {"kind": "visit", "place": "丙滩", "part": "evening", "until": "20:15"}
    result = suzhou(visit, children=1, child_ages=[6])
    assert result.ok and named(result, "丙滩").end.time() >= dt.time(20, 15)


@pytest.mark.parametrize(("start", "is_planned"), [("2027-01-22", False), ("2027-07-22", True)])
def test_a_water_park_is_for_the_summer(suzhou, start, is_planned):
    result = suzhou(start=start, days=4, children=1, child_ages=[10])
    assert ("乙海滩水公园" in names(result, "visit")) == is_planned


def test_only_the_city_s_own_cuisine_is_called_local(suzhou):
    reasons = {meal.name: meal.why.lower() for meal in suzhou(cuisines=["Cantonese"]).itinerary.items("meal")}
    local = {name for name, why in reasons.items() if "local food" in why}
    assert local and local <= {"三号酒楼", "四号酒楼"}


def test_every_export_calls_a_hotel_by_its_title_in_hops(suzhou):
    result = suzhou(hotel_class="economy")
    hops = [row for row in to_rows(result) if row["kind"] == "transfer"]
    assert "Riverside Hotel" in str(hops) and "河畔酒店" not in str([(row["name"], row["steps"]) for row in hops])
    for text in (to_ics(result).replace("\r\n ", ""), to_gpx(result), to_kml(result)):
        assert "to 河畔酒店" not in text and ">河畔酒店<" not in text


def test_a_whole_day_is_read_as_such():
    (rule,) = plan("Helsinki 4-6 May 2027. One whole day at Suomenlinna.").request.rules
    assert rule.all_day
