"""Finds what is not about this trip: the past, other people's lives and the traveller's own affairs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from triflow_graph.agents.reading.absentees import find_absentees
from triflow_graph.agents.reading.cues import NEEDS, NOT_THERE, ORIGIN_CUE
from triflow_graph.agents.reading.homes import is_where_they_live
from triflow_graph.agents.reading.kin import HOST
from triflow_graph.agents.reading.life_story import SURE, find_life_story
from triflow_graph.agents.reading.referents import referents_in
from triflow_graph.agents.reading.remarks import is_no_aside, remark_beside
from triflow_graph.agents.reading.sheet import TAKEN, Sheet, Span
from triflow_graph.agents.reading.vocabulary import is_everyday
from triflow_graph.text.calendar import MONTH

_ADVERBS = r"(?: (?:just|both|all|only|once|recently|finally|really|actually|also|even|1st))*"
_PLANNING = (
    r"think\w*|hop\w+|wonder\w*|plan\w*|look\w*|want\w*|meaning|dream\w*|sav\w+|going to|meant|supposed|told|asked"
    r"|invited|given|offered|consider\w+|aim\w*|try\w+|dying|itching|longing|able|ahead|not|originally|initially|after"
    r"|to be|vegan|vegetarian|gluten|diagnosed|advised|promis\w+|keen|due|a look|off the|the liberty|stuck"
)
_PAST = (
    rf"(?:i|we|he|she|they){_ADVERBS} (?:was|were|went|spent|visited|did|lived|studied|worked|stayed|flew|drove|saw"
    r"|used to (?:live|work|study)|loved|enjoyed|grew up|met|got (?:back|married|engaged)|came back|returned|toured"
    r"|traveled|retired|finished|(?:took|dragged|marched) (?:me|us))"
    rf"(?! (?:{_PLANNING})\b)(?!(?<=were) \d)"
    rf"|(?:(?:i|we|he|she|they) |(?<![a-z] ))(?:have|has|had){_ADVERBS} (?:been|had(?= an? \w+ \d)|spent|lived"
    r"|done(?= [\w ]+ before)"
    r"|not had an? (?:vacation|holiday|break)|worked|visited|come back|got back|returned)"
    rf"(?!{_ADVERBS} (?:{_PLANNING}|to the|booked|cancell?ed|moved|set)\b)|(?:just |(?<![a-z] ))(?:got|came) back"
    r"|just back(?= from)|(?:my|our) \w+ (?:blew|splashed|wasted|squandered)"
)
_PAST_TIME = (
    r"(?<!the )(?<!will )(?<!to )(?<!should )last (?:year|time|month|week|summer|winter|spring|autumn|fall|christmas)"
    r"(?! (?:of|in) [a-z]{3}| \W?\d+\W*\Z)|(?:\w+ ){1,2}(?:days?|weeks?|months?|years?|summers?"
    r"|winters?) ago|when (?:i|we) (?:was|were)"
    r"|(?:my|our) (?:last|previous) (?:\w+ )?(?:trip|holiday|vacation|visit)"
    r"|after (?:an?|\d+) (?:\w+ )?(?:week|month|year|day)s? of"
    r"|(?:i|we) have not (?:seen|met|heard from) (?:him|her|them|each other) since"
)
_ANOTHER_TIME = (
    r"(?:next (?:year|time|summer|month)|later (?:this|in the) year|someday|1 day),? (?:i|we) (?:are|am|will|hope)"
    r"|(?:i|we) (?:might|may) (?:come|go) back(?= for an?| next| another| later)"
)
_GETTING_IN_TOUCH = (
    r"(?:call|ring|phone|text|e-?mail|contact|reach) (?:me|us)(?= (?:on|at|after|before|between|if|by|any\w*)\b)"
    r"|(?:reply|answer|(?:send|have|need) (?:me |us )?(?:it|the (?:plan|itinerary))) (?:by|before)"
)
_OTHER_PEOPLE = (
    "who grand friend sister brother cousin son daughter mum mom dad mother father parent"
    " aunt uncle colleague boss partner"
    " wife husband neighbo family laws relatives kids children lives send wants asked"
)
_PRAISES = (
    r"swears? by|raves? about|loves|adores|rates|reckons"
    r"|(?:keeps?|is always|will not stop) (?:going on|banging on|talking|raving|telling (?:me|us)) about"
)
_OTHERS_LIVES = (
    r"(?:who|grand\w+|friends?|sisters?|brothers?|cousins?|son|daughter|mum|mom|dad|mother|father|parents|aunt|uncle"
    r"|colleagues?|boss|coworkers?|mates?|neighbou?rs?|partner|wife|husband|family|in-laws|ex) (?P<fact>(?:(?:still "
    r"|now )?(?:lives?|works?|studies|moved)|is from|(?<=parents )are in|(?:is|are) (?:visiting|over) from \w+"
    r"|is based|is studying|is (?:at|in) (?:university|college|school)"
    r"|teaches)(?! t?here) ?(?:in|at|to|near)?"
    rf"|(?:in|from) \w+(?: \w+)? (?:said|says|told|recommend\w*|suggest\w*|thinks|{_PRAISES})|went|spent"
    r"|visited|paid"
    r"|did|studied|came from|was (?:born in|from)|grew up in)"
    r"|(?:is \d\d|he|she|is \w+) (?:and )?(?P<abode>lives in)"
    r"|(?:office|company|firm|employer|headquarters|hq|boss"
    r"|team) (?P<seat>in [a-z]+ (?:is sending|sends|wants|has asked))"
    r"|(?:have|got) (?:an? )?(?:friends?|family|relatives|sister|brother|cousins?) (?P<home>in)"
    r"|(?:kids|children) (?P<minded>(?:are|will be) (?:staying )?(?:with|at) (?:their|the|my|our)(?! (?:hotel|room)))"
)
_OWN_AFFAIRS = (
    r"(?:(?<!for )work|teach|train|(?<!will )(?<!it )(?<!should )(?<!which )run|commute"
    r"|study)\w* (?:\w+ ){0,2}\d+[- ](?:days?|nights?|hours?)|(?:am|are) turning \d+"
    r"|i am (?:an? )?[2-9]\d(?: ?[fm]| years old)?(?= ?[,.;]| and|\Z)"
    r"|(?:i|we) (?:earn|owe|speak|(?:run|own|manage) an?(?! (?:car|dog|cat|flat|apartment|place|cabin|condo))"
    r"|know(?! (?:it|that|what|this|we|i|the"
    r"|you)))|i work (?:as|at|for|in an?|on reception)(?! \d)|i (?:teach|study)(?! (?:from|until|on|at|\d))"
    r"|(?:my|our) (?:rent|salary|mortgage|lease|passport|visa|exams?|contract|course|job)"
    r"|since \d+ years(?= living)|(?:originally from|born (?:in|on)|born and raised in)"
)
_FIGURES_OF_SPEECH = (
    r"(?:snor|sleep|slept|eat|drink|driv|walk|swear|work)\w* like (?:an? [a-z]+|horses|pigs|birds|logs)|(?<=out )1 by 1"
)
_ADVICE_NOT_TAKEN = (
    rf"(?:my|our|his|her) {HOST} (?:keeps telling|tells|told|wants) (?:me|us) to (?:go to|visit|try)"
    r" \w+(?: \w+)? instead(?=,? but)"
)
_OF_A_JOB = r"for a living(?:, [^.;!?]*all day long)?|\d (?:days|nights) a week"
_ANOTHER_SUBJECT = (
    r"(?:my|our|the|his|her) (?:[a-z]+ )?(?P<noun>[a-z]+) (?:only )?(?:lasts|lasted|takes|took|expires|cost|costs"
    r"|was|(?:will|is going to) (?:take|last|cost))(?! until)"
)
_GOING_BACK = (
    r",? ?(?:(?:and|so|now) )*(?:(?:i|we) )?(?:am|are|want to|would like to) (?:finally )?(?:go(?:ing)? back|return\w*)"
    r"(?! to)"
)
_IS_WHY_THEY_GO = r"(?:job|course|term|contract|placement) (?:starts|begins) in"
_ASKS_WHERE = r"(?:any|some)?where|(?:which|what) (?:town|city)|destination"
# The setting in which a request is written, and what is told of a place only to say who has or has not been there.
_BESIDE_THE_POINT = (
    r"(?:typing|writing|posting|sending) this (?:on|from|in|at|during) (?:the|an?|my)"
    r"|(?:(?<=them )|(?<=it ))after \d+ (?:weeks|months|years) in"
    r"|while (?:they|he|she) (?:is|are) (?:off|away|traveling|on holiday) in"
    r"|(?:he|she|they) moved (?:there|here) from"
    r"|(?:my|our|an?) \w+, who [\w ]{1,60}, (?:recommended|suggested|told (?:me|us) about) (?:you|this)"
)
_COLON = re.compile(": ")
_BACK_TO_THE_TRIP = re.compile(
    r"\b(?:now|this (?:time|year)|(?:wants|needs) (?:me|us)|(?:(?:i|we) )?(?:really |just )?(?:want|would|need|hope"
    r"|fancy|plan)|(?:i|we) (?:wish|intend|aim|mean) to"
    r"|(?:i|we) (?:am|are|will|have(?! been)|can)|and (?:am|are|will|have(?! been)|can|thought|decided)|please"
    r"|let us|(?:and|but)(?= (?:i |we )?(?:have )?never been)|and already"
    r"|and (?:really )?must|and(?= (?:all|both|the)(?: \d)? of us))\b"
)
MAY_MATTER = (
    r"allerg\w+|surgery|operation|hip|knee|back pain|injur\w+|pregnan\w+|ill|sick|hospital|broke\w*|crutch\w*"
    rf"|{NEEDS}|too|passport|visa"
    r"|stroke|limp\w*|heart|asthma\w*|copd|diabet\w+|epipen|physician|ankle|cane|stick|frame|rollator"
)
_CALL = (
    r"(?:thinking (?:of|about) )?(?:visit|see|meet)\w*(?: up with)? (?:an?|my|our|some) (?:old )?(?:friends?|relatives)"
    rf"|visiting (?:an?|my|our) {HOST},? who (?:lives|studies|works) there"
)
# Who somebody is, which asks for nothing.
_STATION_IN_LIFE = (
    r"(?:(?<=i am )|(?<=is )|(?<=we are )|(?<=we are both ))(?:an? )?(?:retired |phd |medical )?"
    r"(?:student|teacher|nurse|doctor|engineer|lawyer|accountant|developer|consultant|pensioner|retiree|researcher"
    r"|freelancer)s?(?= ?[,.;)]| and)|(?:fe)?male traveler|half[- ]term"
    r"|(?:(?:she|he|who) )?is [2-9]\d(?= ?[,.;)]|\Z| and| but)"
)


@dataclass(frozen=True)
class Aside:
    """`idle` is set where it is only chatter, and so is not listed. `guessed` says that no pattern bears that out."""

    span: Span
    idle: bool
    guessed: bool = False


def find_asides(sheet: Sheet, cities: list[Span], *, is_change: bool) -> list[Aside]:
    """Takes their words, so that no date, length, sum or city is read from them. `cities` may be the trip's goals."""
    absent = () if is_change else find_absentees(sheet)
    asides, cues = [], sorted((*_cues(sheet), *((span, True, True) for span in absent)))
    story = [] if is_change else list(find_life_story(sheet, cities))
    for span, chance in story:
        is_borne_out = any(idle and span[0] <= cue[0] < span[1] for cue, idle, _ in cues)
        is_idle = (is_borne_out or chance >= SURE) and not sheet.within(span, MAY_MATTER)
        asides.append(Aside(span, is_idle, guessed=is_idle and not is_borne_out))
        sheet.take(span)
    for cue, idle, is_brief in cues:
        if sheet.is_taken(cue[0]) or sheet.within((cue[0], cue[1] + 9), "already"):
            continue  # "already seen" rules a sight out
        if sheet.within(sheet.clause(cue[0]), "budget") and not sheet.within(sheet.clause(cue[0]), "last|ago"):
            continue
        span = _extent(sheet, cue, is_brief=is_brief)
        asides.append(Aside(span, idle and not sheet.within(span, MAY_MATTER)))
        sheet.take(span)
    for aside in [aside for aside in asides if is_no_aside(sheet, aside.span)]:
        asides.remove(aside)
        sheet.release(aside.span)
    _release_what_is_needed(sheet, asides, cities)
    for call in sheet.find(_CALL, "visit see meet"):
        name = sheet.after(call.end(), r"[a-z]+(?= in | ?[,.])")
        is_a_name = name and sheet.is_capital(call.end() + 1) and sheet.within(call.span(), "friend")
        sheet.take(call, name if is_a_name else None)
    return asides


