"""Lists of lists, held as flat arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def spread(starts: Array, counts: Array) -> tuple[Array, Array]:
    """Every index of the ranges that begin at `starts`, and for each the range that it is in."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return np.arange(len(owners)) + (starts - offsets(counts))[owners], owners


def offsets(counts: Array) -> Array:
    """Where each list begins when they are laid end to end."""
    return np.cumsum(counts, dtype=np.int64) - counts


class Grouping:
    """The positions in an array, looked up by the whole number that each holds."""

    def __init__(self, keys: Array, size: int) -> None:
        self._order = np.argsort(keys, kind="stable")
        self._counts = np.bincount(keys, minlength=size)
        self._starts = offsets(self._counts)

    def of(self, keys: Array) -> tuple[Array, Array]:
        """The positions that hold these keys, and for each which of the keys it holds."""
        found, owners = spread(self._starts[keys], self._counts[keys])
        return self._order[found], owners
