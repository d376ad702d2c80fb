"""A timetable as a row of a pack: one edition of one feed."""

import datetime as dt
import io
import json
import zipfile
import zlib
from dataclasses import astuple
from typing import Any

import numpy as np

from triflow_graph.domain.money import Price
from triflow_graph.errors import InputError
from triflow_graph.tools.pack.schema import SqlRow, to_json
from triflow_graph.travel.timetable.fares import Ticket
from triflow_graph.travel.timetable.store import ARRAYS, Edition, ServiceDays, Timetable, TimetableLine, TimetableStop


def timetable_row(timetable: Timetable) -> SqlRow:
    """For a timetable of one edition."""
    (edition,) = timetable.editions
    records = {
        "stops": timetable.stops,
        "lines": [
            (one.id, one.name, one.vehicle, one.agency_id, one.agency, one.zone, one.colour, one.is_local)
            for one in timetable.lines
        ],
        "tickets": [_ticket_record(ticket) for ticket in timetable.lines[0].tickets],
        "calendars": [(days.first, f"{days.bits:x}") for days in timetable.calendars],
        "texts": timetable.texts,
    }
    arrays = io.BytesIO()
    np.savez_compressed(arrays, **{name: getattr(timetable, name) for name in ARRAYS})
    days = edition.first.toordinal(), edition.last.toordinal()
    return edition.dataset, *days, len(timetable.trips), zlib.compress(to_json(records).encode()), arrays.getvalue()


def timetable_from(row: SqlRow) -> Timetable:
    """Raises InputError if the row is damaged."""
    dataset, first, last, _, packed_records, packed_arrays = row
    try:
        records = json.loads(zlib.decompress(packed_records))
        with np.load(io.BytesIO(packed_arrays), allow_pickle=False) as stored:
            arrays = {name: stored[name] for name in ARRAYS}
    except (zlib.error, zipfile.BadZipFile, ValueError, KeyError, EOFError) as error:
        raise InputError(f"The pack's timetable {dataset} is damaged. Import its feed into a new pack.") from error
    tickets = tuple(_ticket_from(*record) for record in records["tickets"])
    return Timetable(
        editions=[Edition(dataset, dt.date.fromordinal(first), dt.date.fromordinal(last))],
        stops=[TimetableStop(*record) for record in records["stops"]],
        lines=[TimetableLine(dataset, *record, tickets=tickets) for record in records["lines"]],  # type: ignore[misc]
        calendars=[ServiceDays(start, int(bits, 16)) for start, bits in records["calendars"]],
        texts=records["texts"],
        **arrays,
    )


def _ticket_record(ticket: Ticket) -> tuple[Any, ...]:
    conditions = ticket.agency, ticket.changes, ticket.seconds, sorted(ticket.links), sorted(ticket.zones)
    return astuple(ticket.price), *conditions


def _ticket_from(
    price: list[Any], agency: str, changes: int | None, seconds: int | None, links: list[list[str]], zones: list[str]
) -> Ticket:
    rules = frozenset((route, origin, destination) for route, origin, destination in links)
    return Ticket(Price(*price), agency, changes, seconds, rules, frozenset(zones))
