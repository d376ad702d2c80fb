"""Stays whose journeys the traveller makes unplanned, and what a no offers for a limit on one kind of cost."""

import datetime as dt

from support.trips import FRIDAY, SATURDAY, trip
from triflow_graph import plan, revise

EVENING = {"kind": "extra", "what": "evening", "dates": [FRIDAY]}
FOOD = {"kind": "spend", "on": "food", "most": 30, "per": "day"}


def stops(day):
    return day.of_kind("visit") + day.of_kind("meal")


def test_a_time_to_head_home_ends_the_last_day_though_no_leg_is_planned():
    result = trip(return_window={"latest": "16:00"})
    first, last = result.itinerary.days
    assert max(item.end.time() for item in stops(last)) <= dt.time(16)
    assert "dinner" in [item.meal for item in first.items]
    assert "The plan ends when you leave at 16:00." in result.assumptions


def test_so_does_one_that_is_given_as_a_change():
    result = revise(trip(), "we need to set off home by 4 on Saturday")
    assert max(item.end.time() for item in stops(result.itinerary.days[-1])) <= dt.time(16)
    assert "dinner" in [item.meal for item in result.itinerary.days[0].items]


def test_a_time_to_be_there_starts_the_first_day():
    result = trip(arrive_by="15:00")
    assert min(item.start.time() for item in stops(result.itinerary.days[0])) >= dt.time(15)


def test_a_party_that_drives_in_does_not_come_from_the_station():
    result = trip(arrival={"time": "15:00"}, modes=["drive"])
    assert result.request.arrival.mode == "drive"
    assert "station" not in (result.itinerary.days[0].items[0].origin or "")


def test_a_party_that_leaves_by_ship_came_by_ship_and_starts_early():
    result = trip(days=1, arrival={"time": "07:30"}, departure={"time": "13:30", "mode": "ferry"})
    assert result.request.arrival.mode == "ferry"
    assert min(item.start.time() for item in stops(result.itinerary.days[0])) < dt.time(9, 30)


def test_a_home_that_the_data_lacks_is_asked_for_its_times():
    result = plan("Two days in Helsinki from Oulu, from 21 May 2027")
    assert any("Say when you arrive and leave" in said for said in result.assumptions)


def test_a_long_drive_says_what_to_allow_for_breaks_and_lunch():
    result = trip(
        origin="Elmsgate",
        destinations=["Brindlemoor"],
        days=3,
        modes=["drive"],
        leave_window={"earliest": "08:30", "latest": "09:00"},
    )
    assert "The drive on day 1 is timed with no stop. Allow about 60 minutes more for breaks." in result.confirm
    assert any(said.startswith("Lunch on day 1 is had during the journey.") for said in result.confirm)


def test_a_meeting_that_takes_up_lunch_says_so_and_asks_where_it_is():
    result = trip({"kind": "event", "title": "Workshop", "dates": [FRIDAY], "start": "09:00", "end": "15:30"})
    assert any(said.startswith("Lunch on day 1 is had during Workshop.") for said in result.confirm)
    assert any(said.startswith("The way to Workshop is only an allowance") for said in result.confirm)


def test_a_tour_is_at_the_sight_that_it_tours_which_is_not_said_to_be_left_out():
    result = trip({"kind": "event", "title": "Cathedral tour", "dates": [FRIDAY], "start": "11:00"})
    assert "Helsinki Cathedral" in next(result.itinerary.items("event")).why
    assert not [said for said in (*result.assumptions, *result.confirm) if "Left out" in said or "allowance" in said]


def test_home_by_leaves_time_for_a_journey_that_the_data_lacks():
    result = trip({"kind": "home_by", "date": SATURDAY, "time": "20:00"}, origin="Tampere")
    assert max(item.end.time() for item in stops(result.itinerary.days[-1])) <= dt.time(17)
    assert any("3 hours are allowed for the journey" in said for said in result.assumptions)


def test_each_trip_to_choose_from_gives_its_date_and_the_sights_that_suit():
    result = trip(destinations=[], anywhere=True, origin="Elmsgate", days=3, interests=["gardens"])
    assert len(result.alternatives) > 1
    for choice in result.alternatives:
        city = choice.request.destinations[0]
        assert choice.change.startswith(f"Go to {city} on Friday 21 May, to see {city} Botanic Garden")


def test_a_limit_on_food_that_only_the_evening_out_breaks_names_both_and_offers_a_higher_one():
    result = trip(EVENING, FOOD)
    assert sorted(result.conflict) == ["an evening out on Friday 21 May", "at most 30.00 EUR a day on food"]
    raised = result.alternatives[0]
    assert raised.change.startswith("Allow at most") and "drinks" in [
        item.meal for item in raised.itinerary.items("meal")
    ]
