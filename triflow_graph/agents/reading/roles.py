"""Tells where a trip starts from where it goes, among the places that a text names."""

import re
from dataclasses import replace

from triflow_graph.agents.reading.cues import GOAL_CUE, MOVED_TO, NOT_THERE, ORIGIN_CUE, SAID_TO_BE_HOME, SURE_CUE
from triflow_graph.agents.reading.gist import LIKELY, SURE
from triflow_graph.agents.reading.homes import is_where_they_live
from triflow_graph.agents.reading.mentions import Mention
from triflow_graph.agents.reading.notes import Notes, Said
from triflow_graph.agents.reading.remarks import remark_at, remark_beside
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.stance import Stances
from triflow_graph.agents.reading.statements import LENGTH
from triflow_graph.agents.reading.transport import read_mode_to_the_end
from triflow_graph.domain.rules import DayTrip

ARROW = r"(?:(?:over|down|up|out|across|on|back) )?(?:to|2|>|-+|>>)(?: the)?"
_RULED_OUT = (
    r"(?:not|except|but|avoid\w*|skip\w*|than|instead of|no|forget|drop|without|excluding|scratch"
    r"|scrap)(?: (?:to|in|from|for|visit|go to))?"
)
_BY_WAY_OF = r"via|by way of|(?:passing |going )?through|stop(?:s|ping|overs?)?(?: off| over| overnight)? (?:in|at)"
_LEAVES_FROM = (
    r"(?:fly\w*|flight|train|leav\w+|depart\w*|and|,) (?:(?:back|home) )?(?:out of|out from|home from|back from)"
)
_NOT_HOME = r"(?:rather than|instead of|not) (?:(?:go|com|head|travel|fly|return)\w* )?(?:back home|home|back(?! to))"
_ONWARD = (
    r"(?:fly\w*|flight|travel) (?:on|onwards?) to|onwards? to|(?:last|final) (?:leg|journey|train"
    r"|flight)(?: \w+){0,3} to"
    r"|(?:at the end|on the last day|afterwards?)(?: of the trip)?,? (?:i|we)(?: \w+){1,5} (?:to|in)"
    r"|(?:return|way back|journey back)(?: \w+){0,5} (?:goes|is|be|go|(?:take|bring|get)s? (?:me|us)) to"
    r"|(?:on the way back|at the end),? (?:take"
    r"|send|get|bring) (?:me|us) to|drop(?:ping| me| us)(?: off)? in"
    r"|back from [a-z ]+ to"
)
_DONE_ALREADY = r"(?:(?:already|have) (?:done|seen|visited|been to)|did)(?:(?: [a-z]+){1,3}(?:,| and| or|, and))*"
_BUT_RATHER = (
    r"[\w ]{0,30},? ?but (?:(?:i|we) )?(?:would |have |are |am )?(?:rather|prefer|sooner|fancy|chose\w*|decided on"
    r"|settled on|picked|going with|opted for)(?: \w+){0,3}"
)
_CAME_THERE = r"arriv\w+|land\w*|(?:go|com|driv|travel)\w* (?:up|down|over|in) on|get\w* (?:there|in)"
_WHAT_TO_DO = (
    r"what(?: \w+){0,4} (?:do|see|seeing)|worth (?:seeing|doing)|things to do|layover|between (?:trains|flights)"
)
_ONCE_MORE = r"again|once more|(?:1 more|another|2nd|last|final) (?:time|stay|spell|stint)|revisit\w*|lastly"
_LISTED = r"[,/]|,? ?(?:\d[.)]|and)"
_THE_WAY_BACK = r"return\w*|homeward|(?:way|journey|trip|leg|com\w+|go\w*) (?:back|home)"
_OF_A_VISIT = (
    r"see|visit\w*|explor\w+|stay\w*|spend\w*|also|add|(?<!last )(?<!final )days?|nights?|via|through"
    r"|stop(?:ping)? (?:in|at|off)"
)
_A_CAR = r"car|van|truck|camper\w*|motorhome|rv|motorbike|motorcycle"
_THE_PARTY_IS = r"i am|(?:we|and (?:i|me)|of us|(?:me|i) and (?:my|our)(?: \w+){1,2}) are"


