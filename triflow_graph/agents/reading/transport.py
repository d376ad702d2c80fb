"""How the party will and will not travel between cities."""

import re

from triflow_graph.agents.reading.both_ways import read_both_ways, take_words_of_travel
from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.gist import SURE
from triflow_graph.agents.reading.notes import Notes, Said
from triflow_graph.agents.reading.remarks import remark_at
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.spelling import key_of
from triflow_graph.agents.reading.stance import Stances
from triflow_graph.domain.rules import GettingAround, JourneyMode
from triflow_graph.text.lists import table

MODES = table(
    """flight: flight, flights, fly, flying, flies, plane, planes, airplane, airplanes, aeroplane, air travel, by air,
    airline, airlines, airports, flyer, flier, flyers, fliers, air transport, air transportation, aircraft; drive:
    drive, drives, driving, driven, self drive, self driving, self driven, car, cars, rental car, car rental, car hire,
    behind the wheel, license, licence, driver license, drivers license, driving licence, driving license, rentals,
    drivers, driver; train: train, trains, rail, railway, high speed rail, high speed train, high speed trains, bullet
    train, amtrak; coach: coach, coaches, bus, buses; ferry: ferry, ferries, by boat; taxi: taxi, taxis, cab, cabs,
    uber, ubers"""
)
_PHRASES = table(
    """road trip: road trip, roadtrip, road tripping, roadtripping; public: public transport, public transportation,
    public transit; ground: overland, by land, by road, on the ground, ground transport, ground transportation,
    ground travel, ground only, out of the air, out of the sky, wheels only, on wheels, surface travel, over land"""
)
_KNOWN = MODES.keys() | _PHRASES.keys()
_OF_A_JOURNEY = MODES | {"air": "flight", "flown": "flight", "boat": "ferry"}
_REFUSED_BY = {"public": ("train", "coach"), "road trip": ("drive",)}
_VEHICLE = r"fly|flying|flight|plane|train|rail|bus|coach|ferry|drive|driving|car"
_HANDS_BACK = r"(?:drop\w*(?: off)?|hand\w* (?:back|in)) (?:the|our|my)(?: hire)?"
_OF_TAXIS = r"taxis?|cabs?|ubers?|only"
_BOTH_WAYS = r"(?:go|going|there|out|depart\w*|leave) and (?:com\w+ )?(?:back|home|return\w*)|both ways"
_USUAL_MODES = ("train", "coach", "flight", "ferry", "drive")
_A_TOWN = r"[a-z]+(?: (?!and|then|to)[a-z]+){0,2}"
_FROM_THERE = rf"(?: from {_A_TOWN})?(?: on (?:the )?(?:\w+day|\d+\w*(?: [a-z]+)?))?"
_BY = r"(?:by|on)(?: an?| the)?"
_HOME_FROM = r"(?:(?:and|then) |(?<=, ))(?P<again>fly\w* )?(?:(?:back )?home|back|return\w*|out) (?:from|of)"
_IN_PLACE_OF = r"(?:(?<=, )not|(?:and|but) not|instead of|rather than)(?: (?:by|on|tak\w+|an?|the))*"
_A_NIGHT_TRAIN = r"(?:night|overnight|sleeper) (?:trains?|bus(?:es)?|coach(?:es)?)"
_NOTHING_BUT = r"(?:not(?: \w+){0,3} anything|nothing) (?:except|but|other than)(?: by| the| an?)*"
_HOLDS_BACK = r"no|not|never|without|up|off|leave|stopped|quit|other way|scare\w*|terrif\w+|afraid|fear|\w*phobi\w+"
_OF_GETTING_THERE = r"book|tickets?|or nothing|connections?|journey|travel|trip|onward|reach|get (?:me|us)"
_ARRANGED = r"booked|sorted|arranged|(?:sort|book|arrange)(?: \w+){0,2} (?:myself|ourselves)"
_GOES_BY_CAR = r"road ?trip|driv(?:e|es|ing)|by car|hours? in the car"
_IS_FINE = r"(?:is|are|would be|will be) (?:fine|ok|alright|acceptable|no problem)"
_COVERED = r"including|includes?|included|excluding|counting|covers?|covering|(?:not|to) include|plus"
_NARROWED_AFTER = (
    r"(?:over|above|under) [$€£]?\d+|solo|at night|in the dark|(?:for )?more than|too (?:far|long)|far|stick|is a must"
    r"|is essential|station|museum|tour|ride(?! (?:to|from|there))|seat|park\w*|sick\w*|spotting"
)
_FOR_SO_LONG = r"(?:than|max|most|under|over) \d+ ?(?:hours?|hrs?|h|min\w*) (?:by|on|in)(?: an?| the)?"
_NARROWED_BEFORE = (
    r"long|early|late|red[- ]eye|overnight|night|connecting|direct|non-?stop|cable|short|much|hours?(?: of)?|morning"
    r"|evening"
)


