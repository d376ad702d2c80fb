"""The people whom a text names as coming: "my wife", "two adults", "our kids (4 and 7)"."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace

from triflow_graph.agents.reading.cues import GOES_TOO, NEEDS
from triflow_graph.agents.reading.kin import ADULT_AGE, ELDERS, NOUN_OF, PAIRS, PARENTS, PARTNERS
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.noun_phrases import (
    AS_A_TRAVELLER,
    BESIDES_SPEAKER,
    Group,
    NounPhrase,
    follows_speaker,
)
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.stance import Stances
from triflow_graph.agents.reading.vocabulary import is_everyday
from triflow_graph.domain.rules import Event, OwnBed
from triflow_graph.text.lists import table, words

_THINGS = words(
    "dinners beers transfers strollers apartments events monuments kilometers meters floors centers visitors"
    " smokers stopovers layovers tents"
)
_ANY_CHILD = ("child", "kid", "baby", "toddler")
_OLDEST_TODDLER = 3
_AN_ADULT_S_AGE = r"(?:\(|, |- )(?:aged? |who is |s?he is )?[2-9]\d(?: years old)?(?= ?[,;)]| and | with | - )"
_SAME_PERSON = table("kid: child; mother: mum, mom; father: dad; grandmother: grandma, granny; grandfather: grandpa")
_PLAYMATES = words("friend buddy pal mate bestie classmate teammate")
_PRONOUNS = table("his: son, boy, grandson, nephew; her: daughter, girl, granddaughter, niece")
_QUALIFIES_ANOTHER = (
    r"(?:-|' )?(?:friendly|only|menu|club|discount|seat|trip|weekend|getaway)|(?:sons?|daughters?|girls?|boys?|kids?"
    r"|children|friends?|brothers?|sisters?)"
)
_MET_THERE = (
    r"mov\w+ (?:back )?in with|liv(?:e|ing) with|help\w*|just had|(?:are|am|be) at"
    r"|(?:is|are|am) (?:having|expecting)|through|via|thanks to|friend of"
    r"|(?:catch\w* up|breakfast|brunch|lunch|dinner|coffee|drinks?|meeting|call|reconnect\w*|hang\w* out) with"
    r"|(?:drop|call|pop|look)\w* (?:in on|on)|look\w* up|(?:collect|fetch|pick\w* up|drop\w* off)\w*|(?:present|gift"
    r"|souvenir|shopping|something)s? for"
    r"|visit\w*|see(?:ing)?|meet\w*(?: up)?(?: with)?|(?:stay\w*)(?: on)? (?:with|at)|host\w*|invit\w+"
    r"|(?:recommended|suggested) by|from|(?:memory|honou?r) of|near(?:er)?|closer to|(?:car|it|things) to"
    r"|leav\w+ (?:the|my|our) (?:car|van|keys|dogs?|cats?)(?: there)? with"
    r"|(?:suitable|good|great|fun|safe|ok) (?:for|with)|allows?|permits?"
)
_STAYS_PUT = (
    r"(?:are|will be) (?:staying )?(?:with|at) (?:their|the|my|our)|is (?:at|in) (?:university|college) in"
    r"|,? ?(?:but (?:they|he|she)|who) (?:is|are|will be) (?:staying )?(?:at|with) (?:their|her|his)"
    r"|,? ?who (?:is )?from \w+,|,? ?who (?:is|are) staying (?:with|at)|(?:\w+ )?lives?|(?:who )?(?:lives?|studies"
    r"|works? (?:there|in|at)|moved"
    r"|is (?:studying|living|getting married)"
    r"|(?:ha(?:s|ve) )?(?:said|says|told|offered)"
    r"|wanted to (?:come|join)(?: us| me)?,? but|wants? me to (?:send|bring back|call)"
    r"|,? ?(?:but|though) (?:they|he|she) (?:all |both )?(?:lives?|(?:is|are) not coming)"
    r"|(?:was|were) (?:small|little|young|babies)"
    r"|(?:has|have) agreed to (?:take over|cover)"
    r"|(?:has|have) (?:just )?(?:started|got|taken) an? (?:new )?job"
    r"|thinks?|recommend\w*|suggested)|over"
    r"|(?:[,(] ?(?:but )?(?:he|she|they|who) )?(?:can not|could not|will not be able to) (?:come|make it)"
    r"|(?:can not|could not|will not be able to) (?:go|join|get (?:the )?time off)"
    r"|(?:has |have )?(?:dropped|pulled|backed) out|(?:is |will |will be )?(?:driv|giv|pick)\w* (?:me|us)(?: a lift)?"
    r" (?:back|home|up)|(?:is|will be) (?:collecting|fetching|meeting) (?:me|us)|starts at (?:the )?(?:university"
    r"|college)|gave (?:us|me)"
    r"|(?:and (?:\w+ ){1,3})?(?:visited|stayed|came) (?:us )?last"
    r"|(?:is|was) (?:due|born)(?!.*(?:tak|bring)ing (?:her|him))"
    r"|(?:starts|is starting|begins) (?:\w+ ){1,4}next year"
    r"|(?:have|has) (?:all )?(?:left home|moved out|flown)"
    r"|(?:\([^()]{1,20}\) )?(?:is|are|will be) (?:away|off (?:at|on|to)|at (?:\w+ )?(?:camp|school)|on a school)"
    r"|(?:in (?:\w+ ){1,2})?(?:(?:will|may|might|can|to)(?: be)? )?(?:drop|stop|come|pop)\w* (?:by|over|round|in)"
)
_THEIR_OCCASION = (
    r"(?:\w+ )?(?:wedding|graduation|recital|concert|show|play|match|game|exams?|funeral|christening|flat|place|house"
    r"|apartment|boat|car|van|advice|recommendation)"
)
_A_HOME = r"(?:' )?(?:house|flat|place|garden|apartment|cabin|cottage|sofa|couch|spare room)"
_AN_APPOSITION = r", (?:who [\w ]{1,40}|(?:aged? )?\d\d?(?:(?:,| and) \d\d?)*),"
_SAID_TO_BE_GROWN = r"and (?:i|me),? \(?s?he is (?:1[89]|[2-6]\d)"
_ALL_ALIKE = r"(?:(?<=, )|(?<=\())(?:both|all) (?:students|seniors|adults|grown-?ups)"
_AGED = (
    r"(?:(?:our |my )?(?P<n>\d) )?(?:an? |our |my )?(?P<ages>\d\d?(?:-? ?(?:,|and) (?:an? )?\d\d?)*)[- ]?"
    r"(?:(?P<unit>year|month)s?[- ]olds?|yos?|y/o)"
)
_A_PARENT_OF = (
    r"(?:dad|father|mum|mom|mother|parents?) (?:of|to) (?P<n>\d)(?: here)?(?: \((?:aged? |ages )?|,? (?:aged|ages) )"
    r"(?P<ages>\d\d?(?:(?:,| and) \d\d?)*)"
)
_THEY_COME = r"(?:tak(?:e|ing)|bring(?:ing)?|show|with) them|family|all of us"
_BY_RANK = (
    r"(?:(?<=and )|(?<=with )|(?<=plus )|(?<=, ))(?:our|my) (?:youngest|eldest|oldest),? \(?"
    r"(?:(?:who )?is |aged )?(\d|1[0-7])"
)
_NAMES = r"(?P<names>[a-z]+(?:, [a-z]+){0,8}(?:,? and [a-z]+)?)"
_PLUS_SOME = (
    r"(?:me|myself|my|with an?|and an?) ?(?:plus|\+|and) ?-?(\d\d?)(?: (?:more|others?))?"
    r"(?= ?[,.;!)\n\0]|\Z| (?:from|to|in|on|for|going))"
)
_COUNTED_TRADE = (
    r"(\d\d?) (?:(?!of |for |and |days? |nights? )[a-z]+ )?([a-z]{2,}(?:ers|ors|ists|ees|ians"
    r"|mates|ents)|nurses|bros|staff|crew|delegates|execs|executives)"
)


def find_others(sheet: Sheet) -> list[Group]:
    """People who come on top of the speaker, and so are no total: "with three people"."""
    beside_speaker = r"(?:me|myself|i) ?(?:and|plus|\+)|(?:traveling|going|be|am) with|bringing|taking|joined by"
    others = [
        Group("companion", int(match[1]), match.span())
        for match in sheet.find(r"(\d\d?) (other |more )?(?:people|person)", "people person")
        if match[2] or sheet.before(match.start(), beside_speaker) or sheet.take_after(match.end(), BESIDES_SPEAKER)
    ]
    sheet.take(*(group.span for group in others))
    return others


def find_groups(notes: Notes, others: list[Group], places: Container[str]) -> list[Group]:
    """Everyone who is named, once each and in the order of the text."""
    groups, stances = list(others), Stances(notes.sheet)
    left_out: Span | None = None  # in "visiting my mum and dad", he comes no more than she does
    for phrase, span in list(notes.sheet.phrases(NOUN_OF)):
        goes_with_the_last = left_out and notes.sheet.joins(left_out[1], span[0], "and(?: his| her)?")
        group = None if goes_with_the_last else _by_noun(notes, stances, phrase, span, first=not groups)
        left_out = span if not group and notes.sheet.before(span[0], "my|our") else None
        if group:
            if groups and group.count is None and group.noun in PARTNERS:  # "three friends and their wives"
                group = replace(group, count=groups[-1].count)
            groups.append(group)
            notes.sheet.take(group.span, notes.sheet.before(group.span[0], r"(?:my|our|the) (?:child|son|daughter)"))
            if group.count == 1 and not (group.child or group.headcount):
                notes.sheet.take_after(group.span[1], _AN_ADULT_S_AGE)
            if need := notes.sheet.within(group.span, NEEDS):  # "my wheelchair-using dad"
                notes.sheet.release(need.span())
    if any(group.headcount or group.noun in PAIRS for group in groups):
        groups = [group for group in groups if not group.in_passing]
    groups += _by_age(notes.sheet, groups)
    groups += _by_their_parent(notes.sheet, groups)
    groups += _by_name(notes.sheet, places)
    groups.sort(key=lambda group: group.span)
    return _without_repeats(notes, [_as_a_playmate(notes.sheet, group, groups) for group in groups])


def _as_a_playmate(sheet: Sheet, friend: Group, groups: list[Group]) -> Group:
    """In "our son and his friend", the friend is a child of about his age."""
    owner = next((group for group in reversed(groups) if group.span < friend.span), None)
    if friend.noun not in _PLAYMATES or not owner or not owner.child:
        return friend
    if not owner.ages and owner is groups[0] and sheet.within(owner.span, "my (?:son|daughter)"):
        return friend  # both may be grown up
    pronoun = _PRONOUNS.get(owner.noun, "his|her|their")
    is_theirs = sheet.within(friend.span, pronoun) or sheet.after(friend.span[1], rf"of (?:{pronoun})s?")
    is_theirs = is_theirs or sheet.before(friend.span[0], rf"(?:{owner.noun}|brings?|bringing)(?: best| school)?")
    return replace(friend, child=True, ages=owner.ages[:1]) if is_theirs else friend


def _by_noun(notes: Notes, stances: Stances, phrase: str, span: Span, *, first: bool) -> Group | None:
    """ "My wife", "two adults", "our kids (4 and 7)". None if the noun names nobody who travels."""
    sheet, noun = notes.sheet, NOUN_OF[phrase]
    plural = phrase != noun.replace("-", " ") and not phrase.endswith(("half", "1", "other"))
    if (
        sheet.is_taken(span[0])
        or (noun in ("other", "couple") and not plural)
        or sheet.after(span[1], _QUALIFIES_ANOTHER)
        or (sheet.before(span[0], "the") and sheet.after(span[1], "|".join(sorted(PARENTS))))  # "the child's father"
        or (phrase == "twin" and not sheet.before(span[0], "my|her|his"))  # a room or a bed
    ):
        return None
    if phrase in ELDERS and not _counts_elders(sheet, span):
        return None
    if noun in PARENTS and (single := sheet.before(span[0], "single|solo|lone")):
        return Group("adult", 1, (single.start(), span[1]), headcount=True)
    said = NounPhrase(sheet, noun, span, plural=plural)
    if not said.names_somebody() or not _travels(notes, stances, (said.begins, said.end), surely=said.surely_comes()):
        return None
    said.read_ages()
    group = said.as_group(first=first)
    return replace(group, child=False) if group.child and sheet.take_after(said.end, _SAID_TO_BE_GROWN) else group


def _counts_elders(sheet: Sheet, span: Span) -> bool:
    """ "One elderly" does, but in "two elderly aunts" the next noun is the one to count."""
    following = sheet.after(span[1], r"[a-z-]+")
    is_a_trait = (following and not is_everyday(following[0].strip())) or sheet.after(span[1], "|".join(NOUN_OF))
    return bool(sheet.before(span[0], r"\d\d?|an?")) and not is_a_trait


def _travels(notes: Notes, stances: Stances, span: Span, *, surely: bool) -> bool:
    """`surely` marks those whom a request seldom mentions unless they come, such as a partner."""
    sheet, (start, end) = notes.sheet, span
    if _is_no_further_person(sheet, span) or _is_a_host_or_a_client(notes, span) or _is_only_spoken_of(sheet, span):
        return False
    if _has_affairs_of_their_own(sheet, span, surely=surely):
        return False
    stance = "refuse" if sheet.take_before(start, "leaving|leave") else stances.of(span)
    if stance == "unclear" and sheet.before(start, "looking after") and sheet.anywhere("(?:take|taking) them"):
        return True
    if stance == "unclear":
        notes.cannot_use(span)
    elif stance == "refuse":
        sheet.take(span, sheet.after(end, r"(?:at )?home|behind|with (?:\w+ )?\w+"))
    return stance in ("want", "either")


def _is_no_further_person(sheet: Sheet, span: Span) -> bool:
    """The words describe somebody who is counted already."""
    start = span[0]
    if sheet.before(start, r"i am(?: (?!with|and|bring|tak|\w+ing)\w+){0,2}") and not sheet.after(start, "my|our|\\d"):
        return True  # "I am a student" is the speaker
    if sheet.before(start, r", (?:both|all)") or sheet.after(start, _ALL_ALIKE):
        return True  # says what those before it are
    long_ago = sheet.before(start, r"(?<!well )as|when (?:i|we) (?:was|were)")
    return bool(long_ago and sheet.within(span, r"an? \w+|kids|children"))  # the speaker, then


def _is_a_host_or_a_client(notes: Notes, span: Span) -> bool:
    """Or one of a larger family, which does not come."""
    sheet, start = notes.sheet, span[0]
    if sheet.before(start, "(?:are|am) with") and sheet.within(sheet.sentence(start), r"(?:sleep|stay)\w* there"):
        return True  # their hosts
    if _is_a_host(notes, span) or (sheet.before(start, "(?:1|youngest|eldest) of") and sheet.after(start, r"\d+")):
        return True
    return bool(sheet.before(start, "for") and sheet.after(start, "the clients?"))


def _is_only_spoken_of(sheet: Sheet, span: Span) -> bool:
    """Somebody who lives elsewhere, is not yet born or is no person."""
    start, end = span
    if sheet.before(start, "have|got") and sheet.within(span, "grown|adult") and sheet.after(end, "who|[,.]"):
        return True  # "we have three grown-up children"
    if sheet.before(start, r"(?:my|our) (?:late|ex|former)-?"):
        return True
    if sheet.before(start, _MET_THERE) or sheet.after(end, _STAYS_PUT):
        return True
    if (apposition := sheet.after(end, _AN_APPOSITION)) and sheet.after(apposition.end(), _STAYS_PUT):
        return True  # "the kids, 19 and 22, have left home"
    if sheet.before(start, "in|at") and sheet.after(end, _A_HOME):
        return True  # "in her parents garden"
    if (
        sheet.before(start, "has|had|having")
        and sheet.within(span, "the baby")
        and sheet.before(start, r"(?:after|when|once|before) \w+ \w+")
    ):
        return True  # not yet born
    if sheet.within(span, "good (?:boy|girl)|the old (?:boy|girl|lady)"):
        return True  # a dog or a car
    return bool(sheet.before(start, "have|has|got") and sheet.after(end, "there|due"))


def _has_affairs_of_their_own(sheet: Sheet, span: Span, *, surely: bool) -> bool:
    """The occasion is theirs, or they are busy meanwhile."""
    start, end = span
    is_a_possessive = sheet.quote(span).endswith(("'s", "’s"))
    is_a_possessive |= bool(sheet.after(end, "'") and not sheet.anywhere(r"\d of them"))
    if is_a_possessive and sheet.after(end, rf"(?:' )?{_THEIR_OCCASION}"):
        return True
    if not surely and ((is_a_possessive and _is_their_day(sheet, span)) or _has_own_business(sheet, start, end)):
        return True
    if sheet.before(start, r"while(?: his| her| their)?") and (
        sheet.after(end, r"(?:is|are) in \w+")
        or sheet.within(span, r"(?:his|her|their) (?:parents|mum|mom|dad|mother|father)")
    ):
        return True  # "while his parents move house"
    # The parent of the grandchildren who are being minded.
    return bool(sheet.before(start, "while") and sheet.within(span, "son|daughter") and sheet.anywhere(r"grand\w+"))


def _is_a_host(notes: Notes, span: Span) -> bool:
    """The one who lends the bed or performs at the event, or whom the children are left with."""
    sheet = notes.sheet
    if sheet.before(span[0], r"(?:they|he|she) (?:is|are|will be)(?: staying)? (?:at|with)"):
        return sheet.quote(span).lower().startswith(("their", "her", "his"))
    kinds = {draft.kind for draft in notes.drafts if draft.span[0] == span[0]}
    if OwnBed in kinds:
        return not sheet.after(span[1], "and")
    return Event in kinds and bool(sheet.after(span[1], r"is (?:in|playing|singing|dancing|performing)|plays|performs"))


def _is_their_day(sheet: Sheet, span: Span) -> bool:
    """A friend's birthday is a reason to go. "Her" later on says that the one whose day it is comes along."""
    is_listed_later = sheet.within((span[1], len(sheet.low)), r"me, (?:her|him)|(?:her|him)(?:, [\w ,]+)? and (?:me|i)")
    return bool(sheet.after(span[1], r"birthday|party|\d+th")) and not is_listed_later


