"""Puts the rules that were read on the trip's dates."""

import datetime as dt
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from pydantic import ValidationError

from triflow_graph.agents.reading.anchors import around_the_occasion
from triflow_graph.agents.reading.days import StatedDay, spoken
from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.topics.timed_words import JOURNEY
from triflow_graph.domain.rules import BaseRule, HomeBy, Rooms
from triflow_graph.limits import MAX_RULES

_MOVES_THE_TRIP = (
    rf"{JOURNEY}|start\w*|begin\w*|end\w*|from|until|go|going|come|coming"
    r"|actually|instead|sorry|make (?:it|that)|mean|rather"
)


@dataclass(frozen=True)
class Sharing:
    """So many people to a room or a bed. It stands in for a count until the party is known."""

    people: int
    apart: int = 0  # those who have a room to themselves besides


def days_of_the_trip(notes: Notes, days: list[StatedDay], today: dt.date, *, is_dated: bool) -> list[StatedDay]:
    """The days that no rule has claimed. If that leaves the trip undated, a rule lends it the earliest date."""
    claimed = {day.span for draft in notes.drafts for day in draft.days}
    free = [day for day in days if day.span not in claimed]
    _take_replies(notes, free, is_dated=is_dated)
    free = _without_days_in_passing(notes, free)
    dated = [day for day in days if day.span in claimed and day.day]
    if dated and not any(day.month for day in free):  # "The wedding is on 12 June. We arrive on the 11th."
        free = [replace(day, month=dated[0].month, year=dated[0].year) if day.day else day for day in free]
    if dated and not is_dated and (around := around_the_occasion(notes, free, dated, today)):
        return around
    if is_dated or free or not dated:
        return free
    ranges = [[first, last] for first, last in pairwise(dated) if last.closes]
    lent = ranges[0] if ranges else [min(dated, key=lambda day: (day.year or 0, day.month or 0, day.day))]
    for draft in notes.drafts:
        draft.days = [
            day for day in draft.days if not ranges or day.span not in (lent[0].span, lent[1].span)
        ] or draft.days
    if not ranges and notes.sheet.sentence(lent[0].span[0])[0]:
        notes.assumptions.append(f'The trip is taken to start on "{notes.sheet.quote(lent[0].span)}".')
    return lent


def _without_days_in_passing(notes: Notes, free: list[StatedDay]) -> list[StatedDay]:
    """A later day within the stated range is a day of the trip, and no rival start. It is reported."""
    sheet = notes.sheet
    ranges = [(first, last) for first, last in pairwise(free) if last.closes and first.day and last.day and last.month]
    if len(ranges) != 1:
        return free
    first, last = ranges[0]
    passing = [
        day
        for day in free
        if sheet.sentence(day.span[0])[0] > last.span[0]
        and not (
            day.closes or sheet.is_answer(day.span[0]) or sheet.within(sheet.sentence(day.span[0]), _MOVES_THE_TRIP)
        )
        and (not day.day or _place_in_year(first, last) <= _place_in_year(day, last) <= _place_in_year(last, last))
    ]
    notes.unmet += [day.span for day in passing if not notes.is_acted_on(day.span[0])]
    return [day for day in free if day not in passing]


def _place_in_year(day: StatedDay, near: StatedDay) -> tuple[int, int]:
    return day.month or near.month or 0, day.day or 0


def _take_replies(notes: Notes, free: list[StatedDay], *, is_dated: bool) -> None:
    """A later line that is only a day answers "On which day is it?"."""
    sheet = notes.sheet
    for draft in notes.drafts:
        if not draft.needs_day or draft.days or len(free) < 2 - is_dated:
            continue
        replies = [day for day in free if day.span > draft.span and sheet.is_answer(day.span[0])]
        if replies and not replies[-1].closes and sheet.line(replies[-1].span[0]) != sheet.line(draft.span[0]):
            draft.days = [replies[-1]]
            free.remove(replies[-1])


def dates_meant(days: Sequence[StatedDay], dates: Sequence[dt.date]) -> list[dt.date] | None:
    """Those of the trip's dates that the days mean. None if one of them is outside the trip."""
    if any(day.excepted for day in days):
        return [
            date
            for date in dates
            if not any(_date_meant(day, [date] if day.nth is None else dates) == date for day in days)
        ] or None
    meant: list[dt.date] = []
    for day in days:
        later = [date for date in dates if not (day.closes and meant) or date >= meant[-1]]
        date = _date_meant(day, later if day.nth is None else dates)
        if date is None:
            return None
        if day.closes and meant:
            meant += [between for between in dates if meant[-1] < between < date]
        meant.append(date)
    return sorted(set(meant))


