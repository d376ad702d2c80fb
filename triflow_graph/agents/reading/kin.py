"""The nouns for people."""

from triflow_graph.text.lists import words

ADULT_AGE = 18
CHILD = words(
    "kid child son daughter toddler baby infant newborn boy girl grandchild grandkid grandson granddaughter"
    " niece nephew kiddo preschooler youngster pupil bub stepson stepdaughter stepkid godson goddaughter"
)
TEEN = words("teen teenager")
_ADULT = words(
    """lad gal dude bloke carer caregiver
    wife husband partner spouse girlfriend boyfriend fiance fiancee hubby missus fella friend buddy pal mate bestie
    workmate housemate schoolmate coursemate stepmother stepfather stepmum stepdad godmother godfather
    colleague coworker co-worker roommate flatmate classmate teammate boss brother sister sibling cousin mom mum
    mother dad father grandma grandmother grandpa grandfather granny nan aunt uncle parent grandparent in-law other
    companion neighbor neighbour nanny assistant client adult grown-up grownup senior student couple guy woman man
    gran auntie grandad granddad gramps nana lady twin triplet folk relative"""
)
PARTNERS = words("wife husband partner spouse girlfriend boyfriend fiance fiancee hubby missus fella")
PARENTS = words("mom mum dad mother father parent")
PAIRS = words("parent grandparent in-law twin folk")
HEADCOUNT = words("adult grown-up grownup senior student couple guy woman man lady lad gal dude bloke")
# These name more of the party only with a number: "the old people" are the parents who were named before.
ELDERS = words("elderly elder elders elderly_person elderly_people old_person old_people older_person older_people")
_IRREGULAR = dict.fromkeys(ELDERS, "elder") | {
    "children": "child",
    "childrens": "child",
    "grandchildren": "grandchild",
    "women": "woman",
    "wives": "wife",
    "young person": "adult",
    "young people": "adult",
    "men": "man",
    "little ones": "kid",
    "little 1": "kid",
    "other half": "partner",
    "better half": "partner",
    "significant other": "partner",
}
_NOUNS = {form: noun for noun in CHILD | TEEN | _ADULT for form in (noun, noun + "s", noun[:-1] + "ies")} | _IRREGULAR
PEOPLE = _NOUNS.keys() | {"family"}
NOUN_OF = {form.replace("-", " "): noun for form, noun in _NOUNS.items()}
# Those who have a home to offer.
HOST = (
    r"(?:\w*friends?|family|relatives|parents|in-laws|sister|brother|cousins?|aunt|uncle|mum|mom|dad|mother|father|son"
    r"|daughter|grand\w+|colleagues?|mates?|buddy|partner|folks|hosts?|niece|nephew|boss|neighbou?rs?|fiancee?"
    r"|godson|goddaughter|godmother|godfather|nan|nana|gran|granny|auntie|aunty|pal|bestie|sis|bro"
    r"|ex|relative|classmate|coworker)"
)