def _is_chosen(sheet: Sheet, span: Span) -> bool:
    """Whether the words say that this is how the party travels. Otherwise the mention is reported."""
    lead = (
        r"by|via|on|in|(?:travel|go)\w* with|tak\w+|catch\w*|rid\w+|prefer\w*|rather|only|to|will|would|be|are|am"
        r"|us\w+|rent\w*|hir\w+"
        r"|we|i|and|but|or|so|just|must|mode:|(?:transport\w*|of travel)(?::| is)|[,;:(]|\w+day"
        r"|choos\w+|chosen?|round[- ]trip"
    )
    tail = (
        r"from|to|out|in|there|back|home|down|up|over|only|please|preferred|if poss\w*"
        r"|is (?:a must|best|preferred|all (?:i|we) can)|both ways|round[- ]trip|\Z|[,.;!\n)]"
    )
    opens = sheet.opens_sentence(span[0]) or sheet.is_taken(span[0] - 2)
    return bool(
        sheet.before(span[0], rf"(?:{lead})(?: (?:an?|the|our|my|own|express|fast|regular))*")
        or (sheet.before(span[0], r"(?<=\w )with") and sheet.is_taken(span[0] - len(" with ") - 1))
        or (opens and sheet.after(span[1], tail))
        or sheet.after(span[1], "from|to|out|only|me|us|into|on the way (?:there|out|back|home)")
        or (sheet.before(span[0], "then") and sheet.after(span[1], "back|home"))
        or (
            sheet.before(span[0], r"(?:need|want|like|get|getting|book|find|hop on|grab)(?: me| us)?(?: an?| the)?")
            and sheet.after(span[1], r"there|back|home|over|up|down|both ways|tickets?")
        )
        or (opens and sheet.is_taken(span[1] + 1) and sheet.low[span[0] : span[1]].endswith("ing"))
    )


def read_transport(notes: Notes) -> None:
    """Sets `modes` and `banned_modes`. A ban on taxis holds within a city too."""
    sheet, stances = notes.sheet, Stances(notes.sheet)
    for match in sheet.find(r"(?:gets? )?air ?sick\w*|(?:gets? )?(?P<road>car ?sick\w*)|aviophob\w+", "air car avio"):
        if match["road"] and sheet.anywhere(_GOES_BY_CAR):
            sheet.take(match)  # it is the reason for a limit or a ban, which is read by itself
        else:
            notes.add("banned_modes", "drive" if match["road"] else "flight", match.span())
    for match in sheet.find(r"(?:skip|avoid)\w* (?:the )?airport(?! (?!and|altogether|this|please)[a-z])", "airport"):
        notes.add("banned_modes", "flight", match.span())
    _accept_night_trains(notes)
    read_both_ways(notes, [Said(_OF_A_JOURNEY[word], span) for word, span in sheet.phrases(_OF_A_JOURNEY)])
    for phrase, span in sorted(sheet.phrases(_KNOWN), key=lambda one: _is_set_against_one_way(sheet, one[1])):
        if not (_only_gives_way(notes, span) or _is_about_something_else(notes, phrase, span)):
            _read_mode(notes, stances, phrase, span)
    _part_the_journeys(notes)


