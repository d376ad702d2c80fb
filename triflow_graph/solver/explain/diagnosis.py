"""Explains a no: the requirements that conflict, and changed requests that do have a plan."""

import datetime as dt
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from triflow_graph.domain.clock import day_text
from triflow_graph.domain.money import MissingRateError, format_money, from_cents, to_cents
from triflow_graph.domain.places import EVERY_WEEKDAY
from triflow_graph.domain.policy import Policy
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Alternative
from triflow_graph.domain.trip import Trip
from triflow_graph.domain.world import World
from triflow_graph.limits import MAX_DAYS
from triflow_graph.solver.completion import complete
from triflow_graph.solver.draft import Commitments, Failure, Guide, Route
from triflow_graph.solver.explain.obstacles import find_obstacle
from triflow_graph.solver.explain.requirements import Requirement, requirements, without
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.score import Judged
from triflow_graph.text.lists import listed

_MOST_ALTERNATIVES = 3
_DATE_SHIFTS = (1, -1, 2, -2, 3, 7)
_LIKELY_SHIFTS = 2  # tried when nothing points at the dates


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
    has_time: Callable[[], bool] = lambda: True,
) -> Diagnosis:
    """`world_for` retrieves the rows for a request with other dates or cities."""
    try:
        return _Doctor(problem, world_for, today, has_time).examine(failure)
    except MissingRateError:
        return Diagnosis(failure.reason)


