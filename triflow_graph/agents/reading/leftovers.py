"""What no rule acted on. A clause with any word of substance left in it is reported."""

import re

from triflow_graph.agents.reading.budget_scope import LEAVING_OUT
from triflow_graph.agents.reading.idle_talk import MAY_ASK, asks_for_nothing
from triflow_graph.agents.reading.kin import PARTNERS, PEOPLE
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import TAKEN, Sheet, Span
from triflow_graph.agents.reading.vocabulary import (
    CHATTER,
    COURTESIES,
    LEANING_WORDS,
    WISH_WORDS,
    is_everyday,
    is_filler,
)
from triflow_graph.domain.rules import GettingAround, HopLimit, Indoors, NoStairs, OwnBed, WalkLimit
from triflow_graph.text.currencies import SIGNS
from triflow_graph.text.lists import words

_KIN = PARTNERS | words("mom mum dad mother father girls boys grandma grandpa")
_MOST_LISTED = 20
_LONGEST_QUOTE = 160
_TOPICS = (
    r"house|rules?|rooms?|types?|cuisines?|food|dining|meals?|accommodation|lodging|transport\w*|dietary|diet"
    r"|other|specific"
    r"|particular|special|strong|real|local|travel|any|of|or|and|the|modes?|budget"
)
_NEEDS = r"preferences?|requirements?|restrictions?|constraints?|needs|requests?|limitations?|limits?|demands"
_INDIFFERENCE = (
    rf"(?:no|not have|without|not (?:have|got) any)(?: (?:{_TOPICS}),?){{0,8}} (?:{_NEEDS}"
    r"|house rules(?! (?:on|against)))"
    rf"(?: (?:about|on|for|regarding|as to|in terms of|when it comes to|concerning)(?: (?:{_TOPICS}),?){{1,14}})?"
    rf"|not (?:fussy|picky|fussed|bothered|mind|care)(?: about)?(?: (?:{_TOPICS}),?){{1,8}}(?= ?[.;!\n,]|\Z)"
    r"|not (?:fussy|picky|fussed)(?= ?[.;!\n,]|\Z)"
    r"|no (?:fixed |set |strict )?budget(?! (?:hotel|airline))|(?:money|budget|cost|price) (?:is )?(?:no object"
    r"|not (?:an issue|a problem|a concern)|unlimited|flexible)|unlimited budget"
)
_SMALL_TALK = (
    r"good (?:morning|afternoon|evening|day)|how are you(?: doing)?(?: today)?|hope (?:you are|this finds you"
    r"|all is) \w+(?: well)?"
    r"|thanks? (?:you )?(?:a (?:bunch|ton|lot)|1000000)|can not wait(?! to)|(?:exact )?dates do not matter|(?:pick"
    r"|choose) the (?:best )?dates|makes? sense|sir or madam|flexible on the (?:exact )?(?:days|dates)"
    r"|the only thing booked|to whom it may concern|you (?:can )?(?:pick|choose"
    r"|decide)|(?:pick|choose) for (?:us|me)"
    r"|(?:does not matter|not mind) which(?: \w+)?"
    r"|(?:his|her) \d+0th|no (?:other )?plans(?: yet| so far)|no (?:worries|rush|hurry)(?= ?[.!]|\Z)|no(?:body"
    r"| 1) else(?: is)?(?: coming| going)?|quick 1"
    r"|dates (?:are )?not important|dates hardly matter|not picked (?:the |any )?dates|never mind|open[- ]jaw"
    r"|the (?:classics|usual sights|big names|main sights)"
    r"|(?<=, )non-? ?negotiable(?= ?[.!]|\Z)|(?:start|begin) and (?:finish|end) there|in (?:the )?month of"
    r"|not sure (?:when(?: yet)?|yet)|(?:no|not have(?: any)?) (?:fixed |exact |set )?dates(?: yet)?"
    r"|never (?:seen|made it to)(?= [a-z]+)|1 (?:more|last) thing|(?:(?:my|our) )?1st (?:time|visit"
    r"|trip)(?! (?:slot|flying))|(?:have )?never been(?: before)?|(?:not (?:know|sure)"
    r"|no idea) (?:where to (?:start|begin)|what to (?:do|see|expect))|(?:my|our) \d+(?:st|nd|rd|th)"
    r"(?= (?:wedding )?(?:birthday|anniversary))"
    r"|if you do not mind|(?:kind|warm) regards(?![,!]?[ \n]-? ?[a-z]+\.?\s*\Z)"
    r"|looking forward to \w+|long time no see|have a (?:nice|great|good|lovely) day|sent from my \w+"
    r"|(?:on|in) hand|in (?:my|our) pockets?|all[- ]in(?:clusive)?(?= ?[,.;!\n]|\Z)|or (?:so|less)|give or take"
    r"|at some (?:point|stage)"
    r"|(?:my name is|name:) \w+(?: \w+(?= ?[,.\n]))?|(?:thanks|thank you|cheers|regards|best"
    r"|sincerely)[,!]?[ \n]-? ?(?P<signed>[a-z]+)\.?\s*\Z"
    r"|(?:(?:yours|kind|best|warm|many|with) )?(?:thanks|regards|wishes|sincerely|faithfully|cheers),?\n"
    r"[a-z]+\.?(?: [a-z]+){0,2}\s*\Z|\Adear (?:mr|ms|mrs|dr)\.? [a-z]+(?=,)"
)


