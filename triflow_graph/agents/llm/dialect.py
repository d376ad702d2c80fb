"""Which request options a server accepts. Found by being refused, and remembered for the process."""

import re
from dataclasses import dataclass, replace
from typing import Literal

Format = Literal["json_schema", "json_object", "text"]
Limit = Literal["max_completion_tokens", "max_tokens"] | None

_PLAINER_FORMAT: dict[Format, Format] = {"json_schema": "json_object", "json_object": "text", "text": "text"}
_OTHER_LIMIT: dict[Limit, Limit] = {"max_tokens": "max_completion_tokens", "max_completion_tokens": None, None: None}


@dataclass(frozen=True)
class Dialect:
    """Every change makes it plainer, so adapting ends after at most seven refusals.

    The older name of the limit comes first, since a server that lacks the newer one may ignore it in silence.
    """

    format: Format = "json_schema"
    limit: Limit = "max_tokens"
    temperature: bool = True
    system_role: bool = True
    tools: bool = True

    def without_named(self, complaint: str) -> "Dialect | None":
        """Gives up the option that the server's complaint names, if it names one that is in use."""
        changes = (
            (r"temperature", replace(self, temperature=False)),
            (r"max_(completion_|output_)?tokens", replace(self, limit=_OTHER_LIMIT[self.limit])),
            (
                r"response.format|json.?(schema|object|mode)|structured output|grammar|\btool",
                replace(self, format=_PLAINER_FORMAT[self.format]),
            ),
            (
                r"\b(system|developer)\b.*\b(role|instruction|message)|\brole\b.*\bsystem",
                replace(self, system_role=False),
            ),
        )
        return next((new for words, new in changes if new != self and re.search(words, complaint, re.I)), None)

    def plainer(self) -> "Dialect | None":
        """The next thing to try when the server does not say what it dislikes."""
        steps = (
            replace(self, format=_PLAINER_FORMAT[self.format]),
            replace(self, limit=None),
            replace(self, temperature=False, system_role=False),
        )
        return next((new for new in steps if new != self), None)
