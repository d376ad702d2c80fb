"""A trip of one day or less: "tomorrow afternoon", "half a day", "from 10 to 4"."""

import datetime as dt
import re
from dataclasses import replace

from triflow_graph.agents.reading.cues import ARRIVES
from triflow_graph.agents.reading.gist import LIKELY
from triflow_graph.agents.reading.moments import later, shifted
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.remarks import remark_beside
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.statements import Findings, Statement
from triflow_graph.agents.reading.topics.when import When, read_when
from triflow_graph.domain.request import OwnTravel

_HOURS = {"morning": (8, 13), "afternoon": (12, 18), "evening": (17, 23)}
_HALF_DAY = (
    r"half[- ](?:a[- ])?day|(?:a few|a couple of|\d\d?) (?:free |spare )?hours(?= (?:in|to|free))|layover|stopover"
    r"|between (?:trains|flights)"
)
_GOES_ON = (
    r"leav\w+|depart\w*|arriv\w+|start\w*|(?:from|until) (?:\w+day|tomorrow)|fly\w*|land\w*|back|return\w*"
    r"|trip|go(?:ing)? to"
)
_ONE_DAY = (
    r"(?:(?<!half )an?|1|my|our|the) (?:(?!per|half|last|1st|next|same|each|every|other|final|\d)[\w-]+ ){0,3}"
    r"day(?= (?:in|out|around|ashore|there|to (?:see|explore|spend|kill))\b)|day out"
    r"|(?<=plan )(?:an?|the|our) day|(?<=me )a day|(?<=us )a day|(?<=do )that day|an extra day|day visit"
    r"|(?:the )?rest of (?:the |that |my )?day|shore excursion|(?:port|cruise|ship) (?:day|calls?|stops?|docks"
    r"|is (?:in|docked|moored))|\Aday(?= in )"
    r"|(?<!go )ashore|in port|an? (?:free |spare )?(?:morning|afternoon|evening)(?= in| to)"
    r"|(?:just|only) (?:for )?the (?:1 )?(?:morning|afternoon|evening|day)(?= ?[,.!]|\Z)"
    r"|for the (?:morning|afternoon|evening)(?= of \d)"
    r"|from (?:lunchtime|noon|midday)(?= until)|all day|there and back|and back(?= on| in a day| the same)"
)
_LEAVES = (
    r"leav\w+|depart\w*|back|aboard|sail\w*|(?:fly\w*|flight) (?:out|home)|return\w*|go(?:ing)? home|onward"
    r"|next (?:flight|train)"
    r"|connect\w+|out(?= at \d)|be at the (?:\w+ )?(?:station|airport|port|terminal)"
)
_A_TIME = r"\d\d?(?:[:.]\d\d|(?:[:.]\d\d)? ?[ap]m)|(?:at|about|around) \d\d?|noon|morning|afternoon|evening|night"
_HOURS_AFTER_A_DATE = (
    r"until(?= \d\d?(?::\d\d| ?pm))|between(?= \d\d?(?::\d\d)?\w* and \d)"
    r"|(?:,|from)(?= (?:from )?\d\d?(?::\d\d| ?[ap]m)+ ?(?:-|to|until) ?\d)"
)
_TO_THEMSELVES = r"(?:off|free|(?:completely |all )?to (?:myself|ourselves))(?= ?[,.!]| and|\Z)"
_A_NIGHT = r"(?<!no )hotels?|(?<!no )overnight|nights|\d night|(?:next|following) (?:day|morning)"
_TIME_TO_FILL = r"just|only|to (?:kill|fill|spare)"
_IS_NOT_THE_STAY = (
    rf"{ARRIVES}|leav\w+|depart\w*|fly\w*|back|return\w*|no|not(?! (?:an?|the) (?:whole|full|entire))|nothing|never"
    r"|busy|closed|rain\w*|coffee|tea"
    r"|breakfast|lunch|dinner"
)
_CONNECTS = (
    rf"{ARRIVES}|arr|in(?= \d)|(?:an)?other|onward|next|2nd|chang\w+|connect\w+|transfer\w*|through|gap|comes? in"
)
_EARLIEST_BARE_HOUR = 6
_HALF_DAY_MINUTES = 300


