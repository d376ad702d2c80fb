"""Whether a remark in any wording says that the party has somewhere to sleep."""

import re

from triflow_graph.agents.reading.kin import HOST
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.hotels import HOTEL
from triflow_graph.agents.reading.topics.senses import sense_of, sentence_of
from triflow_graph.agents.reading.topics.where import street_address

A_HOST = rf"(?:[a-z]+-in-law|{HOST}|(?:flat|house|room|work|band|team|school)mates?)"
LET = r"flat|apartment|apt|airbnb|cabin|cottage|condo|rental|villa|studio|houseboat|guesthouse|b and b|bnb|holiday let"
DWELLING = rf"(?:{LET}|house|home|place|couch|sofa|floor|(?:spare|guest) (?:bed)?room|boat|campervan|van|rv|tent)"

_LODGING = rf"{HOTEL}|(?<!own )(?:rooms?|beds?)|own beds|digs|sleep\w*|where (?:we|i) stay|stay(?= is)|overnight\w*"
_SEEN_TO = (
    r"(?:no|not)(?: \w+){0,3} (?:need\w*|necessary|requir\w+|book\w*|reserv\w+|look\w*|find|includ\w+|bother|search)"
    r"|sorted|arrang(?:e|ed|ing)|(?:made|separate|other) arrangements"
    r"|organi[sz]ed|covered|already|all set|except|out of|out|skip|omit|exclude|unnecessary"
    r"|(?:our|my)sel(?:f|ves)|own|care of|in hand|handl\w+"
)
_TAKEN = r"book(?:ed|ing)|reserv\w+|rent(?:ed|ing)|staying|taken|locked|secured|paid|paying|confirmed|sorted|provid\w+"
_WITH_A_HOST = (
    r"stay\w*(?! (?:for )?\d)|sleep\w*|lodg\w+|beds?|sofa|couch|(?:spare|guest) (?:bed)?room|put\w* (?:\w+ )?up"
    rf"|host\w*|stopping (?:at|with)|the nights|overnight|residence|(?:his|her|their|{HOST}'?) {DWELLING}"
)
_ASKING = r"want\w*|need\w*|like|love|prefer\w*|find|look\w*|book|get us|suggest|recommend|should|must|[cw]ould|hop\w+"
_NOT_YET_OR_NOT_THERE = (
    r"yet|still|(?:not|never)(?: (?!need)\w+){0,3} (?:stay\w*|sleep\w*|booked|sorted)|shar\w+|rather|instead|afterwards"
    r"|no (?:spare |guest )?(?:room|space) for|(?:hotels?|rooms?) (?:with|without|that|which|near|over|above)|hostels?"
    r"|(?:expensive|fancy|luxury|cheap|big|chain) hotels?|dogs?|cats?|stay\w* (?:at )?home|whole|entire|private"
    r"|(?:he|she|they|who) (?:is|are|will be) staying|(?<!\w )and staying|staying on(?! an?| the| my| his| her)|unless"
    r"|(?:is|are) staying (?:at|in) (?:my|our) (?:place|flat|house|home|apartment)|driv\w+ (?:[\w']+ ){1,3}van"
)


def bed_meant(statement: Statement) -> re.Match[str] | None:
    """The word for the bed. The learned meaning is not enough: the remark must also say how the bed was come by."""
    gist = sense_of(statement, "own_bed")
    if not gist:
        return None
    remark = Statement(statement.sheet, gist.span)
    is_asked_for = remark.says(_ASKING) and not remark.says("no|not|never|already|booked|reserved|own")
    if is_asked_for or remark.says(_NOT_YET_OR_NOT_THERE):
        return None
    has_a_host = _names_a_host(remark) or street_address(statement.sheet, gist.span)
    return (
        (statement.has(_LODGING) if remark.says(_SEEN_TO) else None)
        or (statement.has(LET) if sentence_of(statement).says(rf"{_TAKEN}|our (?:{LET})") else None)
        or (statement.has(_WITH_A_HOST) if has_a_host else None)
    )


def _names_a_host(remark: Statement) -> bool:
    """The friend of "my friend and I" is a fellow guest."""
    guest = remark.says(rf"{HOST}s? and (?:i|me|myself)|(?:me|i) and (?:my|our|an?) (?:\w+ )?{HOST}s?")
    start, end = remark.span
    sides = [(start, guest.start()), (guest.end(), end)] if guest else [remark.span]
    return any(remark.sheet.within(side, rf"{HOST}s?|his|her|their") for side in sides)
