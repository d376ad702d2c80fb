"""The interpreter on a model. Its reading is the request; that of the rules stands where it says nothing.

To overrule the rules, a model must say that it does, and give an answer in which nothing is in doubt. A
model that cannot do so much still adds what it reads in the words that the rules left.
"""

from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.llm.catalogue import LISTS, RULES, as_fields, by_name, catalogue, plain, value_of
from triflow_graph.agents.llm.client import ModelClient, ModelFault
from triflow_graph.agents.llm.prompts import HOW_TO_STATE
from triflow_graph.agents.llm.replies import Loose, compact, narrowed
from triflow_graph.agents.llm.showing import line
from triflow_graph.agents.llm.statements import (
    Difference,
    Enquiry,
    Remarks,
    Requirement,
    Verified,
    Verifier,
    cities_lacking,
    setting_of,
)
from triflow_graph.agents.reading.interpreter import RuleInterpreter, Stated, read_fields
from triflow_graph.domain.dialogue import Reading
from triflow_graph.domain.request import Request
from triflow_graph.domain.summary import SENTENCES, wording_from
from triflow_graph.errors import InputError, describe
from triflow_graph.text.names import fold

MOST_STATEMENTS = 80
_MOST_DOUBTS, _MOST_QUESTIONS, _MOST_ASSUMPTIONS = 12, 4, 8
# What a trip cannot do without: any of these fields, or else the answer to the question.
_NEEDED = {
    ("destinations", "region", "anywhere"): "Where do you want to go?",
    ("start", "window"): "On what date does the trip start?",
    ("days",): "How many days does it last?",
}
_FIGURES = ("start", "days", "people", "budget")
_PUT_IN_ENGLISH = ("interests", "cuisines")  # to be matched with the data's tags
_HARMLESS = ("wishes", "currency", "child_ages")  # may share their words with any other field


class _Requirements(Loose):
    requirements: list[Requirement]


class RequestReading(Remarks, _Requirements):
    pass


class ModelInterpreter:
    def __init__(self, client: ModelClient) -> None:
        self._client = client

    def read(self, text: str, situation: Situation) -> Reading:
        """Raises InputError for input that the rules find impossible, unless the model reads it otherwise."""
        try:
            by_rules, fault = read_fields(text, replace(situation, previous=None), guessing=True), None
        except InputError as error:
            by_rules, fault = Stated({}, {}, (text,), (), (), ()), error
        try:
            answer = self._ask(text, situation, by_rules, fault)
        except ModelFault as failure:
            self._client.meter.fallbacks.append(f"interpreter: {failure}")
            if situation.doubted:
                return situation.doubted.model_copy(update={"doubts": ()})
            return RuleInterpreter().read(text, situation)
        verifier = Verifier(text, situation)
        merger = _Merger(answer, by_rules, verifier)
        if fault and not (merger.overruled or verifier.doubts):
            raise fault
        if _is_plain_english(by_rules):
            answer = answer.model_copy(update={"language": "en"})
        return with_remarks(merger.reading(), answer, verifier)

    def _ask(self, text: str, situation: Situation, by_rules: Stated, fault: InputError | None) -> RequestReading:
        first = {
            "fields": {name: plain(value) for name, value in by_name(by_rules.fields).items()},
            "unread": by_rules.unhandled,
            "problems": [*by_rules.questions, *(f"No data for {city}" for city in by_rules.unknown_cities)],
        }
        if fault:
            first["problems"] = [str(fault)]
        question = compact({"request": text, "first_reading": first, **setting_of(situation)})
        instructions = "\n".join((self._client.instructions("interpreter"), HOW_TO_STATE, catalogue()))
        return self._client.ask(instructions, question, _schema_for(text, by_rules), f"reading {situation.attempt}")


