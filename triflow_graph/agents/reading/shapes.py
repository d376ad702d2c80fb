"""The shape of a route, beyond its cities: one way, stops along the way, or no destination yet."""

from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.gist import LIKELY
from triflow_graph.agents.reading.homes import SEES_THEIR_OWN_TOWN
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.route_remarks import remarks
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.where import address_in_brackets, street_address
from triflow_graph.domain.rules import OwnBed
from triflow_graph.limits import MAX_CITIES

# Any of these, in any order, may stand between a denial and the way home.
_OF_PLANNING_A_JOURNEY = (
    r"be|need\w*|want|to|plan\w*|book\w*|includ\w+|arrang\w+|add|cost|worry|bother|about|with|for|an?|the|any\w*|my|our"
    r"|me|us|get\w*|com\w+|go|going|head\w*|travel\w*|driving|way|trip|journey|leg|ride|tickets?|transport\w*"
)
_NO_RETURN = (
    rf"(?:no|not|never|nothing|without|skip|forget)(?: (?:{_OF_PLANNING_A_JOURNEY})){{0,7}} "
    r"(?:(?:(?<!(?<!and )not )(?<!be )(?<!no )(?:(?:flight|train) )?(?:back|home)|homeward)"
    r"(?= ?(?:[,.;!\n)]|\Z)| after\w*(?! \d)| needed| this way)"
    r"|return(?:ing)?(?: (?:trip|journey|leg|flight|ticket|train))?"
    r"(?! (?:before|after \d|on|by|until|later|earlier|at|in|date)))(?: needed)?"
)
_ONE_WAY = (
    rf"{_NO_RETURN}|1[- ](?:way|direction)(?! or)(?: (?:trip|only|tickets?|journey))?|1way|oneway"
    r"|a single(?= from| to)"
    r"|single (?:ticket|journey|fare)|no (?:flight|train) (?:back|home)(?! (?:before|after|on|by|until|at|in))"
    r"|staying on(?= after\w*| there| ?[.,]|\Z)(?: after\w*)?|(?:outbound|outward)(?: \w+)? only"
    r"|return (?:is )?open|open[- ]ended|only (?:need|want) to get there"
    r"|already (?:have|got|booked) (?:an?|my|our|the) (?:return(?: \w+(?= ?[,.]))?|\w+ (?:home|back))"
    r"|(?:sort|arrange|book|handle|do)\w*(?: out)? (?:the|my|our) (?:return|way back"
    r"|way home)(?: \w+)? (?:myself|ourselves|later|separately)"
    r"|(?:am|are) (?:moving|relocating|emigrating)(?= (?:there|to|from))"
    r"|stay(?:ing)? (?:there )?for good|(?:drop|leav|return)\w* (?:off )?the (?:rental )?(?:car|rental) (?:off )?there"
    r"|drop\w* (?:it|off the (?:car|rental)|the (?:rental car|car|rental|van|rv))(?: off)?(?= (?:in|at))"
    r"|get\w* a (?:lift|ride) (?:back|home)|cross[- ]country move"
    r"|(?:make|find|sort)\w* (?:my|our) own way (?:back|home)"
    r"|(?:only|just)(?: (?:need|want|plan)\w*)? (?:the )?(?:outbound|outward|onward|way there|journey there"
    r"|trip there)(?: (?:leg|journey|trip|ticket))?"
    r"|(?:not|never)(?: be)? (?:(?:com|go|head)\w* back|return\w*)(?= to)"
    r"|(?<![^.!?;:\n] )(?:moving|relocating)(?= (?:to|from))"
)
_NO_WAY_BACK = r"no|not|never|nothing|only|just|without|single|skip|forget|drop|(?:leave|take) \w*|own|\w+sel(?:f|ves)"
_OF_THE_WAY_BACK = r"back|home\w*|return\w*|round|outbound|outward|onward|single|there|1 side"
_AND_A_WAY_BACK = r"(?:and|plus|then)(?: (?!no|own)\w+){1,6} (?:back|home)"
_A_WAY_BACK = (
    r"(?!1 )\d\w*|by|before|until|late|early|too|not(?: an?)? 1[- ]?way|\w+day|either|each|both|and back"
    r"|(?:on|for) the way back|on the way home|(?<!not )(?<!not \w\w\w\w )a return|not a single"
)
_OF_THE_WAY = (
    r"way|route|road|between|driv\w+|journey|outbound|outward|onward|there|through|intermediate|stopovers?|halts?"
    r"|overnights?|head\w*|arriv\w+|straight|reach"
)
_LIFT_HOME = (
    r"(?:an?|my|our) \w+ (?:(?:is|will|will be) )?(?:driv|pick|tak|giv)\w* (?:me|us)(?: up| a lift| back| home)*"
)
_ON_THE_WAY = (
    r"(?:on|along|during) the (?:way|route|road)(?: there)?|en route|half ?way|midway|in between"
    r"|(?:to )?break (?:up )?the \w+(?: up)?"
)
_WHERE_TO_STOP = (
    r"where (?:\w+ ){0,3}?(?:stop|break the \w+)(?: overnight| for the night)?(?! for (?:lunch|dinner|coffee))"
    r"|(?:fun|good|best|interesting|worthwhile|cool|suggested|recommended) stops(?= ?[,.;!?]|\Z| between)"
    r"|(?:what|things|anything)(?: \w+){0,3} (?:see|seeing|do|visit) (?:on|along) the (?:way|route)|break it up"
)
_USUAL_STOPS = 2
_STOPS = (
    r"(?:(?P<n>\d\d?|an?|a couple of|a few|some)(?: or \d)? )?(?:(?:overnight|interesting|good|nice|other|more) )*"
    r"(?:stop(?:over)?s?|stopping|towns?|cities|city|overnights?|somewhere|nights?|places?)"
)
_NAMES_WHERE = r"(?:in|at|across|around|within|of) (?!between|an? |different|other|towns|the (?:way|mid))\w+"
_SO_MANY_STOPS = (
    r"(?P<n>\d|a (?:couple|pair) of)[- ](?:(?!(?:days?|hours?|of|in|to|and) )[a-z]+ ){0,2}?"
    r"(?:stop\w*|halts?|towns?|cit(?:y|ies)|places?|spots?|overnights?|breaks?|times)(?: towns?| stops?)?|twice"
)
_WHERE_TO = (
    r"where (?:\w+ ){0,3}?(?:should|could|can|would|shall|to|do|might)(?: \w+){0,3}? (?:go|travel|head|visit|fly|drive"
    r"|suggest|recommend|take (?:my|our)sel\w+)(?! (?:for (?:dinner|lunch)|to eat))|(?:suggest|recommend|pick|choose"
    r"|find)(?: me| us)? "
    r"(?:an? |some |the )?(?:\w+ )?(?:destinations?|somewhere|where|city(?! (?:tour|walk))|town|place to go)"
    r"|(?:looking for|need|want) an? (?:\w+ )?(?:destination|place to go)|decide where(?: to)?"
    r"|(?:not (?:know|mind|care|sure)|no idea) where|(?:no|any|open (?:on|to any|about)) destination"
    r"|destination(?: is|:)? (?:open|ideas|suggestions|anywhere|up to you|flexible|tb[cd]"
    r"|undecided)|(?:surprise|inspire) (?:me|us)"
    r"|(?:best|good|nicest|nice) (?:place|city|town|destination)s? to (?:visit|go)(?! in"
    r"| for (?:dinner|lunch))|how far (?:can|could|would|will)"
    r"|wh(?:ich|at) (?:\w+ )?(?:city|town|place|destination)s? (?:would|do|should|could|can|is|you)"
    r"|not (?:yet )?(?:picked|chosen|decided on|settled on) (?:an? |the )?(?:place|destination|city)"
    r"|where (?:to|do you (?:reckon|think))(?= ?\?)"
    r"|where(?: is)? (?:best|good|nice)(?= ?\?| (?:for (?:an? |the )?(?:\d|weekend|week|short|few)|in |to go))"
    r"|(?:ideas|suggestions) (?:for|on) (?:where|(?:a )?destinations?)"
)
_LEFT_TO_THE_PLANNER = (
    r"you (?:can )?(?:pick|choose|decide)(?= ?[.!]|\Z)|(?:pick|choose|decide)(?: \w+)? for (?:me|us)"
    r"|(?:choice|agree|decide|settle|given|show|need|suggest)(?: \w+){0,5} (?:destinations?|(?<!in )town|places?)"
    r"(?! to (?:eat|stay|sleep)| in )"
)
_OF_A_CHOICE = r"destinations?|places?|towns?|city|\w*where|pick\w*|cho\w+|decid\w+|suggest\w*|surprise|ideas?"
_IN_THEIR_OWN_TOWN = (
    r"staycation|(?:my|our) own (?:town|city)|(?:are|is) (?:coming|visiting)(?! (?:with|along|too))|(?:friends?|family"
    r"|guests|parents|visitors) (?:visiting|coming|over|staying)|show (?:\w+ ){1,2}a?round|local(?= here|,)|a local"
    rf"|{SEES_THEIR_OWN_TOWN}"
)
_GOES_AWAY = r"away|somewhere|anywhere|trip from|out of town|escape|getaway"
_SOMEWHERE = (
    r"(?:some|any)where(?! (?:to (?:stay|eat|sleep)|that|with|which))|get away"
    r"|(?<=you )(?:suggest|recommend|advise|propose)"
    r"|wherever|(?:any|which|what) (?:city|town|place)|place to go|(?:picked|chosen|decided on) an? \w+"
    r"|(?:getaway|escape|weekend away"
    r"|city break)s?(?= from| out of| near)"
    r"|(?:any )?(?<!dinner )(?<!food )(?<!restaurant )(?<!hotel )(?:ideas|suggestions|recommendations|options)|where"
)


