"""Times that belong to a journey: which one is meant, and the deadline, window or arrival that they give."""

import re

from triflow_graph.agents.reading.cues import ARRIVES, HEADS_HOME, MOVES_ON
from triflow_graph.agents.reading.moments import Moment, later, shifted
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.transport import MODES
from triflow_graph.agents.reading.vocabulary import is_everyday
from triflow_graph.domain.request import OwnTravel, TimeRange
from triflow_graph.text.calendar import WEEKDAY, WEEKDAYS

WHAT_FOR = (
    r"(?:(?:in time )?for (?:the|my|our|an?)|to (?:collect|fetch|pick up|feed|put|let))(?: (?!and |but )[a-z]+){1,5}"
)
_BY_SEA = r"ship|boat|cruise|dock\w*|aboard|on ?board|ashore|disembark\w*|berth\w*|sails?"
_WAYS = rf"flight|fly\w*|plane|train|bus|coach|ferry|land\w*|airport|{_BY_SEA}"
_ON_A_CRUISE = r"(?:(?:are|am|day|stop) on an? (?:\w+ )?|(?=cruise (?:ship|stop|port|call|day|passengers?)))(cruise)"
_BACK = r"back|return\w*|home(?:ward)?|inbound|front door|doorstep"
_OUT = (
    r"leav\w+|depart\w*|set(?:ting)? (?:off|out)|outbound|head\w* (?:out|off)|takes? off"
    r"|(?:fly\w*|go|going|travel\w*) out|(?<=and )out(?= on| at)|all aboard|sails?|sailing|re-?board\w*|on ?board"
)


def journey_of(sheet: Sheet, span: Span) -> str | None:
    """Which journey a time belongs to, by the nearest word for one before it, or else after it."""
    if terse := sheet.before(
        span[0],
        rf"(?:(?:,|and|-|train|ferry|flight|bus|boat) |(?<![a-z] ))(?:(?P<arrive>in)"
        rf"|(?P<out>out))(?: on)?(?: (?:{WEEKDAY}))?(?: at)?",
    ):
        return terse.lastgroup  # "in at 11:05, out 16:30"
    start = max(sheet.sentence(span[0])[0], span[0] - 80)
    cues = list(
        re.finditer(
            rf"\b(?:(?P<back>{_BACK})|(?P<out>{_OUT})|(?P<arrive>{ARRIVES})|(?P<ride>flight|train|bus|plane|boat|ship"
            r"|ferry|coach|fly))\b",
            sheet.low[start : span[0]],
        )
    )
    if len(cues) > 1 and cues[-2]["arrive"] and sheet.before(start + cues[-1].start(), "by"):
        cues.pop()  # "we arrive in Bonn by train at 9"
    tail = sheet.after(
        span[1],
        rf"(?:(?:flight|train|bus|trip|journey) )?(?:(?P<back>{_BACK})|(?P<out>departure|outbound|out)"
        r"|(?P<arrive>arrival))(?! (?:on|by|at|\w+day|in the|\w* ?(?:morning|afternoon|evening)))",
    )
    if tail and not (cues and sheet.within((start + cues[-1].end(), span[0]), r"on|at|\w+day")):
        return tail.lastgroup
    if not cues or (
        "," in re.sub(r"\d, \d|day, ", "", sheet.low[start + cues[-1].end() : span[0]])[:-3]
        and not sheet.before(span[0], r",(?: (?:in the|at|ideally|preferably))*")
    ):
        if sheet.before(span[0], r"(?:to|until|-) \w+day"):
            return "back"
        is_only_dated = sheet.before(span[0], r"\w+day") and not _has_a_subject(sheet, sheet.clause(span[0]))
        return "ride" if sheet.after(span[1], "flight|train|bus") or is_only_dated else None
    near = [
        cue.lastgroup
        for cue in cues
        if cues[-1].start() - cue.end() < 16
        and not re.search(r",|\band\b|\d", sheet.low[start + cue.end() : start + cues[-1].start()])
    ]
    if sheet.before(start + cues[-1].end(), r"(?:leav\w+|from) home"):
        return "out"
    return next(kind for kind in ("back", "arrive", "out", "ride") if kind in near)


def _has_a_subject(sheet: Sheet, clause: Span) -> bool:
    """Whether a word of substance is left, which a time may belong to."""
    return not all(is_everyday(word) for word in re.findall(r"\b[a-z]+", sheet.rest[clause[0] : clause[1]]))


