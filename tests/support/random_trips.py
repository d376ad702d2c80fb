"""Seeded tiny worlds, and a brute force that shares no code with the solver or the checks."""

import datetime as dt
import random
from itertools import combinations, permutations, product

from support.worlds import city, leg, place
from triflow_graph import Request
from triflow_graph.domain.dialogue import Choice, Edit, Proposal
from triflow_graph.domain.money import Price
from triflow_graph.domain.policy import TRAVELPLANNER, MealTime

START = dt.date(2027, 5, 4)
TOWNS = ("Ash", "Birch", "Cedar")
HUBS = ("Hub", "Spur")
CUISINES = ("Thai", "Greek", "Polish")
# One meal and one sight on each day without a leg: small enough to enumerate.
POLICY = TRAVELPLANNER.model_copy(update={"name": "tiny", "meals": {"lunch": MealTime(720, 840, 60)}})


def random_trip(seed):
    """Cities, places, legs and a request. Every leg runs mid-afternoon, so lunch fits before it."""
    rng = random.Random(seed)
    cities = [city("Home"), *(city(name, region="Woods") for name in TOWNS)]
    places, legs = [], []
    for town in TOWNS:
        for n in range(rng.randint(1, 3)):
            rules = {"pets": rng.random() < 0.7}
            room = rng.choice(["entire", "private"])
            facts = {"features": rules, "room_type": room, "min_nights": rng.choice([1, 1, 1, 2, 3])}
            places.append(
                place("lodging", f"{town} bed {n}", town, rng.randint(20, 120), rating=rng.randint(1, 5), **facts)
            )
        for n in range(rng.randint(1, 3)):
            tags = tuple(rng.sample(CUISINES, rng.randint(1, 2)))
            places.append(
                place("restaurant", f"{town} table {n}", town, rng.randint(5, 60), tags=tags, rating=rng.randint(1, 5))
            )
        places += [place("sight", f"{town} sight {n}", town, rng.choice([0, 5, 20])) for n in range(rng.randint(1, 3))]
    for a, b in permutations(("Home", *TOWNS), 2):
        if rng.random() < 0.75:
            weekdays = rng.choice([0b1111111, 0b1111111, rng.randrange(128)])
            legs.append(leg(f"F {a} {b}", a, b, 17, 18, rng.randint(20, 150), "flight", weekdays=weekdays))
        if rng.random() < 0.6:
            price = Price(rng.randint(20, 150) * 100, "EUR", "vehicle", 4)
            legs.append(leg(f"D {a} {b}", a, b, mode="drive", minutes=120, price=price))
    stops = rng.randint(1, 2)
    request = Request(
        origin="Home",
        region="Woods",
        city_count=stops,
        start=START,
        days=rng.randint(stops + 1, 5),
        people=rng.randint(1, 5),
        budget=rng.randint(100, 1600),
        currency="EUR",
        house_rules=rng.choice([(), ("pets",)]),
        room_type=rng.choice([None, None, "entire"]),
        cuisines=tuple(rng.sample(CUISINES, rng.randint(0, 2))),
        banned_modes=rng.choice([(), (), ("flight",), ("drive",)]),
    )
    return cities, places, legs, request


def random_trip_with_changes(seed):
    """Most direct ways give way to evening flights through two hubs, some of which connect and some just miss."""
    cities, places, legs, request = random_trip(seed)
    rng = random.Random(-seed)
    legs = [one for one in legs if rng.random() < 0.15]
    for a, b in permutations(("Home", *TOWNS, *HUBS), 2):
        if {a, b} & {*HUBS} and rng.random() < 0.8:
            hour = rng.choice([18.25, 18.5, 20, 20.25]) if a in HUBS else 17
            weekdays = rng.choice([0b1111111, 0b1111111, rng.randrange(128)])
            legs.append(leg(f"F {a} {b}", a, b, hour, hour + 0.5, rng.randint(10, 60), "flight", weekdays=weekdays))
    eased = {"budget": 2 * request.budget, "banned_modes": (), "cuisines": request.cuisines[:1]}
    return [*cities, *map(city, HUBS)], places, legs, request.model_copy(update=eased)


