"""Moves sights between the days of a trip, so that each day keeps to one part of town.

Days are searched one at a time, and so cannot trade. This trades, on their sights alone; meals are chosen again after.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from triflow_graph.domain.places import Place, km_between
from triflow_graph.solver.days.model import DayModel, Node
from triflow_graph.solver.gains import is_judged

_SWEEPS = 3
_LUNCH_MINUTES = 80  # with the way there
_SMALLEST_GAIN = 0.05

Order = list[Node]


def can_trade(order: Sequence[Node], model: DayModel) -> bool:
    """Whether the day has a sight that only a map or a guide knows."""
    return any(node.is_visit and isinstance(node.point, Place) and is_judged(node.point, model.trip) for node in order)


def by_neighbourhood(
    models: Sequence[DayModel], orders: Sequence[Order], stays_put: Callable[[Node], bool]
) -> list[Order]:
    """Each day's sights after trading, with no meals but those that stay put."""
    days = _Days(models, [[node for node in order if not node.meal or stays_put(node)] for order in orders], stays_put)
    for _ in range(_SWEEPS):
        traded = [days.trade(day, node) for day in range(len(models)) for node in days.movable(day)]
        if not any(traded):
            break
    return days.orders


class _Days:
    def __init__(self, models: Sequence[DayModel], orders: list[Order], stays_put: Callable[[Node], bool]) -> None:
        self.models, self.orders, self._stays_put = models, orders, stays_put
        self._node_on = cache(self._new_node)
        self._most_minutes = [max(self._minutes(day, order), self._room(day)) for day, order in enumerate(orders)]

    def movable(self, day: int) -> Order:
        return [node for node in self.orders[day] if node.is_visit and not self._stays_put(node)]

    def trade(self, day: int, node: Node) -> bool:
        """Moves the sight to the day that comes nearest to it, alone or in exchange for another, if that gains."""
        other = self._nearest_day(day, node) if node in self.orders[day] else None
        if other is None:
            return False
        best = self._value(day, self.orders[day]) + self._value(other, self.orders[other]) + _SMALLEST_GAIN
        chosen = None
        for here, there in self._trades(day, node, other):
            if (value := self._value(day, here) + self._value(other, there)) > best:
                best, chosen = value, (here, there)
        if chosen:
            self.orders[day], self.orders[other] = chosen
        return chosen is not None

    def _trades(self, day: int, node: Node, other: int) -> Iterator[tuple[Order, Order]]:
        rest = [one for one in self.orders[day] if one is not node]
        # A day may take a sight for nothing only from a fuller one, or the pace would be lost.
        is_fuller = len(self.movable(day)) > len(self.movable(other))
        for partner in [*self.movable(other), None] if is_fuller else self.movable(other):
            there = self._with(other, [one for one in self.orders[other] if one is not partner], node)
            here = self._with(day, rest, partner) if partner and there else rest
            if there and here:
                yield here, there

    def _with(self, day: int, order: Order, node: Node) -> Order | None:
        longer = self.models[day].best_insertion(order, self._node_on(day, node.point.id if node.point else ""))
        return longer if longer and self._minutes(day, longer) <= self._most_minutes[day] else None

    def _nearest_day(self, day: int, node: Node) -> int | None:
        city = self.models[day].block.city
        distances = [
            (km, other)
            for other, order in enumerate(self.orders)
            if other != day and self.models[other].block.city == city
            for stop in order
            if stop.point and node.point and (km := km_between(stop.point, node.point)) is not None
        ]
        return min(distances)[1] if distances else None

    def _new_node(self, day: int, place_id: str) -> Node:
        model = self.models[day]
        return model.node(model.problem.candidate(place_id), None)

    def _value(self, day: int, order: Order) -> float:
        """Counts the travel alone, since the gaps are where the meals will go."""
        model = self.models[day]
        return -sum(link.penalty for link in model.links(order)) if model.evaluate(order) else float("-inf")

    def _minutes(self, day: int, order: Order) -> int:
        links = self.models[day].links(order)[:-1]
        return sum(node.minutes for node in order) + sum(link.minutes for link in links)

    def _room(self, day: int) -> int:
        block, trip = self.models[day].block, self.models[day].trip
        return min(block.closes, trip.policy.sights_end) - max(block.opens, trip.day_bounds[0]) - _LUNCH_MINUTES
