"""No stairs or climbs."""

from typing import Literal

from triflow_graph.domain.rules.base import BaseRule


class NoStairs(BaseRule):
    """No place that is known to need stairs or a climb."""

    topic = "Days"

    kind: Literal["no_stairs"] = "no_stairs"

    def words(self, currency: str) -> str:
        return "no stairs or climbs"
