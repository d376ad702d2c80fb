"""Requests against the bundled pack, whose places tell a restaurant from a stage and a name from a word."""

import dataclasses
from pathlib import Path

import pytest

from triflow_graph.agents.reading.interpreter import RuleInterpreter

TRIP, OUTLINE = "Helsinki 13-16 May, two of us. ", "Helsinki 05-13 4d 2p "
PHRASES = [line.split(" ||") for line in (Path(__file__).parent / "phrases.txt").read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def bundled(wording):
    return wording.situation_for("bundled")


def test_the_labelled_requests_are_read_right_or_reported(wording, bundled):
    verdicts = {text: wording.judge(text, labels, bundled) for text, labels in wording.cases("bundled_tuning")}
    wrong = {text: verdict for text, verdict in verdicts.items() if verdict.faults}
    assert not {text: verdict.faults for text, verdict in wrong.items() if not verdict.told}
    assert len(wrong) <= 9, wrong


def test_what_was_once_misread_is_read_right_and_not_listed(wording, bundled):
    verdicts = {text: wording.judge(text, labels, bundled) for text, labels in wording.cases("bundled_mended")}
    assert {text: verdict for text, verdict in verdicts.items() if verdict.faults or verdict.noisy} == {}


@pytest.mark.parametrize("part", ["bundled_trips", "bundled_stories"])
def test_trips_in_many_voices_are_read_right(wording, bundled, part):
    faults = {text: wording.judge(text, labels, bundled).faults for text, labels in wording.cases(part)}
    assert len(faults) > 100 and {text: found for text, found in faults.items() if found} == {}


@pytest.mark.parametrize(
    ("part", "most_wrong", "most_silent"),
    [("bundled_plain", 20, 2), ("bundled_rule_wordings", 117, 62), ("bundled_outline_wordings", 88, 28)],
)
def test_the_plain_ways_to_ask_are_read_no_worse(wording, bundled, part, most_wrong, most_silent):
    verdicts = {text: wording.judge(text, labels, bundled) for text, labels in wording.cases(part)}
    wrong = {text: verdict for text, verdict in verdicts.items() if verdict.faults}
    silent = {text: verdict.faults for text, verdict in wrong.items() if not verdict.told}
    assert len(silent) <= most_silent, silent
    assert len(wrong) <= most_wrong, wrong


def test_each_phrase_gives_its_rules_and_is_not_listed(wording, bundled):
    verdicts = {text: wording.judge(TRIP + text, OUTLINE + labels, bundled) for text, labels in PHRASES if labels}
    assert {text: verdict for text, verdict in verdicts.items() if verdict.faults or verdict.told} == {}


def test_background_gives_no_facts(wording, bundled):
    faults = {text: wording.judge(TRIP + text, OUTLINE, bundled).faults for text, labels in PHRASES if not labels}
    assert faults and not any(faults.values()), faults


@pytest.mark.parametrize(
    ("text", "unhandled"),
    [
        ("We have a pushchair so avoid steps.", ()),
        ("I am allergic to nuts so no taxis.", ("I am allergic to nuts",)),
    ],
)
def test_the_reason_for_a_rule_is_listed_only_if_it_asks_for_more(bundled, text, unhandled):
    assert RuleInterpreter().read(TRIP + text, bundled).unhandled == unhandled


def test_what_was_read_is_cut_from_what_is_listed(bundled):
    reading = RuleInterpreter().read("We are going kayaking in Helsinki from 13 to 16 May", bundled)
    assert reading.unhandled == ("We are going kayaking",)


def test_a_late_start_that_the_journey_would_break_is_listed(bundled):
    reading = RuleInterpreter().read("Elmsgate to Amberport 21-23 May. Nothing before 11 on Friday.", bundled)
    assert (reading.request.rules, reading.unhandled) == ((), ("Nothing before 11 on Friday",))


def test_a_request_with_no_names_loads_no_places(bundled):
    loaded = []
    situation = dataclasses.replace(bundled, places_in=lambda city: loaded.append(city) or [])
    request = RuleInterpreter().read("Three days in Helsinki from 4 May for two, 900 euros", situation).request
    assert (request.days, loaded) == (3, [])
