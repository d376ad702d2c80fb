"""A plan as its author wrote it, before any of it is believed."""

import datetime as dt
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Literal, NamedTuple

from triflow_graph.domain.itinerary import ItemKind
from triflow_graph.domain.places import Meal, Mode, Place, PlaceKind
from triflow_graph.errors import InputError
from triflow_graph.limits import MAX_DAYS

MAX_PLAN_CHARACTERS = 200_000  # of pasted text
MAX_FILE_BYTES = 20_000_000
MAX_STOPS = 2_000


@dataclass
class PlanEntry:
    """A stop or a leg. Times are clock minutes. Cities go by the pack's names, if it has them."""

    kind: ItemKind
    name: str
    quote: str = ""
    place: Place | None = None
    city: str | None = None
    start: int | None = None
    end: int | None = None
    part: str | None = None  # of the day, where no time is given
    meal: Meal | None = None
    mode: Mode | None = None
    number: str | None = None
    origin: str | None = None
    destination: str | None = None
    price: Decimal | None = None  # as stated, for one person or one room
    line: int = 0
    cost: Decimal | None = None  # as one of our own exports states it, for the whole party
    position: tuple[float, float] | None = None
    km: float | None = None  # of a transfer
    continues: bool = False  # a leg that only a change of vehicle parts from the leg before
    is_vague: bool = False  # words that the data lacks, and that may be no public place at all
    branches: tuple[Place, ...] = ()  # every place of that name, if there are several

    def held_to(self, kind: PlaceKind) -> "PlanEntry":
        """Where a format has a field for each kind, a restaurant listed among the sights is no sight of the data's."""
        if self.place is None or self.place.kind == kind:
            return self
        return replace(self, name=f"{self.name} (as a {kind})", place=None)


class Unread(NamedTuple):
    """A line with something in it that could not be read."""

    what: Literal["stop", "clause", "time", "date", "order", "repetition"]
    line: int
    text: str


@dataclass
class OutlineDay:
    """`cities` are those that the day's heading names."""

    mentions: list[PlanEntry] = field(default_factory=list)
    cities: list[str] = field(default_factory=list)
    is_outing: bool = False  # a day trip, which ends where it began


@dataclass
class Outline:
    """A `loose` plan is prose, which is not expected to name every bed, meal and leg."""

    days: list[OutlineDay]
    loose: bool = False
    start: dt.date | None = None
    weekday: int | None = None  # of the first day, where the plan names weekdays and no date
    cities: list[str] = field(default_factory=list)  # those that its title names
    query: str | None = None  # the request that came with it
    people: int | None = None
    children: int = 0
    stated_total: str | None = None
    unhandled: list[str] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    is_own: bool = False  # one of TriFlow's exports
    budget: tuple[Decimal, str] | None = None  # with its currency
    assumptions: list[str] = field(default_factory=list)
    misstated: list[str] = field(default_factory=list)  # what it says that cannot be so

    def mentions(self) -> list[PlanEntry]:
        return [mention for day in self.days for mention in day.mentions]


def check_size(days: int, stops: int = 0) -> None:
    if days > MAX_DAYS:
        raise InputError(f"The plan has {days:,} days; the limit is {MAX_DAYS}.")
    if stops > MAX_STOPS:
        raise InputError(f"The plan has {stops:,} entries; the limit is {MAX_STOPS:,}.")