def _release_what_is_needed(sheet: Sheet, asides: list[Aside], cities: list[Span]) -> None:
    """What later words point back at is still read, as is a city that the trip goes back to or sets out from."""
    for start, end in (aside.span for aside in asides):
        for words in referents_in(sheet, (start, end)):
            sheet.release(words)
        for city in (at for at in cities if start <= at[0] < end):
            goes_back = sheet.after(end, _GOING_BACK) and not sheet.before(city[0], ORIGIN_CUE)
            is_an_outing = remark_beside(sheet, city[0], "day_trip") and city == cities[-1] != cities[0]
            is_the_goal = goes_back or _is_the_only_goal(sheet, city, cities)
            is_ruled_out = sheet.within((city[1], sheet.sentence(city[0])[1]), NOT_THERE)
            if is_the_goal or is_an_outing or is_ruled_out or is_where_they_live(sheet, city):
                sheet.release(city)


def _is_the_only_goal(sheet: Sheet, city: Span, cities: list[Span]) -> bool:
    """ "My course starts in Bonn soon", where the rest of the text only says where to set out from."""
    if not sheet.before(city[0], _IS_WHY_THEY_GO) or sheet.anywhere(_ASKS_WHERE):
        return False
    return all(other == city or sheet.before(other[0], ORIGIN_CUE) for other in cities)