def read_part_of_a_day(notes: Notes, statements: list[Statement], found: Findings) -> None:
    """Sets the length and the hours. With an origin, such times are those of the journey."""
    values = notes.values
    if "days" not in values and (day := _implied_day(notes.sheet, found)):
        _set_one_day(notes, Statement(notes.sheet, day))
        notes.acted_on.append(day)
    if values.get("days", 1) != 1 or "origin" in values or "home" in values:
        return
    if _comes_and_goes(notes.sheet):  # those times are its arrival and departure
        notes.sheet.take(*notes.sheet.find("layover|stopover"))
        return
    if _may_be_one_day(notes, found) and _read_connection(notes, found):
        return
    if not (
        found.moments
        or notes.sheet.mentions("half hour layover stopover morning afternoon evening tonight today tomorrow")
        or notes.sheet.left((0, len(notes.sheet.low)), r"\d+ ?(?:-|to|until|and) ?\d+")
    ):
        return
    free = [one for one in statements if not any(draft.span == one.span for draft in notes.drafts)]
    if notes.sheet.mentions("half hour layover stopover between") and _read_short_stay(notes, free, found):
        return
    for statement in sorted(free, key=lambda one: not read_when(one).end):  # exact hours come first
        when = read_when(statement)
        is_one_day = "days" in values or (len(found.days) == 1 and statement.says("free|available|have"))
        is_the_days_hours = is_one_day and when.end and not statement.telling_words(besides="port|town|ashore|sightsee")
        if not (statement.days or found.cities_in(statement.span) or is_the_days_hours) or statement.says(_GOES_ON):
            continue
        if hours := _hours(when, is_half=False):
            _set_hours(notes, statement, hours, when, found)
            return
        if statement.says("today|tomorrow") and statement.says(r"what|things|to do|ideas"):
            _set_one_day(notes, statement)
    if "not_before" not in values and _may_be_one_day(notes, found):
        _read_hours_told_apart(notes, free, found)


def _read_connection(notes: Notes, found: Findings) -> bool:
    """Two times in a sentence about changing trains are an arrival and a departure, in whatever order."""
    sheet, moments = notes.sheet, found.moments
    times = sorted(time for one in moments for time in (one.time, one.until) if time)
    if len(times) != 2 or sheet.sentence(moments[0].span[0]) != (sentence := sheet.sentence(moments[-1].span[0])):
        return False
    vehicle = sheet.within(sentence, r"(?P<train>trains?|rail|platform)|flights?|planes?")
    if (
        not vehicle
        or not sheet.within(sentence, _CONNECTS)
        or sheet.within(sentence, r"home|hotel|museum|open\w*|\w+day")
    ):
        return False
    if times[0].hour < _EARLIEST_BARE_HOUR and min(moments, key=lambda one: one.time).bare:
        times = sorted((later(times[0]), times[1]))
    mode = "train" if vehicle["train"] else "flight"
    for name, time in zip(("arrival", "departure"), times, strict=True):
        notes.set(
            name, OwnTravel.model_validate({"time": time, "mode": mode}), (moments[0].span[0], moments[-1].span[1])
        )
    sheet.take(*sheet.find(rf"{_CONNECTS}|trains?|rail|flights?|planes?"))
    notes.acted_on += {sheet.clause(one.span[0]) for one in moments}
    _set_one_day(notes, Statement(sheet, sentence))
    found.moments = []
    return True


def _may_be_one_day(notes: Notes, found: Findings) -> bool:
    sheet = notes.sheet
    if "days" in notes.values:
        return True
    if len(found.days) != 1 or sheet.anywhere(_A_NIGHT):
        return False
    return not sheet.before(found.days[0].span[0], r"from|start\w*(?: on)?|arriv\w+(?: on)?")


def _read_hours_told_apart(notes: Notes, free: list[Statement], found: Findings) -> None:
    """The hours of the one day, in a remark that names neither the city nor the date: "I only have the afternoon"."""
    sheet = notes.sheet
    for statement in free:
        when = read_when(statement)
        hours = _hours(when, is_half=bool(when.minutes))
        if not hours or statement.says(_IS_NOT_THE_STAY):
            continue
        remark = remark_beside(sheet, statement.span[0], "part_of_a_day", LIKELY)
        is_of_something_else = statement.telling_words() and statement.says(r"in the \w+(?:ing|noon)|open\w*|clos\w+")
        is_plain = "days" not in notes.values and not is_of_something_else
        if remark or is_plain or statement.says(_TIME_TO_FILL):
            _set_hours(notes, statement, hours, when, found)
            notes.acted_on.append(remark or statement.span)
            return


def _implied_day(sheet: Sheet, found: Findings) -> Span | None:
    """The words that make a single day of a trip that states no length."""
    if len(found.days) > 1 or sheet.anywhere(_A_NIGHT):
        return None
    said = (
        sheet.anywhere(_ONE_DAY)
        if sheet.mentions("day ship port shore ashore cruise back until morning afternoon evening")
        else None
    )
    said = said or _comes_and_goes(sheet) or _hours_of_the_day(sheet, found)
    return said.span() if said and (found.days or "day" in said[0]) else None


