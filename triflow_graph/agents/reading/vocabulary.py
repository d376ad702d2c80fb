"""Word lists: food, kinds of sight, and the words that carry no requirement."""

from functools import lru_cache

from triflow_graph.text.calendar import MONTH_NAMES, WEEKDAY_NAMES
from triflow_graph.text.lists import table, words

CUISINES = {
    name: name.title().replace(" And ", " and ")
    for name in words(
        """american chinese french indian italian mediterranean mexican japanese thai korean vietnamese greek turkish
        spanish portuguese german finnish swedish nordic scandinavian russian polish british irish lebanese moroccan
        ethiopian african persian middle_eastern asian southeast_asian nepalese pakistani indonesian malaysian filipino
        brazilian peruvian argentinian cuban caribbean latin_american cajun creole hawaiian georgian belgian austrian
        western southern sichuan hunan hubei guangdong jiangsu zhejiang jiangsu_and_zhejiang yunnan xinjiang shandong
        other_chinese seafood barbecue hot_pot buffet fast_food snacks desserts bakery bread_and_desserts coffee steak
        fusion teahouse tapas bar"""
    )
} | table(
    """Barbecue: bbq, barbeque; Hot Pot: hotpot, hot pots; Guangdong: cantonese; Sichuan: szechuan, sichuanese,
    szechwan; Shanghai: shanghainese, shanghai cuisine, shanghai food, shanghai dishes, shanghai style; Buffet:
    buffets; Beijing: beijing cuisine, beijing food, beijing dishes, beijing style; Desserts: dessert; Bakery:
    bakeries, pastries; Southeast Asian: south east asian; Steak: steaks, steakhouse, steakhouses; Cafe: cafes, cafe;
    Hunan: hunanese; Mexican: tex mex, texmex, mexcian; Italian: italien, itallian; Snacks: snack, street snacks;
    Seafood: sea food; Mediterranean: mediteranean, mediterranian, meditteranean, mediterannean; Chinese: chineese;
    Fast Food: simple meals, quick meals; Teahouse: teahouses; Coffee: coffee shops"""
)
DISHES = table(
    """Mexican: taco, tacos, burrito, burritos, enchiladas, quesadillas, quesadilla, nachos, fajitas, tamales,
    guacamole, taqueria; Italian: pasta, pizza, pizzas, pizzeria, risotto, lasagna, lasagne, spaghetti, gnocchi,
    carbonara, ravioli, trattoria; Chinese: dim sum, dumplings, chow mein, lo mein, peking duck, kung pao, kung pao
    chicken, wontons, fried rice, bao; Indian: curry, curries, biryani, naan, tandoori, tikka, tikka masala, masala,
    samosas, dosa, butter chicken, vindaloo; French: croissants, croissant, baguette, crepes, escargot, escargots, coq
    au vin, ratatouille, bistro, brasserie, steak frites, baguettes; American: burger, burgers, hamburger, hamburgers,
    cheeseburger, cheeseburgers, hot dogs, hot dog, mac and cheese, diner, fried chicken; Mediterranean: falafel,
    hummus, gyros, gyro, shawarma, mezze, meze, souvlaki, tabbouleh; Japanese: sushi, ramen, sashimi, tempura, udon;
    Thai: pad thai, tom yum, green curry; Vietnamese: pho, banh mi; Korean: kimchi, bibimbap, korean bbq; Spanish:
    paella; German: schnitzel, bratwurst, currywurst; Turkish: kebab, kebabs, doner; Seafood: oysters, lobster,
    clam chowder, crab cakes; Cajun: gumbo, jambalaya, etouffee; Barbecue: skewers, brisket, pulled pork"""
)
DIETS = table(
    """vegetarian: vegetarian, vegetarians, veggies, meat, meatless, meat free, pescatarian,
    pescatarians, pescetarian, pescetarians, pesco vegetarian; vegan: vegan, vegans, plant based,
    animal products; halal: halal; kosher: kosher; gluten_free: gluten free, glutenfree, gluten, coeliac, celiac,
    celiacs, coeliacs, wheat, gluten intolerant, gluten intolerance, celiac disease, coeliac disease"""
)
ANIMALS = words(
    """deer pandas red_pandas monkeys penguins dolphins whales seals sea_lions otters elephants giraffes koalas
    kangaroos flamingos puffins dinosaurs"""
)
THEMES = ANIMALS | words(
    """museum museums art arts gallery galleries art_galleries art_gallery modern_art street_art history historic
    historical heritage historical_sites historic_sites historical_places culture cultural cultural_landmarks
    cultural_sites landmarks architecture design nature natural_scenery scenery scenic_areas scenic_spots outdoors
    park parks garden gardens parks_and_gardens botanical_garden botanical_gardens theme_park theme_parks
    amusement_park amusement_parks water_park zoo zoos aquarium aquariums church churches cathedral cathedrals temple
    temples mosques castle castles palace palaces monuments memorials ruins beach beaches lakes mountains viewpoints
    viewpoint shopping shopping_streets shops malls market markets night_markets christmas_markets nightlife bars pubs
    christmas_market
    theatre theater theatres theaters opera music live_music science libraries library spa spas sauna saunas hiking
    animals wildlife old_town old_towns ancient_towns playgrounds campuses entertainment sculpture sculptures fountains
    squares casinos waterfalls town_hall city_hall national_parks night_tour night_tours night_views boat_tours
    universities university_campuses college_campuses commercial_districts commercial_streets commercial_areas
    shopping_districts shopping_areas pedestrian_streets old_streets water_towns classical_gardens art_exhibitions
    art_museums memorial_halls red_tourism revolutionary_sites cultural_attractions historical_attractions
    market_hall market_halls food_market food_markets food_hall food_halls flea_market flea_markets
    boat_trips walking_tours city_walks city_views"""
)
NO_ONE_PLACE = ANIMALS | words(
    """nightlife history architecture culture art scenery nature design heritage shopping hiking wildlife music jazz
    blues techno comedy karaoke dancing entertainment science"""
)
# A clause with one of these describes a liking that only a model can weigh.
WISH_WORDS = words(
    """quiet quieter peaceful calm romantic cosy cozy charming quaint lively trendy hip unusual quirky offbeat
    touristy tourist crowds crowded hidden gems central centrally near nearby close walkable walking view views
    boutique safe clean comfortable comfy stylish modern elegant toddler toddlers atmosphere vibe vibes vibey
    photogenic instagrammable indoor indoors outdoor rainy rain cheap cheaply affordable spicy healthy pool wifi
    parking balcony gym breakfast beaten noisy noise spacious rustic picturesque downtown kid kids child children
    teens family"""
)
COURTESIES = words(
    """hi hello hey hiya howdy greetings dear thanks thank thx cheers regards sincerely please kindly appreciate
    appreciated advance morning afternoon evening folks yo ta lol haha excited grateful wishes triflow"""
)
_FILLER = words(
    """n onwards onward absolute otherwise adore calling
    a an the and or but so as if of to in on at by for from with into onto about around over through throughout
    across between during within towards toward via per up down out off than then also too plus just only even still
    yet both each every all any some such other another same own this that these those there here where when what
    which who whom how why i me my mine myself we us our ours ourselves you your he him his she her it its they them
    their one ones am is are was were be been being have has had having do does did doing done will would shall should
    can could may might must let get gets getting got go goes going gone come comes coming make makes making made take
    takes taking give put keep keeping want wants wanted wanting need needs needed needing like likes liked love loves
    prefer prefers preferred preferably preferable preference preferences wish hope hoping hopefully think thinking
    thought look looking seek seeking try trying aim aiming intend intending intended intention expect expecting
    require requires required requiring requirement requirements request requesting desire desired enjoy enjoying fond
    keen eager interested interest interests plan plans planned planning planner organize organise organizing
    organising organized arrange arranging arranged arrangement arrangements create creating craft crafting devise
    devising draft drafting draw formulate generate generating prepare preparing build building develop developing
    curate curating construct compile map sketch outline outlined provide provides providing provided suggest
    suggestions recommend recommendations help helping assist assisting assistance sort sorting work works working
    figure find finding book show tell send offer offers offering schedule scheduled scheduling set sets setting fix
    ensure ensuring sure note noting remember consider considering regarding regards regard concerning concerned terms
    far comes respect mind account based include includes included including involve involves involving incorporate
    incorporating incorporates feature featuring cover covers covering covered encompass encompassing encompasses span
    spans spanning last lasts lasting run runs running range ranging extend extending stretch start starts starting
    begin begins beginning commence commencing kick kicking originate originating depart departs departing departure
    leave leaves leaving head heads heading headed arrive arrives arriving arrival return returns returning back home
    end ends ending finish finishing conclude concludes concluding until move moving proceed proceeding continue
    continuing venture venturing embark embarking travel travels traveling traveled traveler travelers journey
    journeying trip trips tour touring itinerary itineraries vacation holiday holidays getaway break escape adventure
    excursion route visit visits visiting visited see seeing explore exploring exploration discover experience
    experiences experiencing stop stops stopping spend spending spent stay stays staying sleep rent renting reside
    live living bring bringing accompanied accompany accompanying along join joining together host hosting allow
    allows allowed allowing permit permits permitted permitting permissible accept accepts welcome welcomes friendly
    suitable suited suit suits accommodate accommodates accommodating cater caters catering day days night nights week
    date dates time times period duration length long total overall altogether entire whole budget budgets budgeted
    budgeting money cost costs costing price prices priced expense expenses funds pay afford allocated allocate
    allocation allotted available limit limited cap capped max maximum tops amount roughly approximate people person
    individual individuals group party size number members adults accommodation lodging lodgings hotel hotels room
    rooms place places somewhere anywhere something anything everything everyone everybody thing things stuff house
    rule rules type types kind kinds sort option options choice choices way ways mode modes means method transport
    transportation food foods cuisine cuisines meal meals dining dine eat eating restaurant restaurants culinary dish
    dishes dinner lunch taste tastes tasting sample sampling savor savour savoring indulge indulging crave craving
    serve serves serving variety various varied diverse mix blend array selection different distinct separate unique
    several city cities town towns state destination destinations origin location locations area sights sightseeing
    position chosen
    attractions activities highlights local new now currently already again once least really very quite pretty rather
    fairly bit little much many lot lots more most well good great nice lovely wonderful fun perfect ideal ideally
    best better fine ok alright happy glad able possible possibly maybe perhaps probably definitely absolutely
    certainly especially particularly particular specifically specific mainly mostly basically actually additionally
    furthermore moreover however although though because since while whilst therefore important importantly essential
    crucial vital imperative necessary key ready open flexible flexibility freedom detailed details complete
    comprehensive full short quick authentic upcoming yes yeah yep oh um uh hmm well right anyway btw fyi notes info
    subject re pace intensity style said say saying mean sorry use uses using used lover lovers fan fans big huge away
    round outbound inbound decided finally ideas idea opportunity chance ability feel free fit fits meet meets care
    engage utilize utilise learned loop favor favour foodwise opportunities forward insist preferring designed
    bookings check checking aside resident goal play tow split hitting dying scrape scraped works cool told throw
    rental airbnb conducive aid tailor propose occur carry carried roam initiate intent emphasize emphasise clarify
    mention stress specify anticipate select occupy consist comprise secure gear bear hold kept rely reliant depend
    willing necessity beneficial helpful useful hence thus wise form alternative constraint constraints condition
    criteria given access palate palette dietary expedition voyage outing jaunt sojourn participant sole solitary
    single fancy being via upon among amongst whole lets wander hop pop swing nip hit grab handle manage cool awesome
    amazing fantastic super brilliant excellent delicious tasty yummy real proper decent favorite favourite obsessed
    addicted must musts ought supposed shot guess reckon know knows knew wondering wonder ask asking question dream
    dreaming leisure pleasure annual cash saved savings spare ceiling figure approx combined inclusive grand number
    duration window frame timeframe slot leg legs policy policies establishment venue property kindly okay sounds
    seems feels whatever whichever wherever else etc along alongside able celebrate treat surprise birthday
    anniversary reunion business conference wedding meeting guys gang crew lads somebody someone anyone folks myself
    itself self either always usually often sometimes ever does totally adhere order purpose revised updated adjusted
    course next after before followed following first 1st rest exactly stands eats putting chip sooner sharing
    target delicacies intra average averaging eateries rate whenever sometime main controlled"""
)
# Talk about the asking, the occasion or the asker's mood, which no plan could act on.
CHATTER = words(
    """tip tips advice input thoughts insight insights pointers feedback recs recommendation suggestion comments
    lurker poster posting post forum sub reddit everyone team sir madam apologies stupid silly newbie newcomer noob
    first-timer timer timers beginner clueless overwhelmed overwhelming stuck lost confused unsure nervous thrilled
    stoked buzzing exciting excitement desperate desperately badly deserved overdue burnt burned burnout exhausted
    stressed stress recharge unwind job career life lately recently ages forever while honest honestly frankly
    basically anyways background context story situation deal title says edit tldr tl dr ps doable realistic feasible
    sensible crazy worth heard hear read reading researching research googling bucket list dreamed dreamt meaning ever
    lucky chance finally retirement retired retiring graduation graduating honeymoon engagement milestone occasion
    celebrating celebration fair trade congress convention expo client clients office company employer boss sending
    sent attend attending colleagues purposes greatly massively hugely helpful welcome cheers tia advance bunch ton
    wonderful amazing tagging tag marriage married base itching drag left mine ours soft spot enough turn rough tough
    promised decide deciding country cross atm ugh oops ha po tbd tbc blow latest earliest reach fill scene agree hardly
    fingers crossed fussed advise programme obliged stag hen generations tagging organising
    clue discussed student students uni caps pick choose moment finishes express writing appeals foodie foodies"""
)
# Idle beside what a rule has read, as in "must allow pets", but telling in a sentence with nothing read.
LEANING_WORDS = words(
    """host hosting celebrate celebrating throw throwing bring bringing join joining accompany accompanied accompanying
    allow allows allowed permit permits permitted own each per guys gang crew lads rent renting rental airbnb sleep
    someone somebody entire separate single"""
)


