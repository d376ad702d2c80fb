"""A change that pushes a small child's lunch behind the nap is better borne by the morning's sights."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from triflow_graph.domain.mealtimes import has_small_child
from triflow_graph.solver.days.model import DayModel, Node
from triflow_graph.solver.draft import Stop
from triflow_graph.solver.repair import moves

_MIDDAY = range(11 * 60, 15 * 60)  # when a rest at the lodging starts, if it competes with lunch
_TABLES_SEEN, _TABLES_TRIED = 80, 6
_MOST_DISPLACED = 2


def with_lunch_before_the_nap(
    model: DayModel, stops: Sequence[Stop], former: Sequence[Stop], taken: Collection[str]
) -> Iterator[list[Stop]]:
    """The day with lunch first, the mildest change first. Nothing unless lunch was pushed behind a nap.

    Sights move, then the restaurant changes, and at last a sight goes. `taken` has the names of the trip's restaurants.
    """
    rests = (node.event for node in model.events if node.event and node.event.at_lodging)
    nap = next((rest.start for rest in rests if rest.start in _MIDDAY), None)
    lunch = next((stop for stop in stops if stop.meal == "lunch"), None)
    if nap is None or lunch is None or not has_small_child(model.trip.request.child_ages):
        return
    starts = _starts(model, stops)
    was_at = next((stop.at for stop in former if stop.meal == "lunch"), None)
    if not starts or starts[lunch.place] < nap or starts[lunch.place] == was_at:
        return
    morning = [stop for stop in stops if starts[stop.place] < nap]
    afternoon = [stop for stop in stops if stop != lunch and stop not in morning]
    for table in (_untimed(lunch), *_other_tables(model, nap, taken)):
        yield from _orders(model, morning, table, afternoon, nap)
    sights = (stop for stop in stops if stop.meal is None)
    for least in sorted(sights, key=lambda stop: model.problem.candidate(stop.place).gain):
        before, after = ([stop for stop in part if stop != least] for part in (morning, afternoon))
        yield from _orders(model, before, _untimed(lunch), after, nap)


def _orders(model: DayModel, morning: list[Stop], lunch: Stop, afternoon: list[Stop], nap: int) -> Iterator[list[Stop]]:
    """All of these stops with lunch before the nap. As few as may be leave the morning, or start sooner in it."""
    for count in range(min(len(morning), _MOST_DISPLACED) + 1):
        for displaced in combinations(reversed(morning), count):
            kept = [stop for stop in morning if stop not in displaced]
            for before in (kept, [*map(_untimed, kept)]):
                order = _with_all(model, [*before, lunch, *afternoon], displaced)
                if order and _starts(model, order).get(lunch.place, nap) < nap:
                    yield order


def _other_tables(model: DayModel, nap: int, taken: Collection[str]) -> list[Stop]:
    """The best that open early enough, counting the way on to the lodging."""
    shelf = moves.unused(model.problem, model.block.city, "restaurant", taken)[:_TABLES_SEEN]
    nodes = (model.node(candidate, "lunch") for candidate in shelf)
    early = [node for node in nodes if node.starts and node.starts[0][0] + node.minutes < nap]
    bed = Node(model.block.lodging)
    early.sort(key=lambda node: model.link(node, bed).penalty - node.gain)
    return [Stop(place=node.point.id, meal="lunch") for node in early[:_TABLES_TRIED] if node.point]


def _untimed(stop: Stop) -> Stop:
    return stop.model_copy(update={"at": None})


def _starts(model: DayModel, stops: Sequence[Stop]) -> dict[str, int]:
    """By place. Empty if the stops cannot be made in this order."""
    nodes, wanted = model.chain(model.nodes(stops), [stop.at for stop in stops])
    if model.evaluate(nodes) is None:
        return {}
    timed = zip(nodes, model.timetable(nodes, wanted), strict=True)
    return {node.point.id: start for node, start in timed if node.point and not node.event}


def _with_all(model: DayModel, order: list[Stop], displaced: Sequence[Stop]) -> list[Stop] | None:
    """The order with room found in the afternoon for each displaced stop."""
    for stop in displaced:
        best = moves.best_insertion(model, order, stop, "afternoon")
        if best is None:
            return None
        order = best[1]
    return order
