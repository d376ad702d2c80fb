"""Changes to one day of a plan: its weather, its hours, or its place among the others."""

import datetime as dt
import re
from dataclasses import replace

from triflow_graph.agents.changes.amendment import Amendment, Unclear
from triflow_graph.agents.changes.references import DAY, dates_meant, planned
from triflow_graph.agents.changes.rulebook import add_rule, on_dates, replace_rule
from triflow_graph.agents.reading.interpreter import read_fields, read_moment
from triflow_graph.domain.rules import Event, Indoors, Table, Visit

_FREE_TIME = "Free time"
_EARLY, _LIE_IN, _LATE = dt.time(8), dt.time(11), dt.time(23)
_CLOCK = r"(?:\d[\d:.]* ?(?:[ap]m)?|noon|midday)"
_WANT = r"(?:(?:i|we)(?:'d| would)? (?:like|want|need)(?: to)? )?"

_TWO_DAYS = re.compile(
    rf"(?:swap|switch|flip|exchange)(?: the plans for| the days| around)? (?P<a>{DAY})(?:'s plan)? "
    rf"(?:and|with|for) (?P<b>{DAY})(?:'s(?: plan)?)?(?: around| round| over)?",
    re.I,
)
ONE_MORE = (
    rf"{_WANT}(?:(?:add|put|fit in|squeeze in|find|give)(?: us| me)? )?(?:(?:one more|another|an extra) "
    r"(?:thing|stop|sight|activity|attraction)|(?:some|any)thing (?:else|more|extra))"
    r"(?: (?:to|we (?:could|can)) (?:do|see))?"
    r"|(?:add|find)(?: us| me)? something(?: to (?:do|see))?|fill(?: up| in)?(?: the (?:gap|hole|time))?"
)
_BLOCKED = re.compile(
    rf"(?:block (?:out|off)|clear|free up|empty) (?P<when>.+)|{_WANT}(?P<own>.+) (?:to (?:myself|ourselves)|unplanned)",
    re.I,
)
_TOO_FULL = re.compile(
    r"(?:is|looks|feels|seems)(?: a bit| way| far| much)? (?:too (?:packed|full|busy|much|heavy|crammed"
    r"|rushed)|overloaded)"
    r"|(?:there(?:'s| is) )?too (?:much|many (?:things|stops|sights))|(?:make |an? )?(?:a bit )?"
    r"(?:lighter|easier|less packed"
    r"|less busy)|(?:keep|make|take) it (?:light|easy|slow|gentle|relaxed)|go easy"
    r"|lighten(?: up)?|fewer (?:things|stops|sights)",
    re.I,
)
_A_DAY = re.compile(rf"(?:\b(?:on|for) )?(?<!\w)({DAY})(?:'s)?(?: morning)?\b", re.I)
_WET = re.compile(
    r"(?:(?:it|the forecast|forecast)(?:'s| is| will| says| looks|'ll)* ?|they say |there(?:'s| is| will be) )?"
    r"(?:(?:going|supposed|meant|forecast) to |gonna |like |be |will be |is |looks )*(?:heavy )?"
    r"(?:rain(?:ing|y)?|pour(?:ing)?|wet|snow(?:ing)?|storms?|stormy)"
    r"(?: (?:is|forecast|expected|due|coming|down|all(?: day)?))*",
    re.I,
)
_LATE_START = re.compile(
    rf"{_WANT}(?:have )?(?:an? )?(?:(?:start|begin|set off|get going) later?|late(?:r)? start|lie[- ]in|sleep in"
    rf"|(?:slow|lazy)(?: start| morning)?|(?:nothing|no plans|don't start|not) (?:before|until) (?P<a>{_CLOCK})"
    rf"|(?:start|begin)(?: the day)? (?:at|after|from) (?P<b>{_CLOCK}))",
    re.I,
)
_EARLY_END = re.compile(rf"{_WANT}(?:(?:nothing|no plans) after|(?:be )?(?:finish(?:ed)?|done) by) ({_CLOCK})", re.I)
_FREE_HOURS = re.compile(
    rf"{_WANT}(?:(?:keep|leave|have) )?(?P<a>(?:from |between )?{_CLOCK} ?(?:-|to|and|until) ?{_CLOCK}) "
    rf"(?:free|off|clear)",
    re.I,
)


