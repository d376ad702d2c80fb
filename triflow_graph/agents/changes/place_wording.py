"""The wordings of changes to places, each with the function that acts on it. A pattern fits a whole clause."""

import re
from collections.abc import Callable

from triflow_graph.agents.changes.amendment import Amendment
from triflow_graph.agents.changes.places import (
    BETTER,
    CHEAPER,
    OF_AN_OCCASION,
    PlaceMatch,
    added,
    booked,
    dressed_up,
    dropped,
    exchanged,
    moved,
    rebooked,
    regraded,
    rehoused,
    shut,
    swapped,
    thinned,
    unbooked,
    unreplaced,
)
from triflow_graph.agents.changes.references import DAY

_WE = r"(?:(?:i|we)(?:'ve|'d|'ll|'re|'m| have| had| would| will| are| am)? )?(?:(?:just|already|now|really|also) )*"
_IS = (
    r"(?:'s| is| are| was| were| will be| has been| has| have been| seems to be| turns out to be)?"
    r"(?: (?:now|already|all|actually|apparently|temporarily|permanently))?"
)
_SHUT = (
    r"(?:shuts?|closed|closes|close(?= on|$)|not open|sold out|fully booked|booked out|full(?= on|$)|unavailable"
    r"|not available|under renovation|on strike|has a strike)(?: down)?"
)
_TAIL = rf"(?P<before>\b.*?)(?:(?<!\w)(?P<when>{DAY})\b(?P<after>.*))?"
_THING = r"(?P<what>(?:hotel|accommodation|lodging|room|place to stay|restaurant|lunch|dinner|meal)s?\b.*?)"
_WANT = (
    rf"{_WE}(?:(?:want|need|like|love|prefer|get|find|pick|choose|give|try|use|book|have|switch to|move to|change to"
    r"|stay in|stay at)(?: to have)?(?: us| me)? )?"
)

_FOR_AN_OCCASION = (
    rf"(?:some(?:thing|where|place) |an? )?(?:a bit |more |really )*(?P<how>{OF_AN_OCCASION})"
    r"(?: place| restaurant| one)?"
)

TWO_STOPS = (
    r"(?:swap|switch|flip)(?: the order of)? (?P<what>[^,.;]{1,60}?) and (?P<other>[^,.;]{1,60}?)(?: a?round| over)?"
)


def tells_of_a_closure(words: str) -> bool:
    """ "Savotta is fully booked on Friday" books no table, though it names a restaurant, a booking and a day."""
    return any(pattern.fullmatch(words) for action, pattern in PATTERNS if action is shut)


