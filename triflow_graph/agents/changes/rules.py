"""Changes to the rules and the shape that a request already has: dropped, moved or undone."""

import datetime as dt
import re
from typing import Any

from triflow_graph.agents.changes.amendment import Amendment, Unclear
from triflow_graph.agents.changes.clauses import bare
from triflow_graph.agents.changes.references import dates_meant, in_plan, planned, single_out, split_day
from triflow_graph.agents.changes.rulebook import add_rule, dates_of, drop_rule, on_dates, replace_rule
from triflow_graph.agents.reading import dating
from triflow_graph.agents.reading.interpreter import read_moment
from triflow_graph.agents.reading.topics.when import When
from triflow_graph.domain.rules import BaseRule, DayTrip, Event, HotelFeatures, OwnBed, Table, Visit, Where
from triflow_graph.text.lists import joined, table, words
from triflow_graph.text.names import fold

_STARTS = {"morning": 9, "afternoon": 13, "evening": 19}
_WE = r"(?:(?:i|we)(?:'ve| have|'re| are|'m| am)? )?"
_WITHDRAWN = re.compile(
    r"(?P<a>.+?)(?:'s| is| are| was| were| has been| have been| got| has)? (?:cancell?ed|called off|off|fell through"
    r"|(?:not|no longer) (?:happening|needed|necessary|on|a problem)|(?:fine|ok|okay)"
    r"|can be (?:at )?(?:any ?time|whenever|any day)|(?:doesn't|don't|no longer) matters?)"
    rf"|{_WE}(?:cancel(?:l?ed)?|drop|remove|forget(?: about)?|scrap|skip|lift|delete|ignore|no more|never mind"
    r"|no need for"
    r"|(?:don't|do not|no longer) (?:need|have|want|care about)|(?:not|no longer) (?:going to|doing"
    r"|staying (?:at|with))) (?P<b>.+)|no (?P<c>.+ (?:limit|cap)|limit on .+|naps?|day trip.*)",
    re.I,
)
_RESCHEDULED = re.compile(
    r"(?:move|shift|push|put|reschedule|change|switch|make|bring) (?P<a>.+?)(?: back"
    r"| forward)? (?P<to>(?:to|at|for|in) .+)|(?P<b>.+?)(?:'s| is| are| has| have| was| got)?(?: been)? (?:now|moved"
    r"|rescheduled|pushed(?: back)?|changed|actually"
    r"|(?:now )?starts|(?:(?<=is )|(?<=are ))(?=at|on|from|\d))(?: starts)? ?(?P<now>.+)",
    re.I,
)
_ROUND_TRIP = re.compile(
    r".*\b(?:round[- ]?trip|return trip|not one[- ]way|(?:need|add) (?:a|the) (?:return|\w+ home))", re.I
)
_ENDS_ELSEWHERE = re.compile(
    rf"{_WE}(?:(?:end|finish)(?: the trip| up)? in|(?:(?:fly|go|head|travel)\w* (?:home|back|on)"
    r"|return\w*) to) (?P<city>.+)",
    re.I,
)
_HOTEL_AFTER_ALL = re.compile(rf"{_WE}(?:do |will |now )?(?:need|want|book(?: us)?|find(?: us)?) an? hotel", re.I)
_IDLE = words("the a an our my that this of on at to for in with all limit cap rule requirement restriction booking s")
_ALSO_CALLED = table(
    """walk_limit: walking; drive_limit: driving; spend: budget, spending; table: table, reservation, dinner; visit:
    tickets, visit, time; no_stairs: stairs, hills; indoors: outdoors; hop_limit: distance; getting_around: taxis;
    step_free: pushchair, pram, stroller, buggy"""
)


