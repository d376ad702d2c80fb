"""Real maps and a real timetable, from import to plan."""

import csv
import datetime as dt
import io
import zipfile

import pytest

from support.command import triflow
from support.maps import places_of
from triflow_graph.tools.importers.gtfs.importer import import_gtfs
from triflow_graph.tools.importers.osm.importer import import_osm
from triflow_graph.tools.pack.reader import open_pack


@pytest.fixture(scope="module")
def timetable(shared_data):
    return shared_data / "world" / "gtfs" / "db-fernverkehr-2019.zip"


@pytest.fixture(scope="module")
def pack(shared_data, timetable, tmp_path_factory):
    path, maps = tmp_path_factory.mktemp("real") / "real.pack", shared_data / "world" / "osm"
    import_osm(maps / "aachen.osm.pbf", path)
    import_osm(maps / "frankfurt-station.osm.pbf", path, city="Frankfurt")
    import_osm(maps / "monaco.osm.pbf", path, city="Monaco")
    import_gtfs(timetable, path)
    return path


def plan(text, pack=None):
    return triflow("plan", text, "--today", "2019-01-01", "--json", *(("--data", pack) if pack else ())).json


def items(result, kind):
    assert result["status"] == "planned", result["message"]
    assert [check for check in result["checks"] if check["verdict"] == "fail"] == []
    return [item for day in result["itinerary"]["days"] for item in day["items"] if item["kind"] == kind]


def test_each_city_knows_its_zone_and_holiday_region(pack):
    cities = open_pack(pack).cities
    assert {name: (city.zone, city.country, city.subdivision) for name, city in cities.items()} == {
        "Aachen": ("Europe/Berlin", "DE", "NW"),
        "Frankfurt": ("Europe/Berlin", "DE", "HE"),
        "Monaco": ("Europe/Monaco", "MC", None),
    }
    assert "Frankfurt am Main" in cities["Frankfurt"].aliases


@pytest.mark.parametrize(
    ("city", "main"), [("Aachen", "Aachen Hauptbahnhof"), ("Frankfurt", "Frankfurt (Main) Hauptbahnhof")]
)
def test_the_main_station_is_the_most_prominent(pack, city, main):
    hubs = places_of(pack, city, "hub")
    assert all(hub.prominence < hubs[main].prominence for name, hub in hubs.items() if name != main)
    assert "Darmstadt Hauptbahnhof" not in hubs


@pytest.mark.parametrize(
    ("city", "famous", "minor"),
    [
        ("Aachen", ["Aachener Dom", "Aachener Rathaus", "Couven-Museum"], ["Atelier 21", "Alfred von Reumont"]),
        ("Frankfurt", ["Katharinenkirche"], ["Selma Schermann", "Moschee Omar Bin Al-Khattab"]),
        ("Monaco", ["Palais princier de Monaco", "Musée Océanographique"], ["Hauser & Wirth", "Jules Massenet"]),
        ("Helsinki", ["Helsingin tuomiokirkko", "Ateneum", "Senaatintori"], ["G12 Galleria", "Fazerin kukko"]),
    ],
)
def test_landmarks_outrank_plaques_and_art_dealers(pack, city, famous, minor):
    sights = places_of(None if city == "Helsinki" else pack, city, "sight")
    assert min(sights[name].prominence for name in famous) >= 0.8
    assert max(sights[name].prominence for name in minor) < 0.2


def test_a_cut_off_pbf_leaves_the_pack_as_it_was(pack, shared_data, tmp_path):
    before = pack.read_bytes()
    (tmp_path / "cut.osm.pbf").write_bytes((shared_data / "world" / "osm" / "monaco.osm.pbf").read_bytes()[:400_000])
    outcome = triflow("data", "import", "osm", tmp_path / "cut.osm.pbf", "--into", pack, "--city", "Monaco")
    assert outcome.status == 2 and "cut off" in outcome.err and pack.read_bytes() == before


