"""A plan as a table with a row for each item: for pandas, and as CSV."""

import csv
import datetime as dt
import io
from importlib import import_module
from typing import Any

from triflow_graph.domain.result import Result
from triflow_graph.export import wording

ExportRow = dict[str, Any]

_COLUMNS = (
    *("day", "date", "start", "end", "kind", "name", "city", "cost", "currency", "estimated"),
    *("meal", "mode", "km", "rating", "why", "pinned", "lat", "lon", "zone", "source"),
)
# Last, so that the other columns keep their places.
_DETAILS = ("title", "description", "address", "url", "hours", "steps")
_OPENS_A_FORMULA = tuple("=+-@＝＋－＠")


def _details(result: Result) -> tuple[str, ...]:
    has_weather = result.itinerary and any(day.weather for day in result.itinerary.days)
    return (*_DETAILS, "weather") if has_weather else _DETAILS


def to_rows(result: Result) -> list[ExportRow]:
    if (plan := result.itinerary) is None:
        return []
    rows, columns = [], (*_COLUMNS, *_details(result))
    titles = wording.bed_titles(plan)
    for number, day in enumerate(plan.days, 1):
        for item in day.items:
            facts = dict(item) | {"day": number, "date": day.date, "currency": plan.currency}
            facts["steps"] = "; ".join(wording.steps(item, titles)) or None
            if item.kind == "transfer":
                facts["name"] = wording.hop_name(item, titles)
            facts["weather"] = wording.weather(day) or None
            rows.append({column: facts[column] for column in columns})
    return rows


def to_frame(result: Result) -> Any:
    """Times become local wall-clock times, since one column cannot hold two zones."""
    try:
        pandas = import_module("pandas")
    except ImportError as error:
        raise ImportError(
            'to_frame() needs pandas: pip install "triflow-graph[notebooks]". to_rows() works without it.'
        ) from error
    rows = [
        row | {end: row[end] and row[end].replace(tzinfo=None) for end in ("start", "end")} for row in to_rows(result)
    ]
    types = dict.fromkeys(("cost", "km", "rating", "lat", "lon"), "float64")
    types |= dict.fromkeys(("date", "start", "end"), "datetime64[s]")
    return pandas.DataFrame(rows, columns=[*_COLUMNS, *_details(result)]).astype(types)


def to_csv(result: Result) -> str:
    """Only items have rows, so the cost column sums to the total. The mark tells Excel that this is UTF-8."""
    plan, text = result.itinerary, io.StringIO()
    whole_trip = {"trip_total": plan and f"{plan.total:.2f}", "notes": " ".join(wording.small_print(result))}
    writer = csv.DictWriter(text, [*_COLUMNS, *whole_trip, *_details(result)])
    writer.writeheader()
    for index, row in enumerate(to_rows(result)):
        cells = {column: _cell(value) for column, value in row.items()}
        cells["cost"] = "" if row["cost"] is None else f"{row['cost']:.2f}"
        writer.writerow(cells if index else cells | whole_trip)
    return "\ufeff" + text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dt.date):
        return value.isoformat()
    if isinstance(value, str):
        text = wording.printable(value)
        return f"'{text}" if text.lstrip().startswith(_OPENS_A_FORMULA) else text
    return value
