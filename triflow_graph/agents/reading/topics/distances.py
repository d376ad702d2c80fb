"""Limits on walking, on driving and on each hop between stops."""

import re
from dataclasses import replace

from triflow_graph.agents.reading.gist import Meaning
from triflow_graph.agents.reading.referents import SO_MANY, referent
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.measures import A_DAY, DISTANCE, LIMITING, WALKING_KMH, km_of
from triflow_graph.agents.reading.topics.senses import sense_of, sentence_of
from triflow_graph.agents.reading.topics.when import DURATION, minutes_of
from triflow_graph.domain.rules import (
    DriveLimit,
    HopLimit,
    NoStairs,
    WalkLimit,
)

_Found = re.Match[str] | None

_LITTLE_WALKING_KM = 2
_DRIVING_KMH = 80
_FARTHEST_WALK_KM = 30
_NO_LIMIT = (
    r"(?:it|that|which) is an? \d+[- ]hours? (?:drive|flight|ride)(?! (?:max|at most))|is (?:nothing|no problem|easy)"
    r"|at least|airport|station|buffer|hotel|(?:at|back) home|normally|usually"
    r"|never (?:done|driven|walked)"
)
_A_HOP = (
    r"between|from \w+ to (?:place|sight|stop)|at a (?:time|stretch|go)|in (?:1|a) (?:go|stretch)|apart|each other"
    r"|1 another"
    r"|from (?:1|the (?:last|next|previous))|to (?:the next|get (?:to|from|anywhere))|getting (?:to|from|anywhere"
    r"|around|between)"
    r"|hops?|legs?|transfers?|rides?|journeys?|(?:no|any|each|single|if a) walk|walks|at once"
    r"|anything (?:over|further|longer|more)"
)
_WALKING = r"walk\w*|manages?(?= (?:\w+ )?[\d.]+ ?(?:km|miles?))|on foot|steps|on (?:my|our|her|his) feet"
_WALKS_BESIDE = rf"(?!(?<=of )steps|(?<=no )steps|(?<=without )steps)(?:{_WALKING})"  # those steps are stairs
_DRIVING = r"driv\w+|(?:behind|at) the wheel|on the road|in (?:the|a) car"


_A_JOURNEY = r"trains?|flights?|fly\w*|planes?|coach|ferry|layovers?"
_OR_A_RIDE = r"rides? or walks?|walks? or rides?"
_THE_UTMOST = (
    r"as far as|shorter|f[au]rthest|beyond|too (?:far|long|much)|restrict\w*|ceiling|at the outside|that is it|none"
)
_ANY_TWO_STOPS = r"(?:between|from)(?: any)? 2 (?:\w+ )?(?:stops|places|sights|spots|locations|destinations)"


def read_figure(claims: Claims, statement: Statement) -> bool:
    """A distance or a duration that limits the driving, each hop or a day's walking."""
    if halves := _two_limits(statement):
        return sum(read_figure(claims, half) for half in halves) > 0
    distance = statement.has(DISTANCE) or referent(statement.sheet, statement.has(SO_MANY), DISTANCE)
    figure = distance or statement.has(DURATION)
    if not figure or statement.has(_NO_LIMIT):
        return False
    km, minutes = (km_of(figure), None) if distance else (None, minutes_of(figure))
    kind, cues = _kind_by_words(statement, km)
    kind = kind or _kind_by_sense(statement)
    if not kind and minutes and _can_only_be_driving(statement):
        kind = "drive_limit"
        claims.assume(statement, "as a limit on driving")
    if not kind:
        return False
    words = [cue for cue in cues if cue and statement.holds(cue.span())]
    words.append(figure)  # which may be one that is pointed back at
    if kind == "drive_limit":
        _limit_driving(claims, statement, words, km, minutes)
    elif kind == "walk_day":
        km = km or round((minutes or 0) / 60 * WALKING_KMH, 1)
        claims.add(WalkLimit, statement, words, km=km)
        if minutes or figure["unit"] == "steps":
            claims.assume(statement, f"as {km:g} km")
    else:
        statement.sheet.take(sentence_of(statement).has(_ANY_TWO_STOPS))  # no count of cities
        claims.add(HopLimit, statement, words, km=km, minutes=minutes, walks_only=kind == "walk_hop")
    return True


def _two_limits(statement: Statement) -> list[Statement]:
    """The halves of "no more than 3 hours of driving or 1 km of walking"."""
    joint = statement.has(r"(?<!\d )n?or(?= (?:[a-z]+ ){0,3}\d)")
    if not joint:
        return []
    start, end = statement.span
    halves = [replace(statement, span=span) for span in ((start, joint.start()), (joint.end(), end))]
    are_figures = all(half.has(DISTANCE) or half.has(DURATION) for half in halves)
    walked, driven = ([half for half in halves if half.has(way)] for way in (_WALKING, _DRIVING))
    are_unlike = len(walked) == len(driven) == 1 and walked != driven
    return halves if are_figures and are_unlike else []


