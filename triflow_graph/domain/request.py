"""What the traveller asked for, as structured requirements."""

import datetime as dt
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from triflow_graph.domain.clock import DAY, minute_of
from triflow_graph.domain.money import Amount, Currency
from triflow_graph.domain.places import HotelClass, Mode
from triflow_graph.domain.policy import Pace as Pace
from triflow_graph.domain.progress import Progress
from triflow_graph.domain.record import Record, is_empty
from triflow_graph.domain.rules import Rule
from triflow_graph.domain.rules.base import Clock
from triflow_graph.limits import MAX_CITIES, MAX_DAYS, MAX_PEOPLE, MAX_RULES

HouseRule = Literal["pets", "smoking", "parties", "children", "visitors"]
RoomType = Literal["entire", "private", "shared", "not_shared"]
Diet = Literal["vegetarian", "vegan", "halal", "kosher", "gluten_free"]


class TimeRange(Record):
    """Both ends are included."""

    earliest: Clock = dt.time(0)
    latest: Clock = dt.time(23, 59)


class PriceBand(Record):
    """For one person and one meal. Both ends are included."""

    low: Amount | None = Field(None, ge=0)
    high: Amount | None = Field(None, ge=0)


class OwnTravel(Record):
    """An arrival or a departure that the traveller arranges."""

    time: Clock
    mode: Mode | None = None
    place: str | None = Field(
        None, max_length=200, exclude_if=is_empty, description="Where the stay starts or ends, if the place is named"
    )
    minutes_away: int | None = Field(None, ge=0, le=600, description="From town to the station or airport")
    buffer_minutes: int | None = Field(None, ge=0, le=600, description="In place of the policy's buffer")
    after_midnight: bool = Field(
        False, exclude_if=is_empty, description="Set by the planner: the arrival is in the night after the first day"
    )

    @property
    def minute(self) -> int:
        """From the start of its day of the trip."""
        return minute_of(self.time) + DAY * self.after_midnight


class Closure(Record):
    """The traveller knows that a place is shut, on `date` or on every day."""

    place: str
    date: dt.date | None = None


class DateWindow(Record):
    """The days within which the whole trip must fall. Both ends are included."""

    first: dt.date
    last: dt.date
    cheapest: bool = Field(False, exclude_if=is_empty, description="Take the dates with the lowest fares")
    weekday: int | None = Field(
        None, ge=0, le=6, exclude_if=lambda day: day is None, description="To start on; Monday is 0"
    )
    barred: tuple[dt.date, ...] = Field((), exclude_if=is_empty, description="Days within it that are ruled out")


class UnconvertedBudget(Record):
    """A budget that no exchange rate could turn into the plan's currency."""

    amount: Amount
    currency: Currency


