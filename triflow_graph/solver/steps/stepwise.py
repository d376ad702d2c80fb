"""Planning with no witness, as in the paper: each step adds to a partial plan, and sees only what is chosen so far.

Nothing here looks ahead. The budget may run out and a must-see may be missed, which governance is left to mend.
"""

from collections.abc import Iterator, Sequence

from triflow_graph.domain.dialogue import Choice, Option, Placement, Question
from triflow_graph.domain.money import format_money, from_cents
from triflow_graph.domain.places import Meal, PlaceKind
from triflow_graph.domain.trace import Step
from triflow_graph.solver.days.blocks import draft_passages
from triflow_graph.solver.days.model import DayModel
from triflow_graph.solver.draft import Draft, Failure, Route, Stay, Stop, first_days, with_passage
from triflow_graph.solver.explain.obstacles import find_obstacle
from triflow_graph.solver.gains import free_hours
from triflow_graph.solver.problem import Candidate, Problem
from triflow_graph.solver.repair import moves
from triflow_graph.solver.repair.moves import StayDay
from triflow_graph.solver.routing.day_trips import parts_of_stay
from triflow_graph.solver.routing.passages import Passage
from triflow_graph.solver.routing.search import route_search
from triflow_graph.solver.steps.offers import passage_label, place_option, route_id, route_label, shortlist
from triflow_graph.solver.steps.validation import Trial, answers_to, objections_to

_OPTIONS = 5
_SPARE_STOPS = 6
_HOURS_A_SIGHT = 2
_TRIED = 40  # candidates for a slot that the picks leave empty


def outline(problem: Problem) -> Draft | Failure:
    """An empty plan on the likeliest route."""
    if obstacle := find_obstacle(problem):
        return obstacle
    routes = _routes(problem)
    return _empty(routes[0][0]) if routes else Failure("search_limit", "No route through the cities was found.")


def _routes(problem: Problem) -> Sequence[tuple[Route, float]]:
    return route_search(problem).promising[:_OPTIONS]


def _empty(route: Route) -> Draft:
    return Draft(stays=tuple(Stay(city=city, passage=None, lodging=None, days=((),) * (n + 1)) for city, n in route))


def questions_for(problem: Problem, step: Step, draft: Draft) -> tuple[Question, ...]:
    """What the step asks of its chooser, given the partial plan."""
    if step == "route":
        options = (Option(route_id(route), route_label(route), int(least)) for route, least in _routes(problem))
        return (Question("cities in order (nights); cost is a lower bound", 1, tuple(options)),)
    if step == "transport":
        return tuple(_legs(problem, draft))
    if step == "lodging":
        return tuple(_beds(problem, draft))
    return tuple(_stops(problem, draft, "restaurant" if step == "meals" else "sight"))


def _ways(problem: Problem, draft: Draft) -> Iterator[tuple[int, int, list[Passage]]]:
    """For each gap of the route: its position, its day, and its passages, best first."""
    request = problem.trip.request
    cities = [request.origin, *(stay.city for stay in draft.stays), request.finish]
    for position, day in enumerate(first_days(draft.route)):
        start, end = cities[position : position + 2]
        if start and end and (ways := problem.passages(start, end, day)):
            yield position, day, sorted(ways, key=lambda passage: (-passage.gain, passage.cost))


def _legs(problem: Problem, draft: Draft) -> Iterator[Question]:
    for _, day, ways in _ways(problem, draft):
        options = (Option(p.id, passage_label(p), p.cost, p.gain) for p in ways)
        yield Question(f"leg on day {day + 1}", 1, shortlist(options, set(), _OPTIONS))


def _nights(problem: Problem, draft: Draft) -> list[int]:
    inbound = draft_passages(problem, draft)
    return [
        nights - (leg.nights_on_board if leg else 0) for (_, nights), leg in zip(draft.route, inbound, strict=False)
    ]


def _beds(problem: Problem, draft: Draft) -> Iterator[Question]:
    for index, nights, shelf in _shelves(problem, draft):
        options = (place_option(candidate, nights) for candidate in shelf)
        yield Question(f"lodging in {draft.stays[index].city}", 1, shortlist(options, set(), _OPTIONS))


def _shelves(problem: Problem, draft: Draft) -> Iterator[tuple[int, int, list[Candidate]]]:
    """For each stay that needs a bed: its index, its nights, and its lodgings. A day trip does not end a stay."""
    nights = _nights(problem, draft)
    for index, stay in enumerate(draft.stays):
        parts = parts_of_stay(draft.route, index)
        total = sum(nights[part] for part in parts)
        if index == parts[0] and total > 0 and (shelf := problem.lodgings(stay.city, total)):
            yield index, total, _asked_first(problem, shelf)


def _asked_first(problem: Problem, shelf: list[Candidate]) -> list[Candidate]:
    """Arbitration's order: one place for each thing that was asked for, and then the best."""
    asked = [next((c for c in shelf if c.place.id in cover.ids), None) for cover in problem.all_covers]
    return list({c.key: c for c in (*filter(None, asked), *shelf)}.values())


