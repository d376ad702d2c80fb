"""The names of a map feature."""

import re
import unicodedata

from triflow_graph.text.names import fold
from triflow_graph.tools.importers.osm.extract import Tags

_NAME_KEYS = ("name", "int_name", "short_name", "alt_name", "official_name")
# Every language would bring in names that are ordinary English words.
_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "sv")
_QUALIFIER = re.compile(r"\s*[(,/].*|[ -](?:am|an der|im|in|ob der|upon|on|sur|en|aan de|nad)[ -].*")


def _is_latin(text: str) -> bool:
    return all("LATIN" in unicodedata.name(letter, "") for letter in fold(text) if letter.isalpha())


def display_name(tags: Tags) -> str:
    """The name on the door, unless it is in another script and there is an English one."""
    name = tags.get("name", "")
    return " ".join((name if name and _is_latin(name) else tags.get("name:en", name)).split())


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
