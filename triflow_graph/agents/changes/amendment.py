"""A request in the course of being changed."""

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Any

from pydantic import ValidationError

from triflow_graph.agents.interfaces import Situation
from triflow_graph.domain.dialogue import Reading
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.places import Place
from triflow_graph.domain.request import Request
from triflow_graph.domain.steering import Steer
from triflow_graph.domain.trip import Trip
from triflow_graph.errors import InputError, describe
from triflow_graph.text.names import fold


class Unclear(Exception):
    """A change cannot be made without the answer to this question. `frame` makes a change of a bare answer."""

    def __init__(self, question: str, frame: str | None = None) -> None:
        super().__init__(question)
        self.frame = frame


class Amendment:
    """`trip` is the request as it stood, with its rows; `plan` is its itinerary, if it had one."""

    def __init__(self, trip: Trip, plan: Itinerary | None, situation: Situation) -> None:
        self.trip, self.plan, self.situation = trip, plan, situation
        self.fields: dict[str, Any] = {**dict(trip.request), "quotes": dict(trip.request.quotes)}
        marked = (
            item for item in (plan.items("leg", "stay", "meal", "visit") if plan else ()) if item.pinned and item.source
        )
        held = {*trip.booked, *trip.request.pinned}  # a saved file may have had an item marked by hand
        self.fields["pinned"] += tuple(dict.fromkeys(i.source for i in marked if held.isdisjoint((i.source, i.number))))
        self.steer = Steer()
        self.assumptions: list[str] = []
        self.answers: list[str] = []  # later lines, which may say which place was meant
        self.last_meant: list[Place] = []  # for "it"
        self.once_dates_are_known: list[Callable[[], None]] = []
        self.counted: set[str] = set()  # fields that this line has changed by an amount
        self.is_contradicted = False  # one of those was then stated otherwise
        self.guessed_saving = ""  # the assumption made for a plain "cheaper", which a stated limit overrides
        self.phrase = ""
        self.now: dt.datetime | None = None  # on the local clock, if the trip is under way

    @property
    def dates(self) -> list[dt.date]:
        return [self.fields["start"] + dt.timedelta(days=day) for day in range(self.fields["days"])]

    @property
    def cities(self) -> list[str]:
        """Where the plan stays, in order."""
        planned = [item.city for item in self.plan.items("stay", "visit", "meal") if item.city] if self.plan else []
        return list(dict.fromkeys([*planned, *self.trip.request.destinations]))

    def city_named(self, words: str) -> str | None:
        wanted = fold(words)
        return next((c.name for c in self.situation.cities.values() if wanted in map(fold, (c.name, *c.aliases))), None)

    def set(self, field: str, value: Any) -> None:
        self.fields[field] = value
        self.fields["quotes"][field] = self.phrase

    def set_budget(self, amount: Decimal) -> None:
        self.set("budget", max(amount, Decimal(0)).quantize(Decimal("0.01"), "ROUND_DOWN"))
        self.fields["currency"] = self.trip.currency

    def add(self, field: str, values: Iterable[Any]) -> None:
        self.set(field, tuple(dict.fromkeys((*self.fields[field], *values))))

    def remove(self, field: str, unwanted: Callable[[Any], bool]) -> bool:
        left = tuple(value for value in self.fields[field] if not unwanted(value))
        changed, self.fields[field] = left != self.fields[field], left
        if not left:
            self.fields["quotes"].pop(field, None)
        return bool(changed)

    def forget(self, field: str, places: Sequence[Place]) -> bool:
        """Drops the entries of a list of places that mean these and no others."""
        ids = {place.id for place in places}
        return self.remove(field, lambda words: bool(named := self.trip.named(words)) and {p.id for p in named} <= ids)

    def name_the_cities(self) -> None:
        """Puts the cities that were chosen in place of their region, so that one can be dropped or added."""
        if self.fields["region"] and self.plan:
            self.fields |= {"destinations": tuple(self.cities), "region": None, "city_count": None}

    def move_to(self, start: dt.date) -> None:
        if start != self.fields["start"]:
            self.assumptions.append(f"The whole trip moves, and now starts on {start:%A} {start.day} {start:%B %Y}.")
        self.set("start", start)

    def undo_counted(self) -> None:
        """Makes way for the line that settles a contradiction."""
        self.is_contradicted = False
        self.fields |= {name: getattr(self.trip.request, name) for name in self.counted}
        self.assumptions.clear()

    def steered(self, **asked: Any) -> None:
        """Sets fields of `steer`."""
        self.steer = self.steer.model_copy(update=asked)

    def lean(self, **asked: Any) -> None:
        """Sets fields of the leaning."""
        self.steered(leaning=self.steer.leaning.model_copy(update=asked))

    def pass_over(self, ids: Iterable[str]) -> None:
        """Keeps these out of this revision's plan, though the request allows them."""
        self.lean(passed_over=(*self.steer.leaning.passed_over, *ids))

    def hold(self, place: Place, date: dt.date) -> None:
        """Keeps the place to that date in this revision's plan."""
        self.lean(held={**self.steer.leaning.held, place.id: date})

    def handle(self, place: Place) -> str:
        """How a request names the place: by its name if that means no other."""
        return place.name if [one.id for one in self.trip.named(place.name)] == [place.id] else place.id

    def request(self) -> Request:
        """As changed so far. Raises InputError."""
        try:
            return Request.model_validate(self.fields)
        except ValidationError as error:
            raise InputError(f"The change cannot be made: {describe(error)}.") from error

    def reading(self, unhandled: Iterable[str]) -> Reading:
        """Raises InputError."""
        left, assumed = (tuple(dict.fromkeys(notes)) for notes in (unhandled, self.assumptions))
        return Reading(request=self.request(), unhandled=left, assumptions=assumed, steer=self.steer)
