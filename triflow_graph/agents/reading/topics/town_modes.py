"""Ways of getting around in town."""

from triflow_graph.agents.reading.gist import SURE, Gist
from triflow_graph.agents.reading.stance import Stance, Stances
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.senses import sense_of, sentence_of
from triflow_graph.domain.rules import (
    GettingAround,
)
from triflow_graph.text.lists import table

_NEWS_OF_A_RIDE = r"broken?|delayed|cancell?ed|missed|stuck|wrong|(?:is|was|are|were|running) late|museum"
_NO_WAY_TO_GO = (
    r"in transit|fares?|tours?|distance|stop|station|ride|near\w*|(?:far from|close to|next to) (?:the|an?)"
    r"|walking (?:is|can be|gets)"
)
_RIDE = r"(?:trams?|bus(?:es)?|metro|subway|taxis?|cabs?|ubers?|public transport)"
_RIDES = rf"{_RIDE}(?:(?:,|,? and|,? or) {_RIDE})+"
_PAID_FOR = rf"(?:for|on) {_RIDES}|{_RIDES}(?: \w+){{0,5}} (?:cost|come to|(?:stay|be|kept) (?:under|within|below))"
_A_CAP = r"(?:max\w*|pay|spend|cost|come to|under|within|below)(?: [a-z]+){0,4} [$€£]?\d+(?!\d| ?(?:min|k?m|hour))"
_IN_TOWN = (
    r"(?:get\w*|mov\w+|travel\w*) (?:around|about)(?! \0)|(?:in|around|within|across|inside) (?:town|the city)|locally"
    r"|everywhere|between (?:the )?(?:sights|stops|places)|once there|local (?:transport|travel)"
    r"|(?:intra|inner|in)[- ]?city(?: (?:transport\w*|travel))?|(?:city|urban) transport\w*"
)
_TOWN_MODES = table(
    """walk: walk, walking, on foot, by foot, by feet; transit: public transport, public transportation, public
    transit, public transports, mass transit, transit, tram, trams, light rail, metro, subway, underground, tube, bus,
    buses; taxi: taxi, taxis, cab, cabs, uber, ubers"""
)
_A_WAY_IN_TOWN = (
    r"trams?|metro|subway|tube|(?:on foot|walk\w*) only|(?<!can )only (?:walk\w*|(?:on|by) f(?:oo|ee)t)"
    r"|(?:all|everything|entirely|wholly|completely|the lot) on foot"
)
_ONLY_OF_TOWN = (
    r"(?<!no )(?<!on )(?<!for )(?:taxis|cabs)(?= please| for (?:us|me)|\Z)|(?:taxis?|cabs?) only"
    r"|(?:only|prefer|use|take|by)(?: \w+)? (?:taxis?|cabs?|ubers?)|no public"
    r"|not (?:\w+ ){0,3}public"
)
_BY_TAXIS = r"(?<!not )(?:prefer|use|using|take|taking)(?: \w+)? (?:taxis|cabs)(?! (?:from|to|between))"


_OF_ONE_RIDE = r"airport|station|port|once|sometimes|occasional\w*|odd|if|unless|except|otherwise|at night"
_ON_FOOT = r"walk\w*|foot|feet|legs"
_NO_TAXIS = r"(?:no|not|never|without|avoid)(?: \w+){0,2} (?:taxi|cab|uber)s?"
_LEFT_OUT = r"none|no|not|never|without|out|avoid\w*|skip|exclude"


def read_town_modes(claims: Claims, statement: Statement) -> None:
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
    is_of_town = in_town or _is_town_implied(claims, statement, is_listed=is_listed)
    gist = _sense_of_modes(claims, statement, {_TOWN_MODES[phrase] for phrase, _ in named})
    if not (is_of_town or gist):
        return
    verdicts = {_TOWN_MODES[phrase]: stances.of(span) for phrase, span in named}
    if gist and gist.meaning == "no_taxis" and sentence_of(statement).says(_LEFT_OUT):
        verdicts["taxi"] = "refuse"
    if set(verdicts.values()) == {"either"} and statement.sentence_says("taxis?|cabs?|ubers?"):
        claims.explain(statement)  # "no taxis, but we are happy to walk"
    if {"want", "refuse"}.isdisjoint(verdicts.values()):
        return
    is_alone = statement.says("(?:just|only) (?:taxis|cabs)") and earlier and "taxi" in earlier.values["modes"]
    modes = _modes_left(verdicts, earlier.values["modes"] if earlier and not is_alone else ())
    if earlier:
        claims.notes.drafts.remove(earlier)
    draft = claims.add(GettingAround, statement, [in_town, *(span for _, span in named)], modes=modes)
    if earlier and is_listed:
        draft.span = earlier.span[0], draft.span[1]
    if not is_of_town:
        claims.assume(statement, "to be about getting around in town")


def _sense_of_modes(claims: Claims, statement: Statement, named: set[str]) -> Gist | None:
    """A remark on how always to get around. With a journey to make, it may be about that."""
    gist = sense_of(statement, "no_taxis", "taxis_only", "transit_only", least=SURE)
    if not gist or claims.is_change or statement.sheet.within(gist.span, _OF_ONE_RIDE):
        return None
    if any(gist.span[0] <= money.span[0] < gist.span[1] for money in claims.found.sums) or statement.has(r"\d\d+"):
        return None
    if gist.meaning == "no_taxis":  # a plain refusal bans them for the whole trip, elsewhere
        return gist if "taxi" in named and not statement.says(_NO_TAXIS) else None
    if gist.meaning == "transit_only":
        return (
            gist
            if len({key for key, _ in claims.found.cities}) == 1 and statement.sheet.within(gist.span, _ON_FOOT)
            else None
        )
    return gist if "taxi" in named else None


def _is_no_choice_of_mode(claims: Claims, statement: Statement) -> bool:
    """A tour, a station, a ride that went wrong or a fare."""
    is_one_more = statement.before and statement.sheet.joins(*statement.span, "|".join(_TOWN_MODES))
    said = statement.before if statement.before and is_one_more else statement  # "15 a day on trams and taxis"
    has_a_sum = any(said.holds(money.span) for money in claims.found.sums)
    if has_a_sum or statement.has(_NEWS_OF_A_RIDE):
        return True
    is_of_every_ride = statement.has("each|every|all") and sense_of(statement, "taxis_only", least=SURE)
    return bool(statement.has(_NO_WAY_TO_GO)) and not is_of_every_ride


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
