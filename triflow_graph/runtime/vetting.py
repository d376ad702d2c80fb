"""Whether a reading can be planned as it stands."""

import shlex
from collections.abc import Mapping, Sequence

from pydantic import ValidationError

from triflow_graph.domain.dialogue import Reading
from triflow_graph.domain.places import City
from triflow_graph.domain.request import Request
from triflow_graph.domain.rules import DayTrip
from triflow_graph.errors import InputError, describe
from triflow_graph.runtime.run import Run
from triflow_graph.solver.shaping.home import stay_alone
from triflow_graph.state import Halt, TripState, Update
from triflow_graph.text.lists import listed
from triflow_graph.text.names import fold


def named_cities(reading: Reading) -> list[str]:
    request = reading.request
    return list(filter(None, (request.origin, *request.destinations, request.ends_in))) if request else []


def vetted(reading: Reading, state: TripState, run: Run) -> Update:
    """The reading, with a halt if it names a city that no source has or leaves a question open."""
    known = run.cities(state)
    if run.settings.assume and reading.default and reading.questions:
        taken = {"request": reading.default, "assumptions": (*reading.assumptions, *reading.default_assumptions)}
        reading = reading.model_copy(update=taken | {"questions": (), "default": None})
    if reading.request:
        reading = reading.model_copy(update={"request": _in_the_datas_spelling(reading.request, known)})
    may_be_located = "cities" in run.parts.tools and not state.receipts
    request = reading.request
    if request and request.origin and request.origin not in known and not (may_be_located or run.policy.full_days_only):
        request, note = stay_alone(request)
        reading = reading.model_copy(update={"request": request, "assumptions": (*reading.assumptions, note)})
    # The user's tool may know the home that a reader found in no data. The text is then read again.
    named = (*named_cities(reading), *([request.home] if may_be_located and request and request.home else ()))
    if unknown := (*reading.unknown_cities, *(city for city in named if city not in known)):
        halt = Halt(status="missing_data", reason=_how_to_add(unknown, run))
        return {"reading": reading.model_copy(update={"unknown_cities": unknown}), "halt": halt}
    if reading.request is None or reading.questions:
        return {"reading": reading, "halt": Halt(status="needs_input", reason=" ".join(reading.questions))}
    return {"reading": reading}


def _in_the_datas_spelling(request: Request, known: Mapping[str, City]) -> Request:
    """So that "helsinki" and "Helsingfors" are Helsinki. Raises InputError if that makes one city of two."""

    def spelt(name: str | None) -> str | None:
        if name is None or name in known:
            return name
        by_name = [other for other in known if fold(other) == fold(name)]
        alike = by_name or [city.name for city in known.values() if fold(name) in map(fold, city.aliases)]
        return alike[0] if len(alike) == 1 else name

    fields: dict[str, object] = {
        "origin": spelt(request.origin),
        "ends_in": spelt(request.ends_in),
        "destinations": tuple(map(spelt, request.destinations)),
        "nights": {spelt(city): count for city, count in request.nights.items()},
        "rules": tuple(
            r.model_copy(update={"city": spelt(r.city)}) if isinstance(r, DayTrip) else r for r in request.rules
        ),
    }
    if all(getattr(request, name) == value for name, value in fields.items()):
        return request
    try:
        return Request.model_validate(dict(request) | fields)
    except ValidationError as error:
        raise InputError(f"The request is not usable: {describe(error)}.") from error


def _how_to_add(cities: Sequence[str], run: Run) -> str:
    if "cities" in run.parts.tools:
        return f"Neither the pack nor the tool `cities` knows {listed(cities)}."
    pack = shlex.quote(run.settings.data or "my.pack")
    commands = " and ".join(f"`triflow data add-city {shlex.quote(city)} --into {pack}`" for city in cities[:3])
    then = "" if run.settings.data else f", then plan with `--data {pack}`"
    by_tool = " A tool called `cities` can supply it too." if run.parts.tools else ""
    how = "Add it" if run.settings.fetch else "Plan with `--fetch` to download it, or add it"
    return f"The pack has no data for {listed(cities)}. {how} with {commands}{then}.{by_tool}"
