"""The fields that a model may fill, and their values. All of it follows from `Request` and the kinds of rule."""

import datetime as dt
import json
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from triflow_graph.agents.llm.derivations import date_of, number_of
from triflow_graph.domain.request import Request
from triflow_graph.domain.rules import KINDS, BaseRule
from triflow_graph.errors import InputError, describe
from triflow_graph.text.documents import parse_json

Schema = dict[str, Any]

RULES: dict[str, type[BaseRule]] = {f"rules.{kind.model_fields['kind'].default}": kind for kind in KINDS}
_SET_BY_CODE = ("quotes", "progress", "unconverted_budget")
FLAT = tuple(name for name in Request.model_fields if name not in ("rules", *_SET_BY_CODE))
NAMES = (*FLAT, *RULES)
LISTS = frozenset({*(name for name in FLAT if Request.model_fields[name].default == ()), *RULES})

_FILLED_BY_CODE = ("kind", "quote")
_TYPES = {"string": "text", "integer": "int", "boolean": "bool"}


@cache
def _schema() -> Schema:
    return Request.model_json_schema()


def _resolved(node: Schema) -> Schema:
    """Past a reference and an "or null". An amount may be a number or text, and counts as the number."""
    if "anyOf" in node:
        return _resolved(next(choice for choice in node["anyOf"] if choice.get("type") != "null"))
    return _schema()["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node


def _node_of(name: str) -> Schema:
    return _resolved(_schema()["$defs"][RULES[name].__name__] if name in RULES else _schema()["properties"][name])


def _type_text(node: Schema, shared: dict[str, Schema]) -> str:
    node = _resolved(node)
    if "enum" in node:
        return "|".join(node["enum"])
    if "properties" in node:
        shared[node["title"]] = node
        return str(node["title"])
    if node.get("type") == "array":
        return f"[{_type_text(node['items'], shared)}]"
    if node.get("type") == "object":
        return f"{{name: {_type_text(node['additionalProperties'], shared)}}}"
    return str(node.get("format") or _TYPES.get(node["type"], node["type"]))


def _field_text(name: str, node: Schema, shared: dict[str, Schema]) -> str:
    default = f"={json.dumps(node['default'])}" if node.get("default") not in (None, False, "", [], {}) else ""
    note = f" ({node['description']})" if "description" in node else ""
    return f"{name}: {_type_text(node, shared)}{default}{note}"


def _record_text(name: str, node: Schema, shared: dict[str, Schema]) -> str:
    fields = (
        _field_text(field + "*" * (field in node.get("required", ())), child, shared)
        for field, child in node["properties"].items()
        if field not in _FILLED_BY_CODE
    )
    return f"{name} {{{', '.join(fields)}}} {' '.join(node.get('description', '').split())}"


def _lines() -> Iterator[str]:
    shared: dict[str, Schema] = {}
    yield "FIELDS"
    yield from (_field_text(name, _schema()["properties"][name], shared) for name in FLAT)
    yield "RULES: the value is an object. * marks what must be given; leave out what is not said."
    yield from (_record_text(name, _node_of(name), shared) for name in RULES)
    yield "OBJECTS"
    yield from (_record_text(name, node, {}) for name, node in shared.items())


@cache
def catalogue() -> str:
    """A line for each field and kind of rule. It takes a third of the tokens of their JSON schema."""
    return "\n".join(_lines())


def _worked_out(value: Any, node: Schema, today: dt.date) -> Any:
    """The value with its sums and dates done, and its nulls left out."""
    node = _resolved(node)
    if node.get("type") == "array":
        return [_worked_out(one, node["items"], today) for one in (value if isinstance(value, list) else [value])]
    if isinstance(value, dict):
        fields, other = node.get("properties", {}), node.get("additionalProperties") or {}
        return {k: _worked_out(v, fields.get(k, other), today) for k, v in value.items() if v is not None}
    if isinstance(value, str) and node.get("format") == "date":
        return date_of(value, today)
    if isinstance(value, str) and node.get("type") in ("integer", "number"):
        return number_of(value, today)
    return value


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    field = Request.model_fields[name]
    annotation: Any = Annotated[field.annotation, *field.metadata] if field.metadata else field.annotation
    return TypeAdapter(annotation)


def as_json(written: Any) -> Any:
    """A list or an object that was written as text. Anything else is left as it is, for its type to refuse."""
    if not isinstance(written, str) or written.lstrip()[:1] not in ("{", "["):
        return written
    try:
        return parse_json(written, "The value")
    except InputError:
        return written


def value_of(name: str, written: Any, quote: str, today: dt.date) -> Any:
    """The typed value of a field, as a tuple for a list or a rule. Raises ValueError, which says what is wrong."""
    if name not in NAMES:
        raise ValueError("there is no such field")
    written = as_json(written)
    if written is None or written == "":
        raise ValueError("it has no value")
    try:
        value = _worked_out(written, _node_of(name), today)
        if name not in RULES:
            return _adapter(name).validate_python(value)
        return (RULES[name].model_validate(value | {"quote": quote} if isinstance(value, dict) else value),)
    except ValidationError as error:
        raise ValueError(describe(error)) from None


def by_name(fields: dict[str, Any]) -> dict[str, Any]:
    """A request's fields under the catalogue's names, in which each kind of rule has its own."""
    named = {name: value for name, value in fields.items() if name in FLAT}
    for name in FLAT:
        if isinstance(named.get(name), list | dict):
            named[name] = _adapter(name).validate_python(named[name])
    for rule in fields.get("rules", ()):
        named[f"rules.{rule.kind}"] = (*named.get(f"rules.{rule.kind}", ()), rule)
    return named


def as_fields(named: dict[str, Any]) -> dict[str, Any]:
    """The reverse of `by_name`."""
    rules = tuple(rule for name, value in named.items() if name in RULES for rule in value)
    return {name: value for name, value in named.items() if name in FLAT} | {"rules": rules}


def plain(value: Any) -> Any:
    """A value as a model is shown it, and as two are compared."""
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", exclude_defaults=True, exclude=set(_FILLED_BY_CODE))
    if isinstance(value, tuple):
        return [plain(one) for one in value]
    return f"{value:%H:%M}" if isinstance(value, dt.time) else value
