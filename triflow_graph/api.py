"""The public functions."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import RunnableConfig
from langgraph.types import Checkpointer

from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Result
from triflow_graph.errors import InputError
from triflow_graph.graph import TripGraph, wire
from triflow_graph.persistence import admitting_own_types, open_thread
from triflow_graph.runtime.binder import Binder
from triflow_graph.runtime.conversation import checked
from triflow_graph.settings import Parts, Settings, Setup
from triflow_graph.state import TripInput


def build_graph(*, checkpointer: Checkpointer = None, **options: Any) -> TripGraph:
    """The compiled graph. `options` are those of `plan`, and a run's context overrides them."""
    return wire(Binder(Setup.of(**options)), admitting_own_types(checkpointer))


@lru_cache(maxsize=1)
def _shared_graph() -> TripGraph:
    return wire(Binder(Setup(Settings(), Parts())), checkpointer=False)


def run_once(request: str | Request, setup: Setup) -> Result:
    output = _shared_graph().invoke(TripInput(request=request), context=cast(Settings, setup))
    return cast(Result, output["result"])


def _run_on_thread(request: str | Request | None, setup: Setup, thread: str, store: str | Path | None) -> Result:
    config: RunnableConfig = {"configurable": {"thread_id": thread}}
    context = setup.settings
    if context.data:  # the thread remembers its pack, and may go on from another folder
        context = context.model_copy(update={"data": str(Path(context.data).expanduser().absolute())})
    with open_thread(store, thread) as saver:
        graph = wire(Binder(Setup(Settings(), setup.parts)), saver)
        if request is None and saver.get_tuple(config) is None:
            raise InputError(f"The store has no thread called {thread!r}. Start it with a request.")
        if request is None and not context.model:  # a run is finished by the agents that began it
            context = Settings.of(context.model_dump(exclude_unset=True, exclude={"model"}))
        start = None if request is None else TripInput(request=request)
        graph.invoke(start, config, context=context, durability="sync")
        return cast(Result, graph.get_state(config).values["result"])


def plan(
    request: str | Request | Mapping[str, Any] | None,
    data: str | Path | None = None,
    model: str | BaseChatModel | None = None,
    *,
    thread: str | None = None,
    store: str | Path | None = None,
    **options: Any,
) -> Result:
    """Plans a trip from plain words or a structured request.

    `data` is a pack, and `model` a name or any LangChain chat model. `options` are the fields of
    `Settings`, and `tools`, `constraints`, `estimates`, `interpreter`, `chooser` and `critic`.

    With `thread`, the run is kept under that name in `store`, a SQLite path or a PostgreSQL URL.
    Later text on the thread answers its question or changes its plan, and a `request` of None
    finishes a run that was cut short. Messages that reach one thread at once take turns.

    Having no plan is an answer, given in `status`. Raises InputError for unusable input, and
    ServiceError when the model cannot be used at all.
    """
    setup = Setup.of(data=data, model=model, **options)
    if thread is None:
        if store is not None:
            raise InputError("A store keeps threads, so name a thread too.")
        return run_once(checked("" if request is None else request), setup)
    if not str(thread).strip():
        raise InputError("The thread's name is empty.")
    return _run_on_thread(None if request is None else checked(request), setup, str(thread), store)
