"""Quotes, assumptions, questions, errors and the list of what was not understood."""

import datetime as dt

import pytest

from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.reading.interpreter import read_fields
from triflow_graph.domain.places import City
from triflow_graph.domain.request import OwnTravel, Request
from triflow_graph.errors import InputError

TRIP = "Helsinki, 4 to 6 May 2027, two people. "


def test_each_field_keeps_the_travellers_own_words(read):
    request = read("Frankfurt to Aachen, the Fourth of May, three nights, my wife and I, €1,200, no planes").request
    assert request.quotes == {
        "origin": "Frankfurt",
        "destinations": "Aachen",
        "start": "Fourth of May",
        "days": "three nights",
        "people": "my wife",
        "budget": "€1,200",
        "currency": "€1,200",
        "banned_modes": "no planes",
    }


def test_a_full_request_with_greetings_draws_no_remark(read):
    reading = read(f"Hi there, hope you're well! {TRIP}600 euros. Thanks a lot!\nKind regards,\nAnn")
    assert (reading.unhandled, reading.assumptions, reading.request.wishes) == ((), (), ())


@pytest.mark.parametrize(
    ("text", "assumption"),
    [
        ("Helsinki, 4 to 6 May 2027", "taken to be one"),
        ("We want Helsinki, 4 to 6 May 2027", "taken to be two"),
        ("Helsinki, 4 to 6 January", "taken to be in 2028"),
        (TRIP + "Budget 900", "taken to be in EUR"),
        (TRIP + "300 euros each", "budget of 600"),
        ("Helsinky, 4 to 6 May", '"Helsinky" is taken to be Helsinki'),
        ("Helsinki from 4/5/2027 for 3 days", "read as day/month"),
        ("Denver from 4/5/2027 for 3 days", "read as month/day"),
        ("A family weekend in Aachen", "two adults and two children"),
        ("A family weekend in Aachen", "from Saturday 6 February 2027"),
        ("Beijing on Monday for 3 days", "Monday 8 February 2027"),
        ("Beijing, 4 to 6 May, ¥3000", '"¥" is taken to mean CNY'),
        ("Washington, 4 to 6 May", "the city, not the state"),
    ],
)
def test_every_guess_is_stated(read, text, assumption):
    assert assumption in " ".join(read(text).assumptions)


@pytest.mark.parametrize(
    ("text", "question", "reply"),
    [
        ("3 days from 4 May", "Where do you want to go?", "Aachen"),
        ("3 days in Aachen", "On what date does the trip start?", "4 May"),
        ("Aachen from 4 May", "How many days does it last?", "three"),
        ("Springfield, 4 to 6 May", "Springfield, Ohio or Springfield, Illinois", "Ohio"),
        ("Aachen from Monday 4 May, 3 days", "Tuesday 4 May 2027 or Monday 3 May 2027", "4 May"),
        ("Aachen, 4 to 6 May, 5 days", "is 3 days, but you also said", "3 days"),
        ("Aachen, 4 to 6 May, €500, budget €700", '"€500" or "€700"', "700"),
        ("Aachen, 4 to 6 May, 3 or 4 people", "the number of travellers", "4"),
        ("Frankfurt Aachen 4 to 6 May", "Do you visit both Frankfurt and Aachen?", "from Frankfurt"),
        ("Frankfurt Aachen 4 to 6 May", "Do you visit both Frankfurt and Aachen?", "both"),
        ("From Texas to Denver, 4 to 6 May", "Which city in Texas", "Dallas"),
        ("From Boston, from Dallas, to Denver, 4 to 6 May", "where the trip starts", "Dallas"),
    ],
)
def test_a_reply_on_a_new_line_settles_the_question(read, text, question, reply):
    asked = read(text)
    assert asked.request is None
    assert question in " ".join(asked.questions)
    answered = read(f"{text}\n{reply}")
    assert (answered.request.start, answered.request.days, answered.unhandled) == (dt.date(2027, 5, 4), 3, ())
    assert len(answered.request.destinations) == (2 if reply == "both" else 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Aachen, 30 February, 2 days", "February 2027 has 28 days"),
        ("Aachen, 2027-13-01, 2 days", "no month 13"),
        ("Aachen, 4 May 1066, 2 days", "from 1900 to 2199"),
        ("Aachen from 10 May to 4 May", "before it starts"),
        ("Aachen from 4 May for 61 days", "from 1 to 60 days"),
        ("Aachen from 4 May for -3 days", "cannot last -3 days"),
        ("Aachen, 4 to 6 May, 101 people", "from 1 to 100 people"),
        ("Aachen, 4 to 6 May, budget -500", "cannot be negative"),
        ("Aachen, 4 to 6 May, five trillion euros", "too large"),
        ("13 cities in Texas, 4 to 30 May", "from 1 to 12 cities"),
        ("Aachen, 4 to 6 May, not before 27:00", "not a time of day"),
        ("x" * 20_001, "the most is 20,000"),
    ],
    ids=lambda value: value[:40],
)
def test_impossible_input_names_its_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "phrase",
    ["I am allergic to peanuts", "we need a babysitter", "no pork or seafood", "€40 for souvenirs", "ask Zorblax"],
)
def test_what_no_rule_reads_is_listed(read, phrase):
    assert read(TRIP + phrase).unhandled == (phrase,)


