"""Flights and trains."""

import datetime as dt
import json
from decimal import Decimal

import pytest

from support.live_services import AIRPORTS, EXCHANGE, OFFERS, PLAN, RATES, SEARCH, SUGGESTIONS, offer, stage
from support.trips import FRIDAY, SATURDAY, SUNDAY, legs, verdict
from triflow_graph import ServiceError, check, plan, revise
from triflow_graph.domain.itinerary import total_cost
from triflow_graph.domain.places import City
from triflow_graph.domain.request import Request
from triflow_graph.tools.live.query import query_for
from triflow_graph.tools.live.services import ask_service, require_keys
from triflow_graph.tools.pack import open_pack
from triflow_graph.tools.scope import scope_for

TRIP = {"origin": "London", "destinations": ["Helsinki"], "start": FRIDAY, "days": 3, "people": 2, "budget": 2500}
BY_RAIL = TRIP | {"origin": "Tampere"}
FLIGHTS, TRANSIT = {"live": ["flights"]}, {"live": ["transit"]}


def taken(result):
    return list(result.itinerary.items("leg"))


def legs_between(lookup, origin, destination, date):
    request = Request(
        origin=origin.name, destinations=(destination.name,), start=date, days=1, one_way=True, currency="GBP"
    )
    pack, known = open_pack(None), {city.name: city for city in (origin, destination)}
    return ask_service(lookup, query_for(scope_for(pack, request), request, known), pack, 5, request.start)


def test_a_home_in_no_data_is_flown_from_and_the_budget_passes(services):
    result = plan(
        "From London to Helsinki for three days from 21 May 2027, two of us, 2500 euros", live="flights,rooms"
    )
    assert legs(result) == [("London", "Helsinki"), ("Helsinki", "London")]
    assert [(one.cost, one.quoted.source) for one in taken(result)] == [(Decimal("240.50"), "Duffel")] * 2
    assert (result.request.origin, result.request.home, verdict(result, "budget")) == ("London", None, "pass")
    sent = services.asked(SEARCH)[0]
    assert (sent.headers["Duffel-Version"], sent.body["data"]["passengers"]) == ("v2", [{"type": "adult"}] * 2)
    assert len(services.asked(SEARCH)) == 2
    saved = json.loads(result.model_dump_json())
    assert verdict(check(saved), "budget") == verdict(check(saved, **FLIGHTS), "budget") == "pass"
    assert taken(revise(saved, "no museums")) == taken(result)


def test_flights_alone_leave_the_budget_unverified(services):
    result = plan(TRIP, **FLIGHTS)
    assert verdict(result, "budget") == "unverified"
    assert not any("Nothing in the data links" in note for note in result.assumptions)


def test_another_last_day_needs_the_flights_asked_again(services):
    first = plan(TRIP, **FLIGHTS)
    refused = revise(first, "one more day")
    assert refused.itinerary is None and any("--live flights" in note for note in refused.assumptions)
    longer = revise(first, "one more day", **FLIGHTS)
    assert longer.ok and taken(longer)[1].start.date() == dt.date(2027, 5, 24)
    assert not any("not offered" in line for line in longer.confirm)


def test_a_revision_adds_the_journey_that_was_left_out(services):
    assert len(taken(revise(plan(TRIP), "look up the flights again", **FLIGHTS))) == 2


def test_two_cities_that_only_a_flight_links(services):
    amberport = AIRPORTS["ARN"] | {"latitude": 45.1, "longitude": -30.0, "time_zone": "Atlantic/Azores"}
    usual = services.suggestions
    services.script[SUGGESTIONS] = lambda call: (
        {"data": [amberport]} if call.params["query"] == "Amberport" else usual(call)
    )
    services.offers = {"HEL": [offer("99", ("AY1", "HEL", f"{SUNDAY}T10:00", "ARN", f"{SUNDAY}T14:00"))]}
    result = plan({"destinations": ["Helsinki", "Amberport"], "start": FRIDAY, "days": 5}, **FLIGHTS)
    assert legs(result) == [("Helsinki", "Amberport")] and len(services.asked(SEARCH)) == 1
    assert f"{taken(result)[0].end:%H:%M}" == "12:00"  # on the city's clock, whatever the airport's
    assert check(result, **FLIGHTS).ok


def test_an_overnight_flight_across_zones_and_a_clock_change(services):
    """Helsinki's clocks go forward during the flight. New York's did a fortnight before."""
    services.offers = {"JFK": [offer("700", ("AY16", "JFK", "2027-03-27T18:00", "HEL", "2027-03-28T09:10"))]}
    result = plan(TRIP | {"origin": "New York", "start": "2027-03-27", "days": 4}, live=["flights", "rooms"])
    out = taken(result)[0]
    assert result.ok and out.end.isoformat() == "2027-03-28T09:10:00+03:00"
    assert out.end - out.start == dt.timedelta(hours=8, minutes=10)
    assert not result.itinerary.days[0].of_kind("stay")
    assert {str(one.quoted.check_in) for one in result.itinerary.items("stay")} == {"2027-03-28"}
    assert verdict(result, "budget") == verdict(check(result, live=["rooms"]), "budget") == "pass"
    assert verdict(revise(result, "one more day", live=["flights", "rooms"]), "budget") == "pass"