def origins_and_goals(notes: Notes, mentions: list[Mention]) -> tuple[list[Mention], list[Mention]]:
    roles = _Roles(notes, mentions)
    for index in range(len(mentions)):
        roles.assign(index)
    origins = roles.origins or roles.returns[:1]
    if len(roles.goals) > 1 and roles.goals[0].cities and _is_among(roles.goals[0], roles.origins):
        del roles.goals[0]  # it was spoken of before it was called the start
    _end_where_they_move_to(notes, roles.goals)
    for mention in roles.returns:
        if mention.cities == origins[-1].cities or _is_among(mention, roles.goals):
            continue
        if notes.values.get("one_way") and (
            notes.sheet.anywhere(r"not (?:\w+ ){1,2}(?:back|return\w*) to|not return\w* to")
            or not notes.sheet.before(mention.span[0], r"(?:back|return\w*) to")
        ):
            del notes.values["one_way"], notes.quotes["one_way"]  # not back there, but to this one
        if len(mention.cities) == 1 and not notes.values.get("one_way"):
            notes.set("ends_in", mention.cities[0], mention.span)
            read_mode_to_the_end(notes, mention.span)
        else:
            notes.cannot_use(mention.span)
    return origins, _in_order_of_travel(notes.sheet, roles.goals)


def _end_where_they_move_to(notes: Notes, goals: list[Mention]) -> None:
    """In "one way to Bonn, with two nights in Aachen first", all the nights are on the way, and Bonn is the end."""
    sheet = notes.sheet
    if not notes.values.get("one_way") or len(goals) < 2 or len(goals[0].cities) != 1:
        return
    is_first = sheet.after(goals[-1].span[1], r"1st|(?:on|along) the way|en route")
    has_no_other_length = len(re.findall(r"\d+ (?:days?|nights?)", sheet.low)) == len(goals) - 1
    if is_first and has_no_other_length and all(has_a_length(sheet, goal) for goal in goals[1:]):
        del notes.values["one_way"], notes.quotes["one_way"]
        end = goals.pop(0)
        notes.set("ends_in", end.cities[0], end.span)
        sheet.take(is_first)


def _in_order_of_travel(sheet: Sheet, goals: list[Mention]) -> list[Mention]:
    """In "to Denver via Omaha and Lincoln", Denver comes last."""
    if len(goals) < 2 or not sheet.before(goals[0].span[0], "to|>"):
        return goals
    stop = sheet.before(goals[1].span[0], _BY_WAY_OF)
    is_on_the_way = sheet.after(goals[-1].span[1], r"(?:on|along) the way(?! back| home)|en route")
    if not (stop or is_on_the_way) or sheet.within(sheet.clause(goals[1].span[0]), "back|home|then"):
        return goals
    sheet.take(stop, is_on_the_way)
    return [*goals[1:], goals[0]]


def _is_among(mention: Mention, others: list[Mention]) -> bool:
    return any(mention.cities == other.cities for other in others)


