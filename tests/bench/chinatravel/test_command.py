import json
import re

import pytest

from support.chinatravel import gathered, query
from support.command import triflow
from triflow_graph.bench.chinatravel.environment import activities_of
from triflow_graph.bench.chinatravel.sandbox import minute_in

POOL = gathered("activity_position(a)", ["accommodation"], "'泳池酒店' in seen")


@pytest.fixture
def bench(sandbox_pack, tmp_path):
    def run(rows, *more, data=sandbox_pack.path):
        queries, out = tmp_path / "queries.jsonl", tmp_path / "plans"
        queries.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
        outcome = triflow("bench", "chinatravel", "--queries", queries, "--out", out, "--data", data, *more)
        return outcome, {file.stem: json.loads(file.read_text(encoding="utf-8")) for file in out.glob("*.json")}

    return run


def metric(outcome, name):
    return float(re.search(rf"{name}\D+([\d.]+)", outcome.out)[1])


def nights(plan):
    return [activity for activity in activities_of(plan) if activity["type"] == "accommodation"]


def test_labels_are_read_only_with_the_oracle_and_the_text_only_without(bench):
    rows = [query(POOL, text="Two of us go from Nanjing to Suzhou for 2 days, and stay at Hill Lodge.")]
    outcome, plans = bench(rows)
    assert (nights(plans["q1"])[0]["position"], metric(outcome, "FPR")) == ("山庄别墅", 0)
    assert "q1 failed: label 1 `result='泳池酒店' in see" in outcome.out
    outcome, plans = bench(rows, "--oracle")
    assert (nights(plans["q1"])[0]["position"], metric(outcome, "FPR")) == ("泳池酒店", 100)


def test_a_query_with_no_plan_has_no_file_and_counts_as_failed(bench):
    bench([query(uid="b")], "--oracle")
    outcome, plans = bench([query(uid="a", text="2 days from Nanjing to Suzhou for two"), query(uid="b", text="Hello")])
    assert (outcome.status, list(plans), metric(outcome, "FPR")) == (0, ["a"], 50)


def test_queries_with_no_labels_are_planned_and_not_scored(bench):
    outcome, plans = bench([{"uid": "a", "nature_language_en": "A day in Suzhou, from Nanjing"}])
    assert list(plans) == ["a"]
    assert "1 of 1 queries have no labels" in outcome.err


def test_a_trip_has_beds_real_visits_and_time_to_reach_the_train(bench):
    plan = bench([query(days=3, people=5)], "--oracle")[1]["q1"]
    *stops, home = activities_of(plan)
    visits = [stop for stop in stops if stop["type"] == "attraction"]
    assert [night["rooms"] for night in nights(plan)] == [3, 3]
    assert len(visits) >= 6
    assert all(minute_in(visit["end_time"]) - minute_in(visit["start_time"]) >= 90 for visit in visits)
    assert minute_in(home["start_time"]) - minute_in(home["transports"][-1]["end_time"]) >= 20


@pytest.mark.parametrize(
    ("rows", "more", "message"),
    [
        ([], [], "has no queries"),
        ([query(), query()], [], "has the uid q1 2 times"),
        ([query(uid="../up")], [], "line 1, is not a query"),
        ([query()], ["--oracle", "--chinese"], "--chinese does not go with it"),
    ],
)
def test_bad_input_is_named(bench, rows, more, message):
    outcome, plans = bench(rows, *more)
    assert (outcome.status != 0, plans) == (True, {})
    assert message in " ".join(outcome.err.split())


@pytest.mark.parametrize("file", ["easy_medium", "templates"])
def test_the_authors_queries_pass_in_their_sandbox(bench, authors_pack, shared_data, file):
    lines = (shared_data / "chinatravel" / f"{file}.jsonl").read_text(encoding="utf-8").splitlines()
    outcome, _ = bench(map(json.loads, lines[50 :: len(lines) // 8]), "--oracle", data=authors_pack)
    assert metric(outcome, "FPR") == 100
    assert metric(outcome, "Sights a day") >= 2
    assert metric(outcome, "Lunches and dinners a day") >= 1.4
