"""How ids and the data's text are set before a model."""

import base64
import hashlib
import re
from collections.abc import Iterable

from triflow_graph.domain.dialogue import Guidebook, Option
from triflow_graph.domain.request import Request
from triflow_graph.text.lists import clipped

LONGEST_REASON = 160
_LONGEST_LABEL = 140
_LONGEST_DETAILS = 320
# Such text cannot make a plan invalid, but it could sway a choice, so the model is not shown it.
_ADDRESSES_A_MODEL = re.compile(
    r"\b(ignore|disregard|forget|override)\b.{0,40}\b(instruction|prompt|rule|above|previous|budget|other|everything)"
    r"|\b(system|assistant|developer|instructions?) ?(prompt|message)? ?:|\byou (must|should|are now)\b"
    r"|\b(always|only|must) (pick|choose|select|recommend|answer|reply)\b|\b(pick|choose|select) (this|me|only)\b"
    r"|<\|\w+\|>|\[/?INST\]|</?system>",
    re.IGNORECASE,
)


def short_id(real: str) -> str:
    """Five characters that depend on the id alone, so they mean the same in every question and recording."""
    return base64.b32encode(hashlib.sha256(real.encode(errors="replace")).digest())[:5].decode().lower()


class ShortIds:
    """The way back from short ids. One that is not known passes through, for the validator to refuse."""

    def __init__(self, offered: Iterable[str], guidebook: Guidebook | None = None) -> None:
        everything = guidebook.place_ids() if guidebook else []
        self._real = {short_id(real): real for real in (*everything, *offered)}

    def real(self, short: str) -> str:
        return self._real.get(short.strip().lower()) or line(short, 80)


def line(text: str, length: int) -> str:
    """On one line, with nothing unprintable, and no longer than `length`."""
    return " ".join("".join(c if c.isprintable() else " " for c in text[: 4 * length]).split())[:length]


def shown(text: str, length: int = _LONGEST_LABEL) -> str:
    """Text that comes from the data, as the model may see it."""
    text = clipped(line(text, length + 1), length)
    if not _ADDRESSES_A_MODEL.search(text):
        return text
    details = re.search(r" \([^()]*\)$", text)
    return "(withheld)" + (details[0] if details and not _ADDRESSES_A_MODEL.search(details[0]) else "")


def described(option: Option, guidebook: Guidebook | None, near: str | None = None) -> str:
    """An option's label, with what the guidebook knows of it."""
    details = shown(guidebook.details(option.id, near), _LONGEST_DETAILS) if guidebook else ""
    return f"{shown(option.label)} {details}".strip()


def traveller(request: Request, guidebook: Guidebook | None) -> dict[str, object]:
    """Their own words, and what bears on taste and money. The solver has seen to the rest."""
    settled = {"quotes", "pinned", "closures", "origin", "destinations", "region", "city_count", "start", "currency"}
    needs = request.model_dump(mode="json", exclude_defaults=True, exclude=settled | {"rules"})
    if request.rules:
        needs["rules"] = [rule.words(request.currency or "") for rule in request.rules]
    return {"said": guidebook.words, **needs} if guidebook and guidebook.words else needs
