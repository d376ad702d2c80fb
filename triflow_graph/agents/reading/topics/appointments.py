"""Statements that tie something to a time. Each is offered to the readers of its possible kinds in turn."""

from dataclasses import replace

from triflow_graph.agents.reading.cues import HOME_IN_TIME
from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.kin import HOST
from triflow_graph.agents.reading.moments import later, shifted
from triflow_graph.agents.reading.statements import Statement, is_circumstance
from triflow_graph.agents.reading.timed_journeys import journey_timed_in
from triflow_graph.agents.reading.topics.claims import DENIAL, Claims
from triflow_graph.agents.reading.topics.meals import add_meal, is_a_meal_despite_denial, read_meal
from triflow_graph.agents.reading.topics.occasions import read_occasion, read_other_event
from triflow_graph.agents.reading.topics.rests import read_free_evenings, read_free_time, read_hours_of_a_day, read_nap
from triflow_graph.agents.reading.topics.timed_words import HINT_OF_A_TIME
from triflow_graph.agents.reading.topics.visits import read_visit
from triflow_graph.agents.reading.topics.when import days_in, read_when
from triflow_graph.domain.clock import minute_of
from triflow_graph.domain.rules import BaseRule, Event, Table, Visit

_OPENING_HOURS = (
    r"clos(?:ed|es)|shuts?|(?<!when it )(?<!as it )(?<!it is )opens?|sold out|swap|replace|instead of|if(?! poss"
    r"| you (?:can|could|would)| we can| that (?:is|works))|unless"
)
_AT_HOME = (
    r"(?:at|back) home|in my (?:home ?town|own town)|normally|usually(?! (?:nap|sleep|eat|ha[sv]))|every week|all year"
    r"|before (?:we|i) (?:leave|go|set off|fly|can leave)|(?:after|when|once) (?:we|i) (?:get|are|am) (?:back|home)"
    r"|(?:can not|can only) (?:leave|set off)|(?:go|leave|set off|travel) (?:straight |right )?after that"
)
_GOES_ON_UNTIL = (
    r"(?:go(?:es|ing)?(?: on)?|lasts?|runs?|carr\w+ on|continues?|stay\w*|there) until"
    r"|(?:over|done|finish\w*|ends?|out|wraps? up) (?:by|at|around|about)"
)
_COMES_WITH_A_MEAL = (
    r"(?:lunch|dinner|supper)(?: is| will be)? (?:included|provided|served|laid on|catered|part of it)"
    r"|(?:includ(?:es|ing)|comes with|they (?:will )?(?:serve|provide|give (?:us|me)))(?: an?)? (?:lunch|dinner|supper)"
)
_NO_DENIAL = (
    r"not (?:be |to |have to |want to )?(?:available|free|miss\w*|rush\w*|forget|move|change|late)"
    r"|(?:can|could) not (?:skip|cancel|avoid|get out of)|not? (?:later|earlier) than|not?(?: \w+){0,3} less than"
)
_ON_THE_MOVE = r"in (?:the|her|his|their) (?:pram|pushchair|stroller|buggy|sling|carrier)|on the go"
_SOMEBODY_LEAVES = rf"(?:\w*sitter|nanny|au pair|carer|childminder|{HOST}) (?:leaves|goes)"
_THE_SAME_AGAIN = r"same(?! day| morning| afternoon| evening| night)|ditto|likewise"
_LEFT_ALONE = r"on (?:my|our) own|by (?:myself|ourselves)|alone|to myself|while (?:he|she|they)|i am free"


