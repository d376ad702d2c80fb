"""Days that a person would take as they are: long visits, meals round journeys, small children, and what is said."""

import pytest

from support.trips import FRIDAY, SATURDAY, legs, named, trip, verdict, when
from support.worlds import city, leg, place, write_pack
from triflow_graph import check, plan, revise
from triflow_graph.domain.money import Rate
from triflow_graph.domain.result import Result

A, HOME = "Alderby", "Home"
MONDAY = "2027-05-24"


def spot(number):
    return {"lat": 50 + number % 5 * 0.001, "lon": 6 + number % 7 * 0.001}


def sight(name, number=0, euros=5, **fields):
    usual = {"hours": "Mo-Su 09:00-21:00", "visit_minutes": 80, "prominence": 0.7, **spot(number)}
    return place("sight", name, A, euros, **usual | fields)


def alderby(tmp_path, *more, sights=14, hours="Mo-Su 09:00-21:00", ways=(), inn=None):
    rows = [sight(f"Sight {number}", number, hours=hours) for number in range(sights)]
    rows += [place("restaurant", f"Table {number}", A, 10, hours="24/7", **spot(number)) for number in range(10)]
    rows += [place("lodging", "Inn", A, 50, **inn or spot(3)), *more]
    return write_pack(tmp_path / "pack", [city(A, lat=50, lon=6), city(HOME, lat=52, lon=6)], rows, ways)


def trains(arrives, leaves):
    return [leg("Out", HOME, A, arrives - 2, arrives), leg("Back", A, HOME, leaves, leaves + 2)]


def meals(day):
    return {item.meal: f"{item.start:%H:%M}" for item in day.of_kind("meal")}


def said(sentences, words):
    return any(words in sentence for sentence in sentences)


@pytest.fixture
def funland(tmp_path):
    park = sight("Funland", category="theme_park", visit_minutes=360, prominence=0.95)
    return alderby(tmp_path, park, ways=trains(11, 16))


@pytest.mark.parametrize("minutes", [None, 420])
def test_a_day_at_a_theme_park_starts_in_the_morning_of_a_whole_day_with_lunch_there(funland, minutes):
    result = trip({"kind": "visit", "place": "Funland", "minutes": minutes}, data=funland, origin=HOME, days=3)
    day = result.itinerary.days[1]
    assert [visit.name for visit in day.of_kind("visit")] == ["Funland"] and list(meals(day)) == ["dinner"]
    assert when(named(result, "Funland")) < f"{SATURDAY} 10:00"
    assert said(result.confirm, "Lunch on day 2 is had during the visit to Funland")
    assert verdict(check(result, data=funland), "complete_information") == "pass"
    assert revise(result, "a budget of 5000 euros", data=funland).itinerary == result.itinerary


def test_a_lunch_at_a_theme_park_needs_no_room_in_the_budget(tmp_path):
    pack = alderby(tmp_path, sight("Funland", visit_minutes=420))
    assert trip(data=pack, days=1, must_see=["Funland"], budget=15).itinerary.total == 15


def test_meals_move_to_fit_a_late_arrival_and_an_evening_train(tmp_path):
    first, last = trip(data=alderby(tmp_path, ways=trains(13.5, 19.5)), origin=HOME).itinerary.days
    assert "14:00" < meals(first)["lunch"] <= "15:00" and meals(first)["dinner"] >= "18:30"
    assert "17:00" <= meals(last)["dinner"] < "18:00" and "12:00" <= meals(last)["lunch"] <= "14:00"


def test_the_travellers_own_meal_hours_do_not_move_for_a_train(tmp_path):
    late = {"kind": "meal_hours", "meal": "dinner", "earliest": "18:30", "latest": "21:00"}
    result = trip(late, data=alderby(tmp_path, ways=trains(9, 19.5)), origin=HOME)
    assert result.ok and "dinner" not in meals(result.itinerary.days[-1])


def test_bags_are_left_even_if_their_fare_costs_a_sight(tmp_path):
    pack = alderby(tmp_path, ways=trains(9, 21), inn={"lat": 50.04, "lon": 6})
    budget = trip(data=pack, origin=HOME).itinerary.total - 15
    result = trip(data=pack, origin=HOME, budget=budget)
    assert result.itinerary.total <= budget and result.itinerary.days[0].items[1].why == "to leave the bags"


def test_a_lesser_sight_is_not_given_an_afternoon_just_to_fill_it(tmp_path):
    pack = alderby(tmp_path, sight("Mall", visit_minutes=180, prominence=0.72))
    result = trip(data=pack, pace="relaxed")
    assert "Mall" not in [visit.name for visit in result.itinerary.items("visit")]
    assert said(result.assumptions, "to keep to the pace")
    assert named(trip(data=pack, must_see=["Mall"]), "Mall")


