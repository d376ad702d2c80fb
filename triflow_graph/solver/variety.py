"""What a real trip loses by more of the same: like sights in one day, and like meals in one trip."""

import re
from collections import Counter
from collections.abc import Iterable

from triflow_graph.domain.dining import is_a_dish, is_foreign
from triflow_graph.domain.names import has_theme, serves_dish
from triflow_graph.domain.places import OWN, Place
from triflow_graph.domain.policy import Policy
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.gains import SAME_KIND_PENALTY, has_wished_cuisine, is_of_interest
from triflow_graph.solver.grounds import is_one_to_a_day
from triflow_graph.solver.problem import Problem
from triflow_graph.text.names import fold

Likeness = tuple[str, float]  # what two meals may share, and what each such pair loses

_A_THIRD_MUSEUM = 4.0
_VAST_GROUNDS, _A_SECOND_LONG_WALK = "vast grounds", 20.0  # a kind; and more than any sight gains
_SAME_CUISINE, _SAME_DISH, _SAME_HOUSE = 0.25, 0.9, 2.0
_SAME_FOREIGN_CUISINE = 3.0
_AT_HOME_THERE = 1 / 3  # of a city's tables: with so many of a foreign cuisine, there is little else to eat
_BRANCH = re.compile(r"[(（].*")
_SITE = re.compile(r"(?:https?://)?(?:www\.)?(?!www\.)([\w-]{3,})\.")


def kind_that_palls(trip: Trip, sight: Place) -> str | None:
    """What like sights share. A party that asks for a kind at an intensive pace does not tire of it."""
    if is_one_to_a_day(trip, sight):
        return _VAST_GROUNDS
    return None if trip.pace == "intensive" and is_of_interest(sight, trip) else sight.category


def like_sight_penalty(kind: str, before: int, policy: Policy) -> float:
    """For a sight that has so many of its kind before it that day."""
    if kind == _VAST_GROUNDS:
        return _A_SECOND_LONG_WALK * before
    return SAME_KIND_PENALTY * before + _A_THIRD_MUSEUM * (before > 1 and kind == "museum" and policy.minds_comfort)


class Menu:
    """Some meals of a trip, against which another is weighed."""

    def __init__(self, problem: Problem, tables: Iterable[Place] = ()) -> None:
        self._problem = problem
        self._known: dict[str, tuple[Likeness, ...]] = problem.remembered(Menu, dict)
        self._had = Counter(one for table in tables for one in self._likenesses(table))

    def add(self, table: Place) -> None:
        self._had.update(self._likenesses(table))

    def penalty(self, table: Place) -> float:
        return sum(one[1] * self._had.get(one, 0) for one in self._likenesses(table)) if self._had else 0

    def _likenesses(self, table: Place) -> tuple[Likeness, ...]:
        if table.id not in self._known:
            is_weighed = self._problem.trip.policy.minds_comfort and table.dataset != OWN
            self._known[table.id] = self._find_likenesses(table) if is_weighed else ()
        return self._known[table.id]

    def _find_likenesses(self, table: Place) -> tuple[Likeness, ...]:
        """A cuisine that was asked for does not pall, but one dish does."""
        trip = self._problem.trip
        dishes = (one for one in trip.request.cuisines if is_a_dish(one) or serves_dish(table, one))
        found = [(dish, _SAME_DISH) for dish in dishes if has_theme(table, dish)]
        is_wished_for = has_wished_cuisine(table, trip) or any(has_theme(table, one) for one in trip.request.diets)
        if table.tags and is_a_dish(table.tags[0]) and not found:
            found.append((table.tags[0].lower(), _SAME_DISH))
        elif table.tags and not is_wished_for:
            cuisine = table.tags[0].lower()
            is_exotic = cuisine in self._foreign_cuisines(table.city)
            found.append((cuisine, _SAME_FOREIGN_CUISINE if is_exotic else _SAME_CUISINE))
        return (*found, *((house, _SAME_HOUSE) for house in _houses(table)))

    def _foreign_cuisines(self, city: str) -> set[str]:
        return self._problem.remembered((Menu, city), lambda: _foreign_cuisines(self._problem.trip, city))


def _foreign_cuisines(trip: Trip, city: str) -> set[str]:
    """Those that a visitor to the city would have once at most."""
    tables, country = trip.world.places_in(city, "restaurant"), trip.world.cities[city].country
    counts = Counter(table.tags[0].lower() for table in tables if table.tags)
    return {one for one, count in counts.items() if is_foreign(one, country) and count < _AT_HOME_THERE * len(tables)}


def _houses(table: Place) -> list[str]:
    """Its name without the branch, and the brand that its name shares with its web address, as "rax" of rax.fi.

    An address that is not in the name may be a booking site's, which unrelated houses share.
    """
    name = fold(_BRANCH.sub("", table.name) or table.name).replace(" ", "")
    site = _SITE.match((table.url or "").lower())
    brand = site[1].replace("-", "") if site else ""
    return [name, brand] if brand and brand != name and brand in name else [name]
