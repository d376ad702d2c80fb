"""Reads a pasted itinerary with a model. Code checks that each stop is in the text, and each id in the data."""

import datetime as dt
from typing import Literal

from pydantic import BaseModel, Field

from triflow_graph.agents.llm.client import ModelClient, ModelFault
from triflow_graph.agents.llm.replies import compact
from triflow_graph.agents.llm.showing import short_id, shown
from triflow_graph.checking.dates import YEARS
from triflow_graph.checking.gazetteer import PlaceNames
from triflow_graph.checking.lines import Line
from triflow_graph.checking.markup import lines_of
from triflow_graph.checking.outline import MAX_STOPS, Outline, OutlineDay, PlanEntry
from triflow_graph.checking.times import find_times, read_times
from triflow_graph.domain.places import Meal, Place, PlaceKind
from triflow_graph.limits import MAX_DAYS
from triflow_graph.text.names import fold

_ROW_KINDS: dict[str, PlaceKind] = {"visit": "sight", "meal": "restaurant", "stay": "lodging"}
_MOST_KNOWN = 240


class QuotedStop(BaseModel):
    day: int = Field(description="Counted from 1")
    kind: Literal["visit", "meal", "stay"]
    name: str
    quote: str = Field(description="Words copied from one line of the itinerary, with the name among them")
    place: str | None = Field(None, description="Its id in `known`")
    meal: Meal | None = None
    start: str | None = Field(None, description="HH:MM")
    end: str | None = Field(None, description="HH:MM")
    time_quote: str | None = Field(None, description="The words on its line that give the time")


class QuotedHeading(BaseModel):
    day: int
    quote: str
    date: str | None = Field(None, description="YYYY-MM-DD, if the text gives the year")


class Retraction(BaseModel):
    name: str = Field(description="As in `first_reading`")
    quote: str = Field(description="The words on its line which show that it is no stop")


class QuotedStops(BaseModel):
    stops: list[QuotedStop]
    headings: list[QuotedHeading] = []
    not_stops: list[Retraction] = []


def add_what_a_model_reads(outline: Outline, text: str, gazetteer: PlaceNames, client: ModelClient) -> None:
    """Lays the model's reading over the rules'. A stop goes only if the model says why, and the traveller is told."""
    offered = {short_id(place.id): place for place in _best_known(gazetteer)}
    first = [[entry.name for entry in day.mentions if entry.kind != "leg"] for day in outline.days]
    known = {one: shown(place.name) for one, place in offered.items()}
    question = compact({"itinerary": text, "first_reading": first, "known": known})
    try:
        answer = client.ask(client.instructions("itinerary"), question, QuotedStops, f"itinerary #{short_id(text)}")
    except ModelFault as fault:
        client.meter.fallbacks.append(f"itinerary reader: {fault}")
        return
    joiner = _StopJoiner(outline, list(lines_of(text)), gazetteer, offered)
    refused = sum(not joiner.take(stop) for stop in answer.stops[:MAX_STOPS])
    for retraction in answer.not_stops[:MAX_STOPS]:
        joiner.retract(retraction)
    for heading in answer.headings[:MAX_DAYS]:
        joiner.head(heading)
    if refused:
        client.meter.fallbacks.append(
            f"itinerary reader: {refused} of its stops are not in the text, and were left out"
        )


