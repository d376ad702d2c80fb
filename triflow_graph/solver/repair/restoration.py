"""Brings a valid plan back towards its baseline, a step at a time, and keeps it valid at every step."""

from collections.abc import Sequence

from triflow_graph.domain.itinerary import ItemKind
from triflow_graph.domain.money import to_cents
from triflow_graph.domain.places import Meal
from triflow_graph.domain.rules import Visit
from triflow_graph.solver.draft import Draft, Stop, with_stay
from triflow_graph.solver.gains import hop_penalty
from triflow_graph.solver.problem import Candidate, Problem
from triflow_graph.solver.repair import moves
from triflow_graph.solver.repair.baseline import Baseline, FormerDay
from triflow_graph.solver.repair.moves import StayDay
from triflow_graph.solver.repair.naps import with_lunch_before_the_nap
from triflow_graph.solver.score import Judged, judge

_CANDIDATES = 80
_JUDGED_FOR_A_HOLE = 6


def sound(problem: Problem, draft: Draft) -> Judged | None:
    """The draft judged, if it can be walked and breaches no check."""
    try:
        plan = judge(problem, draft)
    except ValueError:
        return None
    return None if plan.breaches else plan


def _same(a: Stop, b: Stop) -> bool:
    return (a.place, a.meal) == (b.place, b.meal)


def _sights(stops: Sequence[Stop]) -> int:
    return sum(stop.meal is None for stop in stops)


