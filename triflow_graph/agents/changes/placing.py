"""Changes that put a stop into one spot of a day: first, last, beside another, or for a given meal."""

import datetime as dt
import re
from collections.abc import Callable

from triflow_graph.agents.changes.amendment import Amendment, Unclear
from triflow_graph.agents.changes.days import ONE_MORE, one_date
from triflow_graph.agents.changes.places import BETTER, CHEAPER, PlaceMatch, as_a_kind, regraded, shut, swapped
from triflow_graph.agents.changes.references import DAY, for_a_meal, in_pack, in_plan, planned, single_out
from triflow_graph.agents.changes.rulebook import add_rule, let_go
from triflow_graph.agents.reading.interpreter import read_moment
from triflow_graph.domain.clock import DAY as DAY_MINUTES
from triflow_graph.domain.clock import day_text, minute_of
from triflow_graph.domain.itinerary import Item
from triflow_graph.domain.places import Meal, Place
from triflow_graph.domain.rules import AnyOf, Before, Event, Table, Visit, Where

_USUAL_START = 10 * 60  # of a day's first visit
_SHORT_VISIT = 30  # minutes for which a door must stay open
_STEP = 15  # minutes between the starts that are tried, and to get from dinner to a sight
_PARTS = {"morning": (9 * 60, 11 * 60), "afternoon": (13 * 60, 16 * 60), "evening": (18 * 60, 21 * 60)}
_OWN_MEALS: dict[Meal, tuple[dt.time, dt.time]] = {
    "lunch": (dt.time(12), dt.time(13)),
    "dinner": (dt.time(19), dt.time(20, 30)),
}


def amend_stop(words: str, amendment: Amendment) -> bool:
    """Whether the words put a stop somewhere. Raises Unclear."""
    if amendment.plan is None:
        return False
    for action, pattern in _PATTERNS:
        found = pattern.fullmatch(words)
        if found and action({name: part for name, part in found.groupdict().items() if part}, amendment):
            return True
    return False


def _sight(words: str, amendment: Amendment) -> Place | None:
    """Raises Unclear if they may mean several."""
    found = [place for place in in_plan(words, amendment) or in_pack(words, amendment) if place.kind == "sight"]
    return single_out(words, found, amendment)[0] if found and not amendment.city_named(words) else None


def _date_of(place: Place, said: PlaceMatch, amendment: Amendment) -> dt.date:
    """The day that is said, or else the one that it has. Raises Unclear."""
    if day := said.get("day") or said.get("day_after"):
        return one_date(day, amendment)
    starts = [item.start for item, one in planned(amendment) if one == place and item.start]
    if not starts:
        raise Unclear(f"On which day do you want {place.name}?", f"{amendment.phrase} on _")
    return starts[0].date()


def _stops_on(date: dt.date, amendment: Amendment) -> list[tuple[Item, Place]]:
    return [(item, place) for item, place in planned(amendment, date.isoformat()) if item.kind != "stay"]


def _is_open(place: Place, date: dt.date, minute: int, amendment: Amendment) -> bool:
    windows = amendment.trip.windows(place, date)
    return windows is None or any(opens <= minute <= closes - _SHORT_VISIT for opens, closes in windows)


def _visit(place: Place, date: dt.date, amendment: Amendment, minute: int | None = None, **more: object) -> None:
    time = None if minute is None else dt.time(*divmod(minute, 60))
    fields = {"place": Where(name=amendment.handle(place)), "date": date, "time": time, "quote": amendment.phrase}
    add_rule(Visit.model_validate(fields | more), amendment)


def _first(said: PlaceMatch, amendment: Amendment) -> bool:
    """When the day begins now, or else as soon as its door is open and the party is free."""
    if (place := _sight(said["what"], amendment)) is None:
        return False
    date, request = _date_of(place, said, amendment), amendment.trip.request
    items = next((day.items for day in amendment.plan.days if day.date == date), ()) if amendment.plan else ()
    starts = [minute_of(item.start) for item in items if item.start and item.kind in ("visit", "meal")]
    is_tied_up = any(item.kind in ("leg", "event") for item in items) or request.arrival or request.progress
    if is_tied_up or not starts:  # the solver knows when the morning is free
        _visit(place, date, amendment, part="morning")
        return True
    begins = starts[0] if request.not_before else min(starts[0], _USUAL_START)
    minutes = (one for one in range(begins, DAY_MINUTES, 5) if _is_open(place, date, one, amendment))
    _visit(place, date, amendment, next(minutes, None))
    return True


