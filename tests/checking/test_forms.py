"""The forms in which people keep a plan: what in them is a stop, and what could not be read."""

import pytest

from support.checked_towns import stops, verdicts
from support.damage import SEEDS, damaged
from triflow_graph import InputError, check

HEAD = "## Tuesday 2 March 2027, Lindau\n"
DAY = ["10:00 Couven-Museum", "12:30 Story"]


def calendar(*events):
    body = "".join(f"BEGIN:VEVENT\n{event}\nEND:VEVENT\n" for event in events)
    return f"BEGIN:VCALENDAR\nVERSION:2.0\nPRODID:-//x//EN\n{body}END:VCALENDAR\n"


@pytest.mark.parametrize(
    "aside",
    [
        "_Sleet, 2°C_",
        "> **Careful:** Hilltop Zoo is far.",
        "- [Tram Map](https://example.org)",
        "- ~~11:30 Hilltop Zoo~~",
        "**Lunch options:**\n- Zum Löwen\n- Golden Griffin Tavern\n",
        "- Rainy day ideas:\n  - Hilltop Zoo\n  - Wax Museum",
        "Packing list\n- Museum Pass\n- Rain Jacket\n",
        "- Buy Stamps",
        "- 11:30 Coffee & Cake",
        "- 11:30 Photo of the Hilltop Zoo (outside)",
    ],
)
def test_what_stands_beside_the_stops_is_no_stop_and_is_never_fixed(checked, aside):
    result = checked(f"{HEAD}- 10:00 Couven-Museum\n\n{aside}\n- 12:30 Lunch at Story", fix=True)
    assert (stops(result), result.status, result.changes) == ([DAY], "planned", ())


