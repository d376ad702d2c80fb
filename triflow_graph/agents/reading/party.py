"""Who is going: a stated total, or the sum of those who are named."""

from collections.abc import Container
from dataclasses import replace
from itertools import pairwise

from triflow_graph.agents.reading.children import find_children, set_ages
from triflow_graph.agents.reading.companions import find_groups, find_others
from triflow_graph.agents.reading.kin import PARENTS, PARTNERS
from triflow_graph.agents.reading.notes import Notes, Said
from triflow_graph.agents.reading.noun_phrases import Group
from triflow_graph.agents.reading.party_totals import ALONE, counts_in_words, stated_totals
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.domain.request import Request
from triflow_graph.errors import InputError
from triflow_graph.limits import MAX_PEOPLE

_OF_THE_PAST = r"(?! (?:came|lost|won|met|broke up|split up|used to|grew up|played)\b)"
_ROSTER = r"(?:me|myself)(?:,| and| \+| plus) (?:my|our|the)|(?:my|our|the) \w+(?: \w+)? and (?:me|myself|i)"
_SUMS_UP = r"so(?: that is| we are| it is)?|(?:that|which) makes(?: us)?|making(?: us)?|there will be"
_SAYS_WHO_THEY_ARE = r"(?:\d|some) of (?:them|us|whom)(?: are| is| being)?|and i are"
_COMES_TOO = r"com(?:e|es|ing)|join\w*|too|also|bring\w*|tak\w+|with|plus|along|as well|and (?:me|i)|me and"
_JOINS = r"com(?:e|es|ing)|join\w*|bring\w*|tak(?:e|ing)|along|as well|plus|actually|instead|make (?:it|that)"
_BOTH_PARENTS = (
    r"(?<!my )(?<!our )(?:(?:mum|mom|mother)(?:,| and| \+)? (?:dad|father)"
    r"|(?:gran|grandma|granny|grandmother|nana?)(?:,| and| \+) (?:grandpa|grand?dad|grandfather|gramps))"
)
_AS_A_FAMILY = (
    r"(?!family (?:have|has|said|says?|thinks?|told))"
    r"(?<!host )(?<!local )(?<!visit )(?<!visiting )(?<!see )(?<!have )(?<!staying with )(?<!stay with )"
    r"(?<!lunch with the )(?<!dinner with the )(?<!dinner with )(?<!lunch with )"
    r"(?<!everyone in my )(?<!rest of my )(?<!rest of the )(?<!without my )(?<!away from my )(?<!from the )"
    r"family(?![- ](?:run|owned|style|reunion|wedding|event|gathering|emergency|history|friends?|tree|roots|name"
    r"|business|firm|home|grave|funeral|member|reasons|matters?|doctor))"
)
_NAMED_PAIR = (
    r"(?<!my )(?:(?:mother|father|mom|mum|dad)(?:[- ]and[- ]|[-/ ])(?:daughter|son)|husband[- ]and[- ]wife)"
    r"|mr\.? and mrs\b\.?(?: (?!from|to|in|for|on)[a-z]+)?"
)