@lru_cache(maxsize=1 << 13)
def is_everyday(word: str, *, themes: bool = True) -> bool:
    """Whether the word is ordinary travel talk and so no name. With `themes`, food and kinds of sight count too."""
    if word in _FILLER or word in COURTESIES or word in _GRAMMAR or (is_filler(word) and not word.endswith("ly")):
        return True
    return themes and (word in THEMES or word in CUISINES or word in DISHES or word in DIETS or word in WISH_WORDS)


@lru_cache(maxsize=1 << 13)
def is_filler(word: str) -> bool:
    """Also true of its inflections, and of most adverbs."""
    if word in _FILLER or word in COURTESIES:
        return True
    if word in WISH_WORDS or word in _GRAMMAR or word in THEMES:
        return False
    return (word.endswith("ly") and len(word) > 6) or any(
        word.endswith(ending) and len(stem := word.removesuffix(ending)) > 3 and {stem, stem + "e"} & _FILLER
        for ending in ("s", "ed", "ing", "ly", "ment", "ments", "ion", "ions", "ation")
    )


# Never part of a name, but not to be passed over either.
_GRAMMAR = words(
    """no not non never nothing none nor without except avoid skip hate dislike under above below less fewer add
    remove drop instead unless forget miss early late later earlier half weekend spring summer autumn fall winter
    easter christmas month year two three four five six seven family couple solo booked reserved reserve tickets
    ticket table seen block save catch squeeze pencil tackle prioritise prioritize"""
).union(WEEKDAY_NAMES, (names[0] for names in MONTH_NAMES if names[0] != "may"))
