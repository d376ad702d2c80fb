"""What a model states of a text, and all that code checks of it: the quote, the type, and that a place exists."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema
from rapidfuzz import fuzz, process

from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.llm.catalogue import NAMES, value_of
from triflow_graph.agents.llm.derivations import counted_out
from triflow_graph.agents.llm.replies import Loose
from triflow_graph.agents.llm.showing import line, shown
from triflow_graph.domain.names import find_named, has_theme
from triflow_graph.domain.places import City, Place
from triflow_graph.domain.rules import DayTrip, Where
from triflow_graph.text.names import fold

Value = Annotated[Any, WithJsonSchema({"type": "string"})]

_CITY_FIELDS = ("origin", "destinations", "ends_in", "nights")
_PLACE_FIELDS = ("must_see", "avoid", "pinned")
_MOST_CITIES_SHOWN = 40
_MOST_TAGS_SHOWN = 80
_LIKE = 75  # out of 100


class Requirement(Loose):
    quote: str
    field: str = Field(json_schema_extra={"enum": [*NAMES]})
    value: Value = None


class Difference(Loose):
    field: str
    quote: str
    why: str = ""


class Enquiry(Loose):
    field: str
    question: str
    default_value: Annotated[Any, WithJsonSchema({"type": ["string", "null"]})] = None


class Remarks(Loose):
    """What a reading holds beside its requirements, whether of a request or of a change."""

    differences: list[Difference] = []
    ask: list[Enquiry] = []
    assumptions: list[str] = []
    unhandled: list[str] = []
    background: list[str] = []
    language: str = "en"
    wording: list[str] = []


@dataclass(frozen=True)
class Verified:
    """A requirement whose quote is in the text, with its typed value."""

    field: str
    value: Any
    quote: str
    per: tuple[str, ...] = ()  # the fields with which a budget grows

    def basis(self, quote: str) -> dict[str, str]:
        """For the request's `quotes`. An entry holds while it equals the budget's own `quote`."""
        return {f"budget.{name}": quote for name in self.per}


@dataclass
class Verifier:
    """Gathers the `doubts` about one answer. `hints` are doubts that do not count against it."""

    text: str
    situation: Situation
    doubts: list[str] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)
    unusable: list[str] = field(default_factory=list)  # the quotes whose values could not be used

    def is_quoted(self, quote: str) -> bool:
        if not fold(quote):  # a sign such as "€" has no letters to fold
            return bool(quote.strip()) and quote.strip() in self.text
        return fold(quote) in fold(self.text)

    def overlaps(self, quote: str, phrases: Iterable[str]) -> bool:
        """Whether the quote shares a stretch of the text with any of the phrases."""
        start, end = self._span(quote)
        return any(max(start, other[0]) < min(end, other[1]) for other in map(self._span, phrases))

    def _span(self, quote: str) -> tuple[int, int]:
        start = fold(self.text).find(fold(quote))
        return (0, 0) if start < 0 else (start, start + len(fold(quote)))

    def verified(self, stated: Requirement, trip: Mapping[str, Any]) -> Verified | None:
        """None, with a doubt, if the quote is not in the text or the value is not of its field's type.

        `trip` holds the fields so far, from which a budget's sum may take the people and the days.
        """
        name, quote = line(stated.field, 40), line(stated.quote, 400)
        if not self.is_quoted(quote):
            self.doubts.append(f"{name}: {quote!r} is not in the text. Copy one unbroken stretch of it.")
            return None
        written = [_wish(stated.value, quote)] if name == "wishes" else stated.value
        written, per = _budget(written, quote, trip) if name == "budget" else (written, ())
        try:
            value = value_of(name, written, quote, self.situation.today)
        except ValueError as error:
            self.doubts.append(f"{name}, from {quote!r}: {line(str(error), 200)}.")
            self.unusable.append(quote)
            return None
        return Verified(name, self._with_known_cities(name, value), quote, per)

    def declared(self, remarks: Remarks) -> set[str]:
        """The fields in which the model overrules the rules, and quotes the words that bear it out."""
        for one in remarks.differences:
            if not self.is_quoted(one.quote):
                self.doubts.append(f"differences: {line(one.quote, 200)!r} is not in the text.")
        return {one.field for one in remarks.differences if self.is_quoted(one.quote)}

    def left_unread(self, remarks: Remarks, unread: Sequence[str], used: Iterable[str]) -> tuple[str, ...]:
        """What the model could not express, and what the rules left and it said nothing of."""
        used = list(used)
        wasted = [quote for quote in self.unusable if not self.overlaps(quote, used)]
        own = [line(one, 400) for one in (*remarks.unhandled, *wasted) if self.is_quoted(one)]
        seen = [*used, *own, *remarks.background]
        return tuple(dict.fromkeys((*own, *(phrase for phrase in unread if not self.overlaps(phrase, seen)))))

    def _with_known_cities(self, name: str, value: Any) -> Any:
        if name == "rules.day_trip":
            return tuple(rule.model_copy(update={"city": self._city(rule.city)}) for rule in value)
        if name not in _CITY_FIELDS:
            return value
        if isinstance(value, dict):
            return {self._city(city): nights for city, nights in value.items()}
        return tuple(map(self._city, value)) if isinstance(value, tuple) else self._city(value)

    def _city(self, written: str) -> str:
        """The data's name for it, or else as written."""
        cities = self.situation.cities
        if written in cities:
            return written
        meant = [city.name for city in cities.values() if fold(written) in map(fold, (city.name, *city.aliases))]
        if len(meant) == 1:
            return meant[0]
        if like := meant or _like(written, {name: name for name in cities}):
            self.hints.append(f"The data has no city {written!r}. It has {like}. Keep yours if none is meant.")
        return line(written, 80)

    def look_for_places(self, named: Mapping[str, Any], places: Sequence[Place]) -> None:
        """A hint for each name that the data lacks, but may have under a like one."""
        labels = {label: place.name for place in places for label in (place.name, *place.aliases)}
        for name in dict.fromkeys(_place_names(named)):
            if find_named(name, places) or any(has_theme(place, name) for place in places):
                continue
            if like := _like(name, labels):
                self.hints.append(f"The data has no place {name!r}. It has {like}. Keep yours if none is meant.")
        self._look_for_kinds(named, places)

    def _look_for_kinds(self, named: Mapping[str, Any], places: Sequence[Place]) -> None:
        """A hint with the data's own tags, for each cuisine or feature that no place has."""
        for kind, asked in _kinds_asked_for(named):
            theirs = [place for place in places if place.kind == kind]
            tags = Counter(tag for place in theirs for tag in place.tags if tag.isascii())
            if tags and not any(has_theme(place, asked) or place.features.get(fold(asked)) for place in theirs):
                listed = [shown(tag) for tag, _ in tags.most_common(_MOST_TAGS_SHOWN)]
                self.hints.append(f"The data tags no {kind} {asked!r}. It has {listed}. Keep yours if none is meant.")


