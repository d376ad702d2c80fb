"""One spelling for names, so that they can be compared."""

import re
import unicodedata
from functools import lru_cache
from itertools import filterfalse

_WORD = re.compile(r"[^\W_]+")


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", text)))


@lru_cache(maxsize=1 << 16)
def fold(text: str) -> str:
    """Lower case, without accents or punctuation."""
    if text.isascii() and text.replace(" ", "").isalnum():  # most names, and a large city has thousands
        return " ".join(text.lower().split())
    return " ".join(_WORD.findall(without_accents(text).casefold().replace("'", "").replace("’", "")))
