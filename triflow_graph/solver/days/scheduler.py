"""Turns a selection into days that can be walked, then improves each with true travel times."""

import random
from dataclasses import dataclass, field, replace
from functools import partial

from triflow_graph.domain.itinerary import ItemKind
from triflow_graph.domain.long_visits import is_long
from triflow_graph.domain.places import Meal
from triflow_graph.domain.terms import CostCap
from triflow_graph.solver.days.blocks import Block, after_dropping_bags, stay_blocks
from triflow_graph.solver.days.model import DayModel, Node
from triflow_graph.solver.days.pool import Pool
from triflow_graph.solver.days.search import DaySearch, spent_on
from triflow_graph.solver.draft import Draft, Stay, Stop, first_days
from triflow_graph.solver.geography import is_mapped
from triflow_graph.solver.grounds import return_penalty, sites_of
from triflow_graph.solver.neighbourhoods import Neighbourhoods, can_trade, sights_of, thinness
from triflow_graph.solver.problem import Candidate, Problem
from triflow_graph.solver.rhythm import hunger
from triflow_graph.solver.routing.day_trips import is_day_trip
from triflow_graph.solver.selection.picks import Brief, Cut, Selection, Slot, stop_bonus
from triflow_graph.solver.taste.margin import budget_margin, margin_penalty
from triflow_graph.solver.variety import Menu

_LEAST_ROUNDS_A_DAY = 12
_TOO_LATE_TO_START = 21 * 60  # a day that opens after this has room for nothing more
_SOON_AFTER_MIDNIGHT = 25 * 60  # a leg that closes the day before this cuts into it


@dataclass(frozen=True)
class Clash:
    """Stops that do not fit together. If `certain`, no plan can hold them all."""

    cut: Cut
    certain: bool


@dataclass
class _Day:
    stay: int
    model: DayModel
    picks: list[Node]
    fixed: list[Node]
    order: list[Node]
    pool: list[Node] = field(default_factory=list)  # among which it was last improved
    set_aside: int = 0  # for the meals that were taken out of it, until it is improved again


def schedule(problem: Problem, selection: Selection, brief: Brief) -> Draft | Clash:
    """The fare for leaving the bags is first sought among the day's other costs. Failing that, they are carried."""
    scheduler = _Scheduler(problem, selection, brief)
    outcome = scheduler.run(on_credit=True)
    return _Scheduler(problem, selection, brief).run(on_credit=False) if scheduler.is_in_debt() else outcome


def _place_id(node: Node) -> str:
    return node.point.id if node.point else ""


def _share(slack: float, days_left: int) -> float:
    """Each day may spend its share of what is left; a shortfall is made up as soon as it can be."""
    return slack if slack < 0 else slack / days_left


def _stops(day: _Day) -> tuple[Stop, ...]:
    """On a day with events, each stop's time says on which side of them it lies."""
    starts = day.model.timetable(day.order) if day.model.events else [None] * len(day.order)
    timed = zip(day.order, starts, strict=True)
    return tuple(Stop(place=_place_id(node), meal=node.meal, at=at) for node, at in timed if not node.event)