class _Roles:
    """Takes the mentions in order. `returns` are the places that the party goes back to."""

    def __init__(self, notes: Notes, mentions: list[Mention]) -> None:
        self.notes, self.sheet, self.mentions = notes, notes.sheet, mentions
        self.stances = Stances(notes.sheet)
        self.origins: list[Mention] = []
        self.goals: list[Mention] = []
        self.returns: list[Mention] = []

    def assign(self, index: int) -> None:
        mention = self.mentions[index]
        prior = self.mentions[index - 1] if index else None
        following = next(iter(self.mentions[index + 1 : index + 2]), None)
        unpunctuated = self.sheet.before(mention.span[0], r"(?:^|, |(?<=[.!?] ))were in")  # "we're in"
        cue = self.sheet.before(mention.span[0], ORIGIN_CUE) or unpunctuated
        if (
            self.sheet.before(mention.span[0], r"(?:hours?|miles|km|minutes|work\w*|remotely) from")
            and len(self.mentions) == 1
        ):
            cue = None  # how far away it is, or where they will be
        if (
            cue
            and len(self.mentions) == 1
            and re.match("stuck|here|currently", cue[0])
            and self.sheet.anywhere(_WHAT_TO_DO)
        ):
            cue = None  # where they are is where they want to be
        if cue and len(self.mentions) == 1 and re.match("leav|depart", cue[0]):
            cue = None if self.sheet.within((0, cue.start()), _CAME_THERE) else cue
        if cue and (self._is_their_departure(mention) or self._starts_something_else(mention, cue)):
            cue = None
        if cue and self.origins and re.match(r"(?:begin|start|kick)\w*(?: off)? in", cue[0]) and following:
            cue = None  # the first stop, as home was named before
        if cue and self.origins and not self.goals and self.sheet.before(cue.start(), r"mov(?:e|ing)|relocat\w+"):
            cue = cue if cue[0].startswith("from") else None  # "moving back to" names the goal
        if cue and cue[0].startswith("based") and self._is_the_trips_base(mention, cue):
            self.sheet.take(cue)
            cue = None
        if self._is_where_they_hail_from(mention):
            self.sheet.take(cue)
        elif not cue and (refusal := self._refused_afterwards(mention, following)):
            self.sheet.take(refusal)
            self._pass_over(mention)
        elif not unpunctuated and _is_bygone(self.sheet, mention, following) and not self._is_seen_again(mention):
            self.notes.cannot_use(mention.span)
            if self.sheet.within(self.sheet.clause(mention.span[0]), "already|before|been|done|seen|visited"):
                self._pass_over(mention)
        elif not (
            self._sets_aside(mention)
            or self._fetches_a_car(mention, prior)
            or self._revisits(mention, cue, following)
            or self._ends_elsewhere(mention)
            or self._amends(mention, cue, prior)
            or self._comes_again(mention)
            or self._leaves_from(mention)
            or self._comes_home(mention, cue)
            or self._repeats(mention, cue)
        ):
            self._place(mention, cue, following)

    def _other_starts(self, mention: Mention) -> list[Mention]:
        """The data's other cities that the words give as the start."""
        others = (other for other in self.mentions if other.cities and other.cities != mention.cities)
        cues = ((other, self.sheet.before(other.span[0], ORIGIN_CUE)) for other in others)
        return [other for other, cue in cues if cue and not re.match("back|home to|return", cue[0])]

    def _starts_something_else(self, mention: Mention, cue: re.Match[str]) -> bool:
        """ "My job starts in Rome", "a day trip from Rome", where this trip starts in another city."""
        thing = self.sheet.before(cue.start(), r"job|course|term|contract|cruise|conference|day[- ]?trips?")
        return bool(thing and self._other_starts(mention))

    def _is_where_they_hail_from(self, mention: Mention) -> bool:
        """ "We are over from Perth, and start in Rome"."""
        lead = self.sheet.before(mention.span[0], r"(?:over|back|here|visiting|hello|greetings) from(?: the)?")
        return bool(lead and not mention.cities and self._other_starts(mention))

    def _refused_afterwards(self, mention: Mention, following: Mention | None) -> re.Match[str] | None:
        """ "We grew up in Rome, so that one is out"."""
        end = self.sheet.sentence(mention.span[0])[1]
        return self.sheet.within((mention.span[1], min(end, following.span[0]) if following else end), NOT_THERE)

    def _is_seen_again(self, mention: Mention) -> bool:
        """ "I last saw Rome in 1978. I am going back in June"."""
        later = mention.span[1], len(self.sheet.low)
        is_alone = len(self.mentions) == 1 + len(self._other_starts(mention))
        return is_alone and bool(self.sheet.within(later, r"(?:am|are|to) (?:finally )?go(?:ing)? back(?! to| home)"))

    def _fetches_a_car(self, mention: Mention, prior: Mention | None) -> bool:
        """ "I bought a van in Rome and will drive it home to Milan" goes one way, from Rome."""
        sheet = self.sheet
        brings = sheet.before(mention.span[0], rf"(?:it|the (?:{_A_CAR})) (?:back home|home|back) to")
        if not (brings and prior and prior.cities and sheet.within((0, mention.span[0]), _A_CAR)):
            return False
        if prior.cities == mention.cities or [*self.origins, *self.goals] != [prior]:
            return False
        self.origins, self.goals = [prior], [mention]
        self.notes.set("one_way", True, brings.span())
        return True

    def _is_their_departure(self, mention: Mention) -> bool:
        """ "On the last day I go away from Rome at 5", where Rome is the only goal."""
        is_the_only_place = self.goals and all(other.name == mention.name for other in self.mentions)
        return bool(is_the_only_place and remark_at(self.sheet, mention.span[0], "departure"))

    def _is_the_trips_base(self, mention: Mention, cue: re.Match[str]) -> bool:
        """ "Four nights based in Rome", as against "we are based in Rome"."""
        sheet = self.sheet
        if sheet.after(mention.span[1], rf"for (?:{LENGTH}|\d+\w*)"):
            return True
        is_alone = all(other.cities == mention.cities or other in self.origins for other in self.mentions)
        is_led = sheet.before(cue.start(), rf"(?:{LENGTH}|week|weekend|holiday|break|trip),?|(?:will|to) be")
        has_outings = any(draft.kind is DayTrip for draft in self.notes.drafts) and sheet.anywhere(r"\d+ nights")
        return is_alone and bool(is_led or has_outings)

    def _sets_aside(self, mention: Mention) -> bool:
        """ "Not Rome", and "Rome last year"."""
        sheet, start = self.sheet, mention.span[0]
        if self.returns and sheet.joins(
            self.returns[-1].span[1], start, r"[,(]? ?(?:and )?(?:not|rather than|instead of)(?: to)?"
        ):
            sheet.take((self.returns[-1].span[1], start))  # "back to Bonn, not Aachen"
            return True
        if self.origins and sheet.before(start, r"(?:they|he|she)(?: \w+)? lives? in"):
            self.notes.cannot_use(mention.span)
            return True
        if sheet.before(start, _RULED_OUT) and self.stances.of(mention.span) == "refuse":
            self._rule_out(mention)
            return True
        if len(self.mentions) > 2 and sheet.within(sheet.clause(start), r"last (?:time|year|trip|month|summer)"):
            self.notes.cannot_use(mention.span)
            return True
        return False

    def _rule_out(self, mention: Mention) -> None:
        was_named = any(other.name == mention.name for other in (*self.origins, *self.goals))
        self.origins = [other for other in self.origins if other.name != mention.name]
        self.goals = [other for other in self.goals if other.name != mention.name]
        others = (other for other in self.mentions if other is not mention and other.cities)
        homes = (other in self.origins or self.sheet.before(other.span[0], ORIGIN_CUE) for other in others)
        if not was_named and all(homes):
            self.notes.cannot_use(mention.span)  # no field can keep one city out of a region
        if not was_named:
            self._pass_over(mention)

    def _pass_over(self, mention: Mention) -> None:
        self.notes.passed_over += [Said(city, mention.span) for city in mention.cities]

    def _revisits(self, mention: Mention, cue: re.Match[str] | None, following: Mention | None) -> bool:
        """In "back to Rome from Milan", Rome is the goal."""
        if not cue or self.goals or not re.match("back|home to|return", cue[0]):
            return False
        is_home_named_later = not self.origins and self._other_starts(mention) and len(self.mentions) == 2
        if following and (is_home_named_later or self.sheet.before(following.span[0], "from")):
            self.goals.append(mention)
            return True
        return False

    def _amends(self, mention: Mention, cue: re.Match[str] | None, prior: Mention | None) -> bool:
        """A reply that settles the origin, or a correction of the place before."""
        start = mention.span[0]
        if self.sheet.is_answer(start) and self.goals and not cue and _names_the_origin(mention, self.origins):
            self.origins = [mention]
            return True
        if self.origins and self.goals and cue and re.match("back|return", cue[0]):
            return False  # it is where the trip ends
        if not (prior and _corrects(self.notes, prior, mention)):
            return False
        as_origin = bool(cue) or (prior in self.origins and not self.sheet.before(start, "to|in"))
        held = self.origins if as_origin else self.goals
        held[-1:] = [mention]
        return True

    def _comes_again(self, mention: Mention) -> bool:
        """ "Aachen, then Bonn, then back to Aachen for a night"."""
        sheet, (start, end) = self.sheet, mention.span
        if not (mention.cities and _is_among(mention, self.goals[:-1])) or _is_among(mention, self.goals[-1:]):
            return False
        back = sheet.before(start, r"(?:back|return\w*) (?:to|in)|then(?: \w+){0,3} in|then(?: to)?|>|-")
        last = self.goals[-1].span
        again = sheet.within((last[1], sheet.clause(start)[1]), _ONCE_MORE)
        again = again or sheet.after(end, r"(?:at|for) the end|last|to finish")
        ends_a_list = sheet.joins(last[1], start, _LISTED) and sheet.after(end, r"[,.;\n]|\Z|in that")
        is_listed = ends_a_list or sheet.low[last[1] : start] == "-"
        if not is_listed and (not (back or again) or sheet.sentence(start) != sheet.sentence(last[0])):
            return False
        sheet.take(again)
        self.goals.append(replace(mention, again=True))
        return True

    def _leaves_from(self, mention: Mention) -> bool:
        """The second half of "fly into Frankfurt and out of Berlin"."""
        sheet = self.sheet
        if not self.goals or _is_among(mention, [*self.goals, *self.origins]):
            return False
        arrives = any(sheet.before(goal.span[0], r"into|in to|(?:arriv|land)\w* (?:in|at)") for goal in self.goals)
        if not (arrives and sheet.before(mention.span[0], rf"{_LEAVES_FROM}|(?:leav|depart)\w* from|and leav\w+")):
            return False
        self.goals.append(mention)
        return True

    def _comes_home(self, mention: Mention, cue: re.Match[str] | None) -> bool:
        """ "Back to Milan", "back from Rome", and the reply "from Milan" where Milan was taken for a goal."""
        start = mention.span[0]
        if not cue:
            return False
        if (self.goals or (self.origins and "into" in cue[0])) and re.match("back|home (?:to|in)|return", cue[0]):
            self.returns.append(mention)
        elif self.origins and self.sheet.before(start, r"(?:return\w*|back|home) from"):
            if not _is_among(mention, self.goals):
                self.goals.append(mention)
        elif self.sheet.is_answer(start) and len(self.goals) > 1 and _is_among(mention, self.goals):
            self.origins = [mention]
            self.goals = [goal for goal in self.goals if goal.cities != mention.cities]
        else:
            return False
        return True

    def _ends_elsewhere(self, mention: Mention) -> bool:
        """ "Then I need to get to Bonn rather than home"."""
        sheet, (start, end) = self.sheet, mention.span
        if not (self.goals and self.origins) or _is_among(mention, self.goals):
            return False
        rest = end, sheet.sentence(start)[1]
        instead = sheet.within(rest, _NOT_HOME) or sheet.within((sheet.sentence(start)[0], start), _NOT_HOME)
        if any(end < other.span[0] < (instead.start() if instead else 0) for other in self.mentions):
            instead = None  # it is said of that later city
        onward = sheet.before(
            start,
            rf"{_ONWARD}|not (?:\w+ )?(?:back|return\w*) to [\w ]+,? but(?: to)?"
            rf"|(?:end|finish|ending)(?: city| point| in| at)?:",
        )
        is_only_the_end = all(has_a_length(sheet, goal) for goal in self.goals) and not has_a_length(sheet, mention)
        if is_only_the_end or sheet.after(end, "instead of|rather than"):
            onward = onward or sheet.before(start, r"(?:end|finish)\w*(?: up| the trip)? (?:in|at)")
        onward = onward or sheet.within(rest, r"(?:send|get|take) (?:me|us) there at the end|(?:finish|end) there")
        onward = onward or sheet.after(end, r",? ?(?:which is )?where (?:i|we) (?:am|are) (?:moving|relocating)")
        is_said = onward or (instead and sheet.before(start, "to|in"))
        remark = None if is_said else self._remark_on_the_end(mention)
        if not (is_said or remark) or sheet.after(end, r"for \w+ (?:days?|nights?)"):
            return False
        self.returns.append(mention)
        self.notes.acted_on += [remark] if remark else []
        sheet.take(instead, onward, sheet.after(end, "instead(?! of)"))
        self.notes.acted_on.append((sheet.clause(start)[0], end))
        return True

    def _remark_on_the_end(self, mention: Mention) -> Span | None:
        """Once the route is told, a new city in a sentence about the way back is where that leads."""
        sheet, start = self.sheet, mention.span[0]
        sentence = sheet.sentence(start)
        if self.goals[-1].span[0] >= sentence[0] or _is_among(mention, self.origins) or len(mention.cities) != 1:
            return None
        if sheet.within(sheet.clause(start), _OF_A_VISIT) or sheet.before(start, ORIGIN_CUE):
            return None
        if remark := remark_beside(sheet, start, "ends_in", LIKELY):
            return remark
        is_homeward = sheet.within(sentence, _THE_WAY_BACK)
        return sentence if is_homeward and not sheet.within(sentence, _OF_A_VISIT) else None

    def _is_meant_as_home(self, mention: Mention) -> bool:
        """By the meaning of its remark, where nothing else gives the start and another place can be the goal."""
        sheet, start = self.sheet, mention.span[0]
        others = [other for other in self.mentions if other.name != mention.name]
        if self.origins or not others or any(sheet.before(other.span[0], ORIGIN_CUE) for other in others):
            return False
        remark = remark_at(sheet, start, "home_town", SURE)
        if not remark or sheet.before(start, SURE_CUE) or any(remark[0] <= one.span[0] < remark[1] for one in others):
            return False
        self.notes.acted_on.append(remark)
        return True

    def _repeats(self, mention: Mention, cue: re.Match[str] | None) -> bool:
        if not mention.cities:
            return False
        if self.goals and _is_among(mention, self.origins):
            return True
        start = mention.span[0]
        leaves_it = self.sheet.within((start - 40, start), r"back|home|return\w*|leav\w+|depart\w*|out of")
        return _is_among(mention, self.goals) and bool(self.origins or not cue or leaves_it)

    def _place(self, mention: Mention, cue: re.Match[str] | None, following: Mention | None) -> None:
        sheet = self.sheet
        is_a_base = sheet.before(mention.span[0], r"use|using|make|making") and sheet.after(
            mention.span[1], r"(?:as )?\w+ base"
        )
        if is_a_base:
            self.goals.append(mention)
        elif cue or sheet.take_after(mention.span[1], SAID_TO_BE_HOME) or _is_home(sheet, mention, len(self.mentions)):
            self.origins.append(mention)
            sheet.take(cue)
        elif self._is_meant_as_home(mention) or (
            following and not self.origins and not self.goals and _leads_to(sheet, mention, following)
        ):
            self.origins.append(mention)
        else:
            self.goals.append(mention)


