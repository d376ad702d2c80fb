"""Statements about the hotel: its position, features and rooms."""

import re
from typing import Any

from triflow_graph.agents.reading.dating import Sharing
from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.landmarks import proper_names
from triflow_graph.agents.reading.remarks import is_a_fact
from triflow_graph.agents.reading.sheet import Span
from triflow_graph.agents.reading.stance import Stances
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.measures import DISTANCE, WALKING_KMH, km_of
from triflow_graph.agents.reading.topics.senses import sense_of
from triflow_graph.agents.reading.topics.when import DURATION, minutes_of
from triflow_graph.agents.reading.topics.where import NEAR, is_a_city, is_a_town, place_from, read_where
from triflow_graph.agents.reading.vocabulary import is_filler
from triflow_graph.domain.rules import Event, HotelFeatures, HotelNear, OwnBed, Rooms
from triflow_graph.text.lists import table

HOTEL = r"hotels?|hostels?|accommodation|lodgings?|(?:place|somewhere|anywhere) to (?:stay|sleep)"
_LIVE_AS_STAY = r"(?:(?:want|hope|like|prefer|best) to |(?<=, ))live"  # as many languages have one verb for both
_STAY = (
    rf"{HOTEL}|singles|doubles|somewhere (?:with|that (?:has|does|serves|offers))|rooms?|apartment|airbnb"
    rf"|b and b|guesthouse|stay(?:ing)?|sleep|based?|put (?:us|me)|nightly|(?:a|per) night|{_LIVE_AS_STAY}"
)
_FEATURES = table(
    """breakfast: breakfast, breakfasts; wifi: wifi, wi fi, internet; parking: parking, car park, garage, somewhere to
    park, place to park, space for the car, somewhere to leave the car; pool: pool, swimming pool; sauna: sauna; gym:
    gym, fitness centre, fitness center, fitness room; lift: lift, elevator; air conditioning: air conditioning, air
    con, aircon, ac, air conditioned; kitchen: kitchen, kitchenette; spa: spa; balcony: balcony; laundry: laundry,
    washing machine; cot: cot, cots, crib, baby bed, travel cot; bathtub: bathtub, bath tub, bath; hot tub: hot tub,
    jacuzzi; family room: family room, family rooms, family suite; view: view from the window, view from the room; river
    view: river view, river views, view of the river; sea view: sea view, sea views, ocean view, view of the sea; lake
    view: lake view, lake views, view of the lake; mountain view: mountain view, mountain views; meeting room: meeting
    room, meeting rooms, meeting space, conference room, conference hall; function room: function room, function hall,
    multifunctional hall, multi function hall, banquet hall; charging station: charging station, charging stations,
    charging point, charging pile, charging piles, ev charger, ev charging; airport shuttle: airport shuttle; butler
    service: butler, butler service; homestay: homestay; playground: playground; smart controls: smart control, smart
    controls, smart room; robot service: robot service, robot; cinema room: home cinema, home theater, media room,
    projector, movies, movie watching; reception: 24 hour front desk, 24 hour reception; serviced apartment: serviced
    apartment, aparthotel, apartment hotel, hotel apartment"""
)
_THE_VENUE = r"it|there|(?:(?:my|our|that|their) )?(?:office|venue|client|conference|meetings?|wedding|address|work)"
_NEARNESS = (
    r"near\w*|clos\w+|far|steps|doorstep|area|vicinity|neighbou?rhood|proximity|walk\w*|stroll|adjacent|reach|next"
    r"|where|around|corner|throw|convenient\w*|handy|distance|beside"
)
_NO_LANDMARK = rf"each other|everything|it|there|(?:an? )?(?:lift|elevator)|(?:our |my )?(?:{HOTEL})(?! \w)"
_ALSO_IN_TOWN = ("spa", "sauna", "pool", "gym", "breakfast")
_NEEDED = r"needs?|must have|free|required|essential|is a must|(?:is|would be) (?:an? )?(?:\w+ )?(?:help|plus|bonus)"
_NOT_WITHOUT = rf"(?:no|not|never)(?: \w+){{0,3}} (?:{HOTEL}) without(?: an?)?"
_SO_THE_HOTEL_NEEDS_ONE = (
    rf",? (?:so|and) (?:the|our|my) (?:{HOTEL}) (?:must have|should have|(?:has|needs) to have|needs) 1(?= ?[,.;!]|\Z)"
)
_OF_A_HOME = r"is|has|being|renovation|extension|refit|table|floor|ceiling"
_ONLY_IN_HOTELS = ("wifi", "air conditioning", "cot", "kitchen", "family room")
_ROOMS = (
    r"(?P<sharing>\d) (?:people )?(?:to a|per|in each) room|(?P<couple>room (?:per|for each) couple)"
    r"|(?P<single>(?<!each )(?<!everyone )(?:needs?|wants?|gets?|getting|likes?|have|having|prefers?|with|in|give \w+)"
    r" (?:(?:his|her) own (?:bed)?room|a (?:bed)?room (?:to (?:him|her)self|of (?:his|her) own))"
    r"|(?:a separate|an extra|another|a single|1 more) (?:bed)?room for (?:him|her|grand\w+|(?:my|our) [a-z]+(?<!s))"
    r"|(?:an extra|1 more|an additional|a 2nd) (?:bed)?room(?= ?[,.!]|\Z| please| too))"
    r"|(?P<each>(?:an?|1|own) (?:bed)?room (?:each|to themselves|per person|apiece|for each (?:person|of us))"
    r"|(?:each|everyone|everybody|all) (?:\w+ ){1,5}(?:own|single|separate) (?:bed)?room"
    r"|each (?:want|need|like) a room|(?<!\d )(?:single|individual) rooms"
    r"|(?<!\d )(?:separate|own|different)(?= (?:bed|hotel )?rooms)|(?<=my )own (?:bed)?room)"
    r"|(?P<count>\d\d?)(?: x)?"
    r"(?= (?:(?:separate|hotel|private|adjoining|connecting|double|twin|single|family|standard|king)"
    r"(?:[- ](?:bed|bedded|size))? )*rooms?\b"
    r"| (?:doubles|twins|singles|double(?= ?[,.]|\Z))\b(?<!twins))"
    r"|(?:number of )?(?:bed)?rooms? ?[:=x] ?(?P<label>\d\d?)(?= ?[,.;(\n]|\Z)"
    r"|(?P<two>a (?:pair|couple) of (?:hotel )?rooms)"
    r"|(?P<apart>(?:kids|children|teens|teenagers|boys|(?:grand)?parents|in-laws|they"
    r"|girls)(?: \w+){1,3} (?:their own|a separate) room)"
    r"|(?P<one>(?:all|will|can|to) share (?:a|our|the same) room(?! with)"
    r"|a(?= family room)|(?<!a )family room|(?:a )?(?:triple|quad) room"
    r"|(?:all|everyone|everybody|together) in the same room)"
)
_BY_THE_PARTY: dict[str, Sharing | int] = {
    "each": Sharing(1),
    "couple": Sharing(2),
    "apart": 2,
    "two": 2,
    "single": Sharing(2, apart=1),
}
_BEDS = (
    r"(?P<two>twin(?:[- ](?:rooms?|beds?|bedd(?:ed|ing)))|(?:separated?|single|individual) beds|(?<!\w )twin\Z"
    r"|(?<=want )twins(?! to)"
    r"|a twin(?= ?[,.]|\Z| please| if| is| for| \0)"
    r"|not (?:want to |going to )?(?:share |sharing )?a bed)"
    r"|(?P<each>(?:a|1) bed each|(?:our|their) own beds?)"
    r"|(?P<count>\d)(?: (?:separate|single|double|queen|twin))?[- ]beds?(?! rooms|-?room)"
    r"|(?P<one>(?:double|king|queen)(?:[- ]sized?)? (?:rooms?|bed)|doubles"
    r"|single(?:[- ]bed)? rooms?|(?:large|big)[- ]bed"
    r"|(?:a |(?<=1 ))double(?= ?[,.]|\Z| please| is| for| will))"
)


