"""The rules for a plan that leaves things unsaid. What it does not say is unverified; what it says is checked."""

import datetime as dt
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from triflow_graph.checking.submission import Submission
from triflow_graph.constraints.base import Constraint, Fault
from triflow_graph.constraints.completeness import CompleteInformation
from triflow_graph.constraints.registry import constraints_for
from triflow_graph.constraints.spatial import CityRoute, WithinCurrentCity, WithinSandbox
from triflow_graph.constraints.temporal import OpeningHours, Timing
from triflow_graph.domain.clock import clock_text, day_text, minute_of, minutes_between, wall_minute
from triflow_graph.domain.hours import Windows
from triflow_graph.domain.itinerary import UNDATED, Check, Day, Item, Itinerary
from triflow_graph.domain.places import Place
from triflow_graph.domain.terms import Term
from triflow_graph.domain.trip import Trip
from triflow_graph.text.lists import listed

# The clock minutes that a stop with no time must touch, by its meal or its part of the day.
_SPANS = {
    "breakfast": (360, 660),
    "lunch": (660, 900),
    "dinner": (1050, 1380),
    "morning": (360, 720),
    "afternoon": (720, 1080),
    "evening": (1080, 1380),
    "night": (1140, 1440),
}
_GRACE_MINUTES = 5
_WEEKS_SAMPLED = (0, 9, 18, 27, 36, 45)  # so that seasonal hours and holidays cannot decide the matter


class _Eased(Constraint):
    def __init__(self, rule: Constraint) -> None:
        self.rule, self.name = rule, rule.name
        self.remedy, self.doubts_to_confirm = rule.remedy, rule.doubts_to_confirm

    def blames(self, item: Item, check: Check) -> bool:
        return self.rule.blames(item, check)

    def compile(self, trip: Trip) -> Iterable[Term]:
        return self.rule.compile(trip)


def _only(itinerary: Itinerary, items: Iterable[Iterable[Item]]) -> Itinerary:
    days = (Day(date=day.date, items=tuple(kept)) for day, kept in zip(itinerary.days, items, strict=True))
    return Itinerary.of(days, itinerary.currency)


class _Sandbox(_Eased):
    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        vague = [leg for leg in itinerary.items("leg") if leg.unidentified and leg.source is None]
        kept = ([item for item in day.items if item not in vague] for day in itinerary.days)
        check = self.rule.check(_only(itinerary, kept), trip)
        if check.breached or not vague:
            return check
        return self.verdict("", doubts=[Fault(f"{listed(leg.name for leg in vague)} could not be found in the data")])


class _Completeness(_Eased):
    """The length of the trip is still held to the request."""

    rule: CompleteInformation

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        check = self.rule.check(itinerary, trip)
        if not check.breached:
            return check
        gaps = listed((gap.message for gap in self.rule.gaps(itinerary, trip)[0]), 6)
        return self.verdict("", self.rule.outline(itinerary, trip), [Fault(f"the plan leaves things unsaid: {gaps}")])


class _InOrder(_Eased):
    """Prose gives the order of a travel day, even where it gives no times."""

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        some_time = {"start": dt.datetime.min}
        timed = [[item.model_copy(update=some_time) for item in day.items] for day in itinerary.days]
        # With no leg to say where the party is, the request says it, and not the first stop.
        timed[0][:0] = [Item(kind="transfer", name=city, city=city) for city in trip.request.destinations[:1]]
        return self.rule.check(_only(itinerary, timed), trip)


class _BackToBack(_Eased):
    """Prose runs one slot into the next. Between neighbouring places that is tight, and not impossible."""

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        check = self.rule.check(itinerary, trip)
        if not check.breached:
            return check
        days = ([_left_early(a, b) for a, b in zip_longest(day.items, day.items[1:])] for day in itinerary.days)
        if self.rule.check(_only(itinerary, days), trip).breached:
            return check
        return self.verdict("", doubts=[Fault(f"tight: {check.message}")])


