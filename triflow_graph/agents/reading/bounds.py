"""What one clock time bounds: the days, a journey or the way home."""

import datetime as dt
import re
from dataclasses import dataclass

from triflow_graph.agents.reading.cues import HOME_IN_TIME, LATE_START
from triflow_graph.agents.reading.journey_times import (
    WHAT_FOR,
    is_setting_off,
    journey_of,
    on_the_last_day,
    set_journey,
    set_own_travel,
)
from triflow_graph.agents.reading.moments import Moment, later
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.statements import TRIP_DAY
from triflow_graph.agents.reading.transport import MODES
from triflow_graph.agents.reading.vocabulary import is_everyday, is_filler
from triflow_graph.text.calendar import WEEKDAY
from triflow_graph.text.lists import words

_BOUND = r"before|after|by|until|past|from|(?:earlier|later) than|at|around|about|between"
_NEGATOR = r"no|not|nothing|never|none|without|avoid|hate"
_GETTING_UP = words("wake waking rise surface awake stir emerge function bed sooner earlier later early alarm alarms")
_DAILY = (
    r"start\w*|begin\w*|nothing|anything|sleep\w*|wake|up|hotel|bed|done|finish\w*|end|days?|daily|mornings"
    r"|activit\w+|plans?|sightseeing|room|wrap"
)
_KEEPS_GOING = rf"{_DAILY}|out|only|free|have|time|going|explor\w+|lie|wait|stay\w*|from|\d+"

_TIRES = (
    r"fades?|flags?|tires?|wilts?|crash(?:es)?|(?:gets?|is|are|am) (?:\w+ )?(?:tired|exhausted|worn out"
    r"|cranky|grumpy|sleepy"
    r"|useless|knackered|done in)|runs? out of (?:steam|energy)"
)

_SIDES = dict.fromkeys(("after", "past", "later than", "from"), "from") | dict.fromkeys(
    ("before", "by", "earlier than"), "to"
)
_OF_SOMETHING_ELSE = (
    r"dinner|lunch|breakfast|check[- ]?(?:in|out)|meeting|show|concert|tour|tickets?|eat|nap|works?|open\w*"
    r"|clos\w+|shut\w*"
)


@dataclass(frozen=True)
class _Bound:
    """A time with the `word` before it. `lead` is what leads up to the time, and `side` is "from", "to" or "at"."""

    moment: Moment
    word: str
    begins: int
    lead: Span
    negator: re.Match[str] | None
    side: str

    @property
    def span(self) -> Span:
        return self.negator.start() if self.negator else self.begins, self.moment.span[1]

    @property
    def late(self) -> dt.time:
        """The time, where a bare hour is after noon."""
        return later(self.moment.time) if self.moment.bare else self.moment.time


def read_bound(notes: Notes, moment: Moment, *, has_origin: bool) -> None:
    """Sets the field that the time is for, or reports it."""
    sheet = notes.sheet
    bound = _bound_of(notes, moment)
    if bound is None or _read_lie_in(notes, bound) or _read_home_time(notes, bound, has_origin=has_origin):
        return
    daily = sheet.within(
        bound.lead, r"hotel|room|(?<=the )(?:flat|apartment)|each|every|daily|days|bed"
    ) or sheet.after(moment.span[1], r"(?:each|every|in the) (?:day|night|evening|morning)s?|daily")
    event = None if _only_ends_the_day(sheet, bound) else journey_of(sheet, (bound.begins, moment.span[1]))
    event = event or _way_of_setting_off(notes, bound, has_origin=has_origin)
    if _is_of_something_else(sheet, bound) or _is_checking_out(notes, bound):
        notes.cannot_use(bound.span)
    elif sheet.within(bound.lead, r"bed ?time|(?:in|to) bed|asleep") or _falls_asleep(sheet, moment):
        notes.set("not_after", bound.late, bound.span)
        notes.acted_on.append((sheet.clause(moment.span[0])[0], moment.span[1]))
    elif bound.word == "after" and not bound.negator and (tiring := sheet.before(bound.begins, _TIRES)):
        notes.set("not_after", bound.late, (tiring.start(), bound.span[1]))
    elif bound.word == "until" and not (bound.negator or event or _is_about_the_days(sheet, bound.lead)):
        notes.cannot_use(bound.span)  # "I am on my own until 5"
    elif daily or not event or not _read_journey(notes, bound, event, has_origin=has_origin):
        _read_hours_kept(notes, bound, is_daily=bool(daily))
    if daily and bound.span not in notes.unmet:
        sheet.take(daily)


