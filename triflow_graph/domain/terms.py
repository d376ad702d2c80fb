"""The closed vocabulary into which constraints compile. The solver understands nothing else."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from triflow_graph.domain.hours import Windows
from triflow_graph.domain.places import Leg, Mode, Place, PlaceKind

Role = Literal["outbound", "between", "return"]


@dataclass(frozen=True)
class Filter:
    """Only places of this kind that `keep` accepts may be used."""

    kind: PlaceKind
    keep: Callable[[Place], bool]


@dataclass(frozen=True)
class StayFilter:
    """Only a lodging that `keep` accepts for that many nights may be used."""

    keep: Callable[[Place, int], bool]


class Departure(NamedTuple):
    """A leg taken at `minute` after local midnight. It `arrives` that many local minutes after the same date began."""

    leg: Leg
    minute: int
    role: Role
    arrives: int = 0


@dataclass(frozen=True)
class LegFilter:
    keep: Callable[[Departure], bool]


@dataclass(frozen=True)
class Cover:
    """At least `count` of these places or legs, by id, are in the plan. A wish if not `required`."""

    label: str
    ids: frozenset[str]
    count: int = 1
    required: bool = True


@dataclass(frozen=True)
class AllDifferent:
    """No name of this kind is used twice in a city."""

    kind: PlaceKind


@dataclass(frozen=True)
class Cap:
    """`weight`, summed over visits and meals, stays within `limit`.

    With no `weight` it caps the trip's cost, in hundredths of its currency.
    """

    limit: float
    weight: Callable[[Place], float] | None = None


@dataclass(frozen=True)
class CompatibleModes:
    """All legs take their modes from one of these groups."""

    groups: tuple[frozenset[Mode], ...]


@dataclass(frozen=True)
class TimeWindow:
    """Stops lie within the clock minutes that `windows` gives. None from it means no limit is known."""

    windows: Callable[[Place, dt.date], Windows | None]


@dataclass(frozen=True)
class DailyQuota:
    """Days get the meals and sights that the policy owes them."""


Term = Filter | StayFilter | LegFilter | Cover | AllDifferent | Cap | CompatibleModes | TimeWindow | DailyQuota
