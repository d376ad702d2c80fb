"""Saves a result in the format that a file's extension names."""

import json
import os
from importlib import import_module
from pathlib import Path
from typing import Any

from triflow_graph.atomic import draft_beside, write_whole
from triflow_graph.domain.itinerary import UNDATED
from triflow_graph.domain.result import RESULT_FORMAT, Result
from triflow_graph.errors import InputError
from triflow_graph.export.rides import with_rides_explained
from triflow_graph.export.wording import NO_PLAN_MARK
from triflow_graph.text.documents import parse_json, read_text

# Loaded on first use, so that a command pays only for the formats that it writes.
_WRITERS = {
    "json": ("files", "to_json"),
    "md": ("markdown", "to_markdown"),
    "html": ("page", "to_html"),
    "ics": ("ical", "to_ics"),
    "gpx": ("geo", "to_gpx"),
    "kml": ("geo", "to_kml"),
    "csv": ("table", "to_csv"),
}
_FOR_PYTHON = {
    "rows": ("table", "to_rows"),
    "frame": ("table", "to_frame"),
    "cell markdown": ("markdown", "to_cell_markdown"),
    "cell html": ("markdown", "to_cell_html"),
}
_OTHER_SPELLINGS = {"htm": "html", "markdown": "md"}
_CAN_EXPLAIN_A_NO = frozenset({"json", "md", "html"})


class NothingToSaveError(InputError):
    """The result has no plan, and the file would be empty or would replace one."""


def to_json(result: Result) -> str:
    """Bytes of a request that were not text arrive as lone surrogates, which UTF-8 cannot hold."""
    mended = json.dumps(result.model_dump(mode="json") | {"format": RESULT_FORMAT}, ensure_ascii=False).encode(
        errors="replace"
    )
    # JSON has no infinity, which a user's rule may give as the size of a breach.
    return json.dumps(json.loads(mended, parse_constant=str), indent=2, ensure_ascii=False) + "\n"


def format_of(path: str | os.PathLike[str]) -> str:
    extension = Path(path).suffix.lower().removeprefix(".")
    extension = _OTHER_SPELLINGS.get(extension, extension)
    if extension not in _WRITERS:
        fault = f"the extension .{extension} is unknown" if extension else "it has no extension"
        raise InputError(f"Cannot write {path}: {fault}. The formats are {', '.join(_WRITERS)}.")
    return extension


def check_target(path: str | os.PathLike[str]) -> Path:
    """The file that saving would write, through any link. Raises InputError if it cannot be written."""
    format_of(path)
    try:
        target = Path(path).expanduser().resolve()
        if not target.parent.is_dir():
            raise InputError(f"Cannot write {path}: the folder {Path(path).parent} does not exist.")
        if target.exists() and not target.is_file():
            raise InputError(f"Cannot write {path}: it is {'a folder' if target.is_dir() else 'not a plain file'}.")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"Cannot write {path}: the file is read-only.")
        trial = draft_beside(target)
        trial.touch()
        trial.unlink()
    except InputError:
        raise
    except (OSError, RuntimeError, ValueError) as error:
        raise _unwritable(path, error) from error
    return target


def save(result: Result, path: str | os.PathLike[str]) -> None:
    kind, target = format_of(path), check_target(path)
    if result.itinerary is None and kind not in _CAN_EXPLAIN_A_NO:
        raise NothingToSaveError(f"{path} was not written: there is no plan to put in it.")
    if result.itinerary is None and _may_hold_a_plan(target, kind):
        raise NothingToSaveError(f"{path} was left as it is: there is no plan to replace it with.")
    if kind == "ics" and not result.dated:
        raise NothingToSaveError(f'{path} was not written: {UNDATED}. Give one, as in --request "from 4 May".')
    write_whole(path, write(result, kind))


def write(result: Result, kind: str) -> Any:
    """The result in the format that an extension names, or in one of the forms for Python."""
    module, function = (_WRITERS | _FOR_PYTHON)[kind]
    shown = result if kind == "json" else with_rides_explained(result)  # JSON is loaded back, so it stays as it is
    return getattr(import_module(f"triflow_graph.export.{module}"), function)(shown)


def read(path: str | os.PathLike[str]) -> Any:
    """The JSON that a file holds. Raises InputError."""
    name = os.fspath(path)
    text = read_text(name)
    if not text.strip():
        raise InputError(f"{name} is empty.")
    return parse_json(text, name)


def _unwritable(path: str | os.PathLike[str], error: Exception) -> InputError:
    return InputError(f"Cannot write {path}: {getattr(error, 'strerror', None) or error}.")


def _may_hold_a_plan(target: Path, kind: str) -> bool:
    """True of everything but an empty file and an earlier answer that had no plan either."""
    if not target.exists() or not target.stat().st_size:
        return False
    try:
        if kind != "json":
            return NO_PLAN_MARK not in read_text(target)
        return Result.load(target).itinerary is not None
    except InputError:
        return True
