"""What the rules have found so far, and which of two statements of one thing stands."""

import datetime as dt
import re
from collections.abc import Callable, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.vocabulary import is_everyday

T = TypeVar("T")

_PROSE = 6  # a clause with more words than this is no terse note
_CORRECTION = (
    r"make (?:it|that|this)|actually|i meant?|sorry|(?:scratch|scrap|strike|forget|cancel) (?:that|it)|instead(?! of)"
    r"|or rather|correction|oops|whoops|(?:no,? )?wait(?:,? no)?|no(?=,| -)|on 2nd thoughts?|now|update[d]?|never ?mind"
    r"|(?:chang|switch|mov|bump|rais|lower|cut|dropp?|push|increas|reduc|upp?|extend|shorten|stretch)\w{0,3}"
    r"(?: \w+){0,3} to|stay\w* on|change of plans?|changed (?:my|our) minds?|let us (?:say|do|go)|rather(?! than| not)"
)
NEWER_FIGURE = (
    r"[^.\d\n]{0,12}(?:now|make (?:it|that)|actually|sorry|wait|i mean|down to|up to),? (?:(?:it is|we are|just"
    r"|only) )*(\d\d?)(?= ?[,.;!)\n]|\Z)"
)
_WITHDRAWN = (
    r"(?:(?<!why )not|instead of|rather than|was|originally|initially|used to be"
    r"|(?:was|were) (?:going|meant|supposed) to be"
    r"|(?:had |was |were )?(?:said|planned|thought|thinking)(?= \W?\d)|(?:up|down) from|forget)(?: (?:on|for|the"
    r"|in|to|from))*"
)


@dataclass(frozen=True)
class Said(Generic[T]):
    value: T
    span: Span


