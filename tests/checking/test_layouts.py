"""Layouts in which a day, a time or a name is easily lost: grids, bare sheets, chats, emoji and notes."""

import pytest

from support.checked_towns import stops, verdicts
from triflow_graph import check

TWO_DAYS = [["10:00 Lindauer Dom", "14:00 Elisengarten"], ["10:00 Couven-Museum"]]
DAY = "Lindau, Tuesday 2 March 2027\n"


@pytest.mark.parametrize(
    "text",
    [
        "2027-03-01,10:00,Lindauer Dom\n2027-03-01,14:00,Elisengarten\n2027-03-02,10:00,Couven-Museum",
        "Jour;Heure;Visite\n01.03.2027;10:00;Lindauer Dom\n01.03.2027;14:00;Elisengarten\n"
        "02.03.2027;10:00;Couven-Museum",
        "When\tWhat\tCost\nMon 1 Mar 2027 10:00\tLindauer Dom\t0\nMon 1 Mar 2027 14:00\tElisengarten\t0\n"
        "Tue 2 Mar 2027 10:00\tCouven-Museum\t6",
        "[14/01/2027, 21:14] Sam: Monday 1 March 2027\n[14/01/2027, 21:14] Sam: 10am Lindauer Dom\n"
        "[14/01/2027, 21:15] Jo: Elisengarten too? 2pm?\n[14/01/2027, 21:16] Sam: Tuesday: 10am Couven-Museum",
        "Mon 1 March 2027\nklo 10 Lindauer Dom\nklo 14 Elisengarten\nTue 2 March\num 10 Couven-Museum",
    ],
    ids=["no header", "foreign header", "date and time in one cell", "chat", "foreign hours"],
)
def test_each_stop_keeps_its_day_and_time(checked, text):
    result = checked(text)
    assert (stops(result), verdicts(result)) == (TWO_DAYS, {})


def test_a_grid_may_have_a_day_in_each_row_under_no_heading(checked):
    rows = "| Mon 1 March 2027 | Lindauer Dom | Story |\n| Tue 2 March | Couven-Museum | Zum Löwen |"
    result = checked(f"| | Morning | Dinner |\n|---|---|---|\n{rows}")
    assert (stops(result), verdicts(result)) == ([["Lindauer Dom", "Story"], ["Couven-Museum", "Zum Löwen"]], {})


def test_a_dated_timetable_is_no_chat(checked):
    result = checked("02.03.2027 10:00 - Morning: Couven-Museum\n02.03.2027 13:00 - Lunch: Story")
    assert stops(result) == [["10:00 Couven-Museum", "13:00 Story"]]


@pytest.mark.parametrize(
    ("lines", "read"),
    [
        ("- **10:00 - Couven-Museum** 🎨 Lindau's finest rooms", ["10:00 Couven-Museum"]),
        ("- 13:00 Lunch at Osteria Nova 🐟 Salmon is a must", ["13:00 Osteria Nova"]),
        ("- cathedral + elisengarten\n- dinner story 7pm (booked!!)", ["Lindauer Dom", "Elisengarten", "19:00 Story"]),
        ("- Couven-Museum (the old house) and Elisengarten", ["Couven-Museum", "Elisengarten"]),
        ("- 10:00 Couven-Museum: Tour the State Apartments", ["10:00 Couven-Museum"]),
        ("Elisengarten is closed on Mondays. Visit Lindauer Dom.", ["Lindauer Dom"]),
        ("| Time | Where | What to do |\n|-|-|-|\n| 10:00 | Story | Eat Golden Dragon rolls |", ["10:00 Story"]),
    ],
)
def test_a_name_is_told_from_the_words_around_it(checked, lines, read):
    assert stops(checked(DAY + lines)) == [read]


def test_a_meeting_takes_up_time_and_is_no_place(checked):
    result = checked(f"{DAY}- 10:00-11:00 Team standup (Zoom)\n- 10:30-11:30 Lindauer Dom", fix=True)
    meeting, visit = result.itinerary.days[0].items
    assert (meeting.kind, meeting.start.hour, visit.start >= meeting.end) == ("event", 10, True)


def test_a_hotel_below_the_last_day_is_for_the_nights_of_the_trip(checked):
    result = checked(f"{DAY}- Lindauer Dom\nWednesday 3 March\n- Elisengarten\n\n**Where to stay:** Hotel Adler")
    assert stops(result) == [["Lindauer Dom", "Hotel Adler"], ["Elisengarten"]]


def test_a_quarter_of_an_hour_in_a_small_museum_is_a_rush():
    result = check("Helsinki, 9 September 2027\n- 11:15 Kiasma\n- 11:30 Amos Rex")
    assert "Kiasma gets at most" in verdicts(result)["timing"]


def test_a_park_is_not_taken_for_the_cafe_named_after_it():
    assert stops(check("Helsinki, 9 September 2027\n- 11:00 Esplanadi")) == [["11:00 Esplanadinpuisto"]]
