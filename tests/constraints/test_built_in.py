"""Each rule at its boundary, with the fewest facts, message included."""

import datetime as dt
from decimal import Decimal

import pytest

from support.worlds import city, leg, place
from triflow_graph import Request
from triflow_graph.constraints.registry import check_all, constraints_for
from triflow_graph.domain.itinerary import Day, Item, Itinerary
from triflow_graph.domain.policy import REALISTIC, TRAVELPLANNER
from triflow_graph.domain.trip import Trip
from triflow_graph.domain.world import World

MONDAY = dt.date(2027, 3, 1)
CITIES = [city("Home"), city("Ash", region="Woods"), city("Birch", region="Woods"), city("Coast", region="Shore")]
PLACES = [
    place(
        "lodging", "Inn", "Ash", 50, min_nights=2, room_type="private", hotel_class="midscale", features={"pets": False}
    ),
    place("lodging", "Dorm", "Ash", 20, room_type="shared", features={"pets": True}),
    place("lodging", "Barn", "Ash", 20),
    place("restaurant", "Wok", "Ash", 20, tags=("Thai",), features={"vegetarian": True}),
    place("restaurant", "Chop", "Ash", 30, tags=("steak_house",)),
    place("restaurant", "Diner", "Birch", 10),
    place(
        "sight", "Museum", "Ash", 5, category="museum", hours="Tu-Su 10:00-18:00", last_entry_minutes=60, lat=50, lon=6
    ),
    place("sight", "Tower", "Ash", 0, hours="24/7", lat=50.1, lon=6, features={"wheelchair": False}),
    place("sight", "Cave", "Ash", 0),
]
LEGS = [
    leg("Out", "Home", "Ash", 9, 10, mode="flight", weekdays=0b1),
    leg("Back", "Ash", "Home", 18, 19, mode="flight"),
    leg("Road", "Ash", "Home", mode="drive", minutes=540),
    leg("Long road", "Ash", "Home", mode="drive", minutes=541),
    leg("To Coast", "Home", "Coast", 9, 10),
    leg("From Coast", "Coast", "Home", 18, 19),
]
ROWS = {row.id: row for row in (*PLACES, *LEGS)}
KINDS = {"lodging": "stay", "restaurant": "meal", "sight": "visit"}


def item(words, date):
    """Reads a name, or a name and times as in `Museum @10:00-11:00`."""
    name, _, times = words.partition(" @")
    start, end = (
        (dt.datetime.combine(date, dt.time.fromisoformat(t)) for t in times.split("-")) if times else (None, None)
    )
    row = ROWS.get(name)
    if row is None:
        return Item(kind="visit", name=name)
    common = {"name": name, "source": name, "start": start, "end": end, "cost": Decimal(row.price.cents) / 100}
    if row in LEGS:
        return Item(kind="leg", mode=row.mode, origin=row.origin, destination=row.destination, **common)
    return Item(kind=KINDS[row.kind], city=row.city, meal="lunch" if row.kind == "restaurant" else None, **common)


def verdict(rule, days, /, policy=REALISTIC, **asked):
    request = Request(**{"destinations": ["Ash"], "start": MONDAY, "days": len(days), **asked})
    trip = Trip(request, policy, World.of(CITIES, PLACES, LEGS))
    dates = [request.start + dt.timedelta(days=n) for n in range(len(days))]
    itinerary = Itinerary.of(
        (Day(date=d, items=[item(w, d) for w in day]) for d, day in zip(dates, days, strict=True)), "EUR"
    )
    return next(check for check in check_all(itinerary, trip, constraints_for(trip)) if check.rule == rule)