def _last(said: PlaceMatch, amendment: Amendment) -> bool:
    if (place := _sight(said["what"], amendment)) is None:
        return False
    date = _date_of(place, said, amendment)
    _visit(place, date, amendment, part="afternoon")
    for other in [one for item, one in _stops_on(date, amendment) if item.kind == "visit" and one != place]:
        _order(other, place, amendment)
    return True


def _order(first: Place, then: Place, amendment: Amendment) -> None:
    add_rule(Before(first=amendment.handle(first), then=amendment.handle(then), quote=amendment.phrase), amendment)


def _in_order(said: PlaceMatch, amendment: Amendment) -> bool:
    if not (in_plan(said["other"], amendment) and in_plan(said["what"], amendment)):
        return False
    one, other = _sight(said["what"], amendment), _sight(said["other"], amendment)
    if one is None or other is None or one == other:
        return False
    _order(*((one, other) if said["way"].lower() == "before" else (other, one)), amendment)
    return True


def _after_dinner(said: PlaceMatch, amendment: Amendment) -> bool:
    if (place := _sight(said["what"], amendment)) is None:
        return False
    date = _date_of(place, said, amendment)
    ends = [minute_of(item.end) for item, _ in _stops_on(date, amendment) if item.meal == "dinner" and item.end]
    if not ends or not _PARTS["evening"][0] <= ends[0] < DAY_MINUTES - 2 * _STEP:
        return False
    _visit(place, date, amendment, ends[0] + 2 * _STEP)
    return True


def _early_start(said: PlaceMatch, amendment: Amendment) -> bool:
    """A start before the day's first stop needs a sight that is open then. Raises Unclear."""
    date, time = one_date(said["day"], amendment), read_moment(f"at {said['time']}", amendment.situation).start
    stops = _stops_on(date, amendment)
    if time is None or not stops or stops[0][0].start is None or time >= stops[0][0].start.time():
        return False
    sights = (place for item, place in stops if item.kind == "visit")
    place = next((one for one in sights if _is_open(one, date, minute_of(time), amendment)), None)
    if place is None:
        raise Unclear(f"Nothing planned for {day_text(date)} is open at {time:%H:%M}. What should change instead?")
    _visit(place, date, amendment, minute_of(time))
    return True


def _one_more(said: PlaceMatch, amendment: Amendment) -> bool:
    """The best known sight, of a kind if one is said, that the plan lacks and that is open then. Raises Unclear."""
    date, part, kind = one_date(said["day"], amendment), said.get("part", "").lower(), said.get("kind")
    if not (sights := _sights_at_hand(kind, date, amendment)):
        return False
    if not (place := _best_unplanned(sights, date, part, amendment)):
        raise Unclear(f"The data has no other {kind or 'sight'} that is open then. What should change instead?")
    _visit(place, date, amendment, part=part or None)
    return True


def _sights_at_hand(kind: str | None, date: dt.date, amendment: Amendment) -> list[Place]:
    """In that day's cities. `kind` may offer a choice: "playground or park"."""
    cities = {item.city for item, _ in planned(amendment, date.isoformat()) if item.city}
    if not kind:
        return [place for city in cities for place in amendment.trip.world.places_in(city, "sight")]
    found = (place for one in re.split(r" or (?:an? )?", kind) for place in in_pack(one, amendment))
    return [place for place in found if place.kind == "sight" and place.city in cities]


def _best_unplanned(sights: list[Place], date: dt.date, part: str, amendment: Amendment) -> Place | None:
    taken = {place.id for _, place in planned(amendment)}
    taken |= {place.id for words in amendment.fields["avoid"] for place in amendment.trip.named(words)}
    minutes = range(*_PARTS.get(part, (_USUAL_START, _PARTS["afternoon"][1])), _STEP)
    fresh = [p for p in sights if p.id not in taken and any(_is_open(p, date, one, amendment) for one in minutes)]
    return max(fresh, key=lambda p: (p.prominence or p.rating or 0, p.id), default=None)


def _one_each_day(said: PlaceMatch, amendment: Amendment) -> bool:
    """ "A park each morning": one that the day has already, or else the best known that is new. Raises Unclear."""
    kind, part, chosen = said["kind"], said.get("part", "").lower(), list[Place]()
    now = amendment.trip.request.progress and amendment.situation.today
    at_hand = {date: _sights_at_hand(kind, date, amendment) for date in amendment.dates if not now or date > now}
    if not any(at_hand.values()):
        return False
    for date, sights in at_hand.items():
        sights = [place for place in sights if place not in chosen]
        held = next((place for _, place in _stops_on(date, amendment) if place in sights), None)
        place = held or _best_unplanned(sights, date, part, amendment)
        if place and _is_free(date, part, amendment):
            chosen.append(place)
            _visit(place, date, amendment, part=part or None)
        else:
            lack = "no time for one then" if place else "no other that is open"
            amendment.assumptions.append(f"No {kind} is added on {day_text(date)}, which has {lack}.")
    if not chosen:
        raise Unclear(f"No day has both the time and an open {kind}. What should change instead?")
    return True