def read_hotel(claims: Claims, statement: Statement) -> bool:
    """Reads the hotel's position, features and rooms. Other readers may find more in the statement."""
    sheet = statement.sheet
    if sheet.mentions(
        "hotel vicinity area neighbo handy front across near close next within walking opposite beside by"
        " around from far km mile min met walk"
    ):
        _read_position(claims, statement)
    _read_position_by_sense(claims, statement)
    if sheet.mentions("room bed twin double single"):
        _read_rooms(claims, statement)
    _read_features(claims, statement)
    return False


def _is_about_the_hotel(claims: Claims, statement: Statement) -> bool:
    """By its own words, or as the next item of a list about the hotel."""
    if statement.says(_STAY) or statement.sheet.after(statement.span[1], rf", (?:{HOTEL})[- ]wise"):
        return True
    if statement.prior and statement.prior.says(HOTEL) and statement.says(r"it (?:should|must|has|needs|to)"):
        return True
    is_an_item = not statement.has(r"i|we|visit|see|go|try|eat|dinner|lunch|restaurants?|sights?|out")
    return is_an_item and statement.before is not None and _is_about_the_hotel(claims, statement.before)


def _read_position(claims: Claims, statement: Statement) -> None:
    sheet = statement.sheet
    near = statement.has(
        rf"{NEAR}|(?:walking distance|walk|foot|\d*(?:k?m|miles?|(?:kilo)?met\w+|min\w*))(?: max| tops| radius)?"
        r" (?:of|from|to)(?! walking| driving)"
        r"|(?:(?<=hotel )|(?<=stay )|(?<=right )|(?<=somewhere )|(?<=staying )|(?<=based )|(?<=room ))"
        r"(?:by|around)(?! \W?\d)|(?<=hotel )in"
    )
    is_bounded = statement.has(r"(?:more|further|farther) than|far (?:away )?(?:from|of|to)")
    is_their_home = statement.has("live") and not statement.says(_LIVE_AS_STAY)
    is_refused = is_their_home or statement.has("avoid" if is_bounded else r"not(?![^:]*:)|away|avoid")
    is_a_stay = statement.sheet.after(statement.span[0], "somewhere") and statement.has(NEAR) and claims.found.cities
    if not near or is_refused or not (_is_about_the_hotel(claims, statement) or is_a_stay):
        return
    span = place_from(sheet, near.end(), statement.span[1])
    if (not span or sheet.after(span[0], _THE_VENUE)) and _stay_near_the_event(claims, statement, near, span):
        return
    if (
        not span
        or is_a_city(sheet, span, claims.found)
        or (near[0] == "in" and not _is_a_district(claims, statement, span))
        or sheet.after(span[0], _NO_LANDMARK)
    ):
        return
    figure, km = _how_near(claims, statement)
    with sheet.hiding([(statement.span[0], span[0])]):
        place = read_where(statement, claims.found, "(?!)")[0]
    claims.add(HotelNear, statement, [near, span, figure], place=place or sheet.quote(span), km=km)


