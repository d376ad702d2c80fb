"""How many people a phrase such as "our two little girls (4 and 7)" names, and how old they are."""

import re
from dataclasses import dataclass

from triflow_graph.agents.reading.cues import GOES_TOO
from triflow_graph.agents.reading.kin import ADULT_AGE, CHILD, HEADCOUNT, PAIRS, PARTNERS, TEEN
from triflow_graph.agents.reading.sheet import Sheet, Span

_TRAITS = (
    r"(?:(?:young|quiet|little|small|older|younger|elderly|old|best|good|close|dear|lovely|teenage|teen|adult"
    r"|grown(?:-up)?|college|work|school|baby|twin|new|other|more|big|(?<!the )only|female|male|very|fellow"
    r"|childhood|uni|single|university|high school|retired|married|pregnant|\d\d?[- ]?(?:year|month)s?[- ]old"
    r"|[a-z]+-(?!in-|old)[a-z]+|[a-z]{3,}(?:ish|ese|ian|ful|ous)|beloved|eldest|oldest"
    r"|youngest|tiny|lively|disabled),? )*"
)
_AGE = r"\d\d?(?: months?| years?(?: old)?(?=,| and \d))?"
_TEEN_AGE = 15
_LEAD = (
    rf"(?:(?P<own>my|our|his|her|their|the|both) )?(?:(?P<n>\d{{1,9}}(?![- ]?(?:year|month|\d))|an?|a couple of"
    rf"|a pair of|another|some|a few|several) ?(?:x )?(?:of (?P<of>my|our) )?)?{_TRAITS}"
)
_LISTED_AFTER = (
    r"(?:me|i|myself|self|wife|husband|partner|mom|mum|dad|son|daughter) ?(?:,|and|\+|plus)|(?:us|people|adults"
    r"|couple|kids|children|\)) ?(?:and|\+|plus)|with|plus|adults,|taking|bringing|treating"
)
_LISTED_BEFORE = r"(?:, \w+){0,3} ?(?:,|and|\+|plus) ?(?:i(?! [a-z]+ )|me|myself|\d+ (?:grand)?(?:kids|children))|and i"
_ELDER = r"mum|mom|dad|mother|father|gran(?:d?dad|dma|dpa|dmother|dfather|ny)?|nana?|gramps"
_AND = r"(?:, ?| ?and ?| ?\+ ?)"
_HEADS_A_LIST = r"(?:\([^()]{1,20}\) )?(?:and|\+|plus) (?:\d )?(?:grand)?(?:son|daughter|kid|child|children)s?"
_HAS_NEEDS = (
    r"can not (?:do|manage|walk|climb|eat|stand)|uses an?|is in a wheel ?chair|has (?:an? )?(?:bad|dodgy|new)"
    r"|struggles|tires|walks slowly|needs (?:an?|to (?:rest|sit))|is (?:vegan|vegetarian|pregnant|allergic)"
    r"|(?:\w+ ){1,4}(?:and|so) (?:i am|we are) (?:taking|bringing|treating) (?:her|him)|joins|(?:and \w+ )?(?:is "
    r"|are |will be )?(?:coming|joining|tagging along)"
)
AS_A_TRAVELLER = (
    r"(?:\w+ly )?(?:loves?|likes?|wants?|needs?|hates?|naps?|sleeps?|uses?|can|would|will|does|gets|eats?|smokes?"
    r"|prefers?"
    r"|(?:is|are|has|have|turns?) (?:\d+|an?|not|vegan|vegetarian|allergic|pregnant|scared|afraid|into|mad|keen|never))"
)
_ACTS_AS_AN_ADULT = (
    r"(?:(?:has |just )*start(?:s|ed)|is (?:at|in|starting))(?: at)? (?:college|university|uni)"
    r"|(?:is )?graduat\w+|(?:is|are|will be) (?:taking|treating|driving) (?:me|us)"
    r"|(?:and|,) (?:(?:his|her) (?:wife|husband|partner)|(?:our )?(?:son|daughter)[- ]in[- ]law)"
)
BESIDES_SPEAKER = r",? ?(?:besides|not counting|not including|excluding|apart from|as well as|on top of) (?:me|myself)"


@dataclass(frozen=True)
class Group:
    """Some of the party. `count` is None for "the kids". A `headcount` includes the speaker."""

    noun: str
    count: int | None
    span: Span
    child: bool = False
    ages: tuple[int, ...] = ()
    headcount: bool = False
    in_passing: bool = False  # named only as the one who has a need, so perhaps counted already


