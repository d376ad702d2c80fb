"""A price that a seller named, for one party and for a while."""

import datetime as dt

from pydantic import AwareDatetime, Field

from triflow_graph.domain.money import Amount, Currency
from triflow_graph.domain.record import Record


class Party(Record):
    """Who a price is for."""

    people: int = Field(1, ge=1)
    children: int = 0
    child_ages: tuple[int, ...] = ()
    rooms: int | None = Field(None, description="If the traveller said how many")


class Quote(Record):
    """`total` is for the whole party, and for all the nights of a stay or all the legs of a ticket."""

    source: str
    fetched: AwareDatetime
    expires: AwareDatetime
    total: Amount = Field(ge=0, lt=10**12)
    currency: Currency
    party: Party
    at_the_desk: Amount | None = Field(None, description="The part of the total that is paid at the hotel")
    check_in: dt.date | None = None
    check_out: dt.date | None = None

    @property
    def nights(self) -> list[dt.date]:
        if self.check_in is None or self.check_out is None:
            return []
        return [self.check_in + dt.timedelta(days=n) for n in range((self.check_out - self.check_in).days)]
