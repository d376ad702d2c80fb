"""Ends the rules that it is too late for, once a trip is under way."""

import datetime as dt

from triflow_graph.agents.changes.amendment import Amendment
from triflow_graph.agents.changes.rulebook import drop_rule, take_off_dates
from triflow_graph.domain.clock import DAY, day_text, minute_of
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.progress import Progress
from triflow_graph.domain.rules import Event, Table, Visit
from triflow_graph.domain.trip import Trip

_LAST_STARTS = {"morning": 11 * 60, "afternoon": 17 * 60, "breakfast": 10 * 60, "lunch": 15 * 60}


def let_lapse(progress: Progress, amendment: Amendment) -> None:
    """An appointment that has gone by is dropped, and a new habit holds only from now on."""
    trip = Trip(amendment.request(), amendment.trip.policy, amendment.trip.world)
    past = Itinerary.of(progress.past, trip.currency)
    for rule in trip.rules:
        if isinstance(rule, Event):
            _lapse_event(rule, progress, amendment)
        elif isinstance(rule, Visit | Table) and _is_too_late(rule, progress, trip.dates[-1]):
            _lapse_appointment(rule, past, trip, amendment)


def _lapse_appointment(rule: Visit | Table, past: Itinerary, trip: Trip, amendment: Amendment) -> None:
    if any(finding.amount for finding in rule.check(past, trip)):
        drop_rule(rule, amendment)
        amendment.assumptions.append(f"It is too late for {rule.words(trip.currency)}, so that rule is dropped.")


def _is_too_late(rule: Visit | Table, progress: Progress, last_day: dt.date) -> bool:
    if rule.time:
        latest = minute_of(rule.time)
    elif isinstance(rule, Visit):
        latest = _LAST_STARTS.get(rule.part or "", DAY)
    elif rule.date == progress.today and rule.meal in progress.done_with:
        return True
    else:
        latest = DAY if rule.meal == progress.hungry_for else _LAST_STARTS.get(rule.meal or "", DAY)
    return latest < progress.free_minute(rule.date or last_day)


def _lapse_event(rule: Event, progress: Progress, amendment: Amendment) -> None:
    """Off the days on which it has begun without the party."""
    begun = [date for date in rule.dates or amendment.dates if rule.span()[0] < progress.free_minute(date)]
    missed = [date for date in begun if all(item.name != rule.title for item in progress.items_on(date))]
    if progress.today in missed:
        take_off_dates(rule, missed, amendment)
        amendment.assumptions.append(f"{rule.title} is left out on {day_text(progress.today)}, as its time has come.")
