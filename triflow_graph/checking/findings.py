"""Turns what a rule finds into a check that quotes each line and says what to do about it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from triflow_graph.checking.outline import Unread
from triflow_graph.constraints.base import Constraint, Remedy
from triflow_graph.domain.itinerary import Annotation, Check, Day, Item, Itinerary, Level

UNREAD = "unread_lines"

_LONGEST_QUOTE = 70
_DOUBTS_SHOWN = 8
_ADVICE: dict[Remedy, str] = {
    "retime": "move it to another time or day",
    "replace": "choose another",
    "replan": "change the plan here",
}
_UNREAD = {
    "stop": ("no stop could be read", 'name the place, as in "10:00 Visit the City Museum"'),
    "clause": ("a time was not matched to a stop", "give that stop a line of its own"),
    "time": ("the time could not be read", "write it as 14:30 or 2:30 pm"),
    "date": ("the date could not be read", "write it as 4 May 2027"),
    "order": ("a day that is out of order was not checked", "put the days in order"),
    "repetition": ("only the first date of a repeating entry was checked", "give each date an entry"),
}


class Placed(NamedTuple):
    """An item, with its day and its position in that day, both from 0."""

    day: int
    position: int
    item: Item

    def finding(self, level: Level, problem: str, advice: str) -> Annotation:
        where = {"day": self.day, "position": self.position, "line": self.item.line, "quote": self.item.quote}
        return Annotation.model_validate({"level": level, "problem": problem, "advice": advice, **where})


def placed_items(itinerary: Itinerary) -> Iterator[Placed]:
    """Every item but the transfers, in order."""
    for index, day in enumerate(itinerary.days):
        yield from (Placed(index, n, item) for n, item in enumerate(day.items) if item.kind != "transfer")


def with_items(itinerary: Itinerary, items: Iterable[Iterable[Item]]) -> Itinerary:
    """The same days, with these items in them."""
    days = (Day(date=day.date, items=tuple(kept)) for day, kept in zip(itinerary.days, items, strict=True))
    return Itinerary.of(days, itinerary.currency)


def sentence(finding: Annotation) -> str:
    """The problem, the line that has it, and what to do."""
    quote = finding.quote or ""
    quote = quote if len(quote) <= _LONGEST_QUOTE else f"{quote[:_LONGEST_QUOTE].rstrip()}…"
    line = f"line {finding.line}: " if finding.line else ""
    where = f' ({line}"{quote}")' if quote else ""
    return f"{finding.problem}{where}, so {finding.advice}"


def check_of(rule: str, findings: Sequence[Annotation], otherwise: Check, blamed: Iterable[str | None] = ()) -> Check:
    """Fails on any finding that does. `otherwise` is the verdict on all that the findings do not speak of."""
    faults = [one for one in findings if one.level == "fail"]
    doubts = [one for one in findings if one.level == "unverified"]
    if faults:
        message, sources = "; ".join(dict.fromkeys(map(sentence, faults))), tuple(dict.fromkeys(filter(None, blamed)))
        return Check(
            rule=rule, verdict="fail", message=message, items=sources, amount=len(faults), findings=tuple(findings)
        )
    if not doubts:
        return otherwise.model_copy(update={"findings": tuple(findings)})
    said = list(dict.fromkeys(map(sentence, doubts)))
    said[_DOUBTS_SHOWN:] = [f"and {len(said) - _DOUBTS_SHOWN} more"] * (len(said) > _DOUBTS_SHOWN)
    said += [otherwise.message] * (otherwise.verdict == "unverified")
    return Check(rule=rule, verdict="unverified", message="; ".join(said), findings=tuple(findings))


def unread_check(unread: Iterable[Unread]) -> Check:
    """What could not be read has not been checked, and so has not passed."""
    findings = [
        Annotation(level="unverified", problem=_UNREAD[what][0], advice=_UNREAD[what][1], line=line, quote=text)
        for what, line, text in dict.fromkeys(unread)
    ]
    return check_of(UNREAD, findings, Check(rule=UNREAD, verdict="pass", message="every line was read"))


def located(check: Check, rule: Constraint | None, itinerary: Itinerary) -> Check:
    """A failed check that names only rows gets a finding at each, and quotes their lines."""
    if check.verdict != "fail" or check.findings or rule is None:
        return check
    at_fault = [one for one in placed_items(itinerary) if one.item.source and one.item.source in check.items]
    findings = [one.finding("fail", _about(one.item, check), _ADVICE[rule.remedy]) for one in at_fault]
    quotes = list(dict.fromkeys(f'line {one.line}: "{one.quote}"' for one in findings if one.line and one.quote))
    pointer = f" ({'; '.join(quotes)}), so {_ADVICE[rule.remedy]}" if quotes else ""
    return check.model_copy(update={"findings": tuple(findings), "message": check.message + pointer})


def _about(item: Item, check: Check) -> str:
    """A message on several items is too long to stand beside each."""
    return check.message if len(check.items) == 1 else f"{item.name} fails the check on {check.rule.replace('_', ' ')}"
