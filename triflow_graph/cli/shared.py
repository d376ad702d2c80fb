"""The options that `plan`, `check` and `revise` all take, declared once."""

import datetime as dt
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from triflow_graph.cli import options


@dataclass(frozen=True)
class Shared:
    data: options.Data = None
    model: options.Model = None
    retrieval_model: options.StageModel = None
    planning_model: options.StageModel = None
    governance_model: options.StageModel = None
    record: options.RecordFile = None
    replay: options.ReplayFile = None
    policy: options.PolicyName = None
    today: options.Today = None
    live: options.Live = None
    as_json: options.AsJson = False
    output: options.Outputs = None
    rate: options.RateTexts = None
    estimates: options.EstimatesFile = None
    max_calls: options.MaxCalls = None
    max_tokens: options.MaxTokens = None
    max_seconds: options.MaxSeconds = None
    seed: options.Seed = None

    def settings(self, today: dt.date | None) -> dict[str, Any]:
        """As keywords of the public functions. `today` is the option, parsed. Raises InputError."""
        as_given = ["data", "model", "retrieval_model", "planning_model", "governance_model", "record", "replay"]
        as_given += ["policy", "estimates", "max_calls", "max_tokens", "max_seconds", "seed"]
        parsed = {
            "today": today,
            "rates": options.parse_rates(self.rate, today),
            "live": ",".join(self.live or ()) or None,
        }
        return {name: getattr(self, name) for name in as_given} | parsed


def with_shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Typer reads options from a signature, so the command's `shared` parameter is shown to it field by field."""
    fields, own = inspect.signature(Shared).parameters, inspect.signature(command).parameters

    @wraps(command)
    def spread(**given: Any) -> None:
        shared = Shared(**{name: given.pop(name) for name in fields})
        command(**given, shared=shared)

    shown = [one for name, parameter in own.items() for one in (fields.values() if name == "shared" else [parameter])]
    signature = inspect.Signature([one.replace(kind=one.KEYWORD_ONLY) for one in shown])
    spread.__signature__ = signature  # type: ignore[attr-defined]
    return spread
