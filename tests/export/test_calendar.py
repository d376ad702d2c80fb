import datetime as dt
import time

import pytest
from icalendar import Calendar

from support.results import item, no_plan, result, saying_everywhere
from triflow_graph import Result
from triflow_graph.domain.clock import instant
from triflow_graph.export.ical import to_ics


def events(one):
    return Calendar.from_ical(to_ics(Result.model_validate_json(one.model_dump_json()))).walk("VEVENT")


def ids(one):
    return {str(event["summary"]): str(event["uid"]) for event in events(one) if "status" not in event}


def cancelled(one):
    return [str(event["uid"]) for event in events(one) if event.get("status") == "CANCELLED"]


@pytest.fixture
def in_los_angeles(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "America/Los_Angeles")
        time.tzset()
        yield
    time.tzset()


def test_times_are_right_across_a_clock_change_whatever_the_machines_zone(in_los_angeles):
    text = to_ics(result([item("Dom")], [item("Rathaus", day=1)]))
    assert "DTSTART:20270327T090000Z" in text
    assert "DTSTART:20270328T080000Z" in text


def test_a_time_with_no_offset_takes_its_zone_or_else_floats(in_los_angeles):
    zoned = item("Dom", start=dt.datetime(2027, 3, 27, 10))
    text = to_ics(result([zoned, item("Rathaus", hour=12, zone=None)]))
    assert "DTSTART:20270327T090000Z" in text
    assert "DTSTART:20270327T120000\r\n" in text


def test_a_flight_across_the_date_line_lasts_as_long_as_it_flies():
    day = dt.date(2027, 5, 10)
    times = {"start": instant(day, 17 * 60, "Asia/Tokyo"), "end": instant(day, 630, "America/Los_Angeles")}
    (event,) = events(result([item("Flight", "leg", **times)]))
    assert event.end - event.start == dt.timedelta(hours=9, minutes=30)


def test_ids_survive_new_times_party_budget_and_one_more_day():
    first = result([item("Dom"), item("Inn", "stay", hour=20)], [item("Zoo", day=1)])
    second = result(
        [item("Zoo", hour=14, cost=40), item("Inn", "stay", hour=22)],
        [item("Dom", day=1), item("Inn", "stay", day=1, hour=20)],
        [item("Park", day=2)],
        asked={"people": 4, "budget": 900},
    )
    before, after = ({str(event["uid"]) for event in events(one)} for one in (first, second))
    assert before < after
    assert len(after) == 5
    assert ids(first)["Dom"] == ids(second)["Dom"]


@pytest.mark.parametrize("other", [{"start": "2027-06-01"}, {"origin": "Bonn"}, {"destinations": ["Aachen", "Bonn"]}])
def test_another_trip_has_other_ids_but_a_revision_keeps_them(other):
    first, second = result([item("Dom")]), result([item("Dom")], asked=other)
    assert ids(second) != ids(first)
    assert ids(second.as_revision_of(first)) == ids(first)


def test_a_replacement_updates_the_entry_and_a_dropped_stop_is_cancelled():
    first = result([item("Dom"), item("Zoo", hour=14), item("Grill", "meal", meal="dinner")])
    second = result([item("Dom"), item("Tofu", "meal", meal="dinner")]).as_revision_of(first)
    assert ids(second)["Dinner: Tofu"] == ids(first)["Dinner: Grill"]
    assert cancelled(second) == [ids(first)["Zoo"]]
    assert {int(event["sequence"]) for event in events(second)} == {1}

    meals = [item("Grill", "meal", meal="lunch"), item("Tofu", "meal", meal="dinner")]
    third = result([item("Dom"), item("Zoo"), *meals]).as_revision_of(second)
    assert len(set(ids(third).values())) == 4
    assert (ids(third)["Zoo"], cancelled(third)) == (ids(first)["Zoo"], [])


def test_a_question_between_two_plans_does_not_break_the_line():
    first = result([item("Dom")])
    last = result([item("Dom")], asked={"start": "2027-06-01"}).as_revision_of(no_plan().as_revision_of(first))
    assert (ids(last), cancelled(last)) == (ids(first), [])


def test_a_transfer_is_told_with_the_stop_it_leads_to():
    ride = item("Ride to Dom", "transfer", hour=9.5, hours=0.5, mode="ride", km=4.2, cost=6, estimated=True)
    (event,) = events(result([ride, item("Dom")]))
    assert "Getting there: Ride 30 min, 4.2 km, leave at 09:30, ~6.00 EUR" in event["description"]


def test_text_stays_text_and_lines_are_folded():
    text = "A;B,C\\n\\N 東京" * 9 + "\r\nEND:VEVENT\r\nBEGIN:VEVENT"
    assert max(len(line.encode()) for line in to_ics(saying_everywhere(text)).split("\r\n")) <= 75
    found = events(saying_everywhere(text))
    assert len(found) == 4
    assert found[1]["summary"] == text.replace("\r\n", "  ")
