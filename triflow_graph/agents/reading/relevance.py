"""How likely a remark is to be life story, and not about the trip: a logistic model over its words.

`scripts/build_relevance.py` fits the weights, with these same features.
"""

import csv
import math
import re
from collections.abc import Container, Iterable, Mapping
from functools import cache
from importlib.resources import files
from itertools import pairwise

from triflow_graph.agents.reading.kin import PEOPLE
from triflow_graph.text.calendar import MONTH_NAMES, WEEKDAY_NAMES

BIAS = "(bias)"
_CLASSES = (
    dict.fromkeys((name for names in MONTH_NAMES for name in names if name != "may"), "MONTH")
    | dict.fromkeys(WEEKDAY_NAMES, "WEEKDAY")
    | dict.fromkeys(PEOPLE - {"other", "couple", "adult", "adults"}, "KIN")
)
PAST_FORMS = frozenset(
    re.findall(
        r"\w+",
        """ate began bought broke brought came caught did drank drove fell felt flew forgot found gave grew heard kept
        knew left lost made meant met paid ran rode said sat saw sent slept sold spent stood swore taught thought told
        took was went were woke won wore wrote""",
    )
)


def words_of(text: str) -> list[str]:
    """Of a respelt text, with each figure as its shape."""
    return [_shape(word) for word in re.findall(r"\d+:\d\d|\w+|[$€£¥]", text)]


def _shape(word: str) -> str:
    if not word[0].isdigit():
        return word if word.isalnum() else "$"
    if ":" in word:
        return "0:00"
    if re.fullmatch(r"19\d\d|20[0-2]\d", word) and word != "2000":
        return "year0"
    return "00" if word.isdigit() and len(word) > 2 else re.sub(r"\d+", "0", word)


def features(words: list[str], known: Container[str]) -> set[str]:
    """Each word and each pair of neighbours, both as they stand and by their classes."""
    plain = ["^", *(word if word in known else "?" for word in words), "."]
    classed = ["^", *(_class_of(word, known) for word in words), "."]
    pairs = (f"{one} {other}" for run in (plain, classed) for one, other in pairwise(run))
    return {BIAS, *plain[1:-1], *classed[1:-1], *pairs}


def _class_of(word: str, known: Container[str]) -> str:
    if word in _CLASSES:
        return _CLASSES[word]
    if word in PAST_FORMS or (len(word) > 4 and word.endswith("ed")):
        return "PAST"
    return word if word in known else "?"


def tells_of_the_past(text: str) -> bool:
    """Whether a word of this respelt text has the form of a past tense."""
    return any(word in ("had", "got", "read") or _class_of(word, ()) == "PAST" for word in words_of(text))


def chance(found: Iterable[str], weights: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-sum(weights.get(feature, 0) for feature in found)))


@cache
def _weights() -> dict[str, float]:
    lines = files("triflow_graph.data").joinpath("relevance.csv").read_text(encoding="utf-8").splitlines()
    return {feature: float(weight) for feature, weight in csv.reader(lines[1:])}


def is_common(word: str) -> bool:
    """Whether the examples have this word more than once."""
    return word in _weights()


def chance_of_background(text: str) -> float:
    """From 0 to 1, for a respelt clause or sentence. It is 0 for one that may well not be English."""
    words, weights = words_of(text), _weights()
    if 2 * sum(word in weights for word in words) <= len(words):
        return 0
    return chance(features(words, weights), weights)