def _left_early(item: Item, following: Item | None) -> Item:
    if item.kind == "leg" or not (item.start and item.end and following and following.start):
        return item
    if minutes_between(item.end, following.start) < 0 or minutes_between(item.start, item.end) <= _GRACE_MINUTES:
        return item
    return item.model_copy(update={"end": item.end - dt.timedelta(minutes=_GRACE_MINUTES)})


class _Hours(_Eased):
    """With no date, a door is shut only if it is shut on every day that could be meant."""

    def __init__(self, rule: Constraint, *, dated: bool, weekdays: bool) -> None:
        super().__init__(rule)
        self._dated, self._weekdays = dated, weekdays

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        faults = list(self._faults(itinerary, trip))
        if not self._dated:
            return self.verdict("", faults, [Fault(f"{UNDATED}, so opening hours cannot be verified")])
        check = self.rule.check(itinerary, trip)
        if not faults:
            return check
        earlier = [Fault(check.message, None, check.amount)] if check.breached else []
        merged = self.verdict("", [*earlier, *faults])
        return merged.model_copy(update={"items": (*(check.items if earlier else ()), *merged.items)})

    def _faults(self, itinerary: Itinerary, trip: Trip) -> Iterator[Fault]:
        for day in itinerary.days:
            shifts = [7 * week + n for week in _WEEKS_SAMPLED for n in range(1 if self._weekdays else 7)]
            dates = [day.date + dt.timedelta(days=shift) for shift in ([0] if self._dated else shifts)]
            when = day_text(day.date) if self._dated else f"{day.date:%A}s" if self._weekdays else "any day"
            for item in day.items:
                place = trip.world.places.get(item.source or "")
                if place is None or item.kind not in ("visit", "meal"):
                    continue
                usual = trip.windows(place, day.date)
                if self._dated and (item.start or not usual):
                    continue  # the rule itself judges these
                if not any(_may_be_open(item, place, trip.windows(place, date)) for date in dates):
                    yield Fault(
                        f"{place.name} is closed {_asked(item) if usual else ''}on {when}{_hours(usual)}", place.id
                    )


def _may_be_open(item: Item, place: Place, windows: Windows | None) -> bool:
    if windows is None:
        return True
    if item.start:
        start, end = minute_of(item.start), wall_minute(item.end or item.start, item.start.date())
        return any(a <= start < b and end <= b and start <= b - place.last_entry_minutes for a, b in windows)
    earliest, latest = _SPANS.get(item.part or "") or _SPANS.get(item.meal or "") or (0, 1440)
    return any(opens < latest and closes > earliest for opens, closes in windows)


def _asked(item: Item) -> str:
    if item.start:
        return f"for a stop at {item.start:%H:%M}" + (f"-{item.end:%H:%M} " if item.end else " ")
    return f"in the {item.part} " if item.part else f"for {item.meal or 'a visit'} "


def _hours(windows: Windows | None) -> str:
    return f" (open {', '.join(f'{clock_text(a)}-{clock_text(b)}' for a, b in windows)})" if windows else ""


def rules_for(submission: Submission, trip: Trip, extra: Iterable[Constraint]) -> list[Constraint]:
    """The trip's constraints, eased for what the plan leaves unsaid."""
    rules, dated, weekdays, routed = (
        constraints_for(trip, extra),
        submission.dated,
        submission.weekdays,
        submission.routed,
    )
    if dated and not submission.loose:
        return rules
    loose = submission.loose and not trip.policy.full_days_only
    found: list[Constraint] = []
    for rule in rules:
        if isinstance(rule, OpeningHours):
            found.append(_Hours(rule, dated=dated, weekdays=weekdays))
        elif isinstance(rule, WithinSandbox) and (loose or not dated):
            found.append(_Sandbox(rule))
        elif isinstance(rule, CompleteInformation) and loose:
            found.append(_Completeness(rule))
        elif isinstance(rule, WithinCurrentCity) and loose:
            found.append(_InOrder(rule))
        elif isinstance(rule, Timing) and loose:
            found.append(_BackToBack(rule))
        elif not isinstance(rule, CityRoute) or routed or not loose:
            found.append(rule)
    return found
