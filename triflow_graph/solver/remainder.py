"""What the terms of a trip that has begun still ask of the rest of it."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from triflow_graph.domain.itinerary import ItemKind, total_cost
from triflow_graph.domain.money import to_cents
from triflow_graph.domain.progress import Progress
from triflow_graph.domain.terms import Cap, CostCap, Cover, Term
from triflow_graph.domain.trip import Trip

# The solver still chooses the legs and the beds of the whole trip, so it counts their costs itself.
_NOT_CHOSEN_AGAIN: tuple[ItemKind, ...] = ("visit", "meal", "transfer")


def spent(progress: Progress | None, kinds: Iterable[ItemKind] = _NOT_CHOSEN_AGAIN) -> int:
    """In hundredths, on past items of these kinds that the solver does not count."""
    uncounted = [kind for kind in kinds if kind in _NOT_CHOSEN_AGAIN]
    return to_cents(total_cost(progress.items(*uncounted))) if progress and uncounted else 0


def remaining(terms: Iterable[Term], trip: Trip, progress: Progress) -> Iterator[Term]:
    """A cover that the past has met asks for nothing more, and a cap has less room. The budget stays whole."""
    for term in terms:
        if isinstance(term, Cover):
            yield replace(term, count=max(0, term.count - _covered(term, progress)))
        elif isinstance(term, CostCap) and not term.daily:
            yield replace(term, limit=max(0, term.limit - spent(progress, term.kinds)))
        elif isinstance(term, Cap) and term.weight:
            places = (trip.world.places.get(item.source or "") for item in progress.items("visit", "meal"))
            yield replace(term, limit=max(0, term.limit - math.fsum(map(term.weight, filter(None, places)))))
        else:
            yield term


def _covered(cover: Cover, progress: Progress) -> int:
    stops = ((day.date, item) for day in progress.past for item in day.items if item.kind in ("visit", "meal"))
    return len(cover.ids & {item.source for date, item in stops if cover.counts(date, item.meal)})
