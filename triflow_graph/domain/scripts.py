"""Whether a traveller who writes in Latin letters can read a name."""

import unicodedata

from triflow_graph.text.names import fold


def is_latin(text: str) -> bool:
    return text.isascii() or all("LATIN" in unicodedata.name(letter, "") for letter in fold(text) if letter.isalpha())