def read_party(notes: Notes, previous: Request | None, places: Container[str]) -> None:
    """`places` holds names that are no companion's."""
    sheet = notes.sheet
    others = find_others(sheet)
    totals = stated_totals(notes)
    pairs = [Said(2, match.span()) for match in sheet.find(_NAMED_PAIR, "daughter son wife mrs")]
    sheet.take(*(said.span for said in pairs))
    groups = find_groups(notes, others, places)
    groups = _in_each_family(sheet, _on_the_roster(sheet, _only_those(sheet, groups)))
    loose = pairs + counts_in_words(sheet)
    groups = _beside_the_stated_party(sheet, groups, [said.span for said in (*totals, *loose) if said.value == 1])
    has_a_child = any(sheet.within(pair.span, "son|daughter") for pair in pairs)
    children, ages_told = find_children(notes, groups, has_a_child=has_a_child)
    if children and len(ages_told) > 1 and [group.count for group in groups if group.child] == [None]:
        groups = [replace(group, count=len(ages_told), ages=()) if group.child else group for group in groups]
    if has_a_child and not totals and all(group.child for group in groups) and children and children.value == 1:
        totals, groups = pairs, [replace(group, count=0) for group in groups]  # "mother and son, the son is 7"
    if totals:
        total = _with_total(notes, totals, groups, loose)
    elif groups:
        total = _sum(notes, groups, loose, previous)
    else:
        total = notes.settle(loose, "the number of travellers")
    if total:
        quote = sheet.quote(total.span)
        if not 1 <= total.value <= MAX_PEOPLE:
            raise InputError(f'A party has from 1 to {MAX_PEOPLE} people, and "{quote}" makes {total.value}.')
        notes.values["people"], notes.quotes["people"] = total.value, quote
    if total and not children and total.value > 2 and any(group.child for group in groups):
        children = _in_a_family(notes, total)
    if total and total.value == 1 and children and sheet.within(total.span, ALONE):
        notes.drop("house_rules", "children")  # they were spoken of, and stay behind
    elif children and not (total and children.value > total.value):
        notes.values["children"], notes.quotes["children"] = children.value, sheet.quote(children.span)
        set_ages(notes, groups, children, ages_told)


def _only_those(sheet: Sheet, groups: list[Group]) -> list[Group]:
    """ "It is just my wife and me" leaves out whoever is named in another sentence."""
    just = sheet.anywhere(r"(?:just|only) (?:(?:me|myself) and my \w+|my \w+ and (?:me|i|myself))") if groups else None
    if not just:
        return groups
    return [group for group in groups if sheet.sentence(group.span[0]) == sheet.sentence(just.start())]


def _in_each_family(sheet: Sheet, groups: list[Group]) -> list[Group]:
    """ "Two families, each with two adults and a child" are six people."""
    families = next(sheet.find(r"([2-9]) families(?:,? (?P<each>each (?:with|of|has)))?", "families"), None)
    if not families or not groups or not sheet.joins(families.end(), groups[0].span[0], r"[,:(]?|of|with"):
        return groups
    each = families["each"] or sheet.take_after(groups[-1].span[1], r"each|in each|per family")
    sheet.take(families)
    if not each:
        return groups
    times = int(families[1])
    return [replace(group, count=group.count and group.count * times) for group in groups]


def _on_the_roster(sheet: Sheet, groups: list[Group]) -> list[Group]:
    """Beside a list such as "me, my wife and our son", those named elsewhere count only if they are said to come."""
    listed = sheet.anywhere(_ROSTER) if len(groups) > 1 else None
    roster = [group for group in groups if listed and sheet.sentence(group.span[0]) == sheet.sentence(listed.start())]
    if not roster:
        return groups
    has_children = any(group.child for group in roster)
    return [
        group
        for group in groups
        if group in roster
        or group.headcount
        or (group.child and (group.ages or not has_children))
        or sheet.within(sheet.sentence(group.span[0]), _COMES_TOO)
    ]


def _beside_the_stated_party(sheet: Sheet, groups: list[Group], alone: list[Span]) -> list[Group]:
    """Once a sentence has said "just me" or "two adults and a child", others count only if they are said to come."""
    counted = next((group for group in groups if group.headcount and (group.count or 0) > 1), None)
    if not (alone or counted):
        return groups
    stated = sheet.sentence((counted.span if counted else alone[-1])[0])
    listed = [group for group in groups if sheet.sentence(group.span[0]) == stated]
    has_no_more_children = not counted or any(group.child for group in listed)

    def comes(group: Group) -> bool:
        is_another_child = group.child and not has_no_more_children
        is_told_of = group.headcount or group.count == 0 or sheet.within(sheet.sentence(group.span[0]), _JOINS)
        return group in listed or is_another_child or bool(is_told_of) or (counted is not None and not group.child)

    return list(filter(comes, groups))


