"""Makes constraints of the request's rules: one for each kind."""

from collections.abc import Iterator, Sequence

from triflow_graph.constraints.base import Constraint, Fault
from triflow_graph.domain.itinerary import Check, Itinerary
from triflow_graph.domain.rules import BaseRule
from triflow_graph.domain.terms import Cover, Term
from triflow_graph.domain.trip import Trip
from triflow_graph.text.lists import listed


class StatedRules(Constraint):
    def __init__(self, name: str, rules: Sequence[BaseRule]) -> None:
        self.name, self.rules, self.remedy = name, rules, rules[0].remedy

    def compile(self, trip: Trip) -> Iterator[Term]:
        for rule in self.rules:
            if rule.is_outside(trip.dates):
                yield Cover(_outside(rule, trip), frozenset(), required=False)
            else:
                yield from rule.terms(trip)

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        faults, doubts = list[Fault](), list[Fault]()
        for rule in self.rules:
            if rule.is_outside(trip.dates):
                doubts.append(Fault(_outside(rule, trip)))
                continue
            for finding in rule.check(itinerary, trip):
                (faults if finding.amount else doubts).append(Fault(*finding))
        return self.verdict(f"keeps to {listed((rule.words_for(trip) for rule in self.rules), 6)}", faults, doubts)


def _outside(rule: BaseRule, trip: Trip) -> str:
    return f"{rule.words(trip.currency)}, which is outside the trip's dates"


def stated_constraints(trip: Trip) -> list[Constraint]:
    by_kind: dict[str, list[BaseRule]] = {}
    for rule in dict.fromkeys(trip.request.rules):
        by_kind.setdefault(rule.kind, []).append(rule)
    return [StatedRules(kind, rules) for kind, rules in by_kind.items()]
