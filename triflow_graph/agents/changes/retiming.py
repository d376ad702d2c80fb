"""Changes to when something happens: another day or time, a shift by so much, or another length."""

import datetime as dt
import re
from typing import Any

from triflow_graph.agents.changes.amendment import Amendment, Unclear
from triflow_graph.agents.changes.clauses import in_figures
from triflow_graph.agents.changes.references import DAY, in_plan, planned, single_out, split_day
from triflow_graph.agents.changes.rule_references import appointments_named, one_meant, rules_meant, without_day
from triflow_graph.agents.changes.rulebook import add_rule, dates_of, on_dates, replace_rule, take_off_dates
from triflow_graph.agents.reading import dating
from triflow_graph.agents.reading.interpreter import read_moment
from triflow_graph.agents.reading.topics.when import DURATION, When, minutes_of
from triflow_graph.domain import clock
from triflow_graph.domain.itinerary import Item
from triflow_graph.domain.rules import BaseRule, DayTrip, Event, Extra, Indoors, Table, Visit, Where
from triflow_graph.text.calendar import WEEKDAY
from triflow_graph.text.names import fold

_DATED = (Event, Table, Visit, DayTrip, Extra, Indoors)
_STARTS = {"morning": 9, "afternoon": 13, "evening": 19}
_USUAL_STEP = 60  # minutes, for "later" or "longer" with no figure
_SHORTEST_VISIT, _LONGEST_VISIT = 10, 720
_PARTS_OF_DAY = {"after lunch": "in the afternoon", "before lunch": "in the morning", "first thing": "in the morning"}

_WANT = r"(?:(?:i|we)(?:'d| would)? (?:like|want|prefer|need)(?: to)? )?"
_MOVE = r"(?:move|shift|push|put|reschedule|change|switch|make|bring|pull|bump|delay|do|have|see|visit|start)"
_MOVED = r"(?:'s| is| are| has| have| was| got| starts)?(?: been| now)?(?: (?:moved|pushed|put|brought|running))?"
_BY = r"(?:\d[\d.]*|half an|an?)[- ]?(?:min\w*|hours?|hrs?|h)(?: and a half)?|a (?:bit|little)"
_WAY = r"(?P<way>later|earlier|back|forward|late|delayed|longer|shorter)"
_ON_A_DAY = rf"(?P<day> (?:on )?{DAY})?"
_BY_SO_MUCH = tuple(
    re.compile(_WANT + pattern, re.I)
    for pattern in (
        rf"(?:{_MOVE} )?(?P<what>.+?){_MOVED}(?: (?P<by>{_BY}))? {_WAY}(?: (?:by )?(?P<by_after>{_BY}))?{_ON_A_DAY}",
        rf"(?P<way>delay|postpone|extend|shorten) (?P<what>.+?) by (?P<by>{_BY})",
        r"(?:have )?(?:an? )?(?P<way>later|earlier|longer|shorter) (?P<what>.+)",
        rf"(?:(?:spend|give (?:us|me)|stay|allow) )?(?:(?P<by>{_BY}) )?(?P<way>more|less|longer)(?: time)? "
        r"(?:at|in|for) (?P<what>.+)",
    )
)
_UNTIL = re.compile(
    r"(?:extend )?(?P<what>.+?)(?: now| will| is)? (?:(?:runs?|go(?:es)?|lasts?|running) (?:on )?)?"
    r"(?:until|till|ends? at|finish(?:es)? at) (?P<end>\d.*)",
    re.I,
)
_MOVED_TO = re.compile(rf"{_WANT}{_MOVE} (?P<a>.+? at .+?) (?P<to>to .+)", re.I)  # "dinner at Olo" is one thing
_RESCHEDULED = re.compile(
    rf"{_WANT}{_MOVE} (?P<a>.+?)(?: back| forward)? (?P<to>(?:to|at|for|in|on) .+)"
    r"|(?P<b>.+?)(?:'s| is| are| has| have| was| got)?(?: been)? (?:now|moved|rescheduled|pushed(?: back)?|changed"
    r"|actually|only|(?:now )?starts|(?:(?<=is )|(?<=are ))(?=at|on|from|\d))(?: starts)? ?(?P<now>.+)",
    re.I,
)
_ENDS_IN_A_TIME = re.compile(
    rf"\b(?:(?:to|on) )?(?:{DAY} )?(?:(?:to|at) )?\d[\d:.]* ?(?:[ap]m)?(?: (?:on )?{DAY})?$", re.I
)
_AT_A_NAME = re.compile(r"\bat (?:the )?([A-ZÀ-Þ]\w+)")
_NO_MOVE = re.compile(r"\b(?:not|never|before|after|until|by|also|too|ends?|finish\w*)\b|n't|\d ?(?:-|to) ?\d", re.I)
_STOP_AND_MOMENT = re.compile(rf"(?P<what>.+?) (?P<when>{DAY} (?:morning|afternoon|evening))", re.I)
_BARE_MEAL = re.compile(
    r"\b(?<!booked )(lunch|dinner)\b(?= (?:(?:at |to |for |by )?\d|(?:an? |half an )?\w* ?(?:later|earlier|back)\b))",
    re.I,
)
_MEAL_AT = re.compile(
    rf"{_WANT}(?:have |eat |make |do )?(?P<what>(?:{DAY}(?:'s)? )?(?:lunch|dinner)(?: (?:on )?{DAY})?) "
    rf"(?:at |for )?(?P<time>\d[\d:.]* ?(?:[ap]m)?){_ON_A_DAY}",
    re.I,
)
_WANTED_ON_A_DAY = re.compile(
    rf"{_WANT}(?P<what>(?:the|our|my|that) .+?)(?: (?:to|should|must|can) be)? (?:on )?(?P<when>{DAY}"
    r"(?: at \d[\d:.]* ?(?:[ap]m)?)?)(?: night| evening)?(?: instead)?",
    re.I,
)


