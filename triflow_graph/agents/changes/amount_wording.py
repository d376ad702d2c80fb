"""The wordings of changes by an amount, each with the function that acts on it. Earlier patterns win."""

import re
from collections.abc import Callable

from triflow_graph.agents.changes.amendment import Amendment
from triflow_graph.agents.changes.amounts import (
    CHILD,
    AmountMatch,
    allowed,
    arriving,
    cheaper,
    dearer,
    departing,
    ending,
    including,
    joining,
    leaving,
    longer,
    new_budget,
    no_budget,
    party,
    reordered,
    repaced,
    several,
    shifted,
    shorter,
    somewhat_longer,
    without_day,
)
from triflow_graph.agents.changes.references import DAY

# Numbers are in digits by now, and a currency is its code after the amount.
_N = r"(?P<n>\d{1,4}|an?|another)"
_UNIT = r"(?P<unit>day|night|week|fortnight)s?"
_WHERE = r"(?: (?P<front>at the (?:start|beginning|front)|before(?:hand)?)| at the end| in (?P<city>[^\d,]+)$)?"
_ELDER = r"grand(?:ma|pa|mother|father|d?ad)|gran(?:ny)?|nana?"
_PERSON = (
    rf"(?:{CHILD}|people|persons?|adults?|travell?ers?|guests?|friends?|colleagues?|cousins?|of us|wife|husband"
    rf"|partner|(?:girl|boy)friend|sisters?|brothers?|mother|father|mum|mom|dad|(?:grand)?parents|aunt|uncle|{_ELDER}"
    r"|auntie|nanny|mate|boss|neighbou?r|fianc[eé]e?|(?:mother|father|sister|brother)[- ]in[- ]law)"
)
_WHO = rf"(?P<who>{_PERSON})"
_MEMBER = (
    rf"(?:(?:(?:my|our|his|her|their)(?: (?:\d|two|three|four))?|an?|\d|one|two|three|four) {_PERSON}"
    rf"|{_ELDER}|m[ou]m|dad)"
)
_COMPANY = rf"(?P<company>{_MEMBER}(?:, {_MEMBER}){{0,6}},? and {_MEMBER})"
_COMES = (
    r"(?:'s| is| are| will be| will| wants? to)? (?:now |also )?"
    r"(?:coming|come|joining|joins?|tag(?:s|ging)?(?= along))(?: us| me| along| with us| with me)?"
)
_GONE = (
    r"(?:(?:can't|cannot|won't|can no longer) (?:come|make it|go|be coming)|(?:has |have )?(?:dropped|pulled) out"
    r"|(?:is|are)(?: not|n't| no longer) coming|(?:is|are) staying (?:at )?home|less|fewer)"
)
COMPANY_CHANGES = re.compile(rf"\b{_COMPANY}(?:{_COMES}| (?P<gone>{_GONE}))", re.I)
_COUNTED = (
    r"(?! ?(?:more |extra |fewer |less )?(?:days?|nights?|weeks?|people|persons?|adults?|kids?|child|of us|sights?"
    r"|stops?|stars?|[ap]m|hours?|minutes?|km)\b)"
)
_MONEY = (
    rf"(?P<amount>\d{{1,12}}(?:\.\d+)?)(?![\d.:]\d|\d){_COUNTED}"
    rf"(?: ?(?P<percent>%|per ?cent)| (?-i:(?P<currency>[A-Z]{{3}})))?"
    r"(?: (?P<each>each|pp|(?:per|a) (?:person|head|day)))?"
)
_EACH_AFTER = r"(?: (?P<each_after>each|(?:per|a) (?:person|head|day)))?"
_SUM = r"(?:(?:the|our|my) )?(?:total |overall )?(?:budget|costs?|price|total|spending|it)"
_TRIP = r"(?:it|everything|(?:the|our|my) (?:whole )?(?:trip|stay|dates|holiday|visit|thing))"
_ABOUT = r"(?:(?:about|around|roughly|at least|another|an extra) )?"
_SOONER = r"(?P<earlier>earlier|early|sooner)"
_HOME = r"(?:(?:come|coming|go|going|fly|flying|head|get) (?:back|home)|return(?:ing)?|end(?: the trip)?|finish)"
_STAY_UNTIL = rf"(?:stay|staying|extend(?: {_TRIP})?) (?:until|till|through)"