FROM_HOME = {"origin": "Home"}
TUESDAY = {"start": MONDAY + dt.timedelta(days=1)}
IN_WOODS = {"origin": "Home", "destinations": [], "region": "Woods", "city_count": 1}
CASES = [
    ("budget", [["Wok", "Museum"]], {"budget": 25}, "pass", "25.00 of 25.00 EUR"),
    ("budget", [["Wok", "Museum"]], {"budget": "24.99"}, "fail", "0.01 EUR over"),
    ("within_sandbox", [["Museum"]], {}, "pass", "in the data"),
    ("within_sandbox", [["Sky Canyon"]], {}, "fail", "Sky Canyon is not in the data"),
    ("within_sandbox", [["Out"]], TUESDAY, "fail", "Out does not run on Tuesday 2 March"),
    ("within_sandbox", [["Out @09:30-10:30"]], {}, "fail", "does not leave at 09:30"),
    ("within_current_city", [["Out", "Wok"]], FROM_HOME, "pass", "where the party is"),
    (
        "within_current_city",
        [["Out", "Diner"]],
        FROM_HOME,
        "fail",
        "Diner is in Birch, but on day 1 the party is in Ash",
    ),
    ("within_current_city", [["Out", "Back", "Wok @20:00-21:00"]], FROM_HOME, "fail", "the party is in Home"),
    ("city_route", [["Out"], ["Back"]], IN_WOODS, "pass", "Home → Ash → Home"),
    ("city_route", [["Out"], []], FROM_HOME, "fail", "does not return to Home"),
    ("city_route", [["To Coast"], ["From Coast"]], IN_WOODS, "fail", "Coast is not in Woods"),
    ("city_route", [["Out"], ["From Coast"]], FROM_HOME, "fail", "leaves Coast, but the party is in Ash"),
    ("city_route", [["Out", "Back"], ["Out", "Back"]], FROM_HOME, "fail", "Ash is visited twice"),
    ("complete_information", [["Out"], ["Back"]], FROM_HOME, "fail", "night 1 has no lodging"),
    ("complete_information", [["Wok"]], {"days": 2}, "fail", "1 days, not 2"),
    ("complete_information", [["Wok"]], {}, "fail", "day 1 has no dinner"),
    ("complete_information", [["Wok"]], {"diets": ["vegetarian"]}, "unverified", "nowhere for dinner on day 1"),
    ("complete_information", [["Wok"]], {"policy": TRAVELPLANNER}, "fail", "0 of the 1 sights"),
    ("complete_information", [["Out", "Dorm"], ["Back"]], {"policy": TRAVELPLANNER, **FROM_HOME}, "pass", "every day"),
    ("diverse_restaurants", [["Wok"], ["Chop"]], {}, "pass", "no restaurant is repeated"),
    ("diverse_restaurants", [["Wok"], ["Wok"]], {}, "fail", "Wok is repeated"),
    ("diverse_attractions", [["Cave"], ["Cave"]], {}, "fail", "Cave is repeated"),
    ("non_conflicting_transport", [["Out"], ["Back"]], FROM_HOME, "pass", "no car"),
    ("non_conflicting_transport", [["Out"], ["Road"]], FROM_HOME, "fail", "driving is mixed with flight"),
    ("minimum_nights", [["Inn"], ["Inn"], []], {}, "pass", "long enough"),
    ("minimum_nights", [["Inn"], ["Dorm"], ["Inn"], []], {}, "fail", "Inn asks for 2 nights, and the plan has 1"),
    ("room_rule", [["Dorm"], []], {"house_rules": ["pets"]}, "pass", "open to pets"),
    ("room_rule", [["Inn"], []], {"house_rules": ["pets"]}, "fail", "Inn is not open to pets"),
    ("room_rule", [["Barn"], []], {"house_rules": ["pets"]}, "unverified", "Barn"),
    ("room_type", [["Inn"], []], {"room_type": "not_shared"}, "pass", "unshared"),
    ("room_type", [["Dorm"], []], {"room_type": "not_shared"}, "fail", "Dorm is not an unshared room"),
    ("hotel_class", [["Inn"], []], {"hotel_class": "luxury"}, "fail", "Inn is not luxury"),
    ("cuisine", [["Wok"]], {"cuisines": ["thai"]}, "pass", "thai food"),
    ("cuisine", [["Chop"]], {"cuisines": ["Thai"]}, "fail", "Thai food is not in the plan"),
    ("cuisine", [["Chop"]], {"cuisines": ["Peruvian"]}, "unverified", "Peruvian food is not in the data"),
    ("transportation", [["Road"]], {"banned_modes": ["flight"]}, "pass", "allowed"),
    ("transportation", [["Out"]], {"banned_modes": ["flight"]}, "fail", "goes by flight"),
    ("meal_price", [["Wok"]], {"meal_price": {"low": 20, "high": 20}}, "pass", "within"),
    ("meal_price", [["Wok"]], {"meal_price": {"low": 21}}, "fail", "20.00 EUR a head"),
    ("diet", [["Chop"]], {"diets": ["vegetarian"]}, "fail", "Chop is not fit for a vegetarian diet"),
    ("wheelchair", [["Tower"]], {"wheelchair": True}, "fail", "Tower is not wheelchair accessible"),
    ("avoid", [["Museum"]], {"avoid": ["museums"]}, "fail", "avoid museums"),
    ("avoid", [["Museum"]], {"avoid": ["crowds"]}, "unverified", "nothing in the data is known as crowds"),
    ("must_see", [["Tower"]], {"must_see": ["the tower", "Cave"]}, "fail", "unmet: Cave is not in the plan"),
    ("opening_hours", [["Museum @17:00-18:00"]], TUESDAY, "pass", "open"),
    ("opening_hours", [["Museum @17:05-17:55"]], TUESDAY, "fail", "last entry 60 minutes"),
    ("opening_hours", [["Museum @16:30-18:01"]], TUESDAY, "fail", "open 10:00-18:00"),
    ("opening_hours", [["Museum"]], {}, "fail", "Museum is closed on Monday 1 March"),
    ("opening_hours", [["Cave @10:00-11:00"]], {}, "unverified", "the hours of Cave are not known"),
    ("timing", [["Tower @09:00-10:00", "Museum @10:24-11:00"]], {}, "pass", "time for every hop"),
    ("timing", [["Tower @09:00-10:00", "Museum @10:23-11:00"]], {}, "fail", "needs at least 24 minutes"),
    ("timing", [["Out @09:00-10:00", "Wok @09:59-11:00"]], {}, "fail", "Wok starts before Out ends"),
    ("driving_limit", [["Road"]], {}, "pass", "9 hours"),
    ("driving_limit", [["Long road"]], {}, "fail", "over the limit of 9"),
    ("traveller_hours", [["Cave @10:00-11:00"]], {"not_before": "10:00"}, "pass", "keeps"),
    ("traveller_hours", [["Cave @09:59-11:00"]], {"not_before": "10:00"}, "fail", "starts before 10:00"),
    (
        "traveller_hours",
        [["Out @09:00-10:00"]],
        {"leave_window": {"earliest": "12:00"}, **FROM_HOME},
        "fail",
        "outside",
    ),
]


@pytest.mark.parametrize(("rule", "days", "asked", "expected", "words"), CASES)
def test_rule(rule, days, asked, expected, words):
    check = verdict(rule, days, **asked)
    assert (check.verdict, words in check.message) == (expected, True), check.message
    assert (check.amount > 0) == (expected == "fail")