# Made of words that are idle alone.
_TELLING = (
    r"(?:entire|whole|own|separate|single|double|same|another|other|different) (?:place|house|home|rooms?"
    r"|hotels?)|(?:to|for) ourselves"
    r"|(?:i|we) meant?|(?:more|better|other|rather) than|(?:some|any)(?:one|body) (?:else|is|will|with)"
    r"|with some(?:one|body)|plus (?:1|one)"
    r"|(?:bring|join|accompan|tak)\w+ (?:by )?(?:him|her|them|his|their|the (?:guys|gang|crew|lads|folks))"
    r"|(?:and|with) (?:him|her(?! [\w\0])|the (?:guys|gang|crew|lads))"
    r"|per (?:person|day|night|week)|(?:another|more|extra|other) (?:day|night|week|person|people|city)s?"
    r"|too (?:much|long|many|big|little)|plus an? (?:day|night)|(?:celebrat|host|entertain)\w* (?:at|in) (?:the|our)"
    r"|(?:lunch|dinner) with|at night|(?:day|month) 1st|adults[- ]only (?:hotel|resort|place)|(?:nice|good|best|great"
    r"|decent"
    r"|lovely) (?:hotel|room|restaurant)s?|is each|(?:next|this|last) (?:week|month)"
    r"|(?:move|bring|put) (?:\w+ ){0,2}(?:back|forward|up)|(?:some|any)(?:thing|where) else"
    r"|(?:1|an?|somewhere|something) fancy|(?:he|she|they) (?:is|are|will be) (?:coming|joining)"
)


