"""Which of the words that no rule read ask for nothing, and so need no warning."""

import re

from triflow_graph.agents.reading.background import MAY_MATTER
from triflow_graph.agents.reading.forum_talk import is_about_the_asking, repeats_what_was_read
from triflow_graph.agents.reading.gist import LIKELY as LIKELY_MEANT
from triflow_graph.agents.reading.gist import gist_of
from triflow_graph.agents.reading.kin import HOST
from triflow_graph.agents.reading.life_story import LIKELY
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.relevance import PAST_FORMS, chance_of_background
from triflow_graph.agents.reading.restatements import only_restates
from triflow_graph.agents.reading.sheet import TAKEN, Sheet, Span, compiled
from triflow_graph.agents.reading.vocabulary import CUISINES, DISHES, THEMES, WISH_WORDS, is_filler
from triflow_graph.text.calendar import WEEKDAY

_LIKELIER_THAN_NOT = 0.5
_AMID_CHATTER = 0.1  # the chance that is enough where the rest of the sentence is life story, or the text rambles
_HARDLY = 0.02  # below it, even a plain statement is taken to be about the trip
_CHATTY, _RAMBLING = 30, 40  # words
_MARKS = " ,.;:!?-()\n"
_LEAD = r"(?:(?:and|but|so|as|since|because|though|although|otherwise|also|anyway|well) )*"
_SOMEBODY = r"(?:(?:my|our|the|his|her|an?) )?(?:(?!want|need|get |please|not )[a-z]+ ){1,3}?"
_WHO_PAYS = (
    rf"(?:(?:my|our|the) )?(?:work|company|firm|employer|office|client|university|grant|finance|{HOST})"
    r" (?:(?:is|are|will|only|be) )*(?:pay\w*|cover\w*|reimburs\w+|gives?|treating|foot\w* the bill)"
    r"(?: (?:for|it|us|me|this|all|everything|the trip))*|(?:it is )?(?:all )?on (?:expenses|the company)"
    rf"|(?:(?:it|this) is )?an? (?:gift|present) from (?:my|our) \w+|(?:my|our) (?:\d )?{HOST} gave (?:me|us) this \w+"
    r"(?: as an? (?:gift|present))?"
)
_WHO_TOLD_US = (
    rf"{_SOMEBODY}(?:(?:has|have|just) )*(?:rang|rung|called|phoned|e-?mailed|texted|messaged|wrote|written|replied"
    r"|confirmed|(?:got|been) in touch|got back to)(?: (?:me|us|back|earlier|today|just now|this morning|to say))*"
)
_NOTHING_FIXED = (
    r"(?:(?:i|we) have )?(?:no(?: (?:fixed|particular|other|set))? (?:plans?|dates?|meetings|tickets or tables)"
    r"|nothing(?: is| else)?(?: (?:arranged|planned|scheduled|fixed|booked|on))?|no (?:idea|clue)(?: when| where)?)"
    r"(?: (?:yet|at all|then|booked|in mind|this time|of destination))*"
    r"|(?:(?:i|we) )?(?:(?:can|do|have) )?not (?:agree|know|decided?|settled)(?: (?:on|where|when|which|an?|any|yet"
    r"|town|city|destination|dates?|to|choose|go))*|(?:the )?dates? (?:is|are) not decided"
    r"|(?:just )?(?:give (?:me|us) )?a few(?: ideas| options)?"
)
_NO_OBSTACLE = (
    r"(?:[a-z]+ ){0,4}(?:(?:(?:is|are) )?(?:no|not(?: an?)?) (?:problem|issue|important|limited)"
    r"|(?:do|does) not (?:matter|bother (?:me|us)))(?: (?:at all|for (?:me|us)))?"
    r"|(?:the |our |my )?(?:budget|money) is (?:sufficient|ample|enough)|(?:\w+ ){0,4}(?:i am|we are) easy"
    r"|(?:(?:i|we|am|are|do) )*(?:not (?:struggle with|mind)|used to|happy to) (?:stairs|hills|walk(?:ing| miles)?)"
    r"|(?:(?:i|we|do) )*not (?:need|eat) breakfast|(?:\w+ ){1,4}is nothing to (?:me|us)"
    r"|not (?:fussed|care)(?: which(?: \w+)?)?|whichever is \w+er"
)
_AN_OCCASION = (
    r"(?:(?:i|we|he|she|who|it|for|is|am|are|both|all|my|our|his|her|their|in|early|mid|late|over|"
    rf"{HOST}|wife|husband|'|planning) )*(?:turn(?:s|ed|ing)? [2-9]\d|[2-9]0(?:th|s)|(?:twen|thir|for|fif|six)ties"
    r"|[2-5]\d years(?: old)?)(?: (?:birthday|trip|this year|that week))*"
    r"|(?:we are )?celebrating \d+ years(?: together| of marriage)?"
)
_A_CALL_PERHAPS = (
    r"(?:(?:i|we|am|are|also) )*(?:might|may|hop(?:e|ing) to|thinking (?:of|about))(?: also)?(?: try to)?"
    rf" (?:look up|see|visit\w*|drop in on|catch up with|find) (?:an?|my|our) (?:\w+ )?(?:{HOST}|teacher|flatmate)\b.*"
)
_A_TRADE = (
    rf"(?:i am|we are|(?:my|our) (?:{HOST}|wife|husband) is) an? (?:[a-z]+ )?(?:teacher|driver|nurse|doctor|pilot"
    r"|librarian|engineer|builder|roofer|plumber|farmer|lawyer|accountant|manager|worker|pensioner)"
    r"|(?:both|all) (?:seniors|pensioners|retirees)"
)
_ON_THE_ASKING = (
    r"(?:sorry|apologies|excuse|pardon|forgive)(?: (?:for|about|my|the|any|bad|poor|is|long))* (?:english|typos?|post"
    r"|rambl\w+|essay)\b.*|wish (?:me|us) luck|if that (?:matters|helps)|hope that is ok|is not it|yay|hooray|phew"
    r"|thank (?:goodness|god)|(?:booking )?ref(?:erence)?:? \w+|too ambitious|(?:a )?bargain|(?:[a-z]+-)?ish"
    r"|(?:please )?(?:be patient|bear) with me|further to (?:our|my|your) \w+|(?:g'?day|namaste|hola"
    r"|bonjour|ciao)(?: \w+)?"
)
_A_MOOD = (
    r"(?:my \w+ (?:says|thinks) )?"
    r"(?:(?:i|we|am|are|really|just|badly|all|both) )*(?:bored|worn out|(?:need|fancy|earned|have earned) a (?:break"
    r"|holiday|vacation|change of scene(?:ry)?)|need to get away|(?:have )?itchy feet"
    r"|killing time|(?:only |just )?passing through|(?:want to )?play tourist|born and bred)"
)
_LEFT_AT_HOME = (
    rf"(?:(?:my|our|the) (?:\d )?(?:dogs?|cats?|puppy|kids|children|son|daughter)|they) (?:(?:is|are|will|be|staying"
    rf"|stays?|have|all|left) )+(?:home|(?:with|at) (?:an?|the|my|our|their|his|her) (?:{HOST}|sitter|kennels?"
    rf"|cattery)s?'?)"
    r"|(?:some(?:one|body)|(?:my|our|the) \w+) (?:is|are|will) (?:look\w* after|feed\w*|mind\w*) (?:the|my|our)"
    r" (?:\d )?(?:dog|cat)s?"
)
_A_HEADING = (
    rf"moving in with (?:my|our) (?:{HOST})|(?:{HOST}) here|(?:3|multi)[- ]generations?(?: trip| going)?"
    r"|(?:looking for an? )?(?:baby|mini-?)moon(?: ideas| spot)?|nothing (?:serious|fancy)|plot twist|ouch"
    r"|neither of us (?:cares|minds|has been(?: to either(?: place)?| before)?)"
)
_ALWAYS_IDLE = rf"{_LEAD}(?:{_WHO_PAYS}|{_WHO_TOLD_US}|{_AN_OCCASION}|{_ON_THE_ASKING})"
# Said of a plan that exists, these may ask for a change.
_IDLE_AT_FIRST = (
    rf"{_LEAD}(?:{_LEFT_AT_HOME}|{_NOTHING_FIXED}|{_NO_OBSTACLE}|{_A_CALL_PERHAPS}|{_A_TRADE}|{_A_MOOD}|{_A_HEADING})"
)
# What is left of a statement that only bears out one of these rules or fields.
_BEARS_OUT = (
    (
        r"(?:(?:we|i|have|the|table|it|that|is|are|already|all) )*(?:booked|reserved|paid|tickets|fixed|confirmed)"
        r"|(?:that|it) is the (?:1|only) fixed \w+",
        {"event", "visit", "table", "own_bed", "pinned"},
    ),
    (
        r"(?:(?:we|i|do|can|will|only|just) )*(?:not (?:need |face )?(?:both|the 2 of them|2 \w+)"
        r"|(?:need|do|take)(?: to see)? 1(?: \w+){1,2})|1(?: \w+){0,2} is (?:enough|plenty"
        r"|sufficient)(?: for \w+(?: \w+)?)?",
        {"any_of"},
    ),
    (
        r"(?:the )?(?:\w+ )?(?:baby)?sitter (?:leaves|goes)|(?:it is a )?school (?:night|next day)",
        {"home_by", "return_window"},
    ),
    (r"(?:we|i) (?:are|am) (?:an? )?(?:late|early) eaters?|i am diabetic", {"meal_hours"}),
    (r"(?:(?:we|i|want|like|to|be|let|us) )*(?:wrap up|tucked up|turn in early)|no late nights", {"not_after"}),
    (r"(?:(?:we|i|want|like|to|be) )*(?:out the door|no alarms|(?:are )?(?:early birds|night owls))", {"not_before"}),
    (r"(?:(?:we|i) )?(?:hate repacking|unpack once)", {"day_trip"}),
    (r"(?:\w+ ){1,4}(?:us|me) (?:home|back)(?: later| afterwards)?|no journey back|only 1 direction", {"one_way"}),
    (r"where (?:my|our) \w+ (?:is|are)|where we left the car", {"ends_in"}),
    (r"(?:\w+ ){0,8}(?:front door|doorstep)", {"home_by"}),
    (r"for a 2nd stay", {"ordered"}),
    (r"(?:\w+ ){0,2}too (?:expensive|dear|pricey)", {"banned_modes", "getting_around"}),
    (r"(?:(?:on|by) )?(?:our|my) own feet", {"getting_around"}),
    (r"no more(?: than that)?", {"budget", "spend", "walk_limit", "sight_limit", "drive_limit", "hop_limit"}),
)
# With one of these, even a remark that reads like a story may hold a wish, a need or a fact of the trip.
MAY_ASK = (
    r"want\w*|needs?|must|would|please|should|prefer\w*|hop(?:e|es|ing)|likes?|loves?|hates?|rather|keen|fancy|wish\w*"
    r"|refuse\w*|avoid\w*|skip\w*|(?:can|could|will) not|(?:have|has|got) to|let us|dream\w*|enjoys?|interest\w*"
    r"|obsessed|keep"
    r"|scared|afraid|frightened|terrified|tire[sd]|walk\w*|stairs|diet|fever|flu|medic\w+|chemo\w*|difficult"
    r"|book(?:ed|ing)|reserv\w+|tickets?|table|flights?|budget|cheap\w*|double|half|sightsee\w*|coming|comes|join\w*"
    r"|ask(?:s|ed)|begg\w+|insist\w*|promised (?!my|our|each)|told to|priority|never \w+(?<!been)|(?:giv|gav)\w+ up"
    r"|rent\w*|hired?|pass(?:es)?|deaf|blind|sling|(?:pull|dropp|back)ed out|(?:bad|dodgy|sore) \w+|(?:am|is) on \w+s"
    rf"|instead|cancell?ed|moved|changed|{WEEKDAY}|{MAY_MATTER}"
)
_A_FIGURE = (
    r"(?!(?:1st|2nd|3rd) (?!day|night|morning|afternoon|evening|week|of|class|thing)[a-z])"
    r"\d[\w:.]*(?![\w:.]| (?:years?|months?|floor|time|times|of (?:them|those)|(?!days|nights|weeks|hours|minutes"
    r"|miles|euros|dollars|pounds|adults|kids|children|persons|rooms|stars|friends)[a-z]{3,}s\b))(?<!\b1)"
)
# These matter too, unless the remark is plainly of the past or of their own affairs.
_OF_A_TRIP = (
    r"recommend\w*|sleep\w*|eat\w*|food|hotels?|hostels?|rooms?|trains?|ferry|bring\w*|tak(?:e|ing)|inside|outside"
    r"|pay|admission|breakfast|lunch|dinner|attend\w*|school|dogs?|cats?|pupp(?:y|ies)|photo\w*|hard"
)
_TOLD_OF = THEMES | WISH_WORDS - {"family", "kids", "children"} | CUISINES.keys() | DISHES.keys()
_IN_THE_PAST = (
    rf"(?:i|we|he|she|they|it|which|who|(?:my|our|his|her|the) \w+(?: \w+)?)(?: (?:just|only|never|all|both|\w+ly))*"
    rf" (?:{'|'.join(sorted(PAST_FORMS))}|got|had|used to|[a-z]+[a-df-z]ed|(?:have|has)(?: \w+)? (?:been|seen|done"
    r"|given|taken|gone|got|[a-z]+[a-df-z]ed|"
    rf"{'|'.join(sorted(PAST_FORMS))}))\b"
)
_ANY_TRIP_MEETS = (
    r"an? (?:\w+ ){0,2}(?:break|breather|change|getaway|holiday|trip|treat)|1 last \w+|cheering up"
    r"|something to look forward to|to (?:get (?:out|away)|go away|celebrate|vanish|escape|unwind|recharge"
    r"|use (?:up|a few|some|it|them)|get a feel for|give it a)"
)
_ASKS_NO_MORE = (
    rf"(?:wants?|needs?|fancy|would (?:like|love)|(?:have|has|got) to)(?: (?:{_ANY_TRIP_MEETS})| use up)"
    r"|(?:have|has) not booked(?: anything| yet)|booked (?:\w+ )?nothing|never (?:again|happens"
    r"|(?:\w+ly )?seen|travell?ed)"
    r"|broke (?:\w+ )?students?|(?:we are|i am)(?: both| all)? broke|(?:when|whenever|as) (?:we|i) (?:please|like)"
    r"|(?:feels?|felt|looks?|sounds?|seems?) like|half[- ]term|half the fun|keep (?:\w+ing)"
    r"|(?:can|could) not get (?:the )?time off|(?:order|confirmation|flight|booking) number(?: \w+){0,6} \d+"
    r"|(?:turn|turns|turned|at|got an?|got|number|minus) \d\d(?![:.]\d| ?[ap]m)(?<!at [01]\d)(?<!at 2[0-4])"
)
_AN_OPEN_QUESTION = (
    r"(?:(?:so|and|please) )?(?:what|where|which|how|any|(?:can|could|would) (?:you|some\w+)|fill|suggest|need help)"
    r"(?: (?:should|can|could|would|do|is|are|there|we|i|you|us|me|him|her|them|it|to|see|take|go|in|on|with|for|at|of"
    r"|the|this|that|other|each|else|best|good|worth|doing|seeing|recommend|suggest|fill|help|piece|put|together"
    r"|something|sightseeing|must-dos|enjoy|split|up|place|days?|daytime|time|year|gaps|between|rest|spare|free"
    r"|balance|weekend|be|kindest|nice|parents|age))+"
)
_A_STATEMENT = (
    rf"{_LEAD}(?:i|we|s?he|they|it|this|that|who|neither of us|(?:my|our|his|her) \w+|work|been) (?!with\b)[a-z]+"
)
_LOOKS_AHEAD = (
    r"will|going|planning|thinking|(?<!do )(?<!does )(?<!have )not|no|only|while|without|into"
    r"|after(?= \w+ing)|fans?|mad|big on|all about"
)
_OF_A_CONTRACTION = r"i|am|is|are|have|has|had|will|would|not"  # each half of "She's" has its capital
_A_COMMENT = r"which|whose|(?:al)?though|because|since|for the sake"