class _Scheduler:
    def __init__(self, problem: Problem, selection: Selection, brief: Brief) -> None:
        self.problem, self.selection, self.brief, self.guide = problem, selection, brief, brief.guide
        self.rng = random.Random(problem.seed)
        self.needed, self.wished = self._carriers()
        # Of the legs and the beds: the kind, the day and the cost.
        self.settled_costs: list[tuple[ItemKind, int, int]] = []
        self.days: list[_Day] = []
        self.long_days: set[tuple[str, int]] = set()  # the city and the day of each long visit that must be made
        self.has_borrowed = False
        firsts = first_days(selection.route)
        for passage, day in zip(selection.passages, firsts, strict=True):
            self.settled_costs += [("leg", day, passage.cost)] if passage else []
        for index, (city, _) in enumerate(selection.route):
            bed, (inbound, outbound) = selection.lodgings[index], selection.passages[index : index + 2]
            days = range(firsts[index], firsts[index + 1] + 1)
            nights = days[inbound.nights_on_board if inbound else 0 : -1]
            self.settled_costs += [("stay", night, bed.cost) for night in nights] if bed else []
            blocks = stay_blocks(problem, city, days, (inbound, outbound), bed.place if bed else None)
            self.days += [self._day(index, block) for block in blocks]

    def _carriers(self) -> tuple[set[str], set[str]]:
        """The picks that the plan cannot do without, and those that meet a wish."""
        dates = self.problem.trip.dates
        chosen = [(slot, candidate) for slot, picks in self.selection.picks.items() for candidate in picks]
        picked = [(slot, one.place.id) for slot, one in sorted(chosen, key=lambda pick: -pick[1].gain)]
        needed, wished = set(self.brief.required), set[str]()
        for cover in sorted(self.problem.covers, key=lambda cover: not cover.required):
            members = [one for slot, one in picked if one in cover.ids and cover.counts(dates[slot.day], slot.meal)]
            members.sort(key=lambda one: one not in needed | wished)
            (needed if cover.required else wished).update(members[: cover.count])
        return needed, wished

    def _node(self, model: DayModel, candidate: Candidate, meal: Meal | None) -> Node:
        one = candidate.place.id
        bonus = stop_bonus(self.guide, one, model.block.day, meal) + self.problem.trip.policy.wish_weight * (
            one in self.wished
        )
        if meal == "lunch" and self._has_a_long_visit(model.block):
            bonus -= hunger(self.problem.trip)  # it is had there, and a table first would put off the start
        elif meal and meal not in model.block.meals_owed and self.problem.trip.policy.is_lifelike:
            bonus += hunger(self.problem.trip) * (not self.guide.sparing)
        return model.node(candidate, meal, bonus)

    def _has_a_long_visit(self, block: Block) -> bool:
        return (block.city, block.day) in self.long_days

    def _day(self, stay: int, block: Block) -> _Day:
        meals: list[Meal | None] = [*self.problem.trip.policy.meals, None]
        picked = [(meal, c) for meal in meals for c in self.selection.picks.get(Slot(stay, block.day, meal), ())]
        # The programme leaves an owed meal empty only where there is nowhere to eat it, or for a long visit.
        served = {meal for meal, _ in picked}
        sights = (c.place for meal, c in picked if not meal)
        if long := [one for one in sights if is_long(self.problem.trip, self.problem.minutes(one, None, block.day))]:
            served.add("lunch")
            if any(one.id in self.needed for one in long):
                self.long_days.add((block.city, block.day))
        model = DayModel(self.problem, replace(block, meals_owed=block.meals_owed & served))
        picks = [self._node(model, candidate, meal) for meal, candidate in picked]
        fixed = [node for node in picks if _place_id(node) in self.needed]
        return _Day(stay, model, [*model.events, *picks], [*model.events, *fixed], [*model.events, *picks])

    def _spent(self, day: _Day) -> int:
        outcome = day.model.evaluate(day.order)
        return day.set_aside + (outcome.cost if outcome else sum(node.cost for node in day.order))

    def _drop_bags(self, *, on_credit: bool) -> None:
        """On each day of arrival that still has room for what it must hold, and money for the fare."""
        trip = self.problem.trip
        if not (trip.policy.is_lifelike and trip.policy.drops_bags):  # a benchmark's plans have no place for it
            return
        for position, day in enumerate(self.days):
            inbound, block = self.selection.passages[day.stay], after_dropping_bags(trip, day.model.block)
            is_back = is_day_trip(self.selection.route, day.stay - 1)
            if not block.came_from or is_back or (inbound and "drive" in inbound.modes):
                continue
            if self._has_a_long_visit(block) and not self.guide.placed:
                continue  # the party goes straight there
            self.days[position] = lighter = self._day(day.stay, block)
            has_room = not self._lay_out(lighter) and len(lighter.model.events) >= len(day.model.events)
            if not has_room or (self._slack() < 0 and not on_credit):
                self.days[position] = day
            elif self._slack() < 0:
                self.has_borrowed = True

    def is_in_debt(self) -> bool:
        """Whether the days failed to make up a fare for the bags that the budget had no room for."""
        return self.has_borrowed and self._slack() < 0

    def run(self, *, on_credit: bool) -> Draft | Clash:
        for day in self.days:
            if clash := self._lay_out(day):
                return clash
        if self.guide.cheapest:
            return self._draft()
        self._drop_bags(on_credit=on_credit)
        open_days = [
            day for day in self.days if day.model.block.opens < min(day.model.block.closes, _TOO_LATE_TO_START)
        ]
        rounds = max(_LEAST_ROUNDS_A_DAY, self.problem.trip.policy.search_rounds // max(1, len(open_days)))
        is_free = not (self.guide.hurried or self.guide.placed or self.problem.orders)
        if is_free and sum(can_trade(day.order, day.model) for day in open_days) > 1:
            self._improve(open_days, rounds // 4)
            self._regroup(open_days, rounds // 2)
        else:
            self._improve(open_days, rounds)
        return self._draft()

    def _regroup(self, days: list[_Day], rounds: int) -> None:
        """Lets the days trade sights, and keeps the outcome only if the trip is the better for it."""

        def worth() -> float:
            values = (self._search(day, [], float("inf")).worth(day.order) or 0 for day in days)
            short = margin_penalty(self.problem.trip, self._slack())
            return sum(values) - sum(thinness(day.order) for day in days) - short

        def stays_put(node: Node) -> bool:
            return _place_id(node) in self.needed or _place_id(node) in self.wished

        orders, before, slack = [day.order for day in days], worth(), self._slack()
        purse = max(0, slack - budget_margin(self.problem.trip))
        quotas = [self.selection.quotas[day.stay, day.model.block.day] for day in days]
        search = Neighbourhoods([day.model for day in days], orders, stays_put, quotas, purse)
        spares = [node for day in days for node in day.pool]
        for day, order in zip(days, search.regrouped(spares, self.rng), strict=True):
            day.set_aside = sum(node.cost for node in day.order if node.meal and node not in order)
            day.order = order
        self._improve(days, rounds)
        if worth() <= before or self._slack() < min(0, slack):
            for day, order in zip(days, orders, strict=True):
                day.order = order

    def _improve(self, days: list[_Day], rounds: int) -> None:
        for done, day in enumerate(days):
            days_left, slack = len(days) - done, self._slack()
            slack = min(slack, max(0, slack - budget_margin(self.problem.trip)))
            allowance = self._spent(day) + _share(slack, days_left)
            day.pool, day.set_aside = self._pool(day), 0
            search = self._search(day, day.pool, allowance, days_left)
            mapped = is_mapped(self.problem, day.model.block.city)
            is_needed = self.problem.hop_caps or self.problem.cost_caps  # only the search keeps to these
            day.order = search.improve(
                day.order, rounds * bool(mapped and (is_needed or not self.guide.hurried)), self.rng
            )

    def _slack(self) -> float:
        if self.brief.cap is None:
            return float("inf")
        return self.brief.cap - sum(cost for *_, cost in self.settled_costs) - sum(map(self._spent, self.days))

    def _purse(self, cap: CostCap, day: _Day, days_left: int) -> float:
        """What the day may spend under a cap on some kinds of cost."""

        def counts(number: int) -> bool:
            return not cap.daily or number == day.model.block.day

        def spent(one: _Day) -> int:
            return spent_on(cap.kinds, one.order, self._spent(one))

        slack = cap.limit - sum(
            cost for kind, number, cost in self.settled_costs if kind in cap.kinds and counts(number)
        )
        slack -= sum(spent(other) for other in self.days if counts(other.model.block.day))
        return max(0, spent(day) + _share(slack, 1 if cap.daily else days_left))

    def _search(self, day: _Day, pool: list[Node], allowance: float, days_left: int = 1) -> DaySearch:
        most = self.selection.quotas[day.stay, day.model.block.day]
        kept = sum(node.is_visit and _place_id(node) in self.guide.placed for node in day.picks)
        purses = [(cap.kinds, self._purse(cap, day, days_left)) for cap in self.problem.cost_caps]
        return DaySearch(day.model, pool, day.fixed, max(most, kept), allowance, purses)

    def _lay_out(self, day: _Day) -> Clash | None:
        """Orders what the day must hold, then adds what fits of the other picks."""
        model, block = day.model, day.model.block
        owed = [node for node in day.picks if node in day.fixed or node.meal in block.meals_owed]
        spare_sights = sorted((n for n in day.picks if n.is_visit and n not in owed), key=lambda n: n.minutes)
        owed += spare_sights[: max(0, block.sights_owed - sum(node.is_visit for node in owed))]
        order, _ = model.any_order(owed)
        if order is None and (order := model.any_order(day.fixed)[0]) is not None:
            # Other tables or sights may fit where these did not.
            search = self._search(day, self._pool(day), sum(node.cost for node in day.picks) + max(0, self._slack()))
            order = search.improve(order, 2 * _LEAST_ROUNDS_A_DAY, self.rng)
            if model.meals_lacking(order) or sum(node.is_visit for node in order) < block.sights_owed:
                order = None
        if order is None:
            return self._clash(day, owed)
        if not self.guide.cheapest:
            pool = [node for node in day.picks if node.starts]
            order = self._search(day, pool, float("inf")).fill(order, pool)[1]
        day.order = order
        return None

    def _clash(self, day: _Day, owed: list[Node]) -> Clash:
        block, selection = day.model.block, self.selection
        inbound, outbound = selection.passages[day.stay : day.stay + 2]
        touching = (
            (inbound, block.opens > self.problem.trip.day_bounds[0] or block.arrives),
            (outbound, block.closes < _SOON_AFTER_MIDNIGHT),
        )
        legs = tuple(passage.id for passage, touches in touching if passage and touches)

        def cut(nodes: list[Node], others: tuple[str, ...]) -> Cut:
            stops = (node for node in nodes if not node.event)
            return Cut(tuple((Slot(day.stay, block.day, node.meal), _place_id(node)) for node in stops), others)

        # Would the fixed stops fail even with the bed and every other table next door?
        ideal = DayModel(
            self.problem,
            replace(block, start=block.start if block.arrives else None, end=block.end if block.departs else None),
        )
        in_bed = [node for node in day.fixed if node.event and node.event.at_lodging]
        fixed = [replace(node, links={}, point=None if node in in_bed else node.point) for node in day.fixed]
        unfixed = sorted(block.meals_owed - {node.meal for node in fixed})
        if any(node.is_visit and is_long(self.problem.trip, node.minutes) for node in fixed):
            unfixed = []  # they may be had there
        times = ((meal, ideal.moved_hours(meal) or self.problem.trip.meal_time(meal, block.day)) for meal in unfixed)
        anywhere = [Node(None, meal, meal, time.minutes, (time[:2],)) for meal, time in times if time]
        for nodes in (fixed, [*fixed, *anywhere]):
            order, certain = ideal.any_order(nodes)
            if order is None and certain and (fixed or legs):
                return Clash(cut(day.fixed, legs), certain=True)
        bed = selection.lodgings[day.stay]
        blamed = [node for node in day.fixed if not node.event] or ([] if legs else owed)
        return Clash(cut(blamed, legs or ((bed.place.id,) if bed else ())), certain=False)

    def _pool(self, day: _Day) -> list[Node]:
        """The day's own stops, and the best unused ones within reach of them."""
        others = [other for other in self.days if other is not day]
        taken = {node.key for other in others for node in other.order if not node.event}
        today = (other for other in others if other.model.block.day == day.model.block.day)
        eaten = {node.meal for other in today for node in other.order if node.meal}
        own = [
            n
            for n in dict.fromkeys((*day.order, *day.picks))
            if n.starts and n.key not in taken and n.meal not in eaten
        ]
        tables = (node for other in others for node in other.order if node.meal and not self.guide.sparing)
        menu = Menu(self.problem, (self.problem.candidate(_place_id(node)).place for node in tables))
        pool = Pool(day.model, self.guide, taken, partial(self._node, day.model), menu.penalty).around(own, eaten)
        sites = sites_of(self.problem.trip, (sight for other in others for sight in sights_of(other.order)))
        for node in (node for node in pool if not node.event):
            place = self.problem.candidate(_place_id(node)).place
            node.weigh_against(menu.penalty(place) if node.meal else return_penalty(self.problem.trip, place, sites))
        return pool

    def _draft(self) -> Draft:
        selection, stays = self.selection, []
        for index, (city, _) in enumerate(selection.route):
            passage, bed = selection.passages[index], selection.lodgings[index]
            days = [day for day in self.days if day.stay == index]
            stays.append(
                Stay(
                    city=city,
                    passage=passage.id if passage else None,
                    lodging=bed.place.id if bed else None,
                    days=tuple(map(_stops, days)),
                    drops_bags=any(day.model.block.came_from for day in days),
                )
            )
        home = selection.passages[-1]
        return Draft(stays=tuple(stays), home=home.id if home else None)
