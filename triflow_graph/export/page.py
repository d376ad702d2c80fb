"""A result as one HTML page, with no script and nothing to fetch."""

import re
from functools import cache
from typing import get_args

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from triflow_graph.domain.itinerary import Annotation, Level, total_cost
from triflow_graph.domain.result import Result
from triflow_graph.export import positions, route_map, understood, wording


def _link(url: str | None) -> str | None:
    """Only a web address may be followed."""
    return url if url and re.fullmatch(r"https?://[^\s/]\S*", url, re.IGNORECASE) else None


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
    environment.globals.update(
        say=wording,
        link=_link,
        stop_numbers=positions.stop_numbers,
        total_cost=total_cost,
        party=understood.party,
        map_width=route_map.WIDTH,
        map_height=route_map.HEIGHT,
        pin_radius=route_map.PIN_RADIUS,
    )
    return environment.get_template("page.j2")


def to_html(result: Result) -> str:
    days = positions.routes(result.itinerary) if result.itinerary else []
    maps = [[drawn for walk in walks if (drawn := route_map.route_map(walk))] for walks in days]
    asked, findings = understood.understood(result), _findings(result)
    return _template().render(result=result, plan=result.itinerary, maps=maps, asked=asked, findings=findings)
