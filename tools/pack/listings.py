"""What guides, Wikidata and the traveller say of places, and how it is joined to the map's own rows.

Listings are kept as they came, in a table of their own. An edit of the pack begins by undoing the join and ends by
making it again, so the order of imports does not matter and a newer map keeps what the guide said.
"""

import json
import math
import sqlite3
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from triflow_graph.domain.marks import ALSO_FROM, BY_BOAT, IN_GUIDE, SAVED, WIKIDATA
from triflow_graph.domain.places import Place
from triflow_graph.text.names import fold
from triflow_graph.tools.pack import schema
from triflow_graph.tools.pack.matching import PlaceIndex

# Keys of a listing's `extra`.
SITELINKS = "sitelinks"  # marks a row from Wikidata: how many Wikimedia sites have a page on the place
MENTION = "mention"  # adds to a known place, but says too little to be one
PAGE = "page"  # of the guide

_PASSED_ON = (WIKIDATA, IN_GUIDE, SAVED)
_GUIDE_WEIGHT = 0.5  # how much of the way to 1 a guide's highest praise takes a sight
_FAME_BY_SITELINKS = ((1, 4, 12, 25, 50, 100), (0.35, 0.52, 0.72, 0.86, 0.95, 0.99))
_SITELINKS_WEIGHT = 0.65
_LARGEST_RISE = 0.3  # the id on a statue is often that of the famous person whom it shows


def undo_join(connection: sqlite3.Connection) -> None:
    """Leaves `places` as its own importers wrote it."""
    for number, details in connection.execute("SELECT * FROM joined").fetchall():
        connection.execute("DELETE FROM places WHERE rowid = ?", (number,))
        if details is not None:
            _put(connection, number, json.loads(details))
    connection.execute("DELETE FROM joined")


def join(connection: sqlite3.Connection) -> None:
    """Adds each listing to the place that it speaks of, or as a new place."""
    for (city,) in connection.execute("SELECT DISTINCT city FROM listings").fetchall():
        stored = connection.execute("SELECT rowid, * FROM places WHERE city = ? ORDER BY rowid DESC", (city,))
        rows = {row[1]: row for row in stored}
        places = {one: schema.place_from(row[1:]) for one, row in rows.items()}
        listed = connection.execute("SELECT * FROM listings WHERE city = ? ORDER BY dataset, id", (city,))
        for one, place in joined(places, list(map(schema.place_from, listed))).items():
            if place is places.get(one):
                continue
            number, before = (rows[one][0], schema.to_json(rows[one][1:])) if one in rows else (None, None)
            number = _put(connection, number, schema.place_row(place))
            connection.execute("INSERT INTO joined VALUES (?, ?)", (number, before))


def _put(connection: sqlite3.Connection, number: int | None, row: Sequence[object]) -> int | None:
    sql = f"INSERT OR REPLACE INTO places (rowid, {schema.PLACE_COLUMNS}) VALUES (?{', ?' * len(row)})"
    return connection.execute(sql, (number, *row)).lastrowid


def joined(known: dict[str, Place], listings: Sequence[Place]) -> dict[str, Place]:
    """A city's places by id, with what the listings add."""
    places, index = dict(known), PlaceIndex(known.values())
    entities = {one.extra[WIKIDATA]: one for one in listings if SITELINKS in one.extra}
    for one, place in known.items():
        if entity := entities.get(place.extra.get(WIKIDATA)):
            places[one] = _with_entity(place, entity)
            index.add(places[one])
    # Whole listings come first, so that a mention or a saved place finds the places that they add.
    others = (one for one in listings if SITELINKS not in one.extra)
    for listing in sorted(others, key=lambda one: (SAVED in one.extra, MENTION in one.extra)):
        if entity := entities.get(listing.extra.get(WIKIDATA)):
            listing = _with_entity(listing, entity)
        if found := index.find(listing):
            places[found] = _with_listing(places[found], listing)
        elif MENTION not in listing.extra and listing.name:
            places[listing.id] = replace(listing, title=_other_name(listing, listing.title))
            index.add(listing)
    return places


def _credited(place: Place, source: Place) -> dict[str, object]:
    datasets = dict.fromkeys((*place.extra.get(ALSO_FROM, ()), source.dataset))
    return {**place.extra, ALSO_FROM: [one for one in datasets if one != place.dataset]}


def _other_name(place: Place, name: str | None) -> str | None:
    return name if name and fold(name) != fold(place.name) else None


def _aliases(place: Place, *names: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for name in (*place.aliases, *names) if _other_name(place, name)))


def _with_entity(place: Place, entity: Place) -> Place:
    """Wikidata gives an English name, a line on what the place is, and a measure of its fame."""
    place = replace(place, name=place.name or entity.name)
    prominence = place.prominence
    if place.kind == "sight" and prominence is not None:
        counts, fames = _FAME_BY_SITELINKS
        fame = float(np.interp(math.log1p(entity.extra[SITELINKS]), np.log1p(counts), fames))
        prominence = round(prominence + min(_LARGEST_RISE, _SITELINKS_WEIGHT * (fame - prominence)), 3)
    has_own_words = IN_GUIDE in place.extra and place.description
    return replace(
        place,
        prominence=prominence,
        title=place.title or _other_name(place, entity.name),
        aliases=_aliases(place, entity.name),
        description=place.description if has_own_words else entity.description or place.description,
        lat=entity.lat if place.lat is None else place.lat,
        lon=entity.lon if place.lat is None else place.lon,
        extra=_credited(place, entity),
    )


def _with_listing(place: Place, listing: Place) -> Place:
    """The map keeps its name, position and hours. The listing's words come first, and it fills what is unknown."""
    extra = {key: listing.extra[key] for key in _PASSED_ON if key in listing.extra} | _credited(place, listing)
    if SAVED in listing.extra:
        return replace(place, extra=extra, description=place.description or listing.description)
    prominence = place.prominence
    if place.kind == "sight" and prominence is not None and listing.prominence is not None:
        raised = prominence + (1 - prominence) * _GUIDE_WEIGHT * listing.prominence
        prominence = round(max(raised, listing.prominence), 3)
    has_firm_price = place.price is not None and not place.price.estimated
    leaves_out_the_boat = BY_BOAT in place.extra and listing.price is not None and not listing.price.cents
    return replace(
        place,
        prominence=prominence,
        title=place.title or _other_name(place, listing.title),
        aliases=_aliases(place, listing.name, *listing.aliases),
        description=listing.description or place.description,
        price=place.price if has_firm_price or leaves_out_the_boat else listing.price or place.price,
        hours=place.hours or listing.hours,
        last_entry_minutes=place.last_entry_minutes if place.hours else listing.last_entry_minutes,
        address=place.address or listing.address,
        url=place.url or listing.url,
        hotel_class=place.hotel_class or listing.hotel_class,
        check_in=place.check_in or listing.check_in,
        extra=extra,
    )
