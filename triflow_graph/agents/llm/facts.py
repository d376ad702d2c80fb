"""Believes a model's requirement only if it quotes the request and the quote bears its value out."""

import datetime as dt
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from rapidfuzz import fuzz

from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.llm.quoted_dates import date_meant
from triflow_graph.agents.llm.quotes import Quote, Span
from triflow_graph.agents.llm.vocabulary import CHILD, COMPANION, CONTEXT, CUES, FIELDS, Claim
from triflow_graph.domain.names import ideas
from triflow_graph.text.names import fold

Found = tuple[object, Span] | None

_CITY_SPELLING = 84
_LONGEST_NAME = 8  # words
_DENIED = {"banned_mode", "avoid", "avoid_cuisine", "not_shared"}
_AFFIRMED = {"mode", "must_see", "interest", "cuisine", "house_rule", "room_type", "hotel_class", "destination"}
_PART_OF_BUDGET = r"\b(?:meals?|dinner|lunch|(?:hotel|room)s? (?:under|at|for|up to))\b"


@dataclass(frozen=True)
class Fact:
    """`evidence` is the part of the quote that shows the value."""

    name: str
    value: Any
    quote: Quote
    evidence: Span


def believe(requirements: Iterable[Claim], text: str, situation: Situation) -> list[Fact]:
    """Those that pass. The end of a trip is read last, since it is counted from the start."""
    facts: list[Fact] = []
    request = Quote(text, (0, len(text)))
    for claim in sorted(requirements, key=lambda claim: claim.field == "end"):
        if claim.field == "cuisine" and claim.value.lower() in CUES["diet"]:
            claim = claim.model_copy(update={"field": "diet"})  # a diet binds every meal, a cuisine only one
        quote = request.locate(claim.quote) if claim.field in FIELDS else None
        if quote is None:
            continue
        start = next((fact.value for fact in facts if fact.name == "start"), None)
        earliest = start if claim.field == "end" and isinstance(start, dt.date) else situation.today
        try:
            found = _support(claim, quote, situation, earliest)
        except (ValueError, ArithmeticError):
            continue  # not a date, time or number
        if found and _fits_its_clause(claim.field, found[0], quote, found[1]):
            facts.append(Fact(claim.field, found[0], quote, found[1]))
    return facts


def _fits_its_clause(name: str, value: object, quote: Quote, evidence: Span) -> bool:
    if name in CONTEXT and not quote.clause(evidence).find(rf"\b(?:{CONTEXT[name]})"):
        return False
    if name in _DENIED or (name == "room_type" and value in _DENIED):
        return quote.denies(evidence)
    return name not in _AFFIRMED or not quote.denies(evidence)


def _support(claim: Claim, quote: Quote, situation: Situation, earliest: dt.date) -> Found:
    name, value = claim.field, claim.value[:200]
    if name in CUES:
        return _cued(name, value, quote)
    if name in _READERS:
        return _READERS[name](value, quote)
    if name in ("origin", "destination"):
        return _city(value, quote, situation)
    if name == "region":
        regions = {fold(city.region): city.region for city in situation.cities.values() if city.region}
        region = quote.locate(value)
        return (regions[fold(value)], region.span) if region and fold(value) in regions else None
    if name in ("start", "end"):
        return date_meant(quote, dt.date.fromisoformat(value[:10]), earliest)
    if name == "nights_in_city":
        place, _, count = value.rpartition(":")
        city, nights = _city(place, quote, situation), _counted(count, quote, "nights")
        return ((city[0], nights[0]), nights[1]) if city and nights and city[0] in situation.cities else None
    if name == "closed":
        place, _, day = value.rpartition(":") if re.search(r": ?\d{4}-", value) else (value, "", "")
        named, date = _named(place, quote), day and date_meant(quote, dt.date.fromisoformat(day.strip()), earliest)
        return ({"place": named[0], "date": date[0] if date else None}, named[1]) if named else None
    time = dt.time.fromisoformat(value.zfill(5)).replace(tzinfo=None)
    return (time, span) if (span := quote.shows_time(time)) else None


def _cued(name: str, value: str, quote: Quote) -> Found:
    value = value.upper() if name == "currency" else fold(value).replace(" ", "_")
    if "true" in CUES[name]:
        value = "true" if value not in ("false", "no", "0") else ""
    cue = CUES[name].get(value) or (value if name == "currency" and re.fullmatch("[A-Z]{3}", value) else None)
    span = quote.find(rf"(?<![^\W\d])(?:{cue})\w*") if cue else None
    return (value == "true" or value, span) if span else None


def _city(value: str, quote: Quote, situation: Situation) -> Found:
    """The pack's name for a city that the quote spells or nearly spells; else the name as quoted."""
    wanted = fold(value)
    cities = [city for city in situation.cities.values() if wanted in map(fold, (city.name, *city.aliases))]
    if len(cities) > 1:
        return None  # which one is for the traveller to say
    if not cities:
        named = quote.locate(value)
        return (named.text, named.span) if named and named.text[0].isupper() else None
    words = quote.words()
    for name in map(fold, (cities[0].name, *cities[0].aliases)):
        length = len(name.split())
        for run in (words[first : first + length] for first in range(len(words) - length + 1)):
            if run and fuzz.ratio(name, " ".join(word for word, _ in run)) >= _CITY_SPELLING:
                return cities[0].name, (run[0][1][0], run[-1][1][1])
    return None


