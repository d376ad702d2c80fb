"""Dates for a trip whose text gives no exact ones: within a window, or else by default."""

import datetime as dt
import re

from triflow_graph.agents.reading.barred_days import is_clear, longest_clear_stretch
from triflow_graph.agents.reading.dating import holds_the_rules
from triflow_graph.agents.reading.days import next_weekday, spoken
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.windows import Window
from triflow_graph.domain.request import DateWindow
from triflow_graph.text.lists import counted, joined

WHEN = "On what date does the trip start?"
HOW_LONG = "How many days does it last?"
_FRIDAY, _SATURDAY = 4, 5
_USUAL_DAYS = 3
_SEARCHED = 120  # days, enough to get past a season that is ruled out
_WHEN_CHEAPEST = (
    r"(?:when(?:ever)?|whichever \w+|whatever \w+)(?: it| (?:the )?(?:flights|fares|trains|tickets))?"
    r" (?:(?:is|are|works? out) (?:the )?(?:cheapest|cheaper|lowest|least expensive)|costs? (?:the )?least)"
    r"|(?:(?:on|pick|choose|find) )?(?:the )?cheapest (?:possible )?(?:dates?|days|time)"
    r"|(?:the )?cheapest(?= (?:long )?week| \d+[- ](?:days?|nights?)\b)"
)
_NOTICE = dt.timedelta(7)


def place_in_window(notes: Notes, window: Window, weekday: int | None) -> None:
    """Leaves the dates to the planner, unless a weekday or a rule's day ties them down."""
    sheet, days = notes.sheet, notes.values.get("days", 1)
    quote = sheet.quote(window.span)
    last = max(window.last, window.first + dt.timedelta(days - 1))
    weekends = re.finditer(r"\bweekend\b", sheet.low)
    is_a_weekend = any(not any(bar.span[0] <= one.start() < bar.span[1] for bar in notes.barred) for one in weekends)
    if weekday is None and "days" in notes.values and is_a_weekend and days <= 4:
        weekday = _SATURDAY if days <= 2 else _FRIDAY
    cheapest = sheet.anywhere(_WHEN_CHEAPEST) if sheet.mentions("cheap lowest least best") else None
    if (weekday is None or cheapest) and not any(draft.days for draft in notes.drafts):
        # Fares are compared over every clear stretch. Otherwise the longest leaves choice enough.
        is_compared = cheapest and "days" in notes.values
        clear = (_all_stretches if is_compared else _longest_stretch)(notes, window.first, last, days)
        first, last = clear.first, clear.last
        notes.set("window", clear.model_copy(update={"cheapest": bool(cheapest), "weekday": weekday}), window.span)
        if cheapest:
            sheet.take(cheapest)
            notes.act_on(cheapest.span())
        notes.set("start", first, window.span)
        said = f'"{quote}"' + "".join(f', "{sheet.quote(bar.span)}",' for bar in notes.barred[-1:])
        gaps = ", but for the days that are ruled out" * bool(clear.barred)
        notes.assumptions.append(f"{said} is taken as any time from {spoken(first)} to {spoken(last)}{gaps}.")
        return
    start = _first_fit(notes, window.first, notes.values.get("days", _USUAL_DAYS), weekday)
    notes.set("start", start, window.span)
    notes.assumptions.append(f'Within "{quote}", the trip is taken to start on {spoken(start)}.')


def _longest_stretch(notes: Notes, first: dt.date, last: dt.date, days: int) -> DateWindow:
    start, clear = longest_clear_stretch(notes, first, last)
    if clear < days:
        return DateWindow(first=first, last=last)
    return DateWindow(first=start, last=start + dt.timedelta(clear - 1))


def _all_stretches(notes: Notes, first: dt.date, last: dt.date, days: int) -> DateWindow:
    """From the first that can hold the trip to the last, with the days between them barred."""
    dates = [first + dt.timedelta(ahead) for ahead in range((last - first).days + 1)]
    starts = [start for start in dates[: len(dates) - days + 1] if is_clear(notes, start, days)]
    if not starts:
        return DateWindow(first=first, last=last)
    first, last = starts[0], starts[-1] + dt.timedelta(days - 1)
    barred = tuple(date for date in dates if first < date < last and not is_clear(notes, date, 1))
    return DateWindow(first=first, last=last, barred=barred)


def _first_fit(notes: Notes, earliest: dt.date, days: int, weekday: int | None) -> dt.date:
    """The first start, on that weekday if one is given, with every day that a rule names and none that is ruled out."""
    starts = [earliest + dt.timedelta(ahead) for ahead in range(_SEARCHED if notes.barred else 7)]
    starts = [start for start in starts if weekday in (None, start.weekday())]
    starts = [start for start in starts if is_clear(notes, start, days)] or starts
    return next((start for start in starts if holds_the_rules(notes, start, days)), starts[0])


def check_barred_days(notes: Notes) -> None:
    """Asks where loose dates cannot keep clear of what is ruled out. Beside exact ones, such words are listed."""
    values = notes.values
    if is_clear(notes, values["start"], values["days"]):
        return
    if "window" in values or WHEN in notes.questions:
        said = joined(f'"{notes.sheet.quote(bar.span)}"' for bar in notes.barred)
        notes.ask(f"No {counted(values['days'], 'day')} in a row agree with {said}. On what date does the trip start?")
    else:
        notes.unmet += [bar.span for bar in notes.barred]


def assume_length(notes: Notes) -> None:
    """Asks for a missing length, and goes on with the usual one."""
    values = notes.values
    if "days" in values:
        return
    days = max(_USUAL_DAYS, 2 * max(len(values.get("destinations", ())), values.get("city_count", 0)) + 1)
    if "window" in values:
        days = min(days, (values["window"].last - values["window"].first).days + 1)
    elif "start" in values:
        days = next((more for more in range(days, days + 12) if holds_the_rules(notes, values["start"], more)), days)
    values["days"] = days
    notes.ask(HOW_LONG, f"No length was given, so the trip is taken to last {counted(days, 'day')}.")


def assume_start(notes: Notes, today: dt.date) -> None:
    """Asks for a missing date, and goes on with a Friday that is at least a week away."""
    if "start" in notes.values:
        return
    start = _first_fit(notes, next_weekday(today + _NOTICE, _FRIDAY), notes.values["days"], None)
    notes.values["start"] = start
    notes.ask(WHEN, f"No date was given, so the trip is taken to start on {spoken(start)}.")
