"""The valid plan that differs least from one that the traveller already has."""

from typing import NamedTuple

from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.request import Request
from triflow_graph.domain.rules import Thrift, Visit
from triflow_graph.solver.completion import complete
from triflow_graph.solver.draft import Commitments, Draft, Failure, Guide, Route, Stay, first_days
from triflow_graph.solver.explain.obstacles import find_obstacle
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.repair.baseline import KEEP_BOOKING, KEEP_STOP, Baseline, NearRoutes
from triflow_graph.solver.repair.restoration import Restoration, sound
from triflow_graph.solver.score import Judged

_ROUTES_TRIED = 8
_KEEP_FOR_A_WISH = 6 * KEEP_STOP  # several other stops give way first


class Earlier(NamedTuple):
    """A plan to stay close to, and the request that it answered."""

    itinerary: Itinerary
    request: Request | None


def stay_close(
    problem: Problem, baseline: Itinerary, before: Request | None = None, *, keeps_lengths: bool = False
) -> Judged | Failure:
    """A plan that passes every check, and keeps what it can of `baseline`.

    Days that need no change keep their stops and clock times. A lost stop is replaced, and a new
    day is filled. `before` is the request that the baseline answered: with it, a change of pace
    adds or drops sights, and a wish that was already unmet is left so.
    """
    if obstacle := find_obstacle(problem):
        return obstacle
    if before and problem.trip.is_thrifty != any(isinstance(rule, Thrift) for rule in before.rules):
        return complete(problem)  # every price now weighs otherwise
    had_own_lengths = before is not None and any(isinstance(rule, Visit) and rule.minutes for rule in before.rules)
    former, request = (
        Baseline(problem, baseline, keeps_lengths=keeps_lengths and not had_own_lengths),
        problem.trip.request,
    )
    search = NearRoutes(former)
    repaced = before is not None and before.pace != request.pace
    new_wishes = before is None or (before.interests, before.cuisines) != (request.interests, request.cuisines)

    def restored(plan: Judged) -> Judged:
        return Restoration(problem, former, plan, repaced=repaced).run()

    def on(route: Route) -> Judged | Failure:
        guide = _guide(former, route, new_wishes=new_wishes)
        return complete(problem, Commitments(route=route), guide, search)

    if search.admits(former.route):
        same = _as_it_was(former)
        if same and not (same.unmet and new_wishes):
            return restored(same)
        if isinstance(plan := on(former.route), Judged):
            return restored(plan)
    for route, _ in search.promising[:_ROUTES_TRIED]:
        if route != former.route and isinstance(plan := on(route), Judged):
            return restored(plan)
    anywhere = complete(problem)
    if isinstance(anywhere, Failure):
        return anywhere
    plan = on(anywhere.draft.route)
    return restored(plan if isinstance(plan, Judged) else anywhere)


def _as_it_was(former: Baseline) -> Judged | None:
    """The baseline itself, if it is whole and still passes."""
    route, places = former.route, former.trip.world.places
    ways, days = former.passages(route), former.on_route(route)
    if any(found is not None and not (found and former.likeness(found[0]) > KEEP_STOP) for found in ways):
        return None
    passages = [found[0].id if found else None for found in ways]
    stays = []
    for index, (city, nights) in enumerate(route):
        beds = [one for one in former.lodgings if one and places[one].city == city]
        if len(beds) > 1:
            return None
        stops = tuple(tuple(days[index, n].stops) if (index, n) in days else () for n in range(nights + 1))
        bed, drops_bags = next(iter(beds), None), former.drops_bags_on(route, index)
        stays.append(Stay(city=city, passage=passages[index], lodging=bed, days=stops, drops_bags=drops_bags))
    return sound(former.problem, Draft(stays=tuple(stays), home=passages[-1]))


def _guide(former: Baseline, route: Route, *, new_wishes: bool) -> Guide:
    problem, firsts, days = former.problem, first_days(route), former.on_route(route)
    held = [stop.place for city in former.days.values() for day in city.values() for stop in day.stops]
    placed = {stop.place: (firsts[i] + n, stop.meal) for (i, n), day in days.items() for stop in day.stops}
    # A stop whose day is gone is welcome elsewhere, but pushes nothing out.
    prefer = {one: KEEP_STOP if one in placed else KEEP_STOP / 4 for one in held}
    prefer |= {one: _KEEP_FOR_A_WISH for one in placed if problem.ratings.get(one, 0) > 0}
    prefer |= {one: KEEP_BOOKING for one in former.lodgings if one}
    for passage in (passage for ways in former.passages(route) for passage in ways or ()):
        if likeness := former.likeness(passage):
            prefer[passage.id] = likeness
    cities, places = {city for city, _ in route}, problem.trip.world.places
    for cover in problem.covers if new_wishes else ():
        if not cover.required and cover.ids.isdisjoint(placed):
            members = [problem.candidate(one) for one in sorted(cover.ids) if one in places]
            if best := max((c for c in members if c.place.city in cities), key=lambda c: c.gain, default=None):
                prefer[best.place.id] = 1.5 * KEEP_STOP
    has_new_day = any((index, n) not in days for index, (_, nights) in enumerate(route) for n in range(nights + 1))
    return Guide(prefer=prefer, placed=placed, sparing=not has_new_day)
