"""Repairs an itinerary in place, one stop at a time, whoever made it and however much it leaves out.

Each step is the mildest that lessens a breach and worsens none: more time, another time, another day,
another place, and only then no stop at all. What is not at fault stays, though it may start later.
"""

from collections.abc import Callable, Iterator
from itertools import islice

from triflow_graph.constraints.base import Constraint
from triflow_graph.constraints.spatial import first_city
from triflow_graph.domain.itinerary import Check, Day, Item, ItemKind, Itinerary, PartOfDay
from triflow_graph.domain.money import to_cents
from triflow_graph.domain.openings import stop_minutes
from triflow_graph.domain.places import Place, PlaceKind
from triflow_graph.domain.rules.base import Remedy
from triflow_graph.solver.days.render import place_item
from triflow_graph.solver.gains import hop_penalty
from triflow_graph.solver.problem import Candidate, Problem
from triflow_graph.solver.repair import moves
from triflow_graph.solver.repair.rerouting import with_other_journeys
from triflow_graph.solver.repair.slots import DaySlots
from triflow_graph.text.names import fold

Days = list[list[Item]]
ItemAt = tuple[int, int]  # a day, and a position in it

_MOST_CHECKS = 2_500
_MOST_ITEMS_CHECKED = 60_000  # over all of the checks, which bounds the work on a long plan
_MOST_AT_FAULT = 40  # beyond this, little of the plan would be left to keep
_STAND_INS = 25
_TIMES_TRIED = 6
_HIGHLIGHT = 0.5  # prominence
_PARTS: tuple[PartOfDay, ...] = ("morning", "afternoon", "evening")
_ROW_KINDS: dict[ItemKind, PlaceKind] = {"visit": "sight", "meal": "restaurant", "stay": "lodging"}


def mend(problem: Problem, itinerary: Itinerary) -> Itinerary | None:
    """The itinerary with no breach left. None if that takes more than changes to single stops."""
    stops = [[item for item in day.items if item.kind != "transfer"] for day in itinerary.days]
    mended = _Mending(problem, _with_days(itinerary, stops)).run()
    if mended is None:
        return None
    # The ways between a day's stops hold only while those are as they were.
    days = zip(itinerary.days, stops, mended.days, strict=True)
    return _with_days(itinerary, [list(old.items if list(new.items) == kept else new.items) for old, kept, new in days])


def _with_days(itinerary: Itinerary, days: Days) -> Itinerary:
    dated = zip(itinerary.days, days, strict=True)
    return Itinerary.of((Day(date=day.date, items=tuple(items)) for day, items in dated), itinerary.currency)


def _in_the_slot_of(slot: Item, item: Item) -> Item:
    """The item at the other's time. It keeps its own length."""
    start = slot.start
    end = start + (item.end - item.start) if start and item.start and item.end else None
    return item.model_copy(update={"start": start, "end": end, "part": slot.part, "why": slot.why})


def _slot_kind(item: Item) -> tuple[str, str | None, bool]:
    """Two stops can change places only if this is the same, or one would lose its clock time."""
    return item.kind, item.meal, item.start is None


def _sizes(checks: tuple[Check, ...]) -> dict[str, float]:
    return {check.rule: check.amount or 1 for check in checks if check.breached}


