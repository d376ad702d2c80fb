"""Questions about a plan: why something is in it or not, and what else could stand in its place."""

import re

from triflow_graph.agents.changes.amendment import Amendment, Unclear
from triflow_graph.agents.changes.clauses import bare
from triflow_graph.agents.changes.places import BETTER, CHEAPER, below_the_mark
from triflow_graph.agents.changes.references import DAY, in_pack, in_plan, journey_meant, legs_meant, single_out
from triflow_graph.domain.steering import USUAL_CHOICES, Shopping
from triflow_graph.limits import MAX_CHOICES
from triflow_graph.text.numbers import CARDINAL, small_number

_WHY = re.compile(
    r"(?:(?:tell me|explain|i wonder|curious|i don't (?:get|understand)) )?(?:why(?:'s|'d)?|how come)"
    r"(?: (?:on earth|exactly|not|no|is|are|was|did|do|does|have|would|isn't|aren't|didn't|don't|there|you|we|i|am"
    r"|we're|i'm|you've"
    r"|pick|picked|choose|chose|chosen|include|included|put|add|added|suggest|send us to|sending us to|go to|going to"
    r"|visit|visiting|see|seeing|eat at|eating at|stay at|staying at|stay in|staying in|take|taking|leave out|skip"
    r"|skipping|drop|book|us in|us at))* (?P<a>.+?)"
    r"(?: (?:is|are|was|isn't|not|even|in there|there|here|included|chosen|picked|missing|left out|of all places"
    r"|(?:in|on|from) (?:the|my|our) (?:plan|list|itinerary|trip|schedule)|in particular))*"
    r"|(?:explain|justify|what(?:'s| is) (?:the (?:point|reason|reasoning|thinking|logic|idea) (?:of|for"
    r"|behind)|so (?:special|good|great) about)"
    r"|(?:what time|when|which day|what day)(?:'s| is| are we (?:at|going to|seeing)| do we (?:see|visit|go to))"
    r"|what made you (?:pick|choose)) (?:(?:the )?choice of )?(?P<b>.+?)(?: choice| pick)?",
    re.I,
)
_OPTIONS = r"(?:options|choices|alternatives|suggestions|ideas|possibilities)"
_SHOW = (
    r"(?:show|list|suggest|offer|compare|see|look at|(?:i'd like|i want) to see|(?:what|which) are|are there|is there"
    r"|do you have|got|what|which|any)(?: me| us)?"
)
_SOME = rf"(?:(?:the|some|any|my|our|a few|of|several|(?P<n>a couple|\d{{1,2}}|{CARDINAL})) )*"
_OTHER = rf"(?:(?:other|more|different|alternative|(?P<how>{CHEAPER}|{BETTER})) )"
_END = r"(?: (?:are there|are available|do you have|have you got|(?:could|can) we \w+(?: at| in)?|to choose from))?"
_SHOPPING = tuple(
    re.compile(pattern + _END, re.I)
    for pattern in (
        rf"(?:(?:{_SHOW}|(?:give|find)(?: me| us)?) )?{_SOME}{_OTHER}*{_OPTIONS}"
        rf"(?: (?:are there|do (?:we|i|you) have))? (?:for|to|instead of|than|besides) (?P<what>.+?)",
        rf"(?:(?:{_SHOW}|(?:give|find)(?: me| us)?) )?{_SOME}{_OTHER}*(?P<what>.+?) {_OPTIONS}(?P<day> "
        rf"(?:on|for) {DAY})?",
        rf"(?:{_SHOW} |(?:give|find)(?: me| us)? (?=a few|a couple|\d|{CARDINAL})){_SOME}{_OTHER}+(?P<what>.+?)",
        r"(?:what|where) else (?:is there|(?:could|can) (?:we|i) (?:do|see|go|visit|eat|have|get))"
        r"(?: (?:instead of|for|besides|other than|in place of))? (?P<what>.+?)",
        r"where else (?:could|can) (?:we|i) (?P<what>stay|sleep)",
        rf"(?:is there|do you have|have you got) an? (?P<how>{CHEAPER}|{BETTER}) (?P<what>.+?)",
        rf"{_SOME}(?:other|alternative) (?P<what>hotels|restaurants .+|places .+|trains.*|flights.*)",
    )
)
_PRONOUN = re.compile(r"(?:this|that|it)(?: one| place)?", re.I)
_A_SPOT = re.compile(r"^(?:places?|restaurants?|spots?) (?:for|to have|to eat) ", re.I)