def _number(value: str) -> Decimal:
    figure = re.search(r"(?<![\d-])\d[\d,]*(?:\.\d+)?", value)
    return Decimal(figure[0].replace(",", "") if figure else "no number")


def _counted(value: str, quote: Quote, *measures: str) -> tuple[int, Span] | None:
    wanted = _number(value)
    fitting = (n for n in quote.numbers() if n.value == wanted and n.measure in (None, *measures))
    return next(((int(n.value), n.span) for n in fitting if n.value == int(n.value)), None)


def _days(value: str, quote: Quote) -> Found:
    if found := _counted(value, quote, "days"):
        return found
    for number in quote.numbers():
        if number.measure in ("nights", "weeks") and not quote.find(r"\bin \w+ weeks|from now"):
            return int(number.value + 1 if number.measure == "nights" else 7 * number.value), number.span
    lengths = {"fortnight": {14, 15}, "long weekend": {3, 4}, "weekend": {2, 3}, "(?:a|the|whole) week": {7, 8}}
    lengths |= {"(?:a|the) day|day.trip|day out": {1}, "overnight|a night": {2}}
    for words, days in lengths.items():
        if span := quote.find(rf"\b(?:{words})\b"):
            return (int(_number(value)), span) if _number(value) in days else None
    return None


def _party(value: str, quote: Quote, who: str, *measures: str) -> Found:
    """A stated count, or one that the people mentioned could add up to."""
    if found := _counted(value, quote, *measures):
        return found
    count = _number(value)
    if alone := who != CHILD and quote.find(r"\b(?:alone|solo|on my own|just me|by myself)\b"):
        return (1, alone) if count == 1 else None
    named = list(re.compile(rf"\b(?:{who})\w*", re.IGNORECASE).finditer(quote.request, *quote.span))
    numbers = [number for number in quote.numbers() if number.measure in (None, *measures)]
    speaker = who != CHILD
    plurals = sum(match[0].lower().endswith(("s", "children")) for match in named)
    most = speaker + len(named) + plurals + sum(number.value for number in numbers)
    if (named or len(numbers) > 1) and 1 + speaker <= count <= most:
        return int(count), named[0].span() if named else numbers[0].span
    return None


def _amount(value: str, quote: Quote) -> tuple[Decimal, Span] | None:
    """The amount as written. If the model has multiplied it, the one sum of money in the quote."""
    numbers = [n for n in quote.numbers() if n.measure in (None, "money")]
    sums = [n for n in numbers if n.measure == "money"]
    same = [n for n in numbers if n.value == _number(value)]
    multiplied = sums if len(sums) == 1 and sums[0].value and _number(value) % sums[0].value == 0 else []
    return next(((n.value, n.span) for n in (*same, *multiplied)), None)


def _budget(value: str, quote: Quote) -> Found:
    found = _amount(value, quote)
    if found is None or quote.clause(found[1]).find(_PART_OF_BUDGET):
        return None
    is_money = any(n.span == found[1] and n.measure for n in quote.numbers()) or found[0] >= 50
    return found if is_money else None


def _minutes(value: str, quote: Quote) -> Found:
    for number in quote.numbers():
        minutes = number.value * (60 if number.measure == "hours" else 1)
        if number.measure in ("hours", "minutes") and _number(value) in (minutes, number.value):
            return int(minutes), number.span
    phrases = {"half an hour": 30, "an hour and a half": 90, "an hour": 60}
    return next(
        ((n, span) for words, n in phrases.items() if n == _number(value) and (span := quote.find(words))), None
    )


def _named(value: str, quote: Quote) -> tuple[str, Span] | None:
    """A place, cuisine or theme whose own words, or their synonyms, are in the quote."""
    if len(value.split()) > _LONGEST_NAME or not ideas(value):
        return None
    if exact := quote.locate(value):
        return value, exact.span
    spans = [span for word, span in quote.words() if ideas(word) & ideas(value)]
    return (value, (spans[0][0], spans[-1][1])) if spans and ideas(value) <= ideas(quote.text) else None


def _wish(value: str, quote: Quote) -> Found:
    """Always the traveller's own words, and the whole quote if they hold a denial that the value drops."""
    named = quote.locate(value)
    words = named if named and not quote.denies(named.span) else quote
    if words is quote and quote.denies(quote.span):
        words = quote.clause()
    return words.text.strip(), words.span


_READERS: dict[str, Callable[[str, Quote], Found]] = {
    "days": _days,
    "nights": lambda value, quote: _counted(value, quote, "nights"),
    "city_count": lambda value, quote: _counted(value, quote, "cities"),
    "people": lambda value, quote: _party(value, quote, f"{COMPANION}|{CHILD}", "people", "children"),
    "adults": lambda value, quote: _party(value, quote, COMPANION, "people"),
    "children": lambda value, quote: _party(value, quote, CHILD, "children") if quote.find(rf"\b(?:{CHILD})") else None,
    "budget": _budget,
    "wish": _wish,
    **dict.fromkeys(("meal_price_min", "meal_price_max"), _amount),
    **dict.fromkeys(("minutes_to_station", "buffer_minutes"), _minutes),
    **dict.fromkeys(("cuisine", "avoid_cuisine", "must_see", "avoid", "interest", "booked"), _named),
}
