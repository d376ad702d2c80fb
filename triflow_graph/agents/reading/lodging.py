"""What the lodging must allow, and its kind and class."""

from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.notes import Notes, Said
from triflow_graph.agents.reading.relevance import tells_of_the_past
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.stance import Stances
from triflow_graph.domain.rules import OwnBed, Spend, Thrift
from triflow_graph.text.lists import table

_BROUGHT = r"coming|comes|bring\w*|with us|along"
_RULES = table(
    """pets: pet, pets, dog, dogs, doggo, doggy, puppy, puppies, pup, pups, pooch, cat, cats, kitten, kitty, animals,
    service animal, support animal, labrador, lab, retriever, golden retriever, beagle, terrier, poodle, spaniel,
    corgi, husky, bulldog, dachshund, collie, pug, greyhound, chihuahua, german shepherd, furry friend, furry friends,
    fur baby, fur babies, 4 legged friend, rabbit, parrot; smoking: smoke, smokes, smoking, smoker, smokers,
    cigarette, cigarettes, cigar, cigars, light up, vape, vaping; parties: parties, party, bash, shindig, rager,
    kegger, partying, gatherings, get together, celebrations, celebration, get togethers, soiree; children: children,
    child, kids, kid, toddler, toddlers, baby, babies, infant, infants, family friendly, little ones; visitors:
    visitors, visitor, guests, visits"""
)
_ALLOWS = (
    r"allow\w*|permit\w*|permiss\w+|accept\w*|welcom\w+|friendly|ok|fine|suit\w*|accommodat\w+|takes?|tolerat\w+"
    r"|cater\w*|bans?|open to|appropriate"
)
_NO_PET = (
    r"hot|corn|see|science|love|like|(?:pick\w* up|collect|fetch|feed\w*|walk|let"
    r"|(?:back|home)(?: \w+){0,4},? (?:because(?: of)?|for)) (?:the|my|our)(?: \d)?"
)
_AVERSE = r"(?:allergic to|not (?:stand|stomach|abide)|hates?)(?: cigarette| cigar)?"
_STAY = (
    r"(?:hotels?|places?(?: to stay)?|accommodation|lodgings?|stays?|rooms?|digs|resorts?|propert(?:y|ies)|options?)"
)
_DWELLING = (
    r"(?:places?|rooms?|homes?|houses?|apartments?|apt|flats?|units?|propert(?:y|ies)|condos?|villas?|cabins?"
    r"|rentals?|accommodation|airbnb|lodgings?|space)"
)
_SORT = r"(?:(?:hotel|hostel|guest|holiday|vacation|rental|private|dorm) )?"
_OURSELVES = r"(?:all )?(?:to|for) (?:ourselves|myself|us)"
_ROOMS = (
    rf"(?P<entire>(?:entire|whole|full)[- ]{_SORT}{_DWELLING}(?: {_OURSELVES})?|(?:place|home|house"
    rf"|apartment|flat|it) {_OURSELVES}"
    r"|own (?:place|home|house|apartment|flat)|(?:place|home|house|apartment|flat) of (?:our|my) own"
    r"|(?:room|type): entire|rent(?:ing)? (?:an?|out an?) (?:house|apartment|flat|villa|cabin|condo))"
    r"|(?P<private>private[- ](?:(?:hotel|guest|double|single) )?(?:bed)?rooms?|own (?:bed)?rooms?"
    r"|separate (?:bed)?rooms"
    r"|rooms? (?:of (?:our|my) own|to (?:ourselves|myself))"
    r"|rooms? (?:\w+ ){0,3}private|(?:room|type): private)"
    rf"|(?P<shared>(?:un)?shared[- ]{_SORT}(?:{_DWELLING}|dorms?|bedrooms?|1s?|ones)|shar(?:e|ing) (?:an? "
    r"|the |our |my )?(?:(?:bed)?rooms?|place|space)(?: with (?:strangers|others|anyone|other people))?"
    r"|(?:room[- ])?shar(?:e|ing) with (?:strangers|others|anyone|other people)|room[- ]sharing"
    r"|(?<=want )roommates|(?<=no )roommates|(?:sleep\w*|bunk\w*) with strangers|bunk(?: beds?|s)?"
    r"|(?<=no )hostels?(?: (?:beds?|dorms?))?|hostel (?:beds?|dorms?|bunks?)|dorm(?:itor(?:y|ies)"
    r"|s)?(?: (?:beds?|rooms?))?|(?<=to )share(?= ?[,.;]|\Z)|(?<=no )strangers in (?:my|our|the) room"
    r"|(?:un)?shared|sharing(?= ?[,.;]|\Z))"
)
_CLASSES = table(
    """economy: economy, budget, cheap, inexpensive, low cost, basic, affordable, economical, budget friendly, no
    frills, modest; midscale: midscale, mid scale, mid range, midrange, mid priced, moderately priced, mid tier, mid
    level, middle of the road; upscale: upscale, up scale, upmarket, high end, upper end, premium, fancy, posh, swanky,
    plush; luxury: luxury, luxurious, deluxe, top end"""
)
_GOOD = r"nice|good|decent|comfortable|comfy|quality"
_A_GOOD_HOTEL = (
    rf"(?:(?P<more>(?:really|very|extra|high)[- ](?:{_GOOD})|nicer|better|great|excellent|smart)|{_GOOD})"
    r"(?:(?:,| and) (?:clean|quiet|central))? (?:hotels?|accommodation|lodgings?|place to stay)"
    rf"|(?:hotels?|accommodation) (?:should|must|has to|needs to) be (?:{_GOOD})(?! (?:for|with|value))"
    rf"|stay\w* somewhere (?:{_GOOD})|somewhere (?:{_GOOD}) to stay"
)
_SHORT_OF_MONEY = (
    r"(?:tight|small|low|limited|tiny|student|shoestring) budget|on a (?:budget(?= ?[,.;!]|\Z)|shoestring)|skint"
    r"|(?:money|budget|cash) (?:is )?(?:very |a bit )?tight|budget (?:trip|weekend|break|travel\w*)"
    r"|(?:poor|broke) (?:uni |college )?students?|(?:am|are) (?:broke|poor)|on the cheap|the cheaper the better"
    r"|the less (?:money|(?:i|we) spend),? the better|spend\w* as little(?: money)? as possible"
    r"|not (?:have |got )?(?:much|a lot of) money|(?:short of|short on|low on) (?:money|cash)"
)
_COSTS = r"(?:(?:the|our|my) )?(?:(?:total|overall) )?(?:costs?|spending|expenses|budget)"
_LEAST_COST = (
    r"as (?:cheap|inexpensive|economical|frugal)(?:ly)? as (?:possible|(?:i|we|you) can|it gets)"
    rf"|keep\w* {_COSTS} (?:down|low|to a minimum|as low as possible)|keep\w* (?:it|things|everything) cheap"
    rf"|minimi[sz]\w+ {_COSTS}|{_COSTS}(?: should| must)?(?: be)? as low as possible"
    r"|cheapest (?:possible (?:trip|plan|way)|trip|plan)|(?:lowest|least|minimum) (?:possible )?cost"
    r"|sav\w+ (?:as much money as (?:possible|(?:i|we) can)|money(?! (?:for|on|by|to)))"
)
_ONE_EXPENSE = r"flights?|trains?|tickets?|fares?|transport\w*|food|meals?|eat\w*|hotels?|rooms?|accommodation"
_WILL_DO = r"fine|ok|alright|will do|would do|even|or"
_THE_CHEAPEST = (
    rf"the cheaper the {_STAY}(?: is)?,? the better|cheapest (?:possible )?{_STAY}"
    rf"|{_STAY}(?:[,:]| should be| must be)? (?:the cheaper,? the better|as cheap as possible)"
)


