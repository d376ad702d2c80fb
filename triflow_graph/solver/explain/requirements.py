"""The traveller's own requirements, one by one: each in plain words, and how to do without it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from triflow_graph.constraints.preference import ROOM_WORDS
from triflow_graph.domain.money import format_money
from triflow_graph.domain.request import Request, TimeRange
from triflow_graph.domain.rules import BaseRule
from triflow_graph.domain.trip import Trip
from triflow_graph.text.lists import listed
from triflow_graph.text.modes import doing_without, going_by

_MOST_AVOIDED = 12
_HOURS = {
    "not_before": "nothing before",
    "not_after": "nothing after",
    "leave_window": "leaving",
    "return_window": "returning",
    "arrive_by": "arriving by",
    "home_by": "being home by",
}


@dataclass(frozen=True)
class Droppable:
    """`member` is the one entry meant, where the field is a list."""

    words: str
    field: str
    member: str | BaseRule | None = None


def without(request: Request, dropped: Iterable[Droppable]) -> Request:
    update: dict[str, Any] = {}
    for requirement in dropped:
        name = requirement.field
        if requirement.member is None:
            update[name] = Request.model_fields[name].get_default()
        else:
            update[name] = tuple(one for one in update.get(name, getattr(request, name)) if one != requirement.member)
    return request.model_copy(update=update)


def requirements(trip: Trip) -> Iterator[Droppable]:
    """Roughly from the easiest to give up to the hardest. Wishes are left out, since they bind nothing."""
    for group in (_food, _beds_and_route, _hours, _places_and_modes, _bookings, _needs):
        yield from group(trip.request, trip)


def _name(words: str, trip: Trip) -> str:
    """A place or a leg may be given by its id."""
    if place := trip.world.places.get(words):
        return place.name
    leg = trip.world.legs.get(words)
    return f"{leg.mode} {leg.number or ''}".strip() if leg else words


def _food(request: Request, trip: Trip) -> Iterator[Droppable]:
    if trip.policy.cuisines != "wish":
        yield from (Droppable(f"{cuisine} food", "cuisines", cuisine) for cuisine in request.cuisines)
    yield from (Droppable(f"no {cuisine} food", "avoid_cuisines", cuisine) for cuisine in request.avoid_cuisines)
    if request.meal_price:
        ends = (("at least", request.meal_price.low), ("at most", request.meal_price.high))
        band = listed(f"{word} {format_money(end, trip.currency)}" for word, end in ends if end)
        yield Droppable(f"meals costing {band}", "meal_price")


def _beds_and_route(request: Request, trip: Trip) -> Iterator[Droppable]:
    if request.room_type:
        yield Droppable(ROOM_WORDS[request.room_type], "room_type")
    if request.hotel_class:
        yield Droppable(f"{request.hotel_class} lodging", "hotel_class")
    if request.ordered and len(set(request.destinations)) == len(request.destinations):
        yield Droppable("the cities in the order given", "ordered")
    if request.nights:
        yield Droppable(listed(f"{count} nights in {city}" for city, count in request.nights.items()), "nights")


def _hours(request: Request, trip: Trip) -> Iterator[Droppable]:
    for field, words in _HOURS.items():
        value = getattr(request, field)
        if isinstance(value, TimeRange):
            yield Droppable(f"{words} between {value.earliest:%H:%M} and {value.latest:%H:%M}", field)
        elif value:
            yield Droppable(f"{words} {value:%H:%M}", field)


def _places_and_modes(request: Request, trip: Trip) -> Iterator[Droppable]:
    if len(request.avoid) > _MOST_AVOIDED:  # as when "a nicer dinner" rules out every plainer one
        yield Droppable(f"ruling out {len(request.avoid)} places", "avoid")
    else:
        yield from (Droppable(f"avoiding {_name(words, trip)}", "avoid", words) for words in request.avoid)
    yield from (Droppable(doing_without([mode]), "banned_modes", mode) for mode in request.banned_modes)
    if request.modes:
        yield Droppable(f"going only {going_by(*request.modes)}", "modes")
    yield from (Droppable(f"seeing {_name(words, trip)}", "must_see", words) for words in request.must_see)
    yield from (Droppable(f"lodging that allows {rule}", "house_rules", rule) for rule in request.house_rules)


def _bookings(request: Request, trip: Trip) -> Iterator[Droppable]:
    by_firmness = sorted(dict.fromkeys(request.rules), key=lambda rule: (rule.topic == "Fixed times", rule.is_booked))
    yield from (Droppable(rule.words(trip.currency), "rules", rule) for rule in by_firmness)
    if request.arrival:
        yield Droppable(f"arriving at {request.arrival.time:%H:%M}", "arrival")
    if request.departure:
        yield Droppable(f"leaving at {request.departure.time:%H:%M}", "departure")
    yield from (Droppable(f"keeping {_name(words, trip)}", "pinned", words) for words in request.pinned)


def _needs(request: Request, trip: Trip) -> Iterator[Droppable]:
    yield from (Droppable(f"{diet.replace('_', '-')} food", "diets", diet) for diet in request.diets)
    if request.wheelchair:
        yield Droppable("wheelchair access", "wheelchair")
    if request.budget is not None:
        yield Droppable(f"a budget of {format_money(request.budget, trip.currency)}", "budget")
