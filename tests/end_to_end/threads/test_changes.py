"""What each wording of a change does to the request."""

import datetime as dt
from dataclasses import replace
from decimal import Decimal

import pytest

from support.towns import TRIP
from support.worlds import city, place, world_for, write_pack
from triflow_graph import plan
from triflow_graph.agents.changes.intent import is_new_trip
from triflow_graph.agents.changes.reader import read_changes
from triflow_graph.agents.interfaces import Situation
from triflow_graph.domain.policy import REALISTIC
from triflow_graph.domain.request import Closure, Request
from triflow_graph.domain.trip import Trip
from triflow_graph.tools.pack import open_pack

ZOO, CASTLE, CLOCK = "Alderby Zoo", "Alderby Castle", "Alderby Clock Museum"


def may(day):
    return dt.date(2027, 5, day)


@pytest.fixture(scope="module")
def saved(towns):
    return plan(TRIP, data=towns)


@pytest.fixture(scope="module")
def situation(towns, saved):
    return Situation(dt.date(2027, 1, 1), open_pack(towns).cities, saved.request)


@pytest.fixture(scope="module")
def read(towns, saved, situation):
    pack = open_pack(towns)
    trip = Trip(saved.request, REALISTIC, world_for(saved.request, pack))
    itinerary = saved.itinerary.model_copy(update={"total": Decimal(1000)})
    return lambda text: read_changes(text, trip, itinerary, situation)[0]


