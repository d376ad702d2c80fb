"""Rules and shapes over random tiny worlds, against brute forces that share no code with the solver."""

import datetime as dt
import random
from collections import Counter
from itertools import pairwise, permutations, product

from support.random_trips import POLICY, START, TOWNS, party_euros, random_trip
from support.worlds import city, place
from triflow_graph import Request
from triflow_graph.domain.policy import REALISTIC
from triflow_graph.domain.trip import Trip
from triflow_graph.domain.world import World
from triflow_graph.solver.completion import complete
from triflow_graph.solver.draft import Failure, Guide
from triflow_graph.solver.problem import Problem

ASH, BIRCH, CEDAR = TOWNS
SHAPES = {
    "one way": {"destinations": (ASH, BIRCH), "one_way": True},
    "open jaw": {"destinations": (ASH, BIRCH), "ends_in": CEDAR},
    "a city twice": {"destinations": (ASH, BIRCH, ASH), "ordered": True},
    "there and back": {"destinations": (ASH,)},
}


def shaped_trip(seed):
    cities, places, legs, plain = random_trip(seed)
    rng = random.Random(seed)
    shape = rng.choice(list(SHAPES))
    rules = [
        {"kind": "spend", "on": on, "most": rng.randint(low, high)}
        for on, low, high in (("food", 10, 250), ("sights", 0, 60), ("travel", 100, 900), ("lodging", 100, 900))
        if rng.random() < 0.3
    ]
    rules += [{"kind": "own_bed", "city": ASH}] * (rng.random() < 0.25)
    days = len(SHAPES[shape]["destinations"]) + rng.randint(1, 2)
    fields = {"origin": "Home", "start": START, "days": days, "people": plain.people, "currency": "EUR", "rules": rules}
    return shape, cities, places, legs, Request.model_validate(fields | SHAPES[shape])


def costs_of(places, request, towns, nights, taken):
    """The least on each kind of thing, or None if the stays cannot be had."""
    people, has_own_bed = request.people, any(rule.kind == "own_bed" for rule in request.rules)
    costs, full_days = Counter(travel=sum(party_euros(leg, people) for leg in taken)), Counter()
    for town, count in zip(towns, nights, strict=True):
        beds = [p for p in places if p.city == town and p.kind == "lodging" and p.min_nights <= count]
        prices = [0] if has_own_bed and town == ASH else [party_euros(bed, people) for bed in beds]
        if not prices:
            return None
        costs["lodging"] += count * min(prices)
        full_days[town] += count - 1
    full_days[towns[-1]] += request.one_way
    for (town, count), (kind, on) in product(full_days.items(), (("restaurant", "food"), ("sight", "sights"))):
        prices = sorted(party_euros(p, people) for p in places if (p.city, p.kind) == (town, kind))
        if len(prices) < count:
            return None
        costs[on] += sum(prices[:count])
    return costs


def least_cost(places, legs, request):
    totals, caps = [], [rule for rule in request.rules if rule.kind == "spend"]
    for towns in [request.destinations] if request.ordered else permutations(request.destinations):
        path = ("Home", *towns, *([] if request.one_way else [request.ends_in or "Home"]))
        for nights in product(range(1, request.days), repeat=len(towns)):
            dates = [START + dt.timedelta(days=sum(nights[:i])) for i in range(len(path) - 1)]
            ways = [
                [leg for leg in legs if (leg.origin, leg.destination) == ends and leg.weekdays >> date.weekday() & 1]
                for ends, date in zip(pairwise(path), dates, strict=True)
            ]
            for taken in product(*ways) if sum(nights) == request.days - 1 else ():
                costs = (
                    costs_of(places, request, towns, nights, taken) if len({one.mode for one in taken}) == 1 else None
                )
                if costs and all(costs[cap.on] <= cap.most for cap in caps):
                    totals.append(sum(costs.values()))
    return min(totals, default=None)


