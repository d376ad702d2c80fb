"""Gives the rows of a travel guide their prominence and their line."""

from collections.abc import Sequence
from dataclasses import replace

from triflow_graph.domain.marks import IN_GUIDE
from triflow_graph.domain.places import Place
from triflow_graph.tools.importers.blurbs import one_line
from triflow_graph.tools.importers.csv.table import Row
from triflow_graph.tools.importers.standing import Entry, standings, with_bearings, with_its_kind


def ranked(listings: Sequence[tuple[Row, Place]]) -> list[Place]:
    """Rows that have no `section`, or have a rating, are left as they are."""
    if not any(row["section"] for row, _ in listings):
        return [place for _, place in listings]
    entries = [with_its_kind(Entry(place, row["section"], row["description"])) for row, place in listings]
    entries = with_bearings(entries)
    return [
        _as_listing(entry.place, standing) if entry.section and entry.place.rating is None else entry.place
        for entry, standing in zip(entries, standings(entries), strict=True)
    ]


def _as_listing(place: Place, standing: float) -> Place:
    """A guide writes a paragraph, of which a plan shows a line."""
    line = one_line(place.description or "")
    return replace(place, prominence=standing, description=line, extra={**place.extra, IN_GUIDE: True})