_LEADS_IN = (
    r"(?:bowl|plate|cup|pot|glass|slice|piece|bite|portion|serving|basket|skewer|dose)s? of(?: [a-z]+)?"
    r"|(?:learn|soak up|absorb)(?: (?:about|some|more|a bit of|a little|the|local))*"
)
_A_MEASURE = r"\d[\d.]* ?(?:km|miles?|met(?:er|re)s|min(?:ute)?s|hours?|hrs)"
_ASKS_FOR_MORE = (
    r"(?<!minus )\d+(?! (?:weeks|months))|want\w*|need\w*|must|would|please|should|prefer\w*|allerg\w+|hope|like|love"
)
_MORE_THAN_A_REASON = r"no|not|never|as \w+ as|bring\w*|dogs?|cats?|pupp(?:y|ies)"
_CAUSES = (
    (
        r"knees?|hips?|ankle|cane|stick|walker|crutch\w*|tire[sd]|pregnant|arthritis|mobility|pram|stroller|pushchair"
        r"|operation|surgery|walking|rollator|frame|wheel ?chair|(?:six|seven|eigh|nine)ties|copd|stroke"
        r"|heart condition|leg",
        (WalkLimit, NoStairs, HopLimit, GettingAround),
    ),
    (
        r"rain\w*|pour\w*|snow\w*|storm\w*|weather|forecast|wet|cold|freezing|heat\w*|washout|pollen|hay fever",
        (Indoors,),
    ),
    (r"bed|sofa|couch|lives?|spare room", (OwnBed,)),
)
_TELLING_STEMS = (
    "entire whole own separate single double same another other different ourselves mean than some any plus bring join"
    " accompan tak him her guys gang crew lads per more extra too celebrat host entertain night 1st adults nice good"
    " best great decent lovely each next this last move put fancy coming lunch dinner"
)


def take_small_talk(sheet: Sheet) -> None:
    """Greetings, and statements that there is no preference."""
    sheet.take(*sheet.find(_INDIFFERENCE, "no without unlimited flexible"))
    for match in sheet.find(_SMALL_TALK):
        if (
            not match["signed"]
            or (sheet.is_capital(match.start("signed")) and match[0][:4] != "best")
            or ("\n" in match[0] and "," in match[0])
        ):
            sheet.take(match)


def take_what_was_acted_on(notes: Notes) -> None:
    """The other words of a statement that made a rule are spent too. But an unread measure is a second request."""
    sheet = notes.sheet
    measures = (sheet.left(span, _A_MEASURE) for span in notes.acted_on)
    notes.unmet += [measure.span() for measure in measures if measure]
    sheet.take(*notes.acted_on)


def list_leftovers(notes: Notes, chatter: list[Span] | None) -> list[str]:
    """Moves likings to the wishes, and returns the rest. `chatter` is as `asks_for_nothing` takes it."""
    sheet = notes.sheet
    clauses = {sheet.clause(span[0]): False for span in notes.unmet}
    for word in re.finditer(rf"\w+|[{SIGNS}%]", sheet.rest):
        stranded = word[0] in LEANING_WORDS and TAKEN not in sheet.rest[slice(*sheet.sentence(word.start()))]
        if stranded or not (is_filler(word[0]) or _is_idle(sheet, word, notes)):
            clause = sheet.clause(word.start())
            clauses[clause] = clauses.get(clause, False) or word[0] in WISH_WORDS
    for match in (*sheet.find(_TELLING, _TELLING_STEMS), *_unapplied_multipliers(notes)):
        if not _points_to_their_kin(notes, match):
            clauses.setdefault(sheet.clause(match.start()), False)
    unhandled = []
    for clause, wish in sorted(clauses.items())[: 5 * _MOST_LISTED]:
        unmet = [span for span in notes.unmet if clause[0] <= span[0] < clause[1]]
        if not unmet and _is_a_reason(notes, clause):
            continue
        span = _trimmed(notes, clause, unmet)
        if asks_for_nothing(notes, span, chatter):
            continue
        quote = sheet.quote(span)
        if wish and not unmet and not re.search(r"\d", sheet.rest[span[0] : span[1]]) and len(quote) <= _LONGEST_QUOTE:
            notes.add("wishes", quote, span)
        elif quote:
            unhandled.append(quote if len(quote) <= _LONGEST_QUOTE else quote[:_LONGEST_QUOTE] + "…")
    unhandled = list(dict.fromkeys(unhandled))
    if len(unhandled) > _MOST_LISTED:
        unhandled[_MOST_LISTED:] = ["(and more)"]
    return unhandled


