"""Imports Wikivoyage pages into a pack."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree

from triflow_graph.domain.places import City, Dataset
from triflow_graph.errors import InputError
from triflow_graph.text.documents import read_text
from triflow_graph.tools.importers.homes import FARTHEST_KM, city_called, km_from, middle, nearest_city, position
from triflow_graph.tools.importers.osm.shapes import LatLon
from triflow_graph.tools.importers.wikivoyage.page import Page, read_page
from triflow_graph.tools.importers.wikivoyage.places import to_places
from triflow_graph.tools.pack.listings import MENTION, PAGE
from triflow_graph.tools.pack.writer import ImportReport, PackWriter, Progress, edit_pack, no_progress

_SUFFIXES = (".wiki", ".wikitext", ".txt", ".xml")
_LARGEST_BYTES = 50 * 1024**2  # a city with all its districts is a few megabytes


def import_wikivoyage(
    source: str | Path, pack: str | Path, progress: Progress = no_progress, city: str | None = None
) -> ImportReport:
    """Adds a page's source, a MediaWiki XML export, or a folder of them. Raises InputError."""
    path = Path(source).expanduser()
    files = sorted(one for one in path.rglob("*") if one.suffix.lower() in _SUFFIXES) if path.is_dir() else [path]
    pages = []
    for done, file in enumerate(files, 1):
        pages += [page for page in _pages_in(file) if page.listings or page.highlights]
        progress(path.name, done, len(files))
    if not pages:
        advice = "Give a page's source, as its edit view shows it"
        if path.suffix.lower() == ".csv":
            advice = "A table of listings is added with `triflow data import csv`"
        raise InputError(f"{source} has no Wikivoyage listings. {advice}.")
    with edit_pack(pack) as writer:
        by_city: dict[City, list[Page]] = defaultdict(list)
        # A city's own page comes before those of its districts, so that it is the one to place a new city.
        for page in sorted(pages, key=lambda page: not page.districts):
            by_city[_city_of(page, city, writer)].append(page)
        for home, its_pages in by_city.items():
            add_pages(writer, home, its_pages)
    return writer.report


def _pages_in(file: Path) -> Iterator[Page]:
    text = read_text(file, _LARGEST_BYTES)
    if "<mediawiki" not in text[:200]:
        yield read_page(file.stem.replace("_", " "), text)
        return
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise InputError(f"{file} is not a whole MediaWiki export; it may be cut off ({error}).") from error
    for page in root.iterfind("{*}page"):
        for revision in page.findall("{*}revision")[-1:]:
            date = edited_on(revision.findtext("{*}timestamp"))
            yield read_page(page.findtext("{*}title", ""), revision.findtext("{*}text", ""), date)


def edited_on(timestamp: object) -> dt.date | None:
    try:
        return dt.datetime.fromisoformat(str(timestamp)).date()
    except ValueError:
        return None


def centre_of(page: Page) -> LatLon | None:
    """Where the page says that it is, or else the middle of its listings."""
    spots = (position(listing["lat"], listing["lon"]) for listing in page.listings)
    return position(*page.centre) or middle([spot for spot in spots if spot])


def _city_of(page: Page, name: str | None, writer: PackWriter) -> City:
    centre = centre_of(page)
    if name is None and centre and (near := nearest_city(writer.cities().values(), centre)):
        return near
    own_name = (page.parent if page.is_district else page.subject) or page.title
    city = city_called(writer, own_name.partition("/")[0] if name is None else name, centre, "wikivoyage")
    if centre and (km := km_from(city, centre) or 0) > FARTHEST_KM:
        raise InputError(
            f"The page {page.title} is of a place {km:,.0f} km from {city.name}. Name its city with --city."
        )
    return city


def add_pages(writer: PackWriter, city: City, pages: list[Page]) -> None:
    """Replaces what these pages said of the city before, and keeps what its other pages did."""
    dataset, titles = f"wikivoyage:{city.name}", {page.title for page in pages}
    places = to_places(pages, city, dataset)
    kept = [one for one in writer.listings(dataset) if one.extra[PAGE] not in titles]
    credit = Dataset(
        id=dataset,
        attribution="Wikivoyage contributors",
        licence="CC BY-SA 4.0",
        date=max((page.date for page in pages if page.date), default=None),
        url=f"https://{pages[0].edition}.wikivoyage.org/wiki/{quote(city.name.replace(' ', '_'))}",
    )
    writer.set_listings(credit, [*kept, *places])
    writer.report.added["listings"] += sum(MENTION not in one.extra for one in places)
    writer.report.added["highlights"] += sum(len(page.highlights) for page in pages)
    if all(MENTION in one.extra for one in (*kept, *places)) and city.dataset.startswith("wikivoyage"):
        writer.report.notes.append(
            f"These pages list no place in {city.name}, so it cannot be planned yet. Their highlights count once it "
            f'has a map: `triflow data add-city "{city.name}"`.'
        )
    if missing := [one for page in pages for one in page.districts if one not in titles and not kept]:
        writer.report.notes.append(
            f"More of {city.name}'s listings are on the pages of its districts, such as {missing[0]}."
        )
