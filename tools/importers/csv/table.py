"""Rows from a table as a spreadsheet or a person saved it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from triflow_graph.errors import InputError
from triflow_graph.text.documents import WINDOWS, decode
from triflow_graph.tools.importers.csv.columns import NAMES, Column, column_for, is_header

_SEPARATORS = ",;\t|"
_LINES_BEFORE_HEADER = 50
_END = "\x1e"  # a line of our own after the last: a quote that is never closed swallows it
_BLANKS = frozenset(("-", "--", "–", "—", "?", "n/a", "na", "#n/a", "nan", "null", "unknown", "tbd"))
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\ufeff\x1a"))
_CONTROL = re.compile(r"\x1b\[[\d;]*[A-Za-z]|[\x01-\x08\x0e-\x1f\x7f]")
_FREE_TEXT = frozenset((*NAMES, "alias", "description", "address", "url"))
_FIRST_WINS = frozenset(("description", "address", "url"))  # tables often have two of these, and either will do
_UNIT = re.compile(r"[(\[].*[)\]]")
_PROTECTED = re.compile(r'="(.*)"|\'([-+=@\d].*)', re.DOTALL)  # how spreadsheets keep a cell as text
_SPLIT_NUMBER = re.compile(r"(?:^|\x1f)\D?\d+\x1f\d+\D?(?:\x1f|$)")
_TOTAL = re.compile(r"(?:grand |sub)?total:?|sum|summe|gesamt", re.IGNORECASE)


class RowError(ValueError):
    """The cause for which a row cannot be used. Whoever catches it adds the line."""


@dataclass(frozen=True)
class Row:
    """`cells` and `units` are by column name. A column that the table lacks reads as blank."""

    line: int
    cells: dict[str, str]
    units: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


@dataclass
class CsvTable:
    name: str
    separator: str = ","
    rows: list[Row] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)  # by line
    notes: list[str] = field(default_factory=list)


def read_table(name: str, raw: bytes) -> CsvTable:
    """Raises InputError if there is no table at all; the faults of single rows are collected."""
    table = CsvTable(name)
    lines = list(io.StringIO(_decode(table, raw), newline=""))
    start, table.separator = _find_header(name, lines)
    columns: list[Column | None] = []
    headings: list[str] = []
    for line, record in _records(table, lines, start):
        cells = [_clean(cell) for cell in record]
        filled = [cell for cell in cells if cell]
        if not filled or _TOTAL.fullmatch(filled[0]) or (columns and _is_comment(filled)):
            continue
        if not columns or _repeats_header(filled):
            headings, columns = cells, _header(table, line, cells)
        elif not table.rows and all(map(_UNIT.fullmatch, filled)):  # a line of units under the header
            columns = [column_for(f"{a} {b}".strip()) for a, b in zip_longest(headings, cells, fillvalue="")]
        elif any(cells[len(columns) :]) or (len(cells) > len(columns) and _has_split_number(table, cells)):
            cause = f"{len(cells)} cells under {len(columns)} headings. Quote any cell that holds {table.separator!r}"
            table.faults.append((line, cause))
        elif _name_holds_rows(table, columns, record):
            table.faults.append((line, "the name runs on through the rows below it. Is a quote left open?"))
        elif row := _row(line, columns, cells):
            table.rows.append(row)
    return table


def _is_comment(filled: list[str]) -> bool:
    return len(filled) == 1 and filled[0].startswith(("#", "```"))


def _row(line: int, columns: list[Column | None], cells: list[str]) -> Row | None:
    """None if every column that we use is blank."""
    named = [(column, cell) for column, cell in zip_longest(columns, cells, fillvalue="") if isinstance(column, Column)]
    values = {column.name: _value(column, str(cell)) for column, cell in named}
    if not any(values.values()):
        return None
    return Row(line, values, {column.name: column.unit for column, _ in named})


def _name_holds_rows(table: CsvTable, columns: list[Column | None], record: list[str]) -> bool:
    """A name may have line breaks, but not a whole row's separators for each of them."""
    for column, cell in zip(columns, record, strict=False):
        if column and column.name in NAMES:
            breaks = sum(map(bool, cell.splitlines())) - 1
            if breaks > 0 and cell.count(table.separator) >= max(2, breaks * (len(columns) - 1)):
                return True
    return False


