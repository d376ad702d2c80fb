"""Turns plain functions of state and run into LangGraph nodes, under the settings in force."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import ExitStack
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from langchain_core.messages import ToolMessage
from langchain_core.runnables import Runnable, RunnableConfig, RunnableLambda
from langchain_core.tools import BaseTool, StructuredTool
from langgraph.constants import CONFIG_KEY_CHECKPOINTER
from langgraph.prebuilt import ToolNode
from langgraph.runtime import Runtime, get_runtime
from langgraph.types import Command
from pydantic_core import to_jsonable_python

from triflow_graph.agents.llm.counting import counted_by
from triflow_graph.agents.llm.rater import SearchPlaces, search_results
from triflow_graph.domain.history import starting_from
from triflow_graph.domain.result import Result
from triflow_graph.domain.rows import LIVE_LOOKUPS, LiveLookup, Lookup
from triflow_graph.domain.trace import Stage
from triflow_graph.runtime.lookups import SENT_WITH_A_CALL, live_tool, lookup_tool
from triflow_graph.runtime.run import Run, last_result
from triflow_graph.settings import Settings, Setup
from triflow_graph.solver.deadline import time_limit
from triflow_graph.state import CheckState, TripState, Update

State = TypeVar("State", bound=TripState)

_NAMES = frozenset(Settings.model_fields)
_NESTED = "as_subgraph"  # kept among a turn's settings
_LONGEST_NOTE = 600
_MESSAGES = ("messages", "lookups", "searches")
_calling: ContextVar[tuple[TripState, Run]] = ContextVar("the run that calls a tool")


def _is_nested(config: RunnableConfig) -> bool:
    """Whether an entry node runs inside another graph."""
    return "|" in config.get("configurable", {}).get("checkpoint_ns", "")


def _own(given: Mapping[str, Any], remembered: Mapping[str, Any]) -> dict[str, Any]:
    """The settings among a call's values. In another graph, `model` is a name that is likely to be that graph's."""
    names = _NAMES - {"model"} if remembered.get(_NESTED) else _NAMES
    return {name: given[name] for name in given.keys() & names}


def _given(remembered: Mapping[str, Any], context: object, config: RunnableConfig) -> dict[str, Any]:
    """What this call sets, as JSON."""
    if isinstance(context, Setup):
        return {}
    settings = Settings.of(_own(config.get("configurable", {}), remembered)).model_dump(mode="json", exclude_unset=True)
    if isinstance(context, Settings):
        settings |= context.model_dump(mode="json", exclude_unset=True)
    return settings


def _earlier(setup: Setup, state: TripState) -> Result | None:
    if isinstance(state, CheckState):
        return state.saved
    latest = last_result(setup.parts, state) if state.revising else None
    return latest and starting_from(latest, state.reading.steer)


def _to_json(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value if name in _MESSAGES else to_jsonable_python(value) for name, value in values.items()}


@dataclass(frozen=True)
class Binder:
    """`permit` sees the settings of every step, wherever they came from, and raises to refuse them.

    With `as_json` the state is stored as JSON and parsed for each node. LangGraph's server needs that:
    it reads a thread's history without our types, and would turn each date into a list of numbers.
    """

    defaults: Setup
    permit: Callable[[Settings], None] | None = None
    as_json: bool = False

    def setup(self, remembered: Mapping[str, Any], context: object, config: RunnableConfig) -> Setup:
        if isinstance(context, Setup):
            setup = context
        else:
            setup = self.defaults.under(remembered).under(_own(config.get("configurable", {}), remembered))
            setup = setup.under(_own(context, remembered) if isinstance(context, Mapping) else context)
        if self.permit:
            self.permit(setup.settings)
        return setup

    def _run(self, state: TripState, context: object, config: RunnableConfig) -> Run:
        setup = self.setup(state.settings, context, config)
        earlier = _earlier(setup, state)
        # `plan` passes a whole Setup. It returns its questions, even inside a caller's checkpointed graph.
        on_thread = not isinstance(context, Setup) and bool(config.get("configurable", {}).get(CONFIG_KEY_CHECKPOINTER))
        setup = setup.following(earlier) if earlier else setup
        return Run(setup, state.usage, earlier, on_thread=on_thread, asked=state.asked)

    def _stored(self, update: Update) -> Update:
        return cast(Update, _to_json(update)) if self.as_json else update

    def stage(self, graph: Runnable[Any, Any]) -> Runnable[Any, Any]:
        return RunnableLambda(lambda state: _to_json(dict(state)), name="enter") | graph if self.as_json else graph

    def node(
        self, function: Callable[[State, Run], Update], stage: Stage | None, note: Callable[[Update], str] | None = None
    ) -> Callable[..., Update]:
        """What a node spends is added to the usage of `stage`. `note` words the update of a node that does not."""

        def node(state: Any, config: RunnableConfig, runtime: Runtime[Any]) -> Update:
            run = self._run(state, runtime.context, config)
            has_own_agents = run.parts.interpreter or run.parts.chooser or run.parts.critic
            with ExitStack() as stack:
                if has_own_agents:
                    stack.enter_context(counted_by(run.meter))
                if run.settings.max_seconds:
                    stack.enter_context(time_limit(run.meter.seconds_left))
                update = function(state, run)
            if stage:
                update["usage"] = run.added_to(update.get("usage", state.usage), stage)
            if note and "note" not in update:
                update["note"] = note(update)
            return self._stored(update)

        return node

    def entry(self, function: Callable[[State, Run], Update]) -> Callable[..., Update]:
        """A node that opens a turn. It is told the last turn's pack only, and notes what its own call sets."""

        def entry(state: Any, config: RunnableConfig, runtime: Runtime[Any]) -> Update:
            is_waiting = state.unanswered or state.reviewing
            carried = {name: value for name, value in state.settings.items() if name == "data" or is_waiting}
            if _is_nested(config):
                carried[_NESTED] = True
            opening = state.model_copy(update={"settings": carried, "revising": False, "saved": None})
            update = function(opening, self._run(opening, runtime.context, config))
            return self._stored(update | {"settings": carried | _given(carried, runtime.context, config)})

        return entry

    def router(self, function: Callable[[State, Run], Any]) -> Callable[..., Any]:
        """An edit to a paused run is routed too, and then there is no runtime."""

        def router(state: Any, config: RunnableConfig) -> Any:
            return function(state, self._run(state, getattr(get_runtime(), "context", None), config))

        router.__name__ = function.__name__
        return router

    def search_node(self) -> Runnable[Any, Any]:
        """The chooser's searches of the retrieved places, as one update. A bad call is answered with what is wrong."""

        def prepare(request: Any) -> None:
            _calling.set((request.state, self._run(request.state, request.runtime.context, request.runtime.config)))

        def search(**arguments: Any) -> tuple[str, str]:
            state, run = _calling.get()
            return search_results(run.guidebook(state), SearchPlaces(**arguments))

        tool = StructuredTool.from_function(
            search, name=SearchPlaces.__name__, args_schema=SearchPlaces, response_format="content_and_artifact"
        )
        return ToolNode([tool], name="search_places", **_around_calls("searches", prepare)) | RunnableLambda(_as_one)

    def tool_node(self, lookup: Lookup | LiveLookup) -> ToolNode:
        """A tool is shown its arguments but not the state, so the run is found on its behalf."""

        def prepare(request: Any) -> None:
            state = TripState.model_validate(
                {name: request.state[name] for name in SENT_WITH_A_CALL & request.state.keys()}
            )
            _calling.set((state, self._run(state, request.runtime.context, request.runtime.config)))

        build: Callable[..., BaseTool] = live_tool if lookup in LIVE_LOOKUPS else lookup_tool
        tool = build(lookup, _calling.get)
        return ToolNode([tool], name=lookup, handle_tool_errors=False, **_around_calls("lookups", prepare))


def _as_one(searches: Sequence[Command[Any]]) -> Update:
    """A tool node gives an update for each call, and a stream would show them as a list."""
    answers = [message for search in searches for message in cast(Any, search.update)["searches"]]
    notes = (message.artifact or "A search was malformed, and the chooser is told why." for message in answers)
    return {"searches": answers, "note": " ".join(notes)}


def _around_calls(key: str, prepare: Callable[[Any], None]) -> dict[str, Any]:
    """The keywords with which a tool node calls `prepare` before each tool, and notes its answer, kept under `key`."""

    def noted(message: ToolMessage) -> Command[Any]:
        return Command(update={key: [message], "note": str(message.content)[:_LONGEST_NOTE]})

    def call(request: Any, execute: Callable[[Any], Any]) -> Any:
        prepare(request)
        return noted(execute(request))

    async def call_async(request: Any, execute: Callable[[Any], Awaitable[Any]]) -> Any:
        prepare(request)
        return noted(await execute(request))

    return {"messages_key": key, "wrap_tool_call": call, "awrap_tool_call": call_async}
