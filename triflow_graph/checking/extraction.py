"""Reads a pasted itinerary with a model. Code checks that each stop is in the text, and each id in the data."""

from typing import Literal

from pydantic import BaseModel, Field

from triflow_graph.agents.llm.client import ModelClient, ModelFault
from triflow_graph.agents.llm.replies import compact
from triflow_graph.agents.llm.showing import short_id, shown
from triflow_graph.checking.gazetteer import PlaceNames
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
    lines = list(lines_of(text))
    undivided = len(outline.days) == 1
    by_rules = [(day, mention) for day in outline.days for mention in day.mentions]
    refused = 0
    for stop in answer.stops[:MAX_STOPS]:
        name, quote = fold(stop.name), fold(stop.quote)
        quoted = [line for line in lines if name and f" {name} " in f" {quote} " and quote in fold(line.text)]
        if not quoted or not 1 <= stop.day <= (MAX_DAYS if undivided else len(outline.days)):
            refused += 1
            continue
        outline.days += [OutlineDay() for _ in range(stop.day - len(outline.days))]
        day = outline.days[stop.day - 1]
        place = gazetteer.find(stop.name, _ROW_KINDS[stop.kind], day.cities) or gazetteer.elsewhere(stop.name)
        if place is None and (meant := offered.get(stop.place or "")) and meant.kind == _ROW_KINDS[stop.kind]:
            place = meant
            outline.assumptions.append(f'The model took "{stop.name}" to be {meant.name}.')
        numbers = {line.number for line in quoted}
        known = [
            (home, mention)
            for home, mention in by_rules
            if mention.line in numbers and mention.kind != "leg"
            if (place and mention.place == place) or name in fold(mention.name) or fold(mention.name) in name
        ]
        for _, mention in known[:1]:
            mention.place = mention.place or place
        if known and undivided:  # only the model can tell the days of unbroken prose apart
            home, mention = known[0]
            by_rules.remove(known[0])
            home.mentions.remove(mention)
            day.mentions.append(mention)
        elif not known and not any(fold(one.name) == name and one.line in numbers for one in day.mentions):
            line = quoted[0]
            mention = PlanEntry(stop.kind, stop.name, stop.quote, place, line=line.number)
            mention.meal = stop.meal if stop.kind == "meal" else None
            if stop.start and stop.kind != "stay" and _gives_a_time(line.text):
                mention.start, mention.end = read_times("-".join(filter(None, (stop.start, stop.end))))
            day.mentions.insert(sum(one.line <= line.number for one in day.mentions), mention)
            outline.unhandled = [phrase for phrase in outline.unhandled if phrase != line.text]
    if refused:
        client.meter.fallbacks.append(
            f"itinerary reader: {refused} of its stops are not in the text, and were left out"
        )


def _best_known(gazetteer: PlaceNames) -> list[Place]:
    """Those most likely to go by another name. Sights have names in many languages, and restaurants seldom do."""
    places = [place for city in gazetteer.cities for place in gazetteer._places_in(city) if place.kind != "hub"]
    places.sort(key=lambda place: (place.kind != "sight", -(place.prominence or place.rating or 0)))
    return places[:_MOST_KNOWN]


def _gives_a_time(text: str) -> bool:
    return bool(find_times(text)) or any(word in fold(text).split() for word in ("at", "oclock", "past"))
