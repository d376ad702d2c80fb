"""Tables and sheets, read by their headings."""

import csv
import datetime as dt
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from triflow_graph.checking.dates import find_date
from triflow_graph.checking.lines import LABEL_RANK, Line, RowFacts, plain
from triflow_graph.checking.times import find_times, read_times, stated_length
from triflow_graph.checking.vocabulary import COMMON, MEALS, PARTS_OF_DAY, SLEEPING
from triflow_graph.domain.clock import DAY, clock_text
from triflow_graph.errors import InputError
from triflow_graph.text.calendar import SPREADSHEET_EPOCH
from triflow_graph.text.lists import table, words
from triflow_graph.text.names import fold

# What a column holds, by its whole heading or else by the first word of it that is here.
_ROLES = table(
    """day: day, date, weekday, datum, tag; city: city, town;
    start: time, times, when, start, starts, from, begin, arrive, arrival, slot, period, zeit, uhrzeit;
    end: end, ends, to, until, finish, leave; length: duration, length, minutes, mins, time needed, time spent;
    main: activity, activities, what, place, places, plan, plans, stop, name, event, attraction, attractions, sight,
    sights, itinerary, restaurant, highlights, subject, title, item, things, visit, spot, destination;
    where: location, where, venue; about: description, details; kind: kind, type, category; meal: meal;
    source: source; lat: lat, latitude; lon: lon, long, lng, longitude; cost: cost; km: km;
    notes: note, notes, comments, remarks, bemerkung, notizen;
    side: why, price, tip, tips, address, budget, hours, opening, open, closing, travel, backup,
    alternative, alternatives, options, weather, booking, booked, link, url, rating, status, transport, getting,
    currency, estimated, mode, pinned, zone, trip, end date, all day event"""
)
_LABELS = frozenset({*PARTS_OF_DAY, *MEALS, *SLEEPING, "hotel"}) - {"meal"}  # each such column holds stops of its own
_KINDS_OF_LINE = words("note notes tip option optional backup alternative weather packing reminder")
_DELIMITERS = "\t;,|"
_AMOUNT = re.compile(r"~?((?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.\d\d?)?)(?: [A-Z]{3})?")
_STAMP = re.compile(r"(\d{1,4}[-./]\d\d?[-./]\d{1,4})[T ](\d\d?:\d\d(?::\d\d)?(?: ?[APap][Mm])?)\S*$")
_ADDRESS = re.compile(r"[^\d,]{3,40} \d{1,3}\w?, .+")
_MARKDOWN_RULE = re.compile(r"[ |:]*-[-| :]*")


class Cell(NamedTuple):
    text: str
    bold: str = ""


class TableRow(NamedTuple):
    number: int
    cells: list[Cell]


def _role(heading: str) -> str:
    name = fold(heading)
    if name in _ROLES:
        return _ROLES[name]
    if "date" in name.split():  # "Start date" holds no time
        return "day"
    known = (_ROLES.get(word, word) for word in name.split()[:3] if word in _ROLES or word in _LABELS)
    return next(known, "")


def _is_header(cells: Sequence[str]) -> bool:
    """Short headings, of which one says what is done and another says when or where."""
    named = [cell for cell in cells if cell.strip()]
    if len(named) > 2 and all(map(_is_a_day, named[1:])):
        return not _is_a_day(named[0]) and _role(named[0]) == "start"
    if any(len(cell.split()) > 4 or re.search(r"\d\d|[.:] ", cell) for cell in named):
        return False
    roles = [role for role in map(_role, named) if role]
    if not {"main", "where", "about"}.isdisjoint(roles):
        is_dated = "day" in roles or "start" in roles
        is_known = len(roles) > 2 or sum(fold(cell) in _ROLES for cell in named) == 2
        return (is_dated and is_known) or len(roles) == len(named) > 1
    return "day" in roles and not _LABELS.isdisjoint(roles) and 2 * len(roles) > len(named)