def _points_to_their_kin(notes: Notes, match: re.Match[str]) -> bool:
    """The "take them" after "my parents", who are counted and are the only people named."""
    counted = notes.quotes.get("people", "").lower()
    if not (re.fullmatch(r"tak\w+ (?:him|her|them)", match[0]) and re.fullmatch(r"(?:my|our) \w+", counted)):
        return False
    return len({word for word in re.findall(r"\w+", notes.sheet.low) if word in PEOPLE}) == 1


def _is_a_reason(notes: Notes, clause: Span) -> bool:
    """Whether the clause only explains a rule beside it: "my knee is bad, so no stairs"."""
    sheet = notes.sheet
    if sheet.left(clause, _ASKS_FOR_MORE):
        return False
    kinds = {draft.kind for draft in notes.drafts}
    if any(sheet.within(clause, cause) and not kinds.isdisjoint(rules) for cause, rules in _CAUSES):
        return True
    if sheet.after(clause[0], r"because|as|since"):
        explained = sheet.clause(clause[0] - 2)
    elif sheet.after(min(clause[1], len(sheet.low)), r"(?:and )?so"):
        explained = sheet.clause(clause[1] + 2)
    else:
        return False
    rules = (draft.span for draft in notes.drafts if draft.span not in notes.unmet)
    has_a_rule = any(start < explained[1] and explained[0] < end for start, end in rules)
    has_a_field = _was_read(notes, explained) and not sheet.within(clause, rf"{MAY_ASK}|{_MORE_THAN_A_REASON}")
    return explained != clause and (has_a_rule or has_a_field)


def _unapplied_multipliers(notes: Notes) -> list[re.Match[str]]:
    """An "each" that no rule used, beside the budget or the party, means that the figure is probably wrong."""
    sheet = notes.sheet
    figures = [notes.quotes[name] for name in ("budget", "people", "children") if name in notes.quotes]
    return [
        match
        for match in sheet.find(r"each(?! (?:city|stop|place|meal|other|of the cities))", "each")
        if any(figure in (near := sheet.quote(sheet.clause(match.start()))) or near in figure for figure in figures)
    ]


def _is_idle(sheet: Sheet, word: re.Match[str], notes: Notes) -> bool:
    """A word that has substance elsewhere, but not here."""
    text, start, end = word[0], *word.span()
    young, counted = "children" in notes.values.get("house_rules", ()), "people" in notes.values
    if text in CHATTER:
        return True
    if _only_serves_up(sheet, word):
        return True
    if text == "1":
        return sheet.quote(word.span()).lower() == "one" and not sheet.after(end, r"-?way|more|less|fewer|extra")
    if text == "2":
        return (
            (sheet.is_taken(start - 2) or bool(sheet.before(start, r"go\w*|head\w*|trip")))
            and sheet.is_taken(end + 1)
            and bool(sheet.after(end, "[a-z]+"))
        )
    if text == "not":
        return bool(sheet.before(start, "why")) or (
            bool(sheet.after(end, r"\w+ (?:them|it|those|any)(?= ?[.,;!]|\Z)"))
            and TAKEN in sheet.rest[slice(*sheet.sentence(start))]
        )
    if (
        sheet.before(start, r"(?:could|can|would|will) you(?: please| kindly)?")
        and text.isalpha()
        and not sheet.is_capital(start)
        and not is_everyday(text)
    ):
        return True
    if text in ("age", "old", "years", "young", "younger", "kids", "children", "areas"):
        return TAKEN in sheet.rest[slice(*sheet.sentence(start))] and (text not in ("kids", "children") or young)
    if text in ("friends", "students") and sheet.before(start, r"(?:group|party) of(?: \d+)?"):
        return counted
    if text in PEOPLE and counted and _only_names_one_of_the_party(sheet, word.span()):
        return True
    if text in _KIN:
        return (
            counted
            and bool(
                sheet.after(
                    end, r"(?:uses?|an?|is|has|needs?|likes?|loves?|wants?|does|can|trip|weekend|getaway|'? ?trip)"
                )
            )
            and not sheet.after(end, r"(?:is|will be) (?:coming|joining)|wants? to (?:come|join)")
        )
    if text == "family":
        return not sheet.after(end, r"-?(?:friendly|run|room)")
    if text == "drink":
        return sheet.is_taken(end + 1)
    if text in ("weekend", "add", "instead"):
        return TAKEN in sheet.rest[slice(*sheet.clause(start))]
    return (
        sheet.is_capital(start)
        and bool(sheet.before(start, rf"(?:{'|'.join(sorted(COURTESIES))}|i am|this is),?"))
        and bool(sheet.after(end, r"[,.!\n]|\Z|and|here"))
        and text not in WISH_WORDS
        and not text.isdigit()
        and not sheet.before(start, "please,?|morning,?|afternoon,?|evening,?")
    )


