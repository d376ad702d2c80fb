"""Makes Ctrl-C end a command, whatever it is doing."""

import os
import signal
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console

INTERRUPTED = 130
_SECONDS_TO_TIDY_UP = 1.5


@contextmanager
def ending_on_interrupt() -> Iterator[None]:
    """Ctrl-C unwinds the command as usual. If a solver or another thread holds that up, the process ends anyway.

    Nothing is lost by that: files are replaced whole, and threads are saved at every step.
    """
    # Python runs a signal's handler only between its own steps, but writes to this socket at once.
    heard, told = socket.socketpair()
    told.setblocking(False)
    earlier = signal.set_wakeup_fd(told.fileno())
    threading.Thread(target=_watch, args=(heard,), daemon=True).start()
    try:
        yield
    finally:
        signal.set_wakeup_fd(earlier)
        told.close()


def _watch(heard: socket.socket) -> None:
    with heard:
        while signals := heard.recv(64):
            if signal.SIGINT in signals:
                time.sleep(_SECONDS_TO_TIDY_UP)
                Console(stderr=True).show_cursor()  # a progress bar hides it
                os._exit(INTERRUPTED)
