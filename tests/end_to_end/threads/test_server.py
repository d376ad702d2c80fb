"""The graph on LangGraph's real development server, driven over loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import httpx
import pytest
from langgraph_sdk import get_sync_client

from support.needs import need
from support.towns import TOWNS, TRIP, write_towns

pytestmark = pytest.mark.xdist_group("server")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="module")
def client(folder, towns):
    need(find_spec("langgraph_api"), "the studio extra is not installed")
    shutil.copy(Path(__file__).parents[3] / "langgraph.json", folder)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "langgraph_cli", "dev", "--no-browser", "--no-reload"]
    command += ["--host", "127.0.0.1", "--port", str(port), "--n-jobs-per-worker", "20"]
    variables = {"TRIFLOW_DATA": towns, "TRIFLOW_ALLOWED_PACKS": str(write_towns(folder / "listed.pack"))}
    with (folder / "log").open("w") as log:
        server = subprocess.Popen(
            command, cwd=folder, env=os.environ | variables, stdout=log, stderr=log, start_new_session=True
        )
    try:
        url, deadline = f"http://127.0.0.1:{port}", time.monotonic() + 180
        while not _answers(url):
            assert server.poll() is None and time.monotonic() < deadline, (folder / "log").read_text()
            time.sleep(0.25)
        with get_sync_client(url=url, api_key=None) as connected:
            yield connected
    finally:
        if server.poll() is None:
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def _answers(url):
    try:
        return httpx.get(f"{url}/ok", trust_env=False).is_success
    except httpx.TransportError:
        return False


@pytest.fixture
def thread(client):
    return client.threads.create()["thread_id"]


@pytest.fixture(scope="module")
def assistant(client):
    return client.assistants.search(graph_id="triflow")[0]["assistant_id"]


def say(text):
    return {"messages": [{"role": "user", "content": text}]}


def test_the_form_is_one_text_field_and_every_setting_is_described(client, assistant):
    schemas = client.assistants.get_schemas(assistant)
    form, settings = schemas["input_schema"]["properties"], schemas["context_schema"]["properties"]
    assert (list(form), form["request"]["type"]) == (["request", "messages"], "string")
    assert {"model", "planning_temperature", "max_rounds", "policy", "data"} <= settings.keys()
    assert all(setting["description"] for setting in settings.values())
    assert "result" in schemas["output_schema"]["properties"]
    assert "messages" in schemas["state_schema"]["properties"]


def test_the_drawing_shows_stages_tools_and_loops(client, assistant):
    drawing = client.assistants.get_graph(assistant, xray=True)
    nodes, edges = {node["id"] for node in drawing["nodes"]}, {(e["source"], e["target"]) for e in drawing["edges"]}
    assert {"retrieval:flights", "retrieval:lodging", "planning:suggest_route", "governance:report", "ask"} <= nodes
    assert ("planning:validate_meals", "planning:suggest_meals") in edges
    assert ("governance:accept_or_refuse", "governance:report") in edges


def test_a_streamed_run_has_small_updates(client, thread):
    parts = client.runs.stream(thread, "triflow", input={"request": TRIP}, stream_mode="updates", stream_subgraphs=True)
    updates = [
        (node, update) for part in parts if part.event.startswith("updates") for node, update in part.data.items()
    ]
    stages = [node for node, _ in updates if node in ("begin", "retrieval", "planning", "governance", "answer")]
    assert stages == ["begin", "retrieval", "planning", "governance", "answer"]
    assert max(len(json.dumps(update)) for node, update in updates if node not in stages) < 6500
    assert updates[-1][1]["result"]["status"] == "planned"


def test_a_question_interrupts_and_its_answer_resumes(client, thread, folder):
    paused = client.runs.wait(thread, "triflow", input={"request": "Two of us want 2 days in Birchley"})
    assert "?" in paused["__interrupt__"][0]["value"]
    result = client.runs.wait(thread, "triflow", command={"resume": "from 4 May 2027"})["result"]
    assert (result["status"], result["request"]["start"], result["request"]["people"]) == ("planned", "2027-05-04", 2)
    assert client.threads.get_state(thread)["values"]["result"] == result
    assert "eserializ" not in (folder / "log").read_text()


def test_chat_asks_plans_and_revises(client, thread):
    asked = client.runs.wait(thread, "triflow", input=say("Two of us want 2 days in Birchley"))
    assert "?" in asked["messages"][-1]["content"]
    planned = client.runs.wait(thread, "triflow", input=say("from 4 May 2027"))
    assert "Day 2" in planned["messages"][-1]["content"]
    revised = client.runs.wait(thread, "triflow", input=say("one more day"))
    assert "Day 3" in revised["messages"][-1]["content"]
    assert revised["result"]["changes"]


def test_a_fork_replays_or_takes_another_request(client, thread):
    first = client.runs.wait(thread, "triflow", input={"request": TRIP})["result"]
    before = {state["next"][0]: state["checkpoint"] for state in client.threads.get_history(thread) if state["next"]}
    replayed = client.runs.wait(thread, "triflow", checkpoint=before["planning"])["result"]
    assert replayed["itinerary"] == first["itinerary"]
    edit = {"request": "2 days in Cedarton from 4 May 2027"}
    fork = client.threads.update_state(thread, edit, checkpoint=before["retrieval"])["checkpoint"]
    assert client.runs.wait(thread, "triflow", checkpoint=fork)["result"]["request"]["destinations"] == ["Cedarton"]
    assert client.threads.get_state(thread, checkpoint=before["answer"])["values"]["asked"] == TRIP


def test_twenty_runs_at_once_keep_to_their_own_trips(client):
    def run(n):
        text = f"1 day in {[*TOWNS][n % 3]} from {n + 1} May 2027, {n + 2} people"
        thread, policy = client.threads.create()["thread_id"], ("realistic", "triptailor")[n % 2]
        result = client.runs.wait(thread, "triflow", input={"request": text}, context={"policy": policy})["result"]
        (day,) = result["itinerary"]["days"]
        tickets = {item["cost"] for item in day["items"] if item["kind"] == "visit"}
        return day["date"], {item["city"] for item in day["items"]}, tickets, result["policy"] == policy

    with ThreadPoolExecutor(20) as pool:
        found = list(pool.map(run, range(20)))
    assert found == [(f"2027-05-{n + 1:02}", {[*TOWNS][n % 3]}, {10 * (n + 2)}, True) for n in range(20)]


def test_only_listed_packs_and_models_are_taken(client, thread, folder):
    unlisted = str(write_towns(folder / "unlisted.pack"))
    for given in ({"context": {"data": unlisted}}, {"config": {"configurable": {"data": unlisted}}}):
        with pytest.raises(Exception, match="TRIFLOW_ALLOWED_PACKS"):
            client.runs.wait(thread, "triflow", input={"request": TRIP}, **given)
    with pytest.raises(Exception, match="TRIFLOW_ALLOWED_MODELS"):
        client.runs.wait(thread, "triflow", input={"request": TRIP}, context={"model": "unlisted"})
    context = {"data": str(folder / "listed.pack"), "model": None, "today": ""}
    assert client.runs.wait(thread, "triflow", input={"request": TRIP}, context=context)["result"]["itinerary"]


def test_a_client_is_offered_no_webhook(client):
    schemas = client.http.get("/openapi.json")["components"]["schemas"]
    assert "input" in schemas["RunCreateStateful"]["properties"]
    assert "webhook" not in schemas["RunCreateStateful"]["properties"]


def test_a_client_cannot_set_state(client, thread):
    planted = {"halt": {"status": "infeasible", "reason": "planted"}, "settings": {"policy": "triptailor"}}
    result = client.runs.wait(thread, "triflow", input={"request": TRIP, **planted})["result"]
    assert (result["status"], result["policy"]) == ("planned", "realistic")
    for command in ({"update": planted}, {"goto": "answer"}):
        with pytest.raises(Exception, match="A client may"):
            client.runs.wait(thread, "triflow", command=command)
    with pytest.raises(Exception, match="A client may"):
        client.threads.update_state(thread, planted)
    assert client.threads.get_state(thread)["values"]["result"] == result


def test_a_client_edits_the_draft_of_a_paused_run(client, thread):
    client.runs.wait(
        thread, "triflow", input={"request": TRIP}, context={"max_rounds": 0}, interrupt_before=["governance"]
    )
    draft = client.threads.get_state(thread)["values"]["draft"]
    with pytest.raises(Exception, match="The draft cannot be used"):
        client.threads.update_state(thread, {"draft": {"stays": "none"}})
    draft["stays"][0]["days"] = [[stop for stop in day if stop["meal"]] for day in draft["stays"][0]["days"]]
    client.threads.update_state(thread, {"draft": draft})
    days = client.runs.wait(thread, "triflow", input=None)["result"]["itinerary"]["days"]
    assert "visit" not in {item["kind"] for day in days for item in day["items"]}


def test_a_thread_is_steered_brought_up_to_the_present_and_given_a_plan_to_check(client, thread):
    def send(text, **context):
        return client.runs.wait(thread, "triflow", input=say(text), context=context or None)["result"]

    send("Two days in Alderby from 3 May 2027")
    offered = send("show me two other hotels")["alternatives"]
    assert send("take the second")["itinerary"] == offered[1]["itinerary"]
    late = send("we are at Fern Park and running late", now="2027-05-04T14:00")
    assert (late["status"], late["request"]["progress"]["position"]["name"]) == ("planned", "Alderby Fern Park")
    assert send("undo")["itinerary"] == offered[1]["itinerary"]
    assert send("Tuesday 4 May 2027, Alderby\n- 21:00 Alderby Art Museum")["status"] == "violations"
    assert send("fix it")["status"] == "planned"