def has_a_length(sheet: Sheet, mention: Mention) -> bool:
    stay = r"\d+ (?:days?|nights?)"
    return bool(
        sheet.before(mention.span[0], rf"{stay}(?: in)?|(?:then|and|,) \d\d?(?: in)?")
        or sheet.after(mention.span[1], rf"(?:for |\(){stay}|for \d\d?(?= ?[,.]| and| then)")
    )


def _is_bygone(sheet: Sheet, mention: Mention, following: Mention | None) -> bool:
    """A place of an earlier trip, or of a plan that was given up."""
    start, end = mention.span
    if following and sheet.within((sheet.clause(start)[0], start), "originally|initially|at 1st"):
        return bool(sheet.within((end, following.span[0]), "but|now|instead"))
    if following and sheet.joins(end, following.span[0], _BUT_RATHER) and not sheet.before(start, ORIGIN_CUE):
        return True
    if sheet.after(end, r",? ?but (?:i|we) have (?:already )?(?:done it|seen it|been(?: there)?)(?! \w+ing)"):
        return True
    if sheet.before(start, r"1st (?:time|trip|holiday) (?:outside(?: of)?|out of|away from)"):
        return not mention.cities
    been = sheet.before(start, rf"(?:been|went|was|were)(?: to| in)?|did|visited|loved|saw|unlike|than|{_DONE_ALREADY}")
    if been and "," in been[0] and following and sheet.joins(end, following.span[0], "to|>"):
        return False  # a route, and no list of places seen
    return bool(been) and not sheet.take_before(
        start, r"(?:never|any(?:body|1|one)(?: here)?) (?:been|visited)(?: to)?"
    )


