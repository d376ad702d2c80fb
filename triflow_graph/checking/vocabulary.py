"""The English that itineraries are written in. Every word is folded."""

from triflow_graph.domain.itinerary import ItemKind
from triflow_graph.domain.places import Meal, Mode, PlaceKind
from triflow_graph.text.calendar import WEEKDAY_NAMES
from triflow_graph.text.lists import words

ROW_KINDS: dict[ItemKind, PlaceKind] = {"visit": "sight", "meal": "restaurant", "stay": "lodging"}
MEALS: dict[str, Meal | None] = {
    "breakfast": "breakfast",
    "brunch": "lunch",
    "lunch": "lunch",
    "dinner": "dinner",
    "supper": "dinner",
    "fruhstuck": "breakfast",
    "mittagessen": "lunch",
    "abendessen": "dinner",
    **dict.fromkeys(words("dine dining eat meal coffee drink drinks snack dessert cocktails")),
}
MODES: dict[str, Mode] = {
    **dict.fromkeys(words("flight fly flying plane"), "flight"),
    **dict.fromkeys(words("train rail ice tgv"), "train"),
    **dict.fromkeys(words("coach bus"), "coach"),
    **dict.fromkeys(words("ferry boat"), "ferry"),
    **dict.fromkeys(words("drive driving car"), "drive"),
    **dict.fromkeys(words("taxi cab"), "taxi"),
}
CARRIERS: dict[str, Mode] = {
    **dict.fromkeys(words("air airline airlines airways"), "flight"),
    **dict.fromkeys(words("railway railways intercity eurostar"), "train"),
}
PARTS_OF_DAY = words("morning midday afternoon evening night")
SLEEPING = words("stay staying sleep overnight accommodation accommodations lodging checkin")
TRAVELLING = words("travel head go return depart leave continue transfer journey") | frozenset(MODES)

ARTICLES = words("the a an")
JOINERS = words("of the and de la le du di del della des von van am im der zum zur y")
# After these a name is surely a stop; after the weaker ones, only if it is a place.
SURE_LEADS = words("visit visiting revisit explore exploring tour at to into") | SLEEPING | frozenset(MEALS)
WEAK_LEADS = words(
    "see discover enjoy admire experience try browse climb through around along across in on inside stroll walk "
    "wander hike catch check relax shop sample"
)
# After these a name is a landmark, an example or a thing left undone.
DISTRACTIONS = words(
    "near nearby by from like as or overlooking past of opposite behind beside towards toward skip skipping not "
    "avoid instead than without out over next close home for featuring including houses via"
)
VERBS = words(
    "start begin end finish take have grab get make spend stop arrive arrival departure pop pick drop hop ride "
    "board watch learn unwind savor savour indulge treat wrap kick guided then after before afterwards finally "
    "first later also next optional with your our you we i it its this that is are there here until back up off "
    "early late day break time"
)
ERRANDS = words("buy call book pack pay meet print charge collect download send")
APPOINTMENTS = words("meeting meetings call standup conference workshop interview appointment webinar zoom")
OUTINGS = words("trip excursion") | frozenset(MODES)
STARTING = words("start begin end finish day morning afternoon evening off continue")
BREAKERS = SURE_LEADS | WEAK_LEADS | DISTRACTIONS | VERBS | TRAVELLING | PARTS_OF_DAY

# With a capital, and beside other capitals, these are part of a name, as in "the Ice Palace".
ALSO_NOUNS = words("experience walk shop tour coffee dessert night day time ride stop back early") | frozenset(MODES)

EATERY_NOUNS = words(
    "restaurant cafe bar bistro brasserie pub gasthaus wirtshaus tavern brewery kitchen grill pizzeria "
    "trattoria ristorante ravintola bakery diner"
)
LODGING_NOUNS = words("hotel hostel inn motel guesthouse resort apartments suites lodge hotelli parkhotel pension")
# Hotels change hands and keep their own name.
HOTEL_CHAINS = words(
    "hilton marriott sheraton hyatt radisson blu scandic sokos original solo pullman mercure novotel sofitel ibis "
    "dorint steigenberger melia nh clarion crowne"
)
# Nouns of one family may stand for each other, and for a row's category.
SIGHT_FAMILIES = (
    words("museum gallery museo musee exhibition"),
    words("church cathedral chapel basilica abbey temple mosque synagogue shrine monastery worship"),
    words("park garden gardens"),
    words("castle palace fortress fort citadel island ruins"),
    words("monument memorial statue fountain artwork sculpture"),
    words("square plaza market marketplace hall"),
    words("tower viewpoint observatory lookout deck hill"),
    words("zoo aquarium"),
    words("library"),
    words("theatre theater opera"),
    words("sauna spa baths pool"),
    words("bridge gate canyon cave caves beach lake falls pier stadium house centre center factory lighthouse"),
    words("pavilion cellar vault vaults crypt catacombs dungeon planetarium arena mansion manor villa mill mine"),
)
SIGHT_NOUNS = frozenset().union(*SIGHT_FAMILIES)
PLACE_NOUNS = SIGHT_NOUNS | EATERY_NOUNS | LODGING_NOUNS
DESCRIPTORS = words(
    "art arts contemporary modern national historic historical sea central city public open air international"
)
TERMINAL_NOUNS = words("airport station terminal hbf hauptbahnhof port harbour harbor")
AREA_NOUNS = words(
    "district quarter neighborhood neighbourhood town city area downtown street streets avenue boulevard waterfront "
    "promenade riverside altstadt region countryside coast archipelago"
)
# A phrase that ends in one of these is a pastime or a heading, not a name.
PASTIMES = words(
    "cruise class show nightlife leisure rest culture history art food cuisine flavors flavours highlights sights "
    "landmarks attractions gems views view nature architecture design souvenirs shops markets museums galleries "
    "parks cafes restaurants bars churches sunset sunrise trip picnic home farewell welcome tips tip note notes "
    "cost costs price total budget free hours address duration tickets ticket transport option options checkout "
    "activity activities luggage bags pack nothing fun vibes charm heritage wonders delights adventure "
    "nap siesta wake shower gym meeting meetings call work relaxation downtime shopping sightseeing photos photo "
    "laundry snacks nightcap bed bedtime bite souvenir team beer wine specialties specialities "
    "christmas flea farmers tbd tba tbc airbnb directions map freshen anywhere somewhere wherever"
)
PLAIN_WORDS = words(
    "local famous iconic beautiful old new nice cozy cosy traditional quick light main some any more other own "
    "good best top popular small casual authentic regional scenic leisurely relaxing illuminated"
)
COMMON = frozenset().union(
    BREAKERS,
    ARTICLES,
    JOINERS,
    PLACE_NOUNS,
    DESCRIPTORS,
    TERMINAL_NOUNS,
    AREA_NOUNS,
    PASTIMES,
    PLAIN_WORDS,
    WEEKDAY_NAMES,
)
