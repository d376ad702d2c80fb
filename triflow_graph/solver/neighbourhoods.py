"""Shares the sights out among the days of a trip, so that each day keeps to one part of town.

Days are searched one at a time, and so can neither trade nor make room for one another. This takes the sights of two
neighbourhoods out of all the days together, and puts them back where they gain most, with some that no day had room
for. Meals are chosen again after.
"""

import random
from collections.abc import Callable, Sequence
from functools import cache

from triflow_graph.domain.places import Place, km_between
from triflow_graph.solver.days.lunch_break import starts_around
from triflow_graph.solver.days.model import DayModel, Node, keeps_pace
from triflow_graph.solver.gains import is_judged
from triflow_graph.solver.grounds import RETURN_PENALTY, site_of, sites_of
from triflow_graph.solver.rhythm import lateness_penalty, lunch_by
from triflow_graph.solver.variety import like_sight_penalty

_ROUNDS_A_DAY, _MOST_ROUNDS = 24, 100
_MOST_NEIGHBOURS = 6  # taken out around each of two sights
_SPARES_A_DAY, _NEWCOMERS = 2, 2
_WANDER = 3.0  # how much worse a trip the search may pass through, at its start
_NOISE = 0.4  # the least share of its gain by which a sight is put in line
_MAKING_ROOM = 0.3  # how often every sight makes way that is worth less than the best one left out
_NEAREST_DAYS = 4  # to which a sight may move
_NO_LUNCH_PENALTY = 8.0
_FULL_DAY_PENALTY, _FULL_DAY_MINUTES = 1.0, 480  # by the square of how full a day is, which keeps the days even
_THIN_DAY_PENALTY, _THIN_DAY_MINUTES = 7.0, 270
_IMPOSSIBLE = -1000.0

Order = tuple[Node, ...]


def can_trade(order: Sequence[Node], model: DayModel) -> bool:
    """Whether the day has a sight that only a map or a guide knows."""
    return any(node.is_visit and isinstance(node.point, Place) and is_judged(node.point, model.trip) for node in order)


def thinness(order: Sequence[Node]) -> float:
    """For a day with little to see, so that a full one gives it a sight."""
    return _THIN_DAY_PENALTY * max(0, 1 - sum(node.minutes for node in order if node.is_visit) / _THIN_DAY_MINUTES) ** 2


