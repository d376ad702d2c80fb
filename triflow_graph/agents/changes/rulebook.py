"""Keeps a request's rules in order through a change: which replaces which, and what new dates do to them."""

import datetime as dt
from collections.abc import Hashable
from typing import Any

from triflow_graph.agents.changes.amendment import Amendment
from triflow_graph.agents.changes.references import planned
from triflow_graph.domain import rules as kinds
from triflow_graph.domain.rules import BaseRule
from triflow_graph.text.names import fold

_OWN_TIME = ("Free time", "Nap", "Rest")


def dates_of(rule: BaseRule) -> tuple[dt.date, ...]:
    """Empty for a rule that holds on every day, or on any."""
    fields = dict(rule)
    return tuple(fields.get("dates") or filter(None, [fields.get("date")]))


def on_dates(rule: BaseRule, dates: list[dt.date]) -> BaseRule:
    """The same rule on other dates, of which there is at least one."""
    return rule.model_copy(update={"dates": tuple(dates)} if "dates" in dict(rule) else {"date": dates[0]})


def _subject(rule: BaseRule) -> Hashable:
    """Two rules of one kind with the same subject cannot both stand."""
    match rule:
        case kinds.Spend():
            return rule.on
        case kinds.Extra():
            return rule.what, rule.dates
        case kinds.OwnBed() | kinds.DayTrip():
            return rule.city
        case kinds.Visit():
            return fold(rule.place.label)
        case kinds.Table():
            is_lunch = rule.meal == "lunch" or (not rule.meal and rule.time is not None and rule.time.hour < 16)
            return (rule.date, rule.meal == "breakfast", is_lunch) if rule.date else fold(rule.place.label)
        case kinds.Event():
            return fold(rule.title), rule.dates, rule.start.hour // 12
        case kinds.Before():
            return frozenset(map(fold, (rule.first, rule.then)))
        case kinds.AnyOf():
            return frozenset(map(fold, rule.places))
        case kinds.Indoors():
            return rule.dates
        case kinds.MealHours():
            return rule.meal, rule.dates
    return None


def add_rule(rule: BaseRule, amendment: Amendment) -> None:
    """In place of one on the same subject, from which it keeps what it does not restate."""
    held = amendment.fields["rules"]
    old: Any = next((one for one in held if type(one) is type(rule) and _subject(one) == _subject(rule)), None)
    if isinstance(rule, kinds.HotelFeatures) and old:
        rule = rule.model_copy(update={"features": tuple(dict.fromkeys((*old.features, *rule.features)))})
    elif isinstance(rule, kinds.Rooms) and old:
        rule = rule.model_copy(update={"count": rule.count or old.count, "beds": rule.beds or old.beds})
    elif isinstance(rule, kinds.Visit) and old:
        rule = rule.model_copy(update={"date": rule.date or old.date, "minutes": rule.minutes or old.minutes})
    elif old and old != rule:
        currency = amendment.trip.currency
        amendment.assumptions.append(f'"{rule.quote}" takes the place of {old.words(currency)}.')
    amendment.fields["rules"] = (*(one for one in held if one is not old), rule)
    if isinstance(rule, kinds.Visit | kinds.Table):
        amendment.forget("avoid", amendment.trip.named(rule.place.label))
    if isinstance(rule, kinds.OwnBed):
        beds = [place for item, place in planned(amendment) if item.kind == "stay" and rule.city in (None, place.city)]
        amendment.forget("pinned", beds)


def drop_rule(rule: BaseRule, amendment: Amendment) -> None:
    amendment.fields["rules"] = tuple(one for one in amendment.fields["rules"] if one is not rule)


def replace_rule(old: BaseRule, new: BaseRule, amendment: Amendment) -> None:
    amendment.fields["rules"] = tuple(new if one is old else one for one in amendment.fields["rules"])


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
        if is_avoided or has_left or (allows_taxis and isinstance(rule, kinds.GettingAround)):
            drop_rule(rule, amendment)
            amendment.assumptions.append(f"The change ends the rule of {rule.words(trip.currency)}.")


def _places(rule: BaseRule) -> list[str]:
    if isinstance(rule, kinds.Visit | kinds.Table):
        return [rule.place.label]
    return [rule.first, rule.then] if isinstance(rule, kinds.Before) else []
