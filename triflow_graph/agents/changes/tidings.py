"""What a traveller who is on the trip says of the time, the place, the meals and the weather."""

import datetime as dt
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import cast

from triflow_graph.agents.changes.clauses import bare, in_figures
from triflow_graph.agents.changes.references import DAY
from triflow_graph.agents.reading.topics.when import DURATION, minutes_of
from triflow_graph.domain.places import Meal


@dataclass
class Tidings:
    """Places and times are still in the traveller's words."""

    moment: list[str] = field(default_factory=list)  # the day and the time, which may be said apart
    now: dt.datetime | None = None  # the same, where a model has read them
    at: str | None = None
    is_still_there: bool = False  # so nothing that was planned after it has happened
    is_late: bool = False
    late_minutes: int | None = None
    stays_minutes: int | None = None  # how much longer the party stays where it is
    finished: str | None = None  # a stop that ended before its time
    is_hungry: bool = False
    not_had: Meal | None = None
    done_with: list[Meal] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)
    is_raining: bool | None = None
    is_done_for_the_day: bool = False
    quote: str = ""


_WE = r"(?:(?:i|we|(?:the )?kids|everyone|everybody)(?:'re|'m|'ve|'s| are| am| is| have)? |im |were )?"
_SO_FAR = (
    r"(?:(?:now|just|only|already|currently|all|right now|actually|finally|really|getting|a bit|very|so|absolutely"
    r"|totally|completely|pretty|properly) )*"
)
_CLOCK = r"(?:\d{1,2}(?:[:.]\d\d)? ?(?:[ap]\.?m\.?|o'?clock)?|noon|midday|half past \w+|quarter (?:past|to) \w+)"
_MOMENT = (
    rf"(?:(?:{DAY}|{_CLOCK}|morning|afternoon|evening|on|at|in|the|now|already|about|around|nearly|almost|here) ?)++"
)
_MEAL = r"(?P<meal>breakfast|lunch|dinner)"
_RAIN = r"(?:rain(?:ing)?|pour(?:ing)?|snow(?:ing)?|drizzl(?:e|ing)|sleet(?:ing)?|hail(?:ing)?|storm(?:ing)?)"
_TODAY = r"(?:today|the (?:day|afternoon|evening|trip)|this (?:afternoon|evening)|our day)"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.I)


_TIME = _pattern(rf"(?:it's|it is|its|the time is|time is|today is) (?!at |on )(?P<moment>{_MOMENT})")
_STILL_AT = _pattern(rf"{_WE}{_SO_FAR}(?:still|stuck|held up) (?:at|in|inside) (?P<at>.+)")
_AT = _pattern(
    rf"(?:(?=[iw]|currently|just|only|at |leaving){_WE}{_SO_FAR}(?:at|in|near|by|outside|next to|standing "
    rf"(?:at|in|outside)"
    rf"|back (?:at|in)|(?:got|made it|come) to|arrived (?:at|in)|reached|leaving|left|finished (?:at|with))"
    rf"|{_WE}{_SO_FAR}(?:ended up|sitting) (?:at|in)) (?P<at>.+?)(?: right| at the moment| atm)?"
)
_LATE = _pattern(
    rf"(?:{_WE}{_SO_FAR}(?:running |run |fallen )?|(?:(?:i|we)(?:'ll| will)|(?:are |am |{_WE})(?:going to|gonna)) be "
    rf"|(?:the |our )?(?:train|flight|bus|ferry|coach|tram|metro|taxi)(?: is| was|'s) )"
    rf"(?:(?:about|around|a bit|a little|very|really|way|well|quite|roughly|over) )*(?:{DURATION} )?"
    rf"(?:late|behind(?: schedule)?|delayed|held up)(?: by (?:about )?(?P<by>.+))?"
)
_HELD_UP = _pattern(
    rf"{_WE}lost track of (?:the )?time|.{{1,60}} (?:took (?:longer|ages|forever).*|overran|ran over)"
    rf"|{_WE}{_SO_FAR}missed (?:the|our|a) (?:tram|metro|subway|tube)"
    r"|(?:the |our )?(?:tram|metro|subway|tube|bus|taxi) (?:broke|has broken) down"
)
_OVERSLEPT = _pattern(
    rf"{_WE}{_SO_FAR}(?:overslept|slept in|woken? up(?: late)?|(?:haven't|not) left(?: the hotel)? yet)"
)
_STAYING_ON = _pattern(
    rf"{_WE}(?:(?:want|need|like|going) (?:to )?)?(?:stay(?:ing)?(?: here| on)?(?: for)? )?"
    r"(?P<long>.+?) (?:more|longer)(?: here)?"
)
_FINISHED = _pattern(rf"{_WE}{_SO_FAR}(?:finished|done)(?: with| at)? (?P<what>.+?) (?:early|already|sooner .+)")
_NOT_HAD = _pattern(
    rf"{_WE}(?:still )?(?:(?:haven't|havent|have not|not|didn't|never)(?: yet)? (?:had|eaten|have|eat|get|got)(?: any)?"
    rf"(?: {_MEAL}| anything)?|(?:missed|need|need some|no(?=.* yet)) (?P<other>breakfast|lunch|dinner|food)"
    rf"|need (?:something )?to eat|{_SO_FAR}(?:hungry|starving|famished))(?: yet| today| soon)?"
)
_HAD = _pattern(
    rf"{_WE}{_SO_FAR}(?:had|ate|eaten|grabbed|skip(?:ping)?|(?:don't|do not) need) {_MEAL}(?: already| today)?"
)
_MISSED = _pattern(
    rf"{_WE}{_SO_FAR}(?:missed|skipped|(?:didn't|did not|never|haven't|couldn't)(?: yet)? (?:make it to"
    rf"|made it to|get to"
    r"|got to|go to|been to|see|seen|visit|do|get into)) (?P<what>.+?)(?: yet| this morning| earlier"
    r"| yesterday| today)?"
)
_RAINING = _pattern(
    rf"(?:it(?:'s| is| has|s)? )?{_SO_FAR}(?:(?:started|starting|begun|began)(?: to)? )?"
    rf"(?:{_RAIN}|(?:chucking|bucketing|tipping|pissing)(?: it)? down)"
    r"(?: (?:down|hard|heavily|outside|here|again|with rain|right|a lot|cats))*"
    rf"|(?:the )?{_RAIN} (?:has )?(?:just )?started|the weather(?:'s| has| is)? (?:turned(?: bad)?|awful"
    rf"|terrible|horrible)|(?:the )?heavens (?:have )?opened|(?:some(?:where|thing)|get us(?: somewhere)?) dry"
)
_DRY = _pattern(
    r"(?:it(?:'s| has)? )?(?:stopped raining|cleared up)|(?:the )?rain(?:'s| has)? stopped|(?:the )?sun"
    r"(?:'s| is| came) out"
)
_TIRED = _pattern(
    rf"{_WE}{_SO_FAR}(?:too tired(?: .+)?|tired|exhausted|knackered|shattered|(?:worn|wiped|tired) out"
    rf"|done for (?:{_TODAY}))"
    rf"|(?:no more (?:sights|sightseeing)|(?:skip|cancel|drop|scrap) the rest(?: of)?|call it a day)(?: for)?"
    rf"(?: {_TODAY})?|(?:get|take|go|head)(?: us| me)?(?: straight| back)? to (?:dinner|the hotel)"
)
_REPLAN = _pattern(
    rf"(?:re-?plan|plan|redo|rework|rearrange|reshuffle|adjust|fix|update|sort out)(?: the rest(?: of)?)?(?: {_TODAY})?"
    r"(?: from (?:here|there|now))?|what(?:'s| is)?(?: next| left| (?:should|can|do) we do(?: next| indoors| inside)?)?"
)


