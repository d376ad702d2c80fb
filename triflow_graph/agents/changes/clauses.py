"""Cuts a message into the changes that it asks for, and spells each one plainly."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from triflow_graph.agents.reading.spelling import respell
from triflow_graph.text.currencies import CODES, MARK, SIGNS, WORDLIKE, currency_meant
from triflow_graph.text.lists import words

LONGEST_CLAUSE = 240  # keeps the patterns' backtracking small

_JOINT = re.compile(
    r"\n|[;!?]|(?<!\bSt)(?<!\bMt)(?<!\d)\.(?=\s|$)|(?<=\d)\.(?=\s|$)|,(?!\d{3}\b| \d{4}\b(?! \w))|\s[-–—]\s|:\s"
    r"|(?<!hundred )(?<!thousand )(?<!there )\b(?:and(?! (?:back|I)\s*(?:$|[,.]|are\b))|but|then|so|because|plus"
    r"(?! (?:one|1|my|our)\b))\b"
    r"|\bwhile(?= keeping )|\s(?=(?:keeping|with the same|without (?:changing|touching|losing|"
    r"dropping|moving)) )",
    re.I,
)
_OPENING = re.compile(
    r"^(?:(?:please|also|oh|ok|okay|actually|now|just|maybe|unfortunately|sadly|apparently|sorry|hi|hello|hey|well"
    r"|honestly|hmm+|ugh|oops|um+|btw|fyi|yeah|pls|anyway|on second thoughts?|is it possible to"
    r"|kindly|yo|erm|right|alright|maybe we (?:could|can|should)|perhaps|(?:might|may|shall) (?:we|i)"
    r"|is (?:it )?possible(?: to)?|would it be \w+(?: \w+)? to|(?:do you think|i wonder if|i was wondering if) "
    r"(?:we|you) (?:can|could)|(?:remind|tell) me(?= why)"
    r"|any chance (?:we could|of)"
    r"|(?:it )?turns out(?: that)?|(?:can|could|would|will) (?:you|we|i)|let's|let us|how about|what about"
    r"|why (?:don't (?:we|you)|not(?= (?:add|go|visit|see|do|drop|skip|move|swap|stay|make) ))"
    r"|(?:(?:i|we)(?:'ve| have)? )?(?:just )?(?:heard|learnt|learned|found out|noticed)(?: that)?"
    r"|i (?:think|hear|see|just saw)(?: that)?|note that)\b\s*)+",
    re.I,
)
_CLOSING = re.compile(
    r"(?:\s+(?:please|thanks|thank you|too|as well|instead|after all|any ?more|though|if possible|now|pls"
    r"|plz|thx|tbh|tho|lol|i think|i guess|i suppose|for us|at some point|some ?time|if we can))+$",
    re.I,
)
_SOMEBODY_WANTS = re.compile(
    r"^(?:my|our|the) (?:wife|husband|partner|(?:girl|boy)friend|son|daughter|kids?|children|mum|mom|dad|parents"
    r"|sister|brother|friends?) (?:really )?(?:wants?|(would (?:like|love))) ",
    re.I,
)
_CODE = "|".join(sorted(code for code in CODES if code.lower() not in WORDLIKE))
_FILLER = words(
    """a about actually add after all also altogether an and any anymore anything are around arrive as at be bit bring
    budget but by can change cheers come cost costs could cut days do down else everything find fine for from get give
    go going good got great has have hello hey hi holiday how i id if ill im in instead is it itinerary its ive just
    knock least leave less let lets like little looks love make making me money move much my need needs new nice now
    of oh ok okay on only or our overall paid pay perfect plan plans please possible price push really roughly schedule
    shave shift should so something sorry spend start stay staying take thank thanks that thats the then there thing
    think things this to too total trip up us want was way we wed well were weve what whole will with would you"""
)


class Clause(NamedTuple):
    """`joint` is what stood between it and the clause before, and `end` is where it ends in the message."""

    text: str
    line: int
    joint: str
    end: int


def split(text: str, names: Iterable[str]) -> list[Clause]:
    """`names` are kept whole, though they hold an "and" or a comma."""
    text = text.replace("’", "'").replace("\r\n", " \n").replace("\r", "\n")
    held = (re.escape(name) for name in names if _JOINT.search(name))
    whole = [found.span() for name in held for found in re.finditer(name, text, re.I)]
    cuts = [cut.span() for cut in _JOINT.finditer(text) if not any(a <= cut.start() < b for a, b in whole)]
    clauses, start, ended = [], 0, 0
    for end, following in (*cuts, (len(text), 0)):
        if clause := " ".join(text[start:end].split()):
            joint = f" {text[ended:start].strip()} ".replace(" ,", ",")
            clauses.append(Clause(clause, text.count("\n", 0, start), joint, end))
            ended = end
        start = following
    return clauses


def bare(text: str) -> str:
    """Without the courtesies at either end, with a polite question put as an order, and a companion's wish as ours."""
    text = _SOMEBODY_WANTS.sub(lambda found: "we want " if found[1] is None else "we'd love ", text)
    text = re.sub(r"^(?:can|could) (?!(?:you|we|i) )(.{1,60}?) be ", r"make \1 ", text, flags=re.I)
    text = re.sub(
        r"^(?:is there|do we have|would there be) (?:any |still )?(?:room|time|space) (?:for|to \w+) ",
        "add ",
        text,
        flags=re.I,
    )
    return _CLOSING.sub("", _OPENING.sub("", text)).replace('"', "").strip()


def in_figures(text: str, currency: str) -> str:
    """Numbers in digits, and each currency as its code after the amount. `currency` is the trip's."""
    for piece in reversed(respell(text)):
        if re.fullmatch(r"\d+(?:\.\d+)?", piece.text):
            text = text[: piece.start] + piece.text + text[piece.end :]
    text = re.sub(
        r"\b(?:an extra|another|one more) (half )?hour\b",
        lambda m: "30 minutes more" if m[1] else "1 hour more",
        text,
        flags=re.I,
    )
    text = re.sub(r"\ba (?:couple|pair)(?: of)? (?=day|night|week|more)", "2 ", text, flags=re.I)
    text = re.sub(r"\b(\d{1,9}(?:\.\d+)?) ?(?:k|grand)\b", lambda m: f"{Decimal(m[1]) * 1000:.0f}", text, flags=re.I)
    text = re.sub(rf"([{SIGNS}]|\b(?:{_CODE})) ?(\d+(?:\.\d+)?)", r"\2 \1", text, flags=re.I)

    def code(found: re.Match[str]) -> str:
        is_english = found[1].lower() in WORDLIKE and not found[1].isupper()
        return found[0] if is_english else f" {currency_meant(found[1], currency)}"

    return re.sub(rf"(?<=\d) ?({MARK})(?!\w)", code, text, flags=re.I)


def says_nothing(text: str) -> bool:
    return _FILLER.issuperset(re.findall(r"\w+", text.lower().replace("'", "")))
