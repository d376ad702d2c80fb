"""Statements that the party has somewhere to sleep, so that no hotel is to be found."""

import re
from typing import Any

from triflow_graph.agents.reading.kin import HOST
from triflow_graph.agents.reading.landmarks import proper_names
from triflow_graph.agents.reading.referents import A_BED, SLEEPS_THERE, pointer_to
from triflow_graph.agents.reading.sheet import Span
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.bed_cues import A_HOST, DWELLING, LET, bed_meant
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.hotels import HOTEL
from triflow_graph.agents.reading.topics.senses import sentence_of
from triflow_graph.agents.reading.topics.timed_words import OCCASIONS
from triflow_graph.agents.reading.topics.where import (
    NEAR,
    is_a_city,
    is_address,
    place_from,
    read_coordinates,
    read_where,
    street_address,
)
from triflow_graph.domain.rules import OwnBed

_STEMS = (
    "stay crash sleep liv bunk hotel accomm lodging flat apart airbnb book rent put host cottage lend lent loan house"
    " bed guest room sitting place couch sofa camp base spare cabin condo at exchange swap keys provid already halls"
    " lodg reserv digs studio"
)
_OWNER = rf"(?:(?:my|our|an?|his|her|some|the) )?(?:(?!with )\w+ ){{0,2}}(?:{A_HOST}s?|company|employer|firm)'?"
_SLEEPS = (
    r"(?:stay\w*|crash\w*|sleep\w*|living|(?<=will )live|live(?= at)|bunk\w*|lodg\w+|based"
    r"|kipping|stopping(?= (?:at|with) (?:my|our) )|putting up)(?: over)?(?: in \w+)?(?: \0+)?"
)
_SPARE_ROOM = r"(?:spare|guest) (?:bed)?room"
# The group `whose` is what the bed is called.
_WAYS_TO_HAVE_A_BED = (
    rf"{_SLEEPS} (?:at|in) (?P<whose>{_OWNER} (?!in |at |on |near )[a-z]+'? (?:{DWELLING}|loft))",
    rf"{_SLEEPS} (?:(?P<with>with)|at|in|on|by) (?P<whose>{_OWNER}(?:(?: empty| spare| old| little)? {DWELLING})?)"
    r"(?![- ](?:rooms?|suite|hotel|friendly|run))",
    rf"(?<=, )(?:in|at) (?P<whose>{_OWNER}(?: \w+)? (?:{LET}|house|place))\Z",
    rf"{_SLEEPS} (?:at|in|on) (?P<whose>(?:(?:the|an?) )?{DWELLING} (?:of|belonging to|from) {_OWNER})",
    rf"{_SLEEPS} with (?:her|him|them)(?! [a-z]+s\b)|(?P<let>booked|rented) (?:an?|our) (?:place|room)(?= (?:on"
    r"|through|via) )",
    rf"{_SLEEPS} (?:at|in|on) (?P<whose>(?:my|our|his|her|their) (?:own |\w+ )?{DWELLING}|hers|his|theirs)",
    r"(?P<let>own|sorted|found|paid(?: for)?|booked|rented|renting|reserved|taken|(?:have|got)(?! to)"
    r"|borrow\w*)(?: (?:ourselves"
    r"|us))? "
    rf"(?P<whose>(?:(?:an?|1|our|my|the) (?:\w+ )?|(?<=ed ))(?:{LET}|house))(?! (?:that|which|to(?! sleep| stay)"
    rf"|with))",
    rf"(?P<whose>(?:my|our|the) (?:\w+ )?(?:{LET}|(?<=our )place|(?<=my )place))(?=:| address"
    r"|(?: for \0+)? (?:is|will be) (?:at|on|in|near\w*|by|next|right|just|booked)\b| (?:at|on) [a-z ]+ \d)",
    r"(?:sleep|stay|crash)\w* there (?:too|as well)",
    rf"(?:(?<=night )|(?<=nights )|(?<=days ))(?:at|in|on) (?P<whose>(?:his|her|their|{_OWNER}) {DWELLING})",
    rf"(?<![a-z] )(?P<whose>{LET})(?= (?:at|on) [a-z ]+ \d)",
    rf"{_SLEEPS}(?= at -?\d\d?\.\d\d)",
    rf"(?:are|am|be) (?:in|on) (?P<whose>(?:his|her|their|(?:my|our) new) {DWELLING})",
    rf"(?P<let>have|got) (?P<whose>(?:his|her|their|{_OWNER}) (?:{LET}|place|{_SPARE_ROOM})|a guest room(?= at)"
    r"|a room in (?:halls|college|a dorm))",
    rf"(?:they|she|he|who) (?:has|have)(?: got)? an? (?:\w+ )?{_SPARE_ROOM}",
    rf"(?:(?<=in )|(?<=at ))(?P<whose>an? (?:{LET})) (?:that )?(?:we|i) (?:have )?(?:booked|rented)",
    rf"(?:(?<=i )|(?<=we ))(?P<let>sleep) (?:at|in) (?P<whose>an? (?:{LET}))",
    rf"stay\w* (?:at|in) (?P<whose>an? {DWELLING})(?= (?:at|(?:that )?(?:we|i) (?:have )?(?:booked|rented)))",
    r"(?:lend\w*|lent|loan\w*|offered|letting|giving|providing|use of|keys (?:to|for|of)|using"
    r"|(?:house|flat|pet|cat|dog)[- ]?sitting(?: at| in)?)(?: us| me)?"
    rf"(?: use| have)? (?P<whose>(?:\w+ ){{1,2}}{DWELLING})",
    rf"(?:(?:are|am|be) (?:at|in|on)|base (?:is|will be)|(?:{HOTEL}|sleep\w*"
    rf"|stay\w*):) (?P<whose>{_OWNER} {DWELLING})",
    rf"(?:{HOTEL}|sleep\w*|stay\w*|beds?): (?:at|(?P<with>with)) (?P<whose>{_OWNER})",
    rf"(?:are|am|be|stay\w*) in (?:student|university) (?:halls|housing|dorms?)"
    rf"|(?:are|am) in (?P<whose>an? (?:{LET}))|(?:start|begin) and (?:end|finish) (?:each|every) day(?= at)"
    rf"|(?:guests?) of {_OWNER}|guests? of (?:my|our|an?)(?: old)? \w+"
    rf"|{A_HOST} (?:has|have|got|has got|have got) (?:a {_SPARE_ROOM}"
    r"|a sofa|room for (?:us|me))",
    rf"(?P<whose>{_OWNER} {DWELLING}) to (?:sleep|crash|stay) (?:on|in|at)",
    rf"(?:are|am|be) at (?P<whose>(?:my|our|an?) {HOST})(?= (?:in|on|near)\b)",
    rf"(?:{LET}) (?:is )?(?:already )?(?:booked|sorted)|couch ?surf\w*|(?:house|flat|pet|cat|dog)[- ]?sitting|(?:home"
    r"|house) (?:swap|exchange)|swapp\w+ (?:homes|houses|flats|apartments)"
    rf"|{HOST} (?:has|have|owns?|has got) an? (?:\w+ )?{DWELLING}(?=.* (?:we|i) (?:can|will"
    rf"|may) (?:use|stay|have|borrow))"
    rf"|(?:{HOST}(?: [a-z]+)?|who|she|he|they) (?:is|are|will be|will|can) (?:putting|put|hosting|host) (?:us|me)"
    rf"|(?:hosted|put up) by {_OWNER}|(?:are|am|be) camping|sleep\w* (?:at home|in (?:my|our) own beds?)",
)
_NO_HOTEL = (
    r"(?:no|not (?:need|want|require|book|include|plan|be needing|bother|worry|look|find)\w*"
    r"(?:(?: to)? (?:find|book|arrang|look|search)\w*)?(?: with| about| for)?"
    r"|no need(?: for| of| to book| to find| to look for)?|skip|without|leave out|forget(?: about)?)"
    rf"(?: (?:an?|any|the|us|me))* (?:{HOTEL}|(?<=need )rooms|(?<=need a )room)(?: (?:is )?(?:needed|required"
    r"|necessary|please|thanks|booking))?"
    r"(?= ?(?:[,.;!\n)]|\Z|as|since|because|so|-|in|for|this|i|we))"
    rf"|(?:{HOTEL}|beds?)(?::| is| are| has been)? (?:all |already )*(?:sorted|covered|paid for|taken care of|arranged"
    r"|booked"
    r"|provided|organi[sz]ed|(?:not|no) (?:need(?:ed)?|required|necessary)|none)(?! (?:at|for|in) )"
    rf"|(?:have|got) (?:(?:my|our) own (?:{HOTEL})|a bed|(?:an? \w+|somewhere|friends|family|people"
    r"|relatives) to (?:stay|sleep|crash))|i live (?:here"
    r"|there)"
    rf"|already (?:have|got|booked|sorted|found) (?:an? |our |my |the )?(?:{HOTEL}|room)(?! (?:at|called))"
    rf"|(?:is|are) (?:providing|arranging|sorting) (?:the |our |my )?(?:{HOTEL})|(?:they|work|company) (?:pays?"
    rf"|is paying|are paying) for the (?:{HOTEL})|provides? (?:the |our "
    rf"|my |an? )?(?:{HOTEL}|rooms?|beds?)|no (?:{HOTEL}) (?:search|booking|suggestions?|recommendations?)"
    rf"|(?:{HOTEL}) (?:we|i) (?:already have|have already)|already (?:have|got) (?:somewhere|a place)(?= ?[,.]|\Z)"
    rf"|(?:have|got) (?:an? |our |my |the )?(?:{HOTEL}) (?:already|booked|sorted)"
    r"|not (?:book|find|need)(?: me| us)? (?:any\w+|a bed|a room|a place)(?: to (?:sleep|stay)(?: in)?)"
    r"|not book (?:me|us) anything"
)
_AT_A_HOTEL = (
    r"(?:(?:are|am|be) staying|(?<![a-z] )staying|booked(?: (?:us|me|a room))?|have a room) (?:at|in|into)"
    r"|(?:my|our) hotel(?: is|:)"
)
_A_HOTEL_ALL_THE_SAME = (
    rf"(?:but|so) (?:i|we) (?:would |will |still )*(?:rather|prefer|need|want)(?: \w+){{0,3}} an? (?:{HOTEL})"
    r"(?= ?[,.;!]|\Z)"
)
_NOT_TO_SLEEP_IN = r"rate|fee|fare|viewing|hunt\w*|(?:there )?afterwards|for (?:lunch|dinner|tea|coffee)|on the way"
_STILL_TO_BOOK = rf"(?:have|has) not (?:yet )?(?:booked|sorted|found|reserved)|no (?:{HOTEL}) (?:is )?(?:booked|sorted)"
_ANOTHER_ERRAND = rf"{OCCASIONS}|lunch|dinner|eat\w*|restaurants?|see|visit\w*|sights?|work\w*|office"
_WHILE_THEY_ARE_AWAY = r"(?:while|when) (?:he|she|they) (?:is|are) (?:(?!near |by )[a-z]+ ?)+"
_LEADS = r"at|on|in|(?P<by>by|off|behind|around|(?:min\w*|walk|blocks?|steps|\d*k?m|met\w+) from)"