def test_a_museum_that_closes_on_monday_is_seen_on_tuesday(pack):
    result = plan("Aachen, 1 to 2 March 2027, must see Couven-Museum", pack)
    (visit,) = (item for item in items(result, "visit") if item["source"] == "osm:way/79141497")
    assert visit["start"] >= "2027-03-02T10:00:00+01:00" and visit["end"] <= "2027-03-02T18:00:00+01:00"


def test_on_monday_alone_the_closure_is_named_and_tuesday_offered(pack):
    result = plan("One day in Aachen on 1 March 2027, must see Couven-Museum", pack)
    assert result["status"] == "infeasible"
    assert "Couven-Museum" in result["message"] and "closed" in result["message"]
    assert any("Tuesday" in alternative["change"] for alternative in result["alternatives"])


def test_two_days_in_helsinki_from_a_monday_with_ateneum():
    result = plan("Two days in Helsinki from Monday 3 May 2027, must see Ateneum")
    days = {visit["name"]: visit["start"][:10] for visit in items(result, "visit")}
    assert days["Ateneum"] == "2027-05-04" and "Helsingin tuomiokirkko" in days
    assert len(items(result, "stay")) == 1


def test_a_vegetarian_family_weekend_in_aachen(pack):
    result = plan("Aachen, 6 to 7 March 2027, two adults and two children, vegetarian", pack)
    restaurants = {place.id: place for place in open_pack(pack).places("Aachen", "restaurant")}
    meals = [restaurants[meal["source"]] for meal in items(result, "meal")]
    assert len(meals) >= 4 and all(meal.features["vegetarian"] and meal.category != "bar" for meal in meals)
    assert "Aachener Dom" in [visit["name"] for visit in items(result, "visit")]


def test_frankfurt_to_aachen_on_trains_that_ran(pack, timetable):
    def table(name):
        with zipfile.ZipFile(timetable) as feed:
            return list(csv.DictReader(io.StringIO(feed.read(f"{name}.txt").decode())))

    frankfurt, aachen = "8000105", "8000001"
    calls = {(row["trip_id"], row["stop_id"]): row for row in table("stop_times")}
    service = {row["trip_id"]: row["service_id"] for row in table("trips")}
    running = {(row["service_id"], row["date"]) for row in table("calendar_dates")}
    out, home = items(plan("Frankfurt to Aachen by train, 14 to 16 May 2019", pack), "leg")
    for leg, date, start, end in ((out, "20190514", frankfurt, aachen), (home, "20190516", aachen, frankfurt)):
        leaves, arrives = (dt.datetime.fromisoformat(leg[side]) for side in ("start", "end"))
        assert f"{leaves:%Y%m%d}" == date
        assert (f"{leaves:%H:%M:%S}", f"{arrives:%H:%M:%S}") in [
            (calls[trip, start]["departure_time"], calls[trip, end]["arrival_time"])
            for trip in service
            if (service[trip], date) in running and (trip, start) in calls and (trip, end) in calls
        ]


def test_a_city_that_is_not_in_the_pack_gets_the_command_that_adds_it():
    result = plan("Three days in Lisbon from 4 May 2027")
    assert result["status"] == "missing_data" and "triflow data add-city" in result["message"]


@pytest.mark.parametrize("start", ["18 March", "12 June", "18 October"])
def test_three_days_in_helsinki_are_shared_out_and_begin_with_sights(start):
    result = plan(f"Three days in Helsinki from {start} 2027")
    visited = {visit["name"] for visit in items(result, "visit")}
    assert "Helsingin päärautatieasema" in visited and "Päivälehden museo" not in visited
    for day in result["itinerary"]["days"]:
        kinds = [item["kind"] for item in day["items"] if item["kind"] != "transfer"]
        assert kinds[0] == "visit" and kinds.count("visit") >= 2


def test_no_day_begins_with_lunch_though_the_museums_open_late(pack):
    days = plan("Four days in Aachen from 18 March 2027", pack)["itinerary"]["days"]
    assert {next(item["kind"] for item in day["items"] if item["kind"] != "transfer") for day in days} == {"visit"}
