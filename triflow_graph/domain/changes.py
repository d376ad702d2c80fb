"""What differs between two itineraries, in plain sentences."""

from collections.abc import Callable, Hashable, Iterator
from decimal import Decimal
from typing import Literal, NamedTuple

from pydantic import Field

from triflow_graph.domain.itinerary import Item, Itinerary, total_cost
from triflow_graph.domain.money import Amount, format_money
from triflow_graph.domain.record import Record
from triflow_graph.text.names import fold

ChangeKind = Literal["added", "removed", "replaced", "moved", "repriced"]

_NOTHING = Decimal("0.00")


class Change(Record):
    kind: ChangeKind
    text: str
    cost: Amount = Field(_NOTHING, description="What it adds to the total; negative for a saving")


class _Entry(NamedTuple):
    """A leg, a stop, or the nights at one lodging. `day` counts from 1."""

    day: int
    item: Item
    cost: Decimal
    nights: int = 0

    @property
    def identity(self) -> tuple[str, str | None, str]:
        return self.item.kind, self.item.source, fold(self.item.name)

    @property
    def role(self) -> tuple[str | None, ...]:
        item = self.item
        return (item.kind, item.origin, item.destination) if item.kind == "leg" else (item.kind, item.meal)

    @property
    def when(self) -> str:
        if self.nights:
            return f"for {self.nights} night{'s' * (self.nights > 1)} from day {self.day}"
        return f"for {self.item.meal} on day {self.day}" if self.item.meal else f"on day {self.day}"


# From the surest sign that two entries answer to each other, to the weakest.
_PAIRINGS: tuple[Callable[[_Entry], Hashable], ...] = (
    lambda entry: (entry.identity, entry.day, entry.role),
    lambda entry: (entry.identity, entry.day),
    lambda entry: entry.identity,
    lambda entry: (entry.role, entry.day, entry.item.start and entry.item.start.hour),
    lambda entry: (entry.role, entry.day),
    lambda entry: entry.role if entry.item.kind == "leg" else None,
    lambda entry: (entry.item.kind, entry.day) if entry.item.kind == "leg" else None,
    lambda entry: (entry.role, entry.item.city) if entry.nights else None,
)


def changes_between(before: Itinerary, after: Itinerary) -> tuple[Change, ...]:
    """In the order of the days. In one currency, the costs add up to the difference between the totals."""
    old, new = _entries(before), _entries(after)
    if before.currency != after.currency:
        old, new = ([entry._replace(cost=_NOTHING) for entry in entries] for entries in (old, new))
    shift = _shift(before, after)
    old = [entry._replace(day=entry.day + shift) for entry in old]
    found: list[tuple[int, Change]] = []
    for key in _PAIRINGS:
        for entry in list(old):
            partner = next((other for other in new if key(entry) is not None and key(other) == key(entry)), None)
            if partner is not None:
                old.remove(entry)
                new.remove(partner)
                found += [(partner.day, change) for change in _differences(entry, partner, after.currency)]
    for entry in old:
        text = f"Removed {entry.item.name}, which was {entry._replace(day=entry.day - shift).when}."
        found.append((entry.day, Change(kind="removed", text=text, cost=_NOTHING - entry.cost)))
    found += [(e.day, Change(kind="added", text=f"Added {e.item.name} {e.when}.", cost=e.cost)) for e in new]
    found.sort(key=lambda pair: pair[0])
    return (*_of_dates(before, after), *(change for _, change in found), *_of_money(before, after))


def _entries(itinerary: Itinerary) -> list[_Entry]:
    entries: list[_Entry] = []
    bed: int | None = None  # where in the list the last night's lodging is
    for number, day in enumerate(itinerary.days, 1):
        for item in day.items:
            entry = _Entry(number, item, total_cost([item]), int(item.kind == "stay"))
            last = None if bed is None else entries[bed]
            if bed is not None and last and last.identity == entry.identity and last.day + last.nights == number:
                entries[bed] = last._replace(cost=last.cost + entry.cost, nights=last.nights + 1)
            elif item.kind != "transfer":
                bed = len(entries) if entry.nights else bed
                entries.append(entry)
    return entries