WORDINGS = {
    "make it 200 cheaper": {"budget": 800},
    "Could you knock €150 off the total please?": {"budget": 850},
    "we need to save 100 euros each": {"budget": 800},
    "I'd like to spend two hundred and fifty less": {"budget": 750},
    "15% cheaper": {"budget": 850},
    "it's too expensive": {"budget": 900},
    "cut the budget by 100": {"budget": 1400},
    "new budget: 1,100 euros": {"budget": 1100},
    "keep it under 700": {"budget": 700},
    "we can spend 300 more": {"budget": 1800},
    "money is no object": {"budget": None},
    "one more day": {"days": 4},
    "can we stay an extra night?": {"days": 4},
    "extend the trip by two days": {"days": 5},
    "add a day at the start": {"days": 4, "start": may(2)},
    "we have to come home a day early": {"days": 2},
    "drop the first day": {"days": 2, "start": may(4)},
    "stay until Saturday": {"days": 6},
    "make it 5 days": {"days": 5},
    "a week later": {"start": may(10)},
    "move the trip to 17 May": {"start": may(17)},
    "we are four now": {"people": 4},
    "my sister is joining us": {"people": 3},
    "my friend can't come": {"people": 1},
    "now 2 adults and 2 kids": {"people": 4, "children": 2, "house_rules": ("children",)},
    "the zoo is shut on Tuesday": {"closures": (Closure(place=ZOO, date=may(4)),)},
    "Turns out the zoo will be closed on the 4th.": {"closures": (Closure(place=ZOO, date=may(4)),)},
    "the zoo is closed for renovation": {"closures": (Closure(place=ZOO),)},
    "zoo closed Monday and Tuesday": {"closures": (Closure(place=ZOO, date=may(3)), Closure(place=ZOO, date=may(4)))},
    "the zoo and the castle are shut": {"closures": (Closure(place=ZOO), Closure(place=CASTLE))},
    "the zoo is shut on Thursday, and one more day": {"closures": (Closure(place=ZOO, date=may(6)),), "days": 4},
    "the zoo is shut on Saturday": {},
    "On Tuesday, the zoo is closed": {"closures": (Closure(place=ZOO, date=may(4)),)},
    "the zoo is closed on Tuesday morning": {"closures": (Closure(place=ZOO, date=may(4)),)},
    "the zoo is closed from 1 to 4 May": {
        "closures": (Closure(place=ZOO, date=may(3)), Closure(place=ZOO, date=may(4)))
    },
    "the zoo shuts early\nWednesday": {"closures": (Closure(place=ZOO, date=may(5)),)},
    "some friends are joining us\nfive": {"people": 5},
    "I have booked Hotel Imaginary\nthe Station Inn": {"pinned": ("Alderby Station Inn",)},
    "I've booked the Garden Hotel for 2 nights": {"pinned": ("Alderby Garden Hotel",)},
    "my wife is vegan": {"diets": ("vegan",)},
    "I've booked the Station Inn": {"pinned": ("Alderby Station Inn",)},
    "don't touch the castle": {"pinned": (CASTLE,)},
    "skip the zoo and the castle": {"avoid": (ZOO, CASTLE)},
    "drop Alderby Rose and Crown Garden": {"avoid": ("Alderby Rose and Crown Garden",)},
    "drop the museum\nthe clock one": {"avoid": (CLOCK,)},
    "no museums": {"avoid": ("museums",)},
    "swap the zoo for the aquarium": {"avoid": (ZOO,), "must_see": ("Alderby Aquarium",)},
    "add Birchley": {"destinations": ("Alderby", "Birchley")},
    "go to Birchley instead": {"destinations": ("Birchley",)},
    "add 2 nights in Birchley": {"destinations": ("Alderby", "Birchley"), "days": 5, "nights": {"Birchley": 2}},
    "we are vegetarian now": {"diets": ("vegetarian",)},
    "make it cheaper, under 700": {"budget": 700},
    "bring the total down 200": {"budget": 800},
    "it's 200 over what I can pay": {"budget": 800},
    "we have 200 euros less than I thought": {"budget": 1300},
    "add 100 euros": {"budget": 1600},
    "200 cheaper without changing the castle": {"budget": 800, "pinned": (CASTLE,)},
    "the castle is booked, leave it alone": {"pinned": (CASTLE,)},
    "we are two more": {"people": 4},
    "my brother and his wife are coming too": {"people": 4},
    "my sister, her husband and their two kids are joining us": {"people": 6, "children": 2},
    "we arrive a day earlier": {"days": 4, "start": may(2)},
    "we leave Alderby a day earlier": {"days": 2},
    "stay a bit longer\ntwo": {"days": 5},
    "start on Tuesday": {"start": may(4)},
    "4 May instead": {"start": may(4)},
    "the zoo is closed except on Monday": {
        "closures": (Closure(place=ZOO, date=may(4)), Closure(place=ZOO, date=may(5)))
    },
    "add Thursday too": {"days": 4},
    "also include Sunday": {"days": 4, "start": may(2)},
    "we can stay Thursday as well": {"days": 4},
    "make it cheaper than 800": {"budget": 800},
    "make the weekend 200 cheaper": {"budget": 800},
    "I've booked the Station Inn already": {"pinned": ("Alderby Station Inn",)},
    "we can't go to the zoo on Tuesday": {"closures": (Closure(place=ZOO, date=may(4)),)},
    "it is too packed": {"pace": "relaxed"},
    "one more day and we are three now, no flights": {"days": 4, "people": 3, "banned_modes": ("flight",)},
}


@pytest.mark.parametrize(("text", "expected"), WORDINGS.items())
def test_a_wording_changes_these_fields_and_no_others(read, saved, text, expected):
    reading = read(text)
    changed = {name: new for name, new in reading.request if name != "quotes" and new != getattr(saved.request, name)}
    assert (changed, reading.unhandled) == (expected, ())


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("the museum is shut", "Clock Museum"),
        ("I have booked Hotel Imaginary", "Hotel Imaginary"),
        ("200 dollars cheaper", "no exchange rate"),
        ("five days less", "only 3"),
        ("move the zoo to Sunday", "does not include Sunday"),
        ("drop Alderby", "no city"),
        ("the zoo is not closed on Tuesday", "Nothing was changed"),
        ("don't make it cheaper", "Nothing was changed"),
        ("is the zoo shut on Tuesday?", "Nothing was changed"),
        ("the zoo opens late on Tuesday", "Nothing was changed"),
        ("fewer museums", "Nothing was changed"),
        ("a bit cheaper, like 100 euros", "budget twice"),
        ("I have a meeting on Wednesday", "Nothing was changed"),
        ("I have a meeting on Friday", "Nothing was changed"),
        ("a vegan dinner on Wednesday", "Nothing was changed"),
        ("spend more time in Alderby", "Nothing was changed"),
        ("make Wednesday cheaper", "whole trip"),
        ("the hotel is 50 more", "whole trip"),
        ("we leave on Thursday", "first day or the last"),
        ("make it quieter", "Nothing was changed"),
    ],
)
def test_what_is_unclear_is_asked_and_not_guessed(read, text, asked):
    reading = read(text)
    assert reading.request is None
    assert asked in reading.questions[0]