_OF_THE_SAME = re.compile(
    rf"(?:{_SHOW} |give (?:me|us) )?{_SOME}{_OTHER}*{_OPTIONS}{_END}|what else (?:is there|have you got|do you have)"
    r"|anything else(?: available)?",
    re.I,
)


def is_an_enquiry(text: str) -> bool:
    words = bare(text)
    return any(pattern.fullmatch(words) for pattern in (_WHY, _OF_THE_SAME, *_SHOPPING))


def leans_on_context(text: str) -> bool:
    """Whether an enquiry leaves unsaid what it is about."""
    words = bare(text)
    why = _WHY.fullmatch(words)
    return bool(_OF_THE_SAME.fullmatch(words) or (why and _PRONOUN.fullmatch(why["a"] or why["b"])))


def enquire(text: str, amendment: Amendment) -> bool:
    """Whether the clause is a question about the plan. Raises Unclear."""
    words = bare(text)
    if amendment.plan is None:
        return False
    if found := _WHY.fullmatch(words):
        if not ask_why(what := found["a"] or found["b"], amendment):
            raise Unclear(f'Neither the plan nor the data has "{what}". Which place do you mean?', "why _")
        return True
    if found := _OF_THE_SAME.fullmatch(words):
        if not ask_for_others("it", amendment, found["n"], found["how"]):
            raise Unclear("For which hotel, meal or stop do you want choices?", "other options for _")
        return True
    for pattern in _SHOPPING:
        said = found.groupdict() if (found := pattern.fullmatch(words)) else {}
        if said and ask_for_others(said["what"] + (said.get("day") or ""), amendment, said.get("n"), said.get("how")):
            return True
    return False


def ask_why(words: str, amendment: Amendment) -> bool:
    """Whether the words mean something in the plan or the data. Raises Unclear."""
    words = re.sub(r"^(?:staying|sleeping)(?: there| here)?$", "stay", words, flags=re.I)
    meant = [leg.source for leg in legs_meant(words, amendment) if leg.source]
    if not meant and (places := in_plan(words, amendment) or in_pack(words, amendment)):
        meant = [place.id for place in single_out(words, places, amendment)]
    if not meant and _PRONOUN.fullmatch(words):
        raise Unclear("Which place do you mean?", "why _")
    amendment.steered(why=(*amendment.steer.why, *meant))
    return bool(meant)


def ask_for_others(words: str, amendment: Amendment, count: str | None = None, how: str | None = None) -> bool:
    """Whether the words mean one spot of the plan. `how` may ask for cheaper or better ones. Raises Unclear."""
    words = re.sub(r"^sleep$", "stay", _A_SPOT.sub("", words))
    journey = journey_meant(words, amendment, f"other options for the {words} _")
    meant, passed_over = [leg.source for leg in journey[:1] if leg.source], []
    if not meant and (found := in_plan(words, amendment)):
        places = single_out(re.sub(r"s\b", "", words) if len(found) > 1 else words, found, amendment)
        meant = [place.id for place in places]
        passed_over = below_the_mark(places, how, amendment) if how else []
    if not meant:
        return False
    wanted = (small_number(count.lower().replace("a couple", "2")) if count else None) or USUAL_CHOICES
    if wanted > MAX_CHOICES:
        amendment.assumptions.append(f"At most {MAX_CHOICES} choices are solved at a time.")
    shopping = Shopping(instead_of=tuple(meant), count=min(wanted, MAX_CHOICES), passed_over=tuple(passed_over))
    amendment.steered(shopping=shopping)
    return True
