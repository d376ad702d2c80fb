"""The tool behind each tool node. It asks the user's own tool of that name, or else the pack."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool

from triflow_graph.domain.rows import Lookup
from triflow_graph.domain.world import World
from triflow_graph.errors import InputError
from triflow_graph.runtime.run import Run
from triflow_graph.state import TripState
from triflow_graph.text.lists import counted
from triflow_graph.tools.lookups import own_tools
from triflow_graph.tools.lookups.receipts import DESCRIPTIONS, Receipt
from triflow_graph.tools.scope import Scope

SENT_WITH_A_CALL = frozenset({"settings", "own_tools", "receipts"})  # the part of the state that a tool node needs

_ARGUMENTS = {
    "type": "object",
    "properties": {
        "cities": {"type": "array", "items": {"type": "string"}},
        "start": {"type": "string", "format": "date"},
        "end": {"type": "string", "format": "date"},
        "people": {"type": "integer"},
        "origin": {"type": ["string", "null"]},
    },
}


def look_up(lookup: Lookup, scope: Scope, state: TripState, run: Run) -> Receipt:
    """Raises ServiceError if a user's tool fails, stalls or returns something else than rows."""
    if tool := run.parts.tools.get(lookup):
        return _kept(lookup, own_tools.call(tool, scope, _patience(run)), scope, state, run)
    if lookup in state.own_tools:
        raise InputError(f"This run began with a tool of your own for `{lookup}`. Give it again, with tools=[...].")
    return Receipt(lookup=lookup, scope=scope)


def _patience(run: Run) -> float:
    return min(run.settings.tool_seconds, run.settings.max_seconds or run.settings.tool_seconds)


def _kept(lookup: Lookup, answer: object, scope: Scope, state: TripState, run: Run) -> Receipt:
    from triflow_graph.tools.lookups.own_rows import read_rows  # the importer is slow to load

    return Receipt(
        lookup=lookup, scope=scope, from_pack=False, kept=read_rows(lookup, answer, scope, run.cities(state))
    )


def lookup_tool(lookup: Lookup, calling: Callable[[], tuple[TripState, Run]]) -> BaseTool:
    """Its message is a line for people, and its artifact the receipt."""

    def reply(receipt: Receipt, run: Run) -> tuple[str, dict[str, Any]]:
        rows, source = (
            counted(receipt.count(run.pack, run.policy), "row"),
            "the pack" if receipt.from_pack else "your own tool",
        )
        return f"{rows} of {lookup} for {', '.join(receipt.scope.stopovers)}, from {source}", receipt.model_dump(
            mode="json"
        )

    def call(**arguments: Any) -> tuple[str, dict[str, Any]]:
        state, run = calling()
        return reply(look_up(lookup, Scope.from_arguments(arguments), state, run), run)

    async def call_async(**arguments: Any) -> tuple[str, dict[str, Any]]:
        state, run = calling()
        tool, scope = run.parts.tools.get(lookup), Scope.from_arguments(arguments)
        if tool is None or not own_tools.is_async(tool):
            return await asyncio.to_thread(call, **arguments)
        answer = await own_tools.call_async(tool, scope, _patience(run))
        return await asyncio.to_thread(lambda: reply(_kept(lookup, answer, scope, state, run), run))

    return StructuredTool(
        func=call,
        coroutine=call_async,
        name=lookup,
        description=DESCRIPTIONS[lookup],
        args_schema=_ARGUMENTS,
        response_format="content_and_artifact",
    )


def remarks_on(receipts: Sequence[Receipt], world: World) -> Iterator[str]:
    """What the traveller should know of the rows that came from tools."""
    for receipt in receipts:
        if (kept := receipt.kept) is None:
            continue
        name, rows = f"the tool `{kept.lookup}`", [*kept.cities, *kept.places, *kept.legs]
        yield from kept.remarks
        ids = [place.id for place in kept.places] + [leg.id for leg in kept.legs]
        faults = Counter(map(world.set_aside.get, ids))
        yield from (f"Set aside {counted(n, 'row')} from {name}: {cause}." for cause, n in faults.items() if cause)
        if not rows and not kept.remarks and (kept.lookup not in ("flights", "distances") or len(kept.asked) > 1):
            yield f"Nothing for this trip came from {name}."
        if rows and not kept.first <= receipt.scope.first <= receipt.scope.last <= kept.last:
            yield f"The rows from {name} are those that it gave for {kept.first} to {kept.last}."
