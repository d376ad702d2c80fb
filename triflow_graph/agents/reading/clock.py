"""Times of day: the hours that the party keeps, when it sets off and comes back, and its own arrival and departure."""

import datetime as dt
import re

from triflow_graph.agents.reading.cues import ARRIVES, HOME_IN_TIME, LATE_START
from triflow_graph.agents.reading.moments import Moment, later, shifted
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.stance import Stances
from triflow_graph.agents.reading.statements import TRIP_DAY
from triflow_graph.agents.reading.transport import MODES
from triflow_graph.agents.reading.vocabulary import is_everyday, is_filler
from triflow_graph.domain.request import OwnTravel, TimeRange
from triflow_graph.domain.rules import HomeBy
from triflow_graph.text.calendar import WEEKDAY, WEEKDAYS
from triflow_graph.text.lists import words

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
_BOUND = r"before|after|by|until|past|from|(?:earlier|later) than|at|around|about|between"
_NEGATOR = r"no|not|nothing|never|none|without|avoid|hate"
_AT_THE_TERMINAL = (
    r"(?:be|get|head\w*|go|going|leav\w+|set off) (?:back )?(?:at|to|on|for) the (?:airport|station|port|terminal|ship"
    r"|boat)|(?:be|get) (?:back )?(?:on ?board|aboard)"
)
_WHAT_FOR = (
    r"(?:(?:in time )?for (?:the|my|our|an?)|to (?:collect|fetch|pick up|feed|put|let))(?: (?!and |but )[a-z]+){1,5}"
)
_GETTING_UP = words("wake waking rise surface awake stir emerge function bed sooner earlier later early alarm alarms")
_BACK = r"back|return\w*|home(?:ward)?|inbound"
_OUT = (
    r"leav\w+|depart\w*|set(?:ting)? (?:off|out)|outbound|head\w* (?:out|off)|takes? off"
    r"|(?:fly\w*|go|going|travel\w*) out|(?<=and )out(?= on| at)|all aboard|sails?|sailing|re-?board\w*|on ?board"
)
_DAILY = (
    r"start\w*|begin\w*|nothing|anything|sleep\w*|wake|up|hotel|bed|done|finish\w*|end|days?|daily|mornings"
    r"|activit\w+|plans?|sightseeing|room|wrap"
)
_KEEPS_GOING = rf"{_DAILY}|out|only|free|have|time|going|explor\w+|lie|wait|stay\w*|from|\d+"


def read_times(notes: Notes, moments: list[Moment], *, has_origin: bool) -> None:
    deadlines = [draft.span for draft in notes.drafts if draft.kind is HomeBy]
    for moment in moments:
        is_a_deadline = any(start <= moment.span[0] < end for start, end in deadlines)
        if any(
            notes.sheet.joins(end, moment.span[0], r",? ?(?:at|by|say|around|about|ideally by)?")
            for _, end in deadlines
        ):
            notes.acted_on += deadlines
            notes.set("home_by", later(moment.time) if moment.bare else moment.time, moment.span)
        elif has_origin or not _read_time_at_the_terminal(notes, moment):
            _read_moment(notes, moment, has_origin or is_a_deadline)
    _read_bare_hours(notes)
    _read_parts_of_day(notes, has_origin)
    _read_allowances(notes)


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
        mode = "ferry" if notes.sheet.within(said.span(), "port|ship|boat|board|onboard|aboard") else None
        departure = OwnTravel.model_validate({"time": time, "mode": mode})
        notes.set("departure", departure, (said.start(), moment.span[1]))
        notes.act_on(notes.sheet.clause(said.start()))
    return bool(said)


def _event(sheet: Sheet, span: Span) -> str | None:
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


