"""Keeps a request's rules in order through a change: which replaces which, and what new dates do to them."""

import datetime as dt
import re
from collections.abc import Hashable, Sequence
from typing import Any

from triflow_graph.agents.changes.amendment import Amendment
from triflow_graph.agents.changes.references import planned
from triflow_graph.agents.reading.interpreter import read_moment
from triflow_graph.domain import rules as kinds
from triflow_graph.domain.clock import DAY, day_text, minute_of
from triflow_graph.domain.mealtimes import meal_at
from triflow_graph.domain.places import Place
from triflow_graph.domain.rules import BaseRule
from triflow_graph.text.lists import joined
from triflow_graph.text.names import fold

_OWN_TIME = ("Free time", "Nap", "Rest")
_A_NEW_EVENT = re.compile(r"\b(?:another|second|more|also|all (?:day|morning|afternoon|evening)|whole)\b", re.I)


def dates_of(rule: BaseRule) -> tuple[dt.date, ...]:
    """Empty for a rule that holds on every day, or on any."""
    fields = dict(rule)
    return tuple(fields.get("dates") or filter(None, [fields.get("date")]))


def on_dates(rule: BaseRule, dates: list[dt.date]) -> BaseRule:
    """The same rule on other dates, of which there is at least one."""
    return rule.model_copy(update={"dates": tuple(dates)} if "dates" in dict(rule) else {"date": dates[0]})


def _subject(rule: BaseRule, amendment: Amendment) -> Hashable:
    """Two rules of one kind with the same subject cannot both stand."""
    match rule:
        case kinds.Spend():
            return "budget" if rule.is_a_budget else rule.on
        case kinds.JourneyMode():
            return rule.journey
        case kinds.Extra():
            return rule.what, rule.dates
        case kinds.OwnBed() | kinds.DayTrip():
            return rule.city
        case kinds.Visit():
            return frozenset(place.id for place in amendment.trip.named(rule.place.label)) or fold(rule.place.label)
        case kinds.Table():
            is_lunch = rule.meal == "lunch" or (not rule.meal and rule.time is not None and rule.time.hour < 16)
            return (rule.date, rule.meal == "breakfast", is_lunch) if rule.date else fold(rule.place.label)
        case kinds.Event():
            return fold(rule.title), rule.dates, rule.start.hour // 12
        case kinds.Before():
            return frozenset(map(fold, (rule.first, rule.then)))
        case kinds.Indoors():
            return rule.dates
        case kinds.MealHours():
            return (rule.meal, fold(rule.event)) if rule.event else (rule.meal, rule.dates)
    return None


def _share_a_subject(one: BaseRule, other: BaseRule, amendment: Amendment) -> bool:
    if isinstance(one, kinds.AnyOf) and isinstance(other, kinds.AnyOf):
        return not {*map(fold, one.places)}.isdisjoint(map(fold, other.places))
    return _subject(one, amendment) == _subject(other, amendment)


def add_rule(rule: BaseRule, amendment: Amendment) -> None:
    """In place of one on the same subject, from which it keeps what it does not restate."""
    held = amendment.fields["rules"]
    rivals = (one for one in held if type(one) is type(rule))
    old: Any = next((one for one in rivals if _share_a_subject(one, rule, amendment)), None)
    if isinstance(rule, kinds.Event) and old:
        rule = _with_the_rest_of(old, rule)
    if isinstance(rule, kinds.HotelFeatures) and old:
        rule = rule.model_copy(update={"features": tuple(dict.fromkeys((*old.features, *rule.features)))})
    elif isinstance(rule, kinds.Rooms) and old:
        rule = rule.model_copy(update={"count": rule.count or old.count, "beds": rule.beds or old.beds})
    elif isinstance(rule, kinds.Visit) and old:
        rule = rule.model_copy(update={"date": rule.date or old.date, "minutes": rule.minutes or old.minutes})
    elif old and old.words("") != rule.words(""):
        currency = amendment.trip.currency
        amendment.assumptions.append(f'"{rule.quote}" takes the place of {old.words(currency)}.')
    amendment.fields["rules"] = (*(one for one in held if one is not old), rule)
    if isinstance(rule, kinds.Visit | kinds.Table):
        amendment.forget("avoid", amendment.trip.named(rule.place.label))
    if isinstance(rule, kinds.Table):
        _clear_the_sitting(rule, amendment)
    if isinstance(rule, kinds.Spend) and rule.is_a_budget:
        amendment.fields["budget"] = None
    if isinstance(rule, kinds.JourneyMode):
        _free_the_journey(rule, amendment)
    if isinstance(rule, kinds.OwnBed):
        beds = [place for item, place in planned(amendment) if item.kind == "stay" and rule.city in (None, place.city)]
        amendment.forget("pinned", beds)


