"""Keeps a plan to the places that the submission format can name."""

from collections.abc import Iterable

from triflow_graph.bench.travelplanner.database import Database
from triflow_graph.bench.travelplanner.submission import entry
from triflow_graph.constraints.base import Constraint, Fault, placed
from triflow_graph.domain.itinerary import Check, Itinerary
from triflow_graph.domain.places import Place
from triflow_graph.domain.terms import Filter, Term
from triflow_graph.domain.trip import Trip


class Nameable(Constraint):
    """A submission holds names, not ids, and a name means the city's first row that contains it.

    So "Pizza Hut" may be charged as an earlier "Pizza Hut Delivery". Such places are left out, whichever
    way the mistake would fall, and the plan that is scored is then the plan that was made.
    """

    name = "nameable"

    def __init__(self, database: Database) -> None:
        self._database = database

    def reads_back(self, place: Place) -> bool:
        rows = self._database.matches(place.kind, entry(place))
        if place.kind == "sight":  # nothing hangs on which row a sight means, but a semicolon ends its name
            return bool(rows) and ";" not in place.name
        return bool(rows) and rows[0].id == place.id

    def compile(self, trip: Trip) -> Iterable[Term]:
        return [Filter(kind, self.reads_back) for kind in ("sight", "restaurant", "lodging")]

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        faults = (
            Fault(f"a submission cannot name {place.name} without meaning another row", place.id)
            for _, place in placed(itinerary, trip, "visit", "meal", "stay")
            if not self.reads_back(place)
        )
        return self.verdict("every name in the submission means the row that was chosen", faults)
