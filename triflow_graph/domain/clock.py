"""Times of day as minutes after local midnight, and their way back to real instants."""

import datetime as dt
from zoneinfo import ZoneInfo

DAY = 24 * 60
DUSK = 18 * 60
CHILDREN_TIRE = 20 * 60 + 45  # when a young child's last visit should be over
END_OF_THE_NIGHT = 6 * 60
TOO_LATE_FOR_BED = 5 * 60  # whoever arrives before this wants a room for what is left of the night


def minute_of(moment: dt.time | dt.datetime) -> int:
    return moment.hour * 60 + moment.minute


def clock_text(minute: int) -> str:
    return "24:00" if minute == DAY else f"{minute // 60 % 24:02d}:{minute % 60:02d}"


def day_text(date: dt.date) -> str:
    return f"{date:%A} {date.day} {date:%B}"


def instant(date: dt.date, minute: int, zone: str | None) -> dt.datetime:
    """The wall-clock time `minute` after `date` began, with a fixed offset if the zone is known.

    A fixed offset makes subtraction give elapsed time across a clock change.
    """
    wall = dt.datetime(date.year, date.month, date.day) + dt.timedelta(minutes=minute)
    return wall if zone is None else in_zone(wall.replace(tzinfo=ZoneInfo(zone)), zone)


def in_zone(moment: dt.datetime, zone: str) -> dt.datetime:
    local = moment.astimezone(dt.UTC).astimezone(ZoneInfo(zone))
    return local.replace(tzinfo=dt.timezone(local.utcoffset() or dt.timedelta()), fold=0)


def wall_minute(moment: dt.datetime, date: dt.date) -> int:
    """What the local clock shows at `moment`, counted from the start of `date`."""
    return (moment.date() - date).days * DAY + minute_of(moment)


def minutes_between(start: dt.datetime, end: dt.datetime) -> int:
    """Elapsed minutes; by the wall clock when either zone is unknown."""
    if start.tzinfo is None or end.tzinfo is None:
        start, end = start.replace(tzinfo=None), end.replace(tzinfo=None)
    return round((end - start).total_seconds() / 60)
