"""The model's reading is the request, and code checks only its quotes, types and places."""

import datetime as dt
import json
from decimal import Decimal

import pytest

from support.model_server import cooperative
from triflow_graph import Request, build_graph, plan, revise
from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.llm.catalogue import catalogue, value_of
from triflow_graph.agents.llm.client import ModelClient
from triflow_graph.agents.llm.interpreter import ModelInterpreter
from triflow_graph.agents.meter import Meter
from triflow_graph.agents.reading.interpreter import RuleInterpreter
from triflow_graph.domain.rules import KINDS, Event
from triflow_graph.domain.summary import SENTENCES
from triflow_graph.tools.pack.reader import open_pack

TODAY = dt.date(2027, 1, 15)
PLAIN = "Two days in Dovewick from 4 May 2027, two of us, 900 euros"
JAPANESE = "五月四日から二日間、ダブウィックへ。大人二人です。"
IN_JAPANESE = [
    ("ダブウィック", "destinations", "dovewick"),
    ("五月四日", "start", "2027-05-04"),
    ("二日間", "days", "2"),
]


def answer(*stated, differs=(), key="requirements", **remarks):
    rows = [dict(zip(("quote", "field", "value", "action"), row, strict=False)) for row in stated]
    return {key: rows, "differences": [{"field": field, "quote": quote} for field, quote in differs], **remarks}


def reading_as(*answers):
    """A script whose reader gives these answers in turn, and then the last again."""
    waiting = list(answers)

    def script(asked):
        if asked.agent not in ("interpreter", "changes"):
            return cooperative(asked)
        return waiting.pop(0) if len(waiting) > 1 else waiting[0]

    return script


@pytest.fixture
def read(serve):
    def with_answer(text, reply):
        serve(reading_as(reply))
        return ModelInterpreter(ModelClient("scripted", 0, Meter())).read(
            text, Situation(TODAY, open_pack(None).cities)
        )

    return with_answer


def test_the_catalogue_has_every_field_and_kind_with_its_description():
    lines = catalogue().splitlines()
    for name, field in Request.model_fields.items():
        found = any(line.startswith(f"{name}: ") and (field.description or "") in line for line in lines)
        assert found or name in ("rules", "quotes", "progress", "unconverted_budget"), name
    for kind in KINDS:
        start, about = f"rules.{kind.model_fields['kind'].default} ", kind.__doc__.strip().splitlines()[0]
        assert any(line.startswith(start) and about in line for line in lines), kind


@pytest.mark.parametrize(
    ("field", "written", "value"),
    [
        ("budget", "(1200-450)/2", Decimal(375)),
        ("budget", "100/3", Decimal("33.33")),
        ("budget", "1,200*2", Decimal(2400)),
        ("people", "7-3", 4),
        ("days", "2027-02-27..2027-03-02", 4),
        ("start", "2027-12-31 + 1", dt.date(2028, 1, 1)),
        ("start", "today>fri", dt.date(2027, 1, 22)),
        ("start", "2027-06-01>saturday-1", dt.date(2027, 6, 4)),
        ("nights", '{"Dovewick": "5-2"}', {"Dovewick": 3}),
        ("diets", "vegan", ("vegan",)),
        ("wheelchair", "true", True),
        (
            "rules.event",
            '{"title": "Nap", "start": "13:00", "dates": ["today+1"], "end": null}',
            (Event(title="Nap", start="13:00", dates=["2027-01-16"], quote="said"),),
        ),
    ],
)
def test_code_works_out_a_derivation(field, written, value):
    assert value_of(field, written, "said", TODAY) == value


@pytest.mark.parametrize(
    ("field", "written"),
    [
        ("budget", "9**9**9"),
        ("budget", "1/0"),
        ("budget", "1e999"),
        ("people", "len('ab')"),
        ("people", "2-5"),
        ("days", "2.5"),
        ("start", "2027-02-30"),
        ("start", "9999-12-31+9"),
        ("pace", "brisk"),
        ("rules.event", '{"title": "Nap"'),
        ("window", "[" * 5000),
        ("quotes", "{}"),
    ],
    ids=lambda value: value[:12],
)
def test_a_value_of_the_wrong_type_is_refused(field, written):
    with pytest.raises(ValueError, match=r"\w"):
        value_of(field, written, "said", TODAY)


def test_a_request_in_any_language_is_read(read):
    reading = read(JAPANESE, answer(*IN_JAPANESE, ("大人二人", "people", "2"), language="ja"))
    request = reading.request
    assert (request.destinations, request.start, request.days, request.people) == (
        ("Dovewick",),
        dt.date(2027, 5, 4),
        2,
        2,
    )
    assert (request.quotes["start"], reading.language, reading.doubts, reading.unhandled) == ("五月四日", "ja", (), ())