PATTERNS: tuple[tuple[Callable[[AmountMatch, Amendment], bool], re.Pattern[str]], ...] = tuple(
    (action, re.compile(rf"(?<![\w.])(?:{pattern})(?!\w)", re.I))
    for action, pattern in (
        (several, COMPANY_CHANGES.pattern),
        (reordered, r"^(?:(?:do|visit|see|go to) )?(?P<city>[^\d,]+) (?:(?P<first>first)|last)$"),
        (reordered, r"(?:(?P<first>start|begin)|end|finish) (?:in|with) (?P<city>[^\d,]+)$"),
        (arriving, rf"(?:arriv(?:e|ing)|get(?:ting)? (?:there|in)) {_N} {_UNIT} (?:{_SOONER}|later?)"),
        (departing, rf"(?:leav(?:e|ing) (?P<city>[^\d,]+?)|check(?:ing)? out) {_N} {_UNIT} (?:{_SOONER}|later?)"),
        (longer, rf"(?:stay(?:ing)?|remain) in (?P<city>[^\d,]+?)(?: for)? {_N} (?:more|extra) {_UNIT}"),
        (longer, rf"{_HOME} {_N} {_UNIT} (?:later|late)"),
        (shorter, rf"{_HOME} {_N} {_UNIT} (?:earlier|early|sooner)"),
        (including, rf"^(?:add|include) (?P<when>{DAY})$"),
        (including, rf"stay(?:ing)?(?: on| for)? (?P<when>{DAY})$"),
        (
            ending,
            rf"(?:{_HOME}(?: on)?|{_STAY_UNTIL}) (?P<when>{DAY})(?! with)",
        ),
        (without_day, rf"^(?:cancel|drop|skip|remove|scrap|cut|lose) (?P<when>{DAY})$"),
        (ending, rf"extend(?: {_TRIP})? to (?P<when>{DAY})"),
        (
            shifted,
            rf"(?:postpone|delay|push back|put off|(?:push|move|shift|put) {_TRIP} (?:back|later))(?: {_TRIP})?"
            rf"(?: by| for)? {_N} {_UNIT}",
        ),
        (shifted, rf"(?P<earlier>bring|move|pull|shift)(?: {_TRIP})? (?:forward|up|earlier)(?: by)? {_N} {_UNIT}"),
        (shifted, rf"(?:by )?{_N} {_UNIT} (?:later|(?P<earlier>earlier|sooner))"),
        (shifted, rf"(?:move|shift|push) {_TRIP} by {_N} {_UNIT}"),
        (shifted, r"the (?:following (?P<unit>week)(?:end)?)"),
        (shifted, r"the (?P<unit>week)(?:end)? (?:after|(?P<earlier>before))$"),
        (shorter, rf"(?:drop|cut|remove|skip|lose|cancel) the (?:last|final|(?P<front>first))(?: {_N})? {_UNIT}"),
        (longer, rf"(?:{_N} (?:more|extra|additional|further)|another|extra) {_UNIT}{_WHERE}"),
        (longer, rf"(?:by )?{_N} {_UNIT} (?:more|longer|extra){_WHERE}"),
        (
            longer,
            rf"(?:add(?: on)?|tack(?:ing)? on|adding"
            rf"|another|an extra|(?:extend|lengthen|prolong)(?: {_TRIP})?(?: by| for)?"
            rf"|longer by) {_N} {_UNIT}{_WHERE}",
        ),
        (
            somewhat_longer,
            r"(?:stay|make it)(?: a (?:little )?(?:bit|little|while))? longer$|a few more (?:day|night)s",
        ),
        (shorter, rf"{_N} (?:less|fewer) {_UNIT}{_WHERE}"),
        (shorter, rf"(?:by )?{_N} {_UNIT} (?:less|fewer|shorter){_WHERE}"),
        (
            shorter,
            rf"(?:(?:shorten|cut|reduce|trim)(?: {_TRIP})?(?: short| down)?(?: by)?|drop|remove|lose|"
            rf"(?:take|knock) off|shorter by) {_N} {_UNIT}(?: off)?{_WHERE}",
        ),
        (
            joining,
            rf"(?:{_N} (?:more|extra|additional)|another) {_WHO}"
            r"(?: (?:is|are|will be) (?:coming|joining)(?: us| along)?)?",
        ),
        (joining, rf"(?:(?:my|our) )?(?:{_N} )?{_WHO}{_COMES}"),
        (joining, r"(?:we are|we're|we'll be|we will be) (?P<n>\d\d?) more$"),
        (joining, rf"(?P<n>\d\d?) more{_COMES}"),
        (joining, rf"(?:add|plus|bring|bringing) (?:(?:my |our )?{_N}|my|our) {_WHO}"),
        (joining, rf"(?:add|plus|bring|bringing|taking) (?P<who>{_ELDER}|m[ou]m|dad)(?: along| with us)?$"),
        (leaving, rf"(?:(?:{_N}|my|our|the) |^(?={_ELDER}|m[ou]m|dad)){_WHO} {_GONE}"),
        (leaving, r"(?:we are|we're|we'll be|we will be) (?P<n>\d\d?) (?:less|fewer)$"),
        (leaving, rf"{_N} (?:less|fewer) {_WHO}"),
        (
            party,
            r"(?:we are|we're|we'll be|we will be|there are|there will be|there'll be)"
            r"(?: now| only| just| down to)* (?P<n>\d+)(?: of us| people)?(?=$| now| in total)",
        ),
        (party, r"(?:it's |it is )?(?:just|only) me|(?:going|travell?ing) (?:alone|solo)"),
        (
            no_budget,
            r"(?:no|remove the|drop the|forget the|ignore the|unlimited) (?:budget(?: limit| cap)?|limit)"
            r"|money is no object",
        ),
        (
            cheaper,
            rf"(?P<half>halve {_SUM}|half (?:the (?:price|cost|budget)|as much|price)|cut {_SUM} (?:in|by) half)",
        ),
        (dearer, r"double (?:the|our|my) budget"),
        (
            cheaper,
            rf"{_ABOUT}{_MONEY} (?:cheaper|less(?: expensive| than (?:I|we) thought)?|lower|off|too (?:much|expensive)"
            rf"|over (?:(?:my |our )?budget|what (?:I|we) can (?:afford|pay|spend))){_EACH_AFTER}",
        ),
        (
            cheaper,
            r"(?:(?:cheaper|less expensive|down|lower) by|down|savings? of|save(?: us| me)?|"
            r"shave(?: off)?|(?:knock|take) off|"
            rf"(?:cut|reduce|lower|trim|decrease|drop)(?: {_SUM})?(?: by)?) {_ABOUT}{_MONEY}",
        ),
        (
            dearer,
            rf"{_MONEY} (?:more|extra|higher)(?=$| to spend| in| on the| for the (?:budget|trip)| each| per"
            rf"| a ){_EACH_AFTER}",
        ),
        (
            dearer,
            rf"(?:(?:raise|increase|up|bump|boost)(?: {_SUM})?(?: up)? by|(?:spend|have|got|afford) "
            rf"(?:another|an extra)) {_MONEY}",
        ),
        (dearer, rf"add {_MONEY}(?: to {_SUM}|$)"),
        (
            new_budget,
            rf"(?:(?:raise|increase|cut|reduce|lower|drop|set|change|bring|get) {_SUM} (?:down |up )?to|budget"
            r"(?: is| of| to|:|(?: has)? (?:went|gone) (?:up|down) to)?(?: now| only)*|"
            rf"(?:keep|get|bring|make) {_SUM} (?:under|below)) {_MONEY}$",
        ),
        (new_budget, rf"(?:cheaper|less expensive) than {_MONEY}$"),
        (
            cheaper,
            r"cheaper|less expensive|too (?:expensive|pricey|dear)|spend less|save (?:some )?money|"
            r"(?:cut|reduce|lower) (?:the )?(?:costs?|price|budget)$",
        ),
        (
            repaced,
            r"(?P<slower>slow(?: it| things)? down|slower(?: pace)?|less (?:packed|busy|rushed|hectic|intense)|too "
            r"(?:packed|busy|rushed|hectic|tiring|much(?= to do| to see| walking))|"
            r"fewer (?:sights|stops|activities|things)|more "
            r"(?:free time|downtime))",
        ),
        (repaced, r"faster(?: pace)?|busier|pack (?:in more|more in)|more (?:sights|activities|things to do|packed)"),
        (
            allowed,
            r"(?P<mode>flights?|flying|planes?|driving|trains?|taxis?|ferries|buses|coaches) (?:is|are) "
            r"(?:fine|ok|okay|allowed)",
        ),
        (allowed, r"(?:can|happy to|ok to|fine to) (?P<mode>fly|drive)"),
    )
)
