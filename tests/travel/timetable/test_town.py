import datetime as dt
import subprocess
import sys
from decimal import Decimal
from itertools import pairwise
from zoneinfo import ZoneInfo

import polyline
import pytest

from support.command import triflow
from support.metro_town import STOPS, TUESDAY, WEEK, feed_tables, metro_pack, near, planned, rides, transits, verdict
from triflow_graph import revise
from triflow_graph.domain.facts import Moving
from triflow_graph.domain.hops import NO_SERVICE
from triflow_graph.domain.money import Price
from triflow_graph.domain.places import Point
from triflow_graph.tools.pack.reader import open_pack
from triflow_graph.tools.pack.travel import travel_in

WEST, NORTH, EAST, ISLE = (Point(name=f"by {stop}", **near(stop)) for stop in ("West", "North", "East", "Isle"))
ADULT = Moving(usual_walk_minutes=25)


def at(hour, minute=0, date=TUESDAY):
    return dt.datetime.combine(date, dt.time(hour, minute), ZoneInfo("Europe/Berlin"))


def travel_of(pack):
    return travel_in(open_pack(pack), ["Linton"])


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return metro_pack(tmp_path_factory.mktemp("metro"))


def test_a_hop_has_its_walks_rides_and_change_on_one_ticket(pack):
    hop = travel_of(pack).hop(WEST, NORTH, ADULT, at(10))
    assert [
        (s.mode, s.line, s.direction, s.origin, s.destination, f"{s.start:%H:%M}-{s.end:%H:%M}") for s in hop.steps
    ] == [
        ("walk", None, None, "by West", "West", "10:04-10:09"),
        ("metro", "1", "East", "West", "Cross", "10:10-10:14"),
        ("metro", "2", "North", "Cross", "North", "10:20-10:24"),
        ("walk", None, None, "North", "by North", "10:24-10:29"),
    ]
    assert (hop.mode, hop.minutes, hop.fare, hop.note) == ("transit", 29, Price(170, "EUR"), None)
    assert polyline.decode(hop.steps[1].path) == [STOPS["West"], STOPS["Cross"]]
    assert hop.steps[1].km == pytest.approx(3.29, abs=0.01)


@pytest.mark.parametrize(("minute", "leaves"), [(4, "10:10"), (5, "10:20")])
def test_the_party_is_at_the_stop_a_minute_early(pack, minute, leaves):
    assert f"{travel_of(pack).hop(WEST, EAST, ADULT, at(10, minute)).steps[1].start:%H:%M}" == leaves


def test_a_change_between_two_stops_is_a_walk(pack):
    steps = travel_of(pack).hop(ISLE, EAST, ADULT, at(10)).steps
    assert [(step.mode, step.destination) for step in steps[1:4]] == [
        ("ferry", "Quay"),
        ("walk", "West"),
        ("metro", "East"),
    ]


def test_typical_times_follow_the_service_of_the_date(tmp_path):
    travel = travel_of(metro_pack(tmp_path, calendar=WEEK + "all,1,1,1,1,1,1,0,20270501,20270531\n"))
    weekday, sunday = (travel.hop(WEST, EAST, ADULT, TUESDAY + dt.timedelta(days=days)) for days in (0, 5))
    assert (weekday.mode, weekday.minutes) == ("transit", 5 + 1 + 6 + 8 + 5)  # six minutes of the ten are waited
    assert (sunday.mode, sunday.note) == ("ride", NO_SERVICE)
    assert travel.matrix([WEST, EAST], [EAST], ADULT, TUESDAY)[:, 0] == pytest.approx([weekday.minutes, 0], abs=1)


def test_after_the_last_ride_an_estimate_stands_and_says_so(pack):
    hop = travel_of(pack).hop(WEST, EAST, ADULT, at(23, 30))
    assert (hop.mode, hop.note, hop.steps) == ("ride", NO_SERVICE, ())


def test_a_trip_of_the_day_before_is_ridden_after_midnight(tmp_path):
    pack = metro_pack(
        tmp_path, **feed_tables(last=26 * 60) | {"calendar": WEEK + "all,1,1,0,1,1,1,1,20270501,20270531\n"}
    )
    ride = travel_of(pack).hop(WEST, EAST, ADULT, at(0, 30, TUESDAY)).steps[1]
    assert ride.start == at(0, 40)