def _is_a_day(text: str) -> bool:
    return bool(re.match(r"(?i)day \d", text) or find_date(text)[0])


def split_off_sheets(source: Sequence[str]) -> tuple[list[str], list[list[TableRow]]]:
    """The lines with every delimited table blanked out, and those tables. Markdown's own tables stay."""
    prose, sheets, index = list(source), [], 0
    while index < len(source):
        if index + 1 < len(source) and "|" in source[index] and _MARKDOWN_RULE.fullmatch(source[index + 1]):
            index = next((n for n in range(index + 2, len(source)) if "|" not in source[n]), len(source))
            continue
        mark = _delimiter(source[index], source[index + 1 : index + 2])
        rows, end = _sheet(source, index, mark) if mark else ([], index + 1)
        if len(rows) > 1:
            sheets.append(rows)
            prose[index:end] = [""] * (end - index)
        index = end
    return prose, sheets


def _delimiter(line: str, below: Sequence[str]) -> str | None:
    """Of the sheet that begins at this line: under headings that are known, or in rows that speak for themselves."""
    for mark in (mark for mark in _DELIMITERS if mark in line and len(line) < 2_000):
        first, *rows = (next(csv.reader([one[:2_000]], delimiter=mark), []) for one in (line, *below))
        has_rows = bool(rows) and len(rows[0]) == len(first) and _is_a_row(rows[0])
        if _is_header(first) or (has_rows and (_is_a_row(first) or not re.search(r"\d", line))):
            return mark
    return None


def _sheet(source: Sequence[str], first: int, mark: str) -> tuple[list[TableRow], int]:
    """The rows from a header on, and the index of the line after them."""
    lines = (f"{line.rstrip(' ')}\n" for line in source[first:])
    reader = csv.reader(lines, delimiter=mark, skipinitialspace=mark != "\t", strict=mark in ",;")
    rows: list[TableRow] = []
    end = first
    try:
        for cells in reader:
            if len(cells) == 1 and _is_last(source, first + reader.line_num, mark):
                break
            rows.append(TableRow(end + 1, [Cell(plain(cell.strip().replace("\n", "; "))) for cell in cells]))
            end = first + reader.line_num
    except csv.Error as error:
        raise InputError(f"Line {end + 1} of the table cannot be read: {error}.") from error
    return rows, end


def _is_last(source: Sequence[str], index: int, mark: str) -> bool:
    """Whether no row follows, as one does after a day's heading within a sheet."""
    return not any(mark in line for line in source[index : index + 1])


def table_lines(rows: Sequence[TableRow]) -> Iterator[Line]:
    """The first row is the header. A table whose headings mean nothing is read as a list."""
    headings = [cell.text for cell in rows[0].cells]
    is_headed = not _is_a_row(headings)
    named = [_role(heading) if is_headed else "" for heading in headings]
    roles = [role or _role_by_content(column, rows[is_headed:]) for column, role in enumerate(named)]
    if len(headings) > 1 and all(map(_is_a_day, headings[1:])) and not _is_a_day(headings[0]):
        yield from _grid_lines(rows)
    elif not any(named) and "day" not in roles:
        yield from (_as_text(row) for row in rows if any(cell.text for cell in row.cells))
    else:
        roles = _with_a_main_column(roles)
        for row in rows[is_headed:]:
            texts = [cell.text for cell in row.cells]
            if len(texts) == 1 and texts[0]:
                yield Line(row.number, texts[0])
            elif not is_headed or texts != headings:
                yield from _row_lines(row, roles)


def _role_by_content(column: int, rows: Sequence[TableRow]) -> str:
    """Of a column whose heading is blank or foreign, if it holds nothing but days or nothing but times."""
    cells = [row.cells[column].text for row in rows if column < len(row.cells) and row.cells[column].text]
    if cells and all(map(_is_only_a_day, cells)):
        return "day"
    return "start" if cells and all(map(_is_only_a_time, cells)) else ""


