"""Clock times as itineraries write them: 9am, 09:00-11:30, 9-11am, 14h30, 1430, noon."""

import re
from typing import NamedTuple

from triflow_graph.domain.clock import DAY
from triflow_graph.text.clock import NOON, read_clock
from triflow_graph.text.numbers import CARDINAL, small_number

DAYBREAK, EVENING = 7 * 60, 16 * 60
_HALF = r"[ap]\.? ?m\b\.?"
_HOUR_WORD = "(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_CLOCK = (
    r"(?:(?:(?:half past|half|quarter past|quarter to) \d\d?|[012]?\d[0-5][05]h?|\d\d?(?:[:.h]\d\d(?::\d\d)?|h\b)?)"
    rf"(?: ?(?:{_HALF}|uhr\b|hrs\b|o'?clock\b|(?<=:\d\d) ?h\b))?|noon|midnight|(?<=\bat ){_HOUR_WORD})"
    r"(?:[- ]?ish)?(?:\+\d\b)?"
)
_TIMES = re.compile(
    rf"(?<![\w:.,€$£¥/+])(?:(?:at )?(?:around|about) |(?:at|from|by) |[@~] ?)?"
    rf"({_CLOCK})(?: ?(?:-|to|until|till) ?({_CLOCK}))?"
    r"(?![\w€$£%/]|[.,:]\d)",
    re.IGNORECASE,
)
_NOT_A_STOP_TIME = re.compile(r"\b(?:open\w*|clos\w+|until|till|hours|before|daily|entry)\W{0,3}$", re.IGNORECASE)
_A_QUANTITY = re.compile(r" ?(?:km|mi|min|hours?|eur|usd|gbp|chf|dollars?|stars?|[€$£])", re.IGNORECASE)
_AFTER_AN_HOUR = re.compile(
    r" ?(?:$|[,.;)?!]|[/(-](?!\d))| (?:then|and(?! a half)|but|if|at|for|before|after|when|with|outside|or so|sharp"
    r"|onwards?|the|we|you|i|go|head|to(?! \d)|in the|is|was|works|probably|maybe|tonight|on the dot)\b"
)
_COUNTED = re.compile(r"\S| (?:[^a-z&]|of\b|and a half|(?:\w+ )?(?:\w{3,}s|street|st|road|rd|avenue|ave|rue|m|ft)\b)")
_OF_A_NUMBER = re.compile(
    r"\b(?:tickets?|costs?|prices?|fees?|fares?|paid|pay|spend|table|rooms?|kids|children|aged?s?|group|mains|are|were"
    r"|takes?|built|dat(?:es|ing))\b[^,.;]*$|: $",
    re.IGNORECASE,
)
_WHOLE_CLOCK = re.compile(r"(?<![\d:.])(?:1[3-9]|2[0-3]):[0-5]\d")
_TIME_LIKE = re.compile(
    rf"^\W{{0,2}}(?:\d+[:;.h']\w?\d|\d{{3,4}}\b|\d+ ?{_HALF})|\bat (?:\d+[:.]\d|\d+ ?{_HALF}|(?:{CARDINAL})\b(?! of))"
    r"|\b(?:o'?clock|half past|quarter (?:past|to))\b",
    re.IGNORECASE,
)
_HOURS_AND_MINUTES = re.compile(r"\( ?(\d) ?(?:h|hrs?|hours?|:) ?([0-5]\d)(?::00| ?m\w*)? ?\)", re.IGNORECASE)
_LENGTH = re.compile(
    r"(?:\(|\bfor |, | - |~) ?(?:(?:about|approx\.?|around|~) ?)?(\d{1,3}(?:\.\d)?)(?: ?- ?[\d.]+)? ?"
    r"(?:(h|hrs?|hours?)|min(?:ute)?s?)\b(?![ -]*(?:walk|drive|ride|by|from|away|on foot|before|early|to)\b)",
    re.IGNORECASE,
)


class PlanTime(NamedTuple):
    """`sure` is false for a time such as 2:30, which may be in either half of the day."""

    minute: int
    sure: bool
    marked: bool  # written as only a time can be