def is_about_a_day(words: str) -> bool:
    """Whether words that name no day would be a change to one, if they did."""
    patterns = (_TOO_FULL, _LATE_START, _EARLY_END, re.compile(ONE_MORE, re.I))
    return any(pattern.fullmatch(words) for pattern in patterns)


def is_a_vague_late_start(words: str) -> bool:
    """As "a lie-in on Thursday" is."""
    day = _A_DAY.search(words)
    late = day and _LATE_START.fullmatch(_without(day))
    return bool(late and not (late["a"] or late["b"]))


def _without(day: re.Match[str]) -> str:
    return " ".join(f"{day.string[: day.start()]} {day.string[day.end() :]}".split())


def amend_day(words: str, amendment: Amendment) -> bool:
    """Whether the words were about one day, or swapped two. Raises Unclear."""
    if pair := _TWO_DAYS.fullmatch(words):
        _swap_days(one_date(pair["a"], amendment), one_date(pair["b"], amendment), amendment)
        return True
    day = _A_DAY.search(words)
    if not day:
        return False
    if blocked := _BLOCKED.fullmatch(words):
        stated = read_fields(
            f"keep {blocked['when'] or blocked['own']} free", replace(amendment.situation, previous=amendment.request())
        )
        for rule in stated.fields.get("rules", ()):
            add_rule(rule.model_copy(update={"quote": amendment.phrase}), amendment)
        return "rules" in stated.fields
    rest = _without(day)
    if _TOO_FULL.fullmatch(rest):
        amendment.lean(lightened=(*amendment.steer.leaning.lightened, one_date(day[1], amendment)))
        return True
    if _WET.fullmatch(rest):
        add_rule(Indoors(dates=(one_date(day[1], amendment),), quote=amendment.phrase), amendment)
        return True
    hours = _free_hours(rest, amendment)
    if hours and hours[0] < hours[1]:
        dates, (start, end) = (one_date(day[1], amendment),), hours
        add_rule(Event(title=_FREE_TIME, dates=dates, start=start, end=end, quote=amendment.phrase), amendment)
        return True
    return False


def one_date(day: str, amendment: Amendment) -> dt.date:
    dates = dates_meant(day, amendment.dates, amendment.situation.today)
    if len(dates) != 1:
        raise Unclear(f'Which date of the trip do you mean by "{day}"?')
    return dates[0]


def _free_hours(words: str, amendment: Amendment) -> tuple[dt.time, dt.time] | None:
    if late := _LATE_START.fullmatch(words):
        stated = late["a"] or late["b"]
        if stated is None:
            amendment.assumptions.append(f'"{amendment.phrase}" is taken to mean nothing before {_LIE_IN:%H:%M}.')
        end = read_moment(f"at {stated}", amendment.situation).start if stated else _LIE_IN
        return (_EARLY, end) if end else None
    if early := _EARLY_END.fullmatch(words):
        start = read_moment(f"at {early[1]}", amendment.situation, evening=True).start
        return (start, _LATE) if start else None
    when = read_moment(found["a"], amendment.situation) if (found := _FREE_HOURS.fullmatch(words)) else None
    return (when.start, when.end) if when and when.start and when.end else None


def _swap_days(first: dt.date, second: dt.date, amendment: Amendment) -> None:
    """What is booked keeps its date, and what the traveller only wished for goes along. Raises Unclear."""
    other, progress = {first: second, second: first}, amendment.trip.request.progress
    stops = [item for date in other for item, _ in planned(amendment, date.isoformat()) if item.kind != "stay"]
    if len({item.city for item in stops}) > 1:
        raise Unclear('Those days are in different cities. To change their order, name the city to go to "first".')
    if progress and min(other) < progress.today:
        raise Unclear("One of those days is over. What should change from now on?")
    amendment.lean(swapped=(first, second))
    for rule in amendment.fields["rules"]:
        if isinstance(rule, Visit | Table) and rule.date and rule.date in other and not rule.booked:
            replace_rule(rule, on_dates(rule, [other[rule.date]]), amendment)
