"""Reads a change to a plan: by an amount, to one of its places, or to a stated value."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise

from triflow_graph.agents.changes import amount_wording, place_wording, places
from triflow_graph.agents.changes.amendment import Amendment, Unclear
from triflow_graph.agents.changes.bookings import hold_bookings
from triflow_graph.agents.changes.catching_up import catch_up, names_a_place, present_moment
from triflow_graph.agents.changes.clauses import LONGEST_CLAUSE, Clause, bare, in_figures, says_nothing, split
from triflow_graph.agents.changes.days import amend_day, is_a_vague_late_start
from triflow_graph.agents.changes.enquiries import enquire, is_an_enquiry, leans_on_context
from triflow_graph.agents.changes.fields import lift, reconcile, stated_whole, take_stated
from triflow_graph.agents.changes.joining import joined_up
from triflow_graph.agents.changes.meal_order import order_meal
from triflow_graph.agents.changes.new_rules import read_new_rules, with_new_rules
from triflow_graph.agents.changes.placing import amend_stop
from triflow_graph.agents.changes.references import DAY, in_pack, in_plan, legs_meant, mentioned
from triflow_graph.agents.changes.retiming import redate_table
from triflow_graph.agents.changes.rulebook import follow_the_dates, follow_the_fields
from triflow_graph.agents.changes.rules import amend_rule
from triflow_graph.agents.changes.tidings import Tidings, read_bare_moment, read_tiding, read_whereabouts
from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.reading.idle_talk import is_idle_remark
from triflow_graph.domain.dialogue import Reading
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.places import Place
from triflow_graph.domain.trip import Trip
from triflow_graph.errors import InputError

_COUNTED = ("budget", "days", "start", "people")
_MOST_CLAUSES = 60
_NEGATED = re.compile(r"\b(?:not|never|no need|if|whether|unless)\b|n't\b", re.I)
_DOUBTED = re.compile(
    r"\b(?:if|whether|unless|might|(?:not|never|n't) (?:yet )?(?:shut|closed|booked))\b|n't (?:shut|closed|booked)"
    r"|^(?:is|are|was) ",
    re.I,
)
_BYGONE = re.compile(r"(?:originally |at first )?(?:we were|there were|(?:i|we) said) \w+(?: of us| people)?", re.I)
_SWAPPED_PAIR = re.compile(
    r"\b(?:swap|switch|flip) (?:(?!\b(?:for|with|to|and)\b)[^,.;\n]){1,60} and |\bboth [^,.;\n]{1,60}? and ", re.I
)
_HOW_A_DAY_IS = re.compile(
    rf"{DAY} (?:is|will be|looks|feels|seems)(?: a bit| too| rather| very| an?)? (?:thin|empty|light|quiet|slow|lazy)"
    rf"(?: one| day)?|{DAY} (?:has|has got|is|looks|feels) (?:a bit |way |far )?too (?:many \w+|much \w+|full|busy)",
    re.I,
)
_EXAMPLES = '"one more day", "make it 200 cheaper", "we are four now" or "drop the museum"'


def read_changes(text: str, trip: Trip, plan: Itinerary | None, situation: Situation) -> Reading:
    """The changed request, with what else the text asks of the plan.

    The reading has a question in place of a request if a change is unclear, or if none was understood.
    Raises InputError.
    """
    reader = _Reader(Amendment(trip, plan, situation))
    reader.read(text)
    return reader.finish()


def _reasons_among(clauses: list[Clause]) -> set[str]:
    """What stands before "so" or after "because" says why, and asks for nothing."""
    leading = {before.text for before, clause in pairwise(clauses) if clause.joint.lower().split()[-1:] == ["so"]}
    leading |= {clause.text for clause in clauses[:-1] if _HOW_A_DAY_IS.fullmatch(clause.text)}
    return leading | {clause.text for clause in clauses if "because" in clause.joint.lower()}


class _Reader:
    def __init__(self, amendment: Amendment) -> None:
        self.amendment = amendment
        self.unhandled: list[str] = []
        self.unknown_cities: list[str] = []
        self.questions: dict[Clause, Unclear] = {}
        self.tidings = Tidings()
        self.acted_on_line = -1
        self.last: re.Match[str] | None = None  # lends its verb to "and the zoo"

    def read(self, text: str) -> None:
        amendment = self.amendment
        text = re.sub(r"(?<=\d)(?=km\b)", " ", text)
        company = [found["company"] for found in amount_wording.COMPANY_CHANGES.finditer(text)]
        pairs = [found[0] for found in _SWAPPED_PAIR.finditer(text)]
        clauses = split(text, (*company, *pairs, *(place.name for place in amendment.trip.world.places.values())))
        if len(clauses) > _MOST_CLAUSES:
            raise InputError(f"The change has {len(clauses)} parts; the limit is {_MOST_CLAUSES}.")
        clauses = joined_up(clauses, amendment)
        reasons = _reasons_among(clauses)
        first_line = clauses[0].line if clauses else 0
        amendment.answers = [clause.text for clause in clauses if clause.line > first_line]
        clauses = self._without_tidings(clauses)
        clauses = self._without_rules(self._without_enquiries(clauses))
        rest: list[Clause] = []
        for index, clause in enumerate(clauses):
            if clause.line > first_line:
                if clause.text not in amendment.answers:
                    continue  # it said which place was meant
                amendment.answers.remove(clause.text)
            if index and clause.line != clauses[index - 1].line:
                self._read_values(rest)
                if amendment.is_contradicted:
                    amendment.undo_counted()
                amendment.counted.clear()
            if self._attempt(clause, partial(self._change, clause, clauses[index + 1 :])):
                self._read_values(rest)
            else:
                rest.append(clause)
                amendment.last_meant = amendment.last_meant or self._subject_of(clause, clauses[index + 1 :])
        self._read_values(rest)
        self.unhandled = [phrase for phrase in self.unhandled if not (phrase in reasons or is_idle_remark(phrase))]

    def _subject_of(self, clause: Clause, following: Sequence[Clause]) -> list[Place]:
        """What a remark is about, if the next clause goes on to call it "it"."""
        is_referred_to = following and re.search(r"\b(?:it|that one)\b", following[0].text, re.I)
        return mentioned(clause.text, self.amendment) if is_referred_to else []

    def _without_tidings(self, clauses: list[Clause]) -> list[Clause]:
        """Takes what is said of the present, on whose date the words "today" and "tomorrow" depend."""
        amendment, tidings = self.amendment, self.tidings
        short = [one for one in clauses if len(one.text) <= LONGEST_CLAUSE]
        telling = [one for one in short if read_tiding(one.text, tidings, is_under_way=False)]
        if telling:  # a time that stands alone is then the present
            telling += [one for one in short if one not in telling and read_bare_moment(one.text, tidings)]
        if telling or amendment.situation.now or amendment.trip.request.progress:
            is_a_place = partial(names_a_place, amendment=amendment)
            telling += [
                one
                for one in short
                if one not in telling
                and (
                    read_tiding(one.text, tidings, is_under_way=True) or read_whereabouts(one.text, tidings, is_a_place)
                )
            ]
        if tidings.missed:
            amendment.last_meant = in_plan(tidings.missed[-1], amendment)
        with suppress(Unclear):  # it is asked at the end
            if now := present_moment(tidings, amendment):
                amendment.situation, amendment.now = replace(amendment.situation, today=now.date()), now
        self.acted_on_line = max((one.line for one in telling), default=self.acted_on_line)
        return [one for one in clauses if one not in telling]

    def _without_enquiries(self, clauses: list[Clause]) -> list[Clause]:
        """Takes the questions about the plan, which the rules for changes would pass over as doubtful."""
        amendment, asking = self.amendment, list[Clause]()
        for before, clause in zip([None, *clauses], clauses, strict=False):
            if len(clause.text) > LONGEST_CLAUSE or not is_an_enquiry(clause.text):
                continue
            # In "I don't like the hotel. What else is there?", the first half only says what the second is about.
            subject = mentioned(before.text, amendment) if before and leans_on_context(clause.text) else []
            amendment.last_meant = subject or amendment.last_meant
            if self._attempt(clause, partial(enquire, clause.text, amendment)):
                asking += [before, clause] if before and subject else [clause]
        return [one for one in clauses if one not in asking]

    def _without_rules(self, clauses: list[Clause]) -> list[Clause]:
        """Acts on the clauses that are about rules, before their times and sums can be taken for the trip's."""
        amendment = self.amendment
        sure = [one for one in clauses if len(one.text) <= LONGEST_CLAUSE and not _DOUBTED.search(one.text)]
        amending = [one for one in sure if self._attempt(one, partial(self._amend, one.text))]
        unread = [one for one in sure if one not in amending and not place_wording.tells_of_a_closure(bare(one.text))]
        stating = with_new_rules(unread, amendment)
        if stating:
            self.acted_on_line = max(self.acted_on_line, stating[-1].line)
            amendment.once_dates_are_known.append(partial(self._add_rules, stating))
        others = [one for one in sure if one not in amending and one not in stating]
        of_a_day = [one for one in others if self._attempt(one, partial(amend_day, bare(one.text), amendment))]
        return [one for one in clauses if one not in (*amending, *stating, *of_a_day)]

    def _amend(self, text: str) -> bool:
        words, amendment = bare(text), self.amendment
        if is_a_vague_late_start(words):  # which as a new request's rule may be no later than the plan is now
            return amend_day(words, amendment)
        if redate_table(words, amendment):  # before "the fancy meal" can be taken for a wish for a new one
            return True
        return order_meal(words, amendment) or amend_stop(words, amendment) or amend_rule(text, amendment)

    def _add_rules(self, clauses: list[Clause]) -> None:
        found = read_new_rules(clauses, self.amendment)
        self.amendment.phrase = clauses[0].text
        take_stated(found, "", self.amendment)
        quotes = [rule.quote for rule in found.fields.get("rules", ())]
        self.unhandled += [
            one for one in found.unhandled if not says_nothing(one) and not any(q in one for q in quotes)
        ]

    def _attempt(self, clause: Clause, action: Callable[[], bool]) -> bool:
        """Whether the clause was acted on, or asked about."""
        self.amendment.phrase = clause.text
        try:
            if not action():
                return False
            self.acted_on_line = max(self.acted_on_line, clause.line)
        except Unclear as question:
            self.questions[clause] = question
        except _PassedOver:
            self.unhandled.append(clause.text)
        return True

    def _change(self, clause: Clause, following: Sequence[Clause]) -> bool:
        words, last, self.last = bare(clause.text), self.last, None
        if len(words) > LONGEST_CLAUSE:
            return False
        if _DOUBTED.search(words) and not re.search("(?:not|n't) booked$", words):
            raise _PassedOver
        if following and _BYGONE.fullmatch(words):
            raise _PassedOver
        if lift(clause.text, self.amendment) or self._to_places(words) or self._by_amount(words, clause):
            return True
        if self._answers_question(words, clause):
            return True
        if any(self._to_places(sentence) for sentence in self._completions(words, last, following)):
            return True
        if re.fullmatch(rf"(?:on )?{DAY}", clause.text, re.I) and (last or following):
            raise _PassedOver  # it belongs to a neighbour, and is not the trip's new start
        return False

    def _answers_question(self, words: str, clause: Clause) -> bool:
        for asked, question in reversed(self.questions.items()):
            if question.frame and asked.line < clause.line:
                sentence = words.join(question.frame.rsplit("_", 1))
                if enquire(sentence, self.amendment) or self._to_places(sentence) or self._by_amount(sentence, clause):
                    del self.questions[asked]
                    return True
        return False

    def _completions(self, words: str, last: re.Match[str] | None, following: Sequence[Clause]) -> list[str]:
        """A bare name or day, in the sentence that it shares with its neighbours."""
        is_day = re.fullmatch(rf"(?:on )?({DAY})", words, re.I)
        part = "when" if is_day else "what"
        if not (is_day or self._is_name(words)):
            return []
        lenders = [last] if last and last.groupdict().get(part) else []
        ahead = next((bare(clause.text) for clause in following if not self._is_name(bare(clause.text))), "")
        for action, pattern in place_wording.PATTERNS if not is_day and len(ahead) <= LONGEST_CLAUSE else ():
            found = pattern.fullmatch(ahead)
            if (
                found
                and found.groupdict().get("what")
                and found.start("what") == 0
                and action is not places.regraded
                and re.search(r"\bare\b", ahead)
            ):
                lenders.insert(0, found)
        return [
            f"{m.string[: m.start(part)]}{is_day[1] if is_day else words}{m.string[m.end(part) :]}" for m in lenders
        ]

    def _is_name(self, words: str) -> bool:
        amendment = self.amendment
        is_short = len(words.split()) <= 8 and not re.search(r"\b(?:is|are)\b", words)
        finders = (in_plan, in_pack, legs_meant)
        return is_short and (bool(amendment.city_named(words)) or any(find(words, amendment) for find in finders))

    def _to_places(self, words: str) -> bool:
        """Tried before the amounts, as "a cheaper hotel" is not "cheaper"."""
        for action, pattern in place_wording.PATTERNS:
            if found := pattern.fullmatch(words):
                self.last = found
                if action({name: part for name, part in found.groupdict().items() if part}, self.amendment):
                    return True
        self.last = None
        return False

    def _by_amount(self, words: str, clause: Clause) -> bool:
        words = re.sub(r"\b(make|get|bring|keep) (?:the|our|my) weekend\b", r"\1 the trip", words, flags=re.I)
        rest = figures = in_figures(words, self.amendment.trip.currency)
        held = dict(self.amendment.fields)
        for action, pattern in amount_wording.PATTERNS:
            found = pattern.search(rest)
            if found and _NEGATED.search(rest[: found.start()]) and rest == figures:
                raise _PassedOver
            if found:
                said = {name.removesuffix("_after"): part for name, part in found.groupdict().items() if part}
                if action(said, self.amendment):
                    self.amendment.counted |= {n for n in _COUNTED if self.amendment.fields[n] != held[n]}
                    rest = f"{rest[: found.start()]} {rest[found.end() :]}".strip()
        if rest != figures and not says_nothing(rest):
            self._read_values([clause._replace(text=" ".join(rest.split()))])
        return rest != figures

    def _read_values(self, waiting: list[Clause]) -> None:
        """Neighbouring clauses are read together first, since "two adults and a child" is one statement."""
        clauses, waiting[:] = list(waiting), []
        if len(clauses) > 1:
            whole = clauses[0]._replace(text=clauses[0].text + "".join(c.joint + c.text for c in clauses[1:]))
            if self._attempt(whole, partial(self._take_values, whole.text)):
                return
        for clause in clauses:
            if not says_nothing(clause.text) and not self._attempt(clause, partial(self._take_values, clause.text)):
                self.unhandled.append(clause.text)

    def _take_values(self, text: str) -> bool:
        found = stated_whole(text, self.amendment)
        if found is None:
            return False
        if found.unknown_cities and all(in_pack(name, self.amendment) for name in found.unknown_cities):
            return False  # a sight, whose name the request's reader took for a town's
        self.unknown_cities += found.unknown_cities
        take_stated(found, text, self.amendment)
        return True

    def finish(self) -> Reading:
        amendment, questions = self.amendment, []
        for clause, question in self.questions.items():
            if clause.line < self.acted_on_line:  # the traveller went on to something else
                self.unhandled.append(clause.text)
            else:
                questions.append(str(question))
        if self.unknown_cities:
            return Reading(unknown_cities=tuple(self.unknown_cities))
        if not questions and self.acted_on_line < 0:
            asked = f"Nothing was changed, as no change was understood. What should change? Try {_EXAMPLES}."
            return Reading(questions=(asked,), unhandled=tuple(self.unhandled) or (amendment.phrase or "?",))
        reconcile(amendment)
        if amendment.fields["destinations"] or amendment.fields["region"]:
            amendment.request()  # refuses absurd lengths before any date is counted
        else:
            questions.append("That leaves the trip with no city. Where should it go instead?")
        try:
            if not questions:
                follow_the_dates(amendment)
                for record in amendment.once_dates_are_known:
                    record()
                follow_the_fields(amendment)
                catch_up(self.tidings, amendment)
                hold_bookings(amendment)
        except Unclear as question:
            questions.append(str(question))
        if questions:
            return Reading(questions=tuple(dict.fromkeys(questions[-3:])))
        return amendment.reading(self.unhandled)


class _PassedOver(Exception):
    """A clause is doubted or denied, so it is reported and no other rule may act on it."""
