"""Reads a written plan by rules: its title, its days and what stands beside them."""

import datetime as dt
import re

from triflow_graph.checking import vocabulary as english
from triflow_graph.checking.dates import find_date, settle_dates
from triflow_graph.checking.entries import DayReader
from triflow_graph.checking.gazetteer import CityNames, PlaceNames
from triflow_graph.checking.journeys import route_in
from triflow_graph.checking.layout import LaidDay, Layout
from triflow_graph.checking.lines import Line
from triflow_graph.checking.names_in_text import Masked
from triflow_graph.checking.outline import Outline, OutlineDay, PlanEntry, Unread, check_size
from triflow_graph.checking.phrases import Phrases
from triflow_graph.checking.sections import is_remark
from triflow_graph.checking.times import find_times, opens_with_a_time, seems_timed, uses_24_hours
from triflow_graph.text.names import fold
from triflow_graph.text.numbers import CARDINAL, small_number

_BED = re.compile(r"(?:\w+ )?(?:hotel|accommodation|lodging|base|where to stay) ?[:-]|(?:stay|sleep)\w* at ", re.I)
_SMALL_TALK = re.compile(
    r"(?:sure|certainly|of course|absolutely|here|enjoy your|have a (?:great|wonderful|good|nice)|let me know|"
    r"would you like|i hope|happy travels|safe travels|hope |nothing is planned)",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"\btotal\b[^:\d]{0,25}[:-] ?(.{0,15}\d[\d,.]*(?: ?[A-Z]{3}\b| ?[€$£]| euros?)?)", re.IGNORECASE)
_PARTY = re.compile(rf"\b(\d\d?|{CARDINAL}) (?:people|adults|persons?|travell?ers|of us)\b", re.IGNORECASE)
_FOR_TWO = re.compile(r"\bfor (two|2)(?= ?[,.)!:]|$| (?:that|who|with|in|on|from)\b)", re.IGNORECASE)
_AT_THE_HOTEL = re.compile(
    r"\b(?:(?:your|our|the) (?:hotel|room|accommodation)|breakfast\b.*\bhotel|check.?out)\b", re.I
)
_AN_ENTRY = re.compile(r"visit |we\b|\d|(?:morning|afternoon|evening)\b|\w+ at ", re.IGNORECASE)


def read_pasted(layout: Layout, places: PlaceNames, cities: CityNames, today: dt.date, *, is_own: bool) -> Outline:
    """`is_own` says that the lines are those of one of TriFlow's exports."""
    title = " . ".join(line.text for line in layout.preamble[:12])
    outline = Outline([], loose=True, is_own=is_own, cities=cities.within(Masked(title, places).text))
    settle_dates(outline, [day.date for day in layout.days], title, today)
    if party := _PARTY.search(title) or _FOR_TWO.search(title):
        outline.people = small_number(party[1]) or None
    whole_clock = any(uses_24_hours(line.text) for day in layout.days for line in day.lines)
    reader = _PlanReader(outline, places, cities, whole_clock=whole_clock)
    for day in layout.days:
        reader.read_day(day)
    is_undivided = layout.preamble is layout.days[0].lines
    beside = [*([] if is_undivided else layout.preamble), *layout.asides, *layout.strays]
    if not is_own:
        _put_the_bed_first(outline)
        reader.read_beside(beside, layout.preamble)
        totals = (_TOTAL.search(line.text) for line in (*beside, *layout.days[-1].lines))
        outline.stated_total = next((total[1].strip(" .,") for total in reversed(list(totals)) if total), None)
    outline.unread += [Unread("date", line.number, line.text) for line in layout.unread_dates]
    outline.unread += [Unread("order", line.number, line.text) for line in layout.strays if find_times(line.text)]
    return outline


def _put_the_bed_first(outline: Outline) -> None:
    """ "Where to stay: X" below the last day is for the whole trip, and not for the night after it."""
    beds, last = [one for one in outline.mentions() if one.kind == "stay"], outline.days[-1].mentions
    cities = {one.place.city for one in outline.mentions() if one.place}
    label = _BED.match(beds[0].quote) if len(beds) == 1 and last[-1:] == beds else None
    if label and label[0].endswith((":", "-")) and len(cities) == 1:
        outline.days[0].mentions.append(last.pop())