def _names_the_origin(reply: Mention, origins: list[Mention]) -> bool:
    """Whether a bare reply settles an origin that was a region, or one of several."""
    if len(origins) > 1:
        return any(reply.cities == origin.cities for origin in origins)
    return bool(origins and origins[0].region and not origins[0].cities)


def _is_home(sheet: Sheet, mention: Mention, mentions: int) -> bool:
    """ "A Chicago family", "students in Columbus", "two Bostonians"."""
    folk = r"family|couple|adults|students?|friends|colleagues|retirees?|teachers?|nurses?"
    start, end = mention.span
    said = (
        sheet.before(start, "an?")
        and sheet.after(end, rf"(?:{folk})(?! (?:trip|weekend|break|holiday|vacation|getaway))")
    ) or sheet.before(
        start, rf"(?:am|are) (?:\w+ ){{0,5}}(?:{folk})(?: of \d)? in|(?:i am|we are) (?:working|studying) in"
    )
    is_there = sheet.before(start, rf"(?:{_THE_PARTY_IS}) (?:all |both |over |up |down |out |now |still )?in")
    is_a_stay = sheet.after(end, r"(?:from )?\d\d?\w* ?(?:-|to|until) ?\d+\w*")
    said = said or (None if is_a_stay else is_there) or sheet.before(start, rf"swap\w*|trad(?:e|ing)|{MOVED_TO}")
    if is_where_they_live(sheet, mention.span):
        return True
    return mentions > 1 and bool(said or sheet.within(mention.span, "(?:bostonian|chicagoan|new yorker)s?"))


