"""Journeys with changes over random tiny tables, against brute force."""

import random
from collections import Counter
from itertools import pairwise, permutations

from support.random_trips import (
    POLICY,
    START,
    HostileAgent,
    chains,
    faults_in,
    least_cost,
    party_euros,
    random_trip_with_changes,
)
from support.worlds import city, leg, place, world_for, write_pack
from triflow_graph import Request, plan
from triflow_graph.domain.places import Point
from triflow_graph.domain.policy import REALISTIC
from triflow_graph.domain.trip import Trip
from triflow_graph.domain.world import World
from triflow_graph.solver.completion import complete
from triflow_graph.solver.draft import Failure, Guide
from triflow_graph.solver.problem import Problem
from triflow_graph.tools.pack import open_pack

CHANGING = POLICY.model_copy(update={"most_changes": 3})
TOWNS = ("Home", "Far", "Ash", "Birch", "Cedar")
# The manual's figures: at one terminal, and between two whose positions are unknown.
AT_ONE_TERMINAL = {"flight": 60, "train": 8}
BETWEEN_TERMINALS = {("train", "train"): 45, ("train", "flight"): 165, ("flight", "train"): 90}
LEAD, LAG = {"flight": 160, "train": 40}, {"flight": 70, "train": 25}


def least_wait(before, after):
    if before.mode == after.mode and before.end == after.start:
        return AT_ONE_TERMINAL[after.mode]
    return BETWEEN_TERMINALS[before.mode, after.mode]


def waits_overnight(chain):
    """For two hours or more between one and five in the morning."""
    waits = (range(left - one.depart + one.arrive, leaves) for (one, left), (_, leaves) in pairwise(chain))
    return any(sum(60 <= minute % 1440 < 300 for minute in wait) >= 120 for wait in waits)


def random_table(rng):
    legs = []
    for a, b in permutations(TOWNS, 2):
        for n in range(rng.choice([0, 0, 0, 1] if {a, b} == {"Home", "Far"} else [0, 0, 1, 2, 3])):
            mode, hour = rng.choice(["train", "train", "flight"]), rng.randrange(5 * 6, 24 * 6) / 6
            ends = {end: Point(name=rng.choice(["North", "North", "South"])) for end in ("start", "end")}
            facts = {"weekdays": rng.choice([0b1111111, rng.randrange(128)])} | (ends if mode == "train" else {})
            legs.append(leg(f"{a}{b}{n}", a, b, hour, hour + rng.randint(1, 5), rng.randint(1, 9) * 10, mode, **facts))
    return legs


def test_every_journey_offered_can_be_made_and_none_that_clearly_gains_is_missed(tmp_path):
    seen = Counter()
    for seed in range(150):
        rng = random.Random(seed)
        legs, banned = random_table(rng), rng.choice([(), (), ("flight",)])
        request = Request(origin="Home", destinations=("Far",), start=START, days=9, banned_modes=banned)
        pack = open_pack(write_pack(tmp_path / f"{seed}.pack", map(city, TOWNS), legs=legs))
        offered = Problem(Trip(request, REALISTIC, world_for(request, pack))).passages("Home", "Far", 0)
        possible = list(chains([one for one in legs if one.mode not in banned], "Home", "Far", START, 3, least_wait))

        for way in offered:
            assert list(zip(way.legs, way.departs, strict=True)) in possible, seed
            assert way.cost == 100 * sum(party_euros(one, 1) for one in way.legs), seed
            seen[len(way.legs)] += 1
        for chain in possible:
            (first, leaves), (last, last_leaves) = chain[0], chain[-1]
            due, ready = leaves - LEAD[first.mode], last_leaves - last.depart + last.arrive + LAG[last.mode]
            cost = 100 * sum(party_euros(one, 1) for one, _ in chain)
            assert any(
                max(0, due - way.due) + max(0, way.ready - ready) <= 45 * (len(chain) - len(way.legs))
                or (waits_overnight(chain) and not waits_overnight(list(zip(way.legs, way.departs, strict=True))))
                for way in offered
                if way.cost <= cost
            ), seed
        seen["dropped"] += len(possible) - len(offered)
    assert min(seen[key] for key in (1, 2, 3, 4, "dropped")) >= 5, seen


def test_whole_trips_with_changes_agree_with_brute_force_on_feasibility_and_least_cost():
    seen = Counter()
    for seed in range(120):
        cities, places, legs, request = random_trip_with_changes(seed)
        least = least_cost(places, legs, request, most_changes=3)
        problem = Problem(Trip(request, CHANGING, World.of(cities, places, legs)))
        best = complete(problem)
        if least is None or least > request.budget:
            assert isinstance(best, Failure), seed
            assert best.status != "search_limit", seed
            seen["no plan"] += 1
        else:
            assert complete(problem, guide=Guide(cheapest=True)).itinerary.total == least, seed
            assert faults_in(best.itinerary, places, legs, request) == [], seed
            seen["with a change"] += any(item.change for item in best.itinerary.items("leg"))
    assert min(seen["no plan"], seen["with a change"]) >= 15, seen


def test_hostile_agents_never_break_a_journey(tmp_path):
    planned = 0
    for seed in range(500, 525):
        cities, places, legs, request = random_trip_with_changes(seed)
        pack, agent = write_pack(tmp_path / f"{seed}.pack", cities, places, legs), HostileAgent(seed)
        result = plan(request, data=pack, policy=CHANGING, chooser=agent, critic=agent)
        least = least_cost(places, legs, request, most_changes=3)
        assert (result.status == "planned") == (least is not None and least <= request.budget), seed
        if result.itinerary:
            assert faults_in(result.itinerary, places, legs, request) == [], seed
            planned += 1
    assert planned >= 3


def test_sleep_is_not_given_up_for_more_hours_in_town(tmp_path):
    sights = [place("sight", f"Sight {n}", "Far", 5, rating=5, visit_minutes=90) for n in range(12)]
    times = {"night": (1.25, 9), "morning": (7, 13)}, {"evening": (17, 22), "late": (21, 28)}
    legs = [leg(name, "Home", "Far", *hours) for name, hours in times[0].items()]
    legs += [leg(name, "Far", "Home", *hours) for name, hours in times[1].items()]
    pack = write_pack(tmp_path / "p", map(city, TOWNS), [place("lodging", "Inn", "Far", 50), *sights], legs)
    result = plan(Request(origin="Home", destinations=("Far",), start=START, days=2), data=pack)
    assert [item.number for item in result.itinerary.items("leg")] == ["morning", "evening"]
