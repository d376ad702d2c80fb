"""Shows and saves a result, and sets the exit status."""

import sys
from collections.abc import Iterable
from pathlib import Path

import typer
from rich.console import Console

from triflow_graph.domain.result import Result
from triflow_graph.errors import InputError
from triflow_graph.export.files import NothingToSaveError, check_target, format_of, to_json
from triflow_graph.export.terminal import plain, print_result


def check_outputs(paths: Iterable[Path] | None) -> None:
    """Call before the work, so that none is wasted. Raises InputError for a file that cannot be written."""
    for path in paths or ():
        check_target(path)


def deliver(result: Result, as_json: bool, outputs: list[Path] | None) -> None:
    """Saves first, so that a reader who closes the pipe costs no file; a failed save costs no answer."""
    check_outputs(outputs)
    notes, failures = [], []
    for path in dict.fromkeys(outputs or ()):
        try:
            result.save(path)
        except NothingToSaveError as refusal:
            notes.append(str(refusal))
        except InputError as error:
            failures.append(str(error))
        else:
            notes.append(f"Saved {path}{_reservation(result, path)}.")
    if as_json:
        sys.stdout.write(to_json(result))
    else:
        print_result(result, Console(highlight=False))
    for note in notes:
        Console(stderr=True, highlight=False, soft_wrap=True).print(plain(note))
    if failures:
        raise InputError(" ".join(failures))
    if not result.ok:
        raise typer.Exit(1)


def _reservation(result: Result, path: Path) -> str:
    if result.itinerary is None or format_of(path) not in ("gpx", "kml"):
        return ""
    stops = list(result.itinerary.items("visit", "meal", "stay"))
    missing = sum(item.lat is None or item.lon is None for item in stops)
    return f"; {missing} of {len(stops)} stops have no coordinates and are not on its map" if missing else ""
