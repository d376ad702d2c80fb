"""What a place to eat serves: whether dinner, whether cheaply, and whether the food of its country."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from triflow_graph.domain.places import Place
from triflow_graph.domain.scripts import is_latin
from triflow_graph.text.lists import table, words
from triflow_graph.text.names import fold

FINE_DINING = "fine dining"

_DEAREST_SHARE = 0.05
_TREATS = words(
    """coffee coffee_shop tea tee bubble_tea ice_cream frozen_yogurt cake cakes dessert desserts donut pastry bakery
    chocolate cookies waffle juice smoothie teahouse tea_house"""
)
_LIGHT_MEALS = words("bagel breakfast brunch sandwich")
_SNACKS = _TREATS | _LIGHT_MEALS
_EVERYDAY = words("deli diner pizza burger sandwich noodle ramen kebab sausage barbecue chicken")
_CHEAP = (_EVERYDAY - {"barbecue"}) | words(
    """noodles soba udon pho dumpling dumplings falafel shawarma gyros taco tacos burrito hot_dog currywurst
    fries friture fish_and_chips soup crepe bagel empanada"""
)
_DEAR = words("steak steak_house seafood lobster oyster oysters kaiseki omakase teppanyaki")
_IN_A_NAME = table(
    """pizza: pizza, pizzeria; burger: burger, burgers; noodle: noodle, noodles; ramen: ramen;
    kebab: kebab, kebap, doner; falafel: falafel; dumpling: dumpling, dumplings; tacos: taco, tacos, taqueria;
    deli: deli, delicatessen; steak house: steakhouse; seafood: seafood, oyster"""
)
_FOOD_WORDS = words(
    "restaurant cuisine food fare dishes cooking kitchen bistro brasserie eatery menu specialties specialities classics"
)
_LISTED_DISHES = words(
    """dim_sum burrito hot_pot fondue curry pho udon soba shawarma gyros currywurst fish_and_chips empanada hot_dog
    paella tapas schnitzel chowder"""
)
_A_LISTED_DISH = re.compile(rf"(?<!\bno )(?<!\bnot )\b({'|'.join(sorted(_LISTED_DISHES))})s?\b")
_MOST_DESCRIBED = 2
_HOT_MEALS = (_EVERYDAY - _SNACKS) | words("buffet grill pizzeria sushi")
_DISHES = _CHEAP | _HOT_MEALS | words("hot_pot hotpot fondue steak steak_house curry dim_sum")
_DRINKS = words("cafe bar")
_NO_MEAL = _SNACKS | _DRINKS | words("pub drinking")
_LOCAL = words("regional local traditional")
_OF_ONE_PROVINCE = words("cantonese sichuan")  # of a country so large that they are foreign in most of it
_OF_NO_ONE_COUNTRY = words("western southeast_asian latin_american middle_eastern")  # as seen from elsewhere
_COUNTRY_OF_CUISINE = table(
    """AR: argentinian; AT: austrian, viennese; AU: australian; BE: belgian; BG: bulgarian; BR: brazilian;
    CA: canadian; CH: swiss, fondue; CL: chilean; CN: chinese, cantonese, sichuan; CO: colombian; CU: cuban;
    CZ: czech; DE: german, bavarian; DK: danish; EE: estonian; EG: egyptian; ES: spanish, tapas, basque, catalan;
    ET: ethiopian; FI: finnish; FR MC: french; GB: british, english, scottish, welsh; GE: georgian; GR CY: greek;
    HR: croatian; HU: hungarian; ID: indonesian; IE: irish; IL: israeli; IN: indian; IR: persian; IS: icelandic;
    IT SM: italian; JP: japanese, sushi, ramen, soba, udon; KH: cambodian; KR: korean; LB: lebanese; LK: sri lankan;
    LT: lithuanian; LV: latvian; MA: moroccan; MT: maltese; MX: mexican; MY: malaysian; NL: dutch; NO: norwegian;
    NP: nepalese; PE: peruvian; PH: filipino; PK: pakistani; PL: polish; PT: portuguese; RO: romanian; RS: serbian;
    RU: russian; SE: swedish; SG: singaporean; SI: slovenian; SK: slovak; TH: thai; TN: tunisian; TR: turkish;
    TW: taiwanese; UA: ukrainian; US: american; VE: venezuelan; VN: vietnamese;
    DK FI IS NO SE: nordic, scandinavian"""
)

# The first cuisine of each entry is the country's own, and the rest are its dishes and regions.
_NATIONAL = frozenset({countries: cuisine for cuisine, countries in reversed(_COUNTRY_OF_CUISINE.items())}.values())


def serves_only_snacks(place: Place) -> bool:
    """By its tags it sells coffee, ices or the like, and no meals."""
    return _are_snacks(place.tags)


@lru_cache(maxsize=1 << 12)
def _are_snacks(cuisines: tuple[str, ...]) -> bool:
    return bool(cuisines) and all(cuisine.lower() in _SNACKS for cuisine in cuisines)


def is_a_sweet_shop(place: Place) -> bool:
    """It is known first for cakes, ices or coffee, and not even for a light lunch."""
    if not place.tags or place.tags[0].lower().replace("_", " ") not in _TREATS:
        return False
    return _LIGHT_MEALS.isdisjoint(place.tags) and not is_known_for_meals(place)


def serves_dinner(place: Place) -> bool:
    """An open door is not enough: a café or a bar must also be known for some food that makes a meal.

    On a map, a café's cuisine is that of its cakes and lunches.
    """
    if serves_only_snacks(place) or (place.category == "cafe" and place.dataset.startswith("osm:")):
        return False
    return place.category not in _DRINKS or any(map(_names_a_meal, place.tags))


def _names_a_meal(tag: str) -> bool:
    """A word in another script may well be that language's for a café."""
    return is_latin(tag) and tag.lower().replace("_", " ") not in _NO_MEAL


