"""Margins before fixed times, a child's lunch before the nap, and time to rest."""

from itertools import pairwise

import pytest

from support.trips import FRIDAY, SATURDAY, trip
from triflow_graph import plan, revise
from triflow_graph.domain.clock import minute_of, minutes_between

MEETING = {"kind": "event", "title": "Meeting", "dates": [FRIDAY], "start": "13:00", "place": "Musiikkitalo"}
TABLE = {"kind": "table", "place": "Savotta", "date": SATURDAY, "time": "20:00", "booked": True}
TODDLER = (
    "Helsinki for two days from 8 June 2027, two adults and a 2 year old. "
    "She naps 13:00-15:00 at the hotel and we need to be back by 19:00 every night."
)


def way_to(result, name):
    """The transfer to the stop of that name, and the stop."""
    return next(
        (way, stop) for way, stop in pairwise(result.itinerary.items()) if stop.kind != "transfer" and name in stop.name
    )


def minutes_early(result, name):
    way, stop = way_to(result, name)
    assert way.kind == "transfer"
    return minutes_between(way.end, stop.start)


def test_the_party_is_early_for_a_meeting_and_a_booked_table():
    result = trip(MEETING, TABLE)
    assert result.ok and minutes_early(result, "Savotta") == 10
    assert 5 <= minutes_early(result, "Meeting") <= 10  # as much as the stop before leaves


def test_the_party_is_early_for_a_time_to_be_at_the_station():
    result = plan("I have a free morning in Helsinki on 25 August 2027 and need to be at the central station by 13:30.")
    *_, way = result.itinerary.items("transfer")
    assert result.ok and minute_of(way.end) == 13 * 60 + 20


def test_a_day_with_no_room_for_the_margin_is_planned_all_the_same():
    before = MEETING | {"title": "Rehearsal", "start": "11:00", "end": "12:55", "place": "Kiasma"}
    result = trip(before, MEETING | {"start": "13:05"})
    assert result.ok and 0 <= minutes_early(result, "Meeting") < 10


def test_the_margin_does_not_start_the_day_before_the_party_wants():
    result = trip(MEETING | {"start": "10:15"}, not_before="10:00")
    assert result.ok and minute_of(way_to(result, "Meeting")[0].start) >= 10 * 60


@pytest.mark.parametrize("hours", ["12:30-14:30", "12:30-13:30"])
def test_lunch_stays_before_a_nap_that_is_moved_earlier(hours):
    result = revise(plan(TODDLER), f"Her nap is now {hours}")
    assert result.ok
    for day in result.itinerary.days:
        (nap,), lunch = day.of_kind("event"), next(item for item in day.items if item.meal == "lunch")
        assert minute_of(nap.start) == 12 * 60 + 30
        assert minute_of(lunch.start) >= 11 * 60 and lunch.end <= nap.start


@pytest.fixture(scope="module")
def with_a_good_dinner():
    return plan("Helsinki 9-11 March 2027. I'd like one good dinner.")


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("I'd like the good dinner on Wednesday", 1),
        ("we want our special dinner to be on Tuesday", 0),
        ("the fancy meal on Wednesday night instead", 1),
    ],
)
def test_the_good_dinner_moves_to_the_day_that_is_asked_for(with_a_good_dinner, text, day):
    result = revise(with_a_good_dinner, text)
    (table,) = result.request.rules
    dinner = next(item for item in result.itinerary.days[day].items if item.meal == "dinner")
    assert result.ok and table.date == result.itinerary.days[day].date
    assert "Fine-dining" in dinner.description


def test_only_a_party_that_tires_soon_is_told_of_time_to_rest():
    def is_told(more):
        result = plan(f"Helsinki 5-7 October 2027, two of us, a relaxed pace. {more}")
        return any("time to rest at your lodging" in line for line in result.assumptions)

    assert is_told("We can walk 2 km a day at most.") and not is_told("")


def test_two_branches_of_a_chain_do_not_feed_one_trip_under_a_food_limit():
    result = plan(
        "I'm staying at my friend's flat near Kamppi in Helsinki 2-4 July 2027, so no hotel. "
        "At most 30 euros a day on food and 40 euros in total on tickets."
    )
    meals = [meal.name for meal in result.itinerary.items("meal")]
    assert result.ok and len(meals) == 6 and sum("Rax" in name for name in meals) <= 1