def set_own_travel(notes: Notes, event: str, moment: Moment) -> None:
    """With no origin, the journey is the traveller's own, and only its arrival or departure counts."""
    sheet, time, span = notes.sheet, moment.time, moment.span
    if event == "ride" and sheet.after(span[1], r"(?:to|until|-) \w+day"):
        event = "arrive"  # "Friday 14:00 to Sunday 16:00"
    named = (
        sheet.before(span[0], rf"({_WAYS})(?: (?!and|{_WAYS})(?:[a-z]+|\d+(?:st|nd|rd|th)?)){{0,8}}")
        or sheet.after(span[1], rf"(?:by |on the |at the )?({_WAYS})")
        or sheet.anywhere(_ON_A_CRUISE)
    )
    by_sea = named and re.fullmatch(_BY_SEA, named[1])
    mode = MODES.get(named[1], "ferry" if by_sea else "flight") if named else None
    sheet.take(sheet.left(sheet.clause(span[0]), rf"{ARRIVES}|{_OUT}|{MOVES_ON}"), *sheet.find("cruise|ship|boat"))
    sheet.take(sheet.left(sheet.clause(span[0]), "flight|train|ferry"))
    sheet.take(named and named.span(1), sheet.anywhere(_ON_A_CRUISE), sheet.left(sheet.clause(span[0]), HEADS_HOME))
    arrival = notes.values.get("arrival") if notes.values.get("days") == 1 else None
    if arrival and event != "arrive" and time < arrival.time:
        time = later(time)  # nobody leaves before they have come
    _take_its_day(notes, span, 0 if event == "arrive" else -1)
    notes.set(
        "arrival" if event == "arrive" else "departure",
        OwnTravel.model_validate({"time": time, "mode": mode}),
        span,
    )


def set_journey(notes: Notes, event: str, moment: Moment, side: str) -> None:
    """A deadline, or a window for setting off. `side` says whether the time is its start, its end or its middle."""
    sheet, time, span = notes.sheet, moment.time, moment.span
    sets_off = is_setting_off(sheet, span[0]) or sheet.before(
        span[0], r"(?:head|leav|depart|set|start|fly|driv|flight|train|travel)\w*(?: \w+){0,5}"
    )
    if side == "to" and (event == "arrive" or (event == "back" and not sets_off and _is_a_deadline(sheet, span))):
        sheet.take(sheet.within(sheet.clause(span[0]), r"(?:last|final|1st) day"))
        notes.set("arrive_by" if event == "arrive" else "home_by", time, span)
        sheet.take_after(span[1], WHAT_FOR)
        return
    sheet.take(sheet.left(sheet.clause(span[0]), MOVES_ON))
    if event == "arrive":
        notes.cannot_use(span)  # an arrival can be given only a deadline
        return
    if side == "at" and not moment.until:
        low, high = shifted(time, -60), shifted(time, 60)
        notes.assumptions.append(f'"{sheet.quote(span)}" is taken as leaving between {low:%H:%M} and {high:%H:%M}.')
        window = TimeRange(earliest=low, latest=high)
    elif moment.until:
        window = TimeRange(earliest=time, latest=moment.until)
    else:
        window = TimeRange(earliest=time) if side == "from" else TimeRange(latest=time)
    set_window(notes, event, window, span)


def _take_its_day(notes: Notes, span: Span, index: int) -> None:
    """The weekday beside an arrival or a departure is no stray day, if it is the trip's first or last."""
    if not notes.dates:
        return
    sheet, weekday = notes.sheet, WEEKDAYS[notes.dates[index].weekday()] + r"\w*"
    if said := sheet.before(
        span[0], rf"(?:late on )?{weekday}(?: at| \(|,? (?:we|i)(?: [a-z]+){{1,6}})?"
    ) or sheet.after(span[1], rf"(?:on )?{weekday}"):
        notes.act_on(said.span())


def on_the_last_day(notes: Notes, span: Span) -> re.Match[str] | None:
    """The weekday or the date beside a time, if it is the last of several days."""
    if (days := len(notes.dates)) < 2:
        return None
    end = notes.dates[-1]
    named = rf"(?:the )?{end.day}(?:st|nd|rd|th)" + (rf"|{WEEKDAYS[end.weekday()]}\w*" if (days - 1) % 7 else "")
    return notes.sheet.after(span[1], rf"(?:on )?(?:{named})") or notes.sheet.before(
        span[0], rf"(?:on )?(?:{named})(?:,? (?:we|i)(?: [a-z]+){{1,6}})?"
    )


def is_setting_off(sheet: Sheet, at: int) -> bool:
    """Whether the time that starts here is when the party leaves town."""
    return bool(sheet.before(at, rf"(?:{HEADS_HOME}|{MOVES_ON})(?! (?:to|at|for) the)(?: [a-z]+){{0,4}}"))


def _is_a_deadline(sheet: Sheet, span: Span) -> bool:
    """ "Back by 6" is when to be home. "Returning before noon" is when to set off."""
    return bool(sheet.before(span[0], r"(?:back|home)(?: \w+){0,5}") or sheet.after(span[0], "by"))


def set_window(notes: Notes, event: str | None, window: TimeRange, span: Span) -> None:
    """For the way out or the way back, whichever the words are about."""
    sheet = notes.sheet
    last_day = sheet.within(sheet.clause(span[0]), r"(?:last|final) day") or on_the_last_day(notes, span)
    held = notes.values.get("leave_window")
    name = "return_window" if event == "back" or last_day or (held and not _overlap(held, window)) else "leave_window"
    if held and event != "back" and name == "return_window" and notes.corrects((0, 0), span):
        name = "leave_window"
    elif (same := notes.values.get(name)) and _overlap(same, window):
        window = TimeRange(earliest=max(same.earliest, window.earliest), latest=min(same.latest, window.latest))
    sheet.take(last_day)
    if last_day:
        notes.act_on(last_day.span())
    notes.set(name, window, span)


def _overlap(one: TimeRange, other: TimeRange) -> bool:
    return one != other and max(one.earliest, other.earliest) < min(one.latest, other.latest)
