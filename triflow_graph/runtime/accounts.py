"""Says why a place or a leg is in a plan, or is not, from what the results and their traces recorded."""

from collections.abc import Iterator
from itertools import pairwise

from triflow_graph.domain.clock import day_text
from triflow_graph.domain.itinerary import Item
from triflow_graph.domain.places import Place
from triflow_graph.domain.result import Result
from triflow_graph.domain.trace import Decision, Step
from triflow_graph.runtime.omissions import ruled_out
from triflow_graph.solver.problem import Problem
from triflow_graph.text.lists import joined, listed

_STEPS: dict[str, Step] = {"leg": "transport", "stay": "lodging", "meal": "meals", "visit": "activities"}
_PLURALS = {"sight": "sights", "restaurant": "restaurants", "lodging": "lodgings"}
_MOST_RULINGS = 2


def account_for(source: str, result: Result, problem: Problem) -> str:
    """`source` is the id of a place or a leg."""
    place, item = problem.trip.world.places.get(source), _item_in(result, source)
    if item:
        sentences = [_where_it_is(item), *_how_it_came(item, result), *_rulings_on(item.name, result)]
        sentences += _standing(place, problem) if place else ()
    elif place:
        sentences = [f"{place.name} is not in the plan.", *_why_not(place, result, problem)]
    else:
        sentences = []
    return " ".join(sentences)


def _item_in(result: Result, source: str | None) -> Item | None:
    items = result.itinerary.items() if result.itinerary else ()
    return next((item for item in items if item.source == source), None)


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:].rstrip('.')}."


def _where_it_is(item: Item) -> str:
    when = f" on {day_text(item.start)} at {item.start:%H:%M}" if item.start else ""
    role = "is the lodging" if item.kind == "stay" else f"is {item.meal or 'in the plan'}{when}"
    return " ".join((f"{item.name} {role}.", *(_sentence(text) for text in (item.description, item.why) if text)))


def _how_it_came(item: Item, result: Result) -> Iterator[str]:
    """By a later change, or by a step of the first planning."""
    versions = (*result.history, result)
    for before, after in reversed(list(pairwise(versions))):
        if _item_in(before, item.source) is None:
            yield f'It came in with the change "{after.revised_by}".'
            return
    for decision in (one for version in versions for one in version.trace.planning):
        if decision.step == _STEPS.get(item.kind) and any(item.name in one for one in decision.committed):
            yield from _decided(decision, item)


def _decided(decision: Decision, item: Item) -> Iterator[str]:
    if decision.suggested and not any(label.startswith(item.name) for label in decision.suggested):
        yield f"The planner added it to the picks of the {decision.step} step, as there was room."
        return
    company = "" if len(decision.committed) == 1 else f", as one of {len(decision.committed)}"
    yield f"The {decision.step} step chose it{company}."
    if decision.why:
        yield _sentence(decision.why)


def _rulings_on(name: str, result: Result) -> list[str]:
    rulings = (one for version in (*result.history, result) for one in version.trace.governance)
    said = (
        f"The review {'agreed' if one.accepted else 'declined'} to {one.proposal}: {one.reason}."
        for one in rulings
        if name in one.proposal
    )
    return list(dict.fromkeys(said))[-_MOST_RULINGS:]


def _standing(place: Place, problem: Problem) -> list[str]:
    shelf = [candidate.place.id for candidate in problem.candidates(place.city, place.kind)]
    if place.id not in shelf or place.kind not in _PLURALS:
        return []
    rank = f"{shelf.index(place.id) + 1} of the {len(shelf)} {_PLURALS[place.kind]} in {place.city}"
    return [f"On its merits, before travel and hours are counted, it ranks {rank} that suit the request."]


def _why_not(place: Place, result: Result, problem: Problem) -> Iterator[str]:
    trip = problem.trip
    for before, after in reversed(list(pairwise((*result.history, result)))):
        if _item_in(before, place.id):
            yield f'It went out with the change "{after.revised_by}".'
            break
    shut = [date for date in trip.dates if trip.windows(place, date) == ()]
    if len(shut) == len(trip.dates):
        yield "It is closed on every day of the trip."
        return
    if avoided := [words for words in trip.request.avoid if place in trip.named(words)]:
        yield f"The request avoids {listed(avoided)}."
        return
    if rules := list(ruled_out(problem, [place] if place.kind == "sight" else [])):
        yield from rules
        return
    if shut:
        yield f"It is closed on {joined(map(day_text, shut))}."
    yield from _rulings_on(place.name, result)
    if standing := _standing(place, problem):
        yield from (*standing, f'To have it, say "add {place.name}".')
    else:
        yield "It does not meet one of the request's requirements."
