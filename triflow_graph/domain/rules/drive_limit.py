"""The most driving in a day."""

from typing import Literal

from pydantic import Field

from triflow_graph.domain.rules.base import BaseRule


class DriveLimit(BaseRule):
    """The most hours on the road in one day. A longer drive is broken by nights on the way."""

    topic = "Travel"

    kind: Literal["drive_limit"] = "drive_limit"
    hours: float = Field(gt=0, le=24)

    def words(self, currency: str) -> str:
        return f"at most {self.hours:g} hours' driving a day"