def _bound_of(notes: Notes, moment: Moment) -> _Bound | None:
    """None, once reported, for "no museums before 10", which is not about the whole day."""
    sheet, (start, end) = notes.sheet, moment.span
    said = sheet.before(start, rf"({_BOUND})(?: (?:about|around))?")
    word, begins = (said[1], said.start()) if said else ("at", start)
    conjoined = sheet.before(start, r"and (?:am|are|will|want|like|need|we|i|our|my|the)(?: \w+){0,6}")
    lead = conjoined.start() if conjoined else max(sheet.clause(start)[0], start - 50), start
    negator = None if word in ("at", "around", "about", "between", "from") else sheet.within(lead, _NEGATOR)
    while negator and (nearer := sheet.within((negator.end(), start), _NEGATOR)):
        negator = nearer
    side = _SIDES.get(word, "at")
    if negator:
        denied = re.findall(r"\w+", sheet.rest[negator.end() : begins])
        if not all(is_filler(name) or name in MODES or name in _GETTING_UP for name in denied):
            notes.cannot_use((negator.start(), end))
            return None
        side = "to" if side == "from" else "from"
    elif word == "until":
        side = "from" if sheet.within(lead, r"sleep\w*|lie|bed|wait") else "to"
    if tail := sheet.take_after(end, r"at the (earliest|latest)|or (later|earlier)|(onwards?)"):
        side = "to" if tail[tail.lastindex or 1] in ("latest", "earlier") else "from"
    return _Bound(moment, word, begins, lead, negator, side)


def _read_lie_in(notes: Notes, bound: _Bound) -> bool:
    """ "Late starts, say 10"."""
    said = notes.sheet.before(bound.moment.span[0], rf"(?:{LATE_START}),? (?:say|like|maybe|around|about)")
    if said:
        notes.set("not_before", bound.moment.time, bound.span)
    return bool(said)


def _read_home_time(notes: Notes, bound: _Bound, *, has_origin: bool) -> bool:
    """ "Home in time for dinner at 7", "the match is at 7, and I must be back by then"."""
    sheet, (start, end) = notes.sheet, bound.moment.span
    if due := has_origin and sheet.before(start, HOME_IN_TIME):
        notes.set("home_by", bound.late, (due.start(), end))
        return True
    home = sheet.within((end, sheet.sentence(start)[1]), r"(?:home|back) (?:by|before) then")
    if not home or _only_ends_the_day(sheet, bound):
        return False
    is_bedtime = not has_origin and sheet.within(bound.lead, r"bed\w*|bath\w*|asleep")
    notes.set("not_after" if is_bedtime else "home_by", bound.late, bound.span)
    notes.act_on((bound.lead[0], home.end()))
    return True


def _way_of_setting_off(notes: Notes, bound: _Bound, *, has_origin: bool) -> str | None:
    """ "On the road by 4" is the way home. In the morning it is the way out, or else when the days start."""
    if len(notes.dates) < 2 or not is_setting_off(notes.sheet, bound.begins):
        return None
    if bound.late.hour >= 12 or on_the_last_day(notes, bound.span):
        return "back"
    return "out" if has_origin else None


def _only_ends_the_day(sheet: Sheet, bound: _Bound) -> bool:
    """ "The ferry is at 6, so finish by 5"."""
    return bool(sheet.before(bound.begins, r"(?:so|and|but)(?: \w+){0,4} (?:done|finish\w*|wrap\w* up)"))


def _is_of_something_else(sheet: Sheet, bound: _Bound) -> bool:
    """An appointment's time, or "we are up by 7", which says only that the day may start early."""
    if sheet.left(bound.lead, _OF_SOMETHING_ELSE):
        return True
    is_up = sheet.before(bound.begins, r"(?:am|are|is|be|get|wakes?|waking|every\w+|all) up|awake")
    return bool(is_up) and bound.word == "by" and not bound.negator


def _is_checking_out(notes: Notes, bound: _Bound) -> bool:
    """ "Out of the hotel by 10" is in the morning, and ends no day."""
    is_out = notes.sheet.before(bound.begins, r"(?:out of|vacate) (?:the|our|my) (?:hotel|room|flat|apartment)")
    return bool(is_out) and bound.side == "to"


