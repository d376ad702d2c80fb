"""Where the lodging must be."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.locating import locate, unmatched
from triflow_graph.domain.places import OWN, Place, Point, km_between
from triflow_graph.domain.rules.base import BaseRule, Finding, Where, doubt, rows_in
from triflow_graph.domain.terms import Filter, Term

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_NEAR_KM = 0.5
_NEAREST = 3  # so many lodgings count as near, however far they are


class HotelNear(BaseRule):
    """The lodging is close to a place."""

    topic = "Lodging"

    kind: Literal["hotel_near"] = "hotel_near"
    place: Where
    km: float | None = Field(None, gt=0, le=100, description="None means among the nearest that the data has")

    def words(self, currency: str) -> str:
        return f"lodging {f'within {self.km:g} km of' if self.km else 'near'} {self.place.label}"

    def _target(self, trip: "Trip") -> tuple[Point, str, float] | None:
        """The place, its city, and how far from it a lodging may be."""
        found = trip.settled(self, lambda: locate(trip, self.place))
        if found is None:
            return None
        point, city = found
        apart = sorted(
            km for bed in trip.world.places_in(city, "lodging") if (km := km_between(point, bed)) is not None
        )
        return point, city, self.km or max([_NEAR_KM, *apart[:_NEAREST]])

    def terms(self, trip: "Trip") -> Iterator[Term]:
        if (target := self._target(trip)) is None:
            yield unmatched(trip, self.place.label, "sight", "hub")
            return
        point, city, km = target

        def is_near(bed: Place) -> bool:
            return bed.lat is not None and (km_between(point, bed) or 0) <= km

        yield Filter("lodging", lambda bed: bed.city != city or bed.dataset == OWN or is_near(bed))

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        if (target := self._target(trip)) is None:
            yield doubt(f"the position of {self.place.label} is not known")
            return
        point, city, km = target
        for bed in (bed for bed in rows_in(itinerary, trip, "stay") if bed.city == city):
            if (apart := km_between(point, bed)) is None:
                yield doubt(f"the position of {bed.name} is not known", bed.id)
            elif apart > km:
                yield Finding(f"{bed.name} is {apart:.1f} km from {self.place.label}", bed.id, apart - km)
