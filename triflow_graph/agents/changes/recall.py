"""The opening words of a message that go back to an earlier plan, or take one of the alternatives."""

import re
from collections.abc import Sequence

from triflow_graph.agents.changes.amendment import Unclear
from triflow_graph.agents.changes.clauses import bare, says_nothing, split
from triflow_graph.domain.result import Alternative, Result
from triflow_graph.domain.steering import Steer
from triflow_graph.text.lists import counted, words
from triflow_graph.text.names import fold
from triflow_graph.text.numbers import CARDINAL, ORDINAL, small_number

_COUNT = rf"\d{{1,3}}|{CARDINAL}"
_STEP = r"(?:changes?|edits?|steps?|ones?|things?|revisions?|versions?)"
_PLAN = r"(?:plan|version|itinerary|one|schedule)"
_BEFORE = r"(?:the way|how|as|like|what) (?:it was|we had(?: it)?|things were|it used to be)(?: before| earlier)?"
_BACK = r"(?:(?:go|switch|change(?: it)?|put (?:it|that|everything)|take (?:me|us|it)|get|roll|revert) )?back|revert"
_LIKED = r"(?:i|we) (?:prefer(?:red)?|liked?|want)"
_UNDO = re.compile(
    rf"(?:undo|revert|roll ?back|take back|reverse|ctrl.?z)(?: (?:that|this|it|those))?(?: again| too)?"
    rf"(?: (?:the |my )?(?:last |previous )?(?:(?P<n>{_COUNT}|both) ?)?(?:of (?:those|them)|times|{_STEP})?)?"
    rf"(?: ?(?P<twice>twice))?"
    rf"|(?:go|step|roll) back(?: (?:an?|(?P<m>{_COUNT}))(?: more)?(?: {_STEP})?| again)?"
    rf"|(?:scratch|scrap|cancel|forget|ignore|never ?mind) (?:that|(?:that|the|my) last {_STEP}|that change)"
    rf"|(?:i )?take (?:that|it) back|(?:put|change|switch) (?:it|that) back(?: (?:to )?{_BEFORE})?"
    rf"|(?:(?:{_BACK}) to|restore|bring back|{_LIKED}) (?:{_BEFORE}|before|the (?:previous|last|earlier|old) {_PLAN})"
    rf"(?: better| more| back)?|(?:{_LIKED} it|it was) better before|as you were",
    re.I,
)
_UNDO_ALL = re.compile(
    rf"(?:undo|revert|reset|roll ?back) (?:everything|it all|all(?: of)?(?: that| it|(?: the| my)? {_STEP})?)"
    rf"|(?:(?:{_BACK}) to|restore|reset to|start (?:again|over) (?:from|with)|bring back|{_LIKED}) (?:the|my|our|your) "
    rf"(?:original(?: {_PLAN})?|(?:very )?first (?:plan|version|itinerary))(?: better| back)?",
    re.I,
)
_CHOOSING = re.compile(
    r"(?:(?:i|we)(?:'ll|'d| will| would)? )?(?:(?P<verb>take|have|choose|pick|select|use|book|do|try|go "
    r"(?:with|for)|want"
    r"|like|prefer|give (?:me|us)) )?(?P<which>.+?)"
    r"(?: (?:it is|(?:sounds|looks|is|seems) (?:good|great|best|fine|nice|perfect)|works(?: for (?:me|us))?|then))?",
    re.I,
)
_BY_NUMBER = re.compile(
    rf"(?:the )?(?:(?:option|number|choice|alternative|no\.?|#) ?)?(?P<n>\d{{1,2}}(?:st|nd|rd|th)?|{ORDINAL}|{CARDINAL}"
    r"|last|cheapest|cheaper|that|it)(?: (?:one|option|choice|alternative|suggestion|hotel|restaurant|place|trip))?",
    re.I,
)
_ASIDES = words("no nope nah hmm hm oops wait ugh yes yeah worse mind never changed my that s")


def read_recall(text: str, latest: Result) -> tuple[Steer | None, str]:
    """Where the message starts from, if it says, and the rest of it. Raises Unclear."""
    undone, take, read_to = 0, None, 0
    for clause in split(text, ()):
        said = bare(clause.text)
        if steps := _steps_back(said, latest):
            undone, read_to = undone + steps, clause.end
        elif not undone and (take := _choice(said, latest.alternatives)) is not None:
            read_to = clause.end
            break
        elif not _is_an_aside(said):
            break
    if not read_to:
        return None, text
    rest = re.sub(r"^\W*(?:(?:and|then|but)\b\W*)*", "", text[read_to:])
    return going_back(undone, latest) if undone else Steer(take=take), "" if says_nothing(rest) else rest


def is_a_recall(text: str, latest: Result) -> bool:
    """Whether the text undoes a change or takes an alternative."""
    try:
        return read_recall(text, latest)[0] is not None
    except Unclear:
        return False


def going_back(steps: int, latest: Result) -> Steer:
    """Raises Unclear if no earlier plan is kept."""
    if not latest.history:
        raise Unclear("There is no earlier plan to go back to. What should change?")
    return Steer(undo=steps)


def taking(number: int, offered: Sequence[Alternative]) -> int:
    """The index of the alternative with that number. Raises Unclear."""
    if not offered:
        raise Unclear('No choices are on offer. Ask for some first, as in "show me other hotels".')
    if not 1 <= number <= len(offered):
        raise Unclear(f"The offer was of {counted(len(offered), 'choice')}. Which do you want?")
    return number - 1


def _is_an_aside(said: str) -> bool:
    return says_nothing(" ".join(word for word in fold(said).split() if word not in _ASIDES))


def _steps_back(said: str, latest: Result) -> int:
    said = re.sub(r"^(?:no|nah|wait|oops|hmm)\W+", "", said, flags=re.I)
    if _UNDO_ALL.fullmatch(said):
        return max(1, len(latest.history))
    found = _UNDO.fullmatch(said)
    if not found:
        return 0
    count = (found["n"] or found["m"] or "1").lower()
    return 2 if found["twice"] or count == "both" else small_number(count) or 0


def _choice(said: str, offered: Sequence[Alternative]) -> int | None:
    found = _CHOOSING.fullmatch(said)
    if not found:
        return None
    numbered = _BY_NUMBER.fullmatch(found["which"])
    if not numbered:
        return _by_name(found["which"], offered)
    word = numbered["n"].lower()
    if not offered and not (found["verb"] and re.fullmatch(rf"{ORDINAL}|\d+[a-z]+", word)):
        return None
    if word in ("that", "it"):
        return 0 if len(offered) == 1 and found["verb"] else None
    if word.startswith("cheap"):
        return min(range(len(offered)), key=lambda index: offered[index].itinerary.total)
    return taking(len(offered) if word == "last" else small_number(word) or 0, offered)


def _by_name(name: str, offered: Sequence[Alternative]) -> int | None:
    """The one alternative that is offered under that name."""
    wanted = fold(name).removeprefix("the ").removesuffix(" one")
    if not wanted or says_nothing(wanted) or wanted in ("hotel", "dinner", "lunch"):
        return None
    named = [index for index, one in enumerate(offered) if f" {wanted} " in f" {fold(one.name or '')} "]
    return named[0] if len(named) == 1 else None
