"""Requirements as data: one small record for each kind. To add a kind, write its file and list it here."""

from typing import Annotated, get_args

from pydantic import Field

from triflow_graph.domain.rules.any_of import AnyOf
from triflow_graph.domain.rules.base import BaseRule, Where
from triflow_graph.domain.rules.before import Before
from triflow_graph.domain.rules.day_trip import DayTrip
from triflow_graph.domain.rules.drive_limit import DriveLimit
from triflow_graph.domain.rules.event import Event
from triflow_graph.domain.rules.extra import Extra
from triflow_graph.domain.rules.getting_around import GettingAround
from triflow_graph.domain.rules.home_by import HomeBy
from triflow_graph.domain.rules.hop_limit import HopLimit
from triflow_graph.domain.rules.hotel_features import HotelFeatures
from triflow_graph.domain.rules.hotel_near import HotelNear
from triflow_graph.domain.rules.indoors import Indoors
from triflow_graph.domain.rules.journey_mode import JourneyMode
from triflow_graph.domain.rules.meal_hours import MealHours
from triflow_graph.domain.rules.no_stairs import NoStairs
from triflow_graph.domain.rules.own_bed import OwnBed
from triflow_graph.domain.rules.rooms import Rooms
from triflow_graph.domain.rules.sight_limit import SightLimit
from triflow_graph.domain.rules.spend import Spend
from triflow_graph.domain.rules.step_free import StepFree
from triflow_graph.domain.rules.table import Table
from triflow_graph.domain.rules.thrift import Thrift
from triflow_graph.domain.rules.visit import Visit
from triflow_graph.domain.rules.walk_limit import WalkLimit

Rule = Annotated[
    AnyOf
    | Before
    | DayTrip
    | DriveLimit
    | Event
    | Extra
    | GettingAround
    | HomeBy
    | HopLimit
    | HotelFeatures
    | HotelNear
    | Indoors
    | JourneyMode
    | MealHours
    | NoStairs
    | OwnBed
    | Rooms
    | SightLimit
    | Spend
    | StepFree
    | Table
    | Thrift
    | Visit
    | WalkLimit,
    Field(discriminator="kind"),
]
KINDS: tuple[type[BaseRule], ...] = get_args(get_args(Rule)[0])

__all__ = [
    "KINDS",
    "AnyOf",
    "BaseRule",
    "Before",
    "DayTrip",
    "DriveLimit",
    "Event",
    "Extra",
    "GettingAround",
    "HomeBy",
    "HopLimit",
    "HotelFeatures",
    "HotelNear",
    "Indoors",
    "JourneyMode",
    "MealHours",
    "NoStairs",
    "OwnBed",
    "Rooms",
    "Rule",
    "SightLimit",
    "Spend",
    "StepFree",
    "Table",
    "Thrift",
    "Visit",
    "WalkLimit",
    "Where",
]
