"""Pasted itineraries: what is read in them, and what is found wrong."""

import datetime as dt
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.checked_towns import MONDAY, stops, verdicts
from support.model_server import ModelServer
from triflow_graph import InputError, check, revise


def tuesday(*lines):
    return "\n".join(["Lindau", "Day 1: 2 March 2027", *lines])


TWO_DAYS = [["10:00 Couven-Museum", "12:30 Zum Löwen"], ["14:00 Lindauer Dom"]]
LAYOUTS = {
    "list": "Day 1\n- 10:00 Couven-Museum\n- 12:30 Lunch at Zum Löwen\nDay 2\n- 14:00 Lindau Cathedral",
    "chatbot": "Sure! Here is Lindau:\n\n### 🗓️ **Day 1: Art & Food**\n\n**Morning**\n* **10:00 AM – 11:30 AM:**"
    " Visit the **Couven Museum** – rooms by Jakob Couven.\n  * Views of Elisengarten\n\n"
    "🍽️ 12:30 PM: Lunch at *Zum Löwen* (€20)\n\n"
    "### Day Two\n1. 2pm — [Lindauer Dom](https://example.org)\n\n### Tips\n- Visit Hilltop Zoo next time",
    "table": "| Day | Time | Activity | Notes |\n|--|--|--|--|\n| 1 | 10-11am | Couven-Museum | near Story |\n"
    "| | 12:30 | Lunch at Zum Loewen | |\n| 2 | 2:00 | Lindauer Dom | |",
    "spreadsheet": "Day;Time;Place\r\n1;10:00;Couven-Museum\r\n1;12:30;Zum Löwen\r\n2;14:00;Lindauer Dom\r\n",
    "decimal days": "Day,Time,Place\n1.0,10:00,Couven-Museum\n1.0,12:30,Zum Löwen\n2E+00,14:00,Lindauer Dom\n",
    "saved sheet": "End,Place,Start,Date\n11:00,Couven-Museum,10:00,46448\n\n13:30,Zum Löwen,12:30,46448\n"
    "15:00,\x1b[1mLindauer Dom\x1b[0m,14:00,46449\n",
    "one line a day": "Day 1: Couven-Museum at 10am, lunch at Zum Löwen at 12:30.\nDay 2: Lindauer Dom at 14h00",
    "dates": "Tuesday, March 2, 2027\n10.00 Couven-Museum\n12.30 Zum Löwen\nWednesday, March 3\n14.00 Lindauer Dom",
    "lower case": "day 1\n10am visit couven museum\n12:30 lunch at zum löwen\nday 2\n2pm lindau cathedral",
    "times above": "Day 1\n10:00\nCouven-Museum\nLunch (12:30)\nZum Löwen\nDay 2\n14:00\nLindauer Dom",
    "summary first": "Day 1: Museums\nDay 2: Churches\n\nDay 1\n- 10:00 Couven-Museum\n- 12:30 Zum Löwen\n"
    "Day 2\n- 13:40 Walk to Lindauer Dom\n- 14:00 Explore Lindauer Dom",
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_sound_plan(checked, text):
    result = checked(text)
    assert (stops(result), result.status, result.itinerary.total) == (TWO_DAYS, "planned", 26)
    assert "night 1 has no lodging" in verdicts(result, "unverified")["complete_information"]


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("Morning: Couven-Museum, St. Peter's Gate and Story", ["Couven-Museum", "St. Peter's Gate", "Story"]),
        ("See the Arts and Crafts Hall, then dine at Café de Paris", ["Arts and Crafts Hall", "Café de Paris"]),
        ("Visit Elisengarten Park (or Hilltop Zoo)", ["Elisengarten"]),
        ("Visit the Dom", ["Lindauer Dom"]),
        ("Visit Elisengartn", ["Elisengarten"]),
        ("Dinner at Restaurant Story, near the Couven-Museum", ["Story"]),
        ("Hear the story of Elisengarten and visit Lindau's Cathedral", ["Lindauer Dom"]),
        ("Art Immersion: Visit Couven-Museum", ["Couven-Museum"]),
        ("Check in at the Adler", ["Hotel Adler"]),
        ("Visit Lindau Sky Canyon", ["Lindau Sky Canyon?"]),
        ("Visit the Couven-Museum Sky Deck", ["Couven-Museum Sky Deck?"]),
        ("Visit the Ice Museum", ["Ice Museum?"]),
        ("Dinner at Taste of Lumi", ["Taste of Lumi?"]),
        ("Flemish Masters at Couven-Museum", ["Couven-Museum"]),
        ("Couven-Museum. Home to the Flemish Gallery.", ["Couven-Museum"]),
        ("Couven-Museum\n  - Time: 11:00 AM", ["11:00 Couven-Museum"]),
        ("Visit Couven Park", ["Couven Park?"]),
        ("Visit the Lindau Chocolate Museum", ["Lindau Chocolate Museum?"]),
        ("Lunch at Golden Dragon", ["Golden Dragon?"]),
        ("Stay at Hotel Adlon", ["Hotel Adlon?"]),
        ("visit lindau moon gardens", ["lindau moon gardens?"]),
        ("Elisengarten and Zorblax Tower", ["Elisengarten", "Zorblax Tower?"]),
    ],
)  # fmt: skip
def test_names_are_matched_strictly(checked, line, found):
    assert stops(checked(tuesday(f"- {line}"))) == [found]