def _read_moment(notes: Notes, moment: Moment, has_origin: bool) -> None:
    sheet, (start, end) = notes.sheet, moment.span
    bound = sheet.before(start, rf"({_BOUND})(?: (?:about|around))?")
    word, begins = (bound[1], bound.start()) if bound else ("at", start)
    clause = max(sheet.clause(start)[0], start - 50), start
    conjoined = sheet.before(start, r"and (?:am|are|will|want|like|need|we|i|our|my|the)(?: \w+){0,6}")
    clause = (conjoined.start(), start) if conjoined else clause
    negator = sheet.within(clause, _NEGATOR) if word not in ("at", "around", "about", "between", "from") else None
    while negator and (nearer := sheet.within((negator.end(), start), _NEGATOR)):
        negator = nearer
    denied = re.findall(r"\w+", sheet.rest[negator.end() : begins]) if negator else []
    if negator and not all(is_filler(name) or name in MODES or name in _GETTING_UP for name in denied):
        notes.cannot_use((negator.start(), end))  # "no museums before 10" is not about the whole day
        return
    side = (
        "from"
        if word in ("after", "past", "later than", "from")
        else "to"
        if word in ("before", "by", "earlier than")
        else "at"
    )
    if negator:
        side = "to" if side == "from" else "from"
    elif word == "until":
        side = "from" if sheet.within(clause, r"sleep\w*|lie|bed|wait") else "to"
    if tail := sheet.take_after(end, r"at the (earliest|latest)|or (later|earlier)|(onwards?)"):
        side = "to" if tail[tail.lastindex or 1] in ("latest", "earlier") else "from"
    span, event = (negator.start() if negator else begins, end), _event(sheet, (begins, end))
    if sheet.before(start, rf"(?:{LATE_START}),? (?:say|like|maybe|around|about)"):
        notes.set("not_before", moment.time, span)
        return
    if due := has_origin and sheet.before(start, HOME_IN_TIME):
        notes.set("home_by", later(moment.time) if moment.bare else moment.time, (due.start(), end))
        return
    if sheet.before(begins, r"(?:so|and|but)(?: \w+){0,4} (?:done|finish\w*|wrap\w* up)"):
        event = None  # "the ferry is at 6, so finish by 5"
    elif home := sheet.within((end, sheet.sentence(start)[1]), r"(?:home|back) (?:by|before) then"):
        notes.set("home_by", later(moment.time) if moment.bare else moment.time, span)
        notes.act_on((clause[0], home.end()))
        return
    daily = sheet.within(clause, r"hotel|room|each|every|daily|days|bed") or sheet.after(
        end, r"(?:each|every|in the) (?:day|night|evening|morning)s?|daily"
    )
    time = moment.time
    if sheet.left(
        clause,
        r"dinner|lunch|breakfast|check[- ]?(?:in|out)|meeting|show|concert|tour|tickets?|eat|nap|works?|open\w*"
        r"|clos\w+|shut\w*",
    ):
        notes.cannot_use(span)
    elif (
        not negator
        and word == "by"
        and sheet.before(begins, r"(?:am|are|is|be|get|wakes?|waking|every\w+|all) up|awake")
    ):
        notes.cannot_use(span)  # it says that the day may start early
    elif sheet.within(clause, r"bed ?time|(?:in|to) bed|asleep") or _falls_asleep(sheet, start, moment):
        notes.set("not_after", later(time) if moment.bare else time, span)
        notes.acted_on.append((sheet.clause(start)[0], end))
    elif word == "until" and not (negator or event or _is_about_the_days(sheet, clause)):
        notes.cannot_use(span)  # "I am on my own until 5"
    elif event and not daily and (has_origin or side == "at"):
        time = (
            later(time)
            if moment.bare
            and ":" not in sheet.quote(moment.span)
            and (time.hour < 6 or (event == "back" and time.hour < 10))
            else time
        )
        _set_journey(notes, event, Moment(time, span, until=moment.until), side, has_origin)
    elif moment.until and sheet.within(clause, _DAILY + "|only|out|between"):
        notes.set("not_before", time, span)
        notes.set("not_after", moment.until, span)
    elif event in ("arrive", "out", "ride") and not daily and not (event == "out" and negator):
        time = later(time) if moment.bare and time.hour < 7 and ":" not in sheet.quote(moment.span) else time
        _set_journey(notes, event, Moment(time, span), "at", has_origin)
    elif not daily and _is_of_one_day(notes, start):
        notes.cannot_use(span)
    elif side == "to" or (side == "at" and sheet.within(clause, r"end\w*|finish\w*|done|stop|back|bed|wrap")):
        time = later(time) if moment.bare else time
        if time.hour < 12 or (
            word == "until" and sheet.within(clause, "with|busy|mornings") and not sheet.within(clause, "only|free")
        ):
            notes.cannot_use(span)
        else:
            notes.set("not_after", time, span)
            sheet.take_before(span[0], r"on (?:the road|our way|my way)(?: again)?")
            sheet.take_after(end, _WHAT_FOR + r"|for (?:bed|bath) ?time")
    elif side == "from" and moment.bare and sheet.within(clause, "evenings?|nights?"):
        notes.cannot_use(span)  # "evenings after 7" is not when the days start
    elif side == "from" or sheet.within(clause, r"start\w*|begin\w*|out (?:of )?the door|get going"):
        notes.set("not_before", later(time) if moment.bare and time.hour < 5 else time, span)
    else:
        notes.cannot_use(span)
    if daily and span not in notes.unmet:
        sheet.take(daily)