def read_own_bed(claims: Claims, statement: Statement) -> bool:
    """Whether the statement was one."""
    sheet = statement.sheet
    if not sheet.mentions(_STEMS):
        return False
    bed = _bed_in(statement)
    said = bed or statement.has(_NO_HOTEL)
    if not bed and _pins_a_hotel(claims, statement):
        return True
    if statement.says(_STILL_TO_BOOK):
        return False
    if not said:
        readers = (_read_where_it_is, _read_bed_pointed_at, _read_booked_hotel, _read_bed_by_sense)
        return any(read(claims, statement) for read in readers)
    place, spans = _position(claims, statement, said.span())
    if "name" in place and "lat" not in place:
        place.setdefault("near", place.pop("name"))  # a district, or a street with no number
    if bed and bed.groupdict().get("whose"):
        place["name"] = _whose(sheet.quote(bed.span("whose")), is_a_person=bool(bed.groupdict().get("with")))
    _add(claims, statement, [said.span(), *spans], place)
    sheet.take(statement.has(_NO_HOTEL))
    return True


def _read_where_it_is(claims: Claims, statement: Statement) -> bool:
    """The second half of "I have her flat for free. It is right by the market"."""
    sheet, drafts = statement.sheet, claims.notes.drafts
    said = sheet.after(statement.span[0], rf"(?:it is|its)(?: right| just)? (?:by|{NEAR})")
    if not (said and statement.prior and drafts and drafts[-1].kind is OwnBed):
        return False
    if sheet.sentence(drafts[-1].span[0]) != sheet.sentence(statement.prior.span[0]):
        return False
    place, spans = read_where(statement, claims.found, _LEADS)
    if place:
        _add(claims, statement, [said.span(), *spans], place)
    return bool(place)