def _budget(written: object, quote: str, trip: Mapping[str, Any]) -> tuple[object, tuple[str, ...]]:
    """Its sum in figures, and what it is counted by. A model may have put in the number of people itself."""
    people = trip.get("people", 1)
    if isinstance(written, str) and "pers" in fold(quote):  # as in Person, personne and persona
        written = re.sub(rf"\* ?{people}$", "*people", written)
    worked, per = counted_out(written, {"people": people, "days": trip.get("days")})
    return worked, tuple(per)


def _wish(meaning: object, quote: str) -> str:
    """The traveller's words, led by what they mean if the model says so in words of its own."""
    said = line(meaning, 120) if isinstance(meaning, str) else ""
    is_news = " " in said and fold(said) not in fold(quote) and fold(quote) not in fold(said)
    return f'{said} ("{quote}")' if is_news else quote


def _kinds_asked_for(named: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each cuisine and each feature of a hotel, with the kind of place that must have it."""
    yield from (("restaurant", cuisine) for cuisine in named.get("cuisines") or ())
    yield from (("lodging", feature) for rule in named.get("rules.hotel_features") or () for feature in rule.features)


def _like(name: str, labels: Mapping[str, str]) -> list[str]:
    found = process.extract(name, list(labels), scorer=fuzz.token_set_ratio, processor=fold, score_cutoff=_LIKE)
    return list(dict.fromkeys(shown(labels[label]) for label, _, _ in found))


def _place_names(named: Mapping[str, Any]) -> Iterator[str]:
    for name, value in named.items():
        if name in _PLACE_FIELDS:
            yield from value
        elif name == "closures":
            yield from (closure.place for closure in value)
        elif name.startswith("rules."):
            wheres = (part for rule in value for _, part in rule if isinstance(part, Where))
            yield from (where.name for where in wheres if where.label == where.name)


def cities_lacking(fields: Mapping[str, Any], cities: Mapping[str, City]) -> tuple[str, ...]:
    """Those that the trip must reach, and the data does not have."""
    outings = (rule.city for rule in fields.get("rules", ()) if isinstance(rule, DayTrip))
    named = (*fields.get("destinations", ()), fields.get("ends_in"), *outings)
    return tuple(dict.fromkeys(city for city in named if city and city not in cities))


def setting_of(situation: Situation) -> dict[str, Any]:
    """What a model is told beside the text: the day, what the data covers, and what was doubted."""
    cities = situation.cities.values()
    setting: dict[str, Any] = {"today": f"{situation.today:%A} {situation.today}"}
    if len(cities) <= _MOST_CITIES_SHOWN:
        setting["cities_in_data"] = [shown(city.name) for city in cities]
    if regions := sorted({shown(city.region) for city in cities if city.region}):
        setting["regions_in_data"] = regions[: 2 * _MOST_CITIES_SHOWN]
    if situation.doubted:
        setting |= {"your_last_answer": situation.doubted.answer, "objections": situation.doubted.doubts}
    return setting
