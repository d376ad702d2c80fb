"""A trip with no journey home."""

from triflow_graph.agents.reading.gist import LIKELY
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.remarks import remarks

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
    r"|(?:am|are) (?:moving|relocating|emigrating)(?: back)?(?= (?:there|to|from)| ?[.!])|moving house(?= (?:to|from))"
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
    r"|(?:to (?:take|use|catch)|rather not take)(?: an?| the)? \w+"  # which only rules a mode out
)
_LIFT_HOME = (
    r"(?:an?|my|our) \w+ (?:(?:is|will|will be) )?(?:driv|pick|tak|giv)\w* (?:me|us)(?: up| a lift| back| home)*"
)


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
    for match in sheet.find("for good", "good"):
        left = sheet.before(match.start(), r"(?:leav\w+|mov\w+ to) (?P<town>[a-z]+)(?: [a-z]+)?")
        if left and (sheet.is_capital(left.start("town")) or sheet.caseless) and "one_way" not in notes.values:
            notes.set("one_way", True, match.span())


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