@pytest.mark.parametrize(
    ("moving", "start", "mode"),
    [
        (Moving(by_taxi=True), WEST, "ride"),
        (Moving(longest_walk_minutes=5), WEST, "transit"),
        (Moving(longest_walk_minutes=4), WEST, "ride"),
        (Moving(longest_walk_km=0.3), WEST, "ride"),
        (Moving(banned_vehicles=frozenset({"ferry"})), WEST, "transit"),
        (Moving(banned_vehicles=frozenset({"ferry"})), ISLE, "ride"),
        (Moving(walks_all_the_way=True), Point(name="by Cross", **near("Cross")), "walk"),
    ],
)
def test_how_the_party_moves_is_honoured(pack, moving, start, mode):
    assert travel_of(pack).hop(start, EAST, moving, at(10)).mode == mode


def test_a_wheelchair_keeps_off_stops_with_steps(tmp_path):
    travel, rolling = travel_of(metro_pack(tmp_path, **feed_tables(barred=["Cross"]))), Moving(step_free=True)
    assert [travel.hop(WEST, end, rolling, at(10)).mode for end in (EAST, NORTH)] == ["transit", "ride"]


def test_a_plan_is_made_of_rides_that_run_and_fit(pack):
    result = planned(pack, ", for 2 people")
    assert verdict(result).verdict == "pass" and {ride.mode for ride in rides(result)} == {"metro", "ferry"}
    assert all(ride.start.minute % 10 in (0, 4) and not ride.typical for ride in rides(result))
    assert {(item.cost, item.estimated) for item in transits(result)} == {(Decimal("3.40"), False)}
    assert all(a.end <= b.start for a, b in pairwise(result.itinerary.items()))
    assert any("Town Lines" in source.attribution for source in result.sources)


def test_a_date_outside_the_timetable_has_typical_times_and_names_its_last_date(pack):
    result = planned(pack, start=dt.date(2027, 11, 2))
    assert rides(result) and all(ride.typical and ride.start.month == 11 for ride in rides(result))
    assert all(ride.start.minute % 10 in (0, 4) for ride in rides(result))
    assert all("typical" in item.why and "31 May 2027" in item.why for item in transits(result))
    assert verdict(result).verdict == "unverified" and any("31 May 2027" in line for line in result.confirm)


@pytest.mark.parametrize("every", [30, 47])
def test_rare_rides_still_reach_a_door_that_is_open_for_an_hour(tmp_path, every):
    result = planned(metro_pack(tmp_path, hours="14:00-15:00", **feed_tables(every=every)), ", no taxis")
    (tower,) = (item for item in result.itinerary.items("visit") if item.name == "North Tower")
    assert f"{tower.start:%H:%M}-{tower.end:%H:%M}" == "14:00-15:00"
    assert verdict(result).verdict == "pass" and rides(result)
    assert all(a.end <= b.start for a, b in pairwise(result.itinerary.items()))


def test_walks_to_stops_count_towards_the_limit_of_a_day(pack):
    result = planned(pack, ", at most 2 km of walking a day")
    for day in result.itinerary.days:
        ways = [way for item in day.of_kind("transfer") for way in item.steps or [item]]
        assert sum(way.km for way in ways if way.mode == "walk") <= 2
    assert rides(result)


def test_a_revision_leaves_the_rides_of_other_days_alone(pack):
    result = planned(pack)
    dinner = result.itinerary.days[1].of_kind("meal")[-1].name
    revised = revise(result, f"replace {dinner}", data=pack)
    assert revised.status == "planned" and revised.itinerary.days[1] != result.itinerary.days[1]
    assert revised.itinerary.days[0].items[:-1] == result.itinerary.days[0].items[:-1]


def test_a_pack_with_no_lines_loads_none_of_this():
    script = (
        "import sys, triflow_graph\n"
        "assert triflow_graph.plan('One day in Helsinki on 4 May 2027').status == 'planned'\n"
        "print([name for name in sys.modules if 'travel.timetable' in name])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"


def test_a_way_that_the_timetable_lacks_is_to_be_confirmed(tmp_path):
    tables = feed_tables(barred=["Isle"])
    result = planned(metro_pack(tmp_path, **tables), ", I use a wheelchair")
    assert any("Isle" in line and "the timetable has none" in line for line in result.confirm)


def test_the_summary_of_a_pack_has_its_lines_and_their_dates(pack):
    assert "Lines in town: 2 metro, 1 ferry, from 2027-05-01 to 2027-05-31." in triflow("data", "info", pack).out
