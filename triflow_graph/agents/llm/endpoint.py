"""One call to a chat model, in a given dialect. Nothing that leaves here holds a key."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from langchain_core.runnables import RunnableConfig
from pydantic import BaseModel, SecretStr

from triflow_graph.agents.llm.dialect import Dialect
from triflow_graph.agents.llm.faults import CUT_OFF, REFUSED
from triflow_graph.agents.llm.replies import compact, strict_schema
from triflow_graph.errors import ServiceError

_OPENAI = "https://api.openai.com/v1"
_SHORTEST_KEY = 8  # shorter ones are stand-ins, such as "ollama", and may be words of a reply
_KEY_LIKE = re.compile(r"\b(?:sk|key)-[\w*.-]+|Bearer \S+|[\w-]*\*{3,}[\w-]*")
OWN_CALL = "triflow"
# LangGraph would otherwise stream the agents' JSON into the traveller's chat.
_UNSTREAMED: RunnableConfig = {"tags": ["nostream", OWN_CALL]}
_LIMIT_FIELDS = ("max_tokens", "max_output_tokens", "num_predict")  # as the providers' classes name it
_USUAL_REPLY_TOKENS = 25_000  # reasoning counts against it
_USUAL_UNSTREAMED_TOKENS = 16_000  # other providers' clients refuse much more without streaming


@dataclass(frozen=True)
class Call:
    """`tool` may be called in place of an answer, and `history` holds its earlier calls and results."""

    instructions: str
    question: str
    schema: type[BaseModel]
    temperature: float
    tool: type[BaseModel] | None = None
    history: Sequence[BaseMessage] = ()

    def messages(self, dialect: Dialect) -> list[BaseMessage]:
        instructions = self.instructions
        if dialect.format != "json_schema":
            instructions += f"\nReply with one JSON object that fits this schema: {compact(strict_schema(self.schema))}"
        if dialect.system_role:
            return [SystemMessage(instructions), HumanMessage(self.question), *self.history]
        return [HumanMessage(f"{instructions}\n\n{self.question}"), *self.history]

    @property
    def text(self) -> str:
        return "".join((self.instructions, self.question, *(str(message.content) for message in self.history)))

    @property
    def most_tokens(self) -> int:
        """A high estimate of the prompt's size, for keeping a cap."""
        schemas = [strict_schema(schema) for schema in (self.schema, self.tool) if schema]
        return len(f"{self.text}{compact(schemas)}".encode()) * 2 // 5


@dataclass(frozen=True)
class Reply:
    """`tool_calls` are the arguments of each call to the tool."""

    text: str
    input_tokens: int
    output_tokens: int
    flaw: str | None = None
    tool_calls: Sequence[dict[str, Any]] = ()


def model_name(model: str | BaseChatModel) -> str:
    if isinstance(model, str):
        return model
    return str(getattr(model, "model_name", None) or getattr(model, "model", None) or type(model).__name__)


