"""Meetings, concerts, tables, tickets and naps."""

import datetime as dt
from itertools import pairwise

import pytest

from support.trips import FRIDAY, SATURDAY, legs, named, trip, verdict, when
from triflow_graph import Result, check, revise
from triflow_graph.domain.estimates import default_estimates
from triflow_graph.tools.pack import open_pack

MEETINGS = {"kind": "event", "title": "Meetings", "dates": [FRIDAY], "start": "9:00", "end": "17:00"}
CONCERT = {"kind": "event", "title": "Concert", "dates": [SATURDAY], "start": "19:00", "place": "Musiikkitalo"}
TABLE = {"kind": "table", "place": "Savotta", "date": FRIDAY, "time": "20:00", "booked": True}
NAP = {"kind": "event", "title": "Nap", "start": "13:00", "end": "15:00", "at_lodging": True}


def test_a_day_of_meetings_leaves_an_evening_and_a_dinner():
    result = trip(MEETINGS | {"place": {"near": "Senate Square"}})
    meetings, *rest = (item for item in result.itinerary.days[0].items if item.kind not in ("transfer", "stay"))
    assert result.ok and (meetings.kind, when(meetings), meetings.cost) == ("event", f"{FRIDAY} 09:00", 0)
    assert all(item.start > meetings.end for item in rest) and "dinner" in [item.meal for item in rest]


def test_a_table_and_a_concert_keep_their_times_and_dinner_fits_round_the_concert():
    result = trip(TABLE, CONCERT)
    assert (when(named(result, "Savotta")), named(result, "Savotta").kind) == (f"{FRIDAY} 20:00", "meal")
    assert when(named(result, "Concert")) == f"{SATURDAY} 19:00"
    assert "dinner" in [item.meal for item in result.itinerary.days[1].items]
    assert result.ok and all(a.end <= b.start for a, b in pairwise(result.itinerary.items()))


def test_a_table_that_the_data_lacks_is_kept_with_its_position_unverified():
    result = trip(TABLE | {"place": "Chez Nowhere", "time": "18:00"})
    assert when(named(result, "Chez Nowhere")) == f"{FRIDAY} 18:00"
    assert result.ok and verdict(result, "table") == "unverified"


def test_a_toddler_naps_at_the_lodging_shares_the_room_and_is_in_bed_on_time():
    result = trip(NAP, people=3, children=1, child_ages=[2], not_after="19:30")
    stay = next(result.itinerary.items("stay"))
    assert [(nap.start.hour, nap.source) for nap in result.itinerary.items("event")] == [(13, stay.source)] * 2
    assert (
        stay.start.time() <= dt.time(19, 30) and [i.meal for i in result.itinerary.items("meal")].count("dinner") == 2
    )
    assert stay.cost == named(trip(people=2, pinned=[stay.source]), stay.name).cost


@pytest.mark.parametrize(
    ("asked", "starts", "minutes"),
    [
        ({"part": "morning"}, (10, 11), None),
        ({"part": "afternoon", "date": SATURDAY}, (12, 17), None),
        ({"time": "14:10", "minutes": 150}, (14, 14), 150),
    ],
)
def test_a_visit_keeps_its_time_and_length(asked, starts, minutes):
    visit = named(trip({"kind": "visit", "place": "Ateneum", **asked}), "Ateneum")
    minutes = minutes or default_estimates().visit_length(open_pack().place(visit.source))
    assert starts[0] <= visit.start.hour <= starts[1] and visit.end - visit.start == dt.timedelta(minutes=minutes)
    assert str(visit.start.date()) == asked.get("date", str(visit.start.date()))


@pytest.mark.parametrize("order", [("Kiasma", "Ateneum"), ("Ateneum", "Kiasma")])
def test_one_visit_comes_before_another(order):
    result = trip({"kind": "before", "first": order[0], "then": order[1]})
    assert named(result, order[0]).end <= named(result, order[1]).start


