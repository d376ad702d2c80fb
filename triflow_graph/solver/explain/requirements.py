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

_MOST_AVOIDED = 12
_BY_MODE = {
    "flight": "flying",
    "drive": "driving",
    "train": "trains",
    "coach": "coaches",
    "ferry": "ferries",
    "taxi": "taxis",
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


def _window(window: TimeRange) -> str:
    return f"between {window.earliest:%H:%M} and {window.latest:%H:%M}"


def requirements(trip: Trip) -> Iterator[Droppable]:
    """Roughly from the easiest to give up to the hardest. Wishes are left out, since they bind nothing."""
    r = trip.request

    def name(words: str) -> str:
        place, leg = trip.world.places.get(words), trip.world.legs.get(words)
        return place.name if place else f"{leg.mode} {leg.number or ''}".strip() if leg else words

    if trip.policy.cuisines != "wish":
        yield from (Droppable(f"{cuisine} food", "cuisines", cuisine) for cuisine in r.cuisines)
    yield from (Droppable(f"no {cuisine} food", "avoid_cuisines", cuisine) for cuisine in r.avoid_cuisines)
    if r.meal_price:
        ends = (("at least", r.meal_price.low), ("at most", r.meal_price.high))
        band = listed(f"{word} {format_money(end, trip.currency)}" for word, end in ends if end)
        yield Droppable(f"meals costing {band}", "meal_price")
    if r.room_type:
        yield Droppable(ROOM_WORDS[r.room_type], "room_type")
    if r.hotel_class:
        yield Droppable(f"{r.hotel_class} lodging", "hotel_class")
    if r.ordered and len(set(r.destinations)) == len(r.destinations):
        yield Droppable("the cities in the order given", "ordered")
    if r.nights:
        yield Droppable(listed(f"{count} nights in {city}" for city, count in r.nights.items()), "nights")
    if r.not_before:
        yield Droppable(f"nothing before {r.not_before:%H:%M}", "not_before")
    if r.not_after:
        yield Droppable(f"nothing after {r.not_after:%H:%M}", "not_after")
    if r.leave_window:
        yield Droppable(f"leaving {_window(r.leave_window)}", "leave_window")
    if r.return_window:
        yield Droppable(f"returning {_window(r.return_window)}", "return_window")
    if r.arrive_by:
        yield Droppable(f"arriving by {r.arrive_by:%H:%M}", "arrive_by")
    if r.home_by:
        yield Droppable(f"being home by {r.home_by:%H:%M}", "home_by")
    if len(r.avoid) > _MOST_AVOIDED:  # as when "a nicer dinner" rules out every plainer one
        yield Droppable(f"ruling out {len(r.avoid)} places", "avoid")
    else:
        yield from (Droppable(f"avoiding {name(words)}", "avoid", words) for words in r.avoid)
    yield from (Droppable(f"no {_BY_MODE[mode]}", "banned_modes", mode) for mode in r.banned_modes)
    if r.modes:
        yield Droppable(f"going only by {' or '.join(r.modes)}", "modes")
    yield from (Droppable(f"seeing {name(words)}", "must_see", words) for words in r.must_see)
    yield from (Droppable(f"lodging that allows {rule}", "house_rules", rule) for rule in r.house_rules)
    by_firmness = sorted(dict.fromkeys(r.rules), key=lambda rule: (rule.topic == "Fixed times", rule.is_booked))
    yield from (Droppable(rule.words(trip.currency), "rules", rule) for rule in by_firmness)
    if r.arrival:
        yield Droppable(f"arriving at {r.arrival.time:%H:%M}", "arrival")
    if r.departure:
        yield Droppable(f"leaving at {r.departure.time:%H:%M}", "departure")
    yield from (Droppable(f"keeping {name(words)}", "pinned", words) for words in r.pinned)
    yield from (Droppable(f"{diet.replace('_', '-')} food", "diets", diet) for diet in r.diets)
    if r.wheelchair:
        yield Droppable("wheelchair access", "wheelchair")
    if r.budget is not None:
        yield Droppable(f"a budget of {format_money(r.budget, trip.currency)}", "budget")