def test_shapes_and_caps_agree_with_brute_force_on_feasibility_and_least_cost():
    seen = Counter()
    for seed in range(240):
        shape, cities, places, legs, request = shaped_trip(seed)
        least = least_cost(places, legs, request)
        found = complete(Problem(Trip(request, POLICY, World.of(cities, places, legs))), guide=Guide(cheapest=True))
        if least is None:
            assert isinstance(found, Failure) and found.status != "search_limit", seed
        else:
            assert found.itinerary.total == least, seed
        seen[shape, least is None] += 1
    assert len(seen) == 2 * len(SHAPES) and min(seen.values()) >= 5, seen


NO_MEALS = REALISTIC.model_copy(update={"meals": {}})
OPENS, CLOSES = 600, 1080


def clock(minute):
    return f"{minute // 60}:{minute % 60:02d}"


def busy_day(seed):
    """Sights, and what is asked of the day: (name, point, minutes, first start, last start) and an order."""
    rng = random.Random(seed)

    def somewhere():
        return {"lat": 50 + rng.random() / 20, "lon": 6 + rng.random() / 20}

    sights = [
        place("sight", name, "Ash", 0, hours="10:00-18:00", visit_minutes=rng.choice([45, 60, 90]), **somewhere())
        for name in ("Abbey", "Bridge", "Castle", "Dome")
    ]
    rules, wanted = [], []
    for sight in sights[:3]:
        start, minutes = rng.randrange(OPENS, 960, 15), rng.choice([sight.visit_minutes, 120])
        how, starts = rng.choice(
            [({"time": clock(start)}, (start, start)), ({"part": "morning"}, (OPENS, 660)), ({}, (OPENS, CLOSES))]
        )
        rules.append({"kind": "visit", "place": sight.name, "minutes": minutes, **how})
        wanted.append((sight.name, sight, minutes, starts[0], min(starts[1], CLOSES - minutes)))
    for title in rng.sample(["Call", "Meeting"], rng.randint(0, 2)):
        start, minutes, where = rng.randrange(480, 1140, 15), rng.choice([30, 90]), somewhere()
        times = {"dates": [START], "start": clock(start), "end": clock(start + minutes)}
        rules.append({"kind": "event", "title": title, "place": where, **times})
        wanted.append((title, place("hub", title, "Ash", **where), minutes, start, start))
    order = rng.sample([sight.name for sight in sights[:3]], 2)
    rules.append({"kind": "before", "first": order[0], "then": order[1]})
    return sights, Request(destinations=["Ash"], start=START, days=1, rules=rules), wanted, order


def can_be_walked(trip, stops):
    now, here = 0, None
    for _, point, minutes, first, last in stops:
        now = max(first, -(-(now + trip.hop(here, point).minutes) // 5) * 5)
        if now > last:
            return False
        now, here = now + minutes, point
    return True


def test_fixed_times_agree_with_brute_force_on_whether_the_day_can_be_had():
    seen = Counter()
    for seed in range(150):
        sights, request, wanted, (first, then) = busy_day(seed)
        trip = Trip(request, NO_MEALS, World.of([city("Ash", lat=50, lon=6)], sights))
        orders = (stops for stops in permutations(wanted) if [s[0] for s in stops if s[0] in (first, then)][0] == first)
        possible, found = any(can_be_walked(trip, stops) for stops in orders), complete(Problem(trip))
        seen[possible] += 1
        if not possible:
            assert isinstance(found, Failure) and found.status == "infeasible", seed
            continue
        items = {item.name: item for item in found.itinerary.items("visit", "event")}
        assert items[first].end <= items[then].start, seed
        for name, _, minutes, earliest, latest in wanted:
            assert earliest <= items[name].start.hour * 60 + items[name].start.minute <= latest, seed
            assert items[name].end - items[name].start == dt.timedelta(minutes=minutes), seed
        assert all(a.end <= b.start for a, b in pairwise(found.itinerary.items())), seed
    assert min(seen.values()) > 30, seen
