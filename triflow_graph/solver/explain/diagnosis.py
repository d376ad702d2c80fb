"""Explains a no: the requirements that conflict, and changed requests that do have a plan."""

import datetime as dt
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby, islice

from triflow_graph.domain.clock import day_text
from triflow_graph.domain.money import MissingRateError, format_money
from triflow_graph.domain.places import EVERY_WEEKDAY
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Alternative
from triflow_graph.domain.rules import DayTrip, JourneyMode, Spend
from triflow_graph.domain.trip import Trip
from triflow_graph.domain.world import World
from triflow_graph.limits import MAX_DAYS
from triflow_graph.solver.draft import Failure
from triflow_graph.solver.explain.budgets import least_budget
from triflow_graph.solver.explain.obstacles import find_obstacle, journeys_with_no_way, no_time_there, unmade_connection
from triflow_graph.solver.explain.requirements import Droppable, requirements, without
from triflow_graph.solver.explain.trials import Trials
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.score import Judged
from triflow_graph.text.lists import counted, listed

_MOST_ALTERNATIVES = 3
_DATE_SHIFTS = (1, -1, 2, -2, 3, 7)
_LIKELY_SHIFTS = 2  # tried when nothing points at the dates
_RAISES = (Decimal("1.2"), Decimal("1.5"), Decimal(2))  # of a limit on one kind of cost
_MODES = ("modes", "banned_modes")

_Change = tuple[str, Request]  # in words, and the request that results


@dataclass(frozen=True)
class Diagnosis:
    """Drop any one of `conflict` and the rest of it can be met."""

    message: str
    conflict: tuple[str, ...] = ()
    alternatives: tuple[Alternative, ...] = ()


def diagnose(
    problem: Problem,
    failure: Failure,
    world_for: Callable[[Request], World],
    today: dt.date,
) -> Diagnosis:
    """`world_for` retrieves the rows for a request with other dates or cities."""
    try:
        return _Doctor(problem, Trials(problem, world_for), today).examine(failure)
    except MissingRateError:
        return Diagnosis(failure.reason)


def what_would_work(alternatives: tuple[Alternative, ...]) -> str:
    changes = [one.change[0].lower() + one.change[1:] for one in alternatives]
    return f" What would work: {'; or '.join(changes)}." if changes else ""


def _is_on_modes(requirement: Droppable) -> bool:
    return requirement.field in _MODES or isinstance(requirement.member, JourneyMode)