def _is_an_entry(title: str) -> bool:
    """Whether what follows a day's name is already its plan, and not its theme."""
    return bool(_AN_ENTRY.match(title) or find_times(title)) or len(title.split()) > 8


class _PlanReader:
    def __init__(self, outline: Outline, places: PlaceNames, cities: CityNames, *, whole_clock: bool) -> None:
        self._outline, self._places, self._cities, self._whole_clock = outline, places, cities, whole_clock
        self._phrases = Phrases(places, cities, outline.cities[:1])

    def read_day(self, laid: LaidDay) -> None:
        day, title, lines = OutlineDay(), laid.title, laid.lines
        self._outline.days.append(day)
        if title:
            day.cities = self._cities.within(Masked(title.text, self._places).text)
            day.is_outing = bool(re.search(r"\b(?:trip|excursion|outing)\b", title.text, re.IGNORECASE))
            self._phrases.look_first_in(day.cities)
            is_entry = not lines or (_is_an_entry(title.text) and not title.is_heading)
            if is_entry and not self._is_title(title, day):
                lines, title = [title._replace(rank=0, is_bullet=True), *lines], None
        reader = DayReader(day, self._phrases, whole_clock=self._whole_clock, is_own=self._outline.is_own)
        for line in lines:
            if not self._is_title(line, day) and not reader.read(line):
                self._leave(line, may_be_a_stop=self._may_be_a_stop(line, describes=reader.is_below_a_stop(line)))
        if title and not day.mentions and not self._is_title(title, day):
            reader.read(title._replace(rank=title.rank or 1))
        captions = {line.text for line in reader.captions}
        self._outline.unhandled = [text for text in self._outline.unhandled if text not in captions]
        self._outline.unhandled += reader.passed_over
        self._outline.unread += reader.unread
        check_size(0, len(self._outline.mentions()))

    def _is_title(self, line: Line, day: OutlineDay) -> bool:
        """A city, with or without a date, above the list; or a route, above the lines about its leg."""
        if line.is_heading and route_in(line.text, self._cities):
            return True
        rest = find_date(line.text[:80])[1].replace("\0", "").strip(" ,:-()")
        return not day.mentions and bool(self._cities.named(rest)) and "," not in rest

    def _may_be_a_stop(self, line: Line, *, describes: bool) -> bool:
        text = line.text
        if is_remark(text) or _AT_THE_HOTEL.search(text):
            return False
        cities = {word for span in self._cities.spans(text) for word in fold(text[span.start : span.end]).split()}
        words = set(re.findall(r"[a-z]{3,}", fold(text))) - cities
        is_placed = not english.PLACE_NOUNS.isdisjoint(words) or re.search(r"[a-z] [A-Z][a-z]+ [A-Z]", text)
        is_timed = find_times(text) or seems_timed(text)
        return bool(words - english.COMMON and (is_timed or (is_placed and not (line.is_set_off or describes))))

    def read_beside(self, lines: list[Line], preamble: list[Line]) -> None:
        """Outside the days, only a lodging for the trip is taken up."""
        first = self._outline.days[0].mentions
        for line in lines:
            masked = Masked(_BED.sub("Stay at ", line.text, count=1), self._places)
            stops = self._phrases.stops(masked.text, masked) if _BED.match(line.text) else []
            is_above = line in preamble
            if len(stops) == 1 and stops[0].kind == "stay" and not any(one.kind == "stay" for one in first):
                first.append(PlanEntry("stay", stops[0].name, line.text, stops[0].place, line=line.number))
            elif is_above and opens_with_a_time(line.text):  # it belongs to a day whose heading was not seen as one
                self._leave(line, may_be_a_stop=True)
            elif not (line.is_heading or line.text.endswith(":") or (line in preamble[:3] and not line.is_bullet)):
                self._leave(line, may_be_a_stop=False)

    def _leave(self, line: Line, *, may_be_a_stop: bool) -> None:
        if _SMALL_TALK.match(line.text) or _TOTAL.search(line.text):
            return
        self._outline.unhandled.append(line.text)
        if may_be_a_stop:
            self._outline.unread.append(Unread("stop", line.number, line.text))
