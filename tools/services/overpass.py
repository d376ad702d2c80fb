"""Downloads a city from an Overpass server, in one query."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from bs4 import BeautifulSoup

from triflow_graph.errors import InputError, ServiceError
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.osm.city import AIRPORT_KM, REACH_KM
from triflow_graph.tools.importers.osm.extract import Extract, from_overpass
from triflow_graph.tools.importers.osm.importer import add_extract, is_wanted
from triflow_graph.tools.importers.osm.islands import ISLANDS
from triflow_graph.tools.importers.osm.kinds import HUBS, LESSER_SIGHTS, LODGINGS, NOTED_SIGHTS, RESTAURANTS, SIGHTS
from triflow_graph.tools.importers.osm.streets.tags import DRAWN
from triflow_graph.tools.pack.reader import open_pack
from triflow_graph.tools.pack.writer import ImportReport, edit_pack
from triflow_graph.tools.services.http import HttpReply, address_of, fetch
from triflow_graph.tools.services.spellings import country_code, name_pattern

PUBLIC_URL = "https://overpass-api.de/api/interpreter"
_RADIUS_METRES = 10_000
_METROPOLIS_METRES = 24_000  # in a city of over a million, for the sights that Wikidata knows
_STREETS_METRES = 4_000
_SERVER_SECONDS = 180
_PAUSE_AFTER_429_SECONDS = 30  # as the public server's operators ask
_LONGEST_NAME = 200
_NAME_KEYS = ("name", "name:en", "int_name", "short_name", "alt_name")
_REGION_CODE_KEYS = ("ISO3166-1", "ISO3166-1:alpha3", "ISO3166-2", "ref", "short_name")
_REFUSALS = {400: "it did not understand the query", 404: "the address should end in /api/interpreter"}


class UnknownCityError(InputError):
    """The map has no settlement of that name."""


def add_city(name: str, pack: str | Path, url: str | None = None, *, streets: bool = True) -> tuple[str, ImportReport]:
    """`name` may be "Valencia, Spain". Returns the city's name in the pack; a failure changes nothing."""
    city, _, within = (" ".join(part.split()) for part in name.partition(","))
    if not fold(city) or len(name) > _LONGEST_NAME or not (city + within).isprintable():
        raise InputError(f"{name[:_LONGEST_NAME]!r} is not the name of a city.")
    existing = Path(pack).expanduser()
    if existing.exists() and existing.stat().st_size:
        open_pack(existing)  # a wrong pack is found before the download, not after
    extract = _extract(_ask(city_query(city, within, streets=streets), url))
    if not extract.features:
        raise UnknownCityError(
            f"OpenStreetMap has no city, town or village called {name!r}. Try its local or its English name."
        )
    with edit_pack(pack) as writer:
        added = add_extract(writer, extract, city)
        # The words that found the city find it again in a request.
        asked = (
            one for one in (city, " ".join(name.split())) if fold(one) not in map(fold, (added.name, *added.aliases))
        )
        writer.add_city(replace(added, aliases=tuple(asked)))
    return added.name, writer.report


def _ask(query: str, url: str | None) -> HttpReply:
    try:
        return fetch(
            "Overpass",
            address_of("Overpass", PUBLIC_URL) if url is None else url,
            form={"data": query},
            timeout=_SERVER_SECONDS + 30,
            throttled_wait=_PAUSE_AFTER_429_SECONDS,
        )
    except ServiceError as error:
        raise ServiceError(f"{error} A map on disk can be added with `triflow data import osm`.") from error


def _extract(reply: HttpReply) -> Extract:
    if reply.status != 200:
        why = f": {_REFUSALS[reply.status]}" if reply.status in _REFUSALS else ""
        raise ServiceError(f"Overpass refused the download (HTTP {reply.status}){why}. Nothing was added.")
    if (body := reply.json()) is None:
        if complaint := _complaint(reply):
            raise ServiceError(
                f"Overpass refused the download: {complaint} Nothing was added; try again in a few minutes."
            )
        raise ServiceError("The reply from Overpass is cut off, or is not JSON. Nothing was added.")
    try:
        return from_overpass(body, is_wanted)
    except InputError as error:
        is_too_much = isinstance(body, dict) and bool(body.get("remark"))
        advice = " `triflow data add-city --no-streets` asks for less." * is_too_much
        raise ServiceError(f"Nothing was added: {error}{advice}") from error


def _complaint(reply: HttpReply) -> str | None:
    """An engine that is overloaded, or is asked the same too often, says so in HTML with the status 200."""
    if not reply.body.lstrip().startswith(b"<"):
        return None
    page = BeautifulSoup(reply.body[:20_000].partition(b"?>")[2] or reply.body[:20_000], "html.parser")
    errors = [mark.parent.get_text() for mark in page.select("p > strong") if mark.parent]
    return " ".join(" ".join(errors).split()).removeprefix("Error: ")[:400].rstrip(".") + "." if errors else None


def _quoted(text: str) -> str:
    """Overpass QL escapes quotes and backslashes as JSON does."""
    return json.dumps(text, ensure_ascii=False)


def _spellings(name: str) -> list[str]:
    """Exact values use the server's index, where a pattern that ignores case would not."""
    return [_quoted(one) for one in dict.fromkeys((name, name.title()))]


