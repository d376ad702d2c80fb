"""Where a stay ends, which journeys a mode is for, pauses on the road, loose dates and evenings of a kind."""

import datetime as dt

import pytest

from support.trips import trip
from triflow_graph import plan

ONE_DAY = "One day in Amberport on 19 May 2027, two of us. "
DRIVE = "We're driving from Elmsgate to Dovewick, {}, 10 to 12 September 2027, three adults"


@pytest.mark.parametrize("place", ["Amberport Castle", "Port Hercule", "Pier Nine", "Waverley Station"])
def test_the_day_ends_at_the_place_to_be_back_at(place):
    result = plan(f"{ONE_DAY}We must be back at {place} by 6pm.")
    last = result.itinerary.days[-1].items[-1]
    assert result.request.departure.place == place and not result.request.must_see
    assert last.kind == "transfer" and place in last.model_dump_json() and last.end.time() <= dt.time(18)


@pytest.mark.parametrize(("day", "ends_there"), [("Friday", True), ("the last day", True), ("day 2", False)])
def test_only_the_last_day_of_a_longer_stay_ends_at_a_named_place(day, ends_there):
    result = plan(f"Amberport 19-21 May 2027, two of us. We must be back at Amberport Castle by 4pm on {day}.")
    assert bool(result.request.departure) == ends_there


@pytest.mark.parametrize("home", ["and home from", "and fly home from", "and out of", "and back from"])
def test_flying_in_and_home_leaves_the_middle_journey_free(home):
    result = plan(f"Fly from Elmsgate into Amberport on 3 May 2027 {home} Cinderhaven on 8 May, two of us")
    assert {(rule.journey, rule.modes) for rule in result.request.rules} == {
        ("outbound", ("flight",)),
        ("return", ("flight",)),
    }
    assert [leg.mode for leg in result.itinerary.items("leg")] == ["flight", "train", "flight"]


@pytest.mark.parametrize(
    "pause",
    [
        "stopping in Brindlemoor for lunch on the way",
        "stopping for lunch in Brindlemoor",
        "lunch in Brindlemoor en route",
    ],
)
def test_a_lunch_on_the_way_is_reported_and_is_no_destination(pause):
    result = plan(DRIVE.format(pause) + ", up to 10 hours of driving a day")
    assert result.request.destinations == ("Dovewick",)
    assert any("Brindlemoor" in words for words in result.unhandled)


def test_a_road_over_the_usual_limit_is_offered_with_the_least_limit_that_works():
    offer = plan("We're driving from Elmsgate to Dovewick, 10 to 11 September 2027, three adults").alternatives[0]
    assert offer.change == "Drive for up to 10 hours a day"
    assert [leg.mode for leg in offer.itinerary.items("leg")] == ["drive", "drive"]


def test_the_cheapest_days_are_sought_in_every_clear_stretch():
    result = plan(
        "Cheapest 3 days in Amberport from Elmsgate between 6 and 20 October 2027, two of us, not on a weekend"
    )
    assert not result.unhandled and all(date.weekday() < 5 for date in result.request.dates)
    said = " ".join(result.assumptions)
    assert "between Wednesday 6 October and Wednesday 20 October" in said and "fares" in said


def test_a_bar_that_is_named_for_the_wish_is_preferred():
    def bars(**rule):
        result = trip({"kind": "extra", "what": "evening"} | rule, days=4)
        return [item.name for item in result.itinerary.items("meal") if item.meal == "drinks"]

    (usual,) = bars(once=True)
    other = next(name for name in bars() if name != usual)
    assert bars(once=True, food=other) == [other]


def test_a_bar_that_is_not_known_for_jazz_is_doubted():
    result = plan("Amberport 20-22 May 2027, two of us, a jazz bar on Friday night")
    assert [rule.food for rule in result.request.rules] == ["jazz"]
    planned = trip({"kind": "extra", "what": "evening", "once": True, "food": "jazz"})
    assert any("not known to be a place for jazz" in line for line in planned.confirm)


@pytest.mark.parametrize(("words", "is_said"), [("A show on Friday", True), ("We have booked a show on Friday", False)])
def test_tickets_for_a_show_that_is_not_booked_are_said_to_be_left_out(words, is_said):
    result = plan(f"Amberport 20-22 May 2027, two of us. {words} at 19:00.")
    assert any(line.startswith("Tickets for") for line in result.confirm) == is_said
