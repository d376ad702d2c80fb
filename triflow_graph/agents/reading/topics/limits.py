"""Statements that limit the days: walking, driving, stairs, the weather, entry fees and ways of getting around."""

import re

from triflow_graph.agents.reading.referents import SO_MANY, referent
from triflow_graph.agents.reading.stance import Stance, Stances
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.when import DURATION, days_in, minutes_of
from triflow_graph.domain.rules import (
    DriveLimit,
    GettingAround,
    HopLimit,
    Indoors,
    NoStairs,
    SightLimit,
    Spend,
    StepFree,
    WalkLimit,
)
from triflow_graph.text.lists import table

_Found = re.Match[str] | None

DISTANCE = (
    r"(?:\d+ ?(?:-|to|or) ?)?(?P<n>\d{1,6}(?:[.,]\d+)?|half an?(?= )|an?(?= )|a couple(?: of)?)[- ]?"
    r"(?P<unit>kms?|k|kilomet\w+|miles?|mi|m|met(?:er|re)s?|yards?|steps)"
)
WALKING_KMH = 4.5
_KM_IN = {"k": 1, "mi": 1.609, "m": 0.001, "y": 0.000914, "s": 0.00075}
_LITTLE_WALKING_KM = 2
_DRIVING_KMH = 80
_FARTHEST_WALK_KM = 30
_LIMITING = (
    r"no|not|never|nothing|max\w*|most|under|less|below|within|limit\w*|cap\w*|up to|only|tops|manages?|keep|can|than"
    r"|short|exceed\w*|longest|tire[sd]?|enough|plenty|anything over|if[\w ]+ (?:over|longer|further)"
)
_NO_LIMIT = (
    r"(?:it|that|which) is an? \d+[- ]hours? (?:drive|flight|ride)(?! (?:max|at most))|is (?:nothing|no problem|easy)"
    r"|at least|airport|station|buffer|hotel|(?:at|back) home|normally|usually"
)
_A_DAY = r"(?:a|per|each|every|any|in a|in 1)(?: \w+)? day|daily|/ ?day"
_A_HOP = (
    r"between|from \w+ to (?:place|sight|stop)|at a (?:time|stretch|go)|in (?:1|a) (?:go|stretch)|apart|each other"
    r"|1 another"
    r"|from (?:1|the (?:last|next|previous))|to (?:the next|get (?:to|from|anywhere))|getting (?:to|from|anywhere"
    r"|around|between)"
    r"|hops?|legs?|transfers?|rides?|journeys?|(?:no|any|each|single|if a) walk|walks|at once"
    r"|anything (?:over|further|longer|more)"
)
_SO_MANY_SIGHTS = (
    r"(?:\d ?(?:-|to|or) ?)?(?P<most>[1-9]) (?:sights?|attractions?|activit(?:y|ies)|visits?|stops?|places?|outings?"
    r"|things?(?: to (?:do|see))?)"
)
_WALKING = r"walk\w*|manages?(?= (?:\w+ )?[\d.]+ ?(?:km|miles?))|on foot|steps|on (?:my|our|her|his) feet"
_DRIVING = r"driv\w+|(?:behind|at) the wheel|on the road|in the car"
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
_NEWS_OF_A_RIDE = r"broken?|delayed|cancell?ed|missed|stuck|wrong|(?:is|was|are|were|running) late|museum"
_NO_WAY_TO_GO = (
    r"in transit|fares?|tours?|distance|stop|station|ride|near\w*|(?:far from|close to|next to) (?:the|an?)"
    r"|walking (?:is|can be|gets)"
)
_RIDE = r"(?:trams?|bus(?:es)?|metro|subway|taxis?|cabs?|ubers?|public transport)"
_RIDES = rf"{_RIDE}(?:(?:,|,? and|,? or) {_RIDE})+"
_PAID_FOR = rf"(?:for|on) {_RIDES}|{_RIDES}(?: \w+){{0,5}} (?:cost|come to)"
_A_CAP = r"(?:max\w*|pay|spend|cost|come to)(?: [a-z]+){0,4} [$€£]?\d+"
_IN_TOWN = (
    r"(?:get\w*|mov\w+|travel\w*) (?:around|about)(?! \0)|(?:in|around|within|across|inside) (?:town|the city)|locally"
    r"|everywhere|between (?:the )?(?:sights|stops|places)|once there|local (?:transport|travel)"
    r"|(?:intra|inner|in)[- ]?city(?: (?:transport\w*|travel))?|(?:city|urban) transport\w*"
)
_TOWN_MODES = table(
    """walk: walk, walking, on foot, by foot, by feet; transit: public transport, public transportation, public
    transit, transit, tram, trams, light rail, metro, subway, underground, tube, bus, buses; taxi: taxi, taxis, cab,
    cabs, uber, ubers"""
)
_A_WAY_IN_TOWN = (
    r"trams?|metro|subway|tube|(?:on foot|walk\w*) only|(?<!can )only (?:walk\w*|(?:on|by) f(?:oo|ee)t)"
    r"|(?:all|everything) on foot"
)
_ONLY_OF_TOWN = (
    r"(?<!no )(?<!on )(?<!for )(?:taxis|cabs)(?= please| for (?:us|me)|\Z)|(?:taxis?|cabs?) only"
    r"|(?:only|prefer|use|take|by)(?: \w+)? (?:taxis?|cabs?|ubers?)|no public"
    r"|not (?:\w+ ){0,3}public"
)
_BY_TAXIS = r"(?<!not )(?:prefer|use|using|take|taking)(?: \w+)? (?:taxis|cabs)(?! (?:from|to|between))"
_LITTLE_OUTSIDE = (
    r"(?:(?:not|without)(?: \w+){0,4} (?:much|long|a lot of|lots of|ages)|limit(?:ed)?(?: our| my| the)?|less)"
    r"(?: time)?(?: spent)? (?:outside(?! of| the)|outdoors|(?:out )?in the (?:cold|heat|rain))(?: in the \w+)?"
    r"|not(?: \w+){0,3} be (?:outside|outdoors|out in the (?:cold|heat|rain))(?: for)?(?: too)? (?:long|much)"
)
_THEN = r"th(?:at|is) day|those days|then"
_WEATHER = (
    r"sleet\w*|hail|wind\w*|showers|thunder\w*|rain\w*|pour\w*|snow\w*|storm\w*|weather|forecast|wet"
    r"|washout|minus \d+|cold|freezing|hot|heat\w*|chuck\w*"
)