@dataclass
class Notes:
    """`defaults` says, for each question that has one, which answer the values assume.

    `acted_on` are the statements that became rules, and so are not reported whatever other words they have.
    """

    sheet: Sheet
    values: dict[str, Any] = field(default_factory=dict)
    quotes: dict[str, str] = field(default_factory=dict)
    assumptions: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    unknown_cities: list[str] = field(default_factory=list)
    unmet: list[Span] = field(default_factory=list)
    drafts: list[RuleDraft] = field(default_factory=list)
    acted_on: list[Span] = field(default_factory=list)
    passed_over: list[Said[str]] = field(default_factory=list)  # cities not to offer
    barred: list[Said[Callable[[dt.date], bool]]] = field(default_factory=list)  # tests for days to keep clear of
    dates: list[dt.date] = field(default_factory=list)  # the trip's, once its outline is read
    rule_questions: list[str] = field(default_factory=list)  # those of `questions` that are about a rule
    defaults: dict[str, str] = field(default_factory=dict)
    _latest: dict[str, Span] = field(default_factory=dict)

    def set(self, name: str, value: Any, span: Span) -> None:
        self.values[name], self.quotes[name] = value, self.sheet.quote(span)
        self.sheet.take(span)

    def add(self, name: str, value: Any, span: Span) -> None:
        """One more member of a field that holds several."""
        held = self.values.get(name, ())
        if held and value not in held and self._replaces(self._latest.get(name, span), span):
            held = held[:-1]
        self._latest[name] = span
        if value not in held:
            self.values[name] = (*held, value)
            if (quote := self.sheet.quote(span)) not in self.quotes.get(name, ""):
                self.quotes[name] = f"{self.quotes[name]}; {quote}" if name in self.quotes else quote
        self.sheet.take(span)

    def _replaces(self, earlier: Span, later: Span) -> bool:
        swap = (
            r"[,. -]*(?:(?:or|no|wait|sorry|actually)[,. -]*)*(?:actually|sorry|wait|i meant?|make (?:it|that)"
            r"|scratch that|or rather)[,. -]*"
        )
        if not self.sheet.joins(earlier[1], later[0], swap):
            return False
        self.sheet.take((earlier[1], later[0]), self.sheet.after(later[1], "instead"))
        return True

    def drop(self, name: str, value: Any) -> None:
        if value in self.values.get(name, ()):
            self.values[name] = tuple(member for member in self.values[name] if member != value)
            if not self.values[name]:
                del self.values[name], self.quotes[name]

    def act_on(self, span: Span) -> None:
        """Marks words that a late rule has read, with any day in them that was taken for a stray one."""
        self.acted_on.append(span)
        self.unmet = [one for one in self.unmet if not span[0] <= one[0] < span[1]]

    def topics_read(self) -> AbstractSet[str]:
        """The fields that are set, and the kinds of the rules."""
        return self.values.keys() | {rule.kind for rule in self.values.get("rules", ())}

    def is_acted_on(self, at: int) -> bool:
        return any(start <= at < end for start, end in self.acted_on)

    def cannot_use(self, span: Span) -> None:
        """The phrase was recognised, but no field can hold it."""
        self.unmet.append(span)
        self.sheet.take(span)

    def pass_over(self, span: Span) -> None:
        """Says that a remark was left out on a guess."""
        self.assumptions.append(f'"{self.sheet.quote(span)}" is taken as background, which asks for nothing.')

    def corrects(self, earlier: Span, later: Span) -> bool:
        """Whether the later statement replaces the earlier. Takes the words that say so."""
        sheet = self.sheet
        cue = sheet.within((max(earlier[1], later[0] - 45), later[0]), _CORRECTION)
        cue = cue or sheet.after(later[1], r",? ?(?:instead(?! of)|now|actually|rather(?! than)|i mean|after all)")
        if cue:
            sheet.take(cue)
            sheet.take_before(cue.start(), "no,?")
        return bool(cue) or (sheet.is_answer(later[0]) and earlier[0] < sheet.line(later[0])[0])

    def take_denied_number(self, span: Span) -> None:
        """The end of "4 days, not 3"."""
        self.sheet.take_after(span[1], r"[,(]? ?(?:not|instead of|rather than) \d+(?= ?[,.;)\n]|\Z)")

    def is_withdrawn(self, span: Span) -> bool:
        """Whether the statement is the old half of "4 days, not 3"."""
        return bool(self.sheet.take_before(span[0], _WITHDRAWN))

    def settle(self, statements: Sequence[Said[T]], topic: str) -> Said[T] | None:
        """The statement that stands. Two that disagree, with no sign of a correction, raise a question."""
        standing: list[Said[T]] = []
        for said in sorted(statements, key=lambda said: said.span):
            if (
                len(statements) > 1
                and (standing or said.span < max(s.span for s in statements))
                and self.is_withdrawn(said.span)
            ):
                continue
            if standing and self.corrects(standing[-1].span, said.span):
                standing.clear()
            if len(standing) < 3 and all(said.value != other.value for other in standing):
                standing.append(said)
        if len(standing) > 1:
            standing = self._without_incidental(standing)
        if len(standing) > 1:
            if (reply := self.bare_number()) and (chosen := [s for s in standing if self._shows(s, reply.value)]):
                self.sheet.take(reply.span)
                return chosen[0]
            if len(filled_in := [said for said in standing if self._is_in_a_form(said.span)]) == 1:
                default = f'"{self.sheet.quote(filled_in[0].span)}" is taken for {topic}.'
                self.ask_which(topic, *(said.span for said in standing), default=default)
                return filled_in[0]
            default = f'The later "{self.sheet.quote(standing[-1].span)}" is taken for {topic}.'
            self.ask_which(topic, *(said.span for said in standing), default=default)
        return standing[-1] if standing else None

    def _is_in_a_form(self, span: Span) -> bool:
        """A figure after its label, as in "Days: 3", was meant for just that."""
        label = r"(?:days|duration|length|people|travelers|size)(?: of \w+)?:"
        return bool(self.sheet.within(span, r"[a-z]+: ?\d+|number of") or self.sheet.before(span[0], label))

    def is_incidental(self, span: Span) -> bool:
        """Whether the figure stands in a clause of prose that is about something else as well."""
        sheet, clause = self.sheet, self.sheet.clause(span[0])
        unread = [word for word in re.findall(r"[a-z]{3,}", sheet.rest[clause[0] : clause[1]]) if not is_everyday(word)]
        return bool(unread) and sheet.low.count(" ", *clause) > _PROSE and not sheet.is_answer(span[0])

    def _without_incidental(self, standing: list[Said[T]]) -> list[Said[T]]:
        """One figure in a plain clause outranks those that are only mentioned, which are reported."""
        plain = [said for said in standing if not self.is_incidental(said.span)]
        if len(plain) != 1:
            return standing
        self.unmet += [said.span for said in standing if said is not plain[0]]
        return plain

    def ask(self, question: str, default: str | None = None) -> None:
        """`default` says what the reading goes on with, if there is a sensible answer."""
        self.questions.append(question)
        if default:
            self.defaults[question] = default

    def ask_which(self, topic: str, *spans: Span, default: str | None = None) -> None:
        either = " or ".join(f'"{self.sheet.quote(span)}"' for span in spans)
        self.ask(f"Which is right for {topic}: {either}?", default)

    def bare_number(self) -> Said[int] | None:
        """A reply that is only a number."""
        replies = list(self.sheet.find(r"(?<=\n)(\d{1,9})(?=[. ]*(?:\n|\Z))"))
        return Said(int(replies[-1][1]), replies[-1].span()) if replies else None

    def _shows(self, said: Said[T], number: int) -> bool:
        return said.value == number or bool(self.sheet.within(said.span, str(number)))
