"""Opening hours in prose, turned into OpenStreetMap syntax where they have one clear reading."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from triflow_graph.domain.clock import DAY, clock_text
from triflow_graph.domain.hours import is_readable
from triflow_graph.tools.importers.hours.tokens import (
    HOLIDAY,
    WEEK,
    Closed,
    DaysOpen,
    HoursGroup,
    OpenSpell,
    OpenTimes,
    UnclearHoursError,
    clauses,
)

_LONGEST_TEXT = 1000
_DAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su", "PH")
_SHUT_FOR_WORKS = re.compile(
    r"(?:temporarily|currently) closed (?:for|due to) (?:\w+ )?(?:renovat|repair|construct|restor)"
)
_SHUT = re.compile(
    r"(?:(?:temporarily|permanently|currently) )?(?:closed|off|suspended|not open(?: to the public)?)"
    r"(?: (?:temporarily|permanently|until further notice|for (?:renovation|repair|maintenance)s?))?\.?"
)


class Hours(NamedTuple):
    expression: str
    last_entry_minutes: int  # the earliest, where it differs by day or season
    longest_minutes: int  # of any one opening


class _Rule(NamedTuple):
    dates: str
    days: frozenset[int]
    times: OpenTimes | None  # None is closed


def says_shut(text: str) -> bool:
    """Whether the hours are only "Temporarily closed" or the like."""
    said = text.strip(' "').lower()
    return bool(_SHUT.fullmatch(said) or _SHUT_FOR_WORKS.match(said))


@lru_cache(maxsize=1 << 12)
def read_hours(text: str, *, formal: bool = False) -> Hours | None:
    """None unless every word is understood. `formal` text has a 24-hour clock and month/day dates."""
    if len(text) > _LONGEST_TEXT:
        return None
    if says_shut(text):
        return Hours("off", 0, 0)
    try:
        rules = list(_rules(text.strip(), formal))
        opened = [rule.times for rule in rules if rule.times]
        expression = _expression(rules)
    except UnclearHoursError:
        return None
    if not opened or not is_readable(expression):
        return None
    longest = max(end - start for times in opened for start, end in times.spans)
    return Hours(expression, max(times.last_entry for times in opened), longest)


def read_days(text: str) -> frozenset[int] | None:
    """The days of "Mon-Fri, Sun" or "daily except Sat", from Monday as 0. None if there is more to the text."""
    try:
        groups = [group for clause in clauses(text[:_LONGEST_TEXT], formal=False) for group in clause]
        closures = _take_closures(groups)
    except UnclearHoursError:
        return None
    whens = [group for group in groups if isinstance(group, DaysOpen)]
    if len(whens) < len(groups) or any(when.dates for when in (*whens, *closures)) or not (whens or closures):
        return None
    days = frozenset(day for when in whens for day in when.days) or WEEK
    return days.difference(*(when.days for when in closures))


def _rules(text: str, formal: bool) -> Iterator[_Rule]:
    season = ""
    for groups in clauses(text, formal=formal):
        for when in _take_closures(groups):
            # "Closed Mondays, Dec 25" lists two closures; with a season it may as well be one.
            if when.days and not all(map(_is_one_day, when.dates)):
                raise UnclearHoursError(text)
            yield from [_Rule("", frozenset(when.days), None)] * bool(when.days)
            yield from (_Rule(dates, WEEK, None) for dates in when.dates)
        for when, times in _pairs(groups):
            if when.days and any(map(_is_one_day, when.dates)):
                raise UnclearHoursError(text)
            dates = ",".join(when.dates) or season
            if isinstance(groups[0], DaysOpen) and groups[0].dates:
                season = dates  # a season that heads its hours holds until the next
            yield _Rule(dates, frozenset(when.days or WEEK), times)


def _is_one_day(dates: str) -> bool:
    return " " in dates and "-" not in dates


def _take_closures(groups: list[HoursGroup]) -> list[DaysOpen]:
    """Removes each "closed Monday" and "Monday closed"."""
    closures = []
    while (at := next((i for i, group in enumerate(groups) if isinstance(group, Closed)), None)) is not None:
        before, after = groups[at - 1] if at else None, groups[at + 1] if at + 1 < len(groups) else None
        if isinstance(after, DaysOpen) and not after.after_comma:
            # In "closed M, W-F 10-17" nothing says where the closed days end.
            if isinstance(next(iter(groups[at + 2 :]), None), OpenTimes) and not isinstance(before, DaysOpen):
                raise UnclearHoursError
            closures.append(after)
            del groups[at : at + 2]
        elif isinstance(before, DaysOpen) and not groups[at].after_comma:
            closures.append(before)
            del groups[at - 1 : at + 1]
        else:
            raise UnclearHoursError
    return closures


def _pairs(groups: list[HoursGroup]) -> Iterator[tuple[DaysOpen, OpenTimes]]:
    """Days come before their times throughout a clause, or after them throughout."""
    whens = [group for group in groups if isinstance(group, DaysOpen)]
    times = [group for group in groups if isinstance(group, OpenTimes)]
    if any(type(a) is type(b) for a, b in pairwise(groups)):
        raise UnclearHoursError
    if len(whens) == 2 and len(times) == 1 and not (whens[0].days and whens[1].days):
        whens = [DaysOpen(whens[0].days | whens[1].days, whens[0].dates + whens[1].dates)]
    elif len(times) == len(whens) + 1 and all(when.after_comma for when in whens):
        whens.insert(0, DaysOpen())  # "10-17, Th 10-21"
    elif len(times) != len(whens) or (
        len(times) > 1 and isinstance(groups[0], OpenTimes) and any(when.after_comma for when in whens)
    ):
        raise UnclearHoursError
    return zip(whens, times, strict=True)


def _expression(rules: list[_Rule]) -> str:
    seasons: dict[str, list[_Rule]] = {"": []}
    for rule in rules:
        if rule.times:
            seasons.setdefault(rule.dates, []).append(rule)
    parts = [f"{dates} {part}" for dates, of_season in seasons.items() for part in _week(of_season)]
    parts += [f"{rule.dates} {_days_text(rule.days)} off" for rule in rules if rule.times is None]
    expression = "; ".join(" ".join(part.split()) for part in parts)
    return "24/7" if expression == "00:00-24:00" else expression


def _week(rules: list[_Rule]) -> Iterator[str]:
    """Times that do not meet add up, as lunch and dinner do. Where they meet, the rule for fewer days wins."""
    table: dict[int, list[tuple[OpenSpell, frozenset[int]]]] = {}
    for rule in sorted(rules, key=lambda rule: -len(rule.days)):
        for day in rule.days:
            for span in rule.times.spans if rule.times else ():
                held = table.setdefault(day, [])
                met = [(other, days) for other, days in held if other[0] < span[1] and span[0] < other[1]]
                if any(other != span and not rule.days < days for other, days in met):
                    raise UnclearHoursError
                table[day] = [*(entry for entry in held if entry not in met), (span, rule.days)]
    alike: dict[str, set[int]] = {}
    for day, entries in sorted(table.items()):
        spans = sorted(span for span, _ in entries)
        text = ",".join(f"{clock_text(start)}-{clock_text(end if end == DAY else end % DAY)}" for start, end in spans)
        alike.setdefault(text, set()).add(day)
    for text, days in sorted(alike.items(), key=lambda pair: HOLIDAY in pair[1]):
        yield f"{_days_text(frozenset(days))} {text}"


def _days_text(days: frozenset[int]) -> str:
    if days >= WEEK:
        return ""
    runs = [[day for _, day in run] for _, run in groupby(enumerate(sorted(days & WEEK)), lambda p: p[1] - p[0])]
    names = [_DAYS[run[0]] + (f"-{_DAYS[run[-1]]}" if len(run) > 1 else "") for run in runs]
    return ",".join([*names, *["PH"] * (HOLIDAY in days)])