def _how_near(claims: Claims, statement: Statement) -> tuple[re.Match[str] | None, float | None]:
    """The figure, and its kilometres."""
    if distance := statement.has(DISTANCE):
        return distance, km_of(distance)
    if duration := statement.has(DURATION):
        km = round(minutes_of(duration) / 60 * WALKING_KMH, 1)
        claims.assume(statement, f"as within {km:g} km")
        return duration, km
    return None, None


def _read_position_by_sense(claims: Claims, statement: Statement) -> None:
    """A remark on where to stay that names one known place, in whatever order."""
    sheet = statement.sheet
    gist = sense_of(statement, "hotel_near", least=0.5)
    if not gist or any(draft.kind in (HotelNear, OwnBed) for draft in claims.notes.drafts):
        return
    remark = Statement(sheet, gist.span)
    stay, nearness = remark.says(_STAY), remark.has(rf"{_NEARNESS}|{DISTANCE}")
    names = [name for name in proper_names(sheet, gist.span) if _is_a_landmark(claims, statement, name)]
    if not (stay and nearness) or len(names) != 1 or _keeps_away(remark):
        return
    figure, km = _how_near(claims, remark)
    claims.add(
        HotelNear, remark, [names[0], nearness, figure, remark.has("inside")], place=sheet.quote(names[0]), km=km
    )
    if not figure:
        claims.assume(remark, f"as a wish to stay near {sheet.quote(names[0])}")


