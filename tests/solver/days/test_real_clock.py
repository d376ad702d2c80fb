"""Kinds of fault that trip planners are known to have, each with its right answer."""

import datetime as dt
import os
import subprocess
import sys
from dataclasses import replace
from decimal import Decimal

import pytest

from support.worlds import city, leg, place, write_pack
from triflow_graph import check, plan
from triflow_graph.domain.estimates import default_estimates
from triflow_graph.domain.hours import open_windows
from triflow_graph.domain.money import Exchange, MissingRateError, Price, Rate
from triflow_graph.text.currencies import CODES

AACHEN = city("Aachen", zone="Europe/Berlin", country="DE", subdivision="NW", lat=50.775, lon=6.084)


def town(name, lat=None, lon=None):
    def at(step):
        return {} if lat is None else {"lat": lat + step / 1000, "lon": lon}

    return [
        place("lodging", f"{name} hotel", name, 100, check_in=900, **at(0)),
        *(place("restaurant", f"{name} table {n}", name, 20, **at(n)) for n in range(8)),
        *(place("sight", f"{name} sight {n}", name, 5, hours="08:00-20:00", **at(n)) for n in range(12)),
    ]


@pytest.fixture
def aachen(tmp_path):
    museum = place(
        "sight", "Couven-Museum", "Aachen", 6, hours="Tu-Su 10:00-18:00", prominence=0.1, lat=50.776, lon=6.085
    )
    station = place("hub", "Aachen Hbf", "Aachen", category="station", lat=50.768, lon=6.091)
    return write_pack(tmp_path / "pack", [AACHEN], [*town("Aachen", 50.775, 6.084), museum, station])


def in_aachen(pack, days, **asked):
    return plan(
        {"destinations": ["Aachen"], "start": "2027-03-01", "days": days, **asked}, data=pack, today="2027-01-01"
    )


def test_a_must_see_goes_on_a_day_when_it_is_open(aachen):
    visit = next(
        i
        for i in in_aachen(aachen, 2, must_see=["Couven Museum"]).itinerary.items()
        if "Couven" in i.name and i.kind == "visit"
    )
    assert visit.start.isoformat().startswith("2027-03-02") and visit.start.hour >= 10
    assert visit.end.time() <= dt.time(18) and visit.end.utcoffset() == dt.timedelta(hours=1)


def test_a_shut_must_see_is_infeasible_with_the_closure_named_and_the_next_day_offered(aachen):
    result = in_aachen(aachen, 1, must_see=["Couven-Museum"])
    assert (result.status, result.itinerary) == ("infeasible", None)
    assert "Couven-Museum is closed on Monday 1 March" in result.message
    assert "Tuesday 2 March" in result.alternatives[0].change
    assert "Couven-Museum" in [item.name for item in result.alternatives[0].itinerary.items("visit")]


def test_an_essential_that_the_data_lacks_is_reported_unmet(aachen):
    result = in_aachen(aachen, 2, must_see=["a helicopter ride"])
    assert result.ok and result.unmet == ("a helicopter ride",) and "helicopter" in result.message


def test_more_must_sees_than_a_day_holds_is_a_proved_no(aachen):
    result = in_aachen(aachen, 1, must_see=[f"Aachen sight {n}" for n in range(9)])
    assert result.status == "infeasible"
    assert 2 < len(result.conflict) <= 9


def test_must_sees_may_go_beyond_the_pace(aachen):
    wanted = [f"Aachen sight {n}" for n in range(5)]
    result = in_aachen(aachen, 1, must_see=wanted, pace="relaxed")
    assert {item.name for item in result.itinerary.items("visit")} == set(wanted)


def test_hours_past_midnight_hold_in_any_machine_zone():
    code = (
        "import datetime, triflow_graph.domain.hours as h, triflow_graph.domain.places as p;"
        "print(h.open_windows('Fr 18:00-02:00', datetime.date(2027, 3, 6), p.City(name='A', zone='Europe/Berlin')))"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | {"TZ": "Asia/Singapore"}, text=True
    )
    assert printed.strip() == "((0, 120),)"


