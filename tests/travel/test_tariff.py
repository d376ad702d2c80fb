import datetime as dt

import pytest

from triflow_graph.domain.facts import Moving
from triflow_graph.domain.places import City, Point
from triflow_graph.travel.tariff import TariffTravel, ellipsoid_km

KM_A_DEGREE = 111.31949  # along the equator


def at(km):
    return Point(name=f"km {km}", lat=0, lon=km / KM_A_DEGREE)


@pytest.fixture
def travel():
    return TariffTravel({City(name="Line", lat=0, lon=0): [at(km) for km in (0, 3.9, 4.1, 20.2, 60, 80)]})


def test_distance_is_on_the_ellipsoid():
    assert ellipsoid_km(at(0), at(30)) == pytest.approx(30, abs=0.001)
    assert ellipsoid_km(at(0), Point(name="north", lat=0.1, lon=0)) == pytest.approx(11.0574, abs=0.001)


@pytest.mark.parametrize(("km", "minutes", "fare"), [(1.5, 2, 1100), (5, 7, 2220), (13, 19, 5320)])
def test_a_taxi_is_priced_in_three_bands(travel, km, minutes, fare):
    (ride,) = travel.segments(at(0), at(km), "taxi")
    assert (ride.minutes, ride.fare) == (minutes, fare)


@pytest.mark.parametrize(("km", "yuan"), [(3.9, 2), (4.1, 3), (20.2, 5), (60, 9), (80, 11)])
def test_the_metro_is_priced_between_its_stations(travel, km, yuan):
    assert [one.fare for one in travel.segments(at(-1), at(km), "metro")] == [0, yuan * 100, 0]


def test_there_is_no_metro_between_places_that_share_a_station(travel):
    assert travel.segments(at(-1), at(1), "metro") == ()


@pytest.mark.parametrize(
    ("start", "end", "moving", "mode"),
    [
        (0, 0.5, Moving(usual_walk_minutes=15), "walk"),
        (0, 20, Moving(), "transit"),
        (0, 40, Moving(), "ride"),
        (0, 20, Moving(by_taxi=True), "ride"),
        (0, 24, Moving(by_transit=True), "transit"),
        (0, 24, Moving(spares_fares=True), "transit"),
        (0, 20, Moving(walks_all_the_way=True), "walk"),
    ],
)
def test_the_mode_suits_the_way_and_the_party(travel, start, end, moving, mode):
    assert travel.hop(at(start), at(end), moving).mode == mode


def test_a_ride_is_verified_against_the_formula(travel):
    start, end = at(-0.45), at(20.2)
    steps = travel.hop(start, end, Moving(), dt.datetime(2027, 5, 3, 9, 0)).steps
    assert [(step.mode, f"{step.end:%H:%M}") for step in steps] == [
        ("walk", "09:05"),
        ("metro", "09:45"),
        ("walk", "09:45"),
    ]
    assert travel.verify(steps, start, end).faults == ()
    assert travel.verify(steps[1:], start, end).faults == ("the metro takes 45 minutes",)
    assert "nearest stations" in travel.verify(steps, start, at(60)).faults[0]
