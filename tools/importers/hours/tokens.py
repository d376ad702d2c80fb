"""The words of opening hours as people write them, grouped into days and dates, times, and closures."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from triflow_graph.domain.clock import DAY
from triflow_graph.text.calendar import MONTH, MONTHS
from triflow_graph.text.clock import read_clock

HOLIDAY = 7  # counted as an eighth day of the week
WEEK = frozenset(range(7))
OpenSpell = tuple[int, int]

_DAY_NAMES = (
    "mondays?|mon|mo|m",
    "tuesdays?|tues|tue|tu|di",
    "wednesdays?|weds|wed|we|w|mi",
    "thursdays?|thurs|thur|thu|th|do",
    "fridays?|fri|fr|f",
    "saturdays?|sat|sa",
    "sundays?|sun|su|so",
)
_MONTH = rf"(?:{MONTH})\b\.?"
_DAY_OF_MONTH = r"\d{1,2}(?:st|nd|rd|th)?(?![\w:]|\.\d| ?[ap]m\b)"
_DATE = rf"(?:{_MONTH} ?{_DAY_OF_MONTH}|{_DAY_OF_MONTH} {_MONTH}|{_MONTH}|\d\d?/\d\d?(?![\d/]))"
_WEEKDAY = rf"(?:{'|'.join(_DAY_NAMES)})\b"
_TO = r" ?(?:-|\bto\b|\bthrough\b|\bthru\b|\buntil\b|\btill?\b) ?"
_CLOCK = r"(?:(?:12 ?)?(?:noon|midnight)|\d\d?(?:[:.]\d\d(?::00)?|h(?:\d\d)?)?(?: ?[ap]m\b)?)"
_TOKEN = re.compile(
    "|".join(
        (
            r"(?P<always>24/7|24 ?(?:hours|hrs?|h)\b(?: (?:a|per) day)?|all day|always open|around the clock)",
            r"(?P<last>(?:last (?:admission|entry|entrance|ticket)s?|(?:admission|entry|ticket sales?) (?:ends?|stops?"
            r"|closes?))(?: is)?(?: at|:)? "
            rf"(?:(?P<lead>\d{{1,3}}) ?(?P<unit>min|h)\w* before clos\w+|(?P<door>{_CLOCK})))",
            rf"(?P<dates>(?P<first>{_DATE})(?:{_TO}(?P<final>{_DATE}))?)",
            rf"(?P<span>(?P<opens>{_CLOCK}){_TO}(?P<closes>{_CLOCK}))(?!\d)",
            rf"(?P<days>(?P<since>{_WEEKDAY})(?:\.?{_TO}(?P<till>{_WEEKDAY}))?)\.?",
            r"(?P<week>daily|every ?day|(?:7|seven) days(?: a week)?|nightly|täglich)\b",
            r"(?P<weekdays>weekdays?)\b|(?P<weekends>weekends?)\b",
            r"(?P<holidays>(?:public |major |bank )?holidays?)\b",
            r"(?P<closed>closed(?: all day)?|geschlossen|except|not open)\b",
            r"(?P<stop>[;|\n]|\.(?= |$))|(?P<comma>[,(])",
            r"(?P<filler>(?:opening|opens?|hours|from|at|on|and|only|for|every|all year(?: round)?|year[- ]round"
            r"|breakfast|brunch|lunch|dinner|uhr)\b|[ :&/)])",
        )
    )
)


class UnclearHoursError(ValueError):
    """The words allow no single reading."""


@dataclass
class DaysOpen:
    """`dates` are in OpenStreetMap syntax. Either part may be empty, which means all."""

    days: set[int] = field(default_factory=set)
    dates: list[str] = field(default_factory=list)
    after_comma: bool = False


@dataclass
class OpenTimes:
    spans: list[OpenSpell] = field(default_factory=list)
    last_entry: int = 0
    after_comma: bool = False


@dataclass
class Closed:
    after_comma: bool = False


HoursGroup = DaysOpen | OpenTimes | Closed


def clauses(text: str, *, formal: bool) -> Iterator[list[HoursGroup]]:
    """The groups between full stops and semicolons. Raises UnclearHoursError at a word it does not know."""
    text = re.sub(r"[^\S\n]+", " ", re.sub("[\u2010-\u2015\u2212~]", "-", text.lower()))
    text = re.sub(r"(?<=[\d ])([ap])\.m\b\.?", r"\1m", text)
    full_clock = formal or bool(re.search(r"(?<![\d:./h])(?:0\d|1[3-9]|2[0-4])(?:[:.]\d\d|h\d|(?<=-\d\d)\b)", text))
    groups: list[HoursGroup] = []
    position, comma = 0, False
    while position < len(text):
        token = _TOKEN.match(text, position)
        if token is None:
            raise UnclearHoursError(text[position:])
        position = token.end()
        if token["stop"]:
            yield groups
            groups, comma = [], False
        elif token["comma"]:
            comma = True
        elif not token["filler"]:
            _add(groups, token, comma, full_clock=full_clock, formal=formal)
            comma = False
    yield groups


def _add(groups: list[HoursGroup], token: re.Match[str], comma: bool, *, full_clock: bool, formal: bool) -> None:
    latest = groups[-1] if groups else None
    if token["closed"]:
        groups.append(Closed(comma))
    elif token["last"]:
        times = next((group for group in reversed(groups) if isinstance(group, OpenTimes)), None)
        if times is None:
            raise UnclearHoursError(token[0])
        times.last_entry = max(times.last_entry, _last_entry(token, times.spans[-1]))
    elif token["span"] or token["always"]:
        if not isinstance(latest, OpenTimes):
            groups.append(latest := OpenTimes(after_comma=comma))
        latest.spans.append((0, DAY) if token["always"] else _span(token["opens"], token["closes"], full_clock))
    else:
        if not isinstance(latest, DaysOpen):
            groups.append(latest := DaysOpen(after_comma=comma))
        if token["dates"]:
            latest.dates.append(_dates(token["first"], token["final"], formal))
        else:
            latest.days |= _days(token)


def _days(token: re.Match[str]) -> frozenset[int]:
    if not token["days"]:
        named = {"week": WEEK, "weekdays": WEEK - {5, 6}, "weekends": frozenset({5, 6})}
        return next((days for name, days in named.items() if token[name]), frozenset({HOLIDAY}))
    first, last = (
        next(day for day, names in enumerate(_DAY_NAMES) if re.fullmatch(names, word))
        for word in (token["since"], token["till"] or token["since"])
    )
    return frozenset((first + step) % 7 for step in range((last - first) % 7 + 1))


def _dates(first: str, final: str | None, month_first: bool) -> str:
    ends = [_date(text, month_first) for text in (first, final) if text]
    if not any(day for _, day in ends):
        return "-".join(MONTHS[month - 1].title() for month, _ in ends)
    unsaid = (1, calendar.monthrange(2001, ends[-1][0])[1])
    return "-".join(f"{MONTHS[month - 1].title()} {day or unsaid[i]:02d}" for i, (month, day) in enumerate(ends))


def _date(text: str, month_first: bool) -> tuple[int, int | None]:
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    if name := re.search("[a-z]{3}", re.sub(r"\d+(?:st|nd|rd|th)", "", text)):
        numbers.insert(0, MONTHS.index(name[0]) + 1)
    elif not month_first:
        raise UnclearHoursError(text)
    month, day = numbers[0], numbers[1] if len(numbers) > 1 else None
    if not 1 <= month <= 12 or (day is not None and not 1 <= day <= calendar.monthrange(2000, month)[1]):
        raise UnclearHoursError(text)
    return month, day


def _clock(text: str) -> tuple[int, bool]:
    """The minute of the day, and whether the text says which half of the day it is in."""
    clock = read_clock(text)
    if clock is None or clock.minute > DAY:
        raise UnclearHoursError(text)
    if text.endswith("midnight"):
        return 0, True
    # Signs pad the hours of a 12-hour clock too, so only the hour itself can settle it.
    return clock.minute, clock.has_half or not 0 < clock.minute // 60 <= 12


def _span(opens: str, closes: str, full_clock: bool) -> OpenSpell:
    (start, start_sure), (end, end_sure) = _clock(opens), _clock(closes)
    worded = any(text.endswith(("m", "noon", "night")) for text in (opens, closes))
    if worded and not start_sure:  # "5-10pm", "11-2pm"
        if end < 420:
            raise UnclearHoursError(opens)  # "9-2am" may begin in the morning or at night
        start = min(start % 720, start % 720 + 720, key=lambda minute: (end - minute - 1) % DAY)
    elif worded and not end_sure:
        end = min(end % 720, end % 720 + 720, key=lambda minute: (minute - start - 1) % DAY)
        if start < 720 and end < 720:
            raise UnclearHoursError(closes)  # "7am-10"
    elif not (full_clock or start_sure or end_sure):
        if 420 <= start < 780 and 180 <= end <= start:  # "9-5"
            end += 720
        elif start < min(end, 300) and end < 720:  # "1-6"
            start, end = start + 720, end + 720
        elif not (start >= 480 and end >= 720):
            raise UnclearHoursError(f"{opens}-{closes}")  # "6-10"
    if start == DAY or (start == end and start):
        raise UnclearHoursError(f"{opens}-{closes}")
    return start, end if end > start else end + DAY


def _last_entry(token: re.Match[str], span: OpenSpell) -> int:
    if token["lead"]:
        return int(token["lead"]) * (60 if token["unit"] == "h" else 1)
    door, sure = _clock(token["door"])
    readings = [minute for minute in (door, door + DAY, *[door + 720] * (not sure)) if span[0] <= minute <= span[1]]
    if not readings:
        if door > span[1]:
            return 0  # a door that shuts after closing time limits nothing
        raise UnclearHoursError(token[0])
    return span[1] - readings[0]
