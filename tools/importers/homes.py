"""Which of a pack's cities the places of a guide, or a traveller's saved ones, belong to."""

from collections.abc import Iterable, Sequence
from statistics import median

from triflow_graph.domain.places import City, Point, km_between
from triflow_graph.errors import InputError
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.osm.country import country_of, currency_of, zone_at
from triflow_graph.tools.importers.osm.shapes import LatLon
from triflow_graph.tools.pack.writer import PackWriter

CITY_KM = 30
FARTHEST_KM = 100  # from a city that the user named


def position(lat: object, lon: object) -> LatLon | None:
    """None unless both are numbers on the globe. Exports write 0, 0 for a place whose position they lack."""
    try:
        spot = LatLon(float(str(lat)), float(str(lon)))
    except ValueError:
        return None
    return spot if abs(spot.lat) <= 90 and abs(spot.lon) <= 180 and spot != (0, 0) else None


def middle(spots: Sequence[LatLon]) -> LatLon | None:
    return LatLon(median(one.lat for one in spots), median(one.lon for one in spots)) if spots else None


def km_from(city: City, spot: LatLon) -> float | None:
    return km_between(city, Point(name="", lat=spot.lat, lon=spot.lon))


def nearest_city(cities: Iterable[City], spot: LatLon) -> City | None:
    """None if there is none within CITY_KM."""
    near = [(km, city) for city in cities if (km := km_from(city, spot)) is not None and km <= CITY_KM]
    return min(near, key=lambda pair: pair[0])[1] if near else None


def city_called(writer: PackWriter, name: str, spot: LatLon | None, dataset: str) -> City:
    """The pack's city of that name, of several the nearest; or else a new one at `spot`. Raises InputError."""
    if not fold(name):
        raise InputError(f"{name!r} is not the name of a city.")
    known = [city for city in writer.cities().values() if fold(name) in map(fold, (city.name, *city.aliases))]
    if known:
        return min(known, key=lambda city: (spot and km_from(city, spot)) or 0)
    if spot is None:
        raise InputError(f"{name} is not in the pack, and the file gives no position for it. Add the city first.")
    zone = zone_at([spot])
    country = country_of(zone, spot)
    city = City(
        name=" ".join(name.split()),
        country=country,
        zone=zone,
        currency=currency_of(country),
        lat=round(spot.lat, 5),
        lon=round(spot.lon, 5),
        dataset=dataset,
    )
    return writer.add_city(city)