def test_a_chain_is_dropped_whole_and_booked_once(tmp_path):
    branches = [place("restaurant", "Wok", "Town", euros) for euros in (5, 6)]
    branches = [replace(branch, id=f"wok{n}") for n, branch in enumerate(branches)]
    pack = open_pack(write_pack(tmp_path / "chain.pack", [city("Town")], branches))
    request = Request(destinations=("Town",), start=may(3), days=1)
    trip, situation = Trip(request, REALISTIC, world_for(request, pack)), Situation(may(1), pack.cities)
    assert read_changes("drop Wok", trip, None, situation)[0].request.avoid == ("wok0", "wok1")
    assert read_changes("I have booked Wok", trip, None, situation)[0].request.pinned == ("Wok",)


@pytest.mark.parametrize(
    ("text", "field", "value"), [("add a day", "days", 2), ("add a kid", "people", 2), ("add a friend", "people", 2)]
)
def test_what_a_trip_is_counted_in_is_not_a_place(tmp_path, text, field, value):
    sights = [place("sight", name, "Town", 0) for name in ("Canada Day Park", "Kid Kingdom", "Friend Hall")]
    pack = open_pack(write_pack(tmp_path / "words.pack", [city("Town")], sights))
    request = Request(destinations=("Town",), start=may(3), days=1)
    trip = Trip(request, REALISTIC, world_for(request, pack))
    changed = read_changes(text, trip, None, Situation(may(1), pack.cities))[0].request
    assert (getattr(changed, field), changed.must_see) == (value, ())


def test_a_remark_beside_a_change_does_not_act_on_the_whole_trip(read, saved):
    reading = read("the zoo is shut on Tuesday so go on Thursday")
    assert (reading.request.start, reading.unhandled) == (saved.request.start, ("go on Thursday",))
    assert read("that's too much, I want to pay 200 less").request.pace == saved.request.pace
    assert read("we were two, now we are five").request.people == 5


def test_what_a_booking_cannot_hold_is_said(read):
    assert "not at what you paid" in read("I booked the Station Inn for 400 euros").assumptions[0]
    reading = read("we have tickets for the zoo on Wednesday at 2pm")
    assert [(rule.date, rule.time, rule.booked) for rule in reading.request.rules] == [(may(5), dt.time(14), True)]


def test_the_part_that_nothing_acted_on_is_listed(read):
    reading = read("one more day, and blue elephants")
    assert (reading.request.days, reading.unhandled) == (4, ("blue elephants",))
    reading = read("blue elephants, we are vegan")
    assert (reading.request.diets, reading.unhandled) == (("vegan",), ("blue elephants",))


@pytest.mark.parametrize(
    ("text", "is_new"),
    [
        ("2 days in Alderby from 9 June 2027", True),
        ("Plan a weekend in Birchley", True),
        ("start over: Cedarton", True),
        ("make it 4 days in Alderby from 9 June 2027", False),
        ("add 2 nights in Birchley", False),
        ("one more day in Alderby", False),
        ("Alderby Zoo is shut on 4 May", False),
    ],
)
def test_a_new_trip_is_told_from_a_change(saved, situation, text, is_new):
    assert is_new_trip(text, saved.request, situation) == is_new