def _is_a_landmark(claims: Claims, statement: Statement, name: Span) -> bool:
    sheet = statement.sheet
    kind = claims.found.places.kind_of(sheet.quote(name))
    return kind not in (None, "lodging") and not is_a_town(sheet, name, claims.found)


def _keeps_away(remark: Statement) -> bool:
    """ "Not near" and "far from" do, and "not far from" does not."""
    is_denied = bool(remark.says(r"no|not|never|avoid|nothing"))
    if remark.says(DISTANCE):
        return bool(remark.says("at least|minimum")) or (not is_denied and bool(remark.says("more than")))
    return is_denied != bool(remark.says("far|away"))


def _stay_near_the_event(claims: Claims, statement: Statement, near: re.Match[str], venue: Span | None) -> bool:
    """ "A hotel close by" or "near the office", after an appointment with a place."""
    places = [draft.values.get("place") for draft in claims.notes.drafts if draft.kind is Event]
    if not (places and places[-1]):
        return False
    claims.add(HotelNear, statement, [near, venue], place=places[-1])
    return True


def _is_a_district(claims: Claims, statement: Statement, name: Span) -> bool:
    sheet = statement.sheet
    is_a_name = sheet.is_capital(name[0]) and not is_a_town(sheet, name, claims.found)
    return is_a_name and claims.found.places.called(sheet.quote(name)) is not None


def _follows_a_feature(claims: Claims, statement: Statement) -> bool:
    """The "lift" of "cot, lift"."""
    before = statement.before
    if not before or statement.sheet.low.count(" ", *statement.span) > 1:
        return False
    return any(draft.kind is HotelFeatures and draft.span[1] == before.span[1] for draft in claims.notes.drafts)


def _opens_a_list(statement: Statement, feature: Span) -> bool:
    """The sauna of "a sauna and wifi at the hotel"."""
    sheet = statement.sheet
    rest = feature[1], sheet.clause(feature[0])[1]
    following = next(sheet.phrases(_FEATURES, rest), None)
    is_joined = following and sheet.joins(feature[1], following[1][0], r"and(?: an?)?(?: \w+)?")
    return bool(is_joined and sheet.within(rest, rf"{HOTEL}|property|staying"))


def _listed_features(claims: Claims, statement: Statement) -> dict[str, str]:
    """What else the data says of its lodgings, such as "villa"."""
    if not statement.says(rf"{HOTEL}|rooms?|stay(?:ing)? (?:in|at)|window") or statement.says(r"near|visit\w*|see"):
        return {}
    return {key: tag for key, tag in claims.found.places.kinds("lodging").items() if not is_filler(key)}


def _is_of_an_earlier_trip(statement: Statement) -> bool:
    """ "Last time I saw nothing but the airport and a meeting room"."""
    wishes = r"so|this time|now|again|if|unless|needs?|wants?|would|must|should|please"
    return not is_a_fact(statement.sheet, statement.span) and not statement.sentence_says(wishes)


def _read_features(claims: Claims, statement: Statement) -> None:
    sheet, stances = statement.sheet, Stances(statement.sheet)
    is_timed = statement.moments or any(not day.day for day in statement.days)
    features = _listed_features(claims, statement) | _FEATURES
    for phrase, span in sheet.phrases(features, statement.span):
        feature = features[phrase]
        is_included = sheet.after(
            span[1], r"(?:is |should be |must be )?(?:included|including|inclusive|thrown in|on[- ]site)"
        )
        is_included = is_included or sheet.take_before(span[0], "bed and")
        is_needed = feature in ("parking", "lift", "pool", "gym") and statement.has(_NEEDED)
        is_needed = is_needed or sheet.after(span[1], _SO_THE_HOTEL_NEEDS_ONE)
        is_listed = _follows_a_feature(claims, statement) or _opens_a_list(statement, span)
        if not (
            feature in _ONLY_IN_HOTELS
            or is_listed
            or is_included
            or is_needed
            or _is_about_the_hotel(claims, statement)
        ):
            continue
        if claims.found.in_landmark(span[0]) or sheet.after(
            span[1],
            r"-? ?(?:famous|celebrity|sensation)|restaurant|is not included|out|at an?|in an?"
            r"|(?<!parking )(?:spots?|places?)|back|home|there|from|time|and bed(?:time)?",
        ):
            continue
        if sheet.after(span[1], "was|were") or (sheet.before(span[0], "my|our") and sheet.after(span[1], _OF_A_HOME)):
            continue  # of some other stay, or of their home
        if _is_of_an_earlier_trip(statement):
            continue
        if sheet.before(span[0], r"(?:see|stuck in|sit in|inside of)(?: \w+){0,2} an?"):
            continue  # where they would rather not be
        if is_timed and feature in _ALSO_IN_TOWN and not statement.says(_STAY):
            continue  # something to do then
        if feature == "breakfast" and not is_included and sheet.after(span[1], r"too|as well|each|every|daily"):
            continue  # a meal to plan
        if phrase == "internet" and sheet.before(span[0], "the"):
            continue
        stance = "want" if sheet.before(span[0], _NOT_WITHOUT) else stances.of(span)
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