def _with_the_rest_of(old: kinds.Event, new: kinds.Event) -> kinds.Event:
    """An event that is told of again keeps its place, its length and its meal, unless they are restated."""
    kept: dict[str, Any] = {"meal": new.meal or old.meal}
    if not (new.place or new.at_lodging):
        kept |= {"place": old.place, "at_lodging": old.at_lodging}
    if old.end and not new.end:
        begins, ends = old.span()
        kept["end"] = dt.time(*divmod((minute_of(new.start) + ends - begins) % DAY, 60))
    return new.model_copy(update=kept)


def only_mentions_an_event(rule: BaseRule, amendment: Amendment) -> bool:
    """ "A taxi to the concert on Saturday" reads as a concert at the usual hours, but means the one that is held."""
    if not isinstance(rule, kinds.Event) or rule.title in _OWN_TIME:
        return False
    if _A_NEW_EVENT.search(rule.quote) or read_moment(rule.quote, amendment.situation).start:
        return False
    title = fold(rule.title)
    if re.search(rf"\ban? {re.escape(title)}", fold(rule.quote)):
        return False
    held = (one for one in amendment.trip.request.rules if isinstance(one, kinds.Event))
    namesakes = (one for one in held if title.split()[-1:] == fold(one.title).split()[-1:])
    return any(not one.dates or set(rule.dates) <= set(one.dates) for one in namesakes)


def _free_the_journey(rule: kinds.JourneyMode, amendment: Amendment) -> None:
    """Modes that were asked for the whole trip, and would rule this journey out, now hold for the other alone."""
    fields = amendment.fields
    if not fields["modes"] or not set(fields["modes"]).isdisjoint(rule.modes):
        return
    other = {"journey": "outbound" if rule.journey == "return" else "return", "modes": fields["modes"]}
    fields["modes"] = ()
    add_rule(rule.model_copy(update=other | {"quote": fields["quotes"].get("modes", "")}), amendment)


def _clear_the_sitting(table: kinds.Table, amendment: Amendment) -> None:
    """Ends what else laid claim to that meal: a table with no date, a booking, or a meal of the party's own."""
    meal = table.meal or (meal_at(minute_of(table.time)) if table.time else None)
    if table.date is None or meal is None:
        return
    earlier, wanted = amendment.trip.request.rules, amendment.trip.named(table.place.label)
    held = [place for item, place in planned(amendment, table.date.isoformat()) if item.meal == meal]
    if table.booked and (ousted := [place for place in held if place not in wanted]):
        let_go(ousted, amendment)
    for rule in amendment.fields["rules"]:
        if isinstance(rule, kinds.Event) and rule in earlier and rule.meal == meal and rule.dates == (table.date,):
            _end(rule, amendment)


def drop_rule(rule: BaseRule, amendment: Amendment) -> None:
    amendment.fields["rules"] = tuple(one for one in amendment.fields["rules"] if one is not rule)
    if isinstance(rule, kinds.HomeBy) and amendment.fields["home_by"] == rule.time:
        amendment.fields["home_by"] = None


def replace_rule(old: BaseRule, new: BaseRule, amendment: Amendment) -> None:
    amendment.fields["rules"] = tuple(new if one is old else one for one in amendment.fields["rules"])


def _appointments(amendment: Amendment) -> list[tuple[kinds.Visit | kinds.Table, set[str]]]:
    """Each visit and table, with the ids of the places that would do for it."""
    rules = (rule for rule in amendment.fields["rules"] if isinstance(rule, kinds.Visit | kinds.Table))
    return [(rule, {place.id for place in amendment.trip.named(rule.place.label)}) for rule in rules]


def dates_asked(amendment: Amendment) -> dict[str, dt.date]:
    """The date of each place that a rule puts on one."""
    return {min(ids): rule.date for rule, ids in _appointments(amendment) if rule.date and len(ids) == 1}


def let_go(places: Sequence[Place], amendment: Amendment) -> None:
    """Ends each booking, must-see and appointment that only these places could meet."""
    if amendment.forget("pinned", places):
        amendment.assumptions.append(f"{' and '.join(place.name for place in places)} no longer counts as booked.")
    amendment.forget("must_see", places)
    for rule, ids in _appointments(amendment):
        if ids and ids <= {place.id for place in places} and rule in amendment.trip.request.rules:
            _end(rule, amendment)


def _end(rule: BaseRule, amendment: Amendment) -> None:
    drop_rule(rule, amendment)
    amendment.assumptions.append(f"The change ends the rule of {rule.words(amendment.trip.currency)}.")


def _is_tied_to_its_date(rule: BaseRule) -> bool:
    """Other people keep the date of a concert or a booking. The traveller's own wishes go where the trip goes."""
    if isinstance(rule, kinds.Event):
        return rule.title not in _OWN_TIME
    return isinstance(rule, kinds.HomeBy) or bool(dict(rule).get("booked"))