class Neighbourhoods:
    """A search over the days' sights, with no meals but those that stay put. It may spend `purse` more on them."""

    def __init__(
        self,
        models: Sequence[DayModel],
        orders: Sequence[Sequence[Node]],
        stays_put: Callable[[Node], bool],
        quotas: Sequence[int],
        purse: float,
    ) -> None:
        self._models, self._stays_put, self._quotas = models, stays_put, quotas
        self._first = [tuple(node for node in order if not node.meal or stays_put(node)) for order in orders]
        self._most_cost = _cost(self._first) + purse
        self._node_on = cache(self._new_node)
        self._value = cache(self._new_value)
        self._total = cache(self._new_total)

    def regrouped(self, spares: Sequence[Node], rng: random.Random) -> list[list[Node]]:
        """Each day's new order. `spares` are sights that the days might also visit."""
        held = [node for order in self._first for node in order if node.is_visit]
        keys = {node.key for node in held}
        affordable = (node for node in spares if node.is_visit and node.cost <= self._most_cost)
        others = {node.key: node for node in affordable if _own_gain(node) > 0 and node.key not in keys}
        best_others = sorted(others.values(), key=lambda node: -_own_gain(node))[: _SPARES_A_DAY * len(self._models)]
        sights = sights_of([node for node in (*held, *best_others) if not self._stays_put(node)])
        sights.sort(key=self._gain, reverse=True)
        rounds = min(_MOST_ROUNDS, _ROUNDS_A_DAY * len(self._models))
        best = current = tuple(self._first)
        for done in range(rounds):
            trial = self._rebuilt(current, sights, rng)
            least = self._total(current) - _WANDER * (1 - done / rounds)
            if self._total(trial) > least and _cost(trial) <= self._most_cost:
                current = trial
                best = max(best, trial, key=self._total)
        return [list(order) for order in best]

    def _rebuilt(self, orders: Sequence[Order], sights: list[Place], rng: random.Random) -> tuple[Order, ...]:
        """With some sights taken out and put back, roughly the best first, along with the best that no day has."""
        visited = {place.id for order in orders for place in sights_of(order)}
        movable = [place for place in sights if place.id in visited]
        waiting = [place for place in sights if place.id not in visited][:_NEWCOMERS]
        centres = rng.sample(movable, min(2, len(movable)))
        taken = {place.id for centre in centres for place in _around(centre, movable, rng)}
        if waiting and rng.random() < _MAKING_ROOM:
            taken |= {place.id for place in movable if self._gain(place) < self._gain(waiting[0])}
        trial = [tuple(node for node in order if not (node.is_visit and _id(node) in taken)) for order in orders]
        returning = [*waiting, *(place for place in movable if place.id in taken)]
        for place in sorted(returning, key=lambda place: -self._gain(place) * rng.uniform(_NOISE, 1)):
            self._put_in(place, trial)
        return tuple(trial)

    def _gain(self, place: Place) -> float:
        return self._models[0].problem.candidate(place.id).gain

    def _put_in(self, place: Place, orders: list[Order]) -> None:
        """Where it gains most, if it gains anywhere and the money lasts."""
        best_gain, best, left = 0.0, None, self._most_cost - _cost(orders)
        for day in self._days_for(place, orders):
            order, node = orders[day], self._node_on(day, place.id)
            visits = [one.minutes for one in (*order, node) if one.is_visit]
            if node.cost > max(0, left) or not keeps_pace(self._models[day].problem, visits, self._quotas[day]):
                continue
            least = self._value(day, order) + RETURN_PENALTY * self._is_a_return(place, day, orders)
            for position in range(len(order) + 1 if node.starts else 0):
                longer = (*order[:position], node, *order[position:])
                if (gain := self._value(day, longer) - least) > best_gain:
                    best_gain, best = gain, (day, longer)
        if best:
            orders[best[0]] = best[1]

    def _is_a_return(self, place: Place, day: int, orders: Sequence[Order]) -> bool:
        """Whether other days go to its site, and this one does not yet."""
        trip = self._models[day].trip
        if not (site := site_of(trip, place)):
            return False
        is_there = [site in sites_of(trip, sights_of(order)) for order in orders]
        return any(is_there) and not is_there[day]

    def _new_total(self, orders: tuple[Order, ...]) -> float:
        sites = [site for order in orders for site in sites_of(self._models[0].trip, sights_of(order))]
        returns = len(sites) - len(set(sites))
        return sum(self._value(day, order) for day, order in enumerate(orders)) - RETURN_PENALTY * returns

    def _days_for(self, place: Place, orders: list[Order]) -> list[int]:
        """Those in its city; on a long stay, the few that come nearest to it."""

        def distance(day: int) -> float:
            return min((km_between(other, place) or 0 for other in sights_of(orders[day])), default=0)

        days = [day for day, model in enumerate(self._models) if model.block.city == place.city]
        return days if len(days) <= _NEAREST_DAYS else sorted(days, key=distance)[:_NEAREST_DAYS]

    def _new_node(self, day: int, place_id: str) -> Node:
        model = self._models[day]
        own = (node for node in self._first[day] if node.is_visit and _id(node) == place_id)
        return next(own, None) or model.node(model.problem.candidate(place_id), None)

    def _new_value(self, day: int, order: Order) -> float:
        """Counts the sights and the travel, but not the gaps, which are where the meals will go."""
        model = self._models[day]
        links = model.links(order)
        ways = [link.minutes for link in links]
        starts = _starts(model, order, ways, with_lunch=True)
        has_lunch = starts is not None
        if starts is None and (starts := _starts(model, order, ways, with_lunch=False)) is None:
            return _IMPOSSIBLE
        kinds = [node.kind for node in order if node.kind]
        fullness = (sum(node.minutes for node in order) + sum(ways)) / _FULL_DAY_MINUTES
        travel = sum(link.penalty for link in links) - model.coherence(order)
        sameness = sum(
            like_sight_penalty(kind, kinds[:n].count(kind), model.trip.policy) for n, kind in enumerate(kinds)
        )
        strain = _FULL_DAY_PENALTY * fullness**2 + thinness(order) + _NO_LUNCH_PENALTY * (not has_lunch)
        strain += model.weariness(order) + _urgent_lateness(order, starts)
        return sum(map(_own_gain, order)) - travel - sameness - strain


def _own_gain(node: Node) -> float:
    """What a sight lost for a return to its site is given back, since the other days are about to change."""
    return node.gain + node.sameness if node.is_visit else node.gain


def _urgent_lateness(order: Order, starts: Sequence[int]) -> float:
    urgent = ((node, start) for node, start in zip(order, starts, strict=True) if node.urgency > 1)
    return sum(node.urgency * lateness_penalty(start - node.best_by) for node, start in urgent)


def _starts(model: DayModel, order: Order, ways: list[int], *, with_lunch: bool) -> list[int] | None:
    """Of the stops in this order, with a break for any lunch that is owed and not among them. None if none fit."""
    block, lunch = model.block, None
    if with_lunch and not any(node.meal == "lunch" for node in order):
        lunch = model.trip.meal_time("lunch", block.day) if "lunch" in block.meals_owed else model.free_lunch
    if lunch and (due := lunch_by(model.trip, block.day)) < lunch.latest:
        lunch = lunch._replace(latest=due)
    return starts_around(model, order, ways, lunch)


def _around(centre: Place, sights: list[Place], rng: random.Random) -> list[Place]:
    return sorted(sights, key=lambda place: km_between(centre, place) or 0)[: rng.randint(1, _MOST_NEIGHBOURS)]


def sights_of(nodes: Sequence[Node]) -> list[Place]:
    return [node.point for node in nodes if node.is_visit and isinstance(node.point, Place)]


def _cost(orders: Sequence[Order]) -> int:
    return sum(node.cost for order in orders for node in order)


def _id(node: Node) -> str:
    return node.point.id if node.point else ""