@pytest.mark.parametrize(
    "line",
    ["Lunch at a local café", "Free time", "Souvenir Shopping", "Explore the Old Town", "Tip: Hilltop Zoo is far"],
)
def test_a_line_with_no_stop_is_unhandled_and_no_fault(checked, line):
    result = checked(tuesday("- Elisengarten", f"- {line}"))
    assert (result.status, result.unhandled) == ("planned", (line,))


@pytest.mark.parametrize(
    ("lines", "rule", "words"),
    [
        (["Visit Sky Canyon"], "within_sandbox", "Sky Canyon is not in the data"),
        (["17:30-18:30 Couven-Museum"], "opening_hours", "open 10:00-18:00"),
        (["Evening: Couven-Museum"], "opening_hours", "closed in the evening"),
        (["10:00-11:00 Elisengarten", "11:10-13:00 Hilltop Zoo"], "timing", "leaves 10"),
        (["10:00-12:00 Couven-Museum", "11:00 Elisengarten"], "timing", "starts before Couven-Museum ends"),
        (["10:00 Couven-Museum", "10:10 Lindauer Dom"], "timing", "which is a rush"),
        (["17:50 Couven-Museum"], "opening_hours", "closes too soon"),
        (["- Landgrave Castle", "- Elisengarten"], "within_current_city", "Landgrave Castle is in Marburg"),
        (["Elisengarten", "Train RE2 from Lindau to Marburg at 16:00"], "within_sandbox", "does not leave at 16:00"),
    ],
)
def test_each_fault_is_named_and_can_be_fixed(checked, lines, rule, words):
    result = checked(tuesday(*lines))
    assert result.status == "violations"
    assert list(verdicts(result)) == [rule]
    assert words in verdicts(result)[rule]
    fixed = checked(tuesday(*lines), fix=True)
    assert fixed.ok
    assert len(fixed.changes) == 1
    assert [one.score.violations for one in fixed.trace.rounds] == [1, 0]


def test_slots_that_touch_are_only_tight_between_neighbours(checked):
    result = checked(tuesday("10:00-11:00 Couven-Museum", "11:00-12:00 Lindauer Dom"))
    assert result.ok
    assert "tight" in verdicts(result, "unverified")["timing"]


def test_with_no_date_hours_are_unverified_and_it_says_so(checked):
    result = checked("Day 1\n10:00 Couven-Museum", today=MONDAY)
    assert result.ok
    assert {"opening_hours", "dates"} <= set(verdicts(result, "unverified"))
    assert any("gives no date" in line for line in result.assumptions)


