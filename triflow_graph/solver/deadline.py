"""The optional clock on the solver. With none set, only counts bound a search, so any machine finds the same plan."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

_GRACE_SECONDS = 0.7  # of work that a step may do however late it is, so that a usual trip still gets a plan


class SearchLimitError(Exception):
    """The search stopped with neither a plan nor a proof that there is none."""


class _Limit(NamedTuple):
    clock: float  # as `time.monotonic` counts
    work: float  # as `time.thread_time` counts


_limit: ContextVar[_Limit | None] = ContextVar("when the solver's time is up", default=None)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Holds every search in the block to so many seconds from now, which may be fewer than none."""
    token = _limit.set(_Limit(time.monotonic() + seconds, time.thread_time() + _GRACE_SECONDS))
    try:
        yield
    finally:
        _limit.reset(token)


def is_late() -> bool:
    """Whether a plan in hand should be taken as it is."""
    limit = _limit.get()
    return limit is not None and time.monotonic() >= limit.clock


def seconds_to_search() -> float:
    """How long a search with no plan in hand may go on. Raises SearchLimitError if it may not."""
    limit = _limit.get()
    if limit is None:
        return math.inf
    left = max(limit.clock - time.monotonic(), limit.work - time.thread_time())
    if left <= 0:
        raise SearchLimitError
    return left
