"""Days that are added to those of an occasion: "the conference is 15-16 June, and I am tacking on two days"."""

import datetime as dt
import re

from triflow_graph.agents.reading.days import StatedDay, spoken
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Sheet
from triflow_graph.limits import MAX_DAYS

_ADDED = (
    r"(?:(?:tack|tag|bolt)\w* on|add(?:ing)?(?: on)?|stay\w* on(?: for)?|extend\w*(?: it| the \w+| my \w+)? by"
    r"|(?:stay\w*(?: for)?|plus)(?= another| an extra| \w+ (?:extra|more)))(?: an extra| another)?"
    r"(?: (?P<n>\d|an?|a couple of))?(?: extra| more)? (?:days?|nights?)"
    r"(?: (?:(?P<front>before(?:hand)?|at the start)|after(?:wards)?|at the end)(?: it| that)?)?(?! in | at )"
)
_OCCASION = r"conference|congress|summit|fair|course|training|workshop|meetings?|work|business|wedding|festival"


def find_added_days(sheet: Sheet, days: list[StatedDay]) -> re.Match[str] | None:
    """Only where the dates are told as the occasion's, as the trip's own would hold those days already."""
    if not days or not all(sheet.within(sheet.clause(day.span[0]), _OCCASION) for day in days):
        return None
    added = next(sheet.find(_ADDED, "tack tag bolt add stay extend plus"), None)
    if len(days) < 2 or not added or added.start() < days[-1].span[1]:
        return None
    sheet.take(added)
    return added


def add_days(notes: Notes, added: re.Match[str] | None) -> None:
    """Lengthens the trip at its end, or at its start if the words say so."""
    if not added:
        return
    values, figure = notes.values, added["n"] or "1"
    more = int(figure) if figure.isdigit() else 2 if "couple" in figure else 1
    if not values.keys() >= {"start", "days"} or "window" in values or values["days"] + more > MAX_DAYS:
        notes.cannot_use(added.span())
        return
    values["days"] += more
    values["start"] -= dt.timedelta(more if added["front"] else 0)
    end = values["start"] + dt.timedelta(values["days"] - 1)
    quote = notes.sheet.quote(added.span())
    notes.assumptions.append(f'With "{quote}", the trip runs from {spoken(values["start"])} to {spoken(end)}.')
