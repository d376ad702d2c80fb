"""The errors that TriFlow raises on purpose. Each message names the cause."""

from pydantic import ValidationError


class TriFlowError(Exception):
    """Base of every deliberate error."""


class InputError(TriFlowError, ValueError):
    """A request, file, pack or setting cannot be used. Exit status 2."""


class ServiceError(TriFlowError):
    """A model or another service failed in a way that retrying will not mend. Exit status 3."""


def describe(error: ValidationError) -> str:
    """One line naming the first few fields that failed validation."""
    causes = []
    for problem in error.errors()[:4]:
        field = ".".join(str(part) for part in problem["loc"])
        message = problem["msg"].removeprefix("Value error, ")
        causes.append(f"{field}: {message}" if field else message)
    return "; ".join(causes)
