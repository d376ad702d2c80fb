"""Replays every recording in the fixtures. Their labels and their replies are model-written."""

import json
import runpy
from pathlib import Path

import pytest

from support.command import triflow
from support.model_server import cooperative, error
from triflow_graph import InputError, check, plan, revise

ROOT = Path(__file__).parents[3]
FOLDER = ROOT / "tests" / "fixtures" / "recordings"
TRIP = "From Amberport to Dovewick, 3 days from 4 May 2027, two of us, 900 euros"
benchmark = runpy.run_path(str(ROOT / "benchmarks" / "strong_model.py"))


def replayed(name):
    case = json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    return case, benchmark["run"](case, replay=FOLDER / f"{name}.jsonl")


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.json")))
def test_a_recorded_run_meets_the_labels_that_it_met_then(name):
    case, result = replayed(name)
    outcome = benchmark["outcome_of"](result, case)
    assert set(outcome["misread"]) <= set(case["outcome"]["misread"])
    assert set(outcome["unmet"]) <= set(case["outcome"]["unmet"])
    assert result.status != "violations"


def test_the_labels_tell_a_poor_result_from_a_good_one():
    case = json.loads((FOLDER / "anniversary.json").read_text(encoding="utf-8"))
    labels = {"fields": {"days": 3, "people": 2}, "wishes": [{"wish": "a zoo", "kind": "visit", "any_of": ["Zoo"]}]}
    by_rules = benchmark["outcome_of"](benchmark["run"](case), case | labels)
    assert (by_rules["misread"], by_rules["unmet"]) == (["days"], ["a zoo"])


def test_the_summary_is_in_the_travellers_language_with_the_plans_own_figures():
    _, result = replayed("family-in-spanish")
    assert result.language == "es"
    assert result.message.startswith(f"2 días en Helsinki, 3 viajeros: unos {result.itinerary.total} EUR.")
    assert result.message.endswith("No se cumple: le encantan los animales.")


def test_a_run_is_replayed_with_no_model(serve, tmp_path):
    server, tape = serve(), tmp_path / "run.jsonl"
    recorded = plan(TRIP, model="scripted", record=tape)
    server.close()
    again = triflow("plan", TRIP, "--replay", tape, "--json").json
    assert again["itinerary"] == recorded.itinerary.model_dump(mode="json")
    assert (again["agents"], again["usage"]["fallbacks"]) == ("scripted (replayed)", [])
    assert again["usage"]["planning"]["input_tokens"] == recorded.usage.planning.input_tokens > 0


def test_a_replay_of_other_words_is_refused(serve, tmp_path):
    serve()
    tape = tmp_path / "run.jsonl"
    saved = plan(TRIP, model="scripted", record=tape)
    with pytest.raises(InputError, match=f"not made for this text.*It was made for '{TRIP}'"):
        plan(TRIP.replace("3 days", "2 days"), replay=tape)
    with pytest.raises(InputError, match="not made for this text"):
        revise(saved, "one more day", replay=tape)


def test_a_replay_of_a_stage_that_was_not_recorded_is_refused(serve, tmp_path):
    serve()
    tape = tmp_path / "run.jsonl"
    plan(TRIP, retrieval_model="scripted", planning_model="scripted", record=tape)
    with pytest.raises(InputError, match="no reply to the question 'review 1'"):
        plan(TRIP, replay=tape)


def test_a_replay_of_another_pasted_plan_is_refused(serve, tmp_path):
    serve(lambda asked: {"stops": []})
    tape, pasted = tmp_path / "run.jsonl", "Helsinki\nDay 1: 4 May 2027\n- 11:00 Visit Ateneum"
    recorded = check(pasted, model="scripted", record=tape)
    assert check(pasted, replay=tape).itinerary == recorded.itinerary
    with pytest.raises(InputError, match="another pasted plan"):
        check(pasted.replace("Ateneum", "Kiasma"), replay=tape)


def test_a_replay_falls_back_where_the_recorded_run_did(serve, tmp_path):
    serve(lambda asked: error(500, "Down") if asked.agent == "chooser" else cooperative(asked))
    recorded = plan(TRIP, model="scripted", record=tmp_path / "run.jsonl")
    again = plan(TRIP, replay=tmp_path / "run.jsonl")
    assert recorded.usage.fallbacks
    assert (again.itinerary, again.usage.fallbacks) == (recorded.itinerary, recorded.usage.fallbacks)


def test_a_follow_up_that_the_recorded_run_did_not_need_is_a_listed_fall_back(serve, tmp_path):
    serve(lambda asked: {"ids": ["nothing"]} if asked.agent == "chooser" else cooperative(asked))
    plan(TRIP, model="scripted", record=tmp_path / "run.jsonl", max_attempts=1)
    fallbacks = plan(TRIP, replay=tmp_path / "run.jsonl").usage.fallbacks
    assert "meals: the recording has no reply to the follow-up 'meals 2'" in fallbacks


def test_a_step_that_the_recorded_run_skipped_is_a_listed_fall_back(serve, tmp_path):
    serve()
    tape = tmp_path / "run.jsonl"
    plan(TRIP, model="scripted", record=tape)
    lines = tape.read_text(encoding="utf-8").splitlines()
    tape.write_text("\n".join(one for one in lines if json.loads(one)["topic"] != "meals 1"), encoding="utf-8")
    assert "meals: the recorded run had no choice to make at 'meals 1'" in plan(TRIP, replay=tape).usage.fallbacks


def test_a_pasted_stop_is_matched_by_the_id_that_the_model_gives(serve):
    def translator(asked):
        cathedral = next(one for one, name in asked.question["known"].items() if name == "Helsingin tuomiokirkko")
        stop = {"day": 1, "kind": "visit", "name": "la gran iglesia blanca", "quote": "la gran iglesia blanca"}
        return {"stops": [stop | {"place": cathedral}]}

    serve(translator)
    result = check("Helsinki\nDay 1: 4 May 2027\n- 11:00 Visit la gran iglesia blanca", model="scripted")
    assert [item.name for item in result.itinerary.items("visit")] == ["Helsingin tuomiokirkko"]
    assert any("la gran iglesia blanca" in said for said in result.assumptions)


@pytest.mark.parametrize(("text", "cause"), [(None, "Cannot read"), ("", "is empty"), ("{}", "not a recording")])
def test_a_bad_recording_is_named(tmp_path, text, cause):
    if text is not None:
        (tmp_path / "run.jsonl").write_text(text)
    with pytest.raises(InputError, match=cause):
        plan(TRIP, replay=tmp_path / "run.jsonl")


def test_a_model_that_picks_few_sights_gets_no_famous_one_added():
    _, result = replayed("pt-escala")
    assert not any("tuomiokirkko" in name for step in result.trace.planning for name in step.committed)


def test_what_a_model_has_understood_is_not_listed_as_unhandled():
    assert replayed("ja-haha-to")[1].unhandled == ()


def test_an_interest_is_met_with_the_wish_that_names_it():
    assert {one.wish: one.met for one in replayed("anniversary")[1].wishes}["design"]