def rules_meant(words: str, amendment: Amendment) -> list[BaseRule]:
    """The request's rules that all of these words describe: "the concert", "Tuesday's meeting", "the walking limit"."""
    words, day = split_day(words)
    stems = _stems(words) - _stems(" ".join(_IDLE))
    if not stems or (stems <= {"hote", "room", "trip", "day", "budg", "time"} and not re.search("limit|cap", words)):
        return []
    dates = dates_meant(day, amendment.trip.dates, amendment.situation.today) if day else []
    meant = []
    for rule in amendment.fields["rules"]:
        others = " ".join(word for word, kind in _ALSO_CALLED.items() if kind == rule.kind)
        is_then = not (day and dates_of(rule)) or not set(dates).isdisjoint(dates_of(rule))
        if is_then and stems <= _stems(f"{rule.words('')} {rule.quote} {others}"):
            meant.append(rule)
    return meant


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:4] for word in re.findall(r"\w+", fold(text))}


def _one_meant(words: str, rules: list[BaseRule], amendment: Amendment) -> list[BaseRule]:
    """All of them for a plural. Raises Unclear unless there is one, or a later line says which."""
    if len(rules) == 1 or re.search(r"s$|\b(?:all|both)\b", split_day(words)[0]):
        return rules
    for answer in amendment.answers:
        if len(chosen := [rule for rule in rules_meant(f"{words} on {answer}", amendment) if rule in rules]) == 1:
            amendment.answers.remove(answer)
            return chosen
    choices = joined((rule.words(amendment.trip.currency) for rule in rules[:6]), "or")
    raise Unclear(f'Which do you mean by "{words}": {choices}?')


def amend_rule(text: str, amendment: Amendment) -> bool:
    """Drops or moves a rule that the request has, or undoes its shape. Raises Unclear."""
    words = bare(text)
    return _reshape(words, amendment) or _withdraw(words, amendment) or _reschedule(words, amendment)


def _reshape(words: str, amendment: Amendment) -> bool:
    fields = amendment.fields
    if _ROUND_TRIP.fullmatch(words) and (fields["one_way"] or fields["ends_in"]):
        fields |= {"one_way": False, "ends_in": None}
        return True
    ending = _ENDS_ELSEWHERE.fullmatch(words)
    if ending and (city := amendment.city_named(ending["city"])) and city not in amendment.cities:
        amendment.set("ends_in", None if city == fields["origin"] else city)
        fields["one_way"] = False
        return True
    if re.fullmatch(r"(?:no|drop the|skip the) stops (?:on|along) the way", words, re.I) and fields["on_the_way"]:
        fields["on_the_way"] = 0
        return True
    beds = [rule for rule in fields["rules"] if isinstance(rule, OwnBed)] if _HOTEL_AFTER_ALL.fullmatch(words) else []
    for bed in beds:
        drop_rule(bed, amendment)
    return bool(beds)


def _withdraw(words: str, amendment: Amendment) -> bool:
    found = _WITHDRAWN.fullmatch(words)
    what = (found["a"] or found["b"] or found["c"]) if found else ""
    rules = rules_meant(what, amendment)
    is_a_place = not re.search(r"cancel|table|reserv|ticket|booking|limit|can be", words, re.I) and in_plan(
        what, amendment
    )
    if not rules or (is_a_place and not isinstance(rules[0], Event | DayTrip)):
        return False  # to drop the place ends its rules too
    day = split_day(what)[1]
    gone = dates_meant(day, amendment.trip.dates, amendment.situation.today) if day else amendment.trip.dates
    for rule in _one_meant(what, rules, amendment):
        drop_rule(rule, amendment)
        if isinstance(rule, HotelFeatures) and (others := [f for f in rule.features if not _stems(f) & _stems(what)]):
            if len(others) < len(rule.features):
                add_rule(rule.model_copy(update={"features": tuple(others)}), amendment)
        elif (
            day and "dates" in dict(rule) and (left := [d for d in dates_of(rule) or amendment.dates if d not in gone])
        ):
            add_rule(on_dates(rule, left), amendment)
    return True


