"""A built-in rule, as it applies to a plan that someone else wrote."""

import datetime as dt
from collections.abc import Iterable

from triflow_graph.constraints.base import Constraint
from triflow_graph.domain.itinerary import Check, Day, Item, Itinerary
from triflow_graph.domain.terms import Term
from triflow_graph.domain.trip import Trip


class Eased(Constraint):
    """Keeps the rule's name and terms. A subclass gives another verdict."""

    def __init__(self, rule: Constraint) -> None:
        self.rule, self.name = rule, rule.name
        self.remedy, self.doubts_to_confirm = rule.remedy, rule.doubts_to_confirm

    def blames(self, item: Item, check: Check) -> bool:
        return self.rule.blames(item, check)

    def compile(self, trip: Trip) -> Iterable[Term]:
        return self.rule.compile(trip)

    def on_only(self, items: Iterable[Item], date: dt.date, trip: Trip) -> Check:
        """The rule's own verdict on a day that holds nothing else."""
        return self.rule.check(Itinerary.of([Day(date=date, items=tuple(items))], trip.currency), trip)