_ALSO_SAID_AT_HOME = _pattern(r"\b(?:need|skip|no more|cancel|drop|scrap|tired)\b")


def read_tiding(text: str, tidings: Tidings, *, is_under_way: bool) -> bool:
    """Whether the clause told of the present."""
    words = in_figures(bare(text), "")
    if not is_under_way and _ALSO_SAID_AT_HOME.search(words):
        return False
    if found := _TIME.fullmatch(words):
        tidings.moment.append(found["moment"])
    elif not (_read_lateness(words, tidings) or _read_meals(words, tidings) or _read_outlook(words, tidings)):
        return False
    tidings.quote = tidings.quote or text
    return True


def read_bare_moment(text: str, tidings: Tidings) -> bool:
    """Whether the clause is a day or a time, and no more."""
    is_one = bool(re.fullmatch(_MOMENT, bare(text), re.I))
    tidings.moment += [bare(text)] * is_one
    return is_one


def read_whereabouts(text: str, tidings: Tidings, is_a_place: Callable[[str], bool]) -> bool:
    """Whether the clause says where the party is, or what it missed. Off the trip, such words mean other things."""
    words = bare(text)
    if (found := _STILL_AT.fullmatch(words)) and is_a_place(found["at"]):
        tidings.at, tidings.is_still_there = found["at"], True
    elif (found := _AT.fullmatch(words)) and is_a_place(found["at"]):
        tidings.at = found["at"]
    elif (found := _FINISHED.fullmatch(words)) and is_a_place(found["what"]):
        tidings.finished = found["what"]
    elif (found := _STAYING_ON.fullmatch(in_figures(words, ""))) and (long := re.fullmatch(DURATION, found["long"])):
        tidings.stays_minutes = minutes_of(long)
    elif found := _MISSED.fullmatch(words):
        tidings.missed.append(found["what"])
    elif not _REPLAN.fullmatch(words):
        return False
    tidings.quote = tidings.quote or text
    return True


def _read_lateness(words: str, tidings: Tidings) -> bool:
    if _OVERSLEPT.fullmatch(words):
        tidings.at, tidings.is_still_there = tidings.at or "the hotel", True
        return True
    if _HELD_UP.fullmatch(words):
        tidings.is_late = True
        return True
    if not _LATE.fullmatch(words):
        return False
    length = re.search(rf"\b{DURATION}\b", words.lower())
    tidings.is_late, tidings.late_minutes = True, minutes_of(length) if length else None
    return True


def _read_meals(words: str, tidings: Tidings) -> bool:
    if found := _NOT_HAD.fullmatch(words):
        meal = (found["meal"] or found["other"] or "food").lower()
        tidings.is_hungry, tidings.not_had = True, tidings.not_had if meal == "food" else cast(Meal, meal)
    elif found := _HAD.fullmatch(words):
        tidings.done_with.append(cast(Meal, found["meal"].lower()))
    return bool(found)


def _read_outlook(words: str, tidings: Tidings) -> bool:
    if _RAINING.fullmatch(words):
        tidings.is_raining = True
    elif _DRY.fullmatch(words):
        tidings.is_raining = False
    elif _TIRED.fullmatch(words):
        tidings.is_done_for_the_day = True
    else:
        return False
    return True
