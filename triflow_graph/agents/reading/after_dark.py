"""Visits that are wanted in the dark, for which an evening may start too early."""

import datetime as dt

from triflow_graph.agents.reading.notes import Notes
from triflow_graph.domain.daylight import nightfall
from triflow_graph.domain.places import City
from triflow_graph.domain.rules import Visit

_IN_THE_DARK = r"(?:at|by) night|after (?:dark|sunset|nightfall)|in the dark|lit up|night (?:views?|scene(?:ry)?)"
_DARK_MINUTES = 60
_LATEST_END = 22 * 60
_STEP = 15


def keep_for_the_dark(notes: Notes, cities: list[City | None]) -> None:
    """Has such a visit last until it has been dark for a while, in whichever of the cities gets dark last."""
    sheet, known = notes.sheet, [city for city in cities if city and city.lat is not None]
    for draft in notes.drafts if known and notes.dates else ():
        is_in_the_evening = draft.kind is Visit and draft.values.get("part") == "evening"
        if not (is_in_the_evening and sheet.within(draft.span, _IN_THE_DARK)):
            continue
        end = (max(nightfall(city, notes.dates[0]) for city in known) + _DARK_MINUTES) // _STEP * _STEP
        bedtime = notes.values.get("not_after")
        if end <= _LATEST_END and not (bedtime and bedtime <= dt.time(*divmod(end, 60))):
            draft.values["until"] = dt.time(*divmod(end, 60))
        else:
            said = sheet.quote(draft.span)
            notes.assumptions.append(f'"{said}" is taken as in the evening, though it may not be dark by then.')
