"""Rules as they are read, before the trip's dates are known."""

from dataclasses import dataclass, field
from typing import Any

from triflow_graph.agents.reading.days import StatedDay
from triflow_graph.agents.reading.sheet import Span
from triflow_graph.domain.rules import BaseRule


@dataclass
class RuleDraft:
    """`values` are the rule's fields, less its dates and its quote. `needs_day` marks what happens just once.

    `yields_on` is the day of the trip, 0 or -1, on which a journey would leave no room for the rule.
    `any_evening` marks what happens once, on a day that is left to the planner.
    """

    kind: type[BaseRule]
    span: Span
    values: dict[str, Any] = field(default_factory=dict)
    days: list[StatedDay] = field(default_factory=list)
    needs_day: bool = False
    any_evening: bool = False
    yields_on: int | None = None
