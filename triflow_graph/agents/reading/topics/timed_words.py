"""Words that tell what kind of thing a timed statement is about."""

from triflow_graph.agents.reading.cues import TERMINAL

SHOWS = (
    r"concerts?|gigs?|(?<!to )(?<!should )(?<!must )(?<!please )show(?! (?:me|us|my|our|them|him|her))"
    r"|opera|ballet|musical|theat(?:re|er)"
    r"|a play|performance|recital|comedy"
    r"|symphony|orchestra|matinee|premiere|(?:(?<=band is )|(?<=band are )|(?<=they are ))(?:playing|performing)"
    r"|(?<=they are )on(?= in )"
    r"|(?:jazz|quiz|karaoke|cabaret)(?! (?:concert|gig|show))"
)
_WORK = (
    r"meetings|conference|congress|summit|workshops?|training|seminars?|course|classes|lectures|sessions|trade fair"
    r"|office hours|on[- ]?site(?= at| with)|symposium|hackathon|offsite|expo|interviews"
    r"|work(?:ing)?(?! (?:out|is|in an?|trip|in [a-z]+\Z|with|for (?:us|me)))"
    r"|(?<!gets )(?<!get )(?<!too )(?<!less )(?<!it is )busy|(?<=have )plans|(?<=got )plans"
    r"|tied up|unavailable|occupied"
    r"|not (?:be )?(?:available|free)|teach\w*|(?:(?<=at the )|(?<=in the )|(?<=at our )|(?<=at their )|(?<=at my )"
    r"|(?<=client )|(?<=customer ))office|(?<=at the )(?:client|customer)s?(?= all| \0)"
    rf"|(?:(?<=to )|(?<=must ))be(?= at (?!{TERMINAL}|the hotel|\0|\d[\d.]*(?! [a-z]{{4}})))"
)
OCCASIONS = (
    rf"(?P<show>{SHOWS}|party|drinks|reception|gala)|(?P<work>{_WORK})|meet(?:ing)?|appointment|interview|wedding"
    r"|getting married|defen[cs]e|viva|audition|hearing|pitch|ceremony|funeral|graduation|christening"
    r"|marriage|reunion|graduates|baptism|ba[rt] mitzvah|ordination"
    r"|competition|contest|tournament|match(?:es)?|games?|race|marathon|\d+k(?= on| at| \0)|(?:park|fun )run"
    r"|(?<=for a )(?:run|jog|swim)"
    r"|class|lesson|lecture|talk"
    r"|presentation|keynote"
    r"|exam|(?<!on )calls?|(?:ring|phone|skype|facetime)(?= (?:home|my|our|the))|webinar|stand-?up|massage|rehearsal"
    r"|service|mass|(?<=to )church|escape room"
    r"|operation(?= in| at| on)|surgery(?= in| at| on)|scan|check-?up|dentist|doctor|session|festival|event"
    r"|football|soccer|hockey|baseball|basketball|rugby|tennis|cricket|tasting|shift|shoot|screening|movie|film"
    r"|(?P<tour>(?:walking|guided|food|bike|boat|bus|city|segway|harbou?r) (?:tour(?! of)|trip|cruise|walk|hike|ride))"
)
MEAL_NAMES = r"breakfast|brunch|lunch|dinner|supper"
# The group that matches is the meal.
MEAL_WORD = (
    r"(?P<breakfast>breakfasts?)|(?P<lunch>lunch(?:es|ing|eon|[- ]?times?)?|brunch(?:es)?|(?:midday|noon) meals?)"
    r"|(?P<dinner>(?:dinner|supper)(?:s|[- ]?times?)?|(?:evening|night) meals?)"
)
MEAL = (
    rf"(?P<meal>{MEAL_NAMES})|table|eat(?:s|ing)?|din(?:e|ing)|reservations?"
    r"|reserved(?! (?:tickets|seats|entry|an?)\b)|restaurant"
)
BOOKED = r"(?:pre-?)?booked|booking|reserv\w+|tickets?|(?:have|got) a table|got into|slot|entry|admission|seats"
JOURNEY = (
    r"flights?|fly\w*|planes?|trains?|bus|coach|ferry|land\w*|arriv\w+|depart\w*|leav\w+(?! (?:room|time|space))"
    r"|return\w*|(?<!-)back(?!-)"
    r"|(?<!ring )(?<!call )(?<!phone )home|airport"
    r"|check[- ]?(?:in|out)(?! with)|set(?:ting)? off|driv\w+|head\w* (?:out|off)"
    r"|gets? (?:in|into town|there)|touch\w* down|outbound|inbound|layover"
    r"|stopover|ship|cruise (?:calls|stops|is in)|dock\w*|aboard|sail(?:s|ing)?|(?:dis)?embark\w*"
    r"|(?:the|our|my) boat(?! (?:tour|trip))"
)
LODGING = r"(?:(?:my|our|the) )?(?:hotel|rooms?|apartment|flat|airbnb|lodging|accommodation)(?: room)?"
ACTIVITY = r"tour|trip|ride|walk|hike|pick-?up|rental|treatment|fitting|tournament|practice|viewing"
HINT_OF_A_TIME = (
    r"\d+(?:st|nd|rd|th|h|min\w*|ish)|\d+ ?(?:-|to|until|and) ?\d+|(?:at|days?|around|about|from) \d+|\d+\.\d\d|last"
    r"|final|hours?|hrs?|min\w*|day|that night|weekdays?"
)
CURTAIN = (19, 22)  # the hours of a show
# The hours that are assumed for a part of the day, or for all of it.
PARTS = {"morning": (9, 12), "afternoon": (13, 18), "evening": (18, 22), None: (9, 18)}