def retime(words: str, amendment: Amendment) -> bool:
    """Whether the words moved a rule, or a stop of the plan to a time. Raises Unclear."""
    for phrase, part in _PARTS_OF_DAY.items():
        words, is_said = re.subn(rf"\b(?:to )?{phrase}(?: in the morning)?\b", part, words, flags=re.I)
        if is_said and not _RESCHEDULED.fullmatch(words):
            words = f"move {words}"
    words = re.sub(r"^(?:eat|dine)\b(?! (?:at [A-Z]|lunch|dinner))", "dinner", words, flags=re.I)
    if amendment.now and not re.search(rf"\b{DAY}\b", words, re.I):
        words = _BARE_MEAL.sub(r"\1 today", words, count=1)  # on the trip, it is not another day's booking
    terse = _STOP_AND_MOMENT.fullmatch(words)
    if terse and [place.kind for place in in_plan(terse["what"], amendment)] == ["sight"]:
        return _move(terse["what"], f"on {terse['when']}", amendment, may_be_a_stop=True)
    if meal := _MEAL_AT.fullmatch(words):
        return _move(meal["what"] + (meal["day"] or ""), f"at {meal['time']}", amendment, may_be_a_stop=True)
    if _by_so_much(in_figures(words, ""), amendment) or _until(words, amendment):
        return True
    if (found := _MOVED_TO.fullmatch(words)) and _move(
        found["a"], _as_a_time(found["to"]), amendment, may_be_a_stop=True
    ):
        return True
    if found := _RESCHEDULED.fullmatch(words):
        moment = _as_a_time(found["to"] or found["now"])
        if _move(found["a"] or found["b"], moment, amendment, may_be_a_stop=bool(found["a"])):
            return True
    return _named_with_a_time(words, amendment)


def redate_table(words: str, amendment: Amendment) -> bool:
    """ "I'd like the good dinner on Wednesday" has no verb of moving, but "the" points to a table that is held."""
    found = _WANTED_ON_A_DAY.fullmatch(words)
    rules = rules_meant(found["what"], amendment) if found else []
    if not (found and rules and all(isinstance(rule, Table) and not rule.booked for rule in rules)):
        return False
    return _move(found["what"], f"on {found['when']}", amendment, may_be_a_stop=False)


def _named_with_a_time(words: str, amendment: Amendment) -> bool:
    """Whatever the verb, one appointment that is named with a new clock time has moved to it."""
    rules, moment = appointments_named(words, amendment), _ENDS_IN_A_TIME.search(words)
    if len(rules) != 1 or not moment or _NO_MOVE.search(words):
        return False
    rule, was = rules[0], _start_of(rules[0])
    if (venue := _AT_A_NAME.search(words)) and fold(venue[1]) not in fold(rule.words("")):
        return False  # it is somewhere else, so more than its time is new
    is_late = bool(was and was.hour >= 17)
    when = read_moment(_as_a_time(moment[0]), amendment.situation, evening=is_late)
    is_another_meal = isinstance(rule, Table) and when.start and (when.start.hour >= 17) != is_late
    if not when.start or is_another_meal or (when.days and len(dates_of(rule)) != 1):
        return False
    _put(rule, _at(rule, when, amendment), words[: moment.start()], amendment)
    return True


