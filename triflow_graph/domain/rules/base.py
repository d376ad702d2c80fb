"""What every kind of rule has, and the values that several kinds share."""

import datetime as dt
from abc import abstractmethod
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from triflow_graph.domain.clock import day_text
from triflow_graph.domain.facts import Fact
from triflow_graph.domain.itinerary import Item, ItemKind, Itinerary
from triflow_graph.domain.places import OWN, Place
from triflow_graph.domain.record import Record
from triflow_graph.domain.terms import Term
from triflow_graph.text.clock import MIDNIGHT, read_clock
from triflow_graph.text.lists import joined

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

Topic = Literal["Fixed times", "Lodging", "Food", "Travel", "Sights", "Days", "Money"]


# The mildest change that can mend a breach: another time or day, another place, or a new plan.
Remedy = Literal["retime", "replace", "replan"]


class Finding(NamedTuple):
    """A breach of a rule or, with no `amount`, a doubt about it. `item` is the source id in question."""

    message: str
    item: str | None = None
    amount: float = 1


def doubt(message: str, item: str | None = None) -> Finding:
    return Finding(message, item, amount=0)


def _time_of_day(given: Any) -> Any:
    """18 and "6pm" are both 18:00. Pydantic alone would take 18 for seconds after midnight."""
    if isinstance(given, bool) or not isinstance(given, int | float | str):
        return given
    written = read_clock(f"{given:g}" if isinstance(given, int | float) else given)
    if written and written.minute <= MIDNIGHT and not (isinstance(given, float) and given % 1):
        return dt.time(*divmod(min(written.minute, MIDNIGHT - 1), 60))
    raise ValueError(f'{given!r} is not a local time of day; write it as "18:30"')


Clock = Annotated[dt.time, BeforeValidator(_time_of_day)]


class Where(Record):
    """A place in the traveller's words, which need not be in the data. A bare string is its `name`."""

    name: str = Field("", max_length=200, description="As the traveller wrote it, or a place's id")
    address: str | None = Field(None, max_length=200, description="A street and number")
    near: str | None = Field(None, max_length=200, description="A landmark that it is close to")
    lat: float | None = Field(None, ge=-90, le=90)
    lon: float | None = Field(None, ge=-180, le=180)

    @model_validator(mode="before")
    @classmethod
    def _from_words(cls, given: Any) -> Any:
        return {"name": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if (self.lat is None) != (self.lon is None):
            raise ValueError("a position needs both lat and lon")
        if not (self.name.strip() or self.address or self.near or self.lat is not None):
            raise ValueError("a place needs a name, an address, a landmark that it is near, or a position")
        return self

    @property
    def label(self) -> str:
        said = ", ".join(dict.fromkeys(filter(None, (self.name.strip(), self.address))))
        if self.near:
            return f"{said or 'a place'} near {self.near}"
        return said or f"{self.lat:.4f}, {self.lon:.4f}"


class BaseRule(Record):
    """One requirement. A kind's docstring and the descriptions of its fields are what a model is shown."""

    topic: ClassVar[Topic]
    remedy: ClassVar[Remedy] = "replace"

    quote: str = Field("", description="The traveller's own words")

    @abstractmethod
    def words(self, currency: str) -> str:
        """The rule as a phrase, for "Understood as" and for a conflict."""

    def facts(self, trip: "Trip") -> Iterable[Fact]:
        """What it tells about the trip itself. Of `trip`, only the data and the dates are ready."""
        return ()

    def terms(self, trip: "Trip") -> Iterable[Term]:
        """How it steers the search."""
        return ()

    @abstractmethod
    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterable[Finding]:
        """Its faults and doubts in any itinerary, whoever made it."""

    def words_for(self, trip: "Trip") -> str:
        """Its `words`, where the trip's data can make them plainer."""
        return self.words(trip.currency)

    def asks_for(self, trip: "Trip") -> Iterable[str]:
        """Ids of the places that it insists on by name."""
        return ()

    @property
    def is_booked(self) -> bool:
        return bool(getattr(self, "booked", False))

    def is_outside(self, dates: Collection[dt.date]) -> bool:
        """Whether every day that it names lies outside the trip."""
        named = [*getattr(self, "dates", ()), *filter(None, [getattr(self, "date", None)])]
        return bool(named) and not any(date in dates for date in named)


def on_dates(dates: Iterable[dt.date | None], otherwise: str = "") -> str:
    """As in " on Friday 21 May", to follow a phrase."""
    days = [day_text(date) for date in dates if date]
    return f" on {joined(days)}" if days else f" {otherwise}".rstrip()


def stops_in(itinerary: Itinerary) -> list[tuple[dt.date, Item]]:
    """Each visit and meal, with its day."""
    return [(day.date, item) for day in itinerary.days for item in day.items if item.kind in ("visit", "meal")]


def rows_in(itinerary: Itinerary, trip: "Trip", *kinds: ItemKind) -> list[Place]:
    """The data's rows for the items of these kinds, each once. The traveller's own places are not among them."""
    places = (trip.world.places.get(item.source or "") for item in itinerary.items(*kinds))
    return list({place.id: place for place in places if place and place.dataset != OWN}.values())
