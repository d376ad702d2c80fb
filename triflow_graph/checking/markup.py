"""Markdown, HTML, emoji and tables, reduced to plain lines."""

import csv
import datetime as dt
import html
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from triflow_graph.checking.vocabulary import MEALS, PARTS_OF_DAY, SLEEPING
from triflow_graph.text.calendar import SPREADSHEET_EPOCH
from triflow_graph.text.names import fold

LONGEST_LINE = 2_000

_BULLET = re.compile(r"(?:[-*+•·▪◦‣●○■–—>]+ ?|\d{1,2}[.)] |\[[ xX]?\] )+")
_LINK = re.compile(r"!?\[([^\[\]]{1,300})\]\([^()\s]{0,600}\)")
_NOISE = re.compile(r"</?[a-zA-Z][^<>]{0,200}>|<!--.{0,200}?-->|https?://\S+|\[\^?\d{1,3}\]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_BOLD_THEN_CAPITAL = re.compile(r"(?<=[^\W\d_])\*\* (?=[A-Z][a-z])")
_EMPHASIS = re.compile(r"(?<!\\)(?:[*`]+|(?<![^\W_])_+|_+(?![^\W_]))")
_RULE = re.compile(r"[-=_*|:+~` \t]*")
_PUNCTUATION = str.maketrans(
    {"–": "-", "−": "-", "‑": "-", "‒": "-", "—": " - ", "“": '"', "”": '"', "➡": "→", "➔": "→"}
)

_DAY_COLUMNS = frozenset({"day", "date", "weekday"})
_TIME_COLUMNS = frozenset({"time", "times", "when", "start", "end", "from", "to", "until"})
_MAIN_COLUMNS = frozenset(
    ("activity", "activities", "what", "place", "places", "location", "where", "plan", "stop", "name", "venue", "event")
) | {"attraction", "attractions", "sight", "sights", "itinerary", "restaurant", "highlights"}
_SIDE_COLUMNS = frozenset(
    ("notes", "note", "why", "cost", "price", "tips", "tip", "address", "duration", "budget", "hours", "comments")
) | {"source", "lat", "lon", "currency", "estimated", "rating"}
_LABEL_COLUMNS = frozenset({*PARTS_OF_DAY, *MEALS, *SLEEPING, "hotel"})
_KNOWN_COLUMNS = _DAY_COLUMNS | _TIME_COLUMNS | _MAIN_COLUMNS | _SIDE_COLUMNS | _LABEL_COLUMNS | {"city"}


class Line(NamedTuple):
    number: int
    text: str
    indent: int = 0
    is_heading: bool = False
    is_bullet: bool = False


def plain(text: str) -> str:
    text = _NOISE.sub(" ", _LINK.sub(r"\1", text))
    text = _EMPHASIS.sub("", _BOLD_THEN_CAPITAL.sub(" - ", text))
    text = html.unescape(re.sub(r"\\(\W|_)", r"\1", text)).translate(_PUNCTUATION)
    text = re.sub("(\\d)\ufe0f?\u20e3", r"\1.", text)
    kept = (" " if unicodedata.category(c) in ("So", "Sk", "Co", "Cc", "Cs", "Cn") else c for c in text)
    visible = (c for c in kept if unicodedata.category(c) != "Cf" and c not in "\ufe0e\ufe0f")
    return " ".join(unicodedata.normalize("NFKC", "".join(visible)).split())


def lines_of(text: str) -> Iterator[Line]:
    """A table's row becomes a line for its day, if it has one, and a line for each thing in it."""
    columns: list[str] = []
    separator = ""
    for number, raw in enumerate(_COLOUR.sub("", text).splitlines(), 1):
        if _RULE.fullmatch(raw):
            continue
        if len(raw) > LONGEST_LINE:
            yield from (_line(number, piece) for piece in _pieces(raw))
            continue
        mark = separator if separator and separator in raw else _separator(raw)
        cells = _cells(raw, mark) if mark else []
        if mark and _is_header(cells):
            separator, columns = mark, [_column(cell) for cell in cells]
        elif mark and mark == separator and (mark in "|\t" or len(cells) >= len(columns) - 1):
            yield from _row(number, columns, cells)
        elif (line := _line(number, _BREAK.sub("; ", re.sub(r"(?<!\\)\|", " - ", raw.rstrip("| "))))).text:
            separator = ""
            yield line


def _pieces(raw: str) -> Iterator[str]:
    while raw:
        cut = raw.rfind(". ", 0, LONGEST_LINE) + 1 or LONGEST_LINE
        yield raw[:cut]
        raw = raw[cut:]


def _line(number: int, raw: str) -> Line:
    bare = raw.strip()
    is_heading = bare.startswith("#") or bool(re.fullmatch(r"\W{0,6}(\*\*|__)[^*]+\1:?\W{0,4}", bare))
    text = plain(bare.lstrip("#"))
    bullet = _BULLET.match(text)
    is_bullet = bool(bullet or re.match(r"\* |[▪●■◦○]", bare))
    indent = len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())
    return Line(number, text[bullet.end() if bullet else 0 :].strip(), indent, is_heading and not is_bullet, is_bullet)


def _separator(raw: str) -> str:
    return next((mark for mark in "|\t;," if mark in raw.strip()), "")


def _cells(raw: str, mark: str) -> list[str]:
    if mark == "|":
        cells = re.split(r"(?<!\\)\|", raw.strip().removeprefix("|").removesuffix("|"))
    else:
        cells = next(csv.reader([raw.replace("\0", "")], delimiter=mark))
    return [plain(_BREAK.sub("; ", cell)) for cell in cells]


def _column(cell: str) -> str:
    return next((word for word in fold(cell).split() if word in _KNOWN_COLUMNS), "")


def _is_header(cells: list[str]) -> bool:
    named = [cell for cell in cells if cell]
    short = all(len(cell.split()) <= 3 and not any(c.isdigit() for c in cell) for cell in named)
    known = sum(_KNOWN_COLUMNS.issuperset(fold(cell).split()[:1]) and bool(_column(cell)) for cell in named)
    return short and known >= 2 and 2 * known >= len(named)


def _row(number: int, columns: list[str], cells: list[str]) -> Iterator[Line]:
    filled = [(column, cell) for column, cell in zip(columns, cells, strict=False) if cell.strip("- ")]
    days = [_day_cell(cell) for column, cell in filled if column in _DAY_COLUMNS]
    if days:
        yield Line(number, ", ".join([*days, *(cell for c, cell in filled if c == "city")]), is_heading=True)
    start_first = sorted(filled, key=lambda pair: pair[0] in ("end", "to", "until"))
    time = "-".join(cell for column, cell in start_first if column in _TIME_COLUMNS)
    if main := " - ".join(cell for column, cell in filled if column in _MAIN_COLUMNS or not column):
        yield Line(number, f"{time} {main}".strip(), is_bullet=True)
    for column, cell in filled:
        if column in _LABEL_COLUMNS:
            yield Line(number, f"{column.capitalize()}: {cell}", is_bullet=True)


def _day_cell(cell: str) -> str:
    cell = re.sub(r"^(\d+)(?:[.,]0+|(?:\.0+)?[Ee]\+0+)$", r"\1", cell)  # a whole number, as a spreadsheet may save it
    if re.fullmatch(r"[4-6][0-9]{4}", cell):  # a spreadsheet's count of days
        return (SPREADSHEET_EPOCH + dt.timedelta(days=int(cell))).isoformat()
    return f"Day {cell}" if re.match(r"\d{1,2}(?:$| ?[(:])", cell) else cell
