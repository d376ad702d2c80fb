"""Seeded properties over random tiny worlds, against brute force and an independent check."""

from collections import Counter
from decimal import Decimal

import pytest

from support.random_trips import POLICY, HostileAgent, faults_in, least_cost, random_trip
from support.worlds import write_pack
from triflow_graph import build_graph, plan
from triflow_graph.domain.trip import Trip
from triflow_graph.domain.world import World
from triflow_graph.solver.completion import complete
from triflow_graph.solver.draft import Failure, Guide
from triflow_graph.solver.explain.requirements import requirements, without
from triflow_graph.solver.problem import Problem


def trip_of(cities, places, legs, request):
    return Trip(request, POLICY, World.of(cities, places, legs))


def test_the_solver_agrees_with_brute_force_on_feasibility_and_least_cost():
    seen = Counter()
    for seed in range(250):
        cities, places, legs, request = random_trip(seed)
        least, problem = least_cost(places, legs, request), Problem(trip_of(cities, places, legs, request))
        best, cheapest = complete(problem), complete(problem, guide=Guide(cheapest=True))
        if least is None or least > request.budget:
            assert isinstance(best, Failure), seed
            assert best.status != "search_limit", seed
        else:
            assert cheapest.itinerary.total == least, seed
            assert faults_in(best.itinerary, places, legs, request) == [], seed
        seen[type(best).__name__] += 1
    assert min(seen["Judged"], seen["Failure"]) > 60


@pytest.mark.parametrize("first_seed", [1000, 1020, 1040])
def test_hostile_agents_never_yield_an_invalid_plan_or_a_false_no(tmp_path, first_seed):
    seen = Counter()
    for seed in range(first_seed, first_seed + 20):
        cities, places, legs, request = random_trip(seed)
        pack, agent = write_pack(tmp_path / f"{seed}.pack", cities, places, legs), HostileAgent(seed)
        request = request.model_copy(update={"wishes": ("somewhere odd",)})
        result = plan(request, data=pack, policy=POLICY, chooser=agent, critic=agent)
        least = least_cost(places, legs, request)
        assert (result.status == "planned") == (least is not None and least <= request.budget), seed
        if result.itinerary:
            assert faults_in(result.itinerary, places, legs, request) == [], seed
        seen[result.status] += 1
    assert seen["planned"] and seen["infeasible"]


def test_no_committed_step_breaks_an_earlier_one(tmp_path):
    steps = 0
    for seed in range(2000, 2040):
        cities, places, legs, request = random_trip(seed)
        pack = write_pack(tmp_path / f"{seed}.pack", cities, places, legs)
        graph = build_graph(data=pack, policy=POLICY, chooser=HostileAgent(seed), max_rounds=0)
        earlier = []
        for _, updates in graph.stream({"request": request}, stream_mode="updates", subgraphs=True):
            for node, update in updates.items():
                if node.startswith("normalise"):
                    earlier.append(update["commitments"])
                    assert all(commitments.honoured_by(update["draft"]) for commitments in earlier), (seed, node)
                    assert set(earlier[-1].ids).issuperset(one for c in earlier for one in c.ids), (seed, node)
                    steps += 1
    assert steps >= 40


def test_a_no_names_a_minimal_conflict_and_every_alternative_passes(tmp_path):
    seen = Counter()
    for seed in range(3000, 3050):
        cities, places, legs, request = random_trip(seed)
        least = least_cost(places, legs, request)
        if least is not None and least <= request.budget:
            continue
        pack = write_pack(tmp_path / f"{seed}.pack", cities, places, legs)
        result = plan(request, data=pack, policy=POLICY, today=request.start)
        assert result.itinerary is None and len(result.alternatives) <= 3
        for alternative in result.alternatives:
            assert faults_in(alternative.itinerary, places, legs, alternative.request) == [], seed
            seen["alternatives"] += 1
        if least is not None:
            assert result.alternatives[0].request.budget == least, seed
            under = request.model_copy(update={"budget": least - Decimal("0.01")})
            assert complete(Problem(trip_of(cities, places, legs, under))).status == "infeasible", seed
            seen["least budgets"] += 1

        asked = list(requirements(trip_of(cities, places, legs, request)))
        conflict = [requirement for requirement in asked if requirement.words in result.conflict]

        def possible(kept, asked=asked, request=request, places=places, legs=legs):
            rest = without(request, [requirement for requirement in asked if requirement not in kept])
            cost = least_cost(places, legs, rest)
            return cost is not None and (rest.budget is None or cost <= rest.budget)

        assert not possible(conflict), seed
        assert all(possible([other for other in conflict if other != one]) for one in conflict), seed
        seen["conflicts of several"] += len(conflict) > 1
    assert min(seen.values()) >= 3, seen