def test_a_door_that_is_shut_on_every_possible_day_fails_without_a_date(checked):
    assert "on any day" in verdicts(checked("Day 1\n21:00 Visit Couven-Museum"))["opening_hours"]
    assert "closed on Mondays" in verdicts(checked("Monday\n- Couven-Museum"))["opening_hours"]


@pytest.mark.parametrize(
    ("headings", "start"),
    [
        (("Day 1 (2027-03-01)", "Day 2"), MONDAY),
        (("Lindau, March 1-2, 2027\nDay 1", "Day 2"), MONDAY),
        (("Day 1", "Day 2 - Tue 2nd March"), MONDAY),
        (("Day 1\n01.03.2027", "Day 2"), MONDAY),
        (("03/01/2027", "03/02/2027"), MONDAY),
        (("01/03/2027", "02/03/2027"), MONDAY),
        (("31 December 2027", "1 January"), dt.date(2027, 12, 31)),
    ],
)
def test_dates_are_read_from_titles_and_headings(checked, headings, start):
    result = checked(f"{headings[0]}\n- Lindauer Dom\n{headings[1]}\n- Elisengarten")
    assert [day.date for day in result.itinerary.days] == [start, start + dt.timedelta(days=1)]
    assert "dates" not in verdicts(result, "unverified")


def test_doubtful_dates_are_never_guessed(checked):
    either = checked("Day 1: 01/03/2027\n- Couven-Museum")
    assert "dates" in verdicts(either, "unverified")
    assert any("day first or month first" in line for line in either.assumptions)
    assert "falls on Tuesday 2 March" in verdicts(checked("Monday 2 March 2027\n- Lindauer Dom"))["as_stated"]
    with pytest.raises(InputError, match="30 February"):
        checked("Day 1: 30 February 2027\n- Lindauer Dom")


def test_a_request_may_give_only_what_the_plan_lacks(checked):
    text = "Day 1\n- Couven-Museum\n- Dinner at Story\n- Overnight at Hotel Adler\n"
    text += "Day 2\n- Elisengarten\nDay 3\n- Lindauer Dom"
    result = checked(text, "two of us from 1 March 2027, 200 euros")
    assert result.itinerary.total == 2 * 6 + 2 * 30 + 2 * 100
    assert set(verdicts(result)) == {"budget", "opening_hours"}
    fixed = checked(text, "two of us from 1 March 2027, 200 euros", fix=True)
    assert [change.text for change in fixed.changes] == [
        "Replaced Hotel Adler with Pension Rosa for 2 nights from day 1.",
        "Moved Couven-Museum from day 1 to day 2.",
    ]


def test_the_length_of_the_trip_is_held_to_the_request(checked):
    result = checked(LAYOUTS["list"], "Three days in Lindau from 2 March 2027")
    assert verdicts(result) == {"complete_information": "the plan has 2 days, not 3"}


def test_a_fix_brings_in_what_the_request_insists_on(checked):
    request = {"destinations": ["Lindau"], "start": "2027-03-02", "days": 2, "must_see": ["Elisengarten"]}
    fixed = checked(LAYOUTS["list"], request, fix=True)
    assert fixed.ok
    assert [(change.kind, "Elisengarten" in change.text) for change in fixed.changes] == [("added", True)]


def test_travel_that_the_plan_leaves_unsaid_is_unverified(checked):
    result = checked("Day 1: Lindau\n- Elisengarten\nDay 2: Marburg\n- Landgrave Castle")
    assert result.ok
    assert "from Lindau to Marburg" in verdicts(result, "unverified")["within_sandbox"]


def test_a_checked_list_can_be_saved_and_dated_later(checked):
    saved = checked(LAYOUTS["list"]).model_dump(mode="json")
    assert checked(saved).ok
    assert "closed on Monday 1 March" in verdicts(checked(saved, "starting on 1 March 2027"))["opening_hours"]