def test_a_day_flight_needs_one_search_for_rooms(services):
    plan(TRIP, live=["flights", "rooms"])
    assert [call.body["offset"] for call in services.asked(RATES)] == [0, 100]
    assert sorted(call.params["query"] for call in services.asked(SUGGESTIONS)) == ["Helsinki", "London"]


@pytest.mark.parametrize(
    ("home", "said"),
    [
        ("London", 'Duffel took "London" to mean London, Britain (UK).'),
        ("London, Canada", 'Duffel took "London, Canada" to mean London, Canada.'),
        ("London, Texas", "Duffel knows no London, Texas."),
    ],
)
def test_a_homes_country_chooses_among_its_namesakes(services, home, said):
    other = AIRPORTS["JFK"] | {"city_name": "London", "iata_country_code": "CA", "latitude": 43.0, "longitude": -81.2}
    services.script[SUGGESTIONS] = lambda call: {"data": [AIRPORTS["LHR"], other, AIRPORTS["HEL"]]}
    assert said in plan(TRIP | {"origin": home}, **FLIGHTS).assumptions


def test_the_legs_of_two_tickets_are_never_mixed(services):
    def by_stockholm(total, first, second):
        return offer(
            total,
            (f"SK{first}", "LHR", f"{FRIDAY}T0{first}:00", "ARN", f"{FRIDAY}T{first + 3:02d}:30"),
            (f"SK{second}", "ARN", f"{FRIDAY}T{second}:00", "HEL", f"{FRIDAY}T{second + 2}:00"),
        )

    services.offers = {"LHR": [by_stockholm("100.01", 6, 19), by_stockholm("1900", 7, 12)]}
    result = plan(TRIP, **FLIGHTS)
    out = taken(result)[:2]
    assert [one.number for one in out] == ["SK6", "SK19"] and total_cost(out) == Decimal("100.01")
    assert out[1].change.place == "Arlanda"
    assert check(result).ok and check(result, live=["flights", "weather"]).ok


def test_offers_are_paged_and_each_flight_is_had_at_its_lowest_fare(services):
    flight = ("BA1", "LHR", f"{FRIDAY}T07:00", "HEL", f"{FRIDAY}T12:00")
    services.page, services.offers = 1, {"LHR": [offer("300", flight), {"slices": None}, offer("200", flight)]}
    result = plan(TRIP, **FLIGHTS)
    assert taken(result)[0].cost == 200
    assert "Part of the reply from Duffel could not be read, and was left out." in result.assumptions


def test_a_fare_in_another_currency_fetches_its_rate_or_is_done_without(services):
    services.offers = {
        "LHR": [offer("80", ("BA1", "LHR", f"{FRIDAY}T07:00", "HEL", f"{FRIDAY}T12:00"), currency="GBP")]
    }
    result = plan(TRIP, **FLIGHTS)
    assert taken(result)[0].cost == 100 and [(rate.quote, rate.source) for rate in result.rates] == [
        ("GBP", "Frankfurter")
    ]
    services.script[EXCHANGE] = lambda call: (503, b"")
    assert check(result).ok
    without = plan(TRIP, **FLIGHTS)
    assert without.ok and not taken(without)
    assert any("No rate from GBP to EUR" in note and "--rate" in note for note in without.assumptions)


def test_a_rate_that_failed_is_not_asked_for_by_each_search(services):
    services.script[EXCHANGE] = lambda call: (503, b"")
    services.script[OFFERS] = lambda call: json.dumps(services.listing(call)).replace("EUR", "GBP").encode()
    assert plan(TRIP, **FLIGHTS).ok and len(services.asked(EXCHANGE)) == 3


@pytest.mark.parametrize("origin", ["London", "Amberport"])
def test_with_no_way_back_the_stay_is_planned_alone(services, origin):
    services.offers = {"HEL": []}
    heathrow = services.suggestions
    near = {"name": "Amberport", "iata_code": "LHR", "latitude": 45.0, "longitude": -30.0}
    services.script[SUGGESTIONS] = lambda call: (
        {"data": [near]} if call.params["query"] == "Amberport" else heathrow(call)
    )
    result = plan(TRIP | {"origin": origin}, **FLIGHTS)
    assert result.ok and not taken(result) and result.request.home == origin
    assert f"Duffel has nothing from Helsinki to {origin} on {SUNDAY}." in result.assumptions


