"""Reads a request by rules. Each rule takes the words that it acts on, and what is left is reported."""

from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.reading import amounts, clock, dates, leftovers, mentions, party, period, route
from triflow_graph.agents.reading.food import read_food
from triflow_graph.agents.reading.gazetteer import Gazetteer, gazetteer_of
from triflow_graph.agents.reading.landmarks import find_landmarks
from triflow_graph.agents.reading.lengths import find_lengths
from triflow_graph.agents.reading.lodging import read_lodging
from triflow_graph.agents.reading.manner import read_manner
from triflow_graph.agents.reading.moments import find_moments
from triflow_graph.agents.reading.nights import share_out
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.sights import read_sights
from triflow_graph.agents.reading.spelling import key_of
from triflow_graph.agents.reading.strangers import find_strangers
from triflow_graph.agents.reading.sums import find_sums
from triflow_graph.agents.reading.transport import read_transport
from triflow_graph.domain.dialogue import Reading
from triflow_graph.domain.request import Request
from triflow_graph.errors import InputError, describe
from triflow_graph.limits import MAX_REQUEST_CHARACTERS

_WHERE = "Where do you want to go?"


@dataclass(frozen=True)
class Stated:
    """What a text says. `fields` and `quotes` are keyed by the names of Request's fields."""

    fields: dict[str, Any]
    quotes: dict[str, str]
    unhandled: tuple[str, ...]
    assumptions: tuple[str, ...]
    questions: tuple[str, ...]
    unknown_cities: tuple[str, ...]


def read_fields(text: str, situation: Situation, *, guessing: bool = False) -> Stated:
    """Only the fields that the text states, with no defaults. Raises InputError for impossible input.

    `situation.previous` supplies what the text leans on: the party for "500 each", the month for "the 5th".
    With `guessing` the text is read as a whole request: a party or a weekend that it leaves open is assumed.
    """
    return _read(text, situation, whole=guessing)


class RuleInterpreter:
    def read(self, text: str, situation: Situation) -> Reading:
        stated = _read(text, situation, whole=True)
        # A question about the trip is often about where it goes, which need not be asked twice.
        questions = stated.questions + tuple(q for q in _missing(stated) if not (stated.questions and q is _WHERE))
        request = None
        if not questions and not stated.unknown_cities:
            try:
                request = Request.model_validate(stated.fields | {"quotes": stated.quotes})
            except ValidationError as error:
                raise InputError(f"The request cannot be planned: {describe(error)}.") from error
        return Reading(
            request=request,
            unhandled=stated.unhandled,
            assumptions=stated.assumptions,
            questions=questions,
            unknown_cities=stated.unknown_cities,
        )


def _missing(stated: Stated) -> tuple[str, ...]:
    fields = stated.fields
    answered = {
        _WHERE: "destinations" in fields or "region" in fields or stated.unknown_cities,
        "On what date does the trip start?": "start" in fields,
        "How many days does it last?": "days" in fields,
    }
    return tuple(question for question, known in answered.items() if not known)


def _read(text: str, situation: Situation, *, whole: bool) -> Stated:
    """The order matters: each rule sees only the words that those before it left."""
    if len(text) > MAX_REQUEST_CHARACTERS:
        raise InputError(f"The request has {len(text):,} characters; the most is {MAX_REQUEST_CHARACTERS:,}.")
    sheet, previous = Sheet(text), None if whole else situation.previous
    notes, gazetteer = Notes(sheet), gazetteer_of(tuple(situation.cities.values()))

    leftovers.take_small_talk(sheet)
    landmarks = find_landmarks(sheet, gazetteer)
    # "Sun Valley" holds no weekday, and "Twin Falls" no traveller.
    named = list(sheet.phrases(gazetteer.cities))
    long_names = [span for name, span in named if " " in name]
    sheet.take(*long_names)
    american = any(gazetteer.by_name[gazetteer.cities[name][0]].currency == "USD" for name, _ in named)
    sums = find_sums(sheet, bare=False)
    moments = find_moments(sheet)
    days = dates.find_days(notes, situation.today, american=american)
    lengths = find_lengths(sheet)
    counts = route.find_city_counts(sheet)
    party.read_party(notes, previous, gazetteer.known)
    sums += find_sums(sheet, bare=True)
    for span in long_names:
        sheet.release(span)

    places = mentions.find_mentions(sheet, gazetteer)
    places += find_strangers(sheet, gazetteer, places)
    goals = route.read_route(notes, sorted(places, key=lambda place: place.span), counts, gazetteer)
    if whole and not goals:
        _go_to_landmark(notes, landmarks, gazetteer)
    period.read_period(notes, days, share_out(notes, goals, lengths), situation.today, previous)
    if whole:
        period.assume_weekend(notes, situation.today)
        party.assume_party(notes)
    known = (dict(previous) if previous else {"people": 1} if whole else {}) | notes.values
    amounts.read_money(notes, sums, known.get("people"), known.get("days"), _local_currency(known, gazetteer))
    clock.read_times(notes, moments, has_origin=bool(known.get("origin") or notes.unknown_cities))
    read_transport(notes)
    read_food(notes)
    read_lodging(notes)
    read_manner(notes)
    read_sights(notes, landmarks)

    unhandled = leftovers.list_leftovers(notes)
    lists = (unhandled, notes.assumptions, notes.questions, notes.unknown_cities)
    return Stated(notes.values, notes.quotes, *(tuple(dict.fromkeys(found)) for found in lists))


def _go_to_landmark(notes: Notes, landmarks: list[Span], gazetteer: Gazetteer) -> None:
    """With no other destination, "Aachen Cathedral" says where to go."""
    for span in landmarks:
        named = f" {key_of(notes.sheet.quote(span))} "
        for key, cities in gazetteer.cities.items():
            if f" {key} " in named and len(cities) == 1 and cities[0] != notes.values.get("origin"):
                notes.add("destinations", cities[0], span)
                notes.assumptions.append(
                    f'The destination is taken to be {cities[0]}, from "{notes.sheet.quote(span)}".'
                )
                return


def _local_currency(known: dict[str, Any], gazetteer: Gazetteer) -> str | None:
    region = known.get("region")
    visited = (
        city
        for city in gazetteer.by_name.values()
        if city.name in known.get("destinations", ()) or (region and region in (city.region, city.country))
    )
    return known.get("currency") or next((city.currency for city in visited if city.currency), None)
