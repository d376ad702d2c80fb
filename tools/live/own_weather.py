"""Reads what a user's own `weather` tool returned: a row for each city and day."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.places import Dataset
from triflow_graph.domain.rows import KeptRows
from triflow_graph.domain.weather import DayWeather, sun_times
from triflow_graph.errors import describe
from triflow_graph.text.clock import read_clock
from triflow_graph.text.lists import listed
from triflow_graph.text.names import fold
from triflow_graph.tools.live.query import LiveQuery
from triflow_graph.tools.lookups.own_rows import as_list, on_faults

_SOURCE = Dataset(id="tool:weather", attribution="Your tool weather")
_COLUMNS = DayWeather.model_fields.keys() - {"source", "fetched"}
_RAINY_MM, _RAINY_CHANCE = 5, 60
_RAINY_WORDS = re.compile(r"(?:heavy |steady )?(?:rainy?|snowy?|showers|sleet|(?:thunder)?storms?)", re.IGNORECASE)


def read_weather(answer: object, query: LiveQuery) -> KeptRows:
    """Rows about other cities and days are passed over. Raises ServiceError if the answer is not a list."""
    scope, days, faults, unused = query.scope, [], [], set[str]()
    for line, row in enumerate(as_list("weather", answer), 1):
        if not isinstance(row, Mapping):
            faults.append((line, f"it is {type(row).__name__}, not a dictionary"))
            continue
        unused.update(str(name)[:40] for name in row.keys() - _COLUMNS)
        try:
            day = _day({name: row[name] for name in row.keys() & _COLUMNS if row[name] is not None}, query)
        except ValueError as error:
            faults.append((line, describe(error) if isinstance(error, ValidationError) else str(error)))
            continue
        if day.city in scope.stopovers and scope.first <= day.date <= query.last:
            days.append(day)
    remarks = [f"These columns from the tool `weather` were not used: {listed(sorted(unused), 8)}."] if unused else []
    remarks += on_faults("weather", faults)
    if not days and not remarks:
        remarks.append("Nothing for this trip came from the tool `weather`.")
    asked = {"asked": scope.stopovers, "first": scope.first, "last": scope.last}
    return KeptRows(lookup="weather", source=_SOURCE, weather=tuple(days), remarks=tuple(remarks), **asked)


def _day(cells: dict[str, Any], query: LiveQuery) -> DayWeather:
    stopovers = query.visited
    if not cells.keys() - {"city", "date", "kind"}:
        raise ValueError("it says nothing of the weather")
    if len(stopovers) == 1:
        cells.setdefault("city", stopovers[0])
    cells["city"] = {fold(name): name for name in stopovers}.get(fold(str(cells.get("city"))), cells.get("city"))
    cells |= {name: _minute(cells[name]) for name in ("sunrise", "sunset") if name in cells}
    if "wet" in cells:
        cells["wet"] = _spells(cells["wet"])
    day = DayWeather.model_validate(cells | {"source": _SOURCE.id})
    filled: dict[str, Any] = sun_times(query.cities[day.city], day.date) if day.city in query.cities else {}
    if day.kind == "forecast" and _is_rainy(day):
        filled["wet"] = ((0, DAY),)
    return day.model_copy(update={name: value for name, value in filled.items() if name not in cells})


def _is_rainy(day: DayWeather) -> bool:
    if day.rain_mm is None and day.rain_chance is None:
        return bool(_RAINY_WORDS.fullmatch((day.summary or "").strip()))
    return (day.rain_mm or 0) >= _RAINY_MM or (day.rain_chance or 0) >= _RAINY_CHANCE


def _minute(cell: object) -> int:
    if (time := read_clock(str(cell))) is None:
        raise ValueError(f"{str(cell)[:40]!r} is not a time of day; write it as 14:30")
    return time.minute


def _spells(cell: object) -> list[tuple[int, int]]:
    """From "14:00-17:00", several of those with commas between, or a list of them."""
    if isinstance(cell, bool):
        return [(0, DAY)] if cell else []
    text, spells = ",".join(map(str, cell)) if isinstance(cell, list | tuple) else str(cell), []
    for part in filter(str.strip, re.split("[,;]", text)):
        times = [_minute(time) for time in re.split("[-–]", part)]
        if len(times) != 2 or times[0] >= (times[1] or DAY):
            raise ValueError(f"{part[:40]!r} is not a spell within the day; write it as 14:00-17:00")
        spells.append((times[0], times[1] or DAY))
    return spells