def _schema_for(text: str, by_rules: Stated) -> type[RequestReading]:
    """The bounds stop a model that would repeat itself until cut off, or write what is not read."""
    is_plain, statements = _is_plain_english(by_rules), min(MOST_STATEMENTS, 8 + len(text.encode()) // 8)
    most = dict.fromkeys(("requirements", "differences", "unhandled", "background"), statements) | {
        "ask": 1 if is_plain else _MOST_QUESTIONS,
        "assumptions": _MOST_ASSUMPTIONS,
        "wording": 0 if is_plain else len(SENTENCES),
    }
    schema = RequestReading
    for field, count in most.items():
        schema = narrowed(schema, field, maxItems=count)
    return schema


def _is_whole_trip(by_rules: Stated) -> bool:
    return not (_missing(by_rules.fields) or by_rules.questions or by_rules.unknown_cities)


def _is_plain_english(by_rules: Stated) -> bool:
    """Whether English patterns have read all of the text."""
    return _is_whole_trip(by_rules) and not by_rules.unhandled


def with_remarks(reading: Reading, answer: Remarks, verifier: Verifier) -> Reading:
    """The reading, with the traveller's language and what is to go back to the model."""
    hints = [] if verifier.situation.doubted else verifier.hints
    doubts = tuple(dict.fromkeys((*verifier.doubts, *hints)))[:_MOST_DOUBTS]
    language = line(answer.language, 12).lower().partition("-")[0]
    update = {
        "doubts": doubts,
        "answer": line(compact(answer.model_dump(exclude_defaults=True)), 8000) if doubts else "",
        "language": language if language.isascii() and language.isalpha() and len(language) <= 3 else None,
        "wording": {} if language == "en" else wording_from([line(one, 160) for one in answer.wording]),
    }
    return reading.model_copy(update=update)


def originals_of(statement: Verified, answer: Remarks) -> dict[str, str]:
    """The traveller's own words for each value that the model put into English, keyed as in `Request.quotes`."""
    if statement.field not in _PUT_IN_ENGLISH or answer.language.lower().startswith("en"):
        return {}
    return {f"{statement.field}.{one}": statement.quote for one in statement.value or ()}


def joined_with(held: Any, statement: Verified) -> Any:
    """A field's value with the statement's: added to a list or a table, and in place of anything else."""
    if isinstance(held, dict):
        return held | statement.value
    if not held or statement.field not in LISTS:
        return statement.value
    if statement.field == "child_ages":
        return (*held, *statement.value)
    return (*held, *(one for one in statement.value if not is_among(one, held)))


def is_among(one: Any, held: tuple[Any, ...]) -> bool:
    """Whether a list has this member, whatever its capitals and its quote."""
    return fold(compact(plain(one))) in (fold(compact(plain(other))) for other in held)


def _agrees(name: str, own: Any, theirs: Any) -> bool:
    if name in LISTS and name != "destinations":
        return all(is_among(one, theirs) for one in own)
    return bool(own == theirs)


class _Merger:
    """Lays a model's answer over the rules' reading. `overruled` are the fields in which the model's stands."""

    def __init__(self, answer: RequestReading, by_rules: Stated, verifier: Verifier) -> None:
        self.answer, self.by_rules, self.verifier = answer, by_rules, verifier
        self.theirs = by_name(by_rules.fields)
        self.has_whole_trip = _is_whole_trip(by_rules)
        self.own: dict[str, Any] = {}
        self.quotes: dict[str, list[str]] = {}
        self.originals: dict[str, str] = {}  # as in {"interests.zoos": "un zoo"}
        self.budget: Verified | None = None
        for stated in sorted(answer.requirements[:MOST_STATEMENTS], key=lambda one: one.field == "budget"):
            if statement := verifier.verified(self._with_a_quote(stated), self.theirs | self.own):
                self._take(statement)
        self.overruled = self._fields_overruled()

    def _take(self, statement: Verified) -> None:
        self.budget = statement if statement.field == "budget" else self.budget
        self.own[statement.field] = joined_with(self.own.get(statement.field), statement)
        self.quotes.setdefault(statement.field, []).append(statement.quote)
        self.originals |= originals_of(statement, self.answer)

    def _fields_overruled(self) -> set[str]:
        """Those in which the model says that it differs. A difference that it does not own to is a doubt."""
        answer, verifier = self.answer, self.verifier
        declared = verifier.declared(answer.model_copy(update={"differences": self._real_differences()}))
        for name in self.own:
            if name not in declared and self._disputes(name):
                verifier.doubts.append(f"{name}: you differ from first_reading. Agree, or list it in `differences`.")
        kept = {name: value for name, value in self.theirs.items() if name not in declared} | self.own
        if self.has_whole_trip and _missing(kept) and not answer.ask:
            verifier.doubts.append("You drop what a trip needs. Give it another value, or ask.")
        # Where the rules found no whole trip, they are the weaker reader whatever is in doubt.
        return set() if verifier.doubts and self.has_whole_trip else declared

    def _with_a_quote(self, stated: Requirement) -> Requirement:
        """What only repeats the rules is borne out by their quote, however the model has copied its own."""
        if self.verifier.is_quoted(stated.quote) or stated.field not in self.by_rules.quotes:
            return stated
        try:
            value = value_of(stated.field, stated.value, "", self.verifier.situation.today)
        except ValueError:
            return stated
        quote = self.by_rules.quotes[stated.field].partition("; ")[0]
        is_an_echo = _agrees(stated.field, value, self.theirs.get(stated.field, ()))
        return stated.model_copy(update={"quote": quote}) if is_an_echo else stated

    def _real_differences(self) -> list[Difference]:
        """To state what the rules read of a whole trip is no difference, and wins a model no trust."""
        if not self.has_whole_trip:
            return self.answer.differences
        same = {name for name, value in self.own.items() if name in self.theirs and value == self.theirs[name]}
        idle = same & {one.field for one in self.answer.differences}
        for name in sorted(idle & {query.field for query in self.answer.ask}):
            self.verifier.doubts.append(f"{name}: you state it and also ask about it. Do only one of the two.")
        return [one for one in self.answer.differences if one.field not in idle]

    def _disputes(self, name: str) -> bool:
        """Whether the model changes what the rules read, or reads more into words that they used up."""
        if name in self.theirs and _agrees(name, self.own[name], self.theirs[name]):
            return False
        if name in self.theirs and (name not in LISTS or name == "destinations" or name in RULES):
            return True
        if name in _HARMLESS or not self.has_whole_trip or self.own[name] == _default(name):
            return False
        return not any(self.verifier.overlaps(quote, self.by_rules.unhandled) for quote in self.quotes[name])

    def _merged(self) -> tuple[dict[str, Any], dict[str, str]]:
        named = {name: value for name, value in self.theirs.items() if name not in self.overruled}
        quotes = {name: quote for name, quote in self.by_rules.quotes.items() if name not in self.overruled}
        for name, value in self.own.items():
            if name not in self.overruled and self._disputes(name):
                continue
            if name not in named or not _agrees(name, value, named[name]):
                named[name] = joined_with(named.get(name), Verified(name, value, ""))
            if name not in RULES:
                quotes.setdefault(name, self.quotes[name][0])
        if named.get("origin") and named["origin"] not in self.verifier.situation.cities:
            named["home"], quotes["home"] = named.pop("origin"), quotes.pop("origin", "")
        if self.budget and self.budget.value == named.get("budget"):
            quotes |= self.budget.basis(quotes["budget"])
        return named, quotes | self.originals

    def reading(self) -> Reading:
        verifier, by_rules, answer = self.verifier, self.by_rules, self.answer
        named, quotes = self._merged()
        self._look_for_places(named)
        # What troubled the rules stands, unless the model has overruled them or found the trip that they did not.
        is_settled = bool(self.overruled) or len(_missing(named)) < len(_missing(self.theirs))
        queries = [query for query in answer.ask[:_MOST_QUESTIONS] if self._may_ask(query, named)]
        unknown = cities_lacking(as_fields(named), verifier.situation.cities)
        if not (is_settled or unknown or queries):
            unknown = self._unanswered_problems(named)
        questions = [line(query.question, 300) for query in queries]
        if not questions and not unknown:
            questions = [*(() if is_settled else by_rules.questions), *_missing(named)]
        # The rules may have passed over as background what the model takes for a wish.
        wishes = self.quotes.get("wishes", ())
        assumptions = [one for one in by_rules.assumptions if not (is_settled or any(wish in one for wish in wishes))]
        if not verifier.doubts:
            assumptions += [line(one, 300) for one in answer.assumptions[:_MOST_ASSUMPTIONS]]
        assumptions += self._figures_read_otherwise(named)
        reading = Reading(
            unhandled=self._unhandled(named),
            assumptions=tuple(dict.fromkeys(assumptions)),
            questions=tuple(dict.fromkeys(questions)),
            unknown_cities=unknown,
        )
        if unknown:
            return reading
        if questions:
            return self._with_defaults(reading, named, quotes, queries)
        return self._whole(reading, named, quotes)

    def _figures_read_otherwise(self, named: dict[str, Any]) -> list[str]:
        """Where the model makes another figure of the very words that the rules read, the traveller is told."""
        said = []
        for name in _FIGURES:
            if name in self.overruled and name in self.own and named[name] != self.theirs.get(name, named[name]):
                quote = self.quotes[name][0]
                if fold(quote) in fold(self.by_rules.quotes.get(name, "")):
                    said.append(f'The model read "{quote}" as {name} {named[name]}, not {self.theirs[name]}.')
        return said

    def _unanswered_problems(self, named: dict[str, Any]) -> tuple[str, ...]:
        """Reminds the model of what troubled the rules. Returns the cities that they found no data for."""
        strangers = tuple(city for city in self.by_rules.unknown_cities if city != named.get("home"))
        if strangers or self.by_rules.questions:
            self.verifier.hints.append('first_reading has problems. Ask, or list "problems" in `differences`.')
        return strangers

    def _unhandled(self, named: dict[str, Any]) -> tuple[str, ...]:
        used = [quote for name in named for quote in self.quotes.get(name, ())]
        used += [quote for name, quote in self.by_rules.quotes.items() if name not in self.overruled]
        used += [one.quote for one in self.answer.differences if one.field in self.overruled]
        # A model that overrules the rules with nothing in doubt is the better judge of what is left over.
        is_trusted = self.overruled and not self.verifier.doubts
        return self.verifier.left_unread(self.answer, () if is_trusted else self.by_rules.unhandled, used)

    def _look_for_places(self, named: dict[str, Any]) -> None:
        situation = self.verifier.situation
        if situation.places_in:
            cities = [city for city in named.get("destinations", ()) if city in situation.cities]
            places = [place for city in cities for place in situation.places_in(city)]
            self.verifier.look_for_places(self.own, places)

    def _may_ask(self, query: Enquiry, named: dict[str, Any]) -> bool:
        """Not about what has been read, nor about what a plan can do without, unless the rules were overruled."""
        if not query.question.strip():
            return False
        lacking = [name for names in _NEEDED if named.keys().isdisjoint(names) for name in names]
        return query.field in (*lacking, *self.overruled) or (
            bool(self.by_rules.questions) and not self.verifier.doubts
        )

    def _whole(self, reading: Reading, named: dict[str, Any], quotes: dict[str, str]) -> Reading:
        try:
            return reading.model_copy(update={"request": Request.model_validate(as_fields(named) | {"quotes": quotes})})
        except ValidationError as error:
            self.verifier.doubts.append(f"Together they make no trip: {describe(error)}.")
            if self.has_whole_trip:
                return RuleInterpreter().read(self.verifier.text, self.verifier.situation)
            question = f"The request cannot be planned as it was read: {describe(error)}. What should change?"
            return reading.model_copy(update={"questions": (question,)})

    def _with_defaults(
        self, reading: Reading, named: dict[str, Any], quotes: dict[str, str], queries: list[Enquiry]
    ) -> Reading:
        """Adds the request that results if each question takes its default answer."""
        situation = self.verifier.situation
        if not queries and not self.overruled and named == self.theirs:
            return RuleInterpreter().read(self.verifier.text, situation)
        try:
            taken = {query.field: value_of(query.field, query.default_value, "", situation.today) for query in queries}
            default = Request.model_validate(as_fields(named | taken) | {"quotes": quotes})
        except ValueError:
            return reading
        said = tuple(f"{line(query.question, 300)} → {plain(taken[query.field])}" for query in queries)
        return reading.model_copy(update={"default": default, "default_assumptions": said}) if taken else reading


def _missing(named: dict[str, Any]) -> list[str]:
    return [question for names, question in _NEEDED.items() if not any(map(named.get, names))]


def _default(name: str) -> Any:
    return () if name in RULES else Request.model_fields[name].default
