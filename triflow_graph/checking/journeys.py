"""Finds the leg between two cities in a line of a written plan, and the changes between legs."""

import re
from collections.abc import Iterable
from itertools import pairwise

from triflow_graph.checking import vocabulary as english
from triflow_graph.checking.gazetteer import CityNames
from triflow_graph.checking.lines import Line
from triflow_graph.checking.outline import Outline, PlanEntry
from triflow_graph.checking.times import EVENING, find_times
from triflow_graph.domain.clock import DAY
from triflow_graph.domain.rules.drive_limit import ROAD_MODES
from triflow_graph.text.clock import NOON
from triflow_graph.text.names import fold

_SERVICE = re.compile(r"\b(?!EUR|USD|GBP|CHF)[A-Z][A-Z\d]{0,3} ?\d{1,7}\b")
_ROUTE = re.compile(r"([^:]+?) ?(?: - |-|→|->| to ) ?([^:]+)")
_STATION_WORDS = english.TERMINAL_NOUNS | english.BREAKERS | {"central", "main"}


def route_in(heading: str, cities: CityNames) -> tuple[str, str] | None:
    """The two cities of a heading that is no more than "Elmsgate - Amberport"."""
    found = _ROUTE.fullmatch(heading[:120])
    origin, destination = (cities.named(found[1]), cities.named(found[2])) if found else (None, None)
    return (origin, destination) if origin and destination and origin != destination else None


def leg_in(text: str, line: Line, cities: CityNames, not_before: int) -> PlanEntry | None:
    """`text` is the line's, with the names of places masked. A line under a route's heading needs no cities."""
    words, times = fold(text).split(), find_times(text)
    rest = text[: times[0].at[0]] + text[times[0].at[1] :] if times else text
    mode = next((english.MODES[word] for word in words if word in english.MODES), None)
    mode = mode or next((english.CARRIERS[word] for word in words if word in english.CARRIERS), None)
    number = _SERVICE.search(rest)
    origin, destination = _ends(text, cities)
    if destination is None and times and (mode or number):
        origin, destination = route_in(line.under, cities) or (None, None)
    is_travel = mode or not english.TRAVELLING.isdisjoint(words) or (origin and (times or number))
    if not is_travel or destination is None or origin == destination:
        return None
    leg = PlanEntry("leg", line.text, line.text, mode=mode, origin=origin, destination=destination, line=line.number)
    leg.number = number[0] if number and mode not in ("drive", "taxi") else None
    if times:
        leg.start, leg.end = times[0].minutes(not_before)
    return leg


def mark_changes(outline: Outline, asked: Iterable[str]) -> None:
    """A leg that goes straight on from where the one before ended is a change, and no visit to that town.

    It is a visit if a day lies between the two, if the second leg turns back, or if the town was `asked` for
    and the plan has no stop there.
    """
    entries = [(number, one) for number, day in enumerate(outline.days) for one in day.mentions]
    unseen = {*asked} - {one.place.city for _, one in entries if one.place}
    passed: set[str | None] = set()
    for (day, before), (next_day, leg) in pairwise(entry for entry in entries if entry[1].kind != "transfer"):
        passed = {*passed, before.origin} if before.continues else {before.origin}
        if not (before.kind == leg.kind == "leg" and leg.origin and before.destination == leg.origin):
            continue
        lands = day + (before.end or 0) // DAY
        goes_on = next_day <= lands + 1 and leg.destination not in passed and leg.origin not in unseen
        leg.continues = goes_on and before.mode not in ROAD_MODES and leg.mode not in ROAD_MODES
        if leg.continues and next_day == day and _is_next_morning(before, leg):
            leg.start = DAY + (leg.start or 0)


def _is_next_morning(before: PlanEntry, leg: PlanEntry) -> bool:
    return before.start is not None and leg.start is not None and leg.start < NOON and before.start >= EVENING


def _ends(text: str, cities: CityNames) -> tuple[str | None, str | None]:
    origin = destination = None
    spans = cities.spans(text)
    for span in spans:
        before, after = text[: span.start].lower(), re.match(r" ([A-Z][a-z]\w*)", text[span.end :])
        if after and fold(after[1]) not in _STATION_WORDS:
            continue  # the city is part of a longer name
        if re.search(r"(?:\bto|\bfor|→|->) ?$", before) or (origin and before.rstrip().endswith("-")):
            destination = destination or span.key
        elif not destination and (before.endswith("from ") or span is not spans[-1]):
            origin = span.key
    return origin, destination