def test_duffel_is_not_asked_twice_after_a_500_nor_at_all_for_those_who_will_not_fly(services):
    assert plan(TRIP | {"banned_modes": ["flight"]}, **FLIGHTS).ok and services.calls == []
    services.script[SEARCH] = lambda call: (500, {"errors": [{"message": "Something went wrong"}]})
    result = plan(TRIP | {"one_way": True}, **FLIGHTS)
    assert result.ok and len(services.asked(SEARCH)) == 1
    assert any("Duffel answered HTTP 500: Something went wrong." in note for note in result.assumptions)


def test_duffels_own_example(services, shared_data):
    services.script[SEARCH] = lambda call: (shared_data / "replies" / "duffel-offer-request.example.json").read_bytes()
    london = City(name="London", zone="Europe/London", lat=51.5, lon=-0.12)
    kept = legs_between(
        "live_flights", london, City(name="New York", zone="America/New_York", lat=40.7, lon=-74), "2020-06-13"
    )
    (leg,) = kept.legs
    assert (leg.number, leg.depart, leg.minutes, leg.price.cents, leg.price.currency) == (
        "BA1234",
        998,
        300,
        4500,
        "GBP",
    )
    assert kept.quotes[leg.id].expires.year == 2020 and not services.asked(OFFERS)


def test_trains_and_coaches_take_one_call_each_way(services):
    result = plan(BY_RAIL, **TRANSIT)
    assert [(one.mode, one.number, f"{one.start:%H:%M}", one.estimated) for one in taken(result)] == [
        ("train", "IC 20", "08:00", True),
        ("train", "R", "09:15", True),
        ("coach", "F3", "18:30", True),
    ]
    assert [call.params["time"] for call in services.asked(PLAN)] == [f"{FRIDAY}T03:00:00Z", f"{SUNDAY}T03:00:00Z"]
    assert services.calls[0].headers["User-Agent"].startswith("TriFlow/")
    assert result.ok and check(result).ok and check(result, **TRANSIT).ok


def test_a_day_that_ends_early_is_paged_and_a_cancelled_train_is_left_out(services):
    def by_page(call):
        date, hour = call.params["time"][:10], 14 if "pageCursor" in call.params else 5
        ride = stage(
            "NIGHT_RAIL", f"IC {hour}", "Tampere", f"{date}T{hour:02d}:00", "Helsinki", f"{date}T{hour + 2:02d}:00"
        )
        return {
            "itineraries": [{"legs": [ride | {"cancelled": hour == 5}]}] * 2
            + [{"legs": [ride | {"displayName": "P"}]}],
            "nextPageCursor": "LATER|1",
        }

    services.script[PLAN] = by_page
    cities = City(name="Tampere", lat=61.5, lon=23.8), open_pack(None).cities["Helsinki"]
    kept = legs_between("live_transit", *cities, SATURDAY)
    assert [(leg.number, leg.depart // 60) for leg in kept.legs] == [("P", 8), ("IC 14", 17), ("P", 17)]
    assert [call.params.get("pageCursor") for call in services.asked(PLAN)] == [None, "LATER|1"]


def test_cities_that_the_pack_links_are_not_asked_about(services):
    assert plan({"origin": "Amberport", "destinations": ["Brindlemoor"], "start": FRIDAY, "days": 2}, **TRANSIT).ok
    assert services.calls == []


def test_a_failing_server_is_left_alone(services):
    services.script[PLAN] = lambda call: (429, b"")
    result = plan(BY_RAIL, **TRANSIT)
    assert result.ok and not taken(result) and len(services.asked(PLAN)) == 3
    assert any("too many requests" in note for note in result.assumptions)


def test_transitous_is_told_who_is_calling(monkeypatch):
    monkeypatch.delenv("TRIFLOW_MOTIS_URL")
    monkeypatch.delenv("TRIFLOW_CONTACT", raising=False)
    with pytest.raises(ServiceError, match="TRIFLOW_CONTACT"):
        require_keys(["transit"])  # which sends nothing


@pytest.mark.parametrize(("name", "first"), [("transit", [("B", 17 * 60 + 36, 44)]), ("direct-walk", [])])
def test_the_recorded_journeys(services, shared_data, name, first):
    services.script[PLAN] = lambda call: (shared_data / "replies" / f"motis-plan-{name}.json").read_bytes()
    ends = (
        City(name=name, zone="Europe/Paris", lat=lat, lon=lon)
        for name, lat, lon in (("Roissy", 49, 2.57), ("Paris", 48.84, 2.38))
    )
    kept = legs_between("live_transit", *ends, "2024-11-06")
    assert [(leg.number, leg.depart, leg.minutes) for leg in kept.legs] == first