PATTERNS: tuple[tuple[Callable[[PlaceMatch, Amendment], bool], re.Pattern[str]], ...] = tuple(
    (action, re.compile(pattern, re.I))
    for action, pattern in (
        (shut, rf"(?P<what>.+?){_IS} (?P<before>only opens?|opens? only)(?: on)? (?P<when>{DAY})"),
        (
            shut,
            rf"{_WE}(?:can't|cannot) (?:go to|visit|see|do|get into) "
            rf"(?P<what>.+?)(?: on)? (?P<when>{DAY})(?P<after> \w+)?",
        ),
        (shut, rf"(?:on )?(?P<when>{DAY}) (?P<what>.+?){_IS} {_SHUT}(?P<after>\b.*)"),
        (
            shut,
            rf"(?P<what>.+?)(?:{_IS} {_SHUT}| (?:isn't|aren't|won't be|doesn't|does not|don't) open){_TAIL}",
        ),
        (
            unbooked,
            rf"{_WE}(?:unpin|unlock|cancell?(?:ed)? (?:the|my|our) (?:booking|reservation) (?:at|for|of)) (?P<what>.+)",
        ),
        (unbooked, r"(?P<what>.+?)(?: is| are)(?: no longer| not|n't) (?:booked|pinned)"),
        (
            booked,
            rf"{_WE}(?:(?:pre-?)?booked|reserved|paid for|bought|(?:got|have|made) (?:a )?(?:booking|reservation)s? "
            r"(?:at|for)|(?:got|have)(?= tickets)|staying (?:at|in)) (?P<what>.+)",
        ),
        (booked, rf"(?P<what>.+?){_IS} (?:booked|reserved|paid for|paid|confirmed|fixed)"),
        (
            booked,
            rf"{_WE}(?:want to |like to )?(?:pin|keep|keeping|lock in|lock|with(?= the same)|(?:do not|don't) "
            r"(?:change|touch|drop|remove|move)|without (?:changing|touching|losing|dropping|moving)) "
            r"(?:the same )?(?P<what>.+?)(?: as it is| as is| the same)?",
        ),
        (booked, r"leave (?P<what>.+?) (?:alone|as it is|as is|unchanged|in)"),
        (unreplaced, r"(?:(?:do not|don't|no need to) replace (?:it|them|that)|nothing in (?:its|their) place)"),
        (exchanged, TWO_STOPS),
        (
            rebooked,
            rf"{_WANT}(?:(?:to )?(?:take|catch|get) )?(?:an? |the )?(?P<how>later|earlier|another|different) "
            r"(?P<what>(?:flight|plane|train|coach|bus|ferry)\b.*)",
        ),
        (thinned, rf"{_WANT}(?:fewer|less|not so many|(?:that's |there are |way )*too many) (?P<what>.+)"),
        (added, rf"{_WANT}(?P<what>(?:some |a few )?more \w+s)"),
        (dressed_up, rf"(?:swap|replace|change) (?P<what>.+?) (?:for|with|to) {_FOR_AN_OCCASION}"),
        (dressed_up, rf"{_WANT}{_FOR_AN_OCCASION} (?:instead of|rather than|in place of|for) (?P<what>.+)"),
        (dressed_up, rf"{_WANT}an? (?:more |really )?(?P<how>{OF_AN_OCCASION}) (?P<what>(?:dinner|lunch) on {DAY})"),
        (dressed_up, rf"make (?P<what>.+?) (?:{_FOR_AN_OCCASION})"),
        (moved, rf"(?:move|shift|put|do|visit|see|reschedule|switch) (?P<what>.+?) (?:to|on|for) (?P<when>{DAY})"),
        (moved, rf"(?:go|try)(?: there| again| back)? (?:on )?(?P<when>{DAY})(?P<what>)"),
        (moved, rf"(?:do|see|visit|try) (?P<what>it|that) (?P<when>{DAY})"),
        (moved, rf"(?P<what>.+?) on (?P<when>{DAY})"),
        (added, rf"{_WE}(?:(?:want|like) to )?(?:have )?(?P<what>(?:lunch|dinner) at .+)"),
        (
            swapped,
            rf"{_WE}(?:want to |like to )?(?:swap|replace|switch|change|exchange|trade)(?: out)? (?P<what>.+?)"
            r"(?: (?:for|with|by|to) (?P<new>.+))?",
        ),
        (
            swapped,
            rf"{_WANT}(?:rather )?(?:to )?(?:(?:visit|see|do|go to|add|eat at|stay at) )?(?P<new>.+?) "
            r"(?:instead of|rather than|in place of) (?P<what>.+)",
        ),
        (swapped, rf"{_WE}(?:rather|sooner) (?:see|visit|do|go to|eat at|stay at) (?P<new>.+?) than (?P<what>.+)"),
        (swapped, rf"make (?P<what>{DAY}(?:'s)? (?:lunch|dinner)|(?:lunch|dinner) on {DAY}) (?P<new>.+)"),
        (regraded, rf"{_WANT}(?:an? |some )?(?P<how>{CHEAPER}|{BETTER}) (?:the |our |my )?{_THING}"),
        (
            regraded,
            rf"(?:make )?(?P<what>.+?)(?:'s| is| are| looks| seems)?(?: a bit| way| far)? "
            rf"(?P<how>{CHEAPER}|too (?:expensive|pricey|dear))",
        ),
        (rehoused, rf"{_WE}(?:(?:want|like|prefer) to |rather )?(?:stay|sleep) (?:somewhere else|elsewhere)"),
        (swapped, rf"{_WANT}(?:(?:another|an? different) (?:place|restaurant)|somewhere else) for {_THING}"),
        (swapped, rf"{_WANT}(?:another|an? (?:different|new)|different|some other) {_THING}"),
        (
            dropped,
            rf"{_WE}(?:(?:want|like|prefer) to )?(?:drop|skip|remove|delete|cut(?: out)?|cancel|ditch|scrap|lose"
            r"|strike(?: out| off)?|cross (?:out|off)|omit|chuck|dump|(?:can |could )?(?:do|live) without"
            r"|bin|axe|nix|kill|scratch|pass on|not (?:fussed|bothered|sure) about|not (?:keen on|into"
            r"|a fan of|feeling)"
            r"|(?:not|aren't|won't be) (?:going to|visiting|seeing|doing)"
            r"|forget(?: about)?|avoid|exclude|(?:leave|take) out|get rid of|without|no(?: more)?|not interested in"
            r"|(?:seen|been to|visited|hate|dislike)|(?:rather not|(?:do not|don't|no longer) "
            r"(?:want|need|like|fancy|care for))(?: to)?(?: (?:see|visit|go to|do|eat at|stay at))?) (?P<what>.+?)"
            r"(?: (?:from|off) the (?:plan|trip|itinerary|list|program(?:me)?|schedule)| before| already)?",
        ),
        (
            dropped,
            r"(?P<what>.+?)(?: is not| isn't|'s not| is no| does not count as| doesn't count as)(?: really)?(?: an?)?"
            r"(?: (?:proper|real))? (?:dinner|lunch|meal|restaurant|sight)",
        ),
        (dropped, r"(?P<what>.+?) (?:can go|has to go|should go|is out|(?:isn't|is not)(?: really)? (?:our|my) \w+)"),
        (added, r"(?:fit|squeeze|put|work|slot) (?P<what>.+?) in(?: somewhere)?"),
        (added, r"(?:i|we)(?:'d love| want) (?P<what>(?-i:[A-ZÀ-Þ]).+)"),
        (dropped, r"(?:take|leave) (?P<what>.+?) (?:out|off)(?: of)?(?: the (?:plan|trip|itinerary))?"),
        (
            added,
            rf"{_WE}(?:(?:want|like|love|need|have|prefer) to |must |rather )?(?:also )?"
            r"(?:add(?: in)?|include|(?:fit|squeeze|put) in|visit|see|go to|eat at|dine at|stay at|stay in"
            r"|switch to|move to) (?P<what>.+?)(?: to the (?:plan|trip|itinerary))?",
        ),
    )
)
