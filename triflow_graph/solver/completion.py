"""Extends commitments to a whole plan that passes every check, or says why there is none."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from triflow_graph.domain.money import to_cents
from triflow_graph.solver.days.scheduler import Clash, schedule
from triflow_graph.solver.deadline import SearchLimitError, is_late
from triflow_graph.solver.draft import Commitments, Failure, Guide, Route
from triflow_graph.solver.explain.obstacles import find_obstacle
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.remainder import spent
from triflow_graph.solver.routing.search import RouteSearch, route_search
from triflow_graph.solver.score import Judged, judge
from triflow_graph.solver.selection.model import select
from triflow_graph.solver.selection.picks import Brief

_MOST_PROGRAMMES = 400
_MOST_CLASHES = 25  # on one route
_MOST_BACKTRACKS = 30  # on one route
_MOST_FARE_RETRIES = 6
_PROMISING_TRIED = 6

OUT_OF_TIME = Failure("search_limit", "The time allowed ran out before a plan was found, though one may exist.")


def complete(
    problem: Problem,
    commitments: Commitments | None = None,
    guide: Guide | None = None,
    routes: RouteSearch | None = None,
) -> Judged | Failure:
    """A plan that honours `commitments` and breaches no check.

    With `guide.cheapest` it is the cheapest such plan. `routes` ranks the routes in another way than usual.
    """
    return find_obstacle(problem) or _Completion(problem, commitments or Commitments(), guide or Guide(), routes).run()


class _Completion:
    def __init__(
        self,
        problem: Problem,
        commitments: Commitments,
        guide: Guide,
        routes: RouteSearch | None,
        *,
        proved: bool = True,
    ) -> None:
        self.problem, self.commitments, self.guide = problem, commitments, guide
        self.search = routes or route_search(problem, cheapest=guide.cheapest)
        self.cap = problem.cap
        self.programmes = 0
        self.over_by_fares = 0  # how many plans were within the cap until their local fares were added
        self.proved = proved  # until some possibility is passed over without proof
        self.last_breach = ""
        self.overlooked = {rule.name for rule in problem.constraints if problem.myopic and rule.looks_ahead}

    def _routes(self) -> Iterator[Route]:
        if self.commitments.route is not None:
            yield from filter(self.search.admits, [self.commitments.route])
            return
        yield from filter(self.search.admits, self.guide.routes)
        if not self.guide.cheapest:
            yield from (route for route, _ in self.search.promising[:_PROMISING_TRIED])
        yield from self.search.every(lambda: self.cap)

    def run(self) -> Judged | Failure:
        best: Judged | None = None
        tried: set[Route] = set()
        try:
            for route in self._routes():
                if route not in tried and (found := self._backtrack(route)):
                    if not self.guide.cheapest:
                        return found
                    best, self.cap = found, to_cents(found.itinerary.total) - 1
                tried.add(route)
        except SearchLimitError:
            self.proved = False
        if best:
            return best
        if is_late() and not self.proved:
            return OUT_OF_TIME
        if self.over_by_fares and not self.guide.cheapest:
            # So close to the least possible cost, the cheapest plan is the one most likely to fit.
            return _Completion(
                self.problem, self.commitments, replace(self.guide, cheapest=True), self.search, proved=False
            ).run()
        if self.proved:
            return Failure("infeasible", "No plan meets all of the requirements together.")
        cause = f" The last plan tried failed on {self.last_breach}." if self.last_breach else ""
        return Failure("search_limit", f"The search reached its limit with no plan, though one may exist.{cause}")

    def _backtrack(self, route: Route) -> Judged | None:
        """Honours rules that offer only a check, by banning what they name and trying again."""
        waiting = deque([self.guide.banned])
        seen = set(waiting)
        for _ in range(_MOST_BACKTRACKS):
            if not waiting:
                break
            banned = waiting.popleft()
            plan = self._on_route(route, replace(self.guide, banned=banned))
            if plan is None:
                continue
            breaches = [check for check in plan.breaches if check.rule not in self.overlooked]
            if not breaches:
                return plan
            self.proved, self.last_breach = False, f"{breaches[0].rule}: {breaches[0].message}"
            named = [one for check in breaches for one in check.items]
            suspects = named or [
                item.source for item in plan.itinerary.items("stay", "leg", "meal", "visit") if item.source
            ]
            suspects = [one for one in dict.fromkeys(suspects) if one not in self.commitments.ids]
            bans = [banned.union(suspects)] * bool(named) + [banned | {one} for one in suspects]
            fresh = [ban for ban in dict.fromkeys(bans) if ban not in seen]
            seen.update(fresh)
            # Named culprits are followed up at once; blind guesses wait their turn.
            waiting = deque([*fresh, *waiting] if named else [*waiting, *fresh])
        return None

    def _on_route(self, route: Route, guide: Guide) -> Judged | None:
        left = None if self.cap is None else self.cap - spent(self.problem.trip.request.progress)
        brief = Brief(frozenset(self.commitments.ids), guide, left, exhaustive=guide.cheapest)
        for _ in range(_MOST_CLASHES):
            self.programmes += 1
            if self.programmes > _MOST_PROGRAMMES:
                raise SearchLimitError
            selection = select(self.problem, route, brief)
            if selection is None:
                if brief.exhaustive:
                    return None
                brief.exhaustive = True
                continue
            draft = schedule(self.problem, selection, replace(brief, cap=left))
            if isinstance(draft, Clash):
                self.proved &= draft.certain
                brief.cuts.append(draft.cut)
                continue
            plan = judge(self.problem, draft)
            over = 0 if self.cap is None else to_cents(plan.itinerary.total) - self.cap
            if over <= 0:
                return plan
            # Local fares are known only now. Set money aside for them and choose again.
            self.proved = False
            self.over_by_fares += 1
            if self.over_by_fares > _MOST_FARE_RETRIES * (4 if guide.cheapest else 1):
                raise SearchLimitError
            if guide.cheapest:
                return None
            brief.cap = (brief.cap or 0) - over
        self.proved = False
        return None
