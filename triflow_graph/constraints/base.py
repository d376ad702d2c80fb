"""What every constraint offers: a check of a finished plan and, if it can, terms for the search."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from triflow_graph.domain.itinerary import Check, Item, ItemKind, Itinerary
from triflow_graph.domain.places import OWN, Place
from triflow_graph.domain.rules.base import Remedy as Remedy
from triflow_graph.domain.terms import Term
from triflow_graph.domain.trip import Trip

_FAULTS_SHOWN = 6


class Fault(NamedTuple):
    """One breach of a rule, or one doubt about it. `item` is the source id at fault."""

    message: str
    item: str | None = None
    amount: float = 1


class Constraint(ABC):
    """Set `name` and write `check`. Add `compile` to steer the search as well.

    Without `compile` the planner backtracks, a bounded number of times, over the items that a
    failed check names.
    """

    name: str
    remedy: Remedy = "replace"
    looks_ahead = False  # no single step can tell whether the whole plan will keep it
    doubts_to_confirm = True  # its doubts are repeated under "confirm before you go"

    def applies(self, trip: Trip) -> bool:
        return True

    def compile(self, trip: Trip) -> Iterable[Term]:
        return ()

    @abstractmethod
    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        """Judge any itinerary, whoever made it."""

    def blames(self, item: Item, check: Check) -> bool:
        """Whether changing the item might mend the failed check."""
        return item.source in check.items

    def verdict(self, passed: str, faults: Iterable[Fault] = (), doubts: Iterable[Fault] = ()) -> Check:
        """Fail on any fault; else unverified on any doubt; else pass with the message `passed`."""
        faults = list(faults)
        found = faults or list(doubts)
        if not found:
            return Check(rule=self.name, verdict="pass", message=passed)
        messages = list(dict.fromkeys(fault.message for fault in found))
        # Every failure is spelt out; doubts can run to one for each stop.
        shown = messages if faults else messages[:_FAULTS_SHOWN]
        more = f"; and {len(messages) - len(shown)} more" if len(messages) > len(shown) else ""
        return Check(
            rule=self.name,
            verdict="fail" if faults else "unverified",
            message="; ".join(shown) + more,
            items=tuple(dict.fromkeys(fault.item for fault in found if fault.item)),
            amount=sum(fault.amount for fault in faults),
        )


def placed(itinerary: Itinerary, trip: Trip, *kinds: ItemKind) -> Iterator[tuple[Item, Place]]:
    """Items of these kinds with their rows.

    Those not in the data are the sandbox check's business, and the traveller's own places are theirs.
    """
    rows = ((item, trip.world.places.get(item.source or "")) for item in itinerary.items(*kinds))
    return ((item, place) for item, place in rows if place and place.dataset != OWN)
