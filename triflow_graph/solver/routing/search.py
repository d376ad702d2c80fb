"""The search over cities and nights.

Money is priced into the score at a few rates, which gives each route a quick estimate of what its
budget can buy. At the last rate only money counts, and the estimate is a true lower bound on cost.
"""

from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property
from itertools import accumulate, islice, pairwise, permutations
from operator import add
from typing import NamedTuple

from triflow_graph.domain.clock import DAY
from triflow_graph.solver.deadline import SearchLimitError, seconds_to_search
from triflow_graph.solver.draft import Route, first_days
from triflow_graph.solver.gains import FREE_HOUR, free_hours, stay_balance
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.day_trips import with_day_trips, without_day_trips
from triflow_graph.solver.routing.passages import Passage
from triflow_graph.solver.routing.presence import whereabouts
from triflow_graph.solver.routing.stand_ins import StandIns

IMPOSSIBLE = float("-inf")
_MONEY_RATES = (0.0, 1.5, 5.0, 15.0)  # points a day for the whole budget
_BEAM_WIDTH = 24
_DAYS_FOR_A_DAY_TRIP = 2  # offered among the promising routes
_MOST_STEPS = 300_000

Worth = tuple[float, ...]  # at each rate; the last is minus the least cost


class _Partial(NamedTuple):
    worth: Worth
    route: Route
    day: int


def _plus(a: Worth, b: Worth) -> Worth:
    return tuple(map(add, a, b))


def route_search(problem: Problem, *, cheapest: bool = False) -> "RouteSearch":
    """The problem's search for a good plan or for the `cheapest`, whose tables fill as it is used."""
    is_bounded = cheapest or problem.cap is not None
    return problem.remembered((RouteSearch, is_bounded), lambda: RouteSearch(problem, is_bounded=is_bounded))


