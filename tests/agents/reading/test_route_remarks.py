"""Where the learned meaning of a remark must not shape the route or the journeys."""

import pytest

TRIP = "Atlanta to Miami, 20-23 May. "
STAY = "Helsinki 20-23 May. "
DAY = "Helsinki on 14 May. "


@pytest.mark.parametrize(
    "words",
    [
        "Last time we only booked one direction and regretted it.",
        "Don't forget the return.",
        "I need a return, not a single.",
        "Nothing on the way home.",
        "No need to rush home.",
        "Trains only for the journey, please.",
        "We only want to fly on the way back, and go there by train.",
    ],
)
def test_these_keep_the_journey_home(read, words):
    assert not read(TRIP + words).request.one_way


@pytest.mark.parametrize("words", ["I love flying.", "I'm not scared of flying.", "It's flying out, railing it home."])
def test_these_rule_out_no_flight(read, words):
    assert read(TRIP + words).request.banned_modes == ()


def test_a_city_to_see_on_the_way_back_is_not_the_end(read):
    request = read(TRIP + "On the way back we want to see Orlando.").request
    assert (request.destinations, request.ends_in) == (("Miami", "Orlando"), None)


@pytest.mark.parametrize(
    "words", ["It gets dark at 4 so I'd like an early start.", "We should turn up at the market at 9am."]
)
def test_these_times_are_no_arrival(read, words):
    assert read(STAY + words).request.arrival is None


def test_an_hour_at_the_hotel_is_not_one_at_home(read):
    request = read(TRIP + "She needs to be back at the hotel by 8pm each night.").request
    assert (request.home_by, request.not_after.hour) == (None, 20)


@pytest.mark.parametrize(
    "words", ["We land at 14:30 hoping for kayaking.", "We roll in at 14:30 and want to go kayaking."]
)
def test_a_wish_beside_an_arrival_is_listed(read, words):
    reading = read(STAY + words)
    assert reading.request.arrival.time.hour == 14
    assert "kayaking" in " ".join(reading.unhandled)


@pytest.mark.parametrize(
    "words", ["I get migraines in the afternoon.", "The train museum is open from 10:00 to 16:00."]
)
def test_these_hours_are_not_those_of_the_stay(read, words):
    request = read(DAY + words).default
    assert (request.not_before, request.arrival) == (None, None)


def test_a_named_station_is_where_the_train_leaves(read):
    request = read(
        "I arrive in Aachen by train at 9:30 on 14 May and must be back at the Hauptbahnhof by 18:00"
    ).request
    assert (request.arrival.time.hour, request.departure.time.hour, request.departure.mode) == (9, 18, "train")


def test_a_count_after_two_cities_that_share_their_nights_is_the_party(read):
    request = read("From Atlanta on 5 July, 5 nights in Miami and Orlando for two").request
    assert (request.people, request.days) == (2, 6)


def test_any_order_is_no_order(read):
    assert not read("From Atlanta, 5-12 July. Miami and Orlando, in any order.").request.ordered
