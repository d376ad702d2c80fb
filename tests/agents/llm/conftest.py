import contextlib

import pytest

from support.model_server import ModelServer, cooperative
from triflow_graph.agents.llm import client


@pytest.fixture
def serve(monkeypatch):
    """Starts a scripted server, and points the environment at it."""
    monkeypatch.setattr(client, "_PAUSES", (0.01, 0.01))
    with contextlib.ExitStack() as stack:

        def start(script=cooperative):
            server = stack.enter_context(ModelServer(script))
            for name, value in server.environment.items():
                monkeypatch.setenv(name, value)
            return server

        yield start
