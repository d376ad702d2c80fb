"""The closed vocabulary into which constraints compile. The solver understands nothing else."""

import datetime as dt
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from triflow_graph.domain.hours import Windows
from triflow_graph.domain.itinerary import ItemKind, Itinerary
from triflow_graph.domain.places import Leg, Meal, Mode, Place, PlaceKind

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
    """A leg taken at `minute` after local midnight. It `arrives` that many local minutes after the same date began.

    For a leg of a journey with changes, the minutes, the role and the date are those of the whole journey.
    """

    leg: Leg
    minute: int
    role: Role
    arrives: int = 0
    date: dt.date | None = None
    ends: tuple[str, ...] = ()  # the cities that the journey joins
    modes: frozenset[Mode] = frozenset()  # of all its legs


@dataclass(frozen=True)
class LegFilter:
    keep: Callable[[Departure], bool]


@dataclass(frozen=True)
class Cover:
    """At least `count` of these places or legs, by id, are in the plan. A wish if not `required`.

    With `dates` or `meal`, only a stop on one of those days, or for that meal, counts.
    """

    label: str
    ids: frozenset[str]
    count: int = 1
    required: bool = True
    dates: tuple[dt.date, ...] = ()
    meal: Meal | None = None

    def counts(self, date: dt.date, meal: Meal | None) -> bool:
        return (not self.dates or date in self.dates) and self.meal in (None, meal)

    def is_met(self, itinerary: Itinerary) -> bool:
        used = {item.source for day in itinerary.days for item in day.items if self.counts(day.date, item.meal)}
        return len(self.ids & used) >= self.count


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
class StartWithin:
    """A stop at one of these places starts between two clock minutes, in place of the usual hours for such a stop.

    `minutes` is its length. With `dates` or `meal`, other stops are left alone, or with `only_then` ruled out.
    """

    ids: frozenset[str]
    between: tuple[int, int] | None = None
    minutes: int | None = None
    dates: tuple[dt.date, ...] = ()
    meal: Meal | None = None
    only_then: bool = False

    def covers(self, date: dt.date, meal: Meal | None) -> bool:
        return (not self.dates or date in self.dates) and self.meal in (None, meal)


@dataclass(frozen=True)
class Order:
    """No visit or meal at one of `then` comes before one at `first`."""

    first: frozenset[str]
    then: frozenset[str]


@dataclass(frozen=True)
class CostCap:
    """Items of these kinds cost at most `limit` hundredths, in all or on each day."""

    kinds: frozenset[ItemKind]
    limit: int
    daily: bool = False


@dataclass(frozen=True)
class WalkCap:
    """No day has more than `km` of walking between its stops. The longest walks are ridden instead."""

    km: float


@dataclass(frozen=True)
class SightCap:
    """No day has more than `count` sights."""

    count: int


@dataclass(frozen=True)
class HopCap:
    """No way between two stops is longer than this. The way to and from a terminal is exempt."""

    minutes: float = math.inf
    km: float = math.inf


@dataclass(frozen=True)
class Favour:
    """These places gain this much score. It binds nothing."""

    ids: frozenset[str]
    gain: float


@dataclass(frozen=True)
class DailyQuota:
    """Days get the meals and sights that the policy owes them."""


Term = (
    Filter
    | StayFilter
    | LegFilter
    | Cover
    | AllDifferent
    | Cap
    | CompatibleModes
    | TimeWindow
    | StartWithin
    | Order
    | CostCap
    | WalkCap
    | SightCap
    | HopCap
    | Favour
    | DailyQuota
)
