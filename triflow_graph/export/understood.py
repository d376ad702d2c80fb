"""A structured request said back in plain words, so that a misreading shows."""

from collections.abc import Iterator

from triflow_graph.agents.reading.vocabulary import CUISINES, DISHES
from triflow_graph.constraints.preference import ROOM_WORDS
from triflow_graph.domain.dining import FINE_DINING
from triflow_graph.domain.money import format_money
from triflow_graph.domain.request import OwnTravel, Request
from triflow_graph.domain.result import Result
from triflow_graph.domain.rules import BaseRule, HomeBy, Table, Where
from triflow_graph.export.wording import date_text, span_text
from triflow_graph.text.lists import counted, joined
from triflow_graph.text.modes import doing_without, going_by

_KINDS_OF_TABLE = frozenset({*CUISINES, *DISHES, FINE_DINING})


def understood(result: Result) -> list[str]:
    """A line for the trip, and one for each topic on which something was asked."""
    if (request := result.request) is None:
        return []
    currency = request.currency or (result.itinerary.currency if result.itinerary else "")
    topics = {
        "Fixed times": iter(()),
        "Money": iter(()),
        "Lodging": _lodging(request),
        "Food": _food(request, currency),
        "Travel": _travel(request),
        "Sights": _sights(request),
        "Days": _days(request),
        "Booked": iter(request.pinned),
        "Wishes": (wish for wish in request.wishes if wish not in result.unhandled),
    }
    lines = [_trip(request, currency)]
    if request.progress:
        lines.append(f"Under way: {request.progress.words()}")
    for topic, phrases in topics.items():
        rules = (_rule(rule, currency) for rule in request.rules if rule.topic == topic)
        if text := "; ".join((*phrases, *rules)):
            lines.append(f"{topic}: {text}")
    return lines


def _rule(rule: BaseRule, currency: str) -> str:
    """A table may be for a kind of food, and "dinner at Italian" would read as a name."""
    if isinstance(rule, Table) and not rule.booked and (food := rule.place.label).lower() in _KINDS_OF_TABLE:
        rule = rule.model_copy(update={"place": Where(name=f"{'an' if food[0] in 'AEIOUaeiou' else 'a'} {food} place")})
    return rule.words(currency)


def party(request: Request) -> str:
    if request.children:
        adults = request.people - request.children
        ages = f" aged {joined(map(str, request.child_ages))}" if request.child_ages else ""
        children = counted(request.children, "child", "children") + ages
        return f"{counted(adults, 'adult')} and {children}" if adults else children
    return counted(request.people, "person", "people")


def _trip(request: Request, currency: str) -> str:
    where = joined(request.destinations, "then" if request.ordered else "and") or ("" if request.region else "any city")
    if request.region:
        where = f"{counted(request.stops, 'city', 'cities')} in {request.region}{where and ', with ' + where}"
    budget = "no budget set" if request.budget is None else f"up to {format_money(request.budget, currency).strip()}"
    if request.budget is None and (aside := request.unconverted_budget):
        budget = f"not held to {format_money(aside.amount, aside.currency)} for want of a rate"
    origin = f" from {request.origin}" if request.origin else ""
    length = counted(request.days, "day") + ("," if request.region else " in")
    when = span_text(request.start, request.end)
    if request.window:
        when = f"between {date_text(request.window.first)} and {date_text(request.window.last)}"
        when += ", when it is cheapest" * request.window.cheapest
    return f"{length} {where}{origin}, {when}, {party(request)}, {budget}"


def _lodging(request: Request) -> Iterator[str]:
    yield from (f"{counted(nights, 'night')} in {city}" for city, nights in request.nights.items())
    if request.hotel_class:
        yield request.hotel_class
    if request.room_type:
        yield ROOM_WORDS[request.room_type]
    if request.house_rules:
        yield f"allows {joined(request.house_rules)}"


def _food(request: Request, currency: str) -> Iterator[str]:
    if request.diets:
        yield joined(diet.replace("_", "-") for diet in request.diets)
    if request.cuisines:
        yield joined(request.cuisines)
    if request.avoid_cuisines:
        yield f"no {joined(request.avoid_cuisines, 'or')}"
    if band := request.meal_price:
        ends = (("from", band.low), ("up to", band.high))
        if said := [f"{word} {format_money(end, currency).strip()}" for word, end in ends if end is not None]:
            yield f"{' '.join(said)} a head for a meal"


def _own(verb: str, travel: OwnTravel) -> str:
    text = f"you {verb} at {travel.time:%H:%M}" + " in the first night" * travel.after_midnight
    text += f" {'from' if verb == 'leave' else 'at'} {travel.place}" if travel.place else ""
    text += f" {going_by(travel.mode)}" if travel.mode else ""
    text += f", {travel.minutes_away} min from town" if travel.minutes_away is not None else ""
    return text + (f", with {travel.buffer_minutes} min to spare" if travel.buffer_minutes is not None else "")


def _travel(request: Request) -> Iterator[str]:
    if request.home:
        yield f"from {request.home}, by a journey that is neither planned nor costed"
    if request.one_way:
        yield "one way"
    if request.ends_in:
        yield f"ending in {request.ends_in}"
    if request.on_the_way:
        yield f"{counted(request.on_the_way, 'stop')} on the way"
    if request.modes:
        yield f"only {going_by(*request.modes)}"
    if request.banned_modes:
        yield doing_without(request.banned_modes)
    for verb, window in (("set out", request.leave_window), ("head home", request.return_window)):
        if window:
            yield f"{verb} between {window.earliest:%H:%M} and {window.latest:%H:%M}"
    is_in_a_rule = any(isinstance(rule, HomeBy) and rule.time == request.home_by for rule in request.rules)
    for verb, deadline in (("arrive", request.arrive_by), ("be home", None if is_in_a_rule else request.home_by)):
        if deadline:
            yield f"{verb} by {deadline:%H:%M}"
    for verb, travel in (("arrive", request.arrival), ("leave", request.departure)):
        if travel:
            yield _own(verb, travel)


def _sights(request: Request) -> Iterator[str]:
    for verb, names in (("must see", request.must_see), ("keen on", request.interests), ("avoid", request.avoid)):
        if names:
            yield f"{verb} {joined(names)}"
    for closure in request.closures:  # it may be shut, or only unwanted on that day
        yield f"leave out {closure.place}" + (f" on {closure.date.day} {closure.date:%B}" if closure.date else "")


def _days(request: Request) -> Iterator[str]:
    if request.pace:
        yield f"{request.pace} pace"
    if request.wheelchair:
        yield "wheelchair access"
    if request.on_foot:
        yield "long walks in place of rides"
    for word, time in (("before", request.not_before), ("after", request.not_after)):
        if time is not None:
            yield f"nothing {word} {time:%H:%M}"
