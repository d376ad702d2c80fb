"""The ways in which the map may spell a name that somebody typed."""

import csv
from functools import cache
from importlib import resources

from triflow_graph.text.lists import table
from triflow_graph.text.names import fold, without_accents
from triflow_graph.tools.importers.osm.names import town_key

_LATIN_LETTERS = [*range(0xC0, 0x180), *range(0x1A0, 0x1B1), *range(0x218, 0x21C), *range(0x1EA0, 0x1EFA)]
_BETWEEN_WORDS = "[ .-]+"
_EVERYDAY_NAMES = table("GB: uk, u k, britain, great britain; US: usa, u s, u s a, america; NL: holland; AE: uae")


@cache
def _accented() -> dict[str, list[str]]:
    letters: dict[str, list[str]] = {}
    for letter in map(chr, _LATIN_LETTERS):
        letters.setdefault(town_key(letter), []).append(letter)
    return letters


def name_pattern(name: str) -> str:
    """A POSIX pattern for the name with any accents, "St" for "Saint", and with or without a final "City".

    Accents are alternatives, not a class, so that it also works on a server that matches bytes.
    """
    if not without_accents(town_key(name)).isascii():
        return "^" + "".join(letter if letter.isalnum() else "." for letter in name) + "$"
    return f"^{_BETWEEN_WORDS.join(map(_word_pattern, town_key(name).split()))}( City)?$"


def _word_pattern(word: str) -> str:
    if word == "saint":
        return "(Saint|Sankt|St)"
    forms = ((letter, *_accented().get(letter, ())) for letter in word)
    return "'?".join(f"({'|'.join(one)})" if len(one) > 1 else one[0] for one in forms)


def _areas() -> list[list[str]]:
    lines = resources.files("triflow_graph.data").joinpath("areas.csv").read_text(encoding="utf-8").splitlines()
    return list(csv.reader(line for line in lines if not line.startswith("#")))


def country_code(name: str) -> str | None:
    """The ISO code of a country, by its English or its everyday name."""
    countries = {known.removeprefix("the "): country for known, country, state in _areas() if not state}
    return (countries | _EVERYDAY_NAMES).get(fold(name).removeprefix("the "))


def countries_of(area: str) -> set[str]:
    """The ISO codes of the countries that have this name, or have a state of this name."""
    states = (country for known, country, state in _areas() if state and known == fold(area))
    return set(filter(None, (country_code(area), *states)))