def _is_set_against_one_way(sheet: Sheet, span: Span) -> bool:
    one_way = r"home|back|return|way (?:there|out)|outbound"
    return bool(sheet.before(span[0], _IN_PLACE_OF) and sheet.within(sheet.sentence(span[0]), one_way))


def _only_gives_way(notes: Notes, span: Span) -> bool:
    """In "the train home, not a flight", flying is ruled out for that journey alone."""
    sheet = notes.sheet
    contrast = sheet.before(span[0], _IN_PLACE_OF)
    for draft in notes.drafts if contrast else ():
        if contrast and draft.kind is JourneyMode and sheet.sentence(draft.span[0]) == sheet.sentence(span[0]):
            draft.span = min(draft.span[0], contrast.start()), max(draft.span[1], span[1])
            sheet.take(contrast, span)
            return True
    return False


def _part_the_journeys(notes: Notes) -> None:
    """Beside a mode for the way home, any other is for the way out."""
    home = next((draft for draft in notes.drafts if draft.values.get("journey") == "return"), None)
    if home is None or not (modes := notes.values.get("modes")):
        return
    if modes == home.values["modes"]:
        notes.drafts.remove(home)
        return
    del notes.values["modes"], notes.quotes["modes"]
    notes.drafts.append(
        RuleDraft(JourneyMode, notes.sheet.sentence(home.span[0]), {"journey": "outbound", "modes": modes})
    )


def read_mode_to_the_end(notes: Notes, end: Span) -> None:
    """ "Then fly home to Chicago" says how the last journey goes. `end` names the city."""
    sheet = notes.sheet
    said = sheet.before(end[0], rf"({_VEHICLE})(?: (?:back|home|on|onwards?))+ to") or sheet.after(
        end[1], rf"by ({_VEHICLE})"
    )
    if said and not sheet.before(said.start(), r"(?:no|not|never)(?: \w+){0,2}"):
        span = min(said.start(), end[0]), max(said.end(), end[1])
        notes.drafts.append(RuleDraft(JourneyMode, span, {"journey": "return", "modes": (MODES[said[1]],)}))
        sheet.take(said)


def _is_the_way_out(notes: Notes, span: Span) -> bool:
    """Whether the mode is for that journey alone, on a trip that has another."""
    sheet = notes.sheet
    is_out = sheet.after(span[1], r"(?:on|for) the (?:way (?:there|out)|outward|outbound)|(?:there|out) only") or (
        sheet.before(span[0], r"(?:outbound|outward)(?: \w+)? by")
    )
    is_an_open_jaw = len(notes.values.get("destinations", ())) > 1 and sheet.after(span[1], "into|in to")
    is_the_way_in = is_an_open_jaw and not sheet.within(sheet.sentence(span[0]), "out")
    return bool(is_out or is_the_way_in) and "one_way" not in notes.values and "origin" in notes.values


def _home_from_another_city(notes: Notes, span: Span) -> re.Match[str] | None:
    """In "fly into Bonn and home from Trier", nothing is said of the journey between the two."""
    sheet, values = notes.sheet, notes.values
    if len(values.get("destinations", ())) < 2 or "origin" not in values or "one_way" in values:
        return None
    rest = span[1], sheet.sentence(span[0])[1]
    homeward = sheet.within(rest, _HOME_FROM)
    if not homeward or sheet.within(rest, "only|everywhere|between"):
        return None
    is_by_other_means = sheet.within((homeward.end(), rest[1]), rf"{_BY} (?!fl|plane)(?:{_VEHICLE})")
    return None if is_by_other_means else homeward


