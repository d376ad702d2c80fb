"""Statements about where the party sleeps: a bed of its own, and the hotel's position, features and rooms."""

import re
from typing import Any

from triflow_graph.agents.reading.dating import ONE_EACH
from triflow_graph.agents.reading.stance import Stances
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.limits import DISTANCE, WALKING_KMH, km_of
from triflow_graph.agents.reading.topics.when import DURATION, minutes_of
from triflow_graph.agents.reading.topics.where import NEAR, is_a_city, place_from, read_where, street_address
from triflow_graph.domain.rules import HotelFeatures, HotelNear, OwnBed, Rooms
from triflow_graph.text.lists import table

_HOTEL = r"hotels?|hostels?|accommodation|lodgings?|(?:place|somewhere|anywhere) to (?:stay|sleep)"
_STAY = rf"{_HOTEL}|rooms?|apartment|airbnb|b and b|guesthouse|stay(?:ing)?|sleep|based?|put (?:us|me)"
_HOST = (
    r"(?:\w*friends?|family|relatives|parents|in-laws|sister|brother|cousins?|aunt|uncle|mum|mom|dad|mother|father|son"
    r"|daughter|grand\w+|colleague|mates?|buddy|partner|folks|host|niece|nephew)"
)
_DWELLING = (
    r"(?:flat|apartment|apt|airbnb|house|home|place|cabin|cottage|condo|rental|villa|studio|couch|sofa|spare room)"
)
_OWN_BED = (
    rf"(?:stay\w*|crash\w*|sleep\w*|living|bunk\w*)(?: over)?(?: in \w+)? (?:(?P<with>with)|at|in|on) "
    rf"(?P<host>(?:(?:my|our|an?|his|her|some|the) )?(?:\w+ )?{_HOST}'?(?: {_DWELLING})?"
    rf"|(?:my|our) (?:own )?{_DWELLING})|(?:booked|rented|reserved|(?:have|got)(?! to)"
    r"|borrow\w*)(?: (?:ourselves|us))? (?P<let>(?:an?|our|my|the) (?:\w+ )?"
    rf"(?!place|home){_DWELLING})(?! (?:that|which|to|with))"
    r"|(?P<ours>(?:my|our|the) (?:\w+ )?(?:flat|apartment|airbnb|rental|cabin|cottage))(?= is (?:at|on|in|near"
    r"|booked))"
    rf"|(?:stay\w* (?:at|in) )(?P<placed>an? {_DWELLING})(?= (?:at|(?:that )?(?:we|i) (?:have )?(?:booked|rented)))"
    r"|(?:lend\w*|lent|loan\w*|offered|letting|use of|house[- ]?sitting(?: at)?)(?: us"
    rf"| me)?(?: use)? (?P<lent>(?:\w+ ){{1,2}}{_DWELLING})"
    rf"|(?:are|am|be) (?:at|in) (?P<theirs>(?:my|our|an?) {_HOST}'? {_DWELLING})"
    rf"|(?:airbnb|apartment|flat) (?:already )?booked|{_HOST} (?:is|are|will be|will) (?:putting|put|hosting"
    r"|host) (?:us|me)"
)
_NO_HOTEL = (
    rf"(?:no|not (?:need|want|require|book|include|plan|be needing)\w*|no need (?:for|to book|to find)|skip|without)"
    rf"(?: (?:an?|any|the|us|me))* (?:{_HOTEL})(?: (?:is )?(?:needed|required|necessary|please|thanks|booking))?"
    r"(?= ?(?:[,.;!\n)]|\Z|as|since|because|so|-|in|for|this))"
    rf"|(?:{_HOTEL}|beds?)(?::| is| are| has been)? (?:all |already )*(?:sorted|covered|taken care of|arranged|booked"
    r"|provided|not (?:needed|required|necessary)|none)(?! (?:at|for|in) )"
    rf"|(?:have|got) (?:(?:my|our) own (?:{_HOTEL})|(?:a place|somewhere) to (?:stay|sleep))|i live (?:here|there)"
    r"|not (?:book|find|need)(?: me| us)? (?:any\w+|a bed|a room)(?: to (?:sleep|stay)(?: in)?)"
)
_FEATURES = table(
    """breakfast: breakfast, breakfasts; wifi: wifi, wi fi, internet; parking: parking, car park, garage; pool: pool,
    swimming pool; sauna: sauna; gym: gym, fitness centre, fitness center, fitness room; lift: lift, elevator; air
    conditioning: air conditioning, air con, aircon, ac, air conditioned; kitchen: kitchen, kitchenette; spa: spa;
    balcony: balcony; laundry: laundry, washing machine; cot: cot, crib; bathtub: bathtub; hot tub: hot tub, jacuzzi"""
)
_ONLY_IN_HOTELS = ("wifi", "air conditioning", "cot", "kitchen")
_ROOMS = (
    r"(?P<each>(?:an?|1|own) (?:bed)?room (?:each|per person|apiece)|each (?:\w+ ){1,3}own (?:bed)?room"
    r"|(?<!\d )separate(?= (?:bed)?rooms))"
    r"|(?P<count>\d\d?)(?: x)?"
    r"(?= (?:(?:separate|hotel|private|adjoining|connecting|double|twin|single|family) )*rooms?\b"
    r"| (?:doubles|twins|singles)\b(?<!twins))|(?P<one>(?:all|will|can) share (?:a|the same) room(?! with)"
    r"|a family room)"
)
_BEDS = (
    r"(?P<two>twin(?: (?:rooms?|beds?))|(?:separate|single) beds|a twin(?= ?[,.]|\Z))"
    r"|(?P<count>\d)(?: (?:separate|single|double|queen|twin))? beds?"
    r"|(?P<one>(?:double|king|queen)(?:[- ]sized?)? (?:rooms?|bed)|doubles)"
)


