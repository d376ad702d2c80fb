"""Tells the trip's first and last days from the other days that a text names."""

from dataclasses import replace
from itertools import pairwise

from triflow_graph.agents.reading.cues import MOVES_ON
from triflow_graph.agents.reading.days import StatedDay
from triflow_graph.agents.reading.gist import LIKELY
from triflow_graph.agents.reading.lengths import RETURNS
from triflow_graph.agents.reading.notes import Notes, Said
from triflow_graph.agents.reading.remarks import remark_beside
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.spelling import key_of
from triflow_graph.agents.reading.statements import LENGTH
from triflow_graph.agents.reading.vocabulary import is_everyday
from triflow_graph.domain.request import Request
from triflow_graph.text.calendar import MONTH, WEEKDAY

_LEAVES = r"leav\w+|depart\w*|out|off|go away"
_STARTS = r"start\w*|begin\w*|from|arriv\w+|land\w*|check(?:ing)?[- ]?in|dates?|when|get(?:ting)? in"
_LINK = (
    r"(?:(?:early |late )?(?:morning|afternoon|evening|night|(?:at|before|after) (?:noon"
    r"|[\d:apm ]+)) ?)?,? ?(?:-+|to|until|through(?: to)?|>|and|/|up to)(?: (?:the|on|following))*"
)
_THEN_RETURN = (
    r"-?(?:(?:early |late )?(?:morning|afternoon|evening|night) )?return(?! (?:on|by|the|to|\w+day|\d|\w+ \d))(?!:)"
)
DUE_THERE = r"(?:arrive|(?:be|get) there|(?:be in|get to|reach|arrive in|make it to) \w+(?: \w+)?) by(?: the)?"
DUE_HOME = (
    r"(?:at [\d:apm]+ )?,? ?(?:i|we) (?:must|have to|need to) be (?:again )?(?:back|(?:at )?home)(?! (?:by|on|before))"
)
_OF_THEIR_LIFE = (
    r"(?:job|college|school|semester|term|classes|university|lease|contract) (?:starts?|begins?|ends?)"
    r"|start(?:s|ing)? (?:college|school|university|work|(?:a|my|her|his) new job)|get(?:ting)? married|is due"
    r"|report due|(?:school|college|term)(?:'?s| is| goes)? back"
    r"|baby due|retir(?:e|es|ed|ing)|turns? \d+|(?:surgery|operation|exams?|deadline|payday) (?:is|are)"
)
_NOT_THERE_UNTIL = (
    r"not(?: be able to)? (?:arrive|land|(?:get|be) (?:there|in)|be arriving) until(?: (?!and|but)[\w:]+){0,4}"
)
_NOT_FREE_UNTIL = r"can not (?:go|travel|start|get away) until(?: the)?"
_AN_HOUR = r"\d\d?(?::\d\d| ?[ap]m| oclock)|noon|midday|midnight"
_AT_THE_LATEST = r"deadline|latest|later than|last possible"
_HANDS_BACK = r"drop\w* (?:it|(?:off )?the (?:car|van|rental))"
# What leads up to the date of an earlier message or purchase, or to the "today" of small talk.
_OF_WRITING = (
    r"(?:e-?mail|message|letter|call|note|[ei]nquiry|conversation) (?:of|dated|from|on)(?: the)?"
    r"|(?:wrote|emailed|rang|spoke|asked|paid)(?: \w+){0,3} on(?: the)?|(?:booked|bought)(?: \w+){0,3} back on(?: the)?"
    r"|(?:it is|weather is)(?: \w+){1,3} (?:here|outside)|it is (?:\w+ )?(?:raining|snowing|freezing|boiling|degrees)"
)
_SECOND_THOUGHT = r",? ?(?:sorry|i mean|no|actually|make (?:it|that)|not|[ ,-]|the)+"


def is_incidental(sheet: Sheet, day: StatedDay) -> bool:
    """Whether it is the date of something in the traveller's life, and not of the trip."""
    return bool(sheet.before(day.span[0], rf"(?:{_OF_THEIR_LIFE})(?: in \w+)?(?: (?:on|at|the|is))*"))


