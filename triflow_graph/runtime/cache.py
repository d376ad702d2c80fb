"""The rows and solver tables of a turn, kept outside the state and rebuilt when a run resumes elsewhere."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

T = TypeVar("T")

_KEPT = 96

_built: OrderedDict[tuple[str, Hashable], Any] = OrderedDict()
_lock = threading.Lock()


def for_turn(turn: str, key: Hashable, build: Callable[[], T]) -> T:
    with _lock:
        if (turn, key) in _built:
            _built.move_to_end((turn, key))
            return cast(T, _built[turn, key])
    built = build()
    with _lock:
        _built[turn, key] = built
        while len(_built) > _KEPT:
            _built.popitem(last=False)
    return built


def clear_away(turn: str) -> None:
    with _lock:
        for key in [key for key in _built if key[0] == turn]:
            del _built[key]
