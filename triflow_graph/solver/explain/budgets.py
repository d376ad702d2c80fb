"""The least budget that a request needs or, where that would take long to find, a low one that works."""

import math
from typing import NamedTuple

from triflow_graph.domain.money import from_cents, to_cents
from triflow_graph.domain.request import Request
from triflow_graph.solver.draft import Failure, Guide
from triflow_graph.solver.explain.trials import Trials
from triflow_graph.solver.score import Judged

# Fitting local fares into a budget with little over takes many plans. These are the largest trips that get them,
# as `Trials.size` counts.
_LARGEST_TO_THE_CENT = 10
_LARGEST_REPLANNED = 16
_MARGIN = 1.02


class Funded(NamedTuple):
    """A request whose budget works. If `is_least`, a hundredth less is proved not to."""

    request: Request
    plan: Judged
    is_least: bool = False


def least_budget(trials: Trials, request: Request) -> Funded | None:
    """None if no budget is found to be enough."""
    unbounded = request.model_copy(update={"budget": None})
    if trials.is_long:
        return _thrifty(trials, unbounded)
    # Local fares are known only once days are laid out, so the floor is the least cost without them.
    fareless = trials.trip.given_policy.model_copy(update={"local_fares": False})
    floor = trials.solve(unbounded, Guide(cheapest=True), fareless)
    if isinstance(floor, Failure):
        return _thrifty(trials, unbounded) if floor.status == "search_limit" else None
    is_quick = trials.size <= _LARGEST_TO_THE_CENT or not trials.trip.policy.local_fares
    if is_quick and not trials.gave_up and (tight := _to_the_cent(trials, unbounded, floor)):
        return tight
    return _above_the_floor(trials, unbounded, floor) or _thrifty(trials, unbounded)


def _cents(plan: Judged) -> int:
    return to_cents(plan.itinerary.total)


def _with_budget(request: Request, cents: int) -> Request:
    return request.model_copy(update={"budget": from_cents(cents)})


def _to_the_cent(trials: Trials, unbounded: Request, floor: Judged) -> Funded | None:
    """As planning goes about it: with rides, and failing that on foot."""
    request = _with_budget(unbounded, _cents(floor))
    guide = Guide(routes=(floor.draft.route,))
    plan = trials.solve(request, guide)
    if (isinstance(plan, Failure) or plan.sees_nothing) and trials.trip.could_walk_more:
        request = request.model_copy(update={"on_foot": True})
        plan = trials.solve(request, guide)
    if isinstance(plan, Judged):
        return Funded(request, plan, trials.is_impossible(_with_budget(request, _cents(floor) - 1)))
    # Some fares cannot be walked off, and come on top of the floor.
    plan = trials.solve(unbounded, Guide(cheapest=True))
    if isinstance(plan, Failure):
        return None
    return Funded(_with_budget(unbounded, _cents(plan)), plan)


def _above_the_floor(trials: Trials, unbounded: Request, floor: Judged) -> Funded | None:
    """What the floor's own plan costs with its fares."""
    bare = trials.judged(unbounded, floor.draft)
    if bare.breaches:
        return None
    request = _with_budget(unbounded, _with_a_margin(_cents(bare)))
    # The cheapest plan sees nothing that it need not, so one made for this budget is better to look at.
    if trials.size <= _LARGEST_REPLANNED and isinstance(fuller := trials.any_plan(request), Judged):
        return Funded(request, fuller)
    return Funded(request, bare)


def _thrifty(trials: Trials, unbounded: Request) -> Funded | None:
    plan = trials.thrifty_plan(unbounded)
    if isinstance(plan, Failure):
        return None
    return Funded(_with_budget(unbounded, _with_a_margin(_cents(plan))), plan)


def _with_a_margin(cents: int) -> int:
    """A little more, so that planning need not find the very same plan; to three figures, so as not to look exact."""
    step: int = 10 ** max(2, len(str(cents)) - 3)
    return math.ceil(cents * _MARGIN / step) * step