def _either(said: PlaceMatch, amendment: Amendment) -> bool:
    choices = said["what"], said["other"]
    is_of_sights = any(place.kind == "sight" for one in choices for place in in_pack(one, amendment))
    if not is_of_sights or any(amendment.city_named(one) or re.search(DAY, one, re.I) for one in choices):
        return False
    add_rule(AnyOf(places=choices, only_one=False, quote=amendment.phrase), amendment)
    return True


def _is_free(date: dt.date, part: str, amendment: Amendment) -> bool:
    """Whether the journeys and events of that day leave an hour in town in that part of it."""
    request, (first, last) = amendment.trip.request, _PARTS.get(part, (_USUAL_START, _PARTS["afternoon"][1]))
    items = next((day.items for day in amendment.plan.days if day.date == date), ()) if amendment.plan else ()
    busy = [(0, request.arrival.minute)] if request.arrival and date == request.start else []
    busy += [(minute_of(request.departure.time), DAY_MINUTES)] if request.departure and date == request.end else []
    for item in items:
        if item.kind in ("leg", "event") and item.start and item.end:
            is_from_home = item.kind == "leg" and item.origin == request.origin
            is_homeward = item.kind == "leg" and item.destination == request.finish
            busy.append(
                (0 if is_from_home else minute_of(item.start), DAY_MINUTES if is_homeward else minute_of(item.end))
            )
    return any(all(one + 60 <= a or b + 30 <= one for a, b in busy) for one in range(first, last + 1, _STEP))


def _sitting(said: PlaceMatch) -> tuple[Meal, str]:
    return "lunch" if said.get("meal", "").lower().startswith("lunch") else "dinner", said.get("day") or "today"


def _own_meal(said: PlaceMatch, amendment: Amendment) -> bool:
    """No restaurant is planned for it. The time is kept free, as the party will still eat."""
    meal, day = _sitting(said)
    date = one_date(day, amendment)
    stops = [(item, place) for item, place in _stops_on(date, amendment) if item.meal == meal]
    start, end = _OWN_MEALS[meal]
    for item, place in stops:
        let_go([place], amendment)
        start, end = (item.start.time(), item.end.time()) if item.start and item.end else (start, end)
    event = Event(title=f"Your own {meal}", dates=(date,), start=start, end=end, meal=meal, quote=amendment.phrase)
    add_rule(event, amendment)
    return True


def _for_a_meal(said: PlaceMatch, amendment: Amendment) -> bool:
    """A restaurant, a kind of food or a class of place, for one lunch or dinner."""
    meal, day = _sitting(said)
    old, new = f"{meal} on {day}", said["new"]
    if re.search(rf"\b(?:{CHEAPER}|{BETTER})\b", new, re.I):
        return regraded({"what": old, "how": new}, amendment)
    options = for_a_meal(as_a_kind(new), amendment)
    if len(options) < 2 or any(place.kind != "restaurant" for place in options) or not in_plan(old, amendment):
        return False  # the request's own reader knows a table at one place
    return all(place in options for place in in_plan(old, amendment)) or swapped({"what": old, "new": new}, amendment)


def _other_meal(said: PlaceMatch, amendment: Amendment) -> bool:
    """ "Savotta for lunch instead of dinner"."""
    meant = in_plan(said["what"], amendment)
    for item, place in planned(amendment):
        if [place] == meant and item.meal and item.start:
            where, meal = Where(name=amendment.handle(place)), _sitting(said)[0]
            let_go([place], amendment)
            add_rule(Table(place=where, date=item.start.date(), meal=meal, quote=amendment.phrase), amendment)
            return True
    return False


def _not_that_day(said: PlaceMatch, amendment: Amendment) -> bool:
    """ "No museums on Thursday" keeps them off that day, and not out of the trip."""
    return any(place.kind == "sight" for place in in_pack(said["what"], amendment)) and shut(said, amendment)


