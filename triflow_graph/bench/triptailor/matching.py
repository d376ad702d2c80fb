"""The benchmark's fuzzy matching of a plan's names against its candidates."""

from collections.abc import Callable
from difflib import SequenceMatcher

from triflow_graph.bench.triptailor.formats import Activity, QueryRow

_NAME_COLUMNS = {
    "hotel": ("Hotel Name", "name"),
    "restaurants": ("name_en", "name"),
    "attractions": ("name_en", "poiName"),
}
_LEAST_WHOLE = {"hotel": 80, "restaurants": 80, "attractions": 50}
_LEAST_PARTIAL = 90
GROUPS = {"sightseeing": "attractions", "dining": "restaurants"}


def _score(name: str, other: str, ratio: Callable[[str, str], float]) -> int:
    return 100 if name == other else round(100 * ratio(name, other)) if name and other else 0


def _ratio(name: str, other: str) -> float:
    return SequenceMatcher(None, name, other).ratio()


def _best_window(name: str, other: str) -> float:
    short, long = (name, other) if len(name) <= len(other) else (other, name)
    starts = {max(0, block.b - block.a) for block in SequenceMatcher(None, short, long).get_matching_blocks()}
    return max(_ratio(short, long[start : start + len(short)]) for start in starts)


def whole_score(name: str, other: str) -> int:
    return _score(name, other, _ratio)


def partial_score(name: str, other: str) -> int:
    return _score(name, other, _best_window)


def records(entry: QueryRow, group: str) -> list[QueryRow]:
    rows = entry.get(group) or []
    return [row for row in (rows if isinstance(rows, list) else [rows]) if isinstance(row, dict)]


def match(name: str, entry: QueryRow, group: str) -> QueryRow | None:
    """The qualifying candidate with the highest whole score; the earliest of equals."""
    rows = records(entry, group)
    column = next((column for column in _NAME_COLUMNS[group] if any(column in row for row in rows)), "")
    best, best_score, name = None, -1, name.lower()
    for row in rows:
        other = str(row.get(column) or "").lower()
        score = whole_score(name, other)
        if score > best_score and (score >= _LEAST_WHOLE[group] or partial_score(name, other) >= _LEAST_PARTIAL):
            best, best_score = row, score
    return best


def match_activity(activity: Activity, entry: QueryRow) -> QueryRow | None:
    return match(activity.location, entry, GROUPS[activity.action]) if activity.action in GROUPS else None
