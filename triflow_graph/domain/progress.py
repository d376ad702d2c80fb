"""How far a trip that is under way has come."""

import datetime as dt
from collections.abc import Iterator

from pydantic import Field, NaiveDatetime

from triflow_graph.domain.clock import day_text, wall_minute
from triflow_graph.domain.itinerary import Day, Item, ItemKind, Itinerary
from triflow_graph.domain.places import Meal
from triflow_graph.domain.record import Record


class PartyPosition(Record):
    """Where the party is. `source` is the place's id, if it is one of the data's."""

    name: str
    source: str | None = None
    lat: float | None = Field(None, ge=-90, le=90)
    lon: float | None = Field(None, ge=-180, le=180)


class Progress(Record):
    """The past is a fact: it is never planned again, and it counts towards the budget and what must be seen."""

    now: NaiveDatetime = Field(description="The local time")
    free_from: NaiveDatetime = Field(description="When the party can set off, which is after whatever it is doing")
    position: PartyPosition | None = Field(None, description="None if it is on a journey, or has not arrived")
    past: tuple[Day, ...] = Field((), description="What has happened or is happening, as the plan had it")
    hungry_for: Meal | None = Field(None, description="A meal of today's that is overdue")
    done_with: tuple[Meal, ...] = Field((), description="Today's meals that were had elsewhere, or are done without")
    no_more_sights: bool = Field(False, description="The party has seen enough for today")

    @property
    def today(self) -> dt.date:
        return self.now.date()

    @property
    def city(self) -> str | None:
        """Where the past leaves the party."""
        return next((item.city for day in reversed(self.past) for item in reversed(day.items) if item.city), None)

    def words(self) -> str:
        where = f", at {self.position.name}" if self.position else ""
        return f"{self.now:%H:%M} on {day_text(self.today)}{where}"

    def items(self, *kinds: ItemKind) -> Iterator[Item]:
        """Of the past, and of every kind unless some are named."""
        return (item for day in self.past for item in day.items if not kinds or item.kind in kinds)

    def items_on(self, date: dt.date) -> tuple[Item, ...]:
        return next((day.items for day in self.past if day.date == date), ())

    def holds(self, item: Item) -> bool:
        """Whether the item is part of the past."""
        return any((one.kind, one.name, one.start) == (item.kind, item.name, item.start) for one in self.items())

    def free_minute(self, date: dt.date) -> int:
        """`free_from` on the clock of that date: beyond its end for an earlier one, and negative for a later."""
        return wall_minute(self.free_from, date)

    def has_left(self, date: dt.date, minute: int) -> bool:
        """Whether a departure at that time has gone, or is one that the party is already on its way to."""
        boarded = (wall_minute(leg.start, date) for leg in self.items("leg") if leg.start)
        return minute < wall_minute(self.now, date) or minute <= max(boarded, default=minute - 1)

    def split(self, itinerary: Itinerary) -> tuple[Itinerary, Itinerary]:
        """The past and the rest, each with all of the days."""

        def part(*, is_past: bool) -> Itinerary:
            days = (
                Day(date=day.date, items=tuple(item for item in day.items if self.holds(item) == is_past))
                for day in itinerary.days
            )
            return Itinerary.of(days, itinerary.currency)

        return part(is_past=True), part(is_past=False)
