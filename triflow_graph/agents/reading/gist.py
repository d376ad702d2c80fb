"""What a remark means, whatever its wording: a logistic model over its words.

Patterns know the usual ways to say a thing, and this knows the rest. It gives only the meaning. The reader of each
topic finds the figures, days and names. `scripts/build_gists.py` fits the weights, with these same features.
"""

import math
import re
from collections.abc import Container, Iterator, Mapping
from functools import cache
from importlib.resources import files
from itertools import chain, groupby
from typing import Literal, NamedTuple, get_args
from weakref import WeakKeyDictionary

from triflow_graph.agents.reading.relevance import features, words_of
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.text.calendar import MONTH_NAMES, WEEKDAY_NAMES

# Each has a file of examples in scripts/meanings/.
Meaning = Literal[
    "none",
    "absent",  # somebody is not coming
    "any_of",
    "anywhere",
    "arrival",
    "barred_dates",
    "breakfast",
    "budget",
    "busy",  # a meeting, a concert or any other commitment
    "coffee",
    "date_window",
    "day_trip",
    "departure",
    "drive_limit",
    "ends_in",
    "evening_out",
    "first_then",  # of two sights, the one that is named first is seen first
    "food_money",
    "free_sights",
    "free_time",
    "home_by",
    "home_town",
    "hop",
    "hotel_near",
    "indoors",
    "journey_money",
    "local_money",
    "lodging_money",
    "meal_hours",
    "meal_with_others",
    "no_flying",
    "no_stairs",
    "no_taxis",
    "one_way",
    "own_bed",
    "part_of_a_day",
    "rest",
    "sight_limit",
    "sights_money",
    "stops_on_the_way",
    "taxis_only",
    "then_first",
    "transit_only",
    "visit_length",
    "walk_day",
    "walk_hop",
]
MEANINGS: tuple[Meaning, ...] = get_args(Meaning)
Weights = Mapping[str, str]  # by feature, pairs of a meaning's index and its weight in tenths

LIKELY, SURE = 0.6, 0.85
NAME = "xxx"  # stands for any proper name in the examples

_DENIALS = frozenset({"no", "not", "never", "without", "nothing", "none", "neither", "nor", "avoid", "skip"})
_NEVER_NAMES = frozenset(
    {*WEEKDAY_NAMES, *chain(*MONTH_NAMES), "airbnb", "uber", "ubers", "eur", "usd", "euro", "euros"}
)
_DENIAL_REACH, _SKIP = 5, 3  # words
_STEM, _PIECE = 5, 4  # letters
_MOST_CLAUSES, _MOST_WORDS, _MOST_REMARKS = 3, 32, 400


class Gist(NamedTuple):
    meaning: Meaning
    chance: float
    span: Span


def cues(words: list[str], known: Container[str]) -> set[str]:
    """Words, their pieces, near pairs of them, and which of them a denial governs."""
    pieces = {f"<{word}>"[at : at + _PIECE] for word in words for at in range(len(word) + 3 - _PIECE)}
    words = [word if word in known else NAME for word in words]
    words = [word for word, _ in groupby(words)]  # a name of three words is one name
    stems = [word[:_STEM] for word in words]
    found = features(words, known) | {f"~{piece}" for piece in pieces}
    for index, stem in enumerate(stems):
        found.update(f"{stem}..{later}" for later in stems[index + 2 : index + 1 + _SKIP])
        if words[index] in _DENIALS:
            found.update(f"!{denied}" for denied in stems[index + 1 : index + 1 + _DENIAL_REACH])
    return found


def chances(found: set[str], weights: Weights) -> list[float]:
    """Of each of MEANINGS."""
    scores = [0.0] * len(MEANINGS)
    for cue in found:
        numbers = list(map(int, weights.get(cue, "").split()))
        for index, tenths in zip(numbers[::2], numbers[1::2], strict=True):
            scores[index] += tenths / 10
    best = max(scores)
    odds = [math.exp(score - best) for score in scores]
    total = sum(odds)
    return [one / total for one in odds]


@cache
def _weights() -> Weights:
    lines = files("triflow_graph.data").joinpath("gists.csv").read_text(encoding="utf-8").splitlines()
    return dict(line.split(",") for line in lines[1:])


def _words(sheet: Sheet, span: Span) -> list[str]:
    """A word with a capital within a sentence is taken for a name, unless it is a day, a month or the like."""
    text = sheet.low[slice(*span)]
    for word in reversed(list(re.finditer(r"[a-z]{3,}", text))):
        at = span[0] + word.start()
        if sheet.is_capital(at) and not (sheet.caseless or sheet.opens_sentence(at) or word[0] in _NEVER_NAMES):
            text = f"{text[: word.start()]}{NAME}{text[word.end() :]}"
    return words_of(text)


def gist_of(sheet: Sheet, span: Span) -> Gist:
    """The likeliest meaning of just these words. It is "none" for words that may well not be English."""
    words, weights = _words(sheet, span), _weights()
    if 2 * sum(word in weights for word in words) <= len(words):
        return Gist("none", 1, span)
    chance, meaning = max(zip(chances(cues(words, weights), weights), MEANINGS, strict=True))
    return Gist(meaning, chance, span)


def _remarks(sheet: Sheet, sentence: Span) -> Iterator[Span]:
    """Each clause, and each run of a few."""
    clauses = sheet.clauses(sentence)
    for first, clause in enumerate(clauses):
        yield from ((clause[0], last[1]) for last in clauses[first : first + _MOST_CLAUSES])


_read: WeakKeyDictionary[Sheet, list[Gist]] = WeakKeyDictionary()


def _gists(sheet: Sheet) -> list[Gist]:
    if sheet not in _read:
        spans = [span for sentence in sheet.sentences() for span in _remarks(sheet, sentence)][:_MOST_REMARKS]
        _read[sheet] = [gist_of(sheet, span) for span in spans if sheet.low.count(" ", *span) < _MOST_WORDS]
    return _read[sheet]


def meant(sheet: Sheet, *meanings: Meaning, least: float = SURE, at: int | None = None) -> list[Gist]:
    """The remarks that have one of these meanings, in the text's order, whether or not a rule has taken their words.

    Of remarks that overlap, the one is given that is surest, or about as sure and shorter. `at` is a position that
    the remark must hold.
    """
    fitting = [one for one in _gists(sheet) if one.meaning in meanings and one.chance >= least]
    found: list[Gist] = []
    for one in sorted(fitting, key=lambda one: (-min(one.chance, SURE + 0.1), one.span[1] - one.span[0])):
        is_clear = all(one.span[1] <= other.span[0] or other.span[1] <= one.span[0] for other in found)
        if is_clear and (at is None or one.span[0] <= at < one.span[1]):
            found.append(one)
    return sorted(found, key=lambda one: one.span)
