"""A trip that has begun is planned again from where the party is."""

import datetime as dt
from itertools import pairwise

import pytest

from support.command import triflow
from triflow_graph import InputError, Result, check, plan, revise

TRIP = "3 days in Alderby from Birchley from 3 May 2027, two of us, 1200 euros. "
TRIP += "We booked dinner at Thai Oven on Tuesday at 8."
TUESDAY = dt.date(2027, 5, 4)


def at(time, day=4):
    return dt.datetime.fromisoformat(f"2027-05-0{day}T{time}")


def clock(moment):
    return moment.replace(tzinfo=None)


def ahead(result, now, *kinds):
    return [item for item in result.itinerary.items(*kinds) if clock(item.start) >= now]


def today(result, now, *kinds):
    return [item for item in ahead(result, now, *kinds) if item.start.date() == now.date()]


@pytest.fixture(scope="module")
def saved(towns):
    return plan(TRIP, data=towns)


@pytest.fixture(scope="module")
def tell(towns, saved):
    return lambda text, now=None, to=saved: revise(to, text, data=towns, now=now)


@pytest.mark.parametrize("now", [at("08:30", 3), at("12:10", 3), at("02:00"), at("14:00"), at("22:30"), at("16:00", 5)])
@pytest.mark.parametrize("text", ["we are at Fern Park and running late", "it has started to rain", "we're vegan now"])
def test_the_past_stays_and_the_result_can_be_saved_and_checked(tell, saved, towns, now, text):
    result = Result.model_validate_json(tell(text, now).model_dump_json())
    items = list(result.itinerary.items())
    assert result.ok and result.request.progress.now == now
    over = [item for item in saved.itinerary.items("leg", "stay", "meal", "visit") if clock(item.end) <= now]
    assert all(item in items for item in over)
    assert all(one.end <= following.start for one, following in pairwise(items))
    assert [item.start.hour for item in result.itinerary.items("meal") if item.pinned] == [20]
    checked = check(result, data=towns)
    assert checked.ok and checked.itinerary.total == result.itinerary.total


def test_the_rest_starts_from_there_and_then_with_lunch(tell, saved):
    result = tell("It's 15:30 on Tuesday, we're at Fern Park and haven't had lunch. Replan the rest of today.")
    way, first = ahead(result, at("15:30"))[:2]
    assert (way.origin, first.meal, result.unhandled) == ("Alderby Fern Park", "lunch", ())
    assert [item.meal for item in result.itinerary.days[1].of_kind("meal")] == ["lunch", "dinner"]
    assert result.itinerary.days[::2] == saved.itinerary.days[::2]


@pytest.mark.parametrize("text", ["can we make dinner 9pm", "move dinner to 21:00", "dinner at 9"])
def test_a_meal_with_no_day_is_todays_and_not_the_booking_of_another(tell, text):
    result = tell(text, at("16:00", 3))
    dinners = [item for item in result.itinerary.items("meal") if item.meal == "dinner"]
    assert [f"{item.start:%d %H:%M}" for item in dinners[:2]] == ["03 21:00", "04 20:00"]


@pytest.mark.parametrize(
    "text", ["tram broke down, we'll be 25 mins late", "we missed the metro and are going to be 25 minutes late"]
)
def test_news_of_a_ride_is_a_delay_and_no_rule_for_getting_around(tell, saved, text):
    result = tell(text, at("10:00"))
    assert result.request.rules == saved.request.rules
    assert result.request.progress.free_from >= at("10:25")


def test_rain_leaves_only_indoor_sights_for_today_until_it_stops(tell, saved):
    def outdoors(result, now):
        return [item for item in today(result, now, "visit") if item.name.endswith(("Park", "Tower", "Zoo", "Garden"))]

    wet = tell("it's pouring", at("10:00"))
    assert outdoors(saved, at("10:00")) and not outdoors(wet, at("10:00"))
    assert wet.itinerary.days[2] == saved.itinerary.days[2]
    assert not [rule for rule in tell("the rain has stopped", at("12:00"), wet).request.rules if rule.kind == "indoors"]


def test_what_was_planned_after_a_place_where_the_party_still_is_did_not_happen(tell, saved):
    first = saved.itinerary.days[1].of_kind("visit")[0]
    result = tell(f"we're still at {first.name}", at("15:30"))
    assert [item.name for item in result.request.progress.items_on(TUESDAY) if item.kind == "visit"] == [first.name]


