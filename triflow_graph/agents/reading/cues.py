"""Words that say what part a place plays in a trip."""

ORIGIN_CUE = (
    r"(?:from|out of|outta|leav(?:e|es|ing)|depart(?:s|ing|ure)?|escap(?:e|ing)|ex|origin|originat\w+ (?:in|at)"
    r"|(?:start|begin|commenc|kick|set)\w*(?: (?:off|out|(?:the|our|my) \w+))? (?:in|at)|starting|start(?! and)"
    r"|(?:start|begin)\w* and (?:end|finish)\w* (?:in|at)|from and (?:back )?to|round[- ]?trip from"
    r"|pick\w* up (?:an?|the|our|my) (?:\w+ )?(?:car|rental|van|rv) (?:in|at)|(?:current|present|my|our) (?:location"
    r"|position|city)(?: is)?"
    r"|(?:(?:live|living|(?:(?<=family )|(?<=everyone ))lives)(?: and work(?:ing)?)?|based|located"
    r"|resid\w+|currently|presently|stuck"
    r"|home|here) (?:in"
    r"|at|near|outside)|(?:home(?:town| town| city| base| airport)?|(?:starting|departure) (?:point|city)"
    r"|(?:nearest|closest|local) airport|origin)(?: is)?"
    r"|shar(?:e|ing) an? (?:house|flat|apartment) in"
    r"|from (?:(?:an? \w+|just) )?(?:near|outside)"
    r"|(?:back|home|return\w*) (?:to|in|into))(?: (?:my|our) (?:home|hometown|place|base)(?: (?:in|of))?,?)?(?: the)?:?"
)
SAID_TO_BE_HOME = (
    r"-?based|is (?:my |our )?home|(?:is )?where (?:(?:i|we) (?:live|start|(?:are|am)(?! (?:going|head\w+|off)))"
    r"|the \w+ (?:starts|begins))|(?:is |as )?(?:the|my|our) (?:starting point|start|origin|base|home\w*)"
    r"|home(?= ?[,.]| and)|locals?|natives?|residents?|departure|here"
)
NOT_THERE = (
    r"so (?:that(?: one| 1)?|it) is (?:out|off the (?:list|table))(?= ?[,.;!]|\Z)"
    r"|so not there(?= ?[,.;!]|\Z| please| again)"
    r"|(?:(?<=anywhere )|(?<=somewhere ))(?:other than|but|except) there"
)
MOVED_TO = r"(?:i|we)(?: have)?(?: just| recently)? moved to"
GOAL_CUE = (
    r"(?:to|2|into|towards?|for|in|at|visit\w*|see(?:ing)?|explor\w+|tour\w*|around|across|through|via|destinations?"
    r"|where|city|cities|thinking(?: of| about)?|plan|hit(?:ting)?|do(?:ing)?|cover\w*|>|discover\w*|of"
    r"|within|throughout"
    r"|then|check(?:ing)? out|about)(?: is| are)?(?: the)?:?|>"
)
SURE_CUE = (
    r"(?:(?:trip|travel\w*|go|going|head\w*|fly\w*|driv\w+|train|off|getaway|journey|us|me|get|over|down|up"
    r"|\0) to|(?:days?|nights?|week|weekend|holiday|vacation|break|honeymoon|be|time|cities|towns) (?:in|around)"
    r"|destinations?(?: is)?:?|to:|where:|via)|>"
)
PERSON = (
    r"with|friend|wife|husband|partner|son|daughter|sister|brother|girlfriend|boyfriend|colleague|dog|cat|named"
    r"|called|name is|i am|this is|(?:thanks|thank you|cheers|regards|best|sincerely|hi|hello|hey|dear)[,!]?"
)
LATE_START = (
    r"(?:no early|late|later|slow|lazy) (?:starts?|mornings|(?<!late )morning)|(?:like|love|want|prefer"
    r"|(?<!for )us) (?:to )?sleep(?:ing)? (?:in|late)(?! (?:an?|the|\0))"
    r"|(?:(?<![a-z] )|(?<=and )|(?<=but ))(?:i|we)(?: both| all| always| tend to)? sleep (?:in|late)"
    r"(?= ?[,.;!\n]|\Z| most| every| on holiday| so)"
    r"|late (?:risers?|sleepers?)|lie[- ]ins?"
    r"|(?:not(?: (?:really|want|like|enjoy|do|keen on|big on|fond of|good at|fans? of))*|hates?|dislikes?)(?: to)?"
    r" (?:(?:get|getting|wake|waking|be|being) up (?:too |very )?early|early (?:mornings|starts))"
    r"|not (?:a )?morning (?:people|person)|not early risers"
)
HOME_IN_TIME = r"(?:be|get) (?:back|home)(?: home)?(?: in (?!the )\w+)?(?: in time)? for(?:(?: \w+){1,3} at)?"
TERMINAL = (
    r"(?:the |(?:[a-z]+ )?(?=central|main))(?:(?:central|main|railway|rail|train|bus|coach|ferry) )*"
    r"(?:airport|station|port|terminal)"
)
HEADS_HOME = (
    r"(?:set(?:ting)? (?:off|out)|head\w*(?: off)?|start\w*(?: \w+ing| the \w+)?|leav\w+|driv\w+|fly\w*|travel\w*"
    r"|on (?:our|my|the) (?:way|road))(?: for| to go)? (?:back|home)"
)
MOVES_ON = (
    r"hit(?:ting)? the road|(?:be|get) (?:back )?on (?:the road|our way|my way)"
    r"|be (?:gone|off|away|out of (?:there|town))"
)
ARRIVES = (
    r"arriv\w+|land\w*|gets? in(?:to)?|getting in|gets? (?:us |me )?there|gets (?:us|me) in"
    r"|gets? to(?= \w+ (?:by \w+ ?)?(?:at \d|\Z))|dock\w*"
    r"|disembark\w*"
    r"|(?:pull|sail)\w* in(?:to)?"
    r"|fly\w* in(?:to)?"
    r"|ashore|touch\w* down|(?:(?<=bus )|(?<=train )|(?<=ferry )|(?<=coach )|(?<=flight ))reaches|due in"
    r"|(?<!check )(?<!check-)(?<!dial )(?<!is )(?<!be )in(?= at \d)"
    r"|(?:(?:com|get|step)\w* )?off the (?:\w+ )?(?:ferry|boat|ship|train|plane|bus)"
)
GOES_TOO = (
    r"(?:(?:is|are|will|will be) )?(?:also (?:will |be )?(?:go(?:es|ing)?|com(?:es?|ing))"
    r"|(?:go(?:es|ing)?|com(?:es?|ing)) (?:too|as well|along|together|with (?:us|me)))"
    r"(?= ?[,.;!)\n]|\Z| with (?:us|me)| and| this time)"
)
NEEDS = r"vegan|vegetarian|gluten|c(?:o)?eliac|halal|kosher|wheel ?chair"
