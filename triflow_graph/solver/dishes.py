"""Where a dish that was asked for is best had."""

from collections import Counter
from collections.abc import Sequence

from triflow_graph.domain.marks import SPECIALITIES
from triflow_graph.domain.names import serves_dish
from triflow_graph.domain.places import Place
from triflow_graph.domain.rules import Extra, Table
from triflow_graph.domain.trip import Trip

_NOT_NAMED_FOR_IT, _OF_ANOTHER_KIND = 1.5, 1.0


def lesser_house_penalties(tables: Sequence[Place], trip: Trip) -> dict[str, float]:
    """By id, what a table loses for merely listing a wished dish, where other houses are known for it."""
    found: dict[str, float] = {}
    for dish in wished_food(trip) if trip.policy.minds_comfort else ():
        penalties = _penalties([table for table in tables if serves_dish(table, dish)], dish)
        # A house that is the best for one wish is not blamed for another.
        found |= {one: min(penalty, found.get(one, penalty)) for one, penalty in penalties.items()}
    return found


def wished_food(trip: Trip) -> list[str]:
    at_a_meal = [rule.place.name for rule in trip.rules if isinstance(rule, Table)]
    as_an_extra = [rule.food for rule in trip.rules if isinstance(rule, Extra) and rule.food]
    return [*trip.request.cuisines, *at_a_meal, *as_an_extra]


def _penalties(serving: list[Place], dish: str) -> dict[str, float]:
    """A house that is named after the dish comes first, and then one of the kind that most often serves it."""
    if not serving:
        return {}
    [(usual_kind, _)] = Counter(table.tags[:1] for table in serving).most_common(1)
    named = {table.id for table in serving if serves_dish(table, dish, SPECIALITIES)}

    def penalty(table: Place) -> float:
        if table.id in named:
            return 0
        return _NOT_NAMED_FOR_IT * bool(named) + _OF_ANOTHER_KIND * (table.tags[:1] != usual_kind)

    return {table.id: penalty(table) for table in serving}