def is_idle_remark(text: str) -> bool:
    """Whether the text only says who pays, who rang, what the occasion is, or sorry."""
    return bool(compiled(_ALWAYS_IDLE).fullmatch(Sheet(text).low.strip(_MARKS)))


def asks_for_nothing(notes: Notes, span: Span, chatter: list[Span] | None) -> bool:
    """`chatter` is the text's life story. It is None for a change to a plan, where what happened is news."""
    sheet = notes.sheet
    words = sheet.low[slice(*span)].strip(_MARKS)
    if compiled(_ALWAYS_IDLE).fullmatch(words):
        return True
    if chatter is None:
        return False
    if compiled(_IDLE_AT_FIRST).fullmatch(words) or compiled(rf"{_LEAD}(?:{_ASKS_NO_MORE})").fullmatch(words):
        return True
    if _bears_out_a_rule(notes, words) or _only_names_the_party(notes, span):
        return True
    is_unmet = any(span[0] <= start < span[1] for start, _ in notes.unmet)
    if not is_unmet and (is_about_the_asking(notes, span) or repeats_what_was_read(notes, span)):
        return True
    if not is_unmet and (only_restates(notes, span) or _is_an_open_question(sheet, span)):
        return True
    if _may_ask(sheet, span):
        return False
    if not (_is_a_story(sheet, span, words, chatter) or (not is_unmet and _only_tells(sheet, span))):
        return False
    notes.pass_over(span)
    return True


