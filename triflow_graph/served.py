"""The graphs that LangGraph's server loads, and what their clients may not do."""

import os
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any, TypeVar, cast

from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command
from pydantic import BaseModel, ValidationError

from triflow_graph.check_graph import CheckGraph, wire_check
from triflow_graph.domain.dialogue import Reading
from triflow_graph.domain.result import Result
from triflow_graph.errors import InputError, ServiceError, describe
from triflow_graph.export.digest import digest
from triflow_graph.export.wording import printable
from triflow_graph.graph import TripGraph, wire
from triflow_graph.runtime.binder import Binder
from triflow_graph.settings import MODEL_SETTINGS, Settings, Setup
from triflow_graph.solver.draft import Draft
from triflow_graph.text.lists import joined

Graph = TypeVar("Graph")

_MCP_HEADER = "mcp-protocol-version"
_EDITABLE = ("request", "messages", "plan", "fix", "reading", "draft")
# A paused run's reading and draft may be edited. Whatever they hold is checked before it becomes a plan.
_TYPES: dict[str, type[BaseModel]] = {"reading": Reading, "draft": Draft}


def _listed(variable: str) -> set[str]:
    return {name.strip() for name in os.environ.get(variable, "").split(",")} - {""}


def _refuse_state(values: Any) -> None:
    if values and not (isinstance(values, Mapping) and values.keys() <= {*_EDITABLE}):
        raise InputError(f"A client may set only {joined(_EDITABLE)}, not the rest of the state.")
    for name in _TYPES.keys() & dict(values or {}):
        try:
            _TYPES[name].model_validate(values[name])
        except ValidationError as error:
            raise InputError(f"The {name} cannot be used: {describe(error)}.") from error


def _refuse_steering(given: Any) -> None:
    if isinstance(given, Command):
        if given.goto:
            raise InputError("A client may answer a question with `resume`, but may not jump to a node.")
        _refuse_state(dict(given.update) if isinstance(given.update, list | tuple) else given.update)


def _is_an_mcp_call(config: Mapping[str, Any] | None) -> bool:
    """`langgraph.json` has the server pass on the header with which an MCP client states its version."""
    return _MCP_HEADER in (config or {}).get("configurable", {})


async def _for_an_assistant(chunks: AsyncIterator[Any]) -> AsyncIterator[Any]:
    """The server's reply to an MCP call is the last state as text, or else the class name of the error, and no more."""
    try:
        async for chunk in chunks:
            is_state = isinstance(chunk, tuple) and chunk[-2] == "values"
            result = chunk[-1].get("result") if is_state else None
            yield (*chunk[:-1], {"result": digest(Result.model_validate(result))}) if result else chunk
    except (InputError, ServiceError) as error:
        raise type(printable(str(error)), (InputError,), {})(str(error)) from error


class _Guarded(CompiledStateGraph[Any, Any, Any, Any]):
    """The input schema filters plain input. Commands and state edits go round it, so they are checked here."""

    def stream(self, input: Any, *args: Any, **kwargs: Any) -> Any:
        _refuse_steering(input)
        return super().stream(input, *args, **kwargs)

    def astream(self, input: Any, *args: Any, **kwargs: Any) -> Any:
        _refuse_steering(input)
        chunks = super().astream(input, *args, **kwargs)
        return _for_an_assistant(chunks) if _is_an_mcp_call(args[0] if args else kwargs.get("config")) else chunks

    def bulk_update_state(self, config: Any, supersteps: Sequence[Sequence[Any]]) -> Any:
        for update in (update for step in supersteps for update in step):
            _refuse_state(update[0])
        return super().bulk_update_state(config, supersteps)

    async def abulk_update_state(self, config: Any, supersteps: Sequence[Sequence[Any]]) -> Any:
        for update in (update for step in supersteps for update in step):
            _refuse_state(update[0])
        return await super().abulk_update_state(config, supersteps)


def serve(**options: Any) -> TripGraph:
    """The planning graph under the operator's TRIFLOW_* variables. `options` are those of `plan`.

    No setting names an endpoint or a key, so a client cannot.
    """
    return _guarded(wire(_binder(options)))


def serve_check(**options: Any) -> CheckGraph:
    """The same for the graph that checks a plan."""
    return _guarded(wire_check(_binder(options)))


def _guarded(wired: Graph) -> Graph:
    cast(Any, wired).__class__ = _Guarded  # compile() cannot be asked for a subclass
    return wired


def _binder(options: Mapping[str, Any]) -> Binder:
    defaults = Setup.of(**{"data": os.environ.get("TRIFLOW_DATA") or None, **options})
    models = {*(getattr(defaults.settings, name) for name in MODEL_SETTINGS), *_listed("TRIFLOW_ALLOWED_MODELS")}
    allowed = {
        "data": ("TRIFLOW_ALLOWED_PACKS", {defaults.settings.data, *_listed("TRIFLOW_ALLOWED_PACKS")}),
        **dict.fromkeys(MODEL_SETTINGS, ("TRIFLOW_ALLOWED_MODELS", models)),
    }
    may_fetch = defaults.settings.fetch or os.environ.get("TRIFLOW_ALLOW_FETCH") == "1"
    may_ask = {*defaults.settings.live, *_listed("TRIFLOW_ALLOWED_LIVE")}

    def permit(settings: Settings) -> None:
        if barred := [name for name in settings.live if name not in may_ask]:
            raise InputError(
                f"This server does not ask for live {joined(barred)}. Its operator can list it in TRIFLOW_ALLOWED_LIVE."
            )
        if settings.fetch and not may_fetch:
            raise InputError("This server does not download cities. Its operator can set TRIFLOW_ALLOW_FETCH=1.")
        # Names are compared as text, so a refusal says nothing of which files exist.
        for name, (variable, values) in allowed.items():
            if (value := getattr(settings, name)) and value not in values:
                raise InputError(
                    f"This server does not allow that {name} setting. Its operator can list it in {variable}."
                )
        for name in ("max_calls", "max_tokens", "max_seconds", "tool_seconds"):
            if (cap := getattr(defaults.settings, name)) is not None and getattr(settings, name) > cap:
                raise InputError(f"This server allows a {name} of at most {cap:g}.")

    return Binder(defaults, permit, as_json=True)


graph = serve()
check = serve_check()
