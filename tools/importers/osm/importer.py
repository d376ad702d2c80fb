"""Imports a city from OpenStreetMap."""

from pathlib import Path

from triflow_graph.domain.hours import is_readable
from triflow_graph.domain.places import City, Dataset, Place
from triflow_graph.errors import InputError
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.osm.city import city_for, find_town, is_area_or_settlement
from triflow_graph.tools.importers.osm.country import country_name
from triflow_graph.tools.importers.osm.extract import Extract, Tags, read_extract
from triflow_graph.tools.importers.osm.islands import is_island
from triflow_graph.tools.importers.osm.kinds import KEYS, classify
from triflow_graph.tools.importers.osm.places import candidates, to_places
from triflow_graph.tools.importers.osm.shapes import Box, LatLon
from triflow_graph.tools.importers.osm.streets.importer import add_streets, add_streets_alone
from triflow_graph.tools.pack import schema
from triflow_graph.tools.pack.writer import ImportReport, PackWriter, Progress, edit_pack, no_progress

_SUBURB_DEGREES = 0.02  # houses reach a little further than restaurants and sights
_CREDIT = Dataset(
    id="osm", attribution="© OpenStreetMap contributors", licence="ODbL", url="https://www.openstreetmap.org/copyright"
)


def import_osm(
    source: str | Path, pack: str | Path, progress: Progress = no_progress, city: str | None = None
) -> ImportReport:
    """Adds the city in a .pbf, .osm or Overpass file. Without `city`, the extract must name just one."""
    extract = read_extract(Path(source).expanduser(), is_wanted, progress)
    with edit_pack(pack) as writer:
        add_extract(writer, extract, city)
    return writer.report


def is_wanted(tags: Tags) -> bool:
    if is_area_or_settlement(tags) or is_island(tags) or "ref:IFOPT" in tags:
        return True
    return any(key in tags for key in KEYS) and classify(tags) is not None


def add_extract(writer: PackWriter, extract: Extract, name: str | None) -> City:
    """Replaces what an earlier extract said of the same ground, and keeps the rest of the city."""
    report = writer.report
    if name is not None and not fold(name):
        raise InputError(f"{name!r} is not the name of a city.")
    found = candidates(extract.features, report.skipped)
    if with_streets := add_streets_alone(writer, extract, found, name and " ".join(name.split()), _CREDIT):
        return with_streets
    if all(one.kind == "hub" for one in found):
        raise InputError("The map data has no named sight, restaurant or lodging with a position.")
    town = find_town(name and " ".join(name.split()), extract.features, found, report.notes)
    city = writer.add_city(city_for(town, extract.features, writer.cities(), report.notes))
    report.skipped[f"outside {city.name}"] += len(found) - len(town.members)
    islands = [one for one in extract.features if is_island(one.tags)]
    places = to_places(town.members, islands, city, report.skipped)

    dataset = _CREDIT.model_copy(update={"id": city.dataset, "date": extract.date})
    covered = Box.around(one.spot for one in town.members if one.category != "airport" or len(town.members) == 1)
    elsewhere = _earlier_places(writer, city, covered, {place.id for place in places})
    if elsewhere:
        record = writer.connection.execute("SELECT record FROM datasets WHERE id = ?", (dataset.id,)).fetchone()[0]
        dates = filter(None, (Dataset.model_validate_json(record).date, extract.date))
        dataset = dataset.model_copy(update={"date": min(dates, default=None)})
        report.notes.append(f"Kept {len(elsewhere):,} places of {city.name} that lie outside this extract.")
    writer.begin_dataset(dataset)
    writer.add_places(places)
    added = report.added.copy()
    writer.add_places(elsewhere)
    report.added = added
    lived_in = covered.widened(_SUBURB_DEGREES)
    writer.add_addresses(city.name, (one for one in extract.addresses if lived_in.holds(LatLon(one.lat, one.lon))))
    report.notes += _summary(city, places)
    add_streets(writer, extract, city, lived_in)
    return city


def _earlier_places(writer: PackWriter, city: City, covered: Box, fresh: set[str]) -> list[Place]:
    rows = writer.connection.execute("SELECT * FROM places WHERE dataset = ?", (city.dataset,))
    earlier = (schema.place_from(row) for row in rows)
    return [p for p in earlier if p.id not in fresh and not covered.holds(LatLon(p.lat or 0, p.lon or 0))]


def _summary(city: City, places: list[Place]) -> list[str]:
    facts = ", ".join(filter(None, (city.region, country_name(city.country), city.zone, city.currency)))
    doors = [place for place in places if place.kind in ("sight", "restaurant")]
    with_hours = sum(bool(place.hours and is_readable(place.hours)) for place in doors)
    notes = [f"{city.name}: {facts}. {with_hours:,} of {len(doors):,} sights and restaurants have opening hours."]
    kinds = {place.kind for place in places}
    notes += [
        f"{city.name} has no {kind} in this data." for kind in ("sight", "restaurant", "lodging") if kind not in kinds
    ]
    return notes
