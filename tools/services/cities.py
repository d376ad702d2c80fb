"""Downloads a city into a pack: its map, and then what the guides say of it."""

import logging
from pathlib import Path

from triflow_graph.domain.marks import WIKIDATA
from triflow_graph.domain.places import City
from triflow_graph.errors import InputError, ServiceError
from triflow_graph.tools.importers.wikidata import add_entities
from triflow_graph.tools.importers.wikivoyage.importer import add_pages
from triflow_graph.tools.pack.reader import open_pack
from triflow_graph.tools.pack.writer import ImportReport, edit_pack
from triflow_graph.tools.services import overpass, wikimedia

_MOST_ENTITIES = 300  # six requests; an unidentified client gets about ten a minute
_MOST_TO_PLACE = 50

_log = logging.getLogger(__name__)


def download_city(
    name: str, pack: str | Path, overpass_url: str | None = None, *, guide: bool = True, streets: bool = True
) -> tuple[str, ImportReport]:
    """The city's name in the pack, and what was added. If a guide fails, the report says so and the city stays.

    Raises InputError for a name that the map lacks, and ServiceError if the map cannot be had. Progress is logged.
    """
    _log.info("Downloading the map of %s from OpenStreetMap, which may take a few minutes", name)
    added, report = overpass.add_city(name, pack, overpass_url, streets=streets)
    if not guide:
        return added, report
    city = open_pack(pack).cities[added]
    for source, add in (("Wikivoyage", _add_guide), ("Wikidata", _add_fame)):
        _log.info("Asking %s about %s", source, added)
        try:
            more = add(city, pack)
        except (InputError, ServiceError) as error:
            report.notes.append(f"{added} was added without {source}. {error}")
        else:
            report.added += more.added
            report.notes += more.notes
    return added, report


def _add_guide(city: City, pack: str | Path) -> ImportReport:
    pages = wikimedia.guide_pages(city)
    if not pages:
        return ImportReport(notes=[f"Wikivoyage has no page for {city.name}."])
    with edit_pack(pack) as writer:
        add_pages(writer, city, pages)
    return ImportReport(added=writer.report.added)


def _add_fame(city: City, pack: str | Path) -> ImportReport:
    """For the most prominent sights, and for the guide's that have an id in place of a name or a position."""
    opened = open_pack(pack)
    sights = sorted(opened.places(city.name, "sight"), key=lambda place: -(place.prominence or 0))
    mapped = [place.extra[WIKIDATA] for place in sights if WIKIDATA in place.extra and place.lat is not None]
    vague = [one.extra[WIKIDATA] for one in opened.listings(city.name) if WIKIDATA in one.extra and one.lat is None]
    unplaced = [one for one in dict.fromkeys(vague) if one not in mapped][:_MOST_TO_PLACE]
    found = wikimedia.entities(list(dict.fromkeys(mapped))[:_MOST_ENTITIES])
    found += wikimedia.entities(unplaced, with_positions=True)
    if not found:
        return ImportReport()
    with edit_pack(pack) as writer:
        add_entities(writer, found)
    return writer.report
