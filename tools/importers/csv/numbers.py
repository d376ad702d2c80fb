"""Numbers and positions, with either decimal mark."""

import re
from collections.abc import Iterable
from decimal import Decimal

from triflow_graph.tools.importers.csv.table import Row, RowError

_PLAIN = re.compile(r"[-+]?(?:\d{1,15}(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d\d?)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[ ,.'’])(?:\d{2,3}(?P=mark)){0,3}\d{3}(?:(?!(?P=mark))[.,](?P<part>\d+))?")
_FRACTION = re.compile(r"\d([.,])(?:\d\d?|\d{4,})(?![\d.,])")
_DEGREES = re.compile(
    r"(?P<before>[NSEW])? ?(?P<degrees>[-+]?[\d.,]+) ?(?:° ?(?:(?P<minutes>[\d.,]+) ?['′’] ?"
    r"(?:(?P<seconds>[\d.,]+) ?(?:[\"″”]|''))?)?)? ?(?P<after>[NSEW])?"
)


def number(text: str, what: str) -> Decimal:
    """For quantities that never reach a thousand, where either mark can only be the decimal one."""
    text = text.replace("\u2212", "-")
    if not _PLAIN.fullmatch(text):
        raise RowError(f"the {what} {text!r} is not a number")
    return Decimal(text.replace(",", "."))


def count(text: str, what: str, most: int) -> int:
    value = number(text, what)
    if value != int(value) or not 1 <= value <= most:
        raise RowError(f"the {what} {text!r} is not a whole number from 1 to {most}")
    return int(value)


def thousands_marks(cells: Iterable[str], separator: str) -> str:
    """The marks that cannot be this table's decimal mark, going by its other numbers."""
    decimal = {mark for cell in cells for mark in _FRACTION.findall(cell)} or ({"."} if separator == "," else set())
    return "".join({".", ","} - decimal) if decimal else ""


def amount(text: str, what: str, thousands: str) -> Decimal:
    """For quantities that may be grouped. "1.234" is refused unless its mark is among `thousands`."""
    grouped = _GROUPED.fullmatch(text)
    if grouped is None:
        return number(text, what)
    mark = grouped["mark"]
    if mark in ".," and mark not in thousands and text.count(mark) == 1 and not grouped["part"]:
        raise RowError(
            f"the {what} {text!r} is ambiguous: {mark!r} may mark thousands or decimals. "
            f"Write {text.replace(mark, '')} or {text[:-1]}"
        )
    return Decimal(text.replace(mark, "").replace(",", "."))


def position(row: Row) -> tuple[float, float] | None:
    """0, 0 is how many exports say that they do not know."""
    texts = [row["lat"], row["lon"]]
    if row["position"] and not any(texts):
        pair = row["position"].strip("()[]")
        splits = (re.split(mark, pair) for mark in (" ?[;/] ?", ", ", ",", "(?<=[NS]) ", " "))
        texts = next((parts for parts in splits if len(parts) == 2), [])
        if not texts:
            raise RowError(f"the position {pair!r} is not a latitude and a longitude")
    if not any(texts):
        return None
    if not all(texts):
        raise RowError("there is a latitude or a longitude, but not both")
    lat, lon = _degrees(texts[0], "latitude", "NS", 90), _degrees(texts[1], "longitude", "EW", 180)
    return (lat, lon) if lat or lon else None


def _degrees(text: str, what: str, sides: str, most: int) -> float:
    found = None if _PLAIN.fullmatch(text) else _DEGREES.fullmatch(text.upper().replace("\u2212", "-"))
    if found is None:
        value = number(text, what)
    else:
        degrees, minutes, seconds = (number(found[part] or "0", what) for part in ("degrees", "minutes", "seconds"))
        side = found["before"] or found["after"] or sides[0]
        if side not in sides or minutes >= 60 or seconds >= 60:
            raise RowError(f"{text!r} is not a {what}")
        value = (abs(degrees) + minutes / 60 + seconds / 3600) * (-1 if degrees.is_signed() or side == sides[1] else 1)
    if abs(value) > most:
        raise RowError(f"the {what} {text!r} is not between -{most} and {most}")
    return round(float(value), 7)
