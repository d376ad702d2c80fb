"""Stairs, hills and pushchairs."""

from triflow_graph.agents.reading.gist import SURE
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.senses import sense_of
from triflow_graph.domain.rules import (
    NoStairs,
    StepFree,
)

_CLIMBS = r"stair\w*|hills?|hilly|climb\w*|steep \w+|slopes|inclines|uphill|(?<!\d )steps"
_UP_A_MOUNTAIN = r"climb\w*(?= (?:(?:an?|the|any|up) )?mountains?)|(?<=mountain )climbing"
_UNABLE = r"can not|unable|struggl\w+|hard|difficult\w*|trouble|too much|knees?|legs"
_A_PUSHCHAIR = r"(?:pushchairs?|prams?|strollers?|(?<!dune )(?<!golf )(?<!beach )bugg(?:y|ies))"
_PUSHCHAIR = (
    r"(?:(?:in|with|push\w*|bring\w*|tak\w+|us\w+|have|got) )?(?:(?:an?|1|the|our|my|her|his|their) )?"
    rf"(?:(?:double|twin|baby) )?{_A_PUSHCHAIR}(?:[- ](?:friendly|accessible|access))?(?: (?:routes?|walks?|paths?))?"
)
_WITHOUT_A_PUSHCHAIR = (
    rf"(?:no|not|never|without|leav\w+|outgr\w+|out of)(?: (?!with |and |for )\w+){{0,3}} {_A_PUSHCHAIR}"
    r"|(?:keen|slow|leisurely|gentle|avid|are) strollers"
)
_HARD = (
    r"no|not|never|nothing|without|avoid\w*|struggl\w+|hard|difficult\w*|trouble|problem|bad|out|few|minimal|too much"
    r"|tough|hates?|free|impossible|skip|unable|beyond"
)
_NO_HARDSHIP = (
    r"fine|ok|mind|love|miss|used to|(?:no|not|never)(?: (?:have|really|an?|any|much|of|big|too))* (?:problems?|issues?"
    r"|trouble|struggl\w+|bother\w*|difficult\w*|hard|worry|concern)"
)


def read_stairs(claims: Claims, statement: Statement) -> None:
    climbs = statement.has(rf"(?:{_CLIMBS})(?:,? (?:or |and |nor )?(?:\w+ )?(?:{_CLIMBS}))*")
    if level := statement.has(
        r"(?:flat|level) (?:routes?|ground|terrain|walks?|paths?|areas)|keep (?:it|things) flat|on (?:1|the) level"
    ):
        claims.add(NoStairs, statement, [level])
        return
    if not climbs or claims.found.in_landmark(climbs.start()) or statement.has(_NO_HARDSHIP):
        return
    if statement.sheet.after(climbs.end(), rf"and (?:\w+ ){{1,3}}are (?:{_NO_HARDSHIP})"):
        return
    if (sport := statement.has(_UP_A_MOUNTAIN)) and sport[0] == climbs[0] and not statement.has(_UNABLE):
        statement.sheet.take(sport)  # a taste in sights, which says nothing of stairs
        return
    if _is_for_the_pushchair(statement, climbs[0]):
        statement.sheet.take(climbs, statement.has(_HARD))
        claims.explain(statement)
        return
    drafts, before = claims.notes.drafts, statement.before
    is_listed = before and drafts and drafts[-1].kind is NoStairs and drafts[-1].span == before.span
    # Hardly anybody speaks of stairs for another reason.
    is_a_worry = statement.has("stairs") and not statement.has(
        r"want|like|enjoy|happy|can|see|famous|was|were|had|house|home"
    )
    is_a_worry = is_a_worry or bool(statement.has("stairs|steps") and sense_of(statement, "no_stairs", least=SURE))
    if (hard := statement.has(_HARD) or statement.has(r"(?:neither|none) of us can \w+")) or is_listed or is_a_worry:
        claims.add(NoStairs, statement, [climbs, hard])


def _is_for_the_pushchair(statement: Statement, climbs: str) -> bool:
    """The pushchair's own rule already keeps the routes free of steps."""
    sheet = statement.sheet
    has_one = sheet.anywhere(_A_PUSHCHAIR) and not sheet.anywhere(_WITHOUT_A_PUSHCHAIR)
    return bool(has_one and climbs == "steps" and statement.says(r"(?:routes?|walks?|paths?) (?:without|with no)"))


def read_pushchair(claims: Claims, statement: Statement) -> None:
    pushchair = statement.has(_PUSHCHAIR)
    if pushchair and not statement.has(_WITHOUT_A_PUSHCHAIR):
        claims.add(StepFree, statement, [pushchair])
