"""Hours that are told in words: "late starts", "leaving Friday evening"."""

import datetime as dt
import re

from triflow_graph.agents.reading.cues import HEADS_HOME, LATE_START
from triflow_graph.agents.reading.journey_times import journey_of, on_the_last_day, set_window
from triflow_graph.agents.reading.moments import LAST_MINUTE
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Span
from triflow_graph.agents.reading.stance import Stances
from triflow_graph.domain.request import OwnTravel, TimeRange

_PARTS_OF_DAY = {
    "early morning": (4, 9),
    "late morning": (9, 12),
    "mid morning": (9, 12),
    "morning": (4, 12),
    "early afternoon": (12, 15),
    "late afternoon": (15, 18),
    "afternoon": (12, 18),
    "early evening": (18, 21),
    "late evening": (21, 24),
    "evening": (18, 24),
    "night": (18, 24),
}
_EVENING_ARRIVAL = 19  # in time for dinner
_EARLY_NIGHT = 20
_EARLY_NIGHTS = (
    r"nothing (?:too |very )?late(?: at night| in the evenings?)?(?! \w+ing| on)|early (?:nights|bedtimes?|finishes)"
    r"|(?:no|avoid|not (?:want|do|like)) late (?:nights|evenings|finishes)"
    r"|not (?:(?:want|like) to |keep (?:us|them|the \w+) )?(?:(?:stay|be) )?(?:out|up|finish|end) (?:too |very )?late"
    r"|(?:go|get|be) (?:to|in) bed early"
)
_MEAL_IS_OVER = {"breakfast": 10, "lunch": 14, "dinner": 20}
_LEAVING = rf"(?:leav\w+|depart\w*|{HEADS_HOME})(?: on)?(?: \w+)?"
_A_PART = (
    r"\b(?:(?P<edge>early|late|mid|first thing|1st thing)(?:[- ]| (?:on |in the |(?:on )?\w+day |at ))"
    r"|(?:early|late) on \w+day in the )?(?P<part>morning|afternoon|evening|night)\b"
)
_THE_DAY_AFTER = r"(?:i|we|he|she|they|kids|children)(?: (?!i |we )\w+){1,7} (?:next|following)"
_TRAVELS = r"back|home|return\w*|leav\w+|depart\w*|arriv\w+|land\w*|off|out|fl[iy]\w*|driv\w+|train|bus|coach|ferry"
_ITS_DAY = r"(?:\w+day|mon|tue|wed|thu|fri|sat|sun|tomorrow|\d(?:st|nd|rd|th))[,-]?(?: in the| at)?|\("


def read_parts_of_day(notes: Notes, *, has_origin: bool) -> None:
    """Sets the hours that the party keeps, and those of its journeys."""
    sheet, stances = notes.sheet, Stances(notes.sheet)
    if has_origin:
        _read_leaving_after_work(notes)
    _read_leaving_after_a_meal(notes, has_origin=has_origin)
    _read_habits(notes)
    if not sheet.mentions("morning afternoon evening night"):
        return
    for match in re.finditer(_A_PART, sheet.low):
        if not notes.is_acted_on(match.start()):
            _read_part(notes, stances, match, has_origin=has_origin)


def _read_leaving_after_work(notes: Notes) -> None:
    for match in notes.sheet.find(r"after (?:work|school)", "work school"):
        if (event := journey_of(notes.sheet, match.span())) in ("out", "ride") and "leave_window" not in notes.values:
            set_window(notes, event, TimeRange(earliest=dt.time(17 if "work" in match[0] else 15)), match.span())


def _read_leaving_after_a_meal(notes: Notes, *, has_origin: bool) -> None:
    """ "We leave on Sunday after lunch"."""
    sheet = notes.sheet
    for match in sheet.find(r"after (breakfast|lunch|dinner)", "breakfast lunch dinner"):
        span, time = match.span(), dt.time(_MEAL_IS_OVER[match[1]])
        event, is_last = journey_of(sheet, span), on_the_last_day(notes, span)
        if not (event == "back" or (event == "out" and is_last)) or not sheet.before(span[0], _LEAVING):
            continue
        if has_origin and "return_window" not in notes.values:
            set_window(notes, "back", TimeRange(earliest=time), span)
        elif not has_origin and "departure" not in notes.values:
            notes.set("departure", OwnTravel(time=time), span)
            notes.assumptions.append(f'The departure "{sheet.quote(span)}" is taken to be at {time:%H:%M}.')


