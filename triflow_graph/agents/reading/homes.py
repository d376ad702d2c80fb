"""The town that a life story places the traveller in: "after six years in Bonn", "I moved to Bonn in 2019"."""

from triflow_graph.agents.reading.sheet import Sheet, Span

_SETTLED_IN = (
    r"(?:i|we)(?: have)?(?: \w+ly| just)? (?:(?:been [\w-]+ing|(?<=have )lived) in|(?:moved|came|relocated) to)"
    r"|(?:my|our) (?:\w+ )?(?:job|contract|lease|course|posting|placement) in|after (?:\w+ ){1,2}(?:years|months) in"
    r"|(?:i|we) (?:study|work|teach) in"
)
_SETS_OUT = r"from there|(?:back|home) by|1[- ]way|(?:am|are) (?:moving|relocating) to"
SEES_THEIR_OWN_TOWN = r"(?:as|like|play\w*|be)(?: a)? (?:tourist|visitor)s?|no hotel"


def is_where_they_live(sheet: Sheet, city: Span) -> bool:
    """It counts only where later words need a place to set out from, or keep the traveller in that town."""
    if not sheet.mentions(
        "been lived moved came relocated job contract lease course posting placement after stud work teach"
    ):
        return False
    settled = sheet.before(city[0], _SETTLED_IN)
    needed_by = rf"{_SETS_OUT}|{SEES_THEIR_OWN_TOWN}" if settled and "liv" in settled[0] else _SETS_OUT
    return bool(settled and sheet.within((city[1], len(sheet.low)), needed_by))