@pytest.mark.parametrize("hours", ["Seasonal, only summer time", '"by appointment"', "Mo-Su unknown", "", None])
def test_hours_that_do_not_say_are_unknown(hours):
    assert open_windows(hours, dt.date(2027, 3, 6), AACHEN) is None


def test_regional_holidays_count():
    corpus_christi, hours = dt.date(2027, 5, 27), "Mo-Su 10:00-18:00; PH off"
    assert open_windows(hours, corpus_christi, AACHEN) == ()
    assert open_windows(hours, corpus_christi, replace(AACHEN, subdivision="BE")) == ((600, 1080),)


def test_the_last_day_ends_in_time_for_the_flight(aachen):
    result = in_aachen(aachen, 2, departure={"time": "17:00", "mode": "flight", "minutes_away": 40})
    last_day = result.itinerary.days[-1].items
    assert max(item.end for item in last_day if item.kind in ("visit", "meal")).time() <= dt.time(14, 20)
    assert (last_day[-1].destination, last_day[-1].end.time()) == ("Aachen airport", dt.time(15))


def test_the_trip_starts_and_ends_at_the_station_and_charges_two_nights(aachen):
    result = in_aachen(aachen, 3, arrival={"time": "09:00"}, departure={"time": "18:00"})
    items = list(result.itinerary.items())
    assert (items[0].origin, items[-1].destination) == ("Aachen Hbf", "Aachen Hbf")
    stays = list(result.itinerary.items("stay"))
    assert [stay.cost for stay in stays] == [100, 100] and stays[0].start.hour >= 15


def test_nothing_starts_before_the_hour_asked(aachen):
    result = in_aachen(aachen, 2, not_before="11:00")
    assert min(item.start.time() for item in result.itinerary.items()) >= dt.time(11)


def flight_trip(tmp_path, home, away, depart, arrive):
    legs = [
        leg("Out", home.name, away.name, depart, arrive, mode="flight"),
        leg("Back", away.name, home.name, 13, 38, mode="flight"),
    ]
    pack = write_pack(tmp_path / "pack", [home, away], town(away.name), legs)
    result = plan({"origin": home.name, "destinations": [away.name], "start": "2027-05-10", "days": 4}, data=pack)
    assert result.ok
    return result.itinerary, next(result.itinerary.items("leg"))


def test_a_flight_across_the_date_line_lands_before_it_leaves(tmp_path):
    tokyo, francisco = city("Tokyo", zone="Asia/Tokyo"), city("San Francisco", zone="America/Los_Angeles")
    itinerary, flight = flight_trip(tmp_path, tokyo, francisco, 17, 10.5)
    assert flight.end - flight.start == dt.timedelta(hours=9, minutes=30)
    assert len(itinerary.days[0].of_kind("stay")) == 1


def test_an_overnight_flight_needs_no_hotel_and_nothing_precedes_the_landing(tmp_path):
    york, frankfurt = city("New York", zone="America/New_York"), city("Frankfurt", zone="Europe/Berlin")
    itinerary, flight = flight_trip(tmp_path, york, frankfurt, 18, 31.5)
    assert flight.end - flight.start == dt.timedelta(hours=7, minutes=30)
    assert [len(day.of_kind("stay")) for day in itinerary.days] == [0, 1, 1, 0]
    assert min(item.start for item in itinerary.items("visit", "meal")) > flight.end


def test_currencies_convert_at_a_saved_dated_rate_and_never_at_par(tmp_path):
    rows = [
        replace(place("lodging", "Ryokan", "Kyoto"), price=Price(3_200_000, "JPY", "room_night", 2)),
        place("restaurant", "Table", "Kyoto", 30),
    ]
    pack = write_pack(tmp_path / "pack", [city("Kyoto", currency="JPY")], rows)
    request = {"destinations": ["Kyoto"], "start": "2027-05-10", "days": 2, "budget": 200, "currency": "EUR"}
    unrated = plan(request, data=pack)
    assert unrated.status == "missing_data" and "--rate EUR/JPY" in unrated.message

    rate = Rate(base="EUR", quote="JPY", rate=160, date="2027-05-01")
    over = plan(request, data=pack, rates=[rate])
    assert (over.status, over.alternatives[0].change) == ("infeasible", "Raise the budget to 230.00 EUR")
    result = plan(request | {"budget": 230}, data=pack, rates=[rate])
    assert (result.itinerary.total, result.rates) == (230, (rate,))


