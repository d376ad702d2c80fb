"""What the steps of shaping share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from triflow_graph.domain.money import MissingRateError
from triflow_graph.domain.places import City, Leg
from triflow_graph.domain.request import Request
from triflow_graph.solver.completion import complete
from triflow_graph.solver.draft import Guide
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.score import Judged


class Shaped(NamedTuple):
    """A request with less left open, and the sentence that tells the traveller what was decided."""

    request: Request
    note: str


@dataclass(frozen=True)
class Atlas:
    """The data beyond one request's rows. `legs` takes two cities and two dates."""

    problem_for: Callable[[Request], Problem]
    cities: Mapping[str, City]
    legs: Callable[[str, str, date, date], Sequence[Leg]]
    has_beds: Callable[[str], bool]
    today: date
    ever_joins: Callable[[str, str], bool]  # directly or with changes, on any date

    def plan_for(self, request: Request, *, hurried: bool = False) -> Judged | None:
        try:
            plan = complete(self.problem_for(request), guide=Guide(hurried=hurried))
        except MissingRateError:
            return None
        return plan if isinstance(plan, Judged) else None