def _date_meant(day: StatedDay, dates: Sequence[dt.date]) -> dt.date | None:
    if day.nth is not None:
        if day.nth > len(dates):  # "day 11" of a short trip is the 11th of the month
            return next((date for date in dates if date.day == day.nth), None)
        index = day.nth - 1 if day.nth > 0 else max(0, len(dates) + day.nth)
        return dates[index] if index < len(dates) else None
    if day.day:
        return next((date for date in dates if date.day == day.day and day.month in (None, date.month)), None)
    return next((date for date in dates if date.weekday() == day.weekday), None)


def holds_the_rules(notes: Notes, start: dt.date, length: int) -> bool:
    """Whether a trip on these dates has every day that a rule names."""
    dates = [start + dt.timedelta(day) for day in range(length)]
    return all(dates_meant(draft.days, dates) is not None for draft in notes.drafts)


def set_rules(notes: Notes, people: int | None, children: int) -> None:
    """Turns the drafts into `rules`. One that cannot be placed is reported."""
    rules: dict[BaseRule, BaseRule] = {}
    for draft in sorted(notes.drafts, key=lambda draft: draft.span)[:MAX_RULES]:
        if draft.kind is Rooms:
            _count_rooms(draft.values, people, children)
        if draft.kind is HomeBy:
            draft.values["time"] = notes.values.get("home_by")
        try:
            made = _rules_from(notes, draft, notes.dates)
        except ValidationError:
            made = []  # a figure that no such rule can have, as in "drive 30 hours a day"
        if not made:
            notes.cannot_use(draft.span)
        for rule in made:
            rules.setdefault(rule.model_copy(update={"quote": ""}), rule)
    if rules:
        notes.values["rules"] = tuple(rules.values())[:MAX_RULES]


def _count_rooms(values: dict[str, Any], people: int | None, children: int) -> None:
    """Turns "a room each" and the like into figures, now that the party is known."""
    if isinstance(sharing := values.get("count"), Sharing):
        # Children stay with the other adults.
        others = max((people or 0) - children - sharing.apart, 1) if sharing.apart else people
        values["count"] = others and sharing.apart + math.ceil(others / sharing.people)
    if isinstance(values.get("beds"), Sharing):
        values["beds"] = math.ceil(people / values["count"]) if people and values.get("count") else 2


def _free_evening(notes: Notes, draft: RuleDraft, dates: Sequence[dt.date]) -> dt.date:
    """The days of arriving and leaving come last, and so do those that another rule names."""
    named = {date for other in notes.drafts for date in dates_meant(other.days, dates) or ()}
    by_fitness = sorted((*dates[1:-1], dates[0]), key=named.__contains__)
    earlier = sum(other.any_evening and other.span < draft.span for other in notes.drafts)
    return by_fitness[earlier % len(by_fitness)]


def _rules_from(notes: Notes, draft: RuleDraft, dates: Sequence[dt.date]) -> list[BaseRule]:
    quote = notes.sheet.quote(draft.span)
    values = draft.values | {"quote": quote}
    meant = dates_meant(draft.days, dates)
    if meant is None:
        if dates:
            notes.assumptions.append(f'"{quote}" falls outside the trip, so it is left out.')
        return []
    if draft.yields_on is not None and "origin" in notes.values and meant and dates[draft.yields_on] in meant:
        return []
    if draft.any_evening and dates:
        meant = [_free_evening(notes, draft, dates)]
        notes.assumptions.append(f'"{quote}" names no day, so the evening of {spoken(meant[0])} is kept free for it.')
    if draft.needs_day and not meant and dates:
        meant = [dates[0]]
        if len(dates) > 1:
            notes.rule_questions.append(question := f'On which day is "{quote}"?')
            notes.ask(question, f'"{quote}" is taken to be on {spoken(dates[0])}.')
    if len(dates) > 7 and any(day.weekday is not None and not day.day for day in draft.days):
        notes.assumptions.append(f'"{quote}" is taken to mean the first such day, {spoken(meant[0])}.')
    if not meant:
        return [draft.kind.model_validate(values)]
    if "dates" in draft.kind.model_fields:
        return [draft.kind.model_validate(values | {"dates": meant})]
    return [draft.kind.model_validate(values | {"date": date}) for date in meant]