def test_a_cross_rate_goes_through_a_shared_currency():
    rates = [
        Rate(base="EUR", quote=quote, rate=Decimal(rate), date="2027-05-01")
        for quote, rate in (("JPY", "160"), ("USD", "1.25"))
    ]
    assert Exchange(rates).convert(3_200_000, "JPY", "USD") == 25_000
    with pytest.raises(MissingRateError):
        Exchange(rates).convert(100, "JPY", "GBP")


def test_estimates_are_marked_leave_the_budget_unverified_and_can_be_overridden(tmp_path):
    pack = write_pack(tmp_path / "pack", [AACHEN], [replace(row, price=None) for row in town("Aachen")])
    table = tmp_path / "mine.toml"
    table.write_text("[lodging]\ndefault = 77\n")
    request = {"destinations": ["Aachen"], "start": "2027-03-01", "days": 2, "budget": 900}
    result = plan(request, data=pack, estimates=table)
    assert all(item.estimated for item in result.itinerary.items("stay", "meal", "visit"))
    assert next(result.itinerary.items("stay")).cost == 77
    assert next(check for check in result.checks if check.rule == "budget").verdict == "unverified"
    assert any("estimate" in line for line in result.confirm)


def test_few_sights_are_spread_over_many_days(aachen):
    assert all(day.of_kind("visit") for day in in_aachen(aachen, 7).itinerary.days)


def test_a_day_with_no_room_for_any_stop_is_still_a_plan(aachen):
    result = in_aachen(aachen, 1, arrival={"time": "23:00"})
    assert (result.status, list(result.itinerary.items("visit", "meal"))) == ("planned", [])


def test_two_separate_obstacles_still_get_an_alternative(aachen):
    shut = ["Aachen sight 1", "Aachen sight 2"]
    result = in_aachen(aachen, 2, must_see=[*shut, "Couven-Museum"], closures=[{"place": name} for name in shut])
    assert result.alternatives[0].request.must_see == ("Couven-Museum",)


def test_a_must_see_that_opens_only_briefly_is_seen_briefly(tmp_path):
    vault = place("sight", "Vault", "Aachen", 5, category="museum", hours="Mo 15:00-16:00")
    pack = write_pack(tmp_path / "pack", [AACHEN], [*town("Aachen"), vault])
    visit = next(i for i in in_aachen(pack, 1, must_see=["Vault"]).itinerary.items("visit") if i.name == "Vault")
    assert (visit.start.time(), visit.end.time()) == (dt.time(15), dt.time(16))


@pytest.mark.parametrize(
    ("hours", "weekday", "windows"),
    [
        ("Tu, Fr 10:00-18:00", 1, ((600, 1080),)),
        ("Mo-Sa 10:00-18:00; Su, PH off", 6, ()),
        ("Mo-Fr 09:00-17:00, Sa, Su 10:00-12:00", 5, ((600, 720),)),
        ("Mo off, Tu-Su 10:00-18:00", 0, ()),
        ("10:00-18:00; Mar 02, Mar 03 off", 1, ()),
        ("Mo-Fr", 0, None),
        ("Mo 00:00-24:00", 0, ((0, 1440),)),
    ],
)
def test_a_day_is_open_round_the_clock_only_if_the_hours_say_so(hours, weekday, windows):
    assert open_windows(hours, dt.date(2027, 3, 1 + weekday), AACHEN) == windows