def _as_a_time(moment: str) -> str:
    return re.sub(rf"(?i)^to (?=\d[\d:.]*(?:$| on | to(?:day|night|morrow)| (?:{WEEKDAY})))", "at ", moment)


def _move(what: str, moment: str, amendment: Amendment, *, may_be_a_stop: bool) -> bool:
    rules: list[BaseRule] = [rule for rule in rules_meant(what, amendment) if isinstance(rule, _DATED)]
    moment = re.sub(rf"\b(?:{WEEKDAY})\b", lambda day: day[0].title(), moment, flags=re.I)  # "sat" is then no verb
    when = read_moment(moment, amendment.situation)
    if not (when.days or when.start or when.part):
        return _relocate(what, moment, rules, amendment)
    if re.match(r"(?:at|to|in) (?!the (?:morn|aftern|evening))(?:the )?[A-Z]", moment) and not re.match(
        rf"\w+ {DAY}", moment, re.I
    ):
        return False  # "dinner at Olo on Friday" names a new place
    rules = one_meant(what, rules, amendment)
    if not rules and may_be_a_stop and (when.start or when.part):
        rules = [rule for rule, _ in _as_rules(what, amendment)]
    for rule in rules:
        was = _start_of(rule)
        is_late = was.hour >= 17 if was else dict(rule).get("meal") == "dinner"
        _put(rule, _at(rule, read_moment(moment, amendment.situation, evening=is_late), amendment), what, amendment)
    return bool(rules)


def _put(old: BaseRule, new: BaseRule, what: str, amendment: Amendment) -> None:
    """Where the words single out one day of a rule that holds on several, the other days stay as they are."""
    new = new.model_copy(update={"quote": f"{old.quote}; {amendment.phrase}".strip("; ")})
    dates = without_day(what, amendment)[1]
    if not dates or "dates" not in dict(old) or set(dates_of(old) or amendment.dates) <= set(dates):
        replace_rule(old, new, amendment)
        return
    take_off_dates(old, dates, amendment)
    amendment.fields["rules"] += (on_dates(new, dates) if dates_of(new) == dates_of(old) else new,)


def _by_so_much(words: str, amendment: Amendment) -> bool:
    for pattern in _BY_SO_MUCH:
        said = found.groupdict() if (found := pattern.fullmatch(words)) else {}
        what = f"{said.get('what', '')}{said.get('day') or ''}"
        rules = [rule for rule in rules_meant(what, amendment) if isinstance(rule, Event | Table | Visit)]
        timed = [(rule, _item_of(rule, amendment)) for rule in one_meant(what, rules, amendment)]
        if said and (meant := timed or _as_rules(what, amendment)):
            step = _step(said["way"].lower(), said.get("by") or said.get("by_after"), amendment)
            is_length = said["way"].lower() in ("longer", "shorter", "more", "less", "extend", "shorten")
            for rule, item in meant:
                _put(rule, (_lengthened if is_length else _shifted)(rule, item, step), what, amendment)
            return True
    return False


def _step(way: str, figure: str | None, amendment: Amendment) -> int:
    """In minutes, and negative for earlier or shorter."""
    duration = re.fullmatch(DURATION, (figure or "").lower())
    if duration is None:
        amendment.assumptions.append(f'"{amendment.phrase}" is taken to be by up to {_USUAL_STEP} minutes.')
    minutes = minutes_of(duration) if duration else _USUAL_STEP
    return -minutes if way in ("earlier", "forward", "shorter", "less", "shorten") else minutes


def _shifted(rule: Event | Table | Visit, item: Item | None, minutes: int) -> BaseRule:
    start = _start_of(rule) or (item.start.time() if item and item.start else None)
    if start is None or not 0 <= clock.minute_of(start) + minutes < clock.DAY:
        raise Unclear("At what time should it be?")
    moved = _starting(rule, _time(clock.minute_of(start) + minutes))
    return on_dates(moved, [item.start.date()]) if item and item.start and isinstance(rule, Visit) else moved


