"""Narrows one revision's search to the plans that will do, and leaves the request as it is."""

import datetime as dt
import math
from collections.abc import Iterator

from triflow_graph.constraints.base import Constraint, Fault
from triflow_graph.domain.clock import minute_of
from triflow_graph.domain.hours import Windows
from triflow_graph.domain.itinerary import Check, Day, Itinerary
from triflow_graph.domain.places import Place
from triflow_graph.domain.steering import Leaning
from triflow_graph.domain.terms import Cover, Filter, LegFilter, Term, TimeWindow
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.draft import Failure
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.repair.nearby import Earlier, stay_close
from triflow_graph.solver.repair.restoration import sound
from triflow_graph.solver.score import Judged


def nearest(problem: Problem, earlier: Earlier, leaning: Leaning) -> Judged | Failure:
    """The plan nearest to the earlier one that suits the leaning, as `problem` itself judges it."""
    if leaning.swapped:
        earlier = earlier._replace(itinerary=_with_days_swapped(earlier.itinerary, *leaning.swapped))
    if gone := {*leaning.vacated, *_lesser_sights(earlier.itinerary, leaning.lightened, problem)}:
        earlier = earlier._replace(itinerary=_without_visits(earlier.itinerary, gone))
    if not (leaning.passed_over or leaning.held or leaning.kept or leaning.leaving):
        return stay_close(problem, *earlier, keeps_lengths=True)
    narrowed = Problem(problem.trip, (*problem.extra, _Leaning(leaning)), problem.ratings, seed=problem.seed)
    plan = stay_close(narrowed, *earlier, keeps_lengths=True)
    if isinstance(plan, Failure):
        return plan
    return sound(problem, plan.draft) or Failure("search_limit", "The nearest plan found does not pass its checks.")


def _with_days_swapped(plan: Itinerary, first: dt.date, second: dt.date) -> Itinerary:
    """The visits and meals change days. Legs, nights and events stay."""
    stops = {day.date: [item for item in day.items if item.kind in ("visit", "meal")] for day in plan.days}
    other = {first: second, second: first}

    def swapped(day: Day) -> Day:
        staying = [item for item in day.items if item not in stops[day.date]]
        at = day.items.index(stops[day.date][0]) if stops[day.date] else len(staying)
        return Day(date=day.date, items=(*staying[:at], *stops.get(other[day.date], ()), *staying[at:]))

    return Itinerary.of((swapped(day) if day.date in other else day for day in plan.days), plan.currency)


def _lesser_sights(plan: Itinerary, dates: tuple[dt.date, ...], problem: Problem) -> Iterator[str]:
    """The least worthwhile third of the visits on each of those days. What was asked for, or is past, stays."""
    trip, progress = problem.trip, problem.trip.request.progress
    for day in (one for one in plan.days if one.date in dates):
        visits = [item.source for item in day.of_kind("visit") if not (progress and progress.holds(item))]
        optional = [one for one in visits if one and one in trip.world.places and one not in trip.requested]
        yield from sorted(optional, key=lambda one: problem.candidate(one).gain)[: math.ceil(len(visits) / 3)]


def _without_visits(plan: Itinerary, gone: set[str]) -> Itinerary:
    """A plan that is kept close to this one has no hole to fill where they were."""

    def thinned(day: Day) -> Day:
        return Day(date=day.date, items=tuple(i for i in day.items if i.kind != "visit" or i.source not in gone))

    return Itinerary.of(map(thinned, plan.days), plan.currency)


class _Leaning(Constraint):
    name = "this_change"

    def __init__(self, leaning: Leaning) -> None:
        self.leaning, self.passed_over = leaning, frozenset(leaning.passed_over)

    def _hours(self, place: Place, date: dt.date) -> Windows | None:
        return None if self.leaning.held.get(place.id, date) == date else ()

    def _is_in_time(self, origin: str | None, date: dt.date | None, minute: int) -> bool:
        asked = self.leaning.leaving
        return asked is None or (origin, date) != (asked.origin, asked.date) or asked.earliest <= minute <= asked.latest

    def compile(self, trip: Trip) -> Iterator[Term]:
        for kind in ("sight", "restaurant", "lodging"):
            yield Filter(kind, lambda place: place.id not in self.passed_over)
        yield LegFilter(
            lambda way: way.leg.id not in self.passed_over and self._is_in_time(way.leg.origin, way.date, way.minute)
        )
        yield TimeWindow(self._hours)
        for one in self.leaning.kept:
            yield Cover(trip.world.places[one].name, frozenset({one}))

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        used = {item.source for item in itinerary.items()}
        faults = [Fault("a stop that was to stay is gone", one) for one in self.leaning.kept if one not in used]
        for leg in itinerary.items("leg"):
            if leg.start and not self._is_in_time(leg.origin, leg.start.date(), minute_of(leg.start)):
                faults.append(Fault(f"{leg.name} does not leave when it was asked to", leg.source))
        for day in itinerary.days:
            for item in day.items:
                if item.source in self.passed_over:
                    faults.append(Fault(f"{item.name} was to be replaced", item.source))
                elif self.leaning.held.get(item.source or "", day.date) != day.date:
                    faults.append(Fault(f"{item.name} is not on its day", item.source))
        return self.verdict("the change is made", faults)
