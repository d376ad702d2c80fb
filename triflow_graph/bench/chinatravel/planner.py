"""Plans one query, from its text or from its labels, with the ordinary graph."""

from collections.abc import Iterator

import triflow_graph
from triflow_graph.bench.batch import Options
from triflow_graph.bench.chinatravel.oracle import read_labels
from triflow_graph.bench.chinatravel.queries import ChinaQuery
from triflow_graph.bench.chinatravel.sandbox import Sandbox
from triflow_graph.constraints import Constraint, Fault, LegFilter
from triflow_graph.domain.clock import minute_of
from triflow_graph.domain.itinerary import Check, Itinerary
from triflow_graph.domain.result import Result
from triflow_graph.domain.terms import Term
from triflow_graph.domain.trip import Trip
from triflow_graph.errors import InputError
from triflow_graph.tools.pack.reader import open_pack

_FIRST_WAY_HOME = 6 * 60


class LastDayIsADay(Constraint):
    """The format has no clock for setting out on the evening before a flight in the small hours."""

    name = "last_day"

    def compile(self, trip: Trip) -> Iterator[Term]:
        yield LegFilter(lambda way: way.role != "return" or way.minute >= _FIRST_WAY_HOME)

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        home = (leg for leg in itinerary.items("leg") if leg.destination == trip.request.origin)
        early = (leg for leg in home if leg.start and minute_of(leg.start) < _FIRST_WAY_HOME)
        faults = [Fault(f"{leg.name} leaves before 06:00", leg.source) for leg in early]
        return self.verdict("the journey home leaves at 06:00 or later", faults)


def from_text(text: str | None, options: Options) -> Result:
    """The queries give no dates, so each question takes its default."""
    if not text:
        raise InputError("The query has no text in that language.")
    return triflow_graph.plan(text, assume=True, constraints=[LastDayIsADay()], **options)


def from_labels(query: ChinaQuery, options: Options) -> Result:
    """The plan of the first request that has one; or else why the very first has none."""
    sandbox, failures = Sandbox.of(open_pack(options["data"]), query.target_city), []
    for request, left_out in read_labels(query, sandbox, options["today"]):
        result = triflow_graph.plan(request, constraints=[LastDayIsADay()], **options)
        result = result.model_copy(update={"unhandled": left_out})
        if result.ok:
            return result
        failures.append(result)
    return failures[0]
