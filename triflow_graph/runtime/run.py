"""What a node can reach: the settings, the pack, the agents and this turn's problem."""

import datetime as dt
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import get_args

from triflow_graph.agents.interfaces import Agents
from triflow_graph.agents.llm.client import ModelClient
from triflow_graph.agents.llm.recording import Recording
from triflow_graph.agents.meter import Meter
from triflow_graph.agents.reading.interpreter import RuleInterpreter
from triflow_graph.agents.rules import RuleChooser, RuleCritic
from triflow_graph.checking.allowances import rules_for
from triflow_graph.domain.places import City
from triflow_graph.domain.policy import Policy, policy_named
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Result
from triflow_graph.domain.rows import KeptRows
from triflow_graph.domain.trace import Stage, Usage
from triflow_graph.domain.trip import Trip
from triflow_graph.domain.world import World
from triflow_graph.errors import InputError
from triflow_graph.runtime.cache import for_turn
from triflow_graph.settings import Parts, Setup
from triflow_graph.solver.draft import Draft
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.score import Assessed, Judged, assess, judge
from triflow_graph.solver.shaping.base import Atlas
from triflow_graph.solver.steps.guidebook import TripGuidebook
from triflow_graph.state import CheckState, TripState
from triflow_graph.tools.integrity import build_world
from triflow_graph.tools.lookups.connecting import ever_joins
from triflow_graph.tools.lookups.receipts import Receipt, pack_receipts, rescoped
from triflow_graph.tools.pack.reader import Pack, open_pack
from triflow_graph.tools.scope import WIDEST, Scope, scope_for
from triflow_graph.travel.kept_walks import keeping_walks

_RULE_AGENTS = Agents(RuleInterpreter(), RuleChooser(), RuleCritic())
_LEAST_WAIT_SECONDS = 0.7  # for a tool, however late it is called


def _on_models(reading: ModelClient | None, planning: ModelClient | None, governing: ModelClient | None) -> Agents:
    from triflow_graph.agents.llm.chooser import ModelChooser  # slow to load, and often not needed
    from triflow_graph.agents.llm.critic import ModelCritic
    from triflow_graph.agents.llm.interpreter import ModelInterpreter

    return Agents(
        ModelInterpreter(reading) if reading else _RULE_AGENTS.interpreter,
        ModelChooser(planning) if planning else _RULE_AGENTS.chooser,
        ModelCritic(governing) if governing else _RULE_AGENTS.critic,
    )


def _with_lengths(world: World, minutes: Mapping[str, int]) -> World:
    """A model's estimate of a visit stands in for ours, but never for the data's own figure."""
    places = (world.places[one] for one in minutes if one in world.places)
    timed = {place.id: replace(place, visit_minutes=place.visit_minutes or minutes[place.id]) for place in places}
    return replace(world, places={**world.places, **timed})


def _marks_kept(earlier: Result, request: Request) -> dict[str, float]:
    """A mark does not say which wish it is for, so all lapse if one is given up. What meets a wish keeps a mark."""
    serving = {name for report in earlier.wishes if report.met and report.wish in request.wishes for name in report.by}
    items = earlier.itinerary.items("visit", "meal", "stay") if earlier.itinerary else ()
    still_stand = earlier.request and set(earlier.request.wishes).issubset(request.wishes)
    marks = earlier.trace.ratings if still_stand else {}
    return marks | {item.source: 1.0 for item in items if item.source and item.name in serving}


def draft_of(state: TripState) -> Draft:
    if state.draft is None:
        raise RuntimeError("there is no plan yet")
    return state.draft


def last_result(parts: Parts, state: TripState) -> Result | None:
    """What a change would apply to: a saved result, or the thread's last one that has a request."""
    found = parts.saved or state.kept or state.result
    return found if found and found.request else None


def receipts_of(state: TripState) -> Sequence[Receipt]:
    """A run that an earlier release left half done has a scope and no receipts. All of its rows were the pack's."""
    if state.scope is None:
        raise RuntimeError("nothing has been retrieved yet")
    return state.receipts or pack_receipts(state.scope)


