"""Which city an extract is, which of its places belong to it, and what the pack calls it."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median

from triflow_graph.domain.places import City, km_between
from triflow_graph.errors import InputError
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.osm.country import country_name, country_of, currency_of, region_of, zone_at
from triflow_graph.tools.importers.osm.extract import Feature, Tags
from triflow_graph.tools.importers.osm.names import all_names, display_name, other_names, short_form, town_key
from triflow_graph.tools.importers.osm.places import MapPlace
from triflow_graph.tools.importers.osm.shapes import LatLon

REACH_KM = {"city": 12, "town": 5, "village": 2.5}  # from the centre, where there is no boundary
AIRPORT_KM = 50
_WIDEST_CITY_KM = 30
_LEAST_REACH_KM = 10
_SAME_CITY_KM = 25
_LARGE_CITY = 500_000  # people
_CELL_DEGREES = 0.02  # about 2 km


@dataclass(frozen=True)
class Town:
    """A city as the map has it. `tags` is empty if the map does not name it."""

    name: str
    tags: Tags
    centre: LatLon
    members: list[MapPlace]


def is_area_or_settlement(tags: Tags) -> bool:
    return tags.get("place") in REACH_KM or tags.get("boundary") == "administrative"


def size(tags: Tags) -> tuple[float, int]:
    """Orders settlements: by rank, then by population."""
    people = re.match(r"\d{1,9}", re.sub(r"[ ,.]", "", tags.get("population", "")))
    return REACH_KM.get(tags.get("place", ""), 0), int(people[0]) if people else 0


def _named(name: str, features: list[Feature]) -> list[Feature]:
    """Those of that name, or else those that it is short for."""
    wanted = fold(name)
    exact = [one for one in features if wanted in map(fold, all_names(one.tags))]
    alike = [one for one in features if town_key(name) in map(town_key, all_names(one.tags))]
    # A village that is spelt just so is less likely meant than a city that is spelt a little otherwise.
    rank = max((size(one.tags)[0] for one in exact), default=-1)
    found = exact + [one for one in alike if size(one.tags)[0] > rank]
    return found or [one for one in features if wanted == fold(short_form(display_name(one.tags)))]


def _largest(settlements: Sequence[Feature]) -> str:
    ranked = sorted(settlements, key=lambda one: size(one.tags), reverse=True)
    return ", ".join(list(dict.fromkeys(display_name(one.tags) for one in ranked))[:8])


def _only_city(settlements: list[Feature]) -> str:
    rank = max((size(one.tags)[0] for one in settlements), default=0)
    names = {display_name(one.tags) for one in settlements if size(one.tags)[0] == rank}
    if len(names) != 1:
        holds = f"holds several places ({_largest(settlements)})" if names else "does not name its city"
        raise InputError(f"The extract {holds}. Say which it is with --city NAME.")
    return names.pop()


def find_town(name: str | None, features: Sequence[Feature], found: list[MapPlace], notes: list[str]) -> Town:
    """Cuts by the city's boundary if the extract has all of it, else around its centre, else only drops strays."""
    settlements = [one for one in features if one.tags.get("place") in REACH_KM and one.spot]
    name = name or _only_city(settlements)
    bare = name.partition(",")[0]
    namesakes = _named(name, settlements) or _named(bare, settlements)
    seat = max(namesakes, key=lambda one: (_is_mapped(one, found), size(one.tags), not one.outline), default=None)
    boundary = _boundary(bare, seat, features)
    source = seat or boundary
    tags = source.tags if source else {}
    name = _as_mapped(name, tags)
    members = _within_limits(name, boundary, seat, settlements, found)
    if not members:
        members = _bulk(name, settlements, found)
        if settlements:
            notes.append(f"The extract does not name {name}, and was taken as it. It names {_largest(settlements)}.")
    centre = seat.spot if seat and seat.spot else _middle(members)
    notes += _note_on_namesakes(bare, namesakes, tags, centre)
    return Town(name, tags, centre, _with_airports(members, centre, found))