def read_appointment(claims: Claims, statement: Statement) -> bool:
    """Whether the statement was one."""
    sheet = statement.sheet
    is_timed = statement.days or statement.moments or statement.has(HINT_OF_A_TIME)
    if not is_timed and sheet.mentions("lunch dinner supper") and _read_its_meal(claims, statement):
        return True
    if not (
        is_timed
        or sheet.mentions(
            "morning forenoon am pm afternoon evening night nap siesta dinner lunch table sunset dusk dark opens"
            " opening arriv"
        )
    ):
        return False
    if statement.days and not (
        statement.moments
        or claims.has_dates_besides(statement)
        or statement.has(r"\d+ ?(?:-|to) ?\d+|(?:at|doors) \d[\d.]*")
    ):
        return False  # these are the trip's own dates
    if statement.has(_OPENING_HOURS) and not statement.has(r"keep|kept|leave|left|hold|stay|remain|doors"):
        return False
    journey = journey_timed_in(statement, claims.found)
    if journey == "home_by":
        return False
    if statement.has(HOME_IN_TIME) and len(claims.found.cities) > 1 and not statement.has("naps?|hotel"):
        return False
    if statement.has(r"naps?|sleeps?") and statement.says(_ON_THE_MOVE):
        claims.explain(statement)  # the day goes on around it
        claims.found.moments = [moment for moment in claims.found.moments if not statement.holds(moment.span)]
        return True
    if any(read(claims, statement) for read in (read_nap, read_free_evenings, read_hours_of_a_day, read_free_time)):
        return True
    if is_a_meal_despite_denial(statement):
        return read_meal(claims, statement)
    with sheet.hiding(sheet.all_left(statement.span, _NO_DENIAL)):
        if statement.has(DENIAL):
            return False
    if _is_not_on_this_trip(statement) and not claims.found.cities_in(statement.span):
        claims.set_aside(statement)
        return True
    readers = (_read_its_end, _read_its_length, _read_repeat, read_meal, read_occasion, read_visit)
    if any(read(claims, statement) for read in readers):
        return True
    return not journey and read_other_event(claims, statement)


def _is_not_on_this_trip(statement: Statement) -> bool:
    """What was given up, is done at home, or by somebody else while the traveller is free."""
    sheet = statement.sheet
    sentence = sheet.sentence(statement.span[0])
    if statement.moments and statement.has(r"(?<!back )(?<!be )at home(?! by)") and statement.telling_words():
        return True
    if statement.moments and statement.has(_SOMEBODY_LEAVES) and sheet.within(sentence, r"(?<!hotel )(?:back|home) by"):
        return True  # why they must be home
    is_a_reason = sheet.before(statement.span[0], "as|because|since")
    if is_a_reason and sheet.within((sentence[0], statement.span[0]), r"(?<!hotel )(?:back|home) by"):
        return True  # what they must be home for
    if statement.has(r"(?:was|were) (?:going|meant|supposed) to") and sheet.within(sentence, "but"):
        return True
    if sheet.mentions("home normally usually week year before after when once can") and sheet.within(
        sentence, _AT_HOME
    ):
        return bool(
            statement.has(
                r"dentist|doctor|appointment|work\w*|school|exam|shift|class|meetings?|lesson|teach\w*|lectures?"
            )
        )
    is_anothers = sheet.after(
        statement.span[0], r"(?:as |since |while )?(?:they|he|she|my [a-z]+(?= (?:is|has|works|will)))"
    )
    return bool(
        is_anothers
        and (
            sheet.within(sentence, _LEFT_ALONE)
            or statement.has("they (?:both )?work|(?:he|she|they) (?:is|are) working")
        )
    )


def _just_read(claims: Claims, statement: Statement, kind: type[BaseRule]) -> RuleDraft | None:
    """The rule of that kind which the statement before made."""
    drafts, prior = claims.notes.drafts, statement.prior
    while prior and prior.before and not prior.has("[a-z0-9]+") and drafts and drafts[-1].span != prior.span:
        prior = prior.before  # the rest of a list of times
    return drafts[-1] if prior and drafts and drafts[-1].span == prior.span and drafts[-1].kind is kind else None


def _read_its_end(claims: Claims, statement: Statement) -> bool:
    """The second half of "the wedding is at 3, and the party goes on until 11"."""
    event = _just_read(claims, statement, Event)
    if not event or event.values.get("end") or statement.days or not statement.has(_GOES_ON_UNTIL):
        return False
    when = read_when(statement)
    if not when.start or when.end or when.daily:
        return False
    end = when.start if when.start > event.values["start"] else later(when.start)
    if end <= event.values["start"]:
        return False
    event.values["end"] = end
    claims.absorb(statement)
    return True


def _read_its_meal(claims: Claims, statement: Statement) -> bool:
    """The second half of "the wedding is from 2 till late, and dinner is included"."""
    event, said = _just_read(claims, statement, Event), statement.has(_COMES_WITH_A_MEAL)
    if not event or not said or statement.has(rf"{DENIAL}|hotel"):
        return False
    for draft in claims.notes.drafts:
        if draft.kind is Event and draft.span == event.span:
            draft.values.setdefault("meal", "lunch" if "lunch" in said[0] else "dinner")
    claims.absorb(statement)
    return True