class Request(Record):
    """A trip to plan. Places may be given by name or by source id."""

    origin: str | None = Field(None, description="Where the trip starts and ends; None plans the stay alone")
    destinations: tuple[str, ...] = Field((), max_length=MAX_CITIES)
    ordered: bool = Field(False, description="Visit the destinations in the order given, in which a city may recur")
    one_way: bool = Field(False, description="The trip ends in its last destination, with no journey home")
    ends_in: str | None = Field(None, description="Where the last journey goes, if not back to the origin")
    home: str | None = Field(None, description="A home town that the data does not link, so the journey is left out")
    on_the_way: int = Field(0, ge=0, le=MAX_CITIES, description="More cities to sleep in, chosen along the way there")
    anywhere: bool = Field(False, description="No destination is given: offer trips to choose among")
    region: str | None = Field(None, description="Choose cities within this region")
    city_count: int | None = Field(None, ge=1, le=MAX_CITIES)
    nights: dict[str, int] = Field({}, description="Nights asked for in particular cities")
    start: dt.date = Field(ge=dt.date(1900, 1, 1), le=dt.date(2200, 1, 1))
    window: DateWindow | None = Field(None, description="Loose dates. The planner chooses `start` within them.")
    days: int = Field(ge=1, le=MAX_DAYS)
    people: int = Field(1, ge=1, le=MAX_PEOPLE, description="Children included")
    children: int = Field(0, ge=0)
    child_ages: tuple[Annotated[int, Field(ge=0, le=17)], ...] = Field((), description="Those that were given")
    budget: Amount | None = Field(None, ge=0, lt=10**12, description="For the whole party and trip")
    currency: Currency | None = Field(None, description="None means the destination's")
    unconverted_budget: UnconvertedBudget | None = Field(
        None, exclude_if=is_empty, description="Set by the planner in place of `budget`. It binds nothing."
    )

    house_rules: tuple[HouseRule, ...] = Field((), description="What every lodging must allow")
    room_type: RoomType | None = None
    hotel_class: HotelClass | None = None
    cuisines: tuple[str, ...] = Field((), description="Each is served at some meal")
    avoid_cuisines: tuple[str, ...] = ()
    diets: tuple[Diet, ...] = ()
    meal_price: PriceBand | None = None
    banned_modes: tuple[Mode, ...] = ()
    modes: tuple[Mode, ...] = Field((), description="Travel between cities only by these")
    must_see: tuple[str, ...] = Field((), description="Places, or kinds of place")
    avoid: tuple[str, ...] = Field((), description="Places, or kinds of place; with `anywhere`, cities too")
    interests: tuple[str, ...] = ()
    wishes: tuple[str, ...] = Field((), description="Free text, which only a model can weigh")
    pace: Pace | None = None
    wheelchair: bool = False
    on_foot: bool = Field(False, description="Walk far, to save the fares within a city")
    not_before: Clock | None = None
    not_after: Clock | None = None
    leave_window: TimeRange | None = None
    return_window: TimeRange | None = None
    arrive_by: Clock | None = Field(None, description="When the outward leg must have arrived, on the day it leaves")
    home_by: Clock | None = Field(None, description="The same for the leg home")
    arrival: OwnTravel | None = None
    departure: OwnTravel | None = None
    pinned: tuple[str, ...] = Field((), description="Booked places and legs, which must stay")
    closures: tuple[Closure, ...] = ()
    rules: tuple[Rule, ...] = Field((), max_length=MAX_RULES)
    progress: Progress | None = Field(None, description="Set once the trip is under way")

    quotes: dict[str, str] = Field({}, description="For each field, the phrase it came from")

    @model_validator(mode="before")
    @classmethod
    def _start_of_window(cls, given: Any) -> Any:
        """A request with a window needs no start. Until one is chosen, it is the window's first day."""
        if not isinstance(given, dict) or given.get("start") or not (window := given.get("window")):
            return given
        return given | {"start": window.get("first") if isinstance(window, dict) else getattr(window, "first", None)}

    @model_validator(mode="after")
    def _is_a_trip(self) -> Self:
        if not (self.destinations or self.region or self.anywhere):
            raise ValueError("a trip needs destinations or a region")
        recurs = len(set(self.destinations)) < len(self.destinations)
        if recurs and (not self.ordered or any(a == b for a, b in pairwise(self.destinations))):
            raise ValueError("a destination is listed twice. To come back to a city, give the order too")
        if self.window and (self.window.last - self.window.first).days + 1 < self.days:
            raise ValueError(f"{self.days} days do not fit between {self.window.first} and {self.window.last}")
        if self.one_way and self.ends_in:
            raise ValueError("a trip is either one way, or ends with a journey to `ends_in`")
        if self.origin in self.destinations:
            raise ValueError(f"{self.origin} is both the origin and a destination")
        if self.ends_in in self.destinations:
            raise ValueError(f"{self.ends_in} is where the trip ends, so make it one way and leave out `ends_in`")
        if self.children > self.people:
            raise ValueError("there are more children than people")
        band = self.meal_price
        if band and band.low is not None and band.high is not None and band.low > band.high:
            raise ValueError("the meal price band ends below its start")
        return self

    @property
    def dates(self) -> list[dt.date]:
        return [self.start + dt.timedelta(days=day) for day in range(self.days)]

    @property
    def end(self) -> dt.date:
        return self.start + dt.timedelta(days=self.days - 1)

    @property
    def finish(self) -> str | None:
        """Where the last journey goes. None if the trip ends in its last destination."""
        return None if self.one_way else self.ends_in or self.origin

    @property
    def stops(self) -> int:
        """How many cities to visit. A region with no count gets one for about every three nights."""
        if not self.region:
            return len(self.destinations)
        return max(len(self.destinations), self.city_count or min(MAX_CITIES, max(1, self.days // 3)))