def _falls_asleep(sheet: Sheet, at: int, moment: Moment) -> bool:
    """ "They sleep at 20:00"."""
    return bool(sheet.before(at, r"sleeps? (?:at|by|from)")) and (moment.bare or moment.time.hour >= 18)


def _is_about_the_days(sheet: Sheet, clause: Span) -> bool:
    """Whether what lasts "until" is the sightseeing or the sleep, and not, as in "I write until 12", something else."""
    doing = sheet.left(clause, r"(?:i|we) ([a-z]+)")
    is_their_own = doing and not is_everyday(doing[1]) and not sheet.within(doing.span(1), _KEEPS_GOING)
    return not is_their_own and bool(sheet.within(clause, _KEEPS_GOING))


def _is_of_one_day(notes: Notes, at: int) -> bool:
    """Whether the clause names a day within the trip, so that its hour cannot hold for all of them."""
    clause = notes.sheet.clause(at)
    names_a_day = any(clause[0] <= start < clause[1] and notes.sheet.after(start, WEEKDAY) for start, _ in notes.unmet)
    return notes.values.get("days", 1) > 1 and (names_a_day or bool(notes.sheet.left(clause, TRIP_DAY)))


def _set_journey(notes: Notes, event: str, moment: Moment, side: str, has_origin: bool) -> None:
    sheet, time, span = notes.sheet, moment.time, moment.span
    if not has_origin:
        if event == "ride" and sheet.after(span[1], r"(?:to|until|-) \w+day"):
            event = "arrive"  # "Friday 14:00 to Sunday 16:00"
        ways = r"flight|fly\w*|plane|train|bus|coach|ferry|land\w*|airport|ship|boat|cruise|dock\w*|aboard"
        named = sheet.before(span[0], rf"({ways})(?: (?!and|{ways})[a-z]+){{0,4}}") or sheet.after(
            span[1], rf"(?:by |on the |at the )?({ways})"
        )
        by_sea = named and named[1].startswith(("ship", "boat", "cruise", "dock", "aboard"))
        mode = MODES.get(named[1], "ferry" if by_sea else "flight") if named else None
        sheet.take(sheet.left(sheet.clause(span[0]), rf"{ARRIVES}|{_OUT}"), *sheet.find("cruise|ship|boat"))
        sheet.take(sheet.left(sheet.clause(span[0]), "flight|train|ferry"))
        sheet.take(named and named.span(1))
        arrival = notes.values.get("arrival") if notes.values.get("days") == 1 else None
        if arrival and event != "arrive" and time < arrival.time:
            time = later(time)  # nobody leaves before they have come
        _take_its_day(notes, span, 0 if event == "arrive" else -1)
        notes.set(
            "arrival" if event == "arrive" else "departure",
            OwnTravel.model_validate({"time": time, "mode": mode}),
            span,
        )
        return
    sets_off = sheet.before(span[0], r"(?:head|leav|depart|set|start|fly|driv|flight|train|travel)\w*(?: \w+){0,5}")
    if side == "to" and (event == "arrive" or (event == "back" and not sets_off and _is_a_deadline(sheet, span))):
        sheet.take(sheet.within(sheet.clause(span[0]), r"(?:last|final|1st) day"))
        notes.set("arrive_by" if event == "arrive" else "home_by", time, span)
        sheet.take_after(span[1], _WHAT_FOR)
        return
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
    _set_window(notes, event, window, span)


def _take_its_day(notes: Notes, span: Span, index: int) -> None:
    """The weekday beside an arrival or a departure is no stray day, if it is the trip's first or last."""
    sheet, start, days = notes.sheet, notes.values.get("start"), notes.values.get("days")
    if not (start and days):
        return
    weekday = WEEKDAYS[(start + dt.timedelta(index % days)).weekday()] + r"\w*"
    if said := sheet.before(span[0], rf"(?:late on )?{weekday}(?: at| \()?") or sheet.after(
        span[1], rf"(?:on )?{weekday}"
    ):
        notes.act_on(said.span())


def _is_a_deadline(sheet: Sheet, span: Span) -> bool:
    """ "Back by 6" is when to be home. "Returning before noon" is when to set off."""
    return bool(sheet.before(span[0], r"(?:back|home)(?: \w+){0,5}") or sheet.after(span[0], "by"))