def read_own_bed(claims: Claims, statement: Statement) -> bool:
    """Whether the statement says that no hotel is to be found."""
    sheet = statement.sheet
    if not sheet.mentions(
        "stay crash sleep liv bunk hotel accomm lodging flat apart airbnb book rent put host cottage lend lent loan"
        " house place"
    ):
        return False
    bed = statement.has(_OWN_BED)
    if bed and sheet.within((statement.span[0], bed.start()), r"not|never|no|rather than|instead of|will stay|dog|cat"):
        return False
    if bed and _is_only_wanted(statement, bed):
        return False
    said = bed or statement.has(_NO_HOTEL)
    if not said:
        return False
    with sheet.hiding([said.span()]):
        place, spans = read_where(statement, claims.found, "at|on|in")
    sentence = statement.span[0], sheet.sentence(statement.span[0])[1]
    if place.keys().isdisjoint(("address", "lat")) and (address := street_address(sheet, sentence)):
        place["address"] = sheet.quote(address)
        sheet.take(address)
    if "name" in place:
        place.setdefault("near", place.pop("name"))  # a district, or a street with no number
    if named := bed and next((name for name in ("host", "let", "ours", "placed", "lent", "theirs") if bed[name]), None):
        place["name"] = _whose(sheet.quote(bed.span(named)), is_a_person=bool(bed["with"]))
    cities = [claims.found.gazetteer.cities[key] for key, _ in claims.found.cities_in(statement.span)]
    city = cities[-1][0] if cities and len(claims.found.cities) > len(cities[-1:]) else None
    earlier = [draft for draft in claims.notes.drafts if draft.kind is OwnBed]
    draft = claims.add(OwnBed, statement, [said, *spans], place=place or None, city=city)
    if earlier and not place and not city:
        claims.notes.drafts.remove(draft)  # "at my sister's, so no hotel" is one rule
    elif earlier and not any(earlier[-1].values.values()):
        claims.notes.drafts.remove(earlier[-1])
    return True


def _is_only_wanted(statement: Statement, bed: re.Match[str]) -> bool:
    """ "We would like to have an apartment" asks for one, and "the kids are staying with my mum" is not the party."""
    lead = statement.span[0], bed.start()
    if bed["let"]:
        return bool(statement.sheet.within(lead, r"want|like|love|prefer|need|must|should|can|could|to|rather"))
    others = statement.sheet.within(lead, r"kids|children|baby|son|daughter|pets?|dogs|puppy|they|he|she")
    return bool(others and not statement.sheet.within(lead, "i|we"))


def _whose(words: str, *, is_a_person: bool) -> str:
    if not is_a_person or re.search("['’]", words):
        return words
    return words + ("'" if words.endswith("s") else "'s")


def read_hotel(claims: Claims, statement: Statement) -> bool:
    """Reads the hotel's position, features and rooms. Other readers may find more in the statement."""
    sheet = statement.sheet
    if sheet.mentions("near close next within walking opposite beside by far km mile min met walk"):
        _read_position(claims, statement)
    _read_features(claims, statement)
    if sheet.mentions("room bed twin double single"):
        _read_rooms(claims, statement)
    return False