def _shift(before: Itinerary, after: Itinerary) -> int:
    """How far the old days' numbers move when days are added or dropped at the start."""
    if before.days and after.days and before.days[-1].date == after.days[-1].date:
        return len(after.days) - len(before.days)
    return 0


def _differences(old: _Entry, new: _Entry, currency: str) -> Iterator[Change]:
    was, now, cost = old.item, new.item, new.cost - old.cost
    retimed = not new.nights and was.start and now.start and was.start.time() != now.start.time()
    if was.kind == "event" and was.name == now.name and was.source != now.source:
        yield Change(kind="moved", text=_new_venue(now, new.day), cost=cost)
    elif old.identity != new.identity and (was.kind != "leg" or was.name != now.name or not was.source):
        yield Change(kind="replaced", text=f"Replaced {was.name} with {now.name} {new.when}.", cost=cost)
    elif more := new.nights - old.nights:
        nights = f"{abs(more)} night{'s' * (abs(more) > 1)} at {now.name}"
        yield Change(
            kind="added" if more > 0 else "removed", text=f"{'Added' if more > 0 else 'Removed'} {nights}.", cost=cost
        )
    elif old.day != new.day or was.meal != now.meal:
        here, there = (f"{e.item.meal} on day {e.day}" if e.item.meal else f"day {e.day}" for e in (old, new))
        yield Change(kind="moved", text=f"Moved {now.name} from {here} to {there}.", cost=cost)
    elif retimed:
        text = f"Moved {now.name} from {was.start:%H:%M} to {now.start:%H:%M} on day {new.day}."
        yield Change(kind="moved", text=text, cost=cost)
    elif was.kind != "leg" and not (was.start or now.start) and was.part and now.part and was.part != now.part:
        text = f"Moved {now.name} from the {was.part} to the {now.part} on day {new.day}."
        yield Change(kind="moved", text=text, cost=cost)
    elif was.kind != "stay" and _cut_short(was, now):
        text = f"{now.name} now ends at {now.end:%H:%M} on day {new.day}, not {was.end:%H:%M}."
        yield Change(kind="moved", text=text, cost=cost)
    elif cost:
        text = f"{now.name} costs {format_money(new.cost, currency)}, not {format_money(old.cost, currency)}."
        yield Change(kind="repriced", text=text, cost=cost)


def _new_venue(event: Item, day: int) -> str:
    """An event's `why` says where it is, if that is known."""
    hour = f", from {event.start:%H:%M}" if event.start else ""
    return f"{event.name} on day {day} is now {event.why or 'at no set place'}{hour}."


def _cut_short(was: Item, now: Item) -> bool:
    return bool(was.end and now.end and was.end.time() != now.end.time())


def _of_dates(before: Itinerary, after: Itinerary) -> Iterator[Change]:
    if before.days and after.days and before.days[0].date != after.days[0].date:
        was, now = (f"{date.day} {date:%B %Y}" for date in (before.days[0].date, after.days[0].date))
        yield Change(kind="moved", text=f"Moved the start of the trip from {was} to {now}.")


def _of_money(before: Itinerary, after: Itinerary) -> Iterator[Change]:
    if before.currency != after.currency:
        was, now = (format_money(plan.total, plan.currency) for plan in (before, after))
        yield Change(kind="repriced", text=f"The total is now {now}, where it was {was}.")
        return
    old, new = (total_cost(plan.items("transfer")) for plan in (before, after))
    if old != new:
        was, now = (format_money(amount, after.currency) for amount in (old, new))
        yield Change(kind="repriced", text=f"Local fares come to {now}, not {was}.", cost=new - old)