def test_the_model_corrects_and_retracts_what_the_rules_read(read):
    text = f"{PLAIN} before the 200 that we owe. Thai food, if you want to poison me."
    stated = [("900 euros before the 200", "budget", "900-200"), ("to poison me", "avoid_cuisines", "Thai")]
    differs = [("budget", "the 200 that we owe"), ("cuisines", "poison me"), ("avoid_cuisines", "poison me")]
    request = read(text, answer(*stated, differs=differs)).request
    assert (request.budget, request.cuisines, request.avoid_cuisines, request.people) == (700, (), ("Thai",), 2)


@pytest.mark.parametrize(
    "reply",
    [
        answer(),
        answer(("Two days", "days", "3")),
        answer(("two of us", "children", "2"), ("900 euros", "house_rules", "pets")),
        answer(("with a dog", "house_rules", "pets")),
        answer(("from 4 May", "origin", "May"), ("900 euros", "destinations", "Euros")),
        answer(("Two days", "days", "5"), ("nowhere", "pace", "relaxed"), differs=[("days", "Two days")]),
        answer(differs=[("budget", "no budget")]),
        answer(differs=[("start", "4 May")]),
        answer(ask=[{"field": "start", "question": "When?"}, {"field": "pace", "question": "How fast?"}]),
    ],
)
def test_a_careless_model_reads_no_worse_than_the_rules(read, reply):
    reading = read(PLAIN, reply)
    by_rules = RuleInterpreter().read(PLAIN, Situation(TODAY, open_pack(None).cities))
    assert (reading.request, reading.questions, reading.unknown_cities) == (by_rules.request, (), ())


def test_a_city_that_is_only_mentioned_costs_no_plan_once_the_model_says_so(read):
    text = "Two days in Dovewick and Lisbon (no, scrap that one) from 4 May 2027"
    stated = ("Dovewick", "destinations", "Dovewick")
    reading = read(text, answer(stated, differs=[("problems", "scrap that one")]))
    assert (reading.request.destinations, reading.unknown_cities, reading.doubts) == (("Dovewick",), (), ())


def test_words_that_neither_reader_used_are_listed(read):
    text = f"{PLAIN}. Please water my ferns. My zither is blue."
    assert read(text, answer(background=["My zither is blue"])).unhandled == ("Please water my ferns",)


def test_a_doubt_goes_back_through_the_graph_and_the_mended_answer_is_used(serve):
    server = serve(reading_as(answer(*IN_JAPANESE[:2], ("two days", "days", "2")), answer(*IN_JAPANESE)))
    updates = [u for _, u in build_graph(model="scripted").stream({"request": JAPANESE}, subgraphs=True)]
    assert [name for update in updates for name in update][1:5] == ["interpret", "hand_back", "interpret", "dispatch"]
    result = updates[-1]["answer"]["result"]
    assert result.ok and "'two days' is not in the text" in result.trace.doubts[0]
    assert server.asked[1].question["objections"] == list(result.trace.doubts)


def test_a_doubt_that_stays_goes_to_the_traveller(serve):
    server = serve(reading_as(answer(*IN_JAPANESE[:2], ("二日間", "days", "a few"))))
    result = plan(JAPANESE, model="scripted")
    assert (result.status, result.questions, len(server.asked)) == ("needs_input", ("How many days does it last?",), 2)
    assert "二日間" in result.unhandled


def test_a_place_under_another_name_is_offered_to_the_model(serve):
    text = "One day in Helsinki on 4 May 2027, y queremos ver el mercado viejo"
    wanted = [answer(("el mercado viejo", "must_see", name)) for name in ("Old Harbour Market Hall", "Old Market Hall")]
    server = serve(reading_as(*wanted))
    result = plan(text, model="scripted", max_rounds=0)
    assert "Vanha Kauppahalli" in server.asked[1].question["objections"][0]
    assert "Vanha Kauppahalli" in [item.name for item in result.itinerary.items("visit")]


def test_a_kind_of_food_that_no_place_has_is_answered_with_the_datas_own_kinds(serve):
    text = "One day in Dovewick on 4 May 2027, y queremos comer pasta"
    server = serve(reading_as(*(answer(("comer pasta", "cuisines", name)) for name in ("Tuscan", "Italian"))))
    result = plan(text, model="scripted", max_rounds=0)
    assert "'Italian'" in server.asked[1].question["objections"][0]
    assert (result.request.cuisines, result.unmet) == (("Italian",), ())


def test_the_model_asks_in_the_travellers_language_and_offers_a_default(read):
    question = {"field": "start", "question": "¿Qué día salís?", "default_value": "today>sat"}
    stated = [("Dovewick", "destinations", "Dovewick"), ("Dos días", "days", "2")]
    reading = read("Dos días en Dovewick", answer(*stated, ask=[question]))
    assert (reading.request, reading.questions) == (None, ("¿Qué día salís?",))
    assert reading.default.start == dt.date(2027, 1, 16) and "2027-01-16" in reading.default_assumptions[0]


