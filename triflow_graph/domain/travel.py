"""The one protocol by which the planner gets around a city, and the estimate that stands by default."""

import datetime as dt
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

from triflow_graph.domain.facts import Moving
from triflow_graph.domain.hops import Hop, walk_or_ride, walk_over
from triflow_graph.domain.itinerary import TransferStep
from triflow_graph.domain.money import Price
from triflow_graph.domain.places import Point, km_between

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_SAMPLE_KM = (0, 0.5, 1, 1.5, 2, 4, 6, 10, 20, 50, 200, 20_000)
_UNKNOWN_KM = 2.5  # a place with no position is taken to be moderately out of the way


class RideFindings(NamedTuple):
    """What a timetable says of the steps of one transfer."""

    faults: tuple[str, ...]
    typical: str | None = None  # what to say if the times are those of a like day
    fare: Price | None = None
    step_free: tuple[tuple[str, bool | None], ...] = ()  # each ride in words, and whether it is


VerifyRides = Callable[[tuple[TransferStep, ...], Point | None, Point | None], RideFindings]


class Travel(Protocol):
    """`at` is when the party sets out, on the city's clock. A date alone asks for what is typical of that day."""

    def hop(self, start: Point, end: Point, moving: Moving, at: dt.date | None = None) -> Hop:
        """Between two points with positions. Given a time of day: the exact way, with its path and steps."""

    def matrix(
        self, starts: Sequence[Point], ends: Sequence[Point], moving: Moving, at: dt.date | None = None
    ) -> "NDArray[np.float64]":
        """Typical minutes from each start to each end, for ranking places. A point may lack a position."""


class EstimatedTravel:
    """Walks and rides, from the straight line alone."""

    def hop(self, start: Point, end: Point, moving: Moving, at: dt.date | None = None) -> Hop:
        return _estimated_hop(km_between(start, end) or 0, moving)

    def matrix(
        self, starts: Sequence[Point], ends: Sequence[Point], moving: Moving, at: dt.date | None = None
    ) -> "NDArray[np.float64]":
        import numpy as np

        samples = [_estimated_hop(km, moving).minutes for km in _SAMPLE_KM]
        return np.asarray(np.interp(straight_km(starts, ends), _SAMPLE_KM, samples), dtype=np.float64)


@lru_cache(maxsize=1 << 13)  # a search asks for each hop several times, and both ways
def _estimated_hop(km: float, moving: Moving) -> Hop:
    return walk_or_ride(walk_over(km, moving), moving)


def straight_km(starts: Sequence[Point], ends: Sequence[Point]) -> "NDArray[np.float64]":
    """From each start to each end as the crow flies, and a moderate distance where a position is unknown."""
    import numpy as np  # slow to import, and commands that plan nothing need the domain too

    def radians(points: Sequence[Point]) -> "NDArray[np.float64]":
        return np.array([[p.lat for p in points], [p.lon for p in points]], dtype=np.float64) * (np.pi / 180)

    (from_lat, from_lon), (to_lat, to_lon) = radians(starts)[..., None], radians(ends)
    east = (from_lon - to_lon + np.pi) % (2 * np.pi) - np.pi
    return np.asarray(np.nan_to_num(6371 * np.hypot(from_lat - to_lat, east * np.cos(from_lat)), nan=_UNKNOWN_KM))
