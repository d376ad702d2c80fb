"""What a run can be told."""

import datetime as dt
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from langchain_core.language_models import BaseChatModel
from langchain_core.tools import BaseTool
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from triflow_graph.agents.interfaces import Chooser, Critic, Interpreter
from triflow_graph.agents.llm.prompts import Role
from triflow_graph.constraints.base import Constraint
from triflow_graph.domain.estimates import Estimates
from triflow_graph.domain.money import Rate
from triflow_graph.domain.policy import POLICIES, Policy
from triflow_graph.domain.result import Result
from triflow_graph.domain.rows import LiveService
from triflow_graph.domain.trace import Stage
from triflow_graph.errors import InputError, describe
from triflow_graph.limits import MAX_REQUEST_CHARACTERS
from triflow_graph.text.lists import joined
from triflow_graph.tools.estimates import load_estimates
from triflow_graph.tools.lookups.own_tools import by_lookup

MODEL_SETTINGS = ("model", "retrieval_model", "planning_model", "governance_model")
Weight = Literal["wish_weight", "minute_weight", "km_weight"]


class Settings(BaseModel):
    """The graph's context: plain values that Studio shows and a client may send."""

    model_config = ConfigDict(frozen=True, extra="ignore")

    data: str | None = Field(None, description="The pack to plan from. Empty means the default one.")
    model: str | None = Field(None, description="The model for the three agents. Empty means rule agents.")
    retrieval_model: str | None = Field(None, description="In place of `model`, for reading requests and changes.")
    planning_model: str | None = Field(None, description="In place of `model`, for choosing among candidates.")
    governance_model: str | None = Field(None, description="In place of `model`, for reviewing the plan.")
    prompts: dict[Role, Annotated[str, Field(max_length=MAX_REQUEST_CHARACTERS)]] = Field(
        {}, description="Instructions of your own, by the agent's role."
    )
    weights: dict[Weight, Annotated[float, Field(ge=0, le=1000)]] = Field(
        {}, description="In place of the policy's weights in the score."
    )
    policy: str = Field(
        "realistic",
        description="Planning rules: realistic, travelplanner, triptailor or chinatravel.",
        json_schema_extra={"enum": [*POLICIES]},
    )
    today: dt.date | None = Field(None, description='The day from which "next Friday" is counted.')
    now: dt.datetime | None = Field(None, description="The local time, for a change to a trip that is under way.")
    retrieval_temperature: float = Field(0.0, ge=0, le=2, description="For reading the request.")
    planning_temperature: float = Field(0.3, ge=0, le=2, description="For choosing among candidates.")
    governance_temperature: float = Field(0.6, ge=0, le=2, description="For proposing edits.")
    max_rounds: int = Field(8, ge=0, le=8, description="The most governance rounds.")
    max_attempts: int = Field(2, ge=1, le=5, description="Answers allowed in the reading and in each step.")
    witness: bool = Field(True, description="Commit a choice only with a whole valid plan that extends it.")
    validate_steps: bool = Field(True, description="Run the validator loops. Turn off only for ablations.")
    max_calls: int | None = Field(None, ge=0, description="The most model calls; then the rules finish.")
    max_tokens: int | None = Field(None, ge=0, description="The most model tokens; then the rules finish.")
    max_seconds: float | None = Field(None, gt=0, description="After this long, finish with the best plan so far.")
    assume: bool = Field(False, description="Take a stated default in place of each question that has one.")
    review: bool = Field(False, description='On a thread, wait with the plan for "ok" or for a change.')
    fetch: bool = Field(False, description="Download the cities that are missing, then plan.")
    live: tuple[LiveService, ...] = Field((), description="The live services to ask.")
    tool_seconds: float = Field(30, gt=0, le=86_400, description="The wait for a live service or a tool of your own.")
    rates: tuple[Rate, ...] = Field((), description="Exchange rates, which outrank those in the pack.")
    seed: int = Field(0, description="The same input and seed give the same plan.")

    @model_validator(mode="before")
    @classmethod
    def _blank_is_unset(cls, given: Any) -> Any:
        """A form sends its empty boxes too. An empty model is kept: it asks for the rule agents."""
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if value is not None and (value != "" or name == "model")}

    @field_validator("data", mode="before")
    @classmethod
    def _path_as_text(cls, value: Any) -> Any:
        return os.fspath(value) if isinstance(value, os.PathLike) else value

    @field_validator("live", mode="before")
    @classmethod
    def _names_apart(cls, value: Any) -> Any:
        names = value.lower().replace(",", " ").split() if isinstance(value, str) else value
        for name in names if isinstance(names, list | tuple) else ():
            if name not in get_args(LiveService):
                raise ValueError(f"{name!r} is not one of {joined(map(repr, get_args(LiveService)))}")
        return names

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Settings":
        """Raises InputError."""
        try:
            return cls.model_validate(dict(given))
        except ValidationError as error:
            raise InputError(f"Bad setting: {describe(error)}.") from error


