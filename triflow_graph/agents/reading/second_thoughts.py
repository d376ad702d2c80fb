"""Sights that are named and only then ruled out: "we did Kiasma last time, so skip it"."""

from triflow_graph.agents.reading.landmarks import proper_names
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.statements import Findings
from triflow_graph.agents.reading.topics.where import is_a_town
from triflow_graph.agents.reading.vocabulary import THEMES

_THEM = r"(?:it|them|that|those|both|that 1)"
_LEAVE_IT_OUT = (
    rf"(?<!not )(?:(?:skip|avoid|drop|omit|exclude|pass on|do without) {_THEM}|(?:leave|miss|cut|take) {_THEM} (?:out"
    r"|off)"
    rf"|give {_THEM} a miss)(?= ?[,.;!)\n]|\Z| (?:this|please|and|as|now|if))"
    r"|so (?:(?:i|we|you) )?(?:(?:can|will) )?skip(?= ?[,.;!)\n]|\Z)"
    rf"|(?:no need to|not (?:need|want) to|not) (?:go (?:there |back )?|(?:see|do|visit) {_THEM} )?again"
    rf"|(?:no need to|not (?:need to |want to )?)(?: ?include| ?repeat| ?bother with) {_THEM}"
    r"|no need to (?:go back|(?:go|visit)(?: there| it)?(?= ?[,.;!\n]|\Z| this time))"
    r"|anything but (?:that|those|it)|have (?:already )?(?:seen|done) (?:it|that|them)(?= ?[,.;!]|\Z)"
    r"|(?:did|saw|covered) [\w ,]{3,60}? (?:last time|on (?:my|our) (?:last|1st|previous) (?:visit|trip))"
    r"(?=,? (?:so )?(?:(?:i|we) )?(?:want|need|would like|looking for) (?:something|somewhere) (?:new|else|different))"
    r"|(?:seen|done|visited|been to) [\w ,]{3,60}? (?:already|before|twice|\w+ times)(?= ?[,.;!)\n]|\Z| so)"
)


def read_second_thoughts(notes: Notes, found: Findings, asides: list[Span]) -> list[Span]:
    """Adds to `avoid`. Returns the landmarks that are left."""
    sheet, landmarks = notes.sheet, found.landmarks
    if not sheet.mentions(
        "skip avoid drop omit exclude pass without out off miss again need not already before twice times anything"
        " seen done something"
    ):
        return landmarks
    at = 0
    while said := sheet.within((at, len(sheet.low)), _LEAVE_IT_OUT):
        at = said.end()
        if sheet.before(said.start(), r"(?:never|not)(?: \w+)?"):
            continue
        start = sheet.sentence(said.start())[0]
        names = _sights_in(sheet, found, asides, (start, at))
        names_its_own = sheet.after(
            said.start(), rf"(?:seen|done|visited|been to|did|saw|covered) (?!{_THEM} |there )\w+"
        )
        if not (names or names_its_own) and start:
            start = sheet.sentence(start - 1)[0]
            names = _sights_in(sheet, found, asides, (start, at))
        for name in names:
            notes.add("avoid", sheet.quote(name), name)
            sheet.take(said, sheet.clause(name[0]))
        landmarks = [span for span in landmarks if span not in names]
    return landmarks


def _sights_in(sheet: Sheet, found: Findings, asides: list[Span], span: Span) -> list[Span]:
    """Those of the last clause that has any, even where it tells of the past."""
    with sheet.hiding([]):
        for hidden in (*asides, *found.landmarks):
            sheet.release(hidden)
        names = [found.landmark_at(name[0]) or name for name in proper_names(sheet, span)]
        names = sorted({name for name in names if not is_a_town(sheet, name, found)})
        kinds = [at for _, at in sheet.phrases(THEMES, span)]
        listed_first = [at for at in kinds if names and sheet.joins(at[1], names[0][0], ",|and")]
        names = [*(at for at in listed_first if sheet.before(at[0], "the")), *names] or kinds
    if not names:
        return []
    last = names[-1]
    listed = [name for name in names if sheet.joins(name[1], last[0], r"(?:, [\w ]+)*,? ?(?:and|or)(?: the)?")]
    return [*listed, last]
