"""The rules for a plan that leaves things unsaid. What it does not say is unverified; what it says is checked."""

import datetime as dt
from collections.abc import Iterable

from triflow_graph.checking.doors import OpenDoors
from triflow_graph.checking.eased import Eased
from triflow_graph.checking.findings import placed_items, sentence, with_items
from triflow_graph.checking.pacing import Pacing
from triflow_graph.checking.strangers import OnlyKnownPlaces
from triflow_graph.checking.submission import Submission
from triflow_graph.constraints.base import Constraint, Fault
from triflow_graph.constraints.completeness import CompleteInformation
from triflow_graph.constraints.preference import DiverseAttractions, DiverseRestaurants
from triflow_graph.constraints.registry import constraints_for
from triflow_graph.constraints.spatial import CityRoute, WithinCurrentCity, WithinSandbox
from triflow_graph.constraints.temporal import OpeningHours, Timing
from triflow_graph.domain.itinerary import Check, Item, Itinerary
from triflow_graph.domain.trip import Trip
from triflow_graph.text.lists import listed
from triflow_graph.text.names import fold


def rules_for(submission: Submission, trip: Trip, extra: Iterable[Constraint]) -> list[Constraint]:
    """The trip's constraints, eased for what the plan leaves unsaid. A benchmark's policy eases none for prose."""
    rules = constraints_for(trip, extra)
    if submission.dated and not submission.loose:
        return rules
    is_prose = submission.loose and trip.policy.is_lifelike
    if is_prose and not submission.routed:
        rules = [rule for rule in rules if not isinstance(rule, CityRoute)]
    return [_eased(rule, submission, trip, is_prose=is_prose) for rule in rules]


def _eased(rule: Constraint, submission: Submission, trip: Trip, *, is_prose: bool) -> Constraint:
    if isinstance(rule, OpeningHours):
        return OpenDoors(rule, dated=submission.dated, weekdays=submission.weekdays)
    if isinstance(rule, WithinSandbox) and (is_prose or not submission.dated):
        return OnlyKnownPlaces(rule, trip, strict=not is_prose)
    if not is_prose:
        return rule
    if isinstance(rule, CompleteInformation):
        return _Completeness(rule)
    if isinstance(rule, WithinCurrentCity):
        return _InOrder(rule)
    if isinstance(rule, Timing):
        return Pacing(rule, trip)
    if isinstance(rule, DiverseAttractions | DiverseRestaurants):
        return _Repeats(rule)
    return rule


class _Completeness(Eased):
    """The length of the trip is still held to the request."""

    rule: CompleteInformation

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        check = self.rule.check(itinerary, trip)
        if not check.breached:
            return check
        gaps = listed((gap.message for gap in self.rule.gaps(itinerary, trip)[0]), 6)
        return self.verdict("", self.rule.outline(itinerary, trip), [Fault(f"the plan leaves things unsaid: {gaps}")])


class _InOrder(Eased):
    """Prose gives the order of a travel day, even where it gives no times."""

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        some_time = {"start": dt.datetime.min}
        timed = [[item.model_copy(update=some_time) for item in day.items] for day in itinerary.days]
        # With no leg to say where the party is, the request says it, and not the first stop.
        timed[0][:0] = [Item(kind="transfer", name=city, city=city) for city in trip.request.destinations[:1]]
        return self.rule.check(with_items(itinerary, timed), trip)


class _Repeats(Eased):
    """People may go twice, so a repeat in their own plan passes with a note."""

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        check = self.rule.check(itinerary, trip)
        if not check.breached:
            return check
        kind = "meal" if isinstance(self.rule, DiverseRestaurants) else "visit"
        first_days: dict[tuple[str | None, str], int] = {}
        notes = []
        for placed in placed_items(itinerary):
            item, key = placed.item, (placed.item.city, fold(placed.item.name))
            if item.kind == kind and key in first_days:
                problem = f"{item.name} is repeated from day {first_days[key] + 1}"
                notes.append(placed.finding("note", problem, "keep it if you mean to go twice"))
            elif item.kind == kind:
                first_days[key] = placed.day
        return Check(rule=self.name, verdict="pass", message="; ".join(map(sentence, notes)), findings=tuple(notes))
