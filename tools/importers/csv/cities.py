"""The cities that a user's rows name: matched with the pack's, or placed from what the rows say."""

import re
from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from statistics import median_low
from zoneinfo import available_timezones

from triflow_graph.domain.places import City, Point, km_between
from triflow_graph.text.currencies import BY_COUNTRY
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.csv.table import RowError
from triflow_graph.tools.importers.osm.country import country_name, country_of, currency_of, zone_at

FARTHEST_KM = 150
_COUNTRY_WORDS = {
    **dict.fromkeys(("uk", "united kingdom", "great britain", "england", "scotland", "wales"), "GB"),
    **dict.fromkeys(("usa", "united states of america"), "US"),
    **{"south korea": "KR", "deutschland": "DE", "czechia": "CZ", "uae": "AE", "the netherlands": "NL"},
}


@dataclass
class _Said:
    facts: dict[str, str] = field(default_factory=dict)  # zone, country, region
    positions: list[tuple[float, float]] = field(default_factory=list)
    currencies: set[str] = field(default_factory=set)


@cache
def _zones() -> dict[str, str]:
    return {fold(zone): zone for zone in available_timezones() if not zone.startswith("Etc/GMT")}


@cache
def _countries() -> dict[str, str]:
    return {fold(word): code for code in BY_COUNTRY for word in (code, country_name(code) or code)} | _COUNTRY_WORDS


def _only_zone(country: str | None, city: str) -> str | None:
    """The zone named after the city, or else the only one of its country."""
    zones = [zone for zone in _zones().values() if country_of(zone) and country in (None, country_of(zone))]
    named = [zone for zone in zones if fold(zone.rpartition("/")[2]) == fold(city)]
    if country == "DE":
        zones = ["Europe/Berlin"]  # the other is a village that keeps the same time
    return next((found[0] for found in (named, zones) if len(found) == 1), None)


class Cities:
    """Hears every row first, then settles each city."""

    def __init__(self, known: Mapping[str, City], mapped: Container[str]) -> None:
        """`mapped` are the cities whose position rests on places that this import will not replace."""
        self._known, self._mapped = known, mapped
        self._names: dict[str, list[str]] = defaultdict(list)
        for city in known.values():
            for alias in {*map(fold, city.aliases)}:
                self._names[alias].append(city.name)
        self._names.update({fold(name): [name] for name in known})
        self._said: dict[str, _Said] = defaultdict(_Said)
        self.settled: dict[str, City] = {}

    def name(self, spelling: str) -> str:
        """The pack's spelling, or else the first that the rows used."""
        if not fold(spelling):
            raise RowError(f"{spelling!r} is not the name of a city")
        typed = re.sub(r"(?<=\w{3})\.$", "", " ".join(spelling.split()))
        names = self._names.setdefault(
            fold(typed), [typed.title() if typed.islower() or (typed.isupper() and len(typed) > 3) else typed]
        )
        if len(names) > 1:
            raise RowError(f"{typed!r} may be {' or '.join(map(repr, names))}. Write which")
        return names[0]

    def hear(
        self,
        spelling: str,
        *,
        zone: str = "",
        country: str = "",
        region: str = "",
        position: tuple[float, float] | None = None,
        currency: str = "",
    ) -> None:
        name = self.name(spelling)
        said = self._said[name]
        if zone and fold(zone) not in _zones():
            raise RowError(f"{zone!r} is not the name of a time zone, such as Europe/Lisbon")
        if country and fold(country) not in _countries():
            raise RowError(f"{country!r} is not a country that is known here. Write its two-letter code")
        stated = {"zone": zone and _zones()[fold(zone)], "country": country and _countries()[fold(country)]}
        for fact, value in (stated | {"region": region}).items():
            if value and fold(said.facts.setdefault(fact, value)) != fold(value):
                raise RowError(f"the {fact} of {name} is {value} here, and {said.facts[fact]} in an earlier row")
        said.positions += [position] if position else []
        said.currencies |= {currency} if currency else set()

    def settle(self, notes: list[str]) -> None:
        for name, said in self._said.items():
            known = self._known.get(name, City(name=name, dataset="csv"))
            own = known.dataset == "csv"  # what earlier tables said gives way to these
            if own and said.positions and name not in self._mapped:
                known = City(name=name, aliases=known.aliases, region=known.region, dataset="csv")
            city = known
            if said.positions and known.lat is None:
                lat, lon = map(median_low, zip(*said.positions, strict=True))
                city = replace(city, lat=lat, lon=lon)
            facts = {key: getattr(known, key) for key in ("zone", "country", "region") if getattr(known, key)}
            facts = facts | said.facts if own else said.facts | facts
            zone = facts.get("zone") or (zone_at(said.positions[:25]) if said.positions else None)
            if zone is None and own and (zone := _only_zone(facts.get("country"), name)):
                notes.append(f"{name} was taken to be in the zone {zone}. A `zone` column can say otherwise.")
            country = facts.get("country") or country_of(zone, next(iter(said.positions), None))
            currency = (None if own else known.currency) or currency_of(country) or known.currency
            currency = currency or (next(iter(said.currencies)) if len(said.currencies) == 1 else None)
            self.settled[name] = replace(
                city, zone=zone, country=country, region=facts.get("region"), currency=currency
            )

    def __getitem__(self, spelling: str) -> City:
        return self.settled[self.name(spelling)]

    def is_far(self, place: Point, city: City) -> bool:
        """Raises RowError where the cause is plain: swapped columns, or a namesake of the pack's city."""
        km = km_between(place, city) or 0
        if km <= FARTHEST_KM:
            return False
        if (km_between(Point(name="", lat=place.lon, lon=place.lat), city) or 0) <= FARTHEST_KM:
            raise RowError("the latitude and the longitude seem to be swapped")
        others = (Point(name="", lat=lat, lon=lon) for lat, lon in self._said[city.name].positions)
        if all((km_between(other, city) or 0) > FARTHEST_KM for other in others):
            raise RowError(
                f'it lies {km:,.0f} km from the pack\'s {city.name}. If it is in another, write "{city.name}, REGION"'
            )
        return True