def _is_another_kind_of_room(statement: Statement, earlier: RuleDraft, values: dict[str, Any]) -> bool:
    """ "One double and three singles" are four rooms."""
    is_listed = statement.sheet.joins(earlier.span[1], statement.span[0], r",? ?(?:and|plus)?")
    are_counted = all(isinstance(one.get("count"), int) for one in (earlier.values, values))
    return is_listed and are_counted and bool(statement.sheet.within(earlier.span, r"(?:double|twin|single|family)s?"))


def _counts_rooms(statement: Statement, count: re.Match[str]) -> bool:
    return bool(count["count"] and statement.sheet.after(count.end(), r"rooms(?! ?:)"))


def _read_rooms(claims: Claims, statement: Statement) -> None:
    if statement.has("twin|separate|single"):
        statement.sheet.take(statement.has(r"(?:not|rather than|instead of) (?:a |1 )?double(?: bed| room)?"))
    rooms, beds = statement.has(_ROOMS), statement.has(_BEDS)
    if not rooms and statement.sheet.before(statement.span[0], r"(?:doubles?|twins?|rooms?),? and"):
        rooms = statement.has(rf"{_ROOMS}|a(?= single)")
    if rooms and rooms["count"] and statement.sheet.after(rooms.end(), r"(?:singles|doubles|twins) in (?:it|\w+ room)"):
        rooms, beds = None, statement.has(r"(?P<count>\d) (?:singles|doubles|twins)")  # these are beds
    with statement.sheet.hiding([beds]):
        is_refused = statement.has(r"no|not|never|rather than|avoid|strangers")
    if not (rooms or beds) or is_refused:
        return
    if rooms and statement.sheet.before(rooms.start(), "for|of|are") and not _counts_rooms(statement, rooms):
        rooms = None  # "for 2 private rooms" may count people
    values: dict[str, Any] = {}
    if rooms and rooms["sharing"]:
        values["count"] = Sharing(int(rooms["sharing"]) or 1)
    elif rooms:
        values["count"] = _BY_THE_PARTY.get(rooms.lastgroup or "") or int(rooms["count"] or rooms["label"] or 1)
    if beds:
        values["beds"] = _BY_THE_PARTY.get(beds.lastgroup or "") or int(beds["count"] or (2 if beds["two"] else 1))
    earlier = next((draft for draft in claims.notes.drafts if draft.kind is Rooms), None)
    if values:
        draft = claims.add(Rooms, statement, [rooms, beds], **values)
        if rooms and rooms["single"]:
            claims.notes.acted_on.append(statement.span)
        elif rooms and (own := statement.says(r"(?:separate|own)(?= (?:bed)?rooms)|own (?:bed)?room")):
            statement.sheet.release(own.span())  # such rooms are private too
        if earlier and _is_another_kind_of_room(statement, earlier, values):
            claims.notes.drafts.remove(draft)
            earlier.values = {"count": earlier.values["count"] + values["count"]}
        elif earlier and all(earlier.values.get(name, value) == value for name, value in values.items()):
            claims.notes.drafts.remove(draft)
            earlier.values |= values
