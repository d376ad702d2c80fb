"""Checks a plan from anywhere."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from langchain_core.language_models import BaseChatModel

from triflow_graph.check_graph import check_once
from triflow_graph.checking.formats import Given, recognise
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Result
from triflow_graph.runtime.conversation import checked
from triflow_graph.settings import Setup
from triflow_graph.state import CheckInput


def check(
    plan: Given | Mapping[str, Any] | Sequence[Any] | str | os.PathLike[str],
    request: str | Request | Mapping[str, Any] | None = None,
    data: str | Path | None = None,
    model: str | BaseChatModel | None = None,
    *,
    fix: bool = False,
    **options: Any,
) -> Result:
    """Prices a plan from the pack and runs every check on it. The status is `planned` or `violations`.

    `plan` is a result, a TravelPlanner or TripTailor plan, an itinerary as text, CSV or iCalendar, or the
    path of a file with one of these. `request` says what was asked for; without it, the plan's own request
    is used, or one is inferred. With `fix`, the plan is repaired with as few changes as can be
    found, and `changes` lists them. The other arguments are those of `plan`, and the policy and the
    rates default to a saved result's. No file is written. Raises InputError.
    """
    given, setup = recognise(plan), Setup.of(data=data, model=model, **options)
    start = CheckInput(plan=given, request="" if request is None else checked(request), fix=fix)
    return check_once(start, setup)
