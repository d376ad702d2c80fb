"""Reads back TriFlow's own Markdown, CSV and calendar files: their very rows, their hops, party and budget."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import get_args

from triflow_graph.checking.lines import Line
from triflow_graph.checking.outline import Outline, PlanEntry
from triflow_graph.checking.phrases import Phrases
from triflow_graph.checking.times import find_times, read_times
from triflow_graph.checking.vocabulary import ROW_KINDS
from triflow_graph.domain.itinerary import ItemKind
from triflow_graph.domain.money import to_cents
from triflow_graph.domain.places import Meal, Place, PlaceKind
from triflow_graph.domain.trip import Trip
from triflow_graph.text.names import fold

HOP = re.compile(r"\b(Walk|Ride|Transit) (?:\d+ h(?: \d\d)?|\d+ min)\b(?:, (\d[\d,]*(?:\.\d+)?) (k?m)\b)?")

_SIGNATURE = re.compile(r"By rule agents; no model was used|By the model .{1,100}: \d|\btrip_total\b")
_BUDGET = re.compile(r"\bthe budget of (\d[\d,]{0,15}\.\d\d) ([A-Z]{3})\b")
_LABEL = re.compile(r"(\w+): ")
_KINDS: dict[str, ItemKind] = {
    "visit": "visit",
    "meal": "meal",
    "break": "meal",
    "stay": "stay",
    "night": "stay",
    "event": "event",
}
_MEALS: dict[str, Meal] = {meal: meal for meal in get_args(Meal)}
_LARGEST_PARTY, _MOST_CHILDREN = 30, 8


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
    kind = _KINDS.get(row.kind) or _KINDS.get(label) or ("meal" if label in _MEALS else "visit")
    place = None if kind == "event" else _place_named(row.name, ROW_KINDS[kind], phrases)
    if place is None and kind == "visit" and not row.source:
        return None
    entry = PlanEntry(kind, row.name, line.text, place, line=line.number, cost=row.cost, position=row.position)
    entry.meal = _MEALS.get(label)
    entry.start, entry.end = read_times(row.when) if kind != "stay" else (None, None)
    if place:
        phrases.look_first_in([place.city])
        entry.branches = phrases.places.branches(place)
    if stated := next((one for one in entry.branches if one.id == row.source), None):
        entry.place, entry.branches = stated, ()
    # The traveller's own address is in no pack.
    entry.is_vague = place is None and (kind == "stay" or (row.source or "").startswith("own:"))
    return entry


def _place_named(name: str, kind: PlaceKind, phrases: Phrases) -> Place | None:
    """Where a place has a title, the data's own name follows it in brackets."""
    bracketed = [name[mark.end() : -1] for mark in re.finditer(r" \(", name)] if name.endswith(")") else []
    found = ((one, phrases.find(one, kind)) for one in (name, *bracketed))
    exact = next((place for one, place in found if place and fold(place.name) == fold(one)), None)
    return exact or phrases.find(name, kind)


def party_paying(outline: Outline, trip: Trip) -> tuple[int, int] | None:
    """The people, and the children among them, for whom most of the stated costs are right. A sheet names neither."""
    bills = [(one.place, to_cents(one.cost)) for one in outline.mentions() if one.place and one.cost]
    sizes = [outline.people] if outline.people else range(1, _LARGEST_PARTY + 1)

    def right(party: tuple[int, int]) -> int:
        theirs = replace(trip, request=trip.request.model_copy(update={"people": party[0], "children": party[1]}))
        return sum(theirs.cents(theirs.price(place)) == cents for place, cents in bills)

    best = max(((people, children) for people in sizes for children in range(min(people, _MOST_CHILDREN))), key=right)
    return best if right(best) else None
