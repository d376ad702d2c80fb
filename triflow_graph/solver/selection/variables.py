"""The variables of one route's programme, by what they stand for. `model.py` says what each means."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from triflow_graph.solver.draft import Route
from triflow_graph.solver.problem import Candidate, Problem
from triflow_graph.solver.routing.passages import Passage
from triflow_graph.solver.selection.picks import Brief, Slot
from triflow_graph.solver.selection.program import Program


@dataclass
class Variables:
    """A variable is its column's number in `program`."""

    problem: Problem
    route: Route
    brief: Brief
    program: Program = field(default_factory=Program)
    legs: list[dict[int, Passage] | None] = field(default_factory=list)  # for each gap of the route
    beds: list[dict[int, Candidate]] = field(default_factory=list)  # for each stay
    fills: dict[Slot, int] = field(default_factory=dict)
    # Slots with the same candidates at the same gains share variables, which removes symmetry.
    pools: dict[object, tuple[list[Slot], dict[int, Candidate]]] = field(default_factory=dict)
    all_used: dict[frozenset[str], int] = field(default_factory=dict)  # by the names of scarce tables
    costs: dict[int, int] = field(default_factory=dict)
    # By city, the nights of each bed variable.
    nights: dict[str, list[tuple[int, float]]] = field(default_factory=lambda: defaultdict(list))
    uses: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))  # by place, leg or passage id
    by_key: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))  # by a name not to be repeated

    def stops(self) -> Iterator[tuple[Slot, int, Candidate]]:
        """Each stop variable, with the first slot of its pool: its only one, if a rule tells the days apart."""
        for slots, members in self.pools.values():
            for variable, candidate in members.items():
                yield slots[0], variable, candidate
