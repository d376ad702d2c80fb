"""From a table's rows to places and legs, whether a file or a tool gave them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from triflow_graph.domain.places import Leg, Place
from triflow_graph.tools.importers.csv.guide import ranked
from triflow_graph.tools.importers.csv.kinds import RowKind, kind_of
from triflow_graph.tools.importers.csv.legs import leg
from triflow_graph.tools.importers.csv.numbers import position
from triflow_graph.tools.importers.csv.places import Places
from triflow_graph.tools.importers.csv.prices import quoted
from triflow_graph.tools.importers.csv.sheet import TableImport, stated_currencies
from triflow_graph.tools.importers.csv.table import Row, RowError
from triflow_graph.tools.pack.writer import Progress

T = TypeVar("T", Place, Leg)


def sort_rows(sheet: TableImport, city: str | None) -> Iterator[tuple[Row, RowKind]]:
    """Each row of use with its kind, once the cities have heard what it says of them."""
    for row in sheet.table.rows:
        with sheet.reading(row):
            kind = kind_of(row, sheet.table.name)
            if isinstance(kind, str):
                sheet.skipped[f"listings under {kind}, which plans do not use"] += 1
                continue
            if kind is None:
                sheet.remark(row, "taken as a sight; a `kind` column can say restaurant or hotel")
                kind = RowKind("sight")
            if kind.kind == "leg":
                if not (row["from"] and row["to"]):
                    raise RowError("a leg needs both `from` and `to`")
                sheet.cities.hear(row["from"], zone=row["from_zone"] or row["zone"])
                sheet.cities.hear(row["to"], zone=row["to_zone"])
            elif not (row["city"] or city):
                raise RowError("there is no city. Add a `city` column, or give --city NAME")
            else:
                meant = stated_currencies(row, quoted(row["price"]))
                facts = {name: row[name] for name in ("zone", "country", "region")}
                currency = meant[0] if len(meant) == 1 else ""
                sheet.cities.hear(row["city"] or city or "", position=position(row), currency=currency, **facts)
            yield row, kind


def build(
    sheet: TableImport, rows: list[tuple[Row, RowKind]], city: str | None, progress: Progress
) -> tuple[list[Place], list[Leg]]:
    reader = Places(sheet, [(row, kind) for row, (kind, _) in rows if kind != "leg"])
    places, legs = [], []
    for done, (row, (kind, category)) in enumerate(rows):
        if done % 1000 == 0:
            progress(sheet.table.name, done, len(rows))
        with sheet.reading(row):
            if kind == "leg":
                legs.append(leg(sheet, row))
            else:
                places.append((row, reader.place(row, kind, category, sheet.cities[row["city"] or city or ""])))
    progress(sheet.table.name, len(rows), len(rows))
    return ranked(places), legs


def distinct(rows: Iterable[T], seen: dict[str, list[T]], skipped: Counter[str]) -> Iterator[T]:
    """Drops exact repeats, and numbers the ids of namesakes such as the branches of a chain."""
    for row in rows:
        alike = seen.setdefault(row.id, [])
        if row in alike[-50:]:
            skipped["a repeat of an earlier row"] += 1
            continue
        alike.append(row)
        yield row if len(alike) == 1 else replace(row, id=f"{row.id}#{len(alike)}")
