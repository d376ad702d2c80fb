"""Times of arriving, of leaving and of being home, where only the meaning of the remark tells which it is."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

from triflow_graph.agents.reading.cues import MOVES_ON
from triflow_graph.agents.reading.dating import dates_meant
from triflow_graph.agents.reading.days import StatedDay
from triflow_graph.agents.reading.gist import LIKELY, SURE
from triflow_graph.agents.reading.journey_times import set_own_travel
from triflow_graph.agents.reading.moments import Moment, later
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.remarks import remark_at, remark_beside
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.statements import Findings, Statement
from triflow_graph.agents.reading.topics.when import days_in

Kind = Literal["home_by", "arrival", "departure"]
_OF_THE_PARTY = r"i|we|us|me|my|our|eta|etd|arr|dep|arriv\w+|depart\w*|flight|plane|train|bus|coach|ferry|boat"
_IN_PLAIN_WORDS = rf"(?P<arrival>(?:reach\w*|com\w+ to|hit) (?:town|the city)|(?:i|we) reach)|{MOVES_ON}"
_OF_EVERY_DAY = r"hotel|room|each|every|daily|days"
_TO_A_PLACE_IN_TOWN = r"(?:up|be|come|get|go|off|in) (?:at|to) the (?!city|town|airport|station|port|door|house)[a-z]+"
_BEARS_OUT: dict[Kind, str] = {
    "home_by": r"home|back|door\w*|house|return\w*",
    "arrival": _OF_THE_PARTY,
    "departure": _OF_THE_PARTY,
}


class TimedJourney(NamedTuple):
    kind: Kind
    remark: Span


def journey_meant(sheet: Sheet, moment: Moment, found: Findings) -> TimedJourney | None:
    """What the time is for. A remark with another time, or with a sight, tells nothing of this one."""
    if moment.until or sheet.within(sheet.clause(moment.span[0]), _OF_EVERY_DAY):
        return None
    if sheet.within(sheet.clause(moment.span[0]), _TO_A_PLACE_IN_TOWN):
        return None
    others = [*(one.span for one in found.moments if one != moment), *found.landmarks]
    for kind, (start, end) in _candidates(sheet, moment.span[0]):
        if not any(start <= at < end for at, _ in others) and sheet.within((start, end), _BEARS_OUT[kind]):
            return TimedJourney(kind, (start, end))
    return None


def journey_timed_in(statement: Statement, found: Findings) -> Kind | None:
    """Such a statement is no appointment. Its time is read once it is known whether the trip has an origin."""
    meant = journey_meant(statement.sheet, statement.moments[0], found) if len(statement.moments) == 1 else None
    return meant.kind if meant else None


def _candidates(sheet: Sheet, at: int) -> Iterator[TimedJourney]:
    """By the time's own remark, or by one that points at it, as "so that is when I leave" does."""
    if (due := remark_beside(sheet, at, "home_by")) and sheet.within(due, "then"):
        yield TimedJourney("home_by", sheet.sentence(at))
    for least, kind in product((SURE, LIKELY), _BEARS_OUT):
        remark = remark_at(sheet, at, kind, least)
        if remark and (kind == "home_by" or sheet.within(sheet.clause(at), _OF_THE_PARTY)):
            yield TimedJourney(kind, remark)
    for kind in _BEARS_OUT:
        if (remark := remark_beside(sheet, at, kind, LIKELY)) and sheet.within(remark, "is when"):
            yield TimedJourney(kind, sheet.sentence(at))
    if said := sheet.within(sheet.clause(at), _IN_PLAIN_WORDS):
        yield TimedJourney("arrival" if said["arrival"] else "departure", sheet.clause(at))


def read_time_meant(notes: Notes, moment: Moment, found: Findings, *, has_origin: bool) -> bool:
    """Whether it was that of a journey. Any day beside it must be the one on which that journey is made."""
    sheet = notes.sheet
    meant = journey_meant(sheet, moment, found)
    if not meant or meant.kind in notes.values or has_origin != (meant.kind == "home_by"):
        return False
    if not _is_on_its_day(notes, meant, found):
        return False
    is_late = moment.bare and (
        moment.time.hour < 7 or (meant.kind == "home_by" and ":" not in sheet.quote(moment.span))
    )
    time = later(moment.time) if is_late and not sheet.within(meant.remark, "morning") else moment.time
    if meant.kind == "home_by":
        notes.set("home_by", time, moment.span)
    else:
        set_own_travel(notes, "arrive" if meant.kind == "arrival" else "out", Moment(time, moment.span))
    notes.act_on(meant.remark)
    return True


def take_its_days(notes: Notes, meant: TimedJourney, found: Findings) -> None:
    """The day beside a time that was read is no stray one, if the journey is made on it."""
    if meant.kind in notes.values and _is_on_its_day(notes, meant, found):
        for day in _days_named(notes.sheet, meant.remark, found):
            notes.act_on(day.span)


def _is_on_its_day(notes: Notes, meant: TimedJourney, found: Findings) -> bool:
    its_day = notes.dates[:1] if meant.kind == "arrival" else notes.dates[-1:]
    return dates_meant(_days_named(notes.sheet, meant.remark, found), notes.dates) in ([], its_day)


def _days_named(sheet: Sheet, remark: Span, found: Findings) -> list[StatedDay]:
    inside = [day for day in found.days if remark[0] <= day.span[0] < remark[1]]
    return days_in(Statement(sheet, remark, [day for day in inside if not _is_of_a_range(day, found.days)]))


def _is_of_a_range(day: StatedDay, days: Sequence[StatedDay]) -> bool:
    return any(other.closes and other.span == day.span for other in days)
