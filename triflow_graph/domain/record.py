"""The base of every value that is saved or kept in graph state."""

from pydantic import BaseModel, ConfigDict


def is_empty(value: object) -> bool:
    """For `exclude_if`, on a field that is saved only when it holds something."""
    return not value


class Record(BaseModel):
    """Frozen, and strict about field names so that a misspelt one is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
