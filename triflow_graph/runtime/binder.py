"""Turns plain functions of state and run into LangGraph nodes, under the settings in force."""

from collections.abc import Awaitable, Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from langchain_core.runnables import Runnable, RunnableConfig, RunnableLambda
from langgraph.constants import CONFIG_KEY_CHECKPOINTER
from langgraph.prebuilt import ToolNode
from langgraph.runtime import Runtime
from pydantic_core import to_jsonable_python

from triflow_graph.domain.result import Result
from triflow_graph.domain.rows import Lookup
from triflow_graph.domain.trace import Stage
from triflow_graph.runtime.lookups import SENT_WITH_A_CALL, lookup_tool
from triflow_graph.runtime.run import Run, last_result
from triflow_graph.settings import Settings, Setup
from triflow_graph.state import CheckState, TripState, Update

State = TypeVar("State", bound=TripState)

_NAMES = frozenset(Settings.model_fields)
_calling: ContextVar[tuple[TripState, Run]] = ContextVar("the run that calls a tool")


def _configured(config: RunnableConfig) -> dict[str, Any]:
    configurable = config.get("configurable", {})
    return {name: configurable[name] for name in configurable.keys() & _NAMES}


def _given(context: object, config: RunnableConfig) -> dict[str, Any]:
    """What this call sets, as JSON."""
    if isinstance(context, Setup):
        return {}
    settings = Settings.of(_configured(config)).model_dump(mode="json", exclude_unset=True)
    if isinstance(context, Settings):
        settings |= context.model_dump(mode="json", exclude_unset=True)
    return settings


def _earlier(setup: Setup, state: TripState) -> Result | None:
    if isinstance(state, CheckState):
        return state.saved
    return last_result(setup.parts, state) if state.revising else None


def _to_json(values: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: value if name in ("messages", "lookups") else to_jsonable_python(value) for name, value in values.items()
    }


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
            setup = self.defaults.under(remembered).under(_configured(config)).under(context)
        if self.permit:
            self.permit(setup.settings)
        return setup

    def _run(self, state: TripState, context: object, config: RunnableConfig) -> Run:
        setup = self.setup(state.settings, context, config)
        earlier = _earlier(setup, state)
        # `plan` passes a whole Setup. It returns its questions, even inside a caller's checkpointed graph.
        on_thread = not isinstance(context, Setup) and bool(config.get("configurable", {}).get(CONFIG_KEY_CHECKPOINTER))
        return Run(setup.following(earlier) if earlier else setup, state.usage, earlier, on_thread=on_thread)

    def _stored(self, update: Update) -> Update:
        return cast(Update, _to_json(update)) if self.as_json else update

    def stage(self, graph: Runnable[Any, Any]) -> Runnable[Any, Any]:
        return RunnableLambda(lambda state: _to_json(dict(state)), name="enter") | graph if self.as_json else graph

    def node(self, function: Callable[[State, Run], Update], stage: Stage | None) -> Callable[..., Update]:
        """What a node spends is added to the usage of `stage`."""

        def node(state: Any, config: RunnableConfig, runtime: Runtime[Any]) -> Update:
            run = self._run(state, runtime.context, config)
            update = function(state, run)
            if stage:
                update["usage"] = update.get("usage", state.usage).plus(
                    stage, run.meter.spent(), tuple(run.meter.fallbacks)
                )
            return self._stored(update)

        return node

    def entry(self, function: Callable[[State, Run], Update]) -> Callable[..., Update]:
        """A node that opens a turn. It is told the last turn's pack only, and notes what its own call sets."""

        def entry(state: Any, config: RunnableConfig, runtime: Runtime[Any]) -> Update:
            carried = {name: value for name, value in state.settings.items() if name == "data" or state.unanswered}
            opening = state.model_copy(update={"settings": carried, "revising": False, "saved": None})
            update = function(opening, self._run(opening, runtime.context, config))
            return self._stored(update | {"settings": carried | _given(runtime.context, config)})

        return entry

    def router(self, function: Callable[[State, Run], Any]) -> Callable[..., Any]:
        def router(state: Any, config: RunnableConfig, runtime: Runtime[Any]) -> Any:
            return function(state, self._run(state, runtime.context, config))

        router.__name__ = function.__name__
        return router

    def tool_node(self, lookup: Lookup) -> ToolNode:
        """A tool is shown its arguments but not the state, so the run is found on its behalf."""

        def prepare(request: Any) -> None:
            state = TripState.model_validate(
                {name: request.state[name] for name in SENT_WITH_A_CALL & request.state.keys()}
            )
            _calling.set((state, self._run(state, request.runtime.context, request.runtime.config)))

        def call(request: Any, execute: Callable[[Any], Any]) -> Any:
            prepare(request)
            return execute(request)

        async def call_async(request: Any, execute: Callable[[Any], Awaitable[Any]]) -> Any:
            prepare(request)
            return await execute(request)

        return ToolNode(
            [lookup_tool(lookup, _calling.get)],
            name=lookup,
            messages_key="lookups",
            handle_tool_errors=False,
            wrap_tool_call=call,
            awrap_tool_call=call_async,
        )
