"""The size of the whole party, where the text states it: "five of us", "a family of four"."""

import re

from triflow_graph.agents.reading.notes import NEWER_FIGURE, Notes, Said
from triflow_graph.agents.reading.sheet import Sheet
from triflow_graph.agents.reading.spending import EXPENSE
from triflow_graph.errors import InputError
from triflow_graph.limits import MAX_PEOPLE

_DROPPED_OUT = r",? ?(?:but|and) (\d\d?)(?: of us)? (?:has |have )?(?:(?:dropped|pulled|backed) out|cancell?ed|bailed)"
_TOTAL = (
    r"(?:group|party|family|team|crew|gang|household|total|class|table|choir|club|band|squad|delegation"
    r"|bunch) of (?P<a>\d{1,9})(?: (?:people"
    r"|individuals|travelers|friends))?(?![- ]?(?:days?|nights?|cities|adults?))"
    r"|(?P<b>\d{1,9})[- ]?(?:people|person|individuals?|travelers?|passengers?|guests?|tourists"
    r"|(?:tickets|seats)(?! (?:to|for) )|participants|heads|of us|(?<!\d\d )(?<=\d )total|(?<!\d\d )(?<=\d )altogether"
    r"|in (?:total|all|(?:the|our|my) (?:group|party|gang|crew|family)))"
    r"|(?:people|travelers?|passengers|guests|party|(?:party|group) size|group|headcount|size)(?: ?[:=] ?| - "
    r"| is | x ?|(?<=size) |(?<=count) )(?P<c>\d{1,9})(?! ?(?:adults?|kids?|child|(?:grand)?parent))"
    r"|(?:we are|we will be|we were|there (?:are|will be)|us)(?: (?:now|just|only|actually))? (?P<d>\d{1,9})"
    r"(?= ?(?:[,.;:!\n\0)]|\Z|now|and|in|from|going|traveling|with|instead|on|for|not|so|but))"
    r"|(?P<l>\d\d?)(?=,? (?:including|counting) (?:me|myself))|(?:with me (?:that|it) (?:is|makes)) (?P<m>\d\d?)"
    r"|(?:it is|just|only) the (?P<o>\d) of them|(?<=but )(?:only|just) (?P<p>\d\d?) (?:are|will be) (?:coming|going)"
    r"|total (?P<n>\d\d?) members|we (?P<k>[2-9])(?= (?:are|will|would|want|plan|need|have|hope|go)\b)"
    r"|(?:total )?number of (?:people|persons|travelers|guests|tourists|visitors|participants)"
    r"(?: \w+ing)?(?: is| will be|:)? (?P<j>\d{1,9})"
    r"|all (?P<h>\d\d?)(?= ?[,.;!\n]|\Z)|(?<=[,;.] )party (?P<i>\d\d?)(?= ?[,.;\n]|\Z)"
    r"|x ?(?P<f>\d\d?)(?= ?[,.;!\n]|\Z)|(?:split|divided|shared) (?:between |among )?(?P<g>\d\d?)(?: ways"
    r"|(?= ?[,.;!\n]|\Z))"
    r"|for (?P<e>\d{1,3})(?= ?(?:[,.;:!?\n\0()-]|\Z|(?:in|from|to|on|with|and|please|(?!morning|evening)\w+ing|for|at"
    r"|that|who"
    r"|this|next|under|between|over|budget|instead|now|not|i|we|by|but|plus|max)\b))"
)
_A_CROWD = (
    r"(?:are|were|have been) (?:expected|invited)|(?:will )?attend"
    r"|(?:(?:in|at) (?:the|my|our) \w+(?: \w+)?|were (?:supposed|meant|going) to \w+),? but"
)
_A_FEAST = r"wedding|the party|reception|funeral|christening"
_NOT_SO = r"not(?: (?:be|going|traveling|go|travel))*|(?:was|were) (?:going|meant|supposed|planning) to(?: \w+)?"
ALONE = (
    r"solo(?![- ](?:mum|mom|dad|mother|father|parent))|unaccompanied"
    r"|(?<!let )(?<!leave )(?<!dog )(?<!cat )(?<!home )alone"
    r"|by (?:him|her)self|(?:by|just|only) myself|on my own"
    r"|(?:just|only) (?:plan )?(?:for )?me(?! and (?:them|him|her))|me only"
    r"|(?:single|lone)[- ](?:person|traveler|individual|adult)|an individual|for myself"
    r"|(?:(?<=i am traveling )|(?<=i am going ))without (?:them|him|her|anyone)|it is me(?!,| and| plus)"
)
_FOR_A_WHILE = (
    r"since s?he was|then|until|during|that|in the|all day|most of|for (?:the day|a few|a while)"
    r"|(?:on )?\w+day(?! \d| to)"
)
_OF_ONE_TASTE = (
    r"vegans|vegetarians|smokers|non-?smokers|foodies"
    r"|(?:(?!days?|nights?|for|with)[a-z]+[- ]){1,2}(?:lovers|buffs|fans|nerds|enthusiasts)"
)
_TWO = (
    r"(?:an?|as a) (?:married |young |retired )?(?:couple|pair|duo)(?! of| more| hundred| thousand| (?!plus)\w+s\b)"
    r"|couples?(?= (?:trip|getaway|retreat|weekend|break))|(?<!a )couple(?! of)|honeymoon(?:ers|ing)?|newlyweds"
    r"|(?:retired|married|young|older) couple|a (?:pair|couple) of (?:travelers|people)|both of us|the pair of us"
)


