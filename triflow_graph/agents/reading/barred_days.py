"""Days on which the trip is not to fall: "not over Easter", "any day but Friday", "August is out"."""

import datetime as dt
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from triflow_graph.agents.reading.days import StatedDay
from triflow_graph.agents.reading.gist import LIKELY, gist_of
from triflow_graph.agents.reading.notes import Notes, Said
from triflow_graph.agents.reading.relative_days import days_off
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.statements import LENGTH
from triflow_graph.agents.reading.stretches import PART, STRETCH, dates_of_stretch, part_of, whole_months
from triflow_graph.agents.reading.windows import names_a_stretch
from triflow_graph.text.calendar import MONTHS, WEEKDAY_NAMES, WEEKDAYS

_Bar = Said[Callable[[dt.date], bool]]

_REFUSED = (
    r"(?:(?<!why )(?P<plain>not)|never|no|nowhere|neither|skip\w*|dodg\w+|but (?:i am|we are) (?:away|abroad|working)"
    r"|avoid\w*|except(?:ing)?|excluding|outside|other than|apart from|bar"
    r"|(?:any ?(?:time|thing|day|dates?|week|weekend|month)|whenever)(?: in \w+)? but|(?:steer|keep|stay)\w* (?:clear"
    r"|away)|(?:am|are|is) (?:busy|unavailable|tied up)|(?:(?:i|we) )?(?:can |do |must |would |should |rather )*not"
    r"(?: (?:want|like|to|be|it|go|going|do|make|travel\w*|come|get away|there|away|free|available|fall|clash\w*"
    r"|overlap\w*)){1,4})(?: (?:on|over|at|during|in|around|near|for|of|from|with|between|the|an?))*"
)
_NO_GOOD = (
    r"(?:is|are) (?:out|no good|impossible|not (?:possible|good|an option)|off the table|ruled out)"
    r"(?= ?[,.;!)\n]|\Z| for| as| because)|(?:does|do|will|would) not (?:work|suit)"
)
_AGAINST = (
    r"not(?! work| mind| busy| matter| fussy| sure| fixed| care| later| before| after)|skip|avoid|exclude|miss"
    r"|blackout|busy|unavailable|(?:leave|rule|block|blocked) out"
)
_A_PART = rf"{PART}(?:the month|(?:(?<=days)|(?<=weeks)|(?<=half)|(?<=fortnight))(?! of))"
_ONE_MORE = r",? ?(?:or|nor|and|,)(?: (?:on|over|at|in|during|the))*"
_TO = r"(?:-|to|until|through)(?: the)?"
_UP_TO = r"(?:up to(?: and including)?|until|through)(?: the)?"
_A_CHOICE_OF_DATES = r"between|any|some ?time|flexible|whenever|after|before|around"
_WORKING_DAYS = r"mid[- ]?week|(?:on )?weekdays(?: only)?|during the (?:working )?week"
_SATURDAY = 5


class Refusal(NamedTuple):
    """The words that rule a day or a month out. A bare "not" is `plain`, and may only correct a date."""

    span: Span
    plain: bool = False


def refusal_of(sheet: Sheet, span: Span) -> Refusal | None:
    cue = sheet.before(span[0], _REFUSED) or sheet.after(span[1], rf"(?:weekend )?(?:{_NO_GOOD})")
    if cue:
        return Refusal(cue.span(), bool(cue.groupdict().get("plain")))
    remark = _remark_against(sheet, span)
    # So loose a cue is trusted only where other words leave the trip a month or a season to fall in.
    return Refusal(remark) if remark and names_a_stretch(sheet, outside=remark) else None


def _remark_against(sheet: Sheet, span: Span) -> Span | None:
    """By the gist of its clause or its sentence, or else by a word of refusal beside several days."""
    clause, sentence = sheet.clause(span[0]), sheet.sentence(span[0])
    for remark in (clause, sentence):
        gist = gist_of(sheet, remark)
        if gist.meaning == "barred_dates" and gist.chance >= LIKELY:
            return remark
    is_several = sheet.within(clause, rf"\d\w*(?: \w+)? ?(?:{_TO}|and) ?\d\w*") or sheet.before(span[0], _UP_TO)
    if not (is_several and sheet.anywhere(LENGTH)):
        return None
    if sheet.within((span[1], sentence[1]), rf"(?:{_AGAINST})(?: \w+)? th[oe]se (?:days|dates)"):
        return sentence
    return clause if sheet.within(clause, _AGAINST) else None


def without_barred_days(notes: Notes, days: list[StatedDay]) -> list[StatedDay]:
    """Moves the days that are ruled out to `notes.barred`, with such months and weekends. Takes their words."""
    sheet = notes.sheet
    claimed = {day.span for draft in notes.drafts for day in draft.days}
    refused = [(run, cue) for run, cue in _runs(sheet, days) if cue and run[0].span not in claimed]
    barred = {day for run, _ in refused for day in run}
    wanted = [day for day in days if day not in barred and day.span not in claimed]
    if wanted and not sheet.within(sheet.sentence(wanted[0].span[0]), _A_CHOICE_OF_DATES):
        # "The 5th, not the 4th" is a correction.
        refused = [(run, cue) for run, cue in refused if not cue.plain]
    else:
        notes.barred += _barred_stretches(sheet)
    for run, cue in refused:
        span = _with_cue((run[0].span[0], run[-1].span[1]), cue)
        noun = sheet.after(span[1], "weekend|week|holidays?|period|break|crowds|rush")
        span = span[0], noun.end() if noun else span[1]
        words = sheet.low[run[0].span[0] : noun.end() if noun else run[-1].span[1]]
        is_an_end = len(run) == 1 and run[0].day and sheet.before(run[0].span[0], _UP_TO)
        notes.barred.append(Said(_falls_in(words, replace(run[0], day=1) if is_an_end else run[0], run[-1]), span))
    sheet.take(*(bar.span for bar in notes.barred))
    return [day for day in days if not any(day in run for run, _ in refused)]


