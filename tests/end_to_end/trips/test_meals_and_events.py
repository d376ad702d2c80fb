"""A meal goes by an event or by the party's own late hour, and a change leaves the event whole."""

import pytest

from support.trips import SATURDAY, named, trip, verdict, when
from triflow_graph import plan, revise

CONCERT = {"kind": "event", "title": "Concert", "dates": [SATURDAY], "start": "19:00", "place": "Musiikkitalo"}


@pytest.fixture(scope="module")
def saved():
    return trip(CONCERT, days=3)


def meal(result, name, day=1):
    return next(item for item in result.itinerary.days[day].items if item.meal == name)


@pytest.mark.parametrize("words", ["On Saturday we'd rather eat after the concert", "move dinner to after the concert"])
def test_dinner_moves_after_the_concert_which_stays_as_it_was(saved, words):
    result = revise(saved, words)
    assert named(result, "Concert") == named(saved, "Concert")
    assert meal(saved, "dinner").end < named(result, "Concert").end <= meal(result, "dinner").start
    assert meal(result, "dinner", 0) == meal(saved, "dinner", 0)


def test_that_dinner_follows_the_concert_and_is_free_once_it_is_off(saved):
    after = revise(saved, "dinner after the concert")
    assert when(meal(revise(after, "the concert is now at 20:00"), "dinner")) > f"{SATURDAY} 22:00"
    assert revise(after, "the concert is cancelled").request.rules == ()
    assert when(meal(revise(after, "dinner before the concert"), "dinner")) < f"{SATURDAY} 18:00"


def test_a_booked_table_is_not_moved_unasked():
    table = {"kind": "table", "place": "Savotta", "date": SATURDAY, "time": "17:00", "booked": True}
    result = revise(trip(CONCERT, table), "dinner after the concert")
    assert result.status == "needs_input" and "Savotta" in result.message


def test_a_first_request_can_say_it_too():
    result = plan("Helsinki 21-23 May 2027, two of us. Concert on Saturday 19:30-22:00, dinner afterwards.")
    assert when(meal(result, "dinner")) > f"{SATURDAY} 22:00" and not result.unhandled


@pytest.mark.parametrize("side", ["before", "after"])
def test_lunch_can_go_on_either_side_of_a_stop(saved, side):
    result = revise(saved, f"lunch {side} Ateneum")
    visit = named(result, "Ateneum")
    lunch = meal(result, "lunch", (visit.start.date() - result.request.start).days)
    assert visit.start.date() == named(saved, "Ateneum").start.date()
    assert (lunch.start < visit.start) == (side == "before")


def test_a_mere_mention_does_not_replace_an_event(saved):
    result = revise(saved, "we need a taxi to the concert on Saturday, and drop Ateneum")
    assert result.request.rules == saved.request.rules
    assert result.unhandled == ("we need a taxi to the concert on Saturday",)


def test_an_event_that_is_restated_keeps_its_venue(saved):
    concert = named(revise(saved, "We have a concert on Saturday at 20:00"), "Concert")
    assert (when(concert), concert.why) == (f"{SATURDAY} 20:00", named(saved, "Concert").why)


def test_a_new_venue_is_told_as_one(saved):
    result = revise(saved, "the concert has moved to Kiasma")
    assert "Concert on day 2 is now at Kiasma, from 19:00." in [change.text for change in result.changes]


def test_the_day_stretches_for_a_late_dinner_but_not_past_the_partys_own_hour():
    late = {"kind": "meal_hours", "meal": "dinner", "earliest": "21:30"}
    result = trip(late)
    assert verdict(result, "meal_hours") == "pass" and when(meal(result, "dinner")) >= f"{SATURDAY} 21:30"
    assert when(meal(trip(late, not_after="21:00"), "dinner")) < f"{SATURDAY} 20:00"


def test_a_special_dinner_is_not_squeezed_in_before_a_show():
    result = plan("Helsinki 21-23 May 2027, two of us. One special dinner, and catch a show one night")
    special = max(result.itinerary.items("meal"), key=lambda item: item.cost)
    assert special.start.date() != named(result, "Show").start.date()


def test_a_nap_before_the_room_is_ready_asks_for_an_early_check_in():
    nap = {"kind": "event", "title": "Nap", "start": "12:30", "end": "14:30", "at_lodging": True}
    (line,) = (line for line in trip(nap, days=3).confirm if line.startswith("An early check-in"))
    assert "Friday 21 May" in line


def test_the_plan_says_when_to_leave_for_a_venue_that_is_not_on_the_map():
    meeting = {"kind": "event", "title": "Meeting", "dates": [SATURDAY], "start": "10:00", "place": "Acme House"}
    way, event = trip(meeting).itinerary.days[1].items[:2]
    assert (way.destination, when(way), event.name) == ("Acme House", f"{SATURDAY} 09:30", "Meeting")
