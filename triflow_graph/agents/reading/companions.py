"""The people whom a text names as coming: "my wife", "two adults", "our kids (4 and 7)"."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace

from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.stance import Stances
from triflow_graph.agents.reading.vocabulary import is_everyday
from triflow_graph.text.lists import words

ADULT_AGE = 18
_CHILD = words(
    "kid child son daughter toddler baby infant newborn boy girl grandchild grandkid grandson granddaughter"
    " niece nephew kiddo preschooler youngster"
)
_TEEN = words("teen teenager")
_ADULT = words(
    """lad gal dude
    wife husband partner spouse girlfriend boyfriend fiance fiancee hubby missus friend buddy pal mate bestie
    colleague coworker co-worker roommate flatmate classmate teammate boss brother sister sibling cousin mom mum
    mother dad father grandma grandmother grandpa grandfather granny nan aunt uncle parent grandparent in-law other
    companion neighbor neighbour nanny assistant client adult grown-up grownup senior student couple guy woman man
    lady twin triplet folk relative"""
)
PARTNERS = words("wife husband partner spouse girlfriend boyfriend fiance fiancee hubby missus")
_THINGS = words(
    "dinners beers transfers strollers apartments events monuments kilometers meters floors centers visitors"
    " smokers stopovers layovers tents"
)
_PAIRS = words("parent grandparent in-law twin folk")
_HEADCOUNT = words("adult grown-up grownup senior student couple guy woman man lady lad gal dude")
_IRREGULAR = {
    "children": "child",
    "grandchildren": "grandchild",
    "women": "woman",
    "wives": "wife",
    "men": "man",
    "little ones": "kid",
    "little 1": "kid",
    "other half": "partner",
    "better half": "partner",
    "significant other": "partner",
}
_NOUNS = {form: noun for noun in _CHILD | _TEEN | _ADULT for form in (noun, noun + "s", noun[:-1] + "ies")} | _IRREGULAR
PEOPLE = _NOUNS.keys() | {"family"}
_PHRASES = {form.replace("-", " "): noun for form, noun in _NOUNS.items()}
_TRAITS = (
    r"(?:(?:young|quiet|little|small|older|younger|elderly|old|best|good|close|dear|lovely|teenage|teen|adult"
    r"|grown(?:-up)?|college|work|school|baby|twin|new|other|more|big|female|male|very|fellow|childhood|uni"
    r"|single|university|high school|retired|married|\d\d?[- ]?(?:year|month)s?[- ]old),? )*"
)
_AGE = r"\d\d?(?: months?)?"
_PARENTS = words("mom mum dad mother father parent")
_TEEN_AGE = 15
_LEAD = (
    rf"(?:(?P<own>my|our|his|her|their|the|both) )?(?:(?P<n>\d{{1,9}}(?![- ]?(?:year|month|\d))|an?|a couple of"
    rf"|a pair of|another|some|a few|several) ?(?:x )?(?:of (?P<of>my|our) )?)?{_TRAITS}"
)
_QUALIFIES_ANOTHER = (
    r"-?(?:friendly|only|menu|club|discount|seat|trip|weekend|getaway)|(?:sons?|daughters?|girls?|boys?|kids?"
    r"|children|friends?|brothers?|sisters?)"
)
_LISTED_AFTER = (
    r"(?:me|i|myself|self|wife|husband|partner|mom|mum|dad|son|daughter) ?(?:,|and|\+|plus)|(?:us|people|adults"
    r"|couple|kids|children|\)) ?(?:and|\+|plus)|with|plus"
)
_LISTED_BEFORE = r"(?:, \w+){0,3} ?(?:,|and|\+|plus) ?(?:i(?! [a-z]+ )|me|myself|\d+ (?:grand)?(?:kids|children))|and i"
_MET_THERE = (
    r"visit\w*|see(?:ing)?|meet\w*(?: up)?(?: with)?|(?:stay\w*) (?:with|at)|host\w*|invit\w+"
    r"|(?:recommended|suggested) by|from|(?:suitable|good|great|fun|safe|ok) (?:for|with)|allows?|permits?"
)
_STAYS_PUT = (
    r"(?:are|will be) (?:staying )?with (?:their|the|my|our)|is (?:at|in) (?:university|college) in"
    r"|(?:who )?(?:lives?|said|says|told|thinks?|recommend\w*|suggested)|over"
    r"|(?:in (?:\w+ ){1,2})?(?:(?:will|may|might|can|to)(?: be)? )?(?:drop|stop|come|pop)\w* (?:by|over|round|in)"
)
_BESIDES_SPEAKER = r",? ?(?:besides|not counting|not including|excluding|apart from|as well as|on top of) (?:me|myself)"
_AGED = (
    r"(?:(?:our |my )?(?P<n>\d) )?(?:an? |our |my )?(?P<ages>\d\d?(?:-? ?(?:,|and) (?:an? )?\d\d?)*)[- ]?"
    r"(?:(?P<unit>year|month)s?[- ]olds?|yos?|y/o)"
)
_NAMES = r"(?P<names>[a-z]+(?:, [a-z]+){0,8}(?:,? and [a-z]+)?)"
_PLUS_SOME = (
    r"(?:me|myself|my|with an?|and an?) ?(?:plus|\+|and) ?-?(\d\d?)(?: (?:more|others?))?"
    r"(?= ?[,.;!)\n\0]|\Z| (?:from|to|in|on|for|going))"
)
_COUNTED_TRADE = r"(\d\d?) ([a-z]{2,}(?:ers|ors|ists|ees|ians|mates|ents)|nurses|bros)"


@dataclass(frozen=True)
class Group:
    """Some of the party. `count` is None for "the kids". A `headcount` includes the speaker."""

    noun: str
    count: int | None
    span: Span
    child: bool = False
    ages: tuple[int, ...] = ()
    headcount: bool = False


def find_others(sheet: Sheet) -> list[Group]:
    """People who come on top of the speaker, and so are no total: "with three people"."""
    beside_speaker = r"(?:me|myself|i) ?(?:and|plus|\+)|(?:traveling|going|be|am) with|bringing|taking|joined by"
    others = [
        Group("companion", int(match[1]), match.span())
        for match in sheet.find(r"(\d\d?) (other |more )?(?:people|person)", "people person")
        if match[2] or sheet.before(match.start(), beside_speaker) or sheet.take_after(match.end(), _BESIDES_SPEAKER)
    ]
    sheet.take(*(group.span for group in others))
    return others


def find_groups(notes: Notes, others: list[Group], places: Container[str]) -> list[Group]:
    """Everyone who is named, once each and in the order of the text."""
    groups, stances = list(others), Stances(notes.sheet)
    for phrase, span in list(notes.sheet.phrases(_PHRASES)):
        if group := _by_noun(notes, stances, phrase, span, first=not groups):
            if groups and group.count is None and group.noun in PARTNERS:  # "three friends and their wives"
                group = replace(group, count=groups[-1].count)
            groups.append(group)
            notes.sheet.take(group.span)
    groups += _by_age(notes.sheet, groups)
    groups += _by_name(notes.sheet, places)
    return _without_repeats(notes, sorted(groups, key=lambda group: group.span))


def _by_noun(notes: Notes, stances: Stances, phrase: str, span: Span, *, first: bool) -> Group | None:
    """ "My wife", "two adults", "our kids (4 and 7)". None if the noun names nobody who travels."""
    sheet, noun = notes.sheet, _PHRASES[phrase]
    plural = phrase != noun.replace("-", " ") and not phrase.endswith(("half", "1", "other"))
    if (
        sheet.is_taken(span[0])
        or (noun in ("other", "couple") and not plural)
        or sheet.after(span[1], _QUALIFIES_ANOTHER)
    ):
        return None
    if noun in _PARENTS and (single := sheet.before(span[0], "single")):
        return Group("adult", 1, (single.start(), span[1]), headcount=True)
    said = _NounPhrase(sheet, noun, span, plural=plural)
    if not said.names_somebody() or not _travels(notes, stances, (said.begins, said.end), surely=said.surely_comes()):
        return None
    said.read_ages()
    return said.as_group(first=first)


class _NounPhrase:
    """A noun for people with the words around it: `begins` is at "my two little", and `start` at "kids"."""

    def __init__(self, sheet: Sheet, noun: str, span: Span, *, plural: bool) -> None:
        self.sheet, self.noun, self.plural, self.start = sheet, noun, plural, span[0]
        suffix = sheet.after(span[1], r"-?in[- ]law|of (?:mine|ours)")
        self.end = suffix.end() if suffix else span[1]
        lead = sheet.before(self.start, _LEAD)
        self.begins = lead.start() if lead and lead[0].strip() else self.start
        self.owned = bool(lead and (lead["own"] or lead["of"]))
        self.label = sheet.after(self.end, r"[:=] ?(\d{1,3})(?! ?(?:and|,) \d\d?\b(?! ?[a-z]))")  # "adults: 2"
        self.figure = self.label[1] if self.label else None
        if not self.label and lead and lead["n"] and not sheet.is_taken(lead.start("n")):
            self.figure = lead["n"]
        self.young = noun in _CHILD | _TEEN or noun in ("twin", "triplet")
        self.listed = bool(sheet.before(self.begins, _LISTED_AFTER) or sheet.after(self.end, _LISTED_BEFORE))
        self.ages: tuple[int, ...] = ()

    def _is_called(self, pattern: str) -> bool:
        return bool(self.sheet.within((self.begins, self.start), pattern))

    def names_somebody(self) -> bool:
        has_an_age = self.young and self.sheet.after(self.end, r"\(?(?:aged? |ages |are )?\d")
        return bool(self.owned or self.figure or self.listed or has_an_age)

    def surely_comes(self) -> bool:
        return self.young or self.listed or self.noun in PARTNERS or bool(self.figure and not self.owned)

    def read_ages(self) -> None:
        ages, stop = _ages(self.sheet, (self.begins, self.end))
        if self.noun in ("brother", "sister", "sibling", "cousin") and ages and max(ages) < ADULT_AGE:
            self.young = True
        if self.young:
            self.ages, self.end = ages, stop

    def _count(self) -> int | None:
        if self.figure and self.figure.isdigit():
            return int(self.figure)
        if self.figure in ("a couple of", "a pair of") or (self.plural and self._is_called("twin")):
            return 2
        if self.noun == "triplet":
            return 3
        if not self.plural:
            return 1
        if len(self.ages) > 1:
            return len(self.ages)
        return 2 if self.noun in _PAIRS else None

    def _includes_speaker(self) -> bool:
        listed = self.sheet.take_after(self.end, _BESIDES_SPEAKER) or self.listed
        if self.owned:
            return False
        if not self.figure:
            return self.noun == "grandparent"
        return self.noun in _HEADCOUNT or (self.plural and not listed and not _follows_speaker(self.sheet, self.begins))

    def as_group(self, *, first: bool) -> Group:
        count, headcount, ages = self._count(), self._includes_speaker(), self.ages
        grown = self._is_called("adult|grown|college|uni|university") or min(ages, default=0) >= ADULT_AGE
        grown = grown or bool(self.sheet.after(self.end, r"(?:starts|is (?:at|in|starting)) (?:college|university)"))
        of_themselves = self.noun in ("girl", "boy") and headcount and first and not ages  # "four girls on a trip"
        child = self.young and not grown and not of_themselves
        if child and not ages and (self.noun in _TEEN or self._is_called(r"teen\w*")):
            ages = (_TEEN_AGE,)
        if count and self.noun == "couple":
            count *= 2
        span = self.begins, self.label.end() if self.label else self.end
        return Group(
            self.noun, count, span, child, ages, headcount and not child and not self._is_called("other|more|another")
        )


def _travels(notes: Notes, stances: Stances, span: Span, *, surely: bool) -> bool:
    """`surely` marks those whom a request seldom mentions unless they come, such as a partner."""
    sheet, (start, end) = notes.sheet, span
    if sheet.before(start, _MET_THERE) or sheet.after(end, _STAYS_PUT) or sheet.within(span, "good (?:boy|girl)"):
        return False
    is_a_possessive = sheet.quote(span).endswith(("'s", "’s")) and sheet.after(end, "wedding|birthday|graduation|party")
    if not surely and (is_a_possessive or _has_own_business(sheet, start, end)):
        return False
    stance = "refuse" if sheet.take_before(start, "leaving|leave") else stances.of(span)
    if stance == "unclear":
        notes.cannot_use(span)
    elif stance == "refuse":
        sheet.take(span, sheet.after(end, r"(?:at )?home|behind|with (?:\w+ )?\w+"))
    return stance in ("want", "either")


def _by_age(sheet: Sheet, known: list[Group]) -> list[Group]:
    """ "A 7-year-old". One who only gives the age of children already counted has a count of 0."""
    groups = []
    counted = any(group.child and not group.ages and (group.count or 0) > 1 for group in known)
    for match in sheet.find(_AGED, "year month y 1 2 3 4 5 6 7 8 9"):
        ages = tuple(0 if match["unit"] == "month" else int(age) for age in re.findall(r"\d+", match["ages"]))
        if min(ages) < ADULT_AGE and not sheet.before(match.start(), r"(?:good|suitable|great|fun) (?:for|with)"):
            groups.append(Group("age", 0 if counted else int(match["n"] or len(ages)), match.span(), True, ages))
            sheet.take(match)
    return groups


def _by_name(sheet: Sheet, places: Container[str]) -> list[Group]:
    """Companions with no noun: "me, Anna and Joe", "myself plus one", "another couple"."""
    groups = [*_by_first_name(sheet, places), *_by_trade(sheet)]
    groups += [Group("companion", int(match[1]), match.span()) for match in sheet.find(_PLUS_SOME, "me my plus")]
    groups += [Group("pair", 2, m.span()) for m in sheet.find(r"(?:another|1 other|1 more) couple(?! of)", "couple")]
    sheet.take(*(group.span for group in groups))
    return groups


def _by_first_name(sheet: Sheet, places: Container[str]) -> Iterator[Group]:
    if sheet.text.isupper():
        return
    for match in (*sheet.find(rf"(?:me|myself)(?:,| and) {_NAMES}", "me my i"), *_names_before_speaker(sheet)):
        for word in re.compile(r"[a-z]+").finditer(sheet.rest, *match.span("names")):
            if sheet.is_capital(word.start()) and not is_everyday(word[0]) and word[0] not in places:
                yield Group(word[0], 1, word.span())


def _names_before_speaker(sheet: Sheet) -> Iterator[re.Match[str]]:
    for match in sheet.find(rf"{_NAMES},? and (?:i|me|myself)", "me my i"):
        if sheet.opens_sentence(match.start()) or sheet.before(match.start(), "for|is|be"):
            yield match


def _by_trade(sheet: Sheet) -> Iterator[Group]:
    """ "Three teachers"."""
    for match in sheet.find(_COUNTED_TRADE, "2 3 4 5 6 7 8 9 1"):
        is_subject = sheet.opens_sentence(match.start()) or sheet.before(match.start(), "we are|for|and|with|,")
        if is_subject and not is_everyday(match[2]) and match[2] not in _THINGS:
            yield Group(match[2], int(match[1]), match.span(), headcount=not _follows_speaker(sheet, match.start()))


def _has_own_business(sheet: Sheet, start: int, end: int) -> bool:
    """ "My neighbour will feed the cat" names no companion."""
    brought = sheet.before(start, r"with|tak\w+|bring\w*|for|and|plus|by")
    acts = sheet.after(end, r"(?:is|are|was|were|will|would|can|has|have|had|does|did|\w+s|\w+ed)")
    return bool(
        acts
        and not brought
        and not sheet.after(
            end,
            r"(?:\w+ ){1,4}(?:com(?:e|es|ing)|join\w*|tag\w*|along|too|going|traveling|with (?:me|us))|(?:comes|joins)",
        )
    )


def _follows_speaker(sheet: Sheet, at: int) -> bool:
    return bool(
        sheet.before(
            at, r"(?:me|myself|i|with|bringing|taking|plus|joined by)(?:,| and| \+| plus)?|(?:my|our) \w+(?:,| and)|\+"
        )
        or sheet.after(at, r"[\w ]{1,20} (?:and (?:i|me|myself)|(?:are|will be) (?:joining|coming))")
    )


def _ages(sheet: Sheet, span: Span) -> tuple[tuple[int, ...], int]:
    if inside := sheet.within(span, r"(\d\d?)[- ]?(year|month)s?[- ]old"):
        return (int(inside[1]) if inside[2] == "year" else 0,), span[1]
    if limit := sheet.after(
        span[1], r"(?:(?:who|both|all|are|is|aged),? )*(?:under|below|younger than) (?:the age of |age )?(\d\d?)(?!\d)"
    ):
        return (int(limit[1]) - 1,), limit.end()
    listed = sheet.after(
        span[1],
        rf"(?:[,(:-] ?)?(?:(?:who|they|he|she|are|is|both|aged?|ages|of|just|turned|turning|turns):? )*"
        rf"(?P<ages>{_AGE}(?:(?:, ?"
        rf"|,? and |/){_AGE}(?! ?(?:days?|nights?|people|adults?)))*)(?: years?(?: old)?| old| ?yo)?(?=\)"
        r"|[,.;!\n]|\Z| (?:and|from|in|to|on|for|with|so|are|will|going))\)?",
    )
    if not listed or any(sheet.is_taken(at) for at in range(*listed.span("ages"))):
        return (), span[1]
    return tuple(
        0 if months else int(age) for age, months in re.findall(r"(\d+)( month)?", listed["ages"])
    ), listed.end()


def _recounts(notes: Notes, earlier: Group, later: Group) -> bool:
    if not later.count:
        return False
    return not earlier.count or (later.count != earlier.count and notes.corrects(earlier.span, later.span))


def _without_repeats(notes: Notes, groups: list[Group]) -> list[Group]:
    """ "My wife" is one person however often she is mentioned."""
    kept: dict[tuple[str, tuple[int, ...]], Group] = {}
    for group in groups:
        noun = "kid" if group.noun == "child" else group.noun
        key = noun, group.ages if group.count == 1 or noun == "age" else ()
        earlier = kept.get(key)
        if earlier and notes.sheet.within(group.span, "her|his|their|another|other|more"):
            kept[noun, group.span] = group
        elif not earlier or _recounts(notes, earlier, group):
            kept[key] = group
        elif group.ages and not earlier.ages:
            kept[key] = replace(earlier, child=True, ages=group.ages)
        elif group.count and group.count != earlier.count:
            notes.cannot_use(group.span)
    counted = any(group.child and group.count for group in kept.values())
    return [
        group for group in kept.values() if not (counted and group.child and group.count is None and not group.ages)
    ]
