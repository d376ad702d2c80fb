import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.worlds import city
from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.llm.client import ModelClient
from triflow_graph.agents.llm.facts import believe
from triflow_graph.agents.llm.fields import fields_from
from triflow_graph.agents.llm.interpreter import ModelInterpreter
from triflow_graph.agents.llm.merging import merge
from triflow_graph.agents.llm.vocabulary import FIELDS, Claim
from triflow_graph.agents.meter import Meter
from triflow_graph.agents.reading.interpreter import RuleInterpreter
from triflow_graph.domain.dialogue import Reading
from triflow_graph.domain.request import Request

CITIES = {name: city(name, region="Rhineland") for name in ("Aachen", "Bonn", "Cologne")}
SITUATION = Situation(dt.date(2027, 1, 15), CITIES)
TRIP = "3 days in Aachen from 4 May, 2 people, 600 euros."
MAY_4 = dt.date(2027, 5, 4)


def claims(*triples):
    return [Claim(quote=quote, field=field, value=value) for quote, field, value in triples]


def own_fields(text, *pairs, **known):
    """What the model's claims come to by themselves, each quoting the whole text."""
    return fields_from(believe(claims(*((text, *pair) for pair in pairs)), text, SITUATION), known)


@pytest.fixture
def read(serve):
    def run(text, *triples):
        serve(lambda asked: {"requirements": [claim.model_dump() for claim in claims(*triples)]})
        interpreter = ModelInterpreter(ModelClient("scripted", 0, Meter()))
        return interpreter.read(text, SITUATION)

    return run


SUPPORTED = [
    ("out of Bonn", [("origin", "bonn")], {"origin": "Bonn"}),
    ("off to Colonge", [("destination", "Cologne")], {"destinations": ("Cologne",)}),
    ("two Rhineland towns", [("region", "Rhineland"), ("city_count", "2")], {"region": "Rhineland", "city_count": 2}),
    ("first Bonn, then Aachen", [("in_order", "True")], {"ordered": True}),
    ("two nights in Bonn", [("nights_in_city", "Bonn: 2")], {"nights": {"Bonn": 2}}),
    ("4 to 7 May", [("end", "2031-05-07"), ("start", "2031-05-04")], {"start": MAY_4, "days": 4}),
    ("du 4 au 6 mai", [("start", "2027-05-04"), ("end", "2027-05-06")], {"start": MAY_4, "days": 3}),
    (
        "30 December 2027 to 2 January",
        [("start", "2027-12-30"), ("end", "2027-01-02")],
        {"start": dt.date(2027, 12, 30), "days": 4},
    ),
    ("ab 14. Oktober", [("start", "2027-01-14")], {"start": dt.date(2027, 10, 14)}),
    ("a couple of hundred euros", [("budget", "2000")], {"budget": 200, "currency": "EUR"}),
    ("next Tuesday", [("start", "2027-01-16")], {"start": dt.date(2027, 1, 19)}),
    ("in three weeks", [("start", "2027-02-01")], {"start": dt.date(2027, 2, 5)}),
    ("the day after Christmas", [("start", "2027-12-25")], {"start": dt.date(2027, 12, 26)}),
    ("three nights", [("days", "3")], {"days": 4}),
    ("a fortnight", [("days", "14")], {"days": 14}),
    ("me and my better half", [("people", "2")], {"people": 2}),
    ("two adults and three kids", [("adults", "2"), ("children", "3")], {"people": 5, "children": 3}),
    ("twelve hundred quid", [("budget", "1200")], {"budget": 1200, "currency": "GBP"}),
    ("3 of us, 1.5k kronor", [("budget", "1500"), ("people", "3")], {"budget": 1500, "people": 3}),
    ("900 SEK", [("budget", "900"), ("currency", "sek")], {"budget": 900, "currency": "SEK"}),
    (
        "4 people, 5 days, €80 each a day",
        [("people", "4"), ("days", "5"), ("budget", "400")],
        {"people": 4, "days": 5, "budget": 1600, "currency": "EUR"},
    ),
    ("our beagle tags along", [("house_rule", "pets")], {"house_rules": ("pets",)}),
    ("no dorms", [("room_type", "not shared")], {"room_type": "not_shared"}),
    ("somewhere posh", [("hotel_class", "luxury")], {"hotel_class": "luxury"}),
    (
        "Thai yes, but never sushi",
        [("cuisine", "Thai"), ("avoid_cuisine", "sushi")],
        {"cuisines": ("Thai",), "avoid_cuisines": ("sushi",)},
    ),
    ("I am coeliac", [("diet", "gluten-free")], {"diets": ("gluten_free",)}),
    ("we are vegan", [("cuisine", "Vegan")], {"diets": ("vegan",)}),
    (
        "meals from 10 to 25 euros",
        [("meal_price_min", "10"), ("meal_price_max", "25")],
        {"meal_price": {"low": 10, "high": 25}},
    ),
    (
        "by rail, planes terrify me",
        [("mode", "train"), ("banned_mode", "flight")],
        {"modes": ("train",), "banned_modes": ("flight",)},
    ),
    ("we cannot miss the Dom", [("must_see", "Dom")], {"must_see": ("Dom",)}),
    ("no zoos, malls or churches", [("avoid", "church"), ("avoid", "malls")], {"avoid": ("church", "malls")}),
    ("into galleries", [("interest", "art")], {"interests": ("art",)}),
    ("nothing too loud", [("wish", "loud")], {"wishes": ("nothing too loud",)}),
    ("we hate to rush", [("pace", "relaxed")], {"pace": "relaxed"}),
    ("gran cannot do stairs", [("wheelchair", "true")], {"wheelchair": True}),
    (
        "nothing before ten, in bed by 9:30 pm",
        [("not_before", "10:00"), ("not_after", "21:30")],
        {"not_before": dt.time(10), "not_after": dt.time(21, 30)},
    ),
    (
        "be there by 11am, and home by 18:00",
        [("arrive_by", "11:00"), ("home_by", "18:00")],
        {"arrive_by": dt.time(11), "home_by": dt.time(18)},
    ),
    (
        "leave after 9am, back before 18:00",
        [("leave_after", "9:00"), ("return_before", "18:00")],
        {"leave_window": {"earliest": dt.time(9)}, "return_window": {"latest": dt.time(18)}},
    ),
    (
        "our train gets in at noon",
        [("arrival_time", "12:00"), ("arrival_mode", "train")],
        {"arrival": {"time": dt.time(12), "mode": "train"}},
    ),
    (
        "flight at 17:00, airport 40 minutes away, two-hour buffer",
        [("departure_time", "17:00"), ("minutes_to_station", "40"), ("buffer_minutes", "120")],
        {"departure": {"time": dt.time(17), "minutes_away": 40, "buffer_minutes": 120}},
    ),
    ("we have booked Hotel Elise", [("booked", "Hotel Elise")], {"pinned": ("Hotel Elise",)}),
    ("the Dom is shut on 4 May", [("closed", "Dom: 2027-05-04")], {"closures": ({"place": "Dom", "date": MAY_4},)}),
]


