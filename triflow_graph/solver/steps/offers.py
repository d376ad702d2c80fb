"""Arbitration: ranks the candidates of each planning step, the witness's own choices first."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from triflow_graph.domain.clock import DAY, clock_text
from triflow_graph.domain.dialogue import Option, Question
from triflow_graph.domain.itinerary import ItemKind
from triflow_graph.domain.places import Place, PlaceKind, km_between
from triflow_graph.domain.trace import Step
from triflow_graph.solver.days.blocks import draft_passages
from triflow_graph.solver.days.render import leg_name
from triflow_graph.solver.draft import Draft, Route, Stay, first_days
from triflow_graph.solver.geography import is_mapped, penalties, places_of
from triflow_graph.solver.problem import Candidate, Problem
from triflow_graph.solver.routing.passages import Passage
from triflow_graph.solver.routing.search import route_search
from triflow_graph.text.lists import counted, joined

_OPTIONS = 5
_SPARE_STOPS = 6
_LOOKED_AT = 60  # of the best, among which the cheapest is offered
_RATED = 10
_WISHED = 3  # places that a bed is measured against
_ITEMS: dict[PlaceKind, ItemKind] = {"sight": "visit", "restaurant": "meal", "lodging": "stay"}


def route_id(route: Route) -> str:
    return " > ".join(f"{city} ({nights})" for city, nights in route)


def route_label(route: Route) -> str:
    return " > ".join(f"{city} ({counted(nights, 'night') if nights else 'no night'})" for city, nights in route)


def place_label(place: Place) -> str:
    details = [*dict.fromkeys(filter(None, (place.category, *place.tags[:4], place.room_type, place.hotel_class)))]
    details += [f"{place.rating:g}/5"] if place.rating else []
    return place.name + (f" ({', '.join(details)})" if details else "")


def passage_label(passage: Passage) -> str:
    """The times of a journey with changes come first, since a long label is cut short."""
    later = f"{passage.arrive // DAY:+d}" if passage.arrive // DAY else ""
    times = f"{clock_text(passage.depart)}-{clock_text(passage.arrive)}{later}"
    if len(passage.legs) == 1:
        return f"{leg_name(passage.legs[0])}, {times}"
    changes = joined(leg.origin for leg in passage.legs[1:])
    vehicles = ", ".join(f"{leg.mode} {leg.number or ''}".strip() for leg in passage.legs)
    return f"{passage.origin} to {passage.destination}, {times}, changing at {changes} ({vehicles})"


def place_option(candidate: Candidate, nights: int = 1) -> Option:
    return Option(candidate.place.id, place_label(candidate.place), nights * candidate.cost, candidate.gain)


def is_within_caps(problem: Problem, place: Place, cost: int) -> bool:
    """False if it alone costs more than the traveller would spend on its kind."""
    return all(cost <= cap.limit for cap in problem.cost_caps if _ITEMS.get(place.kind) in cap.kinds)


def can_be_taken(problem: Problem, draft: Draft, place_id: str) -> bool:
    """False for a place that a booking, a limit on spending, or the hours and rules of every day there rule out."""
    candidate = problem.candidate(place_id)
    place = candidate.place
    if not is_within_caps(problem, place, candidate.cost):
        return False
    stays = [pair for pair in zip(draft.stays, first_days(draft.route), strict=False) if pair[0].city == place.city]
    if place.kind == "lodging":
        return not any(stay.lodging != place_id and stay.lodging in problem.trip.booked for stay, _ in stays)
    return any(problem.is_open_on(place, first + n) for stay, first in stays for n in range(len(stay.days)))


def shortlist(
    options: Iterable[Option], held: set[str], spares: int, is_usable: Callable[[str], bool] = bool
) -> tuple[Option, ...]:
    """What is held, then the best of the rest, and the cheapest as a way out. `is_usable` is asked of few ids."""
    options = list(options)
    others = [option for option in options if option.id not in held]
    best = islice((option for option in others if is_usable(option.id)), spares)
    cheapest = islice((option for option in sorted(others, key=lambda one: one.cost) if is_usable(option.id)), 1)
    return (*(option for option in options if option.id in held), *dict.fromkeys((*best, *cheapest)))


def questions_for(problem: Problem, step: Step, witness: Draft) -> tuple[Question, ...]:
    """What the step asks of its chooser."""
    ask = {"route": _routes, "transport": _legs, "lodging": _beds, "meals": _tables, "activities": _sights}[step]
    return problem.remembered((step, witness), lambda: tuple(ask(problem, witness)))


def _routes(problem: Problem, witness: Draft) -> Iterator[Question]:
    ranked = {witness.route: 0.0} | dict(route_search(problem).promising)
    options = [Option(route_id(route), route_label(route), int(least)) for route, least in ranked.items()]
    yield Question("cities in order; cost is a lower bound", 1, tuple(options[:_OPTIONS]))


def _legs(problem: Problem, witness: Draft) -> Iterator[Question]:
    for passage, day in zip(draft_passages(problem, witness), first_days(witness.route), strict=True):
        if passage:
            ways = problem.passages(passage.origin, passage.destination, day)
            options = (Option(p.id, passage_label(p), p.cost, p.gain) for p in sorted(ways, key=lambda p: -p.gain))
            yield Question(f"leg on day {day + 1}", 1, shortlist(options, witness.ids(), _OPTIONS - 1))


def _by_city(witness: Draft) -> dict[str, list[Stay]]:
    """A day trip splits its base into two stays, which are asked about as one."""
    cities: dict[str, list[Stay]] = {}
    for stay in witness.stays:
        cities.setdefault(stay.city, []).append(stay)
    return cities


def _stops(problem: Problem, stays: list[Stay]) -> list[Place]:
    return [problem.trip.world.places[stop.place] for stay in stays for day in stay.days for stop in day]


def _beds(problem: Problem, witness: Draft) -> Iterator[Question]:
    is_usable = partial(can_be_taken, problem, witness)
    for city, stays in _by_city(witness).items():
        if own := [problem.candidate(stay.lodging) for stay in stays if stay.lodging]:
            nights = sum(len(stay.days) - 1 for stay in stays)
            shelf = list(dict.fromkeys([*own, *problem.lodgings(city, nights)]))
            options = (place_option(c, nights) for c in _nearest_first(problem, shelf, _stops(problem, stays)))
            offered = shortlist(options, witness.ids(), _OPTIONS, is_usable)
            wished = (*_marked(problem, shelf), *_beside_the_wished(problem, witness, city, shelf))
            more = (place_option(c, nights) for c in wished if is_usable(c.place.id))
            yield Question(f"lodging in {city}", 1, tuple(dict.fromkeys((*offered, *more))))


def wished_places(problem: Problem, witness: Draft, city: str) -> list[Place]:
    """The few that the traveller may want to sleep near: stops that were asked for, then those marked for a wish."""
    places, stops = problem.trip.world.places, [stop.place for _, stop in witness.stops()]
    marked = [one for one, mark in problem.ratings.items() if mark > 0 and one in places]
    ids = (*(one for one in stops if one in problem.insisted), *(one for one in stops if one in marked), *marked)
    wished = [places[one] for one in dict.fromkeys(ids) if places[one].city == city and places[one].kind != "lodging"]
    return sorted(wished, key=lambda place: place.kind == "restaurant")[:_WISHED]


def _beside_the_wished(problem: Problem, witness: Draft, city: str, beds: list[Candidate]) -> Iterator[Candidate]:
    """The nearest bed to each wished place. Only a chooser that weighs wishes has a use for them."""
    if not problem.trip.request.wishes:
        return
    for place in wished_places(problem, witness, city):
        distances = {bed: km for bed in beds if (km := km_between(place, bed.place)) is not None}
        if distances:
            yield min(distances, key=distances.__getitem__)


def _tables(problem: Problem, witness: Draft) -> Iterator[Question]:
    return _places(problem, witness, "restaurant")


def _sights(problem: Problem, witness: Draft) -> Iterator[Question]:
    return _places(problem, witness, "sight")


def _places(problem: Problem, witness: Draft, kind: PlaceKind) -> Iterator[Question]:
    held, is_usable = witness.ids(), partial(can_be_taken, problem, witness)
    for city, stays in _by_city(witness).items():
        stops = _stops(problem, stays)
        if take := sum(place.kind == kind for place in stops):
            own = (c for c in problem.leading(city, kind, held) if c.place.id in held)
            ranked = _nearest_first(problem, list(dict.fromkeys((*problem.handy(city, kind), *own))), stops)
            shown = [c for rank, c in enumerate(ranked) if rank < _LOOKED_AT or c.place.id in held]
            offered = shortlist(map(place_option, shown), held, _SPARE_STOPS, is_usable)
            more = (place_option(c) for c in _marked(problem, ranked) if is_usable(c.place.id))
            yield Question(f"{kind}s in {city}", take, tuple(dict.fromkeys((*offered, *more))))


def _marked(problem: Problem, shelf: Iterable[Candidate]) -> list[Candidate]:
    """What was marked as suiting a wish is on offer, however it ranks."""
    return [c for c in shelf if problem.ratings.get(c.place.id, 0) > 0] if problem.ratings else []


def _nearest_first(problem: Problem, shelf: list[Candidate], stops: list[Place]) -> list[Candidate]:
    if not shelf or not stops or not is_mapped(problem, stops[0].city):
        return shelf
    away = penalties(problem, stops, places_of(shelf))
    detour = away.mean(axis=0) if shelf[0].place.kind == "lodging" else away.min(axis=0)
    losses = 1.5 * detour - [candidate.gain for candidate in shelf]
    return [shelf[index] for index in losses.argsort(kind="stable").tolist()]


def worth_rating(problem: Problem, witness: Draft) -> tuple[Option, ...]:
    """The places to set before a model once, to be marked against free-text wishes."""
    held, options = witness.ids(), []
    kinds: tuple[PlaceKind, ...] = ("sight", "restaurant", "lodging")
    cities = _by_city(witness)
    for city in cities:
        for kind in kinds:
            shelf = [c for c in problem.candidates(city, kind) if can_be_taken(problem, witness, c.place.id)]
            room = max(4, _RATED * (2 if kind == "sight" else 1) // len(cities))
            # The best of each category too, or a wish for something unusual would find nothing to favour.
            leaders = list({c.place.category or c.place.tags[:1]: c for c in reversed(shelf)}.values())
            chosen = [
                *(c for c in shelf if c.place.id in held),
                *shelf[:room],
                *sorted(leaders, key=lambda c: -c.gain)[:room],
            ]
            options += [to_rate(problem, c.place.id) for c in dict.fromkeys(chosen)]
    return tuple(options)


def to_rate(problem: Problem, place_id: str) -> Option:
    """With its kind, and how long a visit is taken to be."""
    world = problem.trip.world
    place = world.places[place_id]
    length = f", {world.estimates.visit_length(place)} min" if place.kind == "sight" else ""
    return Option(place.id, f"{place.kind}: {place_label(place)}{length}")


def favoured(problem: Problem, draft: Draft) -> tuple[Option, ...]:
    """The places that suit the wishes, and that the plan could use but does not."""
    held, cities = draft.ids(), {stay.city for stay in draft.stays}
    places = problem.trip.world.places
    marked = (one for one, mark in problem.ratings.items() if mark > 0 and one not in held and one in places)
    usable = (one for one in marked if places[one].city in cities and can_be_taken(problem, draft, one))
    return tuple(place_option(problem.candidate(one)) for one in usable)[:_RATED]
