"""What a node can reach: the settings, the pack, the agents and this turn's problem."""

import datetime as dt
from collections.abc import Mapping, Sequence
from functools import cached_property

from triflow_graph.agents.interfaces import Agents
from triflow_graph.agents.llm.client import ModelClient, model_name
from triflow_graph.agents.meter import Meter
from triflow_graph.agents.reading.interpreter import RuleInterpreter
from triflow_graph.agents.rules import RuleChooser, RuleCritic
from triflow_graph.checking.allowances import rules_for
from triflow_graph.domain.places import City
from triflow_graph.domain.policy import Policy, policy_named
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Result
from triflow_graph.domain.rows import KeptRows
from triflow_graph.domain.trace import Usage
from triflow_graph.domain.trip import Trip
from triflow_graph.domain.world import World
from triflow_graph.runtime.cache import for_turn
from triflow_graph.settings import Parts, Setup
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.score import Assessed, Judged, assess, judge
from triflow_graph.solver.shaping.base import Atlas
from triflow_graph.state import CheckState, TripState
from triflow_graph.tools.integrity import build_world
from triflow_graph.tools.lookups.receipts import Receipt, pack_receipts, rescoped
from triflow_graph.tools.pack.reader import Pack, open_pack
from triflow_graph.tools.scope import WIDEST, Scope, scope_for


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
    keeps the run, so it can wait.
    """

    def __init__(self, setup: Setup, usage: Usage, earlier: Result | None = None, *, on_thread: bool = False) -> None:
        self.settings, self.parts, self.earlier, self.on_thread = setup.settings, setup.parts, earlier, on_thread
        self.meter = Meter(usage.total, self.settings.max_calls, self.settings.max_tokens, self.settings.max_seconds)

    @cached_property
    def pack(self) -> Pack:
        return open_pack(self.settings.data or None)

    @property
    def policy(self) -> Policy:
        return self.parts.policy or policy_named(self.settings.policy)

    @property
    def today(self) -> dt.date:
        return self.settings.today or dt.date.today()

    @property
    def agents_name(self) -> str:
        model = self.parts.chat_model or self.settings.model
        return model_name(model) if model else "rules"

    @property
    def out_of_time(self) -> bool:
        return self.settings.max_seconds is not None and self.meter.before.seconds >= self.settings.max_seconds

    @cached_property
    def agents(self) -> Agents:
        settings, parts = self.settings, self.parts
        usual = Agents(RuleInterpreter(), RuleChooser(), RuleCritic())
        if model := parts.chat_model or settings.model:
            from triflow_graph.agents.llm.interpreter import ModelInterpreter  # slow to load, and often not needed
            from triflow_graph.agents.llm.planning import ModelChooser, ModelCritic

            usual = Agents(
                ModelInterpreter(ModelClient(model, settings.retrieval_temperature, self.meter)),
                ModelChooser(ModelClient(model, settings.planning_temperature, self.meter)),
                ModelCritic(ModelClient(model, settings.governance_temperature, self.meter)),
            )
        return Agents(
            parts.interpreter or usual.interpreter, parts.chooser or usual.chooser, parts.critic or usual.critic
        )

    def reader(self) -> ModelClient | None:
        """The model that reads what people wrote, if there is one."""
        model = self.parts.chat_model or self.settings.model
        return ModelClient(model, self.settings.retrieval_temperature, self.meter) if model else None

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
        return build_world(self.pack, receipts, self.settings.rates, self.parts.estimates)

    def world(self, state: TripState) -> World:
        """The rows that this turn's lookups returned."""
        receipts = receipts_of(state)
        key = (state.scope, self.settings, *(receipt.id for receipt in receipts))
        return for_turn(state.turn, key, lambda: self.world_of(receipts))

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
            problem_for, self.cities(state), pack.legs, lambda city: bool(pack.places(city, "lodging")), self.today
        )

    def problem(self, state: TripState) -> Problem:
        """This turn's trip, with its constraints compiled."""
        request, world = state.reading.request, self.world(state)
        if request is None:
            raise RuntimeError("no request has been read yet")

        def build() -> Problem:
            if isinstance(state, CheckState) and state.submission:
                trip = Trip(request, self.policy, world)
                rules = rules_for(state.submission, trip, self.parts.constraints)
                return Problem(trip, self.parts.constraints, state.ratings, seed=self.settings.seed, constraints=rules)
            return self.problem_for(request, world, state.ratings)

        # A fork may change the request in the middle of a turn.
        return for_turn(state.turn, (request.model_dump_json(), id(world), *(state.ratings or {}).items()), build)

    def draft(self, state: TripState) -> Judged:
        """The solver's plan, judged."""
        if state.draft is None:
            raise RuntimeError("there is no plan yet")
        return judge(self.problem(state), state.draft)

    def plan(self, state: TripState) -> Assessed:
        """The plan as it stands, whoever made it."""
        if not isinstance(state, CheckState) or state.submission is None:
            return self.draft(state)
        given = state.submission
        findings = given.doubts if state.repaired else (*given.findings, *given.doubts)
        return assess(self.problem(state), state.repaired or given.itinerary, findings)
