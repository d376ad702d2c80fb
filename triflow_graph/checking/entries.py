"""Reads the lines of one day into its stops and legs, each with its time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from triflow_graph.checking import vocabulary as english
from triflow_graph.checking.clauses import PART, clauses_of, says_only_when
from triflow_graph.checking.journeys import leg_in
from triflow_graph.checking.lines import Line, RowFacts
from triflow_graph.checking.names_in_text import MASK, Masked
from triflow_graph.checking.outline import OutlineDay, PlanEntry, Unread
from triflow_graph.checking.own_exports import hop_on, stop_on
from triflow_graph.checking.phrases import FoundStop, Phrases
from triflow_graph.checking.sections import is_remark
from triflow_graph.checking.times import (
    DAYBREAK,
    EVENING,
    Times,
    find_times,
    opens_with_a_time,
    seems_timed,
    stated_length,
)
from triflow_graph.domain.clock import DAY
from triflow_graph.domain.places import Meal
from triflow_graph.text.clock import NOON
from triflow_graph.text.names import fold

Span = tuple[int | None, int | None]

_BARE_HOUR = re.compile(r"^([7-9]|1\d|2[0-3])(?:(?: -|:) (?=[^\W\d])| (?=[a-z]{4,}(?<!s)$))")
_FOREIGN_HOUR = re.compile(r"^(?:klo|kl\.?|um|om|ore|à|a las) (\d\d?)(?:[.:](\d\d))? (?=[^\W\d])", re.IGNORECASE)
_OWN_TIME = re.compile(r"^(?:(?:start )?time|when): ", re.IGNORECASE)
_NOT_ENTERED = re.compile(
    r"\b(?:from (?:the )?outside|outside only|exterior|fa[cç]ade)\b|\(outside\)"
    r"|^(?:[\ue000-\uf8ff]|the \w+(?: hall)?) (?:is|was|will be) (?:closed|shut)\b",
    re.IGNORECASE,
)
# A time with no am or pm is in the half of the day that puts it after these.
_OF_MEAL = {"breakfast": 0, "lunch": DAYBREAK, "dinner": EVENING}
_OF_PART = {"morning": 0, "afternoon": NOON, "evening": EVENING, "night": EVENING}
_SMALL_HOURS, _LATE = 4 * 60, 21 * 60
_LONGEST_APPROACH = 45  # minutes
_SHORT_LINE = 100  # characters; of a paragraph, only the clause is quoted
_NO_SPAN: Span = (None, None)


class _Caption(NamedTuple):
    """A line with a time, that names no place for certain."""

    line: Line
    span: Span
    meal: str


@dataclass
class _Context:
    """What the lines above say about this one."""

    part: str | None = None
    label: str = ""
    times: Span = _NO_SPAN
    clock: int = 0
    parent: Line | None = None  # the last line that gave a stop
    caption: _Caption | None = None
    times_come_first: bool = False  # on lines of their own, above their stops


class DayReader:
    """`whole_clock` says that the plan has times such as 14:00."""

    def __init__(self, day: OutlineDay, phrases: Phrases, *, whole_clock: bool, is_own: bool) -> None:
        self._day, self._phrases, self._whole_clock, self._is_own = day, phrases, whole_clock, is_own
        self._context = _Context()
        self._approach: PlanEntry | None = None
        self.unread: list[Unread] = []
        self.passed_over: list[str] = []  # clauses with a time that went to no stop
        self.captions: list[Line] = []  # lines that only headed a stop

    def read(self, line: Line) -> bool:
        """Adds the line's entries to the day. False if nothing in it was understood."""
        if self._is_own and (entry := hop_on(line) or stop_on(line, self._phrases)):
            self._day.mentions.append(entry)
            return True
        if is_remark(line.text):
            return False
        masked = Masked(self._with_a_whole_time(line.text), self._phrases.places)
        if self._take_own_time(line) or self._take_label(masked.text, line):
            return True
        self._read_under_a_caption(line, masked.text)
        return self._read_entries(line, masked)

    def _with_a_whole_time(self, text: str) -> str:
        """In "10 - Ateneum" the number is an hour, unless it may count the stops of a list that has no times."""
        text = _FOREIGN_HOUR.sub(lambda hour: f"{hour[1]}:{hour[2] or '00'} ", text)
        is_a_list = any(entry.start is None and entry.kind != "stay" for entry in self._day.mentions[-1:])
        return text if is_a_list else _BARE_HOUR.sub(r"\1:00 ", text)

    def _read_entries(self, line: Line, masked: Masked) -> bool:
        context, times = self._context, find_times(masked.text)
        is_detail = self.is_below_a_stop(line) and not times
        entries = self._appointment(line, masked.text, times) or list(self._entries(line, masked, wary=is_detail))
        if entries and context.caption:
            self._drop_caption(context.caption)
        for entry in entries:
            self._add(entry, repeats=line.is_bullet and not is_detail)
        if entries and not is_detail:
            context.parent = line
            self._note_a_lost_time(line, masked.text, entries)
        context.label, context.times = "", _NO_SPAN
        if entries or times:
            context.caption = None
        if times and all(entry.is_vague for entry in entries):
            meal = next((word for word in fold(masked.text).split() if word in english.MEALS), "")
            context.caption, context.parent = _Caption(line, self._span(times[0], masked.text), meal), None
            if not meal and self._day.mentions[-1:] == [self._approach]:
                self._arrive(context.caption.span[0])
        return bool(entries)

    def _appointment(self, line: Line, text: str, times: list[Times]) -> list[PlanEntry]:
        """A meeting or a call at no known place takes up its time, and has no door to check."""
        if len(times) != 1 or times[0].end is None or times[0].at[0] > 1 or MASK.search(text):
            return []
        title = text[times[0].at[1] :].strip(" :-")
        words = fold(title).split()
        if english.APPOINTMENTS.isdisjoint(words[:3]) or not english.PLACE_NOUNS.isdisjoint(words) or " at " in title:
            return []
        start, end = self._span(times[0])
        return [PlanEntry("event", title, line.text, start=start, end=end, line=line.number)]

    def _read_under_a_caption(self, line: Line, text: str) -> None:
        """A line such as "11:00 Modern art" gives its time to the stop that is named below it."""
        context, caption = self._context, self._context.caption
        if caption is None:
            return
        above = caption.line
        is_below = line.indent > above.indent or (above.is_heading and not line.is_heading)
        if is_below and not opens_with_a_time(text):
            context.label, context.times = caption.meal, caption.span
        else:
            context.caption = None

    def _drop_caption(self, caption: _Caption) -> None:
        self.captions.append(caption.line)
        self._day.mentions = [one for one in self._day.mentions if one.line != caption.line.number]

    def is_below_a_stop(self, line: Line) -> bool:
        """Whether the line stands under the last stop, as its description does."""
        parent = self._context.parent
        return parent is not None and (line.indent > parent.indent or (parent.is_heading and not line.is_heading))

    def _note_a_lost_time(self, line: Line, text: str, entries: list[PlanEntry]) -> None:
        stated = line.row.when if line.row else ""
        was_given = seems_timed(text) or any(c.isdigit() for c in stated)
        if was_given and not any(entry.start is not None or entry.kind == "stay" for entry in entries):
            self.unread.append(Unread("time", line.number, line.text))

    def _not_before(self, text: str = "") -> int:
        context = self._context
        words = [*fold(text).split(), context.label, context.part]
        said = next((table[word] for table in (_OF_MEAL, _OF_PART) for word in words if word in table), None)
        if said is not None:
            return said
        return _SMALL_HOURS if self._whole_clock else max(context.clock, DAYBREAK)

    def _span(self, times: Times, text: str = "") -> tuple[int, int | None]:
        """The small hours that follow an evening are the next morning's."""
        start, end = times.minutes(self._not_before(text))
        written, clock = times.start, self._context.clock
        is_night = self._context.part in ("evening", "night") or clock >= EVENING
        if written.minute <= _SMALL_HOURS and (is_night if written.sure else clock >= _LATE):
            start, end = times.minutes(0)
            start, end = start + DAY, None if end is None else end + DAY
        self._context.clock = start
        return start, end

    def _take_label(self, text: str, line: Line) -> bool:
        """Takes up a line such as "Morning:", "Lunch" or "9:00-11:00", which heads the next."""
        times, context = find_times(text), self._context
        rest = times[0].cut_from(text) if times else text
        words = [word for word in fold(rest).split() if word not in ("early", "late", "mid")]
        if MASK.search(rest) or len(words) > 1 or not (words or times):
            return False
        word = words[0] if words else ""
        if word in english.PARTS_OF_DAY:
            context.part, context.label, context.times = word if word != "midday" else None, "", _NO_SPAN
        elif not word or word in english.MEALS or word in english.SLEEPING or word == "hotel":
            context.times_come_first |= not (word or context.label)
            word = word or context.label
            context.label, context.times = word, self._span(times[0], word) if times else _NO_SPAN
            if word and line.is_bullet and not text.endswith(":"):  # only what is indented below it names its place
                context.caption, context.parent = _Caption(line, context.times, word), None
                context.label, context.times = "", _NO_SPAN
                return True
        else:
            return False
        context.parent = context.caption = None
        return True

    def _take_own_time(self, line: Line) -> bool:
        """Takes up a "Time:" line under a stop, or a bare time right under one where times do not come first."""
        parent, stops, text = self._context.parent, self._day.mentions, _OWN_TIME.sub("", line.text)
        times = find_times(text)
        if not (parent and stops and times):
            return False
        is_bare = times[0].at == (0, len(text)) and not line.is_heading and not self._context.times_come_first
        if text == line.text and not (is_bare and line.number == parent.number + 1):
            return False
        stop = stops[-1]
        if stop.line != parent.number or stop.start is not None or stop.kind == "stay":
            return False
        stop.start, stop.end = self._span(times[0], stop.meal or "")
        stop.part = None
        return True

    def _entries(self, line: Line, masked: Masked, *, wary: bool) -> Iterator[PlanEntry]:
        leg = leg_in(masked.text, line, self._phrases.cities, self._not_before())
        if leg:
            self._phrases.look_first_in([leg.destination or ""])
            yield leg
        if leg is None or MASK.search(masked.text):
            for entry in self._stops(line, masked, wary=wary):
                if leg:  # the time is the leg's
                    entry.start = entry.end = None
                if entry.place or not leg:
                    yield entry

    def _stops(self, line: Line, masked: Masked, *, wary: bool) -> Iterator[PlanEntry]:
        context = self._context
        last: PlanEntry | None = None
        span, waiting = context.times, ""  # a time that has no stop yet, and the clause that gave it
        unplaced: list[str] = []
        for whole in clauses_of(masked.text, lambda head: any(s.is_firm for s in self._phrases.stops(head, masked))):
            part = PART.search(whole)
            if part:
                context.part = (part[1] or part[2]).lower()
            if last and self._take_time_of(last, whole):
                continue
            clause, own_span = self._without_its_time(whole)
            if own_span:
                unplaced.append(waiting)
                span, waiting, context.part = own_span, whole, context.part if part else None
            if is_remark(clause.lstrip(" :-")) or _NOT_ENTERED.search(clause):
                span, waiting = _NO_SPAN, ""
                self.passed_over += [masked.unmask(whole).strip()] if own_span and last else []
                continue
            # Later sentences often describe the stop, unless they have a time or a meal of their own.
            goes_on = own_span or part or clause[:1].islower() or ";" in masked.text
            stops = self._phrases.stops(clause, masked, label=context.label, wary=wary or bool(last and not goes_on))
            if stops and waiting and not own_span and not self._heads(waiting, stops[0], masked):
                unplaced.append(waiting)
                span, waiting = _NO_SPAN, ""
            stops = [stop for stop in stops if _is_meant(stop, line, is_timed=span[0] is not None)]
            is_one_place = len({stop.place.id if stop.place else stop.name for stop in stops}) == 1
            for stop in stops:
                last = entry = self._entry(stop, line, (span[0], span[1] if is_one_place else None))
                entry.quote = line.text if len(line.text) <= _SHORT_LINE else masked.unmask(whole).strip()
                yield entry
                span, waiting = _NO_SPAN, ""
            if part and stops and len(whole[: part.start()].split()) > 3:
                context.part = None  # "X in the morning" says nothing of what follows
        if last:  # a line with no stop at all is reported whole
            self._note_unplaced([masked.unmask(one).strip() for one in (*unplaced, waiting) if one], line)

    def _note_unplaced(self, clauses: list[str], line: Line) -> None:
        self.passed_over += clauses
        self.unread += [Unread("clause", line.number, clause) for clause in clauses]

    def _take_time_of(self, stop: PlanEntry, clause: str) -> bool:
        """Takes up what follows a stop only to say when: "6pm?" or "table booked for 7:30"."""
        times = find_times(clause)
        if not times or stop.start is not None or stop.kind == "stay" or not says_only_when(times[0].cut_from(clause)):
            return False
        (stop.start, stop.end), stop.part = self._span(times[0], stop.meal or ""), None
        stop.meal = stop.meal or (_meal_at(stop) if stop.kind == "meal" else None)
        return True

    @staticmethod
    def _heads(clause: str, stop: FoundStop, masked: Masked) -> bool:
        """Whether the time of a clause with no stop is that of the next stop, as in "10:00 Old town. See X"."""
        if not english.MEALS.keys().isdisjoint(fold(clause).split()):
            return stop.kind == "meal" or stop.place is None
        opens_the_line = opens_with_a_time(clause) and masked.text.startswith(clause[:8])
        return opens_the_line or says_only_when(find_times(clause)[0].cut_from(clause))

    def _without_its_time(self, clause: str) -> tuple[str, Span | None]:
        found = find_times(clause)
        if not found:
            return clause, None
        times, (start, end) = found[0], self._span(found[0], clause)
        if end is None and (minutes := stated_length(clause[times.at[1] :])):
            end = start + minutes
        return times.cut_from(clause), (start, end)

    def _entry(self, stop: FoundStop, line: Line, span: Span) -> PlanEntry:
        entry = PlanEntry(stop.kind, stop.name, line.text, stop.place, line=line.number, is_vague=stop.is_vague)
        entry.position = (line.row or RowFacts()).position
        if stop.kind != "stay":
            entry.start, entry.end = span
            entry.part = self._context.part if span[0] is None and not stop.meal else None
        entry.meal = stop.meal or (_meal_at(entry) if stop.kind == "meal" else None)
        if stop.place:
            entry.branches = self._phrases.places.branches(stop.place)
            self._phrases.look_last_in(stop.place.city)
        if stop.approach:
            self._approach = entry
            self._arrive(entry.end)
        return entry

    def _arrive(self, minute: int | None) -> None:
        """ "9:45 Walk to X" is the way there. The visit begins when the walk ends, or with the next line's time."""
        entry = self._approach
        if entry and entry.start is not None and minute is not None and 0 < minute - entry.start <= _LONGEST_APPROACH:
            entry.start, entry.end = minute, None

    def _add(self, entry: PlanEntry, *, repeats: bool) -> None:
        """A place named again straight away is one stop, unless it `repeats` as an entry of its own."""
        entries = self._day.mentions
        alike = (one for one in reversed(entries) if one.kind == entry.kind != "leg")
        same = next((one for one in alike if _identity(one) == _identity(entry)), None)
        follows = same is not None and same is entries[-1]
        echoes = same is not None and (same.line == entry.line or (follows and not repeats))
        if follows and same is self._approach:
            entries.pop()
        elif same and same.meal == entry.meal and None in (same.start, entry.start) and echoes:
            return
        entries.append(entry)


def _is_meant(stop: FoundStop, line: Line, *, is_timed: bool) -> bool:
    """A bare name needs a time or a list to make it a stop. What is set off needs a time or a verb."""
    if is_timed:
        return True
    if line.is_set_off:
        return stop.is_led_to
    return stop.is_firm or (line.is_bullet and not line.text.startswith(f"{stop.name}:"))


def _identity(entry: PlanEntry) -> str:
    return entry.place.id if entry.place else fold(entry.name)


def _meal_at(entry: PlanEntry) -> Meal | None:
    """The meal that a stop at a restaurant must be, going by its time."""
    if entry.start is None:
        return "dinner" if entry.part in ("evening", "night") else None
    if 11 * 60 + 30 <= entry.start <= 14 * 60 + 30:
        return "lunch"
    return "dinner" if entry.start >= 18 * 60 else None