def _corrects(notes: Notes, prior: Mention, mention: Mention) -> bool:
    sheet = notes.sheet
    if sheet.before(mention.span[0], r"and|also|add|plus|then") or sheet.joins(prior.span[1], mention.span[0], ARROW):
        return False
    if (
        sheet.is_answer(mention.span[0])
        and prior.span[0] < sheet.line(mention.span[0])[0]
        and not sheet.within(sheet.line(mention.span[0]), "instead|actually|sorry|mean|make")
    ):
        return False
    near = sheet.before(
        mention.span[0],
        r"(?:make (?:it|that)|actually|meant?|sorry|no|wait|rather|that|it to|say|do)[,:. -]*(?:to|in|from)?",
    ) or sheet.after(mention.span[1], "instead")
    if not near or not notes.corrects(prior.span, mention.span):
        return False
    sheet.take(near, sheet.before(near.start(), "i"))
    return True


def _leads_to(sheet: Sheet, mention: Mention, following: Mention) -> bool:
    if sheet.joins(mention.span[1], following.span[0], ARROW):
        return True
    if sheet.before(mention.span[0], r"(?:stop\w*|see|driv\w+|route|road|way|journey)(?: \w+){0,3} between"):
        return True
    if mention.cities and mention.cities == following.cities:
        return False
    gap = mention.span[1], following.span[0]
    uncued = not sheet.before(mention.span[0], GOAL_CUE) and not sheet.before(following.span[0], ORIGIN_CUE)
    return uncued and gap[1] - gap[0] < 40 and bool(sheet.left(gap, "to|>")) and not sheet.within(gap, "then|and")
