"""A guide's judgement, on small made-up maps."""

import datetime as dt
import re
from dataclasses import replace
from itertools import count
from math import cos, sin

import pytest

from support.maps import LISBON, node, write_map
from support.trips import names
from support.worlds import city, place, write_pack
from triflow_graph import plan
from triflow_graph.domain.estimates import default_estimates
from triflow_graph.domain.hours import open_windows
from triflow_graph.domain.marks import IN_GUIDE, RANKED
from triflow_graph.domain.places import City, Place
from triflow_graph.solver.attractions import same_attractions
from triflow_graph.tools.importers.osm import import_osm
from triflow_graph.tools.pack import open_pack

_articles = count(20_000)
_LANGUAGES = ("ar", "bg", "cs", "da", "el", "fa", "he", "hi", "hu", "ja", "ko", "nl", "pl", "ru", "th", "uk")
BED = node("Corner Hotel", tourism="hotel")
TABLES = [node(f"Table {n}", north_km=n / 50, amenity="restaurant") for n in range(8)]


def famous(name, north_km, **tags):
    names = {f"name__{language}": f"{name} in {language}" for language in _LANGUAGES}
    return node(name, north_km=north_km, wikidata=f"Q{next(_articles)}", wikipedia=f"en:{name}", **names, **tags)


def filler(name, north_km, at=LISBON):
    return node(name, at, north_km, place="square", wikidata=f"Q{next(_articles)}000", wikipedia=f"pt:{name}")


@pytest.fixture
def trip(tmp_path):
    def planned(*elements, **request):
        pack = tmp_path / "city.pack"
        import_osm(write_map(tmp_path / "map.json", [node("Lisboa", place="city"), *elements]), pack)
        result = plan({"destinations": ["Lisboa"], "start": "2027-05-04", "days": 2, **request}, data=pack)
        assert result.ok, result.message
        return result

    return planned


def test_a_famous_sight_is_worth_a_ride_past_the_squares_next_door(trip):
    squares = [filler(f"Square {letter}", n / 10) for n, letter in enumerate("ABCDEFGHIJKL")]
    result = trip(BED, *TABLES, *squares, famous("Great Statue", 7, tourism="attraction", historic="monument"))
    visits = {item.name: item for item in result.itinerary.items("visit")}
    assert "worth the ride" in visits["Great Statue"].why


def test_each_day_keeps_to_one_part_of_town(trip):
    kinds = ({"tourism": "museum"}, {"historic": "castle"}, {"leisure": "park"})
    sights = [
        famous(f"{side} {'ABC'[n]}{n}", sign * (6 + n / 2), **kind)
        for side, sign in (("North", 1), ("South", -1))
        for n, kind in enumerate(kinds)
    ]
    tables = [node(f"Inn {km}", north_km=km, amenity="restaurant") for km in (-6.2, -6.4, 6.2, 6.4)]
    days = trip(BED, *tables, *sights).itinerary.days
    assert sorted([item.name[:5] for item in day.of_kind("visit")] for day in days) == [["North"] * 3, ["South"] * 3]


@pytest.mark.parametrize(("must_see", "visited"), [([], "Valiant Museum"), (["HMS Valiant"], "HMS Valiant")])
def test_one_attraction_is_visited_once(trip, must_see, visited):
    ship = node("HMS Valiant", north_km=0.55, tourism="attraction", historic="ship", wikidata="Q5", wikipedia="en:V")
    assert names(
        trip(BED, *TABLES, famous("Valiant Museum", 0.5, tourism="museum"), ship, must_see=must_see), "visit"
    ) == [visited]


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Harbour Light", "Harbour Light Museum", True),
        ("Abbey of Kings", "Palace of Kings", False),
        ("Museum of Lisboa", "Lisboa Walls", False),
    ],
)
def test_neighbours_are_one_attraction_only_if_one_is_named_after_the_other(first, second, same):
    pair = [
        Place(name=name, kind="sight", city="Lisboa", lat=38.7 + n / 1000, lon=-9)
        for n, name in enumerate((first, second))
    ]
    assert bool(list(same_attractions(pair))) == same