def _is_only_a_day(text: str) -> bool:
    written, rest = find_date(text[:80])
    return bool(re.match(r"(?i)day \d", text) or (written and not re.search(r"\w", re.sub(r"\(.*\)", "", rest))))


def _is_only_a_time(text: str) -> bool:
    return ":" in text and any(times.at == (0, len(text)) for times in find_times(text[:40]))


def _is_a_row(cells: Sequence[str]) -> bool:
    """Whether these are no headings, but a day, a time and what is done, each in its own cell."""
    texts = [cell.strip() for cell in cells]
    return len(texts) > 2 and any(map(_is_only_a_time, texts[1:4])) and any(map(_is_only_a_day, texts[:2]))


def _with_a_main_column(roles: list[str]) -> list[str]:
    if "main" in roles or "where" in roles or not _LABELS.isdisjoint(roles):
        return roles
    stand_in = "about" if "about" in roles else ""
    return ["main" if role == stand_in else role for role in roles]


def _as_text(row: TableRow) -> Line:
    return Line(row.number, " - ".join(cell.text for cell in row.cells if cell.text), is_bullet=True)


def _grid_lines(rows: Sequence[TableRow]) -> Iterator[Line]:
    """A timetable with a column for each day."""
    for column, day in enumerate(rows[0].cells[1:], 1):
        yield Line(rows[0].number, day.text, rank=LABEL_RANK, row=RowFacts())
        for number, cells in rows[1:]:
            if column < len(cells) and cells[column].text.strip("- "):
                yield Line(number, f"{cells[0].text}: {cells[column].text}".lstrip(": "), is_bullet=True)


class _Fields:
    """One row's cells, by what their columns hold."""

    def __init__(self, row: TableRow, roles: Sequence[str]) -> None:
        self.filled = [(role, cell) for role, cell in zip(roles, row.cells, strict=False) if cell.text.strip("- ")]

    def all(self, *roles: str) -> list[str]:
        return [cell.text for wanted in roles for role, cell in self.filled if role == wanted]

    def first(self, role: str) -> str:
        return next(iter(self.all(role)), "")

    def number(self, role: str) -> float | None:
        text = self.first(role).replace(",", ".")
        return float(text) if re.fullmatch(r"-?\d{1,12}(?:\.\d+)?", text) else None


def _row_lines(row: TableRow, roles: Sequence[str]) -> Iterator[Line]:
    fields = _Fields(row, roles)
    stamps = [_STAMP.match(text) for text in (*fields.all("day"), *fields.all("start"))]
    days = [_day(text) for text in fields.all("day")] or [stamp[1] for stamp in stamps if stamp][:1]
    has_stops = bool(_what(fields) or _LABELS.intersection(role for role, _ in fields.filled))
    if days and (has_stops or any(map(_is_a_day, days))):  # and is no row of totals
        days.sort(key=lambda day: not day.lower().startswith("day"))
        yield Line(row.number, ", ".join([*days, *fields.all("city")]), rank=LABEL_RANK, row=RowFacts())
    if what := _what(fields):
        when = _when(fields)
        text = " ".join(filter(None, (when, _label(fields), what, _route(fields))))
        yield Line(row.number, text, is_bullet=True, row=_facts(fields, when))
    elif len(fields.filled) == 1 and fields.first("start"):  # a heading across the table
        yield Line(row.number, fields.first("start"), rank=LABEL_RANK)
    for role, cell in fields.filled:
        if role in _LABELS:
            yield Line(row.number, f"{role.capitalize()}: {cell.text}", is_bullet=True)


def _what(fields: _Fields) -> str:
    """Where the row's activity is only "Lunch" or "Museum", its place may be among the details."""
    cells = [(role, cell.text) for role, cell in fields.filled if role in ("main", "where")]
    named = (text for role, text in cells if not (role == "where" and len(cells) > 1 and _ADDRESS.fullmatch(text)))
    what = " - ".join(dict.fromkeys(named))
    if not COMMON.issuperset(fold(what).split()):
        return what
    details = fields.all("about", "notes") if fold(what) in MEALS else fields.all("about")
    return " - ".join(filter(None, (what, *details[:1])))


