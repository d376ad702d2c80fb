"""The benchmark's files as rows: JSON lines, a JSON list, or CSV as people save it."""

import ast
import csv
import io
import re
from pathlib import Path
from typing import Any

from triflow_graph.errors import InputError
from triflow_graph.text.documents import parse_json, read_text

_LINES_ABOVE_HEADER = 20
_LONGEST_CELL = 1 << 30  # one cell of reference information outgrows the csv module's default


def field_name(text: str) -> str:
    return re.sub(r"[\s_-]+", "_", text.strip().lower())


def literal(value: Any) -> Any:
    """A nested field, which upstream writes as a Python literal. Raises ValueError."""
    if not isinstance(value, str):
        return value
    try:
        return ast.literal_eval(value.strip())
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return parse_json(value, repr(value[:60]))


def json_records(path: Path) -> list[Any]:
    return _json_records(read_text(path), path)


def _json_records(text: str, path: Path) -> list[Any]:
    lines = [(number, line) for number, line in enumerate(re.split(r"\r\n?|\n", text), 1) if line.strip()]
    if lines and (len(lines) == 1 or not lines[0][1].rstrip().endswith(("}", "]", "null"))):
        document = parse_json(text, str(path))
        return document if isinstance(document, list) else [document]
    return [parse_json(line, f"{path}, line {number},") for number, line in lines]


def table_records(path: Path, column: str) -> list[dict[str, Any]]:
    """Rows by field name, from a file of which `column` must be a field."""
    text = read_text(path)
    if not text.strip():
        raise InputError(f"{path} is empty.")
    found = _json_records(text, path) if text.lstrip().startswith(("{", "[")) else _csv_records(text, path, column)
    rows = [{field_name(name): cell for name, cell in row.items()} if isinstance(row, dict) else {} for row in found]
    if not any(column in row for row in rows):
        raise InputError(f"{path} has no row with a `{column}` field.")
    return rows


def _csv_records(text: str, path: Path, column: str) -> list[dict[str, str]]:
    csv.field_size_limit(_LONGEST_CELL)
    lines = io.StringIO(text, newline="").readlines()
    for above, line in enumerate(lines[:_LINES_ABOVE_HEADER]):
        for delimiter in ",;\t|":
            header = [field_name(cell).strip('"') for cell in line.split(delimiter)]
            if column in header:
                return _csv_rows(lines, above, delimiter, header, path)
    raise InputError(f"{path} is neither JSON lines nor a CSV file with a `{column}` column.")


def _csv_rows(lines: list[str], above: int, delimiter: str, header: list[str], path: Path) -> list[dict[str, str]]:
    reader = csv.reader(lines[above + 1 :], delimiter=delimiter, skipinitialspace=True, strict=True)
    rows = []
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[len(header) :]):
                raise csv.Error(f"{len(cells)} cells under {len(header)} headings; quote text that holds {delimiter!r}")
            if any(cell.strip() for cell in cells) and [field_name(cell) for cell in cells] != header:
                rows.append(dict(zip(header, cells, strict=False)))
    except csv.Error as error:
        raise InputError(f"{path}, line {above + 1 + reader.line_num}: {error}.") from error
    return rows
