"""The share of a first visit's stops that a travel guide names, in plans made from the map alone.

Run: python benchmarks/first_visits.py FOLDER, where FOLDER holds the extracts and the listings that are named below.
The listings are those of the German Wikivoyage of 2016, which no plan here has seen.
"""

import argparse
import datetime as dt
import re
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


def is_named(place: Place, listings: list[Pin]) -> bool:
    """A listing stands on the same spot, or has a like name nearby."""
    names = [fold(name) for name in (place.name, place.title, *place.aliases) if name]
    for listing in listings:
        km = listing.spot.km_to(LatLon(place.lat, place.lon))
        if km < SAME_SPOT_KM:
            return True
        if km < LIKE_NAME_KM and any(fuzz.token_set_ratio(name, fold(listing.name)) >= LIKE_NAME for name in names):
            return True
    return False


def stops(city: str, pack: Path) -> list[Place]:
    """Of every plan. A city with no lodgings in its data has only single days."""
    lengths = LENGTHS if open_pack(pack).places(city, "lodging") else (1,)
    requests = ({"destinations": [city], "start": start, "days": days} for start, days in product(STARTS, lengths))
    visits = [visit for request in requests for visit in plan(request, data=pack).itinerary.items("visit")]
    return [open_pack(pack).place(visit.source) for visit in visits]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true", help="also list the stops that the guide does not name")
    arguments = parser.parse_args()
    guide, named, total = guide_sights(arguments.folder / LISTINGS), 0, 0
    print("| City | The guide's sights | Stops | Named | Of all the map's sights |")
    with TemporaryDirectory(prefix="triflow-") as folder:
        for city, extract in EXTRACTS.items():
            pack = Path(folder) / f"{city}.pack" if extract else BUNDLED_PACK
            if extract:
                import_osm(arguments.folder / extract, pack, city=city)
            centre = open_pack(pack).cities[city]
            listings = [pin for pin in guide if pin.spot.km_to(LatLon(centre.lat, centre.lon)) < CITY_KM]
            if len(listings) < ENOUGH_LISTINGS:
                print(f"| {city} | {len(listings)} | | too few to tell |")
                continue
            visited = stops(city, pack)
            missed = [place.title or place.name for place in visited if not is_named(place, listings)]
            by_chance = mean(is_named(place, listings) for place in open_pack(pack).places(city, "sight"))
            share = 1 - len(missed) / len(visited)
            print(f"| {city} | {len(listings)} | {len(visited)} | {share:.0%} | {by_chance:.0%} |")
            if arguments.misses:
                print("  " + "; ".join(dict.fromkeys(missed)))
            named, total = named + len(visited) - len(missed), total + len(visited)
    print(f"| All | | {total} | {named / total:.0%} |")


if __name__ == "__main__":
    main()
