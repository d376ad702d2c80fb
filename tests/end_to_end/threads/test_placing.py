"""Changes in ordinary words that are about one spot or one day, and must not spread to the rest of the trip."""

import datetime as dt

import pytest

from support.towns import TRIP, write_towns
from support.worlds import place
from triflow_graph import plan, revise
from triflow_graph.domain.places import Dataset
from triflow_graph.export.understood import understood
from triflow_graph.tools.pack.writer import edit_pack

MONDAY, TUESDAY, WEDNESDAY = range(3)


@pytest.fixture(scope="module")
def saved(towns):
    return plan(TRIP, data=towns)


@pytest.fixture(scope="module")
def say(towns, saved):
    def say(text, to=saved, **options):
        result = revise(to, text, data=towns, **options)
        assert (result.ok, result.unhandled) == (True, ()), result.message
        return result

    return say


def sights(result, day):
    return [item.name for item in result.itinerary.days[day].of_kind("visit")]


def meal(result, day, which):
    return next((item for item in result.itinerary.days[day].of_kind("meal") if item.meal == which), None)


def unplanned(saved):
    held = {item.name for item in saved.itinerary.items()}
    return next(name for kind in ("Fern", "Oak", "Elm", "Mill") if (name := f"Alderby {kind} Park") not in held)


@pytest.mark.parametrize("text", ["Can {} be on Monday rather than Tuesday?", "{} on Monday, not Tuesday"])
def test_a_move_takes_the_new_day_and_adds_nothing(say, saved, text):
    *others, moved = sights(saved, TUESDAY)
    result = say(text.format(moved))
    assert moved in sights(result, MONDAY) and sights(result, TUESDAY) == others


def test_a_meal_takes_the_new_time_and_not_the_old(say):
    assert meal(say("Dinner on Tuesday at 8pm rather than 6:30"), TUESDAY, "dinner").start.time() == dt.time(20)


def test_later_dinners_are_all_of_them(say, saved):
    result = say("later dinners please")
    assert all(meal(result, day, "dinner").start > meal(saved, day, "dinner").start for day in range(3))


@pytest.mark.parametrize("text", ["put {} first thing on Tuesday morning", "start Tuesday with {}"])
def test_first_is_first(say, saved, text):
    name = sights(saved, TUESDAY)[-1]
    assert sights(say(text.format(name)), TUESDAY)[0] == name


def test_to_end_a_day_with_a_sight_does_not_end_the_trip(say, saved):
    name = sights(saved, MONDAY)[0]
    result = say(f"end Monday with {name}")
    assert (result.request.days, sights(result, MONDAY)[-1]) == (3, name)


def test_an_earlier_start_moves_the_first_stop(say):
    assert say("Tuesday should start at 9").itinerary.days[TUESDAY].of_kind("visit")[0].start.time() == dt.time(9)


@pytest.mark.parametrize(
    "text",
    [
        "Instead of {old} let's see {new}",
        "Not keen on {old}, give us {new} instead",
        "{old} isn't really our thing, could we do {new} instead?",
        "{new}, not {old}",
        "not {old}, {new}",
        "lose {old} and put {new} there",
    ],
)
def test_one_for_another_is_a_single_swap(say, saved, text):
    old, new = sights(saved, TUESDAY)[0], unplanned(saved)
    result = say(text.format(old=old, new=new))
    assert set(sights(result, TUESDAY)) == set(sights(saved, TUESDAY)) - {old} | {new}
    assert [sights(result, day) for day in (MONDAY, WEDNESDAY)] == [sights(saved, day) for day in (MONDAY, WEDNESDAY)]


@pytest.mark.parametrize(
    ("text", "day", "which"),
    [("Greek for lunch on the last day", WEDNESDAY, "lunch"), ("Greek on Tuesday night", TUESDAY, "dinner")],
)
def test_a_kind_of_food_is_for_the_meal_that_is_named(say, text, day, which):
    result = say(text)
    assert "Greek" in meal(result, day, which).name and not result.request.cuisines