def follow_the_dates(amendment: Amendment) -> None:
    """Moves or drops the earlier rules that the trip's new dates leave behind, and says so."""
    before, dates, fields = amendment.trip.request, amendment.dates, amendment.fields
    if dates == before.dates:
        return
    if fields["window"] == before.window:
        fields["window"] = None
    keeps_an_end = dates[-1] == before.end or dates[0] == before.start
    shift = dt.timedelta(0) if keeps_an_end else dates[0] - before.start
    for rule in (one for one in fields["rules"] if one in before.rules and dates_of(one)):
        words, is_tied = rule.words(amendment.trip.currency), _is_tied_to_its_date(rule)
        kept = [date for old in dates_of(rule) if (date := old if is_tied else old + shift) in dates]
        if isinstance(rule, kinds.HomeBy) and rule.date >= dates[-1]:
            continue
        if not kept or isinstance(rule, kinds.HomeBy):
            drop_rule(rule, amendment)
            amendment.assumptions.append(f"The new dates leave no room for {words}, so it is dropped.")
        elif tuple(kept) != dates_of(rule):
            replace_rule(rule, moved := on_dates(rule, kept), amendment)
            amendment.assumptions.append(f"With the new dates, it is {moved.words(amendment.trip.currency)}.")
        elif shift:
            amendment.assumptions.append(f"The trip moves, but {words} keeps its date.")


def follow_the_fields(amendment: Amendment) -> None:
    """Drops the earlier rules that this change contradicts, such as a visit to a place that is now avoided."""
    trip, fields = amendment.trip, amendment.fields
    avoided = {place.id for words in fields["avoid"] if words not in trip.request.avoid for place in trip.named(words)}
    allows_taxis = "taxi" in trip.request.banned_modes and "taxi" not in fields["banned_modes"]
    for rule in (one for one in fields["rules"] if one in trip.request.rules):
        is_avoided = any((named := trip.named(name)) and {p.id for p in named} <= avoided for name in _places(rule))
        city: Any = dict(rule).get("city")
        has_left = (
            isinstance(rule, kinds.OwnBed) and city in trip.request.destinations and city not in fields["destinations"]
        )
        has_new_budget = isinstance(rule, kinds.Spend) and rule.is_a_budget and fields["budget"] != trip.request.budget
        if is_avoided or has_left or has_new_budget or (allows_taxis and isinstance(rule, kinds.GettingAround)):
            _end(rule, amendment)
    _follow_the_closures(amendment)
    _follow_the_events(amendment)
    _make_room_for_appointments(amendment)


def _follow_the_events(amendment: Amendment) -> None:
    """A meal that went by an event is free again once the event is off."""
    rules = amendment.fields["rules"]
    for rule in rules:
        if isinstance(rule, kinds.MealHours) and rule.event and not any(map(rule.goes_by, rules)):
            _end(rule, amendment)


def _follow_the_closures(amendment: Amendment) -> None:
    """A visit that was asked for on the day of a new closure goes to any other day."""
    trip = amendment.trip
    new = [closure for closure in amendment.fields["closures"] if closure not in trip.request.closures]
    shut = {(place.id, closure.date) for closure in new for place in trip.named(closure.place)}
    for rule, ids in _appointments(amendment):
        if rule.date and ids and rule in trip.request.rules and all((one, rule.date) in shut for one in ids):
            replace_rule(rule, rule.model_copy(update={"date": None, "time": None, "booked": False}), amendment)
            amendment.assumptions.append(f"The closure rules out {rule.words(trip.currency)}, so any day will do.")


def _make_room_for_appointments(amendment: Amendment) -> None:
    """A nap or free time gives way, on that day alone, to an event that this change puts on top of it."""
    earlier = amendment.trip.request.rules
    events = [rule for rule in amendment.fields["rules"] if isinstance(rule, kinds.Event)]
    newcomers = [event for event in events if event not in earlier and event.dates and _is_tied_to_its_date(event)]
    for own in (event for event in events if event in earlier and not _is_tied_to_its_date(event)):
        clashing = (new for new in newcomers if own.span()[0] < new.span()[1] and new.span()[0] < own.span()[1])
        if taken := sorted({date for new in clashing for date in new.dates} & {*(own.dates or amendment.dates)}):
            take_off_dates(own, taken, amendment)
            amendment.assumptions.append(f"{own.title} gives way on {joined(map(day_text, taken))}.")


def take_off_dates(rule: BaseRule, gone: Sequence[dt.date], amendment: Amendment) -> None:
    """Leaves the rule on its other dates, or drops it if it has none."""
    if left := [date for date in dates_of(rule) or amendment.dates if date not in gone]:
        replace_rule(rule, on_dates(rule, left), amendment)
    else:
        drop_rule(rule, amendment)


def _places(rule: BaseRule) -> list[str]:
    if isinstance(rule, kinds.Visit | kinds.Table):
        return [rule.place.label]
    return [rule.first, rule.then] if isinstance(rule, kinds.Before) else []