def test_lengths_and_fees_fit_the_place(trip):
    tower = famous("Sky Needle", 0.3, tourism="attraction", building="office", height="330")
    small = node("Button Museum", north_km=0.6, tourism="museum", wikidata="Q90000000")
    result = trip(
        BED, *TABLES, tower, small, famous("Grand Gallery", 0.9, tourism="museum"), must_see=["Button Museum"]
    )
    facts = {one.name: ((one.end - one.start).seconds // 60, one.cost) for one in result.itinerary.items("visit")}
    assert facts["Sky Needle"][0] >= 60 and facts["Sky Needle"][1] >= 15
    assert facts["Button Museum"][0] <= 60 and facts["Grand Gallery"][0] >= 120
    assert facts["Button Museum"][1] < facts["Grand Gallery"][1]


def test_estimates_follow_the_country_unless_the_user_gave_the_figure():
    hotel, usual = Place(name="Inn", kind="lodging", city="", category="hotel"), default_estimates()
    own = usual.model_copy(update={"lodging": usual.lodging | {"hotel": 99}})
    assert [usual.place_price(hotel, "EUR", country).cents for country in ("PT", "DE", "IE")] == [8600, 11500, 15000]
    assert own.place_price(hotel, "EUR", "IE").cents == 9900


def eatery(name, north_km=0.1, **tags):
    return node(name, north_km=north_km, **{"amenity": "restaurant", **tags})


def test_a_meal_is_estimated_by_the_class_of_the_place(tmp_path):
    door = {"addr__street": "Rua Alta", "addr__housenumber": "7"}
    elements = [
        node("Lisboa", place="city"),
        node("Old Palace Hotel", north_km=2, tourism="hotel", wikidata="Q77", **door),
        eatery("Palm Court", 2.02, amenity="cafe", **door),
        eatery("Next Door", 2.02, amenity="cafe", **door | {"addr__housenumber": "9"}),
        eatery("Slurp", cuisine="noodle"),
        eatery("Nino's Pizzeria", wikidata="Q78"),
        eatery("Plain", cuisine="italian"),
        eatery("Ox", cuisine="steak_house"),
    ]
    import_osm(write_map(tmp_path / "map.json", elements), tmp_path / "p")
    tables = open_pack(tmp_path / "p").places("Lisboa", "restaurant")
    euros = {one.name: default_estimates().place_price(one, "EUR").cents / 100 for one in tables}
    assert euros == {"Palm Court": 42, "Next Door": 13, "Slurp": 14, "Nino's Pizzeria": 14, "Plain": 24, "Ox": 42}


@pytest.mark.parametrize(
    ("wanted", "eaten"), [({}, "Table"), ({"budget": 145}, "Stall"), ({"hotel_class": "economy"}, "Stall")]
)
def test_only_a_tight_budget_eats_cheaply(trip, wanted, eaten):
    dishes = ("pizza", "noodle", "kebab", "falafel")
    stalls = [eatery(f"Stall {n}", n / 50, cuisine=dish) for n, dish in enumerate(dishes)]
    tables = [eatery(f"Table {n}", n / 50, cuisine=one) for n, one in enumerate(("thai", "greek", "indian", "french"))]
    inn = node("Inn", tourism="hotel", stars="2")
    result = trip(inn, *stalls, *tables, famous("Great Statue", 0.3, historic="monument"), **wanted)
    assert {name[:5] for name in names(result, "meal")} == {eaten}


@pytest.mark.parametrize(("hotels", "euros"), [(1, 86), (100, 104), (400, 147)])
def test_a_bed_costs_more_in_a_much_visited_city(trip, hotels, euros):
    beds = [node(f"Hotel {n}", north_km=n / 200, tourism="hotel") for n in range(hotels)]
    assert [stay.cost for stay in trip(*beds, *TABLES).itinerary.items("stay")] == [euros]


@pytest.mark.parametrize(("people", "euros"), [(1, 22.5), (3, 67.5)])
def test_a_hostel_is_estimated_by_the_bed(trip, people, euros):
    result = trip(node("Bunks", tourism="hostel"), *TABLES, people=people)
    assert [stay.cost for stay in result.itinerary.items("stay")] == [euros]


@pytest.mark.parametrize(("must_see", "count"), [([], 1), (["Iron Bridge", "Stone Bridge"], 2)])
def test_a_short_stay_has_one_bridge(trip, must_see, count):
    known = {"man_made": "bridge", "tourism": "attraction", "name__fr": "Pont", "name__de": "Brücke"}
    bridges = [
        node(f"{name} Bridge", north_km=km, wikidata=f"Q{500_000 + km}", wikipedia=f"en:{name}", **known)
        for name, km in (("Iron", 0), ("Stone", 1))
    ]
    assert len(names(trip(BED, *TABLES, *bridges, days=1, must_see=must_see), "visit")) == count


def test_a_table_with_no_merit_is_told_by_its_price_and_the_walk_there(trip):
    result = trip(BED, *TABLES, famous("Great Statue", 0.5, historic="monument"), days=1)
    reason = next(iter(result.itinerary.items("meal"))).why
    assert re.fullmatch(r"Likely mid-priced for Lisboa; \d+ min on foot from the stop before", reason)


def test_dinner_is_local_food_and_neither_an_ice_nor_a_chain(trip):
    late = {"opening_hours": "10:00-23:00", "website": "https://table.example"}
    ices = node("Ices", amenity="cafe", cuisine="coffee_shop;ice_cream", **late)
    chain = node("Burger Barn", amenity="restaurant", cuisine="burger", brand="Burger Barn", **late)
    local = node("Tasca", north_km=0.2, amenity="restaurant", cuisine="portuguese", **late)
    foreign = node("Curry House", north_km=0.1, amenity="restaurant", cuisine="indian", **late)
    meals = trip(BED, ices, chain, local, foreign, filler("Square", 0.15), days=1, cuisines=["coffee"]).itinerary.items(
        "meal"
    )
    assert [(meal.meal, meal.name) for meal in meals] == [("lunch", "Ices"), ("dinner", "Tasca")]


@pytest.mark.parametrize(
    ("wanted", "bed"),
    [({"budget": 2000}, "Three"), ({}, "Three"), ({"hotel_class": "luxury"}, "Five"), ({"budget": 170}, "One")],
)
def test_the_bed_is_mid_range_unless_the_request_or_the_budget_says_otherwise(trip, wanted, bed):
    beds = [node(name, north_km=0.05, tourism="hotel", stars=stars) for name, stars in (("One", "1"), ("Three", "3"))]
    grand = famous("Five", 0, tourism="hotel", stars="5", website="https://five.example", phone="1")
    assert names(trip(*beds, grand, *TABLES, filler("Square", 0.1), **wanted), "stay") == [bed]


def test_the_best_rated_bed_is_not_taken_if_it_is_a_luxury_one():
    bed = next(plan("Brindlemoor 3-5 August 2027, two adults and a baby").itinerary.items("stay"))
    assert (bed.name, bed.cost) in [("Brindlemoor Station Inn", 92), ("Brindlemoor Loft Apartments", 115)]


def test_a_budget_that_rests_on_estimates_keeps_a_margin_but_is_not_refused_for_one(trip):
    museums = [
        node(f"House of {name}", north_km=n / 10, tourism="museum", wikidata=f"Q{n + 1}000000")
        for n, name in enumerate(("Ink", "Tin", "Wax", "Oak", "Fur", "Tea"))
    ]
    everything = trip(BED, *TABLES, *museums).itinerary
    assert trip(BED, *TABLES, *museums, budget=everything.total).itinerary.total <= everything.total * 95 / 100
    least = everything.total - everything.cost_by_kind()["visit"]
    assert trip(BED, *TABLES, *museums, budget=least).itinerary.total == least


def test_what_is_passed_on_the_way_is_a_note_on_the_walk(trip):
    theatre = node("Old Theatre", north_km=0.5, amenity="theatre", wikidata="Q9", wikipedia="en:Old Theatre")
    result = trip(BED, *TABLES, theatre, famous("Grand Gallery", 1, tourism="museum"), days=1)
    assert "Old Theatre" not in names(result, "visit")
    assert [one.why for one in result.itinerary.items("transfer") if one.why] == ["Passes Old Theatre"]


@pytest.mark.parametrize(("power", "is_cut"), [(1, True), (5, False)])
def test_a_plan_says_when_its_data_is_a_piece_of_a_city_or_is_old(trip, power, is_cut):
    """With a high power, the tables thin out from the centre in every direction."""
    steps = [(n / 6) ** power / 100 for n in range(-6, 7)]
    spots = [
        (LISBON[0] + up, LISBON[1] + right) for up in steps for right in steps if is_cut or up**2 + right**2 <= 1e-4
    ]
    tables = [node(f"Table {n}", at, amenity="restaurant") for n, at in enumerate(spots)]
    notes = " ".join(trip(BED, *tables, start="2027-05-04" if is_cut else "2030-05-04", days=1).confirm)
    assert ("only part of Lisboa, about 1.7 by 2.2 km" in notes) == is_cut
    assert ("old, from November 2026" in notes) != is_cut


@pytest.mark.parametrize(
    ("hours", "windows"), [("Mo-Fr 09:00-17:00; SH off", None), ("Sa 09:00-17:00; SH off", ()), ("24/7; SH off", None)]
)
def test_hours_that_hang_on_school_holidays_are_unknown(hours, windows):
    assert open_windows(hours, dt.date(2027, 5, 4), City(name="Lisboa")) == windows


def test_a_plan_says_when_its_map_lacks_whole_sorts_of_place(trip):
    ring = [(LISBON[0] + n * sin(n) / 1e4, LISBON[1] + n * cos(n) / 1e4) for n in range(500)]
    tables = [node(f"Table {n}", at, amenity="restaurant") for n, at in enumerate(ring)]
    sights = [node("Green", leisure="park"), *(node(f"Hall {n}", tourism="museum") for n in range(2))]
    assert "it has no cafés and hardly any parks" in " ".join(trip(*tables, *sights, days=1).confirm)
    more = [node("Bica", amenity="cafe"), node("Galão", amenity="cafe"), node("Lawn", leisure="park")]
    assert "it has" not in " ".join(trip(*tables, *sights, *more, days=1).confirm)


@pytest.mark.parametrize(
    ("hours", "shown"),
    [
        ("11:00-02:00", "11:00-02:00"),
        ("24/7", "00:00-24:00"),
        ("Mo 11:00-03:00; Tu 11:00-15:00,18:00-23:00", "11:00-15:00, 18:00-23:00"),
        ("Tu 11:00-24:00; We 00:00-24:00", "11:00-24:00"),
    ],
)
def test_a_stop_shows_the_hours_of_its_own_day(trip, hours, shown):
    meals = trip(node("Tasca", amenity="restaurant", opening_hours=hours), days=1).itinerary.items("meal")
    assert [meal.hours for meal in meals] == [shown]


@pytest.mark.parametrize(("ages", "adult_meals"), [([2], 2), ([7], 2.5), ([14], 3), ([], 3)])
def test_a_child_s_estimated_meal_follows_its_age(trip, ages, adult_meals):
    family = {"people": 3, "children": 1, "child_ages": ages, "meal_price": {"low": 15}}
    assert {meal.cost for meal in trip(*TABLES, days=1, **family).itinerary.items("meal")} == {18 * adult_meals}


@pytest.mark.parametrize(
    ("name", "category", "same"), [("Iron District", "neighbourhood", True), ("Iron Gate", "square", False)]
)
def test_a_district_that_is_named_after_a_building_is_seen_with_it(name, category, same):
    rows = (("Iron Building", "building"), (name, category))
    pair = [
        Place(name=name, category=category, kind="sight", city="Lisboa", lat=38.7 + n / 1000, lon=-9)
        for n, (name, category) in enumerate(rows)
    ]
    assert bool(list(same_attractions(pair))) == same


def test_a_lesser_theatre_or_church_does_not_fill_a_gap(trip):
    linked = {"wikidata": "Q900000", "wikipedia": "pt:Old"}
    fronts = [node("Old Theatre", amenity="theatre", **linked), node("Old Chapel", amenity="place_of_worship")]
    result = trip(BED, *TABLES, *fronts, famous("Grand Gallery", 0.1, tourism="museum"), days=1)
    assert names(result, "visit") == ["Grand Gallery"]


def test_dinner_is_not_at_a_cafe_whatever_its_cuisine(trip):
    cafe = node("Bica", amenity="cafe", cuisine="portuguese", opening_hours="08:00-24:00")
    meals = trip(cafe, node("Plain", north_km=0.9, amenity="restaurant"), days=1).itinerary.items("meal")
    assert [(meal.meal, meal.name) for meal in meals] == [("lunch", "Bica"), ("dinner", "Plain")]


def test_a_small_museum_of_modest_fame_is_left_to_those_who_care_for_its_subject(trip):
    door = {"tourism": "museum", "museum": "railway", "wikidata": "Q5400000", "wikipedia": "pt:Sinais"}
    signals = node("Signal Museum", north_km=0.3, name__de="Signalmuseum", name__fr="Musée du signal", **door)
    city = (BED, *TABLES, signals, famous("Old Castle", 0.5, historic="castle"), famous("Green", 1, leisure="park"))
    assert "Signal Museum" not in names(trip(*city, days=1), "visit")
    assert "Signal Museum" in names(trip(*city, days=1, interests=["railway"]), "visit")


def test_a_station_that_is_known_abroad_is_a_sight_and_an_office_block_is_not(trip):
    station, offices = famous("Rossio", 0.3, building="train_station"), famous("Bank Tower", 0.7, building="office")
    visits = trip(BED, *TABLES, station, offices).itinerary.items("visit")
    assert [visit.name for visit in visits if "main sights" in visit.why] == ["Rossio"]


@pytest.mark.parametrize(
    ("asked", "is_told"), [("Estrela Market", True), ("Estrela Market Zoo", False), ("Estrela", False)]
)
def test_a_must_see_that_only_lends_its_name_to_a_place_is_told(trip, asked, is_told):
    result = trip(BED, *TABLES, node("Estrela Market Zoo", north_km=0.4, tourism="zoo"), must_see=[asked])
    assert any("taken to be Estrela Market Zoo" in line for line in result.confirm) == is_told


def test_a_museum_that_has_moved_and_the_sights_of_one_island_are_each_one_attraction():
    def sight(name, north, **more):
        return Place(name=name, kind="sight", city="Lisboa", lat=38.7 + north, lon=-9, category="museum", **more)

    sights = [
        sight("Royal Motor Car Collection", 0),
        sight("Royal Vintage Motor Car Collection", 0.01),
        sight("Fort", 0.1, extra={"by_boat": "one"}),
        sight("Prison", 0.108, extra={"by_boat": "one"}),
        sight("Abbey", 0.116, extra={"by_boat": "another"}),
    ]
    assert list(same_attractions(sights)) == [(0, 1), (2, 3)]


def known(name, north_km, **tags):
    """Well known, though no wonder."""
    return node(name, north_km=north_km, wikidata=f"Q{next(_articles)}0", wikipedia=f"en:{name}", **tags)


@pytest.mark.parametrize(("days", "is_visited"), [(1, False), (4, True)])
def test_a_short_stay_keeps_to_the_heart_of_town(trip, days, is_visited):
    kinds = ({"historic": "monument"}, {"leisure": "park"}, {"amenity": "place_of_worship"}, {"place": "square"})
    near = [known(f"Near {'ABCDEFGH'[n]}{n}", n / 10, tourism="attraction", **kinds[n % 4]) for n in range(8)]
    far = known("Far Castle", 4, tourism="attraction", historic="castle")
    assert ("Far Castle" in names(trip(BED, *TABLES, *near, far, days=days), "visit")) == is_visited


@pytest.mark.parametrize(("start", "is_visited"), [("2027-07-06", True), ("2027-01-12", False)])
def test_a_beach_is_for_the_summer(trip, start, is_visited):
    beach = node("Long Sands", north_km=0.5, natural="beach", wikidata="Q2000000", wikipedia="en:Long Sands")
    result = trip(BED, *TABLES, famous("Grand Gallery", 0.9, tourism="museum"), beach, start=start, days=1)
    assert ("Long Sands" in names(result, "visit")) == is_visited


def test_coffee_is_not_taken_at_a_restaurant_that_only_serves_breakfast(trip):
    diner = node("Egg House", amenity="restaurant", cuisine="american;breakfast")
    result = trip(BED, *TABLES, diner, days=1, rules=[{"kind": "extra", "what": "coffee"}])
    assert "coffee" not in [item.meal for item in result.itinerary.items("meal")]


def test_the_boat_to_an_island_is_taken_by_early_afternoon(tmp_path):
    def sight(name, km, **fields):
        extra = {RANKED: True, **fields.pop("extra", {})}
        return place("sight", name, "Alder", 0, lat=50 + km / 111, lon=8, prominence=0.97, extra=extra, **fields)

    forts = [sight(f"Fort {letter}", n / 2, hours="09:00-19:00", visit_minutes=90) for n, letter in enumerate("AB")]
    isle = sight("Prison Isle Cruises", 3, hours="09:00-19:00", category="excursion", visit_minutes=150)
    tables = [place("restaurant", f"Table {n}", "Alder", 10, lat=50 + n / 111, lon=8) for n in range(4)]
    pack = write_pack(tmp_path / "pack", [city("Alder", lat=50, lon=8)], [*forts, isle, *tables], ())
    result = plan({"destinations": ["Alder"], "start": "2027-06-08", "days": 1}, data=pack)
    (boat,) = (visit for visit in result.itinerary.items("visit") if visit.name == isle.name)
    assert boat.start.time() <= dt.time(13)
    assert any(line.startswith("A ticket and a departure time for Prison Isle") for line in result.confirm)


def test_young_children_are_spared_a_second_palace(trip):
    palaces = [famous(f"Palace {letter}", n, historic="palace", tourism="attraction") for n, letter in enumerate("ABC")]
    parks = [famous(f"Green {letter}", n + 0.5, leisure="park") for n, letter in enumerate("UVW")]
    result = trip(BED, *TABLES, *palaces, *parks, days=1, people=3, children=1, child_ages=[6])
    assert sum(name.startswith("Palace") for name in names(result, "visit")) == 1


def test_a_wish_for_temples_is_met_by_the_famous_one(trip):
    great = famous("Great Hall", 2, amenity="place_of_worship", religion="buddhist", tourism="attraction")
    small = node("Lane Chapel", north_km=0.1, amenity="place_of_worship", building="temple")
    result = trip(BED, *TABLES, great, small, days=1, interests=["temples"])
    assert names(result, "visit") == ["Great Hall"]
    assert any("famous places of worship often charge" in line for line in result.confirm)


def test_a_limit_on_food_is_met_near_the_sights(trip):
    dear = [
        node(f"Grill {n}", north_km=n / 500, amenity="restaurant", cuisine="portuguese", website="a.pt")
        for n in range(700)
    ]
    far = [node(f"Stall {n}", north_km=6 + n / 500, amenity="fast_food") for n in range(90)]
    dishes = ("noodle", "pizza", "kebab", "burger")
    near = [
        node(f"Corner {dish}", north_km=n / 50, amenity="restaurant", cuisine=dish) for n, dish in enumerate(dishes)
    ]
    limit = {"kind": "spend", "on": "food", "most": 25, "per": "day"}
    result = trip(BED, *dear, *far, *near, famous("Abbey", 0.2, tourism="attraction"), rules=[limit])
    assert {name.split()[0] for name in names(result, "meal")} == {"Corner"}


def test_coffee_in_a_large_city_is_had_near_the_sights(trip):
    tables = [node(f"Grill {n}", north_km=n / 500, amenity="restaurant", cuisine="portuguese") for n in range(1200)]
    far = [node(f"Kiosk {n}", north_km=6 + n / 500, amenity="cafe", website="a.pt") for n in range(200)]
    near = node("Corner Beans", north_km=0.25, amenity="cafe")
    coffee = {"kind": "extra", "what": "coffee"}
    result = trip(*tables, *far, near, famous("Abbey", 0.2, tourism="attraction"), days=1, rules=[coffee])
    assert "Corner Beans" in names(result, "meal")


@pytest.mark.parametrize(
    ("interest", "visited"), [("thermal baths", "Royal Waters"), ("dinosaurs", "Museum of Natural History")]
)
def test_an_interest_leads_to_the_kind_of_place_that_has_it(trip, interest, visited):
    places = (
        node("Royal Waters", amenity="public_bath"),
        node("Museum of Natural History", north_km=1, tourism="museum"),
    )
    result = trip(*TABLES, *places, famous("Abbey", 0.2, tourism="attraction"), days=1, interests=[interest])
    assert visited in names(result, "visit") and not result.unmet


def test_no_filler_is_a_stepping_stone_between_two_sights(trip):
    ends = famous("Abbey", 0, tourism="attraction"), famous("Fort", 1.4, historic="castle")
    statues = [node(f"Statue {letter}", north_km=0.5 + n / 3, tourism="artwork") for n, letter in enumerate("AB")]
    assert set(names(trip(*TABLES, *ends, *statues, days=1), "visit")) == {"Abbey", "Fort"}


def test_a_treasury_can_be_asked_for_in_english(trip):
    church = famous(
        "Sé", 0, amenity="place_of_worship", building="cathedral", tourism="attraction", name__en="Old Cathedral"
    )
    treasury = node("Tesouro", north_km=0.05, tourism="museum")
    result = trip(*TABLES, church, treasury, days=1, must_see=["cathedral treasury"])
    assert "Tesouro" in names(result, "visit") and not result.unmet


def test_a_pier_that_a_guide_dwells_on_is_more_than_a_glance():
    pier = Place(name="Long Pier", kind="sight", city="Alder", category="square", prominence=0.7, dataset="osm:Alder")
    lengths = [default_estimates().visit_length(replace(pier, extra=extra)) for extra in ({}, {IN_GUIDE: True})]
    assert lengths == [25, 45]
