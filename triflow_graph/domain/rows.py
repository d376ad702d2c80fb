"""Rows that no pack can give again, and so are kept with a run and its result."""

import datetime as dt
from typing import Literal

from pydantic import Field

from triflow_graph.domain.places import City, Dataset, Leg, Place
from triflow_graph.domain.record import Record

Lookup = Literal["cities", "flights", "distances", "lodging", "restaurants", "attractions"]


class KeptRows(Record):
    """What one source answered to one lookup."""

    lookup: Lookup
    source: Dataset
    asked: tuple[str, ...] = Field(description="The cities that it was asked about")
    first: dt.date
    last: dt.date
    cities: tuple[City, ...] = ()
    places: tuple[Place, ...] = ()
    legs: tuple[Leg, ...] = ()
    remarks: tuple[str, ...] = Field((), description="Rows that were refused or read in part, with the cause")