def read_lodging(notes: Notes) -> None:
    _read_house_rules(notes)
    _read_room_type(notes)
    _read_class(notes)
    _read_hostel(notes)
    _read_thrift(notes)
    _read_least_cost(notes)
    _read_praise(notes)


def _read_house_rules(notes: Notes) -> None:
    sheet, stances = notes.sheet, Stances(notes.sheet)
    calls = (
        r"(?:(?:friends?|family|relatives|people|colleagues|guests|visitors|someone|locals|aunt|uncle|mom|mum|dad"
        r"|mother|father|son|daughter|girlfriend|boyfriend|clients|relative|cousins?|parents|sister|brother|mates"
        r"|folks) (?:[\w\0]+ ){0,8}?(?:(?:drop|stop|pop|swing)\w* (?:by|in(?! \w)|round|over)"
        r"|com\w+ (?:by|over|round)|visit\w* (?:us|me))|(?:hav\w+|invit\w+) (?:\w+ ){0,3}?(?:friends|people"
        r"|guests|family|company|someone) (?:over|round)|(?:host|entertain|receiv)\w* (?:\w+ )?(?:friends|guests"
        r"|visitors|people))"
    )
    for match in sheet.find(calls, "drop stop pop swing com visit over round host entertain receiv"):
        if not sheet.within(match.span(), "no|not") and stances.of(match.span()) == "want":
            notes.add("house_rules", "visitors", match.span())
    for phrase, span in sheet.phrases(_RULES):
        rule, (start, end) = _RULES[phrase], span
        if not _is_about_lodging(sheet, phrase, rule, span):
            continue
        stance = stances.of(span)
        if stance == "either" and not sheet.within(
            sheet.clause(start), r"(?:no|not) (?:need\w*|requir\w+|necessary|matter|care)|optional"
        ):
            stance = "want"  # it is the host who must not mind
        if rule == "pets" and (left := sheet.take_before(start, r"leav\w+ (?:the|my|our)")):
            stance = "want" if sheet.before(left.start(), r"(?:not|never)(?: \w+){0,2}") else "refuse"
            sheet.take_after(end, r"(?:at )?home|behind|with (?:\w+ )?\w+")
        sheet.take(span)
        if stance == "want":
            age = sheet.take_after(end, r"(?:aged? |who are )?(?:under|below|younger than) (?:the age of |age )?\d\d?")
            sheet.take_before(
                start,
                r"(?:\d|small|big|little|young|old|large|heavy|chain|service|guide|bachelor|bachelorette|stag"
                r"|hen|birthday|house|throw an?|\d of us|1 of us)(?: (?:small|big|little))?",
            )
            notes.add("house_rules", rule, (start, age.end() if age else end))
        elif stance == "unclear":
            notes.cannot_use(span)
        elif stance == "refuse" and (
            sheet.after(end, rf"-?(?:free )?(?:{_STAY}|allowed)") or sheet.before(start, _AVERSE)
        ):
            notes.cannot_use(span)  # a lodging that forbids it is more than no need for one that allows it
        elif rule != "children" or "children" not in notes.values:
            notes.drop("house_rules", rule)