def _read_habits(notes: Notes) -> None:
    sheet = notes.sheet
    for match in sheet.find(r"(?:(?P<early>mornings)|afternoons(?: and evenings)?) only", "mornings afternoons"):
        name, hour = ("not_after", 13) if match["early"] else ("not_before", 12)
        notes.set(name, notes.values.get(name, dt.time(hour)), match.span())
    for match in sheet.find(LATE_START, "start morning sleep lie riser early"):
        if "not_before" not in notes.values:
            notes.set("not_before", dt.time(10), match.span())
            notes.assumptions.append(f'"{sheet.quote(match.span())}" is taken as nothing before 10:00.')
        sheet.take(match)
    for match in sheet.find(_EARLY_NIGHTS, "late early"):
        if journey_of(sheet, match.span()) or sheet.before(match.start(), r"(?:no|not)(?: \w+){0,2}"):
            continue
        if notes.values.keys().isdisjoint(("not_after", "home_by")):
            notes.set("not_after", dt.time(_EARLY_NIGHT), match.span())
            notes.assumptions.append(f'"{sheet.quote(match.span())}" is taken as nothing after {_EARLY_NIGHT}:00.')
        sheet.take(match)


def _read_part(notes: Notes, stances: Stances, match: re.Match[str], *, has_origin: bool) -> None:
    sheet, span = notes.sheet, match.span()
    is_dated = bool(sheet.before(span[0], _ITS_DAY) or sheet.after(span[1], r"of|on \w+day") or "day " in match[0])
    is_counted = sheet.before(span[0], r"good|\d-?|an?|per|each|every|last|1st")
    if is_counted and not (is_dated or sheet.after(span[1], "flight|train|departure|return")):
        return
    if (reason := sheet.before(span[0], _THE_DAY_AFTER)) and not sheet.within(reason.span(), _TRAVELS):
        return  # "I am on call the next morning" times no journey
    event = journey_of(sheet, span)
    if event == "back" and "home_by" in notes.values:
        sheet.take(match)  # it is the deadline's
        return
    is_a_stay = match["part"] == "night" and not (is_dated or sheet.before(span[0], "at"))
    is_an_outing = sheet.after(span[1], "markets?|life|walk|stroll|show|tour|out(?! and)")
    if is_a_stay or is_an_outing or not (event or is_dated):
        return
    if not event and sheet.before(span[0], r"(?:to|until|through|-) ?(?:the )?\w*"):
        event = "back"
    low, high = _hours_of(match)
    sheet.take(match.span("part"), match.span("edge") if match["edge"] else None)
    is_no_sooner = event == "arrive" and sheet.take_before(span[0], r"not(?: \w+){1,3} until(?: the| \w+day)?")
    if not has_origin and event and (is_no_sooner or stances.of(span) == "want"):
        arrival = _EVENING_ARRIVAL if match["part"] == "evening" and low < _EVENING_ARRIVAL else min(high, 21)
        _set_own_travel(notes, event, dt.time(arrival if event == "arrive" else max(low, 9)), span)
    elif not has_origin or event == "arrive" or stances.of(span) != "want":
        notes.cannot_use(span)
    else:
        latest = dt.time(high) if high < 24 else LAST_MINUTE
        set_window(notes, event, TimeRange(earliest=dt.time(low), latest=latest), span)


def _hours_of(match: re.Match[str]) -> tuple[int, int]:
    edge = match["edge"] or (match[0].split()[0] if " " in match[0] else "")
    return _PARTS_OF_DAY.get(f"{'early' if 'thing' in edge else edge} {match['part']}", _PARTS_OF_DAY[match["part"]])


def _set_own_travel(notes: Notes, event: str, time: dt.time, span: Span) -> None:
    name = "arrival" if event == "arrive" else "departure"
    if name == "departure" and event != "back" and "arrival" not in notes.values:
        notes.cannot_use(span)
    elif name not in notes.values:
        notes.set(name, OwnTravel(time=time), span)
        notes.assumptions.append(f'The {name} in the "{notes.sheet.quote(span)}" is taken to be at {time:%H:%M}.')
