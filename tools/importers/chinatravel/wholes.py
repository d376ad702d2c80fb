"""The tables list an attraction, and then its halls, gates and piers as sights of their own."""

import re
from collections import Counter
from dataclasses import replace

from triflow_graph.domain.marks import AFTER_DARK, BEHIND_A_GATE, SITE
from triflow_graph.domain.places import Place, km_between
from triflow_graph.tools.importers.chinatravel.glossary import CHINESE_NAMES, LONG_VISITS, ONLY_A_NAME, SITES

_ONE_SPOT_KM, _ONE_BUILDING_KM, _NAMESAKE_KM = 0.05, 0.2, 2.5
_GROUNDS_KM, _VAST_GROUNDS_KM = 0.5, 0.8
_RESORT_KM = 1.5
_WELL_INSIDE_KM, _WIDE_GROUNDS_VISIT = 0.3, 180
_MANY_PARTS = 2
_LARGE_VISIT = 120
_SUFFIX = re.compile(r"(?:国家级?)?(?:风景名胜区|风景区|景区|旅游区|度假区|博物院|民俗村|公园)$")


def with_parts_marked(sights: list[Place]) -> list[Place]:
    """For one city's sights, the best known first. A part loses its prominence, so it is visited only on request."""
    wholes, parts = _wholes(sights)
    large = [one for one in wholes if _is_large(one, parts[one.id])]
    kept = {one.id: one for one in wholes if not any(_is_within(one, grounds) for grounds in large)}
    kept |= {one.id: replace(one, visit_minutes=max(one.visit_minutes or 0, _LARGE_VISIT)) for one in large}
    kept = {one: sight for one, sight in kept.items() if not _only_surrounds(sight, sights)}
    sites = [sight for sight in sights if sight.name in SITES]
    return [_with_its_site(kept.get(sight.id) or replace(sight, prominence=0.0), sites) for sight in sights]


def with_gates_marked(tables: list[Place], sights: list[Place]) -> list[Place]:
    """For one city's restaurants. The tables give no fee for some sights that have one, so the longest visits count."""
    gated = [one for one in sights if one.prominence and (_has_a_fee(one) or one.name in LONG_VISITS)]
    wide = [one for one in gated if (one.visit_minutes or 0) >= _WIDE_GROUNDS_VISIT and AFTER_DARK not in one.extra]
    inside = {table.id for table in tables for sight in wide if _is_behind_the_gate(table, sight)}
    return [replace(one, extra={**one.extra, BEHIND_A_GATE: True}) if one.id in inside else one for one in tables]


def _is_behind_the_gate(table: Place, sight: Place) -> bool:
    """It bears the sight's own name, or is a branch named after it that stands near its middle. No hotel's does."""
    stem = _stem(sight)
    if stem not in table.name or "酒店" in table.name:
        return False
    return _km(table, sight) < (_VAST_GROUNDS_KM if table.name.startswith(stem) else _WELL_INSIDE_KM)


def _only_surrounds(area: Place, sights: list[Place]) -> bool:
    """Such as a resort with no fee, around a park that has one."""
    if area.category != "theme_park" or not area.name.endswith("度假区") or _has_a_fee(area):
        return area.name in ONLY_A_NAME
    return any(_has_a_fee(one) and _km(area, one) < _RESORT_KM for one in sights)


def _with_its_site(sight: Place, sites: list[Place]) -> Place:
    site = next((one for one in sites if _km(sight, one) <= SITES[one.name]), None)
    return replace(sight, extra={**sight.extra, SITE: site.name}) if site else sight


def _wholes(sights: list[Place]) -> tuple[list[Place], Counter[str]]:
    """The sights that are no part of another, and how many parts each has. One with an English name is none."""
    stems = {sight.id: _stem(sight) for sight in sights}
    wholes, parts = [sight for sight in sights if sight.title], Counter[str]()
    for sight in (one for one in sights if not one.title):
        if whole := next((one for one in wholes if _is_part(sight, one, stems[sight.id], stems[one.id])), None):
            parts[whole.id] += 1
        else:
            wholes.append(sight)
    return wholes, parts


def _stem(sight: Place) -> str:
    """The name without its city, its branch or part, and words such as "scenic area"."""
    name = re.split(r"[-(（]", sight.name.removeprefix(CHINESE_NAMES[sight.city]))[0]
    return _SUFFIX.sub("", name) or name


def _km(one: Place, other: Place) -> float:
    return km_between(one, other) or 0


def _is_part(sight: Place, whole: Place, stem: str, whole_stem: str) -> bool:
    if (km := _km(sight, whole)) > _NAMESAKE_KM:
        return False
    shorter, longer = sorted((stem, whole_stem), key=len)
    if len(shorter) > 1 and shorter in longer:
        return True
    return km < (_ONE_BUILDING_KM if stem[:2] == whole_stem[:2] else _ONE_SPOT_KM)


def _has_a_fee(sight: Place) -> bool:
    return bool(sight.price and sight.price.cents)


def _is_large(sight: Place, parts: int) -> bool:
    is_walled = bool(sight.title) and _has_a_fee(sight)
    return sight.name in LONG_VISITS or (is_walled and (parts >= _MANY_PARTS or "zoo" in sight.tags))


def _is_within(sight: Place, grounds: Place) -> bool:
    """A lesser sight with no fee that lies so near a large one is most likely inside it."""
    reach = _VAST_GROUNDS_KM if grounds.name in LONG_VISITS else _GROUNDS_KM
    return not (sight.title or _has_a_fee(sight)) and _km(sight, grounds) < reach
