"""Reads a user's own estimates."""

import math
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, get_args

from pydantic import ValidationError

from triflow_graph.domain.estimates import Estimates, default_estimates
from triflow_graph.domain.places import HotelClass
from triflow_graph.errors import InputError, describe
from triflow_graph.text.documents import read_text
from triflow_graph.text.lists import listed
from triflow_graph.text.names import fold

_NAMES_SHOWN = 30


def load_estimates(path: str | Path) -> Estimates:
    """The default tables, with the entries of the user's TOML file laid over them. Raises InputError."""
    tables = default_estimates().model_dump()
    try:
        for name, entries in _by_known_name(tomllib.loads(read_text(path)), tables, str(path)).items():
            tables[name] |= _own_entries(name, entries, tables[name], f"[{name}] in {path}")
        return Estimates.model_validate(tables)
    except ValidationError as error:
        raise InputError(f"{path} is not a table of estimates: {describe(error)}") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"Cannot read the estimates in {path}: {error}") from error


def _own_entries(table: str, entries: object, known: Collection[str], where: str) -> dict[str, Any]:
    if not isinstance(entries, dict):
        raise InputError(f"{where} must be a table, with entries such as `{next(iter(known))} = 10` under it.")
    own = _by_known_name(entries, known, where)
    for key, value in own.items():
        if isinstance(value, bool) or (isinstance(value, float) and not math.isfinite(value)):
            raise InputError(f"{where} gives {key} as {value}, which is not an amount.")
    if table == "lodging" and "hotel" in own:
        # A hotel with a class is priced by it, so the price of a hotel stands for each class that has none of its own.
        return dict.fromkeys(get_args(HotelClass), own["hotel"]) | own
    return own


def _by_known_name(given: Mapping[str, Any], known: Collection[str], where: str) -> dict[str, Any]:
    """The same entries under the tables' own spelling, whatever their case, spacing or number."""
    names = {spelling: name for name in known for spelling in _spellings(name)}
    found: dict[str, Any] = {}
    for typed, value in given.items():
        name = names.get(_squeezed(typed))
        if name is None:
            raise InputError(f"{where} has the unknown name {typed!r}. It may have {listed(known, _NAMES_SHOWN)}.")
        if found.setdefault(name, value) is not value and found[name] != value:
            raise InputError(f"{where} gives {name} twice, the second time as {typed!r}. Remove one.")
    return found


def _squeezed(name: str) -> str:
    return fold(name).replace(" ", "")


def _spellings(name: str) -> set[str]:
    word = _squeezed(name)
    if name.isupper():  # a currency's code
        return {word}
    plurals = {f"{word}s", f"{word}es", f"{word.removesuffix('y')}ies", _squeezed(name.replace("_of_", "s_of_"))}
    return {word, word.removesuffix("s"), *plurals}