def _may_ask(sheet: Sheet, span: Span) -> bool:
    """A word of asking counts for nothing in a wish that any trip meets, and nor does a figure of their own affairs."""
    harmless = [match.span() for match in compiled(rf"\b(?:{_ASKS_NO_MORE})\b").finditer(sheet.low, *span)]
    cues = compiled(rf"(?<!\w)(?:{MAY_ASK}|{_A_FIGURE})(?!\w)").finditer(sheet.low, *span)
    return any(all(not start <= cue.start() < end for start, end in harmless) for cue in cues)


def _is_of_the_trip(sheet: Sheet, span: Span) -> bool:
    said = re.findall(r"\w+", sheet.low[slice(*span)])
    return bool(sheet.within(span, _OF_A_TRIP) or _TOLD_OF.intersection(said) or _has_a_name(sheet, span))


def _is_an_open_question(sheet: Sheet, span: Span) -> bool:
    """ "What should we do in the daytime?" asks for the plan itself."""
    return bool(compiled(_AN_OPEN_QUESTION).fullmatch(sheet.low[slice(*span)].strip(_MARKS)))


def _only_tells(sheet: Sheet, span: Span) -> bool:
    """A statement about themselves with nothing of a trip in it, and no meaning that a rule could hold."""
    if sheet.low.count(" ") < _CHATTY or not compiled(_A_STATEMENT).match(sheet.low[slice(*span)].strip(_MARKS)):
        return False
    if sheet.left(span, r"\d+"):
        return False
    if _is_of_the_trip(sheet, span) or sheet.within(span, _LOOKS_AHEAD):
        return False
    gist = gist_of(sheet, span)
    is_meant = gist.meaning != "none" and gist.chance >= LIKELY_MEANT
    return not is_meant and chance_of_background(sheet.low[slice(*span)]) >= _HARDLY


