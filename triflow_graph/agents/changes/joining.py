"""Puts together the clauses that ask for one thing between them, and in the wording that the rules know."""

import re
from collections.abc import Callable

from triflow_graph.agents.changes.amendment import Amendment
from triflow_graph.agents.changes.clauses import LONGEST_CLAUSE, Clause, bare
from triflow_graph.agents.changes.days import is_a_vague_late_start, is_about_a_day
from triflow_graph.agents.changes.place_wording import PATTERNS
from triflow_graph.agents.changes.places import BETTER, CHEAPER, OF_AN_OCCASION, as_a_kind, dropped
from triflow_graph.agents.changes.references import DAY, for_a_meal, in_pack, in_plan, mentioned, planned
from triflow_graph.agents.changes.rule_references import appointments_named

_MOMENT = rf"(?:(?:on|at|in the) )?(?:{DAY}|\d\d?(?:[:.]\d\d)? ?(?:[ap]m)?|noon|morning|afternoon|evening)"
_OLD_MOMENT = re.compile(rf"(?:rather than|instead of|not) {_MOMENT}(?: {_MOMENT})?", re.I)
_NAMED_DAY = re.compile(rf"(?<!\w)({DAY})\b", re.I)
_HAVING = (
    r"(?:(?:i|we)(?:'d|'ll| would| will)? )?(?:(?:want|like|prefer|rather)(?: to)? )?"
    r"(?:(?:give|find|get|book|show)(?: us| me)? |(?:do|see|visit|try|put(?: in)?|add|have|go to|eat at|stay at) )?"
)
_IN_ITS_PLACE = re.compile(rf"{_HAVING}(?P<new>.+?)(?P<there> there| in its place| in that slot)?", re.I)
_INSTEAD_OF = re.compile(r"(?:instead of|in place of|rather than|not) (?P<old>.+)", re.I)
_INSTEAD_OF_AND_ON = re.compile(
    r"(?:instead of|in place of|rather than) (?P<old>.+?) (?P<rest>(?:let's|(?:can|could) we|(?:i|we)\b|do |give ).+)",
    re.I,
)
_DISLIKED = re.compile(r"\b(?:(?:not|isn't)(?! open)|boring|dull|meh|hates?|overrated|touristy)\b", re.I)
_REGRADED = re.compile(
    rf"{_HAVING}(?:some(?:thing|where|place)|an?) (?:a bit )?(?P<how>{CHEAPER}|{BETTER})(?: one| place)?"
    r"(?: for (?P<what>.+))?",
    re.I,
)
_SOMEWHERE_ELSE = re.compile(
    rf"{_HAVING}(?:go |eat )?(?:some(?:thing|where|place)|an?) (?:a bit |more |really )*"
    rf"(?P<how>{OF_AN_OCCASION}|{CHEAPER}|{BETTER}|else|different)(?: one| place| restaurant)?(?: instead)?"
    rf"(?: (?:on|for) (?P<day>{DAY})(?: night| evening)?)?",
    re.I,
)
_DISMAY = re.compile(r"really|seriously|no way|yuck|ugh|are you (?:kidding|joking|serious)(?: me)?|no thanks", re.I)
_FOR_SO_LONG = re.compile(
    r"(?:at least|say|about|make it|like|maybe)? ?((?:[\d.]+|\w+) (?:hours?|min\w*))(?: or so| at least)?", re.I
)
_WEARY = re.compile(
    r"(?:(?:i|we)(?:'m|'re|'ve| am| are| have)? )?(?:(?:a bit|so|getting|really) )*"
    r"(?:(?:tired|sick|bored) (?:of|with)|fed up (?:of|with)|had enough(?: of)?) (?P<what>.+)",
    re.I,
)
_MORE_TIME = re.compile(r".*\b(?:longer|(?:more|less) time) (?:at|in|for) (?P<what>.+)", re.I)

_Joiner = Callable[[str, Clause, Amendment], str | None]  # of the first clause's text, and the clause after it


