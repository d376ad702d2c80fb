"""The sentences of a result's summary. A model may translate them; code fills in every name and figure."""

import re
from collections.abc import Mapping, Sequence

SENTENCES = {
    "trip": "{days} days in {cities}, party of {people}: {total}.",
    "about": "about {total}",
    "passed": "No check failed.",
    "unverified": "Not verified: {names}.",
    "failed": "Failed: {names}.",
    "unmet": "Not met: {names}.",
    "no plan": "No plan could be made.",
}
_BLANK = re.compile(r"\{(\w+)\}")


def wording_from(translations: Sequence[str]) -> dict[str, str]:
    """The translations by name, or nothing unless each has just the blanks of its sentence."""
    blanks = [[sorted(_BLANK.findall(one)) for one in texts] for texts in (translations, list(SENTENCES.values()))]
    return dict(zip(SENTENCES, translations, strict=True)) if blanks[0] == blanks[1] else {}


def say(wording: Mapping[str, str], sentence: str, **values: object) -> str:
    """One sentence, with its blanks filled."""
    return _BLANK.sub(lambda blank: str(values.get(blank[1], "")), wording.get(sentence, SENTENCES[sentence]))
