"""Cuts a line of running prose into clauses, so that each time stands with its own stop."""

import re
from collections.abc import Callable, Iterator

from triflow_graph.checking.sections import is_remark
from triflow_graph.checking.times import find_times
from triflow_graph.checking.vocabulary import MEALS
from triflow_graph.text.lists import words
from triflow_graph.text.names import fold

PART = re.compile(r"\b(morning|afternoon|evening)\b|^\W*(night)\b(?!: [\ue000-\uf8ff])", re.IGNORECASE)

_NO_ABBREVIATION = "".join(rf"(?<!\b{one})" for one in ("approx", "incl", "ca", "vs", "st", "mt", "dr", r"\w"))
_CLAUSE = re.compile(
    r"(?<!\bSt)(?<!\bMt)(?<!\bDr)(?<![ap]\.m)[.!?] (?=[^a-z])|; ?| ?(?:→|->) ?|,? (?:and )?then |,? followed by "
    rf"| (?=(?:Morning|Afternoon|Evening|Lunch|Dinner):)|(?i:{_NO_ABBREVIATION})[.!?]{{1,9}} |(?<= \d)[.!?]{{1,9}} "
)
_ARROW_AFTER_A_TIME = re.compile(r"^([\d:.]+(?: ?[ap]m)?) ?(?:→|->) ?(?!\d)", re.IGNORECASE)
_NEXT_STOP = re.compile(
    r", | / | (?:and|but|&) (?=(?:\w+ ){1,3}(?:at|in) |[^,\d]{1,60} (?:at |around |about |by |from |\()\d)"
    r"| (?:and|but) (?=[^,\d]{1,60} \d[\d:.]* ?(?:[ap]m|ish)\b)"
)
_NEXT_DOING = re.compile(rf", | / | but | and (?=(?:\w+ )?(?:{'|'.join(MEALS)}|at|to)\b|the |[\ue000-\uf8ff])")
_BETWEEN = re.compile(r"\bbetween (\d[\d:.]*(?: ?[ap]m)?) and (?=\d)", re.IGNORECASE)
_BRACKETS = re.compile(r"\(([^()]*)\)")
_ONLY_WHEN = words(
    "a about aim and approx arrive arriving around at be best book booked booking by do for get go going got guided "
    "have i ideally is it its latest like maybe or our probably reservation reserved s say sharp should slot so start "
    "starting starts table that the there ticket tickets tour try ve we went with you"
)


def clauses_of(text: str, has_a_stop: Callable[[str], bool]) -> Iterator[str]:
    text = _BETWEEN.sub(r"\1-", _ARROW_AFTER_A_TIME.sub(r"\1 ", text))
    text = _BRACKETS.sub(lambda brackets: "" if is_remark(brackets[1]) else brackets[0], text)
    for clause in filter(str.strip, _CLAUSE.split(text)):
        late_part = (part := PART.search(clause)) and "," in clause[: part.start()][12:]
        if late_part or len(find_times(clause)) > 1 or len(PART.findall(clause)) > 1:
            yield from _parted_at_each_stop(clause)
        else:
            yield from _parted_before_its_time(clause, has_a_stop)


def _parted_at_each_stop(clause: str) -> list[str]:
    """A time that opens the clause, as in "At 2, the zoo", stays with what follows."""
    first, *rest = _NEXT_STOP.split(clause)
    return [f"{first}, {rest[0]}", *rest[1:]] if rest and _is_only_a_time(first) else [first, *rest]


def _parted_before_its_time(clause: str, has_a_stop: Callable[[str], bool]) -> list[str]:
    """In "the park, coffee at X, the zoo at 4", the time is not the park's."""
    times = find_times(clause)
    joints = list(_NEXT_DOING.finditer(clause, 0, times[0].at[1])) if times and not is_remark(clause) else []
    if not joints:
        return [clause]
    head, tail = clause[: joints[-1].start()], clause[joints[-1].end() :]
    is_in_brackets = head.count("(") > head.count(")")
    return [clause] if is_in_brackets or _is_only_a_time(tail) or not has_a_stop(head) else [head, tail]


def _is_only_a_time(text: str) -> bool:
    times = find_times(text)
    return bool(times) and not re.search(r"[\w\ue000-\uf8ff]", times[0].cut_from(text))


def says_only_when(rest: str) -> bool:
    """Whether a clause, less its time, is about the stop beside it, as "go at 9, before the crowds" is."""
    said = re.split(r"\b(?:before|to avoid|to beat|if|when|because)\b", fold(rest))[0]
    return _ONLY_WHEN.issuperset(said.split()) and not re.search("[\ue000-\uf8ff]", rest)