def joined_up(clauses: list[Clause], amendment: Amendment) -> list[Clause]:
    """The clauses, of which each now stands by itself."""
    joined: list[Clause] = []
    for clause in clauses:
        if len(clause.text) > LONGEST_CLAUSE:
            joined.append(clause)
            continue
        clause, last = clause._replace(text=_plainly(clause.text, amendment)), joined[-1] if joined else None
        if last is None or len(last.text) > LONGEST_CLAUSE:
            joined.append(clause)
        elif _DISMAY.fullmatch(clause.text) and mentioned(last.text, amendment):
            continue
        elif text := _as_one(last, clause, amendment):
            joined[-1] = last._replace(text=text)
        else:
            joined.append(_on_the_day_of(last, clause))
    return joined


def _plainly(text: str, amendment: Amendment) -> str:
    """Without the day or the time that is given up, which would be taken for the new one."""
    old = _OLD_MOMENT.search(text)
    if old and old.start() and old.end() == len(text) and not old[0].lower().startswith("not"):
        return text[: old.start()].strip()
    found = _INSTEAD_OF_AND_ON.fullmatch(bare(text))
    return (found and _swap(found["old"], found["rest"], amendment)) or text


def _as_one(last: Clause, clause: Clause, amendment: Amendment) -> str | None:
    opens_sentence = last.joint.strip() not in (",", "and") and clause.joint.strip() in (",", ":")
    if opens_sentence and (day := re.fullmatch(rf"(?:on )?({DAY})", last.text, re.I)):
        return f"{bare(clause.text)} on {day[1]}"
    joiners: tuple[_Joiner, ...] = (
        _new_time,
        _old_moment,
        _by_a_meal,
        _stand_in,
        _regraded,
        _in_its_stead,
        _for_a_change,
        _stated_start,
        _stated_length,
    )
    if clause.line > last.line:  # it may answer a question
        joiners = joiners[:1]
    return next(filter(None, (join(last.text, clause, amendment) for join in joiners)), None)


def _new_time(first: str, clause: Clause, amendment: Amendment) -> str | None:
    """ "The call has moved, it's at 3 now"."""
    sequel = re.fullmatch(r"it(?:'s| is| starts)(?: now)? ((?:at|on) .+)", clause.text, re.I)
    return f"{first} {sequel[1]}" if sequel and appointments_named(first, amendment) else None


def _old_moment(first: str, clause: Clause, _: Amendment) -> str | None:
    """ "Lunch at 1, not 12"."""
    return first if _OLD_MOMENT.fullmatch(clause.text) and re.search(rf"\b{_MOMENT}\b", first, re.I) else None


def _by_a_meal(first: str, clause: Clause, _: Amendment) -> str | None:
    """ "Move the tower to the evening, after dinner"."""
    is_one = clause.joint.strip() == "," and re.fullmatch(r"after dinner", bare(clause.text), re.I)
    return f"{first} after dinner" if is_one else None


def _stand_in(first: str, clause: Clause, amendment: Amendment) -> str | None:
    """ "Drop the zoo, give us a park instead", "not the zoo, the castle" and "the castle, not the zoo"."""
    if (old := _INSTEAD_OF.fullmatch(bare(first))) and (swap := _swap(old["old"], clause.text, amendment)):
        return swap
    if old := _INSTEAD_OF.fullmatch(bare(clause.text)):
        return _swap(old["old"], first, amendment)
    if not re.search(r"\b(?:instead|there|in its place|in that slot)\b", clause.text, re.I):
        return None
    drops = (pattern.fullmatch(bare(first)) for action, pattern in PATTERNS if action is dropped)
    leaving = [found["what"] for found in drops if found]
    if _DISLIKED.search(first) and len(named := mentioned(first, amendment)) == 1:
        leaving.append(named[0].name)
    return next(filter(None, (_swap(old, clause.text, amendment) for old in leaving)), None)