def take_descriptions(sheet: Sheet) -> None:
    """The travellers' trades and ages, once the party has been read from them."""
    sheet.take(*sheet.find(_STATION_IN_LIFE, "is am are male female half"))


def _cues(sheet: Sheet) -> Iterator[tuple[Span, bool, bool]]:
    """Each with whether it is surely chatter, and whether it ends at the next "and"."""
    for match in (*sheet.find(_PAST_TIME, "last ago when previous after since"), *_past(sheet)):
        yield _from_its_verb(sheet, match), True, False
    for match in sheet.find(r"last night|yesterday|the other day", "night yesterday other"):
        if (span := _from_its_verb(sheet, match)) != match.span():
            yield span, True, True
    for match in sheet.find(_ANOTHER_TIME, "next later someday day might may"):
        if sheet.within((0, match.start()), rf"\d+(?:st|nd|rd|th)? (?:{MONTH})|(?:{MONTH}) \d+\w*"):
            yield match.span(), True, False  # this trip has its date already
    for match in sheet.find(
        _GETTING_IN_TOUCH, "call ring phone text mail email contact reach reply answer send plan itinerary"
    ):
        yield match.span(), True, False
    for match in sheet.find(
        r"(?:that|which|it|this) (?:is|can wait|will wait) (?:for )?(?:an?other|a (?:separate|different|later))"
        r" (?:trip|story|holiday|year|time)",
        "trip story holiday year time",
    ):
        for clause in {sheet.clause(sheet.sentence(match.start())[0]), sheet.clause(match.start())}:
            if clause[0]:
                yield (clause[0], clause[0]), True, False
    for match in sheet.find(_BESIDE_THE_POINT, "this after while moved who"):
        yield match.span(), True, True
    for match in sheet.find(_ADVICE_NOT_TAKEN, "instead"):
        yield match.span(), True, False
    for match in sheet.find(_FIGURES_OF_SPEECH, "snor sle eat drink driv walk swear work out"):
        yield match.span(), True, True
    for match in sheet.find(_OF_A_JOB, "living week"):
        if subject := sheet.within((sheet.clause(match.start())[0], match.start()), "i|we"):
            yield (subject.start(), match.end()), True, True
    for match in _others_lives(sheet):
        absent = sheet.before(match.start(), r"while (?:his|her|their|my|our|the)")  # so they are not of the party
        yield (absent.start(), match.end()) if absent else match.span(match.lastgroup or 0), True, True
    for match in _own_affairs(sheet):
        yield match.span(), "noun" not in match.groupdict(), True


