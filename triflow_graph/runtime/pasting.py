"""Whether a message in a conversation is an itinerary to check, and not a request."""

import re

from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.reading.interpreter import read_fields
from triflow_graph.domain.result import Result
from triflow_graph.domain.rules import Event
from triflow_graph.errors import InputError
from triflow_graph.limits import MAX_REQUEST_CHARACTERS
from triflow_graph.text.calendar import MONTH, WEEKDAY

_LEAST_ENTRIES = 2
_A_FILE = re.compile(r"""\s*(?:BEGIN:VCALENDAR|(?:```\w*\s*)?(?:\[\s*\{|\{.*"(?:itinerary|plan)"))""", re.S)
_MARKS = r"^[\W_]*"
_HEADING = re.compile(
    rf"{_MARKS}(?:day \w+|(?:{WEEKDAY})\b|\d{{1,2}}(?:st|nd|rd|th)? (?:{MONTH})\b|(?:{MONTH}) \d|\d{{4}}-\d\d-\d\d)",
    re.I,
)
_ENTRY = re.compile(
    r"^[\W_]*(?:\d+\. )?(?:\d{1,2}(?:[:.]\d\d| ?[ap]m\b)|(?:morning|afternoon|evening|breakfast|lunch"
    r"|dinner)\W{0,3}[:–-])"
    r"|[|,;\t] {0,8}\d{1,2}:\d\d",
    re.I,
)
_BULLET = re.compile(r"\s*(?:[-*•]|\d+\.) ")
_ASKS_FOR_A_PLAN = re.compile(
    r"\b(?:plan (?:a|an|me|us|around|round|the rest|\w+ days)|(?:build|make|fill)\b.{0,30}\b(?:around"
    r"|round|in the gaps)"
    r"|fixed (?:times|points)|commitments|constraints|requirements)\b|^\W*(?:please )?(?:add|move|drop|swap|change)\b",
    re.I,
)
_ASKS_FOR_A_FIX = re.compile(
    r"\W*(?:(?:yes|ok|please|can you|could you)\W+)*(?:fix|repair|mend|correct)"
    r"(?: (?:it|that|this|them|those|everything|the (?:plan|problems|faults|issues)))?(?: for me)?(?:\W+please)?\W*",
    re.I,
)


def is_a_pasted_plan(text: str, situation: Situation) -> bool:
    """It has stops under days or at times, most of which are not the traveller's own appointments."""
    if _A_FILE.match(text):
        return True
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) < _LEAST_ENTRIES or _ASKS_FOR_A_PLAN.search(lines[0]) or _ASKS_FOR_A_PLAN.search(lines[-1]):
        return False
    days = [line for line in lines if _HEADING.match(line)]
    timed = [line for line in lines if _ENTRY.search(line)]
    listed = [line for line in lines if _BULLET.match(line) and line not in days]
    is_laid_out = (
        len(timed) > _LEAST_ENTRIES
        or (bool(timed and days) and days[0] == lines[0] and len(days) + len(timed) >= len(lines))
        or (len(timed) == _LEAST_ENTRIES and bool(days))
        or (len(days) >= _LEAST_ENTRIES and (len(listed) >= len(days) or all("day" in d.lower()[:8] for d in days)))
    )
    return is_laid_out and 2 * _appointments_in(text, situation) < max(len(timed), len(listed), len(days))


def _appointments_in(text: str, situation: Situation) -> int:
    try:
        rules = read_fields(text[:MAX_REQUEST_CHARACTERS], situation).fields.get("rules", ())
    except InputError:
        return 0
    return sum(rule.is_booked or (isinstance(rule, Event) and _is_an_engagement(rule)) for rule in rules)


def _is_an_engagement(event: Event) -> bool:
    return bool(re.search(r"meeting|call|conference|work|nap|interview|wedding|class|appointment", event.title, re.I))


def asks_for_a_fix(text: str, checked: Result | None) -> bool:
    """Whether the text is "fix it", said of a plan that failed its checks."""
    return bool(checked and checked.status == "violations" and _ASKS_FOR_A_FIX.fullmatch(text))


def wants_it_fixed(text: str) -> bool:
    """Whether the line before or after a pasted plan asks for its repair."""
    lines = text.strip().splitlines()
    return any(re.search(r"\b(?:fix|repair|mend)\b", line, re.I) for line in (lines[0], lines[-1]))
