"""Clock times as people write them. Each reader finds where a time stands; this says what it means."""

import re
from typing import NamedTuple

NOON, MIDNIGHT = 12 * 60, 24 * 60

_NAMED = {"noon": NOON, "midday": NOON, "midnight": MIDNIGHT}
_FRACTIONS = {"half past": 30, "quarter past": 15, "quarter to": -15}
_CLOCK = re.compile(
    rf"(?:12 ?)?(?P<named>{'|'.join(_NAMED)})"
    rf"|(?:(?P<fraction>{'|'.join(_FRACTIONS)}) )?(?P<hour>\d\d?)"
    r"(?:(?P<mark>[:.h])?(?P<minute>\d\d)(?::\d\d(?:\.\d+)?)?)?(?: ?oclock)? ?"
    r"(?:(?P<am>a\.? ?m?\.?|in the morning)|(?P<pm>p\.? ?m?\.?|in the (?:afternoon|evening)|at night))?"
    r" ?(?P<unit>h|hrs|uhr)?"
)


class ClockTime(NamedTuple):
    """`minute` counts from midnight. A bare "2:30" is taken as it stands, and is not `settled`."""

    minute: int
    has_half: bool  # am, pm, noon or midnight
    has_minutes: bool
    settled: bool  # it can be in only one half of the day


def read_clock(text: str) -> ClockTime | None:
    """Reads 9, 09:30, 9.30pm, 14h30, 1430, 9 Uhr, half past 9 and noon. None if no clock shows it."""
    found = _CLOCK.fullmatch(text.strip().lower())
    if found is None:
        return None
    if found["named"]:
        return ClockTime(_NAMED[found["named"]], has_half=True, has_minutes=False, settled=True)
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if hour > 24 or minute > 59 or (found["am"] and hour > 12):
        return None
    has_half = bool(found["am"] or found["pm"])
    is_24_hour = hour >= 12 or found["hour"].startswith("0") or found["mark"] == "h" or bool(found["unit"])
    if has_half and hour <= 12:
        hour = hour % 12 + (12 if found["pm"] else 0)
    minute += hour * 60 + _FRACTIONS.get(found["fraction"], 0)
    return ClockTime(minute, has_half, has_minutes=bool(found["minute"]), settled=has_half or is_24_hour)
