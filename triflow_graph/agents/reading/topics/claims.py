"""How a topic's reader records a rule, and keeps its words from the other readers."""

import datetime as dt
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from triflow_graph.agents.reading.anchors import FROM_AN_OCCASION
from triflow_graph.agents.reading.days import StatedDay
from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.moments import LAST_MINUTE, later, shifted
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Span
from triflow_graph.agents.reading.statements import Findings, Statement
from triflow_graph.agents.reading.topics.when import DURATION, When, as_ranges
from triflow_graph.domain.rules import BaseRule

DENIAL = r"no|not|never|nothing|without|avoid\w*|skip\w*|hate\w*|drop|remove|cancel\w*|forget"


@dataclass
class Claims:
    """`is_change` says that the text changes a trip, which has its cities and dates already."""

    notes: Notes
    found: Findings
    is_change: bool

    def add(
        self,
        kind: type[BaseRule],
        statement: Statement,
        words: Iterable[Span | re.Match[str] | None],
        days: Sequence[StatedDay] = (),
        **values: Any,
    ) -> RuleDraft:
        """Takes all from the first of `words` to the last, but for the names of cities."""
        sheet = statement.sheet
        spans = [one if isinstance(one, tuple) else one.span() for one in words if one]
        spans += [day.span for day in days if statement.holds(day.span)]
        start, end = min(spans)[0], max(stop for _, stop in spans)
        cities = [at for _, at in self.found.cities_in((start, end)) if not sheet.is_taken(at[0])]
        sheet.take((start, end))
        for city in cities:
            if not any(a <= city[0] < b for a, b in spans):
                sheet.release(city)
        self.found.moments = [moment for moment in self.found.moments if not start <= moment.span[0] < end]
        draft = RuleDraft(kind, statement.span, values, as_ranges(statement, list(days)))
        self.notes.drafts.append(draft)
        self.notes.acted_on.append(statement.span)
        return draft

    def assume(self, statement: Statement, meaning: str) -> None:
        self.notes.assumptions.append(f'"{statement.sheet.quote(statement.span)}" is taken {meaning}.')

    def event_hours(self, statement: Statement, when: When, usual: tuple[int, int]) -> dict[str, Any]:
        """An event's start and end. Where the words give no clock time, the usual ones are assumed."""
        start, end = when.start, when.end
        if start and not end and statement.says(r"until(?! late)") and later(start) > dt.time(usual[0]):
            start, end = dt.time(usual[0]), start if start > dt.time(usual[0]) else later(start)
            self.assume(statement, f"to start at {start:%H:%M}")
        if start is None:
            is_short = when.minutes and statement.has(DURATION)
            start, end = dt.time(usual[0]), None if is_short else dt.time(usual[1])
            self.assume(statement, f"to be from {start:%H:%M}" + (f" to {end:%H:%M}" if end else ""))
        if when.minutes and not end:
            end = shifted(start, when.minutes)
        if not end and start.hour < usual[1] - 1 and statement.says(r"work\w*(?: \w+){0,3} from \d\w*"):
            end = dt.time(usual[1])
            self.assume(statement, f"to last until {end:%H:%M}")
        if not end and statement.says(
            "onwards?|(?:free|gone|taken|busy|clear|out) from|until late|late into the night|all (?:evening|night)"
        ):
            end = LAST_MINUTE
        return {"start": start, "end": end if end and end > start else None}

    def explain(self, statement: Statement | None) -> None:
        """Marks a statement that only bears out a rule, so that nothing else reads or reports it."""
        if statement:
            self.notes.acted_on.append(statement.span)

    def absorb(self, statement: Statement) -> None:
        """Takes all of a statement that only completes the rule before it."""
        self.found.moments = [moment for moment in self.found.moments if not statement.holds(moment.span)]
        self.notes.acted_on.append(statement.span)
        statement.sheet.take(statement.span)

    def set_aside(self, statement: Statement) -> None:
        """Reports a statement whose days and times are not the trip's, and keeps them from the other readers."""
        self.found.moments = [moment for moment in self.found.moments if not statement.holds(moment.span)]
        others = [day for day in self.found.days if not statement.holds(day.span)]
        dates_the_trip = self.found.cities and not self.is_change and not any(day.day for day in others)
        if not (dates_the_trip and statement.sheet.after(statement.span[1], r",? ?so|,? ?and then")):
            self.found.days = others
        self.notes.unmet.append(statement.span)

    def _is_an_anchor(self, statement: Statement) -> bool:
        """Whether later words tell the trip's start from this statement's day."""
        told = statement.sheet.within((statement.span[1], len(statement.sheet.low)), FROM_AN_OCCASION)
        return bool(told and told["before"])

    def has_dates_besides(self, statement: Statement) -> bool:
        """Whether the trip is dated by other words, so that a day here is one of its days."""
        others = [day for day in self.found.days if not statement.holds(day.span)]
        has_a_month = any(day.month for day in statement.days)
        if self.is_change or any(day.month if has_a_month else day.day for day in others):
            return True
        if has_a_month and statement.sheet.mentions("before early earlier ahead") and self._is_an_anchor(statement):
            return True
        if others and not any(day.day for day in statement.days):
            return True
        return not any(day.day for day in statement.days) and not self.found.cities_in(statement.span)
