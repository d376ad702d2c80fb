"""Whether a reading can be planned as it stands."""

import shlex
from collections.abc import Sequence

from triflow_graph.domain.dialogue import Reading
from triflow_graph.runtime.run import Run
from triflow_graph.state import Halt, TripState, Update
from triflow_graph.text.lists import listed


def named_cities(reading: Reading) -> list[str]:
    request = reading.request
    return list(filter(None, (request.origin, *request.destinations))) if request else []


def vetted(reading: Reading, state: TripState, run: Run) -> Update:
    """The reading, with a halt if it names a city that no source has or leaves a question open."""
    known = run.cities(state)
    if unknown := (*reading.unknown_cities, *(city for city in named_cities(reading) if city not in known)):
        halt = Halt(status="missing_data", reason=_how_to_add(unknown, run))
        return {"reading": reading.model_copy(update={"unknown_cities": unknown}), "halt": halt}
    if reading.request is None or reading.questions:
        return {"reading": reading, "halt": Halt(status="needs_input", reason=" ".join(reading.questions))}
    return {"reading": reading}


def _how_to_add(cities: Sequence[str], run: Run) -> str:
    if "cities" in run.parts.tools:
        return f"Neither the pack nor the tool `cities` knows {listed(cities)}."
    pack = shlex.quote(run.settings.data or "my.pack")
    commands = " and ".join(f"`triflow data add-city {shlex.quote(city)} --into {pack}`" for city in cities[:3])
    then = "" if run.settings.data else f", then plan with `--data {pack}`"
    by_tool = " A tool called `cities` can supply it too." if run.parts.tools else ""
    return f"The pack has no data for {listed(cities)}. Add it with {commands}{then}.{by_tool}"