def _lengthened(rule: Event | Table | Visit, item: Item | None, minutes: int) -> BaseRule:
    if isinstance(rule, Event):
        start, end = rule.span()
        return rule.model_copy(update={"end": _time(max(start + _SHORTEST_VISIT, end + minutes))})
    if isinstance(rule, Table) or not (item and item.start and item.end):
        raise Unclear("Only a visit or an event can be given a length. What should change?")
    length = clock.minutes_between(item.start, item.end)
    changed = length + minutes if length + minutes >= _SHORTEST_VISIT else max(_SHORTEST_VISIT, length // 2)
    return rule.model_copy(update={"minutes": min(changed, _LONGEST_VISIT)})


def _until(words: str, amendment: Amendment) -> bool:
    """ "The meeting runs until 1pm"."""
    found = _UNTIL.fullmatch(words)
    if not found:
        return False
    end = read_moment(f"at {found['end']}", amendment.situation).start
    events = [rule for rule in rules_meant(found["what"], amendment) if isinstance(rule, Event)]
    if end is None or not events:
        return False
    for event in one_meant(found["what"], events, amendment):
        is_after_noon = end <= event.start and end.hour < 12 < end.hour + 12 > event.start.hour
        ends = end.replace(hour=end.hour + 12) if is_after_noon else end
        _put(event, event.model_copy(update={"end": ends}), found["what"], amendment)
    return True


def _relocate(what: str, words: str, rules: list[BaseRule], amendment: Amendment) -> bool:
    """ "The concert has moved to the Town Hall"."""
    place = re.fullmatch(r"(?:to|at|in) (?:the )?([A-ZÀ-Þ\d].{2,80})", words.strip())
    events = [rule for rule in rules if isinstance(rule, Event)]
    if not place or not events:
        return False
    where = Where(address=place[1]) if re.search(r"\d", place[1]) else Where(name=place[1])
    for event in one_meant(what, events, amendment):
        replace_rule(event, event.model_copy(update={"place": where, "at_lodging": False}), amendment)
    return True


def _as_rules(words: str, amendment: Amendment) -> list[tuple[Any, Item | None]]:
    """A rule for a stop that has had none, as it now gets a time, or one for each of "dinners". Raises Unclear."""
    found = [] if amendment.city_named(words) else in_plan(words, amendment)
    found = [place for place in found if place.kind != "lodging"]
    places = single_out(words, found, amendment) if found else []
    rules: list[tuple[Any, Item | None]] = []
    for item, place in planned(amendment, split_day(words)[1]):
        if place in places:
            where, date = Where(name=amendment.handle(place)), item.start.date() if item.start else None
            add_rule(Table(place=where, date=date, meal=item.meal) if item.meal else Visit(place=where), amendment)
            rules.append((amendment.fields["rules"][-1], item))
    return rules if all(isinstance(rule, Table) for rule, _ in rules) else rules[:1]


def _item_of(rule: BaseRule, amendment: Amendment) -> Item | None:
    ids = set(rule.asks_for(amendment.trip))
    return next((item for item, place in planned(amendment) if place.id in ids), None)


def _start_of(rule: BaseRule) -> dt.time | None:
    return rule.start if isinstance(rule, Event) else dict(rule).get("time")


def _time(minute: int) -> dt.time:
    return dt.time(*divmod(min(minute, clock.DAY - 1), 60))


def _at(rule: BaseRule, when: When, amendment: Amendment) -> BaseRule:
    """The rule at its new time. What is not restated stays. Raises Unclear."""
    if when.days:
        dates = dating.dates_meant(when.days, amendment.dates)
        if not dates:
            raise Unclear(f'The trip does not include that day. On which day is "{rule.quote or amendment.phrase}"?')
        rule = on_dates(rule, dates)
    if isinstance(rule, Visit) and when.part and not when.start:
        return rule.model_copy(update={"time": None, "part": when.part})
    start = when.start or (dt.time(_STARTS[when.part]) if when.part else None)
    moved = _starting(rule, start) if start else rule
    return moved.model_copy(update={"end": when.end}) if isinstance(rule, Event) and when.end else moved


def _starting(rule: BaseRule, start: dt.time) -> BaseRule:
    """An event keeps its length."""
    update: dict[str, Any] = {}
    if isinstance(rule, Visit):
        update = {"time": start, "part": None}
    elif isinstance(rule, Table):
        update = {"time": start, "meal": rule.meal if (start.hour >= 16) == (rule.meal == "dinner") else None}
    elif isinstance(rule, Event):
        begins, ends = rule.span()
        update = {"start": start, "end": rule.end and _time(clock.minute_of(start) + ends - begins)}
    return rule.model_copy(update=update)