def _selectors(*tables: Mapping[str, Mapping[str, str]]) -> list[str]:
    values: dict[str, list[str]] = {}
    for table in tables:
        for key, known in table.items():
            values.setdefault(key, []).extend(known)
    return [f'["{key}"~"^({"|".join(dict.fromkeys(known))})$"]' for key, known in values.items()]


def _finding(city: str, within: str) -> list[str]:
    """Leaves every settlement of that name in .named, and the largest in .city."""
    lines, inside = [], ""
    if within:
        labels = [
            f'["{key}"={one}]' for key in ("name", "name:en") for one in _spellings(re.sub("(?i)^the ", "", within))
        ]
        labels += [f'["{key}"={_quoted(within.upper())}]' for key in _REGION_CODE_KEYS]
        if code := country_code(within):
            labels.append(f'["ISO3166-1"="{code}"]')
        lines.append("(" + " ".join(f'area{label}["boundary"="administrative"];' for label in labels) + ")->.within;")
        inside = "(area.within)"
    settlement = f'["place"~"^({"|".join(REACH_KM)})$"]'
    names = [f'["{key}"={one}]' for key in _NAME_KEYS for one in _spellings(city)]
    finders = [f"node{label}{settlement}{inside};" for label in names]
    # Cities are few enough to search by a pattern, and towns are so searched only as a last resort.
    patterns = [f'["{key}"~{_quoted(name_pattern(city))},i]{inside};' for key in _NAME_KEYS[:2]]
    finders += [f'node["place"="city"]{pattern}' for pattern in patterns]
    towns = " ".join(f'node["place"="town"]{pattern}' for pattern in patterns)
    return [
        *lines,
        f"({' '.join(finders)})->.named;",
        f"if (named.count(nodes) == 0) {{ ({towns})->.named; }}",
        'node.named["place"="city"]->.city;',
        'if (city.count(nodes) == 0) { node.named["place"="town"]->.city; }',
        'if (city.count(nodes) == 0) { node.named["place"="village"]->.city; }',
        'node.city["population"~"^[0-9]+$"]->.counted;',
        'if (counted.count(nodes) > 0) { node.counted(if: t["population"] == counted.max(t["population"]))->.city; }',
        "node.city(if: id() == city.min(id()))->.city;",
    ]


def _streets() -> list[str]:
    """The streets and addresses of the centre, and what else its map shows."""
    drawn = [{key: dict.fromkeys(sorted(values), "") for key, values in keys.items()} for keys in DRAWN.values()]
    around = f"(around.city:{_STREETS_METRES})"
    return [
        f'(way["highway"]{around}; way["man_made"="pier"]{around};',
        *(f"way{selector}{around};" for selector in _selectors(*drawn)),
        # The map is square, and a coast must reach its corners.
        f'way["natural"="coastline"](around.city:{2 * _STREETS_METRES});); out tags geom qt;',
        f'relation["type"="multipolygon"]{around}->.areas;',
        '(relation.areas["highway"];',
        *(f"relation.areas{selector};" for selector in _selectors(*drawn)),
        "); out geom qt;",
        f'nw["addr:housenumber"]["addr:street"]{around}; out tags center qt;',
    ]


def city_query(city: str, within: str = "", *, streets: bool = True) -> str:
    """The namesakes and the region come too, so that the choice can be stated and holidays found."""
    hubs = {key: values for key, values in HUBS.items() if key != "aeroway"}
    attractions = {"tourism": {"attraction": "attraction"}}
    islands = {"place": dict.fromkeys(ISLANDS, "")}
    always = _selectors(LODGINGS, RESTAURANTS, hubs, SIGHTS, LESSER_SIGHTS, attractions, islands)
    noted = [
        f'{selector}["{link}"]'
        for selector in (*_selectors(NOTED_SIGHTS), '["building"]')
        for link in ("wikidata", "wikipedia")
    ]
    return "\n".join(
        (
            f"[out:json][timeout:{_SERVER_SECONDS}];",
            *_finding(city, within),
            ".named out;",
            '.city is_in->.regions; area.regions["ISO3166-2"]; out tags;',
            # Before the places, since the last that is said of an element stands.
            *(_streets() if streets else ()),
            # One search of the ground, whose result is then filtered, costs the server less than one for each kind.
            f'nwr["name"](around.city:{_RADIUS_METRES})->.near;',
            'node.city(if: is_number(t["population"]) && number(t["population"]) > 1000000)->.metropolis;',
            "(",
            *(f"nwr.near{selector};" for selector in (*always, *noted)),
            f'nwr["tourism"]["wikidata"]["name"](around.metropolis:{_METROPOLIS_METRES});',
            f'nwr["aeroway"="aerodrome"]["iata"](around.city:{AIRPORT_KM * 1000});',
            f'node["place"~"^(city|town)$"](around.city:{2 * _RADIUS_METRES});',
            ")->.places;",
            ".places out tags bb qt;",
            # Their outlines tell a sight from an enclosure, a chapel or a wing of it.
            '(wr.places["tourism"~"^(zoo|theme_park|aquarium|museum)$"]; wr.places["historic"~"^(castle|palace)$"];',
            'wr.places["amenity"="place_of_worship"]["wikidata"]; wr.places["stars"~"^5"];); out geom;',
            # The middle of a scattered relation's box may be far from all of its parts.
            '(relation.places["type"="site"]; relation.places["tourism"];); out geom;',
        )
    )
