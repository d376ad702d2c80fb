"""Named sets of planning rules: what a day owes the traveller, and what is too much to ask."""

from typing import Literal, NamedTuple

from pydantic import Field

from triflow_graph.domain.places import Meal, Mode
from triflow_graph.domain.record import Record
from triflow_graph.errors import InputError

Pace = Literal["relaxed", "moderate", "intensive"]

MOST_CHANGES = 3


class MealTime(NamedTuple):
    """Clock minutes between which the meal may start, and its length."""

    earliest: int
    latest: int
    minutes: int


class Policy(Record):
    """Times are minutes after midnight. Derive your own with `REALISTIC.model_copy(update=...)`."""

    name: str
    meals: dict[Meal, MealTime] = {"lunch": MealTime(720, 840, 60), "dinner": MealTime(1110, 1260, 75)}
    full_days_only: bool = Field(
        False,
        description="Meals and sights are owed, without fail, on each day with no departure. Otherwise "
        "a meal is owed whenever the party is in town for it and the data has somewhere to eat.",
    )
    sights_owed: int = Field(0, description="On each day with no departure")
    most_sights: dict[Pace, int] = {"relaxed": 3, "moderate": 5, "intensive": 7}
    day_start: int = 570
    day_end: int = 1335
    sights_end: int = 1140
    buffer_before: dict[Mode, int] = {"flight": 120, "train": 20, "coach": 20, "ferry": 45}
    buffer_after: dict[Mode, int] = {"flight": 30, "train": 5, "coach": 5, "ferry": 15}
    access_minutes: dict[Mode, int] = Field(
        {"flight": 40, "train": 20, "coach": 20, "ferry": 20},
        description="Between town and a terminal whose position is unknown",
    )
    most_changes: int = Field(MOST_CHANGES, ge=0, le=MOST_CHANGES, description="In one journey between cities")
    change_minutes: dict[Mode, int] = Field(
        {"flight": 60, "train": 8, "coach": 15, "ferry": 30},
        description="The least time between two vehicles of one mode at one terminal",
    )
    unknown_hop_minutes: int = Field(20, description="Between stops whose positions are unknown")
    longest_walk_minutes: int = 25
    longest_drive_minutes: int | None = 540
    sleeps_on_board: bool = Field(True, description="A night spent travelling needs no lodging")
    real_clock: bool = Field(True, description="Check opening hours and the time to travel between stops")
    local_fares: bool = Field(True, description="Estimate the fare of each ride within a city")
    drops_bags: bool = Field(True, description="In a lifelike plan, go to the lodging first on arriving")
    minds_comfort: bool = Field(
        False,
        description="Meals give way to journeys and long visits, the pace follows the party, and days are kept varied",
    )
    listed_features: bool = Field(False, description="A lodging has only the features that the data lists for it")
    search_rounds: int = Field(160, ge=0, description="Attempts to improve a day, shared among the days of a trip")
    cuisines: Literal["required", "if_available", "wish"] = "if_available"
    wish_weight: float = Field(8, description="Score gained by meeting an interest or a wished cuisine")
    minute_weight: float = Field(0.03, description="Score lost for each minute between stops")
    km_weight: float = Field(0.1, description="Score lost for each kilometre between stops")
    idle_weight: float = Field(0.004, description="Score lost for each minute of a long wait between stops")
    small_hours_weight: float = Field(0, description="Score lost for each hour of sleep that a leg takes away")
    late_weight: float = Field(0, description="Score lost for each hour after 21:00 at which a leg ends")

    @property
    def is_lifelike(self) -> bool:
        """Whether a guide's sense applies. A benchmark that owes full days has fixed rules in its place."""
        return not self.full_days_only


REALISTIC = Policy(name="realistic", idle_weight=0.012, small_hours_weight=6, late_weight=5, minds_comfort=True)
_EARLIER_MEALS = REALISTIC.meals | {"dinner": MealTime(1110, 1230, 75)}
TRAVELPLANNER = Policy(
    name="travelplanner",
    meals={"breakfast": MealTime(480, 600, 45), **_EARLIER_MEALS},
    full_days_only=True,
    sights_owed=1,
    most_sights={"relaxed": 2, "moderate": 3, "intensive": 5},
    day_start=450,
    longest_drive_minutes=None,
    most_changes=0,
    sleeps_on_board=False,
    real_clock=False,
    local_fares=False,
    cuisines="required",
)
TRIPTAILOR = Policy(
    name="triptailor",
    meals=_EARLIER_MEALS,
    full_days_only=True,
    sights_owed=2,
    most_sights={"relaxed": 2, "moderate": 3, "intensive": 4},
    day_start=510,
    most_changes=0,
    sleeps_on_board=False,
    local_fares=False,
    cuisines="wish",
    minute_weight=0.02,
    km_weight=0.9,
    wish_weight=40,
)
CHINATRAVEL = Policy(
    name="chinatravel",
    meals={"lunch": MealTime(660, 825, 60), "dinner": MealTime(1020, 1185, 60)},
    most_sights={"relaxed": 3, "moderate": 4, "intensive": 6},
    day_start=480,
    sights_end=1290,
    buffer_before={"flight": 90, "train": 20},
    buffer_after={"flight": 20, "train": 5},
    longest_walk_minutes=15,
    most_changes=0,
    sleeps_on_board=False,
    drops_bags=False,
    listed_features=True,
    search_rounds=80,
    wish_weight=40,
)
POLICIES = {policy.name: policy for policy in (REALISTIC, TRAVELPLANNER, TRIPTAILOR, CHINATRAVEL)}


def policy_named(name: str) -> Policy:
    if name not in POLICIES:
        raise InputError(f"There is no policy called {name!r}. Choose from: {', '.join(POLICIES)}.")
    return POLICIES[name]