@pytest.mark.parametrize(
    ("tags", "is_dinner"), [(("coffee", "咖啡店"), False), (("tea house",), False), (("pizza",), True)]
)
def test_a_cafe_is_a_dinner_only_if_it_is_known_for_a_meal(tmp_path, tags, is_dinner):
    cafe = place(
        "restaurant", "Cafe", A, 10, category="cafe", tags=tags, rating=5, hours="Mo-Su 17:00-23:00", **spot(1)
    )
    assert ("Cafe" in [meal.name for meal in trip(data=alderby(tmp_path, cafe)).itinerary.items("meal")]) == is_dinner


def test_hours_with_no_weekdays_are_unverified_and_a_must_see_keeps_off_monday(tmp_path):
    palace = sight("Palace", hours="08:30-17:00")
    pack = alderby(tmp_path, palace, sights=30, hours="09:00-18:00")
    result = trip(data=pack, start=MONDAY, must_see=["Palace"])
    assert verdict(result, "closing_days") == "unverified" and named(result, "Palace").start.weekday() == 1
    only_monday = trip(data=pack, start=MONDAY, days=1, must_see=["Palace"])
    (warning,) = (line for line in only_monday.confirm if "no closing days" in line)
    assert "Palace" in warning.partition("shut on Mondays")[2]


def test_hours_that_name_weekdays_are_believed(tmp_path):
    result = trip(data=alderby(tmp_path, sights=30))
    assert "closing_days" not in [one.rule for one in result.checks]


@pytest.mark.parametrize(("time", "nights"), [("04:00", 2), ("00:30", 2), ("05:30", 1), ("07:00", 1)])
def test_an_arrival_in_the_small_hours_has_a_bed(towns, time, nights):
    result = trip(data=towns, arrival={"time": time, "mode": "flight"})
    stays = list(result.itinerary.items("stay"))
    assert result.status == "planned" and len(stays) == nights and when(stays[0]).startswith(FRIDAY)
    assert said(result.assumptions, "a room for the night of Thursday 20 May") == (nights == 2)
    assert said(result.confirm, "no bed is planned") == (time == "05:30")


def test_that_bed_goes_when_the_arrival_moves_to_the_day(towns):
    early = trip(data=towns, arrival={"time": "04:00", "mode": "flight"})
    assert revise(early, "we land at 02:00", data=towns).request.dates == early.request.dates
    assert revise(early, "we land at 10:00", data=towns).request.dates == early.request.dates[1:]


def test_a_budget_too_tight_for_that_bed_is_told_what_it_would_add(tmp_path):
    result = trip(data=alderby(tmp_path), arrival={"time": "04:00", "mode": "flight"}, budget=120)
    assert said(result.confirm, "book Inn from the night before, for about 50.00 EUR more")


@pytest.mark.parametrize(("arrives", "is_said"), [(29.5, True), (28, False), (25, False)])
def test_a_night_train_that_replaces_the_bed_says_so(tmp_path, arrives, is_said):
    pack = alderby(tmp_path, ways=[leg("Night", HOME, A, 22, arrives), leg("Back", A, HOME, 18, 20)])
    assert said(trip(data=pack, origin=HOME, days=3).confirm, "no bed is planned") == is_said


def test_a_budget_with_nothing_over_for_fares_sees_the_sights_on_foot(tmp_path):
    free = [sight(f"Free {number}", euros=0, lat=50.02, lon=6 + number / 1000) for number in range(4)]
    inn = place("lodging", "Inn", A, 50, lat=50, lon=6)
    pack = write_pack(tmp_path / "pack", [city(A, lat=50, lon=6)], [*free, inn])
    result = trip(data=pack, budget=50)
    assert len(list(result.itinerary.items("visit"))) == 4 and said(result.assumptions, "take the place of rides")
    assert list(trip(data=pack, budget=40).alternatives[0].itinerary.items("visit"))


@pytest.mark.parametrize(("budget", "taken"), [(None, "Express"), (105, "Stopping")])
def test_a_slow_train_is_taken_only_where_the_money_calls_for_it(tmp_path, budget, taken):
    slow = leg("Stopping", HOME, A, 7, 11, euros=5, minutes=240)
    ways = [slow, leg("Express", HOME, A, 12, 13, euros=60, minutes=60)]
    result = trip(data=alderby(tmp_path, ways=ways), origin=HOME, one_way=True, budget=budget)
    assert [one.source for one in result.itinerary.items("leg")] == [taken]


