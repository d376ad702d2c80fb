"""The tool behind each tool node. It asks the user's own tool of that name, or else the pack."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from langchain_core.tools import BaseTool, StructuredTool

from triflow_graph.domain.rows import KeptRows, LiveLookup, Lookup
from triflow_graph.domain.world import World
from triflow_graph.errors import InputError
from triflow_graph.runtime.live import ask_live, live_remarks
from triflow_graph.runtime.run import Run
from triflow_graph.state import TripState
from triflow_graph.text.lists import counted
from triflow_graph.tools.lookups import own_tools
from triflow_graph.tools.lookups.receipts import DESCRIPTIONS, Receipt, live_receipt
from triflow_graph.tools.scope import Scope

if TYPE_CHECKING:
    from triflow_graph.tools.live.query import LiveQuery

SENT_WITH_A_CALL = frozenset({"settings", "own_tools", "receipts", "usage"})  # what a tool node needs of the state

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
        return _kept(lookup, own_tools.call(tool, scope, run.patience), scope, state, run)
    _refuse_a_lost_tool(lookup, state)
    return Receipt(lookup=lookup, scope=scope)


def _refuse_a_lost_tool(lookup: str, state: TripState) -> None:
    if lookup in state.own_tools:
        raise InputError(f"This run began with a tool of your own for `{lookup}`. Give it again, with tools=[...].")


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
        answer = await own_tools.call_async(tool, scope, run.patience)
        return await asyncio.to_thread(lambda: reply(_kept(lookup, answer, scope, state, run), run))

    return _tool(lookup, call, call_async, _ARGUMENTS)


def live_tool(lookup: LiveLookup, calling: Callable[[], tuple[TripState, Run]]) -> BaseTool:
    """It asks a live service, or the user's own `weather` tool. Its arguments are a `LiveQuery`."""

    def reply(kept: KeptRows, scope: Scope, run: Run) -> tuple[str, dict[str, Any]]:
        receipt = live_receipt(kept, scope)
        rows = counted(receipt.count(run.pack, run.policy), "row")
        return " ".join((f"{kept.source.attribution}: {rows}.", *kept.remarks)), receipt.model_dump(mode="json")

    def call(**arguments: Any) -> tuple[str, dict[str, Any]]:
        (state, run), query = calling(), _query(arguments)
        if tool := run.parts.tools.get(lookup):
            return reply(_own_weather(own_tools.call(tool, query.scope, run.patience), query), query.scope, run)
        _refuse_a_lost_tool(lookup, state)
        return reply(ask_live(lookup, query, run.patience, run), query.scope, run)

    async def call_async(**arguments: Any) -> tuple[str, dict[str, Any]]:
        (_, run), query = calling(), _query(arguments)
        tool = run.parts.tools.get(lookup)
        if tool is None or not own_tools.is_async(tool):
            return await asyncio.to_thread(call, **arguments)
        answer = await own_tools.call_async(tool, query.scope, run.patience)
        return await asyncio.to_thread(lambda: reply(_own_weather(answer, query), query.scope, run))

    return _tool(lookup, call, call_async, {"type": "object", "properties": {}})


def _query(arguments: dict[str, Any]) -> "LiveQuery":
    from triflow_graph.tools.live.query import LiveQuery

    return LiveQuery.model_validate(arguments)


def _own_weather(answer: object, query: "LiveQuery") -> KeptRows:
    from triflow_graph.tools.live.own_weather import read_weather  # the importer is slow to load

    return read_weather(answer, query)


def _tool(name: str, call: Callable[..., Any], call_async: Callable[..., Any], schema: dict[str, Any]) -> BaseTool:
    return StructuredTool(
        func=call,
        coroutine=call_async,
        name=name,
        description=DESCRIPTIONS[name],
        args_schema=schema,
        response_format="content_and_artifact",
    )


def remarks_on(receipts: Sequence[Receipt], world: World, *, has_plan: bool) -> Iterator[str]:
    """What the traveller should know of the rows that came from tools."""
    for receipt in receipts:
        if (kept := receipt.kept) is None:
            continue
        if receipt.is_live:
            yield from live_remarks(kept, receipt.scope, has_plan=has_plan)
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
