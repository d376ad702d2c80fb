"""Reads a plan of any format into an outline."""

import datetime as dt
import json
import re
from collections.abc import Mapping

from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.reading.interpreter import RuleInterpreter
from triflow_graph.checking import own_exports
from triflow_graph.checking.calendars import calendar_lines, read_calendar
from triflow_graph.checking.formats import CalendarText, DayList, Pasted, TripTailorPlan
from triflow_graph.checking.gazetteer import CityNames, PlaceNames
from triflow_graph.checking.layout import lay_out
from triflow_graph.checking.markup import lines_of
from triflow_graph.checking.outline import Outline, Unread
from triflow_graph.checking.pasted import read_pasted
from triflow_graph.checking.travelplanner import read_travelplanner
from triflow_graph.checking.triptailor import read_triptailor
from triflow_graph.domain.places import City
from triflow_graph.errors import InputError
from triflow_graph.text.lists import listed
from triflow_graph.text.names import fold

Foreign = Pasted | CalendarText | DayList | TripTailorPlan

_MOST_CITIES_NAMED = 40


def text_of(given: Foreign) -> str:
    """All the words of the plan's title and days."""
    if isinstance(given, CalendarText):
        return read_calendar(given.text).words()
    if isinstance(given, Pasted):
        layout = lay_out(lines_of(given.text))
        lines = [*layout.preamble, *(line for day in layout.days for line in (day.title, *day.lines) if line)]
        return "\n".join(line.text for line in lines)
    parts = given.days if isinstance(given, DayList) else [given.plan, given.row.get("destination_city")]
    try:
        return json.dumps(parts, ensure_ascii=False, default=str, skipkeys=True)
    except (ValueError, RecursionError) as error:
        raise InputError("The plan is nested too deeply, or holds itself.") from error


def cities_named(given: Foreign, known: Mapping[str, City], asked: list[str]) -> list[str]:
    return [*asked, *CityNames(known, asked).within(text_of(given))[:_MOST_CITIES_NAMED]]


def stations_named(given: Foreign, towns: Mapping[str, City]) -> dict[str, City]:
    """The towns of a timetable that the plan both goes to and leaves from, as it does where it changes."""
    names, text = CityNames(towns), text_of(given)
    before: dict[str, list[str]] = {}
    for span in names.spans(text):
        before.setdefault(span.key, []).append(text[max(0, span.start - 5) : span.start].lower().rstrip())
    return {
        name: towns[name]
        for name, words in before.items()
        if len(words) > 1 and any(word.endswith(("to", "→", "-", "->")) for word in words)
    }


def unknown_cities(given: Foreign, situation: Situation) -> tuple[str, ...]:
    """Those that a title such as "Three days in Paris" names, and no source has."""
    preamble = lay_out(lines_of(given.text)).preamble if isinstance(given, Pasted) else []
    title = preamble[0].text[:200] if preamble else ""
    if not re.search(r"\b(?:days?|weekend|week|trip) (?:in|to) [A-Z]", title, re.ASCII):
        return ()
    try:
        return RuleInterpreter().read(title, situation).unknown_cities
    except InputError:  # it was never meant as a request
        return ()


def read_outline(given: Foreign, places: PlaceNames, cities: CityNames, today: dt.date) -> Outline:
    if isinstance(given, DayList):
        return read_travelplanner(given.days, places, cities)
    if isinstance(given, TripTailorPlan):
        return read_triptailor(given.plan, given.row, places, cities)
    if isinstance(given, CalendarText):
        outline = _from_calendar(given, places, cities, today)
    else:
        is_own = own_exports.is_own(given.text)
        outline = read_pasted(lay_out(lines_of(given.text)), places, cities, today, is_own=is_own)
        outline.budget = own_exports.budget_in(given.text) if is_own else None
    if not outline.cities and len(places.cities) == 1:
        outline.cities = list(places.cities)
    return outline


def _from_calendar(given: CalendarText, places: PlaceNames, cities: CityNames, today: dt.date) -> Outline:
    def zone_of(words: str) -> str | None:
        return next(filter(None, map(places.zone, cities.within(words))), None)

    diary = read_calendar(given.text)
    usual = next(filter(None, map(places.zone, places.cities)), None)
    lines = calendar_lines(diary, zone_of, usual)
    outline = read_pasted(lay_out(lines), places, cities, today, is_own=diary.is_own)
    outline.unread += [Unread("repetition", entry.line, entry.summary) for entry in diary.entries if entry.repeats]
    outline.budget = own_exports.budget_in(diary.about) if diary.is_own else None
    return outline


def readings_of_names(outline: Outline) -> list[str]:
    inexact = {
        f'"{mention.name}" as {mention.place.name}': None
        for mention in outline.mentions()
        if mention.place and fold(mention.name).removeprefix("the ") != fold(mention.place.name).removeprefix("the ")
        if not outline.is_own
    }
    return [f"Read {listed(inexact, 40)}."] if inexact else []
