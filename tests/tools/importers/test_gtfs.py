import datetime as dt
import shutil

import pytest

from support.command import triflow
from support.worlds import city, place, write_pack
from triflow_graph.domain.money import Price
from triflow_graph.errors import InputError
from triflow_graph.tools.importers.gtfs.importer import import_gtfs
from triflow_graph.tools.pack.reader import open_pack

CALLS = "trip_id,stop_id,stop_sequence,arrival_time,departure_time,pickup_type,drop_off_type\n"
DATES = "service_id,date,exception_type\n"
WEEK = "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date\n"
FEED = {
    "agency": "agency_name,agency_timezone\nCoast Line,America/Los_Angeles\n",
    "stops": "stop_id,stop_name,stop_lat,stop_lon,stop_timezone,parent_station,zone_id\n"
    "la,Union Station,34.056,-118.236,America/Los_Angeles,,\nla1,Track 1,34.056,-118.236,,la,north\n"
    "edge,Los Angeles South,33.97,-118.24,,,\nother,Glendale,34.124,-118.259,,,\n"
    "sd,Santa Fe Depot,32.717,-117.170,America/Los_Angeles,,south\n",
    "routes": "route_id,route_short_name,route_type\nr,Surf,2\n",
    "trips": "route_id,service_id,trip_id,trip_short_name\nr,s,t,564\n",
    "stop_times": CALLS + "t,la1,1,9:00:00,9:00:00,,\nt,sd,2,12:00:00,12:00:00,,\n",
    "calendar_dates": DATES + "s,20270510,1\n",
}


@pytest.fixture
def pack(tmp_path):
    cities = [
        city("Los Angeles", lat=34.05, lon=-118.24, zone="America/Los_Angeles"),
        city("San Diego"),  # known only by where its places are
    ]
    hub = place("hub", "Union", "Los Angeles", category="station", lat=34.0561, lon=-118.2362)
    return write_pack(
        tmp_path / "coast.pack", cities, [hub, place("sight", "Pier", "San Diego", lat=32.71, lon=-117.17)]
    )


@pytest.fixture
def feed(tmp_path):
    def write(**changes):
        folder = tmp_path / "feed"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for table, text in (FEED | changes).items():
            if text is not None:
                (folder / f"{table}.txt").write_text(text)
        return folder

    return write


@pytest.fixture
def legs(feed, pack):
    def southbound(**changes):
        import_gtfs(feed(**changes), pack)
        found = open_pack(pack).legs("Los Angeles", "San Diego", dt.date(2027, 1, 1), dt.date(2028, 12, 31))
        return sorted(found, key=lambda leg: (leg.first_date, leg.depart))

    return southbound


def test_a_trip_is_a_dated_leg_between_its_stations(legs, pack):
    (leg,) = legs()
    assert (leg.mode, leg.number, leg.depart, leg.arrive, leg.minutes) == ("train", "Surf 564", 540, 720, 180)
    assert leg.first_date == leg.last_date == dt.date(2027, 5, 10)
    assert (leg.start.name, leg.end.name, leg.price) == ("Union Station", "Santa Fe Depot", None)
    assert open_pack(pack).cities["San Diego"].zone == "America/Los_Angeles"


def test_a_time_past_midnight_counts_in_the_zone_of_the_agency(legs):
    (leg,) = legs(
        agency="agency_name,agency_timezone\nCoast Line,America/New_York\n",
        stop_times=CALLS + "t,la1,1,26:30:00,26:30:00,,\nt,sd,2,29:30:00,29:30:00,,\n",
    )
    assert (leg.first_date, leg.depart, leg.arrive) == (dt.date(2027, 5, 10), 23 * 60 + 30, 26 * 60 + 30)


def test_a_train_that_leaves_after_midnight_is_dated_the_next_day(legs):
    (leg,) = legs(stop_times=CALLS + "t,la1,1,49:10:00,49:10:00,,\nt,sd,2,52:00:00,52:00:00,,\n")
    assert (leg.first_date, leg.depart) == (dt.date(2027, 5, 12), 70)


