"""How far apart two stops may be."""

from typing import Literal, Self

from pydantic import Field, model_validator

from triflow_graph.domain.rules.base import BaseRule
from triflow_graph.text.lists import joined


class HopLimit(BaseRule):
    """The longest way from one stop to the next within a city."""

    topic = "Days"

    kind: Literal["hop_limit"] = "hop_limit"
    minutes: int | None = Field(None, ge=1, le=600)
    km: float | None = Field(None, gt=0, le=500)
    walks_only: bool = Field(False, description="Only walks are limited, and a longer way is ridden")

    @model_validator(mode="after")
    def _limits_something(self) -> Self:
        if self.minutes is None and self.km is None:
            raise ValueError("a hop limit needs minutes or km")
        return self

    def words(self, currency: str) -> str:
        limits = [f"{limit:g} {unit}" for limit, unit in ((self.minutes, "minutes"), (self.km, "km")) if limit]
        return f"no {'walk' if self.walks_only else 'way between stops'} of more than {joined(limits, 'or')}"
