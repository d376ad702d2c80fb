"""The dates of a month or a season, or of a part of one: "late May", "the first ten days of spring"."""

import calendar
import datetime as dt
import re

from triflow_graph.text.calendar import MONTH, MONTHS

SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_FIRST, _LAST = r"1st|opening|earl(?:y|ier)|initial", r"last|final|closing|lat(?:e|er|ter)"
_SO_MANY_DAYS = rf"(?:{_FIRST}|{_LAST}) (?:\d\d? days|[23] weeks|fortnight)"
PART = (
    rf"(?:the )?(?P<part>{_SO_MANY_DAYS}"
    rf"|(?:{_FIRST}|2nd|middle|{_LAST}) (?:half|part|portion|3rd|stretch|(?:few )?days)"
    r"|early|begin(?:ning)?|start|mid(?:dle)?|late|(?:tail[- ]|back )?end(?:ing)?|close)"
    r"(?:[- ](?:to|or)[- ](?P<to>mid|late))?(?: of|(?:(?<=late)|(?<=early))(?: on)? in)?[- ]?"
)
STRETCH = (
    rf"(?:{PART})?(?:(?P<which>this|next|the|this coming) )?(?P<name>{MONTH}|{'|'.join(SEASONS)}"
    r"|(?:(?<=this )|(?<=next ))(?:month|year))(?:time)?(?:,? (?:of )?(?P<year>20\d\d)| (?P<of>this|next) year)?"
)
Dates = tuple[dt.date, dt.date]  # both ends are included


def dates_of_stretch(match: re.Match[str], today: dt.date, part: re.Match[str] | None = None) -> Dates:
    """The next such stretch that has not ended, unless a year is given. `part` is a match of PART that stands apart."""
    name, is_next = match["name"], match["which"] == "next"

    def dates(year: int, month: int, months: int) -> Dates:
        return part_of(whole_months(year, month, months), part or match)

    if name == "year":
        return dates(today.year + is_next, 1, 12)
    if name == "month":
        return dates(today.year, today.month + is_next, 1)
    month, months = (SEASONS[name], 3) if name in SEASONS else (MONTHS.index(name[:3]) + 1, 1)
    if match["year"] or match["of"]:
        return dates(int(match["year"] or today.year + (match["of"] == "next")), month, months)
    stretches = (dates(today.year + ahead, month, months) for ahead in (-1, 0, 1))
    return next(one for one in stretches if one[0 if is_next else 1] > today or one[0].year > today.year)


def whole_months(year: int, month: int, months: int) -> Dates:
    year_of, month_of = divmod(year * 12 + month - 1, 12)
    first = dt.date(year_of, month_of + 1, 1)
    year_of, month_of = divmod(year * 12 + month + months - 2, 12)
    return first, dt.date(year_of, month_of + 1, calendar.monthrange(year_of, month_of + 1)[1])


def part_of(whole: Dates, said: re.Match[str]) -> Dates:
    """For a match of PART."""
    if not said["part"]:
        return whole
    days = (whole[1] - whole[0]).days + 1
    skipped, end = _days_of(said["part"], days)
    if said["to"]:
        end = _days_of(said["to"], days)[1]
    return whole[0] + dt.timedelta(skipped), whole[0] + dt.timedelta(end - 1)


def _days_of(part: str, days: int) -> tuple[int, int]:
    """How many of so many days come before the part, and how many have passed at its end."""
    is_first = bool(re.match(rf"{_FIRST}|begin|start", part))
    if re.fullmatch(_SO_MANY_DAYS, part):
        count = 14 if "fortnight" in part else int(part.split()[1]) * (7 if "weeks" in part else 1)
        count = min(max(count, 1), days)
        return (0, count) if is_first else (days - count, days)
    if part.startswith("mid") or part == "2nd 3rd":
        return days // 3, 2 * days // 3
    if "half" in part or part in ("latter part", "2nd part"):
        return (0, days // 2) if is_first else (days // 2, days)
    return (0, days // 3) if is_first else (2 * days // 3, days)