def km_of(distance: re.Match[str]) -> float:
    """For a match of DISTANCE."""
    figure, unit = distance["n"], distance["unit"]
    number = (
        float(figure.replace(",", ".")) if figure[0].isdigit() else {"h": 0.5}.get(figure[0], 1 + ("cou" in figure))
    )
    return round(number * _KM_IN["mi" if unit.startswith("mi") else unit[0]], 2)


def read_limits(claims: Claims, statement: Statement) -> bool:
    """Whether the statement gave a figure for a limit. Other readers may find more in one that did not."""
    sheet = statement.sheet
    if sheet.mentions("stair hill climb steep slope incline uphill steps flat level"):
        _read_stairs(claims, statement)
    if sheet.mentions("pushchair pram stroller bugg"):
        _read_pushchair(claims, statement)
    if sheet.mentions("sight attraction activit visit thing stop place outing"):
        _read_sights_a_day(claims, statement)
    if sheet.mentions("free pay paid spend money fee charge cost"):
        _read_free_sights(claims, statement)
    if sheet.mentions("dry warm indoor inside roof rain cold heat weather cover outdoor outside"):
        _read_indoors(claims, statement)
    if sheet.mentions("walk foot feet step driv wheel road car km kilo mile met min hour hr anything") and _read_figure(
        claims, statement
    ):
        return True
    if sheet.mentions("mobility walk leg feet"):
        _read_little_walking(claims, statement)
    if sheet.mentions("mobility walk foot feet public transit tram metro subway underground tube bus taxi cab uber"):
        _read_town_modes(claims, statement)
    return False


