"""Rules that a plan must keep. To add your own, subclass `Constraint`; see docs/constraints.md."""

from triflow_graph.constraints.base import Constraint, Fault
from triflow_graph.domain.itinerary import Check, Itinerary
from triflow_graph.domain.places import Place
from triflow_graph.domain.terms import (
    AllDifferent,
    Cap,
    CompatibleModes,
    Cover,
    Departure,
    Filter,
    LegFilter,
    StayFilter,
    Term,
    TimeWindow,
)
from triflow_graph.domain.trip import Trip

__all__ = [
    "AllDifferent",
    "Cap",
    "Check",
    "CompatibleModes",
    "Constraint",
    "Cover",
    "Departure",
    "Fault",
    "Filter",
    "Itinerary",
    "LegFilter",
    "Place",
    "StayFilter",
    "Term",
    "TimeWindow",
    "Trip",
]
