"""One call to a chat model, in a given dialect. Nothing that leaves here holds a key."""

import os
import re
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
# LangGraph would otherwise stream the agents' JSON into the traveller's chat.
_UNSTREAMED: RunnableConfig = {"tags": ["nostream"]}


@dataclass(frozen=True)
class Call:
    instructions: str
    question: str
    schema: type[BaseModel]
    temperature: float

    def messages(self, dialect: Dialect) -> list[BaseMessage]:
        instructions = self.instructions
        if dialect.format != "json_schema":
            instructions += f"\nReply with one JSON object that fits this schema: {compact(strict_schema(self.schema))}"
        if dialect.system_role:
            return [SystemMessage(instructions), HumanMessage(self.question)]
        return [HumanMessage(f"{instructions}\n\n{self.question}")]

    @property
    def most_tokens(self) -> int:
        """A high estimate of the prompt's size, for keeping a cap."""
        return len(f"{self.instructions}{self.question}{compact(strict_schema(self.schema))}".encode()) * 2 // 5


@dataclass(frozen=True)
class Reply:
    text: str
    tokens: int
    flaw: str | None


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

    def send(self, call: Call, dialect: Dialect, reply_tokens: int, seconds: float) -> Reply:
        """Raises whatever the provider raises."""
        chat, parsed = self._chat, None
        if "temperature" in type(chat).model_fields:
            temperature = call.temperature if dialect.temperature else None
            chat = chat.model_copy(update={"temperature": temperature, "disable_streaming": True})
        if self._speaks_openai:
            options = _openai_options(chat, call, dialect, reply_tokens)
            message = chat.invoke(call.messages(dialect), _UNSTREAMED, timeout=seconds, **options)
        else:
            message, parsed = _ask_any_model(chat, call, dialect)
        text = self._without_keys(compact(parsed) if parsed else _text_of(message))
        usage = message.usage_metadata
        tokens = usage["total_tokens"] if usage else 0
        return Reply(text, tokens or len(call.instructions + call.question + text) // 4 + 1, _flaw(message))


def _openai_options(chat: BaseChatModel, call: Call, dialect: Dialect, reply_tokens: int) -> dict[str, Any]:
    options: dict[str, Any] = {}
    if dialect.format == "json_schema":
        schema = {"name": call.schema.__name__, "strict": True, "schema": strict_schema(call.schema)}
        options["response_format"] = {"type": "json_schema", "json_schema": schema}
    elif dialect.format == "json_object":
        options["response_format"] = {"type": "json_object"}
    reply_tokens = min(reply_tokens, getattr(chat, "max_tokens", None) or reply_tokens)
    if dialect.limit == "max_completion_tokens":
        options["max_tokens"] = reply_tokens  # ChatOpenAI renames it
    elif dialect.limit:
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
