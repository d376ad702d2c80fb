"""Divides a plan at the present moment, going by what the traveller says has happened."""

import datetime as dt
from collections.abc import Collection
from itertools import takewhile

from triflow_graph.domain.itinerary import Day, Item, Itinerary
from triflow_graph.domain.progress import PartyPosition


def local(moment: dt.datetime | None) -> dt.datetime:
    """On the local clock. An item with no time is never past."""
    return moment.replace(tzinfo=None) if moment else dt.datetime.max


def is_at(item: Item, position: PartyPosition) -> bool:
    same_spot = item.lat is not None and (item.lat, item.lon) == (position.lat, position.lon)
    return item.kind != "transfer" and (same_spot or (item.source is not None and item.source == position.source))


class Bygones:
    """The items that have begun by `now`, from which those that did not happen are struck out."""

    def __init__(self, plan: Itinerary, now: dt.datetime) -> None:
        self.now = now
        self._planned = [(day.date, item) for day in plan.days for item in day.items]
        self._dated = list(takewhile(lambda pair: self._has_begun(*pair), self._planned))

    def _has_begun(self, date: dt.date, item: Item) -> bool:
        return local(item.start) < self.now if item.start else date < self.now.date()

    @property
    def items(self) -> list[Item]:
        return [item for _, item in self._dated]

    @property
    def last(self) -> Item | None:
        return self._dated[-1][1] if self._dated else None

    def days(self) -> tuple[Day, ...]:
        dates = dict.fromkeys(date for date, _ in self._dated)
        return tuple(Day(date=date, items=tuple(i for when, i in self._dated if when == date)) for date in dates)

    def today(self) -> list[Item]:
        return [item for date, item in self._dated if date == self.now.date()]

    def rest_of_today(self) -> list[Item]:
        return [item for date, item in self._planned if date == self.now.date() and local(item.start) >= self.now]

    def board(self) -> None:
        """A party that has set off for its train is taken to catch it, and any that it changes to."""
        ahead = self._planned[len(self._dated) :]
        if self.last and self.last.kind in ("transfer", "leg"):
            self._dated += takewhile(lambda pair: pair[1].kind == "leg" and pair[0] == self.now.date(), ahead)

    def strike_out(self, gone: Collection[Item]) -> None:
        """With the way to each. Nothing happens as planned after a missed leg."""
        kept: list[tuple[dt.date, Item]] = []
        for date, item in self._dated:
            if item in gone and item.kind == "leg":
                break
            if item not in gone:
                kept.append((date, item))
            elif item.kind != "transfer" and kept and kept[-1][1].kind == "transfer":
                kept.pop()
        self._dated = kept

    def stop_at(self, position: PartyPosition) -> bool:
        """Strikes out what was planned after the party last came to that place. False if it never did."""
        places = (index for index, (_, item) in enumerate(self._dated) if is_at(item, position))
        index = max(places, default=None)
        if index is None or local(self._dated[index][1].end).date() < self.now.date():
            return False
        del self._dated[index + 1 :]
        return True

    def be_at(self, position: PartyPosition, city: str | None) -> None:
        """Strikes out a leg away from that city, and what should be going on elsewhere, but not free time."""
        legs = [item for item in self.today() if item.kind == "leg"]
        if legs and city != legs[-1].destination:
            self.strike_out([leg for leg in legs if leg.origin == city][-1:])
        last = self.last
        if last is None or last.kind == "leg" or local(last.end) <= self.now or is_at(last, position):
            return
        is_anywhere = last.kind == "event" and last.lat is None
        is_last_night = last.kind == "stay" and self._dated[-1][0] < self.now.date()
        if not (is_anywhere or is_last_night):
            self.strike_out([last])

    def cut_short(self) -> None:
        """Ends the stop that is going on."""
        date, item = self._dated[-1]
        if item.end and local(item.end) > self.now:
            self._dated[-1] = date, item.model_copy(update={"end": self.now.replace(tzinfo=item.end.tzinfo)})
