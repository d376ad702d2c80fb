"""The shape of a route, beyond its cities: stops along the way, no destination yet, or one's own town."""

from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.gist import LIKELY
from triflow_graph.agents.reading.homes import SEES_THEIR_OWN_TOWN
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.remarks import remarks
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.where import address_in_brackets, street_address
from triflow_graph.domain.rules import OwnBed
from triflow_graph.limits import MAX_CITIES

_OF_THE_WAY = (
    r"way|route|road|between|driv\w+|journey|outbound|outward|onward|there|through|intermediate|stopovers?|halts?"
    r"|overnights?|head\w*|arriv\w+|straight|reach"
)
_ON_THE_WAY = (
    r"(?:on|along|during) the (?:way|route|road)(?: there)?|en route|half ?way|midway|in between(?! (?:i|we)\b)"
    r"|on the (?:outward|outbound) (?:leg|journey|drive)"
    r"|(?:to )?break (?:up )?the (?!days?\b)\w+(?: up)?"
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
    r"|(?:not (?:know|mind|care|sure)|no idea) where|(?:surprise|inspire) (?:me|us)|how far (?:can|could|would|will)"
    r"|(?:best|good|nicest|nice) (?:place|city|town|destination)s? to (?:visit|go)(?! in| for (?:dinner|lunch))"
    r"|wh(?:ich|at) (?:\w+ )?(?:city|town|place|destination)s? (?:would|do|should|could|can|is|you)"
)
_LEFT_TO_THE_PLANNER = (
    r"you (?:can )?(?:pick|choose|decide)(?= ?[.!]|\Z)|(?:pick|choose|decide)(?: \w+)? for (?:me|us)"
    r"|(?:recommend|suggest) 1 (?:city|town)(?! in )"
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
    r"|(?:city|short|weekend) break)s?(?= from| out of| near)|your (?:choice|pick|call)|another (?:town|city)"
    r"|(?:any )?(?<!dinner )(?<!food )(?<!restaurant )(?<!hotel )(?:ideas|suggestions|recommendations|options)|where"
)


def find_stops_on_the_way(notes: Notes) -> None:
    """ "With two stops along the way". Read before lengths and counts of cities, which it would be taken for."""
    sheet = notes.sheet
    if _read_counted_stops(notes):
        return
    for way in sheet.find(_ON_THE_WAY, "way route road between break half mid outward outbound"):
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
                " options where advise propose city town place picked chosen decided your",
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