@pytest.mark.parametrize(("text", "pairs", "fields"), SUPPORTED, ids=[case[0] for case in SUPPORTED])
def test_a_supported_claim_is_believed_and_code_does_the_sums(text, pairs, fields):
    assert own_fields(text, *pairs) == fields
    Request.model_validate({"destinations": ["Aachen"], "start": MAY_4, "days": 9} | fields)


def test_the_model_can_fill_every_field_that_a_traveller_states():
    left = Request.model_fields.keys() - {field for _, _, fields in SUPPORTED for field in fields}
    assert left == {"quotes", "on_foot"}


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("in Aachen", "destination", "Bonn"),
        ("anywhere except Bonn", "destination", "Bonn"),
        ("3 days", "people", "3"),
        ("2 people", "days", "2"),
        ("2 people", "children", "2"),
        ("from 4 May", "people", "4"),
        ("from May 4", "start", "2027-06-04"),
        ("from 4 May", "start", "2027-05-14"),
        ("3 days in May", "start", "2027-05-03"),
        ("me and my wife", "people", "7"),
        ("600 euros", "budget", "650"),
        ("600 euros", "meal_price_max", "600"),
        ("dinner under 60 euros", "budget", "60"),
        ("a party of three", "house_rule", "parties"),
        ("non-smoking please", "house_rule", "smoking"),
        ("we will fly", "banned_mode", "flight"),
        ("no trains", "mode", "train"),
        ("no museums, zoos or malls", "must_see", "malls"),
        ("good food", "cuisine", "Thai"),
        ("good food", "diet", "vegan"),
        ("good food", "wheelchair", "true"),
        ("start with 10 people", "not_before", "10:00"),
        ("good food", "quotes", "x"),
    ],
)
def test_a_value_that_its_quote_does_not_bear_out_is_refused(text, field, value):
    assert own_fields(text, (field, value)) == {}


@pytest.mark.parametrize(("quote", "value"), [("", "1700"), ("a budget of 1700", "1700"), ("700", "700")])
def test_a_quote_must_be_whole_words_of_the_request(quote, value):
    assert not believe(claims((quote, "budget", value)), "up to $1,700 in all", SITUATION)


