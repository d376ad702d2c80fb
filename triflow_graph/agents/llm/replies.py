"""The shape that a reply is asked to have, and reading one that has it only loosely."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic.json_schema import SkipJsonSchema

from triflow_graph.agents.llm.faults import CUT_OFF, ModelFault
from triflow_graph.errors import describe

Answer = TypeVar("Answer", bound=BaseModel)

_LONGEST_REPLY = 100_000
_LONGEST_REPAIR = 20_000
_MOST_LISTED_IDS = 250  # OpenAI limits the enum values of a schema
_THOUGHTS = re.compile(r"^\s*<think>.*?</think>", re.DOTALL)
_FENCED = re.compile(r"```[a-zA-Z]*(.*?)```", re.DOTALL)


class Loose(BaseModel):
    """The base of every reply. A number where text is due does not spoil it."""

    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)


def compact(payload: object) -> str:
    return json.dumps(payload, ensure_ascii=False, separators=(",", ":"), default=str)


@lru_cache(maxsize=32)
def strict_schema(schema: type[BaseModel]) -> dict[str, Any]:
    """As OpenAI's strict mode wants it: every property required, and no others allowed."""
    return _strict(schema.model_json_schema())


def narrowed(schema: type[Answer], field: str, annotation: object = None, **hints: Any) -> type[Answer]:
    """The schema with `hints` on one field, for a server that decodes by it. Any reply is still read."""
    original = schema.model_fields[field]
    held = original.json_schema_extra if isinstance(original.json_schema_extra, dict) else {}
    changed: dict[str, Any] = {
        field: (annotation or original.annotation, Field(original.default, json_schema_extra=held | hints))
    }
    return create_model(schema.__name__, __base__=schema, **changed)


def without(schema: type[Answer], *fields: str) -> type[Answer]:
    """The schema that does not ask for these optional fields. A reply that has them is still read."""
    originals = {name: schema.model_fields[name] for name in fields}
    hide: Any = SkipJsonSchema
    hidden: dict[str, Any] = {name: (hide[field.annotation], field.default) for name, field in originals.items()}
    return create_model(schema.__name__, __base__=schema, **hidden)


def one_of(ids: Iterable[str]) -> dict[str, Any]:
    """The JSON schema of an id. Left to itself, a small model answers with labels and prices."""
    offered = list(ids)
    return {"type": "string"} | ({"enum": offered} if 0 < len(offered) <= _MOST_LISTED_IDS else {})


def _strict(node: dict[str, Any]) -> dict[str, Any]:
    node = {key: value for key, value in node.items() if key not in ("title", "default")}
    for key in node.keys() & {"properties", "$defs"}:
        node[key] = {name: _strict(child) for name, child in node[key].items()}
    if "items" in node:
        node["items"] = _strict(node["items"])
    if "anyOf" in node:
        node["anyOf"] = [_strict(child) for child in node["anyOf"]]
    if "properties" in node:
        node |= {"required": list(node["properties"]), "additionalProperties": False}
    return node


def read_reply(text: str, schema: type[Answer]) -> Answer:
    """Mends code fences, single quotes, trailing commas and chatter. Raises ModelFault with the cause."""
    if len(text) > _LONGEST_REPLY:
        raise ModelFault("the reply was far too long")
    try:
        value = _loads(_THOUGHTS.sub("", text).strip())
    except (ValueError, RecursionError):
        raise ModelFault("the reply was not JSON") from None
    required = [name for name, field in schema.model_fields.items() if field.is_required()]
    if isinstance(value, list) and len(required) == 1:
        value = {required[0]: value}
    try:
        return schema.model_validate(value)
    except ValidationError as error:
        raise ModelFault(f"the reply did not fit the schema ({describe(error)[:120]})") from None


def _loads(text: str) -> object:
    if not text:
        raise ModelFault("the reply was empty")
    try:
        return json.loads(text)
    except ValueError:
        text = fenced[1] if (fenced := _FENCED.search(text)) else text
    # Repair would close the brackets, and pass half an answer off as a whole one.
    if text.count("{") > text.count("}"):
        raise ModelFault(CUT_OFF)
    if "{" in text and not text.lstrip().startswith("["):
        text = text[text.index("{") : text.rindex("}") + 1]
    from json_repair import repair_json

    value = repair_json(text, return_objects=True) if len(text) <= _LONGEST_REPAIR else None
    if not value or not isinstance(value, dict | list):
        raise ValueError("no JSON in it")
    return value
