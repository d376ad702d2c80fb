"""Says what to expect of a ride for which there is no timetable."""

from triflow_graph.domain.hops import ESTIMATED, NO_SERVICE, TARIFF
from triflow_graph.domain.itinerary import Item, Itinerary
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Result
from triflow_graph.domain.rules import GettingAround

_MEANS = {"transit": "public transport", "taxi": "taxi"}


def with_rides_explained(result: Result) -> Result:
    """The result as people are shown it, where the `why` of each such ride opens with the way to go."""
    if result.itinerary is None and not result.alternatives:
        return result
    alternatives = tuple(
        one.model_copy(update={"itinerary": _explained(one.itinerary, one.request)}) for one in result.alternatives
    )
    plan = result.itinerary and _explained(result.itinerary, result.request)
    return result.model_copy(update={"itinerary": plan, "alternatives": alternatives})


def _means(request: Request | None) -> str:
    """Those that the traveller has not ruled out."""
    limits = [rule.modes for rule in request.rules if isinstance(rule, GettingAround)] if request else []
    allowed = [words for mode, words in _MEANS.items() if all(mode in modes for modes in limits)]
    return " or ".join(allowed or _MEANS.values())


def _explained(plan: Itinerary, request: Request | None) -> Itinerary:
    ways = {ESTIMATED: f"by {_means(request)} (time estimated)", TARIFF: "by taxi"}

    def explained(item: Item) -> Item:
        way = ways.get(item.source or "")
        if item.kind != "transfer" or item.mode != "ride" or way is None or NO_SERVICE in (item.why or ""):
            return item
        why = (item.why or "").removeprefix("an estimate; ")  # `way` says so
        return item.model_copy(update={"why": "; ".join(filter(None, (way, why)))})

    days = tuple(day.model_copy(update={"items": tuple(map(explained, day.items))}) for day in plan.days)
    return plan.model_copy(update={"days": days})