class NounPhrase:
    """A noun for people with the words around it: `begins` is at "my two little", and `start` at "kids"."""

    def __init__(self, sheet: Sheet, noun: str, span: Span, *, plural: bool) -> None:
        self.sheet, self.noun, self.plural, self.start = sheet, noun, plural, span[0]
        suffix = sheet.after(span[1], r"-?in[- ]law|of (?:mine|ours)")
        self.end = suffix.end() if suffix else span[1]
        lead = sheet.before(self.start, _LEAD)
        self.begins = lead.start() if lead and lead[0].strip() else self.start
        self.owned = bool(lead and (lead["own"] or lead["of"]))
        self.label = sheet.after(self.end, r"[:=] ?(\d{1,3})(?! ?(?:and|,) \d\d?\b(?! ?[a-z]))")  # "adults: 2"
        if lead and (lead["n"] or "").isdigit() and not sheet.is_taken(lead.start("n")):
            self.label = None  # "6 adults: 3 couples"
        self.figure = self.label[1] if self.label else None
        if not self.label and lead and lead["n"] and not sheet.is_taken(lead.start("n")):
            self.figure = lead["n"]
        self.young = noun in CHILD | TEEN or noun in ("twin", "triplet")
        self.listed = bool(sheet.before(self.begins, _LISTED_AFTER) or sheet.after(self.end, _LISTED_BEFORE))
        self.listed |= noun in PARTNERS and bool(sheet.before(self.begins, r"with(?: \w+){1,4} and"))
        self.listed |= noun in PAIRS and bool(sheet.after(self.end, _HEADS_A_LIST))
        self.listed |= not plural and self._is_beside_kin()
        self.ages: tuple[int, ...] = ()

    def _is_beside_kin(self) -> bool:
        """In a list, the "my" is said once or not at all: "Nan and Grandad", "my mother and father"."""
        if not re.fullmatch(_ELDER, self.noun):
            return False
        before = self.sheet.before(self.begins, rf"(?:{_ELDER}){_AND}")
        return bool(before or (not self.owned and self.sheet.after(self.end, rf"{_AND}(?:{_ELDER})")))

    def _is_called(self, pattern: str) -> bool:
        return bool(self.sheet.within((self.begins, self.start), pattern))

    def names_somebody(self) -> bool:
        has_an_age = self.young and self.sheet.after(self.end, r"\(?(?:aged? |ages |are |is |of )?\d")
        comes = self.sheet.after(self.end, r"(?:is|are|will be) (?:coming|joining) (?:with|along|too|me|us)")
        comes = comes or self.sheet.after(self.end, GOES_TOO)
        return bool(self.owned or self.figure or self.listed or has_an_age or comes or self._is_spoken_for())

    def _is_spoken_for(self) -> bool:
        """People drop the "my" of a partner or a parent. One who joins, or whose needs are told, is coming."""
        if self.plural or self.noun not in (*PARTNERS, "mum", "mom", "dad", "grandma", "grandpa", "granny"):
            return False
        return bool(self.sheet.after(self.end, _HAS_NEEDS)) or self._is_called("pregnant|elderly")

    def surely_comes(self) -> bool:
        # Whoever never says "we" may well be telling of a grown child who stays behind.
        is_together = self.sheet.anywhere("we|us|our|family") or self.sheet.after(self.end, AS_A_TRAVELLER)
        return (
            (self.young and bool(is_together))
            or self.listed
            or self.noun in PARTNERS
            or self._is_spoken_for()
            or (self.figure not in (None, "a", "an") and not self.owned)
        )

    def read_ages(self) -> None:
        ages, stop = _ages(self.sheet, (self.begins, self.label.end() if self.label else self.end))
        if self.noun in ("brother", "sister", "sibling", "cousin") and ages and max(ages) < ADULT_AGE:
            self.young = True
        self.young |= self.noun == "lad" and self.owned and 0 < max(ages, default=0) < ADULT_AGE
        if self.young:
            self.ages, self.end = ages, stop

    def _count(self) -> int | None:
        if self.figure and self.figure.isdigit():
            return int(self.figure)
        if self.figure in ("a couple of", "a pair of") or (self.plural and self._is_called("twin|both")):
            return 2
        if self.noun == "triplet":
            return 3
        if not self.plural:
            return 1
        if len(self.ages) > 1:
            return len(self.ages)
        return 2 if self.noun in PAIRS else None

    def _includes_speaker(self) -> bool:
        listed = self.sheet.take_after(self.end, BESIDES_SPEAKER) or self.listed
        if (
            self.noun == "parent"
            and self._is_called("both")
            and self.sheet.anywhere(
                r"(?:our|my) (?:(?:son|daughter|baby|kid|toddler)s?|\d\d?[- ](?:year|month)[- ]old)"
            )
        ):
            return True
        if self.owned:
            return False
        if not self.figure:
            return self.noun == "grandparent"
        if self.noun.endswith("parent") and not self.sheet.within(self.sheet.sentence(self.start), "i|me|my|our|us"):
            return not self.sheet.before(self.begins, "with|taking|bringing")
        if self.noun == "other":
            return False
        if self.sheet.before(self.begins, r"(?:me|myself) (?:and|plus|\+)"):
            return False
        return self.noun in HEADCOUNT or (self.plural and not listed and not follows_speaker(self.sheet, self.begins))

    def _is_aged_later(self) -> bool:
        """ "My son and I are going. He is 24"."""
        pronoun = {
            "son": "he",
            "grandson": "he",
            "nephew": "he",
            "daughter": "she",
            "granddaughter": "she",
            "niece": "she",
        }.get(self.noun)
        sheet = self.sheet
        told = pronoun and sheet.within(
            (self.end, sheet.sentence(sheet.sentence(self.end)[1])[1]),
            rf"{pronoun} is (?:1[89]|[2-6]\d)(?= ?[,.;]|\Z| and| now| years)",
        )
        return bool(told and not sheet.within((self.end, told.start()), "my|our"))

    def as_group(self, *, first: bool) -> Group:
        count, headcount, ages = self._count(), self._includes_speaker(), self.ages
        grown = self._is_called("adult|grown|college|uni|university") or min(ages, default=0) >= ADULT_AGE
        grown = grown or bool(self.sheet.after(self.end, _ACTS_AS_AN_ADULT) or self.sheet.before(self.end, "in[- ]law"))
        grown = grown or (self.young and not ages and not self.plural and self._is_aged_later())
        of_themselves = self.noun in ("girl", "boy") and headcount and first and not ages  # "four girls on a trip"
        child = self.young and not grown and not of_themselves
        if child and not ages and (self.noun in TEEN or self._is_called(r"teen\w*")):
            ages = (_TEEN_AGE,)
        if count and self.noun == "couple":
            count *= 2
        span = self.begins, max(self.end, self.label.end() if self.label else 0)
        headcount = headcount and not child and not self._is_called("other|more|another")
        is_listed = self.listed and not self.sheet.after(self.end, "can not|uses|has|needs|struggles")
        in_passing = not (self.owned or is_listed or self.figure) and self._is_spoken_for()
        return Group(self.noun, count, span, child, ages, headcount, in_passing)


