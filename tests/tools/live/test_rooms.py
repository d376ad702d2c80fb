import datetime as dt
import json
from decimal import Decimal

import pytest

from support.live_services import EXCHANGE, RATES, LiveServices, hotel
from support.trips import FRIDAY, verdict
from triflow_graph import Result, check, plan, revise
from triflow_graph.domain.itinerary import total_cost
from triflow_graph.tools.pack import open_pack

TRIP = {"destinations": ["Helsinki"], "start": FRIDAY, "days": 3, "people": 2, "budget": 1500}
LIVE = {"live": ["rooms"]}


def stays(result):
    return list(result.itinerary.items("stay"))


def test_the_nights_add_up_to_the_quote_with_its_fees_and_the_budget_passes(services):
    assert verdict(plan(TRIP), "budget") == "unverified"
    del services.hotels[1]
    result = plan(TRIP, **LIVE)
    assert [(one.name, one.cost, one.estimated) for one in stays(result)] == [
        ("Harbour Inn", Decimal("107.51"), False),
        ("Harbour Inn", Decimal("107.50"), False),
    ]
    quote = Result.from_document(json.loads(result.model_dump_json())).itinerary.days[0].of_kind("stay")[0].quoted
    assert (quote.source, quote.total, quote.at_the_desk) == ("LiteAPI", Decimal("215.01"), 15)
    assert quote.fetched <= dt.datetime.now(dt.UTC) < quote.expires
    assert verdict(result, "budget") == "pass"
    assert verdict(check(result), "as_stated") == "pass"


def test_the_budget_passes_only_with_a_quarter_to_spare_on_the_estimates(services):
    result = plan(TRIP, **LIVE)
    least = result.itinerary.total + total_cost(item for item in result.itinerary.items() if item.estimated) / 4
    verdicts = [
        verdict(check(result, TRIP | {"budget": budget}), "budget") for budget in (least, least - Decimal("0.01"))
    ]
    assert verdicts == ["pass", "unverified"]


def test_an_expired_quote_is_an_estimate_until_it_is_asked_again(services):
    saved = json.loads(plan(TRIP, **LIVE).model_dump_json())
    for quote in saved["rows"][0]["quotes"].values():
        quote["expires"] = "2020-01-01T00:00:00Z"
    stale = check(saved)
    assert stale.ok and verdict(stale, "budget") == "unverified" and all(one.estimated for one in stays(stale))
    assert any("It expired at 2020-01-01 00:00 UTC, so it counts as an estimate" in line for line in stale.confirm)
    services.hotels[0]["total"] = 250
    fresh = check(stale, **LIVE)
    assert fresh.ok and verdict(fresh, "budget") == "pass" and total_cost(stays(fresh)) == 265
    assert "Harbour Inn is now quoted at 265.00 EUR, and was 215.01 EUR." in fresh.assumptions


@pytest.mark.parametrize(("change", "nightly"), [("one more day", "107.51"), ("we are four now", "215.02")])
def test_a_quote_for_other_nights_or_people_is_an_estimate(services, change, nightly):
    first = plan(TRIP | {"budget": 3000}, **LIVE)
    changed = revise(first, change)
    assert {(one.cost, one.estimated) for one in stays(changed)} == {(Decimal(nightly), True)}
    assert verdict(changed, "budget") == "unverified"
    assert verdict(revise(first, change, **LIVE), "budget") == "pass"


def test_a_room_that_is_not_offered_again_is_flagged(services):
    first = plan(TRIP, **LIVE)
    services.hotels[0]["total"] = None
    again = check(first, **LIVE)
    assert verdict(again, "budget") == "unverified"
    assert any(line.startswith("Harbour Inn: not offered when the service was asked again") for line in again.confirm)


def test_a_family_is_spread_over_rooms_and_pays_for_each(services):
    result = plan(TRIP | {"people": 5, "children": 2, "child_ages": [4], "budget": 3000}, **LIVE)
    assert services.asked(RATES)[0].body["occupancies"] == [
        {"adults": 2, "children": [4]},
        {"adults": 1, "children": [10]},
    ]
    assert total_cost(stays(result)) == Decimal("430.02")
    assert "LiteAPI was told that a child of unstated age is 10." in result.assumptions


def test_a_hotel_that_quotes_for_children_is_open_to_them(services):
    family = TRIP | {"people": 3, "children": 1, "house_rules": ["children"]}
    assert verdict(plan(family, **LIVE), "room_rule") == "pass"


def test_a_rates_board_and_terms_are_shown(services):
    terms = '"name": "Double", "boardName": "Breakfast Included", "cancellationPolicies": {"refundableTag": "NRFN"}'
    services.script[RATES] = lambda call: json.dumps(services.rates(call)).replace('"name": "Double"', terms).encode()
    services.hotels *= 10  # enough for one page
    (place, *_) = plan(TRIP, **LIVE).rows[0].places
    assert place.description == "Double, breakfast included, non-refundable"


