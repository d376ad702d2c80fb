"""A result as one HTML page, with nothing to fetch. Its one script only pans and zooms the maps."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import get_args

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from triflow_graph.domain.hops import ESTIMATED
from triflow_graph.domain.itinerary import Annotation, Level, total_cost
from triflow_graph.domain.result import Result
from triflow_graph.export import positions, route_map, understood, wording
from triflow_graph.export.basemap import basemaps
from triflow_graph.export.directions import directions_links

_BRIGHT, _TOO_PALE = 0.6, 0.92  # white is what a feed gives a line with no colour


def _link(url: str | None) -> str | None:
    """Only a web address may be followed."""
    return url if url and re.fullmatch(r"https?://[^\s/]\S*", url, re.IGNORECASE) else None


def _painted(colour: str | None) -> Markup:
    """A style attribute that gives a line its own colour, with ink that can be read on it."""
    if not colour or not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
        return Markup()
    red, green, blue = bytes.fromhex(colour[1:])
    brightness = (0.299 * red + 0.587 * green + 0.114 * blue) / 255
    if brightness > _TOO_PALE:
        return Markup()
    return Markup(' style="--ridden: {}; --on-line: {}"').format(colour, "#000" if brightness > _BRIGHT else "#fff")


def _findings(result: Result) -> dict[tuple[int | None, int | None], list[Annotation]]:
    """By the day and the position of their item, the worst first. Those about no item are under (None, None)."""
    found: dict[tuple[int | None, int | None], list[Annotation]] = {}
    every = (finding for check in result.checks for finding in check.findings)
    for finding in sorted(every, key=lambda finding: get_args(Level).index(finding.level)):
        found.setdefault((finding.day, finding.position), []).append(finding)
    return found


def _finalize(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.1f}"
    return wording.printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("triflow_graph.export", ""),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_finalize,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    script = files("triflow_graph.export").joinpath("map.js").read_text(encoding="utf-8")
    environment.globals.update(
        say=wording,
        link=_link,
        painted=_painted,
        id=id,
        estimated=ESTIMATED,
        stop_numbers=positions.stop_numbers,
        total_cost=total_cost,
        party=understood.party,
        map_width=route_map.WIDTH,
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        pin_radius=route_map.PIN_RADIUS,
    )
    return environment.get_template("page.j2")


def to_html(result: Result) -> str:
    days = positions.routes(result.itinerary) if result.itinerary else []
    grounds = basemaps(result.maps)
    maps = [[drawn for walk in walks if (drawn := route_map.route_map(walk, grounds))] for walks in days]
    plans = (result.itinerary, *(other.itinerary for other in result.alternatives))
    directions = {key: link for plan in plans if plan for key, link in directions_links(plan).items()}
    asked, findings = understood.understood(result), _findings(result)
    return _template().render(
        result=result,
        plan=result.itinerary,
        maps=maps,
        basemaps=grounds,
        directions=directions,
        asked=asked,
        findings=findings,
        titles={name: title for plan in plans for name, title in wording.bed_titles(plan).items()},
    )
