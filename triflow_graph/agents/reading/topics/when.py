"""When a statement says that something happens: on which days, at what time and for how long."""

import datetime as dt
import re
from dataclasses import dataclass, replace
from itertools import pairwise

from triflow_graph.agents.reading.days import StatedDay
from triflow_graph.agents.reading.moments import later
from triflow_graph.agents.reading.sheet import Span
from triflow_graph.agents.reading.statements import TRIP_DAY, TRIP_DAYS, Statement
from triflow_graph.text.calendar import WEEKDAYS
from triflow_graph.text.clock import read_clock

DURATION = (
    r"(?:\d+ ?(?:-|to|or) ?)?(?P<n>\d{1,3}(?:\.\d+)?|half an|(?:a |3 )?quarters? of an|an?(?= )"
    r"|a couple of)[- ]?(?:full |good |spare |free )?"
    r"(?P<unit>min(?:ute)?s?|hours?|hrs?|h)(?P<half> and a half)?"
)
EVERY_DAY = (
    r"(?:each|every|both|all(?: \d)?) (?:days|mornings?|afternoons?|evenings?|nights?)|(?:each|every) ?day|daily"
    r"|once (?:a|per) day"
)
_ON_ARRIVING_OR_LEAVING = (
    r"(?P<first>(?:as soon as|when|right after|the day) (?:we|i) (?:arrive|land|get in)|on arrival)"
    r"|(?:just before|right before|the day|the morning) (?:we|i) (?:leave|fly home|go home)"
)
# These are plain words too, and so are not among the text's days.
_SHORT_WEEKDAY = (
    r"(?<!the )(?<!we )(?<!\bi )(?<!of )(?<!and )(?:sat|wed|mon|(?<=lunch )sun|(?<=dinner )sun)"
    r"(?=\Z| at | \0| with| for)"
)
_THE_SAME_DAY = (
    r"(?:that|the same) (?:day|morning|afternoon|evening|night)|beforehand|(?:before|after) (?:it|that)(?= (?:we|i) )"
    r"|(?:straight|right|directly) after(?:wards)?(?= ?[,.;!]|\Z)|afterwards"
)
_PART = r"(?<!good )(morning|afternoon|evening)s?(?! tea(?:,| and\b))"  # that tea is another item of a list
_PART_IN_OTHER_WORDS = (
    r"(?P<morning>1st thing|forenoon|before (?:lunch|noon)|early(?: on)? in the day|after breakfast|bright and early"
    r"|in the am|(?<=day )am(?! i)"
    r"|early(?= on (?:the )?\w+)|(?:when"
    r"|as soon as) it opens|at opening(?: time)?|until lunch)"
    r"|(?P<afternoon>after lunch|later in the day|in the pm|(?<=day )pm|last thing)"
    r"|(?P<evening>tonight|(?:(?<=day )|(?<=fri )|(?<=sat )|(?<=that )|(?<=at )|(?<=1st )|(?<=last ))nights?"
    r"|1 (?:of the )?nights?(?! (?:in|at|there|only))|after (?:dinner|dark)|at (?:sunset|dusk))"
)
_BARE_HOUR_CUE = (
    r"at|around|about|from|by|(?:starts?|begins|kick[- ]?off|curtain|doors)(?: is)?|usually"
    r"|night,?|(?:\w+day|mon|tue|wed|thu"
    r"|fri|sat|sun"
    r"|dinner|lunch),?"
    r"|(?:tour|slot|entry|class|appointment|show)(?: is)?(?: booked)? for"
)
_NOT_AN_HOUR = (
    r"[.,]?\d+|-?(?:days?|nights?|people|adults|hours?|hrs?|years?|times|km|min\w*|of us|[a-z]+ (?:street|road))"
)
_PART_OF_A_DATE = r"(?:morning|afternoon|evening) of (?P<date>the (?P<day>[12]?\d|3[01])(?:st|nd|rd|th))(?= as )"
_FIGURE = r"\d\d?(?:\.\d\d)?"
_TO = r" ?(?:-|to|until|through) ?"
_BETWEEN_AND = r"(?:(?<=between \d)|(?<=between \d\d)|(?<=between \d\.\d\d)|(?<=between \d\d\.\d\d)) and "
_WEEKEND = (5, 6)
_HALF_DAY, _WHOLE_DAY, _LONGEST_STAY = 240, 420, 540  # minutes
LAST_AFTERNOON_HOUR = 7  # nobody means 7 in the morning by a bare "at 7"


