import datetime as dt
import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.needs import need
from support.travelplanner import read_lines, row, write_database, write_lines
from triflow_graph import InputError, Result, ServiceError
from triflow_graph.bench.batch import Batch, plan_options
from triflow_graph.bench.journal import Journal
from triflow_graph.tools.importers.travelplanner import import_travelplanner

OPTIONS = plan_options(None, "", "realistic", dt.date(2027, 1, 1))


class Work:
    """Answers each row with its own text, unless told to raise on it."""

    def __init__(self, **troubles):
        self.troubles, self.seen = troubles, []

    def plan(self, text, options):
        self.seen.append(text)
        if text in self.troubles:
            raise self.troubles[text]
        return Result(status="planned", message=text)


def run(out, rows, work, options=OPTIONS, **more):
    return Batch(options, out, **more).run(rows, work.plan, lambda results: " ".join(r.message for r in results))


@pytest.fixture
def interrupted(tmp_path):
    """An output from before, and a run that was stopped after two of its three rows."""
    out = tmp_path / "out"
    out.write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        run(out, "abc", Work(c=KeyboardInterrupt()))
    assert out.read_text() == "earlier"
    return out


def test_a_run_carries_on_where_it_stopped_and_then_forgets(interrupted):
    run(interrupted, "abc", work := Work())
    assert (work.seen, interrupted.read_text()) == (["c"], "a b c")
    assert [path.name for path in interrupted.parent.iterdir()] == ["out"]
    run(interrupted, "abc", work := Work())
    assert work.seen == ["a", "b", "c"]


def test_a_journal_cut_off_by_a_crash_loses_only_its_last_row(interrupted):
    journal = interrupted.with_name("out.journal")
    journal.write_bytes(journal.read_bytes()[:-20])
    with pytest.raises(ServiceError):
        run(interrupted, "abc", work := Work(c=ServiceError("down")))
    assert work.seen == ["b", "c"]
    run(interrupted, "abc", work := Work())
    assert work.seen == ["c"]


@pytest.mark.parametrize(
    ("rows", "changes", "planned"),
    [("axc", {}, "xc"), ("abc", {"policy": "triptailor"}, "abc"), ("abc", {"model": "another"}, "abc")],
)
def test_answers_to_other_rows_or_settings_are_not_reused(interrupted, rows, changes, planned):
    run(interrupted, rows, work := Work(), OPTIONS | changes)
    assert work.seen == list(planned)


def test_answers_from_a_pack_that_has_changed_are_not_reused(tmp_path):
    pack = tmp_path / "pack"
    pack.write_text("old")
    with pytest.raises(ServiceError):
        run(tmp_path / "out", "ab", Work(b=ServiceError("down")), OPTIONS | {"data": str(pack)})
    pack.write_text("newer")
    run(tmp_path / "out", "ab", work := Work(), OPTIONS | {"data": str(pack)})
    assert work.seen == ["a", "b"]


def test_a_bad_row_says_why_and_the_others_go_on(tmp_path):
    results = run(tmp_path / "out", "abc", Work(a=InputError("no date"), b=KeyError("x")), results=tmp_path / "all")
    assert [result.status for result in results] == ["needs_input", "search_limit", "planned"]
    assert "internal error (KeyError" in results[1].message
    assert [line["message"] for line in read_lines(tmp_path / "all")] == [result.message for result in results]


def test_bad_outputs_are_refused_before_any_planning(tmp_path, monkeypatch):
    work, out = Work(), tmp_path / "out"
    monkeypatch.setitem(sys.modules, "ray", None)
    for target, more, cause in [
        (tmp_path, {}, "is a folder"),
        (out, {"reads": [out]}, "already one of this run's files"),
        (out, {"results": out}, "already one of this run's files"),
        (out, {"workers": 0}, "at least 1"),
        (out, {"ray": "auto"}, r"triflow-graph\[ray\]"),
    ]:
        with pytest.raises(InputError, match=cause):
            run(target, "a", work, **more)
    with Journal(tmp_path / "out.journal"), pytest.raises(InputError, match="Another run"):
        run(out, "a", work)
    assert work.seen == []


@pytest.fixture(scope="module")
def submission(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parallel")
    import_travelplanner(write_database(folder / "database"), folder / "pack")
    write_lines(folder / "queries", [row(1000), row(5), row(400), row(query=""), row(3000)])

    def write(*more):
        command = ["bench", "travelplanner", "--queries=queries", "--data=pack", "--out=out", "--results=results"]
        triflow = Path(sys.executable).with_name("triflow")
        environment = os.environ | {"RAY_USAGE_STATS_ENABLED": "0"}
        subprocess.run([triflow, *command, *more], cwd=folder, env=environment, check=True, timeout=300)
        return (folder / "out").read_bytes(), [line | {"usage": None} for line in read_lines(folder / "results")]

    return write


@pytest.fixture(scope="module")
def in_one_process(submission):
    out, results = submission()
    assert [result["status"] for result in results].count("planned") == 3
    return out, results


def test_workers_give_the_same_output(submission, in_one_process):
    assert submission("--workers", "2") == in_one_process


def test_a_local_ray_cluster_gives_the_same_output(submission, in_one_process):
    need(importlib.util.find_spec("ray"), "the ray extra is not installed")
    assert submission("--ray", "local", "--workers", "2") == in_one_process
