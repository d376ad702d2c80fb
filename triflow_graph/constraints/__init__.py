"""Rules that a plan must keep. To add your own, subclass `Constraint`; see docs/constraints.md."""

from triflow_graph.constraints.base import Constraint, Fault
from triflow_graph.domain.itinerary import Check, Itinerary
from triflow_graph.domain.places import Place
from triflow_graph.domain.terms import (
    AllDifferent,
    Cap,
    CompatibleModes,
    CostCap,
    Cover,
    Departure,
    Favour,
    Filter,
    HopCap,
    LegFilter,
    Order,
    StartWithin,
    StayFilter,
    Term,
    TimeWindow,
    WalkCap,
)
from triflow_graph.domain.trip import Trip

__all__ = [
    "AllDifferent",
    "Cap",
    "Check",
    "CompatibleModes",
    "Constraint",
    "CostCap",
    "Cover",
    "Departure",
    "Fault",
    "Favour",
    "Filter",
    "HopCap",
    "Itinerary",
    "LegFilter",
    "Order",
    "Place",
    "StartWithin",
    "StayFilter",
    "Term",
    "TimeWindow",
    "Trip",
    "WalkCap",
]
