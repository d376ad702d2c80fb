"""A page's listings as places."""

import re
from dataclasses import replace

from triflow_graph.domain.marks import IN_GUIDE, WIKIDATA
from triflow_graph.domain.money import Price, to_cents
from triflow_graph.domain.places import City, Place, PlaceKind
from triflow_graph.text.currencies import currency_meant
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.blurbs import one_line, web_address
from triflow_graph.tools.importers.csv.kinds import category_in_name
from triflow_graph.tools.importers.csv.prices import quoted
from triflow_graph.tools.importers.csv.table import RowError
from triflow_graph.tools.importers.homes import position
from triflow_graph.tools.importers.hours.prose import read_hours
from triflow_graph.tools.importers.standing import Entry, standings, with_its_kind
from triflow_graph.tools.importers.wikivoyage.page import Listing, Page
from triflow_graph.tools.pack.listings import MENTION, PAGE

_KINDS: dict[str, PlaceKind] = {"eat": "restaurant", "drink": "restaurant", "sleep": "lodging"}
_HIGHLIGHT = 0.8  # the standing of what a city's own page names among its sights
_NAMED_IN_PASSING = 0.5  # and of what the page of a small place does
_GUESTS_IN_A_ROOM = 2


def to_places(pages: list[Page], city: City, dataset: str) -> list[Place]:
    """Each listing once, and a mention for each highlight."""
    listed = [(listing, _place(listing, page, city, dataset)) for page in pages for listing in page.listings]
    entries = [
        Entry(place, listing.section, listing["text"], sum(bool(listing[key]) for key in ("wikidata", "image")))
        for listing, place in listed
    ]
    entries = list(map(with_its_kind, entries))
    places = [
        replace(entry.place, prominence=standing) for entry, standing in zip(entries, standings(entries), strict=True)
    ]
    places += [_mention(name, page, city, dataset) for page in pages for name in page.highlights]
    return list({place.id: place for place in reversed(places)}.values())


def _mention(name: str, page: Page, city: City, dataset: str) -> Place:
    return Place(
        id=f"wikivoyage:{page.title}/highlight/{name}",
        dataset=dataset,
        kind="sight",
        city=city.name,
        name=name,
        prominence=_HIGHLIGHT if page.districts and not page.is_district else _NAMED_IN_PASSING,
        extra={MENTION: True, IN_GUIDE: True, PAGE: page.title},
    )


def _place(listing: Listing, page: Page, city: City, dataset: str) -> Place:
    kind, name = _KINDS.get(listing.section, "sight"), listing["name"]
    category = _category(listing, kind)
    lat, lon = position(listing["lat"], listing["lon"]) or (None, None)
    hours = read_hours(listing["hours"]) if listing["hours"] and kind != "lodging" else None
    extra: dict[str, object] = {IN_GUIDE: True, PAGE: page.title}
    if re.fullmatch(r"Q\d+", listing["wikidata"]):
        extra[WIKIDATA] = listing["wikidata"]
    if listing.section == "buy" and category != "market":
        extra[MENTION] = True  # a shop is a sight only if the map has it as one
    return Place(
        id=f"wikivoyage:{page.title}/{listing.section}/{name or listing['wikidata']}",
        dataset=dataset,
        kind=kind,
        city=city.name,
        name=name,
        lat=lat,
        lon=lon,
        category=category,
        # What a drink costs is not what a meal does.
        price=None if listing.section in ("drink", "buy") else _price(listing["price"], kind, city),
        hours=hours.expression if hours else None,
        last_entry_minutes=hours.last_entry_minutes if hours else 0,
        hotel_class=listing.band if kind == "lodging" else None,
        aliases=tuple(filter(None, (listing["alt"], listing["wikipedia"]))),
        title=name if page.edition == "en" and kind == "sight" else None,
        description=one_line(listing["text"]),
        address=listing["address"] or None,
        url=web_address(listing["url"]),
        extra=extra,
    )


def _category(listing: Listing, kind: PlaceKind) -> str | None:
    by_name = category_in_name(f"{listing['type']} {listing['name']}", kind)
    if listing.section == "drink":
        return by_name or ("cafe" if "coffee" in fold(listing["text"]).split() else "bar")
    if listing.section == "eat":
        return "fine_dining" if listing.band == "upscale" else by_name if by_name == "cafe" else "restaurant"
    return by_name


def _price(text: str, kind: PlaceKind, city: City) -> Price | None:
    """None unless the text gives one adult's price. That of a meal or a room is a guide to it, so an estimate."""
    try:
        quote = quoted(text)
        currency = quote and (currency_meant(quote.sign, city.currency) if quote.sign else city.currency)
        if not quote or not currency:
            return None
        cents = to_cents(quote.value(currency, ""))
    except RowError:
        return None
    if kind == "sight":
        return Price(cents, currency, estimated=quote.rough)
    if not cents:
        return None
    if kind == "lodging" and quote.basis != "person":
        return Price(cents, currency, "room_night", _GUESTS_IN_A_ROOM, estimated=True)
    return Price(cents, currency, estimated=True)
