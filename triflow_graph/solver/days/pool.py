"""The stops among which the search of one day may choose."""

from collections.abc import Callable, Iterable
from itertools import chain, islice

import numpy as np

from triflow_graph.domain.places import Meal, Place, Point
from triflow_graph.solver.days.model import DayModel, Node
from triflow_graph.solver.draft import Guide
from triflow_graph.solver.geography import Floats, is_mapped, penalties, places_of
from triflow_graph.solver.problem import Candidate
from triflow_graph.solver.rhythm import wrong_table_penalty

_SIGHTS, _SIGHTS_UNMAPPED = 22, 4
_TABLES, _TABLES_UNMAPPED = 5, 2  # for each meal
_NEAREST_TABLES = 6  # looked through for one that is free, beside each stop
# A hop to a newcomer usually brings a hop back.
_SIGHT_DETOUR, _TABLE_DETOUR = 1.3, 1.5


class Pool:
    """`taken` are the keys that other days use, and `sameness` is what a table loses to their meals."""

    def __init__(
        self,
        model: DayModel,
        guide: Guide,
        taken: set[str],
        to_node: Callable[[Candidate, Meal | None], Node],
        sameness: Callable[[Place], float],
    ) -> None:
        self.problem, self.block, self.guide, self.taken, self.to_node = (
            model.problem,
            model.block,
            guide,
            taken,
            to_node,
        )
        self.sameness = sameness
        self.mapped = is_mapped(self.problem, self.block.city)
        self.held: set[tuple[str, Meal | None]] = set()

    def around(self, own: list[Node], eaten: set[Meal]) -> list[Node]:
        """The day's own stops, and the best unused ones within reach of them."""
        self.held = {(node.point.id, node.meal) for node in own if node.point}
        points = (self.block.start, self.block.end, *(node.point for node in own))
        near = [point for point in points if point and point.lat is not None and self.mapped]
        sights = self._sights(near)
        if self.mapped:
            near += [node.point for node in sights if node.point]
        trip = self.problem.trip
        meals = [meal for meal in trip.policy.meals if meal not in eaten and trip.meal_time(meal, self.block.day)]
        return [*own, *sights, *self._tables(near, meals)]

    def _worth(self, shelf: list[Candidate]) -> Floats:
        return np.array([c.gain + self.guide.prefer.get(c.place.id, 0) for c in shelf])

    def _sights(self, near: list[Point]) -> list[Node]:
        shelf = self.problem.handy(self.block.city, "sight")
        away = penalties(self.problem, near, places_of(shelf)).min(axis=0) if near and shelf else 0
        ranking = np.argsort(_SIGHT_DETOUR * away - self._worth(shelf), kind="stable").tolist()
        return self._first((shelf[index] for index in ranking), None, _SIGHTS if self.mapped else _SIGHTS_UNMAPPED)

    def _tables(self, near: list[Point], meals: list[Meal]) -> list[Node]:
        """For each meal, the best overall, and the best beside each of the points."""
        shelf = self.problem.handy(self.block.city, "restaurant")
        overall, beside = np.array([self.sameness(c.place) for c in shelf]) - self._worth(shelf), []
        if near and shelf:
            losses = _TABLE_DETOUR * penalties(self.problem, near, places_of(shelf)) + overall
            overall, beside = (
                losses.min(axis=0),
                np.argsort(losses, axis=1, kind="stable")[:, :_NEAREST_TABLES].tolist(),
            )
        ranking, found = np.argsort(overall, kind="stable").tolist(), []
        for meal in meals:
            fitting = (shelf[i] for i in ranking if not wrong_table_penalty(self.problem.trip, shelf[i].place, meal))
            found += self._first(
                chain(fitting, (shelf[i] for i in ranking)), meal, _TABLES if self.mapped else _TABLES_UNMAPPED
            )
            for row in beside:
                free = (
                    shelf[i] for i in row if (shelf[i].place.id, meal) in self.held or self._is_usable(shelf[i], meal)
                )
                found += self._first(islice(free, 1), meal, 1)
        return found

    def _is_usable(self, candidate: Candidate, meal: Meal | None) -> bool:
        place = candidate.place
        if candidate.key in self.taken or place.id in self.guide.banned or (place.id, meal) in self.held:
            return False
        is_capped = any(weight(place) > 0 for weight, _ in self.problem.weight_caps)
        # The programme chose the day of such a stop, and one day alone cannot tell where else it may go.
        is_ordered = any(place.id in order.first or place.id in order.then for order in self.problem.orders)
        return not (is_capped or is_ordered) and bool(self.problem.starts(place, meal, self.block.day))

    def _first(self, ranked: Iterable[Candidate], meal: Meal | None, count: int) -> list[Node]:
        chosen = []
        for candidate in islice((candidate for candidate in ranked if self._is_usable(candidate, meal)), count):
            self.held.add((candidate.place.id, meal))
            chosen.append(self.to_node(candidate, meal))
        return chosen