def stated_totals(notes: Notes) -> list[Said[int]]:
    """Figures for the whole party, with any that stand beside them: "3 or 4 people", "4 of us, now 3"."""
    sheet = notes.sheet
    households = sheet.find(
        r"(\d\d?) (?:families|groups|households) of (\d\d?)(?! adults? and)(?: people)?(?: each)?", "famil group house"
    )
    totals = [Said(int(match[1]) * int(match[2]), match.span()) for match in households]
    sheet.take(*(said.span for said in totals))
    for match in sheet.find(r"([12]) ?\+ ?([1-6])(?= ?[,.;(\n]|\Z)"):  # so many adults and children
        totals.append(Said(int(match[1]) + int(match[2]), match.span()))
        sheet.take(match)
    totals += [Said(int(m[m.lastindex or 1]), m.span()) for m in sheet.find(_TOTAL) if _counts_everyone(sheet, m)]
    for said in list(totals):
        start, end = said.span
        if sheet.is_negative(start):
            raise InputError(f"A party cannot be -{sheet.quote(said.span)}.")
        other = sheet.before(start, r"(\d\d?) ?(?:or|to|-)")
        if other and not sheet.is_taken(other.start()) and 0 < said.value - int(other[1]) < 4:
            totals.append(Said(int(other[1]), other.span(1)))
        if newer := sheet.after(end, NEWER_FIGURE):
            totals.append(Said(int(newer[1]), newer.span(1)))
        if gone := sheet.take_after(end, _DROPPED_OUT):
            totals[totals.index(said)] = Said(said.value - int(gone[1]), (start, gone.end()))
        notes.take_denied_number(said.span)
    sheet.take(*(said.span for said in totals))
    return totals


def counts_in_words(sheet: Sheet) -> list[Said[int]]:
    """Sizes that yield to a stated total: "solo", "a couple", "two vegans"."""
    sizes = [
        Said(size, match.span())
        for size, pattern, needs in (
            (
                1,
                ALONE,
                "solo unaccompanied alone myself own just only single lone individual me himself herself without",
            ),
            (2, _TWO, "couple pair duo honeymoon newlywed both"),
            (3, "trio|threesome", "trio three"),
            (4, "foursome|quartet", "foursome quartet"),
        )
        for match in sheet.find(pattern, needs)
        if not sheet.take_before(match.start(), _NOT_SO)
        and not (size == 1 and (sheet.after(match.end(), _FOR_A_WHILE) or sheet.before(match.start(), "i (?:do|see)")))
    ]
    counted = sheet.find(rf"(\d\d?)(?= (?:{_OF_ONE_TASTE})\b)", "veg smoker non food lover buff fan nerd enthus")
    sizes = sizes or [Said(int(match[1]), match.span()) for match in counted]
    sheet.take(*(said.span for said in sizes))
    return sizes


def _counts_everyone(sheet: Sheet, match: re.Match[str]) -> bool:
    if match[0].endswith(("total", "all")) and int(match["b"] or 0) > MAX_PEOPLE:
        return False  # "1000 in all" is money
    if sheet.after(match.end(), _A_CROWD) or _is_a_price_s_basis(sheet, match):
        return False
    if (
        match[0].endswith("guests")
        and sheet.before(match.start(), "there (?:will be|are)")
        and sheet.anywhere(_A_FEAST)
    ):
        return False
    if match[0].endswith(("total", "all")) and sheet.before(match.start(), r"\d\d-"):
        return False  # "so 23-26 in total" is dates
    is_money = match[0].endswith(("total", "all")) and sheet.before(
        match.start(), rf"(?:{EXPENSE}|budget|spend\w*|pay\w*|max\w*|than|under)(?: \w+){{0,3}}:?"
    )
    return not is_money and not _is_a_share(sheet, match)


def _is_a_price_s_basis(sheet: Sheet, match: re.Match[str]) -> bool:
    """The end of "meals under 30 for one person", from somebody who does not travel alone."""
    if match[0] != "1 person" or not sheet.before(match.start(), r"\d\d(?: ?[a-z$€£]+)? for"):
        return False
    return bool(sheet.anywhere(r"we|of us|and i|me and|[2-9] (?:adults|people)"))


def _is_a_share(sheet: Sheet, match: re.Match[str]) -> bool:
    """ "Two of us are vegan" counts only some."""
    if not match[0].endswith("of us") or sheet.before(match.start(), "the|all|are|be|is|just|only|for"):
        return False
    share = match["b"] == "1" or sheet.after(
        match.end(),
        r"(?:are|is) (?:vegan|vegetarian|kids|children|allergic|smokers|under|gluten)|smoke|uses?"
        r"|(?:do|can) not|eat|hate",
    )
    if share:
        sheet.take(match)
    return bool(share)
