"""The share of a first visit's stops that a travel guide names, in plans made from the map alone.

Run: python benchmarks/first_visits.py FOLDER, where FOLDER holds the extracts and the listings that are named below.
There are two yardsticks, and no plan sees either: a model-labelled list, and the German Wikivoyage's listings of 2016.
"""

import argparse
import datetime as dt
import re
import tomllib
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from rapidfuzz import fuzz

from triflow_graph import plan
from triflow_graph.domain.places import Place
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.osm import import_osm
from triflow_graph.tools.importers.osm.shapes import LatLon
from triflow_graph.tools.importers.saved.files import Pin, read_pins
from triflow_graph.tools.pack import open_pack
from triflow_graph.tools.pack.home import BUNDLED_PACK

GUIDEBOOK = Path(__file__).with_suffix("") / "guidebook.toml"
LISTINGS = "wikivoyage/de-listings-2016.gpx.gz"
EXTRACTS = {
    "New York": "osm/manhattan-2023.json",
    "Helsinki": None,  # the bundled pack
    "Aachen": "osm/aachen.osm.pbf",
    "Monaco": "osm/monaco.osm.pbf",
    "London": "osm/london-attractions-hotels.json",
    "Berlin": "osm/berlin-attractions-hotels.json",
    "Nara": "osm/nara-2025.json",
}
STARTS = (dt.date(2027, 3, 18), dt.date(2027, 6, 12), dt.date(2027, 10, 18))  # a Thursday, a Saturday and a Monday
LENGTHS = (1, 2, 3, 4)
ENOUGH_LISTINGS = 100  # with fewer, the listings are of a few districts at most
CITY_KM, SAME_SPOT_KM, LIKE_NAME_KM, LIKE_NAME = 15, 0.04, 0.5, 80
LABEL = re.compile(r"(.*) \(.*, (\w+)\)")
SIGHT_TYPES = ("see", "do", "listing", "vcard")


def guide_sights(path: Path) -> list[Pin]:
    labelled = ((pin, LABEL.fullmatch(pin.name)) for pin in read_pins(path) if pin.spot)
    return [pin._replace(name=label[1]) for pin, label in labelled if label and label[2].lower() in SIGHT_TYPES]


def is_listed(place: Place, listings: list[Pin]) -> bool:
    """A listing stands on the same spot, or has a like name nearby."""
    names = [fold(name) for name in (place.name, place.title, *place.aliases) if name]
    for listing in listings:
        km = listing.spot.km_to(LatLon(place.lat, place.lon))
        if km < SAME_SPOT_KM:
            return True
        if km < LIKE_NAME_KM and any(fuzz.token_set_ratio(name, fold(listing.name)) >= LIKE_NAME for name in names):
            return True
    return False


def is_in_guidebook(place: Place, sights: str) -> bool:
    """By a whole name, or a park would vouch for the carousel that is named after it."""
    named = {fold(name).removeprefix("the ") for name in re.split("[;|]", sights)}
    return any(fold(name).removeprefix("the ") in named for name in (place.name, place.title, *place.aliases) if name)


def stops(city: str, pack: Path) -> list[Place]:
    """Of every plan. A city with no lodgings in its data has only single days."""
    lengths = LENGTHS if open_pack(pack).places(city, "lodging") else (1,)
    requests = ({"destinations": [city], "start": start, "days": days} for start, days in product(STARTS, lengths))
    visits = [visit for request in requests for visit in plan(request, data=pack).itinerary.items("visit")]
    return [open_pack(pack).place(visit.source) for visit in visits]


def shares(is_named: Callable[[Place], bool], visited: list[Place], sights: list[Place]) -> str:
    """Of the stops, and of all the map's sights, which is what chance would give."""
    return f"{mean(map(is_named, visited)):.0%} ({mean(map(is_named, sights)):.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("cities", nargs="*", default=list(EXTRACTS), help="all, if none is given")
    parser.add_argument("--misses", action="store_true", help="also list the stops that the guidebook does not name")
    arguments = parser.parse_args()
    guide = guide_sights(arguments.folder / LISTINGS)
    guidebook = tomllib.loads(GUIDEBOOK.read_text(encoding="utf-8"))
    print("| City | Stops | In the guidebook (by chance) | In the listings (by chance) |")
    with TemporaryDirectory(prefix="triflow-") as folder:
        for city in arguments.cities:
            pack = Path(folder) / f"{city}.pack" if EXTRACTS[city] else BUNDLED_PACK
            if extract := EXTRACTS[city]:
                import_osm(arguments.folder / extract, pack, city=city)
            centre, sights = open_pack(pack).cities[city], list(open_pack(pack).places(city, "sight"))
            listings = [pin for pin in guide if pin.spot.km_to(LatLon(centre.lat, centre.lon)) < CITY_KM]
            visited, is_named = stops(city, pack), partial(is_in_guidebook, sights=guidebook[city])
            listed = len(listings) >= ENOUGH_LISTINGS and shares(partial(is_listed, listings=listings), visited, sights)
            print(f"| {city} | {len(visited)} | {shares(is_named, visited, sights)} | {listed or 'too few to tell'} |")
            if arguments.misses:
                missed = Counter(place.title or place.name for place in visited if not is_named(place))
                print("  " + "; ".join(f"{name} ({count})" for name, count in missed.most_common()))


if __name__ == "__main__":
    main()