def _read_bed_pointed_at(claims: Claims, statement: Statement) -> bool:
    """ "A friend has a spare room near the park, so we are staying there"."""
    sheet, bed = statement.sheet, statement.has(A_BED)
    pointer = bed and pointer_to(sheet, bed.span(), SLEEPS_THERE)
    if not bed or not pointer:
        return False
    place, spans = _position(claims, statement, bed.span())
    _add(claims, statement, [bed.span(), *spans], place)
    claims.notes.act_on(pointer.span())
    sheet.take(pointer)
    return True


def _read_bed_by_sense(claims: Claims, statement: Statement) -> bool:
    sheet, bed = statement.sheet, bed_meant(statement)
    if not bed or _names_a_hotel(claims, sentence_of(statement)):
        return False
    place, spans = _position(claims, statement, bed.span())
    name = place.pop("name", None)
    if name and claims.found.places.called(name.removesuffix(" area")):  # any other name may be of anything
        place.setdefault("near", name.removesuffix(" area"))
    if sheet.within(sentence_of(statement).span, rf"(?:by|off) {_OWNER}"):
        place.pop("near", None)  # "arranged by the family"
    if not any(draft.kind is OwnBed for draft in claims.notes.drafts):
        claims.assume(statement, "to mean that no hotel is needed")
    host = statement.has(rf"(?:at|with) {_OWNER}")  # who is not of the party
    sheet.take(host)
    _add(claims, statement, [bed.span(), *spans], place)
    return True