def _read_figure(claims: Claims, statement: Statement) -> bool:
    """A distance or a duration that limits the driving, each hop or a day's walking."""
    distance = statement.has(DISTANCE) or referent(statement.sheet, statement.has(SO_MANY), DISTANCE)
    figure = distance or statement.has(DURATION)
    if not figure or statement.has(_NO_LIMIT):
        return False
    a_day, a_hop, limit = statement.has(_A_DAY), statement.has(_A_HOP), statement.has(_LIMITING)
    if not (limit or a_day or (a_hop and statement.sentence_says(_LIMITING))):
        return False
    walks, drives = _walks_and_drives(statement, a_hop if distance else None)
    words = [match for match in (a_day, a_hop, limit, walks, drives) if match and statement.holds(match.span())]
    words.append(figure)  # which may be one that is pointed back at
    km, minutes = (km_of(figure), None) if distance else (None, minutes_of(figure))
    if not walks and (drives or (km and a_day and km >= _FARTHEST_WALK_KM)):
        _limit_driving(claims, statement, words, km, minutes)
    elif not a_day and (a_hop or (walks and (km or 0) < 1)):
        claims.add(HopLimit, statement, words, km=km, minutes=minutes, walks_only=bool(walks))
    elif walks or (km and a_day):
        km = km or round((minutes or 0) / 60 * WALKING_KMH, 1)
        claims.add(WalkLimit, statement, words, km=km)
        if minutes or figure["unit"] == "steps":
            claims.assume(statement, f"as {km:g} km")
    else:
        return False
    return True


def _walks_and_drives(statement: Statement, hop: _Found) -> tuple[_Found, _Found]:
    """The words for each, from the statement or else its sentence. "Anything over 1 km" is of walking."""
    walks = statement.has(_WALKING) or (hop if hop and hop[0].startswith("anything") else None)
    drives = statement.has(_DRIVING)
    if walks or drives:
        return walks, drives
    return statement.sentence_says(_WALKING), statement.sentence_says(rf"{_DRIVING}|road ?trip")


def _limit_driving(
    claims: Claims, statement: Statement, words: list[re.Match[str]], km: float | None, minutes: int | None
) -> None:
    hours = round(km / _DRIVING_KMH if km else (minutes or 0) / 60, 1)
    claims.add(DriveLimit, statement, words, hours=hours)
    if km:
        claims.assume(statement, f"as {hours:g} hours")


def _read_little_walking(claims: Claims, statement: Statement) -> None:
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


def _read_stairs(claims: Claims, statement: Statement) -> None:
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
    drafts, before = claims.notes.drafts, statement.before
    is_listed = before and drafts and drafts[-1].kind is NoStairs and drafts[-1].span == before.span
    # Hardly anybody speaks of stairs for another reason.
    is_a_worry = statement.has("stairs") and not statement.has(
        r"want|like|enjoy|happy|can|see|famous|was|were|had|house|home"
    )
    if (hard := statement.has(_HARD) or statement.has(r"(?:neither|none) of us can \w+")) or is_listed or is_a_worry:
        claims.add(NoStairs, statement, [climbs, hard])


def _read_pushchair(claims: Claims, statement: Statement) -> None:
    pushchair = statement.has(_PUSHCHAIR)
    if pushchair and not statement.has(_WITHOUT_A_PUSHCHAIR):
        claims.add(StepFree, statement, [pushchair])


def _read_sights_a_day(claims: Claims, statement: Statement) -> None:
    count, a_day = statement.has(_SO_MANY_SIGHTS), statement.has(_A_DAY)
    if not count and statement.before and statement.before.says(r"sights|attractions|activities|things|museums"):
        count = statement.has(r"(?:\d ?(?:-|to|or) ?)?(?P<most>[1-9])(?= (?:a|per|each) day)")
    count = count or referent(statement.sheet, statement.has(SO_MANY), _SO_MANY_SIGHTS)
    a_day = a_day or (count and statement.sheet.anywhere("1[- ]day") and statement.has("enough|plenty|ample|most|max"))
    if count and a_day and not statement.has("at least|minimum"):
        claims.add(SightLimit, statement, [count, a_day, statement.has(_LIMITING)], most=int(count["most"]))