def _set_window(notes: Notes, event: str | None, window: TimeRange, span: Span) -> None:
    sheet = notes.sheet
    last_day = sheet.within(sheet.clause(span[0]), r"(?:last|final) day")
    held = notes.values.get("leave_window")
    name = "return_window" if event == "back" or last_day or (held and not _overlap(held, window)) else "leave_window"
    if held and event != "back" and name == "return_window" and notes.corrects((0, 0), span):
        name = "leave_window"
    elif (same := notes.values.get(name)) and _overlap(same, window):
        window = TimeRange(earliest=max(same.earliest, window.earliest), latest=min(same.latest, window.latest))
    sheet.take(last_day)
    notes.set(name, window, span)


def _overlap(one: TimeRange, other: TimeRange) -> bool:
    return one != other and max(one.earliest, other.earliest) < min(one.latest, other.latest)


def _read_parts_of_day(notes: Notes, has_origin: bool) -> None:
    sheet, stances = notes.sheet, Stances(notes.sheet)
    for match in sheet.find(r"after (?:work|school)", "work school") if has_origin else ():
        if (event := _event(sheet, match.span())) in ("out", "ride") and "leave_window" not in notes.values:
            _set_window(notes, event, TimeRange(earliest=dt.time(17 if "work" in match[0] else 15)), match.span())
    for match in sheet.find(r"(?:(?P<early>mornings)|afternoons(?: and evenings)?) only", "mornings afternoons"):
        name, hour = ("not_after", 13) if match["early"] else ("not_before", 12)
        notes.set(name, notes.values.get(name, dt.time(hour)), match.span())
    for match in sheet.find(LATE_START, "start morning sleep lie riser"):
        if "not_before" not in notes.values:
            notes.set("not_before", dt.time(10), match.span())
            notes.assumptions.append(f'"{sheet.quote(match.span())}" is taken as nothing before 10:00.')
        sheet.take(match)
    pattern = (
        r"(?:(?P<edge>early|late|mid|first thing|1st thing)(?:[- ]| (?:on |in the |(?:on )?\w+day |at ))"
        r"|(?:early|late) on \w+day in the )?(?P<part>morning|afternoon|evening|night)"
    )
    for match in re.finditer(rf"\b{pattern}\b", sheet.low) if sheet.mentions("morning afternoon evening night") else ():
        span, part = match.span(), match["part"]
        if notes.is_acted_on(span[0]):
            continue
        dated = (
            sheet.before(
                span[0], r"(?:\w+day|mon|tue|wed|thu|fri|sat|sun|tomorrow|\d(?:st|nd|rd|th))[,-]?(?: in the| at)?|\("
            )
            or sheet.after(span[1], r"of|on \w+day")
            or "day " in match[0]
        )
        if sheet.before(span[0], r"good|\d-?|an?|per|each|every|last|1st") and not (
            dated or sheet.after(span[1], "flight|train|departure|return")
        ):
            continue
        event = _event(sheet, span)
        if event == "back" and "home_by" in notes.values:
            sheet.take(match)  # it is the deadline's
            continue
        if (
            (part == "night" and not (dated or sheet.before(span[0], "at")))
            or not (event or dated)
            or sheet.after(span[1], "markets?|life|walk|stroll|show|tour|out(?! and)")
        ):
            continue
        if not event and sheet.before(span[0], r"(?:to|until|through|-) ?(?:the )?\w*"):
            event = "back"
        edge = match["edge"] or (match[0].split()[0] if " " in match[0] else "")
        low, high = _PARTS_OF_DAY.get(f"{'early' if 'thing' in edge else edge} {part}", _PARTS_OF_DAY[part])
        sheet.take(match.span("part"), match.span("edge") if match["edge"] else None)
        if not has_origin and event and stances.of(span) == "want":
            time = dt.time(min(high, 21) if event == "arrive" else max(low, 9))
            name = "arrival" if event == "arrive" else "departure"
            if name == "departure" and event != "back" and "arrival" not in notes.values:
                notes.cannot_use(span)
            elif name not in notes.values:
                notes.set(name, OwnTravel(time=time), span)
                notes.assumptions.append(f'The {name} in the "{sheet.quote(span)}" is taken to be at {time:%H:%M}.')
        elif not has_origin or event == "arrive" or stances.of(span) != "want":
            notes.cannot_use(span)
        else:
            _set_window(
                notes,
                event,
                TimeRange(earliest=dt.time(low), latest=dt.time(high) if high < 24 else dt.time(23, 59)),
                span,
            )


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
