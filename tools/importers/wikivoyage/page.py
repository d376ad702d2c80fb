"""Reads the source of one page: its listings, its highlights and its districts."""

import datetime as dt
import re
from dataclasses import dataclass, field

import mwparserfromhell
from mwparserfromhell.nodes import Heading, Tag, Template, Wikilink
from mwparserfromhell.wikicode import Wikicode

from triflow_graph.domain.places import HotelClass
from triflow_graph.text.lists import table, words
from triflow_graph.text.names import fold

# The English, French and German editions' names for templates, types and sections, and for a listing's fields.
_SECTIONS = table(
    """see: see, voir, sehenswurdigkeiten, landmark, museum, church, castle, monument, park, view;
    do: do, faire, aktivitaten; buy: buy, acheter, einkaufen;
    eat: eat, manger, kuche, restaurant, cafe; drink: drink, sortir, boire, nachtleben, bar, pub;
    sleep: sleep, se loger, unterkunft, hotel, hostel, guest house, pension, alpine hut"""
)
_FIELDS = table(
    """name: name, nom; alt: alt; url: url; address: address, adresse; lat: lat, latitude; lon: long, longitude;
    hours: hours, horaire; price: price, prix; check_in: checkin, arrivee; wikidata: wikidata; image: image;
    wikipedia: wikipedia; text: content, description; type: type"""
)
_OWN_TEMPLATES = words("see do buy eat drink sleep voir faire acheter manger sortir boire se_loger")
_GENERAL_TEMPLATES = words("listing vcard marker")
_PARENT_TEMPLATES = words("ispartof istin dans")
_DISTRICT_TEMPLATES = words("outlinedistrict usabledistrict guidedistrict stardistrict")
_EDITIONS = {"vcard": "de", "istin": "de", "dans": "fr", "voir": "fr"}
_PRICE_BANDS: dict[str, HotelClass] = {
    **dict.fromkeys(("budget", "bon marche", "gunstig"), "economy"),
    **dict.fromkeys(("mid range", "midrange", "prix moyen", "mittel"), "midscale"),
    **dict.fromkeys(("splurge", "luxe", "gehoben"), "upscale"),
}
_PICTURE = re.compile(r"\s*(?:file|image|datei|bild|fichier):", re.IGNORECASE)
_DISTRICT_FIELD = re.compile(r"region\d+(?:name|items)")


@dataclass(frozen=True)
class Listing:
    """`section` is see, do, buy, eat, drink or sleep. `band` is the hotel class of the heading that it is under."""

    section: str
    fields: dict[str, str]
    band: HotelClass | None = None

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")


@dataclass
class Page:
    """`highlights` are the names set in bold in the prose on what to see."""

    title: str
    date: dt.date | None = None
    edition: str = "en"
    listings: list[Listing] = field(default_factory=list)
    highlights: list[str] = field(default_factory=list)
    districts: list[str] = field(default_factory=list)
    subject: str | None = None  # the name that its first lines set in bold
    parent: str | None = None
    is_district: bool = False
    centre: tuple[str, str] = ("", "")


def read_page(title: str, source: str, date: dt.date | None = None) -> Page:
    code, page = mwparserfromhell.parse(source), Page(title, date, is_district="/" in title)
    for section in code.get_sections(levels=[2], include_lead=True):
        _read_section(page, section)
    for template in code.filter_templates():
        _read_page_facts(page, template)
    links = (_target(link) for link in code.filter_wikilinks())
    page.districts = list(dict.fromkeys((*page.districts, *(one for one in links if one.startswith(f"{title}/")))))
    return page


def _read_section(page: Page, code: Wikicode) -> None:
    section, band = None, None
    for node in code.ifilter():
        if isinstance(node, Heading):
            heading = fold(_plain(node.title))
            section, band = _SECTIONS.get(heading) if node.level == 2 else section, _PRICE_BANDS.get(heading)
        elif isinstance(node, Template) and (listing := _listing(node, section, band)):
            page.listings.append(listing)
    bold = (_plain(node.contents) for node in code.nodes if isinstance(node, Tag) and node.tag == "b")
    if section == "see":
        page.highlights += filter(None, bold)
    elif not code.filter_headings():
        page.subject = next(bold, None)


def _listing(template: Template, section: str | None, band: HotelClass | None) -> Listing | None:
    name = fold(str(template.name))
    if name not in _OWN_TEMPLATES | _GENERAL_TEMPLATES:
        return None
    named = ((_FIELDS.get(fold(str(one.name))), one.value) for one in template.params)
    fields = {key: _value(key, value) for key, value in named if key}
    kind = fold(fields.get("type", "").split(",")[0])
    section = _SECTIONS.get(name) or _SECTIONS.get(kind) or (None if kind == "go" else section)
    return Listing(section, fields, band) if section and (fields.get("name") or fields.get("wikidata")) else None


def _value(key: str, value: Wikicode) -> str:
    # Hours or a price with a template left out would say something else, so they are dropped whole.
    if key == "hours" and value.filter_templates():
        return ""
    if key == "price":
        return _price_text(value)
    return _plain(value)


def _price_text(value: Wikicode) -> str:
    """With amounts such as {{EUR|5}} and {{Prix|5|€}} written out."""
    parts = []
    for node in value.nodes:
        if not isinstance(node, Template):
            parts.append(str(node))
        elif re.fullmatch("[A-Z]{3}|[Pp]rix", name := str(node.name).strip()):
            parts += [*(f"{one.value} " for one in node.params), name if name.isupper() else ""]
        else:
            return ""
    return _plain(mwparserfromhell.parse("".join(parts)))


def _plain(code: Wikicode) -> str:
    text = code.strip_code()
    for link in code.filter_wikilinks():
        if _PICTURE.match(str(link.title)):
            text = text.replace(mwparserfromhell.parse(str(link)).strip_code(), "")
    return " ".join(text.split())


def _target(link: Wikilink) -> str:
    return str(link.title).partition("#")[0].replace("_", " ").strip()


def _read_page_facts(page: Page, template: Template) -> None:
    name = fold(str(template.name))
    page.edition = _EDITIONS.get(name, page.edition)
    page.is_district |= name in _DISTRICT_TEMPLATES
    values = [_plain(one.value) for one in template.params] if name in ("geo", *_PARENT_TEMPLATES) else []
    if name == "geo" and len(values) >= 2:
        page.centre = values[0], values[1]
    elif name in _PARENT_TEMPLATES and values:
        page.parent = values[0].replace("_", " ")
    elif name == "regionlist":
        regions = (one.value for one in template.params if _DISTRICT_FIELD.fullmatch(str(one.name).strip()))
        page.districts += [_target(link) for region in regions for link in region.filter_wikilinks()]