def _hours_of_the_day(sheet: Sheet, found: Findings) -> re.Match[str] | None:
    """ "On 14 May until 3", "on 14 May between 10 and 2", "I have 14 May off"."""
    if not found.days or sheet.before(found.days[0].span[0], r"from|start\w*|arriv\w+(?: on)?"):
        return None
    start, end = found.days[0].span
    is_off = sheet.before(start, "have|got") and sheet.after(end, _TO_THEMSELVES)
    return is_off or sheet.after(end, _HOURS_AFTER_A_DATE)


def _comes_and_goes(sheet: Sheet) -> re.Match[str] | None:
    """An arrival and then a departure, each with its time. Returns the arrival."""
    arrival = sheet.anywhere(ARRIVES)
    leaving = arrival and sheet.within((arrival.end(), len(sheet.low)), _LEAVES)
    if not arrival or not leaving:
        return None
    is_timed = sheet.within((arrival.start(), leaving.start()), _A_TIME)
    return arrival if is_timed and sheet.within((leaving.end(), sheet.sentence(leaving.start())[1]), _A_TIME) else None


def _read_short_stay(notes: Notes, free: list[Statement], found: Findings) -> bool:
    """ "Half a day" or "a six-hour layover", whose hours may be anywhere in the text."""
    sheet = notes.sheet
    said = next(filter(None, (one.says(_HALF_DAY) for one in free)), None)
    if not said:
        return False
    statement = Statement(sheet, sheet.sentence(said.start()), moments=found.moments[:2])
    when = read_when(statement)
    hours = _hours(when, is_half=True)
    if not hours and not found.moments and "over" not in said[0]:
        hours = _hours(replace(when, start=_part("afternoon")[0]), is_half=True)
    _set_one_day(notes, statement)
    if hours and when.end and said[0].startswith("between"):
        _set_connection(notes, said, hours, when, found)
    elif hours:
        _set_hours(notes, statement, hours, when, found)
    sheet.take(said, *sheet.find("layover|stopover"))
    return True


def _set_connection(
    notes: Notes, said: re.Match[str], hours: tuple[dt.time, dt.time], when: When, found: Findings
) -> None:
    """The hours between two trains are an arrival and a departure, so the day starts and ends at the station."""
    mode = "train" if "trains" in said[0] else "flight"
    for name, time in zip(("arrival", "departure"), hours, strict=True):
        notes.set(name, OwnTravel.model_validate({"time": time, "mode": mode}), said.span())
    _take_hours(notes, when, found)


def _take_hours(notes: Notes, when: When, found: Findings) -> None:
    notes.sheet.take(*when.spans)
    for span in when.spans:
        notes.act_on(span)
    found.moments = [one for one in found.moments if not any(a <= one.span[0] < b for a, b in when.spans)]


def _part(name: str) -> tuple[dt.time, dt.time]:
    first, last = _HOURS[name]
    return dt.time(first), dt.time(last)


def _hours(when: When, *, is_half: bool) -> tuple[dt.time, dt.time] | None:
    if when.start and when.end:
        return when.start, when.end
    if when.start and is_half:
        return when.start, shifted(when.start, when.minutes or _HALF_DAY_MINUTES)
    if not when.part or when.daily:
        return None
    first, last = _part(when.part)
    if when.start and when.part == "morning":
        return (first, when.start) if when.start.hour >= 11 else (when.start, last)
    return (when.start or first, last) if (when.start or first) < last else None


def _set_one_day(notes: Notes, statement: Statement) -> None:
    if "days" not in notes.values:
        notes.values["days"], notes.quotes["days"] = 1, notes.sheet.quote(statement.span)


def _set_hours(notes: Notes, statement: Statement, hours: tuple[dt.time, dt.time], when: When, found: Findings) -> None:
    _set_one_day(notes, statement)
    quote = notes.sheet.quote(statement.span)
    notes.values |= {"not_before": hours[0], "not_after": hours[1]}
    notes.quotes |= {"not_before": quote, "not_after": quote}
    _take_hours(notes, when, found)
    notes.sheet.take(statement.has(r"free|spare|to kill"), statement.has(r"land\w*|ship(?: calls)?"))
    if not when.end:
        notes.assumptions.append(f'"{quote}" is taken as {hours[0]:%H:%M} to {hours[1]:%H:%M}.')
