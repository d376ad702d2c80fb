"""Fares, paths, like days and several feeds, as a stored timetable gives them."""

import csv
import datetime as dt
import io
import sqlite3
import zipfile
from contextlib import closing
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from support.feeds import stop_indexes, timetable_of, write_feed
from support.metro_town import STOPS, TUESDAY, WEEK, feed_tables
from support.worlds import city, write_pack
from triflow_graph.domain.facts import Moving
from triflow_graph.domain.places import Point
from triflow_graph.errors import InputError
from triflow_graph.tools.importers.gtfs import import_gtfs
from triflow_graph.tools.pack.reader import open_pack
from triflow_graph.tools.pack.travel import ride_verifier, travel_in
from triflow_graph.travel.timetable.departures import Riding
from triflow_graph.travel.timetable.journeys import journeys_on
from triflow_graph.travel.timetable.like_days import regular_period, stand_ins
from triflow_graph.travel.timetable.paths import path_along

HOURLY = feed_tables(every=60, first=9 * 60, last=12 * 60)
ZONED = "stop_id,stop_name,stop_lat,stop_lon,zone_id\n" + "".join(
    f"{name},{name},{lat},{lon},{name[0]}\n" for name, (lat, lon) in STOPS.items()
)
FARES = "fare_id,price,currency_type,transfers,transfer_duration\n"
DATES = "service_id,date,exception_type\n"
CALLS = "trip_id,stop_id,stop_sequence,arrival_time,departure_time\n"


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path / "a.pack", [city("Linton", lat=50.0, lon=8.0)])


@pytest.fixture
def stored(pack, tmp_path):
    return lambda **tables: timetable_of(write_feed(tmp_path / "feed", **HOURLY | tables), pack)


def journeys(timetable, origin, destination, date=TUESDAY):
    index = stop_indexes(timetable)
    ends = {"there": {index[destination]: 0}}
    return journeys_on(timetable, date, "Europe/Berlin", {index[origin]: 0}, ends, Riding(vehicles=None))["there"]


@pytest.mark.parametrize(
    ("fares", "rules", "cents"),
    [
        ("a,2,EUR,,", None, 200),
        ("a,2,EUR,0,", None, 400),
        ("a,2,EUR,1,3600", None, 200),
        ("a,2,EUR,1,3599", None, 400),
        ("a,2,EUR,0,\nb,3,EUR,1,", None, 300),
        ("a,2,EUR,,\nb,3,EUR,,", "fare_id,origin_id,destination_id\na,W,C\nb,W,N", 300),
        ("a,2,EUR,,\nb,3,EUR,,", "fare_id,route_id\na,1\nb,2", 500),
        ("a,2,EUR,,", "fare_id,route_id\na,1\na,2", 200),
        ("a,2,EUR,,", "fare_id,route_id\na,1", None),
        ("a,2,EUR,,\nb,3,EUR,,", "fare_id,contains_id\na,W\na,N\nb,W\nb,C\nb,N", 300),
    ],
)
def test_a_journey_costs_the_cheapest_tickets_that_cover_it(stored, fares, rules, cents):
    timetable = stored(stops=ZONED, fare_attributes=FARES + fares, fare_rules=rules)
    fare = timetable.fare(journeys(timetable, "West", "North")[0])
    assert (fare and fare.cents) == cents


@pytest.mark.parametrize("step", [1, -1])
def test_a_path_is_the_part_of_the_shape_between_its_stops_whichever_way_that_is_drawn(step):
    shape = np.array([(0, -0.01), (0, 0.002), (0.005, 0.005), (0, 0.008), (0, 0.02)])
    assert path_along(shape[::step], np.array([(0, 0), (0, 0.01)])) == [
        (0, 0),
        (0, 0.002),
        (0.005, 0.005),
        (0, 0.008),
        (0, 0.01),
    ]


def test_a_path_follows_a_loop_and_ignores_a_shape_of_somewhere_else():
    loop = np.array([(0, 0), (0, 0.01), (0.01, 0.01), (0.01, 0), (0, 0)])
    assert path_along(loop, loop[[0, 2, 4]]) == [tuple(point) for point in loop.tolist()]
    assert path_along(loop + 1, loop[[0, 2]]) == [(0, 0), (0.01, 0.01)]


def test_a_ride_takes_its_path_from_the_shapes_of_the_feed(stored):
    trips = HOURLY["trips"].replace("wheelchair_accessible", "shape_id")
    shapes = "shape_id,shape_pt_sequence,shape_pt_lat,shape_pt_lon\n1,30,50,8\n1,4,50,7.954\n1,20,50.01,7.98\n"
    timetable = stored(trips=trips, shapes=shapes)
    assert (50.01, 7.98) in timetable.path(journeys(timetable, "West", "Cross")[0][0])


def test_a_like_day_is_the_nearest_such_weekday_that_is_no_holiday(stored):
    trips = HOURLY["trips"].replace("1,all,", "1,work,")
    calendar = HOURLY["calendar"] + "work,1,1,1,1,1,0,0,20270501,20270531\n"
    timetable = stored(trips=trips, calendar=calendar, calendar_dates=DATES + "work,20270531,2\nall,20270815,1\n")

    def like(date):
        return [date + shift for shift in stand_ins(timetable, date).values()]

    assert regular_period(timetable, timetable.editions[0].dataset) == (dt.date(2027, 5, 1), dt.date(2027, 5, 31))
    assert like(dt.date(2027, 6, 7)) == [dt.date(2027, 5, 24)]
    assert like(dt.date(2027, 4, 6)) == [dt.date(2027, 5, 4)]
    assert like(dt.date(2027, 5, 31)) == like(dt.date(2027, 8, 15)) == []


