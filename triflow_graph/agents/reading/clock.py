"""Times of day: the hours that the party keeps, when it sets off and comes back, and its own arrival and departure."""

import datetime as dt
import re

from triflow_graph.agents.reading.bounds import read_bound
from triflow_graph.agents.reading.cues import TERMINAL
from triflow_graph.agents.reading.journey_times import is_setting_off, on_the_last_day
from triflow_graph.agents.reading.kin import HOST
from triflow_graph.agents.reading.last_stop import read_last_stop, take_own_ship
from triflow_graph.agents.reading.moments import Moment, later
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.parts_of_day import read_parts_of_day
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.spelling import key_of
from triflow_graph.agents.reading.statements import Findings
from triflow_graph.agents.reading.timed_journeys import journey_meant, read_time_meant, take_its_days
from triflow_graph.domain.request import OwnTravel, TimeRange
from triflow_graph.domain.rules import HomeBy
from triflow_graph.text.calendar import WEEKDAY, WEEKDAYS

_STATION = r"station|\w*bahnhof|hbf|gare|stazione|estacion|centraal|\w*asema"
_NAMED_STATION = rf"(?:the )?(?:[a-z]+ ){{0,2}}(?:{_STATION})"
_AT_THE_TERMINAL = (
    rf"(?:be|get|head\w*|go|going|leav\w+|set off|due) (?:back )?(?:at|to|on|for) "
    rf"(?:{TERMINAL}|{_NAMED_STATION}|the (?:ship|boat))"
    r"|(?:be|get) (?:back )?(?:on ?board|aboard)"
)
_BY = r"(?: on)?(?: \w+day)?(?: evening| night)? (?:by|before|no later than)"
_FOR_A_GUEST = r"for (?:him|her|them)|(?:is|plan\w*|trip|itinerary) for (?:my|our)|behalf|live|visiting|show"
_NO_EARLY_JOURNEYS = (
    r"(?:no|avoid|hate|not(?: (?:want|like|book|do))?)(?: an?| any)? (?:(?:very|super|really) )?"
    r"(?:early(?:[- ]morning)?|(?:crack[- ]of[- ])?dawn) (?:flight|train|departure|coach|bus)(?:e?s)?"
    r"(?! (?:home|back|out|there|on))"
)
_NO_LONGER_EARLY = dt.time(9)


def read_times(notes: Notes, found: Findings, *, has_origin: bool) -> None:
    deadlines = [draft.span for draft in notes.drafts if draft.kind is HomeBy]
    for moment in found.moments:
        is_a_deadline = any(start <= moment.span[0] < end for start, end in deadlines)
        if theirs := _arrival_of_another(notes.sheet, moment):
            notes.cannot_use(theirs)
        elif any(
            notes.sheet.joins(end, moment.span[0], r",? ?(?:at|by|say|around|about|ideally by)?")
            for _, end in deadlines
        ):
            notes.acted_on += deadlines
            notes.set("home_by", later(moment.time) if moment.bare else moment.time, moment.span)
        elif not has_origin and read_last_stop(notes, moment, found):
            continue
        elif has_origin or not (_read_time_at_the_terminal(notes, moment) or _read_time_at_home(notes, moment)):
            _read_time(notes, moment, found, has_origin=has_origin or is_a_deadline)
    take_own_ship(notes)
    _read_bare_hours(notes)
    if has_origin:
        _read_no_early_journeys(notes)
    read_parts_of_day(notes, has_origin=has_origin)
    _read_allowances(notes)


def _arrival_of_another(sheet: Sheet, moment: Moment) -> Span | None:
    """ "My friend arrives at 3" is not the party's arrival, unless the trip is planned for that friend."""
    said = sheet.before(
        moment.span[0],
        rf"(?:my|our) {HOST}(?: (?:flight|train|plane))? (?:only )?(?:arrives|lands|gets in)(?: \w+){{0,4}}",
    )
    return (said.start(), moment.span[1]) if said and not sheet.anywhere(_FOR_A_GUEST) else None


def _read_no_early_journeys(notes: Notes) -> None:
    """The bound holds both ways, and yields to an hour that the text gives."""
    for match in notes.sheet.find(_NO_EARLY_JOURNEYS, "early dawn"):
        for name in ("leave_window", "return_window"):
            if name not in notes.values:
                notes.set(name, TimeRange(earliest=_NO_LONGER_EARLY), match.span())
        notes.act_on(match.span())
        quote = notes.sheet.quote(match.span())
        notes.assumptions.append(f'"{quote}" is taken as not setting off before {_NO_LONGER_EARLY:%H:%M}, either way.')


def _read_time(notes: Notes, moment: Moment, found: Findings, *, has_origin: bool) -> None:
    """The words before a time come first, but they cannot tell being home from setting off for home."""
    meant = journey_meant(notes.sheet, moment, found)
    is_due_home = meant and meant.kind == "home_by" and not is_setting_off(notes.sheet, moment.span[0])
    if is_due_home and read_time_meant(notes, moment, found, has_origin=has_origin):
        return
    reported = len(notes.unmet)
    read_bound(notes, moment, has_origin=has_origin)
    if len(notes.unmet) > reported:
        read_time_meant(notes, moment, found, has_origin=has_origin)
    elif meant:
        take_its_days(notes, meant, found)