def _is_about_lodging(sheet: Sheet, phrase: str, rule: str, span: Span) -> bool:
    start, end = span
    allowed = sheet.within(sheet.clause(start), _ALLOWS) or sheet.after(end, r"[:?] ?(?:yes|no|none)")
    if phrase == "animals":
        return bool(
            allowed
            or sheet.before(start, r"(?<!thing )(?<!obsessed )(?<!love )(?<!fascinated )with|bring\w*|our|my|no")
        )
    if phrase in ("kitty", "lab") and not (allowed or sheet.before(start, r"our|my|(?:with|bring\w*) (?:the|an?)")):
        return False  # a pool of money, or a place of work
    if rule == "pets":
        is_no_companion = sheet.before(start, _NO_PET) or sheet.after(end, r"cafes?|shows?|sled\w*|museum|parks?")
        told = sheet.after(span[1], r"[a-z]+") if sheet.before(start, "the|my|our") else None
        is_in_a_story = told and tells_of_the_past(told[0]) and not sheet.anywhere(_BROUGHT)
        return not (is_no_companion or is_in_a_story) or bool(allowed)
    if phrase == "party":
        if sheet.before(start, r"(?:for|to|at|attend\w*) an?(?: \w+)?|at the \w+") and not (
            allowed or sheet.within(sheet.clause(start), _STAY)
        ):
            return False  # one that they go to
        return not sheet.after(end, r"of|size|: ?\d+|is|consists|includes|has|will") and not sheet.before(
            start, r"our|my|the|whole|entire|travel\w*"
        )
    if rule == "children":
        return (
            bool(
                allowed
                or sheet.after(end, r"under (?:the age of )?(?:10|\d)")
                or sheet.before(start, r"no|without|(?:with|have|including|bringing)(?: young| small| little)?")
            )
            and not sheet.after(end, r"-?friendly (?:activities|sights|things|restaurants|attractions|museums|food)")
            and not sheet.before(start, r"(?:good|great|fun|nice) (?:with|for)(?: an?)?")
        )
    if rule == "visitors":
        return bool(
            allowed
            or (
                phrase != "visits"
                and sheet.before(start, r"no|(?:hav\w+|expect\w*|invit\w+|bring\w*)(?: some| a few)?")
            )
        ) and (phrase != "visits" or bool(sheet.before(start, _ALLOWS)))
    return True