def _in_a_family(notes: Notes, total: Said[int]) -> Said[int] | None:
    """ "A family of four with kids" counts no children, but has some."""
    if not notes.sheet.within(total.span, "family"):
        return None
    notes.assumptions.append(f'"{notes.sheet.quote(total.span)}" is taken to have two adults.')
    return Said(total.value - 2, total.span)


def assume_party(notes: Notes) -> None:
    """For a text that gives no number."""
    sheet = notes.sheet
    if "people" in notes.values:
        return
    if family := sheet.anywhere(_AS_A_FAMILY):
        notes.values.update(people=4, children=notes.values.get("children", 2))
        notes.add("house_rules", "children", family.span())
        notes.quotes["people"] = notes.quotes["children"] = sheet.quote(family.span())
        notes.assumptions.append("The family is taken to be two adults and two children.")
    elif pair := sheet.anywhere(r"(?:her|him|she|he) and (?:me|i)|me and (?:her|him)"):
        notes.set("people", 2, pair.span())
    elif sheet.anywhere(
        rf"(?<!there )(?<!here )we{_OF_THE_PAST if sheet.anywhere('i (?:would|will|want)') else ''}"
        r"|our(?! (?:\w+ )?(?:office|branch|firm|business|department|school|boss|manager|company|client|team"
        r"|limit|policy|allowance))"
        r"|(?<!let )(?<!the )us(?! ?(?:dollars|\$))|romantic"
        r"|anniversary"
    ):
        notes.values["people"] = 2
        notes.assumptions.append("The number of travellers was not given, so it is taken to be two.")
    else:
        notes.assumptions.append("The number of travellers was not given, so it is taken to be one.")


def _with_total(notes: Notes, totals: list[Said[int]], groups: list[Group], loose: list[Said[int]]) -> Said[int] | None:
    sheet = notes.sheet
    total = notes.settle(
        totals + [said for said in loose if said.value == 1 and not groups and "for" not in sheet.quote(said.span)],
        "the number of travellers",
    )
    counted = [group for group in groups if group.count]
    if not total or not counted:
        return total
    named, span = sum(group.count or 0 for group in counted), (counted[0].span[0], counted[-1].span[1])
    if _come_on_top(sheet, total, counted):
        return Said(total.value + named, (min(total.span[0], span[0]), max(total.span[1], span[1])))
    if total.span < span and sheet.after(span[1], r"(?:\w+ ){0,2}join\w* us"):
        notes.assumptions.append(f'"{sheet.quote(span)}" is taken to come on top of "{sheet.quote(total.span)}".')
        return Said(total.value + named, (total.span[0], span[1]))
    speaker = not any(group.headcount for group in counted) and not all(group.child for group in counted)
    speaker = speaker and not sheet.within(total.span, "of them")
    lists_all = any(g.headcount for g in counted) and len(counted) > 1 and not sheet.before(span[0], "including")
    if named + speaker > total.value or (lists_all and named != total.value):
        if span[0] < total.span[0] and sheet.after(total.span[1], "total|in total|in all|altogether"):
            return total
        return notes.settle([total, Said(named + speaker, span)], "the number of travellers")
    if sheet.joins(total.span[1], span[0], ",? ?with"):
        notes.assumptions.append(f'"{sheet.quote(total.span)}" includes "{sheet.quote(span)}".')
    return total


def _come_on_top(sheet: Sheet, total: Said[int], counted: list[Group]) -> bool:
    """Whether the total is only one item of a list: "the two of us and our son"."""
    named, start = sum(group.count or 0 for group in counted), counted[0].span[0]
    if sheet.joins(total.span[1], start, r",? ?(?:and|plus|\+)"):
        return not sheet.within(
            counted[0].span, r"the \w+(?: 1)? (?:is|are|has|have)"
        )  # "and the children are 6 and 9"
    if sheet.joins(total.span[1], start, ",? ?with"):
        return named >= total.value
    if not sheet.within(total.span, "2 of us|we 2"):
        return False
    is_joined = sheet.before(total.span[0], r"(?:with|and|plus|join\w*) the") or sheet.within(total.span, "we 2")
    are_children = all(group.child for group in counted)
    return (named > 2 and sheet.joins(total.span[1], start, ",")) or (are_children and (named > 1 or bool(is_joined)))


