"""Many lines on the ground, as arrays and as compact bytes. Both the walking network and the drawn map are kept so."""

import math
import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from triflow_graph.travel.walking import Floats

Integers = NDArray[np.int64]

METRES_A_DEGREE = 111_195
FINE, COARSE = 1_000_000, 100_000  # parts of a degree: about 0.1 m and 1 m
_HEADER = struct.Struct("<III")
_LARGEST_BYTES = 200_000_000


class Footing(IntEnum):
    """The kinds of line in a walking network."""

    LEVEL = 0
    STEPS = 1
    THROUGH = 2  # a tunnel or a bridge, which no door opens onto


class Drawn(IntEnum):
    """The kinds of line on a map, from the bottom up. Areas are rings, and a hole runs the other way round."""

    PARK = 0
    WATER = 1
    SQUARE = 2
    RIVER = 3
    RAIL = 4
    PATH = 5
    LANE = 6
    STREET = 7
    MAIN = 8


@dataclass(frozen=True)
class Plane:
    """Metres east and north of a point, which is exact enough across a city."""

    lat: float
    lon: float

    @property
    def _scale(self) -> tuple[float, float]:
        return METRES_A_DEGREE * math.cos(math.radians(self.lat)), METRES_A_DEGREE

    def metres(self, degrees: Any) -> Floats:
        """From rows of latitude and longitude, also across the 180th meridian."""
        lat, lon = np.asarray(degrees, dtype=float).reshape(-1, 2).T
        return np.asarray(np.column_stack(((lon - self.lon + 180) % 360 - 180, lat - self.lat)) * self._scale)

    def degrees(self, metres: Floats) -> Floats:
        """Back to rows of latitude and longitude."""
        return np.asarray((metres / self._scale)[:, ::-1] + (self.lat, self.lon))


@dataclass(frozen=True, eq=False)
class Lines:
    """`points` has the latitude and longitude of every line's points in turn, and `counts` how many each line has."""

    points: Floats
    counts: Integers
    kinds: Integers
    names: Sequence[str]

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def firsts(self) -> Integers:
        """The index of each line's first point."""
        return np.cumsum(self.counts) - self.counts

    @cached_property
    def owners(self) -> Integers:
        """The index of each point's line."""
        return np.repeat(np.arange(len(self)), self.counts)

    @cached_property
    def corners(self) -> tuple[Floats, Floats]:
        """The south-west and the north-east corner of the box around each line."""
        return np.minimum.reduceat(self.points, self.firsts), np.maximum.reduceat(self.points, self.firsts)

    def only(self, kept: NDArray[np.bool_]) -> "Lines":
        """The lines for which `kept` is true."""
        names = [self.names[index] for index in np.flatnonzero(kept).tolist()]
        return Lines(self.points[kept[self.owners]], self.counts[kept], self.kinds[kept], names)

    def packed(self, precision: int) -> bytes:
        """Each point as its step from the last. Small steps have empty high bytes, which are put together."""
        steps: Integers = np.diff(np.rint(self.points * precision), axis=0, prepend=0).astype(np.int64).T.ravel()
        numbers = np.concatenate((self.counts, self.kinds, (steps << 1) ^ (steps >> 63))).astype("<u4")
        names = "\n".join(" ".join(name.split()) for name in self.names).encode(errors="replace")
        header = _HEADER.pack(precision, len(self), len(self.points))
        return zlib.compress(header + numbers.view(np.uint8).reshape(-1, 4).T.tobytes() + names)

    @classmethod
    def unpacked(cls, packed: bytes) -> "Lines":
        """Raises ValueError if the bytes are damaged."""
        try:
            data = zlib.decompressobj().decompress(packed, _LARGEST_BYTES)
            precision, lines, points = _HEADER.unpack_from(data)
        except (zlib.error, struct.error) as error:
            raise ValueError(str(error)) from error
        size = 4 * 2 * (lines + points)
        planes = np.frombuffer(data, np.uint8, size, _HEADER.size).reshape(4, -1)
        counts, kinds, folded = np.split(planes.T.copy().view("<u4").ravel().astype(np.int64), [lines, 2 * lines])
        names = data[_HEADER.size + size :].decode().split("\n")[:lines]
        if counts.sum() != points or (counts < 2).any() or len(names) != lines or not precision:
            raise ValueError("its lines and points do not agree")
        steps = ((folded >> 1) ^ -(folded & 1)).reshape(2, -1).T
        return cls(np.cumsum(steps, axis=0) / precision, counts, kinds, names)