def is_due_home(sheet: Sheet, day: StatedDay) -> bool:
    """Whether it is the day of a remark that says when they must be home."""
    sentence = sheet.sentence(day.span[0])
    around = (sentence[0], day.span[0]), (day.span[1], sentence[1])
    if day.closes or any(sheet.within(words, rf"{WEEKDAY}|\d\w* (?:{MONTH})|(?:{MONTH}) \d\w*") for words in around):
        return False  # the sentence tells the trip's dates
    if not sheet.within(sentence, rf"{_AN_HOUR}|by|{_AT_THE_LATEST}"):
        return False
    if remark := remark_beside(sheet, day.span[0], "home_by", LIKELY):
        return remark[0] <= day.span[0] < remark[1] or bool(sheet.within(remark, "then"))
    clause = sheet.clause(day.span[0])
    return bool(sheet.within(clause, _AT_THE_LATEST) and sheet.within(clause, r"(?:be|get|arriv)\w* (?:back|home)"))


def is_the_day_of_leaving(sheet: Sheet, day: StatedDay, trip: Request) -> bool:
    """In a change, "we must leave by noon on Sunday" gives an hour to a last day that stays as it is."""
    is_the_last = day.day == trip.end.day if day.day else day.weekday == trip.end.weekday() != trip.start.weekday()
    clause = sheet.clause(day.span[0])
    has_an_hour = sheet.within(clause, r"(?:by|at|before|after|around) (?:\d[\d:.]*(?: ?[ap]m)?|noon|midday)")
    leaves = sheet.within(clause, rf"leav\w+|depart\w*|set(?:ting)? off|{MOVES_ON}")
    return bool(is_the_last and trip.days > 1 and has_an_hour and leaves)


def _leaves_the_destination(notes: Notes, day: StatedDay) -> bool:
    """ "Leaving Austin on 7 April" ends a trip to Austin."""
    left = notes.sheet.before(day.span[0], r"(?:leav|depart)\w* (?:from )?([a-z ]+?) on(?: the)?")
    goals = map(key_of, notes.values.get("destinations", ())[-1:])
    return bool(left and "origin" in notes.values and left[1] in goals)


