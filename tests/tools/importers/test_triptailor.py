import datetime as dt

import pytest

from support.triptailor_tables import TABLES, write_tables
from triflow_graph.bench.triptailor.official import allowed_minutes
from triflow_graph.domain.money import Price
from triflow_graph.errors import InputError
from triflow_graph.tools.importers.triptailor.importer import import_triptailor
from triflow_graph.tools.importers.triptailor.places import visit_minutes
from triflow_graph.tools.pack.reader import open_pack

MONDAY = dt.date(2027, 3, 1)


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    folder = write_tables(tmp_path_factory.mktemp("tables"))
    import_triptailor(folder, folder / "pack")
    report = import_triptailor(folder, folder / "pack")  # again, which must add nothing twice
    return open_pack(folder / "pack"), report


def legs(pack, origin, destination, mode):
    found = [leg for leg in pack.legs(origin, destination, MONDAY, MONDAY) if leg.mode == mode]
    return [(leg.number, leg.depart, leg.arrive, leg.price.cents / 100) for leg in found]


def test_a_train_gives_a_leg_for_each_pair_of_cities_at_the_difference_in_fare(imported):
    pack, _ = imported
    assert legs(pack, "Beijing", "Xi'an", "train") == [("G1/G4", 420, 690, 515.5)]
    assert legs(pack, "Luoyang", "Xi'an", "train") == [("G1/G4", 605, 690, 147)]
    assert legs(pack, "Xi'an", "Luoyang", "train") == [("K9", 1320, 1435, 50)]


def test_a_train_is_followed_through_its_nights(imported):
    pack, _ = imported
    assert legs(pack, "Xi'an", "Beijing", "train") == [("K9", 1320, 1320 + 1920, 150)]
    assert legs(pack, "Luoyang", "Beijing", "train") == [("K9", 10, 1800, 100)]


def test_a_flight_keeps_its_weekdays_and_lands_next_day(imported):
    pack, _ = imported
    assert legs(pack, "Beijing", "Xi'an", "flight") == [("XX1", 1380, 1490, 500)]
    flight = pack.legs("Beijing", "Xi'an", MONDAY, MONDAY)[0]
    assert [flight.runs_on(MONDAY + dt.timedelta(days=day)) for day in (0, 1, 6)] == [True, False, True]


def test_sights(imported):
    wall, museum, square, garden, _ = imported[0].places("Xi'an", "sight")
    assert (wall.hours, wall.last_entry_minutes, wall.visit_minutes) == ("08:30-17:30", 90, 90)
    assert (wall.prominence, wall.tags, wall.price) == (0.95, ("Historical Sites", "Parks"), Price(5400, "CNY"))
    assert (museum.hours, museum.visit_minutes) == ("Apr 01-Oct 31 08:00-18:00; Nov 01-Mar 31 09:00-17:00", 180)
    assert (square.hours, square.visit_minutes, garden.hours, garden.price) == ("24/7", None, None, None)


def test_cities_are_not_moved_by_strays_and_blank_rows_are_counted(imported):
    pack, report = imported
    city = pack.cities["Xi'an"]
    assert (city.zone, city.currency, round(city.lat, 2), round(city.lon, 1)) == ("Asia/Shanghai", "CNY", 34.26, 108.9)
    assert [hotel.hotel_class for hotel in pack.places("Xi'an", "lodging")] == ["midscale", "luxury"]
    assert +report.skipped == {"a blank cell": 1}
    assert any("150 km" in note for note in report.notes)


@pytest.mark.parametrize(
    "text",
    [
        *("1-2 hours", "0-1 hours", "4-6 hours", "Over 3 hours", "Under 1 hour", "2 hours", "10 minutes"),
        *("30-60 minutes", "Under 15 minutes", "0.5-1 day", "1 day", "1-2 days", "2-3 days", "Over 1 day"),
    ],
)
def test_a_visit_lasts_as_recommended_and_fits_a_day(text):
    shortest, longest = allowed_minutes(text)
    assert max(1, shortest) <= visit_minutes(text) <= min(longest, 720)


def test_a_visit_is_shortened_to_fit_short_hours():
    assert (visit_minutes("1-4 hours"), visit_minutes("1-4 hours", 120)) == (150, 120)


def test_unreadable_rows_are_reported_by_line(tmp_path):
    flights = write_tables(tmp_path) / "Flight_Schedule.csv"
    flights.write_text(TABLES[flights.name].replace("19:00", "soon"))
    assert "Flight_Schedule.csv, line 3: 'soon' is not a time" in import_triptailor(tmp_path, tmp_path / "a").notes[0]
    flights.unlink()
    with pytest.raises(InputError, match=r"has no Flight_Schedule\.csv"):
        import_triptailor(tmp_path, tmp_path / "b")