def test_invented_requirements_change_nothing_and_are_a_fall_back(serve):
    serve(lambda asked: {"requirements": [{"quote": "vegan food", "field": "diet", "value": "vegan"}, {"value": None}]})
    meter = Meter()
    reading = ModelInterpreter(ModelClient("scripted", 0, meter)).read(TRIP, SITUATION)
    assert reading == RuleInterpreter().read(TRIP, SITUATION)
    assert "bears out none" in meter.fallbacks[0]


def test_words_that_the_rules_used_are_not_used_again(read):
    reading = read(TRIP, ("Aachen", "must_see", "Aachen"), ("Aachen", "origin", "Aachen"), (TRIP, "wish", "cheap"))
    assert reading == RuleInterpreter().read(TRIP, SITUATION)


def test_the_model_reads_what_the_rules_would_ask_about(read):
    text = "Aachen, 3 Tage ab 14. Oktober, 2 Personen"
    assert RuleInterpreter().read(text, SITUATION).request is None
    reading = read(
        text, ("3 Tage", "days", "3"), ("ab 14. Oktober", "start", "2027-10-14"), ("2 Personen", "people", "2")
    )
    request = reading.request
    assert (request.destinations, request.start, request.days, request.people) == (
        ("Aachen",),
        dt.date(2027, 10, 14),
        3,
        2,
    )
    assert (request.quotes["days"], reading.unhandled) == ("3 Tage", ())
    assert 'The model read "ab 14. Oktober" as start: 2027-10-14.' in reading.assumptions


def test_only_phrases_that_the_model_accounts_for_leave_unhandled():
    text = f"{TRIP} Our beagle tags along. Polish my shoes."
    request = RuleInterpreter().read(TRIP, SITUATION).request
    by_rules = Reading(request=request, unhandled=("Our beagle tags along", "Polish my shoes"))
    facts = believe(claims(("Our beagle tags along", "house_rule", "pets")), text, SITUATION)
    reading = merge(text, SITUATION, by_rules, facts)
    assert (reading.request.house_rules, reading.unhandled) == (("pets",), ("Polish my shoes",))


@pytest.mark.parametrize(
    ("more", "claim", "words"),
    [
        ("Meglio dal 9 giugno.", ("9 giugno", "start", "2027-06-09"), "the start: the model read 2027-06-09"),
        ("Our sofa seats 5.", ("seats 5", "people", "5"), "the party: the model read 5"),
        ("My bonus was 900.", ("bonus was 900", "budget", "900"), "the budget: the model read 900"),
    ],
)
def test_a_difference_on_dates_party_or_budget_is_stated(more, claim, words):
    text, by_rules = f"{TRIP} {more}", RuleInterpreter().read(TRIP, SITUATION)
    reading = merge(text, SITUATION, by_rules, believe(claims(claim), text, SITUATION))
    assert reading.request == by_rules.request
    assert words in reading.assumptions[-1]


def test_the_model_does_not_settle_a_contradiction(read):
    text = "Aachen from 4 May for 3 days. It is a 5 day trip."
    reading = read(text, ("3 days", "days", "3"))
    assert reading.request is None and "5 day" in reading.questions[0]


def test_the_model_does_not_drop_an_unknown_city(read):
    reading = read("3 days in Atlantis from 4 May", ("Atlantis", "destination", "Aachen"), ("3 days", "days", "3"))
    assert (reading.request, reading.unknown_cities) == (None, ("Atlantis",))


WORDY = f"{TRIP} Me and my 2 kids land at 9:30 pm, no Bonn, 1e9 k each, Dom shut."
VALUES = [
    "",
    "0",
    "-3",
    "2",
    "600",
    "9" * 40,
    "2028-02-29",
    "9999-12-31",
    "0001-01-01",
    "21:30",
    "Bonn: 0",
    "Dom: 2027-",
]


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(
            st.builds(lambda start, length: WORDY[start : start + length], st.integers(0, 150), st.integers(0, 200)),
            st.sampled_from(list(FIELDS)),
            st.sampled_from([*VALUES, "Bonn", "true", "flight"]) | st.text(max_size=8),
        ),
        max_size=12,
    )
)
def test_no_list_of_claims_raises_or_overrides_the_rules(triples):
    by_rules = RuleInterpreter().read(TRIP, SITUATION)
    request = merge(WORDY, SITUATION, by_rules, believe(claims(*triples), WORDY, SITUATION)).request
    assert (request.destinations, request.start, request.days, request.people, request.budget) == (
        ("Aachen",), MAY_4, 3, 2, 600,
    )  # fmt: skip