def _fly_out_and_home(notes: Notes, span: Span, homeward: re.Match[str]) -> None:
    """A second "fly" is read by itself."""
    journeys = {"outbound": span} if homeward["again"] else {"outbound": span, "return": homeward.span()}
    for journey, words in journeys.items():
        clause = notes.sheet.clause(words[0])
        notes.drafts.append(RuleDraft(JourneyMode, clause, {"journey": journey, "modes": ("flight",)}))


def _is_the_way_home(notes: Notes, span: Span) -> bool:
    sheet = notes.sheet
    town = re.escape(key_of(notes.values.get("origin") or "-"))
    is_home = sheet.after(
        span[1], rf"(?:back|home)(?! (?:and|by|to(?! {town}))\b)|on the way (?:back|home)"
    ) or sheet.before(span[0], rf"(?:return\w*|back|home)(?: (?:trip|journey|is|home))*{_FROM_THERE} {_BY}")
    sentence = sheet.sentence(span[0])
    with_another = any(MODES.get(word) for word in sheet.low[sentence[0] : span[0]].split())
    if with_another and sheet.within((sentence[0], span[0]), "into|in to") and "origin" in notes.values:
        is_home = is_home or sheet.before(span[0], rf"(?:leav\w+|depart\w*|out)(?: from| of)? {_A_TOWN} {_BY}")
        is_home = is_home or sheet.after(span[1], "out (?:of|from)")
    if sheet.before(span[0], r"to [a-z]+(?: [a-z]+)? and back by") and not with_another:
        return False  # "to Aachen and back by car"
    return bool(is_home) and (with_another or not sheet.within(sentence, _BOTH_WAYS))


def _is_about_something_else(notes: Notes, phrase: str, span: Span) -> bool:
    """What the budget covers, a kind of flight, or the traveller's own arrival."""
    sheet, (start, end) = notes.sheet, span
    if (
        sheet.before(start, rf"(?:not )?(?:{_COVERED})(?: the| our| my)?")
        and sheet.within(sheet.sentence(start), r"budget|\d{3,}")
        and not sheet.before(start, r"(?:should|must|will) not include")
    ):
        if not sheet.within(sheet.clause(start), "not|excluding|plus"):
            sheet.take(span)
        return True
    if MODES.get(phrase) == "flight" and "origin" not in notes.values and sheet.within(sheet.clause(start), _ARRANGED):
        return True  # their own flights, whether booked or not
    if phrase == "on the ground" and sheet.before(start, r"everything|spend\w*|money|costs?|budget|\d+\w*|days|time"):
        sheet.take(span)  # once they are there
        return True
    if MODES.get(phrase) == "drive" and sheet.after(end, r"(?:with|by) (?:the )?(?:train|bus|coach)"):
        sheet.take(span)  # it only means to travel
        return True
    if MODES.get(phrase) == "coach" and sheet.before(start, r"(?:trams?|metro|subway)(?:,| and| or)"):
        return "origin" not in notes.values  # the town's own buses
    if "car" in phrase and notes.values.keys() & {"one_way", "ends_in"} and sheet.take_before(start, _HANDS_BACK):
        sheet.take(span)  # it was driven there
        return True
    if phrase == "car" and sheet.after(end, r"(?:has |just )*cost (?:me|us)"):
        return True
    if sheet.before(start, r"(?:i am|work as) an?(?: \w+)?") and sheet.within(
        (start, end + 12), "driver|pilot|conductor"
    ):
        return not sheet.before(start, "nervous|anxious|terrible|bad")  # otherwise it is their job
    if (
        sheet.after(end, _NARROWED_AFTER)
        or sheet.before(start, _FOR_SO_LONG)
        or (sheet.before(start, _NARROWED_BEFORE) and not sheet.is_taken(start - 2))
    ):
        return True
    if "on_the_way" in notes.values and MODES.get(phrase) == "flight" and sheet.after(end, "home|back"):
        notes.cannot_use(span)  # a mode holds for the whole trip, and the way there is by land
        return True
    if "origin" not in notes.values and "destinations" in notes.values and _is_the_way_in_or_out(sheet, span):
        sheet.take(span)  # that journey is not planned, and must not bind those between the cities
        return True
    is_own_travel = phrase in MODES and not notes.values.keys().isdisjoint(("arrival", "departure"))
    if is_own_travel and sheet.after(end, r"(?:out|in|home|back)? ?(?:is |leaves )?at"):
        sheet.take(span)
        return True
    return False


