"""Turns a selection into days that can be walked, then improves each with true travel times."""

import random
from dataclasses import dataclass, replace
from functools import partial

from triflow_graph.domain.places import Meal
from triflow_graph.solver.days.blocks import Block, stay_blocks
from triflow_graph.solver.days.model import DayModel, Node
from triflow_graph.solver.days.pool import Pool
from triflow_graph.solver.days.search import DaySearch
from triflow_graph.solver.draft import Draft, Stay, Stop, first_days
from triflow_graph.solver.geography import is_mapped
from triflow_graph.solver.problem import Candidate, Problem
from triflow_graph.solver.selection.picks import Brief, Cut, Selection, Slot, stop_bonus

_ROUNDS_A_TRIP = 160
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


def schedule(problem: Problem, selection: Selection, brief: Brief) -> Draft | Clash:
    return _Scheduler(problem, selection, brief).run()


def _place_id(node: Node) -> str:
    return node.point.id if node.point else ""


class _Scheduler:
    def __init__(self, problem: Problem, selection: Selection, brief: Brief) -> None:
        self.problem, self.selection, self.brief, self.guide = problem, selection, brief, brief.guide
        self.rng = random.Random(problem.seed)
        self.needed, self.wished = self._carriers()
        self.fixed_cost = sum(passage.cost for passage in selection.passages if passage)
        self.days: list[_Day] = []
        firsts = first_days(selection.route)
        for index, (city, span) in enumerate(selection.route):
            bed, (inbound, outbound) = selection.lodgings[index], selection.passages[index : index + 2]
            self.fixed_cost += bed.cost * (span - (inbound.nights_on_board if inbound else 0)) if bed else 0
            days = range(firsts[index], firsts[index + 1] + 1)
            blocks = stay_blocks(problem, city, days, (inbound, outbound), bed.place if bed else None)
            self.days += [self._day(index, block) for block in blocks]

    def _carriers(self) -> tuple[set[str], set[str]]:
        """The picks that the plan cannot do without, and those that meet a wish."""
        picked = [c.place.id for picks in self.selection.picks.values() for c in picks]
        needed, wished = set(self.brief.required), set[str]()
        for cover in sorted(self.problem.covers, key=lambda cover: not cover.required):
            members = sorted((one for one in picked if one in cover.ids), key=lambda one: one not in needed | wished)
            (needed if cover.required else wished).update(members[: cover.count])
        return needed, wished

    def _node(self, model: DayModel, candidate: Candidate, meal: Meal | None) -> Node:
        one = candidate.place.id
        bonus = stop_bonus(self.guide, one, model.block.day, meal) + self.problem.trip.policy.wish_weight * (
            one in self.wished
        )
        return model.node(candidate, meal, bonus)

    def _day(self, stay: int, block: Block) -> _Day:
        meals: list[Meal | None] = [*self.problem.trip.policy.meals, None]
        picked = [(meal, c) for meal in meals for c in self.selection.picks.get(Slot(stay, block.day, meal), ())]
        # The programme leaves an owed meal empty only where there is nowhere to eat it.
        model = DayModel(self.problem, replace(block, meals_owed=block.meals_owed & {meal for meal, _ in picked}))
        picks = [self._node(model, candidate, meal) for meal, candidate in picked]
        return _Day(stay, model, picks, [node for node in picks if _place_id(node) in self.needed], list(picks))

    def _spent(self, day: _Day) -> int:
        outcome = day.model.evaluate(day.order)
        return outcome.cost if outcome else sum(node.cost for node in day.order)

    def run(self) -> Draft | Clash:
        for day in self.days:
            if clash := self._lay_out(day):
                return clash
        if self.guide.cheapest:
            return self._draft()
        open_days = [
            day for day in self.days if day.model.block.opens < min(day.model.block.closes, _TOO_LATE_TO_START)
        ]
        rounds = max(_LEAST_ROUNDS_A_DAY, _ROUNDS_A_TRIP // max(1, len(open_days)))
        for done, day in enumerate(open_days):
            slack = self._slack()
            # Each day may spend its share of what is left; a shortfall is made up as soon as it can be.
            allowance = self._spent(day) + (slack if slack < 0 else slack / (len(open_days) - done))
            search = self._search(day, self._pool(day), allowance)
            mapped = is_mapped(self.problem, day.model.block.city)
            day.order = search.improve(day.order, rounds if mapped and not self.guide.hurried else 0, self.rng)
        return self._draft()

    def _slack(self) -> float:
        if self.brief.cap is None:
            return float("inf")
        return self.brief.cap - self.fixed_cost - sum(self._spent(day) for day in self.days)

    def _search(self, day: _Day, pool: list[Node], allowance: float) -> DaySearch:
        most = self.selection.quotas[day.stay, day.model.block.day]
        kept = sum(node.meal is None and _place_id(node) in self.guide.placed for node in day.picks)
        return DaySearch(day.model, pool, day.fixed, max(most, kept), allowance)

    def _lay_out(self, day: _Day) -> Clash | None:
        """Orders what the day must hold, then adds what fits of the other picks."""
        model, block = day.model, day.model.block
        owed = [node for node in day.picks if node in day.fixed or node.meal in block.meals_owed]
        spare_sights = sorted((n for n in day.picks if n.meal is None and n not in owed), key=lambda n: n.minutes)
        owed += spare_sights[: max(0, block.sights_owed - sum(node.meal is None for node in owed))]
        order, _ = model.any_order(owed)
        if order is None and (order := model.any_order(day.fixed)[0]) is not None:
            # Other tables or sights may fit where these did not.
            search = self._search(day, self._pool(day), sum(node.cost for node in day.picks) + max(0, self._slack()))
            order = search.improve(order, 2 * _LEAST_ROUNDS_A_DAY, self.rng)
            meals = [node.meal for node in order if node.meal]
            if not block.meals_owed.issubset(meals) or len(order) - len(meals) < block.sights_owed:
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
            return Cut(tuple((Slot(day.stay, block.day, node.meal), _place_id(node)) for node in nodes), others)

        # Would the fixed stops fail even with the bed and every other table next door?
        ideal = DayModel(
            self.problem,
            replace(block, start=block.start if block.arrives else None, end=block.end if block.departs else None),
        )
        fixed = [replace(node, links={}) for node in day.fixed]
        meals = self.problem.trip.policy.meals
        anywhere = [
            Node(None, meal, meal, meals[meal].minutes, (meals[meal][:2],))
            for meal in sorted(block.meals_owed - {node.meal for node in fixed})
        ]
        for nodes in (fixed, [*fixed, *anywhere]):
            order, certain = ideal.any_order(nodes)
            if order is None and certain and (fixed or legs):
                return Clash(cut(day.fixed, legs), certain=True)
        bed = selection.lodgings[day.stay]
        return Clash(cut(day.fixed or ([] if legs else owed), legs or ((bed.place.id,) if bed else ())), certain=False)

    def _pool(self, day: _Day) -> list[Node]:
        """The day's own stops, and the best unused ones within reach of them."""
        others = [other for other in self.days if other is not day]
        taken = {node.key for other in others for node in other.order}
        today = (other for other in others if other.model.block.day == day.model.block.day)
        eaten = {node.meal for other in today for node in other.order if node.meal}
        own = [
            n
            for n in dict.fromkeys((*day.order, *day.picks))
            if n.starts and n.key not in taken and n.meal not in eaten
        ]
        return Pool(day.model, self.guide, taken, partial(self._node, day.model)).around(own, eaten)

    def _draft(self) -> Draft:
        selection, stays = self.selection, []
        for index, (city, _) in enumerate(selection.route):
            passage, bed = selection.passages[index], selection.lodgings[index]
            days = tuple(
                tuple(Stop(place=_place_id(node), meal=node.meal) for node in day.order)
                for day in self.days
                if day.stay == index
            )
            stays.append(
                Stay(
                    city=city, passage=passage.id if passage else None, lodging=bed.place.id if bed else None, days=days
                )
            )
        home = selection.passages[-1]
        return Draft(stays=tuple(stays), home=home.id if home else None)
