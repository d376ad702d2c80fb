"""What a feature's tags say of its price, hours, address and facilities."""

import re
from dataclasses import replace

from triflow_graph.domain.marks import HAS_FEE, NOTED, WIKIDATA
from triflow_graph.domain.money import Price, to_cents
from triflow_graph.domain.places import PlaceKind
from triflow_graph.text.currencies import PRICE_MARK, currency_meant
from triflow_graph.text.lists import words
from triflow_graph.tools.importers.blurbs import web_address
from triflow_graph.tools.importers.hours.prose import says_shut
from triflow_graph.tools.importers.osm.extract import Tags
from triflow_graph.tools.importers.osm.kinds import SITE_KEYS, host_of, is_branded, is_noted, metres_high

_ANSWERS = {"yes": True, "only": True, "designated": True, "leashed": True, "no": False}
_SMOKING = {"yes": True, "separated": True, "isolated": True, "dedicated": True, "no": False, "outside": False}
_DIETS = ("vegetarian", "vegan", "halal", "kosher", "gluten_free")
# Each with the tags that may speak of it. Any value but "no" says that it is there, as in `parking=underground`.
_FACILITIES = {
    "breakfast": ("breakfast",),
    "wifi": ("internet_access", "wifi"),
    "parking": ("parking",),
    "pool": ("swimming_pool", "pool"),
    "sauna": ("sauna",),
    "gym": ("fitness_centre", "gym"),
    "lift": ("elevator", "lift"),
    "air conditioning": ("air_conditioning",),
    "kitchen": ("kitchen",),
}
_INDOORS = words("museum gallery aquarium church library palace casino theatre")
_OUTDOORS = words("park garden square beach zoo ruins fountain bridge street neighbourhood cemetery") | {"theme_park"}
_OUTDOORS_UNLESS_BUILT = words("viewpoint monument memorial artwork market")
_LIFT_NEEDED_METRES = 80
_NUMBER_FIRST = words(
    """AE AU BD BS BZ CA CI DZ EG FJ FR GB GG GH GI GP HK IE IM IN JE JM KE KH LK LU MA MC MQ MT MU MY NC NG NZ PF PH PK
    PR RE SA SG SN TH TN TT UG US VN ZA ZM ZW"""
)

_THOUSANDTHS = frozenset({"KWD", "BHD", "OMR", "JOD", "TND", "LYD"})  # currencies written with three decimals
_UNIT = rf"(?i:{PRICE_MARK})(?![a-zA-Z])|[A-Z]{{3}}\b"
_AMOUNT = r"\d{1,3}(?:[., ]\d{3})+(?!\d|[.,]\d)|\d{1,7}(?:[.,]\d\d?)?(?!\d)"
_CHARGE = re.compile(rf"(?<![\d.,])({_AMOUNT}) ?({_UNIT})|({_UNIT}) ?({_AMOUNT})|^({_AMOUNT})$")


def hours(tags: Tags) -> str | None:
    text = tags.get("opening_hours")
    return "off" if text and says_shut(text) else text


def address(tags: Tags, country: str | None) -> str | None:
    """The street and the house number, in the order in which that country writes them."""
    street, number = tags.get("addr:street") or tags.get("addr:place"), tags.get("addr:housenumber", "")
    if not street:
        return tags.get("addr:full")
    return " ".join((f"{number} {street}" if country in _NUMBER_FIRST else f"{street} {number}").split())


def website(tags: Tags) -> str | None:
    """Of links that disagree, the one that most other links and mail addresses bear out; else the first."""
    links = [link for key in SITE_KEYS if (link := web_address(tags.get(key, "")))]
    hosts = [*map(host_of, links), *(tags.get(key, "").rpartition("@")[2] for key in ("email", "contact:email"))]
    return max(links, key=lambda link: hosts.count(host_of(link)), default=None)


def marks(tags: Tags, kind: PlaceKind) -> dict[str, object]:
    """For `Place.extra`."""
    found: dict[str, object] = {}
    if re.fullmatch(r"Q\d+", tags.get("wikidata", "")):
        found[WIKIDATA] = tags["wikidata"]
    if is_noted(tags) and (kind == "lodging" or (kind == "restaurant" and not is_branded(tags))):
        found[NOTED] = True
    if kind == "sight" and (tags.get("fee") == "yes" or _is_sometimes_paid(tags)):
        found[HAS_FEE] = True
    return found