def _within_limits(
    name: str, boundary: Feature | None, seat: Feature | None, settlements: list[Feature], found: list[MapPlace]
) -> list[MapPlace]:
    """Empty if the extract has neither the city's boundary nor its centre."""
    if boundary and boundary.outline and (inside := [one for one in found if boundary.outline.holds(one.spot)]):
        return inside
    if not (seat and seat.spot):
        return []
    if near := _around(seat, seat.spot, settlements, found):
        return near
    raise InputError(f"The extract names {name}, but has no sight, restaurant or lodging near it.")


def _note_on_namesakes(name: str, namesakes: list[Feature], tags: Tags, centre: LatLon) -> list[str]:
    others = [one for one in namesakes if one.spot and one.spot.km_to(centre) > _SAME_CITY_KM]
    if not others:
        return []
    others.sort(key=lambda one: size(one.tags), reverse=True)
    elsewhere = " or ".join(_whereabouts(one.tags, one.spot) for one in others[:4] if one.spot)
    return [
        f"{len(others) + 1} places are called {name}. This is {_whereabouts(tags, centre)}; not {elsewhere}. "
        f'For another, give add-city its country or state: "{name}, COUNTRY".'
    ]


def _with_airports(members: list[MapPlace], centre: LatLon, found: list[MapPlace]) -> list[MapPlace]:
    inside = {one.feature.id for one in members}
    airports = (one for one in found if one.category == "airport" and one.spot.km_to(centre) <= AIRPORT_KM)
    return members + [one for one in airports if one.feature.id not in inside]


def _as_mapped(name: str, tags: Tags) -> str:
    """The map's own spelling of a name that was typed."""
    spellings = (display_name(tags), *all_names(tags))
    same = (one for key in (str.casefold, town_key) for one in spellings if key(one) == key(name))
    return next(same, name)


def _whereabouts(tags: Tags, spot: LatLon) -> str:
    country = country_name(country_of(zone_at([spot]), spot)) or "no country"
    return f"the {tags.get('place', 'place')} in {country} at {spot.lat:.2f}, {spot.lon:.2f}"


def _is_mapped(settlement: Feature, found: list[MapPlace]) -> bool:
    return any(settlement.spot and one.spot.km_to(settlement.spot) <= size(settlement.tags)[0] for one in found)


def _boundary(name: str, seat: Feature | None, features: Sequence[Feature]) -> Feature | None:
    """The smallest whole municipality of that name; levels past 8 are districts."""
    areas = [
        one
        for one in features
        if one.tags.get("boundary") == "administrative" and one.tags.get("admin_level", "8") in tuple("2345678")
        if one.outline and one.outline.closed and (not seat or not seat.spot or one.outline.holds(seat.spot))
    ]
    same = [one for one in areas if seat and one.tags.get("wikidata", "") == seat.tags.get("wikidata")]
    same = same or (_named(display_name(seat.tags), areas) if seat else [])
    return min(same or _named(name, areas), key=lambda one: one.hectares, default=None)


def _middle(found: list[MapPlace]) -> LatLon:
    return LatLon(median(one.spot.lat for one in found), median(one.spot.lon for one in found))


def _around(seat: Feature, centre: LatLon, settlements: list[Feature], found: list[MapPlace]) -> list[MapPlace]:
    """A place goes to the settlement that is nearest for its size. A city's villages are its suburbs."""
    reach = size(seat.tags)[0]
    rivals = [
        (one.spot, _pull(one.tags))
        for one in settlements
        if one.spot and 0 < one.spot.km_to(centre) < 2 * _WIDEST_CITY_KM
        if size(one.tags)[0] >= min(reach, REACH_KM["town"]) and display_name(one.tags) != display_name(seat.tags)
    ]
    farthest = reach * (2 if size(seat.tags)[1] > 1_000_000 else 1) if rivals else max(2 * reach, _LEAST_REACH_KM)
    pull, names = _pull(seat.tags), {fold(name) for name in all_names(seat.tags)}

    def belongs(one: MapPlace) -> bool:
        km = one.spot.km_to(centre)
        if km <= _WIDEST_CITY_KM and fold(one.feature.tags.get("addr:city", "")) in names:
            return True
        return km <= farthest and all(km / pull <= one.spot.km_to(spot) / theirs for spot, theirs in rivals)

    return list(filter(belongs, found))