class Run:
    """Made afresh for each node.

    `earlier` is the result that is being revised or checked. `on_thread` says that a checkpointer
    keeps the run, so it can wait. `asked` is the turn's request, under which its exchanges are recorded.
    """

    def __init__(
        self,
        setup: Setup,
        usage: Usage,
        earlier: Result | None = None,
        *,
        on_thread: bool = False,
        asked: str | Request = "",
    ) -> None:
        self.settings, self.parts, self.earlier, self.on_thread = setup.settings, setup.parts, earlier, on_thread
        self.setup, self._usage, self._asked, self._started = setup, usage, asked, time.monotonic()

    @cached_property
    def meter(self) -> Meter:
        caps = self.settings.max_calls, self.settings.max_tokens, self.settings.max_seconds
        return Meter(self._usage.total, *caps, started=self._started)

    @property
    def patience(self) -> float:
        """The seconds for which a tool or a service is waited for."""
        least = min(_LEAST_WAIT_SECONDS, self.settings.max_seconds or _LEAST_WAIT_SECONDS)
        return min(self.settings.tool_seconds, max(least, round(self.meter.seconds_left, 1)))

    def added_to(self, usage: Usage, stage: Stage) -> Usage:
        """The usage, with what this node has spent."""
        if "meter" in vars(self):
            return usage.plus(stage, self.meter.spent(), tuple(self.meter.fallbacks))
        return usage.after(stage, time.monotonic() - self._started)

    @cached_property
    def pack(self) -> Pack:
        return open_pack(self.settings.data or None)

    @property
    def policy(self) -> Policy:
        policy = self.parts.policy or policy_named(self.settings.policy)
        return policy.model_copy(update=dict(self.settings.weights.items())) if self.settings.weights else policy

    @property
    def today(self) -> dt.date:
        now = self.settings.now
        return now.date() if now else self.settings.today or dt.date.today()

    @property
    def agents_name(self) -> str:
        own = (self.parts.interpreter, self.parts.chooser, self.parts.critic)
        names = (client.name if client else "rules" for client in map(self._client, get_args(Stage)))
        return ", ".join(dict.fromkeys("custom" if agent else name for agent, name in zip(own, names, strict=True)))

    @property
    def out_of_time(self) -> bool:
        return self.settings.max_seconds is not None and self.meter.before.seconds >= self.settings.max_seconds

    def _client(self, stage: Stage) -> ModelClient | None:
        model, recording = self.setup.model_for(stage), None
        if path := self.parts.replay or self.parts.record:
            subject = (
                self._asked if isinstance(self._asked, str) else self._asked.model_dump_json(exclude_defaults=True)
            )
            recording = Recording(path, bool(self.parts.replay), subject)
        # A replay stands in for the stages that are given a model, or for all if none is.
        if recording and recording.replays and (model or not any(map(self.setup.model_for, get_args(Stage)))):
            model = f"{' and '.join(dict.fromkeys(one.model for one in recording.exchanges()))} (replayed)"
        if not model:
            return None
        temperature = getattr(self.settings, f"{stage}_temperature")
        return ModelClient(model, temperature, self.meter, self.settings.prompts, recording)

    @cached_property
    def agents(self) -> Agents:
        parts, (reading, planning, governing) = self.parts, map(self._client, get_args(Stage))
        usual = _on_models(reading, planning, governing) if reading or planning or governing else _RULE_AGENTS
        return Agents(
            parts.interpreter or usual.interpreter, parts.chooser or usual.chooser, parts.critic or usual.critic
        )

    def reader(self) -> ModelClient | None:
        """The model that reads what people wrote, if there is one."""
        return self._client("retrieval")

    def rater(self) -> ModelClient | None:
        """The model that seeks places for the wishes, unless the chooser is the user's own."""
        return None if self.parts.chooser else self._client("planning")

    @property
    def has_critic(self) -> bool:
        """Whether the critic is one that can weigh a wish."""
        return self.agents.critic is not _RULE_AGENTS.critic

    @property
    def earlier_rows(self) -> tuple[KeptRows, ...]:
        return self.earlier.rows if self.earlier else ()

    def cities(self, state: TripState) -> Mapping[str, City]:
        """Every city that can be named: the pack's, and those that a tool has told of."""
        kept = [*self.earlier_rows, *(receipt.kept for receipt in state.receipts if receipt.kept)]
        told = {city.name: city for rows in kept for city in rows.cities}
        return self.pack.cities | told if told else self.pack.cities

    def scope_for(self, state: TripState, request: Request, breadth: int = WIDEST) -> Scope:
        return scope_for(self.pack, request, breadth, self.cities(state))

    def world_of(self, receipts: Sequence[Receipt]) -> World:
        world = build_world(self.pack, receipts, self.settings.rates, self.parts.estimates, self.policy)
        if world.trace_walk and self.earlier and self.earlier.itinerary:
            return replace(world, travel=keeping_walks(world.travel, self.earlier.itinerary))
        return world

    def world(self, state: TripState) -> World:
        """The rows that this turn's lookups returned."""
        receipts = receipts_of(state)
        settings = self.settings
        key = (state.scope, settings.data, settings.rates, settings.policy, *(receipt.id for receipt in receipts))
        world = for_turn(state.turn, key, lambda: self.world_of(receipts))
        if minutes := self.visit_minutes(state):
            return for_turn(state.turn, (key, *minutes.items()), lambda: _with_lengths(world, minutes))
        return world

    def visit_minutes(self, state: TripState) -> dict[str, int]:
        """A model's estimates, which a plan keeps when it is checked or revised."""
        return (self.earlier.trace.minutes if self.earlier else {}) | state.intent.minutes

    def marks(self, state: TripState) -> dict[str, float]:
        """How well places suit the wishes, by this turn's marks and those that a revised plan had."""
        request = state.reading.request
        if not (self.earlier and request) or isinstance(state, CheckState):
            return state.ratings or {}
        return _marks_kept(self.earlier, request) | (state.ratings or {})

    def world_for(self, state: TripState, request: Request) -> World:
        """What the same sources hold for a request with other dates or cities."""
        return self.world_of(rescoped(receipts_of(state), self.scope_for(state, request)))

    def problem_for(self, request: Request, world: World, ratings: Mapping[str, float] | None = None) -> Problem:
        trip, settings = Trip(request, self.policy, world), self.settings
        return Problem(trip, self.parts.constraints, ratings, myopic=not settings.witness, seed=settings.seed)

    def atlas(self, state: TripState) -> Atlas:
        """Before any lookup has run, it knows the pack alone."""

        def problem_for(request: Request) -> Problem:
            if state.scope is None:
                return self.problem_for(request, self.world_of(pack_receipts(self.scope_for(state, request))))
            is_this_turns = request is state.reading.request
            return self.problem(state) if is_this_turns else self.problem_for(request, self.world_for(state, request))

        pack = self.pack
        return Atlas(
            problem_for,
            self.cities(state),
            pack.legs,
            lambda city: bool(pack.places(city, "lodging")),
            self.today,
            partial(ever_joins, pack, self.policy),
        )

    def problem(self, state: TripState) -> Problem:
        """This turn's trip, with its constraints compiled."""
        request, world, marks = state.reading.request, self.world(state), self.marks(state)
        if request is None:
            raise RuntimeError("no request has been read yet")

        def build() -> Problem:
            if isinstance(state, CheckState) and state.submission:
                trip = Trip(request, self.policy, world)
                rules = rules_for(state.submission, trip, self.parts.constraints)
                return Problem(trip, self.parts.constraints, state.ratings, seed=self.settings.seed, constraints=rules)
            return self.problem_for(request, world, marks)

        # A fork may change the request or the settings in the middle of a turn.
        settings = self.settings
        rules = (settings.policy, settings.witness, settings.seed, *settings.weights.items())
        return for_turn(state.turn, (request.model_dump_json(), id(world), rules, *marks.items()), build)

    def draft(self, state: TripState) -> Judged:
        """The solver's plan, judged. Raises InputError if it was edited into something that is no plan."""
        problem = self.problem(state)
        try:
            return judge(problem, draft_of(state))
        except KeyError as error:
            raise InputError(f"The draft cannot be used: {error} is not in the retrieved data.") from error
        except (IndexError, ValueError) as error:
            raise InputError(f"The draft cannot be used for this request: {error}.") from error

    def guidebook(self, state: TripState, settled: Sequence[str] = ()) -> TripGuidebook:
        words = state.asked if isinstance(state.asked, str) else ""
        return TripGuidebook(self.problem(state), draft_of(state), words, settled)

    def plan(self, state: TripState) -> Assessed:
        """The plan as it stands, whoever made it."""
        if not isinstance(state, CheckState) or state.submission is None:
            return self.draft(state)
        given = state.submission
        findings = given.doubts if state.repaired else (*given.findings, *given.doubts)
        return assess(self.problem(state), state.repaired or given.itinerary, findings)
