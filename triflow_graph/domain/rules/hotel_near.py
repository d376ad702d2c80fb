"""Where the lodging must be."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.locating import data_places, locate, unmatched
from triflow_graph.domain.places import METRO_STATION, OWN, Place, Point, km_between
from triflow_graph.domain.rules.base import BaseRule, Finding, Where, doubt, rows_in
from triflow_graph.domain.rules.hotel_features import HotelFeatures
from triflow_graph.domain.terms import Filter, Term
from triflow_graph.text.names import fold

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_NEAR_KM = 0.5
_NEAREST = 3  # so many lodgings count as near, however far they are
_FOR_A_FEATURE_KM = 2
_ANY_METRO_STATION = re.compile(
    r"(?:an? |the )?(?:metro|subway|underground|tube)(?: (?:station|stop|line|entrance)s?)?"
)


def _reach(point: Point, city: str, trip: "Trip") -> float:
    """Far enough for a few lodgings of the class asked for, and for one with the features if it is close enough."""
    hotel_class = trip.hotel_class(city)
    beds = trip.world.places_in(city, "lodging")
    of_the_class = (bed for bed in beds if hotel_class is None or bed.hotel_class in (None, hotel_class))
    apart = [(km, bed) for bed in of_the_class if (km := km_between(point, bed)) is not None]
    apart.sort(key=lambda pair: pair[0])
    wanted = [rule for rule in trip.rules if isinstance(rule, HotelFeatures)]
    equipped = (km for km, bed in apart if km <= _FOR_A_FEATURE_KM and all(rule.is_met_by(bed) for rule in wanted))
    return max(_NEAR_KM, next(equipped, 0), *(km for km, _ in apart[:_NEAREST]))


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
        found = trip.settled(self, lambda: locate(trip, self._place_meant(trip)))
        if found is None:
            return None
        point, city = found
        return point, city, self.km or _reach(point, city, trip)

    def _place_meant(self, trip: "Trip") -> Where:
        """ "The lake" is the one that the party came to see."""
        kind = fold(self.place.name).removeprefix("the ")
        named = (name for name in trip.request.must_see if fold(name).split()[-1:] == [kind])
        return self.place.model_copy(update={"name": next(named, self.place.name)})

    def _metro_stations(self, trip: "Trip") -> list[Place]:
        """All that the data has, if the place is just "the metro"."""
        if not _ANY_METRO_STATION.fullmatch(fold(self.place.name)):
            return []
        return [hub for hub in data_places(trip, "hub") if hub.category == METRO_STATION]

    def _is_by_a_station(self, bed: Place, stations: list[Place]) -> bool:
        apart = (km_between(bed, station) for station in stations if station.city == bed.city)
        return any(km is not None and km <= (self.km or _NEAR_KM) for km in apart)

    def terms(self, trip: "Trip") -> Iterator[Term]:
        if stations := self._metro_stations(trip):
            yield Filter("lodging", lambda bed: self._is_by_a_station(bed, stations))
            return
        if (target := self._target(trip)) is None:
            yield unmatched(trip, self.place.label, "sight", "hub")
            return
        point, city, km = target

        def is_near(bed: Place) -> bool:
            return bed.lat is not None and (km_between(point, bed) or 0) <= km

        yield Filter("lodging", lambda bed: bed.city != city or bed.dataset == OWN or is_near(bed))

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        if stations := self._metro_stations(trip):
            far = (bed for bed in rows_in(itinerary, trip, "stay") if not self._is_by_a_station(bed, stations))
            yield from (Finding(f"{bed.name} is not near a metro station", bed.id) for bed in far)
            return
        if (target := self._target(trip)) is None:
            yield doubt(f"the position of {self.place.label} is not known")
            return
        point, city, km = target
        for bed in (bed for bed in rows_in(itinerary, trip, "stay") if bed.city == city):
            if (apart := km_between(point, bed)) is None:
                yield doubt(f"the position of {bed.name} is not known", bed.id)
            elif apart > km:
                yield Finding(f"{bed.name} is {apart:.1f} km from {self.place.label}", bed.id, apart - km)
