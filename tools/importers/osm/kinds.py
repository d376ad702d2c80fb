"""What a map feature is to a traveller, from its tags. Categories are keys of the estimates."""

import re

from triflow_graph.domain.places import PlaceKind
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.osm.extract import Tags

# By key, then value; the first key that fits decides.
LODGINGS = {
    "tourism": {
        "hotel": "hotel",
        "hostel": "hostel",
        "guest_house": "guest_house",
        "motel": "motel",
        "apartment": "apartment",
        "chalet": "apartment",
    }
}
RESTAURANTS = {
    "amenity": {
        "restaurant": "restaurant",
        "cafe": "cafe",
        "fast_food": "fast_food",
        "food_court": "fast_food",
        "pub": "pub",
        "biergarten": "pub",
        "bar": "bar",
    }
}
HUBS = {
    "railway": {"station": "station", "halt": "station"},
    "aeroway": {"aerodrome": "airport"},
    "amenity": {"bus_station": "coach stop", "ferry_terminal": "port"},
}
SIGHTS = {
    "tourism": {one: one for one in ("museum", "gallery", "zoo", "aquarium", "theme_park")},
    "amenity": {
        "place_of_worship": "place_of_worship",
        "monastery": "place_of_worship",
        "marketplace": "market",
        "planetarium": "museum",
        "public_bath": "spa",
        "theatre": "theatre",
        "fountain": "fountain",
    },
    "historic": {
        "castle": "castle",
        "fort": "castle",
        "palace": "palace",
        "ruins": "ruins",
        "archaeological_site": "ruins",
        "monument": "monument",
        "city_gate": "monument",
        "memorial": "memorial",
    },
    "leisure": {"park": "park", "nature_reserve": "park", "garden": "garden", "water_park": "spa"},
    "place": {"square": "square"},
    "natural": {"beach": "beach"},
}
LESSER_SIGHTS = {
    "tourism": {"viewpoint": "viewpoint", "artwork": "artwork", "square": "square", "marketplace": "square"}
}
# Sights only if an encyclopaedia knows them, or they are tagged as attractions.
NOTED_SIGHTS = {
    "amenity": {
        "library": "library",
        "townhall": "building",
        "arts_centre": "theatre",
        "concert_hall": "theatre",
        "drinking_water": "fountain",
    },
    "shop": {"mall": "market", "department_store": "market"},
    "natural": {"peak": "viewpoint"},
    "highway": {"pedestrian": "square"},
    "man_made": {"bridge": "bridge", **dict.fromkeys(("tower", "lighthouse", "windmill", "obelisk"), "monument")},
    "leisure": {"stadium": "stadium", "marina": "viewpoint"},
}
KEYS = frozenset(("building", *(key for table in (LODGINGS, RESTAURANTS, HUBS, SIGHTS, NOTED_SIGHTS) for key in table)))

SITE_KEYS = ("website", "contact:website", "url")

_VAGUE = (None, "building", "monument", "viewpoint")
_TALL_METRES, _SKYSCRAPER_METRES = 80, 300
_HIGH_FLOOR, _METRES_A_FLOOR, _SHORTEST_NAME = 10, 3.5, 4
_DECK = re.compile(r"observation (?:deck|floor)|sky ?(?:deck|view|park)|aussichtsetage")
_CITY_RAIL = ("subway", "light_rail", "monorail", "funicular", "miniature", "tram")
_GONE = re.compile(r"\((closed|geschlossen|ferme|fermé|cerrado|chiuso|suljettu)\b|permanently closed", re.IGNORECASE)
_SHUT = re.compile(
    r"(permanently|temporarily) closed|closed (due to|for (renovation|construction|good))", re.IGNORECASE
)
_CANTEEN = re.compile(r"\b(mensa|db lounge|airport lounge|kantine|canteen|unicafe|henkilostoravintola)\b")
_THEMES = {
    "gallery": ("art",),
    "artwork": ("art",),
    "zoo": ("animals", "nature"),
    "aquarium": ("animals",),
    "castle": ("history", "architecture"),
    "palace": ("history", "architecture"),
    "church": ("architecture",),
    "place_of_worship": ("architecture",),
    "building": ("architecture",),
    "library": ("architecture", "books"),
    "theatre": ("culture", "architecture"),
    "museum": ("culture",),
    "ruins": ("history",),
    "tower": ("viewpoint", "architecture"),
    "bridge": ("architecture",),
    "park": ("nature",),
    "garden": ("nature", "park"),
    "beach": ("nature",),
    "market": ("shopping",),
    "spa": ("wellness",),
}
_HOUSES_OF_WORSHIP = {
    **dict.fromkeys(("buddhist", "hindu", "taoist", "confucian", "jain", "sikh"), "temple"),
    **{"shinto": "shrine", "muslim": "mosque", "jewish": "synagogue"},
}
# Few museums are tagged with their subject, but most names give it, in one language or another.
_SUBJECTS = {
    "art": r"\barts?\b|\barte\b|kunst|konst|taide|pinacot|pinakot|galer|galler|design|photo|sztuk|umeni",
    "history": r"histor|histoi|storia|storic|geschicht|archa?eolog|archaolog|stadtmuseum|city museum|schatz|treasur",
    "science": r"scien|cienc|wissenschaft|techni|tecni|tiede|planetar|natural|naturk|oceanogra|anthropolog",
    "music": r"musi[ckq]",
    "toys": r"\btoys?\b|spielzeug|jouet|children|kinder",
}


