"""Changes a saved result."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from langchain_core.language_models import BaseChatModel

from triflow_graph.api import run_once
from triflow_graph.domain.result import Result
from triflow_graph.errors import InputError
from triflow_graph.runtime.conversation import checked
from triflow_graph.settings import Setup


def revise(
    result: Result | Mapping[str, Any] | str | os.PathLike[str],
    text: str,
    data: str | Path | None = None,
    model: str | BaseChatModel | None = None,
    **options: Any,
) -> Result:
    """A new result with the changes that `text` asks for. `result` may be the path of a saved one.

    What is booked stays and the rest moves as little as it can; `changes` says what did. A change
    that cannot be met gives a result with no itinerary. No file is written. With `now`, the local time
    on a trip that is under way, the past stays too. The other arguments are those of `plan`, and the
    policy and the rates default to the saved result's. Raises InputError.
    """
    if isinstance(result, str | os.PathLike):
        result = Result.load(result)
    saved = result if isinstance(result, Result) else Result.from_document(result)
    if saved.request is None:
        raise InputError(f"The result holds no request to change: its status is {saved.status}. Plan the trip first.")
    if not isinstance(text, str) or not text.strip():
        raise InputError('The change is empty. Say what to change, as in "one more day" or "make it 200 cheaper".')
    setup = Setup.of(data=data, model=model, **options).following(saved)
    return run_once(checked(text), replace(setup, parts=replace(setup.parts, saved=saved)))
