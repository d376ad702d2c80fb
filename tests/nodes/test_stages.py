"""What each stage leaves in the trace."""

import json
import os
import subprocess
import sys

import pytest

from support.worlds import city, leg, place, write_pack
from triflow_graph import build_graph, plan
from triflow_graph.domain.dialogue import Choice, Edit, Proposal

TRIP = {"origin": "Elmsgate", "region": "Veloria", "city_count": 2, "start": "2027-05-04", "days": 5, "budget": 900}


def test_retrieval_counts_what_it_sets_aside_and_why(tmp_path):
    here = {"lat": 50.0, "lon": 6.0}
    rows = [
        place("sight", "Fine", "Ash", 5, **here),
        place("sight", "FINE!", "Ash", 5, **here),
        place("sight", "Adrift", "Ash", 5, lat=10.0, lon=6.0),
        place("sight", "Off the globe", "Ash", 5, lat=95.0, lon=6.0),
        place("restaurant", "Pays you", "Ash", -5),
    ]
    legs = [leg("Out", "Home", "Ash", 8, 9), leg("Backwards", "Home", "Ash", 9, 8), leg("Back", "Ash", "Home", 19, 20)]
    pack = write_pack(tmp_path / "pack", [city("Home"), city("Ash", **here)], rows, legs)
    result = plan({"origin": "Home", "destinations": ["Ash"], "start": "2027-05-04", "days": 1}, data=pack)
    causes = ("duplicate", "far from its city", "impossible position", "impossible price", "impossible times")
    assert result.trace.retrieval[0].dropped == dict.fromkeys(causes, 1)
    assert result.trace.retrieval[0].found["flights"] == 3
    assert [item.name for item in result.itinerary.items("visit", "meal")] == ["Fine"]


def test_planning_sends_retrieval_back_to_widen(tmp_path):
    towns = [f"Town {n:02}" for n in range(12)]
    rows = [place("lodging", f"{t} inn", t, 50, features={"pets": t == towns[-1]}) for t in towns]
    legs = [
        leg(f"{a} {b}", a, b, mode="drive", minutes=60 + n)
        for n, t in enumerate(towns)
        for a, b in (("Home", t), (t, "Home"))
    ]
    pack = write_pack(tmp_path / "pack", [city("Home"), *(city(t, region="Woods") for t in towns)], rows, legs)
    request = {"origin": "Home", "region": "Woods", "start": "2027-05-04", "days": 2, "house_rules": ["pets"]}
    result = plan(request, data=pack)
    assert [(len(r.cities), r.complete) for r in result.trace.retrieval] == [(7, False), (12, True)]
    assert next(result.itinerary.items("stay")).city == towns[-1]


def test_each_planning_step_commits_with_a_reason():
    decisions = plan(TRIP).trace.planning
    assert [decision.step for decision in decisions] == ["route", "transport", "lodging", "meals", "activities"]
    assert all(decision.committed and decision.why for decision in decisions)


def test_the_validator_hands_its_objection_back():
    class Learner:
        def __init__(self):
            self.objections = []

        def choose(self, offer):
            if offer.objection is None:
                return Choice(ids=("Sky Canyon",))
            self.objections.append(offer.objection)
            return Choice(ids=tuple(question.options[0].id for question in offer.questions))

    learner = Learner()
    assert plan(TRIP, chooser=learner).ok
    assert len(learner.objections) == 5 and all("Sky Canyon" in objection for objection in learner.objections)


def test_governance_takes_gains_refuses_the_rest_and_stops_early():
    class Worst:
        def choose(self, offer):
            return Choice(ids=tuple(option.id for q in offer.questions for option in reversed(q.options)))

    trip = {"origin": "Elmsgate", "destinations": ["Dovewick"], "start": "2027-05-04", "days": 4}
    trace = plan(trip, chooser=Worst()).trace
    taken = [ruling for ruling in trace.governance if ruling.accepted]
    assert taken and all(r.after.clearly_beats(r.before) and not r.after.violations for r in taken)
    assert any(not ruling.accepted for ruling in trace.governance)
    assert 1 < len(trace.rounds) <= 8
    assert len(plan(TRIP).trace.rounds) < 8


def test_governance_leaves_pinned_items_alone():
    class Mover:
        def propose(self, review):
            edit = Edit(action="replace", old="sample:dovewick/hostel", new="sample:dovewick/grand-hotel")
            return [Proposal(edits=(edit,))]

    result = plan(
        {"destinations": ["Dovewick"], "start": "2027-05-04", "days": 2, "pinned": ["Dovewick Hostel"]}, critic=Mover()
    )
    assert [(item.name, item.pinned) for item in result.itinerary.items("stay")] == [("Dovewick Hostel", True)]
    assert "pinned" in result.trace.governance[0].reason


def test_an_edit_that_names_no_place_is_refused_in_plain_words():
    class Vague:
        def propose(self, review):
            return [Proposal(edits=(Edit(action="add", day=0),))]

    ruling = plan(TRIP, critic=Vague()).trace.governance[0]
    assert (ruling.accepted, ruling.reason) == (False, "it leaves a place unnamed")
    assert ruling.proposal.startswith("add nothing to day 1")


def test_without_a_witness_early_choices_can_sink_the_plan():
    least = plan(TRIP | {"budget": 1}).alternatives[0].request
    assert plan(least).ok
    assert plan(least, witness=False, max_rounds=0).status == "violations"


def test_the_same_input_gives_the_same_plan_in_any_zone_locale_and_hash_seed():
    code = f"import triflow_graph as t; print(t.plan({json.dumps(TRIP)}).itinerary.model_dump_json())"
    machine = {"TZ": "Pacific/Kiritimati", "LC_ALL": "C", "PYTHONHASHSEED": "7", "PYTHONUTF8": "1"}
    elsewhere = subprocess.check_output([sys.executable, "-c", code], env=os.environ | machine, text=True)
    assert elsewhere.strip() == plan(TRIP).itinerary.model_dump_json()


def test_without_a_witness_the_plan_grows_step_by_step(monkeypatch):
    for module in ("nodes.planning", "solver.steps.validation"):
        monkeypatch.setattr(f"triflow_graph.{module}.complete", lambda *_, **__: pytest.fail("a whole plan was solved"))
    stream = build_graph(witness=False).stream({"request": TRIP | {"budget": 2000}}, subgraphs=True)
    updates = [pair for _, update in stream for pair in update.items()]
    sizes = [len(update["draft"].ids()) for name, update in updates if name.startswith("normalise")]
    assert sizes[:3] == [0, 3, 5] and sizes[2] < sizes[3] < sizes[4]
    assert updates[-1][1]["result"].ok


def test_every_step_says_what_it_did_with_names():
    notes = {}
    for _, update in build_graph().stream({"request": TRIP}, subgraphs=True):
        for name, values in update.items():
            notes[name] = values["note"]
    assert all(notes.values()) and not any("sample:" in note for note in notes.values())
    assert next(plan(TRIP, max_rounds=0).itinerary.items("stay")).name in notes["normalise_lodging"]