def _reschedule(words: str, amendment: Amendment) -> bool:
    found = _RESCHEDULED.fullmatch(words)
    if not found or not (amendment.fields["rules"] or found["a"]):
        return False
    what, moment = found["a"] or found["b"], re.sub(r"^to (?=\d[\d:.]*$)", "at ", found["to"] or found["now"])
    rules: list[BaseRule] = [
        rule for rule in rules_meant(what, amendment) if isinstance(rule, Event | Table | Visit | DayTrip)
    ]
    when = read_moment(moment, amendment.situation)
    if not (when.days or when.start or when.part):
        return _relocate(what, moment, rules, amendment)
    if not rules and found["a"] and (when.start or when.part):
        rules = _as_rules(what, amendment)
    for rule in _one_meant(what, rules, amendment) if rules else ():
        was = dict(rule).get("start") or dict(rule).get("time")
        is_late = was.hour >= 17 if was else dict(rule).get("meal") == "dinner"
        moved = _at(rule, read_moment(moment, amendment.situation, evening=is_late), amendment)
        replace_rule(
            rule, moved.model_copy(update={"quote": f"{rule.quote}; {amendment.phrase}".strip("; ")}), amendment
        )
    return bool(rules)


def _relocate(what: str, words: str, rules: list[BaseRule], amendment: Amendment) -> bool:
    """ "The concert has moved to the Town Hall"."""
    place = re.fullmatch(r"(?:to|at|in) (?:the )?([A-ZÀ-Þ\d].{2,80})", words.strip())
    events: list[BaseRule] = [rule for rule in rules if isinstance(rule, Event)]
    if not place or not events:
        return False
    where = Where(address=place[1]) if re.search(r"\d", place[1]) else Where(name=place[1])
    for event in _one_meant(what, events, amendment):
        replace_rule(event, event.model_copy(update={"place": where, "at_lodging": False}), amendment)
    return True


def _as_rules(words: str, amendment: Amendment) -> list[BaseRule]:
    """A rule for a stop of the plan that has had none, as it now gets a time."""
    found = [place for place in in_plan(words, amendment) if place.kind != "lodging"]
    places = single_out(words, found, amendment)[:1] if found else []
    rules: list[BaseRule] = []
    for item, place in planned(amendment, split_day(words)[1]):
        if place in places and not rules:
            where, date = Where(name=amendment.handle(place)), item.start.date() if item.start else None
            rules.append(Table(place=where, date=date, meal=item.meal) if item.meal else Visit(place=where))
            add_rule(rules[0], amendment)
    return [rule for rule in amendment.fields["rules"] if rules and rule == rules[0]]


def _at(rule: BaseRule, when: When, amendment: Amendment) -> BaseRule:
    """The rule at its new time. What is not restated stays, and an event keeps its length."""
    if when.days:
        dates = dating.dates_meant(when.days, amendment.dates)
        if not dates:
            raise Unclear(f'The trip does not include that day. On which day is "{rule.quote}"?')
        rule = on_dates(rule, dates)
    start = when.start or (dt.time(_STARTS[when.part]) if when.part else None)
    update: dict[str, Any] = {}
    if isinstance(rule, Visit) and start:
        update = {"time": when.start, "part": None if when.start else when.part}
    elif isinstance(rule, Table) and start:
        update = {"time": start, "meal": rule.meal if (start.hour >= 16) == (rule.meal == "dinner") else None}
    elif isinstance(rule, Event) and start:
        update = {"start": start, "end": when.end or _same_length(rule, start)}
    return rule.model_copy(update=update)


def _same_length(event: Event, start: dt.time) -> dt.time | None:
    if event.end is None:
        return None
    begins, ends, was = (dt.datetime.combine(dt.date.min, time) for time in (start, event.end, event.start))
    return min(begins + (ends - was), dt.datetime.combine(dt.date.min, dt.time(23, 59))).time()
