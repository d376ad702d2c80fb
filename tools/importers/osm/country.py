"""From where a city lies to its zone, country, currency and holiday region."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import resources

from triflow_graph.text.currencies import BY_COUNTRY
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.osm.extract import Feature
from triflow_graph.tools.importers.osm.shapes import LatLon

# Germany's official area keys start with the number of the state, and bus stops and stations carry them.
_GERMAN_STATES = ("SH", "HH", "NI", "HB", "NW", "HE", "RP", "BW", "BY", "SL", "BE", "BB", "MV", "SN", "ST", "TH")
_GERMAN_KEYS = ("de:amtlicher_gemeindeschluessel", "de:regionalschluessel", "ref:IFOPT")
# Northern Vietnam and Kosovo have no zone of their own. Each box has its south-west and north-east corners.
_IN_A_NEIGHBOURS_ZONE = (
    ("Asia/Bangkok", "VN", (18.6, 102.0), (23.5, 109.0)),
    ("Asia/Bangkok", "VN", (16.3, 105.1), (18.6, 109.0)),
    ("Europe/Belgrade", "XK", (41.8, 20.2), (42.95, 21.55)),
)


def zone_at(spots: Iterable[tuple[float, float]]) -> str | None:
    """The zone of most of these latitudes and longitudes; one alone may lie offshore or over a border."""
    import tzfpy

    zones = Counter(tzfpy.get_tz(lon, lat) for lat, lon in spots)
    return max(filter(None, zones), key=lambda zone: (not zone.startswith("Etc/"), zones[zone]), default=None)


@cache
def _zone_table(name: str) -> list[list[str]]:
    text = resources.files("tzdata").joinpath("zoneinfo", name).read_text(encoding="utf-8")
    return [line.split("\t") for line in text.splitlines() if line and not line.startswith("#")]


def country_of(zone: str | None, spot: tuple[float, float] | None = None) -> str | None:
    for borrowed, country, (south, west), (north, east) in _IN_A_NEIGHBOURS_ZONE:
        if spot and zone == borrowed and south <= spot[0] <= north and west <= spot[1] <= east:
            return country
    return next((row[0] for row in _zone_table("zone.tab") if row[2] == zone), None)


def country_name(country: str | None) -> str | None:
    return next((row[1] for row in (*_zone_table("iso3166.tab"), ("XK", "Kosovo")) if row[0] == country), None)


def currency_of(country: str | None) -> str | None:
    return BY_COUNTRY.get(country or "")


def region_of(country: str | None, centre: LatLon, features: Sequence[Feature]) -> tuple[str | None, str | None]:
    """The name of the state or province, and its code if it has holidays of its own. None where unsure."""
    import holidays

    try:
        calendar = holidays.country_holidays(country or "")
    except NotImplementedError:
        calendar = holidays.HolidayBase()
    if area := _region_around(centre, country, features, calendar.subdivisions):
        code = _code(area)
        return area.tags.get("name:en") or area.tags["name"], code if code in calendar.subdivisions else None
    # With no boundary to go by, the addresses near the centre vote.
    names = {code: name for name, code in reversed(calendar.subdivisions_aliases.items())}
    codes = {fold(label): code for code in calendar.subdivisions for label in (code, names.get(code, code))}
    nearby = (one for one in features if one.spot and one.spot.km_to(centre) < 5)
    votes = Counter(codes[label] for one in nearby for label in _stated_regions(one, country) if label in codes)
    return next(((names.get(code), code) for code, _ in votes.most_common(1)), (None, None))


def _regions_of(country: str | None, features: Sequence[Feature], with_holidays: Sequence[str]) -> list[Feature]:
    areas = [one for one in features if one.tags.get("ISO3166-2", "").startswith(f"{country}-")]
    known = [one for one in areas if _code(one) in with_holidays]
    return known or [one for one in areas if one.tags.get("admin_level") in tuple("3456")]


def _region_around(
    centre: LatLon, country: str | None, features: Sequence[Feature], with_holidays: Sequence[str]
) -> Feature | None:
    areas = _regions_of(country, features, with_holidays)
    enclosing = [one for one in areas if one.outline and one.outline.holds(centre)]
    # A border that the extract cuts short says nothing of which side the city is on, unless it is the only one.
    possible = enclosing or [one for one in areas if not (one.outline and one.outline.closed)]
    widest = min((one.tags.get("admin_level", "") for one in possible), default="")
    possible = [one for one in possible if one.tags.get("admin_level", "") == widest]
    return possible[0] if len(set(map(_code, possible))) == 1 else None


def _code(area: Feature) -> str:
    return area.tags["ISO3166-2"].partition("-")[2]


def _stated_regions(feature: Feature, country: str | None) -> list[str]:
    labels = [feature.tags.get(key, "") for key in ("addr:state", "addr:province", "is_in:state")]
    for key in _GERMAN_KEYS if country == "DE" else ():
        number = feature.tags.get(key, "")
        number = number.split(":")[1].zfill(5)[:2] if number.startswith("de:") else number[:2]
        if number.isdecimal() and 1 <= int(number) <= len(_GERMAN_STATES):
            labels.append(_GERMAN_STATES[int(number) - 1])
    return [fold(label) for label in labels if label]