def test_times_count_from_noon_when_the_clocks_change(legs):
    night = CALLS + "t,la1,1,24:30:00,24:30:00,,\nt,sd,2,27:30:00,27:30:00,,\n"
    assert legs(calendar_dates=DATES + "s,20270314,1\n")[0].depart == 540
    leg = legs(stop_times=night, calendar_dates=DATES + "s,20270313,1\n")[0]
    assert (leg.depart, leg.arrive, leg.minutes) == (30, 270, 180)


def test_calendars_and_their_exceptions(legs):
    found = legs(
        calendar=WEEK + "s,1,0,1,0,0,0,0,20270503,20270512\n", calendar_dates=DATES + "s,20270505,2\ns,20270508,1\n"
    )
    assert [leg.first_date.day for leg in found] == [3, 8, 10, 12]
    assert len({leg.id for leg in found}) == 4


@pytest.mark.parametrize(("pickup", "station"), [("0", "Union Station"), ("1", "Los Angeles South")])
def test_the_main_station_is_preferred_if_one_may_board_there(legs, pickup, station):
    calls = f"t,sd,10,12:00:00,12:00:00,,\nt,edge,3,9:15:00,9:15:00,,\nt,la1,2,9:00:00,9:00:00,{pickup},\n"
    assert [leg.start.name for leg in legs(stop_times=CALLS + calls)] == [station]


def test_a_repeating_coach_runs_at_each_headway(legs):
    found = legs(
        routes="route_id,route_short_name,route_type\nr,X1,200\n",
        frequencies="trip_id,start_time,end_time,headway_secs\nt,06:00:00,08:00:00,3600\n",
    )
    assert [(leg.mode, leg.depart, leg.arrive) for leg in found] == [("coach", 360, 540), ("coach", 420, 600)]


def test_a_fare_is_taken_where_its_rule_fits(legs):
    (leg,) = legs(
        fare_attributes="fare_id,price,currency_type\nlong,35.65,USD\nshort,3,USD\n",
        fare_rules="fare_id,origin_id,destination_id\nlong,north,south\nshort,north,north\n",
    )
    assert leg.price == Price(3565, "USD")


def test_repeats_change_nothing_and_other_feeds_and_editions_add(legs):
    assert legs() == legs()
    assert len(legs(calendar_dates=DATES + "s,20280510,1\n")) == 2
    earlier = CALLS + "t,la1,1,8:00:00,8:00:00,,\nt,sd,2,11:00:00,11:00:00,,\n"
    assert len(legs(agency="agency_name,agency_timezone\nRival,America/Los_Angeles\n", stop_times=earlier)) == 3
    later = CALLS + "t,la1,1,10:00:00,10:00:00,,\nt,sd,2,13:00:00,13:00:00,,\n"
    assert [leg.depart for leg in legs(stop_times=later)] == [480, 600, 540]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"stop_times": None}, "no stop_times.txt"),
        ({"calendar_dates": None}, "calendar.txt or calendar_dates.txt"),
        ({"stop_times": CALLS + "t,la1,1,9:00:00,9:00:00,,\nt,sd,2,12:"}, "stop_times.txt, line 3"),
        ({"stop_times": CALLS + "t,la1,1,nine,nine,,\n"}, "line 2: 'nine' is not a time"),
        ({"calendar_dates": DATES + "s,10/05/2027,1\n"}, "not a date"),
        ({"agency": "agency_name,agency_timezone\nCoast Line,Pacific\n"}, "not a time zone"),
        ({"stop_times": CALLS + "t,moon,1,9:00:00,9:00:00,,\n"}, "'moon' is not in stops.txt"),
        ({"trips": "route_id,service_id,trip_id\n"}, "not in trips.txt"),
        ({"stops": "stop_id,stop_name,stop_lat,stop_lon\nsd,Depot,47.6,-122.3\n"}, "none lies within 15 km"),
        (
            {"stop_times": CALLS + "t,la1,1,9:00:00,9:00:00,,\nt,sd,2,12:00:00,12:00:00,,1\n"},
            "can be ridden",
        ),
    ],
)
def test_an_unusable_feed_is_named_and_the_pack_is_untouched(feed, pack, changes, cause):
    import_gtfs(feed(), pack)
    before = pack.read_bytes()
    outcome = triflow("data", "import", "gtfs", feed(**changes), "--into", pack)
    assert outcome.status == 2 and cause in outcome.err
    assert pack.read_bytes() == before