def _only_serves_up(sheet: Sheet, word: re.Match[str]) -> bool:
    """The lead-in to a dish or a theme that was read: "a bowl of", "learn some"."""
    lead = sheet.after(word.start(), _LEADS_IN) or sheet.before(word.end(), rf"(?:{_LEADS_IN}) [a-z]+")
    return bool(lead and TAKEN in sheet.rest[word.end() : lead.end() + 2])


def _only_names_one_of_the_party(sheet: Sheet, noun: Span) -> bool:
    """The noun after an age that was read: "my 2yo daughter"."""
    return sheet.is_taken(noun[0] - 2) and bool(sheet.before(noun[0], r"olds?|\d+ ?yo"))


def _trimmed(notes: Notes, clause: Span, unmet: list[Span]) -> Span:
    """The clause, less the parts at either end that were read and that a conjunction sets apart."""
    sheet = notes.sheet
    start, end = clause[0], min(clause[1], len(sheet.low))
    left = [match.span() for match in re.compile(r"\w+").finditer(sheet.rest, start, end) if not is_filler(match[0])]
    if not (left := [*left, *unmet]):
        return start, end
    first, last = min(left)[0], max(stop for _, stop in left)
    for joint in re.compile(r"\b(?:and|but|so|with)\b ").finditer(sheet.rest, start, end):
        if joint.end() <= first and (joint.start() - start < 2 or TAKEN in sheet.rest[start : joint.start()]):
            start = joint.end()
        elif joint.start() >= last and TAKEN in sheet.rest[joint.end() : end]:
            end = joint.start()
            break
    span = start, max(end, last)
    if unmet and not sheet.after(min(unmet)[0], LEAVING_OUT):
        first = span[0]  # what leads up to a figure says what it is
    return _without_what_was_read(notes, span, (first, last))


def _without_what_was_read(notes: Notes, span: Span, unread: Span) -> Span:
    """Less each end that holds the trip's dates, places or rules, as those were acted on."""
    sheet, (start, end) = notes.sheet, span
    lead = start, max(start, sheet.rest.rfind(TAKEN, start, unread[0]) + 1)
    if (
        sheet.low[lead[1] : lead[1] + 1] != "-"
        and _was_read(notes, lead)
        and not sheet.within(lead, r"no|not|never|nothing|without")
    ):
        start = lead[1]
    if sheet.before(start, "and") and (speaker := sheet.after(start, "i(?= are)")):
        start = speaker.end() + 1  # the end of "my wife and I"
    tail = sheet.rest.find(TAKEN, unread[1], end), end
    if tail[0] >= 0 and _was_read(notes, tail):
        dangling = sheet.before(tail[0], r"(?:(?:in|into|on|at|to|from|for|of|the|and|with|a|when|we|are|is) ?)+")
        if not sheet.before(tail[0], "n?or"):
            end = max(dangling.start(), unread[1]) if dangling else tail[0]
    return start, end


def _was_read(notes: Notes, span: Span) -> bool:
    if any(start < span[1] and span[0] < end for start, end in (draft.span for draft in notes.drafts)):
        return True
    words = notes.sheet.quote(span)
    return any(quote in words for quotes in notes.quotes.values() for quote in quotes.split("; "))
