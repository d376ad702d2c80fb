"""Works out the sums and dates that a model leaves to code. Each function raises ValueError."""

import ast
import datetime as dt
import operator
import re
from collections.abc import Callable, Mapping
from decimal import Decimal

from triflow_graph.text.calendar import WEEKDAYS

_OPERATORS: dict[type[ast.operator], Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_DAY = r"\d{4}-\d\d-\d\d|today"
_STEP = rf"[+-]\d{{1,4}}|>(?:{'|'.join(WEEKDAYS)})[a-z]*"
_DATE = re.compile(rf"({_DAY})((?:{_STEP})*)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_LONGEST_SUM = 120
_COUNTS = ("people", "days")
_COUNT = re.compile("|".join(_COUNTS), re.IGNORECASE)


def date_of(text: str, today: dt.date) -> dt.date:
    """A date or "today", then any steps: "+2" and "-1" are days, and ">fri" is the first Friday after."""
    found = _DATE.fullmatch(text.replace(" ", "").lower())
    if found is None:
        raise ValueError(f"{text!r} is not a date")
    date = today if found[1] == "today" else dt.date.fromisoformat(found[1])
    try:
        for step in re.findall(_STEP, found[2]):
            days = (WEEKDAYS.index(step[1:4]) - date.weekday() - 1) % 7 + 1 if step[0] == ">" else int(step)
            date += dt.timedelta(days)
    except OverflowError:
        raise ValueError(f"{text!r} is out of range") from None
    return date


def number_of(text: str, today: dt.date) -> Decimal:
    """A sum such as "(900-300)/2", or the days from one date to another, both included, as "DATE..DATE"."""
    first, is_span, last = text.partition("..")
    if is_span:
        return Decimal((date_of(last, today) - date_of(first, today)).days + 1)
    text = _THOUSANDS.sub("", text)
    try:
        value = _evaluate(ast.parse(text.strip() if len(text) <= _LONGEST_SUM else "", mode="eval").body)
        return value.quantize(Decimal(1) if value == int(value) else Decimal("0.01"))
    except (SyntaxError, ArithmeticError, ValueError):
        raise ValueError(f"{text[:40]!r} is not a number or a sum") from None


def counted_out(written: object, counts: Mapping[str, object]) -> tuple[object, list[str]]:
    """A sum such as "400*people" with the trip's figures in it, and the names of those that all of it grows with."""
    if not isinstance(written, str):
        return written, []
    factors = written.replace(" ", "").lower().split("*")
    is_a_product = not re.search("[+-]", re.sub(r"\([^()]*\)", "", written))
    worked = _COUNT.sub(lambda name: str(counts.get(name[0].lower()) or name[0]), written)
    return worked, [name for name in _COUNTS if name in factors and is_a_product]


def _evaluate(node: ast.expr) -> Decimal:
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        return Decimal(str(node.value))
    if isinstance(node, ast.BinOp) and type(node.op) in _OPERATORS:
        return _OPERATORS[type(node.op)](_evaluate(node.left), _evaluate(node.right))
    raise ValueError
