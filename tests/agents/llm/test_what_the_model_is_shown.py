"""The questions that a model is asked, and what becomes of its picks. The recorded replies are model-written."""

import datetime as dt
import json
import runpy
from functools import cache
from pathlib import Path
from unittest import mock

import pytest

from support.model_server import cooperative, searching
from triflow_graph import InputError, plan
from triflow_graph.agents.llm.recording import Recording
from triflow_graph.agents.llm.replies import strict_schema

ROOT = Path(__file__).parents[3]
FOLDER = ROOT / "tests" / "fixtures" / "recordings"
HELSINKI = {"destinations": ["Helsinki"], "start": "2027-05-04", "days": 2}
benchmark = runpy.run_path(str(ROOT / "benchmarks" / "strong_model.py"))


@cache
def replayed(name):
    """The result, and the calls by topic."""
    case = json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    with mock.patch.object(Recording, "find", autospec=True, side_effect=Recording.find) as find:
        result = benchmark["run"](case, replay=FOLDER / f"{name}.jsonl")
    return result, {one.args[1]: one.args[2] for one in find.call_args_list}


def asked(name, topic):
    return json.loads(replayed(name)[1][topic].question)


def part_named(name, words):
    return next(part for part in asked(name, "review 1")["plan"] if words in part["is"])


def start_of(result, words):
    return next(item.start.time() for item in result.itinerary.items("visit") if words in item.name)


def test_an_afternoon_pick_is_in_the_afternoon_and_after_the_rest():
    assert dt.time(13) <= start_of(replayed("es-con-la-perra")[0], "Riverside Park") < dt.time(18)
    assert dt.time(15) <= start_of(replayed("fi-pyoratuoli-kesa")[0], "Esplanadinpuisto") < dt.time(18)


@pytest.mark.parametrize("agent", ["chooser", "critic"])
def test_a_sight_can_be_put_in_the_evening(serve, agent):
    def evening(asked):
        if asked.agent == agent == "chooser" and "sights" in asked.question["questions"][0]["choose"]:
            options = asked.question["questions"][0]["options"]
            square = next(one for one, (label, _) in options.items() if "Kauppatori" in label)
            return cooperative(asked) | {"placed": [{"id": square, "day": 1, "part": "evening"}]}
        if asked.agent == agent == "critic":
            square = next(part for part in asked.question["plan"] if "Kauppatori" in part["is"])
            edit = {"action": "move", "old": square["id"], "day": square["day"], "part": "evening"}
            return {"proposals": [{"edits": [edit], "wish": "a sunset"}]}
        return cooperative(asked)

    serve(evening)
    result = plan(HELSINKI | {"wishes": ["a sunset"]}, model="scripted")
    assert start_of(result, "Kauppatori") >= dt.time(18)


def test_a_booked_stop_can_be_cited_but_not_edited():
    dinner = part_named("mother-new-hip", "Kosmos")
    schema = strict_schema(replayed("mother-new-hip")[1]["review 1"].schema)
    assert dinner["pinned"]
    assert dinner["id"] not in json.dumps(schema)


def test_a_stop_that_was_moved_away_does_not_meet_the_wish():
    report = asked("mother-new-hip", "review 2")["report"]
    assert '20 May" is met' in report
    assert "Kiasma" not in report.partition('20 May" is met')[2]


def test_the_base_of_a_day_trip_is_asked_about_once():
    name = "de-chor-mit-ausflug"
    assert len(asked(name, "lodging 1")["questions"]) == 1
    assert [one["take"] for one in asked(name, "meals 1")["questions"]] == [5, 2]
    assert [part["role"] for part in asked(name, "review 1")["plan"]].count("stay") == 1
    assert sum("Indian" in item.name for item in replayed(name)[0].itinerary.items("meal")) == 1


@pytest.mark.parametrize(
    ("name", "pick"),
    [("de-chor-mit-ausflug", "Indian Orchard"), ("fi-pyoratuoli-kesa", "Ateneum"), ("ja-haha-to-futari", "Kämp")],
)
def test_a_pick_that_was_asked_for_or_named_or_preferred_is_deliberate(name, pick):
    assert part_named(name, pick)["chosen"]


def test_what_cannot_be_taken_is_not_offered():
    assert "lodging 1" not in replayed("sv-silverbrollop")[1]
    assert "(square" not in json.dumps(asked("local-hosts-in-laws", "activities 1"))
    assert "Ateneum" not in json.dumps([asked("pt-estudante-sem-tostao", one) for one in ("activities 1", "review 1")])
    assert "spares" not in part_named("de-chor-mit-ausflug", "Brindlemoor Lookout Tower")


def test_a_reply_is_asked_only_for_fields_that_mean_something():
    calls = replayed("de-chor-mit-ausflug")[1]
    fields = {topic: set(strict_schema(call.schema)["properties"]) for topic, call in calls.items()}
    assert fields["lodging 1"] == {"ids", "reason"}
    assert fields["meals 1"] == {"ids", "placed", "reason"}
    assert fields["activities 1"] == {"ids", "placed", "only", "reason"}
    assert fields["review 1"] == {"proposals"}


def test_a_search_puts_the_very_word_first_and_measures_from_the_place_named(serve):
    found = {}

    def searcher(asked):
        if asked.agent == "rater" and not asked.found:
            return searching({"kind": "sight", "words": "gallery", "near": "Kiasma"})
        found.update(asked.found)
        return cooperative(asked)

    serve(searcher)
    plan(HELSINKI | {"wishes": ["small galleries"]}, model="scripted")
    assert "more fit" in found.pop("not_shown")
    assert all("gallery" in label.lower() for label in list(found.values())[:5])
    assert all("km from Kiasma" in label for label in found.values())


@pytest.mark.parametrize(("end", "time"), [("earliest", "20:00"), ("earliest", "20:45"), ("latest", "17:30")])
def test_a_meals_hours_may_have_one_end(end, time):
    result = plan(HELSINKI | {"rules": [{"kind": "meal_hours", "meal": "dinner", end: time}]})
    starts = [f"{item.start:%H:%M}" for item in result.itinerary.items("meal") if item.meal == "dinner"]
    assert result.status == "planned"
    assert starts
    assert all(start >= time if end == "earliest" else "16:00" <= start <= time for start in starts)


def test_a_meals_hours_need_an_end():
    with pytest.raises(InputError, match="an earliest start, a latest, or both"):
        plan(HELSINKI | {"rules": [{"kind": "meal_hours", "meal": "dinner"}]})


@pytest.mark.parametrize(("place", "said"), [("burger", "a burger place"), ("Kappeli", "Kappeli")])
def test_a_kind_of_food_does_not_read_as_a_name(place, said):
    result = plan(HELSINKI | {"rules": [{"kind": "table", "meal": "dinner", "place": place}]})
    assert any(f"dinner at {said}" in check.message for check in result.checks)