_WE = r"(?:(?:i|we)(?:'d|'ll|'re| would| will| are)? )?(?:(?:want|like|love|prefer|rather|need|fancy)(?: to)? )?"
_DO = rf"{_WE}(?:(?:do|see|visit|put|move|have|go to|make|save|leave) )?"
_ON_DAY = rf"(?: (?:on |for )?(?P<day>{DAY})(?: morning| afternoon| evening| night)?)?"
_ON_DAY_AFTER = _ON_DAY.replace("<day>", "<day_after>")
_PART = r"(?: (?:in the )?(?P<part>morning|afternoon|evening))?"
_MEAL = r"(?P<meal>lunch(?:time)?|dinner|supper)"
_EAT = rf"{_WE}(?:(?:have|having|eat|get|do|try|find|book|give)(?: us| me)? )?"
_SITTINGS = (
    rf"(?:for |at )?(?:the )?{_MEAL} (?:on |of )?(?P<day>{DAY})",
    rf"(?:for |on |at )?(?P<day>{DAY})(?:'s| for| at)? {_MEAL}",
    rf"(?:for |on )?(?P<day>{DAY}) (?:night|evening)",
    r"(?:for )?(?P<day>tonight)",
)
_OWN_FOOD = (
    rf"{_WE}(?:no|skip|(?:don't|do not|won't) (?:need|want)(?: any| a)?|no need for)(?: restaurant)?"
    rf"|{_EAT}(?:an? )?(?:picnic|packed|our own|cook(?:ing)?(?: our own)?|eat(?:ing)? in|sort(?:ing)? out our own)"
)

_PATTERNS: tuple[tuple[Callable[[PlaceMatch, Amendment], bool], re.Pattern[str]], ...] = tuple(
    (action, re.compile(pattern, re.I))
    for action, pattern in (
        (_first, rf"{_DO}(?P<what>.+?){_ON_DAY} (?:to )?first(?: thing)?(?: in the morning)?{_ON_DAY_AFTER}"),
        (_first, rf"{_WE}(?:start|begin|kick off) (?:the day|(?P<day>{DAY})) (?:with|at) (?P<what>\D.*)"),
        (_last, rf"{_DO}(?P<what>.+?){_ON_DAY} (?:to |for |until )?last(?: thing)?{_ON_DAY_AFTER}"),
        (_last, rf"{_WE}(?:end|finish|round off) (?:the day|(?P<day>{DAY})) (?:with|at) (?P<what>\D.*)"),
        (_after_dinner, rf"{_DO}(?P<what>.+?){_ON_DAY}(?: (?:to|in) the evening)?(?: to)? after dinner{_ON_DAY_AFTER}"),
        (_in_order, rf"{_DO}(?P<what>.+?)(?: to)?(?: right| just| straight)? (?P<way>before|after) (?P<other>.+)"),
        (_early_start, rf"(?P<day>{DAY}) (?:should|can|must) (?:start|begin) at (?P<time>\d\S*(?: [ap]m)?)"),
        (_early_start, rf"{_WE}(?:start|begin) (?P<day>{DAY}) at (?P<time>\d\S*(?: [ap]m)?)"),
        (_early_start, rf"{_WE}(?:start|begin) at (?P<time>\d\S*(?: [ap]m)?) on (?P<day>{DAY})"),
        (_one_more, rf"(?:{ONE_MORE}) (?:(?:on|for|to|in) )?(?P<day>{DAY}){_PART}"),
        (
            _one_more,
            rf"{_WE}(?:(?:add|fit in|squeeze in|include|put) (?:an?|another|one more)|another|one more) "
            rf"(?P<kind>.+?) (?:on|for|to) (?P<day>{DAY}){_PART}",
        ),
        (
            _one_each_day,
            rf"{_WE}(?:(?:add|fit in|include|put in|have|do|visit|see|go to|give us) )?(?:an?|one) (?P<kind>.+?)"
            r"(?: visit| stop)? (?:(?:to|on|for|in) )?(?:each|every) (?:day|(?P<part>morning|afternoon|evening))",
        ),
        (
            _one_each_day,
            rf"(?:each|every) (?:day|(?P<part>morning|afternoon|evening)) {_DO}(?:add )?(?:an?|one) (?P<kind>.+)",
        ),
        (_either, r"(?:add|include|fit in) (?:either )?(?:an? |the )?(?P<what>.+?) or (?:an? |the )?(?P<other>.+)"),
        *((_own_meal, rf"(?:{_OWN_FOOD}) {sitting}") for sitting in _SITTINGS[:2]),
        *((_for_a_meal, rf"{_EAT}(?P<new>.+?) {sitting}") for sitting in _SITTINGS),
        (_other_meal, rf"{_DO}(?P<what>.+?) (?:for|to|at) {_MEAL} (?:instead of|rather than|not) (?:lunch|dinner)"),
        (_not_that_day, rf"{_WE}(?:no(?: more)?|not|(?:don't|do not) want(?: any)?) (?P<what>.+?) on (?P<when>{DAY})"),
    )
)