def _from_its_verb(sheet: Sheet, cue: re.Match[str]) -> Span:
    """ "Last year" puts all of "we had a week in Rome last year" in the past."""
    verb = sheet.before(cue.start(), r"(?:i|we) (?:had|took|saw|met|tried|ate)(?: (?!and|but|so)\w+){1,8}")
    return (verb.start(), cue.end()) if verb else cue.span()


def _extent(sheet: Sheet, cue: Span, *, is_brief: bool) -> Span:
    """From the cue to the end of its clause, or to where the text turns back to the trip."""
    start, stop = cue
    if sheet.before(stop, rf"said|says|told|recommend\w*|suggest\w*|thinks|{_PRAISES}|sending|sends|wants|asked"):
        teller = sheet.before(start, r"\w+")
        return teller.start() if teller else start, stop  # what they say is about the trip
    end = min(sheet.clause(max(start, stop - 1))[1], len(sheet.low))
    turns = [
        _BACK_TO_THE_TRIP.search(sheet.low, stop, end),
        _COLON.search(sheet.low, stop, end),
        sheet.within((stop, end), r"and(?! \w+ ?(?:[,.;!]|\Z|with)| stayed for)") if is_brief else None,
    ]
    return start, min((turn.start() for turn in turns if turn), default=end)