def _is_the_way_in_or_out(sheet: Sheet, span: Span) -> bool:
    is_a_flight = sheet.after(span[0], r"fl\w+ (?:in|into|home|out|back)") and not sheet.before(span[0], "no|not|never")
    return bool(is_a_flight or sheet.before(span[0], r"arriv\w+(?: \w+){0,3} by"))


def _read_mode(notes: Notes, stances: Stances, phrase: str, span: Span) -> None:
    sheet = notes.sheet
    stance = "want" if phrase.startswith("out of") else stances.of(span)
    said = min(stances.start, span[0]), span[1]
    if MODES.get(phrase) == "flight" and stance in ("want", "unclear") and (refusal := _refusal_to_fly(sheet, span)):
        stance, said = "refuse", span
        notes.acted_on.append(refusal)
    elif sheet.take_before(span[0], r"not (?:scared|afraid|frightened|nervous) (?:of|about|to)"):
        stance = "either"
    elif sheet.before(span[0], _NOTHING_BUT) or sheet.after(span[1], "or nothing"):
        stance = "want"
    sheet.take(span)
    kind = _PHRASES.get(phrase)
    if stance == "unclear" or (stance == "refuse" and kind == "ground"):
        notes.cannot_use(said)
    elif stance == "either" and phrase in MODES and sheet.within(said, "need|require"):
        _ban(notes, MODES[phrase], said)
        notes.assumptions.append(f'"{sheet.quote(said)}" is taken to rule that out.')
    elif stance == "either":
        notes.drop("banned_modes", MODES.get(phrase))
    elif stance == "refuse" and phrase in MODES and _is_refused_for_the_way_home(notes, span):
        others = tuple(mode for mode in _USUAL_MODES if mode != MODES[phrase])
        notes.drafts.append(RuleDraft(JourneyMode, sheet.clause(span[0]), {"journey": "return", "modes": others}))
    elif stance == "refuse":
        for mode in _REFUSED_BY[kind] if kind else (MODES[phrase],):
            notes.drop("modes", mode)
            _ban(notes, mode, said)
    elif kind:
        for mode in ("drive", "taxi") if kind == "public" else ("flight",):
            _ban(notes, mode, span)
        if kind == "road trip":
            notes.assumptions.append(f'"{sheet.quote(span)}" is taken to mean no flights.')
    elif not sheet.before(span[0], r"(?:(?:can|could)(?! reach)|open to|(?:i|we) may|might)(?: \w+){0,2}"):
        _choose(notes, MODES[phrase], span)


def _refusal_to_fly(sheet: Sheet, span: Span) -> Span | None:
    """A remark that means no flying, in words that are no plain denial."""
    if sheet.before(span[0], r"(?:no|not|without|avoid\w*) (?!an? |the |on |by )\w+"):
        return None  # "no budget flights" rules out only that kind
    remark = remark_at(sheet, span[0], "no_flying", SURE)
    is_double = remark and sheet.within(remark, r"mind|fine|ok|happy|problem|or|any ?more|longer|but|than")
    return remark if remark and not is_double and sheet.within(remark, _HOLDS_BACK) else None


def _is_refused_for_the_way_home(notes: Notes, span: Span) -> bool:
    """In a change, "we don't want to fly home" leaves the way out as it is."""
    is_a_change = notes.values.keys().isdisjoint(("origin", "home", "destinations", "region"))
    return is_a_change and bool(notes.sheet.after(span[1], r"(?:back|home|on the way (?:back|home))(?! and| or)"))


