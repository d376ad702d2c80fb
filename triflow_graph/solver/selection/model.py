"""Chooses the legs, beds, meals and sights of one route together, as an integer programme.

The programme is a relaxation of the real trip: it knows that each stop fits its day alone, and the
scheduler then finds out whether they fit together. So when it has no solution, neither has the route.

Variables, all whole numbers:

- leg: 1 if a passage is taken, for each gap of the route.
- group: 1 for the group of modes that all the legs keep to.
- bed: 1 if a lodging is taken for all the nights of a stay.
- stop: 1 if a sight or a restaurant is taken from a pool. Slots with the same candidates share a pool.
- fill: how many stops a slot has. A slot is one meal, or the sights, of one day in one city.
- within pace, beyond: the parts of a day's sights that keep to the pace, and that were insisted on beyond it.
- all used: 1 only if every one of a set of scarce tables is taken, which excuses a meal that is owed.
- crowded: 1 if a long visit shares its day with another sight or a lunch, which is penalised.
- cut short: the half hours that the legs of its day take from a long visit, which are penalised.
- ill placed: 1 if a sight that was asked for is on a poor day, for one of the reasons in `must_sees.py`.
- wish: 1 if a cover that is only wished for is met.

Rows:

- Each gap has one leg, of the chosen group, and no leg arrives after the next has left.
- Each stay has one bed, for the nights that its leg leaves. A day trip does not end a stay.
- A city has the nights asked for.
- A pool gives as many stops as its slots are filled with.
- A slot is filled only as far as the legs of its day leave time, and at least as far as the policy owes.
- No name is used twice, and no meal is eaten in two cities on one day.
- Every required cover is met, and everything committed is used.
- No stop is on a day before one that must precede it.
- The cost, each capped kind of cost, and any other capped sum is within its cap.
- No cut, a set that the scheduler could not fit, is chosen whole.

The objective is the summed gain of the legs, beds, stops and wishes; or, in a search for the cheapest, minus the cost.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.long_visits import is_long
from triflow_graph.domain.outings import is_far_out
from triflow_graph.domain.places import Leg, PlaceKind, Point
from triflow_graph.solver.days.blocks import owes_meal
from triflow_graph.solver.days.meals import at_a_pinch
from triflow_graph.solver.draft import Route, first_days
from triflow_graph.solver.gains import FREE_HOUR, free_hours
from triflow_graph.solver.geography import anchors, is_mapped, penalties, places_of
from triflow_graph.solver.problem import Candidate, Problem
from triflow_graph.solver.rhythm import closing_day_penalty, hurried_meal_penalty, wrong_table_penalty
from triflow_graph.solver.routing.day_trips import is_day_trip, parts_of_stay
from triflow_graph.solver.routing.passages import Passage
from triflow_graph.solver.routing.presence import leaves_time_for_events
from triflow_graph.solver.selection.must_sees import share_out
from triflow_graph.solver.selection.picks import UNASKED_PENALTY, Brief, Selection, Slot, stop_bonus
from triflow_graph.solver.selection.program import sum_of
from triflow_graph.solver.selection.shortlist import Shortlisted, Shortlister
from triflow_graph.solver.selection.trip_rows import add_trip_wide_rows
from triflow_graph.solver.selection.variables import Variables

_TIE_BREAK = 1e-4  # among the cheapest plans, favours compact ones; too small ever to outweigh a hundredth
_SCARCE_MEAL_GAIN = 20
_CRAMPED = 8.0
_A_WHOLE_DAY, _A_LOST_HALF_HOUR = (8 * 60, 21 * 60), 0.75  # in town, for a long visit
_FULL_DAY_HOURS = 9.5
_DAY_TRIP = (10 * 60 + 30, 17 * 60 + 30)  # when the party would like to be there
_DAY_TRIP_HOUR = 2.5  # what each hour less of that loses
_MOST_OF_A_DAY = 240  # an event so long is what its day is laid out around
_LONG_AGO, _FAR_AHEAD = -3 * DAY, 99 * DAY


def select(problem: Problem, route: Route, brief: Brief) -> Selection | None:
    return _Model(problem, route, brief).solve()


class _Model(Variables):
    def __init__(self, problem: Problem, route: Route, brief: Brief) -> None:
        super().__init__(problem, route, brief)
        self.trip, self.guide, self.days = problem.trip, brief.guide, first_days(route)
        self.shortlist = Shortlister(problem, brief.required, brief.guide, exhaustive=brief.exhaustive)
        # In a search for the least cost, distance matters only if rides are paid for.
        self.by_distance = not self.guide.cheapest or self.trip.policy.local_fares
        self.shelves: dict[tuple[str, str], list[Candidate]] = {}
        self.shortlists: dict[Slot, list[Shortlisted]] = {}
        self.members: dict[Slot, dict[int, Candidate]] = {}
        self.days_differ = bool(
            problem.orders
            or any(cap.daily for cap in problem.cost_caps)
            or any(cover.dates or cover.meal for cover in problem.covers)
        )
        self.quotas: dict[tuple[int, int], int] = {}
        self.legs = [self._add_legs(position) for position in range(len(route) + 1)]
        self._link_legs()
        for index in range(len(route)):
            self._add_stay(index)
        add_trip_wide_rows(self)

    def _variable(self, gain: float, cost: int, ids: Iterable[str]) -> int:
        variable = self.program.variable(
            gain * _TIE_BREAK * self.by_distance - cost if self.guide.cheapest else gain - cost * 1e-8
        )
        self.costs[variable] = cost
        for one in ids:
            self.uses[one].append(variable)
        return variable

    def _add_legs(self, position: int) -> dict[int, Passage] | None:
        cities = [self.trip.request.origin, *(city for city, _ in self.route), self.trip.request.finish]
        origin, destination = cities[position : position + 2]
        if origin is None or destination is None:
            return None
        legs, prefer = {}, self.guide.prefer
        passages = self.problem.passages(origin, destination, self.days[position])
        if self.trip.facts:
            passages = [p for p in passages if leaves_time_for_events(self.trip, self.route, position, p)]
        if is_day_trip(self.route, position - 1):
            passages = [passage for passage in passages if not passage.nights_on_board]
        for passage in self.shortlist.passages(passages):
            gain = passage.gain + self._time_gain(position, passage)
            gain += sum(prefer.get(one, 0) for one in passage.ids)
            legs[self._variable(gain, passage.cost, passage.ids)] = passage
        self.program.require(sum_of(legs), 1, 1)
        return legs

    def _time_gain(self, position: int, passage: Passage) -> float:
        """For time in town beyond what the slots count: a later train is still a longer day."""
        if is_day_trip(self.route, position):
            return -_DAY_TRIP_HOUR * max(0, passage.ready - _DAY_TRIP[0]) / 60
        if is_day_trip(self.route, position - 1):
            return -_DAY_TRIP_HOUR * max(0, _DAY_TRIP[1] - passage.due) / 60
        hours = (position > 0) * free_hours(0, passage.due)
        return 0.2 * FREE_HOUR * (hours + (position < len(self.route)) * free_hours(passage.ready, DAY))

    def _link_legs(self) -> None:
        present = [legs for legs in self.legs if legs]
        if len(self.problem.mode_groups) > 1 and len(present) > 1:
            groups = {self.program.variable(): group for group in self.problem.mode_groups}
            self.program.require(sum_of(groups), 1, 1)
            for legs in present:
                for variable, group in groups.items():
                    within = [(leg, 1.0) for leg, passage in legs.items() if passage.modes <= group]
                    self.program.require([*within, (variable, -1)], low=0)
        for index, (_, nights) in enumerate(self.route):
            outbound = self.legs[index + 1] or {}
            for variable, passage in (self.legs[index] or {}).items():
                missed = [
                    (other, 1.0) for other, onward in outbound.items() if passage.ready > nights * DAY + onward.due
                ]
                if missed:
                    self.program.require([(variable, 1), *missed], high=1)

    def _free_times(self, index: int, day: int) -> tuple[dict[int | None, int], dict[int | None, int]]:
        """By leg variable, when the party is ready and due on that day. None stands for no leg."""
        trip, first, last = self.trip, self.days[index], self.days[index + 1]
        inbound, outbound = self.legs[index], self.legs[index + 1]
        own_ready, own_due = (minute - day * DAY for minute in trip.own_hours)
        # The allowances for getting to a terminal are left out, since the real way may be shorter.
        access = trip.policy.access_minutes
        ready: dict[int | None, int] = {None: own_ready - access.get("flight", 0) if index == 0 else _LONG_AGO}
        due: dict[int | None, int] = {None: own_due + access.get("flight", 0)}
        if inbound is not None:
            ready = {v: p.ready - (day - first) * DAY - self._slack(p.legs[-1], "end") for v, p in inbound.items()}
        if outbound is not None:
            due = {v: p.due + (last - day) * DAY + self._slack(p.legs[0], "start") for v, p in outbound.items()}
        return ready, due

    def _slack(self, leg: Leg, side: Literal["start", "end"]) -> int:
        terminal = leg.start if side == "start" else leg.end
        placed = terminal is not None and terminal.lat is not None
        return self.trip.policy.access_minutes.get(leg.mode, 0) if placed and self.brief.exhaustive else 0

    def _gate(self, variable: int, allowed: dict[int | None, int], most: int = 1) -> None:
        """Holds `variable` to what the chosen leg allows."""
        if any(amount < most for amount in allowed.values()):
            row = [(leg, -float(amount)) for leg, amount in allowed.items() if leg is not None]
            self.program.require([(variable, 1), *row], high=allowed.get(None, 0))

    def _add_stay(self, index: int) -> None:
        problem, (city, nights) = self.problem, self.route[index]
        days = range(self.days[index], self.days[index + 1] + 1)
        times = {day: self._free_times(index, day) for day in days}
        hours = {
            day: free_hours(min(ready.values(), default=DAY), max(due.values(), default=0))
            for day, (ready, due) in times.items()
        }
        # With few sights for many days, every day gets its share.
        supply = sum(candidate.gain > 0.1 for candidate in problem.leading(city, "sight"))
        share = -(-supply * _FULL_DAY_HOURS // max(1.0, sum(min(h, _FULL_DAY_HOURS) for h in hours.values())))
        most = max(1, self.trip.policy.sights_owed, min(problem.most_sights, int(share)))
        self.quotas |= {(index, day): most for day in days}

        centres: dict[int, Point] = {}
        if self.by_distance and is_mapped(problem, city):
            beds = (c.place for c in problem.candidates(city, "lodging"))
            base = next((p for p in beds if p.id in self.brief.required or p.id in self.trip.requested), None)
            centres = anchors(problem, city, {day: _quota(hours[day], most) for day in days}, self.guide, base)
        venues = [(day, busy, busy.place_in(city)) for day in days for busy in self.trip.busy(day)]
        located = [(day, busy, place) for day, busy, place in venues if place and place.lat is not None]
        centres |= {day: place for day, busy, place in located if busy.end - busy.start >= _MOST_OF_A_DAY}
        near = [centres[day] for day in centres if hours[day] > 2] or [*centres.values()]
        lead = parts_of_stay(self.route, index)[0]
        self.beds.append(self._add_beds(index, near + [p for *_, p in located]) if lead == index else self.beds[lead])
        for day in days:
            self._add_sights(Slot(index, day, None), times[day], centres.get(day), most * (nights + 1))
            for meal in self.trip.policy.meals:
                self._add_meal(Slot(index, day, meal), times[day], centres.get(day))
            self._keep_long_visits_whole(Slot(index, day, None))
            self._make_time_for_long_visits(Slot(index, day, None), times[day])
        share_out(self, {day: self._needed_sights(Slot(index, day, None)) for day in days}, times)

    def _needed_sights(self, slot: Slot) -> dict[int, Candidate]:
        """On the slot's day."""
        return {v: c for v, c in self.members[slot._replace(meal=None)].items() if self.shortlist.is_needed(c)}

    def _long_visits(self, slot: Slot) -> list[int]:
        return [variable for variable, sight in self._needed_sights(slot).items() if self._is_long(slot, sight)]

    def _keep_long_visits_whole(self, slot: Slot) -> None:
        """Another sight, or a lunch at a table, is better on a day that no long visit takes up."""
        for visit in self._long_visits(slot):
            rivals = [*self._needed_sights(slot), self.fills.get(slot._replace(meal="lunch"))]
            for rival in (one for one in rivals if one is not None and one != visit):
                crowded = self.program.variable(0 if self.guide.cheapest else -_CRAMPED)
                self.program.require([(visit, 1), (rival, 1), (crowded, -1)], high=1)

    def _make_time_for_long_visits(
        self, slot: Slot, times: tuple[dict[int | None, int], dict[int | None, int]]
    ) -> None:
        """One that shares its day with a journey calls for an early leg in, or a late one out."""
        if self.guide.cheapest or not self._is_leg_day(slot):
            return
        (ready, due), (first, last), most = times, _A_WHOLE_DAY, 2 * DAY // 30
        for visit in self._long_visits(slot):
            lost = [(leg, minute - first) for leg, minute in ready.items()]
            lost += [(leg, last - minute) for leg, minute in due.items()]
            row = [(leg, min(minutes, DAY) // 30) for leg, minutes in lost if leg is not None and minutes > 0]
            cut_short = self.program.variable(-_A_LOST_HALF_HOUR, most)
            self.program.require([*row, (visit, most), (cut_short, -1)], high=most)

    def _add_beds(self, index: int, centres: Sequence[Point]) -> dict[int, Candidate]:
        city, inbound = self.route[index][0], self.legs[index]
        span = sum(self.route[part][1] for part in parts_of_stay(self.route, index))
        beds: dict[int, Candidate] = {}
        for lost in sorted({passage.nights_on_board for passage in inbound.values()} if inbound else {0}):
            nights = span - lost
            arrivals = [(v, -1.0) for v, passage in (inbound or {}).items() if passage.nights_on_board == lost]
            if nights == 0:
                continue
            shelf = self.problem.lodgings(city, nights) if nights > 0 else []
            gains = [nights * c.gain + self.guide.prefer.get(c.place.id, 0) for c in shelf]
            if centres and shelf:
                away = penalties(self.problem, centres, places_of(shelf)).mean(axis=0)
                gains = [gain - 2 * nights * float(penalty) for gain, penalty in zip(gains, away, strict=True)]
            chosen = {
                self._variable(gain, nights * candidate.cost, (candidate.place.id,)): candidate
                for candidate, gain in self.shortlist.lodgings(shelf, gains)
            }
            self.program.require([*sum_of(chosen), *arrivals], *[0 if inbound else 1] * 2)
            self.nights[city] += [(variable, nights) for variable in chosen]
            beds |= chosen
        return beds

    def _shelf(self, city: str, kind: PlaceKind) -> list[Candidate]:
        """An exhaustive search sees every candidate, so trimming here never costs a proof."""
        if self.brief.exhaustive:
            return self.problem.candidates(city, kind)
        named = {*self.brief.required, *self.guide.prefer, *self.guide.placed}
        handy, longer = self.problem.handy(city, kind), self.problem.leading(city, kind, named)
        if not named or handy is longer:
            return handy
        if (city, kind) not in self.shelves:
            self.shelves[city, kind] = list(dict.fromkeys([*handy, *(c for c in longer if c.place.id in named)]))
        return self.shelves[city, kind]

    def _shortlisted(self, slot: Slot, centre: Point | None, needed: int, window: tuple[int, int]) -> list[Shortlisted]:
        problem, guide, city = self.problem, self.guide, self.route[slot.stay][0]
        shelf = self._shelf(city, "restaurant" if slot.meal else "sight")
        gains = [c.gain for c in shelf]
        if guide.prefer or guide.placed or guide.sparing:
            gains = [c.gain + stop_bonus(guide, c.place.id, slot.day, slot.meal) for c in shelf]
        if not slot.meal:
            gains = [gain - self._wrong_day(slot, c) for c, gain in zip(shelf, gains, strict=True)]
        elif slot.meal in self.trip.on_request:
            gains = [g - wrong_table_penalty(self.trip, c.place, slot.meal) for c, g in zip(shelf, gains, strict=True)]
        elif self.trip.busy(slot.day):
            losses = (hurried_meal_penalty(self.trip, c.place, slot.meal, slot.day) for c in shelf)
            gains = [gain - loss for gain, loss in zip(gains, losses, strict=True)]
        if centre and shelf:
            gains = list(gains - (1.5 if slot.meal else 1.3) * penalties(problem, [centre], places_of(shelf))[0])

        def fits(candidate: Candidate) -> bool:
            starts = problem.starts(candidate.place, slot.meal, slot.day)
            latest = window[1] - problem.minutes(candidate.place, slot.meal, slot.day)
            return any(max(low, window[0]) <= min(high, latest) for low, high in starts)

        return self.shortlist.stops(shelf, gains, needed, fits)

    def _is_long(self, slot: Slot, sight: Candidate) -> bool:
        return is_long(self.trip, self.problem.minutes(sight.place, None, slot.day))

    def _wrong_day(self, slot: Slot, sight: Candidate) -> float:
        """What a sight loses on a day when it may be shut, or when a journey would cut into it."""
        is_cramped = self.shortlist.is_needed(sight) and self._is_leg_day(slot)
        is_cramped = is_cramped and (self._is_long(slot, sight) or is_far_out(self.trip, sight.place))
        return closing_day_penalty(self.trip, sight.place, slot.day) + _CRAMPED * is_cramped

    def _pool(self, slot: Slot, centre: Point | None, needed: int, window: tuple[int, int]) -> dict[int, Candidate]:
        is_like_other_days = slot.meal and not (centre or self.guide.placed or self.problem.days_have_own_hours)
        alike = slot._replace(day=-1) if is_like_other_days else slot
        if alike not in self.shortlists:
            self.shortlists[alike] = self._shortlisted(slot, centre, needed, window)
        chosen = self.shortlists[alike]
        apart = (
            self.brief.cuts
            or self.days_differ
            or (slot.meal is None and any(self.shortlist.is_needed(c) for c, _ in chosen))
        )
        priced_as = slot.meal if self.trip.is_light(slot.meal) else slot.meal is None
        key = slot if apart else (slot.stay, priced_as, tuple(chosen))
        if key not in self.pools:
            members = {self._variable(gain, self.problem.cost(c, slot.meal), (c.place.id,)): c for c, gain in chosen}
            for variable, candidate in members.items():
                self.by_key[candidate.key].append(variable)
            self.pools[key] = [], members
        self.pools[key][0].append(slot)
        self.members[slot] = self.pools[key][1]
        return self.members[slot]

    def _is_leg_day(self, slot: Slot) -> bool:
        arrives = self.legs[slot.stay] is not None and slot.day == self.days[slot.stay]
        return arrives or (self.legs[slot.stay + 1] is not None and slot.day == self.days[slot.stay + 1])

    def _add_sights(
        self, slot: Slot, times: tuple[dict[int | None, int], dict[int | None, int]], centre: Point | None, needed: int
    ) -> None:
        (ready, due), most = times, self.quotas[slot.stay, slot.day]
        window = min(ready.values(), default=DAY), max(due.values(), default=0)
        members = self._pool(slot, centre, needed, window)
        owed = self.trip.sights_owed(slot.day) if self.problem.has_quota and not self._is_leg_day(slot) else 0
        insisted = {variable: c for variable, c in members.items() if self.shortlist.is_needed(c)}
        # What the traveller insists on may go beyond the pace, at a price.
        count = self.fills[slot] = self.program.variable(most=most + len(insisted))
        self.program.require([(count, 1)], low=owed)
        within_pace = self.program.variable(most=most)
        beyond = self.program.variable(0 if self.guide.cheapest else -UNASKED_PENALTY, len(insisted))
        self.program.require([(count, 1), (within_pace, -1), (beyond, -1)], 0, 0)
        if insisted:
            self.program.require([(beyond, 1), *((variable, -1) for variable in insisted)], high=0)
        self._gate(within_pace, {v: max(owed, _quota(free_hours(t, window[1]), most)) for v, t in ready.items()}, most)
        self._gate(within_pace, {v: max(owed, _quota(free_hours(window[0], t), most)) for v, t in due.items()}, most)
        lengths = {v: self.problem.minutes(c.place, None, slot.day) for v, c in insisted.items()}
        for variable, candidate in insisted.items():
            starts = self.problem.starts(candidate.place, None, slot.day)
            self._gate(variable, {v: t <= starts[-1][1] for v, t in ready.items()})
            self._gate(variable, {v: t >= starts[0][0] + lengths[variable] for v, t in due.items()})
        sets_out, back = self.trip.widest_bounds
        self.program.require(lengths.items(), high=max(0, min(back, window[1]) - max(sets_out, window[0])))

    def _add_meal(
        self, slot: Slot, times: tuple[dict[int | None, int], dict[int | None, int]], centre: Point | None
    ) -> None:
        (ready, due), trip, meal = times, self.trip, slot.meal or "lunch"
        if (time := trip.meal_time(meal, slot.day)) is None:
            return
        earliest, latest, minutes = at_a_pinch(trip, meal, slot.day) or time
        needed = len(trip.policy.meals) * (self.route[slot.stay][1] + 1)
        members = self._pool(slot, centre, needed, (_LONG_AGO, _FAR_AHEAD))
        filled = self.fills[slot] = self.program.variable()
        self._gate(filled, {variable: minute <= latest for variable, minute in ready.items()})
        self._gate(filled, {variable: minute >= earliest + minutes for variable, minute in due.items()})

        leg_day = self._is_leg_day(slot)
        if not self.problem.has_quota or not owes_meal(trip, meal, slot.day, leg_day, _LONG_AGO, _FAR_AHEAD):
            return
        # The meal is owed if the leg in and the leg out both leave the party in town for it.
        row, low = [(filled, 1.0)], 1.0
        if meal == "lunch":  # it may be had during a long visit
            row += sum_of(self._long_visits(slot))
        first, last = self.days[slot.stay] * DAY, self.days[slot.stay + 1] * DAY
        for legs, inbound in ((self.legs[slot.stay], True), (self.legs[slot.stay + 1], False)):
            for variable, passage in (legs or {}).items():
                spell = (first + passage.ready, _FAR_AHEAD) if inbound else (_LONG_AGO, last + passage.due)
                if not owes_meal(trip, meal, slot.day, leg_day, *spell):
                    row.append((variable, 1))
        keys = frozenset(candidate.key for candidate in members.values())
        # A shortlist may be short where the city is not. If it will not do, the exhaustive search follows.
        is_trimmed = self.shortlist.trims(self._shelf(self.route[slot.stay][0], "restaurant"))
        if trip.policy.full_days_only or len(keys) >= needed or is_trimmed:
            self.program.require(row, low=low)
        else:  # tables are scarce: the meal may go without only when each is used for another
            if keys not in self.all_used:
                self.all_used[keys] = self.program.variable()
            self.program.require([*row, (self.all_used[keys], 1)], low=low)
            if self.guide.sparing:  # else it pays to move a table to one meal, so as to excuse another
                self.program.require([(filled, 1), (self.program.variable(_SCARCE_MEAL_GAIN), -1)], low=0)

    def solve(self) -> Selection | None:
        values = self.program.solve(exact=self.guide.cheapest)
        if values is None:
            return None
        picks: dict[Slot, list[Candidate]] = {}
        for slots, members in self.pools.values():
            chosen = [candidate for variable, candidate in members.items() if values[variable]]
            # What the plan cannot do without goes to full days, which have the most room for it.
            chosen.sort(key=lambda candidate: not self.shortlist.is_needed(candidate))
            for slot in sorted(slots, key=self._is_leg_day):
                count = values[self.fills[slot]]
                picks[slot], chosen = chosen[:count], chosen[count:]
        passages = [next(p for v, p in legs.items() if values[v]) if legs else None for legs in self.legs]
        lodgings = [next((c for v, c in beds.items() if values[v]), None) for beds in self.beds]
        return Selection(self.route, passages, lodgings, picks, self.quotas)


def _quota(hours: float, most: int) -> int:
    """Sights that fit in part of a day."""
    return min(most, int(most * hours / _FULL_DAY_HOURS + 0.4))