def _read_journey(notes: Notes, bound: _Bound, event: str, *, has_origin: bool) -> bool:
    """Whether the time was the journey's. With no origin, "back by 6" and "not out before 9" are the days' hours."""
    moment = bound.moment
    is_bare = moment.bare and ":" not in notes.sheet.quote(moment.span)
    if has_origin or bound.side == "at":
        is_late = is_bare and moment.time.hour < (10 if event == "back" else 6)
    elif len(notes.dates) > 1 and not bound.negator and is_setting_off(notes.sheet, bound.begins):
        is_late = is_bare and moment.time.hour < 8
    elif _spans_the_day(notes.sheet, bound) or event == "back" or (event == "out" and bound.negator):
        return False
    else:
        is_late = is_bare and moment.time.hour < 7
    timed = Moment(later(moment.time) if is_late else moment.time, bound.span, until=moment.until)
    if has_origin:
        set_journey(notes, event, timed, bound.side)
    else:
        set_own_travel(notes, event, timed)
    return True


def _spans_the_day(sheet: Sheet, bound: _Bound) -> bool:
    return bool(bound.moment.until and sheet.within(bound.lead, _DAILY + "|only|out|between"))


def _read_hours_kept(notes: Notes, bound: _Bound, *, is_daily: bool) -> None:
    sheet, moment, span = notes.sheet, bound.moment, bound.span
    ends = bound.side == "at" and sheet.within(bound.lead, r"end\w*|finish\w*|done|stop|back|bed|wrap")
    if _spans_the_day(sheet, bound):
        notes.set("not_before", moment.time, span)
        notes.set("not_after", moment.until, span)
    elif _is_of_one_day(notes, bound) and not (
        is_daily and sheet.within(sheet.clause(span[0]), "each|every|daily|days")
    ):
        notes.cannot_use(span)
    elif bound.side == "to" or ends:
        _read_end_of_the_days(notes, bound)
    elif bound.side == "from" and moment.bare and sheet.within(bound.lead, "evenings?|nights?"):
        notes.cannot_use(span)  # "evenings after 7" is not when the days start
    elif bound.side == "from" or sheet.within(bound.lead, r"start\w*|begin\w*|out (?:of )?the door|get going"):
        notes.set("not_before", bound.late if moment.time.hour < 5 else moment.time, span)
    else:
        notes.cannot_use(span)


def _read_end_of_the_days(notes: Notes, bound: _Bound) -> None:
    sheet, span = notes.sheet, bound.span
    is_busy = sheet.within(bound.lead, "with|busy|mornings") and not sheet.within(bound.lead, "only|free")
    if bound.late.hour < 12 or (bound.word == "until" and is_busy):
        notes.cannot_use(span)
        return
    notes.set("not_after", bound.late, span)
    sheet.take_before(span[0], r"on (?:the road|our way|my way)(?: again)?")
    sheet.take_after(span[1], rf"{WHAT_FOR}|for (?:bed|bath) ?time")


def _falls_asleep(sheet: Sheet, moment: Moment) -> bool:
    """ "They sleep at 20:00"."""
    return bool(sheet.before(moment.span[0], r"sleeps? (?:at|by|from)")) and (moment.bare or moment.time.hour >= 18)


def _is_about_the_days(sheet: Sheet, clause: Span) -> bool:
    """Whether what lasts "until" is the sightseeing or the sleep, and not, as in "I write until 12", something else."""
    doing = sheet.left(clause, r"(?:i|we) ([a-z]+)")
    is_their_own = doing and not is_everyday(doing[1]) and not sheet.within(doing.span(1), _KEEPS_GOING)
    return not is_their_own and bool(sheet.within(clause, _KEEPS_GOING))


def _is_of_one_day(notes: Notes, bound: _Bound) -> bool:
    """Whether the clause names a day within the trip, so that its hour cannot hold for all of them."""
    sheet, clause = notes.sheet, notes.sheet.clause(bound.moment.span[0])
    day = rf"(?:{WEEKDAY}|the \d\d?(?:st|nd|rd|th))"
    if sheet.after(bound.span[1], rf"(?:on )?{day}(?! ?(?:-|to|until|through) ?\w)") and len(notes.dates) > 1:
        return True
    names_a_day = any(clause[0] <= start < clause[1] and notes.sheet.after(start, WEEKDAY) for start, _ in notes.unmet)
    return notes.values.get("days", 1) > 1 and (names_a_day or bool(notes.sheet.left(clause, TRIP_DAY)))
