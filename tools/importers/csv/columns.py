"""The columns of a user's table, and the other words that people head them with."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from triflow_graph.text.names import fold

FEATURES = (
    *("wheelchair", "pets", "smoking", "parties", "children", "visitors"),
    *("vegetarian", "vegan", "halal", "kosher", "gluten_free"),
    *("stairs", "indoor", "breakfast", "wifi", "parking", "pool", "sauna", "gym", "lift", "kitchen"),
)
_SYNONYMS = {
    "kind": "mode, transport, transport mode, by, place type, art",
    "type": "typ, tipo",
    "section": "",
    "category": "kategorie",
    "name": "place, place name, venue, poi, nom, nombre, nome",
    "title": "english name, name en",
    "sight": "attraction, sight name, attraction name",
    "restaurant": "restaurant name",
    "hotel": "hotel name, lodging, accommodation",
    "alias": "alt, aliases, other names, also known as, aka",
    "city": "town, city name, stadt, ort, ville, ciudad",
    "region": "state, province",
    "country": "country code, land, pays",
    "zone": "time zone, tz",
    "lat": "latitude, breitengrad, y",
    "lon": "longitude, lng, long, langengrad, x",
    "position": "coordinates, coords, gps, lat lon, lat long, lat lng",
    "price": "cost, fare, fee, entry, entry fee, entrance fee, admission, ticket, ticket price, rate, nightly rate, "
    "amount, average price, avg price, preis, kosten, prix, precio",
    "child_price": "children price, childrens price, kids price, price child, price children, child ticket",
    "currency": "cur, ccy, currency code, wahrung, devise, moneda",
    "per": "price per, basis, price basis",
    "hours": "opening hours, opening times, open hours, opening, offnungszeiten, horaires, horario",
    "opens": "open, opening time",
    "closes": "close, closing time",
    "closed": "closed on, closing days",
    "duration": "minutes, mins, visit, visit length, visit time, visit duration, time needed, travel time, dauer",
    "rating": "score, review score, bewertung",
    "tags": "tag, themes, interests, keywords",
    "cuisine": "cuisines, food, kuche",
    "description": "notes, note, content, comment, comments, details, beschreibung",
    "address": "street address, full address, adresse, direccion",
    "url": "website, web site, web, link, homepage",
    "class": "hotel class, stars, star rating, sterne",
    "room": "room type",
    "sleeps": "capacity, guests, max guests, occupancy, max occupancy, seats",
    "beds": "number of beds, betten",
    "min_nights": "minimum nights, minimum stay, min stay",
    "check_in": "check in time, check in from",
    "from": "origin, from city, origin city, departure city, von",
    "to": "destination, to city, destination city, arrival city, nach",
    "from_stop": "from station, from airport, departure station, departure airport",
    "to_stop": "to station, to airport, arrival station, arrival airport",
    "from_zone": "from time zone, from tz, origin zone, origin time zone, departure zone, departure time zone",
    "to_zone": "to time zone, to tz, destination zone, destination time zone, arrival zone, arrival time zone",
    "number": "no, nr, flight, flight number, flight no, train, train number, train no, service",
    "date": "departure date, depart date, travel date, first date, valid from, start date, datum",
    "until": "last date, valid until, valid to, end date",
    "arrival_date": "arrive date",
    "days": "weekdays, runs, runs on, day",
    "depart": "departs, departure, departure time, depart time, dep, dep time, leaves, leave, abfahrt, abflug",
    "arrive": "arrives, arrival, arrival time, arrive time, arr, arr time, ankunft",
    "km": "distance km, kilometres, kilometers",
}
_FEATURE_SYNONYMS = {
    "indoor": ("indoors",),
    "wifi": ("wlan", "free wifi"),
    "pool": ("swimming pool",),
    "gym": ("fitness",),
    "lift": ("elevator",),
}
_FEATURE_FORMS = ("{} allowed", "{} friendly", "{} access", "{} accessible", "{} included", "has {}")


def _headings() -> Iterator[tuple[str, str]]:
    """Each heading, with the column that it stands for."""
    for column, words in _SYNONYMS.items():
        yield from ((word, column) for word in (column, *words.split(", ")) if word)
    for feature in FEATURES:
        forms = (form.format(feature) for form in _FEATURE_FORMS)
        yield from ((word, feature) for word in (feature, *forms, *_FEATURE_SYNONYMS.get(feature, ())))


_COLUMNS = {fold(word).replace(" ", ""): column for word, column in _headings()}
NAMES = ("name", "sight", "restaurant", "hotel", "title")  # the first that is filled is the name
_WITH_UNIT = re.compile(r"(.+?)\s*(?:[(\[](.*)[)\]]|([€$£¥].*))")
_UNITS = {
    "price": re.compile(r"(?:in )?(?:[a-z]{3}\b ?)?(?:(?:per )?(?:night|person|room|adult|pp))?(?: [a-z]{3})?"),
    "child_price": re.compile(r"(?:in )?[a-z]{3}"),
    "duration": re.compile(r"(?:in )?(?:h|hrs?|hours|min|mins|minutes)"),
}


class Column(NamedTuple):
    """`unit` is what the heading adds, as in "Price (EUR)"."""

    name: str
    unit: str = ""


def column_for(heading: str) -> Column | None:
    if len(heading) > 60:
        return None
    words = fold(heading).split()
    if name := _COLUMNS.get("".join(words)):
        added = _WITH_UNIT.fullmatch(heading)
        # "Minutes" and "Flight no" say something of their own cells.
        return Column(name, heading if name in ("duration", "number") else (added and (added[2] or added[3])) or "")
    if (parts := _WITH_UNIT.fullmatch(heading)) and (name := _COLUMNS.get(fold(parts[1]).replace(" ", ""))):
        return Column(name, parts[2] or parts[3] or "")
    for cut in range(len(words) - 1, 0, -1):
        name, unit = _COLUMNS.get("".join(words[:cut])), " ".join(words[cut:])
        if name in _UNITS and _UNITS[name].fullmatch(unit):
            return Column(name, unit)
    return None


def is_header(columns: list[Column | None]) -> bool:
    names = {column.name for column in columns if column}
    return not names.isdisjoint(NAMES) or {"from", "to"} <= names