def test_a_full_restaurant_is_no_booking(say, saved):
    name = meal(saved, TUESDAY, "dinner").name
    assert meal(say(f"{name} is fully booked on Tuesday"), TUESDAY, "dinner").name != name


@pytest.mark.parametrize("text", ["We don't need lunch on Tuesday", "we'll have a picnic for lunch on Tuesday"])
def test_a_meal_of_ones_own_has_no_restaurant_until_a_table_is_booked(say, text):
    result = say(text)
    assert meal(result, TUESDAY, "lunch") is None
    booked = say("we booked lunch at Greek Pan on Tuesday at 12:30", to=result)
    assert [rule.kind for rule in booked.request.rules] == ["table"]


@pytest.mark.parametrize(
    "text", ["We want a lie-in on Tuesday, nothing before 11", "Tuesday we're jetlagged, so keep it light"]
)
def test_what_is_said_of_one_day_leaves_the_others(say, saved, text):
    result = say(text)
    for day in (MONDAY, WEDNESDAY):
        assert result.itinerary.days[day].of_kind("visit") == saved.itinerary.days[day].of_kind("visit")
    assert result.itinerary.days[TUESDAY].of_kind("visit") != saved.itinerary.days[TUESDAY].of_kind("visit")


@pytest.mark.parametrize("text", ["Tuesday looks thin, add one more thing", "add a park on Tuesday"])
def test_one_more_is_one_that_the_plan_lacks(say, saved, text):
    held = {item.name for item in saved.itinerary.items()}
    assert len(set(sights(say(text), TUESDAY)) - held) == 1


def test_a_kind_is_kept_off_one_day(say, saved):
    day = next(day for day in range(3) if any("Museum" in name for name in sights(saved, day)))
    result = say(f"no museums on day {day + 1}")
    assert not any("Museum" in name for name in sights(result, day)) and not result.request.avoid


def test_a_stop_can_go_with_nothing_in_its_place(say, saved):
    *others, gone = sights(saved, TUESDAY)
    assert sights(say(f"Drop {gone} and don't replace it"), TUESDAY) == others
    assert gone in say(f"{gone} can go").request.avoid


def test_the_last_day_can_be_cancelled_but_not_one_in_the_middle(say, saved, towns):
    assert say("cancel Wednesday").request.days == 2
    assert "keep Tuesday free" in revise(saved, "cancel Tuesday", data=towns).message


def test_a_dear_hotel_is_no_change_to_the_budget(say, saved):
    result = say("The hotel's too expensive, find something cheaper")
    assert result.request.budget == saved.request.budget and result.itinerary.total < saved.itinerary.total


def test_a_sight_is_known_by_the_english_for_its_name():
    saved = plan("One day in Helsinki on 4 May 2027. Ateneum and Suomen Pankin rahamuseo are musts")
    assert "Kasarmitori" in revise(saved, "why not Kasarmi Square?").message


@pytest.mark.parametrize("text", ["skip {}", "{} is closed!"])
def test_on_the_trip_the_stop_that_has_just_begun_can_be_given_up(say, saved, text):
    stop = saved.itinerary.days[TUESDAY].of_kind("visit")[0]
    result = say(text.format(stop.name), now=stop.start + dt.timedelta(minutes=5))
    assert stop.name not in sights(result, TUESDAY)


@pytest.mark.parametrize("text", ["push dinner to 8 tonight", "can we make dinner 8pm"])
def test_on_the_trip_dinner_is_todays(say, saved, text):
    result = say(text, now="2027-05-04T16:00")
    assert meal(result, TUESDAY, "dinner").start.time() == dt.time(20)
    assert meal(result, WEDNESDAY, "dinner") == meal(saved, WEDNESDAY, "dinner")