class _Days:
    """Sorts the days, in the order of the text, into first days, last days and those that are neither."""

    def __init__(self, notes: Notes, days: list[StatedDay]) -> None:
        self.notes, self.sheet, self.days = notes, notes.sheet, days
        self.firsts: list[StatedDay] = []
        self.lasts: list[StatedDay] = []
        self.stray: list[StatedDay] = []
        for index, day in enumerate(days):
            self._list_for(index).append(day)

    def _list_for(self, index: int) -> list[StatedDay]:
        sheet, day, prior = self.sheet, self.days[index], self.days[index - 1] if index else None
        start = day.span[0]
        lead = (max(sheet.clause(start)[0], prior.span[1] if prior else 0, start - 60), start)
        opens_range = any(other.closes for other in self.days[index + 1 : index + 2])
        if self.firsts and not self.lasts and is_due_home(sheet, day):
            return self.lasts
        if is_incidental(sheet, day) or self._is_within_the_trip(day, lead) or self._leads_up_to_the_trip(day, lead):
            return self.stray
        if sheet.before(start, _NOT_THERE_UNTIL) or sheet.take_before(start, _NOT_FREE_UNTIL):
            return self.firsts
        if self.firsts and (sheet.before(start, DUE_THERE) or sheet.after(day.span[1], DUE_HOME)):
            return self.lasts
        if self.lasts and day.day and day.day == self.lasts[-1].day and day.month in (None, self.lasts[-1].month):
            return self.lasts  # the last day, named again
        if self._closes_range(day, prior, opens_range=opens_range):
            return self.lasts
        if sheet.before(start, rf"(?:{_STARTS})(?: (?:on|the|date|is))*:?") and not sheet.before(
            start, r"(?:end|return|finish) date(?: is)?:?"
        ):
            return self.firsts
        if not opens_range and self._comes_back(day, lead):
            return self.lasts
        return self.stray if self._is_stray(day, lead) else self.firsts

    def _is_within_the_trip(self, day: StatedDay, lead: Span) -> bool:
        """A weekday in a sentence after the trip's dates, with no word of travel."""
        dates = next((last for last in self.lasts if last.closes), None)
        if not dates or self.sheet.is_answer(day.span[0]):
            return False
        if day.day:
            return self._lies_in(day, dates, lead)
        travel = rf"{_LEAVES}|{_STARTS}|back|home|return\w*|fl\w+|train|to(?= ?\Z)|mean|actually|that is"
        return self.sheet.sentence(dates.span[0]) != self.sheet.sentence(day.span[0]) and not self.sheet.within(
            lead, travel
        )

    def _lies_in(self, day: StatedDay, last: StatedDay, lead: Span) -> bool:
        """A later date within the range is a day of the trip, unless the words make it a new start or end."""
        first = self.firsts[-1] if self.firsts else last
        is_inside = day.month in (None, last.month) and (first.day or 0) < (day.day or 0) <= (last.day or 0)
        is_of_a_range = any(other.closes and other.span >= day.span for other in self.days)
        if not is_inside or is_of_a_range or self.sheet.within(lead, rf"{_LEAVES}|{_STARTS}|{RETURNS}"):
            return False
        is_a_slip = self.sheet.joins(last.span[1], day.span[0], _SECOND_THOUGHT)
        return not (is_a_slip or self.notes.corrects(last.span, day.span))

    def _leads_up_to_the_trip(self, day: StatedDay, lead: Span) -> bool:
        """The date of something else, told before the trip's own range: "I hand in my thesis on 30 April"."""
        if self._lies_inside_a_range(day):
            return True
        has_a_range = any(other.closes and other.month and other.span > day.span for other in self.days)
        is_of_a_range = any(other.closes and other.span == day.span for other in self.days)
        thing = self.sheet.left(lead, r"(?:my|our) ([a-z]+) (?:is )?on")
        is_of_a_thing = thing and not is_everyday(thing[1])
        return has_a_range and not is_of_a_range and bool(is_of_a_thing or self.sheet.before(day.span[0], _OF_WRITING))

    def _lies_inside_a_range(self, day: StatedDay) -> bool:
        """Told before the range, and so no correction of it."""
        ranges = [pair for pair in pairwise(self.days) if pair[1].closes and pair[0].span == pair[1].span > day.span]
        inside = (first for first, last in ranges if (first.day or 0) < (day.day or 0) < (last.day or 0))
        is_of_a_range = any(other.closes and other.span == day.span for other in self.days)
        return not is_of_a_range and any(day.month == first.month for first in inside)

    def _closes_range(self, day: StatedDay, prior: StatedDay | None, *, opens_range: bool) -> bool:
        sheet, start = self.sheet, day.span[0]
        if day.closes or sheet.after(day.span[1], _THEN_RETURN):
            return True
        if prior and prior in self.firsts[-1:] and sheet.joins(prior.span[1], start, _LINK):
            return True
        if opens_range:
            return False
        if sheet.before(start, "(?:up to|closes(?: on)?)(?: the)?") or _leaves_the_destination(self.notes, day):
            return True
        return bool(prior and prior in self.lasts[-1:] and sheet.joins(prior.span[1], start, _SECOND_THOUGHT))

    def _comes_back(self, day: StatedDay, lead: Span) -> bool:
        sheet = self.sheet
        if (
            len(self.days) == 1
            and sheet.before(day.span[0], r"and back,?(?: on)?(?: the)?")
            and not sheet.anywhere(LENGTH)
        ):
            return False  # there and back in a day
        if sheet.within(lead, RETURNS) and not sheet.within(
            lead,
            r"\d\d? until \d\d?(?= in| on| this)|until (?:(?:our|my|the) )?\d[\d:]*(?: ?[ap]m)?(?: \w+){0,3} on"
            r"|(?:pass|transit|travel|com|go)\w* through|day[- ]return|(?:moving|relocating) (?:back|home)"
            r"|return (?:ticket|trip|fare)s? (?:from|to)|(?:leav\w+|from) home"
            r"|(?<!flight )(?<!train )(?<!ferry )(?<!bus )home (?:is|town|city|base)|(?:whole"
            r"|entire) home",
        ):
            return True
        if not self.firsts:
            return False
        if day is self.days[-1] and sheet.after(day.span[1], r"(?:(?:i|we) )?(?:travel|fly|go) on to"):
            return True
        if sheet.within(lead, _HANDS_BACK) or sheet.after(day.span[1], r"(?:,? \w+){0,9} end up"):
            return not self.lasts
        if sheet.before(day.span[0], "to:|the last(?: 1)? is"):
            return True
        if not sheet.within(lead, _LEAVES) or self._has_a_return_after_it(day):
            return False
        return not self.notes.corrects(self.firsts[-1].span, day.span)

    def _has_a_return_after_it(self, day: StatedDay) -> bool:
        """ "Leaving on 25 March and back on 30 March"."""
        following = next((other for other in self.days if other.span > day.span), None)
        if not (following and day.day and following.day):
            return False
        return self.sheet.joins(
            day.span[1], following.span[0], r",? ?(?:and )?(?:\w+ing )?(?:back|home|returning)(?: on)?"
        )

    def _is_stray(self, day: StatedDay, lead: Span) -> bool:
        sheet, start = self.sheet, day.span[0]
        is_vague = sheet.before(start, r"(?:after|before|around|near|about|than|week (?:after|before))(?: the)?")
        if day.day and is_vague and not sheet.within(lead, RETURNS):
            return True
        occasion = "wedding|concert|game|match|meeting|interview|show|funeral|graduation|marathon|race|festival|reunion"
        lead = (max(0, start - 20), start) if sheet.before(start, r"\(") else lead
        is_one_of_several = len(self.days) > 2 or (len(self.days) == 2 and sheet.before(start, r"is(?: on)?(?: the)?"))
        if is_one_of_several and day.day and sheet.within(lead, occasion):
            return True
        if sheet.within(lead, "closed|shut|birthday is|except|born|(?:to|at) work"):
            return True
        if sheet.within(lead, "booked") and any(other.span != day.span for other in self.days):
            return (
                any(other.month and other.span != day.span and not other.closes for other in self.days) or not day.day
            )
        return not day.month and not sheet.is_answer(start) and _has_own_subject(sheet, day, self.days, lead)