def _read_bare_hours(notes: Notes) -> None:
    """ "Days should run 10 to 6"."""
    sheet = notes.sheet
    for match in sheet.find(r"(\d|1[0-2]) ?(?:-|to|until) ?(\d|1\d|2[0-3])(?= ?[,.;!\n]|\Z| (?:each|every|daily))"):
        if sheet.before(match.start(), r"(?:days|sightseeing|hours|out)(?: (?:should|run|from|go|be|of|roughly)|:)*"):
            first, last = dt.time(int(match[1])), dt.time(int(match[2]))
            notes.set("not_before", first, match.span())
            notes.set("not_after", last if last > first else later(last), match.span())


def _read_time_at_the_terminal(notes: Notes, moment: Moment) -> bool:
    """ "We must be at the airport by 3" is a departure whose allowances are made already."""
    said = notes.sheet.before(moment.span[0], rf"(?:{_AT_THE_TERMINAL})(?: \w+){{0,4}} (?:by|at|for|before)")
    if said:
        time = later(moment.time) if moment.bare and moment.time.hour < 7 else moment.time
        departure = OwnTravel.model_validate({"time": time} | _way_from(notes, said))
        notes.set("departure", departure, (said.start(), moment.span[1]))
        notes.act_on(notes.sheet.clause(said.start()))
    return bool(said)


def _way_from(notes: Notes, terminal: re.Match[str]) -> dict[str, object]:
    sheet = notes.sheet
    if sheet.within(terminal.span(), "port|ship|boat|board|onboard|aboard"):
        return {"mode": "ferry"}
    is_due_there = sheet.after(terminal.start(), "be|get|due") and sheet.within(terminal.span(), _STATION)
    if not is_due_there or sheet.within(terminal.span(), "ferry"):
        return {}
    return {"mode": "coach" if sheet.within(terminal.span(), "bus|coach") else "train", "buffer_minutes": 0}


def _read_time_at_home(notes: Notes, moment: Moment) -> bool:
    """ "Home by 8 on Sunday", where the data lacks their town and so has no journey to it."""
    if "home" not in notes.values:
        return False
    sheet, town = notes.sheet, re.escape(key_of(notes.values["home"]))
    said = sheet.before(moment.span[0], rf"(?:(?P<home>(?:back )?home|(?:back|be) in {town})|back){_BY}")
    if (
        not said
        or sheet.within(sheet.clause(said.start()), "each|every|daily")
        or is_setting_off(sheet, moment.span[0])
    ):
        return False
    span = said.start(), moment.span[1]
    last_day = on_the_last_day(notes, span) or on_the_last_day(notes, moment.span)
    last_day = last_day or (sheet.within(span, WEEKDAYS[notes.dates[-1].weekday()] + r"\w*") if notes.dates else None)
    if last_day:
        span = min(span[0], last_day.start()), max(span[1], last_day.end())
    elif not said["home"] or (len(notes.dates) > 1 and sheet.within(sheet.clause(span[0]), WEEKDAY)):
        return False
    notes.set("home_by", later(moment.time) if moment.bare else moment.time, span)
    notes.act_on(span)
    return True


def _read_allowances(notes: Notes) -> None:
    """How far away the airport or station is, and the buffer wanted there."""
    sheet = notes.sheet
    for match in sheet.find(
        r"(?P<n>\d{1,3}(?:\.5)?|half an|an?)[- ]?(?P<unit>min(?:ute)?s?|hours?|hrs?|h)", "min hour hr h"
    ):
        number = {"half an": 0.5, "an": 1, "a": 1}.get(match["n"]) or float(match["n"])
        minutes, (start, end) = round(number * (1 if match["unit"][0] == "m" else 60)), match.span()
        buffer = sheet.after(
            end,
            r"(?:of )?(?:buffer|margin|early|before(?:hand)?|ahead|to spare|in advance"
            r"|for (?:check[- ]in|security)|at the airport)",
        ) or sheet.before(start, r"(?:buffer|margin)(?: of| is|:)?")
        away = sheet.after(
            end, r"away|from (?:the )?(?:town|city|cent\w+|airport|station)|to (?:get to )?the (?:airport|station)"
        ) or sheet.before(start, r"(?:airport|station)(?: is)?(?: about)?")
        names = [
            name for name in ("departure", "arrival") if name in notes.values and not (buffer and name == "arrival")
        ]
        if (buffer or away) and names and minutes <= 600:
            for name in names:
                notes.values[name] = notes.values[name].model_copy(
                    update={"buffer_minutes" if buffer else "minutes_away": minutes}
                )
            sheet.take(match, buffer or away, sheet.within(sheet.clause(start), "airport|station"))