FORMS = {
    "no colon": HEAD + "1000-1100 : Couven-Museum\n1230 Story",
    "bare hour": HEAD + "10 - couven museum\n12:30 - story",
    "numbered": HEAD + "Stop 1: Couven-Museum\nStart time: 10:00\n\nStop 2: Story\nTime: 12:30",
    "time below": HEAD + "Couven-Museum\n10:00 AM\nMarkt 3, 88131 Lindau\n\nStory\n12:30 PM",
    "captions": HEAD + "### 10:00 - Old Rooms\nStep into the **Couven Museum**.\n### 12:30 - Lunch\nRefuel at Story.",
    "told": "On Tuesday 2 March 2027 we have tickets for the Couven Museum at 10, and lunch at Story at 12:30.",
    "german": "Dienstag, 2. März 2027 - Lindau\n10 Uhr Couven-Museum\n12.30 Uhr Mittagessen im Story",
    "grid": "| | Tue 2 Mar 2027 |\n|-|-|\n| 10:00 | Couven-Museum |\n| 12:30 | Story |",
    "wide sheet": "Trip;;\n\nDate;Slot;Activity;Flexible;Time_Fixed;Notes;Tue;Group\n"
    '02.03.2027;Morning;Couven-Museum;Yes;10:00;"then\nHilltop Zoo";09:00-18:00;Elisengarten\n'
    ";Midday;Story;No;12:30;;;\nTotal;;;;;;;",
    "calendar sheet": "Subject,Start Date,Start Time,Location\nMuseum,2027-03-02,10:00 AM,Couven-Museum\n"
    "Lunch,2027-03-02,12:30 PM,Story",
    "page": "<html><body><h1>Lindau, 2 March 2027</h1><ul><li>10:00 Couven-Museum<li>12:30 <b>Story</b></ul></html>",
    "calendar": calendar(
        "DTSTART:20270302T113000Z\nSUMMARY:Lunch with Anna\nLOCATION:Story\\, Lindau",
        "DTSTART;TZID=Europe/Berlin:20270302T100000\nSUMMARY:Couven Museum",
        "DTSTART:20270302T140000Z\nSUMMARY:Hilltop Zoo\nSTATUS:CANCELLED",
    ).replace("\n", " \r"),
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_a_damaged_form_gives_a_result_or_a_clear_error(checked, text):
    for seed in SEEDS:
        try:
            result = checked(damaged(text, seed), fix=True)
        except InputError as error:
            assert str(error).endswith(".")
        else:
            assert result.ok == (result.status == "planned")


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_dated_day(checked, text):
    result = checked(text)
    assert (stops(result), result.status, str(result.request.start)) == ([DAY], "planned", "2027-03-02")
    assert result.dated and "unread_lines" not in verdicts(result, "unverified")


def test_a_sheets_rows_may_come_in_any_order(checked):
    rows = [
        "Date,Time,Place",
        "2027-03-03,10:00,Elisengarten",
        "2027-03-01,10:00,Couven-Museum",
        "2027-03-03,12:30,Story",
    ]
    result = checked("\n".join(rows))
    assert stops(result) == [["10:00 Couven-Museum"], [], ["10:00 Elisengarten", "12:30 Story"]]
    assert "closed on Monday 1 March (line 3" in verdicts(result)["opening_hours"]


@pytest.mark.parametrize("heading", ["Wed 3rd", "[Day 2]", "Lindau - Wednesday 3 March", "Wed 3.3."])
def test_a_second_day_is_not_run_into_the_first(checked, heading):
    assert stops(checked(f"{HEAD}- 10:00 Story\n\n{heading}\n- 9:00 Elisengarten"))[1] == ["09:00 Elisengarten"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEAD + "- 25:70 Couven-Museum", 'the time could not be read (line 2: "25:70 Couven-Museum")'),
        (HEAD + "- Couven-Museum at nine thirty", "the time could not be read"),
        (HEAD + "- Story\n\n3 maaliskuuta 2027\n- Couven-Museum", "the date could not be read (line 4"),
        ("Date,Place\n2027-03-02,Story\nnext day,Couven-Museum", "the date could not be read (line 3"),
        (HEAD + "- 12:30 Story\n- 15:00 Elisengarten\n\n1 March 2027\n- 10:00 Couven-Museum", "out of order"),
        (calendar("DTSTART:20270302T100000\nRRULE:FREQ=DAILY\nSUMMARY:Couven-Museum\nLOCATION:Lindau"), "repeating"),
    ],
)
def test_what_could_not_be_read_is_no_silent_pass(checked, text, words):
    assert words in verdicts(checked(text), "unverified")["unread_lines"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (calendar("DTSTART:tomorrow\nSUMMARY:Story"), "calendar"),
        (calendar("SUMMARY:Story"), "line 4 of the calendar"),
        (calendar(), "no entries"),
        ("BEGIN:VCALENDAR\nBEGIN:VEVENT", "calendar cannot be read"),
        ('Date,Place\n2027-03-02,"Story\n2027-03-03,Elisengarten', "Line 2 of the table"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(checked, text, words):
    with pytest.raises(InputError, match=words):
        checked(text)


def test_the_small_hours_after_an_evening_are_the_next_morning(checked):
    result = checked(HEAD + "- 20:00 Dinner at Story\n- 00:30-01:30 Elisengarten")
    assert result.ok and [f"{item.start:%d %H:%M}" for item in result.itinerary.items()] == ["02 20:00", "03 00:30"]


def test_a_carrier_under_a_routes_heading_is_a_leg(checked):
    result = checked("## Marburg - Lindau\n> **02.03.2027**\n> **08:00 - 09:30** - Hill Railways - **25 EUR**")
    assert (stops(result), result.status) == ([["08:00 Train RE1 from Marburg to Lindau"]], "planned")


def test_the_way_to_a_place_is_not_the_visit(checked):
    result = checked(HEAD + "- 9:45 Walk to the Couven-Museum (15 min)\n- 12:30 Story")
    assert (stops(result), result.status) == ([DAY], "planned")


def test_of_two_branches_the_open_one_is_meant():
    assert check("Friday 7 May 2027, Helsinki\n- 23:00 Eerikin Pippuri").ok
    assert not check("Monday 3 May 2027, Helsinki\n- 23:00 Eerikin Pippuri").ok