def _lookup(table: dict[str, dict[str, str]], tags: Tags) -> str | None:
    return next((values[tags[key]] for key, values in table.items() if tags.get(key) in values), None)


def is_noted(tags: Tags) -> bool:
    return "wikidata" in tags or "wikipedia" in tags


def is_branded(tags: Tags) -> bool:
    """Whether it is an outlet of a chain."""
    return "brand" in tags or "brand:wikidata" in tags


def classify(tags: Tags) -> tuple[PlaceKind, str] | None:
    """The kind and the category; None for what no traveller would plan around."""
    if category := _lookup(LODGINGS, tags):
        return "lodging", category
    if tags.get("tourism") not in SIGHTS["tourism"] and (category := _lookup(RESTAURANTS, tags)):
        return "restaurant", "fine_dining" if _is_fine_dining(tags) else category
    if category := _lookup(HUBS, tags):
        local = tags.get("station") in _CITY_RAIL or (tags.get("subway") == "yes" and tags.get("train") != "yes")
        return None if local or (category == "airport" and "iata" not in tags) else ("hub", category)
    category = _sight(tags)
    return ("sight", category) if category else None


def _is_fine_dining(tags: Tags) -> bool:
    if "fine_dining" in tags.get("cuisine", "") + tags.get("restaurant", "") or "award:michelin" in tags:
        return True
    is_sought_after = is_noted(tags) and (tags.get("reservation") == "required" or "stars" in tags)
    return tags["amenity"] == "restaurant" and (is_sought_after or "michelin" in tags.get("description", "").lower())


def _sight(tags: Tags) -> str | None:
    attraction = tags.get("tourism") == "attraction"
    category = _lookup(SIGHTS, tags) or _lookup(LESSER_SIGHTS, tags)
    if not category and (attraction or is_noted(tags)):
        category = _lookup(NOTED_SIGHTS, tags)
        if tags.get("highway") == "pedestrian" and not attraction:
            category = category if tags.get("area") == "yes" or tags.get("type") == "multipolygon" else None
        in_other_use = any(key in tags for key in ("amenity", "office", "shop", "leisure"))
        if not category and "building" in tags and (attraction or not in_other_use):
            category = "building"
    if category in _VAGUE and (category or attraction):
        category = _by_form(tags) or category
    if category == "place_of_worship" and tags.get("religion", "christian") == "christian":
        return "church"
    if category == "castle" and tags.get("castle_type") in ("palace", "stately"):
        return "palace"
    return category or ("attraction" if attraction else None)


def _by_form(tags: Tags) -> str | None:
    """What a sight is, where its main tag says only that people look at it."""
    if _can_be_climbed(tags):
        return "tower"
    if tags.get("historic") == "ship" or tags.get("building") == "ship" or "ship:type" in tags:
        return "ship"
    if tags.get("bridge", "no") != "no" or "seamark:bridge:category" in tags:
        return "bridge"
    if tags.get("place") in ("neighbourhood", "quarter", "suburb") or tags.get("historic") == "district":
        return "neighbourhood"
    if "highway" in tags or "junction" in tags:
        return "street"
    if tags.get("landuse") == "cemetery" or tags.get("amenity") == "grave_yard":
        return "cemetery"
    return "casino" if tags.get("amenity") == "casino" else None


def host_of(link: str) -> str:
    return re.split("[/?#:;]", link.lower().rpartition("://")[2])[0].removeprefix("www.")


def _number(text: str) -> int:
    found = re.match(r"\d{1,4}(?=[. m;]|$)", text)
    return int(found[0]) if found else 0


def metres_high(tags: Tags) -> int:
    """0 if the map does not say."""
    return _number(tags.get("height", ""))


