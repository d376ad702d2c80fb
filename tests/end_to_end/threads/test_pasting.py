"""On a thread, a pasted plan is checked, and can then be fixed and changed."""

import datetime as dt

import pytest

from triflow_graph import plan
from triflow_graph.agents.interfaces import Situation
from triflow_graph.runtime.pasting import is_a_pasted_plan

PASTED = "Is this OK?\n\nTuesday 4 May 2027, Alderby\n- 10:00 Alderby Castle\n- 21:00 Alderby Art Museum"


@pytest.mark.parametrize(
    ("text", "is_a_plan"),
    [
        (PASTED, True),
        ("Monday 3 May 2027, Alderby\n- 10:00 Castle", True),
        ("## Day 1\n* Castle\n* Lunch at Thai Pan\n## Day 2\n* Zoo", True),
        ("Day 1: the castle, then the zoo\nDay 2: the aquarium", True),
        ("Here is what a chatbot gave me\n**Morning:** Castle\n**Afternoon:** Zoo\n**Evening:** Thai Pan", True),
        ("Date,Time,Place\n2027-05-04,10:00,Castle\n2027-05-04,14:00,Zoo", True),
        ("BEGIN:VCALENDAR\nEND:VCALENDAR", True),
        ("Two days in Alderby from 4 May 2027", False),
        ("Alderby\n4 May to 6 May 2027\n- two adults\n- 600 euros\n- must see the castle", False),
        ("Alderby, 4-5 May 2027\nTuesday:\n- 9:00-12:00 meeting\n- 15:00 call\nWednesday:\n- 10:00 meeting", False),
        ("Plan around these, in Alderby:\nTuesday 4 May 2027\n- 10:00 Castle\n- 14:00 Zoo", False),
        ("Tuesday: add the zoo\nWednesday: drop the castle", False),
    ],
)
def test_a_plan_is_told_from_a_request(text, is_a_plan):
    assert is_a_pasted_plan(text, Situation(dt.date(2027, 1, 1), {})) == is_a_plan


@pytest.mark.parametrize("before", [None, "Two days in Birchley", "One day in Birchley on 9 May 2027"])
def test_it_is_checked_then_fixed_then_taken_back(towns, tmp_path, before):
    def send(text):
        return plan(text, data=towns, thread="may", store=tmp_path / "threads.sqlite")

    if before:
        send(before)
    checked = send(PASTED)
    assert checked.status == "violations" and [item.start.hour for item in checked.itinerary.items()] == [10, 21]
    fixed = send("fix it please")
    assert fixed.ok and "Alderby Art Museum" in fixed.changes[0].text
    assert "Alderby Zoo" in [item.name for item in send("add the zoo").itinerary.items()]
    assert send("undo twice").itinerary == checked.itinerary