def _names_a_hotel(claims: Claims, sentence: Statement) -> bool:
    names = proper_names(sentence.sheet, sentence.span)
    return any(claims.found.places.kind_of(sentence.sheet.quote(name)) == "lodging" for name in names)


def _place_in_sentence(claims: Claims, statement: Statement) -> dict[str, Any]:
    """What the rest of the sentence says the bed is near, unless that is about something else."""
    sheet, sentence = statement.sheet, sentence_of(statement)
    if sentence.has(_ANOTHER_ERRAND):
        return {}
    place, spans = read_where(sentence, claims.found, _LEADS)
    near = next((span for span in spans if sheet.quote(span) == place.get("near")), None)
    if not near or not sheet.is_capital(near[0]):
        return {}
    claims.notes.acted_on.append(sheet.clause(near[0]))
    sheet.take(near, sheet.before(near[0], NEAR))
    return {"near": place["near"]}


def _bed_in(statement: Statement) -> re.Match[str] | None:
    sheet = statement.sheet
    if not sheet.mentions(
        "halls housing stay crash sleep liv bunk lodg base kip guest start begin"
    ) and not statement.has(rf"{DWELLING}|{HOST}|\w+ing"):
        return None
    bed = next(filter(None, map(statement.has, _WAYS_TO_HAVE_A_BED)), None)
    if not bed:
        return None
    if sheet.after(bed.end(), _NOT_TO_SLEEP_IN):
        return None
    if sheet.within((bed.end(), sheet.sentence(bed.start())[1]), _A_HOTEL_ALL_THE_SAME):
        return None
    if sheet.before(bed.start(), "has been"):
        return None  # "my brother has been offered a flat"
    if bed[0].endswith((" him", " her", " them")) and _is_looking_after(statement, bed.span()):
        return None
    subject = sheet.before(bed.start(), r"(?:i|we)(?: (?:will|can|am|are))?")
    lead = subject.start() if subject else statement.span[0], bed.start()
    if sheet.within(lead, r"not|never|no|rather than|instead of|(?<!i )(?<!we )will stay|dog|cat"):
        return None
    if sheet.within(lead, "have been") and not _is_lent_to_them(statement, bed.span()):
        return None  # "we have been staying with friends"
    if not subject and sheet.before(bed.start(), r"(?:he|she) is \w+,? and"):
        return None
    if bed.groupdict().get("let") and not sheet.before(
        bed.start(), "says (?:i|we) can"
    ):  # "We would like to have an apartment" asks for one
        return (
            None if sheet.within(lead, r"want|like|love|prefer|need|must|should|can|could|to|rather|think\w*") else bed
        )
    is_of_others = sheet.within(lead, r"kids|children|baby|son|daughter|pets?|dogs|puppy|they|he|she|is(?= ?\Z)")
    return None if is_of_others and not sheet.within((lead[0], bed.end()), "i|we|us|me") else bed


def _is_lent_to_them(statement: Statement, said: Span) -> bool:
    sheet = statement.sheet
    is_declined = sheet.within((said[1], sheet.sentence(said[0])[1]), "but|though")
    return bool(sheet.after(said[0], "lent|loaned|offered|use of|keys")) and not is_declined


