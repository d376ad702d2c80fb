"""What a model reads of a message beside its changes to the request: undo, choices, questions and news of the trip."""

import datetime as dt
from collections.abc import Callable
from typing import Literal, get_args

from triflow_graph.agents.changes.amendment import Amendment
from triflow_graph.agents.changes.enquiries import ask_for_others, ask_why
from triflow_graph.agents.changes.recall import going_back, taking
from triflow_graph.agents.changes.tidings import Tidings
from triflow_graph.agents.llm.replies import Loose
from triflow_graph.domain.places import Meal
from triflow_graph.domain.result import Result

HOW_TO_STEER = """\
What is no change to the request goes in `steering`, each with a `quote`, a `kind` and a `value`.
undo: how many of `earlier_changes` to take back. take: the number of one of `on_offer`. Give these with no `changes`.
others: the id of the stop, bed or leg for which the traveller wants to see choices, with a `count` if one is given. \
why: the id or the name of what they ask about. approve: "", if they only say that the plan is good as it is.
On a trip that is under way: now: the local time that they state, as 2031-06-07T14:00. at: the id or the name of where \
they are. still_at: the same, if they never got to the stops planned after it. late: by how many minutes, or "". \
missed: the id of a stop or a leg that did not happen. hungry: the meal that they have not had. eaten: a meal that \
they had elsewhere or do without. rain: "yes" if it has started, "no" if it has stopped. tired: no more sights today."""

_Kind = Literal[
    "undo",
    "take",
    "approve",
    "others",
    "why",
    "now",
    "at",
    "still_at",
    "late",
    "missed",
    "hungry",
    "eaten",
    "rain",
    "tired",
]
_LONGEST_DELAY = 24 * 60


class Steering(Loose):
    quote: str
    kind: _Kind
    value: str = ""
    count: int | None = None

    @property
    def is_a_recall(self) -> bool:
        return self.kind in ("undo", "take")


def follow(asked: Steering, real_id: Callable[[str], str], saved: Result, amendment: Amendment, news: Tidings) -> None:
    """Raises ValueError, which says what is wrong with the value, and Unclear."""
    kind, value = asked.kind, asked.value.strip()
    if kind == "undo":
        amendment.steered(undo=going_back(max(1, _whole_number(value or "1")), saved).undo)
    elif kind == "take":
        amendment.steered(take=taking(_whole_number(value), saved.alternatives))
    elif kind == "others":
        if not ask_for_others(real_id(value), amendment, str(asked.count) if asked.count else None):
            raise ValueError("it is no stop, bed or leg of the plan")
    elif kind == "why":
        if not ask_why(real_id(value), amendment):
            raise ValueError("neither the plan nor the data has it")
    else:
        _hear(kind, real_id(value), news)
        news.quote = news.quote or asked.quote


def _hear(kind: _Kind, value: str, news: Tidings) -> None:
    match kind:
        case "now":
            news.now = dt.datetime.fromisoformat(value)
        case "at" | "still_at":
            news.at, news.is_still_there = value or None, kind == "still_at"
        case "late":
            news.is_late, news.late_minutes = True, min(_whole_number(value), _LONGEST_DELAY) if value else None
        case "missed":
            news.missed.append(value)
        case "hungry":
            news.is_hungry, news.not_had = True, _meal(value) if value else None
        case "eaten":
            news.done_with.append(_meal(value))
        case "rain":
            news.is_raining = value.lower() not in ("no", "false")
        case "tired":
            news.is_done_for_the_day = True


def _whole_number(value: str) -> int:
    if not value.isdecimal() or len(value) > 6:
        raise ValueError("it is not a whole number")
    return int(value)


def _meal(value: str) -> Meal:
    meals: tuple[Meal, ...] = get_args(Meal)
    meal = next((meal for meal in meals if meal == value.lower()), None)
    if meal is None:
        raise ValueError(f"it is not one of {', '.join(meals)}")
    return meal
