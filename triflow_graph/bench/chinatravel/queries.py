"""The benchmark's queries, one JSON object a line."""

import re
from collections import Counter
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from triflow_graph.errors import InputError, describe
from triflow_graph.text.documents import parse_json, read_text


class ChinaQuery(BaseModel):
    """Only the `uid` is needed of every query. It names the plan's file."""

    model_config = ConfigDict(frozen=True, extra="ignore", coerce_numbers_to_str=True, str_strip_whitespace=True)

    uid: str = Field(pattern=r"^\w[\w.-]{0,199}$")
    nature_language: str | None = None
    nature_language_en: str | None = None
    start_city: str = ""
    target_city: str = ""
    days: int = 0
    people_number: int = 0
    hard_logic_py: tuple[str, ...] | None = None

    @property
    def is_labelled(self) -> bool:
        fields = (self.start_city, self.target_city, self.days > 0, self.people_number > 0)
        return all(fields) and self.hard_logic_py is not None


def read_queries(path: Path) -> list[ChinaQuery]:
    """Raises InputError."""
    queries, text = [], read_text(path)
    if text.lstrip().startswith("["):
        raise InputError(f"{path} is a JSON array. Give one query a line, with no brackets or commas between them.")
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if line.strip():
            try:
                queries.append(ChinaQuery.model_validate(parse_json(line, f"{path}, line {number},")))
            except ValidationError as error:
                raise InputError(f"{path}, line {number}, is not a query: {describe(error)}.") from error
    if not queries:
        raise InputError(f"{path} has no queries.")
    uid, count = Counter(query.uid for query in queries).most_common(1)[0]
    if count > 1:
        raise InputError(f"{path} has the uid {uid} {count} times, and each plan needs a file of its own.")
    return queries