def _goes_without_speaker(sheet: Sheet, span: Span) -> bool:
    """ "A trip for my parents", "my brother and his wife want to go"."""
    theirs = sheet.before(span[0], "for|on behalf of") or sheet.after(
        span[1], r"(?:wants?|would like) to (?:go|visit|see|travel)"
    )
    along = r"(?:and|,|plus|\+) ?(?:i|me|myself)|(?:i|me|myself) ?(?:and|,|plus|\+)|we|us|our|with me|too|together"
    along += r"|(?:tak|bring)\w* (?:him|her|them)"
    possessive = "'s" in sheet.quote(span).replace("’", "'")[-2:]
    theirs = theirs or sheet.anywhere(r"(?:only|just) the \d of them (?:are )?(?:going|traveling)")
    return bool(theirs) and not possessive and not sheet.anywhere(along)


def _without_restatements(sheet: Sheet, groups: list[Group]) -> list[Group]:
    """ "Four adults (two couples)" are four people, and "my wife and her mother, so three adults" are three."""
    again = [
        later
        for earlier, later in pairwise(groups)
        if later.headcount
        and later.count == earlier.count
        and sheet.joins(earlier.span[1], later.span[0], r"[(:=-]|, i\.? ?e\.?")
    ]
    again += [group for group in groups[1:] if not group.child and sheet.before(group.span[0], _SAYS_WHO_THEY_ARE)]
    for total in (group for group in groups if _sums_up(sheet, group)):
        again += [group for group in groups if group.span < total.span and not group.child]
    return [group for group in groups if group not in again]


def _sums_up(sheet: Sheet, group: Group) -> bool:
    is_a_total = sheet.before(group.span[0], _SUMS_UP) or sheet.after(group.span[1], "in total|in all|altogether")
    return group.headcount and bool(is_a_total)


def _without_members(sheet: Sheet, groups: list[Group]) -> list[Group]:
    """After "we are two retirees", the "my wife" of a later sentence is one of the two."""
    counted = next((group for group in groups if group.headcount and (group.count or 0) > 1), None)
    if counted is None:
        return groups
    end = sheet.sentence(counted.span[0])[1]
    joins = sheet.within((end, len(sheet.low)), r"join\w*|also|too|plus")
    return [group for group in groups if joins or group.noun not in PARTNERS or group.span[0] < end]


def _sum(notes: Notes, groups: list[Group], loose: list[Said[int]], previous: Request | None) -> Said[int] | None:
    sheet = notes.sheet
    span = (min(group.span[0] for group in groups), max(group.span[1] for group in groups))
    last = max(loose, key=lambda said: said.span, default=None)
    if last and last.span > span and notes.corrects(span, last.span):
        return last
    listed = sheet.before(span[0], r"(?:me|myself|i) ?(?:and|plus|\+)|with|plus|,|tak\w+|bring\w*") or sheet.after(
        span[1], "and"
    )
    if last and last.value == 1 and not (listed or sheet.within(span, "single|solo")):
        notes.unmet.append(span)
        return last
    if sheet.anywhere(r"i am not (?:going|coming|traveling)(?= ?[,.;!\n]|\Z| myself)"):
        groups = [replace(group, headcount=True) for group in groups]
    if previous and not any(group.headcount for group in groups) and not sheet.anywhere("and i|me and|and me"):
        notes.unmet.append(span)  # whether they are new to the party is not known
        return None
    groups = _without_members(sheet, _without_restatements(sheet, groups))
    count = sum(2 if group.count is None else group.count for group in groups)
    for group in groups:
        if group.count is None:
            if reply := notes.bare_number():
                sheet.take(reply.span)
                return reply
            notes.assumptions.append(f'"{sheet.quote(group.span)}" is taken to be two people.')
    return Said(count + _unnamed(notes, groups, loose, span), span)