class _Doctor:
    def __init__(
        self, problem: Problem, world_for: Callable[[Request], World], today: dt.date, has_time: Callable[[], bool]
    ) -> None:
        self.problem, self.trip, self.world_for, self.today = problem, problem.trip, world_for, today
        self.has_time, self.has_obstacle = has_time, find_obstacle(problem) is not None
        # A changed request keeps the currency in which its alternatives are worded.
        self.request = self.trip.request.model_copy(update={"currency": self.trip.currency})
        self.asked = list(requirements(self.trip))

    def _solve(
        self, request: Request, guide: Guide | None = None, policy: Policy | None = None, route: Route | None = None
    ) -> Judged | Failure:
        if not self.has_time():
            return Failure("search_limit", "Time ran out.")
        same_rows = all(
            getattr(request, name) == getattr(self.request, name) for name in ("start", "days", "destinations")
        )
        trip = Trip(request, policy or self.trip.policy, self.trip.world if same_rows else self.world_for(request))
        return complete(
            Problem(trip, self.problem.extra, self.problem.ratings, seed=self.problem.seed),
            Commitments(route=route),
            guide,
        )

    def _impossible(self, request: Request, policy: Policy | None = None) -> bool:
        plan = self._solve(request, Guide(hurried=True), policy)
        return isinstance(plan, Failure) and plan.status != "search_limit"

    def _conflict(self) -> list[Requirement]:
        """Drops each requirement in turn, for good if the rest still has no plan."""
        if self._impossible(without(self.request, self.asked)):
            return []
        dropped: list[Requirement] = []
        # Dropping the budget first leaves the conflict that the reason names, if there is a second one.
        for requirement in sorted(self.asked, key=lambda one: not self.has_obstacle or one.field != "budget"):
            if self._impossible(without(self.request, [*dropped, requirement])):
                dropped.append(requirement)
        return [requirement for requirement in self.asked if requirement not in dropped]

    def examine(self, failure: Failure) -> Diagnosis:
        # With no proof there is no conflict to name, but each requirement is still worth a try.
        unproved = failure.status == "search_limit"
        conflict = self.asked if unproved else self._conflict()
        fields = {requirement.field for requirement in conflict}
        cheapest = list(self._least_budget(self.request)) if "budget" in fields else []
        drops = self._drops([r for r in conflict if r.field != "budget"])
        dated = any(leg.first_date or leg.weekdays != EVERY_WEEKDAY for leg in self.trip.world.legs.values())
        shifts = _DATE_SHIFTS if "budget" not in fields else _DATE_SHIFTS[:_LIKELY_SHIFTS] if dated else ()
        absent = any(cover.required and not cover.ids for cover in self.problem.covers)
        dates = self._other_dates(() if absent or unproved else shifts)
        first_drop, first_date = list(islice(drops, 1)), list(islice(dates, 1))
        # Another day keeps everything that was asked for, so it comes before giving something up.
        options = chain(
            cheapest,
            first_date,
            first_drop,
            drops,
            self._other_shapes("budget" in fields) if not (unproved or absent) else (),
        )
        alternatives = tuple(islice(options, _MOST_ALTERNATIVES)) or tuple(self._several_drops() if conflict else ())
        words = () if unproved else tuple(r.words for r in conflict) or self._frame(failure)
        message = self._cause(failure, words, conflict)
        if alternatives:
            message += f" What would work: {'; or '.join(a.change[0].lower() + a.change[1:] for a in alternatives)}."
        return Diagnosis(message, words, alternatives)

    def _frame(self, failure: Failure) -> tuple[str, ...]:
        """The conflict when even a bare request has no plan."""
        if failure.status != "infeasible":
            return ()
        request, policy = self.request, self.trip.policy
        where = (
            f"{request.stops} of the cities in {request.region}" if request.region else listed(request.destinations, 12)
        )
        trip = f"visiting {where}" + (f" from {request.origin}" if request.origin else "")
        dates = " to ".join(dict.fromkeys(map(day_text, (request.start, request.end))))
        words = (trip, f"going on {dates}")
        bare = without(request, self.asked)
        if policy.longest_drive_minutes and self.trip.world.legs:
            tireless = policy.model_copy(update={"longest_drive_minutes": None})
            if not self._impossible(bare, tireless):
                return (
                    *words,
                    f"the {policy.name} policy's limit of {policy.longest_drive_minutes / 60:g} hours' driving a day",
                )
        return words

    def _cause(self, failure: Failure, words: tuple[str, ...], conflict: list[Requirement]) -> str:
        if failure.status != "infeasible" or self.has_obstacle:
            return failure.reason
        if len(words) == 1:
            guessed = conflict[0].field == "budget" and any(p.price is None for p in self.trip.world.places.values())
            return f"No plan for this trip is possible with {words[0]}{', going by estimated prices' * guessed}."
        return f"These cannot all be had together: {listed(words, 12)}."

    def _alternative(self, change: str, request: Request) -> Iterator[Alternative]:
        plan = self._solve(request)
        if isinstance(plan, Judged):
            yield Alternative(change=change, itinerary=plan.itinerary, request=request)

    def _drops(self, conflict: list[Requirement]) -> Iterator[Alternative]:
        for requirement in conflict:
            yield from self._alternative(
                f"Drop the requirement of {requirement.words}", without(self.request, [requirement])
            )

    def _several_drops(self) -> Iterator[Alternative]:
        """For when there is more than one conflict: keeps as much as can be kept."""
        dropped = list(self.asked)
        for requirement in reversed(self.asked):
            fewer = [other for other in dropped if other != requirement]
            if isinstance(self._solve(without(self.request, fewer), Guide(hurried=True)), Judged):
                dropped = fewer
        others = [requirement for requirement in dropped if requirement.field != "budget"]
        change = f"Drop the requirement{'s' * (len(others) > 1)} of {listed((r.words for r in others), 12)}"
        if others and others == dropped:
            yield from self._alternative(change, without(self.request, others))
        elif others:
            moved = (one for words, other in self._shifted(_DATE_SHIFTS) for one in self._least_budget(other, words))
            yield from islice(moved, 1)
            yield from self._least_budget(without(self.request, others), change)

    def _other_dates(self, shifts: tuple[int, ...]) -> Iterator[Alternative]:
        for change, request in self._shifted(shifts):
            yield from self._alternative(change, request)

    def _shifted(self, shifts: tuple[int, ...]) -> Iterator[tuple[str, Request]]:
        request = self.request
        for shift in shifts:
            start = request.start + dt.timedelta(days=shift)
            if not start < self.today <= request.start:
                verb = "Go" if request.days == 1 else "Start"
                yield f"{verb} on {day_text(start)} {start.year}", request.model_copy(update={"start": start})

    def _other_shapes(self, short_of_money: bool) -> Iterator[Alternative]:
        request = self.request
        days = request.days + (-1 if short_of_money else 1)
        if 1 < days <= MAX_DAYS and not request.nights:
            yield from self._alternative(
                f"Go for {days} days, not {request.days}", request.model_copy(update={"days": days})
            )
        if request.region and request.stops > max(1, len(request.destinations)):
            fewer = request.stops - 1
            change = f"Visit {fewer} {'cities' if fewer > 1 else 'city'}, not {request.stops}"
            yield from self._alternative(change, request.model_copy(update={"city_count": fewer}))
        elif len(request.destinations) > 1:
            for city in reversed(request.destinations[-4:]):
                rest = tuple(other for other in request.destinations if other != city)
                nights = {other: count for other, count in request.nights.items() if other != city}
                update = {"destinations": rest, "city_count": None, "nights": nights}
                yield from self._alternative(f"Leave out {city}", request.model_copy(update=update))

    def _least_budget(self, request: Request, first: str = "") -> Iterator[Alternative]:
        """A budget that works, such that one hundredth less does not. `first` is another change that it needs."""
        unbounded, policy = request.model_copy(update={"budget": None}), self.trip.policy
        floor = self._solve(unbounded, Guide(cheapest=True), policy.model_copy(update={"local_fares": False}))
        if isinstance(floor, Failure):
            return
        least = to_cents(floor.itinerary.total)
        request, plan = self._within(request, least)
        if isinstance(plan, Failure):
            # Some fares cannot be walked off. They come on top of the floor, and only scheduling can tell how much.
            plan = self._solve(unbounded, Guide(cheapest=True), route=floor.draft.route)
            if isinstance(plan, Failure):
                return
            while isinstance((less := self._within(unbounded, to_cents(plan.itinerary.total) - 1))[1], Judged):
                request, plan = less[0], less[1]
            least = to_cents(plan.itinerary.total)
        budget = from_cents(least)
        if self.request.budget is None or budget <= self.request.budget:
            return
        change = f"{first}, and raise" if first else "Raise"
        yield Alternative(
            change=f"{change} the budget to {format_money(budget, self.trip.currency)}",
            itinerary=plan.itinerary,
            request=request.model_copy(update={"budget": budget}),
        )

    def _within(self, request: Request, cents: int) -> tuple[Request, Judged | Failure]:
        """As planning goes about it: with rides, and failing that on foot."""
        request = request.model_copy(update={"budget": from_cents(cents)})
        plan = self._solve(request)
        if isinstance(plan, Failure) and plan.status == "search_limit" and self.trip.could_walk_more:
            walking = request.model_copy(update={"on_foot": True})
            if isinstance(walked := self._solve(walking), Judged):
                return walking, walked
        return request, plan
