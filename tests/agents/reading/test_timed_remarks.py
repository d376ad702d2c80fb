"""Appointments that are read by their meaning or from several pieces, and look-alikes that must make no rule."""

import pytest

from triflow_graph.agents.reading.interpreter import RuleInterpreter

TRIP = "Helsinki 20-23 May, two of us. "


@pytest.fixture(scope="module")
def reading(wording):
    situation = wording.situation_for("bundled")
    return lambda words: RuleInterpreter().read(TRIP + words, situation)


@pytest.mark.parametrize(
    ("words", "labels"),
    [
        ("Jazz one evening.", ["+event,05-21,19:00,22:00"]),
        ("Christmas market one evening.", ["+event,05-21,19:00,22:00"]),
        ("Let's paint the town red one night.", ["+extra,evening,once"]),
        ("Keep Friday afternoon free for Kiasma.", ["+visit,Kiasma,05-21,afternoon"]),
        ("We'd like to see Kiasma. Friday afternoon would suit.", ["+visit,Kiasma,05-21,afternoon"]),
        ("We'd like to see Kiasma and keep Saturday afternoon free.", ["+event,05-22,13:00,18:00"]),
        ("I have a conference on Friday, and a call at 6.", ["+event,05-21,09:00,17:00", "+event,05-21,18:00"]),
        ("We'd like to try Zetor, and on Friday we have dinner with friends.", ["+event,05-21,18:00,22:00,dinner"]),
        ("No dinners starting after 18:30.", ["+meal_hours,dinner,17:30,18:30"]),
    ],
)
def test_a_remark_gives_just_its_own_rules(wording, reading, words, labels):
    rules = reading(words).request.rules
    assert [sorted(wording.rule_label(rule).split(",")) for rule in rules] == [sorted(one.split(",")) for one in labels]


@pytest.mark.parametrize(
    "words",
    [
        "We are free on Saturday afternoon.",
        "We have no plans for Saturday evening yet.",
        "If it rains on Saturday afternoon we might do nothing.",
        "The forecast for Saturday afternoon is clear.",
        "Something free on Friday morning would be good.",
        "Fill Friday evening with something fun.",
        "No museums on Saturday afternoon.",
        "We want to see Ateneum, and it's my birthday on Friday.",
        "We want to see Ateneum, it is closed on Friday.",
        "We love Kiasma, but it gets crowded in the afternoon.",
        "I no longer have a meeting on Friday from 10 to 12.",
        "We don't need a rest from 2 to 4.",
        "No jazz, not even one evening.",
        "I don't drink coffee.",
    ],
)
def test_a_look_alike_makes_no_rule(reading, words):
    assert reading(words).request.rules == ()


def test_being_free_on_the_only_day_named_dates_the_trip(read):
    request = read("in helsinki, free this thursday afternoon, 2 of us").request
    assert (request.start.day, request.rules) == (4, ())


def test_terse_free_time_leaves_the_party_before_it(read):
    request = read("helsinki 14-17 may, 3 adults, sun morning off").request
    assert (request.people, len(request.rules)) == (3, 1)


def test_a_day_within_the_range_is_listed_and_is_no_rival_start(reading):
    read = reading("Something wild on May 22.")
    assert (read.questions, read.request.start.day) == ((), 20)
    assert any("May 22" in words for words in read.unhandled)