def _read_free_sights(claims: Claims, statement: Statement) -> None:
    sights = r"(?:sights|attractions|activities|things(?: to do)?|museums|stuff|entry)"
    free = statement.has(
        rf"(?:only|just|stick to)(?: (?:want|do|see))? free {sights}|free {sights} only|only(?: (?:want|do"
        rf"|see))? {sights} (?:that|which) are free(?: to enter)?"
        rf"|no(?:t pay| paid| paying)(?: for)?(?: any)? {sights}"
        rf"|(?:not|no)(?: \w+){{0,2}} (?:spend|pay|money)\w*(?: an?y?\w*)?(?: cent| penny| dime| money)? (?:on"
        rf"|for) {sights}"
        rf"|{sights} (?:must|should|have to|need to) (?:all )?be free|no (?:entry|entrance|admission) fees"
        r"|nothing (?:that|which) (?:costs(?: money| anything)?|charges"
        r"|(?:you|we|i) (?:have to )?pay for)(?! \W?\d| more| over)"
        rf"|(?:only|just) {sights} (?:that|which) (?:cost nothing|do not (?:cost (?:anything|money|a \w+)|charge))"
        r"|nothing with an? (?:entry|entrance|admission) (?:fee|charge)"
    )
    if free:
        claims.add(Spend, statement, [free], on="sights", most=0, per="trip")


def _read_indoors(claims: Claims, statement: Statement) -> None:
    little = statement.has(_LITTLE_OUTSIDE)
    indoors = little or statement.has(
        r"(?:no|nothing|not|avoid)(?: \w+){0,2} (?:outdoors?|outside)(?! (?:of|the))|under (?:a roof|cover)|with a roof"
        r"|out of the (?:rain|cold|heat|weather)|(?:keep (?:us|me)|stay) (?:dry|warm)"
        r"|indoors?(?! (?:pool|market|play))|(?:stay\w*|keep (?:us|it|me|everything|th(?:at|e) day)|places|things"
        r"|only|activities|sightseeing"
        r"|everything(?: \w+){0,2} be) inside"
        r"|inside (?:activities|things|stuff|only)"
        r"|(?:as little|minimal|minimi[sz]e)(?: time)? (?:outside|outdoors)(?: as possible)?"
    )
    hedge = r"if|in case|some|mix|backup|both|few|and outdoors?|or out(?:doors?|side)?|not mind"
    if not indoors or statement.sentence_says(hedge) or statement.sheet.after(indoors.end(), "(?:and|or) outdoors?"):
        return
    if statement.sheet.within((statement.span[0], indoors.start()), r"no|not|nothing|hate|avoid"):
        return
    days = days_in(statement)
    points_back = statement.says(_THEN) or statement.sheet.after(statement.span[1], _THEN)
    before = statement.prior if points_back else statement.before
    while before and before.before and not (before.days or before.has(_WEATHER)):
        before = before.before
    if before and before.has(_WEATHER) and not claims.found.cities_in(before.span):
        claims.notes.acted_on.append(before.span)
        if (not days or points_back) and claims.has_dates_besides(before):
            days = days_in(before) or days
    draft = claims.add(Indoors, statement, [indoors], days if claims.has_dates_besides(statement) else [])
    if little or statement.says("mostly|mainly|largely|primarily"):
        claims.assume(statement, "to mean indoor sights only")
    if before and before.span in claims.notes.acted_on and before.says(_WEATHER):
        draft.span = before.span[0], draft.span[1]
    sentence = statement.sheet.sentence(statement.span[0])
    if forecast := statement.sheet.left((statement.span[1], sentence[1]), _WEATHER):
        claims.notes.acted_on.append(statement.sheet.clause(forecast.start()))