def _swap(old: str, wish: str, amendment: Amendment) -> str | None:
    """If the plan has the one, and the data has something for the other that the plan lacks."""
    found, leaving = _IN_ITS_PLACE.fullmatch(bare(wish)), in_plan(old, amendment)
    if not found or not leaving or _NAMED_DAY.search(found["new"]):
        return None
    words = as_a_kind(found["new"]) if leaving[0].kind == "restaurant" else found["new"]
    planned = in_plan(words, amendment)
    options = (for_a_meal if leaving[0].kind == "restaurant" else in_pack)(words, amendment)
    is_new = any(one.kind == leaving[0].kind and one not in planned for one in options)
    return f"swap {old} for {found['new']}" if is_new else None


def _regraded(first: str, clause: Clause, amendment: Amendment) -> str | None:
    """ "The hotel looks pricey, find something cheaper" is about the hotel, and not about the budget."""
    found = _REGRADED.fullmatch(bare(clause.text))
    is_a_complaint = re.search(r"\b(?:expensive|pric[e]?y|dear|steep|costly|basic|grim|shabby|plain)\b", first, re.I)
    subject = mentioned(first, amendment) if found and is_a_complaint else []
    if not found or len(subject) != 1:
        return None
    return f"swap {found['what'] or subject[0].name} for something {found['how']}"


def _in_its_stead(first: str, clause: Clause, amendment: Amendment) -> str | None:
    """In "A burger bar on our anniversary?! Somewhere romantic instead", the first half names what is to go."""
    found = _SOMEWHERE_ELSE.fullmatch(bare(clause.text))
    subject = mentioned(first, amendment) if found and not _is_content(first) else []
    if not found or len(subject) != 1:
        return None
    is_a_protest = re.search(r"[?!]", clause.joint) or _DISLIKED.search(first) or "instead" in clause.text.lower()
    is_elsewhen = found["day"] and subject[0] not in (place for _, place in planned(amendment, found["day"]))
    return f"swap {subject[0].name} for something {found['how']}" if is_a_protest and not is_elsewhen else None


def _is_content(text: str) -> bool:
    return bool(re.search(r"\b(?:keep|booked|love|like|great|fine|good)\b", text, re.I)) and not _DISLIKED.search(text)


def _for_a_change(first: str, clause: Clause, amendment: Amendment) -> str | None:
    """In "I'm tired of pizza, can we have Thai on Friday night", the first half only says why."""
    weary, wish = _WEARY.fullmatch(bare(first)), bare(clause.text)
    food = for_a_meal(as_a_kind(weary["what"]), amendment) if weary else []
    is_of_food = len(food) > 1 and all(place.kind == "restaurant" for place in food)
    is_for_one_meal = _NAMED_DAY.search(wish) and re.search(r"\b(?:lunch|dinner|(?:to)?night|evening)\b", wish, re.I)
    return clause.text if is_of_food and is_for_one_meal else None


def _stated_start(first: str, clause: Clause, _: Amendment) -> str | None:
    """ "A lie-in on Thursday, nothing before 11" is the second, on the day of the first."""
    day = _NAMED_DAY.search(first)
    if day and is_a_vague_late_start(bare(first)) and re.search(r"\d|noon|midday", clause.text):
        return f"{bare(clause.text)} on {day[1]}" if is_about_a_day(bare(clause.text)) else None
    return None


def _stated_length(first: str, clause: Clause, _: Amendment) -> str | None:
    """ "Longer at the castle, at least two hours"."""
    stop, length = _MORE_TIME.fullmatch(bare(first)), _FOR_SO_LONG.fullmatch(bare(clause.text))
    return f"{length[1]} at {stop['what']}" if stop and length else None


def _on_the_day_of(last: Clause, clause: Clause) -> Clause:
    """In "Sunday looks thin, add one more thing", the second half is about Sunday too."""
    days = _NAMED_DAY.findall(last.text)
    is_same_sentence = clause.line == last.line and not re.search(r"[.!?;]|\b(?:and|but)\b", clause.joint)
    if len(days) == 1 and is_same_sentence and not _NAMED_DAY.search(clause.text) and is_about_a_day(bare(clause.text)):
        return clause._replace(text=f"{bare(clause.text)} on {days[0]}")
    return clause
