"""Adds an extract's streets to a city."""

from collections.abc import Mapping, Sequence
from statistics import median

from triflow_graph.domain.places import City, Dataset
from triflow_graph.errors import InputError
from triflow_graph.text.lists import listed
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.osm.city import Town, city_for
from triflow_graph.tools.importers.osm.extract import Extract
from triflow_graph.tools.importers.osm.kinds import classify
from triflow_graph.tools.importers.osm.places import MapPlace
from triflow_graph.tools.importers.osm.shapes import Box, LatLon
from triflow_graph.tools.importers.osm.streets.reading import MapWay, read_ways
from triflow_graph.tools.importers.osm.streets.sheet import NewSheet, make_sheet
from triflow_graph.tools.importers.osm.streets.tags import footing
from triflow_graph.tools.pack.streets import add_sheet
from triflow_graph.tools.pack.writer import PackWriter
from triflow_graph.travel.streets.lines import COARSE, FINE

_THE_WORLD = Box(-90, -180, 90, 180)
_CITY_DEGREES = 0.2  # around its centre, when no places show how far it reaches
_OFF_CENTRE_DEGREES = 0.02
_MOST_STRAYS, _WAYS_FOR_A_STRAY = 200, 500


def add_streets(writer: PackWriter, extract: Extract, city: City, box: Box) -> None:
    """Those within the box. An extract with no streets leaves the city's as they are."""
    ways, stated = read_ways(extract.source, box)
    if _has_network(ways) and (sheet := make_sheet(ways, box, stated)):
        _store(writer, city, city.dataset, sheet)


def add_streets_alone(
    writer: PackWriter, extract: Extract, found: Sequence[MapPlace], name: str | None, credit: Dataset
) -> City | None:
    """If the extract is one of streets only, adds them to the city, which is made if need be. Otherwise None.

    Such an extract still has a few places, since a bridge or a point on a street may be a sight.
    """
    strays = sum(one.kind != "hub" for one in found)
    if strays > _MOST_STRAYS or any(one.kind == "lodging" for one in found):
        return None
    ways, stated = read_ways(extract.source, _THE_WORLD)
    if not _has_network(ways) or len(ways) < strays * _WAYS_FOR_A_STRAY:
        return None
    city = _whose(writer, extract, name, [way.runs[0][0] for way in ways])
    centre = _centre(city)
    box = Box.around([centre]).widened(_CITY_DEGREES) if centre else _THE_WORLD
    sheet = make_sheet([way for way in ways if way.touches(box)], box, stated)
    if sheet is None:
        raise InputError(f"The streets of this extract are not in {city.name}.")
    writer.report.skipped["places in an extract of streets only"] += len(found)
    dataset = credit.model_copy(update={"id": f"streets:{city.name}", "date": extract.date})
    writer.begin_dataset(dataset)
    _store(writer, city, dataset.id, sheet)
    writer.add_addresses(city.name, (one for one in extract.addresses if sheet.ground.holds(LatLon(one.lat, one.lon))))
    return city


def _whose(writer: PackWriter, extract: Extract, name: str | None, spots: list[LatLon]) -> City:
    cities = writer.cities()
    if name is None:
        return _only_city_on(Box.around(spots).widened(_OFF_CENTRE_DEGREES), cities)
    if city := _named(name, cities):
        return city
    town = Town(name, {}, LatLon(*map(median, zip(*spots, strict=True))), [])
    city = writer.add_city(city_for(town, extract.features, cities, writer.report.notes))
    writer.report.notes.append(f"{city.name} is new to the pack, and has no places yet.")
    return city


def _centre(city: City) -> LatLon | None:
    return None if city.lat is None or city.lon is None else LatLon(city.lat, city.lon)


def _named(name: str, cities: Mapping[str, City]) -> City | None:
    exact = (city for city in cities.values() if fold(city.name) == fold(name))
    by_alias = (city for city in cities.values() if fold(name) in map(fold, city.aliases))
    return next(exact, None) or next(by_alias, None)


def _only_city_on(ground: Box, cities: Mapping[str, City]) -> City:
    found = [city for city in cities.values() if (centre := _centre(city)) and ground.holds(centre)]
    if len(found) != 1:
        whose = f"may be those of {listed(city.name for city in found)}" if found else "are of no city in the pack"
        raise InputError(f"The extract has only streets, which {whose}. Say whose they are with --city NAME.")
    return found[0]


def _has_network(ways: Sequence[MapWay]) -> bool:
    """A download of sights alone has the few squares and bridges that are sights, which make none."""
    return any(footing(way.tags) is not None and not classify(way.tags) for way in ways)


def _store(writer: PackWriter, city: City, dataset: str, sheet: NewSheet) -> None:
    network, drawing = sheet.network.packed(FINE), sheet.drawing.packed(COARSE)
    add_sheet(writer.connection, city.name, dataset, sheet.ground, network, drawing)
    writer.report.notes.append(f"{city.name} has {sheet.km:,.1f} km of streets and paths to walk.")
