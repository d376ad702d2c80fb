"""The rows of the programme that span the whole trip: repeats, covers, orders, caps and cuts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from triflow_graph.domain.itinerary import ItemKind
from triflow_graph.domain.places import Meal
from triflow_graph.domain.terms import Cover
from triflow_graph.solver.draft import first_days
from triflow_graph.solver.routing.day_trips import parts_of_stay
from triflow_graph.solver.selection.program import sum_of
from triflow_graph.solver.selection.variables import Variables
from triflow_graph.solver.taste.margin import MARGIN_GAIN, budget_margin


def add_trip_wide_rows(model: Variables) -> None:
    _fill_slots_from_pools(model)
    _forbid_repeats(model)
    _meet_covers(model)
    _keep_orders(model)
    _keep_nights(model)
    _keep_cost_caps(model)
    _keep_caps(model)
    _apply_cuts(model)


def _at_most_one(model: Variables, groups: Iterable[list[int]]) -> None:
    for variables in groups:
        if len(variables) > 1:
            model.program.require(sum_of(variables), high=1)


def _fill_slots_from_pools(model: Variables) -> None:
    for slots, members in model.pools.values():
        model.program.require([*sum_of(members), *((model.fills[slot], -1) for slot in slots)], 0, 0)


def _forbid_repeats(model: Variables) -> None:
    _at_most_one(model, model.by_key.values())
    for keys, all_used in model.all_used.items():
        for key in sorted(keys):
            model.program.require([*sum_of(model.by_key[key]), (all_used, -1)], low=0)
    sittings: dict[tuple[int, Meal], list[int]] = defaultdict(list)
    for slot, variable in model.fills.items():
        if slot.meal:
            sittings[slot.day, slot.meal].append(variable)
    _at_most_one(model, sittings.values())


def _counted_by(model: Variables, cover: Cover) -> list[int]:
    if not (cover.dates or cover.meal):
        return [variable for one, variables in model.uses.items() if one in cover.ids for variable in variables]
    dates, stops = model.problem.trip.dates, model.stops()
    return [v for slot, v, c in stops if c.place.id in cover.ids and cover.counts(dates[slot.day], slot.meal)]


def _keep_orders(model: Variables) -> None:
    """Within a day, the scheduler keeps them."""
    for order in model.problem.orders:
        thens = [(slot[:2], variable) for slot, variable, c in model.stops() if c.place.id in order.then]
        for slot, first, candidate in model.stops():
            if candidate.place.id in order.first and (sooner := [v for when, v in thens if when < slot[:2]]):
                model.program.require([*sum_of(sooner), (first, len(sooner))], high=len(sooner))


def _keep_nights(model: Variables) -> None:
    for city in dict(model.route):
        if (asked := model.problem.trip.request.nights.get(city)) is not None:
            model.program.require(model.nights[city], asked, asked)


def _charges(model: Variables) -> Iterator[tuple[ItemKind, int, int, int]]:
    """The kind, the day, the variable and the cost of everything that may be chosen."""
    days = first_days(model.route)
    for legs, day in zip(model.legs, days, strict=True):
        for variable in legs or ():
            yield "leg", day, variable, model.costs[variable]
    for index, beds in enumerate(model.beds):
        if parts_of_stay(model.route, index)[0] == index:
            yield from (("stay", days[index], variable, model.costs[variable]) for variable in beds)
    for slot, variable, _ in model.stops():
        yield "meal" if slot.meal else "visit", slot.day, variable, model.costs[variable]


def _keep_cost_caps(model: Variables) -> None:
    for cap in model.problem.cost_caps:
        rows: dict[int, list[tuple[int, float]]] = defaultdict(list)
        for kind, day, variable, cost in _charges(model):
            if kind in cap.kinds and not (cap.daily and kind == "stay"):  # its check sees to a night's cost
                rows[day * cap.daily].append((variable, cost))
        for row in rows.values():
            model.program.require(row, high=cap.limit)


def _meet_covers(model: Variables) -> None:
    program = model.program
    for cover in model.problem.covers:
        members = sum_of(_counted_by(model, cover))
        if cover.required:
            program.require(members, low=cover.count)
        elif not model.brief.guide.cheapest:
            wish = program.variable(model.problem.trip.policy.wish_weight)
            program.require([*members, (wish, -cover.count)], low=0)
    for one in sorted(model.brief.required):
        program.require(sum_of(model.uses.get(one, ())), low=1)


def _keep_caps(model: Variables) -> None:
    program, brief = model.program, model.brief
    for weight, limit in model.problem.weight_caps:
        program.require(((variable, weight(c.place)) for _, variable, c in model.stops()), high=limit)
    if brief.cap is None:
        return
    costs = [(variable, cost) for variable, cost in model.costs.items() if cost]
    if not (brief.guide.cheapest or brief.guide.sparing) and (margin := budget_margin(model.problem.trip)):
        costs.append((program.variable(MARGIN_GAIN), margin))
    program.require(costs, high=brief.cap)


def _apply_cuts(model: Variables) -> None:
    for cut in model.brief.cuts:
        picked = [v for slot, one in cut.stops for v, c in model.pools[slot][1].items() if c.place.id == one]
        picked += [variable for one in cut.others for variable in model.uses.get(one, ())]
        model.program.require(sum_of(picked), high=len(cut.stops) + len(cut.others) - 1)
