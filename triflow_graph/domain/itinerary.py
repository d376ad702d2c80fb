"""A finished plan, and the verdicts on it."""

import datetime as dt
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Literal

from pydantic import Field

from triflow_graph.domain.money import Amount
from triflow_graph.domain.places import Meal, Mode
from triflow_graph.domain.quotes import Quote
from triflow_graph.domain.record import Record, is_empty
from triflow_graph.domain.weather import DayWeather

ItemKind = Literal["leg", "transfer", "stay", "meal", "visit", "event"]
Verdict = Literal["pass", "fail", "unverified"]
Level = Literal["fail", "unverified", "note"]
PartOfDay = Literal["morning", "afternoon", "evening", "night"]
TransferMode = Literal["walk", "ride", "transit"]
UNDATED = "the plan gives no date"
_PATH = "The way on the ground, as an encoded polyline of five decimals"


class TransferStep(Record):
    """One part of a transfer by public transport: a walk, or a ride in one vehicle."""

    mode: str = Field(description='"walk", or the vehicle, such as "metro", "tram", "bus" or "ferry"')
    start: dt.datetime
    end: dt.datetime
    km: float
    line: str | None = None
    direction: str | None = Field(None, description="Where the vehicle is bound")
    origin: str | None = Field(None, description="The name of the stop or the place where it starts")
    destination: str | None = None
    path: str | None = Field(None, description=_PATH)
    colour: str | None = Field(None, description='Of the line, as "#rrggbb"')
    source: str | None = Field(None, description="The dataset of the ride's timetable")
    typical: bool = Field(False, description="The timetable does not cover the date, so these are a like day's times")


class Interchange(Record):
    """A change of vehicle on a journey between cities."""

    place: str = Field(description="The town, or a station outside the trip's cities")
    minutes: int | None = Field(None, description="From the arrival of the leg before to the departure of this one")
    overnight: bool = False


class Item(Record):
    """One thing in a day. `cost` is for the whole party; what is not known is None."""

    kind: ItemKind
    name: str
    title: str | None = Field(None, description="The name in the traveller's language, where the data has one")
    city: str | None = Field(None, description="For a leg, where it arrives")
    source: str | None = Field(None, description="The row's id in the pack")
    start: dt.datetime | None = None
    end: dt.datetime | None = None
    cost: Amount | None = None
    estimated: bool = False
    quoted: Quote | None = Field(None, exclude_if=is_empty, description="The live quote behind the cost")
    lat: float | None = None
    lon: float | None = None
    zone: str | None = Field(None, description="The zone in which the item starts")
    meal: Meal | None = None
    mode: Mode | TransferMode | None = None
    number: str | None = Field(None, description="Of a flight or a train")
    origin: str | None = Field(None, description="The city that a leg leaves, or where a transfer starts")
    destination: str | None = None
    change: Interchange | None = Field(None, description="For a leg that continues the journey of the leg before")
    km: float | None = Field(None, description="For a transfer with no path and no steps, as the crow flies")
    path: str | None = Field(None, description=_PATH)
    steps: tuple[TransferStep, ...] = Field((), description='Of a transfer whose mode is "transit"')
    rating: float | None = Field(None, description="Out of 5")
    address: str | None = None
    url: str | None = None
    description: str | None = None
    hours: str | None = Field(None, description="When it is open on that day")
    why: str | None = None
    pinned: bool = False
    part: PartOfDay | None = Field(None, description="For a stop of someone else's plan that has no clock time")
    unidentified: bool = Field(False, description="A leg or a stop of which the plan says too little to find it")
    line: int | None = Field(None, description="In someone else's plan, the line that it was read from")
    quote: str | None = Field(None, description="The words of that line")

    def leaves_on(self, listed: dt.date) -> dt.date:
        """The date of a leg listed under that day. After a change on the way home, it may be a later one."""
        return self.start.date() if self.change and self.start else listed


class Day(Record):
    """A night's stay is listed under the day on whose evening it begins."""

    date: dt.date
    items: tuple[Item, ...] = ()
    weather: DayWeather | None = Field(None, exclude_if=is_empty)

    def of_kind(self, kind: ItemKind) -> list[Item]:
        return [item for item in self.items if item.kind == kind]


def total_cost(items: Iterable[Item]) -> Decimal:
    """The one place where costs are summed. Unknown costs add nothing; the budget check names them."""
    return sum((item.cost for item in items if item.cost is not None), Decimal("0.00"))


def _as_one_leg(legs: list[Item]) -> Item:
    first, last = legs[0], legs[-1]
    if first is last:
        return first
    name = f"The journey from {first.origin} to {last.destination}"
    whole = {"name": name, "city": last.city, "destination": last.destination, "end": last.end}
    return first.model_copy(update=whole | {"cost": total_cost(legs), "number": None, "km": None})


class Itinerary(Record):
    currency: str
    total: Amount
    days: tuple[Day, ...]

    @classmethod
    def of(cls, days: Iterable[Day], currency: str) -> "Itinerary":
        days = tuple(days)
        return cls(currency=currency, total=total_cost(i for day in days for i in day.items), days=days)

    def items(self, *kinds: ItemKind) -> Iterator[Item]:
        """In order; of every kind unless some are named."""
        return (item for day in self.days for item in day.items if not kinds or item.kind in kinds)

    def journeys(self) -> list[list[Item]]:
        """The legs, grouped so that those with only a change between them are together."""
        found: list[list[Item]] = []
        for leg in self.items("leg"):
            if leg.change and found and found[-1][-1].destination == leg.origin:
                found[-1].append(leg)
            else:
                found.append([leg])
        return found

    def end_to_end(self) -> "Itinerary":
        """With each journey as one leg, on the day that it starts. That leg has the first one's source and mode."""
        if not any(item.change for day in self.days for item in day.items):
            return self
        whole = {id(legs[0]): _as_one_leg(legs) for legs in self.journeys()}
        days = []
        for day in self.days:
            items = (whole.get(id(item)) if item.kind == "leg" else item for item in day.items)
            days.append(Day(date=day.date, items=tuple(filter(None, items))))
        return self.model_copy(update={"days": tuple(days)})

    def cost_by_kind(self) -> dict[ItemKind, Decimal]:
        kinds: tuple[ItemKind, ...] = ("leg", "stay", "meal", "visit", "transfer")
        return {kind: total_cost(items) for kind in kinds if (items := list(self.items(kind)))}


class Annotation(Record):
    """One thing that a check found in a plan, and what to do about it."""

    level: Level
    problem: str
    advice: str
    day: int | None = Field(None, description="The index of the day, if it is about one item")
    position: int | None = Field(None, description="The index of the item in that day")
    line: int | None = None
    quote: str | None = None


class Check(Record):
    rule: str
    verdict: Verdict
    message: str
    items: tuple[str, ...] = Field((), description="Source ids of the items at fault or in doubt")
    amount: float = Field(0, description="By how much the rule is broken, in the rule's own unit")
    findings: tuple[Annotation, ...] = Field((), description="For a checked plan: each thing found, at its line")

    @property
    def breached(self) -> bool:
        """Failed, or broken on estimates alone: the planner accepts neither."""
        return self.verdict == "fail" or self.amount > 0
