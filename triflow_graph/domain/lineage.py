"""What ties a revised plan to the plans before it, so that a calendar updates in place."""

import datetime as dt
import hashlib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pydantic import Field

from triflow_graph.domain.itinerary import Item, Itinerary
from triflow_graph.domain.record import Record
from triflow_graph.domain.request import Request


class Tracked(NamedTuple):
    """An item that gets a calendar entry. `key` says what it is, and not when."""

    key: str
    date: dt.date
    item: Item


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def entries(itinerary: Itinerary | None) -> Iterator[Tracked]:
    seen: Counter[tuple[str | None, ...]] = Counter()
    for day in itinerary.days if itinerary else ():
        for item in day.items:
            if item.kind != "transfer":
                is_route = item.kind == "leg" and item.origin
                what = (item.kind, *((item.origin, item.destination) if is_route else (item.source or item.name,)))
                seen[what] += 1
                yield Tracked(_digest(what, seen[what]), day.date, item)


class Lineage(Record):
    trip: str = Field(description="The same in every revision of one trip")
    revision: int = Field(0, ge=0, lt=2**31)
    ids: dict[str, str] = Field({}, description="For an entry that took another's place, the id that it took over")
    dropped: dict[str, dt.date] = Field({}, description="The ids of entries that revisions removed, with their days")

    @classmethod
    def first(cls, request: Request | None, itinerary: Itinerary | None) -> "Lineage":
        """A trip is known by where it goes and when it starts; not by its length, party or budget."""
        days = itinerary.days if itinerary else ()
        if request:
            return cls(trip=_digest(request.origin, sorted(request.destinations), request.region, str(request.start)))
        cities = sorted({item.city or item.name for day in days for item in day.items})
        return cls(trip=_digest(cities, str(days[0].date) if days else None))

    def id_of(self, entry: Tracked) -> str:
        return self.ids.get(entry.key, entry.key)

    def after(self, old: Itinerary | None, new: Itinerary | None) -> "Lineage":
        """What stays keeps its id, and a newcomer takes over the id of what it replaces that day."""
        before, now = {entry.key: entry for entry in entries(old)}, list(entries(new))
        ids = {entry.key: self.id_of(entry) for entry in now if entry.key in before}
        gone = [entry for key, entry in before.items() if key not in ids]
        for entry in now:
            if entry.key in ids:
                continue
            if replaced := next((other for other in gone if _slot(other) == _slot(entry)), None):
                gone.remove(replaced)
                ids[entry.key] = self.id_of(replaced)
            else:
                # Its own key may live on as the id of what once replaced it.
                taken = entry.key in self.ids.values()
                ids[entry.key] = _digest(entry.key, self.revision) if taken else entry.key
        dropped = self.dropped | {self.id_of(entry): entry.date for entry in gone}
        live = set(ids.values())
        return Lineage(
            trip=self.trip,
            revision=self.revision + 1,
            ids={key: one for key, one in ids.items() if key != one},
            dropped={one: date for one, date in dropped.items() if one not in live},
        )


def _slot(entry: Tracked) -> tuple[object, ...]:
    return entry.date, entry.item.kind, entry.item.meal