@lru_cache(maxsize=1 << 12)
def price_class(cuisines: tuple[str, ...]) -> Literal["cheap_food", "upmarket"] | None:
    """By the dishes that cost little or much in any country. A long menu is known by its first two."""
    leading = {cuisine.lower().replace("_", " ") for cuisine in cuisines[:2]}
    is_cheap, is_dear = bool(leading & _CHEAP), bool(leading & _DEAR)
    return None if is_cheap == is_dear else "cheap_food" if is_cheap else "upmarket"


@lru_cache(maxsize=1 << 12)
def is_a_dish(food: str) -> bool:
    """Such as hot pot or pizza, which the data files as a cuisine though it is the same meal each time."""
    name = fold(food)
    return name in _DISHES or name.removesuffix("s") in _DISHES


def is_an_ordinary_table(place: Place) -> bool:
    """A restaurant by which to tell a city's usual price of a meal. Its snack bars may well outnumber those."""
    return place.category in (None, "restaurant") and price_class(place.tags) is None


def dearest_tables(tables: Iterable[Place]) -> list[Place]:
    """The dearest few per cent by the data's own prices, which stand for fine dining where the data marks none."""
    priced = [(place.price.cents, place) for place in tables if place.price and not place.price.estimated]
    priced.sort(key=lambda pair: -pair[0])
    dearest = (place for _, place in priced[: int(_DEAREST_SHARE * len(priced))])
    return [place for place in dearest if place.category in (None, "restaurant") and "buffet" not in place.tags]


def dishes_in_name(name: str) -> tuple[str, ...]:
    """What a restaurant's name says that it serves, of the dishes that tell its price."""
    return tuple(dict.fromkeys(_IN_A_NAME[word] for word in fold(name).split() if word in _IN_A_NAME))


def cuisines_described(name: str, opening: str) -> tuple[str, ...]:
    """From a guide's first words on a restaurant. A nation counts before a word for food, not in "French doors"."""
    said, found = fold(f"{name} {opening}").split(), []
    for index, word in enumerate(said):
        if word in _IN_A_NAME or word == "sushi":
            found.append(_IN_A_NAME.get(word, word))
        elif word in _COUNTRY_OF_CUISINE and not _FOOD_WORDS.isdisjoint(said[index + 1 : index + 3]):
            found.append(word)
    dishes = list(dict.fromkeys(_A_LISTED_DISH.findall(" ".join(said))))
    return (*list(dict.fromkeys(found))[:_MOST_DESCRIBED], *dishes[:_MOST_DESCRIBED])


def is_known_for_meals(place: Place) -> bool:
    """By its name or its tags, though a map may file it as a café."""
    return not _HOT_MEALS.isdisjoint((*fold(place.name).split(), *place.tags))


@lru_cache(maxsize=1 << 12)
def everyday_kind(cuisines: tuple[str, ...]) -> str | None:
    """Such as "burger" or "pizza". On a map, an American place is most often one for burgers."""
    kinds = ("burger" if tag == "american" else tag for tag in cuisines)
    return next((kind for kind in kinds if kind in _EVERYDAY), None)


def serves_local_food(place: Place, country: str | None) -> bool:
    """Going by its first cuisine. One that lists the local among many, or is "regional" and foreign, does not."""
    if not (0 < len(place.tags) <= 2 and _is_local(place.tags[0], country)):
        return False
    is_of_another_region = place.tags[-1].lower() in _COUNTRY_OF_CUISINE and not _is_local(place.tags[-1], country)
    return not (place.tags[0].lower() in _LOCAL and is_of_another_region)


def is_foreign(cuisine: str, country: str | None) -> bool:
    """Whether it is known to be another country's."""
    homes = _COUNTRY_OF_CUISINE.get(cuisine, "").split()
    return country is not None and country not in homes and (bool(homes) or cuisine in _OF_NO_ONE_COUNTRY)


def serves_as_local(place: Place, cuisine: str, country: str | None) -> bool:
    """Whether the cuisine and one of its tags both mean the country's food, as "Finnish" and "regional" can."""
    if cuisine.lower() in _LOCAL:
        return any(_is_local(tag, country) for tag in place.tags)
    is_national = cuisine.lower() in _NATIONAL and _is_local(cuisine, country)
    return is_national and any(tag.lower() in _LOCAL for tag in place.tags)


@lru_cache(maxsize=1 << 12)
def _is_local(cuisine: str, country: str | None) -> bool:
    if cuisine.lower() in _OF_ONE_PROVINCE:
        return False
    return cuisine.lower() in _LOCAL or country in _COUNTRY_OF_CUISINE.get(cuisine.lower(), "").split()
