"""Joins the model's reading of a request to the rules'. Where they differ, the rules stand and it is said."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import ValidationError

from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.llm.facts import Fact
from triflow_graph.agents.llm.fields import LISTS, fields_from
from triflow_graph.agents.llm.quotes import Quote, Span, overlap
from triflow_graph.agents.llm.vocabulary import FIELDS
from triflow_graph.agents.reading.interpreter import read_fields
from triflow_graph.domain.dialogue import Reading
from triflow_graph.domain.request import Request
from triflow_graph.text.names import fold

_OUTLINE = ("destinations", "region", "start", "days")  # there is no trip until these are known
_COMPARED = {"start": "the start", "days": "the days", "people": "the party", "budget": "the budget"}
_FREE_TEXT = {"cuisines", "avoid_cuisines", "must_see", "avoid", "interests", "wishes", "pinned"}
_KIN = ({"start", "days"}, {"people", "children"}, {"budget", "currency"})  # may come from the same words
_OPPOSITES = (("modes", "banned_modes"), ("cuisines", "avoid_cuisines"), ("must_see", "avoid"))
_GUESSES = {"people": r"number of travellers|family is taken", "start": r"No date was given"}
_MOST_PHRASES = 60
_LONGEST_QUOTE = 10  # words; a longer one accounts only for the words that show its value
_INDIFFERENT = r"\b(?:mind|need|matter|fussy|picky|preference|either way|last (?:year|time))\b"
_SMALL_WORDS = re.compile(
    r"an?|the|and|or|of|to|in|on|at|for|with|from|i[dm]?|we|wed|were|me|us|my|our|is|are|am|be|will|would|its?"
    r"|please|also|too|so|as|that|this|have|has|like|want|need|some|very|really"
)


def merge(text: str, situation: Situation, by_rules: Reading, facts: Sequence[Fact]) -> Reading:
    """The model adds what the rules left unread, guessed or would have asked for."""
    return _Merger(text, situation, by_rules).merged(facts)


class _Merger:
    def __init__(self, text: str, situation: Situation, by_rules: Reading) -> None:
        self.text, self.cities, self.by_rules = Quote(text, (0, len(text))), situation.cities, by_rules
        self.stated = read_fields(text, Situation(situation.today, situation.cities))
        request = by_rules.request
        self.fields: dict[str, Any]
        if request:
            self.fields, self.quotes = request.model_dump(exclude_unset=True, exclude={"quotes"}), dict(request.quotes)
        else:
            guessed = read_fields(text, situation, guessing=True)
            self.fields, self.quotes = dict(guessed.fields), dict(guessed.quotes)
        self.used = {field: self._spans(quote.split("; ")) for field, quote in self.quotes.items()}
        self.unread = self._spans((*by_rules.unhandled, *self.fields.get("wishes", ())))

    def _spans(self, phrases: Iterable[str]) -> list[Span]:
        return [quote.span for phrase in list(phrases)[:_MOST_PHRASES] if (quote := self.text.locate(phrase))]

    def merged(self, facts: Sequence[Fact]) -> Reading:
        by_rules, known = self.by_rules, self.stated.fields
        if self.stated.questions:
            return by_rules  # the text says two things, and only the traveller knows which is meant
        differences = self._differences(facts)
        facts = [fact for fact in facts if self._is_news(fact)]
        places = [fact for fact in facts if fact.name in ("origin", "destination")]
        strangers = [fact for fact in places if fact.value not in self.cities]
        spelt = {fold(self.text.request[slice(*fact.evidence)]) for fact in places if fact not in strangers}
        if any(fold(name) not in spelt for name in by_rules.unknown_cities):
            return by_rules
        if unknown := [str(fact.value) for fact in strangers if fact.name == "destination" and not by_rules.request]:
            return Reading(unknown_cities=tuple(dict.fromkeys(unknown)), unhandled=by_rules.unhandled)
        facts = [fact for fact in facts if fact not in strangers]

        offered = {
            f: value for f, value in fields_from(facts, known, self.fields).items() if f in LISTS or f not in known
        }
        outline = {field: offered.pop(field) for field in _OUTLINE if field in offered}
        taken = list(outline) if self._take(outline) else []
        if not taken and not by_rules.request:
            return by_rules
        taken += [field for field in sorted(offered, key="children".__eq__) if self._take({field: offered[field]})]
        facts = [fact for fact in facts if FIELDS[fact.name] in taken]
        notes = [note for field in taken if (note := self._record(field, facts))]
        guessed = [_GUESSES[field] for field in taken if field in _GUESSES]
        standing = [one for one in by_rules.assumptions if not any(re.search(guess, one) for guess in guessed)]
        return Reading(
            request=Request.model_validate({**self.fields, "quotes": self.quotes}),
            unhandled=tuple(phrase for phrase in by_rules.unhandled if not self._accounts_for(phrase, facts)),
            assumptions=(*standing, *notes, *differences),
        )

    def _is_news(self, fact: Fact) -> bool:
        """Whether the fact comes from words that the rules did not use for something else."""
        field = FIELDS[fact.name]
        if field in ("destinations", "region") and self.fields.keys() & {"destinations", "region"}:
            return False
        users = {other for other, spans in self.used.items() if any(overlap(span, fact.evidence) for span in spans)}
        is_unread = any(overlap(span, fact.evidence) for span in self.unread)
        if field == "wishes":
            return is_unread and not users & {*_OUTLINE, "budget", "wishes"}
        if users - {"wishes"} - next((kin for kin in _KIN if field in kin), set()):
            return False
        if field in _FREE_TEXT:
            return is_unread
        is_indifferent = fact.quote.clause(fact.evidence).find(_INDIFFERENT)
        return not is_indifferent or (is_unread and field != "banned_modes") or field in _COMPARED

    def _take(self, offered: dict[str, Any]) -> bool:
        """Takes the fields if they are new and the request stays sound."""
        fields = dict(self.fields)
        for field, value in offered.items():
            held = fields.get(field, ())
            fields[field] = (*held, *(one for one in value if one not in held)) if field in LISTS else value
        try:
            request = Request.model_validate(fields)
        except ValidationError:
            return False
        opposed = (pair for pair in _OPPOSITES if offered.keys() & pair)
        if fields == self.fields or any({*getattr(request, a)} & {*getattr(request, b)} for a, b in opposed):
            return False
        if "nights" in offered and not set(request.nights) <= set(request.destinations):
            return False
        self.fields = fields
        return True

    def _record(self, field: str, facts: Sequence[Fact]) -> str | None:
        """Keeps the field's quote, and says what was read, since no rule vouches for it."""
        facts = [fact for fact in facts if FIELDS[fact.name] == field]
        words = "; ".join(dict.fromkeys(fact.quote.text for fact in facts))
        if not words:
            return None
        self.quotes[field] = f"{self.quotes[field]}; {words}" if field in LISTS and field in self.quotes else words
        value = [fact.value for fact in facts] if field in LISTS else self.fields[field]
        if field == "wishes":
            return (
                f'The model took "{_in_words(value)}" as a wish, which sways the choice of places but is not checked.'
            )
        return f'The model read "{words}" as {field.replace("_", " ")}: {_in_words(value)}.'

    def _differences(self, facts: Sequence[Fact]) -> list[str]:
        known = self.stated.fields
        by_model, notes = fields_from(facts, known), []
        for field, topic in _COMPARED.items():
            if field in by_model and field in known and by_model[field] != known[field]:
                words = next((fact.quote.text for fact in facts if FIELDS[fact.name] == field), None)
                source = f' from "{words}"' if words else ""
                notes.append(
                    f"The model and the rules differ on {topic}: the model read {by_model[field]}{source}, and the "
                    f"rules {known[field]}. The plan uses {known[field]}; say so if that is wrong."
                )
        return notes

    def _accounts_for(self, phrase: str, facts: Sequence[Fact]) -> bool:
        """Whether the facts took the whole phrase. A wish is listed again later if nothing weighs it."""
        located = self.text.locate(phrase)
        if located is None:
            return False
        spans = [f.quote.span if len(f.quote.words()) <= _LONGEST_QUOTE else f.evidence for f in facts]
        shown = [span if f.name in ("start", "end") else f.evidence for f, span in zip(facts, spans, strict=True)]
        covered = [span for span, core in zip(spans, shown, strict=True) if overlap(core, located.span)]
        read = covered + [span for spans in self.used.values() for span in spans]
        rest = [word for word, span in located.words() if not any(overlap(span, one) for one in read)]
        return bool(covered) and all(map(_SMALL_WORDS.fullmatch, rest))


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {part}".replace("_", " ") for key, part in value.items() if part is not None)
    if isinstance(value, list | tuple):
        return ", ".join(dict.fromkeys(map(_in_words, value)))
    return "yes" if value is True else str(value).replace("_", " ")
