"""A run's exchanges with its model, as JSON lines, so that it can be run again with no model.

LangChain's cache finds a reply only by the whole prompt. A recording outlives a change of prompt or of
ranking, since a question is also found by what the traveller asked and by its topic, such as "meals 1".
"""

import json
import re
import threading
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import get_args

from pydantic import BaseModel, ValidationError

from triflow_graph.agents.llm.endpoint import Call, Reply
from triflow_graph.agents.llm.faults import ModelFault
from triflow_graph.domain.trace import Step
from triflow_graph.errors import InputError, describe
from triflow_graph.text.documents import read_text
from triflow_graph.text.lists import clipped, listed

_QUOTED_CHARACTERS, _CONTEXT = 200, 30
_FOLLOW_UP = re.compile(r"\w+ (?!1$)\d+")  # a later attempt or round, such as "meals 2"
_STEPS = frozenset(f"{step} 1" for step in get_args(Step))

_writing = threading.Lock()


class RecordedCall(BaseModel):
    model: str
    subject: str
    topic: str
    question: str = ""
    reply: Reply


@dataclass(frozen=True)
class Recording:
    """`subject` is the request or the change that the run is about."""

    path: Path
    replays: bool
    subject: str = ""

    def exchanges(self) -> list[RecordedCall]:
        """Raises InputError."""
        return _parse(read_text(self.path), self.path)

    def find(self, topic: str, call: Call) -> Reply:
        """The latest reply to this very question, or else on this topic.

        Raises InputError if there is none, lest the rules' work pass for the model's. A follow-up raises
        ModelFault instead: the model's first answer was replayed, and the recorded run had no need to ask again.
        So does one step among recorded ones, which then had only one possible answer.
        """
        of_the_run = [one for one in self.exchanges() if one.subject == self.subject]
        if not of_the_run:
            raise self._for_another_text()
        found = [one for one in of_the_run if one.topic == topic]
        if not found and _FOLLOW_UP.fullmatch(topic):
            raise ModelFault(f"the recording has no reply to the follow-up {topic!r}")
        if not found and topic in _STEPS and any(one.topic in _STEPS for one in of_the_run):
            raise ModelFault(f"the recorded run had no choice to make at {topic!r}")
        if not found:
            raise InputError(
                f"The recording {self.path} has no reply to the question {topic!r}. It was made with other data, "
                "settings or stages, or for another pasted plan. Record the run again, or name a model for just "
                "the stages that it holds."
            )
        same = [one for one in found if one.question == call.question]
        return (same or found)[-1].reply

    def _for_another_text(self) -> InputError:
        subjects = dict.fromkeys(one.subject for one in self.exchanges())
        texts = [repr(clipped(text, _QUOTED_CHARACTERS)) for text in subjects]
        shared, nearest = max((_shared_start(text, self.subject), text) for text in subjects)
        start = max(nearest.rfind(" ", 0, shared) + 1, shared - _CONTEXT)
        theirs, ours = (text[start : shared + _CONTEXT] for text in (nearest, self.subject))
        return InputError(
            f"The recording {self.path} was not made for this text, and a replay needs the very same words. "
            f"It was made for {listed(texts, 3)}. From character {start + 1}, it has {theirs!r} and this text {ours!r}."
        )

    def write(self, model: str, topic: str, call: Call, reply: Reply) -> None:
        """Adds a line. Raises InputError."""
        line = {"model": model, "subject": self.subject, "topic": topic, "question": call.question}
        try:
            with _writing, self.path.open("a", encoding="utf-8", errors="replace") as file:
                file.write(json.dumps(line | {"reply": asdict(reply)}, ensure_ascii=False) + "\n")
        except OSError as error:
            raise InputError(f"Cannot record to {self.path}: {error.strerror}.") from error


def _shared_start(one: str, other: str) -> int:
    return next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


@lru_cache(maxsize=8)
def _parse(text: str, path: Path) -> list[RecordedCall]:
    try:
        exchanges = [RecordedCall.model_validate_json(line) for line in text.split("\n") if line.strip()]
    except ValidationError as error:
        raise InputError(f"{path} is not a recording: {describe(error)}.") from error
    if not exchanges:
        raise InputError(f"The recording {path} is empty.")
    return exchanges
