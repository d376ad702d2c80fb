import json

import pytest

from support.command import triflow
from support.model_server import ModelServer, error
from support.travelplanner import good_plan, read_lines, row, write_csv, write_database, write_lines
from triflow_graph.bench.travelplanner.queries import read_queries
from triflow_graph.bench.travelplanner.records import json_records
from triflow_graph.bench.travelplanner.reference import read_reference
from triflow_graph.tools.importers.travelplanner import import_travelplanner

BY_ROAD = [
    *(
        {"Description": f"{table} in Elmwood", "Content": "..."}
        for table in ("Attractions", "Restaurants", "Accommodations")
    ),
    {"Description": "Flight from Ashby to Elmwood on 2022-03-04", "Content": "There is no flight."},
    {"Description": "Self-driving from Ashby to Elmwood", "Content": "..."},
    {"Description": "Self-driving from Elmwood to Ashby", "Content": "..."},
]


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made-up")
    import_travelplanner(write_database(folder / "database"), folder / "pack")
    return folder / "pack"


@pytest.fixture
def bench(pack, tmp_path):
    def run(rows, *more, data=pack):
        queries = write_lines(tmp_path / "queries.jsonl", rows) if isinstance(rows, list) else rows
        out = tmp_path / "out.jsonl"
        outcome = triflow("bench", "travelplanner", "--queries", queries, "--out", out, "--data", data, *more)
        return outcome, read_lines(out) if out.exists() else None

    return run


def test_the_submission_is_in_order_and_a_row_with_no_plan_keeps_its_place(bench, tmp_path):
    rows = [row(), row(5), row(query=None), row(2000)]
    outcome, lines = bench(rows, "--results", tmp_path / "results.jsonl")
    assert outcome.status == 0
    assert [(line["idx"], bool(line["plan"])) for line in lines] == [(1, True), (2, False), (3, False), (4, True)]
    first = lines[0]["plan"][0]
    assert list(first) == list(good_plan()[0])
    assert (
        first["transportation"]
        == "Flight Number: F1, from Ashby to Elmwood, Departure Time: 08:00, Arrival Time: 10:00"
    )
    statuses = [result["status"] for result in read_lines(tmp_path / "results.jsonl")]
    assert statuses == ["planned", "infeasible", "needs_input", "planned"]
    assert "Row 2, infeasible" in outcome.err
    table = " ".join(outcome.out.split())
    assert "TriFlow paper - 99.3 / 95.0 99.2 / 96.1 91.1 22.6 This run (4) 50.0 50.0 / 50.0 50.0 / 50.0 50.0" in table
    assert "Minimum nights 50.0 - - 50.0" in table
    assert "dates and times: 2 of 4" in table
    assert "3 of the 3.8 million flights" in table


def test_labels_change_the_score_and_never_the_plan(bench):
    scored, with_labels = bench([row() | {"budget": 10, "people_number": 4}])
    unscored, without = bench([{"query": row()["query"], "org": "Ashby", "days": 3}])
    assert with_labels == without
    assert "Row 1 fails: Budget" in scored.out
    assert "Table 1" not in unscored.out
    assert "Not scored, for lack of labels: 1 of 1" in unscored.out


def test_a_row_with_a_bad_label_is_planned_and_named(bench):
    outcome, lines = bench([row(), row(days="three")])
    assert lines[1]["plan"]
    assert "Row 2: days is 'three'" in outcome.out


