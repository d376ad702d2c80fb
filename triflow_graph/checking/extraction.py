"""Reads a pasted itinerary with a model. Code checks that each stop is in the text, and each id in the data."""

from typing import Literal

from pydantic import BaseModel, Field

from triflow_graph.agents.llm.client import ModelClient, ModelFault
from triflow_graph.agents.llm.replies import compact
from triflow_graph.agents.llm.showing import short_id, shown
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


class QuotedStops(BaseModel):
    stops: list[QuotedStop]


def add_what_a_model_reads(outline: Outline, text: str, gazetteer: PlaceNames, client: ModelClient) -> None:
    """Adds the stops that the rules missed. A model cannot remove one, so it cannot hide a fault."""
    offered = {short_id(place.id): place for place in _best_known(gazetteer)}
    question = compact({"itinerary": text, "known": {one: shown(place.name) for one, place in offered.items()}})
    try:
        answer = client.ask(client.instructions("itinerary"), question, QuotedStops, "itinerary")
    except ModelFault as fault:
        client.meter.fallbacks.append(f"itinerary reader: {fault}")
        return
    joiner = _StopJoiner(outline, list(lines_of(text)), gazetteer, offered)
    refused = sum(not joiner.take(stop) for stop in answer.stops[:MAX_STOPS])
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
                self._confirm(entry, place, home, day)
                return True
        if not any(fold(entry.name) == fold(stop.name) and entry.line in numbers for entry in day.mentions):
            self._add(stop, place, day, lines[0])
        return True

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

    def _confirm(self, entry: PlanEntry, place: Place | None, home: OutlineDay, day: OutlineDay) -> None:
        entry.place = entry.place or place
        if self.is_undivided:
            self.by_rules.remove((home, entry))
            home.mentions.remove(entry)
            day.mentions.append(entry)

    def _add(self, stop: QuotedStop, place: Place | None, day: OutlineDay, line: Line) -> None:
        entry = PlanEntry(stop.kind, stop.name, stop.quote, place, line=line.number)
        entry.meal = stop.meal if stop.kind == "meal" else None
        if stop.start and stop.kind != "stay" and _gives_a_time(line.text):
            entry.start, entry.end = read_times("-".join(filter(None, (stop.start, stop.end))))
        day.mentions.insert(sum(one.line <= line.number for one in day.mentions), entry)
        self.outline.unhandled = [phrase for phrase in self.outline.unhandled if phrase != line.text]


def _is_the_same(entry: PlanEntry, stop: QuotedStop, place: Place | None) -> bool:
    if place and entry.place == place:
        return True
    return fold(stop.name) in fold(entry.name) or fold(entry.name) in fold(stop.name)


def _best_known(gazetteer: PlaceNames) -> list[Place]:
    """Those most likely to go by another name. Sights have names in many languages, and restaurants seldom do."""
    places = [place for city in gazetteer.cities for place in gazetteer._places_in(city) if place.kind != "hub"]
    places.sort(key=lambda place: (place.kind != "sight", -(place.prominence or place.rating or 0)))
    return places[:_MOST_KNOWN]


def _gives_a_time(text: str) -> bool:
    return bool(find_times(text)) or any(word in fold(text).split() for word in ("at", "oclock", "past"))
