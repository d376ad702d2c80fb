"""Gives the rows of a travel guide their prominence."""

from collections.abc import Sequence
from dataclasses import replace

from triflow_graph.domain.places import Place
from triflow_graph.tools.importers.csv.table import Row
from triflow_graph.tools.importers.standing import Entry, standings


def ranked(listings: Sequence[tuple[Row, Place]]) -> list[Place]:
    """Rows that have no `section`, or have a rating, are left as they are."""
    if not any(row["section"] for row, _ in listings):
        return [place for _, place in listings]
    entries = [Entry(place, row["section"], row["description"]) for row, place in listings]
    return [
        replace(entry.place, prominence=standing) if entry.section and entry.place.rating is None else entry.place
        for entry, standing in zip(entries, standings(entries), strict=True)
    ]