def _day(cell: str) -> str:
    cell = re.sub(r"^(\d+)(?:[.,]0+|(?:\.0+)?[Ee]\+0+)$", r"\1", cell)  # a whole number, as a spreadsheet may save it
    if re.fullmatch(r"[4-6][0-9]{4}", cell):  # a spreadsheet's count of days
        return (SPREADSHEET_EPOCH + dt.timedelta(days=int(cell))).isoformat()
    if stamp := _STAMP.match(cell):
        return stamp[1]
    return f"Day {cell}" if re.match(r"\d{1,2}(?:$| ?[(:])", cell) else cell


def _clock(cell: str) -> str:
    """A time of day, also out of a timestamp or a spreadsheet's fraction of a day."""
    if stamp := _STAMP.match(cell):
        return stamp[2]
    if re.fullmatch(r"0[.,](?:\d{3,}|5|25|75)", cell):
        return clock_text(round(float(cell.replace(",", ".")) * DAY))
    return f"{cell}:00" if re.fullmatch(r"\d\d?", cell) else cell


def _when(fields: _Fields) -> str:
    """The row's clock times, or else its part of the day."""
    stamped = [text for text in fields.all("day") if _STAMP.match(text) and not _clock(text).startswith("00:00")]
    starts = [_clock(text) for text in (*fields.all("start"), *stamped)]
    start = next((text for text in starts if any(c.isdigit() for c in text)), "")
    if not start:
        return "" if _route(fields) or not starts else f"{starts[0]}:"
    if any(c.isdigit() for c in fields.first("end")):
        return f"{start}{_days_later(fields)}-{_clock(fields.first('end'))}"
    length = fields.first("length")
    minutes = stated_length(f"({length} min)" if length.isdigit() and int(length) >= 10 else f"({length})")
    return f"{start} ({minutes} min)" if minutes and read_times(start)[1] is None else start


def _days_later(fields: _Fields) -> str:
    """As "+1", for a leg that leaves after the date that it is listed under."""
    stamp, days = _STAMP.match(fields.first("start")), map(_day, fields.all("day"))
    dates = [day for day in (stamp and stamp[1], *days) if day and re.fullmatch(r"\d{4}-\d\d-\d\d", day)]
    if not stamp or len(dates) != 2 or fold(fields.first("kind")) != "leg":
        return ""
    try:
        later = (dt.date.fromisoformat(dates[0]) - dt.date.fromisoformat(dates[1])).days
    except ValueError:
        return ""
    return f"+{later}" if 0 < later < 10 else ""


def _route(fields: _Fields) -> str:
    """From and To may hold places, and not times."""
    origin, destination = fields.all("start")[-1:], fields.first("end")
    if not origin or not destination or any(c.isdigit() for c in origin[0] + destination):
        return ""
    return f"from {origin[0]} to {destination}"


def _label(fields: _Fields) -> str:
    said = (fold(text) for text in fields.all("meal", "kind"))
    label = next((word for word in said if word in _LABELS or word in MEALS or word in _KINDS_OF_LINE), "")
    return label and f"{label.capitalize()}:"


def _facts(fields: _Fields, when: str) -> RowFacts:
    lat, lon = fields.number("lat"), fields.number("lon")
    cost = _AMOUNT.fullmatch(fields.first("cost"))
    main = next((cell for role, cell in fields.filled if role == "main"), Cell(""))
    return RowFacts(
        name=main.bold or main.text.removeprefix("'"),
        kind=fold(fields.first("kind")),
        source=fields.first("source") or None,
        position=None if lat is None or lon is None else (lat, lon),
        cost=Decimal(cost[1].replace(",", "")) if cost else None,
        km=fields.number("km"),
        when=when,
    )
