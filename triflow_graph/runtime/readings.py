"""The validator's side of reading a request or a change."""

from triflow_graph.agents.interfaces import Situation
from triflow_graph.domain.dialogue import Reading
from triflow_graph.domain.places import Place
from triflow_graph.domain.request import Request
from triflow_graph.runtime.run import Run
from triflow_graph.runtime.vetting import vetted
from triflow_graph.solver.steps.guidebook import KINDS
from triflow_graph.state import RetrievalState, Update
from triflow_graph.text.lists import joined


def situation_for(state: RetrievalState, run: Run, previous: Request | None = None) -> Situation:
    """What a reader is told beside the text."""

    def places_in(city: str) -> list[Place]:
        return [place for kind in KINDS for place in run.pack.places(city, kind)] if city in run.pack.cities else []

    now, today = run.settings.now, run.today
    if previous and previous.progress and not previous.progress.today <= today <= previous.end:
        today = previous.progress.today  # "tomorrow" is said on the trip, whatever the machine's date
    return Situation(today, run.cities(state), previous, state.doubted, state.attempt + 1, places_in, now)


def after_validation(reading: Reading, state: RetrievalState, run: Run) -> Update:
    """A reading keeps its doubts only while it may go back. The last one stands, and says what it could not use."""
    settings = run.settings
    if reading.doubts and settings.validate_steps and state.attempt + 1 < settings.max_attempts and not run.out_of_time:
        return {"reading": reading, "note": _in_words(reading)}
    if reading.doubts:
        run.meter.fallbacks.append(f"interpreter: still in doubt: {' '.join(reading.doubts)[:300]}")
        reading = reading.model_copy(update={"doubts": (), "answer": ""})
    update = vetted(reading, state, run)
    halt = update.get("halt")
    return update | {"doubted": None, "note": halt.reason if halt else _in_words(update["reading"])}


def _in_words(reading: Reading) -> str:
    request = reading.request
    if request is None:
        return "Read no whole trip."
    where = joined(request.destinations) or request.region or "anywhere"
    others = request.model_dump(exclude_defaults=True, exclude={"destinations", "region", "start", "days", "quotes"})
    more = f", with {joined(name.replace('_', ' ') for name in others)}" if others else ""
    return f"Read a {request.days}-day trip to {where} from {request.start}{more}."