@pytest.mark.parametrize("other", [TABLE | {"date": SATURDAY}, MEETINGS | {"dates": [SATURDAY], "end": "19:30"}])
def test_appointments_that_clash_get_a_no_that_names_both(other):
    result = trip(CONCERT, other, {"kind": "walk_limit", "km": 9})
    assert result.status == "infeasible" and len(result.conflict) == 2
    assert "Concert" in result.message and other.get("title", "Savotta") in result.message
    # Other dates would only leave the appointments behind.
    assert result.alternatives and all(len(one.request.rules) == 2 for one in result.alternatives)


def test_the_journey_arrives_before_the_first_meeting_and_leaves_after_the_last(towns):
    early, late = MEETINGS | {"start": "11:00"}, MEETINGS | {"dates": [SATURDAY]}
    result = trip(early, late, data=towns, origin="Birchley")
    assert [leg.start.hour for leg in result.itinerary.items("leg")] == [8, 19]
    assert trip(MEETINGS | {"start": "8:30"}, data=towns, origin="Birchley").status == "infeasible"


def test_an_event_in_one_city_sets_the_order_of_the_route(towns):
    for first, then in (("Alderby", "Birchley"), ("Birchley", "Alderby")):
        talk = MEETINGS | {"dates": [SATURDAY], "place": f"{first} Castle"}
        assert legs(trip(talk, data=towns, destinations=["Alderby", "Birchley"], days=5)) == [(first, then)]


def test_rules_are_saved_exported_checked_and_kept_through_a_revision(tmp_path):
    planned = trip(TABLE, CONCERT)
    for extension in ("json", "md", "html", "ics", "csv"):
        planned.save(tmp_path / f"trip.{extension}")
        assert "Concert" in (tmp_path / f"trip.{extension}").read_text(encoding="utf-8")
    saved = Result.load(tmp_path / "trip.json")
    assert saved.request.rules == planned.request.rules and check(saved).score == planned.score
    revised = revise(saved, "one more day")
    assert revised.ok and when(named(revised, "Concert")) == f"{SATURDAY} 19:00"


def test_a_plan_made_without_the_meetings_fails_their_check_and_can_be_fixed():
    plain = trip()
    busy = plain.model_copy(update={"request": trip(MEETINGS).request})
    assert verdict(check(busy), "event") == "fail"
    assert check(busy, fix=True).ok


def test_an_event_called_by_a_sights_name_is_held_there_and_the_sight_is_not_visited_again():
    result = trip({"kind": "event", "title": "Ateneum", "dates": [SATURDAY], "start": "11:15"})
    assert [(item.kind, item.lat is not None) for item in result.itinerary.items() if item.name == "Ateneum"] == [
        ("event", True)
    ]


def _dinners(result):
    return [when(item) for item in result.itinerary.items("meal") if item.meal == "dinner"]


def test_a_dinner_with_friends_takes_the_place_of_that_days_dinner():
    result = trip({"kind": "event", "title": "Dinner", "dates": [FRIDAY], "start": "19:00", "meal": "dinner"})
    assert result.ok and [start[:10] for start in _dinners(result)] == [SATURDAY]


def test_dinner_keeps_to_the_partys_own_hours():
    result = trip({"kind": "meal_hours", "meal": "dinner", "earliest": "17:00", "latest": "17:30"})
    assert [start[-5:] <= "17:30" for start in _dinners(result)] == [True, True]
    assert result.ok and verdict(result, "meal_hours") == "pass"


def test_meal_hours_give_way_to_a_booking_and_say_so():
    result = trip(TABLE, {"kind": "meal_hours", "meal": "dinner", "earliest": "17:00", "latest": "17:30"})
    assert _dinners(result)[0] == f"{FRIDAY} 20:00"
    assert result.ok and verdict(result, "meal_hours") == "unverified"


def test_a_late_dinner_fails_the_partys_hours():
    checked = check(trip(), "Helsinki, 21 to 22 May 2027, dinner by 5pm")
    assert verdict(checked, "meal_hours") == "fail"
