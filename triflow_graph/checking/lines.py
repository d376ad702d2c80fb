"""The line: what every form of a written plan is reduced to."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

BOLD_RANK, LABEL_RANK = 7, 8  # below the six ranks of Markdown's headings

_NOISE = re.compile(r"https?://\S+|\[\^?\d{1,3}\]|[*`]+")
_BETWEEN_WORDS = re.compile(r"\b([^\W\d_]++)([^\w!-~]{2,12})(?=(\w))")
_PUNCTUATION = str.maketrans(
    {"–": "-", "−": "-", "‑": "-", "‒": "-", "—": " - ", "“": '"', "”": '"', "➡": "→", "➔": "→"}
)


class RowFacts(NamedTuple):
    """What a table's row or a calendar's entry states in fields of their own."""

    name: str = ""
    kind: str = ""
    source: str | None = None
    position: tuple[float, float] | None = None
    cost: Decimal | None = None
    km: float | None = None
    when: str = ""


class Line(NamedTuple):
    """`rank` is a heading's, from 1, and 0 for any other line. `under` is the Markdown heading above."""

    number: int
    text: str
    indent: int = 0
    rank: int = 0
    is_bullet: bool = False
    is_set_off: bool = False  # a block quote, all in italics, or only a link
    under: str = ""
    row: RowFacts | None = None

    @property
    def is_heading(self) -> bool:
        return self.rank > 0


def plain(text: str) -> str:
    """The text without emoji, addresses, footnote marks and typographer's punctuation."""
    text = re.sub("(\\d)\ufe0f?\u20e3", r"\1.", _NOISE.sub(" ", text).translate(_PUNCTUATION))
    return " ".join(unicodedata.normalize("NFKC", "".join(map(_visible, text))).split())


def parted_at_emoji(text: str) -> str:
    """An emoji between two capitalised words ends a name and opens its description, as a dash does."""

    def part(found: re.Match[str]) -> str:
        is_emoji = found[1][0].isupper() and found[3].isupper() and not plain(found[2]) and found[2].strip()
        return f"{found[1]} - " if is_emoji else found[0]

    return _BETWEEN_WORDS.sub(part, text)


def _visible(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or character in "\ufe0e\ufe0f":
        return ""
    return " " if category in ("So", "Sk", "Co", "Cc", "Cs", "Cn") and character != "°" else character
