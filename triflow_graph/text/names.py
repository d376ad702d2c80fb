"""One spelling for names, so that they can be compared."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


@lru_cache(maxsize=1 << 16)
def fold(text: str) -> str:
    """Lower case, without accents or punctuation."""
    if text.isascii() and text.replace(" ", "").isalnum():  # most names, and a large city has thousands
        return " ".join(text.lower().split())
    return " ".join(_WORD.findall(without_accents(text).casefold().replace("'", "").replace("’", "")))