def test_rows_may_omit_their_trailing_cells_or_have_blank_ones_over(legs):
    (leg,) = legs(stop_times=CALLS + "t,la1,1,9:00:00,9:00:00\nt,sd,2,12:00:00,12:00:00,,,,")
    assert (leg.depart, leg.arrive) == (540, 720)


def test_a_stop_with_no_time_is_timed_by_its_distance_from_those_around_it(feed, pack):
    stops = "stop_id,stop_name,stop_lat,stop_lon\nn,North,34.50,-118.24\nla,Union,34.05,-118.24\n"
    stops += "s,South,33.15,-118.24\nsd,Depot,32.717,-117.17\n"
    calls = "t,n,1,8:00:00,8:00:00\nt,la,2,,\nt,s,3,9:30:00,9:35:00\nt,sd,4,12:00:00,12:00:00\nt,la,5,,\n"
    report = import_gtfs(feed(stops=stops, stop_times=CALLS + calls), pack)
    (leg,) = open_pack(pack).legs("Los Angeles", "San Diego", dt.date(2027, 5, 10), dt.date(2027, 5, 10))
    assert (leg.depart, leg.arrive) == (8 * 60 + 30, 720)
    assert any("no time for 1 stop" in note for note in report.notes)
    assert any("Left out 1 stop with no time" in note for note in report.notes)


def test_fares_in_the_newer_form_are_named_as_unsupported(feed, pack):
    notes = " ".join(import_gtfs(feed(fare_products="fare_product_id,amount,currency\np,30,USD\n"), pack).notes)
    assert "Fares v2" in notes and "gives no fares" not in notes


def test_bad_rows_are_left_out_and_listed_only_when_asked(feed, pack):
    calls = "t,moon,3,13:00:00,13:00:00\nu,la1,1,7:00:00,7:00:00\nu,sd,2,9:00:00,9:00:00\nt,sd,4,1,1,,,surplus\n"
    folder = feed(stop_times=FEED["stop_times"] + calls, calendar_dates=DATES + "s,20270510,1\ns,soon,1\n")
    with pytest.raises(InputError, match=r"(?s)--skip-bad-rows.*'soon' is not a date"):
        import_gtfs(folder, pack)
    report = import_gtfs(folder, pack, skip_bad_rows=True)
    assert (report.added["trips"], report.skipped.total()) == (1, 3)
    notes = "\n".join(report.notes)
    for told in (
        "calendar_dates.txt, line 3",
        "line 4: 'moon' is not in stops.txt",
        "line 7: 8 cells",
        "trips.txt: u.",
    ):
        assert told in notes


def test_whole_numbers_may_have_a_point_as_a_data_frame_saves_them(legs):
    calls = "t,la1,1.0,9:00:00,9:00:00,1.0,\nt,edge,2.0,9:15:00,9:15:00,0.0,\nt,sd,3.0,12:00:00,12:00:00,,\n"
    week = WEEK + "s,1.0,0.0,0,0,0,0,0,20270503.0,20270504.0\n"
    found = legs(stop_times=CALLS + calls, calendar=week, calendar_dates=DATES + "s,20270510,1.0\n")
    assert [(leg.first_date.day, leg.start.name) for leg in found] == [
        (3, "Los Angeles South"),
        (10, "Los Angeles South"),
    ]


def test_a_name_is_one_line_of_printable_text(legs):
    (leg,) = legs(stops=FEED["stops"].replace("Santa Fe Depot", '"\x1b[32mSanta Fe\nDepot\0"'))
    assert leg.end.name == "Santa Fe Depot"