def test_parks_are_not_planned_after_dark():
    result = trip(start="2027-12-03", days=4, people=3, children=1, child_ages=[4])
    parks = [item for item in result.itinerary.items("visit") if "puisto" in item.name or "puutarha" in item.name]
    assert parks and max(f"{item.end:%H:%M}" for item in parks) <= "15:45"


def test_a_toddler_has_lunch_before_the_nap():
    nap = {"kind": "event", "title": "Nap", "start": "13:00", "end": "14:30", "at_lodging": True}
    result = trip(nap, days=3, people=3, children=1, child_ages=[2])
    assert all("11:00" <= meals(day)["lunch"] < "12:00" for day in result.itinerary.days)


@pytest.mark.parametrize(("pace", "sights"), [(None, 6), ("relaxed", 3)])
def test_a_day_of_short_visits_has_more_of_them_unless_the_pace_was_asked_for(tmp_path, pace, sights):
    pack = alderby(tmp_path, *(sight(f"Square {n}", n, visit_minutes=35) for n in range(20)), sights=0)
    result = trip(data=pack, people=3, children=1, child_ages=[6], not_after="20:00", pace=pace)
    assert [len(day.of_kind("visit")) for day in result.itinerary.days] == [sights, sights]


@pytest.mark.parametrize("need", [{"rules": [{"kind": "no_stairs"}]}, {"wheelchair": True}])
def test_a_cathedral_not_known_to_be_step_free_is_seen_with_a_warning(need):
    result = trip(**need)
    assert "access is unverified" in named(result, "tuomiokirkko").why
    assert any("not known to be" in one.message for one in result.checks)


def test_a_day_trip_that_the_timetable_rules_out_is_told_the_times(tmp_path):
    result = trip(data=alderby(tmp_path, ways=trains(17, 11)), origin=HOME, days=1)
    assert "The first way there arrives at 17:00, and the last way back leaves at 11:00." in result.message


ROAD_TRIP = {"origin": "Elmsgate", "destinations": ["Dovewick"], "days": 5, "banned_modes": ["flight"]}


def test_a_road_trip_with_no_limit_of_its_own_is_broken_to_keep_to_the_policys():
    there = [("Elmsgate", "Brindlemoor"), ("Brindlemoor", "Dovewick")]
    assert legs(trip(**ROAD_TRIP)) == [*there, *(pair[::-1] for pair in reversed(there))]


def test_a_road_that_no_stop_can_break_is_named_with_the_limit_that_would_do():
    result = trip({"kind": "drive_limit", "hours": 4}, **ROAD_TRIP)
    assert result.status == "infeasible" and "from Elmsgate to Brindlemoor takes 8 h 17" in result.message
    assert "at most 4 hours' driving a day" in result.conflict
    assert result.alternatives[0].change == "Drive for up to 9 hours a day, with nights on the way"
    assert plan(result.alternatives[0].request).ok


PESOS = f"Two days in {A} from 4 May 2027, budget 9000 ₱"


def test_a_budget_with_no_rate_gets_a_plan_that_says_so(towns):
    refusal = plan(PESOS, data=towns)
    assert refusal.status == "missing_data" and "--assume" in refusal.message
    result = plan(PESOS, data=towns, assume=True)
    assert (result.status, result.itinerary.currency, verdict(result, "budget")) == ("planned", "EUR", "unverified")
    assert said(result.confirm, "9,000.00 PHP") and said(result.confirm, "--rate EUR/PHP=RATE")
    saved = Result.model_validate_json(result.model_dump_json())
    assert verdict(revise(saved, "one more day", data=towns), "budget") == "unverified"
    assert verdict(revise(saved, "a budget of 900 euros", data=towns), "budget") == "pass"
    rated = plan(PESOS, data=towns, rates=[Rate(base="EUR", quote="PHP", rate=40, date="2027-05-01")])
    assert rated.itinerary.currency == "PHP" and rated.itinerary.total <= 9000


def test_a_program_that_gives_a_request_is_still_refused_unless_it_lets_the_planner_assume(towns):
    request = {"destinations": [A], "start": FRIDAY, "days": 2, "budget": 9000, "currency": "PHP"}
    assert plan(request, data=towns).status == "missing_data"
    assert verdict(plan(request, data=towns, assume=True), "budget") == "unverified"
    capped = request | {"rules": [{"kind": "spend", "on": "food", "most": 3000}]}
    assert plan(capped, data=towns, assume=True).status == "missing_data"