def _decode(table: CsvTable, raw: bytes) -> str:
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{table.name} is a workbook, not text. Save it as CSV.")
    text, encoding = decode(raw)
    if encoding == WINDOWS:
        table.notes.append(f"{table.name} is not UTF-8, and was read as Windows-1252. Check accented names.")
    if "\0" in text.rstrip("\0"):
        raise InputError(f"{table.name} is not a text file.")
    return _printable(text.rstrip("\0"))


def _find_header(name: str, lines: list[str]) -> tuple[int, str]:
    """The first line with headings that we know, and the separator that finds the most of them."""
    lone = None
    filled = [(index, line) for index, line in enumerate(lines) if line.strip()]
    for index, line in filled[:_LINES_BEFORE_HEADER]:
        splits = {one: next(csv.reader([line[:10_000]], delimiter=one, skipinitialspace=True)) for one in _SEPARATORS}
        columns = {separator: [column_for(_clean(cell)) for cell in cells] for separator, cells in splits.items()}
        known = {separator: sum(map(bool, found)) for separator, found in columns.items() if is_header(found)}
        if known:
            best = max(known, key=known.__getitem__)
            if known[best] > 1:
                return index, best
            lone = lone or (index, best)  # a list of bare names, or only a title
    if lone:
        return lone
    what = "has no header with a `name` column, or with `from` and `to`" if filled else "is empty"
    raise InputError(f"{name} {what}. `triflow data template` shows the columns.")


def _records(table: CsvTable, lines: list[str], start: int) -> Iterator[tuple[int, list[str]]]:
    """Each record, with the line on which it starts."""
    reader = csv.reader([*lines[start:], _END], delimiter=table.separator, skipinitialspace=True)
    line = start + 1
    try:
        for cells in reader:
            if start + reader.line_num > len(lines):
                if cells != [_END]:
                    table.faults.append(
                        (line, "a quote is never closed, so nothing after it can be read. Is the file cut off?")
                    )
                return
            yield line, cells
            line = start + reader.line_num + 1
    except csv.Error as error:
        table.faults.append((line, f"{error}, so nothing after it can be read. Is a quote left open?"))


def _clean(cell: str) -> str:
    if protected := _PROTECTED.fullmatch(cell.strip()):
        cell = protected[1] or protected[2] or ""
    return "\n".join(filter(None, (" ".join(line.split()) for line in cell.splitlines())))


def clean_cell(column: Column, cell: str) -> str:
    """For a cell that comes from a program, and not from a file."""
    return _value(column, _clean(_printable(cell)))


def _printable(text: str) -> str:
    return unicodedata.normalize("NFC", _CONTROL.sub("", text)).translate(_INVISIBLE)


def _value(column: Column, cell: str) -> str:
    if cell.lower() in _BLANKS:
        return ""
    return cell if column.name in _FREE_TEXT else cell.translate(_FULL_WIDTH)


def _has_split_number(table: CsvTable, cells: list[str]) -> bool:
    return table.separator == "," and bool(_SPLIT_NUMBER.search("\x1f".join(cells)))


def _repeats_header(filled: list[str]) -> bool:
    """The header again, or that of a second table below the first."""
    if len(filled) < 2 or not column_for(filled[0]):
        return False
    columns = [column_for(cell) for cell in filled]
    return is_header(columns) and sum(map(bool, columns)) > max(2 * len(filled) // 3, 2 - (len(filled) == 2))


def _header(table: CsvTable, line: int, cells: list[str]) -> list[Column | None]:
    columns = [column_for(cell) for cell in cells]
    headings: dict[str, str] = {}
    for index, (cell, column) in enumerate(zip(cells, columns, strict=True)):
        if column and column.name in _FIRST_WINS and column.name in headings:
            columns[index] = None
        elif column and column.name in headings:
            raise InputError(
                f"{table.name}, line {line}: both {headings[column.name]!r} and {cell!r} would be the "
                f"`{column.name}` column. Rename or remove one."
            )
        elif column:
            headings[column.name] = cell
    unused = [cell for cell, column in zip(cells, columns, strict=True) if cell and not column]
    if unused and (note := f"{table.name}: columns not used: {', '.join(unused)}.") not in table.notes:
        table.notes.append(note)
    return columns


def name_of(row: Row) -> str:
    """On one line."""
    return next(filter(None, map(row.__getitem__, NAMES)), "").replace("\n", " ")
