"""Asks Wikivoyage for a city's pages, and Wikidata for what it knows of the sights."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from triflow_graph.domain.places import City, Place
from triflow_graph.errors import ServiceError
from triflow_graph.tools.importers.homes import CITY_KM, km_from
from triflow_graph.tools.importers.osm.country import country_name
from triflow_graph.tools.importers.wikidata import read_entities
from triflow_graph.tools.importers.wikivoyage.importer import centre_of, edited_on
from triflow_graph.tools.importers.wikivoyage.page import Page, read_page
from triflow_graph.tools.services.http import address_of, fetch

_PUBLIC_WIKIVOYAGE = "https://en.wikivoyage.org/w/api.php"
_PUBLIC_WIKIDATA = "https://www.wikidata.org/w/api.php"
_AT_A_TIME = 50  # titles or ids, as Wikimedia asks
_LEVELS_OF_DISTRICTS = 2  # a borough may have districts of its own
_MOST_PAGES = 120
_MOST_CONTINUATIONS = 50


def guide_pages(city: City) -> list[Page]:
    """The city's page and its districts'; none if no page of its name lies there. Raises ServiceError."""
    url = address_of("Wikivoyage", _PUBLIC_WIKIVOYAGE)
    titles = _titles_for(city)
    found = [page for page in _pages(url, titles) if _lies_in(page, city)]
    if not found:
        return []
    # A page with a position is surely of this city, and one with districts is of the whole of it.
    main = max(found, key=lambda page: (centre_of(page) is not None, len(page.listings) + 20 * len(page.districts)))
    pages, level = {main.title: main}, [main]
    for _ in range(_LEVELS_OF_DISTRICTS):
        wanted = list(dict.fromkeys(one for page in level for one in page.districts if one not in pages))
        level = [page for page in _pages(url, wanted[: max(0, _MOST_PAGES - len(pages))]) if _lies_in(page, city)]
        pages |= {page.title: page for page in level}
    return list(pages.values())


def _titles_for(city: City) -> list[str]:
    """Namesakes are told apart as "Portland (Oregon)"."""
    bare = city.name.partition(",")[0]
    qualified = (f"{bare} ({one})" for one in (city.region, country_name(city.country), "city") if one)
    titles = dict.fromkeys((bare, f"{bare} City", *qualified, *city.aliases))
    return [title for title in titles if "|" not in title][:_AT_A_TIME]


def _lies_in(page: Page, city: City) -> bool:
    centre = centre_of(page)
    if centre is None:
        return bool(page.listings or page.districts)
    return (km_from(city, centre) or 0) <= CITY_KM


def _pages(url: str, titles: Sequence[str]) -> Iterator[Page]:
    """Redirects are followed, and pages that do not exist are left out."""
    query = {"action": "query", "prop": "revisions", "rvprop": "content|timestamp", "rvslots": "main", "redirects": "1"}
    for batch in _batches(titles):
        for reply in _continued(url, query | {"titles": batch, "formatversion": "2"}):
            try:
                texts = [
                    (str(page["title"]), str(revision["slots"]["main"]["content"]), revision.get("timestamp"))
                    for page in reply.get("query", {}).get("pages", ())
                    for revision in page.get("revisions", ())
                ]
            except (AttributeError, KeyError, TypeError) as error:
                raise ServiceError("The reply from Wikivoyage is not a list of pages.") from error
            yield from (read_page(title, text, edited_on(timestamp)) for title, text, timestamp in texts)


def _continued(url: str, query: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    """A reply that would be too large comes in parts."""
    onward: dict[str, str] = {}
    for _ in range(_MOST_CONTINUATIONS):
        reply = _ask("Wikivoyage", url, {**query, **onward})
        yield reply
        if not isinstance(reply.get("continue"), dict):
            return
        onward = reply["continue"]
    raise ServiceError(f"The reply from Wikivoyage did not end within {_MOST_CONTINUATIONS} parts.")


def entities(ids: Sequence[str], *, with_positions: bool = False) -> list[Place]:
    """Positions come only with all of an item's claims, which are large. Raises ServiceError."""
    url, found = address_of("Wikidata", _PUBLIC_WIKIDATA), []
    parts = "labels|descriptions|sitelinks" + "|claims" * with_positions
    for batch in _batches(ids):
        reply = _ask("Wikidata", url, {"action": "wbgetentities", "ids": batch, "props": parts, "languages": "en|mul"})
        try:
            found += read_entities(reply)
        except ValueError as error:
            raise ServiceError(f"Wikidata's answer cannot be used: {error}") from error
    return found


def _batches(names: Sequence[str]) -> Iterator[str]:
    return ("|".join(names[start : start + _AT_A_TIME]) for start in range(0, len(names), _AT_A_TIME))


def _ask(service: str, url: str, query: Mapping[str, str]) -> dict[str, Any]:
    reply = fetch(service, url, params={**query, "format": "json"}, timeout=60)
    body = reply.json()
    if reply.status != 200 or not isinstance(body, dict):
        raise ServiceError(f"{service} answered HTTP {reply.status}, but not as a MediaWiki API (…/w/api.php) does.")
    if error := body.get("error"):  # sent with HTTP 200
        raise ServiceError(f"{service} refused: {str(error.get('info') if isinstance(error, dict) else error)[:200]}")
    return body
