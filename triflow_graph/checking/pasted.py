"""Reads a pasted or Markdown itinerary by rules."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass

from triflow_graph.checking import vocabulary as english
from triflow_graph.checking.dates import find_date, settle_dates
from triflow_graph.checking.gazetteer import CityNames, PlaceNames
from triflow_graph.checking.layout import LaidDay, Layout
from triflow_graph.checking.markup import Line
from triflow_graph.checking.names_in_text import Masked
from triflow_graph.checking.outline import Outline, OutlineDay, PlanEntry, check_size
from triflow_graph.checking.phrases import FoundStop, Phrases
from triflow_graph.checking.times import DAYBREAK, EVENING, find_times, stated_length, uses_24_hours
from triflow_graph.domain.places import Meal
from triflow_graph.text.names import fold
from triflow_graph.text.numbers import CARDINAL, small_number

_PART = re.compile(r"\b(morning|afternoon|evening)\b|^\W*(night)\b(?!: [\ue000-\uf8ff])", re.IGNORECASE)
_CLAUSE = re.compile(
    r"(?<!\bSt)(?<!\bMt)(?<!\bDr)(?<![ap]\.m)[.!?] (?=[^a-z])|; ?| ?(?:→|->) ?|,? (?:and )?then |,? followed by "
    r"| (?=(?:Morning|Afternoon|Evening|Lunch|Dinner):)"
)
_REMARK = re.compile(
    r"(?:\w+ )?(?:tips?|notes?|optional|alternative(?:ly)?|cost|price|budget|total|address|hours|why|backup)\b"
    r"[^:]{0,12}[:,]|if |or |\(optional",
    re.IGNORECASE,
)
_OWN_TIME = re.compile(r"(?:time|when): ", re.IGNORECASE)
_BED = re.compile(r"(?:\w+ )?(?:hotel|accommodation|lodging|base|where to stay) ?[:-]|(?:stay|sleep)\w* at ", re.I)
_HOP = re.compile(r"[\d:+ -]*(?:Walk|Ride) \d+ (?:min|h)\b[\d,. kmin]*(?:(?:from|to) .*)?|Nothing is planned\.")
_SMALL_TALK = re.compile(
    r"(?:sure|certainly|of course|absolutely|here|enjoy your|have a (?:great|wonderful|good|nice)|let me know|"
    r"would you like|i hope|happy travels|safe travels|hope )",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"\btotal\b[^:\d]{0,25}[:-] ?(.{0,15}\d[\d,.]*(?: ?[A-Z]{3}\b| ?[€$£]| euros?)?)", re.IGNORECASE)
_PARTY = re.compile(rf"\b(\d\d?|{CARDINAL}) (?:people|adults|persons|travell?ers|of us)\b", re.IGNORECASE)
_FOR_TWO = re.compile(r"\bfor (two|2)(?: ?[,.)]|$)", re.IGNORECASE)
_SERVICE = re.compile(r"\b[A-Z][A-Z\d]{0,3} ?\d{1,7}\b")
# A time with no am or pm is in the half of the day that puts it after these.
_OF_MEAL = {"breakfast": 0, "lunch": DAYBREAK, "dinner": EVENING}
_OF_PART = {"morning": 0, "afternoon": 12 * 60, "evening": EVENING, "night": EVENING}
_SMALL_HOURS = 4 * 60
_MEAL_OF_PART: dict[str, Meal] = {"afternoon": "lunch", "evening": "dinner", "night": "dinner"}
_OWN_EXPORT = re.compile(r"By rule agents; no model was used|By the model .{1,100}: \d")


def read_pasted(layout: Layout, gazetteer: PlaceNames, cities: CityNames, today: dt.date) -> Outline:
    title = " . ".join(line.text for line in layout.preamble[:12])
    outline = Outline([], loose=True, cities=cities.within(_without_places(title, gazetteer)))
    settle_dates(outline, [day.date for day in layout.days], title, today)
    if party := _PARTY.search(title) or _FOR_TWO.search(title):
        outline.people = small_number(party[1]) or None
    reader = _Reader(outline, gazetteer, cities)
    whole_clock = any(uses_24_hours(line.text) for day in layout.days for line in day.lines)
    for day in layout.days:
        reader.read_day(day, _Context(whole_clock=whole_clock))
    undivided = layout.preamble is layout.days[0].lines
    beside = [*([] if undivided else layout.preamble), *layout.asides]
    for line in (*beside, *layout.days[-1].lines):
        if total := _TOTAL.search(line.text):
            outline.stated_total = total[1].strip(" .,")
    if not any(_OWN_EXPORT.match(line.text) for line in layout.asides):
        reader.read_beside(beside, layout.preamble)
    return outline


def _without_places(text: str, gazetteer: PlaceNames) -> str:
    return Masked(text, gazetteer).text


@dataclass
class _Context:
    """What the lines above say about this one."""

    part: str | None = None
    label: str = ""
    times: tuple[int | None, int | None] = (None, None)
    clock: int = 0
    parent: Line | None = None  # the last line that gave a stop
    whole_clock: bool = False  # the plan has times such as 14:00

    def not_before(self, text: str = "") -> int:
        words = [*fold(text).split(), self.label, self.part]
        said = next((table[word] for table in (_OF_MEAL, _OF_PART) for word in words if word in table), None)
        if said is not None:
            return said
        return _SMALL_HOURS if self.whole_clock else max(self.clock, DAYBREAK)


class _Reader:
    def __init__(self, outline: Outline, gazetteer: PlaceNames, cities: CityNames) -> None:
        self._outline, self._gazetteer, self._cities = outline, gazetteer, cities
        self._near = outline.cities[:1]
        self._phrases = Phrases(gazetteer, cities, lambda: self._near)
        self._approach: PlanEntry | None = None
        self._count = 0

    def read_day(self, laid: LaidDay, context: _Context) -> None:
        day, lines = OutlineDay(), laid.lines
        self._outline.days.append(day)
        if title := laid.title:
            day.cities = self._cities.within(_without_places(title.text, self._gazetteer))
            day.is_outing = bool(re.search(r"\b(?:trip|excursion|outing)\b", title.text, re.IGNORECASE))
            self._near = [*day.cities, *self._near][:3]
            is_entry = re.match(r"(?i)visit |\d|(?:morning|afternoon|evening)\b|\w+ at ", title.text)
            if (not lines or (is_entry and not title.is_heading)) and not self._cities.named(title.text):
                lines = [title._replace(is_heading=False, is_bullet=True), *lines]
        for line in lines:
            if self._is_title(line, day) or self._read_line(line, day, context):
                continue
            self._leave(line)
            if line.text in self._outline.unhandled[-1:] and self._may_be_a_stop(line.text):
                self._outline.unread_stops.append(line.text)
        if title and not day.mentions and title not in lines and laid.lines:
            self._read_line(title._replace(is_heading=True), day, _Context())

    def _is_title(self, line: Line, day: OutlineDay) -> bool:
        """ "Helsinki, 4 May 2027", above a list that has no heading for its day."""
        date, rest = find_date(line.text[:80])
        return bool(date and not day.mentions and self._cities.named(rest.replace("\0", "").strip(" ,:-()")))

    def _may_be_a_stop(self, text: str) -> bool:
        cities = {word for span in self._cities.spans(text) for word in fold(text[span.start : span.end]).split()}
        words = set(re.findall(r"[a-z]{3,}", fold(text))) - cities
        is_placed = not english.PLACE_NOUNS.isdisjoint(words) or re.search(r"[a-z] [A-Z][a-z]+ [A-Z]", text)
        is_aside = _REMARK.match(text) or re.search(r"\b(?:your|our|the) (?:hotel|room|accommodation)\b", text)
        return bool(not is_aside and words - english.COMMON and (find_times(text) or is_placed))

    def read_beside(self, lines: list[Line], preamble: list[Line]) -> None:
        """Outside the days, only a lodging for the trip is taken up."""
        days = self._outline.days
        for line in lines:
            masked = Masked(line.text, self._gazetteer)
            has_bed = any(mention.kind == "stay" for mention in days[0].mentions)
            stops = self._phrases.stops(masked.text, masked, label="stay") if _BED.match(line.text) else []
            if len(stops) == 1 and stops[0].kind == "stay" and not has_bed:
                days[0].mentions.append(PlanEntry("stay", stops[0].name, line.text, stops[0].place, line=line.number))
            elif not (line.is_heading or line.text.endswith(":") or (line in preamble[:3] and not line.is_bullet)):
                self._leave(line)

    def _leave(self, line: Line) -> None:
        if not (_SMALL_TALK.match(line.text) or _TOTAL.search(line.text)) and any(c.isalnum() for c in line.text):
            self._outline.unhandled.append(line.text)

    def _read_line(self, line: Line, day: OutlineDay, context: _Context) -> bool:
        """Whether anything in the line was understood."""
        if _HOP.fullmatch(line.text):
            return True
        if _REMARK.match(line.text):
            return False
        masked, parent = Masked(line.text, self._gazetteer), context.parent
        if self._is_label(masked.text, context):
            return True
        if parent and day.mentions and (times := _OWN_TIME.match(line.text) and find_times(line.text)):
            stop = day.mentions[-1]
            if stop.line == parent.number and stop.start is None and stop.kind != "stay":
                stop.start, stop.end = times[0].minutes(context.not_before(stop.meal or ""))
                stop.part, context.clock = None, stop.start
                return True
        below = parent is not None and (line.indent > parent.indent or (parent.is_heading and not line.is_heading))
        is_detail = below and not find_times(masked.text)
        mentions = list(self._mentions(line, masked, context, wary=is_detail))
        for mention in mentions:
            self._add(mention, day, repeats=line.is_bullet and not is_detail)
        if mentions and not is_detail:
            context.parent = line
        context.label, context.times = "", (None, None)
        return bool(mentions)

    @staticmethod
    def _is_label(text: str, context: _Context) -> bool:
        """Takes up a line such as "Morning:", "Lunch" or "9:00-11:00", which heads the next."""
        times = find_times(text)
        rest = text[: times[0].at[0]] + text[times[0].at[1] :] if times else text
        words = [word for word in fold(rest).split() if word not in ("early", "late", "mid")]
        if re.search("[\ue000-\uf8ff]", rest) or len(words) > 1 or not (words or times):
            return False
        word = words[0] if words else ""
        if word in english.PARTS_OF_DAY:
            context.part, context.label, context.times = word if word != "midday" else None, "", (None, None)
        elif not word or word in english.MEALS or word in english.SLEEPING or word == "hotel":
            context.label = word
            context.times = times[0].minutes(context.not_before()) if times else (None, None)
        else:
            return False
        context.parent = None
        return True

    def _mentions(self, line: Line, masked: Masked, context: _Context, *, wary: bool) -> Iterator[PlanEntry]:
        if leg := self._leg(masked.text, line, context):
            yield leg
            if not re.search("[\ue000-\uf8ff]", masked.text):
                return
        found_any, (start, end) = False, context.times
        for clause in _clauses(masked.text):
            if _REMARK.match(clause):
                continue
            if part := _PART.search(clause):
                context.part = (part[1] or part[2]).lower()
            if times := find_times(clause):
                start, end = times[0].minutes(context.not_before(clause))
                if end is None and (minutes := stated_length(clause[times[0].at[1] :])):
                    end = start + minutes
                clause = f"{clause[: times[0].at[0]]} {clause[times[0].at[1] :]}".replace("( )", "")
                context.clock, context.part = start, context.part if part else None
            # Later sentences often describe the stop, unless they have a time or a meal of their own.
            describes = wary or (found_any and not (times or part or clause[:1].islower() or ";" in masked.text))
            stops = self._phrases.stops(clause, masked, label=context.label, wary=describes)
            for stop in (stop for stop in stops if not leg or stop.place):
                timed = start is not None and stop.kind != "stay" and not leg
                mention = PlanEntry(stop.kind, stop.name, line.text, stop.place, line=line.number)
                if timed:
                    mention.start, mention.end = start, end if len(stops) == 1 else None
                elif stop.kind != "stay" and not stop.meal:
                    mention.part = context.part
                mention.meal = _meal(stop, mention)
                start, found_any = None, True
                self._approach = mention if stop.approach else self._approach
                self._near = [stop.place.city, *self._near][:3] if stop.place and not self._near else self._near
                yield mention
            if part and stops and len(clause[: part.start()].split()) > 3:
                context.part = None  # "X in the morning" says nothing of what follows

    def _add(self, mention: PlanEntry, day: OutlineDay, *, repeats: bool) -> None:
        """A place named again straight away is one stop, unless it `repeats` as an entry of its own."""
        alike = (one for one in reversed(day.mentions) if one.kind == mention.kind != "leg")
        same = next((one for one in alike if _identity(one) == _identity(mention)), None)
        follows = same is not None and same is day.mentions[-1]
        echoes = same is not None and (same.line == mention.line or (follows and not repeats))
        if follows and same is self._approach:
            day.mentions.pop()
        elif same and same.meal == mention.meal and None in (same.start, mention.start) and echoes:
            return
        day.mentions.append(mention)
        self._count += 1
        check_size(0, self._count)

    def _leg(self, text: str, line: Line, context: _Context) -> PlanEntry | None:
        words = fold(text).split()
        if english.TRAVELLING.isdisjoint(words):
            return None
        origin = destination = None
        spans = self._cities.spans(text)
        for span in spans:
            before, after = text[: span.start].lower(), re.match(r" ([A-Z]\w+)", text[span.end :])
            if after and fold(after[1]) not in english.TERMINAL_NOUNS | english.BREAKERS | {"central", "main"}:
                continue
            if re.search(r"(?:\bto|\bfor|→|->) ?$", before) or (origin and before.rstrip().endswith("-")):
                destination = destination or span.key
            elif not destination and (before.endswith("from ") or span is not spans[-1]):
                origin = span.key
        if destination is None or origin == destination:
            return None
        mode = next((english.MODES[word] for word in words if word in english.MODES), None)
        leg = PlanEntry(
            "leg", line.text, line.text, mode=mode, origin=origin, destination=destination, line=line.number
        )
        if times := find_times(text):
            leg.start, leg.end = times[0].minutes(context.not_before())
            text = text[: times[0].at[0]] + text[times[0].at[1] :]
        number = _SERVICE.search(text)
        leg.number = number[0] if number and mode not in ("drive", "taxi") else None
        self._near = [destination, *self._near][:3]
        return leg


def _clauses(text: str) -> Iterator[str]:
    for clause in filter(str.strip, _CLAUSE.split(text)):
        late_part = (part := _PART.search(clause)) and "," in clause[: part.start()][12:]
        several = late_part or len(find_times(clause)) > 1 or len(_PART.findall(clause)) > 1
        yield from re.split(r", | and (?=(?:\w+ ){1,3}(?:at|in) )", clause) if several else [clause]


def _identity(mention: PlanEntry) -> str:
    return mention.place.id if mention.place else fold(mention.name)


def _meal(stop: FoundStop, mention: PlanEntry) -> Meal | None:
    if stop.kind != "meal" or stop.meal:
        return stop.meal
    if mention.start is None:
        return "dinner" if _MEAL_OF_PART.get(mention.part or "") == "dinner" else None
    return "lunch" if 11 * 60 + 30 <= mention.start <= 14 * 60 + 30 else "dinner" if mention.start >= 18 * 60 else None