@dataclass(frozen=True)
class When:
    """`spans` are the words that say so."""

    days: list[StatedDay]
    start: dt.time | None
    end: dt.time | None
    part: str | None
    minutes: int | None
    daily: bool
    spans: list[Span]


def minutes_of(duration: re.Match[str]) -> int:
    """For a match of DURATION."""
    if "quarter" in duration["n"]:
        return 45 if duration["n"][0] == "3" else 15
    number = {"half an": 0.5, "an": 1, "a": 1, "a couple of": 2}.get(duration["n"]) or float(duration["n"])
    return round((number + 0.5 * bool(duration["half"])) * (1 if duration["unit"][0] == "m" else 60))


def days_in(statement: Statement) -> list[StatedDay]:
    """Its dates, weekdays and days of the trip. The day that ends a range `closes` it."""
    sheet, days = statement.sheet, list(statement.days)
    start = statement.span[0]
    while found := sheet.left((start, statement.span[1]), TRIP_DAY):
        last = -2 if found["unit"] in ("night", "evening", "dinner") else -1
        days.append(StatedDay(found.span(), nth=last if found["last"] else int(found["number"] or found["nth"] or 1)))
        start = found.end()
    if several := statement.has(TRIP_DAYS):
        days += [StatedDay(several.span(), nth=nth) for nth in _counted(several)]
    if statement.says(rf"(?:{EVERY_DAY})(?: [\w:-]+){{0,4}}? (?:except|apart from|other than|but not)"):
        days = [replace(day, excepted=True) for day in days]
    elif not days and (working := statement.has("weekdays|(?:each|every) weekday|working days")):
        days = [StatedDay(working.span(), weekday=weekday, excepted=True) for weekday in _WEEKEND]
    if not days and (short := statement.has(_SHORT_WEEKDAY)):
        days = [StatedDay(short.span(), weekday=WEEKDAYS.index(short[0]))]
    if not days and (dated := statement.has(_PART_OF_A_DATE)):
        days = [StatedDay(dated.span("date"), day=int(dated["day"]))]
    if not days and (edge := statement.has(_ON_ARRIVING_OR_LEAVING)):
        days = [StatedDay(edge.span(), nth=1 if edge["first"] else -1)]
    if not days and not statement.says(EVERY_DAY):
        days = list(statement.heading)
    if not days and statement.prior and (same := statement.has(_THE_SAME_DAY)):
        days = [replace(day, span=same.span()) for day in days_in(statement.prior)[-1:] if not day.closes]
    return sorted(days, key=lambda day: day.span)


def _counted(several: re.Match[str]) -> list[int]:
    """For a match of TRIP_DAYS: which days of the trip it means."""
    if several["one"]:
        one, other = int(several["one"]), int(several["other"])
        return [one, other] if several["link"] == "and" else list(range(one, other + 1))
    count = int(several["count"]) if several["count"].isdigit() else 2
    if not several["end"]:
        return list(range(1, count + 1))
    last = -2 if several["unit"] in ("nights", "evenings") else -1
    return list(range(last - count + 1, last + 1))


def as_ranges(statement: Statement, days: list[StatedDay]) -> list[StatedDay]:
    """Marks "Tuesday to Thursday" as a range, and "4 and 6 May" as none."""
    sheet, marked = statement.sheet, days[:1]
    for prior, day in pairwise(days):
        if day.excepted or (prior.span == day.span and day.nth):
            marked.append(day)
        elif prior.span == day.span:
            marked.append(replace(day, closes=not sheet.within(day.span, "and")))
        else:
            marked.append(replace(day, closes=sheet.joins(prior.span[1], day.span[0], rf"{_TO}(?:the)?")))
    return marked


def read_when(statement: Statement, *, evening: bool = False) -> When:
    """`evening` says that a bare "at 8" is after noon."""
    days = days_in(statement)
    part = statement.says(_PART) or statement.says(_PART_IN_OTHER_WORDS)
    named_part = part and (part.lastgroup or part[1])
    duration, daily = _duration(statement), statement.says(EVERY_DAY)
    share = statement.has(
        r"(?P<half>half)[- ](?:a[- ]|the )?day|(?:an?|the|1) (?:whole|full|entire) day|all day|(?:most|all"
        r"|the whole) of(?= \0++(?! morning| afternoon| evening))"
    )
    minutes = minutes_of(duration) if duration else (_HALF_DAY if share["half"] else _WHOLE_DAY) if share else None
    own_days = (day.span for day in days if statement.holds(day.span))
    spans = [*own_days, *(found.span() for found in (part, duration, share, daily) if found)]
    start = end = None
    if hours := _hours(statement, spans):
        start, end, span = hours
        spans += [moment.span for moment in statement.moments] if len(statement.moments) > 1 else [span]
        if not statement.sheet.within(span, r"\d* ?[ap]m|0\d|morning") and named_part != "morning":
            start, end = _settled(start, end, evening=evening or named_part == "evening")
    is_daily = bool(daily or (part and part[0].endswith("s") and not (days or part.lastgroup)))
    return When(days, start, end, named_part, minutes, is_daily, spans)


