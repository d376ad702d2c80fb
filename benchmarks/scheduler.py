"""The day scheduler against a proved optimum, and its speed. Run: python benchmarks/scheduler.py"""

import datetime as dt
import random
import statistics
import tempfile
import time
from dataclasses import replace
from itertools import product
from pathlib import Path

from triflow_graph import Request, plan
from triflow_graph.domain.places import Dataset, Place, PlaceKind
from triflow_graph.domain.policy import REALISTIC
from triflow_graph.domain.trip import Trip
from triflow_graph.domain.world import World
from triflow_graph.solver.completion import complete
from triflow_graph.solver.days.blocks import stay_blocks
from triflow_graph.solver.days.model import DayModel, Node, keeps_pace
from triflow_graph.solver.gains import SAME_KIND_PENALTY
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.score import Judged
from triflow_graph.tools.pack.reader import open_pack
from triflow_graph.tools.pack.writer import edit_pack

CITY = "Helsinki"
MONDAY = dt.date(2027, 5, 3)
INSTANCES, SIGHTS, TABLES = 21, 40, 10
ROUNDING = REALISTIC.minute_weight
TEN_AACHENS: dict[PlaceKind, int] = {"sight": 900, "restaurant": 4330, "lodging": 510}


def spanning_tree(model: DayModel, nodes: list[Node]) -> float:
    """No path through the stops costs less than their minimum spanning tree."""
    reach, total = {node: model.link(nodes[0], node).penalty for node in nodes[1:]}, 0.0
    while reach:
        nearest = min(reach, key=reach.__getitem__)
        total += reach.pop(nearest)
        reach = {node: min(cost, model.link(nearest, node).penalty) for node, cost in reach.items()}
    return total


def best_order(model: DayModel, order: list[Node], left: list[Node], floor: float) -> float:
    """The best value above `floor` of any order of `left` after `order`; else `floor`."""
    outcome = model.evaluate(order)
    if outcome is None or not left:
        return max(floor, outcome.value) if outcome else floor
    if outcome.value + sum(node.gain for node in left) - spanning_tree(model, order[-1:] + left) > floor:
        for node in left:
            floor = best_order(model, [*order, node], [other for other in left if other is not node], floor)
    return floor


def optimum(problem: Problem, known: float) -> float:
    """The best value of any day, by branch and bound over every choice of stops and every order.

    `known` is the value of some feasible day, which prunes from the start.
    """
    model = DayModel(problem, stay_blocks(problem, CITY, range(1), (None, None), None)[0])
    sights = [node for c in problem.candidates(CITY, "sight") if (node := model.node(c, None)).starts]
    lunches, dinners = (
        [node for c in problem.candidates(CITY, "restaurant") if (node := model.node(c, meal)).starts]
        for meal in REALISTIC.meals
    )
    most_stops, best = problem.most_sights + problem.most_sights // 2, known

    def choose(chosen: list[Node], gain: float, first: int) -> None:
        nonlocal best
        tree, visits = spanning_tree(model, chosen), [node.minutes for node in chosen[2:]]
        if gain - tree > best and keeps_pace(problem, visits, problem.most_sights):
            best = best_order(model, [], chosen, best)
        for index in range(first, len(sights) if len(visits) < most_stops else 0):
            # Hops obey the triangle inequality, bar rounding, so more stops never shorten the path.
            hope = sum(max(0, node.gain) for node in sights[index : index + most_stops - len(visits)])
            if gain + hope - tree + ROUNDING <= best:
                break
            sight = sights[index]
            alike = sum(sight.kind is not None and node.kind == sight.kind for node in chosen)
            choose([*chosen, sight], gain + sight.gain - SAME_KIND_PENALTY * alike, index + 1)

    for lunch, dinner in product(lunches, dinners):
        if lunch.key != dinner.key:
            choose([lunch, dinner], lunch.gain + dinner.gain, 0)
    return best


def gaps() -> list[float]:
    pack, found = open_pack(), []
    for seed in range(INSTANCES):
        rng = random.Random(seed)
        rows = [*rng.sample(pack.places(CITY, "sight"), SIGHTS), *rng.sample(pack.places(CITY, "restaurant"), TABLES)]
        request = Request(destinations=(CITY,), start=MONDAY + dt.timedelta(days=seed % 7), days=1)
        problem = Problem(Trip(request, REALISTIC, World.of([pack.cities[CITY]], rows)))
        planned = complete(problem)
        if not isinstance(planned, Judged):
            raise SystemExit(f"instance {seed} has no plan: {planned.reason}")
        found.append(100 * (1 - planned.score.quality / optimum(problem, planned.score.quality)))
    return found


def crowded_pack(folder: Path) -> Path:
    """Helsinki's rows, copied and scattered until there are ten times as many as Aachen has."""
    pack, rng, path = open_pack(), random.Random(0), folder / "crowded.pack"

    def copy(row: Place, number: int) -> Place:
        lat, lon = (row.lat or 0) + rng.gauss(0, 0.015), (row.lon or 0) + rng.gauss(0, 0.03)
        return replace(
            row, id=f"copy:{row.kind}/{number}", name=f"{row.name} {number}", dataset="copy", lat=lat, lon=lon
        )

    with edit_pack(path) as writer:
        writer.begin_dataset(Dataset(id="copy", attribution="Synthetic"))
        writer.add_city(pack.cities[CITY])
        for kind, count in TEN_AACHENS.items():
            writer.add_places(copy(rng.choice(pack.places(CITY, kind)), number) for number in range(count))
    return path


def seconds(days: int, data: Path | None) -> float:
    """The median of five warm plans that start on different days."""
    times = []
    for offset in range(6):
        request = Request(
            destinations=(CITY,), start=MONDAY + dt.timedelta(days=offset), days=days, people=2, budget=400 * days
        )
        started = time.perf_counter()
        if not plan(request, data=data).ok:
            raise SystemExit("no plan")
        times.append(time.perf_counter() - started)
    return statistics.median(times[1:])


if __name__ == "__main__":
    print(f"3 days in {CITY}: {seconds(3, None):.2f} s; 30 days: {seconds(30, None):.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        print(f"3 days among {sum(TEN_AACHENS.values()):,} places: {seconds(3, crowded_pack(Path(folder))):.2f} s")
    measured = gaps()
    print(f"Below the optimum on {INSTANCES} days: mean {statistics.mean(measured):.2f}%, worst {max(measured):.2f}%")