@pytest.mark.parametrize(("hours", "window"), [("05:00-07:00", (5, 7)), ("22:00-02:00", (22, 24))])
def test_a_must_see_that_opens_only_outside_the_day_is_seen_then(tmp_path, hours, window):
    market = place("sight", "Fish Market", "Aachen", 0, hours=hours, category="market", lat=50.776, lon=6.085)
    pack = write_pack(tmp_path / "pack", [AACHEN], [*town("Aachen", 50.775, 6.084), market])
    visits = list(in_aachen(pack, 2, must_see=["Fish Market"]).itinerary.items("visit"))
    assert [window[0] <= i.start.hour < window[1] for i in visits if i.name == "Fish Market"] == [True]
    assert all(dt.time(9, 30) <= i.start.time() <= dt.time(19) for i in visits if i.name != "Fish Market")
    own_hours = {"not_before": "09:00", "not_after": "21:00"}
    assert in_aachen(pack, 2, must_see=["Fish Market"], **own_hours).status == "infeasible"


def test_dinner_waits_for_a_town_that_eats_late(tmp_path):
    late = [
        replace(one, hours="12:00-15:00,21:00-24:00") if one.kind == "restaurant" else one for one in town("Aachen")
    ]
    meals = in_aachen(write_pack(tmp_path / "pack", [AACHEN], late), 1).itinerary.items("meal")
    assert [meal.start.hour for meal in meals if meal.meal == "dinner"] == [21]


def test_a_deadline_is_for_the_arrival_and_not_the_departure(tmp_path):
    legs = [
        leg("dear out", "Bonn", "Aachen", 7, 9, euros=40),
        leg("late out", "Bonn", "Aachen", 9.5, 11.5),
        leg("early back", "Aachen", "Bonn", 12, 14, euros=40),
        leg("late back", "Aachen", "Bonn", 17.5, 19.5),
    ]
    pack = write_pack(tmp_path / "pack", [AACHEN, city("Bonn")], town("Aachen"), legs)
    result = in_aachen(pack, 2, origin="Bonn", arrive_by="11:00", home_by="18:00")
    assert [item.source for item in result.itinerary.items("leg")] == ["dear out", "early back"]
    assert in_aachen(pack, 2, origin="Bonn", home_by="13:00").conflict == ("being home by 13:00",)
    free = in_aachen(pack, 2, origin="Bonn")
    assert "arrives at 19:30, after 18:00" in str(check(free, "home by 6pm", data=pack).checks)


def test_every_currency_has_a_price_level_so_that_its_cities_need_no_rate(tmp_path):
    assert default_estimates().price_level.keys() >= CODES
    unpriced = [replace(one, price=None) for one in town("Aachen", 50.775, 6.084)]
    result = in_aachen(write_pack(tmp_path / "pack", [replace(AACHEN, currency="ISK")], unpriced), 2)
    assert (result.status, result.itinerary.currency, result.rates) == ("planned", "ISK", ())


def test_the_least_budget_walks_off_the_fares_and_a_cent_less_is_infeasible(tmp_path):
    hostel = place("lodging", "Hostel", "Aachen", 20, lat=50.75, lon=6.084)
    pack = write_pack(tmp_path / "pack", [AACHEN], [*town("Aachen", 50.775, 6.084), hostel])
    assert in_aachen(pack, 2, budget=10).alternatives[0].change == "Raise the budget to 100.00 EUR"
    frugal = in_aachen(pack, 2, budget=100)
    assert frugal.ok and frugal.request.on_foot and "walks of up to 75 minutes" in frugal.assumptions[0]
    assert in_aachen(pack, 2, budget=99.99).status == "infeasible"


def test_two_separate_conflicts_get_an_alternative_that_mends_both(aachen):
    result = in_aachen(aachen, 1, must_see=["Couven-Museum"], budget=5)
    assert result.conflict == ("seeing Couven-Museum",) and "closed on Monday" in result.message
    assert result.alternatives[0].change == "Go on Tuesday 2 March 2027, and raise the budget to 46.00 EUR"
    assert plan(result.alternatives[0].request, data=aachen).ok