def first_and_last(notes: Notes, days: list[StatedDay]) -> tuple[StatedDay | None, StatedDay | None]:
    """Reports the days that are neither, and asks where two compete."""
    sorted_days = _Days(notes, days)
    firsts, lasts, stray = sorted_days.firsts, sorted_days.lasts, sorted_days.stray
    inside = [day for day in firsts if lasts and _is_between(day, firsts[-1], lasts[-1])]
    firsts, stray = [day for day in firsts if day not in inside], [*stray, *inside]
    for day in stray:
        notes.cannot_use(day.span)
    if dated := next((day for day in stray if day.month), None):
        firsts = [replace(day, month=dated.month) if day.day and not day.month else day for day in firsts]
    firsts = _without_echoes(notes, firsts)
    if len(firsts) == 1 and notes.is_withdrawn(firsts[0].span):
        notes.unmet.append(firsts.pop().span)
    first, last = (
        _standing(notes, firsts, "the first day"),
        _standing(notes, _without_echoes(notes, lasts), "the last day"),
    )
    if (
        first
        and last
        and last.span[0] < first.span[0]
        and len(firsts) > 1
        and first.month not in (None, last.month or firsts[0].month)
    ):
        last = None
    return first, last


def _is_between(day: StatedDay, first: StatedDay, last: StatedDay) -> bool:
    """The 22nd in "the gig is on 22 May, so we go on the 21st and are back on the 23rd"."""
    is_one_month = len({day.month, first.month, last.month} - {None}) == 1
    return is_one_month and first.span < last.span and 0 < (first.day or 0) < (day.day or 0) < (last.day or 0)


def _has_own_subject(sheet: Sheet, day: StatedDay, days: list[StatedDay], lead: Span) -> bool:
    """ "The zoo on Tuesday" is not the start of a trip that has another."""
    if any(other.closes and other.span == day.span for other in days):
        return False
    others = any(other.month or other.span < day.span for other in days if other is not day)
    return (
        others
        and not sheet.within(lead, rf"{_LEAVES}|{_STARTS}|make it|actually|sorry|mean")
        and not sheet.after(day.span[1], r"(?:-|to|until|through) ?(?:the )?(?:\w+day|\d)|-\w{3}")
    )


def _without_echoes(notes: Notes, days: list[StatedDay]) -> list[StatedDay]:
    """Merges a weekday into the date that it goes with."""
    dated = [day for day in days if day.day]
    named = [day for day in days if not day.day]
    if not dated or not named:
        return days
    if notes.corrects(dated[-1].span, named[-1].span) and named[-1].span > dated[-1].span:
        return [replace(dated[-1], weekday=named[-1].weekday, span=named[-1].span, guess="nearest")]
    if notes.sheet.is_answer(dated[-1].span[0]) and any(day.span < named[-1].span for day in dated):
        return dated
    guess = {"weekend": "nearest", "week": "following"}.get(dated[-1].guess, dated[-1].guess)
    return [*dated[:-1], replace(dated[-1], weekday=named[-1].weekday, guess=guess)]


def _standing(notes: Notes, days: list[StatedDay], topic: str) -> StatedDay | None:
    filled: list[StatedDay] = []
    for day in days:
        if filled and day.day and filled[-1].day:
            day = replace(day, month=day.month or filled[-1].month, year=day.year or filled[-1].year)
        filled.append(day)
    chosen = notes.settle(
        [Said((day.day, day.month, None if day.day else day.weekday), day.span) for day in filled], topic
    )
    return next((day for day in reversed(filled) if chosen and day.span == chosen.span), None)
