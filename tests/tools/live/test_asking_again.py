"""What `check` and `revise` make of a second answer."""

import pytest

from support.live_services import OFFERS, RATES, hotel, offer
from support.trips import FRIDAY, verdict
from triflow_graph import check, plan, revise

TRIP = {"origin": "London", "destinations": ["Helsinki"], "start": FRIDAY, "days": 3, "people": 2, "budget": 2500}
LIVE = {"live": ["rooms", "flights"]}


def flight(total, number, hour):
    return offer(total, (number, "LHR", f"{FRIDAY}T{hour:02d}:00", "HEL", f"{FRIDAY}T{hour + 5:02d}:00"))


def chosen(result):
    return next(result.itinerary.items("leg")).number, next(result.itinerary.items("stay")).name


@pytest.fixture
def first(services):
    services.hotels = [hotel("Harbour Inn", 200)]
    result = plan(TRIP, **LIVE)
    assert chosen(result) == ("AY8", "Harbour Inn")
    return result


def test_what_is_no_longer_offered_is_named_by_a_check_and_replaced_by_a_revision(services, first):
    services.hotels = [hotel("Harbour Inn", None), hotel("Grand Quay", 400)]
    services.offers = {"LHR": [flight("300", "BA2", 8)]}
    checked = check(first, **LIVE)
    assert chosen(checked) == chosen(first)
    assert verdict(checked, "availability") == verdict(checked, "budget") == "unverified"
    assert "availability" in checked.message and not any("expired" in line for line in checked.confirm)
    for revised in (revise(first, "update the prices", **LIVE), revise(checked, "no museums")):
        assert chosen(revised) == ("BA2", "Grand Quay") and verdict(revised, "budget") == "pass"


@pytest.mark.parametrize("others", [[], [flight("9000", "BA2", 8)]], ids=["none", "beyond the budget"])
def test_with_nothing_to_take_its_place_it_stays_and_is_named(services, first, others):
    services.hotels, services.offers = [], {"LHR": others}
    revised = revise(first, "update the prices", **LIVE)
    assert revised.ok and chosen(revised) == chosen(first) and verdict(revised, "availability") == "unverified"
    assert not any("the pack's lodgings" in note for note in revised.assumptions)


def test_a_service_that_is_down_leaves_the_quotes_standing(services, first):
    services.script = dict.fromkeys((RATES, OFFERS), lambda call: (503, b""))
    for again in (check(first, **LIVE), revise(first, "update the prices", **LIVE)):
        assert again.itinerary == first.itinerary and verdict(again, "budget") == "pass"
        assert not any("not offered" in line for line in again.confirm)
        assert sum(note.endswith("The plan keeps what it had.") for note in again.assumptions) == 2


def test_a_page_that_is_lost_withdraws_nothing(services, first):
    services.page, services.offers = 1, {"LHR": [flight("100", "BA2", 8), flight("240.50", "AY8", 7)]}
    services.script[OFFERS] = lambda call: (503, b"") if "after" in call.params else services.listing(call)
    assert verdict(check(first, **LIVE), "budget") == "pass"


def test_what_the_plan_has_is_kept_however_many_cheaper_offers_there_are(services):
    services.hotels = [*[hotel("Full", None)] * 150, hotel("Harbour Inn", 200)]
    services.hotels[0] = hotel("Palace", 5000)
    first = plan(TRIP, **LIVE)
    services.hotels[:150] = [hotel(f"Inn {n}", 100) for n in range(150)]
    services.offers = {"LHR": [*(flight("99", f"BA{hour}", hour) for hour in range(8, 17)), flight("250", "AY8", 7)]}
    again = revise(first, "update the prices", **LIVE)
    assert chosen(again) == ("AY8", "Harbour Inn") and verdict(again, "budget") == "pass"


def test_the_same_nationality_is_asked_about_each_time(services, first):
    check(first, **LIVE)
    assert {call.body["guestNationality"] for call in services.asked(RATES)} == {"FI"}


def test_a_price_for_other_nights_is_not_called_a_change_of_price(services, first):
    services.hotels[0]["total"] = 300
    assert not any("is now quoted" in note for note in revise(first, "one more day", **LIVE).assumptions)


@pytest.mark.parametrize(
    ("change", "live", "needed"),
    [
        ("check the weather again", [], "weather"),
        ("check the weather again", ["rooms"], "weather"),
        ("update the prices", [], "rooms,flights"),
    ],
)
def test_asking_again_with_the_service_off_names_the_option(services, first, change, live, needed):
    calls, result = len(services.calls), revise(first, change, live=live)
    assert result.status == "needs_input" and f"--live {needed}." in result.message and len(services.calls) == calls