def _is_looking_after(statement: Statement, said: Span) -> bool:
    """ "He plays from 10 to 2 and we have to stay with him" is of no bed."""
    sheet = statement.sheet
    is_a_duty = sheet.before(said[0], r"(?:ha(?:ve|s)|needs?|got) to|must")
    return bool(is_a_duty or sheet.after(said[1], r"at all times|throughout|during|while|all day"))


def _position(claims: Claims, statement: Statement, said: Span) -> tuple[dict[str, Any], list[Span]]:
    sheet = statement.sheet
    with sheet.hiding([said, statement.has(_WHILE_THEY_ARE_AWAY)]):
        place, spans = read_where(statement, claims.found, _LEADS)
    sentence = statement.span[0], sheet.sentence(statement.span[0])[1]
    host = statement.prior
    if not place and host and host.has(r"(?<!i )(?<!we )lives?|(?:flat|apartment|place|house) is"):
        place, named = read_where(host, claims.found, _LEADS)
        sheet.take(*named)
        claims.explain(host if place else None)
    if "lat" not in place:
        coordinates, words = read_coordinates(Statement(sheet, sentence))
        place |= coordinates
        sheet.take(*words)
        claims.notes.acted_on += [sheet.clause(start) for start, _ in words]
    address = street_address(sheet, sentence) or street_address(sheet, sentence_of(statement).span)
    if address and place.keys().isdisjoint(("address", "lat")):
        place["address"] = sheet.quote(address)
        sheet.take(address)
    return place or _place_in_sentence(claims, statement), spans


def _pins_a_hotel(claims: Claims, statement: Statement) -> bool:
    """ "The hotel is booked (Hotel Kämp)" keeps that one, where the data has it."""
    sheet = statement.sheet
    if not statement.has(rf"(?:{HOTEL}).*(?:booked|sorted|paid)|(?:booked|have|got) (?:(?:an?|our|my) )?(?:{HOTEL})"):
        return False
    for name in proper_names(sheet, sheet.sentence(statement.span[0])):
        if not is_a_city(sheet, name, claims.found) and claims.found.places.kind_of(sheet.quote(name)) == "lodging":
            claims.notes.add("pinned", sheet.quote(name), name)
            claims.explain(statement)
            return True
    return False


def _read_booked_hotel(claims: Claims, statement: Statement) -> bool:
    """One that the data lacks is the traveller's own place. One that it has is pinned, as any booking is."""
    said = statement.has(_AT_A_HOTEL)
    named = said and place_from(statement.sheet, said.end(), statement.span[1])
    if not said or not named or not statement.sheet.is_capital(named[0]):
        return False
    name = statement.sheet.quote(named)
    is_a_hotel = re.search("stay|room|hotel", said[0]) or statement.sheet.within(named, r"hotel\w*|hostel|inn")
    is_a_district = said[0].endswith(" in") and not statement.sheet.within(named, r"hotel\w*|hostel|inn")
    if not is_a_hotel or is_a_district or is_a_city(statement.sheet, named, claims.found):
        return False
    if claims.found.places.kind_of(name) == "lodging":
        claims.notes.add("pinned", name, named)
        claims.explain(statement)
        return True
    if not claims.found.places.has_any:
        return False
    place, spans = _position(claims, statement, (said.start(), named[1]))
    place |= {"address": name} if is_address(statement.sheet, named) else {"name": name}
    _add(claims, statement, [said.span(), named, *spans], place)
    return True


def _add(claims: Claims, statement: Statement, words: list[Span], place: dict[str, Any]) -> None:
    """ "At my sister's, so no hotel" is one rule."""
    sheet, found, drafts = statement.sheet, claims.found, claims.notes.drafts
    cities = [
        found.gazetteer.cities[key] for key, at in found.cities_in(statement.span) if not sheet.before(at[0], "from")
    ]
    city = cities[-1][0] if cities and len({key for key, _ in found.cities}) > 1 else None
    earlier = next((draft for draft in reversed(drafts) if draft.kind is OwnBed), None)
    draft = claims.add(OwnBed, statement, words, place=place or None, city=city)
    if earlier and (not city or earlier.values["city"] == city or not any(earlier.values.values())):
        drafts.remove(draft)
        earlier.values = {
            "place": place | (earlier.values["place"] or {}) or None,
            "city": earlier.values["city"] or city,
        }


def _whose(words: str, *, is_a_person: bool) -> str:
    if not is_a_person or re.search("['’]", words):
        return words
    return words + ("'" if words.endswith("s") else "'s")
