"""Calls a user's own LangChain tool, sync or async, within a time limit."""

import asyncio
from collections.abc import Iterable
from typing import Any

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_function

from triflow_graph.errors import InputError, ServiceError
from triflow_graph.text.lists import joined
from triflow_graph.tools.lookups.receipts import LOOKUPS
from triflow_graph.tools.scope import Scope
from triflow_graph.waiting import within

_NAMES = (*LOOKUPS, "weather")
_ARGUMENTS = ("cities", "start", "end", "people", "origin")


def by_lookup(tools: Iterable[BaseTool]) -> dict[str, BaseTool]:
    """Raises InputError for anything that no lookup could call."""
    if isinstance(tools, BaseTool | str) or not isinstance(tools, Iterable):
        raise InputError("Give `tools` as a list of LangChain tools.")
    found: dict[str, BaseTool] = {}
    for tool in tools:
        if not isinstance(tool, BaseTool):
            raise InputError(f"`tools` takes LangChain tools, not a {type(tool).__name__}. Decorate it with @tool.")
        if tool.name not in _NAMES:
            raise InputError(f"No lookup is called {tool.name!r}. Name the tool {joined(_NAMES, 'or')}.")
        if tool.name in found:
            raise InputError(f"Two tools are called {tool.name!r}.")
        if needed := [name for name in _required(tool) if name not in _ARGUMENTS]:
            raise InputError(f"The tool `{tool.name}` needs {joined(needed)}, but gets only {joined(_ARGUMENTS)}.")
        found[tool.name] = tool
    return found


def _required(tool: BaseTool) -> list[str]:
    return list(convert_to_openai_function(tool).get("parameters", {}).get("required", ()))


def _arguments(tool: BaseTool, scope: Scope) -> dict[str, Any]:
    """Those that the tool declares. One that is about cities or legs and takes no `origin` finds it in `cities`."""
    arguments = scope.arguments()
    if tool.name in ("cities", "flights", "distances") and "origin" not in tool.args:
        arguments["cities"] = list(scope.cities)
    if arguments["origin"] is None and "origin" in _required(tool):
        arguments["origin"] = ""
    return {name: value for name, value in arguments.items() if name in tool.args and value is not None}


def _failure(tool: BaseTool, error: Exception) -> ServiceError:
    cause = " ".join(str(error).split())[:300].rstrip(".")
    return ServiceError(f"The tool `{tool.name}` failed with {type(error).__name__}{': ' if cause else ''}{cause}.")


def _stall(tool: BaseTool, seconds: float) -> ServiceError:
    return ServiceError(f"The tool `{tool.name}` gave no answer within {seconds:g} s. `tool_seconds` allows longer.")


def call(tool: BaseTool, scope: Scope, seconds: float) -> object:
    """What the tool returns. Raises ServiceError if it fails or stalls."""
    arguments = _arguments(tool, scope)

    def run() -> object:
        try:
            if is_async(tool) and getattr(tool, "func", None) is None:
                return asyncio.run(tool.ainvoke(arguments))
            return tool.invoke(arguments)
        except Exception as error:
            raise _failure(tool, error) from error

    try:
        return within(seconds, run)
    except TimeoutError:
        raise _stall(tool, seconds) from None


def is_async(tool: BaseTool) -> bool:
    if hasattr(tool, "coroutine"):
        return tool.coroutine is not None
    return type(tool)._arun is not BaseTool._arun


async def call_async(tool: BaseTool, scope: Scope, seconds: float) -> object:
    """On the caller's event loop, to which the tool's own clients may be tied."""
    limit = asyncio.timeout(seconds)
    try:
        async with limit:
            return await tool.ainvoke(_arguments(tool, scope))
    except Exception as error:
        raise (_stall(tool, seconds) if limit.expired() else _failure(tool, error)) from error
