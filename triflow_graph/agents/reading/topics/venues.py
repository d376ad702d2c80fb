"""The name in a timed statement, and what kind of place it is."""

from collections.abc import Iterator
from typing import Any, Literal

from triflow_graph.agents.reading.kin import PEOPLE
from triflow_graph.agents.reading.landmarks import proper_names
from triflow_graph.agents.reading.referents import AT_THAT_PLACE, reach_of
from triflow_graph.agents.reading.sheet import Span
from triflow_graph.agents.reading.spelling import key_of
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.timed_words import BOOKED, MEAL, OCCASIONS
from triflow_graph.agents.reading.topics.when import When
from triflow_graph.agents.reading.topics.where import is_a_town, read_where
from triflow_graph.agents.reading.vocabulary import CUISINES, is_everyday

VenueKind = Literal["restaurant", "stage", "sight", "lodging"]

_ANY_MEAL = r"(?:breakfast|brunch|lunch|dinner|supper)(?:e?s|times?)?"
OF_THE_WEATHER = (
    r"forecasts?|weather|outlook|rain|showers|drizzle|downpours?|(?:thunder|snow)?storms?|thunder|snow|sleet|hail"
    r"|blizzards?|gales?|winds?|fog|frost|heatwave|sunshine"
)
_BY_ITS_WORDS = (
    r"(?P<restaurant>restaurant|ristorante|restaurante|ravintola|bistro|brasserie|trattoria|osteria|pizzeria|grill"
    r"|steakhouse|kitchen|diner|tavern|cafe)"
    r"|(?P<stage>theat(?:re|er)|arena|stadium|(?:concert|music|symphony) hall|opera|philharmoni\w+|playhouse|club)"
    r"|(?P<sight>\w*museum|gallery|cathedral|church|castle|palace|tower|zoo|aquarium|park|gardens?|observatory"
    r"|building|island|fortress|market|square|temple)"
)


def kind_of_venue(claims: Claims, name: Span) -> VenueKind | None:
    """By the data, or else by the name's own words. None if neither tells."""
    sheet = claims.notes.sheet
    if place := claims.found.places.called(sheet.quote(name)):
        if place.kind == "sight":
            return "stage" if place.category == "theatre" else "sight"
        return "restaurant" if place.kind == "restaurant" else "lodging"
    kinds: tuple[VenueKind, ...] = ("restaurant", "stage", "sight")
    word = sheet.within(name, _BY_ITS_WORDS)
    return next((kind for kind in kinds if word and word[kind]), None)


def place_in(claims: Claims, statement: Statement, when: When, leads: str) -> tuple[dict[str, Any], list[Span]]:
    """After one of the prepositions in `leads` or, as in terse notes, a name that stands alone."""
    sheet = statement.sheet
    with sheet.hiding(when.spans):
        place, spans = read_where(statement, claims.found, leads)
        name = None if place else name_in(claims, statement)
    if name and not (sheet.opens_sentence(name[0]) and sheet.after(name[1], MEAL)):  # "Team dinner" names no place
        return {"name": sheet.quote(name)}, [name]
    return place, spans


def place_pointed_at(claims: Claims, statement: Statement) -> Span | None:
    """The last place of the data that is named before "we have booked a table there" or "we'd like to do that"."""
    sheet, pointer = statement.sheet, statement.says(AT_THAT_PLACE)
    names = proper_names(sheet, reach_of(sheet, pointer.start())) if pointer else []
    known = (name for name in reversed(names) if not is_a_town(sheet, name, claims.found))
    return next((name for name in known if claims.found.places.called(sheet.quote(name))), None)


def name_in(claims: Claims, statement: Statement) -> Span | None:
    """The first proper name that is neither a town's nor a person's. A sentence's first word comes last."""
    names = [_without_its_verb(claims, name) for name in _names_in(claims, statement)]
    if len(names) > 1 and is_only_an_opener(claims, names[0]) and kind_of_venue(claims, names[1]):
        return names[1]
    return names[0] if names else None


def is_only_an_opener(claims: Claims, name: Span) -> bool:
    """One word that opens a sentence, and that nothing else shows to be a place: "Pick", "Devote"."""
    sheet = claims.notes.sheet
    return sheet.opens_sentence(name[0]) and " " not in sheet.low[slice(*name)] and not kind_of_venue(claims, name)


def _without_its_verb(claims: Claims, name: Span) -> Span:
    """The "Slot" of "Slot Amos Rex into Friday" has its capital from the sentence."""
    sheet, places = claims.notes.sheet, claims.found.places
    rest = sheet.low.find(" ", *name) + 1, name[1]
    if not rest[0] or not sheet.opens_sentence(name[0]) or not places.lacks(sheet.quote(name)):
        return name
    place = places.called(sheet.quote(rest))
    return rest if place and key_of(place.name) == key_of(sheet.quote(rest)) else name


def _names_in(claims: Claims, statement: Statement) -> Iterator[Span]:
    sheet = statement.sheet
    for start, end in proper_names(sheet, statement.span):
        if whole := claims.found.landmark_at(start):
            yield whole
            continue
        opening = sheet.after(start, rf"{OCCASIONS}|{_ANY_MEAL}|{MEAL}|(?:timed |prepaid )?(?:{BOOKED})")
        if opening and opening.end() >= end:
            continue
        if sheet.joins(start, end, OF_THE_WEATHER) and not kind_of_venue(claims, (start, end)):
            continue
        if sheet.low[start:end] in CUISINES or (sheet.opens_sentence(start) and is_everyday(sheet.low[start:end])):
            continue  # the capital of "Bars" makes no name
        if sheet.opens_sentence(start) and sheet.after(start, r"\w+:") and not kind_of_venue(claims, (start, end)):
            continue  # a label, as in a form
        if end - start < 3 and sheet.before(start, ","):
            continue  # the code of a state
        if not _is_a_person(claims, (start, end)) and not is_a_town(sheet, (start, end), claims.found):
            yield start, end


def _is_a_person(claims: Claims, name: Span) -> bool:
    sheet = claims.notes.sheet
    if sheet.before(name[0], ", with") and claims.found.places.kind_of(sheet.quote(name)) == "sight":
        return False  # "two days, with Ateneum on Friday"
    return sheet.low[slice(*name)] in PEOPLE or bool(sheet.before(name[0], r"with|from|meet\w*|my \w+|by|am"))