def is_high_rise(tags: Tags) -> bool:
    by_floors = _METRES_A_FLOOR * _number(tags.get("building:levels", ""))
    return "building" in tags and max(metres_high(tags), by_floors) >= _TALL_METRES


def _has_own_site(tags: Tags) -> bool:
    """A domain in its own name, which is kept by those who sell tickets."""
    name = fold(tags.get("name", "")).removeprefix("the ").replace(" ", "")
    hosts = (host_of(tags.get(key, "")).replace("-", "") for key in SITE_KEYS)
    return len(name) >= _SHORTEST_NAME and any(name in host for host in hosts)


def _is_deck(tags: Tags) -> bool:
    """A viewpoint at the top of a building. It is mapped as a point, with no height of its own."""
    if tags.get("tourism") != "viewpoint" or "natural" in tags or "leisure" in tags:
        return False
    says_so = _DECK.search(fold(" ".join(tags.get(key, "") for key in ("name", "name:en", "description"))))
    is_high = _number(tags.get("level") or tags.get("addr:floor", "")) >= _HIGH_FLOOR
    is_indoors = tags.get("indoor", "no") != "no" or tags.get("location") in ("roof", "rooftop")
    has_door = "opening_hours" in tags or any(key in tags for key in SITE_KEYS)
    return is_high or _has_own_site(tags) or (has_door and bool(says_so or is_indoors))


def _can_be_climbed(tags: Tags) -> bool:
    """A tall thing that visitors go up: it says so, or it is very tall and draws them."""
    if tags.get("attraction") == "big_wheel" or _is_deck(tags):
        return True
    metres = metres_high(tags)
    is_tower = "tower" in f"{tags.get('man_made')} {tags.get('building')}"
    has_door = tags.get("fee", "no") != "no" or "opening_hours" in tags or "charge" in tags
    has_view = "viewpoint" in (tags.get("tourism"), *tags) or tags.get("tower:type") == "observation"
    is_attraction = tags.get("tourism") == "attraction"
    if metres >= _TALL_METRES:
        return has_view or (is_attraction and (has_door or metres >= _SKYSCRAPER_METRES))
    return is_tower and (has_door or _has_own_site(tags)) and (has_view or is_attraction)


def why_unfit(tags: Tags) -> str | None:
    """Why a traveller could not go there."""
    lapsed = any(tags.get(key, "no") != "no" for key in ("disused", "abandoned", "demolished", "closed"))
    says_so = _GONE.search(tags.get("name", "")) or _SHUT.match(tags.get("description", ""))
    if (lapsed and "historic" not in tags) or says_so:
        return "disused"
    canteen = tags.get("amenity") in RESTAURANTS["amenity"] and (
        "cafeteria" in (tags.get("fast_food"), tags.get("restaurant")) or _CANTEEN.search(fold(tags.get("name", "")))
    )
    if canteen or tags.get("access") in ("private", "no", "members") or tags.get("garden:type") == "residential":
        return "private"
    return None


def listed(value: str) -> list[str]:
    return [part.strip().replace("_", " ") for part in re.split("[;,]", value) if part.strip()]


def museum_subjects(tags: Tags) -> list[str]:
    """What its tags and names say that a museum is about."""
    keys = ("museum", "name", "alt_name", "official_name", "wikipedia", "description", "operator")
    words = fold(" ".join(value for key, value in tags.items() if key.partition(":")[0] in keys))
    return [theme for theme, pattern in _SUBJECTS.items() if re.search(pattern, words)]


def themes(tags: Tags, category: str) -> tuple[str, ...]:
    found = [*_THEMES.get(category, ())]
    if category == "museum":
        found += listed(tags.get("museum", "")) + listed(tags.get("museum_type", ""))
        found += museum_subjects(tags)
        found += ["science"] * ("technology" in found)
    is_old = "historic" in tags or "heritage" in tags or tags.get("building") == "cathedral"
    if is_old and not (category == "museum" and "art" in found):  # a listed building may show new art
        found.append("history")
    if "architect" in tags:
        found.append("architecture")
    if tags.get("building") in ("mosque", "synagogue", "temple", "shrine"):
        found.append(tags["building"])
    if category == "place_of_worship" and tags.get("religion") in _HOUSES_OF_WORSHIP:
        found.append(_HOUSES_OF_WORSHIP[tags["religion"]])
    if tags.get("tourism") == "viewpoint" or tags.get("tower:type") == "observation":
        found.append("viewpoint")
    if tags.get("amenity") in ("townhall", "casino", "planetarium"):
        found.append(tags["amenity"].replace("townhall", "town hall"))
    return tuple(dict.fromkeys(theme for theme in found if theme != category))