def _read_its_length(claims: Claims, statement: Statement) -> bool:
    """The second half of "Kiasma on Friday. Allow two hours there"."""
    visit, event = _just_read(claims, statement, Visit), _just_read(claims, statement, Event)
    draft, when = visit or event, read_when(statement)
    if not draft or draft.values.get("minutes") or draft.values.get("end"):
        return False
    if not when.minutes or when.days or when.start or when.daily:
        return False
    with statement.sheet.hiding(when.spans):
        is_bare = statement.before and not statement.has(r"\w+")
        if statement.telling_words() or not (is_bare or statement.has("there|it|allow|spend|stay|each|takes?|lasts?")):
            return False
    for one in claims.notes.drafts:
        if one.span == draft.span and one.kind is draft.kind:
            one.values |= {"minutes": when.minutes} if visit else {"end": shifted(one.values["start"], when.minutes)}
    claims.absorb(statement)
    return True


def _read_repeat(claims: Claims, statement: Statement) -> bool:
    """The second half of "meetings on Tuesday 9:00-12:00 and Wednesday 13:00-17:00"."""
    drafts, prior = claims.notes.drafts, statement.prior
    if not (prior and drafts and drafts[-1].span == prior.span):
        return False
    if drafts[-1].kind is Table and statement.before and statement.sheet.after(statement.span[0], "at"):
        return add_meal(claims, statement, None, drafts[-1].values["meal"])
    is_timed = statement.days or statement.moments or statement.has(r"\d\d? ?(?:-|to) ?\d\d?")
    if drafts[-1].kind is not Event or not is_timed:
        return False
    when = read_when(statement)
    if (
        when.days
        and not when.start
        and statement.has(_THE_SAME_AGAIN)
        and not statement.telling_words("ditto|likewise")
    ):
        drafts[-1].days += when.days
        claims.absorb(statement)
        return True
    if not is_circumstance(statement):
        return False
    if not when.start or not (statement.before or (when.days and when.end)):
        return False
    values = drafts[-1].values | {"start": when.start, "end": when.end}
    if statement.has("another|again") and not when.end and (end := drafts[-1].values["end"]):
        values["end"] = shifted(when.start, minute_of(end) - minute_of(drafts[-1].values["start"]))
    if statement.before and not drafts[-1].days and not read_when(prior).daily:
        drafts[-1].days = when.days  # "10-12 and 14-16 on Tuesday"
    if values == drafts[-1].values and when.days:
        drafts[-1].days += when.days
        claims.absorb(statement)
        return True
    claims.add(Event, statement, when.spans, when.days or drafts[-1].days, **values)
    return True


def share_days(claims: Claims, statements: list[Statement]) -> None:
    """In "on Tuesday I have a meeting at 10 and lunch at Olo at 1", both are on Tuesday."""
    sheet = claims.notes.sheet
    timed = [draft for draft in claims.notes.drafts if draft.kind in (Event, Table, Visit)]
    for draft in timed:
        if draft.days or not _happens_once(draft):
            continue
        sentence = sheet.sentence(draft.span[0])
        dated = [other for other in timed if other.days and sheet.sentence(other.span[0]) == sentence]
        dated = [other for other in dated if draft.needs_day or _lends_its_day(other)]
        before = next((one.before for one in statements if one.span == draft.span), None)
        if dated:
            nearest = min(dated, key=lambda other: (other.span > draft.span, abs(other.span[0] - draft.span[0])))
            draft.days = nearest.days
        elif draft.needs_day and before and len(days := days_in(before)) == 1:
            draft.days = [replace(days[0], span=draft.span)]  # a copy, as the day may also be the trip's start


def _lends_its_day(draft: RuleDraft) -> bool:
    """It does if it has an hour too, or opens with the day. "Oodi on Friday, and the market early" does not."""
    has_an_hour = any(draft.values.get(name) for name in ("time", "part", "start", "meal"))
    return has_an_hour or draft.days[0].span[0] - draft.span[0] <= len("on the ")


def _happens_once(draft: RuleDraft) -> bool:
    return draft.needs_day or (draft.kind is not Event and bool(draft.values.get("time") or draft.values.get("part")))
