"""How many of the party are children, and how old they are."""

import re

from triflow_graph.agents.reading.kin import ADULT_AGE
from triflow_graph.agents.reading.notes import Notes, Said
from triflow_graph.agents.reading.noun_phrases import Group
from triflow_graph.agents.reading.sheet import Sheet, Span

_USUAL_AGE = {"newborn": 0, "infant": 0, "baby": 1, "toddler": 2}
_YOUNG_CHILD_AGE = 10  # lodgings that refuse children mean those under this age
_WEEKS_OLD = r"(?:\(|,? ?(?:who )?(?:is|will be|aged?|of) )(?:just |only )?\d\d? weeks?(?: old)?"
_FIGURES = r"(?P<ages>\d\d?(?:(?:,| and) \d\d?)*)"
_AGES_APART = (
    r"(?:youngest|oldest|eldest|little 1|twins|ours|they|she|he|ages?|aged)(?: 1)?:?"
    rf"(?: (?:is|are|being|just|only|turned))* {_FIGURES}(?: years? old)?"
)
# Once children are named, a small figure near them that counts nothing is an age: "Tom is 6 and the elder nine".
_A_BARE_AGE = (
    r"(?:(?:(?:1|(?:the )?other|who) )?(?:is|are|turn(?:s|ed|ing))|(?:the )?(?:1|other|younger|older|elder)"
    r"|(?:who|s?he) will be|ha(?:s|ve)(?=[\d and,]+ years))"
    rf"(?: just| only| now| nearly| almost)? {_FIGURES}(?: years?(?: old)?)?"
    r"(?= ?[,.;!)\n]|\Z| and| now| so| but| by then)"
)


def find_children(notes: Notes, groups: list[Group], *, has_a_child: bool) -> tuple[Said[int] | None, list[int]]:
    """Their number, and the ages that stand apart from their nouns. Notes that the lodging must allow young ones.

    `has_a_child` is for a party such as "mother and son", which names one who may be of any age.
    """
    young = [group for group in groups if group.child]
    told = _take_ages(notes.sheet, young, has_a_child=has_a_child)
    if not (young or told):
        return None, []
    ages_told = [age for match in told for age in _ages_in(match)]
    span = (young[0].span[0], young[-1].span[1]) if young else told[0].span()
    if _may_be_young(young, ages_told):
        notes.add("house_rules", "children", young[0].span if young else span)
    count = _count(young, ages_told)
    return Said(count, span) if count > 0 else None, ages_told


def _take_ages(sheet: Sheet, young: list[Group], *, has_a_child: bool) -> list[re.Match[str]]:
    told = [
        match
        for match in sheet.find(_AGES_APART, "youngest oldest eldest they age little she he ours")
        if _is_a_child_s(match) and (young or has_a_child or not match[0].startswith(("she", "he")))
    ]
    sheet.take(*told)
    if ageless := [group for group in young if not group.ages]:
        start, end = _with_the_next_sentence(sheet, ageless[0].span)
        near = (match for match in sheet.find(_A_BARE_AGE) if start <= match.start() < end)
        told += [
            match for match in near if _is_a_child_s(match) and not sheet.before(match.start(), "we|there|it|that")
        ]
        sheet.take(*told)
    return sorted(told, key=re.Match.start)


def _ages_in(match: re.Match[str]) -> list[int]:
    return [int(age) for age in re.findall(r"\d+", match["ages"])]


def _is_a_child_s(match: re.Match[str]) -> bool:
    return _ages_in(match)[0] < ADULT_AGE


def _with_the_next_sentence(sheet: Sheet, span: Span) -> Span:
    return span[1], sheet.sentence(sheet.sentence(span[0])[1])[1]


def _may_be_young(young: list[Group], ages_told: list[int]) -> bool:
    """A group with a count of 0 either says "no children", or only gives the age of some who are counted."""
    if not ages_told and all(group.count == 0 and not group.ages for group in young):
        return False
    ages = [*ages_told, *(age for group in young for age in group.ages)]
    is_aged_elsewhere = ages_told or any(group.count == 0 for group in young)
    if not is_aged_elsewhere and any(not group.ages for group in young):
        return True
    return min(ages, default=0) < _YOUNG_CHILD_AGE


def _count(young: list[Group], ages_told: list[int]) -> int:
    ages = [*ages_told, *(age for group in young for age in group.ages)]
    grown = sum(age >= ADULT_AGE for age in ages)
    if not young:
        return len(ages)
    if len(ages_told) > 1 and all(group.count is None for group in young):
        return sum(age < ADULT_AGE for age in ages_told)  # "our boys" are as many as their ages
    return sum(group.count or 0 for group in young) - grown


def set_ages(notes: Notes, groups: list[Group], children: Said[int], ages_told: list[int]) -> None:
    """Ages that were given, and a baby's or a toddler's. "Under 10" and "a teenager" give none."""
    sheet = notes.sheet
    exact = [group for group in groups if group.child and not _is_a_bound(sheet, group.span)]
    ages = [
        age for group in exact for age in _age_of_each(group) if sheet.within(group.span, rf"{age}(?:yos?)?|months?")
    ]
    ages += [age for age in ages_told if age not in ages]
    if not ages and (told := sheet.within((children.span[0], len(sheet.low)), _AGES_APART)):
        ages = _ages_in(told)  # given where the children are named again
    if len(ages) == 1 and sheet.within(children.span, "twins?|triplets|both"):
        ages *= children.value
    for group in (one for one in exact if one.noun in _USUAL_AGE and not one.ages and len(ages) < children.value):
        if sheet.take_after(group.span[1], _WEEKS_OLD):
            ages += [0] * (group.count or 1)
            continue
        ages += [_USUAL_AGE[group.noun]] * (group.count or 1)
        notes.assumptions.append(f'The age of "{sheet.quote(group.span)}" is taken to be {_USUAL_AGE[group.noun]}.')
    if ages := [age for age in ages if age < ADULT_AGE][: children.value]:
        notes.values["child_ages"], notes.quotes["child_ages"] = tuple(ages), notes.quotes["children"]


def _age_of_each(group: Group) -> tuple[int, ...]:
    """Twins share the one age that is given."""
    is_shared = group.noun in ("twin", "triplet") and len(group.ages) == 1
    return group.ages * (group.count or 1) if is_shared else group.ages


def _is_a_bound(sheet: Sheet, span: Span) -> bool:
    bound = "under|below|younger than"
    return bool(sheet.within(span, bound) or sheet.before(span[0], bound))