class RouteSearch:
    """One that `is_bounded` passes over routes for their cost, so it must know the price of every place."""

    def __init__(self, problem: Problem, *, is_bounded: bool = True) -> None:
        self.problem, self.trip, self.request = problem, problem.trip, problem.trip.request
        self._shelf = problem.candidates if is_bounded else problem.leading
        cap, request = problem.cap, self.request
        self.rates = tuple(rate * request.days / max(1, cap) for rate in _MONEY_RATES) if cap is not None else (1e-7,)
        self.nothing: Worth = (0.0,) * (len(self.rates) + 1)
        self.never: Worth = (IMPOSSIBLE,) * (len(self.rates) + 1)
        self.last_day = request.days - 1
        self.shortest = 1 if self.last_day >= request.stops else 0
        self.outings = {city for city, _ in self.trip.day_trips}
        self.needs, self.due = self._needs(), whereabouts(problem)
        self.is_listed = request.ordered and len(request.destinations) == request.stops  # the route's cities are given
        self._shelves: dict[tuple[str, str], list[list[float]]] = {}
        self._stand_ins = StandIns.of(problem)
        self._start_on(self._stand_ins.cheapest if self._stand_ins else problem.passages)

    def _start_on(self, passages: Callable[[str, str, int], list[Passage]]) -> None:
        """Empties the tables that rest on the passages."""
        self._passages = passages
        self._stays: dict[tuple[str, int], Worth] = {}
        self._links: dict[tuple[str, str, int, int], Worth] = {}
        self._best_links: dict[tuple[object, ...], Worth] = {}
        self._ahead: dict[tuple[str | None, int, int, int], Worth] = {}
        self._settled: dict[tuple[str, int, int, int], Worth] = {}

    def _most_lost(self, city: str) -> int:
        """The most nights of a stay that may be spent on the way to it."""
        trip = self.trip
        if not trip.policy.sleeps_on_board:
            return 0
        return self.problem.remembered(("nights on board", city), lambda: max(self._nights_to(city), default=0))

    def _nights_to(self, city: str) -> Iterator[int]:
        request = self.request
        ways = [(request.origin, city, 0)] if request.origin else []
        if request.stops > 1:
            pairs = pairwise(request.destinations) if self.is_listed else permutations(self.trip.bases, 2)
            days = range(self.shortest, request.days - self.shortest)
            ways += [(before, city, day) for before, after in pairs if after == city for day in days]
        for way in ways:
            if self._stand_ins:
                yield self._stand_ins.most_nights(*way)
            else:
                yield from (passage.nights_on_board for passage in self.problem.passages(*way))

    def _needs(self) -> list[frozenset[str]]:
        """Sets of cities, one of each of which the route must reach."""
        places = self.trip.world.places
        needs = []
        for cover in self.problem.covers:
            if cover.required and all(one in places for one in cover.ids):
                needs.append(frozenset(places[one].city for one in cover.ids))
        asked = [frozenset({city}) for city in self.request.destinations]
        return asked + [need for need in needs if need.isdisjoint(self.outings)]

    def _may_be_in(self, day: int, *cities: str | None) -> bool:
        """Whether a day spent in just these cities, or on a day trip, can hold its events."""
        return all(not wanted.isdisjoint((*cities, *self.outings)) for wanted in self.due.get(day, ()))

    def _may_stay(self, city: str, first: int, span: int) -> bool:
        return not self.due or all(self._may_be_in(day, city) for day in range(first + 1, first + span))

    def _may_have(self, city: str, nights: int) -> bool:
        """The nights asked for in a city that recurs are shared between its stays."""
        asked, others = self.request.nights.get(city), self.request.destinations.count(city) - 1
        return asked is None or (nights <= asked - others * self.shortest if others > 0 else nights == asked)

    def _totals(self, city: str, kind: str) -> list[list[float]]:
        """At each rate, the running total of the best places of a kind."""
        if (city, kind) not in self._shelves:
            shelf = self._shelf(city, "sight" if kind == "sight" else "restaurant")
            ranked = [sorted([c.gain - rate * c.cost for c in shelf], reverse=True) for rate in self.rates]
            # Unless meals are owed without fail, only a place with no hours is sure to be usable.
            sure = kind == "sight" or self.trip.policy.full_days_only or len(shelf) > 200
            sure = sure or not (
                self.request.closures or self.problem.extra or any(c.place.hours or c.place.category for c in shelf)
            )
            ranked.append(sorted((-float(c.cost) for c in shelf if sure), reverse=True))
            self._shelves[city, kind] = [[0.0, *accumulate(values[:400])] for values in ranked]
        return self._shelves[city, kind]

    def stay(self, city: str, span: int) -> Worth:
        if (city, span) not in self._stays:
            self._stays[city, span] = self._stay(city, span)
        return self._stays[city, span]

    def _stay(self, city: str, span: int) -> Worth:
        problem, policy = self.problem, self.trip.policy
        beds = []
        for nights in range(max(0, span - self._most_lost(city)), span + 1):
            if self._may_have(city, nights):
                shelf = problem.lodgings(city, nights)
                beds += [(nights * c.gain, nights * c.cost) for c in shelf] if nights else [(-2.0 * span, 0)]
        if not beds:
            return self.never
        worth = [max([gain - rate * cost for gain, cost in beds]) + stay_balance(span) for rate in self.rates]
        worth.append(-float(min(cost for _, cost in beds)))
        full_days = max(0, span - 1 - self._most_lost(city) - len(self.trip.day_trips)) if problem.has_quota else 0
        for kind, daily, owed in (
            ("meal", len(policy.meals), self._fewest_meals),
            ("sight", problem.most_sights, 0 if self.trip.facts else policy.sights_owed),
        ):
            for index, totals in enumerate(self._totals(city, kind)):
                least = full_days * owed
                if least >= len(totals) and (kind == "sight" or policy.full_days_only):
                    return self.never
                least = min(least, len(totals) - 1)
                worth[index] += max(totals[least : max(least, max(1, span) * daily) + 1])
        return tuple(worth)

    @cached_property
    def _fewest_meals(self) -> int:
        """That a whole day in town is owed, at a place's full price."""
        meals, days = [meal for meal in self.trip.policy.meals if not self.trip.is_light(meal)], range(1, self.last_day)
        return min((sum(self.trip.meal_span(meal, day) is not None for meal in meals) for day in days), default=0)

    def link(self, origin: str | None, destination: str | None, day: int, group: int) -> Worth:
        if origin is None or destination is None:
            return self.nothing
        if self.due and self.shortest and not self._may_be_in(day, origin, destination):
            return self.never
        key = (origin, destination, day, group)
        if key not in self._links:
            modes = self.problem.mode_groups[group]
            passages = tuple(p for p in self._passages(origin, destination, day) if p.modes <= modes)
            if passages not in self._best_links:  # roads are the same every day
                self._best_links[passages] = self._best_of(passages)
            self._links[key] = self._best_links[passages]
        return self._links[key]

    def _best_of(self, passages: tuple[Passage, ...]) -> Worth:
        if not passages:
            return self.never
        before, after = passages[0].origin != self.request.origin, passages[0].destination != self.request.finish
        gains: dict[int, float] = {}  # the best at each cost
        for p in passages:
            hours = (before and free_hours(0, p.due)) + (after and free_hours(p.ready, DAY))
            gains[p.cost] = max(gains.get(p.cost, IMPOSSIBLE), p.gain + FREE_HOUR * hours)
        return (*[max([gain - rate * cost for cost, gain in gains.items()]) for rate in self.rates], -float(min(gains)))

    def _spans(self, day: int, left: int) -> range:
        """Nights that the next of `left` cities may have."""
        most = self.last_day - day - (left - 1) * self.shortest
        return range(most if left == 1 else self.shortest, most + 1)

    def _next_cities(self, left: int) -> list[str]:
        return [self.request.destinations[-left]] if self.is_listed else self.trip.bases

    def ahead(self, city: str | None, day: int, left: int, group: int) -> Worth:
        """The best that can follow leaving `city` on `day`, if cities could be visited twice."""
        key = (city, day, left, group)
        if key not in self._ahead:
            if left == 0:
                self._ahead[key] = self.link(city, self.request.finish, day, group)
            else:
                options = [
                    _plus(link, self._settle(other, day, left, group))
                    for other in self._next_cities(left)
                    if other != city and (link := self.link(city, other, day, group))[-1] > IMPOSSIBLE
                ]
                self._ahead[key] = tuple(map(max, self.never, self.never, *options))
        return self._ahead[key]

    def _settle(self, city: str, day: int, left: int, group: int) -> Worth:
        key = (city, day, left, group)
        if key not in self._settled:
            seconds_to_search()
            options = [
                _plus(stay, self.ahead(city, day + span, left - 1, group))
                for span in self._spans(day, left)
                if (stay := self.stay(city, span))[-1] > IMPOSSIBLE and self._may_stay(city, day, span)
            ]
            self._settled[key] = tuple(map(max, self.never, self.never, *options))
        return self._settled[key]

    def _extend(self, partial: _Partial, group: int, cap: int | None) -> Iterator[tuple[Worth, _Partial]]:
        """Each way to add a city that might stay within `cap`, with a bound on the whole route."""
        visited = {city for city, _ in partial.route}
        here = partial.route[-1][0] if partial.route else self.request.origin
        left = self.request.stops - len(partial.route)
        order = [city for city in self.request.destinations if city not in visited] if self.request.ordered else []
        for city in self._next_cities(left):
            if not self.is_listed and (city in visited or city in order[1:]):
                continue
            unmet = {need for need in self.needs if city not in need and not need & visited}
            if (unmet and left == 1) or sum(len(need) == 1 for need in unmet) >= left:
                continue
            link = self.link(here, city, partial.day, group)
            for span in self._spans(partial.day, left) if link[-1] > IMPOSSIBLE else ():
                worth = _plus(_plus(partial.worth, link), self.stay(city, span))
                if worth[-1] == IMPOSSIBLE or not self._may_stay(city, partial.day, span):
                    continue
                bound = _plus(worth, self.ahead(city, partial.day + span, left - 1, group))
                if bound[-1] > IMPOSSIBLE and (cap is None or -bound[-1] <= cap):
                    yield bound, _Partial(worth, (*partial.route, (city, span)), partial.day + span)

    def _estimate(self, worth: Worth) -> float:
        """What the budget can buy on a route: the tightest of the bounds that the rates give."""
        cap = self.problem.cap or 0
        return min(value + rate * cap for value, rate in zip(worth, self.rates, strict=False))

    @cached_property
    def promising(self) -> list[tuple[Route, float]]:
        """Routes that look good within the budget, best first, each with its least possible cost.

        With stand-ins for the journeys with changes, that cost is a guess.
        """
        if self._stand_ins is None:
            return self._ranked()
        rough = copy(self)
        rough._start_on(self._stand_ins.likely)
        return rough._ranked()

    def _ranked(self) -> list[tuple[Route, float]]:
        try:
            return self._by_beam()
        except SearchLimitError:
            return []

    def _by_beam(self) -> list[tuple[Route, float]]:
        found: list[tuple[Worth, _Partial]] = []
        for group in range(len(self.problem.mode_groups)):
            beam = [(self.nothing, _Partial(self.nothing, (), 0))]
            for _ in range(self.request.stops):
                grown = [option for _, partial in beam for option in self._extend(partial, group, self.problem.cap)]
                beam = sorted(grown, key=lambda option: -self._estimate(option[0]))[:_BEAM_WIDTH]
            found += beam
        least: dict[Route, float] = {}
        for bound, partial in sorted(found, key=lambda option: -self._estimate(option[0])):
            for route in islice(with_day_trips(self.problem, partial.route, self.due), _DAYS_FOR_A_DAY_TRIP):
                least[route] = min(-bound[-1], least.get(route, float("inf")))
        return list(least.items())

    def every(self, cap: Callable[[], int | None]) -> Iterator[Route]:
        """Every route that might cost no more than `cap`, cheap ones early. Raises SearchLimitError."""
        steps = 0
        stack = [(self.nothing, _Partial(self.nothing, (), 0), g) for g in range(len(self.problem.mode_groups))]
        while stack:
            bound, partial, group = stack.pop()
            seconds_to_search()
            limit = cap()
            if limit is not None and -bound[-1] > limit:
                continue
            if len(partial.route) == self.request.stops:
                yield from with_day_trips(self.problem, partial.route, self.due)
                continue
            options = sorted(self._extend(partial, group, limit), key=lambda option: option[0][-1])
            steps += 1 + len(options)
            if steps > _MOST_STEPS:
                raise SearchLimitError
            stack += [(bound, longer, group) for bound, longer in options]

    def admits(self, route: Route) -> bool:
        """Whether a route from elsewhere has the shape that the request asks for."""
        bases = without_day_trips(self.trip, route)
        if bases is None:
            return False
        request, cities = self.request, [city for city, _ in bases]
        asked = tuple(city for city in cities if city in request.destinations)
        return (
            len(cities) == request.stops
            and (self.is_listed or len(set(cities)) == len(cities))
            and first_days(route)[-1] == self.last_day
            and all(city in self.trip.bases and span >= self.shortest for city, span in bases)
            and len(asked) == len(request.destinations)
            and (not request.ordered or asked == request.destinations)
        )
