import pytest

from support.live_services import live_services
from triflow_graph.tools.services import http


@pytest.fixture
def services(monkeypatch):
    monkeypatch.setattr(http, "_replies", {})  # a port may come round again
    with live_services() as (services, environment):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        yield services