def test_a_city_that_the_pack_lacks_is_missing_data(checked):
    result = checked("Three days in Paris\nDay 1\n- Visit the Louvre\n- Lunch at Café de Paris")
    assert (result.status, "Paris" in result.message) == ("missing_data", True)


def test_a_model_adds_only_stops_that_it_can_quote_and_hides_none(checked):
    text = tuesday("- Visit Sky Canyon", "- we wound up feeding ducks all over elisengarten somehow")
    quoted = {"day": 1, "kind": "visit", "name": "elisengarten", "quote": "all over elisengarten"}
    invented = {"day": 1, "kind": "visit", "name": "Hilltop Zoo", "quote": "see Hilltop Zoo"}
    assert stops(checked(text)) == [["Sky Canyon?"]]
    with ModelServer(lambda asked: {"stops": [quoted, invented]}) as server, server.in_environment():
        result = checked(text, model="scripted")
    assert (stops(result), result.unhandled) == ([["Sky Canyon?", "Elisengarten"]], ())
    assert result.usage.total.calls == 1
    assert "not in the text" in result.usage.fallbacks[0]


def test_a_model_reads_the_days_times_and_meals_of_another_language_and_says_what_is_no_stop(checked):
    text = (
        "Lindau, 2027\nPrimeiro de março\n- Às dez, Couven-Museum; não vamos ao Lindauer Dom\n"
        "No dia seguinte\n- Almoço no Zum Löwen à uma"
    )
    museum = {"day": 1, "kind": "visit", "name": "Couven-Museum", "start": "10:00", "time_quote": "Às dez"}
    lunch = {"day": 2, "kind": "meal", "name": "Zum Löwen", "meal": "lunch", "start": "13:00", "time_quote": "à noite"}
    answer = {
        "stops": [stop | {"quote": stop["name"]} for stop in (museum, lunch)],
        "headings": [
            {"day": 1, "quote": "Primeiro de março", "date": "2027-03-01"},
            {"day": 2, "quote": "No dia seguinte"},
        ],
        "not_stops": [
            {"name": "Lindauer Dom", "quote": "não vamos"},
            {"name": "Couven-Museum", "quote": "words that are not there"},
        ],
    }
    with ModelServer(lambda asked: answer) as server, server.in_environment():
        result = checked(text, model="scripted")
    visit, meal = result.itinerary.items("visit", "meal")
    assert (visit.name, f"{visit.start:%Y-%m-%d %H:%M}") == ("Couven-Museum", "2027-03-01 10:00")
    assert (meal.meal, meal.start) == ("lunch", None)  # the words for its time are not on its line
    assert any('"Lindauer Dom" on line 3 to be no stop' in said for said in result.assumptions)
    assert "No dia seguinte" not in result.unhandled


def test_the_rules_stand_in_for_a_model_that_talks_nonsense(checked):
    with ModelServer(lambda asked: "no") as server, server.in_environment():
        result = checked(LAYOUTS["list"], model="scripted")
    assert stops(result) == TWO_DAYS
    assert result.usage.fallbacks


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" \n", "empty"),
        ("Hello there, how are you?", "No stop could be read"),
        ("Day 61\n- Elisengarten", "limit is 60"),
        ("Day 1\n" + "- Elisengarten\n" * 2001, "limit is 2,000"),
        ("Day 1 " + "x" * 200_000, "limit for text"),
        ("[" * 100, "nested deeper"),
        ('{"plan": [', "not valid JSON"),
        ("missing/trip.md", "Cannot read"),
    ],
    ids=lambda value: value[:12],
)
def test_unusable_text_is_refused_with_its_cause(checked, text, words):
    with pytest.raises(InputError, match=words):
        checked(text)