@pytest.mark.parametrize(
    "style", [{}, {"delimiter": ";", "encoding": "utf-8-sig"}, {"delimiter": "\t", "encoding": "utf-16"}]
)
def test_csv_reads_as_json_lines_do(tmp_path, style):
    rows = [row(reference_information="x" * 200_000), row(1700, reference_information="two\nlines")]
    table = [["Exported queries"], [name.upper() for name in rows[0]], *(one.values() for one in rows), []]
    queries = read_queries(write_csv(tmp_path / "q.csv", table, **style))
    assert queries == read_queries(write_lines(tmp_path / "q.jsonl", rows))
    assert [query.labels.budget for query in queries] == [100_000, 170_000]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("city,days\nAshby,3\n", "`query` column"),
        ('{"text": "a trip"}', "`query` field"),
        (f'{json.dumps(row())}\n{{"query": "cut o', "line 2, is not valid JSON"),
        ("query,days\nto Elmwood, by air,3\n", "line 2: 3 cells under 2 headings"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(bench, tmp_path, text, cause):
    (tmp_path / "bad").write_text(text)
    outcome, lines = bench(tmp_path / "bad")
    assert (outcome.status, lines) == (2, None)
    assert cause in outcome.err


def test_a_pack_without_the_database_is_refused(tmp_path):
    queries = write_lines(tmp_path / "queries.jsonl", [row()])
    outcome = triflow("bench", "travelplanner", "--queries", queries, "--out", tmp_path / "out")
    assert outcome.status == 2
    assert "triflow data import travelplanner" in outcome.err


def test_sole_planning_uses_only_the_reference_information(bench, tmp_path):
    outcome, lines = bench([row(reference_information=str(BY_ROAD))], "--mode", "sole-planning")
    assert lines[0]["plan"][0]["transportation"].startswith("Self-driving, from Ashby to Elmwood, duration: 11 hours")
    assert "dates and times: 1 of 1" in outcome.out
    apart = write_lines(tmp_path / "ref_info.jsonl", [{part["Description"]: part["Content"] for part in BY_ROAD}])
    assert bench([row()], "--mode", "sole-planning", "--reference", apart)[1] == lines
    refused, _ = bench([row()], "--mode", "sole-planning")
    assert refused.status == 2
    assert "needs reference information" in refused.err


def test_a_refused_key_stops_the_run_with_status_3(bench):
    with ModelServer(lambda _: error(401, "Incorrect API key", "invalid_api_key")) as server, server.in_environment():
        outcome, lines = bench([row(), row(2000)], "--model", "scripted")
    assert (outcome.status, lines, len(server.asked)) == (3, None, 1)


def test_repair_mends_a_plan_and_keeps_the_rest(bench, tmp_path):
    given = good_plan()
    given[1]["lunch"] = "Nowhere, Elmwood"
    rows = [row(), row(2000)]
    plans = [{"query": rows[1]["query"], "plan": None}, {"query": rows[0]["query"], "plan": given}]
    outcome, lines = bench(rows, "--repair", write_lines(tmp_path / "plans.jsonl", plans))
    assert "dates and times: 2 of 2" in outcome.out
    assert "kept: 75.0% of the 4 in the given plans, and 100.0% of the 3" in outcome.out
    assert "could be repaired: 1." in outcome.out
    assert lines[0]["plan"][1]["dinner"] == given[1]["dinner"]


def test_repair_refuses_plans_for_other_queries(bench, tmp_path):
    outcome, _ = bench([row(), row(2000)], "--repair", write_lines(tmp_path / "plans.jsonl", [{"plan": good_plan()}]))
    assert outcome.status == 2
    assert "1 plans for 2 queries" in outcome.err


def test_every_train_query_passes_and_is_right_on_the_true_rows(bench, shared_data, travelplanner_pack):
    outcome, _ = bench(shared_data / "travelplanner" / "train.jsonl", data=travelplanner_pack)
    assert "dates and times: 45 of 45" in outcome.out
    assert "no clock time" not in outcome.out


def test_both_upstream_forms_of_reference_information_agree(shared_data):
    folder = shared_data / "travelplanner"
    in_column = [read_reference(query.reference) for query in read_queries(folder / "train.jsonl")]
    assert all(in_column)
    assert in_column == [read_reference(line) for line in json_records(folder / "database" / "train_ref_info.jsonl")]
