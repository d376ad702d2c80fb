"""Reads back TriFlow's own Markdown, CSV and calendar files: their very rows, their hops, party and budget."""

import re
from dataclasses import replace
from decimal import Decimal

from triflow_graph.checking.lines import Line
from triflow_graph.checking.outline import Outline, PlanEntry
from triflow_graph.checking.phrases import Phrases
from triflow_graph.checking.times import find_times, read_times
from triflow_graph.checking.vocabulary import MEALS, ROW_KINDS
from triflow_graph.domain.itinerary import ItemKind
from triflow_graph.domain.money import to_cents
from triflow_graph.domain.trip import Trip

HOP = re.compile(r"\b(Walk|Ride) (?:\d+ h(?: \d\d)?|\d+ min)\b(?:, (\d[\d,]*(?:\.\d+)?) (k?m)\b)?")

_SIGNATURE = re.compile(r"By rule agents; no model was used|By the model .{1,100}: \d|\btrip_total\b")
_BUDGET = re.compile(r"\bthe budget of (\d[\d,]{0,15}\.\d\d) ([A-Z]{3})\b")
_LABEL = re.compile(r"(\w+): ")
_KINDS: dict[str, ItemKind] = {"visit": "visit", "meal": "meal", "stay": "stay", "night": "stay", "event": "event"}
_LARGEST_PARTY = 30


def is_own(text: str) -> bool:
    """Whether Markdown has our closing line, or a sheet our column for the total."""
    return bool(_SIGNATURE.search(text))


def budget_in(text: str) -> tuple[Decimal, str] | None:
    """The amount and its currency."""
    found = _BUDGET.search(text)
    return (Decimal(found[1].replace(",", "")), found[2]) if found else None


def hop_on(line: Line) -> PlanEntry | None:
    """The transfer that the line is, if it is one."""
    times = find_times(line.text[:40])
    start, end = times[0].minutes(0) if times and times[0].at[0] == 0 else (None, None)
    if line.row and line.row.kind == "transfer":
        way, km = line.row.name, line.row.km
    elif found := HOP.match(line.text.lstrip("0123456789:+- ")):
        way = found[1]
        km = float(found[2].replace(",", "")) / (1000 if found[3] == "m" else 1) if found[2] else None
    else:
        return None
    return PlanEntry("transfer", way, line.text, start=start, end=end, km=km, line=line.number)


def stop_on(line: Line, phrases: Phrases) -> PlanEntry | None:
    """The stop in a row, by its id or else its name. None for a leg, and for a row that someone has rewritten."""
    row = line.row
    if row is None or not row.name or row.kind == "leg":
        return None
    found = _LABEL.match(line.text.removeprefix(row.when).strip())
    label = found[1].lower() if found else ""
    kind = _KINDS.get(row.kind) or _KINDS.get(label) or ("meal" if label in MEALS else "visit")
    place = None if kind == "event" else phrases.find(row.name, ROW_KINDS[kind])
    if place is None and kind == "visit" and not row.source:
        return None
    entry = PlanEntry(kind, row.name, line.text, place, line=line.number, cost=row.cost, position=row.position)
    entry.meal = MEALS.get(label)
    entry.start, entry.end = read_times(row.when) if kind != "stay" else (None, None)
    if place:
        phrases.look_first_in([place.city])
        entry.branches = phrases.places.branches(place)
    if stated := next((one for one in entry.branches if one.id == row.source), None):
        entry.place, entry.branches = stated, ()
    # The traveller's own address is in no pack.
    entry.is_vague = place is None and (kind == "stay" or (row.source or "").startswith("own:"))
    return entry


def party_paying(outline: Outline, trip: Trip) -> int | None:
    """The size of the party for which most of the stated costs are right, since a sheet does not name it."""
    bills = [(trip.price(one.place), to_cents(one.cost)) for one in outline.mentions() if one.place and one.cost]

    def right(people: int) -> int:
        theirs = replace(trip, request=trip.request.model_copy(update={"people": people}))
        return sum(theirs.cents(price) == cents for price, cents in bills)

    best = max(range(1, _LARGEST_PARTY + 1), key=right)
    return best if right(best) else None