def _pull(tags: Tags) -> float:
    """How far a settlement reaches against its neighbours. A metropolis reaches right up to the towns around it."""
    reach, people = size(tags)
    return reach * math.sqrt(max(1, people / _LARGE_CITY))


def _with_adjoining(core: list[MapPlace], found: list[MapPlace]) -> list[MapPlace]:
    """The core, and every place that a chain of near neighbours links to it: a city may be long and thin."""

    def cell(one: MapPlace) -> tuple[int, int]:
        return round(one.spot.lat / _CELL_DEGREES), round(one.spot.lon / _CELL_DEGREES)

    unreached, edge = set(map(cell, found)), set(map(cell, core))
    while edge:
        unreached -= edge
        edge = unreached & {
            (row + up, column + right) for row, column in edge for up in (-1, 0, 1) for right in (-1, 0, 1)
        }
    return [one for one in found if cell(one) not in unreached]


def _bulk(name: str, settlements: list[Feature], found: list[MapPlace]) -> list[MapPlace]:
    """Extracts bring along far-off members of the routes that pass through them."""
    addressed = [one for one in found if fold(short_form(one.feature.tags.get("addr:city", ""))) == fold(name)]
    middle = _middle(addressed or found)
    distances = sorted(one.spot.km_to(middle) for one in addressed or found)
    spread = distances[len(distances) * 3 // 4]
    core = [one for one in found if one.spot.km_to(middle) <= max(_LEAST_REACH_KM, 3 * spread)]
    members = _with_adjoining(
        core, [one for one in found if one.spot.km_to(middle) <= max(_WIDEST_CITY_KM, 3 * spread)]
    )
    cities = {display_name(one.tags) for one in settlements if one.tags["place"] == "city"}
    if spread > _WIDEST_CITY_KM or (len(cities) > 1 and not addressed):
        names = f" It has {_largest(settlements)}." if settlements else ""
        raise InputError(f"The extract is larger than one city, and has no city called {name} to cut it to.{names}")
    return members


def city_for(town: Town, features: Sequence[Feature], known: Mapping[str, City], notes: list[str]) -> City:
    """The pack's city of that name if it lies here; a namesake elsewhere gets its region added to the name."""
    spots = [one.spot for one in town.members]
    zone = zone_at([town.centre, *spots[:: max(1, len(spots) // 25)]])
    country = country_of(zone, town.centre)
    region, subdivision = region_of(country, town.centre, features)
    addresses = Counter(one.feature.tags.get("addr:city", "") for one in town.members)
    postal = [name for name, _ in addresses.most_common(3) if fold(short_form(name)) == fold(short_form(town.name))]
    names = [town.name, *other_names(town.tags, town.name), *postal]
    names += [short_form(name) for name in (town.name, display_name(town.tags)) if name]
    city = City(
        name=town.name,
        region=region,
        country=country,
        subdivision=subdivision,
        zone=zone,
        currency=currency_of(country),
        lat=round(town.centre.lat, 5),
        lon=round(town.centre.lon, 5),
    )
    name = next((other.name for other in known.values() if _is_same(city, names, other)), None)
    if name is None:
        qualifiers = filter(None, (region, country_name(country), f"{town.centre.lat:.2f} {town.centre.lon:.2f}"))
        options = (town.name, *(f"{town.name}, {qualifier}" for qualifier in qualifiers))
        name = next(option for option in options if fold(option) not in map(fold, known))
        if name != town.name:
            notes.append(f'The pack has another {town.name}, so this one is "{name}".')
    aliases = {fold(alias): alias for alias in reversed(names) if fold(alias) != fold(name)}
    return replace(city, name=name, aliases=tuple(sorted(aliases.values())), dataset=f"osm:{name}")


def _is_same(city: City, names: list[str], other: City) -> bool:
    if not {*map(fold, names)} & {*map(fold, (other.name, *other.aliases))}:
        return False
    km = km_between(city, other)
    if km is not None:
        return km <= _SAME_CITY_KM
    if other.country is None:
        return True
    same_region = None in (other.region, city.region) or other.region == city.region
    return other.country == city.country and same_region
