"""Replays every recording in the fixtures. Their labels and their replies are model-written."""

import json
import runpy
from pathlib import Path

import pytest

from support.command import triflow
from triflow_graph import InputError, check, plan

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
    other = plan(TRIP.replace("3 days", "2 days"), replay=tape)
    assert other.ok and other.usage.fallbacks[0] == "interpreter: the recording has no reply to it"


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
