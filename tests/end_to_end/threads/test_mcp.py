"""Both graphs as tools of LangGraph's server, called by a real MCP client over loopback."""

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


def test_both_graphs_are_offered_with_their_fields(address):
    tools = {tool.name: tool.input_schema["properties"] for tool in ask(address, lambda c: c.list_tools()).tools}
    assert tools["check"].keys() == {"plan", "request", "fix"}
    assert tools["triflow"]["request"]["type"] == "string"


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("check", {"plan": "Monday 3 May 2027, Helsinki\n- 10:00 Ateneum"}, "Ateneum is closed on Monday 3 May"),
        ("check", {"plan": "Tuesday 4 May 2027, Helsinki\n- 20:00 Ateneum", "fix": True}, "Moved Ateneum from 20:00"),
        ("triflow", {"request": "One day in Helsinki on 4 May 2027"}, "1 day in Helsinki"),
    ],
)
def test_an_assistant_can_check_fix_and_plan(address, tool, arguments, words):
    reply = ask(address, lambda client: client.call_tool(tool, arguments))
    assert not reply.is_error and words in reply.content[0].text


def test_an_empty_plan_is_an_error(address):
    assert ask(address, lambda client: client.call_tool("check", {"plan": ""})).is_error
