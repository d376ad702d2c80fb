"""The answer to a request: the public, saved format."""

import os
from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import (
    Field,
    FiniteFloat,
    SerializerFunctionWrapHandler,
    ValidationError,
    field_serializer,
    field_validator,
    model_validator,
)

from triflow_graph.domain.changes import Change
from triflow_graph.domain.exporter import exporter
from triflow_graph.domain.itinerary import Check, Itinerary
from triflow_graph.domain.lineage import Lineage
from triflow_graph.domain.money import Rate
from triflow_graph.domain.places import Dataset
from triflow_graph.domain.record import Record
from triflow_graph.domain.request import Request
from triflow_graph.domain.rows import KeptRows
from triflow_graph.domain.trace import Score, Trace, Usage, WishReport
from triflow_graph.domain.upgrade import upgraded
from triflow_graph.errors import InputError, describe

RESULT_FORMAT = 2

Status = Literal["planned", "violations", "infeasible", "needs_input", "missing_data", "search_limit"]


class Alternative(Record):
    """A changed request that does have a plan. Never applied unasked."""

    change: str
    itinerary: Itinerary
    request: Request
    name: str | None = Field(None, description="Of the place or the leg that it offers, if it is about one")


class Backdrop(Record):
    """The streets, water and parks around a plan, from which its page draws the maps."""

    bounds: tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat] = Field(description="South, west, north, east")
    lines: str = Field(repr=False, description="Compressed, in a form that only TriFlow reads")


class Result(Record):
    """A plan with its checks, or the reason why there is none."""

    format: int = RESULT_FORMAT
    status: Status
    message: str
    request: Request | None = Field(None, description="An empty object in JSON when no request was understood")
    unhandled: tuple[str, ...] = Field((), description="Phrases of the request that nothing acted on")
    itinerary: Itinerary | None = None
    checks: tuple[Check, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    changes: tuple[Change, ...] = Field((), description="What a revision or a repair changed")
    revised_by: str = Field("", description="The words of the change that led to this result")
    conflict: tuple[str, ...] = Field((), description="A minimal set of requirements that cannot all hold")
    questions: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    unmet: tuple[str, ...] = Field((), description="Wishes that the plan does not meet")
    wishes: tuple[WishReport, ...] = Field((), description="Each wish that was weighed, and what meets it")
    language: str | None = Field(None, description="Of the request and of `message`, if a model told it")
    confirm: tuple[str, ...] = Field((), description="What to confirm before you go")
    sources: tuple[Dataset, ...] = ()
    rates: tuple[Rate, ...] = ()
    policy: str = "realistic"
    agents: str = Field("rules", description='"rules", or the name of the model')
    lineage: Lineage | None = Field(None, description="Keeps calendar ids steady; None until a plan is revised")
    dated: bool = Field(True, description="False for a checked plan that gives no date, whose dates are placeholders")
    loose: bool = Field(False, description="A checked plan in prose, which need not name every bed, meal and leg")
    score: Score | None = None
    rows: tuple[KeptRows, ...] = Field((), description="What tools returned that the pack cannot give again")
    usage: Usage = Usage()
    trace: Trace = Trace()
    maps: tuple[Backdrop, ...] = ()
    history: tuple["Result", ...] = Field((), description="The plans before this one, oldest first, for undo")

    @model_validator(mode="before")
    @classmethod
    def _upgrade(cls, given: Any) -> Any:
        is_old = isinstance(given, Mapping) and given.get("format") == 1 and "dated" not in given
        return upgraded(given) if is_old else given

    @field_validator("request", mode="before")
    @classmethod
    def _empty_is_none(cls, value: Any) -> Any:
        return None if value == {} else value

    @field_serializer("request", mode="wrap", when_used="json")
    def _none_is_empty(self, value: Request | None, serialise: SerializerFunctionWrapHandler) -> Any:
        return {} if value is None else serialise(value)

    @property
    def ok(self) -> bool:
        """There is a plan, and no check failed."""
        return self.status == "planned" and all(check.verdict != "fail" for check in self.checks)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Reads a result that was saved as JSON. Raises InputError."""
        return cls.from_document(exporter().read(path), os.fspath(path))

    @classmethod
    def from_document(cls, document: Any, what: str = "The document") -> Self:
        """From parsed JSON. `what` names the document in an error. Raises InputError."""
        if not isinstance(document, Mapping) or ("status" not in document and "format" not in document):
            raise InputError(f'{what} is not a saved result, which is a JSON object with a "format" and a "status".')
        version = document.get("format", 1)
        if type(version) not in (int, float) or not version >= 1:
            raise InputError(f"{what} has the format {str(version)[:40]!r}; it must be an unquoted number from 1.")
        if version > RESULT_FORMAT:
            raise InputError(
                f"{what} has format {version}, from a newer TriFlow; this one reads up to format {RESULT_FORMAT}. "
                "Upgrade triflow-graph to open it."
            )
        try:
            return cls.model_validate({"format": version, **document})
        except ValidationError as error:
            raise InputError(f"{what} is not a usable result: {describe(error)}.") from error

    def as_revision_of(self, earlier: "Result") -> Self:
        """This result, such that its calendar updates that of `earlier`."""
        lineage = earlier.lineage or Lineage.first(earlier.request, earlier.itinerary)
        if earlier.itinerary is None and earlier.lineage is None:
            return self
        return self.model_copy(update={"lineage": lineage.after(earlier.itinerary, self.itinerary)})

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes json, md, html, ics, gpx, kml or csv, by the extension, whole or not at all.

        Raises InputError, also rather than replace a saved plan by a result that has none.
        """
        exporter().save(self, path)

    def to_markdown(self) -> str:
        return str(exporter().write(self, "md"))

    def to_html(self) -> str:
        """One whole page, which needs no network."""
        return str(exporter().write(self, "html"))

    def to_rows(self) -> list[dict[str, Any]]:
        """One dictionary for each item; none if there is no plan."""
        return list(exporter().write(self, "rows"))

    def to_frame(self) -> Any:
        """The rows as a pandas DataFrame. Raises ImportError, saying what to install, without pandas."""
        return exporter().write(self, "frame")

    def _repr_markdown_(self) -> str:
        return str(exporter().write(self, "cell markdown"))

    def _repr_html_(self) -> str:
        return str(exporter().write(self, "cell html"))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(f"<Result {self.status}: {self.message!r}>")