class _Mending:
    def __init__(self, problem: Problem, itinerary: Itinerary) -> None:
        self.problem, self.trip, self.plan = problem, problem.trip, itinerary
        self.checks, self.dates = problem.check(itinerary), [day.date for day in itinerary.days]
        self.checks_left = min(_MOST_CHECKS, _MOST_ITEMS_CHECKED // (1 + len(list(itinerary.items()))))

    @property
    def days(self) -> Days:
        return [list(day.items) for day in self.plan.days]

    def run(self) -> Itinerary | None:
        if any(rule.remedy == "replan" for rule, _ in self._broken()) or len(self._at_fault()) > _MOST_AT_FAULT:
            return None
        hurried = self._sources_at_fault()
        while _sizes(self.checks):
            if not any(map(self._take, self._trials())):
                return None
        for day in range(len(self.dates)):  # what only just passes now is still owed a fair time
            self._take(self._with_room_for(hurried, day), must_gain=False)
        return self._with_its_hours()

    def _trials(self) -> Iterator[Days]:
        """The mildest first."""
        keeping = (self._spread, self._rescheduled, self._fitted_in)
        for step in (*keeping, self._replaced, self._covering, self._cheaper, self._removed):
            yield from islice(step(), max(0, self.checks_left))

    def _with_its_hours(self) -> Itinerary:
        """A stop that has moved shows the hours of its new day."""
        places = self.trip.world.places

        def refreshed(item: Item) -> Item:
            if item.start is None or item.source is None or item.source not in places:
                return item
            fresh = place_item(self.trip, places[item.source], kind=item.kind, start=item.start)
            return item.model_copy(update={"hours": fresh.hours})

        return _with_days(self.plan, [list(map(refreshed, day)) for day in self.days])

    def _take(self, days: Days, *, must_gain: bool = True) -> bool:
        if days == self.days:
            return False
        self.checks_left -= 1
        plan = _with_days(self.plan, days)
        checks = self.problem.check(plan)
        before, after = _sizes(self.checks), _sizes(checks)
        if (must_gain and after == before) or any(size > before.get(rule, 0) for rule, size in after.items()):
            return False
        self.plan, self.checks = plan, checks
        return True

    def _positions(self, wanted: Callable[[Item], bool]) -> list[ItemAt]:
        """The last first, so that of two visits to one place the earlier stays."""
        return [(d, n) for d, day in enumerate(self.days) for n, item in enumerate(day) if wanted(item)][::-1]

    def _broken(self) -> list[tuple[Constraint, Check]]:
        rules = ((self.problem.rule_behind(check), check) for check in self.checks if check.breached)
        return [(rule, check) for rule, check in rules if rule]

    def _at_fault(self, remedy: Remedy | None = None) -> list[ItemAt]:
        broken = [(rule, check) for rule, check in self._broken() if remedy in (None, rule.remedy)]
        return self._positions(lambda item: any(rule.blames(item, check) for rule, check in broken))

    def _sources_at_fault(self) -> set[str | None]:
        days = self.days
        return {days[day][position].source for day, position in self._at_fault("retime")}

    def _prominence(self, at: ItemAt) -> float:
        place = self.trip.world.places.get(self.plan.days[at[0]].items[at[1]].source or "")
        return (place.prominence or 0) if place else 0

    def _expendable(self) -> list[ItemAt]:
        """The stops at fault, the least of them first."""
        return sorted(self._at_fault(), key=self._prominence)

    def _with_room_for(self, sources: set[str | None], day: int) -> Days:
        days = self.days
        days[day] = DaySlots(self.trip, self.dates[day]).spread(days[day], sources)
        return days

    def _spread(self) -> Iterator[Days]:
        sources = self._sources_at_fault()
        return (self._with_room_for(sources, day) for day in range(len(self.dates)))

    def _overspent(self) -> int:
        budget = self.problem.budget
        return 0 if budget is None else max(0, to_cents(self.plan.total) - budget)

    def _city(self, at: ItemAt) -> str | None:
        days, here = self.days, first_city(self.plan)
        passed = [item for day in (*days[: at[0]], days[at[0]][: at[1]]) for item in day]
        if not any(self.plan.items("leg")):
            return next(iter(self.trip.request.destinations), here)
        return next((item.destination for item in reversed(passed) if item.kind == "leg"), here)

    def _with(self, days: Days, day: int, item: Item, position: int | None = None) -> Iterator[Days]:
        slots = DaySlots(self.trip, self.dates[day])
        ways = sorted(slots.placements(item, days[day], position), key=lambda way: way[0])
        return ([*days[:day], items, *days[day + 1 :]] for _, items in ways[:_TIMES_TRIED])

    def _without(self, *positions: ItemAt) -> Days:
        return [[item for n, item in enumerate(day) if (d, n) not in positions] for d, day in enumerate(self.days)]

    def _rescheduled(self) -> Iterator[Days]:
        positions = self._movable()
        for at in positions:
            yield from self._at_another_time(at)
        for at in positions:
            yield from self._on_another_day(at)

    def _movable(self) -> list[ItemAt]:
        days = self.days
        return [
            (d, n) for d, n in self._at_fault("retime") if days[d][n].kind in ("visit", "meal") and days[d][n].source
        ]

    def _fitted_in(self) -> Iterator[Days]:
        """A highlight goes into a day that is already full, or takes a lesser sight's place, before it is lost."""
        days = self.days
        highlights = [at for at in self._movable() if self._prominence(at) >= _HIGHLIGHT]
        lesser = sorted(self._positions(lambda one: one.kind == "visit" and bool(one.source)), key=self._prominence)
        for at in highlights:
            for other in range(len(days)):
                if other != at[0] and days[at[0]][at[1]].meal is None:
                    yield from self._with(self._without(at), other, days[at[0]][at[1]])
        for at in highlights:
            for out in lesser:
                item, is_less = days[at[0]][at[1]], self._prominence(out) < self._prominence(at)
                if is_less and item.kind == "visit" and not days[out[0]][out[1]].pinned:
                    yield from self._with(self._without(at, out), out[0], item)

    def _at_another_time(self, at: ItemAt) -> Iterator[Days]:
        item, rest = self.days[at[0]][at[1]], self._without(at)
        if item.start:
            yield from self._with(rest, at[0], item)
        if item.part in _PARTS:
            for part in _PARTS:
                yield from self._with(rest, at[0], item.model_copy(update={"part": part, "why": part.capitalize()}))

    def _on_another_day(self, at: ItemAt) -> Iterator[Days]:
        """Added to a day that has room, or else in exchange for a like stop. The nearest planned days come first."""
        days, rest = self.days, self._without(at)
        item = days[at[0]][at[1]]
        others = sorted(set(range(len(days))) - {at[0]}, key=lambda other: (not days[other], abs(other - at[0])))
        for other in others:
            if item.meal is None and moves.within_pace(self.problem, self._visit_minutes([*days[other], item])):
                yield from self._with(rest, other, item)
        for other in others:
            for n, partner in enumerate(days[other]):
                if _slot_kind(partner) == _slot_kind(item) and partner.source and not partner.pinned:
                    yield from self._swapped(at, (other, n))

    def _visit_minutes(self, items: list[Item]) -> list[int]:
        """A place that the data lacks counts as a whole sight."""
        places = (self.trip.world.places.get(item.source or "") for item in items if item.kind == "visit")
        return [stop_minutes(self.trip, place, None) if place else 60 for place in places]

    def _swapped(self, a: ItemAt, b: ItemAt) -> Iterator[Days]:
        first, second = (self.days[day][position] for day, position in (a, b))
        there, here = _in_the_slot_of(second, first), _in_the_slot_of(first, second)
        for days in islice(self._with(self._without(a, b), a[0], here, a[1]), 1):
            yield from islice(self._with(days, b[0], there, b[1]), 2)

    def _in_place_of(self, item: Item, place: Place) -> Item:
        slot = {"start": item.start, "end": item.end, "part": item.part, "why": item.part and item.part.capitalize()}
        return place_item(self.trip, place, kind=item.kind, meal=item.meal, **slot)

    def _replaced(self) -> Iterator[Days]:
        for at in self._expendable():
            if self.days[at[0]][at[1]].kind == "leg":
                yield from self._other_legs(at)
            else:
                trials = (days for candidate in self._stand_ins(at) for days in self._put(at, candidate.place))
                yield from islice(trials, _STAND_INS)

    def _other_legs(self, at: ItemAt) -> Iterator[Days]:
        if self.dates == self.trip.dates:
            yield from islice(with_other_journeys(self.problem, self.plan, self.days[at[0]][at[1]]), _STAND_INS)

    def _stand_ins(self, at: ItemAt) -> list[Candidate]:
        """Unused places of the same kind, the best and nearest first."""
        day, city, trip = self.days[at[0]], self._city(at), self.trip
        item, places = day[at[1]], trip.world.places
        if city not in trip.world.cities or city is None or item.kind not in _ROW_KINDS:
            return []
        used = [other.name for other in self.plan.items("visit", "meal") if other.city == city]
        beside = day if item.kind == "stay" else [*day[max(0, at[1] - 1) : at[1]], *day[at[1] + 1 : at[1] + 2]]
        near = [places[other.source] for other in beside if other.source in places and other.source and other != item]
        old = places.get(item.source or "")
        words = {*fold(item.name).split(), *([old.category] if old else [])}

        def worth(candidate: Candidate) -> float:
            place = candidate.place
            detour = sum(hop_penalty(trip.hop(point, place), trip.policy) for point in near) / max(1, len(near) / 2)
            return candidate.gain - detour + 0.5 * (place.category in words) + 0.5 * (place.hours is not None)

        shelf = moves.unused(self.problem, city, _ROW_KINDS[item.kind], used)
        return sorted(shelf[:2000], key=worth, reverse=True)

    def _put(self, at: ItemAt, place: Place) -> Iterator[Days]:
        """The plan with the place at that at; a lodging, for all of its nights."""
        old = self.days[at[0]][at[1]]
        new = self._in_place_of(old, place)
        if old.kind == "stay":
            yield [
                [new if (i.kind, i.name, i.city) == ("stay", old.name, old.city) else i for i in d] for d in self.days
            ]
        else:
            yield from islice(self._with(self._without(at), at[0], new, at[1]), 1)

    def _covering(self) -> Iterator[Days]:
        """Brings in what the request insists on, in place of something that it does not."""
        held, places = {item.source for item in self.plan.items()}, self.trip.world.places
        for cover in self.problem.covers:
            members = [places[one] for one in sorted(cover.ids) if one in places]
            for place in members[:_STAND_INS] if cover.required and held.isdisjoint(cover.ids) else ():
                stops, days = self._positions(lambda item: item.kind in _ROW_KINDS), self.days
                positions = [(d, n) for d, n in stops if _ROW_KINDS[days[d][n].kind] == place.kind]
                positions = [at for at in positions if self._city(at) == place.city]
                for day, position in positions if place.kind == "sight" else ():
                    yield from self._with(self.days, day, self._in_place_of(self.days[day][position], place))
                for at in positions:
                    if days[at[0]][at[1]].source:  # one that the data lacks may be the heart of the trip
                        yield from self._put(at, place)

    def _dearest(self) -> list[ItemAt]:
        if not self._overspent():
            return []
        positions = self._positions(lambda item: item.kind != "leg" and bool(item.cost))
        return sorted(positions, key=lambda at: -self._spent_on(at))

    def _nights(self, at: ItemAt) -> int:
        item = self.days[at[0]][at[1]]
        return sum(other.source == item.source for other in self.plan.items("stay")) if item.kind == "stay" else 1

    def _spent_on(self, at: ItemAt) -> int:
        return int((self.days[at[0]][at[1]].cost or 0) * 100) * self._nights(at)

    def _cheaper(self) -> Iterator[Days]:
        """One change that saves enough, if there is one; else the largest saving."""
        over = self._overspent()
        options = []
        for at in self._dearest():
            spent, nights = self._spent_on(at), self._nights(at)
            meal = self.days[at[0]][at[1]].meal
            savings = ((spent - nights * self.problem.cost(c, meal), c.place) for c in self._stand_ins(at))
            options += [(min(saving, over), at, place) for saving, place in savings if saving > 0]
        for _, at, place in sorted(options, key=lambda option: -option[0])[: 8 * _STAND_INS]:
            yield from self._put(at, place)

    def _removed(self) -> Iterator[Days]:
        days = self.days
        for day, position in (*self._expendable(), *self._dearest()):
            if days[day][position].kind in ("visit", "meal"):
                yield self._without((day, position))
