import asyncio
import json
import os
import signal
import subprocess
import sys
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import pytest

from support.command import triflow
from support.model_server import KEY, ModelServer, cooperative, error
from support.needs import need
from support.towns import TRIP
from triflow_graph import InputError, ServiceError, build_graph, persistence, plan
from triflow_graph.persistence import open_store, open_thread

# Dies without warning in the middle of planning, when the meals are to be chosen.
DOOMED = """
import os, signal, sys
from triflow_graph import plan
from triflow_graph.agents.rules import RuleChooser

class Doomed(RuleChooser):
    def choose(self, offer):
        if offer.step == "meals":
            os.kill(os.getpid(), signal.SIGKILL)
        return super().choose(offer)

plan(sys.argv[1], data=sys.argv[2], thread=sys.argv[3], store=sys.argv[4], chooser=Doomed())
"""


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "new folder" / "threads.sqlite")
    need(
        os.environ.get("TRIFLOW_TEST_POSTGRES") and find_spec("psycopg"), "set TRIFLOW_TEST_POSTGRES to a server's URL"
    )
    return os.environ["TRIFLOW_TEST_POSTGRES"]


def in_another_process(*arguments):
    variables = os.environ | {"LANGGRAPH_STRICT_MSGPACK": "true"}
    return subprocess.run([sys.executable, *arguments], env=variables, capture_output=True, text=True, check=False)


def test_a_killed_run_is_finished_by_another_process_and_revised_by_a_third(store, towns):
    thread = uuid.uuid4().hex
    assert in_another_process("-c", DOOMED, TRIP, towns, thread, store).returncode == -signal.SIGKILL
    with open_store(store) as saver:
        state = build_graph(checkpointer=saver).get_state({"configurable": {"thread_id": thread}}, subgraphs=True)
    assert state.tasks[0].state.next == ("suggest_meals",)

    command = "from triflow_graph.cli.main import main; main()"
    finished = in_another_process("-c", command, "plan", "--thread", thread, "--store", store, "--json")
    assert (finished.returncode, finished.stderr) == (0, "")
    undisturbed = json.loads(plan(TRIP, data=towns).model_dump_json())
    for part in ("itinerary", "checks", "trace"):
        assert json.loads(finished.stdout)[part] == undisturbed[part]

    revised = triflow("plan", "one more day", "--thread", thread, "--store", store, "--json").json
    assert revised["itinerary"]["days"][0] == undisturbed["itinerary"]["days"][0]
    assert len(revised["itinerary"]["days"]) == 4


def test_two_messages_at_once_on_one_thread_are_both_kept(store, towns):
    options = {"data": towns, "thread": uuid.uuid4().hex, "store": store}
    days = plan(TRIP, **options).request.days
    together = threading.Barrier(2)

    def send(text):
        together.wait()
        return plan(text, **options).request.days

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(send, ["one more day"] * 2)) == [days + 1, days + 2]
    assert plan(None, **options).request.days == days + 2


def test_a_message_that_waits_too_long_is_refused_and_other_threads_go_on(store, towns, monkeypatch):
    monkeypatch.setattr(persistence, "_TURN_SECONDS", 0.1)
    thread = uuid.uuid4().hex
    with open_thread(store, thread):
        with pytest.raises(InputError, match="still busy"):
            plan(TRIP, data=towns, thread=thread, store=store)
        assert plan(TRIP, data=towns, thread=f"{thread}-other", store=store).ok


def test_a_thread_stopped_at_its_first_checkpoint_resumes_quietly(store, towns, caplog, monkeypatch):
    options = {"data": towns, "thread": uuid.uuid4().hex, "store": store}
    with open_store(store) as saver:
        kind = next(base for base in type(saver).__mro__ if "put" in vars(base))
    put = kind.put

    def put_only_the_first(self, config, checkpoint, metadata, versions):
        if metadata["step"] >= 0:
            raise SystemExit
        return put(self, config, checkpoint, metadata, versions)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(kind, "put", put_only_the_first)
        plan(TRIP, **options)
    assert plan(None, **options).ok
    assert not caplog.records


def test_one_store_serves_sync_and_async_and_gives_back_what_it_was_given(store, towns, caplog):
    config = {"configurable": {"thread_id": uuid.uuid4().hex}}
    with open_store(store) as saver:
        graph = build_graph(checkpointer=saver, data=towns)

        async def run():
            output = await graph.ainvoke({"request": TRIP}, config)
            return output["result"], [state async for state in graph.aget_state_history(config)]

        result, history = asyncio.run(run())
        assert graph.get_state(config).values["result"] == result == history[0].values["result"]
    assert not caplog.records


def test_no_checkpoint_holds_the_key_even_if_the_server_echoes_it(tmp_path, towns):
    options = {"data": towns, "model": "scripted", "store": tmp_path / "threads.sqlite"}
    with ModelServer(cooperative) as server, server.in_environment():
        assert plan("1 day in Alderby from 3 May 2027", thread="a", **options).usage.total.calls
        server.script = lambda asked: error(401, f"Incorrect API key: {KEY}")
        with pytest.raises(ServiceError):
            plan(TRIP, thread="b", **options)
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert b"scripted" in stored and KEY.encode() not in stored


def test_a_question_waits_in_the_default_store(tmp_path, towns, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.delenv("TRIFLOW_STORE", raising=False)
    asked = triflow("plan", "2 days in Birchley", "--thread", "a", "--data", towns, "--json")
    assert (asked.status, asked.json["status"]) == (1, "needs_input")
    assert triflow("plan", "--thread", "a", "--json").json["questions"] == asked.json["questions"]
    assert triflow("plan", "4 May 2027", "--thread", "a", "--json").json["request"]["destinations"] == ["Birchley"]
    assert (tmp_path / "triflow" / "threads.sqlite").is_file()


def test_a_file_that_is_no_store_is_refused_and_left_alone(tmp_path, towns):
    (notes := tmp_path / "notes.txt").write_text("not a database, but long enough to have a header" * 9)
    for path in (notes, tmp_path / towns):
        before = path.read_bytes()
        outcome = triflow("plan", TRIP, "--data", towns, "--thread", "a", "--store", path)
        assert (outcome.status, "store of threads" in outcome.err, path.read_bytes()) == (2, True, before)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--thread", "unheard", "--store", "threads.sqlite"], "no thread called 'unheard'"),
        ([TRIP, "--store", "threads.sqlite"], "name a thread"),
        ([TRIP, "--thread", "a", "--store", "mysql://127.0.0.1/trips"], "not a mysql://"),
    ],
)
def test_bad_thread_options_exit_2(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = triflow("plan", *arguments)
    assert (outcome.status, cause in outcome.err) == (2, True)


def test_postgres_without_its_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(InputError, match=r"triflow-graph\[postgres\]"), open_store("postgresql://127.0.0.1/trips"):
        pass
