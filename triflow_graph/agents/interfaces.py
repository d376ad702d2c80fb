"""What the graph asks of its three agents."""

import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from triflow_graph.domain.dialogue import Choice, Critique, Offer, Option, Proposal, Reading, Review
from triflow_graph.domain.places import City, Place
from triflow_graph.domain.request import Request


@dataclass(frozen=True)
class Situation:
    """What an interpreter knows besides the text. `previous` is the request that the text changes.

    `doubted` is its own last reading, when the validator hands that back. `places_in` gives a city's places.
    `now` is the time at which a change is made, if that was given.
    """

    today: dt.date
    cities: Mapping[str, City]
    previous: Request | None = None
    doubted: Reading | None = None
    attempt: int = 1
    places_in: Callable[[str], Sequence[Place]] | None = None
    now: dt.datetime | None = None


class Interpreter(Protocol):
    def read(self, text: str, situation: Situation) -> Reading:
        """Cities in the request are keys of `situation.cities`. Raises InputError for impossible input."""
        ...


class Chooser(Protocol):
    def choose(self, offer: Offer) -> Choice: ...

    def rate(self, wishes: Sequence[str], options: Sequence[Option]) -> dict[str, float] | None:
        """Marks from -1 to 1 by option id, or None if this chooser cannot weigh free text."""
        ...


class Critic(Protocol):
    def propose(self, review: Review) -> Sequence[Proposal] | Critique: ...


@dataclass(frozen=True)
class Agents:
    interpreter: Interpreter
    chooser: Chooser
    critic: Critic