def _is_about_the_hotel(claims: Claims, statement: Statement) -> bool:
    """By its own words, or as the next item of a list about the hotel."""
    if statement.says(_STAY):
        return True
    is_an_item = not statement.has(r"i|we|visit|see|go|try|eat|dinner|lunch|restaurants?|sights?|out")
    return is_an_item and statement.before is not None and _is_about_the_hotel(claims, statement.before)


def _read_position(claims: Claims, statement: Statement) -> None:
    sheet = statement.sheet
    near = statement.has(
        rf"{NEAR}|(?:walking distance|walk|foot|\d*(?:km|m|miles?|met\w+|min\w*)) (?:of|from|to)"
        r"|(?:(?<=hotel )|(?<=stay )|(?<=right ))by(?= the)"
    )
    if not near or not _is_about_the_hotel(claims, statement) or statement.has(r"not(?! far| more)|away|avoid|live"):
        return
    span = place_from(sheet, near.end(), statement.span[1])
    if not span or is_a_city(sheet, span, claims.found) or sheet.after(span[0], "each other|everything|it|there"):
        return
    distance, duration = statement.has(DISTANCE), statement.has(DURATION)
    km = km_of(distance) if distance else None
    if duration and not distance:
        km = round(minutes_of(duration) / 60 * WALKING_KMH, 1)
        claims.assume(statement, f"as within {km:g} km")
    with sheet.hiding([(statement.span[0], span[0])]):
        place = read_where(statement, claims.found, "(?!)")[0]
    claims.add(HotelNear, statement, [near, span, distance or duration], place=place or sheet.quote(span), km=km)


def _read_features(claims: Claims, statement: Statement) -> None:
    sheet, stances = statement.sheet, Stances(statement.sheet)
    for phrase, span in sheet.phrases(_FEATURES, statement.span):
        feature = _FEATURES[phrase]
        is_included = sheet.after(span[1], r"(?:is |should be |must be )?(?:included|including|inclusive|on[- ]site)")
        is_included = is_included or sheet.take_before(span[0], "bed and")
        is_needed = feature in ("parking", "lift", "pool", "gym") and statement.has(r"needs?|must have|free|required")
        if not (feature in _ONLY_IN_HOTELS or is_included or is_needed or _is_about_the_hotel(claims, statement)):
            continue
        if claims.found.in_landmark(span[0]) or sheet.after(span[1], r"out|at an?|in an?|spots?|places?"):
            continue
        if feature == "breakfast" and not is_included and sheet.after(span[1], r"too|as well|each|every|daily"):
            continue  # a meal to plan
        stance = stances.of(span)
        if stance != "want":
            claims.notes.cannot_use(span) if stance != "either" else sheet.take(span)
            continue
        earlier = next((draft for draft in claims.notes.drafts if draft.kind is HotelFeatures), None)
        draft = claims.add(HotelFeatures, statement, [span], features=(feature,))
        if earlier:
            claims.notes.drafts.remove(draft)
            earlier.values["features"] = tuple(dict.fromkeys((*earlier.values["features"], feature)))
            if sheet.sentence(span[0]) == sheet.sentence(earlier.span[0]):
                earlier.span = earlier.span[0], statement.span[1]


def _read_rooms(claims: Claims, statement: Statement) -> None:
    rooms, beds = statement.has(_ROOMS), statement.has(_BEDS)
    if not (rooms or beds) or statement.has(r"no|not|never|rather than|avoid|strangers"):
        return
    if rooms and statement.sheet.before(rooms.start(), "for|of|are"):
        rooms = None  # "for 2 private rooms" may count people
    values: dict[str, Any] = {}
    if rooms:
        values["count"] = ONE_EACH if rooms["each"] else int(rooms["count"] or 1)
    if beds:
        values["beds"] = 2 if beds["two"] else int(beds["count"] or 1)
    earlier = next((draft for draft in claims.notes.drafts if draft.kind is Rooms), None)
    if values:
        draft = claims.add(Rooms, statement, [rooms, beds], **values)
        if rooms and (own := statement.says(r"separate(?= (?:bed)?rooms)|own (?:bed)?room")):
            statement.sheet.release(own.span())  # such rooms are private too
        if earlier and earlier.values.keys().isdisjoint(values):
            claims.notes.drafts.remove(draft)
            earlier.values |= values
