"""Structured questions to a chat model, within bounds on tries, time and tokens."""

import math
import os
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from langchain_core.language_models import BaseChatModel

from triflow_graph.agents.llm.dialect import Dialect
from triflow_graph.agents.llm.endpoint import Call, Endpoint, Reply, model_name
from triflow_graph.agents.llm.faults import CallFailure, ModelFault, diagnose
from triflow_graph.agents.llm.prompts import PROMPTS, Role
from triflow_graph.agents.llm.recording import Recording
from triflow_graph.agents.llm.replies import Answer, read_reply
from triflow_graph.agents.meter import Meter
from triflow_graph.errors import InputError, ServiceError
from triflow_graph.waiting import within

__all__ = ["ModelClient", "ModelFault", "ToolsRefusedError", "model_name"]

_TIMEOUT = 60.0
_PAUSES = (0.5, 1.5)  # before each retry, unless the server names its own
_LONGEST_PAUSE = 20.0
_MOST_OUTAGES = 2
_LEAST_REPLY_TOKENS = 100
_OUTAGE = "no answer from the server"
_STALL = "timed out"

_dialects: dict[object, Dialect] = {}


class ToolsRefusedError(Exception):
    """The model cannot call tools. The question should be put again without one."""


@dataclass(frozen=True)
class ModelClient:
    """With a `recording`, each exchange is written to it, or if it is a replay, answered from it."""

    model: str | BaseChatModel
    temperature: float
    meter: Meter
    prompts: Mapping[Role, str] = field(default_factory=dict)
    recording: Recording | None = None

    @property
    def name(self) -> str:
        return model_name(self.model)

    def instructions(self, role: Role) -> str:
        return self.prompts.get(role) or PROMPTS[role]

    def ask(self, instructions: str, question: str, schema: type[Answer], topic: str = "") -> Answer:
        """Raises ModelFault for an unusable answer or a spent cap, and ServiceError if no call can work.

        `topic` names the question in a recording. Whoever catches a ModelFault adds its text to `meter.fallbacks`.
        """
        return read_reply(self.reply_to(Call(instructions, question, schema, self.temperature), topic).text, schema)

    def reply_to(self, call: Call, topic: str) -> Reply:
        """The reply as it came, which may be calls to the tool. Raises as `ask` does, and ToolsRefusedError."""
        if self.recording and self.recording.replays:
            reply = self._replayed(self.recording, call, topic)
        else:
            reply = self._asked(call)
            if self.recording:
                self.recording.write(self.name, topic, call, reply)
        if reply.flaw:
            raise ModelFault(reply.flaw)
        return reply

    def _asked(self, call: Call) -> Reply:
        """A question that got no answer has a reply with a flaw, so that a replay falls back where the run did."""
        if self.meter.before.outages + self.meter.outages >= _MOST_OUTAGES:
            return Reply("", 0, 0, flaw="not asked, since the server has failed twice in this run")
        try:
            return self._obtain(Endpoint(self.model), call)
        except ModelFault as fault:
            return Reply("", 0, 0, flaw=str(fault))

    def _replayed(self, recording: Recording, call: Call, topic: str) -> Reply:
        self._keep_caps(call)
        reply = recording.find(topic, call)
        self.meter.calls += 1
        self._count(reply)
        return reply

    def _count(self, outcome: Reply | CallFailure) -> None:
        self.meter.input_tokens += outcome.input_tokens
        self.meter.output_tokens += outcome.output_tokens

    def _obtain(self, endpoint: Endpoint, call: Call) -> Reply:
        meter, dialect = self.meter, _dialects.get(endpoint.identity, endpoint.first_dialect)
        if call.tool and not dialect.tools:
            raise ToolsRefusedError
        pauses = [] if endpoint.retries_itself else list(_PAUSES)
        patience = _timeout() / (4 if meter.before.stalls + meter.stalls else 1)
        deadline = time.monotonic() + patience
        while True:
            room = self._keep_caps(call)
            meter.calls += 1
            seconds = max(0.01, min(deadline - time.monotonic(), meter.seconds_left))
            outcome = _send(endpoint, call, dialect, room, seconds)
            self._count(outcome)
            if isinstance(outcome, Reply):
                _dialects[endpoint.identity] = dialect
                return outcome
            plainer = dialect.without_named(outcome.complaint)
            if call.tool and _blames_the_tool(outcome, dialect, plainer):
                _dialects[endpoint.identity] = replace(dialect, tools=False)
                raise ToolsRefusedError
            if plainer := plainer or (dialect.plainer() if outcome.kind == "rejected" else None):
                dialect = plainer
                continue
            if outcome.kind in ("passing", "unreachable") and pauses:
                pause = max(pauses.pop(0), outcome.retry_after or 0)
                if pause <= min(_LONGEST_PAUSE, deadline - time.monotonic(), meter.seconds_left):
                    time.sleep(pause)
                    continue
            raise self._verdict(endpoint, outcome, patience)

    def _keep_caps(self, call: Call) -> float:
        """The tokens that a reply may take. Raises ModelFault if the caps leave no room for a call."""
        meter = self.meter
        room = meter.tokens_left - call.most_tokens
        if meter.calls_left < 1:
            raise ModelFault(f"the cap of {meter.max_calls} calls is reached")
        if room < _LEAST_REPLY_TOKENS:
            raise ModelFault(f"the cap of {meter.max_tokens} tokens leaves no room")
        if meter.seconds_left <= 0:
            raise ModelFault(f"the cap of {meter.max_seconds:g} seconds is reached")
        return room

    def _verdict(self, endpoint: Endpoint, fault: CallFailure, patience: float) -> Exception:
        meter = self.meter
        has_answered = meter.before.tokens + meter.tokens > 0
        if fault.kind == "fatal" or (fault.kind == "unreachable" and not has_answered):
            return ServiceError(f"The model {endpoint.title} cannot be used: {fault.cause}.")
        if fault.kind == "unusable":
            return ModelFault(fault.cause)
        if fault.kind == "stall" and meter.seconds_left <= 0.05:
            return ModelFault(f"the cap of {meter.max_seconds:g} seconds is reached")
        meter.outages += 1
        if fault.kind == "stall":
            meter.stalls += 1
            return ModelFault(f"{_OUTAGE}: {_STALL} within {patience:g} s (TRIFLOW_MODEL_TIMEOUT allows longer)")
        said = f": {' '.join(endpoint.redact(fault.complaint).split())[:200]}" if fault.kind == "rejected" else ""
        return ModelFault(f"{_OUTAGE}: {fault.cause}{said}")


def _blames_the_tool(fault: CallFailure, dialect: Dialect, plainer: Dialect | None) -> bool:
    """Some servers take a tool or a schema, but not both. The schema is worth more."""
    if plainer is None:
        return fault.kind == "rejected"
    return plainer.format != dialect.format


def _send(endpoint: Endpoint, call: Call, dialect: Dialect, room: float, seconds: float) -> Reply | CallFailure:
    """Waits on a thread: a socket's timeout does not stop a trickle, and some models take no timeout.

    The provider's exception stays on that thread, so no traceback of ours can show a key that it echoes.
    """

    def send() -> Reply | CallFailure:
        try:
            return endpoint.send(call, dialect, room, seconds)
        except Exception as error:  # noqa: BLE001  (each provider has errors of its own)
            return diagnose(error)

    try:
        return within(seconds + 0.1, send)
    except TimeoutError:
        return CallFailure("stall", _STALL)


def _timeout() -> float:
    text = os.environ.get("TRIFLOW_MODEL_TIMEOUT", "").strip()
    try:
        seconds = float(text or _TIMEOUT)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= 86_400:
        raise InputError(f"TRIFLOW_MODEL_TIMEOUT is {text!r}. Give a number of seconds, up to 86400.")
    return seconds