class Endpoint:
    """A model name at the address in the environment, or any LangChain chat model. Raises ServiceError."""

    def __init__(self, model: str | BaseChatModel) -> None:
        self._chat = _from_environment(model) if isinstance(model, str) else model
        self._speaks_openai = any(kind.__name__ == "BaseChatOpenAI" for kind in type(self._chat).__mro__)
        url = str(getattr(self._chat, "root_client").base_url) if self._speaks_openai else ""  # noqa: B009
        address = urlsplit(url)
        self.title = model_name(model) + (f" at {address.netloc.rpartition('@')[2]}" if url else "")
        self.identity = (type(self._chat), url, model_name(model))
        self.retries_itself = not isinstance(model, str) and getattr(model, "max_retries", 0) != 0
        self.first_dialect = Dialect(
            limit="max_completion_tokens" if url.startswith(_OPENAI) else "max_tokens",
            tools=type(self._chat).bind_tools is not BaseChatModel.bind_tools,
        )
        self._limit_field = next((name for name in _LIMIT_FIELDS if name in type(self._chat).model_fields), None)
        held = [value.get_secret_value() for value in vars(self._chat).values() if isinstance(value, SecretStr)]
        self._keys = [key for key in (*held, address.password) if key]

    def redact(self, complaint: str) -> str:
        """For a server's error text, which may hold the key whole or masked."""
        for key in self._keys:
            complaint = re.sub(rf"(?<!\w){re.escape(key)}(?!\w)", "[key]", complaint)
        return _KEY_LIKE.sub("[key]", self._without_keys(complaint))

    def _without_keys(self, text: str) -> str:
        for key in self._keys:
            text = text.replace(key, "[key]") if len(key) >= _SHORTEST_KEY else text
        return text

    def send(self, call: Call, dialect: Dialect, room: float, seconds: float) -> Reply:
        """`room` is what the run's cap leaves for the reply. Raises whatever the provider raises."""
        chat, parsed = self._tuned(call, dialect, room), None
        if self._speaks_openai:
            options = _openai_options(chat, call, dialect, self._reply_limit(room))
            message = chat.invoke(call.messages(dialect), _UNSTREAMED, timeout=seconds, **options)
        elif call.tool:
            plain = Dialect(format="text", system_role=dialect.system_role)
            message = chat.bind_tools([call.schema, call.tool]).invoke(call.messages(plain), _UNSTREAMED)
        else:
            message, parsed = _ask_any_model(chat, call, dialect)
        text = self._without_keys(compact(parsed) if parsed else _text_of(message))
        made = [one["args"] for one in message.tool_calls if call.tool and one["name"] == call.tool.__name__]
        tool_calls = json.loads(self._without_keys(compact(made)))
        usage = message.usage_metadata
        if not usage or not usage["total_tokens"]:
            return Reply(text, len(call.text) // 4 + 1, len(text) // 4, _flaw(message), tool_calls)
        read = usage["input_tokens"]
        return Reply(text, read, usage["total_tokens"] - read, _flaw(message), tool_calls)

    def _reply_limit(self, room: float) -> int:
        """The user's own limit outranks ours."""
        own = getattr(self._chat, self._limit_field, None) if self._limit_field else None
        usual = _USUAL_REPLY_TOKENS if self._speaks_openai else _USUAL_UNSTREAMED_TOKENS
        return int(min(room, own if own and own > 0 else usual))

    def _tuned(self, call: Call, dialect: Dialect, room: float) -> BaseChatModel:
        """A copy of the model with this call's temperature and limit, if it has such fields."""
        update: dict[str, Any] = {}
        if "temperature" in type(self._chat).model_fields:
            update = {"temperature": call.temperature if dialect.temperature else None, "disable_streaming": True}
        if self._speaks_openai:
            update["max_tokens"] = None  # sent with the call, under the name that this server takes
        elif self._limit_field and dialect.limit:
            update[self._limit_field] = self._reply_limit(room)
        return self._chat.model_copy(update=update) if update else self._chat


def _openai_options(chat: BaseChatModel, call: Call, dialect: Dialect, reply_tokens: int) -> dict[str, Any]:
    options: dict[str, Any] = {}
    if dialect.format == "json_schema":
        schema = {"name": call.schema.__name__, "strict": True, "schema": strict_schema(call.schema)}
        options["response_format"] = {"type": "json_schema", "json_schema": schema}
    elif dialect.format == "json_object":
        options["response_format"] = {"type": "json_object"}
    if call.tool:
        parameters = dict(strict_schema(call.tool))
        function = {"name": call.tool.__name__, "description": parameters.pop("description"), "strict": True}
        options["tools"] = [{"type": "function", "function": function | {"parameters": parameters}}]
    if dialect.limit == "max_completion_tokens":
        options[dialect.limit] = reply_tokens
    elif dialect.limit:  # ChatOpenAI would rename it
        options["extra_body"] = {**(getattr(chat, "extra_body", None) or {}), dialect.limit: reply_tokens}
    return options


def _ask_any_model(chat: BaseChatModel, call: Call, dialect: Dialect) -> tuple[AIMessage, object]:
    """By the model's own structured output if it has any, else by asking for JSON in plain text."""
    try:
        structured = chat.with_structured_output(call.schema, include_raw=True)
    except (NotImplementedError, TypeError, ValueError):
        structured = None
    if structured is None or dialect.format != "json_schema":
        plain = Dialect(format="text", system_role=dialect.system_role)
        return chat.invoke(call.messages(plain), _UNSTREAMED), None
    reply = structured.invoke(call.messages(dialect), _UNSTREAMED)
    message, parsed = (reply["raw"], reply["parsed"]) if isinstance(reply, dict) and "raw" in reply else (None, reply)
    return message or AIMessage(""), parsed.model_dump(mode="json") if isinstance(parsed, BaseModel) else parsed


def _text_of(message: AIMessage) -> str:
    if message.tool_calls:
        return compact(message.tool_calls[0]["args"])
    return next((call["args"] or "" for call in message.invalid_tool_calls), str(message.text))


def _flaw(message: AIMessage) -> str | None:
    ending = {
        str(message.response_metadata.get(key)).lower() for key in ("finish_reason", "stop_reason", "done_reason")
    }
    if message.additional_kwargs.get("refusal") or ending & {"refusal", "content_filter", "safety"}:
        return REFUSED
    return CUT_OFF if ending & {"length", "max_tokens"} else None


def _from_environment(name: str) -> BaseChatModel:
    url = (os.environ.get("OPENAI_BASE_URL") or os.environ.get("OPENAI_API_BASE") or "").strip()
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    if not key and not url:
        raise ServiceError(
            f"The model {name} needs a key: set OPENAI_API_KEY, or OPENAI_BASE_URL for a server that needs none."
        )
    if not (key.isascii() and key.isprintable()):
        raise ServiceError("OPENAI_API_KEY holds characters that no key has. Copy it again.")
    if url and not _is_address(url):
        raise ServiceError("OPENAI_BASE_URL is not an address. Write it like http://127.0.0.1:8080/v1.")
    return _chat_openai(name, url or _OPENAI, SecretStr(key or "none"))


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and url.isprintable()
    except ValueError:
        return False


@lru_cache(maxsize=8)
def _chat_openai(name: str, url: str, key: SecretStr) -> BaseChatModel:
    from langchain_openai import ChatOpenAI  # slow to import

    return ChatOpenAI(model=name, base_url=url, api_key=key, max_retries=0, use_responses_api=False)