def _kind_by_words(statement: Statement, km: float | None) -> tuple[Meaning | None, list[_Found]]:
    """What the figure limits, and the words that say so."""
    a_day, a_hop, limit = statement.has(A_DAY), statement.has(_A_HOP), statement.has(LIMITING)
    walks, drives = _walks_and_drives(statement, a_hop if km else None)
    cues = [a_day, a_hop, limit, walks, drives]
    if not (limit or a_day or (a_hop and statement.sentence_says(LIMITING))):
        return None, cues
    if not walks and (drives or (km and a_day and km >= _FARTHEST_WALK_KM)):
        return "drive_limit", cues
    if not a_day and (a_hop or (walks and (km or 0) < 1)):
        return "walk_hop" if walks and not statement.has(_OR_A_RIDE) else "hop", cues
    return "walk_day" if walks or (km and a_day) else None, cues


def _kind_by_sense(statement: Statement) -> Meaning | None:
    """The words that make a limit of the figure may be anywhere in its sentence."""
    gist = sense_of(statement, "drive_limit", "walk_day", "walk_hop", "hop")
    if not gist or statement.moments or not sentence_of(statement).says(rf"{LIMITING}|{A_DAY}|{_THE_UTMOST}"):
        return None
    is_of_another_time = statement.has(r"(?:a|per|each|every) (?:shift|week|month)")
    return None if is_of_another_time or statement.has(_A_JOURNEY) else gist.meaning


def _can_only_be_driving(statement: Statement) -> bool:
    """So many hours a day of nothing in particular, in a request that speaks of driving."""
    is_a_limit = statement.has(A_DAY) and statement.has(LIMITING) and not statement.moments
    if not is_a_limit or statement.has(rf"{_A_JOURNEY}|\w+(?<!th)ing|out|sights?|free|rest|work|for|at(?! most)|of"):
        return False
    with statement.sheet.hiding([statement.has(DURATION), statement.has(LIMITING)]):
        return not statement.telling_words(LIMITING) and bool(statement.sheet.anywhere(r"driv\w+|road ?trip"))


def _walks_and_drives(statement: Statement, hop: _Found) -> tuple[_Found, _Found]:
    """The words for each, from the statement or else its sentence. "Anything over 1 km" is of walking."""
    is_a_walk = hop and hop[0].startswith("anything") and not statement.has("from|apart")
    walks = statement.has(_WALKING) or (hop if is_a_walk else None)
    drives = statement.has(_DRIVING)
    if walks or drives:
        return walks, drives
    return statement.sentence_says(_WALKS_BESIDE), statement.sentence_says(rf"{_DRIVING}|road ?trip")


def _limit_driving(
    claims: Claims, statement: Statement, words: list[re.Match[str]], km: float | None, minutes: int | None
) -> None:
    hours = round(km / _DRIVING_KMH if km else (minutes or 0) / 60, 1)
    claims.add(DriveLimit, statement, words, hours=hours)
    if km:
        claims.assume(statement, f"as {hours:g} hours")


def read_little_walking(claims: Claims, statement: Statement) -> None:
    little = statement.has(
        r"not (?:\w+ ){0,2}walk (?:very |too |that )?(?:far|much|a lot|long\w*(?: distances)?)|walking (?:to a minimum"
        r"|down|light)|short walks"
        r"|(?:minimal|minimi[sz]e|(?<!a )little|limited|not (?:too )?much|not a lot of|(?:easy|light) on the) walking"
        r"|(?:not|neither of us is)(?: an?)? (?:great|big|good|strong|much of a) walkers?|as little walking"
        r"|walk less(?! than)|less walking|walk(?:ing)? as little|(?:no|avoid) long walks"
        r"|walking is (?:very |a bit |quite )?(?:hard|difficult|painful|tiring)"
        r"|(?:limited|reduced|poor) mobility|mobility (?:issues|problems)"
        r"|(?:trouble|difficulty|struggles?(?: with)?) walking"
        r"|(?:(?:the )?(?:old(?:er)?|elderly) (?:people|person|folks?)(?:'?s)? )?(?:legs|feet) are"
        r" (?:not (?:very |so |too |that )?(?:good|great|strong|steady)|weak|bad|poor)|(?:bad|weak) (?:legs|feet)"
        r"|(?:avoid|reduce) walking(?! (?:tours?|at|in|after|on|up|alone|more|far|long))"
    )
    if not little or statement.sheet.before(statement.span[0], "because|as|since"):
        return
    if statement.sheet.anywhere(rf"{DISTANCE}|min(?:ute)?s|\d+ ?min"):
        statement.sheet.take(little)  # the figure that follows says how little
        return
    claims.add(WalkLimit, statement, [little], km=_LITTLE_WALKING_KM)
    if "mobility" in little[0]:
        claims.add(NoStairs, statement, [little])
    claims.assume(statement, f"as at most {_LITTLE_WALKING_KM} km of walking a day")
