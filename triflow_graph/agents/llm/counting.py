"""Counts the calls that a user's own agents make to any LangChain chat model."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.outputs import LLMResult
from langchain_core.tracers.context import register_configure_hook

from triflow_graph.agents.llm.endpoint import OWN_CALL
from triflow_graph.agents.meter import Meter


class _Counter(BaseCallbackHandler):
    def __init__(self, meter: Meter) -> None:
        self._meter = meter

    def on_llm_end(self, response: LLMResult, *, tags: list[str] | None = None, **_: Any) -> None:
        if tags and OWN_CALL in tags:
            return
        self._meter.calls += 1
        if usage := getattr(getattr(response.generations[0][0], "message", None), "usage_metadata", None):
            self._meter.input_tokens += usage["input_tokens"]
            self._meter.output_tokens += usage["output_tokens"]


_counter: ContextVar[_Counter | None] = ContextVar("the counter of a node's calls", default=None)
register_configure_hook(_counter, inheritable=True)


@contextmanager
def counted_by(meter: Meter) -> Iterator[None]:
    """Within it, every call to a chat model is added to the meter."""
    token = _counter.set(_Counter(meter))
    try:
        yield
    finally:
        _counter.reset(token)