def _slots(problem: Problem, draft: Draft, kind: PlaceKind) -> list[tuple[StayDay, DayModel, Meal | None]]:
    """The meals that are owed, or the sights for which there is time: every day's first, and then its second."""
    models = moves.day_models(problem, draft).items()
    if kind == "restaurant":
        meals = problem.trip.policy.meals
        return [(at, model, meal) for at, model in models for meal in meals if meal in model.block.meals_owed]
    room = {
        at: max(m.block.sights_owed, free_hours(m.block.opens, m.block.closes) // _HOURS_A_SIGHT) for at, m in models
    }
    return [(at, model, None) for turn in range(problem.most_sights) for at, model in models if turn < room[at]]


def _stops(problem: Problem, draft: Draft, kind: PlaceKind) -> Iterator[Question]:
    cities = [model.block.city for _, model, _ in _slots(problem, draft, kind)]
    for city in dict.fromkeys(cities):
        if shelf := _asked_first(problem, problem.candidates(city, kind)):
            take = min(cities.count(city), len(shelf))
            options = [place_option(candidate) for candidate in shelf]
            cheapest = sorted(options[take + _SPARE_STOPS :], key=lambda option: option.cost)[:take]
            yield Question(f"{kind}s in {city}", take, (*options[: take + _SPARE_STOPS], *cheapest))


def try_choice(problem: Problem, step: Step, choice: Choice, draft: Draft) -> Trial:
    """Adds the picks that fit, and fills what they leave open from arbitration's order."""
    questions = questions_for(problem, step, draft)
    picks, labels = answers_to(problem, step, questions, choice.ids)
    if step == "route":
        draft = next((_empty(route) for route, _ in _routes(problem) if route_id(route) in picks), draft)
    elif step == "transport":
        draft = _with_legs(problem, draft, picks)
    elif step == "lodging":
        draft = _with_beds(problem, draft, picks)
    else:
        draft = _with_stops(problem, draft, "restaurant" if step == "meals" else "sight", picks, choice)
    held = {route_id(draft.route), *draft.ids()}
    refusal = "The hours and the earlier steps leave no room for {}."
    objections, note = objections_to(choice.ids, picks, labels, held, refusal)
    if problem.budget is not None and (over := spent(problem, draft) - problem.budget) > 0:
        amount = format_money(from_cents(over), problem.trip.currency)
        objections.append(f"What is chosen so far is {amount} over the budget.")
    suggested = tuple(labels.get(one, one) for one in choice.ids)
    return Trial(draft, suggested, tuple(one for one in picks if one in held), " ".join(objections) or None, note)


def _with_legs(problem: Problem, draft: Draft, picks: Sequence[str]) -> Draft:
    modes: set[str] = set()
    for position, _, ways in _ways(problem, draft):
        mixing = [p for p in ways if any(modes | p.modes <= group for group in problem.mode_groups)] or ways
        passage = next((p for p in mixing if p.id in picks), mixing[0])
        modes |= passage.modes
        draft = with_passage(draft, position, passage.id)
    return draft


def _with_beds(problem: Problem, draft: Draft, picks: Sequence[str]) -> Draft:
    for index, _, shelf in _shelves(problem, draft):
        bed = next((candidate for candidate in shelf if candidate.place.id in picks), shelf[0])
        draft = moves.with_lodging(draft, index, bed.place.id)
    return draft


def _with_stops(problem: Problem, draft: Draft, kind: PlaceKind, picks: Sequence[str], choice: Choice) -> Draft:
    """Each slot takes the first pick that fits it, a pick that was meant for it before any other."""
    meant = {placement.id: placement for placement in choice.placed}
    used: set[str] = set()
    for at, model, meal in _slots(problem, draft, kind):
        if meal and any((day, stop.meal) == (model.block.day, meal) for day, stop in draft.stops()):
            continue  # eaten in the day's other city
        block, stops = model.block, moves.stops_on(draft, at)
        own = [
            one for one in sorted(picks, key=lambda one: one not in meant) if _may_go(meant.get(one), block.day, meal)
        ]
        others = [c for c in problem.candidates(block.city, kind) if c.key not in used and c.place.id not in picks]
        fillers = [] if choice.only and meal is None else others[:_TRIED]
        for candidate in (*map(problem.candidate, own), *fillers):
            if candidate.key in used or candidate.place.city != block.city:
                continue
            part = meant[candidate.place.id].part if meal is None and candidate.place.id in meant else None
            if best := moves.best_insertion(model, stops, Stop(place=candidate.place.id, meal=meal), part):
                draft = moves.with_stops(draft, at, best[1])
                used.add(candidate.key)
                break
    return draft


def _may_go(placement: Placement | None, day: int, meal: Meal | None) -> bool:
    return placement is None or (placement.day in (None, day) and placement.meal in (None, meal))


def spent(problem: Problem, draft: Draft) -> int:
    """The cost of what is chosen so far, in hundredths, without local fares."""
    legs = sum(passage.cost for passage in draft_passages(problem, draft) if passage)
    stays = zip(draft.stays, _nights(problem, draft), strict=True)
    beds = sum(problem.candidate(stay.lodging).cost * nights for stay, nights in stays if stay.lodging)
    return legs + beds + sum(problem.cost(problem.candidate(stop.place), stop.meal) for _, stop in draft.stops())


def explain(problem: Problem, step: Step, draft: Draft, added: Sequence[str]) -> tuple[tuple[str, ...], str]:
    """What the step committed, by name, and what the plan costs so far."""
    legs = {passage.id: passage_label(passage) for passage in draft_passages(problem, draft) if passage}
    names = [legs.get(one) or problem.trip.world.places[one].name for one in added]
    so_far = format_money(from_cents(spent(problem, draft)), problem.trip.currency)
    return tuple([route_label(draft.route)] if step == "route" else names), f"What is chosen so far costs {so_far}."
