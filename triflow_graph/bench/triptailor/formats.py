"""TripTailor's queries, plans and candidates, read as loosely as its files are written."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from triflow_graph.errors import InputError, describe
from triflow_graph.text.documents import parse_json, read_text

QueryRow = dict[str, Any]

_CLOCK = r"\s*([01]?\d|2[0-3]):([0-5]?\d)\s*"
_PERIOD = re.compile(rf"{_CLOCK}[-–]{_CLOCK}")
_LONGEST_EASY_TRIP = 3


class _Loose(BaseModel):
    model_config = ConfigDict(frozen=True, extra="ignore", coerce_numbers_to_str=True)


class Asked(_Loose):
    """What only a query's text says."""

    weekday: str | None = None
    leave: tuple[dt.time, dt.time] | None = None
    back: tuple[dt.time, dt.time] | None = None
    hotel_class: str | None = None


class TailorLabels(_Loose):
    departure_city: str
    destination_city: str
    day: int = Field(ge=1)
    budget: float
    meal_price_range: tuple[float, float]
    asked: Asked | None = None

    @property
    def difficulty(self) -> str:
        return "easy" if self.day <= _LONGEST_EASY_TRIP else "hard"


class Hotel(_Loose):
    day: int | str | None = None
    name: str = ""
    price_per_night: float | str | None = None


class Journey(_Loose):
    day: int | str | None = None
    mode: str = ""
    route: str | None = None
    number: str | None = None
    time: str | None = None
    price: float | str | None = None


class Activity(_Loose):
    time: str | None = None
    location: str = ""
    price: float | str | None = None
    action: str = ""


class TailorPlan(_Loose):
    hotel: tuple[Hotel, ...] = ()
    transportation: tuple[Journey, ...] = ()
    itinerary: dict[str, tuple[Activity, ...]] = {}

    @field_validator("hotel", mode="before")
    @classmethod
    def _one_or_many(cls, value: object) -> object:
        return [value] if isinstance(value, dict) else value

    def activities(self, action: str | None = None) -> Iterator[Activity]:
        return (one for day in self.itinerary.values() for one in day if action in (None, one.action))


@dataclass(frozen=True)
class TailorQuery:
    """`row` is as the file had it. `labels` is None for a row that cannot be scored."""

    pid: str
    text: str
    row: QueryRow
    labels: TailorLabels | None

    def reference(self) -> TailorPlan | None:
        """The benchmark's own plan, if the row has one that can be read."""
        plan = self.row.get("final_plan_json")
        try:
            return TailorPlan.model_validate_json(plan) if isinstance(plan, str) else TailorPlan.model_validate(plan)
        except ValidationError:
            return None


def amount(price: float | str | None) -> float:
    """A price that is not a number counts as 0, as the benchmark's extraction has it."""
    try:
        return float(price or 0)
    except ValueError:
        return 0


def period(text: str | None) -> tuple[int, int] | None:
    """The two clock minutes of "HH:MM-HH:MM"."""
    found = _PERIOD.fullmatch(text or "")
    return (int(found[1]) * 60 + int(found[2]), int(found[3]) * 60 + int(found[4])) if found else None


def read_queries(path: str | Path) -> list[TailorQuery]:
    """A JSON array, or one JSON object a line. A row with no `pid` gets its position."""
    text = read_text(path).strip()
    if text.startswith("["):
        rows = parse_json(text, str(path))
    else:
        rows = [parse_json(line, f"{path}, line {n},") for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not rows:
        raise InputError(f"{path} has no queries.")
    queries: dict[str, TailorQuery] = {}
    for number, row in enumerate(rows, 1):
        if not isinstance(row, dict) or not isinstance(row.get("query"), str):
            raise InputError(f"{path}, row {number}: there is no `query` text.")
        row.setdefault("pid", number)
        labelled = all(row.get(name) is not None for name in TailorLabels.model_fields if name != "asked")
        try:
            query = TailorQuery(
                str(row["pid"]), row["query"], row, TailorLabels.model_validate(row) if labelled else None
            )
        except ValidationError as error:
            raise InputError(f"{path}, row {number}: {describe(error)}.") from error
        if queries.setdefault(query.pid, query) is not query:
            raise InputError(f"{path}, row {number}: pid {query.pid} is used twice, and candidates are kept by pid.")
    return list(queries.values())


def read_candidates(path: str | Path) -> dict[str, QueryRow]:
    entries = parse_json(read_text(path), str(path))
    if not isinstance(entries, dict) or not all(isinstance(entry, dict) for entry in entries.values()):
        raise InputError(f"{path} is not a candidates file: an object of objects, keyed by pid.")
    return entries