class _StopJoiner:
    """Joins a model's stops to those that the rules read. `offered` are the places that it knows by id."""

    def __init__(self, outline: Outline, lines: list[Line], gazetteer: PlaceNames, offered: dict[str, Place]) -> None:
        self.outline, self.lines, self.gazetteer, self.offered = outline, lines, gazetteer, offered
        self.is_undivided = len(outline.days) == 1  # only the model can tell the days of unbroken prose apart
        self.by_rules = [(day, entry) for day in outline.days for entry in day.mentions if entry.kind != "leg"]

    def take(self, stop: QuotedStop) -> bool:
        """False if the text does not bear the stop out."""
        lines, days = self._lines_quoting(stop), self.outline.days
        if not lines or not 1 <= stop.day <= (MAX_DAYS if self.is_undivided else len(days)):
            return False
        days += [OutlineDay() for _ in range(stop.day - len(days))]
        day, numbers = days[stop.day - 1], {line.number for line in lines}
        place = self._place_of(stop, day)
        for home, entry in self.by_rules:
            if entry.line in numbers and _is_the_same(entry, stop, place):
                self._confirm(entry, stop, place, lines[0])
                self._move(entry, home, day)
                return True
        if not any(fold(entry.name) == fold(stop.name) and entry.line in numbers for entry in day.mentions):
            self._add(stop, place, day, lines[0])
        return True

    def retract(self, retraction: Retraction) -> None:
        name, quote = fold(retraction.name), fold(retraction.quote)
        numbers = {line.number for line in self.lines if quote and quote in fold(line.text)}
        for day in self.outline.days:
            for entry in [one for one in day.mentions if one.line in numbers and fold(one.name) == name]:
                day.mentions.remove(entry)
                said = f'The model took "{entry.name}" on line {entry.line} to be no stop, so it was not checked.'
                self.outline.assumptions.append(said)

    def head(self, heading: QuotedHeading) -> None:
        """A heading that the rules could not read. Its date is taken only if they found none."""
        quote = fold(heading.quote)
        line = next((line for line in self.lines if quote and quote in fold(line.text)), None)
        if line is None or not 1 <= heading.day <= len(self.outline.days):
            return
        if self.outline.start is None and (date := _date_in(heading, self.lines)):
            self.outline.start = date - dt.timedelta(days=heading.day - 1)
            self.outline.assumptions.append(f'The model took "{line.text}" to be {date}.')
        self._mark_as_read(line, ("stop", "date") if self.outline.start else ("stop",))

    def _lines_quoting(self, stop: QuotedStop) -> list[Line]:
        name, quote = fold(stop.name), fold(stop.quote)
        if not name or f" {name} " not in f" {quote} ":
            return []
        return [line for line in self.lines if quote in fold(line.text)]

    def _place_of(self, stop: QuotedStop, day: OutlineDay) -> Place | None:
        kind = _ROW_KINDS[stop.kind]
        if by_name := self.gazetteer.find(stop.name, kind, day.cities) or self.gazetteer.elsewhere(stop.name):
            return by_name
        meant = self.offered.get(stop.place or "")
        if meant is None or meant.kind != kind:
            return None
        self.outline.assumptions.append(f'The model took "{stop.name}" to be {meant.name}.')
        return meant

    def _confirm(self, entry: PlanEntry, stop: QuotedStop, place: Place | None, line: Line) -> None:
        """The model fills in what the rules could not read of a stop."""
        if entry.place is None:
            entry.kind, entry.name, entry.place, entry.is_vague = stop.kind, stop.name, place, False
        elif stop.kind == "meal" and entry.place.kind == "restaurant":
            entry.kind = "meal"
        if entry.kind == "meal":
            entry.meal = stop.meal or entry.meal
        if entry.start is None and stop.start and stop.kind != "stay" and _gives_a_time(stop, line):
            entry.start, entry.end = read_times("-".join(filter(None, (stop.start, stop.end))))
        self._mark_as_read(line, ("stop", "time") if entry.start is not None else ("stop",))

    def _move(self, entry: PlanEntry, home: OutlineDay, day: OutlineDay) -> None:
        if self.is_undivided:
            self.by_rules.remove((home, entry))
            home.mentions.remove(entry)
            _insert(entry, day)

    def _add(self, stop: QuotedStop, place: Place | None, day: OutlineDay, line: Line) -> None:
        entry = PlanEntry(stop.kind, stop.name, stop.quote, line=line.number)
        self._confirm(entry, stop, place, line)
        _insert(entry, day)

    def _mark_as_read(self, line: Line, parts: tuple[str, ...]) -> None:
        outline = self.outline
        read = [one for one in outline.unread if one.line == line.number and one.what in parts]
        texts = {line.text, *(one.text for one in read)}
        outline.unhandled = [phrase for phrase in outline.unhandled if phrase not in texts]
        outline.unread = [one for one in outline.unread if one not in read]


def _insert(entry: PlanEntry, day: OutlineDay) -> None:
    day.mentions.insert(sum(one.line <= entry.line for one in day.mentions), entry)


def _date_in(heading: QuotedHeading, lines: list[Line]) -> dt.date | None:
    """None unless its year stands somewhere in the text."""
    try:
        date = dt.date.fromisoformat(heading.date or "")
    except ValueError:
        return None
    return date if date.year in YEARS and any(str(date.year) in line.text for line in lines) else None


def _is_the_same(entry: PlanEntry, stop: QuotedStop, place: Place | None) -> bool:
    if place and entry.place == place:
        return True
    return fold(stop.name) in fold(entry.name) or fold(entry.name) in fold(stop.name)


def _best_known(gazetteer: PlaceNames) -> list[Place]:
    """Those most likely to go by another name. Sights have names in many languages, and restaurants seldom do."""
    places = [place for city in gazetteer.cities for place in gazetteer._places_in(city) if place.kind != "hub"]
    places.sort(key=lambda place: (place.kind != "sight", -(place.prominence or place.rating or 0)))
    return places[:_MOST_KNOWN]


def _gives_a_time(stop: QuotedStop, line: Line) -> bool:
    quote = fold(stop.time_quote or "")
    return bool(find_times(line.text) or (quote and quote in fold(line.text)))
