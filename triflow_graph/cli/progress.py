"""Progress on standard error."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress, TaskID

from triflow_graph.export.terminal import plain


@contextmanager
def progress_bars() -> Iterator[Callable[[str, int, int | None], None]]:
    """Yields a function of what is being done, how much is done, and of how much."""
    with Progress(console=Console(stderr=True)) as bars:
        tasks: dict[str, TaskID] = {}

        def report(what: str, done: int, total: int | None) -> None:
            if what not in tasks:
                tasks[what] = bars.add_task(escape(what), total=total)
            bars.update(tasks[what], completed=done, total=total)

        yield report


class _Lines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        Console(stderr=True, highlight=False, soft_wrap=True).print(plain(record.getMessage()))


@contextmanager
def progress_lines() -> Iterator[None]:
    """Prints what downloads log as they go."""
    log, handler = logging.getLogger("triflow_graph"), _Lines()
    level = log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