def test_a_fee_in_another_currency_fetches_one_rate(services):
    services.hotels = [hotel("Harbour Inn", 200, [(25, "USD")]), hotel("Grand Quay", 900, [(25, "USD")])]
    assert total_cost(stays(plan(TRIP, **LIVE))) == 220
    assert len(services.asked(EXCHANGE)) == 1


@pytest.mark.parametrize("rate", ["1e999", "1e-999"])
def test_an_absurd_rate_is_done_without(services, rate):
    services.script[EXCHANGE] = lambda call: [services.exchange(call)[0] | {"rate": rate}]
    services.hotels = [hotel("Harbour Inn", 200, [(25, "USD")])]
    result = plan(TRIP, **LIVE)
    assert result.ok and any("no currency has such a rate" in note for note in result.assumptions)


def test_a_budget_in_the_travellers_own_money_needs_no_rate_from_them(services):
    result = plan(TRIP | {"currency": "GBP"}, **LIVE)
    assert result.ok and services.asked(RATES)[0].body["currency"] == "GBP"
    assert [rate.source for rate in result.rates] == ["Frankfurter"]


def test_a_short_page_is_followed_by_the_next(services):
    services.hotels = [hotel("Dear", 5000), *[hotel("Full", None)] * 120, hotel("Last", 180)]
    assert stays(plan(TRIP, **LIVE))[0].name == "Last"
    assert [call.body["offset"] for call in services.asked(RATES)] == [0, 100, 200]


def test_a_hotel_on_the_map_keeps_its_id_and_gains_a_price(services):
    first = plan(TRIP)
    mapped = open_pack(None).place(stays(first)[0].source)
    services.hotels.append(hotel(mapped.name.upper(), 333, at=(mapped.lat + 0.0002, mapped.lon)))
    priced = revise(first, "update the prices", **LIVE)
    assert {one.source for one in stays(priced)} == {mapped.id} and total_cost(stays(priced)) == 333
    assert "liteapi" in [source.id for source in priced.sources]


@pytest.mark.parametrize("hotels", [[], [hotel("Palace", 9000)]], ids=["none", "beyond the budget"])
def test_the_packs_lodgings_stand_in(services, hotels):
    services.hotels = hotels
    result = plan(TRIP, **LIVE)
    assert result.ok and all(one.estimated for one in stays(result))
    assert any("the pack's lodgings" in note for note in result.assumptions)
    assert any("nationals of FI" in note for note in result.assumptions) == bool(hotels)


def test_each_city_is_asked_about_its_own_nights(services):
    services.script[RATES] = lambda call: {"error": {"code": 2001, "message": "no availability found"}}
    plan({"destinations": ["Amberport", "Brindlemoor"], "nights": {"Amberport": 1}, "start": FRIDAY, "days": 4}, **LIVE)
    asked = sorted((call.body["checkin"], call.body["checkout"], call.body["latitude"]) for call in services.calls)
    assert asked == [(FRIDAY, "2027-05-22", 45.0), ("2027-05-22", "2027-05-24", 45.9)]


@pytest.mark.parametrize(
    "shape",
    [
        {"destinations": ["Cinderhaven", "Brindlemoor", "Dovewick"], "origin": "Amberport"},
        {"region": "Veloria"},
        {"destinations": ["Dovewick"], "origin": "Amberport", "window": {"first": FRIDAY, "last": "2027-06-20"}},
    ],
    ids=["order", "cities", "dates"],
)
def test_the_nights_that_the_planner_chooses_are_the_ones_quoted(services, shape):
    def in_that_city(call):
        there, at = LiveServices(), (call.body["latitude"], call.body["longitude"])
        there.hotels = [hotel("Inn", 300, at=at)]
        return (
            json.dumps(there.rates(call)).replace('"h0"', f'"{at}"').encode() if not call.body["offset"] else (204, b"")
        )

    services.script[RATES] = in_that_city
    result = plan({"start": FRIDAY, "days": 7} | shape, **LIVE)
    assert len(stays(result)) == 6 and verdict(result, "quoted_rooms") == "pass"


def test_a_stay_that_has_begun_is_not_asked_about_again(services):
    first, calls = plan(TRIP, **LIVE), len(services.calls)
    later = revise(first, "I'm tired", now="2027-05-22T14:00", **LIVE)
    assert verdict(later, "quoted_rooms") == "pass" and len(services.calls) == calls


def test_the_vendors_examples(services, shared_data):
    replies = shared_data / "replies"
    services.script[RATES] = lambda call: (replies / "liteapi-rates-200.example.json").read_bytes()
    result = plan(TRIP | {"currency": "USD"}, **LIVE)
    assert total_cost(stays(result)) == Decimal("163.66") + Decimal("43.61")
    assert stays(result)[0].quoted.source == "LiteAPI (sandbox)"
    for status, said in ((204, "has no room"), (400, "HTTP 400: hotel ids not found")):
        body = (replies / f"liteapi-rates-{status}.example.json").read_bytes()
        services.script[RATES] = lambda call, reply=(status, body): reply
        assert any(said in note for note in plan(TRIP, **LIVE).assumptions)