def chains(legs, origin, destination, date, most_changes, least_wait=lambda before, after: 60):
    """Every run of timetabled legs from one town to the other, as (leg, minutes from the start of `date`) pairs."""

    def runs(one, minute):
        return one.weekdays >> (date + dt.timedelta(days=minute // 1440)).weekday() & 1

    def continued(chain):
        before, left = chain[-1]
        if before.destination == destination:
            yield chain
            return
        lands, seen = left - before.depart + before.arrive, {one.origin for one, _ in chain}
        for one in timetabled:
            if one.origin == before.destination and one.destination not in seen and len(chain) <= most_changes:
                for minute in range(one.depart, lands + 1441, 1440):
                    if minute - lands >= least_wait(before, one) and runs(one, minute):
                        yield from continued([*chain, (one, minute)])

    timetabled = [one for one in legs if one.depart is not None]
    for first in timetabled:
        if first.origin == origin and runs(first, 0):
            yield from continued([(first, first.depart)])


def _ways(legs, request, origin, destination, day, most_changes):
    """The cheapest by each mode, as (mode, euros). Only the way home has room for an overnight change."""
    allowed = [one for one in legs if one.mode not in request.banned_modes]
    found = [[one] for one in allowed if (one.origin, one.destination, one.depart) == (origin, destination, None)]
    for chain in chains(allowed, origin, destination, START + dt.timedelta(days=day), most_changes):
        if destination == "Home" or chain[-1][1] < 1440:
            found.append([one for one, _ in chain])
    priced = [(way[0].mode, sum(party_euros(one, request.people) for one in way)) for way in found]
    return list(dict(sorted(priced, reverse=True)).items())


def party_euros(row, people):
    share = row.price.capacity if row.price.basis != "person" else 1
    return row.price.cents // 100 * -(-people // share)


def _stay_options(places, request, town, nights):
    """Each way to spend a stay, as (euros, cuisines eaten)."""
    here = [p for p in places if p.city == town]
    beds = [
        nights * party_euros(p, request.people)
        for p in here
        if p.kind == "lodging"
        and p.min_nights <= nights
        and all(p.features[rule] for rule in request.house_rules)
        and request.room_type in (None, p.room_type)
    ]
    sights = sorted(party_euros(p, request.people) for p in here if p.kind == "sight")
    if not beds or len(sights) < nights - 1:
        return []
    tables = [p for p in here if p.kind == "restaurant"]
    return [
        (min(beds) + sum(sights[: nights - 1]) + sum(party_euros(p, request.people) for p in eaten), eaten)
        for count in range(nights - 1, nights + 2)
        for eaten in combinations(tables, count)
    ]


def least_cost(places, legs, request, most_changes=0):
    """The least that any valid trip costs, ignoring the budget; None if there is no such trip."""
    best = None
    for towns in permutations(TOWNS, request.stops):
        for nights in product(range(1, request.days), repeat=request.stops):
            if sum(nights) != request.days - 1:
                continue
            path, days = ("Home", *towns, "Home"), [sum(nights[:i]) for i in range(len(nights) + 1)]
            ways = [_ways(legs, request, *path[i : i + 2], day, most_changes) for i, day in enumerate(days)]
            stays = [_stay_options(places, request, town, n) for town, n in zip(towns, nights, strict=True)]
            for taken, spent in product(product(*ways), product(*stays)):
                if len({mode for mode, _ in taken}) > 1:
                    continue
                # A travel day has one lunch: before any leg, or after a morning drive.
                driving = taken[0][0] == "drive"
                extra = [len(eaten) - (n - 1) for (_, eaten), n in zip(spent, nights, strict=True)]
                if max(extra) > 1 + driving or sum(extra) > len(extra) + driving:
                    continue
                if all(any(c in p.tags for _, eaten in spent for p in eaten) for c in request.cuisines):
                    cost = sum(euros for _, euros in taken) + sum(euros for euros, _ in spent)
                    best = cost if best is None else min(best, cost)
    return best


def faults_in(itinerary, places, legs, request):
    """What is wrong with a plan, judged from the rows alone."""
    rows = {row.id: row for row in (*places, *legs)}
    faults, here, total, clock = [], request.origin, 0, None
    for number, day in enumerate(itinerary.days):
        for item in day.items:
            row = rows[item.source]
            total += party_euros(row, request.people)
            faults += ["tight change"] * bool(item.change and item.start - clock < dt.timedelta(minutes=60))
            faults += ["overlap"] * bool(clock and item.start < clock)
            clock = item.end
            if item.kind == "leg":
                faults += ["broken route"] * (row.origin != here) + ["banned mode"] * (row.mode in request.banned_modes)
                faults += ["not running"] * (not row.weekdays >> item.start.weekday() & 1)
                here = row.destination
            else:
                faults += ["wrong city"] * (row.city != here)
        kinds = [item.kind for item in day.items]
        faults += ["no bed"] * (kinds.count("stay") != (number < request.days - 1))
        faults += ["bare day"] * ("leg" not in kinds and not {"meal", "visit"} <= set(kinds))
    stays, stops = (
        [rows[i.source] for i in itinerary.items("stay")],
        [i.source for i in itinerary.items("meal", "visit")],
    )
    eaten = {tag for item in itinerary.items("meal") for tag in rows[item.source].tags}
    verdicts = {
        "not home": here != request.origin,
        "wrong length": len(itinerary.days) != request.days,
        "wrong cities": len({bed.city for bed in stays}) != request.stops,
        "mixed modes": len({item.mode for item in itinerary.items("leg")}) > 1,
        "short stay": any(stays.count(bed) < bed.min_nights for bed in stays),
        "house rule": any(not bed.features[rule] for bed in stays for rule in request.house_rules),
        "room type": any(request.room_type not in (None, bed.room_type) for bed in stays),
        "repeat": len(set(stops)) < len(stops),
        "cuisine": not eaten.issuperset(request.cuisines),
        "wrong total": total != itinerary.total,
        "over budget": request.budget is not None and total > request.budget,
    }
    return faults + [fault for fault, found in verdicts.items() if found]


class HostileAgent:
    """A chooser and a critic that answer at random, with invented ids and the dearest options among them."""

    def __init__(self, seed):
        self.rng = random.Random(seed)

    def choose(self, offer):
        options = [option for question in offer.questions for option in question.options]
        self.rng.shuffle(options)
        if self.rng.random() < 0.4:
            options.sort(key=lambda option: -option.cost)
        ids = [option.id for option in options] + ["Sky Canyon"] * self.rng.randint(0, 1)
        return Choice(ids=tuple(ids[self.rng.randint(0, 1) :]))

    def rate(self, wishes, options):
        return {option.id: self.rng.uniform(-1, 1) for option in options}

    def propose(self, review):
        rng = self.rng
        ids = [o.id for spot in review.spots for o in (spot.current, *spot.spares) if o] + ["Ash table 0", "x@y", None]

        def edit():
            action = rng.choice(["replace", "add", "remove", "move"])
            day, meal = rng.choice([None, -1, 0, 1, 2, 99]), rng.choice([None, "lunch", "dinner"])
            return Edit(action=action, old=rng.choice(ids), new=rng.choice(ids), day=day, meal=meal)

        return [Proposal(edits=tuple(edit() for _ in range(rng.randint(1, 2)))) for _ in range(12)]