@dataclass(frozen=True)
class Parts:
    """Python objects that a program supplies. They never pass through a server or a checkpoint."""

    chat_models: Mapping[str, BaseChatModel] = field(default_factory=dict)  # by the name of the setting
    record: Path | None = None
    replay: Path | None = None
    policy: Policy | None = None
    estimates: Estimates | None = None
    constraints: tuple[Constraint, ...] = ()
    tools: Mapping[str, BaseTool] = field(default_factory=dict)
    interpreter: Interpreter | None = None
    chooser: Chooser | None = None
    critic: Critic | None = None
    saved: Result | None = None  # the result that `revise` is to change


def _chat_model(given: Any) -> Any:
    if not hasattr(given, "invoke"):
        raise InputError(f"The model should be a name or a LangChain chat model, not {type(given).__name__}.")
    return given


def _file(name: str, given: object) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"`{name}` should be the path of a file, not {type(given).__name__}.")
    return Path(given).expanduser()


@dataclass(frozen=True)
class Setup:
    settings: Settings
    parts: Parts

    @classmethod
    def of(cls, **options: Any) -> "Setup":
        """Sorts the keyword arguments of the public functions. Raises InputError."""
        options = {name: value for name, value in options.items() if value is not None}
        parts: dict[str, Any] = {
            name: options.pop(name) for name in ("interpreter", "chooser", "critic", "estimates") if name in options
        }
        parts["constraints"] = tuple(options.pop("constraints", ()))
        parts["tools"] = by_lookup(options.pop("tools", ()))
        if isinstance(options.get("policy"), Policy):
            parts["policy"] = options.pop("policy")
        if isinstance(parts.get("estimates"), str | os.PathLike):
            parts["estimates"] = load_estimates(parts["estimates"])
        options.setdefault("model", os.environ.get("TRIFLOW_MODEL", ""))
        objects = [name for name in MODEL_SETTINGS if not isinstance(options.get(name, ""), str)]
        parts["chat_models"] = {name: _chat_model(options.pop(name)) for name in objects}
        parts |= {name: _file(name, options.pop(name)) for name in ("record", "replay") if name in options}
        if "record" in parts and "replay" in parts:
            raise InputError("A run is either recorded or replayed, not both.")
        if unknown := sorted(set(options) - set(Settings.model_fields)):
            raise InputError(
                f"Unknown setting {', '.join(unknown)}. The settings are: {', '.join(Settings.model_fields)}."
            )
        return cls(Settings.of(options), Parts(**parts))

    def model_for(self, stage: Stage) -> str | BaseChatModel | None:
        """The stage's own model, or else the common one."""
        given = (
            self.parts.chat_models.get(name) or getattr(self.settings, name) for name in (f"{stage}_model", "model")
        )
        return next(filter(None, given), None)

    def under(self, context: object) -> "Setup":
        """This setup, overridden by whatever a run's context sets."""
        if isinstance(context, Setup):
            return context
        if context and isinstance(context, Mapping):
            context = Settings.of(context)
        if isinstance(context, Settings):
            given = {name: getattr(context, name) for name in context.model_fields_set}
            return Setup(self.settings.model_copy(update=given), self.parts)
        return self

    def following(self, saved: Result) -> "Setup":
        """This setup, with the saved result's policy and rates wherever it gives none."""
        own = self.settings
        update: dict[str, Any] = {"rates": tuple(dict.fromkeys((*own.rates, *saved.rates)))}
        if self.parts.policy is None and "policy" not in own.model_fields_set:
            if saved.policy not in POLICIES:
                raise InputError(f"The plan was made under a custom policy, {saved.policy!r}. Give a policy to use.")
            update["policy"] = saved.policy
        return Setup(own.model_copy(update=update), self.parts)
