"""Text and JSON as people save them."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from triflow_graph.errors import InputError
from triflow_graph.limits import MAX_JSON_DEPTH, MAX_WHOLE_FILE_BYTES

WINDOWS = "cp1252"
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)


class Decoded(NamedTuple):
    text: str
    encoding: str | None


def decode(raw: bytes) -> Decoded:
    """Unicode in any of its forms, or else the Windows code page. Valid UTF-8 is never second-guessed."""
    from bs4.dammit import UnicodeDammit  # slow to import

    decoded = UnicodeDammit(raw, user_encodings=[json.detect_encoding(raw), WINDOWS])
    return Decoded(decoded.unicode_markup or "", decoded.original_encoding)


def read_text(path: str | Path, largest: int = MAX_WHOLE_FILE_BYTES) -> str:
    return decode(read_bytes(path, largest)).text


def read_bytes(path: str | Path, largest: int = MAX_WHOLE_FILE_BYTES) -> bytes:
    try:
        file = Path(path).expanduser()
        if (size := file.stat().st_size) <= largest:
            return file.read_bytes()
    except (OSError, RuntimeError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error
    raise InputError(f"{path} has {size:,} bytes; the limit is {largest:,}.")


def parse_json(text: str, what: str) -> Any:
    """`what` names the text in an error."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        mark = text[token.start()]
        depth += (mark in "[{") - (mark in "]}")
        if depth > MAX_JSON_DEPTH:
            raise InputError(f"{what} is nested deeper than the limit of {MAX_JSON_DEPTH} levels.")
    try:
        return json.loads(text)
    except ValueError as error:
        raise InputError(f"{what} is not valid JSON: {error}.") from error