def features(tags: Tags, kind: PlaceKind, category: str) -> dict[str, bool]:
    """An answer such as wheelchair=limited stays unknown."""
    known = {"wheelchair": _ANSWERS.get(tags.get("wheelchair", ""))}
    if kind == "lodging":
        known |= _facilities(tags)
    elif kind == "restaurant":
        known |= _diets(tags)
    elif kind == "sight":
        known |= {"indoor": _is_indoors(tags, category), "stairs": _has_stairs(tags, category)}
    return {feature: answer for feature, answer in known.items() if answer is not None}


def _facilities(tags: Tags) -> dict[str, bool | None]:
    known = {
        "pets": _ANSWERS.get(tags.get("pets") or tags.get("pets_allowed") or tags.get("dog", "")),
        "smoking": _SMOKING.get(tags.get("smoking", "")),
    }
    for facility, keys in _FACILITIES.items():
        known[facility] = next((tags[key] != "no" for key in keys if key in tags), None)
    if tags.get("internet_access") in ("wired", "terminal"):
        known["wifi"] = None
    return known


def _diets(tags: Tags) -> dict[str, bool | None]:
    cuisines = tags.get("cuisine", "").lower()
    known = {diet: _ANSWERS.get(tags.get(f"diet:{diet}", ""), diet in cuisines or None) for diet in _DIETS}
    if known["vegan"]:
        known["vegetarian"] = True
    elif known["vegetarian"] is False:
        known["vegan"] = False
    return known


def _is_indoors(tags: Tags, category: str) -> bool | None:
    if tags.get("indoor") in ("yes", "no"):
        return tags["indoor"] == "yes"
    if category in _OUTDOORS or "open_air" in (tags.get("museum"), tags.get("theatre:type")):
        return False
    if category in _INDOORS or (category == "market" and ("building" in tags or "shop" in tags)):
        return True
    return False if category in _OUTDOORS_UNLESS_BUILT and "building" not in tags else None


def _has_stairs(tags: Tags, category: str) -> bool | None:
    """Whether seeing it takes steps or a climb."""
    if tags.get("wheelchair") in ("yes", "designated") or tags.get("elevator") == "yes":
        return False
    if tags.get("highway") == "steps" or tags.get("natural") == "peak" or tags.get("step_count", "0") != "0":
        return True
    is_low = metres_high(tags) < _LIFT_NEEDED_METRES
    is_built_as_one = category == "tower" and "tower" in f"{tags.get('man_made')} {tags.get('building')}"
    is_lookout = tags.get("tower:type") == "observation" or is_built_as_one
    return True if (is_lookout and is_low) or tags.get("wheelchair") == "no" else None


def _is_sometimes_paid(tags: Tags) -> bool:
    return tags.get("fee:conditional", "no").split("@")[0].strip() != "no" or "charge:conditional" in tags


def entry_price(tags: Tags, local: str | None) -> Price | None:
    """The first of several tariffs, as the adult's usually is. That, or one with conditions, is an estimate."""
    if tags.get("fee") == "no" and local and not _is_sometimes_paid(tags):
        return Price(0, local)
    tariffs = []
    for match in _CHARGE.finditer(tags.get("charge") or tags.get("fee", "")):
        amount, unit = match[1] or match[4] or match[5], match[2] or match[3] or ""
        if currency := currency_meant(unit, local) if unit else local:
            tariffs.append(Price(_cents(amount, currency), currency))
    paid = [tariff for tariff in tariffs if tariff.cents] or tariffs
    is_rough = len(tariffs) > 1 or "fee:conditional" in tags or "charge:conditional" in tags
    return replace(paid[0], estimated=is_rough) if tariffs else None


def _cents(amount: str, currency: str) -> int:
    if currency not in _THOUSANDTHS or not re.fullmatch(r"\d+[.,]\d{3}", amount):
        amount = re.sub(r"[., ](?=\d{3})", "", amount)
    return to_cents(amount.replace(",", "."))