def test_on_the_trip_a_stop_can_last_longer_or_end_early(say, saved):
    stop = saved.itinerary.days[TUESDAY].of_kind("visit")[0]
    now = stop.start + dt.timedelta(minutes=20)
    longer, shorter = say("we want to stay here another hour", now=now), say(f"we finished {stop.name} early", now=now)
    assert longer.request.progress.free_from == stop.end.replace(tzinfo=None) + dt.timedelta(hours=1)
    assert shorter.itinerary.days[TUESDAY].of_kind("visit")[0].end == now


@pytest.fixture(scope="module")
def lent_names(tmp_path_factory):
    """A town whose sights bear the names of a cuisine, and of a park that the data lacks."""
    pack = write_towns(tmp_path_factory.mktemp("lent") / "towns.pack")
    with edit_pack(pack) as writer:
        writer.begin_dataset(Dataset(id="more", attribution="Made up for a test"))
        facts = {"dataset": "more", "prominence": 0.01, "lat": 50.0, "lon": 6.0}
        writer.add_places(place("sight", name, "Alderby", 0, **facts) for name in ("Greek Arch", "Abbey Park Carousel"))
    return pack, plan(f"{TRIP}. We must see the Clock Museum.", data=pack)


@pytest.mark.parametrize(
    "text", ["Monday has too many museums, could we do Abbey Park instead of the clock one?", "add Abbey Park"]
)
def test_a_park_that_the_data_lacks_is_not_what_is_named_after_it(lent_names, text):
    pack, saved = lent_names
    result = revise(saved, text, data=pack)
    assert result.status == "needs_input" and 'no "Abbey Park", only Abbey Park Carousel' in result.message
    assert ("the place of Alderby Clock Museum" in result.message) == ("instead" in text)


def test_being_tired_of_a_food_changes_only_the_meals_that_are_named(lent_names):
    pack, saved = lent_names
    text = "I'm tired of Italian food, can we have Greek on Monday night and Indian for dinner on Tuesday"
    result = revise(saved, text, data=pack)
    assert "Greek" in meal(result, MONDAY, "dinner").name and "Indian" in meal(result, TUESDAY, "dinner").name
    assert (result.unhandled, result.request.avoid_cuisines) == ((), ())
    assert sum(change.kind == "replaced" for change in result.changes) == 2
    assert "dinner at a Greek place on Monday 3 May; dinner at an Indian place" in " ".join(understood(result))


@pytest.mark.parametrize("text", ["add a playground or museum each afternoon", "every afternoon we want a museum"])
def test_a_kind_of_sight_for_each_day_is_a_different_one_or_is_said_to_be_left_out(say, saved, text):
    result = say(text)
    visits = [rule for rule in result.request.rules if rule.kind == "visit"]
    left_out = [note for note in result.assumptions if "is added on" in note]
    assert len({rule.place.label for rule in visits}) == len({rule.date for rule in visits}) == len(visits) > 1
    assert len(visits) + len(left_out) == saved.request.days
    assert {rule.part for rule in visits} == {"afternoon"} and result.request.must_see == saved.request.must_see


def test_one_or_the_other_does_not_add_both(say, saved):
    result = say("add the zoo or an aquarium")
    assert [rule.words("") for rule in result.request.rules] == ["at least one of zoo or aquarium"]
    assert result.request.must_see == saved.request.must_see


@pytest.mark.parametrize(
    "text",
    ["we want the train home, not a flight", "take the train back instead of flying", "we don't want to fly home"],
)
def test_a_flight_that_is_refused_for_the_way_home_is_not_banned(say, text):
    request = say(text).request
    (rule,) = request.rules
    assert (rule.journey, request.modes, request.banned_modes) == ("return", (), ())
    assert "train" in rule.modes and "flight" not in rule.modes


def test_a_new_way_home_leaves_the_way_out_as_it_was_asked_for(towns):
    result = revise(plan(f"{TRIP}. By coach.", data=towns), "take the train home", data=towns)
    assert {rule.journey: rule.modes for rule in result.request.rules} == {"outbound": ("coach",), "return": ("train",)}
