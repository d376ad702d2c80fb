"""A line on what a mapped place is, from its tags."""

import re

from triflow_graph.domain.places import PlaceKind
from triflow_graph.domain.scripts import is_latin
from triflow_graph.text.lists import joined
from triflow_graph.tools.importers.blurbs import one_line
from triflow_graph.tools.importers.osm.extract import Tags
from triflow_graph.tools.importers.osm.kinds import listed, metres_high, museum_subjects
from triflow_graph.tools.importers.osm.prominence import stars

_NOUNS = {
    "attraction": "landmark",
    "tower": "high viewpoint",
    "ship": "historic ship",
    "cafe": "café",
    "fast_food": "fast food",
    "fine_dining": "fine-dining restaurant",
}
# A tag and its value that name the thing better than its category does. The first that fits is taken.
_BETTER_NOUNS = {
    ("building", "cathedral"): "cathedral",
    ("building", "chapel"): "chapel",
    ("building", "train_station"): "railway station",
    ("amenity", "townhall"): "town hall",
    ("amenity", "planetarium"): "planetarium",
    ("amenity", "concert_hall"): "concert hall",
    ("amenity", "monastery"): "monastery",
    ("attraction", "big_wheel"): "observation wheel",
    ("historic", "city_gate"): "city gate",
    ("historic", "fort"): "fort",
    ("historic", "archaeological_site"): "archaeological site",
    ("man_made", "lighthouse"): "lighthouse",
    ("man_made", "tower"): "tower",
    ("bridge:structure", "suspension"): "suspension bridge",
    ("place", "island"): "island",
    ("garden:type", "botanical"): "botanical garden",
    ("shop", "department_store"): "department store",
    ("shop", "mall"): "shopping centre",
    ("leisure", "marina"): "marina",
    ("artwork_type", "statue"): "statue",
    ("religion", "muslim"): "mosque",
    ("religion", "jewish"): "synagogue",
    ("religion", "buddhist"): "Buddhist temple",
    ("religion", "hindu"): "Hindu temple",
    ("religion", "shinto"): "Shinto shrine",
}


def describe(tags: Tags, kind: PlaceKind, category: str) -> str | None:
    """The mapper's English description, or else one such as "Museum of art from 1887, by Theodor Höijer"."""
    if kind == "hub":
        return None
    noun = _NOUNS.get(category, category.replace("_", " "))
    if "description:en" in tags:
        return one_line(tags["description:en"])
    if kind == "sight":
        return one_line(_sight(tags, category, noun))
    if kind == "lodging":
        return one_line(f"{stars(tags)}-star {noun}" if stars(tags) else noun)
    cuisines = listed(tags.get("cuisine", "").lower())[:3]
    return one_line(f"{noun} ({', '.join(cuisines)})" if cuisines else noun)


def _sight(tags: Tags, category: str, noun: str) -> str:
    if category == "museum":
        subjects = museum_subjects(tags)[:2]
        if "natural history" in f"{tags.get('name')} {tags.get('name:en')}".lower():
            subjects = ["natural history"]
        noun = f"museum of {joined(subjects)}" if subjects else noun
    if category != "museum" or tags.get("amenity") == "planetarium":
        noun = next((better for (key, value), better in _BETTER_NOUNS.items() if tags.get(key) == value), noun)
    year = re.match(r"\d{3,4}\b", tags.get("start_date", ""))
    facts = [f"{noun} from {year[0]}" if year else noun]
    if category == "tower" and metres_high(tags):
        facts.append(f"{metres_high(tags)} m tall")
    if (maker := tags.get("architect") or tags.get("artist_name")) and is_latin(maker):
        facts.append(f"by {joined(name.strip() for name in maker.split(';')[:2])}")
    if tags.get("heritage") == "1" or "ref:whc" in tags:
        facts.append("a World Heritage Site")
    return ", ".join(facts)