def _bears_out_a_rule(notes: Notes, words: str) -> bool:
    read = notes.topics_read()
    if "return_window" in read and re.fullmatch(rf"on the {notes.values.get('days')}\w\w day", words):
        return True
    return any(read & held and compiled(rf"{_LEAD}(?:{stub})").fullmatch(words) for stub, held in _BEARS_OUT)


def _only_names_the_party(notes: Notes, span: Span) -> bool:
    """The "friends going" of "four friends going", once the four are counted."""
    sheet, counted = notes.sheet, notes.quotes.get("people", "")
    is_a_total = notes.values.get("people", 1) > 1 and re.search(r"(?i)of us|people|persons", counted)
    if not is_a_total or counted not in sheet.quote(sheet.sentence(span[0])):
        return False
    left = [word for word in re.findall(r"\w+", sheet.rest[slice(*span)]) if not is_filler(word)]
    is_more = sheet.within(span, r"plus|with|and|another|more|also|join\w*")
    return bool(left) and not is_more and all(re.fullmatch(rf"(?:{HOST})s?(?<=s)", word) for word in left)


def _is_a_story(sheet: Sheet, span: Span, words: str, chatter: list[Span]) -> bool:
    """The more that the remark has of travel in it, the surer the signs must be."""
    chance = chance_of_background(words) if words.count(" ") >= 2 else 0
    is_past = bool(compiled(rf"{_LEAD}(?:{_IN_THE_PAST})").match(words))
    if _has_a_name(sheet, span):
        return is_past and chance >= LIKELY
    sentence = sheet.sentence(span[0])
    is_amid_chatter = any(sentence[0] <= start < sentence[1] for start, _ in chatter)
    if not _is_of_the_trip(sheet, span):
        follows_on = is_amid_chatter or TAKEN in sheet.rest[sentence[0] : span[0]]
        if follows_on and compiled(rf"(?:{_A_COMMENT})\b").match(words):
            return True
        rambles = is_amid_chatter or sheet.low.count(" ") >= _RAMBLING
        if rambles and (is_past or chance >= _AMID_CHATTER):
            return True
    return chance >= (_LIKELIER_THAN_NOT if is_past else LIKELY)


def _has_a_name(sheet: Sheet, span: Span) -> bool:
    capitals = (at for at in sheet.capitals if span[0] <= at < span[1] and not sheet.opens_sentence(at))
    return any(not sheet.after(at, _OF_A_CONTRACTION) for at in capitals)