class Restoration:
    """With `repaced`, each day is brought to the request's pace in place of its former number of sights."""

    def __init__(self, problem: Problem, baseline: Baseline, plan: Judged, *, repaced: bool = False) -> None:
        self.problem, self.plan, self.repaced = problem, plan, repaced
        self.lodgings = [problem.candidate(one) for one in sorted(filter(None, baseline.lodgings))]
        self.former = baseline.on_route(plan.draft.route)
        self._carry_bags_as_before()
        self.models = moves.day_models(problem, self.plan.draft)

    def _carry_bags_as_before(self) -> None:
        """Or each time on a day of arrival would move."""
        for (index, _), day in self.former.items():
            if day.arrived and day.stops:
                stay = self.plan.draft.stays[index].model_copy(update={"drops_bags": day.dropped_bags})
                self._adopt(with_stay(self.plan.draft, index, stay))

    def run(self) -> Judged:
        stays = range(len(self.plan.draft.stays))
        # First a lodging with which no day need change; failing that, one that suits the days as they end up.
        unsettled = [index for index in stays if not self._likest_bed(index, self._former_days(index))]
        known = [where for where in self.models if where in self.former]
        changed = [where for where in known if not self._restore(where)]
        # What one day gave back may be just what another needed.
        changed = [where for where in changed if not self._restore(where)]
        for where in changed:
            self._trim(where)
        for where in changed:
            self._reorder(where)
            self._put_back(where)
        if self.repaced:
            for where in known:
                self._slow_down(where)
        for where in self.models:
            self._fill(where)
        for where in known:
            self._lunch_first(where)
        for index in unsettled:
            self._likest_bed(index, self.plan.draft.stays[index].days)
        return self.plan

    def _stops(self, where: StayDay) -> list[Stop]:
        return moves.stops_on(self.plan.draft, where)

    def _take(self, where: StayDay, stops: Sequence[Stop]) -> bool:
        """Makes these the day's stops, taking them from any other day, if the plan is none the worse."""
        elsewhere = moves.without_places(self.plan.draft, {stop.place for stop in stops})
        return self._adopt(moves.with_stops(elsewhere, where, stops))

    def _adopt(self, draft: Draft) -> bool:
        sittings = [(day, stop.meal) for day, stop in draft.stops() if stop.meal]
        if len(set(sittings)) < len(sittings):
            return False
        plan = self.plan if draft == self.plan.draft else sound(self.problem, draft)
        if plan is None or len(plan.unmet) > len(self.plan.unmet):
            return False
        self.plan = plan
        return True

    def _former_days(self, index: int) -> tuple[tuple[Stop, ...], ...]:
        days = [(index, offset) for offset in range(len(self.plan.draft.stays[index].days))]
        kept = [where for where in days if where in self.models and not self._has_grown(where)]
        return tuple(tuple(self.former[where].stops if where in kept else self._stops(where)) for where in days)

    def _likest_bed(self, index: int, days: tuple[tuple[Stop, ...], ...]) -> bool:
        """In place of a lodging that had to go, the nearest in price and position that allows these days."""
        problem, draft = self.problem, self.plan.draft
        stay = draft.stays[index]
        formers = [bed for bed in self.lodgings if bed.place.city == stay.city]
        if not formers or stay.lodging is None or any(bed.place.id == stay.lodging for bed in formers):
            return True
        former, nights = formers[0], max(1, len(stay.days) - 1)
        affordable = problem.candidate(stay.lodging).cost + self._money_left() / nights

        def unlikeness(bed: Candidate) -> float:
            away = hop_penalty(problem.trip.hop(former.place, bed.place), problem.trip.policy)
            return 6 * abs(bed.cost - former.cost) / max(1, bed.cost, former.cost) + away - bed.gain / 2

        beds = [bed for bed in problem.lodgings(stay.city, nights) if bed.cost <= affordable]
        for bed in sorted(beds, key=unlikeness)[:_JUDGED_FOR_A_HOLE]:
            rearranged = with_stay(draft, index, stay.model_copy(update={"days": days}))
            if self._adopt(moves.with_lodging(rearranged, index, bed.place.id)):
                return True
        return False

    def _money_left(self) -> float:
        budget = self.problem.budget
        return float("inf") if budget is None else budget - to_cents(self.plan.itinerary.total)

    def _has_grown(self, where: StayDay) -> bool:
        """Whether the day is new, or has lost the journey that cut it short."""
        former, block = self.former.get(where), self.models[where].block
        if self.problem.trip.free_minute(block.day) > 0:
            return former is None
        return former is None or (former.arrived and not block.arrives) or (former.left and not block.departs)

    def _is_former(self, where: StayDay, stop: Stop) -> bool:
        return any(_same(stop, other) for other in self.former.get(where, FormerDay()).stops)

    def _restore(self, where: StayDay) -> bool:
        return not self._has_grown(where) and self._take(where, self.former[where].stops)

    def _trim(self, where: StayDay) -> None:
        """Drops each newcomer that the plan can do without. Holes are filled later, with more care."""
        if self._has_grown(where):
            return
        for stop in self._stops(where):
            if not self._is_former(where, stop):
                self._take(where, [other for other in self._stops(where) if other != stop])

    def _reorder(self, where: StayDay) -> None:
        """Puts the stops that stayed in their old order and at their old times, and the rest around them."""
        now, former = self._stops(where), self.former[where].stops
        order: list[Stop] | None = [stop for stop in former if any(_same(stop, other) for other in now)]
        for stop in sorted(now, key=lambda stop: stop.meal is None):
            if order is not None and not self._is_former(where, stop):
                best = moves.best_insertion(self.models[where], order, stop)
                order = best[1] if best else None
        if order is None or not self._take(where, order):
            self._take(where, [next((old for old in former if _same(old, stop)), stop) for stop in now])

    def _put_back(self, where: StayDay) -> None:
        """The best first, as there may not be room for all."""
        places = self.problem.trip.world.places
        known = [stop for stop in self.former[where].stops if stop.place in places]
        for stop in sorted(known, key=lambda stop: (stop.meal is None, -self.problem.candidate(stop.place).gain)):
            now = self._stops(where)
            if any(_same(stop, other) for other in now):
                continue
            rest = [s for s in now if s.place != stop.place and (stop.meal is None or s.meal != stop.meal)]
            # It may take the place of the newcomer that the solver chose for it.
            rivals = [s for s in rest if s.meal is None is stop.meal and not self._is_former(where, s)]
            for others in (*([s for s in rest if s != rival] for rival in rivals), rest):
                best = moves.best_insertion(self.models[where], others, stop)
                if best and self._take(where, best[1]):
                    break

    def _lunch_first(self, where: StayDay) -> None:
        taken = [meal.name for meal in self.plan.itinerary.items("meal")]
        orders = with_lunch_before_the_nap(self.models[where], self._stops(where), self.former[where].stops, taken)
        for order in orders:
            if self._take(where, order):
                return

    def _slow_down(self, where: StayDay) -> None:
        sights = [stop for stop in self._stops(where) if stop.meal is None]
        for stop in sorted(sights, key=lambda stop: self.problem.candidate(stop.place).gain):
            if not moves.within_pace(self.problem, moves.visit_minutes(self.models[where], self._stops(where))):
                self._take(where, [other for other in self._stops(where) if other != stop])

    def _fill(self, where: StayDay) -> None:
        former = self.former.get(where, FormerDay())
        roomy = self._has_grown(where) or self.repaced or former.events > len(self.models[where].events)
        for meal in self.problem.trip.policy.meals:
            day = self.models[where].block.day
            eaten = any((day, meal) == (when, stop.meal) for when, stop in self.plan.draft.stops())
            if not eaten and (meal in former.meals or self._has_grown(where)):
                self._add(where, meal, needed=meal in former.meals)
        wanted = self.problem.most_sights if roomy else former.sights - self._squeezed_out(where)
        if not roomy and wanted > 1:
            wanted = max(1, wanted - self._moved_away(where))
        while _sights(self._stops(where)) < wanted and self._add(where, None, needed=not roomy):
            pass

    def _moved_away(self, where: StayDay) -> int:
        """How many of the day's sights were asked for on another day. Whoever moves one asks for no new one."""
        trip = self.problem.trip
        visits = (rule for rule in trip.request.rules if isinstance(rule, Visit) and rule.date)
        asked = {one for rule in visits for one in rule.asks_for(trip)} & self.plan.draft.ids()
        gone = {stop.place for stop in self.former.get(where, FormerDay()).stops} - {
            s.place for s in self._stops(where)
        }
        return len(asked & gone)

    def _squeezed_out(self, where: StayDay) -> int:
        """How many of the day's sights went for lack of time. A lesser one that would fit is no gain to anyone."""
        trip, block = self.problem.trip, self.models[where].block
        former = self.former.get(where, FormerDay())
        request = trip.request
        has_own_travel = (block.arrives and request.arrival) or (block.departs and request.departure)
        if len(block.busy) <= former.events and trip.free_minute(block.day) <= 0 and not has_own_travel:
            return 0
        allowed = {candidate.place.id for candidate in self.problem.candidates(block.city, "sight")}
        lost = allowed & {stop.place for stop in former.stops} - self.plan.draft.ids()
        return sum(self.problem.is_open_on(trip.world.places[one], block.day) for one in lost)

    def _add(self, where: StayDay, meal: Meal | None, *, needed: bool) -> bool:
        """Adds the stop that fits the day best. One that is not `needed` must be worth its detour."""
        problem, model, stops = self.problem, self.models[where], self._stops(where)
        block, left = model.block, self._money_left()
        kind: ItemKind = "meal" if meal else "visit"
        used = [item.name for item in self.plan.itinerary.items(kind) if item.city == block.city]
        shelf = moves.unused(problem, block.city, "restaurant" if meal else "sight", used)
        usable = [c for c in shelf if problem.cost(c, meal) <= left and problem.starts(c.place, meal, block.day)]
        found = (moves.best_insertion(model, stops, Stop(place=c.place.id, meal=meal)) for c in usable[:_CANDIDATES])
        trials = sorted(filter(None, found), key=lambda pair: -pair[0])
        outcome = model.evaluate(model.chain(model.nodes(stops), [stop.at for stop in stops])[0])
        floor = float("-inf") if needed or outcome is None else outcome.value - moves.SHIFT_PENALTY
        return any(value > floor and self._take(where, order) for value, order in trials[:_JUDGED_FOR_A_HOLE])