def test_an_operator_may_have_two_feeds_and_a_journey_may_change_between_them(stored):
    stored()
    timetable = stored(
        stops="stop_id,stop_name,stop_lat,stop_lon\na,East Gate,50.001,8.046\nb,Airfield,50.0,8.2\n",
        routes="route_id,route_short_name,route_long_name,route_type\n1,,Air Bus,700\n",
        trips="route_id,service_id,trip_id\n1,all,t\n",
        stop_times=CALLS + "t,a,1,9:20:00,9:20:00\nt,b,2,9:50:00,9:50:00\n",
    )
    metro, bus = journeys(timetable, "West", "b")[0]
    assert (metro.line.name, bus.line.name, bus.line.vehicle, bus.headsign) == ("1", "Air Bus", "bus", "Airfield")
    assert metro.dataset != bus.dataset and timetable.fare([metro, bus]).cents == 340


def test_a_new_edition_replaces_the_old_on_its_own_dates_alone(stored):
    stored()
    later = feed_tables(every=60, first=9 * 60 + 5, last=12 * 60)
    timetable = stored(**later | {"calendar": WEEK + "all,1,1,1,1,1,1,1,20270511,20270630\n"})
    for days, minute in ((-1, 0), (0, 5)):
        starts = timetable.trips["start"][timetable.running(TUESDAY + dt.timedelta(days=days))]
        assert set(starts // 60 % 60) == {minute}


def test_a_rule_for_a_station_holds_for_its_platforms_unless_they_have_their_own(stored):
    stops = "stop_id,stop_name,stop_lat,stop_lon,parent_station\nW,West,50,7.954,\nX,Cross,50,8,\nN,North,50.03,8,\n"
    feed = {
        "stops": stops + "X1,Platform 1,,,X\nX2,Platform 2,,,X\n",
        "trips": "route_id,service_id,trip_id\n1,all,in\n2,all,soon\n2,all,late\n",
        "stop_times": CALLS + "in,W,1,9:00,9:00\nin,X1,2,9:04,9:04\nsoon,X2,1,9:10,9:10\nsoon,N,2,9:14,9:14\n"
        "late,X2,1,9:30,9:30\nlate,N,2,9:34,9:34\n",
    }

    def onward(rules):
        header = "from_stop_id,to_stop_id,transfer_type,min_transfer_time,from_trip_id\n"
        return [(b.origin.name, b.trip) for _, b in journeys(stored(**feed, transfers=header + rules), "W", "N")]

    assert onward("X,X,2,360") == onward("X1,X2,2,360\nX,X,3,") == onward("X,X,3,,other") == [("Cross", "soon")]
    assert onward("X,X,2,361") == [("Cross", "late")]
    assert onward("X,X,3,") == []


def test_times_that_wrap_at_midnight_or_run_backwards_are_mended(pack, tmp_path):
    calls = "t,West,1,23:55:00,23:55:00\nt,Quay,2,23:50:00,23:50:00\nt,Cross,3,,0:05:00\nt,East,4,0:10:00,\n"
    feed = HOURLY | {"trips": "route_id,service_id,trip_id\n1,all,t\n", "stop_times": CALLS + calls, "transfers": ""}
    report = import_gtfs(write_feed(tmp_path / "feed", **feed), pack)
    ((ride,),) = journeys(open_pack(pack).timetable, "West", "East")
    assert (ride.arrives - ride.departs, len(ride.stops)) == (dt.timedelta(minutes=15), 3)
    assert any("Left out 1 stop that a trip would reach before" in note for note in report.notes)


def test_long_distance_trains_are_not_ridden_in_town(stored, pack):
    stops = "stop_id,stop_name,stop_lat,stop_lon\nWest,West,50,7.954\nEast,East,50,8.046\nFar,Far,52,9\n"
    calls = "t,West,1,9:00,9:00\nt,East,2,9:05,9:05\nt,Far,3,11:00,11:00\n"
    stored(stops=stops, trips="route_id,service_id,trip_id\n1,all,t\n", stop_times=CALLS + calls)
    assert ride_verifier(open_pack(pack), ()) is None


def test_a_damaged_timetable_is_named(stored, pack):
    stored()
    with closing(sqlite3.connect(pack)) as connection, connection:
        connection.execute("UPDATE timetables SET arrays = substr(arrays, 1, 500)")
    with pytest.raises(InputError, match=r"timetable gtfs:town-lines.* is damaged"):
        _ = open_pack(pack).timetable


def test_a_ride_on_the_metro_of_porto_is_in_the_feed_at_its_zone_fare(shared_data, tmp_path):
    feed, pack = shared_data / "world/gtfs/porto-metro-2025.zip", tmp_path / "porto.pack"
    import_gtfs(feed, write_pack(pack, [city("Porto", lat=41.15, lon=-8.61)]))
    market, beach = Point(name="Market", lat=41.1493, lon=-8.6071), Point(name="Beach", lat=41.178, lon=-8.693)
    sunday = dt.datetime(2026, 5, 17, 9, tzinfo=ZoneInfo("Europe/Lisbon"))
    hop = travel_in(open_pack(pack), ["Porto"]).hop(market, beach, Moving(), sunday)
    (ride,) = (step for step in hop.steps if step.mode == "metro")
    assert (ride.line, ride.direction, ride.origin, hop.fare.cents) == ("A", "Senhor de Matosinhos", "Bolhão", 180)
    with zipfile.ZipFile(feed) as archive:
        calls = list(csv.DictReader(io.TextIOWrapper(archive.open("stop_times.txt"), "utf-8-sig")))
    on_sundays = (call for call in calls if call["trip_id"].startswith("ADF") and call["stop_id"] == "5699")
    assert f"{ride.start.hour}:{ride.start:%M:%S}" in {call["departure_time"] for call in on_sundays}
