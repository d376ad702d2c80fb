"""Reads what a command is given."""

import sys
from pathlib import Path
from typing import Any

from triflow_graph.errors import InputError
from triflow_graph.text.documents import decode, parse_json, read_text


def text_or_stdin(text: str) -> str:
    return decode(sys.stdin.buffer.read()).text if text == "-" else text


def read_request_file(path: Path) -> dict[str, Any]:
    """A request, or a saved result's request."""
    document = parse_json(read_text(path), str(path))
    if isinstance(document, dict) and "format" in document:
        document = document.get("request")
    if not isinstance(document, dict):
        raise InputError(f"{path} does not hold a request: it should be a JSON object.")
    return document