def find_stops_on_the_way(notes: Notes) -> None:
    """ "With two stops along the way". Read before lengths and counts of cities, which it would be taken for."""
    sheet = notes.sheet
    if _read_counted_stops(notes):
        return
    for way in sheet.find(_ON_THE_WAY, "way route road between break half mid"):
        clause = sheet.clause(way.start())
        lead = max(clause[0], way.start() - 45)
        counted = sheet.left((lead, clause[1]), rf"(?=\d|an? |some ){_STOPS}")
        stops = counted or sheet.left((lead, clause[1]), _STOPS)
        if stops and sheet.after(stops.end(), r"(?:overnight |off |over )?(?:in|at) (?!\d|an? |some)\w+"):
            sheet.take(way)  # the stop is named
        elif (stops or "break" in way[0]) and not sheet.within((lead, way.start()), "no|not|without"):
            figure = stops["n"] if stops else "a"
            several = 2 if stops and (stops[0].endswith("s") or figure) else 1
            count = int(figure) if figure and figure.isdigit() else {"a": 1, "an": 1, "a few": 3}.get(figure, several)
            if times := sheet.take_after(way.end(), r"twice|(\d) times"):
                count = int(times[1] or 2)
            span = (min(way.start(), stops.start()), max(way.end(), stops.end())) if stops else way.span()
            notes.set("on_the_way", min(count, MAX_CITIES), span)
            notes.acted_on.append(span)
            if not (figure and (figure.isdigit() or figure in ("a", "an"))):
                notes.assumptions.append(f'"{sheet.quote(span)}" is taken as {count} more to sleep in.')
    for match in sheet.find(r"(?:\d (?:or|to) )?(\d|an?) (?:overnight stops?|stopovers)", "stop"):
        notes.set("on_the_way", int(match[1]) if match[1].isdigit() else 1, match.span())
    for match in sheet.find(_WHERE_TO_STOP, "stop way route"):
        if "on_the_way" not in notes.values:
            notes.set("on_the_way", _USUAL_STOPS, match.span())
            notes.assumptions.append(f'"{sheet.quote(match.span())}" is taken as {_USUAL_STOPS} more to sleep in.')
        sheet.take(match)


