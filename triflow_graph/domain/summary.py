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
    "home": "The journey from {city} is neither planned nor costed.",
}
_BLANK = re.compile(r"\{(\w+)\}")


def wording_from(translations: Sequence[str]) -> dict[str, str]:
    """The translations by name. One whose blanks are not those of its sentence is left out."""
    if not translations or "{total}" not in translations[0]:
        return {}
    pairs = zip(SENTENCES.items(), translations, strict=False)
    return {name: text for (name, own), text in pairs if sorted(_BLANK.findall(text)) == sorted(_BLANK.findall(own))}


def say(wording: Mapping[str, str], sentence: str, **values: object) -> str:
    """One sentence, with its blanks filled."""
    return _BLANK.sub(lambda blank: str(values.get(blank[1], "")), wording.get(sentence, SENTENCES[sentence]))
