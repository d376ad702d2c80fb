"""A plan as the solver holds it: by ids, so that it is small enough for graph state."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from triflow_graph.domain.places import Meal
from triflow_graph.domain.record import Record

Route = tuple[tuple[str, int], ...]  # each city, and the nights from reaching it to leaving it


class _ById(Record):
    """Its names are for a person who reads the state. The solver neither reads them nor tells drafts apart by them."""

    def _identity(self) -> Hashable:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())


class Stop(_ById):
    """`at` is a start minute to keep if the day allows it, and `minutes` the length that it had in an earlier plan."""

    place: str = ""  # left out only in a person's edit, which is then told the id
    name: str | None = None
    meal: Meal | None = None
    at: int | None = None
    minutes: int | None = None

    def _identity(self) -> Hashable:
        return self.place, self.meal, self.at, self.minutes


class Stay(_ById):
    """`days` runs from the day on which `passage` leaves to the day of moving on, both included."""

    city: str
    passage: str | None
    passage_name: str | None = None
    lodging: str | None = ""  # as a stop's `place`
    lodging_name: str | None = None
    days: tuple[tuple[Stop, ...], ...]
    drops_bags: bool = False  # the party goes to its lodging first

    def _identity(self) -> Hashable:
        return self.city, self.passage, self.lodging, self.days, self.drops_bags


class Draft(_ById):
    stays: tuple[Stay, ...]
    home: str | None = None  # the last passage, home or onward
    home_name: str | None = None

    def _identity(self) -> Hashable:
        return self.stays, self.home

    @property
    def route(self) -> Route:
        return tuple((stay.city, len(stay.days) - 1) for stay in self.stays)

    @property
    def passages(self) -> tuple[str | None, ...]:
        return (*(stay.passage for stay in self.stays), self.home)

    def stops(self) -> Iterator[tuple[int, Stop]]:
        """Each visit and meal, with its day."""
        for stay, first in zip(self.stays, first_days(self.route), strict=False):
            yield from ((first + offset, stop) for offset, stops in enumerate(stay.days) for stop in stops)

    def ids(self) -> set[str]:
        chosen = (*self.passages, *(stay.lodging for stay in self.stays))
        return {stop.place for _, stop in self.stops()} | {one for one in chosen if one}


def first_days(route: Route) -> list[int]:
    """The day on which each leg leaves, the one home included."""
    days = [0]
    for _, nights in route:
        days.append(days[-1] + nights)
    return days


class Commitments(Record):
    """What planning has settled. It only ever grows."""

    route: Route | None = None
    ids: tuple[str, ...] = ()

    def honoured_by(self, draft: Draft) -> bool:
        return self.route in (None, draft.route) and draft.ids().issuperset(self.ids)


@dataclass(frozen=True)
class Guide:
    """Leanings for a search. Only `banned` can make it fail."""

    prefer: Mapping[str, float] = field(default_factory=dict)  # a bonus by place, leg or passage id
    placed: Mapping[str, tuple[int, Meal | None]] = field(default_factory=dict)  # the day and meal to keep
    routes: tuple[Route, ...] = ()  # tried first
    banned: frozenset[str] = frozenset()
    sparing: bool = False  # add no visit or meal that is neither owed nor preferred
    hurried: bool = False  # any valid plan will do
    cheapest: bool = False  # seek the least cost, exactly, in place of the best trip


@dataclass(frozen=True)
class Failure:
    """`infeasible` is proved for the rows retrieved; `search_limit` is not."""

    status: Literal["infeasible", "missing_data", "search_limit"]
    reason: str


def with_stay(draft: Draft, index: int, stay: Stay) -> Draft:
    return draft.model_copy(update={"stays": (*draft.stays[:index], stay, *draft.stays[index + 1 :])})


def with_passage(draft: Draft, position: int, passage: str) -> Draft:
    """`position` counts the legs, the one home included."""
    if position == len(draft.stays):
        return draft.model_copy(update={"home": passage})
    return with_stay(draft, position, draft.stays[position].model_copy(update={"passage": passage}))