def take_openings(sheet: Sheet, asides: list[Aside]) -> None:
    """The words that lead up to chatter are chatter too, unless they ask for something or a rule has read them."""
    for start, _ in (aside.span for aside in asides if aside.idle):
        lead = sheet.clause(start)[0], start
        if TAKEN in sheet.rest[lead[0] : start] or sheet.within(
            lead, rf"want|need|like|must|no|not|and|\d+|{MAY_MATTER}"
        ):
            sheet.take_before(start, r"(?:my|our|an?) \w+")
        else:
            sheet.take(lead)


def _past(sheet: Sheet) -> list[re.Match[str]]:
    stems = "was were went spent visited did lived studied worked stayed flew drove saw loved enjoyed grew met got came"
    found = sheet.find(
        _PAST,
        f"{stems} used back been done had returned toured traveled retired finished took dragged"
        " blew splashed wasted squandered",
    )
    return [match for match in found if not sheet.before(match.start(), "after|once|until")]  # these look ahead


def _others_lives(sheet: Sheet) -> list[re.Match[str]]:
    found = sheet.find(_OTHERS_LIVES, _OTHER_PEOPLE)
    # "A couple who live in Denver" and "my sister lives at Markt 3" are about this trip.
    return [
        m
        for m in found
        if not (re.match(r"\w+ live\b", m[0]) and m[0][:3] == "who") and not m[0].endswith(("at", "near"))
    ]


def _own_affairs(sheet: Sheet) -> list[re.Match[str]]:
    stems = "work teach commute study turning earn owe rent salary mortgage lease passport visa exam contract job born"
    found = list(sheet.find(_OWN_AFFAIRS, f"{stems} course since originally speak am run own manage know"))
    for match in sheet.find(_ANOTHER_SUBJECT, "lasts lasted take took expires cost was"):
        has_a_figure = sheet.within((match.end(), sheet.clause(match.start())[1]), r"\d+|an? (?:day|week|month)")
        if has_a_figure and not is_everyday(match["noun"]) and not sheet.is_capital(match.start("noun")):
            found.append(match)
    return found
