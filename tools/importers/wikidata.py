"""Imports Wikidata's English names, descriptions and counts of sitelinks."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from triflow_graph.domain.marks import WIKIDATA
from triflow_graph.domain.places import Dataset, Place
from triflow_graph.errors import InputError
from triflow_graph.text.documents import parse_json, read_text
from triflow_graph.tools.importers.blurbs import one_line
from triflow_graph.tools.importers.homes import position
from triflow_graph.tools.pack.listings import SITELINKS
from triflow_graph.tools.pack.writer import ImportReport, PackWriter, Progress, edit_pack, no_progress

_CREDIT = Dataset(id="wikidata", attribution="Wikidata", licence="CC0", url="https://www.wikidata.org")
_COORDINATES = "P625"


def import_wikidata(source: str | Path, pack: str | Path, progress: Progress = no_progress) -> ImportReport:
    """Adds a saved reply of Special:EntityData or wbgetentities to the places that have those ids."""
    try:
        entities = read_entities(parse_json(read_text(source), str(source)))
    except ValueError as error:
        raise InputError(f"Cannot use {source}: {error}") from error
    with edit_pack(pack) as writer:
        add_entities(writer, entities)
    return writer.report


def read_entities(reply: Any) -> list[Place]:
    """Each as a listing with no city. Raises ValueError."""
    try:
        return [_entity(one, entity) for one, entity in reply["entities"].items() if "missing" not in entity]
    except (AttributeError, KeyError, TypeError, IndexError) as error:
        raise ValueError("it is not a reply from Wikidata, which has `entities` by id.") from error


def _entity(one: str, entity: Mapping[str, Any]) -> Place:
    def english(part: str) -> str:
        texts = entity.get(part) or {}
        return str((texts.get("en") or texts.get("mul") or {}).get("value", ""))

    claims = (entity.get("claims") or {}).get(_COORDINATES, ())
    point = claims[0]["mainsnak"].get("datavalue", {}).get("value", {}) if claims else {}
    lat, lon = position(point.get("latitude"), point.get("longitude")) or (None, None)
    return Place(
        id=f"wikidata:{one}",
        dataset=_CREDIT.id,
        kind="sight",
        city="",
        name=english("labels"),
        description=one_line(english("descriptions")),
        lat=lat,
        lon=lon,
        extra={WIKIDATA: one, SITELINKS: len(entity.get("sitelinks") or ())},
    )


def add_entities(writer: PackWriter, entities: Iterable[Place]) -> None:
    """Keeps those that a place or a listing in the pack links to."""
    by_id = {entity.extra[WIKIDATA]: entity for entity in entities}
    linked = [replace(by_id[one], city=city) for city, one in _links(writer) if one in by_id]
    kept = [one for one in writer.listings(_CREDIT.id) if one.extra[WIKIDATA] not in by_id]
    if linked:
        writer.set_listings(_CREDIT, [*kept, *linked])
    writer.report.added["Wikidata items"] += len(linked)
    writer.report.skipped["no place in the pack has that Wikidata id"] += len(by_id) - len({one.id for one in linked})


def _links(writer: PackWriter) -> Iterator[tuple[str, str]]:
    """Each city with each Wikidata id that its rows give."""
    linked = f"SELECT city, json_extract(details, '$.extra.{WIKIDATA}') AS id FROM {{}} WHERE details IS NOT NULL"
    yield from writer.connection.execute(f"{linked.format('places')} UNION {linked.format('listings')}")
