"""TriFlow: a trip request in plain words becomes an itinerary that is checked."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from triflow_graph.domain import exporter

if TYPE_CHECKING:
    from triflow_graph.api import build_graph, plan
    from triflow_graph.checking_api import check
    from triflow_graph.domain.policy import Policy
    from triflow_graph.domain.request import Request
    from triflow_graph.domain.result import Result
    from triflow_graph.errors import InputError, ServiceError, TriFlowError
    from triflow_graph.persistence import open_store
    from triflow_graph.revising import revise
    from triflow_graph.settings import Settings
    from triflow_graph.tools.lookups.pack_tools import lookup_tools

__all__ = [
    "InputError",
    "Policy",
    "Request",
    "Result",
    "ServiceError",
    "Settings",
    "TriFlowError",
    "build_graph",
    "check",
    "lookup_tools",
    "open_store",
    "plan",
    "revise",
]

# Loaded on first use: LangGraph takes a second to import, which `triflow --help` should not pay.
_HOMES = {
    "check": "checking_api",
    "lookup_tools": "tools.lookups.pack_tools",
    "open_store": "persistence",
    "revise": "revising",
    "InputError": "errors",
    "Policy": "domain.policy",
    "Request": "domain.request",
    "Result": "domain.result",
    "ServiceError": "errors",
    "Settings": "settings",
    "TriFlowError": "errors",
}


def _exporter() -> exporter.Exporter:
    from triflow_graph.export import files

    return files


exporter.provide(_exporter)


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return __all__