def _ban(notes: Notes, mode: str, span: Span) -> None:
    notes.add("banned_modes", mode, span)
    is_of_the_journey = "origin" in notes.values and not notes.sheet.within(notes.sheet.clause(span[0]), _OF_TAXIS)
    if mode == "taxi" and not is_of_the_journey and not any(draft.kind is GettingAround for draft in notes.drafts):
        notes.drafts.append(RuleDraft(GettingAround, span, {"modes": ("walk", "transit")}))


def _are_taxis_in_town(notes: Notes, span: Span) -> bool:
    """One taxi may make a journey. Several are for getting around, unless the words say between which cities."""
    sheet = notes.sheet
    is_of_a_journey = sheet.within(sheet.clause(span[0]), "between|from|there|back|home|both ways|cities|or")
    is_settled = any(draft.kind is GettingAround for draft in notes.drafts)
    return bool(sheet.within(span, "taxis|cabs|ubers")) and not (is_of_a_journey or is_settled)


def _accept_night_trains(notes: Notes) -> None:
    """They are allowed already, so nothing changes."""
    sheet = notes.sheet
    for match in sheet.find(_A_NIGHT_TRAIN, "night overnight sleeper"):
        if sheet.after(match.end(), _IS_FINE) or sheet.before(match.start(), r"not mind(?: taking)?(?: an?| the)?"):
            sheet.take(match, sheet.after(match.end(), _IS_FINE), sheet.before(match.start(), r"not mind(?: \w+){0,2}"))
            notes.assumptions.append(f'"{sheet.quote(match.span())}" is taken as allowed, and so is any other journey.')


def _is_of_getting_there(notes: Notes, span: Span) -> bool:
    """On a trip with a journey, a mode among words of booking or travelling is how it is made."""
    sheet = notes.sheet
    if "origin" not in notes.values or sheet.within(
        sheet.clause(span[0]), r"\d+|was|were|had|last|his|her|their|pick\w*"
    ):
        return False
    return bool(sheet.within(sheet.clause(span[0]), _OF_GETTING_THERE) or sheet.before(span[0], _NOTHING_BUT))


def _choose(notes: Notes, mode: str, span: Span) -> None:
    sheet = notes.sheet
    is_aside = sheet.within(
        sheet.clause(span[0]),
        r"between (?:an?|the|my|our) \w+ and|is for|booked|already|if(?! (?:at all )?poss| you please| we can| i can)"
        r"|licen[cs]e|miss\w*|class",
    )
    has_no_journey = "origin" not in notes.values and len(notes.values.get("destinations", ())) == 1
    is_their_own = has_no_journey and sheet.before(span[0], r"(?:before|after|until) (?:our|my|the" r"|an?)(?: \w+)?")
    is_chosen = _is_chosen(sheet, span) or _is_of_getting_there(notes, span)
    if is_aside or is_their_own or (mode == "taxi" and has_no_journey) or not is_chosen:
        sheet.release(span)
        return
    take_words_of_travel(sheet, sheet.clause(span[0]))
    if _are_taxis_in_town(notes, span):
        notes.drafts.append(RuleDraft(GettingAround, span, {"modes": ("taxi",)}))
    elif mode == "flight" and (homeward := _home_from_another_city(notes, span)):
        _fly_out_and_home(notes, span, homeward)
    elif _is_the_way_home(notes, span):
        notes.drafts.append(RuleDraft(JourneyMode, sheet.clause(span[0]), {"journey": "return", "modes": (mode,)}))
    elif _is_the_way_out(notes, span):
        notes.drafts.append(RuleDraft(JourneyMode, sheet.clause(span[0]), {"journey": "outbound", "modes": (mode,)}))
    else:
        notes.drop("banned_modes", mode)
        notes.add("modes", mode, span)
