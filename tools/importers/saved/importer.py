"""Imports saved places, which plans then favour."""

from pathlib import Path

from bs4 import BeautifulSoup

from triflow_graph.domain.marks import SAVED
from triflow_graph.domain.places import City, Dataset, Place, PlaceKind
from triflow_graph.errors import InputError
from triflow_graph.text.lists import words
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.blurbs import one_line
from triflow_graph.tools.importers.csv.kinds import category_in_name
from triflow_graph.tools.importers.homes import CITY_KM, FARTHEST_KM, city_called, km_from, middle, nearest_city
from triflow_graph.tools.importers.saved.files import Pin, read_pins
from triflow_graph.tools.pack.writer import ImportReport, Progress, edit_pack, no_progress

_PROMINENCE = 0.5  # of a saved place that no other data knows
_KIND_WORDS: dict[PlaceKind, frozenset[str]] = {
    "lodging": words("hotel hotels hostel hostels lodging accommodation sleep guesthouse"),
    "restaurant": words(
        """restaurant restaurants ristorante restaurante ravintola trattoria pizzeria bistro brasserie cafe cafes coffee
        bar bars pub pubs eat food drink drinks lunch dinner"""
    ),
    "hub": words("airport airports aeroport aeroporto aeropuerto flughafen"),
}


def import_saved(
    source: str | Path, pack: str | Path, progress: Progress = no_progress, city: str | None = None
) -> ImportReport:
    """Adds each place to `city`, or else to the pack's nearest. A file of the same name is replaced."""
    path = Path(source).expanduser()
    pins = read_pins(path)
    named = [pin for pin in pins if fold(pin.name)]
    if not named:
        raise InputError(f"{source} has no named places. Routes and tracks are not read.")
    dataset = Dataset(id=f"saved:{path.name}", attribution=f"Your saved places, from {path.name}")
    with edit_pack(pack) as writer:
        centre = middle([pin.spot for pin in named if pin.spot])
        given = None if city is None else city_called(writer, city, centre, dataset.id)
        cities, places = list(writer.cities().values()), {}
        for pin in named:
            if home := _home(pin, given, cities):
                place = _place(pin, home, dataset.id)
                places[place.id] = place
            else:
                writer.report.skipped["not near a city of the pack" if pin.spot else "no position"] += 1
        if not places and given:
            raise InputError(f"No place in {source} is within {FARTHEST_KM} km of {given.name}.")
        if not places:
            raise InputError(
                f"No place in {source} is within {CITY_KM} km of a city in the pack. Add the city first, "
                "or name it with --city NAME."
            )
        writer.set_listings(dataset, places.values())
        writer.report.added["saved places"] += len(places)
        writer.report.skipped["no name"] += len(pins) - len(named)
    return writer.report


def _home(pin: Pin, given: City | None, cities: list[City]) -> City | None:
    if given:
        return given if not pin.spot or (km_from(given, pin.spot) or 0) <= FARTHEST_KM else None
    return nearest_city(cities, pin.spot) if pin.spot else None


def _kind(pin: Pin) -> PlaceKind:
    """By its name, or else by its folder or type. Where neither tells, it is something to see."""
    if category_in_name(pin.name, "sight") == "museum":
        return "sight"
    said = (set(fold(text).split()) for text in (pin.name, pin.sort))
    return next((kind for found in said for kind, telling in _KIND_WORDS.items() if found & telling), "sight")


def _place(pin: Pin, city: City, dataset: str) -> Place:
    kind, (lat, lon) = _kind(pin), pin.spot or (None, None)
    note = BeautifulSoup(pin.note, "html.parser").get_text(" ") if "<" in pin.note else pin.note
    return Place(
        id=f"saved:{city.name}/{pin.name}" + (f"@{lat:.4f},{lon:.4f}" if pin.spot else ""),
        dataset=dataset,
        kind=kind,
        city=city.name,
        name=pin.name,
        lat=lat,
        lon=lon,
        category=category_in_name(pin.name, kind),
        prominence=_PROMINENCE,
        description=one_line(note),
        address=pin.address or None,
        extra={SAVED: True},
    )
