"""Counts what one node spends on a model, and knows what the run may still spend."""

import math
import time
from dataclasses import dataclass, field

from triflow_graph.domain.trace import StageUsage


@dataclass
class Meter:
    """`before` is the run's account when the node began. Caps are for the whole run."""

    before: StageUsage = field(default_factory=StageUsage)
    max_calls: int | None = None
    max_tokens: int | None = None
    max_seconds: float | None = None
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    outages: int = 0
    stalls: int = 0
    fallbacks: list[str] = field(default_factory=list)
    started: float = field(default_factory=time.monotonic)

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    @property
    def calls_left(self) -> float:
        return math.inf if self.max_calls is None else self.max_calls - self.before.calls - self.calls

    @property
    def tokens_left(self) -> float:
        return math.inf if self.max_tokens is None else self.max_tokens - self.before.tokens - self.tokens

    @property
    def seconds_left(self) -> float:
        if self.max_seconds is None:
            return math.inf
        return self.max_seconds - self.before.seconds - (time.monotonic() - self.started)

    def spent(self) -> StageUsage:
        """By this node so far."""
        return StageUsage(
            calls=self.calls,
            tokens=self.tokens,
            input_tokens=self.input_tokens,
            output_tokens=self.output_tokens,
            fallbacks=len(self.fallbacks),
            outages=self.outages,
            stalls=self.stalls,
            seconds=time.monotonic() - self.started,
        )