def _read_town_modes(claims: Claims, statement: Statement) -> None:
    sheet, stances = statement.sheet, Stances(statement.sheet)
    named = list(sheet.phrases(_TOWN_MODES, statement.span))
    earlier = next((draft for draft in claims.notes.drafts if draft.kind is GettingAround), None)
    in_town = statement.says(_IN_TOWN) or statement.says(_A_WAY_IN_TOWN)
    is_listed = bool(earlier and sheet.sentence(earlier.span[0]) == sheet.sentence(statement.span[0]))
    if not named or _is_no_choice_of_mode(claims, statement):
        return
    if _lists_what_is_paid_for(statement):
        sheet.take(in_town, *(span for _, span in named))
        return
    if not (in_town or _is_town_implied(claims, statement, is_listed=is_listed)):
        return
    verdicts = {_TOWN_MODES[phrase]: stances.of(span) for phrase, span in named}
    if set(verdicts.values()) == {"either"} and statement.sentence_says("taxis?|cabs?|ubers?"):
        claims.explain(statement)  # "no taxis, but we are happy to walk"
    if {"want", "refuse"}.isdisjoint(verdicts.values()):
        return
    modes = _modes_left(verdicts, earlier.values["modes"] if earlier else ())
    if earlier:
        claims.notes.drafts.remove(earlier)
    draft = claims.add(GettingAround, statement, [in_town, *(span for _, span in named)], modes=modes)
    if earlier and is_listed:
        draft.span = earlier.span[0], draft.span[1]


def _is_no_choice_of_mode(claims: Claims, statement: Statement) -> bool:
    """A tour, a station, a ride that went wrong or a fare."""
    is_one_more = statement.before and statement.sheet.joins(*statement.span, "|".join(_TOWN_MODES))
    said = statement.before if statement.before and is_one_more else statement  # "15 a day on trams and taxis"
    has_a_sum = any(said.holds(money.span) for money in claims.found.sums)
    return has_a_sum or bool(statement.has(_NO_WAY_TO_GO) or statement.has(_NEWS_OF_A_RIDE))


def _lists_what_is_paid_for(statement: Statement) -> bool:
    """In "for trams and taxis we pay 40 at most", the sum is in another statement than the trams."""
    sheet = statement.sheet
    sentence = sheet.sentence(statement.span[0])
    listed = sheet.within(sentence, _A_CAP) and sheet.within(sentence, _PAID_FOR)
    if not listed or sheet.before(listed.start(), r"around|about|only|rely\w*|no|not"):
        return False
    return listed.start() < statement.span[1] and statement.span[0] < listed.end()


def _is_town_implied(claims: Claims, statement: Statement, *, is_listed: bool) -> bool:
    """Whether a mode is for getting around, and not for the journey, though the statement does not say so."""
    sheet = statement.sheet
    has_no_journey = len({key for key, _ in claims.found.cities}) == 1 and not claims.is_change
    is_led = bool(
        (sheet.within(sheet.sentence(statement.span[0]), _IN_TOWN) and not statement.says(r"from|there|to \w+ by"))
        or (has_no_journey and statement.has(_ONLY_OF_TOWN) and not statement.says("airport|from"))
        or sheet.after(statement.span[1], rf"(?:and|,) (?:{_A_WAY_IN_TOWN})")
        or statement.has(_BY_TAXIS)
    )
    if claims.found.cities_in(statement.span):
        return has_no_journey and is_led
    return is_led or is_listed


def _modes_left(verdicts: dict[str, Stance], earlier: tuple[str, ...]) -> tuple[str, ...]:
    """Those that are wanted, or else all, less those that are refused."""
    wanted = {mode for mode, stance in verdicts.items() if stance == "want"}
    if "transit" in wanted:
        wanted.add("walk")  # to the stop
    allowed = wanted.union(earlier) or _TOWN_MODES.values()
    return tuple(mode for mode in ("walk", "transit", "taxi") if mode in allowed and verdicts.get(mode) != "refuse")