def _read_room_type(notes: Notes) -> None:
    sheet, stances, kinds = notes.sheet, Stances(notes.sheet), []
    refused: list[Span] = []
    enough: list[Said[str]] = []
    for match in sheet.find(
        _ROOMS,
        "entire whole full own ourselves myself hostel roommate bunk strangers private separate shar unshar dorm rent",
    ):
        kind, stance = match.lastgroup or "", stances.of(match.span())
        span = min(stances.start, match.start()), match.end()
        if kind == "shared" and sheet.after(match.end(), r"bath\w*|kitchen|budget|costs?|between|taxi|toilet"):
            sheet.release(span)
        elif kind == "shared" and stance == "refuse" and sheet.within(match.span(), r"shar\w+ (?:the|our|my) place"):
            kinds.append(Said("entire", span))
        elif stance == "want" and sheet.within(match.span(), r"shar(?:e|ing) (?:an?|the|our) (?:bed)?room\Z"):
            notes.cannot_use(span)  # with each other, most likely
        elif kind == "shared" and (stance == "refuse") != match[0].startswith("un"):
            kinds.append(Said("not_shared", span))
        elif stance == "want":
            kinds.append(Said(kind, span))
        else:
            if stance != "either":
                refused.append(span)
            elif not sheet.within(sheet.clause(match.start()), r"(?:no|not)(?! (?:mind|problem))|optional"):
                enough.append(Said(kind, span))
            sheet.take(span)
    # "A private room is fine" names the least that will do. A shared room is the least there is.
    if not kinds and (shared := next((said for said in enough if said.value == "shared"), None)):
        notes.assumptions.append(f'"{sheet.quote(shared.span)}" is taken as allowed, and so is any other room.')
    elif not kinds:
        kinds = enough
    notes.unmet += [] if kinds else refused
    sheet.take(*(said.span for said in kinds))
    if (
        len(kinds) == 2
        and {said.value for said in kinds} == {"entire", "private"}
        and sheet.joins(kinds[0].span[1], kinds[1].span[0], r",? ?or(?: an?| the)?")
    ):
        kinds = [Said("not_shared", (kinds[0].span[0], kinds[1].span[1]))]
    exact = [said for said in kinds if said.value in ("entire", "private")]
    if chosen := notes.settle(exact if exact and all(said.value != "shared" for said in kinds) else kinds, "the room"):
        notes.set("room_type", chosen.value, chosen.span)


def _read_class(notes: Notes) -> None:
    sheet, stances, classes = notes.sheet, Stances(notes.sheet), []
    for phrase, span in sheet.phrases(_CLASSES):
        stay = sheet.after(
            span[1], rf"-?(?:(?:class|level|tier|style|category|grade) )?{_STAY}|to (?:sleep|stay)"
        ) or sheet.before(
            span[0],
            rf"(?:stay\w*|sleep\w*) (?:somewhere|in|at)|(?:somewhere)|{_STAY}(?: (?:class|should|must|be|is|to"
            r"|that|in|the|of|level|type)|:)+",
        )
        plain = phrase in ("midscale", "upscale", "luxury", "mid range", "economy") and not sheet.after(
            span[1], r"restaurants?|dining|dinners?|meals?|food|shop\w*|class|flights?|seats?|car|budget"
        )
        if (stay and not (phrase == "budget" and stay.start() < span[0])) or plain:
            classes.append(Said(_CLASSES[phrase], span))
    classes += [Said("economy", match.span()) for match in sheet.find(_THE_CHEAPEST, "cheap")]
    for match in sheet.find(r"([1-5])[- ]?stars?", "star"):
        if not sheet.after(
            match.end(), r"restaurants?|dining|reviews?|rat\w+|or|and (?:up|above)|\+"
        ) and not sheet.before(match.start(), r"least|or|to|-|michelin"):
            classes.append(
                Said({"3": "midscale", "4": "upscale", "5": "luxury"}.get(match[1], "economy"), match.span())
            )
    wanted = []
    for said in sorted(classes, key=lambda said: said.span):
        stance = stances.of(said.span)
        if stance == "want" or (stance == "either" and not sheet.within(sheet.clause(said.span[0]), "no|not")):
            wanted.append(said)
        else:
            notes.cannot_use(said.span)
        sheet.take(said.span)
    if chosen := notes.settle(wanted, "the class of hotel"):
        notes.set("hotel_class", chosen.value, chosen.span)