def _runs(sheet: Sheet, days: list[StatedDay]) -> list[tuple[list[StatedDay], Refusal | None]]:
    """Each day or range of days, with what rules it out. That carries over a list: "not Monday or Tuesday"."""
    runs: list[list[StatedDay]] = []
    for day in days:
        if runs and (day.closes or sheet.joins(runs[-1][-1].span[1], day.span[0], _TO)):
            runs[-1].append(day)
        else:
            runs.append([day])
    found: list[tuple[list[StatedDay], Refusal | None]] = []
    for run in runs:
        cue = refusal_of(sheet, (run[0].span[0], run[-1].span[1]))
        if found and not cue and sheet.joins(end := found[-1][0][-1].span[1], run[0].span[0], _ONE_MORE):
            is_a_list = sheet.within((end, sheet.sentence(end)[1]), "or|nor|and")
            cue = found[-1][1] if is_a_list else None
        found.append((run, cue))
    return found


def _falls_in(words: str, first: StatedDay, last: StatedDay) -> Callable[[dt.date], bool]:
    if holiday := days_off(words):
        return holiday
    if not (first.day and last.day):
        low, high = first.weekday or 0, last.weekday or 0
        return lambda date: (date.weekday() - low) % 7 <= (high - low) % 7
    more = dt.timedelta(1 if "weekend" in words else 6 if "week" in words else 0)
    months, numbers = (first.month or last.month, last.month or first.month), (first.day, last.day)

    def is_within(date: dt.date) -> bool:
        low, high = ((month or date.month, number) for month, number in zip(months, numbers, strict=True))
        now, earlier = (date.month, date.day), ((date - more).month, (date - more).day)
        return low <= now and earlier <= high if low <= high else low <= now or earlier <= high

    return is_within


def _barred_stretches(sheet: Sheet) -> Iterator[_Bar]:
    """Weekends, "Mondays", a month or a season, and the first or last week of the month."""
    plurals = "|".join(f"{name}s" for name in WEEKDAY_NAMES)
    weeks = rf"(?P<nth>[1-4])(?:st|nd|rd|th) week|last week|weekends?|(?P<weekday>{plurals})"
    for match in sheet.find(weeks, "week " + " ".join(WEEKDAYS)):
        if (cue := refusal_of(sheet, match.span())) and not sheet.after(match.end(), "trip|break|crowds"):
            yield Said(_in_week(match), _with_cue(match.span(), cue))
    for match in sheet.find(_WORKING_DAYS, "mid week"):
        if sheet.before(match.start(), r"[,(]|days?|nights?|go\w*|travel\w*|ideally|preferably|only|be"):
            yield Said(lambda date: date.weekday() >= _SATURDAY, match.span())
    for match in sheet.find(
        _A_PART,
        "1st last month opening final 2nd",
    ):
        if cue := refusal_of(sheet, match.span()):
            yield Said(_in_part(match), _with_cue(match.span(), cue))
    ended, cue = -1, None
    for match in sheet.find(STRETCH, " ".join([*MONTHS, "spring summer autumn fall winter"])):
        goes_on = cue and sheet.joins(ended, match.start(), r"(?:or|nor|and)(?: in)?")
        if cue := cue if goes_on else refusal_of(sheet, match.span()):
            yield Said(_in_stretch(match), _with_cue(match.span(), cue))
        ended = match.end()


def _with_cue(span: Span, cue: Refusal) -> Span:
    return min(cue.span[0], span[0]), max(cue.span[1], span[1])


def _in_part(part: re.Match[str]) -> Callable[[dt.date], bool]:
    def is_within(date: dt.date) -> bool:
        first, last = part_of(whole_months(date.year, date.month, 1), part)
        return first <= date <= last

    return is_within


def _in_week(match: re.Match[str]) -> Callable[[dt.date], bool]:
    if match["weekday"]:
        return lambda date: WEEKDAYS[date.weekday()] == match[0][:3]
    if match["nth"]:
        return lambda date: (date.day + 6) // 7 == int(match["nth"])
    if match[0] == "last week":
        return lambda date: (date + dt.timedelta(7)).month != date.month
    return lambda date: date.weekday() >= _SATURDAY


def _in_stretch(match: re.Match[str]) -> Callable[[dt.date], bool]:
    def is_within(date: dt.date) -> bool:
        first, last = dates_of_stretch(match, date - dt.timedelta(1))
        return first <= date <= last

    return is_within


def is_clear(notes: Notes, start: dt.date, days: int) -> bool:
    """Whether a trip on these dates has no day that is ruled out."""
    return not any(bar.value(start + dt.timedelta(day)) for bar in notes.barred for day in range(days))


def longest_clear_stretch(notes: Notes, first: dt.date, last: dt.date) -> tuple[dt.date, int]:
    """Its start and its length. Of equals, the earliest."""
    best, run = (first, 0), 0
    for ahead in range((last - first).days + 1):
        run = run + 1 if is_clear(notes, first + dt.timedelta(ahead), 1) else 0
        if run > best[1]:
            best = first + dt.timedelta(ahead - run + 1), run
    return best
