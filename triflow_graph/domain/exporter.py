"""What a result needs in order to save and show itself. The package supplies it, so the domain imports no exporter."""

import os
from collections.abc import Callable
from typing import Any, Protocol


class Exporter(Protocol):
    def read(self, path: str | os.PathLike[str]) -> Any: ...

    def save(self, result: Any, path: str | os.PathLike[str]) -> None: ...

    def write(self, result: Any, kind: str) -> Any: ...


_load: Callable[[], Exporter]


def provide(load: Callable[[], Exporter]) -> None:
    global _load
    _load = load


def exporter() -> Exporter:
    return _load()