def test_a_delay_puts_off_the_next_stop_but_not_the_train_home(tell, saved):
    assert clock(ahead(tell("running 90 minutes late", at("10:00")), at("10:00"))[0].start) >= at("11:30")
    assert list(tell("3 hours behind", at("17:00", 5)).itinerary.items("leg")) == list(saved.itinerary.items("leg"))


def test_after_a_missed_train_the_next_is_taken_and_after_the_last_there_is_a_no(tell):
    assert next(tell("we missed the train", at("08:10", 3)).itinerary.items("leg")).start.hour == 19
    stranded = tell("we missed the train", at("19:10", 5))
    assert not stranded.ok and "at 19:00 is missed" in stranded.message


def test_a_missed_sight_goes_to_another_day(tell, saved):
    sight = saved.itinerary.days[1].of_kind("visit")[0].name
    result = tell(f"move {sight} to tomorrow", at("15:00"))
    assert [item.start.day for item in result.itinerary.items("visit") if item.name == sight] == [5]


def test_a_table_that_has_gone_by_is_dropped_with_a_word(tell):
    result = tell("we're at Fern Park and haven't had dinner", at("20:30"))
    assert result.ok and "too late for dinner at Thai Oven" in " ".join(result.assumptions)


@pytest.mark.parametrize("text", ["at most 2 km walking", "I am in a wheelchair", "at 5pm today we have a call"])
def test_other_words_that_open_with_at_or_in_name_no_place(tell, text):
    request = tell(text, at("08:00")).request
    assert request.progress.position.name == "Alderby Grand Hotel" and (request.wheelchair or len(request.rules) == 2)


def test_choices_are_found_for_tonight(tell):
    offered = tell("other options for dinner tonight", at("15:00", 3)).alternatives
    assert [one.change.count("Monday 3 May") for one in offered] == [1, 1, 1]


def test_a_saving_is_made_on_what_is_left(tell, saved):
    now = at("15:00")
    result = tell("make it 60 cheaper", now)
    assert result.ok and result.itinerary.total <= saved.itinerary.total - 60
    assert result.itinerary.days[0] == saved.itinerary.days[0]


def test_a_later_change_keeps_the_same_past_and_undo_forgets_it(tell, saved):
    tired = tell("we're exhausted", at("14:40"))
    assert not today(tired, at("14:40"), "visit")
    again = tell("another hotel, and my sister is joining us", to=tired)
    assert again.ok and again.request.progress == tired.request.progress
    assert again.itinerary.days[0] == saved.itinerary.days[0]
    assert tell("undo", to=tired).request.progress is None


def test_a_check_fails_a_stop_that_is_put_before_the_present(tell, towns):
    result = tell("we're at Fern Park", at("14:00")).model_dump(mode="json")
    result["request"]["progress"]["free_from"] = "2027-05-04T23:00"
    assert "under_way" in [one.rule for one in check(result, data=towns).checks if one.verdict == "fail"]


@pytest.mark.parametrize(
    ("text", "now", "question"),
    [
        ("it has started to rain", None, "What day and time is it now?"),
        ("we're running late", at("10:00", 9), "The trip ended on Wednesday 5 May"),
        ("we're running late", at("10:00", 1), "has not begun"),
        ("a week later", at("10:00"), "its past days cannot change"),
    ],
)
def test_what_cannot_be_placed_in_time_is_asked_about(tell, text, now, question):
    assert question in tell(text, now).questions[0]


def test_the_time_may_come_as_an_answer_or_with_a_zone_and_must_be_one(tell):
    assert tell("haven't had lunch\nTuesday, 2pm").request.progress.now == at("14:00")
    assert tell("what now?", "2027-05-04T12:00Z").request.progress.now == at("14:00")
    with pytest.raises(InputError, match="now"):
        tell("we're late", "teatime")


def test_the_command_takes_the_time(saved, towns, tmp_path):
    saved.save(file := tmp_path / "trip.json")
    done = triflow("revise", file, "running late", "--now", "2027-05-04T14:00", "--data", towns, "-o", file)
    assert "Under way: 14:00 on Tuesday 4 May" in done.out
    assert Result.load(file).request.progress.now == at("14:00")
