"""One way, open jaw, day trips, drives, unlinked homes, and loose dates and places."""

import datetime as dt

import pytest

from support.trips import FRIDAY, SATURDAY, legs, trip, when
from support.worlds import city, leg, place, write_pack
from triflow_graph import InputError, plan, revise

A, B, C = "Alderby", "Birchley", "Cedarton"
DAY_TRIP = {"kind": "day_trip", "city": B}


@pytest.mark.parametrize(
    ("shape", "taken"),
    [
        ({"origin": B, "one_way": True}, [(B, A)]),
        ({"origin": B, "ends_in": C}, [(B, A), (A, C)]),
        ({"destinations": [A, B, A], "ordered": True, "days": 5}, [(A, B), (B, A)]),
    ],
)
def test_a_shape_takes_just_its_legs_and_keeps_them_through_a_revision(towns, shape, taken):
    result = trip(data=towns, **shape)
    assert result.ok and legs(result) == taken
    assert legs(revise(result, "one more day", data=towns)) == taken


def test_a_day_trip_keeps_one_hotel_and_goes_there_and_back_on_its_day(towns):
    result = trip(DAY_TRIP | {"date": SATURDAY}, data=towns, days=4, nights={A: 3})
    assert [when(one) for one in result.itinerary.items("leg")] == [f"{SATURDAY} 08:00", f"{SATURDAY} 19:00"]
    assert len({stay.source for stay in result.itinerary.items("stay")}) == 1
    assert {visit.city for visit in result.itinerary.days[1].of_kind("visit")} == {B}
    assert revise(result, "a budget of 5000 euros", data=towns).itinerary == result.itinerary


def test_a_day_trip_goes_on_the_day_of_a_ticket_there(towns):
    ticket = {"kind": "visit", "place": f"{B} Zoo", "date": "2027-05-24", "time": "11:00"}
    result = trip(DAY_TRIP, {"kind": "day_trip", "city": C}, ticket, data=towns, days=5)
    assert {one.start.day for one in result.itinerary.items("leg") if B in (one.origin, one.destination)} == {24}
    assert result.ok and len(legs(result)) == 4


def in_a_row(tmp_path, names, ways):
    cities = [city(name, lat=50, lon=6 + 4 * n) for n, name in enumerate(names)]
    places = [place(kind, f"{name} {kind}", name, 20) for name in names for kind in ("lodging", "sight", "restaurant")]
    return write_pack(tmp_path / "row.pack", cities, places, ways)


def test_a_long_drive_is_broken_by_nights_on_the_way(tmp_path):
    names = ["Home", "Near", "Middle", "Far", "Goal"]
    pairs = [(i, j) for i in range(5) for j in range(5) if i != j]
    roads = [leg(f"{i}{j}", names[i], names[j], mode="drive", minutes=170 * abs(i - j)) for i, j in pairs]
    asked = {"data": in_a_row(tmp_path, names, roads), "origin": "Home", "destinations": ["Goal"], "days": 6}
    result = trip({"kind": "drive_limit", "hours": 6}, **asked)
    assert [stay.city for stay in result.itinerary.items("stay")] == ["Middle", "Goal", "Goal", "Goal", "Middle"]
    assert "Middle" in result.assumptions[0]
    assert len(legs(trip(on_the_way=3, one_way=True, **asked))) == 4


def test_back_by_means_home_by_then(tmp_path):
    trains = [leg("out", "Home", "Goal", 8, 12), leg("back", "Goal", "Home", 20, 55)]
    asked = {
        "data": in_a_row(tmp_path, ["Home", "Goal"], trains),
        "origin": "Home",
        "destinations": ["Goal"],
        "days": 7,
    }
    result = trip({"kind": "home_by", "date": "2027-05-27"}, **asked)
    assert [one.end.day for one in result.itinerary.items("leg")] == [21, 27]


@pytest.mark.parametrize("home", ["Tampere", "Elmsgate"], ids=["not in the pack", "not linked"])
def test_a_home_that_nothing_links_gets_the_stay_and_is_told_so(home):
    result = trip(origin=home)
    assert result.ok and legs(result) == [] and f"from {home} is neither planned nor costed" in result.message


def test_half_a_day():
    stops = list(trip(days=1, not_before="13:00", not_after="18:00").itinerary.items("visit", "meal"))
    assert stops[0].start.hour >= 13 and stops[-1].end.time() <= dt.time(18) and len(stops) >= 3


def test_a_window_gets_dates_on_which_the_museums_are_open_and_says_so():
    result = trip(start=None, window={"first": "2027-05-16", "last": "2027-05-19"})  # from a Sunday
    assert str(result.request.start) == "2027-05-18" and "Tuesday 18 May" in result.assumptions[0]


def test_a_window_finds_the_only_dates_with_a_train_and_those_of_an_event(tmp_path):
    day = dt.date(2027, 6, 3)
    trains = [leg("out", "Home", "Goal", 8, 9, first_date=day, last_date=day), leg("back", "Goal", "Home", 18, 19)]
    summer = {"start": None, "window": {"first": "2027-06-01", "last": "2027-08-31"}}
    pack = in_a_row(tmp_path, ["Home", "Goal"], trains)
    assert trip(data=pack, origin="Home", destinations=["Goal"], **summer).request.start == day
    gig = {"kind": "event", "title": "Gig", "dates": ["2027-08-20"], "start": "20:00"}
    assert [when(event) for event in trip(gig, **summer).itinerary.items("event")] == ["2027-08-20 20:00"]


def test_anywhere_offers_solved_trips_and_assume_takes_the_best(towns):
    request = {"origin": A, "anywhere": True, "start": FRIDAY, "days": 3}
    asked = plan(request, data=towns)
    assert asked.status == "needs_input" and {one.request.destinations for one in asked.alternatives} == {(B,), (C,)}
    assert all(len(one.itinerary.days) == 3 for one in asked.alternatives)
    assert plan(request, data=towns, assume=True).request == asked.alternatives[0].request


def test_a_bare_hour_and_a_city_in_small_letters_are_understood():
    result = trip(destinations=["helsinki"], not_after=18)
    assert (result.request.destinations, result.request.not_after) == (("Helsinki",), dt.time(18))
    with pytest.raises(InputError, match="not a local time"):
        trip(not_after=1800.5)


def test_an_empty_trip_never_passes():
    assert "checks passed" not in trip(days=1, not_after="0:30").message


def test_flying_there_does_not_mean_flying_on_a_day_trip():
    outing = {"kind": "day_trip", "city": "Brindlemoor"}
    result = trip(outing, origin="Elmsgate", destinations=["Amberport"], days=4, modes=["flight"])
    there, out, back, home = (leg.mode for leg in result.itinerary.items("leg"))
    assert result.ok and there == home == "flight" and "flight" not in (out, back)
