"""Reads a user's own estimates."""

import tomllib
from pathlib import Path

from pydantic import ValidationError

from triflow_graph.domain.estimates import Estimates, default_estimates
from triflow_graph.errors import InputError, describe
from triflow_graph.text.documents import read_text


def load_estimates(path: str | Path) -> Estimates:
    """The default tables, with the entries of the user's TOML file laid over them. Raises InputError."""
    tables = default_estimates().model_dump()
    try:
        for name, entries in tomllib.loads(read_text(path)).items():
            tables[name] = tables.get(name, {}) | entries if isinstance(entries, dict) else entries
        return Estimates.model_validate(tables)
    except ValidationError as error:
        raise InputError(f"{path} is not a table of estimates: {describe(error)}") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"Cannot read the estimates in {path}: {error}") from error