def _read_hostel(notes: Notes) -> None:
    """A hostel that is wanted is the cheapest class. One that is only fine rules nothing out."""
    sheet, stances = notes.sheet, Stances(notes.sheet)
    for match in sheet.find(r"(?:youth |backpackers? )?hostels?|hostell?ing", "hostel"):
        if any(sheet.is_capital(at) and not sheet.opens_sentence(at) for at in range(*match.span())):
            continue  # part of a name
        stance, quote = stances.of(match.span()), sheet.quote(match.span())
        if stance == "either" or (stance == "want" and sheet.within(sheet.clause(match.start()), _WILL_DO)):
            sheet.take(match)
            notes.assumptions.append(f'"{quote}" is taken as allowed, and so is any other lodging.')
        elif stance != "want":
            notes.cannot_use(match.span())
        elif _has_a_say_on_the_bed(notes) or "room_type" in notes.values:
            sheet.take(match)
        else:
            notes.set("hotel_class", "economy", match.span())
            notes.assumptions.append(f'"{quote}" is taken to mean the economy class.')


def _has_a_say_on_the_bed(notes: Notes) -> bool:
    """Whether a class, a price or a bed of their own has been read."""
    is_ruled = any(draft.kind is OwnBed or draft.values.get("on") == "lodging" for draft in notes.drafts)
    return is_ruled or "hotel_class" in notes.values


def _read_thrift(notes: Notes) -> None:
    """With no figure to go by, the bed is where a tight budget saves."""
    sheet = notes.sheet
    for match in sheet.find(_SHORT_OF_MONEY, "budget shoestring skint tight poor broke cheap less little money cash"):
        if sheet.before(match.start(), r"(?:not|no)(?: \w+){0,3}"):
            continue
        sheet.take(match)
        is_settled = any(draft.kind in (Spend, OwnBed) for draft in notes.drafts)
        has_a_figure = is_settled or ("budget" in notes.values and "cheaper" not in match[0])
        if not has_a_figure and "hotel_class" not in notes.values:
            notes.set("hotel_class", "economy", match.span())
            notes.assumptions.append(f'"{sheet.quote(match.span())}" is taken to mean a cheap bed.')
        if not has_a_figure:
            _add_thrift(notes, match.span())


def _read_least_cost(notes: Notes) -> None:
    """ "As cheap as possible", when it is said of the whole trip."""
    sheet = notes.sheet
    for match in sheet.find(_LEAST_COST, "cheap cost spend expens econom inexpens frugal sav minim budget"):
        clause = sheet.clause(match.start())
        is_denied = sheet.within((clause[0], match.start()), "no|not|never")
        is_a_reason = sheet.before(match.start(), r"(?<!want )(?<!need )(?<!like )(?<!try )(?<!trying )(?<!have )to")
        if not (is_denied or is_a_reason or sheet.within(clause, _ONE_EXPENSE)):
            _add_thrift(notes, match.span())


def _add_thrift(notes: Notes, span: Span) -> None:
    notes.sheet.take(span)
    notes.drafts.append(RuleDraft(Thrift, span))


def _read_praise(notes: Notes) -> None:
    """ "A nice hotel" gives the class only where no class, price or bed of their own says more."""
    sheet, stances = notes.sheet, Stances(notes.sheet)
    for match in sheet.find(_A_GOOD_HOTEL, "hotel accommodation lodging stay"):
        is_denied = sheet.before(match.start(), r"(?:no|not)(?! mind)(?: \w+){0,4}")
        if is_denied or stances.of(match.span()) in ("refuse", "unclear"):
            notes.cannot_use(match.span())
        elif _has_a_say_on_the_bed(notes):
            sheet.take(match)
        else:
            hotel_class = "upscale" if match["more"] else "midscale"
            notes.set("hotel_class", hotel_class, match.span())
            sheet.take_before(match.start(), r"pay\w* (?:more |extra )?for(?: an?)?")
            notes.assumptions.append(f'"{sheet.quote(match.span())}" is taken to mean the {hotel_class} class.')