def _read_counted_stops(notes: Notes) -> bool:
    """Whether a remark that asks for stops says how many."""
    sheet = notes.sheet
    for remark in remarks(sheet, "stops_on_the_way", LIKELY):
        counted = sheet.left(remark, _SO_MANY_STOPS)
        if not counted or sheet.before(counted.start(), r"no|not|without|\d (?:or|to)|\d-"):
            continue
        is_of_a_region = sheet.after(counted.end(), _NAMES_WHERE)
        if is_of_a_region or not sheet.within(sheet.sentence(remark[0]), _OF_THE_WAY):
            continue
        count = int(counted["n"]) if (counted["n"] or "").isdigit() else 2
        notes.set("on_the_way", min(count, MAX_CITIES), counted.span())
        notes.acted_on.append(remark)
        sheet.take(*sheet.find(_ON_THE_WAY), *sheet.find(r"overnight|(?:the|a|1) night(?= each|[,.]| in each)"))
        return True
    return False


def read_one_way_meant(notes: Notes) -> None:
    """Once the route is known, as "not back home" may only mean that the trip ends elsewhere."""
    sheet, values = notes.sheet, notes.values
    if "ends_in" in values or values.keys().isdisjoint(("origin", "home")):
        return
    for remark in remarks(sheet, "one_way", LIKELY):
        is_borne_out = sheet.left(remark, _NO_WAY_BACK) and sheet.within(remark, _OF_THE_WAY_BACK)
        if "one_way" not in values and is_borne_out and not sheet.within(remark, _A_WAY_BACK):
            values["one_way"], notes.quotes["one_way"] = True, sheet.quote(remark)
            notes.assumptions.append(f'"{sheet.quote(remark)}" is taken to mean no journey home.')
            notes.acted_on.append(remark)


