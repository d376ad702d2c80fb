"""The draft as a person meets it in a paused run: a name beside each id, and the check of an edit."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from triflow_graph.domain.places import Place
from triflow_graph.errors import InputError
from triflow_graph.runtime.run import Run, draft_of
from triflow_graph.solver.days.blocks import draft_passages
from triflow_graph.solver.draft import Draft, Stay, Stop
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.steps.offers import passage_label
from triflow_graph.state import TripState, Update
from triflow_graph.text.lists import listed
from triflow_graph.text.names import fold

State = TypeVar("State", bound=TripState)


def with_names(node: Callable[[State, Run], Update]) -> Callable[[State, Run], Update]:
    """The node, with names in any draft that it hands on."""

    def naming(state: State, run: Run) -> Update:
        update = node(state, run)
        if draft := update.get("draft"):
            update["draft"] = _named(draft, run.problem(state.model_copy(update=update)))
        return update

    return naming


def _name_of(place: Place) -> str:
    return f"{place.title} ({place.name})" if place.title and place.title != place.name else place.name


def _named(draft: Draft, problem: Problem) -> Draft:
    places = problem.trip.world.places
    *arrivals, home = (passage_label(passage) if passage else None for passage in draft_passages(problem, draft))

    def named_stop(stop: Stop) -> Stop:
        name = _name_of(places[stop.place])
        return stop if stop.name == name else stop.model_copy(update={"name": name})

    def named_stay(stay: Stay, arrival: str | None) -> Stay:
        bed = _name_of(places[stay.lodging]) if stay.lodging else None
        days = tuple(tuple(map(named_stop, day)) for day in stay.days)
        return stay.model_copy(update={"passage_name": arrival, "lodging_name": bed, "days": days})

    return draft.model_copy(update={"stays": tuple(map(named_stay, draft.stays, arrivals)), "home_name": home})


def _ids_and_names(draft: Draft) -> Iterator[tuple[str | None, str | None]]:
    for stay in draft.stays:
        yield stay.passage, stay.passage_name
        yield stay.lodging, stay.lodging_name
        yield from ((stop.place, stop.name) for day in stay.days for stop in day)
    yield draft.home, draft.home_name


def refuse_a_bad_edit(state: TripState, run: Run) -> None:
    """Raises InputError if the draft is no plan, or if a name is not its id's, which leaves open what was meant."""
    problem, draft = run.problem(state), draft_of(state)
    if bare := [name or "a stop or a bed" for one, name in _ids_and_names(draft) if one == ""]:
        fault = f"The draft cannot be used: {listed(bare)} has no id. Give it as `place`, or for a bed as `lodging`."
        raise InputError(" ".join((fault, *_ids_of(bare, problem))))
    try:
        run.draft(state)
    except InputError as error:
        strangers = draft.ids().difference(draft.passages, problem.trip.world.places)
        raise InputError(" ".join((str(error), *_ids_of(sorted(strangers), problem)))) from error
    right_names = dict(_ids_and_names(_named(draft, problem)))
    for one, name in _ids_and_names(draft):
        if one and name and name != right_names[one] and not _is_another_name(name, one, problem):
            fault = f"The draft cannot be used: {one!r} is {right_names[one]}, not {name}."
            advice = "Change the id, and leave the name out or change it too."
            raise InputError(" ".join((fault, advice, *_ids_of([name], problem))))


def _is_another_name(name: str, one: str, problem: Problem) -> bool:
    place = problem.trip.world.places.get(one)
    return place is not None and fold(name) in map(fold, filter(None, (place.name, place.title, *place.aliases)))


def _ids_of(names: list[str], problem: Problem) -> Iterator[str]:
    """Tells the ids of the places that go by these names, since a person knows no ids."""
    places = problem.trip.world.places.values()
    for name in names:
        if found := [place for place in places if _name_of(place) == name] or problem.trip.named(name):
            yield f"For {name!r}, the data has {listed(f'{place.id!r} ({place.name})' for place in found)}."
