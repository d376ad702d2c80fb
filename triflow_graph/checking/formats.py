"""Takes a plan in whatever form it is given, and tells which format it is in."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from triflow_graph.checking.markup import page_as_markdown
from triflow_graph.checking.outline import MAX_FILE_BYTES, MAX_PLAN_CHARACTERS
from triflow_graph.checking.travelplanner import FIELDS
from triflow_graph.domain.result import Result
from triflow_graph.errors import InputError
from triflow_graph.text.documents import parse_json, read_text

_FENCED = re.compile(r"```(?:json)?\s*([\[{].*[\]}])\s*```", re.DOTALL)
_COMMENTS = re.compile(r"\A(?:(?://|#)[^\n]*+\s*+)++")
_OPENS_JSON = re.compile(r"\{|\[\s*(?:[\[{\"]|\]\s*$|$)")
_FILE_NAME = re.compile(r"[^\n]{1,1000}\.(?:jsonl?|md|markdown|txt|[ct]sv|ics|html?|gpx|kml)|\S*/\S+", re.IGNORECASE)
_MARKUP = re.compile(r"(?:<\?xml[^>]*>\s*)?<(?:!doctype )?(html|gpx|kml)\b", re.IGNORECASE)
_EXPECTED = "a saved result, a TravelPlanner or TripTailor plan, a calendar, or an itinerary as text or a sheet"
_OTHER_EXPORT = "Check the plan as .json, .md, .csv or .ics instead."


@dataclass(frozen=True)
class Pasted:
    text: str


@dataclass(frozen=True)
class CalendarText:
    """An iCalendar file."""

    text: str


@dataclass(frozen=True)
class DayList:
    """TravelPlanner's format. `row` is the object that the plan came in, with its query."""

    days: list[Any]
    row: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class TripTailorPlan:
    """TripTailor's format."""

    plan: Mapping[str, Any]
    row: Mapping[str, Any] = field(default_factory=dict)


Given = Result | Pasted | CalendarText | DayList | TripTailorPlan


def recognise(plan: object) -> Given:
    """A string is a path if a file has that name, and otherwise the plan itself. Raises InputError."""
    if isinstance(plan, os.PathLike) or (isinstance(plan, str) and _is_path(plan)):
        return from_text(read_text(Path(plan), MAX_FILE_BYTES), os.fspath(plan))
    return from_content(plan)


def from_content(plan: object) -> Given:
    """Never opens a file, so it is safe for what a server's client sends. Raises InputError."""
    if isinstance(plan, Given):
        return plan
    return from_text(plan, "The plan") if isinstance(plan, str) else _from_document(plan, "The plan")


def _is_path(text: str) -> bool:
    try:
        return bool(text.strip()) and (Path(text).expanduser().exists() or bool(_FILE_NAME.fullmatch(text)))
    except (OSError, ValueError, RuntimeError):
        return False


def from_text(text: str, what: str) -> Given:
    """`what` names the text in an error."""
    bare = text.strip("\ufeff \t\r\n")
    if not bare.strip():
        raise InputError(f"{what} is empty. Give {_EXPECTED}.")
    if len(bare) > MAX_FILE_BYTES:
        raise InputError(f"{what} has {len(bare):,} characters; the limit for a plan is {MAX_FILE_BYTES:,}.")
    if "\0" in bare or bare.startswith("%PDF"):
        raise InputError(f"{what} is not text. Give {_EXPECTED}.")
    if bare[:15].upper() == "BEGIN:VCALENDAR":
        return CalendarText(bare)
    if markup := _MARKUP.match(bare):
        return _from_markup(bare, markup[1].lower(), what)
    if bare.startswith("```") and (fenced := _FENCED.fullmatch(bare)):
        bare = fenced[1]
    bare = _COMMENTS.sub("", bare)
    if not _OPENS_JSON.match(bare):
        return _pasted(text)
    lines = [line.strip() for line in bare.split("\n") if line.strip()]
    if len(lines) > 1 and all(line[0] + line[-1] == "{}" for line in lines):
        rows = [parse_json(line, what) for line in lines]
        if not _is_day_list(rows):
            raise InputError(f"{what} holds {len(lines)} plans, one a line. Check one line at a time.")
        return DayList(rows)
    return _from_document(parse_json(bare, what), what)


def _pasted(text: str) -> Pasted:
    if len(text) > MAX_PLAN_CHARACTERS:
        raise InputError(f"The plan has {len(text):,} characters; the limit for text is {MAX_PLAN_CHARACTERS:,}.")
    return Pasted(text)


def _from_markup(text: str, root: str, what: str) -> Pasted:
    """Our page and the map files leave out too much of a plan for it to be judged by them."""
    if root != "html":
        raise InputError(f"{what} is a {root.upper()} map, which does not hold a whole plan. {_OTHER_EXPORT}")
    if "Made with TriFlow" in text:
        raise InputError(f"{what} is TriFlow's page, which is for reading only. {_OTHER_EXPORT}")
    return _pasted(page_as_markdown(text))


def _is_day_list(document: object) -> bool:
    return isinstance(document, list) and any(isinstance(d, Mapping) and not FIELDS.isdisjoint(d) for d in document)


def _is_timetable(document: object) -> bool:
    timetable = document.get("itinerary") if isinstance(document, Mapping) else None
    return isinstance(timetable, Mapping) and "days" not in timetable


def _from_document(document: Any, what: str) -> Given:
    document = list(document) if isinstance(document, tuple) else document
    if _is_day_list(document):
        return DayList(document)
    if isinstance(document, list) and document and all(isinstance(row, Mapping) for row in document):
        if len(document) > 1:
            raise InputError(f"{what} is a list of {len(document)} objects, and not of days. Give one plan at a time.")
        document = document[0]
    if isinstance(document, Mapping):
        if "status" in document or "format" in document:
            return Result.from_document(document, what)
        if _is_timetable(document):
            return TripTailorPlan(document, document)
        for key in (key for key in document if str(key).endswith(("plan", "plan_json"))):
            inner = document[key]
            if isinstance(inner, str) and _OPENS_JSON.match(inner.strip()):
                inner = parse_json(inner, f'"{key}" in {what}')
            # A row may hold the benchmark's reference plan beside the one submitted.
            is_reference = key == "final_plan_json" and sum(str(k).endswith("_plan_json") for k in document) > 1
            if _is_day_list(inner):
                return DayList(inner, document)
            if _is_timetable(inner) and not is_reference:
                return TripTailorPlan(inner, document)
        if "plan" in document and not document["plan"]:
            raise InputError(f"{what} has an empty plan, so there is nothing to check.")
    raise InputError(f"{what} is not a plan that TriFlow knows. Give {_EXPECTED}.")
