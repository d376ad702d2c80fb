"""The names of a map feature."""

import re

from triflow_graph.domain.scripts import is_latin
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.osm.extract import Tags

_NAME_KEYS = ("name", "int_name", "short_name", "alt_name", "official_name")
# Every language would bring in names that are ordinary English words.
_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "sv")
_ROMANISED = re.compile(r"name:\w+[-_](?:Latn.*|rm|pinyin)")
_BARRED_LETTERS = str.maketrans("łøđı", "lodi")
_QUALIFIER = re.compile(r"\s*[(,/].*|[ -](?:am|an der|im|in|ob der|upon|on|sur|en|aan de|nad)[ -].*")


def display_name(tags: Tags) -> str:
    """The name on the door, unless it is in another script and there is an English one."""
    name = tags.get("name", "")
    return " ".join((name if name and is_latin(name) else tags.get("name:en", name)).split())


def readable_name(tags: Tags) -> str | None:
    """The English name, or else for a name in another script any in Latin letters. None if it is the name itself."""
    name = display_name(tags)
    options = [tags.get("name:en", "")]
    if not is_latin(name):
        options += [value for key, value in tags.items() if _ROMANISED.fullmatch(key)]
        options += [tags.get(key, "") for key in ("int_name", "brand:en", *(f"name:{one}" for one in _LANGUAGES))]
        options += re.findall(r"^en:([^#(]+)", tags.get("wikipedia", ""))
    found = next((" ".join(one.split(";")[0].split()) for one in options if fold(one) and is_latin(one)), None)
    return found if found and fold(found) != fold(name) else None


def town_key(name: str) -> str:
    """One spelling for "St Louis" and "Saint-Louis", for "Lodz" and "Łódź", and for "New York City" and "New York"."""
    return re.sub(r"\b(?:st|sankt)\b", "saint", fold(name).translate(_BARRED_LETTERS)).removesuffix(" city")


def other_names(tags: Tags, name: str) -> tuple[str, ...]:
    keys = (*_NAME_KEYS, *(f"{key}:en" for key in _NAME_KEYS), *(f"name:{language}" for language in _LANGUAGES))
    names = {fold(part): part.strip() for key in reversed(keys) for part in tags.get(key, "").split(";")}
    return tuple(sorted(other for folded, other in names.items() if folded and folded != fold(name)))


def all_names(tags: Tags) -> list[str]:
    return [
        part.strip() for key, value in tags.items() if key.partition(":")[0] in _NAME_KEYS for part in value.split(";")
    ]


def short_form(name: str) -> str:
    """Frankfurt am Main and Frankfurt (Oder) are both Frankfurt."""
    return _QUALIFIER.sub("", name) or name