def _duration(statement: Statement) -> re.Match[str] | None:
    """ "At 19 h" is none."""
    said = statement.has(DURATION)
    is_an_hour = said and said["unit"] in ("h", "hrs") and minutes_of(said) > _LONGEST_STAY
    return None if is_an_hour else said


def _hours(statement: Statement, spoken_for: list[Span]) -> tuple[dt.time, dt.time | None, Span] | None:
    """A time or a range. Figures that would be no time elsewhere, as in "9-5", are one here."""
    sheet = statement.sheet
    if statement.moments:
        first, last = statement.moments[0], statement.moments[-1]
        if first.until or last is not first:
            end = first.until or last.time
            return first.time, end if end > first.time else later(end), (first.span[0], last.span[1])
        opening = sheet.before(first.span[0], rf"(?<![\d:.])({_FIGURE})(?:{_TO}| and)")
        if opening and not sheet.is_taken(opening.start()) and (start := _clock(opening[1])):
            start = later(start) if later(start) < first.time else start
            return start, first.time if first.time > start else later(first.time), (opening.start(), first.span[1])
        closing = sheet.after(first.span[1], rf"(?:{_TO}|and )({_FIGURE})(?!\d| of us| people)")
        if (
            closing
            and (closing[0].split()[0] != "and" or sheet.before(first.span[0], "between"))
            and (ends := _clock(closing[1]))
        ):
            return first.time, ends if ends > first.time else later(ends), (first.span[0], closing.end())
        return _with_its_end(statement, first.time, first.span)
    return _bare_hours(statement, spoken_for)


def _bare_hours(statement: Statement, spoken_for: list[Span]) -> tuple[dt.time, dt.time | None, Span] | None:
    sheet, (at, end) = statement.sheet, statement.span
    pattern = rf"(?<![\d.])({_FIGURE})(?:(?:{_TO}|{_BETWEEN_AND})({_FIGURE}))?(?:-?ish)?"
    while bare := sheet.left((at, end), pattern):
        at, start, until = bare.end(), _clock(bare[1]), _clock(bare[2]) if bare[2] else None
        if not start or any(a <= bare.start() < b for a, b in spoken_for) or sheet.after(at, _NOT_AN_HOUR):
            continue
        if until:
            return start, later(until) if until <= start else until, bare.span()
        is_cued = "." in bare[1] or "ish" in bare[0] or sheet.before(bare.start(), _BARE_HOUR_CUE)
        if is_cued and not _opens_an_address(statement, at):
            return _with_its_end(statement, start, bare.span())
    return None


def _with_its_end(statement: Statement, start: dt.time, span: Span) -> tuple[dt.time, dt.time | None, Span]:
    """The bare figure of "starts 10, ends 4"."""
    said = statement.sheet.left((span[1], statement.span[1]), rf"(?:ends?|finish\w*|done|over)(?: at| by)? ({_FIGURE})")
    end = _clock(said[1]) if said and not statement.sheet.after(said.end(), _NOT_AN_HOUR) else None
    if not said or not end:
        return start, None, span
    return start, end if end > start else later(end), (span[0], said.end())


def _opens_an_address(statement: Statement, at: int) -> bool:
    sheet = statement.sheet
    return at + 1 < statement.span[1] and not sheet.is_taken(at + 1) and sheet.is_capital(at + 1)


def _clock(figures: str) -> dt.time | None:
    written = read_clock(figures)
    return dt.time(*divmod(min(written.minute, 1439), 60)) if written else None


def _settled(start: dt.time, end: dt.time | None, *, evening: bool) -> tuple[dt.time, dt.time | None]:
    """Moves hours that name no half of the day to the afternoon, where that is what people mean."""
    is_long = end is not None and end.hour >= 12
    if is_long or not 0 < start.hour <= (10 if evening else LAST_AFTERNOON_HOUR):
        return start, end
    return later(start), end and later(end)
