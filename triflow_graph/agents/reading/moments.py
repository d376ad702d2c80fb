"""Finds clock times, and ranges of them."""

import datetime as dt
import re
from dataclasses import dataclass

from triflow_graph.agents.reading.cues import ARRIVES
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.errors import InputError
from triflow_graph.text.calendar import WEEKDAY
from triflow_graph.text.clock import read_clock

LAST_MINUTE = dt.time(23, 59)


@dataclass(frozen=True)
class Moment:
    """`until` is set for "between 9 and 11". `bare` means that no am or pm was given."""

    time: dt.time
    span: Span
    bare: bool = False
    until: dt.time | None = None


def find_moments(sheet: Sheet) -> list[Moment]:
    moments: list[Moment] = []
    pattern = (
        r"12(?::00| oclock)? (?:noon|midday)"
        r"|(?P<part>half past |half (?=\d)|quarter past |quarter to )?(?P<h>\d\d?)(?:(?:[:.h]"
        r"|(?<=0\d))(?P<m>\d\d))?(?: ?oclock)? ?"
        r"(?P<half>(?<=\d)h(?= until| to|-| ?[,.:]| on | at |\Z)(?<!24h)(?<!\b\dh)|am|pm"
        r"|in the (?:morning|afternoon|evening)"
        r"|at night)?"
        r"(?<! )|(?:noon|midday)(?! (?:meal|nap|rest|break|sleep|snooze|siesta))"
        r"|midnight|(?<=until )lunch(?:time)|(?<=to )lunchtime"
    )
    for match in sheet.find(pattern):
        text, (start, end) = match[0], match.span()
        if len(text) == 4 and text.isdigit() and not sheet.before(start, r"at|from|to|until|by|-|\w+day"):
            continue
        is_plain = match["half"] or match["part"] or re.search(r"[:h]|oclock|\d{4}", text)
        if match["h"] and not (is_plain or _is_a_pointed_time(sheet, match)):
            ranged = sheet.before(start, r"between|from") and sheet.after(end, r"(?:and|to|-) ?\d\d?(?::\d\d)? ?[ap]m")
            cued = sheet.before(
                start,
                r"before|after|by|until|past|(?:earlier|later) than|at"
                r"|(?:at|until|by|finish\w*|ends?|done|up|start\w*|back) (?:around"
                r"|about)|(?:arriv|leav|land|depart)\w*(?: by \w+)? (?:around|about)"
                r"|(?:be|get) (?:back|home|there|ready|done|finished) for|bed ?time(?: is|:)?(?: around| about)?",
            )
            ends = sheet.after(
                end,
                r"(?:[,;!?\n)]|\.(?!\d)|\Z|and|or|please|each|every|on|so|but|in the|at|daily|we|i|as|because"
                r"|with|from|for|no|not|nothing|[a-z]{3,6}day|sharp|latest|tops)",
            )
            dated = (
                sheet.before(start, r"(?:\d|st|nd|rd|th) until|look at|aged?")
                or re.search(r"\b\d\d?\. until \Z", sheet.low[:start])  # "16. until 18. April"
                or int(match["h"]) > 24
                or sheet.after(end, r"(?:and|or) \d+ [a-z]{3}")
            )
            if not ranged and (not cued or not ends or dated):
                continue
        is_noon = re.search(r"lunch|\bnoon|midday", text)
        written = read_clock("noon" if is_noon else re.sub(r"half (?=\d)", "half past ", text))
        if written is None:
            raise InputError(f'"{sheet.quote((start, end))}" is not a time of day.')
        time = dt.time(*divmod(min(max(written.minute, 0), 1439), 60))
        if moments and sheet.joins(moments[-1].span[1], start, "and|to|-|until") and not moments[-1].until:
            first = moments.pop()
            early = later(first.time) if first.bare and later(first.time) < time else first.time
            moments.append(Moment(early, (first.span[0], end), until=time if time > early else later(time)))
        else:
            moments.append(Moment(time, (start, end), bare=not written.settled))
        sheet.take(match)
    return moments


def _is_a_pointed_time(sheet: Sheet, match: re.Match[str]) -> bool:
    """ "Sunday 18.24" and "lands 9.15". The minutes are no month, and there are no more figures."""
    if not match["m"] or int(match["h"]) > 23 or 0 < int(match["m"]) <= 12 or int(match["m"]) > 59:
        return False
    if match["m"] in ("00", "30") and (
        sheet.after(match.end(), r"- ?\d\d?\.[03]0") or sheet.before(match.start(), r"\d\.[03]0 ?-")
    ):
        return True
    lead = rf"(?:{WEEKDAY}),?|{ARRIVES}|leav\w+|depart\w*|at|flight|train|ferry"
    return bool(sheet.before(match.start(), lead)) and not sheet.after(match.end(), r"[./]\d+|km|miles?|hours?")


def later(time: dt.time) -> dt.time:
    return time.replace(hour=time.hour % 12 + 12)


def shifted(time: dt.time, minutes: int) -> dt.time:
    """That much later, or earlier, within the same day."""
    return dt.time(*divmod(min(max(time.hour * 60 + time.minute + minutes, 0), 1439), 60))