class _Doctor:
    def __init__(self, problem: Problem, trials: Trials, today: dt.date) -> None:
        self.problem, self.trip, self.trials, self.today = problem, problem.trip, trials, today
        self.has_obstacle = find_obstacle(problem) is not None
        # A changed request keeps the currency in which its alternatives are worded.
        self.request = self.trip.request.model_copy(update={"currency": self.trip.currency})
        self.asked = list(requirements(self.trip))

    def examine(self, failure: Failure) -> Diagnosis:
        if failure.status == "search_limit":
            # With no proof there is no conflict to name, but each requirement is still worth a try.
            alternatives = self._alternatives(self.asked, may_reshape=False)
            return Diagnosis(failure.reason + what_would_work(alternatives), (), alternatives)
        conflict = self._conflict()
        absent = any(cover.required and not cover.ids for cover in self.problem.covers)
        alternatives = self._alternatives(conflict, may_reshape=not absent)
        words = tuple(requirement.words for requirement in conflict) or self._frame(failure)
        return Diagnosis(self._cause(failure, words, conflict) + what_would_work(alternatives), words, alternatives)

    def _impossible_without(self, dropped: list[Droppable]) -> bool:
        return self.trials.is_impossible(without(self.request, dropped))

    def _conflict(self) -> list[Droppable]:
        """Drops each requirement in turn, for good if the rest still has no plan."""
        if self._impossible_without(self.asked):
            return []
        if len(self.asked) == 1:
            return self.asked
        budget = [requirement for requirement in self.asked if requirement.field == "budget"]
        others = [requirement for requirement in self.asked if requirement.field != "budget"]
        # The commonest no needs no search: the bound on a route's cost refuses the budget alone.
        if budget and not self.has_obstacle and self._impossible_without(others):
            return budget
        # Dropping the budget first leaves the conflict that the obstacle names, if there is a second one.
        in_turn = [*budget, *others] if self.has_obstacle else [*others, *budget]
        dropped: list[Droppable] = []
        for requirement in in_turn:
            if self._impossible_without([*dropped, requirement]):
                dropped.append(requirement)
        return [requirement for requirement in self.asked if requirement not in dropped]

    def _alternatives(self, conflict: list[Droppable], *, may_reshape: bool) -> tuple[Alternative, ...]:
        """`may_reshape` is whether other dates, days or cities could help."""
        others = [requirement for requirement in conflict if requirement.field != "budget"]
        short_of_money = len(others) < len(conflict)
        found = list(self._more_money(self.request)) if short_of_money else []
        if may_reshape:
            # Another day keeps everything that was asked for, so it comes before giving something up.
            self._add_solved(found, self._shifted(self._shifts(short_of_money)), up_to=len(found) + 1)
        for limit in (one.member for one in others if isinstance(one.member, Spend)):
            self._add_solved(found, self._raised(limit), up_to=len(found) + 1)
        self._add_solved(found, self._drops(others))
        if may_reshape:
            self._add_solved(found, self._other_shapes(short_of_money))
        if conflict and not found:
            return tuple(self._several_drops())
        return tuple(found)

    def _add_solved(
        self, found: list[Alternative], changes: Iterable[_Change], up_to: int = _MOST_ALTERNATIVES
    ) -> None:
        """A large trip has effort for few trials, and settles for its first alternative."""
        for change, request in changes:
            if len(found) >= up_to or (found and not self.trials.has_effort_left):
                return
            if not self._leaves_a_rule_behind(request):
                found += self._solved(change, request)

    def _leaves_a_rule_behind(self, request: Request) -> bool:
        """Other dates are no answer to a clash if they just leave the appointment outside the trip."""
        return any(rule.is_outside(request.dates) for rule in self.trip.rules if rule in request.rules)

    def _shifts(self, short_of_money: bool) -> tuple[int, ...]:
        if not short_of_money:
            return _DATE_SHIFTS
        dated = any(leg.first_date or leg.weekdays != EVERY_WEEKDAY for leg in self.trip.world.legs.values())
        return _DATE_SHIFTS[:_LIKELY_SHIFTS] if dated or self.trip.world.timetable else ()

    def _frame(self, failure: Failure) -> tuple[str, ...]:
        """The conflict when even a bare request has no plan."""
        if failure.status != "infeasible":
            return ()
        request, policy = self.request, self.trip.given_policy
        where = (
            f"{request.stops} of the cities in {request.region}" if request.region else listed(request.destinations, 12)
        )
        trip = f"visiting {where}" + (f" from {request.origin}" if request.origin else "")
        dates = " to ".join(dict.fromkeys(map(day_text, (request.start, request.end))))
        words = (trip, f"going on {dates}")
        bare = without(request, self.asked)
        if policy.longest_drive_minutes and self.trip.world.legs:
            tireless = policy.model_copy(update={"longest_drive_minutes": None})
            if not self.trials.is_impossible(bare, tireless):
                return (
                    *words,
                    f"the {policy.name} policy's limit of {policy.longest_drive_minutes / 60:g} hours' driving a day",
                )
        return words

    def _cause(self, failure: Failure, words: tuple[str, ...], conflict: list[Droppable]) -> str:
        if failure.status != "infeasible" or self.has_obstacle:
            return failure.reason
        why = self._unserved(conflict) if conflict else unmade_connection(self.problem) or no_time_there(self.problem)
        if len(words) == 1:
            guessed = conflict[0].field == "budget" and any(p.price is None for p in self.trip.world.places.values())
            return f"No plan for this trip is possible with {words[0]}{', going by estimated prices' * guessed}.{why}"
        return f"These cannot all be had together: {listed(words, 12)}.{why}"

    def _unserved(self, conflict: list[Droppable]) -> str:
        """Where modes are to blame, the journeys that they do not make at any hour."""
        if not any(map(_is_on_modes, conflict)):
            return ""
        others = (one for one in self.asked if not _is_on_modes(one))
        rest = (one for one in others if one.field != "ordered" and not isinstance(one.member, DayTrip))
        return journeys_with_no_way(Problem(Trip(without(self.request, rest), self.trip.given_policy, self.trip.world)))

    def _solved(self, change: str, request: Request) -> Iterator[Alternative]:
        plan = self.trials.solve(request) if self.trials.has_effort_left else self.trials.any_plan(request)
        if isinstance(plan, Judged):
            yield Alternative(change=change, itinerary=plan.itinerary, request=request)

    def _raised(self, limit: Spend) -> Iterator[_Change]:
        for share in _RAISES if limit.most else ():
            higher = limit.model_copy(update={"most": Decimal(math.ceil(limit.most * share))})
            rules = tuple(higher if rule == limit else rule for rule in self.request.rules)
            yield f"Allow {higher.words(self.trip.currency)}", self.request.model_copy(update={"rules": rules})

    def _drops(self, conflict: list[Droppable]) -> Iterator[_Change]:
        for requirement in conflict:
            yield f"Drop the requirement of {requirement.words}", without(self.request, [requirement])

    def _several_drops(self) -> Iterator[Alternative]:
        """For when there is more than one conflict: keeps as much as can be kept."""
        dropped = list(self.asked)
        for requirement in reversed(self.asked):
            fewer = [other for other in dropped if other != requirement]
            if isinstance(self.trials.any_plan(without(self.request, fewer)), Judged):
                dropped = fewer
        others = [requirement for requirement in dropped if requirement.field != "budget"]
        change = f"Drop the requirement{'s' * (len(others) > 1)} of {listed((r.words for r in others), 12)}"
        if others and others == dropped:
            yield from self._solved(change, without(self.request, others))
        elif others:
            shifted = (pair for pair in self._shifted(_DATE_SHIFTS) if not self._leaves_a_rule_behind(pair[1]))
            moved = (one for words, other in shifted for one in self._more_money(other, words))
            yield from islice(moved, 1)
            yield from self._more_money(without(self.request, others), change)

    def _shifted(self, shifts: tuple[int, ...]) -> Iterator[_Change]:
        request = self.request
        for shift in shifts:
            start = request.start + dt.timedelta(days=shift)
            if not start < self.today <= request.start:
                verb = "Go" if request.days == 1 else "Start"
                yield f"{verb} on {day_text(start)} {start.year}", request.model_copy(update={"start": start})

    def _other_shapes(self, short_of_money: bool) -> Iterator[_Change]:
        request = self.request
        days = request.days + (-1 if short_of_money else 1)
        if 1 < days <= MAX_DAYS and not request.nights:
            yield f"Go for {days} days, not {request.days}", request.model_copy(update={"days": days})
        if request.region and request.stops > max(1, len(request.destinations)):
            fewer = request.stops - 1
            change = f"Visit {counted(fewer, 'city', 'cities')}, not {request.stops}"
            yield change, request.model_copy(update={"city_count": fewer})
        elif len(request.destinations) > 1:
            for city in reversed(request.destinations[-4:]):
                others = (other for other in request.destinations if other != city)
                rest = tuple(name for name, _ in groupby(others))
                nights = {other: count for other, count in request.nights.items() if other != city}
                update = {"destinations": rest, "city_count": None, "nights": nights}
                yield f"Leave out {city}", request.model_copy(update=update)

    def _more_money(self, request: Request, first: str = "") -> Iterator[Alternative]:
        """`first` is another change that the request needs."""
        funded = least_budget(self.trials, request)
        if funded is None:
            return
        budget, had = funded.request.budget, self.request.budget
        if budget is None or had is None or budget <= had:
            return
        verb = f"{first}, and raise" if first else "Raise"
        doubt = "" if funded.is_least else " (which may not be the least)"
        yield Alternative(
            change=f"{verb} the budget to {format_money(budget, self.trip.currency)}{doubt}",
            itinerary=funded.plan.itinerary,
            request=funded.request,
        )