class Times(NamedTuple):
    at: tuple[int, int]  # where in the text
    start: PlanTime
    end: PlanTime | None

    def cut_from(self, text: str) -> str:
        return f"{text[: self.at[0]]} {text[self.at[1] :]}".replace("( )", "")

    def minutes(self, not_before: int = DAYBREAK) -> tuple[int, int | None]:
        """`not_before` settles an open half of the day. Only an evening can make 10:30 into 22:30."""
        start, end = self.start.minute, self.end.minute if self.end else None
        if not self.start.sure:
            if self.end and self.end.sure:
                start += NOON * (start + NOON <= self.end.minute)
            else:
                start += NOON * (start < not_before and (start < 10 * 60 or not_before >= EVENING))
        if end is not None and self.end and end < start:
            if not self.end.sure and end + NOON > start:
                end += NOON
            elif end <= 6 * 60 or start >= 18 * 60:
                end += DAY
        return start, end


def _clock(text: str) -> PlanTime | None:
    """A timetable's "+1" is the next day."""
    time, _, days_later = text.partition("+")
    time = re.sub(r"(?i)[- ]?ish$|'", "", time)
    time = str(small_number(time.lower())) if re.fullmatch(_HOUR_WORD, time, re.IGNORECASE) else time
    written = read_clock(re.sub(r"(?i)^half (?=\d)", "half past ", time))
    if written is None:
        return None
    marked = written.has_half or ":" in time or bool(re.search(r"(?i)uhr|clock|past|quarter|ish", text))
    is_military = bool(re.fullmatch(r"\d{4}", time))
    return PlanTime(int(days_later or 0) * DAY + written.minute, written.settled or is_military, marked)


def find_times(text: str) -> list[Times]:
    """A form that could be a price or a length, such as 9.30 or 9-11, counts only at the start."""
    found = []
    for match in _TIMES.finditer(text):
        start, end = _clock(match[1]), _clock(match[2]) if match[2] else None
        if start is None or (match[2] and end is None) or _NOT_A_STOP_TIME.search(text[: match.start()][-14:]):
            continue
        is_bare_hour = not end and bool(re.fullmatch(rf"\d{{1,3}}|{_HOUR_WORD}", match[1], re.IGNORECASE))
        leads = not text[: match.start()].strip("([ ") or match[0].lower().startswith("at ")
        is_plausible = (leads and not is_bare_hour) or _is_told_as_a_time(match, text)
        if start.marked or (end and end.marked) or (is_plausible and not _A_QUANTITY.match(text, match.end())):
            found.append(Times(match.span(), start, end))
    return found


def _is_told_as_a_time(match: re.Match[str], text: str) -> bool:
    """As "around 11" and "at 4 if you can" are, and "at 4 Main Street" and "tickets are about 12" are not."""
    lead, before = match[0].lower().partition(" ")[0], text[max(0, match.start() - 30) : match.start()]
    ends_there = bool(_AFTER_AN_HOUR.match(text, match.end()))
    if lead == "at":
        return ends_there or (match[1].isdigit() and not _COUNTED.match(text, match.end()))
    if not ends_there or (match[1].isdigit() and int(match[1]) > 12):
        return False
    is_too_many_for_a_party = before.endswith(" for ") and match[0] in ("10", "11", "12")
    is_led_to = lead in ("around", "about", "by", "from") and not match[2]
    return (is_led_to or is_too_many_for_a_party) and not _OF_A_NUMBER.search(before)


def opens_with_a_time(text: str) -> bool:
    """As the entries of a timetable do."""
    times = find_times(text[:40])
    return bool(times) and times[0].at[0] <= 1


def seems_timed(text: str) -> bool:
    """Whether the text tries to give a time, whether or not it can be read."""
    found = _TIME_LIKE.search(text)
    if found is None or _NOT_A_STOP_TIME.search(text[: found.start()][-14:]):
        return False
    return not re.match(rf"[\W\d]*\d{_A_QUANTITY.pattern}", text, re.IGNORECASE)


def uses_24_hours(text: str) -> bool:
    return bool(_WHOLE_CLOCK.search(text))


def stated_length(text: str) -> int | None:
    """The minutes of "(2 hours)", or the least of "for 2-3 hours"."""
    if exact := _HOURS_AND_MINUTES.search(text):
        return 60 * int(exact[1]) + int(exact[2]) or None
    found = _LENGTH.search(text)
    return round(float(found[1]) * (60 if found[2] else 1)) or None if found else None


def read_times(text: str) -> tuple[int | None, int | None]:
    """The start and end in a field that holds only times, on the 24-hour clock unless it says am or pm."""
    found = find_times(re.sub(r"\s*[–—~]\s*", "-", text))
    if not found:
        return None, None
    start, end = found[0].start, found[0].end
    if re.search(_HALF, text, re.IGNORECASE):
        return found[0].minutes()
    return Times((0, 0), start._replace(sure=True), end and end._replace(sure=True)).minutes()
