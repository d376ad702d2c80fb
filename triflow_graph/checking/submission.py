"""A plan under check, on the retrieved rows."""

from pydantic import Field

from triflow_graph.domain.itinerary import Check, Itinerary
from triflow_graph.domain.record import Record


class Submission(Record):
    itinerary: Itinerary
    loose: bool = Field(False, description="Prose, which need not name every bed, meal and leg")
    dated: bool = True
    weekdays: bool = Field(False, description="It names its weekdays, if not its dates")
    routed: bool = Field(True, description="Somebody asked for a route, so the plan can be held to it")
    findings: tuple[Check, ...] = Field((), description="Verdicts on what it claims, which a repair puts right")
    doubts: tuple[Check, ...] = Field((), description="What no repair can settle")
    stated_total: str | None = None