def test_likings_become_wishes(read):
    reading = read(TRIP + "Quiet, good with a toddler")
    assert (reading.request.wishes, reading.unhandled) == (("Quiet", "good with a toddler"), ())


def test_a_departure_keeps_its_distance_and_buffer(read):
    reading = read(TRIP + "Flight at 17:00, airport 40 minutes away, two-hour buffer")
    assert reading.request.departure == OwnTravel(time=dt.time(17), mode="flight", minutes_away=40, buffer_minutes=120)
    assert reading.unhandled == ()


@pytest.mark.parametrize(
    ("text", "fields", "unhandled"),
    [
        ("we are four now", {"people": 4}, ()),
        ("no flights", {"banned_modes": ("flight",)}, ()),
        ("start on 5 May", {"start": dt.date(2027, 5, 5)}, ()),
        ("until 7 May", {"days": 5}, ()),
        ("budget 900", {"budget": 900}, ()),
        ("500 each", {"budget": 1000}, ()),
        ("add the zoo", {"must_see": ("zoo",)}, ()),
        ("make it 200 cheaper", {}, ("make it 200 cheaper",)),
        ("one more day", {}, ("one more day",)),
        ("the museum is shut on Tuesday", {}, ("the museum is shut on Tuesday",)),
    ],
)
def test_a_partial_text_gives_only_what_it_states(wording, text, fields, unhandled):
    previous = Request(destinations=("Aachen",), start=dt.date(2027, 5, 3), days=3, people=2)
    stated = read_fields(text, Situation(wording.SITUATION.today, wording.SITUATION.cities, previous))
    assert (stated.fields, stated.unhandled) == (fields, unhandled)


def test_an_arrival_and_a_departure_each_keep_their_own_mode(read):
    request = read(TRIP + "We land at 2pm and our train leaves at 4pm on the last day").request
    assert request.arrival == OwnTravel(time=dt.time(14), mode="flight")
    assert request.departure == OwnTravel(time=dt.time(16), mode="train")


@pytest.mark.parametrize("name", ["Xi'an", "Dalian", "San Sebastian"])
def test_a_city_whose_name_ends_like_a_people_is_no_origin(read, name):
    request = read(f"From Beijing to {name}, 4 to 6 May", cities={n: City(name=n) for n in ("Beijing", name)}).request
    assert (request.origin, request.destinations) == ("Beijing", (name,))


@pytest.mark.parametrize(
    "words",
    [
        "Our cruise ship docks in Helsinki on 15 June 2027 at 8am and we must be back on board by 1:30pm.",
        "We're on a Baltic cruise, in Helsinki on 15 June, arrive 9am, leave 5pm.",
    ],
)
def test_a_cruise_comes_and_goes_by_sea(read, words):
    request = read(words).request
    assert (request.arrival.mode, request.departure.mode) == ("ferry", "ferry")


def test_it_asks_when_the_trip_cannot_keep_clear_of_a_day(read):
    reading = read("Helsinki for a week in May, no Sundays")
    assert reading.request is None
    assert '"no Sundays"' in reading.questions[0]


def test_the_default_dates_keep_clear_of_a_weekday(read):
    request = read("Three days in Helsinki, any day but Friday").default
    assert (request.start.weekday(), request.days) == (5, 3)


def test_a_weekday_is_said_to_be_a_date(read):
    assert '"Friday" is taken to be Friday 5 February 2027.' in read("Helsinki from Friday for 2 days").assumptions