def follows_speaker(sheet: Sheet, at: int) -> bool:
    return bool(
        sheet.before(
            at,
            r"(?:me|myself|i|with|bringing|taking|plus|joined by|asked|invited)(?:,| and| \+| plus)?"
            r"|(?:my|our) \w+(?:,| and)|\+",
        )
        or sheet.after(at, r"[\w ]{1,20} (?:and (?:i|me|myself)|(?:are|will be) (?:joining|coming))")
    )


def _ages(sheet: Sheet, span: Span) -> tuple[tuple[int, ...], int]:
    if inside := sheet.within(span, r"(\d\d?)[- ]?(year|month)s?[- ]old"):
        return (int(inside[1]) // (1 if inside[2] == "year" else 12),), span[1]
    if limit := sheet.after(
        span[1], r"(?:(?:who|both|all|are|is|aged),? )*(?:under|below|younger than) (?:the age of |age )?(\d\d?)(?!\d)"
    ):
        return (int(limit[1]) - 1,), limit.end()
    listed = sheet.after(
        span[1],
        rf"(?:[,(:-] ?)?(?:(?:whos?|they|he|she|are|is|both|aged?|ages|of|has|with(?= \d\d? years)"
        rf"|just|turned|turning|turns):? )*"
        rf"(?P<ages>{_AGE}(?:(?:, ?"
        rf"|,? and |/| ?\+ ?){_AGE}(?! ?(?:days?|nights?|people|adults?)))*)(?: years?(?: old)?| old| ?yo)?(?=\)"
        r"|[,.;!\n]|\Z| (?:and|from|in|to|on|for|with|so|are|will|going|who"
        r"|(?:fly|driv|travell?|com|head|visit|leav)ing))\)?",
    )
    if not listed or any(sheet.is_taken(at) for at in range(*listed.span("ages"))):
        return (), span[1]
    return tuple(
        int(age) // (12 if months else 1) for age, months in re.findall(r"(\d+)( month)?", listed["ages"])
    ), listed.end()