_PIECES = [piece for text in LAYOUTS.values() for piece in text.replace("\n", " \n ").split(" ")]
_PIECES += [
    "from",
    "to",
    "Marburg",
    "Train",
    "Drive",
    "RE1",
    "Stay at",
    "Hotel Adler",
    "24:00",
    "midnight",
    "(",
    ")",
    "|",
]


@settings(max_examples=80)
@given(st.integers(), st.text(max_size=8))
def test_any_text_gives_a_result_or_a_clear_error(checked, seed, noise):
    rng = random.Random(seed)
    pieces = rng.choice(list(LAYOUTS.values())).replace("\n", " \n ").split(" ")
    for _ in range(rng.randint(1, 25)):
        pieces.insert(rng.randrange(len(pieces)), rng.choice([noise, *_PIECES]))
    try:
        result = checked(" ".join(pieces), fix=True)
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert result.ok == (result.status == "planned")
        assert not result.itinerary or result.itinerary.total == sum(i.cost or 0 for i in result.itinerary.items())


@pytest.mark.parametrize(
    ("lines", "times"),
    [
        (["10:00 Couven-Museum", "10:45 Lunch at Story"], ["10:00", "10:45"]),
        (["14:00 Couven-Museum", "11:00 Lindauer Dom"], ["11:00", "14:00"]),
        (["11:00 Couven-Museum", "7:30 Breakfast at Café de Paris"], ["07:30", "11:00"]),
        (["11:00 Couven-Museum", "2:00 Lindauer Dom", "7:30 Story"], ["11:00", "14:00", "19:30"]),
        (["14:00 Couven-Museum", "7:30 Dinner at Story"], ["14:00", "19:30"]),
    ],
)
def test_a_morning_time_is_not_moved_to_the_night(checked, lines, times):
    assert [stop[:5] for stop in stops(checked(tuesday(*lines)))[0]] == times


def test_a_stated_length_sets_the_end(checked):
    assert "timing" in verdicts(checked(tuesday("10:00 Couven-Museum (3 hours)", "10:30 Lindauer Dom")))
    assert not verdicts(checked(tuesday("10:00 Couven-Museum (45 min walk)", "10:30 Lindauer Dom")))


@pytest.mark.parametrize(
    "words", ["Explore Finnish art at", "See Golden Age paintings at", "Visit the Dada Exhibition at"]
)
def test_what_is_on_show_does_not_hide_where(words):
    assert stops(check(f"Day 1: 4 May 2027, Helsinki\n- 11:00 {words} Ateneum")) == [["11:00 Ateneum"]]


def test_a_line_that_may_hide_a_stop_is_never_passed_in_silence(checked):
    viewed = checked(tuesday("10:00 Couven-Museum", "14:00 Take in the view from the Aurora Sky Deck"))
    assert "Aurora Sky Deck" in verdicts(viewed)["within_sandbox"]
    unread = checked(tuesday("10:00 Couven-Museum", "3pm aurora sky deck"))
    assert "aurora sky deck" in verdicts(unread, "unverified")["unread_lines"] and "unread lines" in unread.message
    assert "unread_lines" not in verdicts(checked(tuesday("10:00 Couven-Museum", "3pm Free time")), "unverified")


def test_a_city_and_a_date_above_a_list_are_no_stop(checked):
    result = checked("Lindau, 2 March 2027\n- 10:00 Couven-Museum")
    assert stops(result) == [["10:00 Couven-Museum"]] and result.request.start == dt.date(2027, 3, 2)


def test_a_placeholder_date_reaches_neither_a_calendar_nor_a_revision(tmp_path):
    undated = check("Day 1: Helsinki\n- 10:00 Ateneum", today="2027-05-03")
    with pytest.raises(InputError, match="gives no date"):
        undated.save(tmp_path / "trip.ics")
    assert revise(undated, "we are two now", today="2027-05-03").status == "needs_input"
    assert revise(undated, "we are two now\nstart on 4 May", today="2027-05-03").request.people == 2