def find_one_way(notes: Notes) -> None:
    """Read before the dates and the modes, which would take "no return flight" for their own."""
    sheet = notes.sheet
    for match in sheet.find(
        _ONE_WAY,
        "way oneway single outbound outward return back home moving relocating good there"
        " staying drop move open get emigrat direction onward 1way",
    ):
        if not sheet.before(match.start(), r"not(?: an?)?|no|any|each|every|(?:hours?|km|miles|minutes|\d)"):
            if match[0][0] == "1" and sheet.within((match.end(), sheet.clause(match.start())[1]), _AND_A_WAY_BACK):
                continue
            notes.set("one_way", True, match.span())
            sheet.take(sheet.left((match.end(), len(sheet.low)), _LIFT_HOME))


def find_open_question(sheet: Sheet) -> tuple[Span, bool] | None:
    """Words that leave the destination open, and whether they ask for one outright."""
    for match in sheet.find(_WHERE_TO, "where destination inspire far surprise somewhere city town place"):
        return match.span(), True
    for remark in remarks(sheet, "anywhere"):
        if said := sheet.within(remark, _OF_A_CHOICE):
            return said.span(), False
    if yours := sheet.anywhere(_LEFT_TO_THE_PLANNER):
        return yours.span(), False
    return next(
        (
            (match.span(), False)
            for match in sheet.find(
                _SOMEWHERE,
                "suggest recommend somewhere anywhere getaway escape break away ideas suggestions recommendations"
                " options where advise propose city town place picked chosen decided",
            )
        ),
        None,
    )


def read_home_town(notes: Notes) -> bool:
    """Days out where the traveller lives: the one city named is the goal, and the bed is their own."""
    sheet, town = notes.sheet, notes.values.get("origin")
    is_the_goal_too = notes.values.get("destinations") == (town,)
    said = sheet.anywhere("live|living|local" if is_the_goal_too else _IN_THEIR_OWN_TOWN) if town else None
    if not said or not sheet.anywhere("lived?|living|local|based|home ?town") or sheet.anywhere(_GOES_AWAY):
        return False
    del notes.values["origin"]
    notes.values["destinations"], notes.quotes["destinations"] = (town,), notes.quotes.pop("origin")
    notes.assumptions.append(f"You live in {town}, so the days are spent there, with no journey.")
    notes.acted_on.append(said.span())
    sheet.take(*sheet.find(SEES_THEIR_OWN_TOWN, "tourist visitor"))
    if not any(draft.kind is OwnBed for draft in notes.drafts) and not sheet.anywhere("hotel"):
        whole = Statement(sheet, (0, len(sheet.low)))
        address = street_address(sheet, whole.span) or address_in_brackets(whole)
        place = {"name": "home", "address": sheet.quote(address)} if address else None
        notes.drafts.append(RuleDraft(OwnBed, address or said.span(), {"place": place}))
        sheet.take(address)
    return True


def read_anywhere(notes: Notes, question: tuple[Span, bool] | None) -> None:
    """The words count only where no city is named as the goal."""
    values = notes.values
    if not question:
        return
    span, is_outright = question
    if "destinations" in values or notes.unknown_cities:
        notes.sheet.take(span if is_outright else None)
    elif ("region" in values and is_outright) or ("region" not in values and values.keys() & {"origin", "home"}):
        notes.set("anywhere", True, span)
        for city in notes.passed_over:
            notes.add("avoid", city.value, city.span)
            notes.act_on(city.span)
        notes.assumptions[:] = [one for one in notes.assumptions if not one.startswith("The number of cities")]
