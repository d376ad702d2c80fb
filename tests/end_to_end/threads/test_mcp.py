"""Both graphs as tools of LangGraph's server, called by a real MCP client over loopback."""

import ast
import asyncio
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

from support.needs import need

pytestmark = pytest.mark.xdist_group("mcp")


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    need(find_spec("langgraph_api") and find_spec("mcp"), "the studio extra or the mcp client is not installed")
    folder = tmp_path_factory.mktemp("mcp")
    shutil.copy(Path(__file__).parents[3] / "langgraph.json", folder)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    options = f"dev --no-browser --no-reload --host 127.0.0.1 --port {port}".split()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        [sys.executable, "-m", "langgraph_cli", *options], cwd=folder, process_group=0, **quiet
    ) as run:
        try:
            _wait_for(port, run)
            yield f"http://127.0.0.1:{port}/mcp"
        finally:
            if run.poll() is None:
                os.killpg(run.pid, signal.SIGKILL)


def _wait_for(port, server):
    for _ in range(720):
        assert server.poll() is None, "the server stopped"
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.25)
    pytest.fail("the server did not start")


def ask(address, question):
    from mcp import ClientSession
    from mcp.client.streamable_http import streamable_http_client

    async def session():
        async with streamable_http_client(address) as streams, ClientSession(*streams[:2]) as client:
            await client.initialize()
            return await question(client)

    return asyncio.run(session())


def call(address, tool, **arguments):
    reply = ask(address, lambda client: client.call_tool(tool, arguments))
    assert not reply.is_error and len(reply.content[0].text) < 3000
    return ast.literal_eval(reply.content[0].text)["result"]


def test_both_graphs_are_offered_with_their_fields_and_what_they_are_for(address):
    tools = {tool.name: tool for tool in ask(address, lambda client: client.list_tools()).tools}
    assert tools["check"].input_schema["properties"].keys() == {"plan", "request", "fix"}
    assert tools["triflow"].input_schema["properties"]["request"]["type"] == "string"
    assert "Plans a trip" in tools["triflow"].description and "Checks an itinerary" in tools["check"].description


def test_a_plan_comes_back_with_a_line_for_each_day(address):
    result = call(address, "triflow", request="Three days in Helsinki from 4 May 2027, two of us")
    assert (result["status"], [day[:14] for day in result["days"]][::2]) == (
        "planned",
        ["Tue 2027-05-04", "Thu 2027-05-06"],
    )
    assert "EUR" in result["total"] and "night at" in result["days"][0]


def test_a_question_is_a_reply_and_not_a_pause(address):
    result = call(address, "triflow", request="Two days in Helsinki")
    assert result["status"] == "needs_input" and "?" in result["message"]


def test_a_check_names_the_fault_and_a_fix_gives_the_new_plan(address):
    checked = call(address, "check", plan="Monday 3 May 2027, Helsinki\n- 10:00 Ateneum")
    assert checked["status"] == "violations" and "Ateneum is closed on Monday 3 May" in checked["failed"][0]
    fixed = call(address, "check", plan="Tuesday 4 May 2027, Helsinki\n- 20:00 Ateneum", fix=True)
    assert fixed["changes"][0].startswith("Moved Ateneum from 20:00") and "failed" not in fixed


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("check", {"plan": ""}, "The plan is empty"),
        ("triflow", {"request": "Helsinki on 30 February 2027"}, "February"),
    ],
)
def test_an_error_names_its_cause(address, tool, arguments, cause):
    reply = ask(address, lambda client: client.call_tool(tool, arguments))
    assert reply.is_error and cause in reply.content[0].text


def test_any_other_client_still_gets_the_whole_result(address):
    from langgraph_sdk import get_sync_client

    client = get_sync_client(url=address.removesuffix("/mcp"))
    output = client.runs.wait(None, "triflow", input={"request": "One day in Helsinki on 4 May 2027"})
    assert output["result"]["itinerary"]["days"][0]["date"] == "2027-05-04"