def _by_their_parent(sheet: Sheet, known: list[Group]) -> list[Group]:
    """The children of a "dad of three (2, 5 and 9)", where no noun names them."""
    match = next(sheet.find(_A_PARENT_OF, "dad father mum mom mother parent"), None)
    if not match or any(group.child for group in known) or not sheet.anywhere(_THEY_COME):
        return []
    ages = tuple(int(age) for age in re.findall(r"\d+", match["ages"]))
    if max(ages) >= ADULT_AGE:
        return []
    sheet.take(match)
    return [Group("child", int(match["n"]), match.span(), child=True, ages=ages)]


def _by_age(sheet: Sheet, known: list[Group]) -> list[Group]:
    """ "A 7-year-old". One who only gives the age of children already counted has a count of 0."""
    groups = []
    counted = any(group.child and not group.ages and (group.count or 0) > 1 for group in known)
    is_one_unaged = any(group.child and not group.ages and group.count == 1 for group in known)
    for match in sheet.find(_AGED, "year month y 1 2 3 4 5 6 7 8 9"):
        if sheet.after(match.end(), "in my class"):
            continue  # a teacher's pupils
        ages = tuple(int(age) // (12 if match["unit"] == "month" else 1) for age in re.findall(r"\d+", match["ages"]))
        if min(ages) < ADULT_AGE and not sheet.before(match.start(), r"(?:good|suitable|great|fun) (?:for|with)"):
            is_known = counted or (is_one_unaged and sheet.before(match.start(), "(?:he|she) (?:is|will be)"))
            is_known = is_known or (max(ages) <= _OLDEST_TODDLER and _follows_a_toddler(sheet, match.start(), known))
            groups.append(Group("age", 0 if is_known else int(match["n"] or len(ages)), match.span(), True, ages))
            sheet.take(match)
    return groups


def _follows_a_toddler(sheet: Sheet, at: int, known: list[Group]) -> bool:
    """In "A trip with a toddler? Me and our two-year-old", the age is that toddler's."""
    unaged = (group for group in known if group.noun in ("toddler", "baby") and not group.ages)
    return any(group.span[1] <= sheet.sentence(at)[0] for group in unaged)


def _by_name(sheet: Sheet, places: Container[str]) -> list[Group]:
    """Companions with no noun: "me, Anna and Joe", "myself plus one", "another couple"."""
    groups = [*_by_title(sheet), *_by_first_name(sheet, places), *_by_trade(sheet)]
    groups += [Group("companion", int(match[1]), match.span()) for match in sheet.find(_PLUS_SOME, "me my plus")]
    for match in sheet.find(_BY_RANK, "young eld old"):
        groups.append(Group("kid", 1, match.span(), True, (int(match[1]),)))
    for match in sheet.find(
        r"(?:my|our) (\d),? (?:\(|aged |who (?:are|will be) )(\d\d?(?:(?:,| and) \d\d?)+)", "my our"
    ):
        groups.append(Group("kid", int(match[1]), match.span(), True, tuple(map(int, re.findall(r"\d+", match[2])))))
    groups += [Group("adult", int(m[1]), m.span(), headcount=True) for m in sheet.find(r"x(\d\d?) adults?", "adult")]
    groups += [
        Group("mum", 1, m.span()) for m in sheet.find(r"m[ou]m(?= \0)", "mum mom") if sheet.after(m.end(), "dad")
    ]
    groups += [Group("pair", 2, m.span()) for m in sheet.find(r"(?:another|1 other|1 more) couple(?! of)", "couple")]
    sheet.take(*(group.span for group in groups))
    return groups


def _by_title(sheet: Sheet) -> Iterator[Group]:
    """ "For Mr Ito and Dr Ruiz" names the whole party."""
    titled = r"(?:mr|ms|mrs|miss|dr|prof|professor)\.? [a-z]+"
    for match in sheet.find(rf"(?<=for ){titled}(?:(?:,| and|, and) {titled})*", "mr ms miss dr prof"):
        count = len(re.findall(rf"\b{titled}", match[0]))
        yield Group("titled", count, match.span(), headcount=not sheet.after(match.end(), "and (?:me|i|myself)"))


def _by_first_name(sheet: Sheet, places: Container[str]) -> Iterator[Group]:
    if sheet.text.isupper():
        return
    lead = r"(?:me|myself)(?:,| and| \+| plus)|(?:going|traveling|coming|away|trip) with"
    for match in (*sheet.find(rf"(?:{lead}) {_NAMES}", "me my with"), *_names_before_speaker(sheet)):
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
        is_subject = sheet.opens_sentence(match.start()) or sheet.before(match.start(), r"we are|for|and|with|[,:(]")
        if sheet.before(match.start(), r"(?:an?|the|our|my) (?:\w+ )?(?:club|choir|society|firm|company|team) with"):
            continue  # its size, and not the party's
        if is_subject and (match[2] == "members" or not is_everyday(match[2])) and match[2] not in _THINGS:
            yield Group(match[2], int(match[1]), match.span(), headcount=not follows_speaker(sheet, match.start()))


def _has_own_business(sheet: Sheet, start: int, end: int) -> bool:
    """ "My neighbour will feed the cat" names no companion."""
    brought = sheet.before(start, r"with|tak\w+|bring\w*|for|(?:me|myself|i|us|wife|husband|partner|,) and|plus|by")
    name = sheet.after(end, "[a-z]+") if sheet.is_capital(end + 1) else None
    end = name.end() if name else end
    more = sheet.after(end, r"and (?:his|her) (?:wife|husband|partner)|in [a-z]+|, who [\w ]{1,40},")
    end = more.end() if more else end
    acts = sheet.after(
        end,
        r"(?:(?:finally|recently|kindly) )?"
        r"(?:is|are|was|were|will|would|can|could|has|have|had|does|did|gave|got|spent|went|bought|paid|sent|lent"
        r"|made|took|left|won|sold|found|kept|wrote|put|came|grew|just had"
        r"|\w+s|\w+ed)",
    )
    is_taken_along = sheet.within(
        (end, sheet.sentence(sheet.sentence(end)[1])[1]),
        r"(?:tak|bring|show|whisk|treat|surpris|drag)(?:e|ing)? (?:them|him|her)",
    )
    return bool(
        acts
        and not (brought or is_taken_along)
        and not sheet.after(
            end,
            r"(?:\w+ ){1,4}(?:com(?:e|es|ing)|join\w*|tag\w*|along|too(?! \w)|traveling|with (?:me|us)"
            r"|going(?! on about| through| too \w))"
            rf"|{GOES_TOO}|(?:comes|joins)|(?:is|are) (?:treating|taking) (?:us|me)",
        )
    )


def _recounts(notes: Notes, earlier: Group, later: Group) -> bool:
    if not later.count:
        return False
    return not earlier.count or (later.count != earlier.count and notes.corrects(earlier.span, later.span))


def _is_named_again(sheet: Sheet, child: Group, known: Iterable[Group]) -> bool:
    """After "one child of five", "the child" and "our son" are that one."""
    is_definite = sheet.after(child.span[0], "the|our|my")
    earlier = [group for group in known if group.child and group.count != 0]
    if earlier and sheet.within(child.span, "a little 1"):
        return sheet.sentence(earlier[-1].span[0]) != sheet.sentence(child.span[0])
    is_any_child = child.noun in _ANY_CHILD or any(group.noun in (*_ANY_CHILD, "age") for group in earlier)
    return bool(is_definite and earlier and is_any_child and not _is_one_more(sheet, earlier[-1], child))


def _is_one_more(sheet: Sheet, earlier: Group, child: Group) -> bool:
    """Whether the child goes on the list that has the earlier one, and does not come up in a later remark."""
    if sheet.sentence(earlier.span[0]) != sheet.sentence(child.span[0]):
        return False
    is_younger = child.noun in ("baby", "toddler") and min(earlier.ages, default=0) > _OLDEST_TODDLER
    is_remarked_on = sheet.after(child.span[1], AS_A_TRAVELLER) or sheet.before(child.span[0], "for|take|show|keep")
    is_next = sheet.joins(earlier.span[1], child.span[0], r",? ?(?:and|plus|\+|with)")
    return is_younger or is_next or not is_remarked_on


def _without_repeats(notes: Notes, groups: list[Group]) -> list[Group]:
    """ "My wife" is one person however often she is mentioned."""
    kept: dict[tuple[str, tuple[int, ...]], Group] = {}
    for group in groups:
        noun = _SAME_PERSON.get(group.noun, group.noun)
        key = noun, group.ages if group.count == 1 or noun == "age" else ()
        earlier = kept.get(key)
        if group.child and group.count == 1 and not group.ages and _is_named_again(notes.sheet, group, kept.values()):
            continue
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
