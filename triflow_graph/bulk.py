"""Builds tens of thousands of objects without paying for the cycle collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def bulk_loading() -> Iterator[None]:
    """Pauses the collector, which would search a large city's rows again and again as they are built."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
