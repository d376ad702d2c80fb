"""A result in few words, for an assistant that pays for each one."""

from collections.abc import Iterator
from typing import Any

from triflow_graph.domain.itinerary import Day, Item
from triflow_graph.domain.result import Result
from triflow_graph.export import wording
from triflow_graph.export.understood import understood

_MOST_LINES = 12  # of each list but the failures


def digest(result: Result) -> dict[str, Any]:
    """Each day is one line. The ways between stops and the checks that passed are left out."""
    plan = result.itinerary
    lists = {
        "understood": understood(result),
        "assumed": result.assumptions,
        "not_understood": result.unhandled,
        "unmet": result.unmet,
        "unverified": list(_verdicts(result, "unverified")),
        "changes": [change.text for change in result.changes],
        "alternatives": [f"{one.change}: {wording.total(one.itinerary)}" for one in result.alternatives],
    }
    fields = {
        "status": result.status,
        "message": result.message,
        "failed": list(_verdicts(result, "fail")),
        "days": [_day_line(day) for day in plan.days] if plan else [],
        "total": wording.total(plan) if plan else "",
        **{name: _at_most(list(lines)) for name, lines in lists.items()},
        "data": [wording.credit(source) for source in result.sources],
    }
    return {name: value for name, value in fields.items() if value}


def _at_most(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], f"and {more} more"] if more > 0 else lines


def _verdicts(result: Result, verdict: str) -> Iterator[str]:
    for check in (check for check in result.checks if check.verdict == verdict):
        found = [f"{one.problem}: {one.advice}" for one in check.findings if one.level == verdict]
        yield from found or [check.message]


def _day_line(day: Day) -> str:
    stops = "; ".join(_stop(item) for item in day.items if item.kind != "transfer")
    return f"{day.date:%a} {day.date}: {stops or 'nothing planned'}" + f". {wording.weather(day)}" * bool(day.weather)


def _stop(item: Item) -> str:
    name = item.title or item.name
    if item.kind == "stay":
        return f"night at {name}"
    times = "-".join(f"{moment:%H:%M}" for moment in (item.start, item.end) if moment)
    return " ".join(filter(None, (times, item.meal and f"{item.meal} at", name)))