def _unnamed(notes: Notes, groups: list[Group], loose: list[Said[int]], span: Span) -> int:
    """How many travel beside those who are named in `span`: nobody, the speaker, or the speaker and a partner."""
    sheet, is_a_pair = notes.sheet, any(said.value == 2 for said in loose)
    if sheet.within(span, _BOTH_PARENTS) and not sheet.anywhere("me|i|myself"):
        return 0  # "mum, dad and two kids" is one of them speaking
    if _is_told_from_outside(sheet, groups, span):
        return 2 * (is_a_pair and not any(group.noun in PARENTS for group in groups))
    if any(group.headcount for group in groups) or _is_both_of_them(sheet, groups):
        return bool(sheet.after(span[1], r"(?:\w+ ){0,3}(?:tak|bring|treat)\w* me"))
    if all(group.child for group in groups):
        return 2 if is_a_pair else _adults_with_children(notes, span)
    if groups[0].noun not in PARTNERS and _goes_without_speaker(sheet, span):
        notes.assumptions.append(f'The trip is taken to be for "{sheet.quote(span)}", without you.')
        notes.unmet.append(span)
        return 0
    if any(group.noun in PARTNERS for group in groups):
        return 1
    if len(groups) == 1 and groups[0].noun in PARENTS and sheet.anywhere(_NAMED_PAIR):
        return 1  # "a mother-daughter trip, me and my mum"
    if not is_a_pair and _join_a_pair(sheet, span):
        notes.assumptions.append(f'Two people are taken to travel with "{sheet.quote(span)}".')
        return 2
    return 1 + is_a_pair


def _is_both_of_them(sheet: Sheet, groups: list[Group]) -> bool:
    """After "we have twins", "both parents" are the speaker and a partner."""
    has_children = sheet.anywhere("we have") and any(group.child for group in groups)
    return bool(has_children) and any(sheet.joins(*group.span, "both parents") for group in groups)


def _is_told_from_outside(sheet: Sheet, groups: list[Group], span: Span) -> bool:
    """A family that is listed with no "my" or "me" has the speaker in it: "a mother and her son"."""
    sentence = sheet.sentence(span[0])
    if span[1] > sentence[1] or not any(group.child for group in groups) or all(group.child for group in groups):
        return False
    if sheet.before(span[0], r"with|tak\w+|bring\w*|plus|and|\+"):
        return False
    is_of_a_couple = sheet.before(span[0], "couple,(?: their)?")
    has_a_parent = any(group.noun.removeprefix("grand") in PARENTS for group in groups) and sheet.within(
        span, "an?|1|2|both|his|her|their"
    )
    return bool(is_of_a_couple or has_a_parent) and not sheet.within(sentence, "my|our|i|myself|(?<!that is )me")


def _adults_with_children(notes: Notes, span: Span) -> int:
    sheet = notes.sheet
    if sheet.before(span[0], r"(?:me|myself|i)(?:,| and| plus| \+| with)") or sheet.after(span[1], "and (?:i|me)"):
        return 1
    if sheet.anywhere(r"(?:(?:only|just) me|on my own|by myself) (?:with|and) them"):
        return 1
    if sheet.within(sheet.sentence(span[0]), r"i (?:\w+ ){1,3}(?:take|taking) them") and not sheet.within(span, "our"):
        return 1
    are_two = sheet.within(span, "our") or (sheet.anywhere("we|our|us|family") and not sheet.within(span, "my"))
    notes.assumptions.append(f"The children are taken to travel with {'two adults' if are_two else 'one adult'}.")
    return 2 if are_two else 1


def _join_a_pair(sheet: Sheet, span: Span) -> bool:
    """ "Us and my mum", "our friend is joining us"."""
    return bool(
        sheet.before(span[0], r"(?:us|we)(?:,| and| plus| \+)|we are (?:\w+ing )+(?:with )?")
        or sheet.after(span[1], r"(?:\w+ ){0,3}(?:with|join\w*) us")
        or (sheet.within(span, "our") and not sheet.within((span[0] - 12, span[1] + 8), "me|i|myself"))
    )