def test_a_home_town_outside_the_data_costs_no_plan_but_a_destination_does(read):
    request = read(f"{JAPANESE}札幌から。", answer(*IN_JAPANESE, ("札幌から", "origin", "Sapporo"))).request
    assert (request.origin, request.home) == (None, "Sapporo")
    reading = read(f"{JAPANESE}それから札幌へ。", answer(*IN_JAPANESE, ("札幌へ", "destinations", "Sapporo")))
    assert (reading.request, reading.unknown_cities) == (None, ("Sapporo",))


def test_a_translation_that_changes_the_blanks_is_not_used(read):
    assert read(JAPANESE, answer(*IN_JAPANESE, language="ja", wording=["無料です"] * 7)).wording == {}


@pytest.fixture(scope="module")
def saved():
    return plan(f"{PLAIN}, Italian food")


def test_a_change_is_typed_edits_with_the_plans_ids(serve, saved):
    sight = next(saved.itinerary.items("visit")).name

    def editor(asked):
        lines = [line for day in asked.question["plan"].values() for line in day]
        first = next(line for line in lines if sight in line).partition(":")[0]
        changes = [
            ("Sin la primera visita", "avoid", json.dumps([first]), "add"),
            ("viene mi hermana", "people", "2+1", "set"),
            ("ya no queremos pasta", "cuisines", "italian", "remove"),
            ("sin límite de gasto", "budget", "", "remove"),
        ]
        return answer(*changes, key="changes")

    serve(editor)
    text = "Sin la primera visita; viene mi hermana; ya no queremos pasta; sin límite de gasto"
    result = revise(saved, text, model="scripted")
    request = result.request
    assert (request.avoid, request.people, request.cuisines, request.budget) == ((sight,), 3, (), None)
    assert sight not in [item.name for item in result.itinerary.items("visit")]
    assert (result.ok, result.unhandled, result.usage.total.calls) == (True, (), 1)


def test_the_rules_change_stands_beside_what_only_the_model_reads(serve, saved):
    changes = [("one more day", "days", "2+1", "set"), ("wir essen kein Fleisch", "diets", "vegetarian", "add")]
    serve(reading_as(answer(*changes, key="changes")))
    request = revise(saved, "one more day; wir essen kein Fleisch", model="scripted").request
    assert (request.days, request.diets) == (3, ("vegetarian",))


@pytest.mark.parametrize(("differs", "days"), [((), 3), ([("days", "joking")], 2)])
def test_a_change_overrules_the_rules_only_by_saying_so(serve, saved, differs, days):
    serve(reading_as(answer(("one more day", "days", "2", "set"), differs=differs, key="changes")))
    assert revise(saved, "one more day. I am joking", model="scripted").request.days == days


def test_a_sign_alone_is_a_quote(read):
    stated = [*IN_JAPANESE, ("900", "budget", "900"), ("€", "currency", "EUR")]
    assert read(f"{JAPANESE}900€", answer(*stated)).doubts == ()
    assert "'€' is not in the text" in read(f"{JAPANESE}900", answer(*stated)).doubts[0]


def test_the_traveller_is_told_when_a_plain_figure_is_read_otherwise(read):
    reading = read(PLAIN, answer(("two of us", "people", "9"), differs=[("people", "two of us")]))
    assert 'The model read "two of us" as people 9, not 2.' in reading.assumptions


def test_plain_english_gets_no_summary_of_the_models_making(read):
    assert read(PLAIN, answer(language="de", wording=list(SENTENCES.values()))).wording == {}


def test_words_that_the_rules_used_are_not_listed_for_a_models_bad_value(read):
    assert read(PLAIN, answer(("900 euros", "budget", "-5"))).unhandled == ()


def test_a_loose_quote_for_what_the_rules_read_too_is_no_doubt(read):
    assert read(PLAIN, answer(("2 days", "days", "2"))).doubts == ()
    assert "is not in the text" in read(PLAIN, answer(("3 days", "days", "3"))).doubts[0]


def test_a_model_that_asks_about_what_it_has_just_read_costs_no_plan(read):
    asks = [{"field": "days", "question": "How many days?", "default_value": "2"}]
    reading = read(PLAIN, answer(("Two days", "days", "2"), differs=[("days", "Two days")], ask=asks))
    assert (reading.request.days, reading.questions) == (2, ())
    assert reading.doubts == ("days: you state it and also ask about it. Do only one of the two.",)


@pytest.mark.parametrize(
    ("value", "wish"), [("no burger chains", 'no burger chains ("I just adore burgers")'), ("", "I just adore burgers")]
)
def test_an_ironic_wish_is_led_by_its_meaning(read, value, wish):
    reading = read(f"{PLAIN}. I just adore burgers.", answer(("I just adore burgers", "wishes", value)))
    assert reading.request.wishes == (wish,)
