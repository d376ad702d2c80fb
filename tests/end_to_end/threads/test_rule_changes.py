"""Rules and shapes are added, changed and dropped in plain words."""

import datetime as dt

import pytest

from support.damage import SEEDS, damaged
from support.towns import TOWNS, TRIP
from support.worlds import world_for
from triflow_graph import InputError, plan, revise
from triflow_graph.agents.changes.reader import read_changes
from triflow_graph.agents.interfaces import Situation
from triflow_graph.domain.policy import REALISTIC
from triflow_graph.domain.rules import KINDS, Event, HotelFeatures, OwnBed, Rooms, Spend, Table, Visit, WalkLimit
from triflow_graph.domain.trip import Trip
from triflow_graph.tools.pack import open_pack

MONDAY, TUESDAY, WEDNESDAY = (dt.date(2027, 5, day) for day in (3, 4, 5))
HELD = (
    Event(title="Concert", dates=[TUESDAY], start="19:00", end="21:00", quote="a concert on Tuesday at 7"),
    Event(title="Meetings", dates=[MONDAY, WEDNESDAY], start="09:00", end="11:00"),
    Table(place="Olo", date=MONDAY, time="18:00", booked=True),
    Visit(place="Alderby Castle", date=TUESDAY, part="morning"),
    Spend(on="food", most=200),
    WalkLimit(km=5),
    HotelFeatures(features=("pool", "wifi")),
    OwnBed(place="my sister's"),
)


@pytest.fixture(scope="module")
def saved(towns):
    return plan(TRIP, data=towns)


@pytest.fixture(scope="module")
def read(towns, saved):
    """Reads a change to a trip from Monday 3 to Wednesday 5 May."""
    pack = open_pack(towns)
    world = world_for(saved.request, pack)

    def read(text, **fields):
        request = saved.request.model_copy(update=fields)
        situation = Situation(dt.date(2027, 1, 1), pack.cities, request)
        return read_changes(text, Trip(request, REALISTIC, world), saved.itinerary, situation)

    return read


def said(rules):
    return {rule.words("EUR").replace("\xa0", " ") for rule in rules}


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("we have a table at Olo on Tuesday at 8", "a table at Olo on Tuesday 4 May at 20:00"),
        ("leave Tuesday afternoon free", "Free time from 13:00 to 18:00 on Tuesday 4 May"),
        ("move the castle to the afternoon", "a visit to Alderby Castle in the afternoon"),
        ("Alderby Zoo at 11 on Wednesday", "a visit to Alderby Zoo on Wednesday 5 May at 11:00"),
        ("max 3 km walking", "at most 3 km of walking a day"),
        ("we're staying at my friend's instead", "staying at my friend's"),
        (
            "I have meetings 9-12 on Monday and Tuesday",
            "Meetings from 09:00 to 12:00 on Monday 3 May and Tuesday 4 May",
        ),
        ("one more day, and a concert on Thursday at 7pm", "Concert at 19:00 on Thursday 6 May"),
        ("we have a concert at 7pm\nTuesday", "Concert at 19:00 on Tuesday 4 May"),
        ("the hotel needs a sauna", "lodging with sauna"),
        ("It's going to rain on Tuesday, so indoor things only", "indoor sights only on Tuesday 4 May"),
        ("add a coffee stop each afternoon", "a coffee stop every day"),
        ("add a day trip to Birchley on Tuesday", "a day trip to Birchley on Tuesday 4 May"),
        ("please keep the hotel under 90 a night", "at most 90.00 EUR a night on lodging"),
        ("no taxis", "getting around on foot or by public transport"),
        ("see the castle before the zoo", "Alderby Castle before Alderby Zoo"),
        ("we need two rooms", "2 rooms"),
    ],
)
def test_a_rule_is_added(read, saved, text, rule):
    reading = read(text)
    assert (said(reading.request.rules), reading.unhandled) == ({rule}, ())
    assert (reading.request.start, reading.request.budget) == (MONDAY, saved.request.budget)


@pytest.mark.parametrize(
    ("text", "gone", "new"),
    [
        ("the concert is now at 20:00", 0, "Concert from 20:00 to 22:00 on Tuesday 4 May"),
        ("move the concert to Wednesday", 0, "Concert from 19:00 to 21:00 on Wednesday 5 May"),
        ("the concert has been cancelled", 0, None),
        ("Monday's meeting is cancelled", 1, "Meetings from 09:00 to 11:00 on Wednesday 5 May"),
        ("our table at Olo has moved to 8", 2, "a table at Olo on Monday 3 May at 20:00"),
        ("cancel the table", 2, None),
        ("move the castle to the afternoon", 3, "a visit to Alderby Castle on Tuesday 4 May in the afternoon"),
        ("drop the castle", 3, None),
        ("we can spend 300 on food", 4, "at most 300.00 EUR on food"),
        ("no limit on food", 4, None),
        ("at most 2 km of walking a day", 5, "at most 2 km of walking a day"),
        ("forget the walking limit", 5, None),
        ("we don't need a pool any more", 6, "lodging with wifi"),
        ("we need a hotel after all", 7, None),
    ],
)
def test_a_rule_is_changed_or_dropped(read, text, gone, new):
    reading = read(text, rules=HELD)
    assert said(reading.request.rules) == said(HELD[:gone] + HELD[gone + 1 :]) | ({new} - {None})
    assert (reading.unhandled, reading.request.dates) == ((), [MONDAY, TUESDAY, WEDNESDAY])


def test_an_event_with_no_day_is_asked_about(read):
    assert read("we have a concert at 7pm").questions == ('On which day is "we have a concert at 7pm"?',)


def test_an_event_outside_the_trip_changes_nothing(read):
    assert "falls outside the trip" in read("a concert on Saturday at 7pm").questions[0]


def test_wishes_move_with_the_trip_and_appointments_keep_their_dates(read):
    reading = read("a day later", rules=HELD[:4])
    assert said(reading.request.rules) == {
        "Concert from 19:00 to 21:00 on Tuesday 4 May",
        "Meetings from 09:00 to 11:00 on Wednesday 5 May",
        "a visit to Alderby Castle on Wednesday 5 May in the morning",
    }
    assert "no room for a table at Olo on Monday 3 May" in " ".join(reading.assumptions)


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        ("make it one way", {}, {"one_way": True}),
        ("make it a round trip after all", {"one_way": True}, {"one_way": False}),
        ("we fly home to Birchley instead", {"one_way": True}, {"one_way": False, "ends_in": "Birchley"}),
        ("The total number of people traveling is 8.", {}, {"people": 8}),
    ],
)
def test_the_shape_is_changed(read, text, before, after):
    reading = read(text, **before)
    assert ({name: getattr(reading.request, name) for name in after}, reading.unhandled) == (after, ())


def test_a_cuisine_takes_the_place_of_a_meal_that_is_turned_down(read, saved):
    dinner = next(item for item in saved.itinerary.items("meal") if item.meal == "dinner")
    request = read(f"{dinner.name} is not dinner, give us an Italian restaurant").request
    assert request.avoid == (dinner.name,)
    assert said(request.rules) == {"dinner at Italian on Monday 3 May"}


NAP = Event(title="Nap", start="13:00", end="15:00", at_lodging=True)
MEETING = Event(title="Meeting", dates=[MONDAY], start="10:00", end="11:00")
# For every kind of rule: the words that add one, the words that alter it, a part of the outcome, and those that end it.
LIFE_CYCLES = {
    "any_of": ("either the zoo or the aquarium", "either the zoo or the castle", "castle", "forget the either or"),
    "before": ("the castle before the zoo", "the zoo before the castle", "Zoo before", "any order is fine"),
    "day_trip": ("a day trip to Birchley on Tuesday", "move the day trip to Monday", "Monday", "cancel the day trip"),
    "drive_limit": ("at most 4 hours of driving a day", "raise the limit to 6 hours", "6", "drop the driving limit"),
    "event": ("a meeting on Monday at 10", "push the meeting back an hour", "11:00", "the meeting is off"),
    "extra": ("drinks on Monday night", "move the evening out to Tuesday", "Tuesday", "cancel the drinks"),
    "getting_around": ("taxis everywhere", "everything on foot", "on foot", "public transport is fine"),
    "home_by": ("we must be home by 6pm on Wednesday", "home by 9pm is fine", "21:00", "forget the deadline"),
    "hop_limit": (
        "at most 15 minutes between stops",
        "make it 25 minutes between stops",
        "25",
        "lift the distance cap",
    ),
    "hotel_features": ("the hotel needs a sauna", "the hotel needs wifi", "wifi", "no sauna needed; forget the wifi"),
    "hotel_near": ("a hotel near the castle", "a hotel near the zoo instead", "zoo", "the hotel can be anywhere"),
    "indoors": ("rain is forecast for Monday", "the rain is on Tuesday now", "Tuesday", "Tuesday will be sunny"),
    "meal_hours": (
        "we have dinner at 6pm every day",
        "we have dinner at 8pm every day",
        "20:",
        "forget the dinner time",
    ),
    "journey_mode": ("we come back by train", "we return by coach", "coach", "any way home is fine"),
    "no_stairs": ("no stairs", "no stairs or hills", "stairs", "we can manage stairs"),
    "own_bed": ("we stay at my friend's", "we stay at my aunt's instead", "aunt", "we need a hotel after all"),
    "rooms": ("we need two rooms", "make it 3 rooms", "3", "forget the three rooms"),
    "sight_limit": ("at most 3 sights a day", "at most 2 sights a day", "2", "lift the limit on sights a day"),
    "spend": ("at most 200 on food", "raise the food budget to 300", "300", "lift the cap on food"),
    "step_free": ("we have a pushchair", "we have a pram", "steps", "forget the pram"),
    "table": ("dinner at Thai Pan on Monday at 7", "move dinner at Thai Pan to Tuesday", "Tues", "cancel the table"),
    "thrift": ("make it as cheap as possible", "as cheap as possible, please", "cheap", "it no longer has to be cheap"),
    "visit": ("add the zoo on Tuesday", "the zoo first thing on Monday", "Monday 3 May at 09:", "skip the zoo"),
    "walk_limit": ("max 3 km walking", "raise the walking limit to 6 km", "6", "we can walk as much as needed"),
}


@pytest.mark.parametrize("kind", [kind.model_fields["kind"].default for kind in KINDS])
def test_every_kind_of_rule_is_added_altered_and_ended(read, kind):
    adding, altering, outcome, ending = LIFE_CYCLES[kind]
    added = read(adding).request
    altered = read(altering, **dict(added)).request
    assert [rule.kind for rule in (*added.rules, *altered.rules)] == [kind, kind]
    assert outcome in altered.rules[0].words("EUR")
    assert read(ending, **dict(altered)).request.rules == ()


@pytest.mark.parametrize("kind", LIFE_CYCLES)
def test_a_garbled_change_is_read_asked_about_or_refused(read, kind):
    adding, altering, _, ending = LIFE_CYCLES[kind]
    held = dict(read(adding).request)
    for seed in SEEDS:
        try:
            reading = read(damaged(f"{altering}, and {(adding, ending)[seed % 2]}", seed), **held)
        except InputError as error:
            assert str(error).endswith(".")
        else:
            assert reading.request or reading.questions or reading.unknown_cities


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("no nap Tuesday", {"Nap 13-15 3,5", "Meeting 10-11 3"}),
        ("move Tuesday's nap to 2pm", {"Nap 13-15 3,5", "Nap 14-16 4", "Meeting 10-11 3"}),
        ("push the meeting to 2pm", {"Nap 13-15 4,5", "Meeting 14-15 3"}),
        ("the meeting is an hour earlier", {"Nap 13-15 ", "Meeting 9-10 3"}),
        ("the meeting runs until 1", {"Nap 13-15 ", "Meeting 10-13 3"}),
        ("my meeting's been bumped to 4pm", {"Nap 13-15 ", "Meeting 16-17 3"}),
        ("the meeting was moved, it's at 9 now", {"Nap 13-15 ", "Meeting 9-10 3"}),
        ("I have another meeting on Tuesday 9-10", {"Nap 13-15 ", "Meeting 10-11 3", "Meeting 9-10 4"}),
        ("the Monday meeting isn't happening", {"Nap 13-15 "}),
        ("block out Tuesday morning", {"Nap 13-15 ", "Meeting 10-11 3", "Free time 9-12 4"}),
        ("start later on Tuesday", {"Nap 13-15 ", "Meeting 10-11 3", "Free time 8-11 4"}),
        ("I need Tuesday 4-6pm free", {"Nap 13-15 ", "Meeting 10-11 3", "Free time 16-18 4"}),
    ],
)
def test_one_day_of_a_habit_changes_and_the_others_stay(read, text, rules):
    events = read(text, rules=(NAP, MEETING)).request.rules
    assert {f"{e.title} {e.start.hour}-{e.end.hour} {','.join(str(d.day) for d in e.dates)}" for e in events} == rules


def test_our_table_is_the_one_that_was_booked(read):
    (table,) = read("Olo rang, they've moved our table to 8.30", rules=HELD[2:3]).request.rules
    assert (table.date, table.time) == (MONDAY, dt.time(20, 30))


def test_an_hour_for_reaching_the_end_of_an_open_jaw_binds_the_last_journey():
    first = plan("Leaving Elmsgate 7 June 2027, 2 nights in Amberport, and finishing in Dovewick instead of going home")
    changed = revise(first, "We'd like to get to Dovewick by 6pm")
    assert (changed.request.home_by, changed.request.arrive_by) == (dt.time(18), None)
    assert list(changed.itinerary.items("leg"))[-1].end.time() <= dt.time(18)


@pytest.mark.parametrize(
    "text",
    [
        "grandma is coming too and needs her own room",
        "my mother-in-law is joining us, she'd like a room to herself",
        "we're bringing gran, so one more room",
    ],
)
@pytest.mark.parametrize(("held", "rooms"), [((), 2), ((Rooms(count=2),), 3)])
def test_one_who_joins_gets_one_more_room(read, text, held, rooms):
    request = read(text, people=2, rules=held).request
    assert (request.people, [rule.count for rule in request.rules], request.room_type) == (3, [rooms], None)


@pytest.mark.parametrize("verb", ["set off home", "hit the road", "leave"])
@pytest.mark.parametrize("origin", [None, [*TOWNS][1]])
def test_a_time_to_leave_bounds_only_the_way_home(read, verb, origin):
    request = read(f"we need to {verb} by 4 on Wednesday", origin=origin).request
    assert (request.return_window.latest if origin else request.departure.time) == dt.time(16)
    assert (request.start, request.days, request.rules, request.not_after) == (MONDAY, 3, (), None)


def test_a_late_arrival_keeps_the_dates(read):
    request = read("we won't arrive until the evening on Monday", origin=None).request
    assert (request.start, request.days, request.arrival.time) == (MONDAY, 3, dt.time(19))


def test_a_protest_at_a_restaurant_replaces_it(read, saved):
    dinner = next(item for item in saved.itinerary.items("meal") if item.meal == "dinner")
    text = f"{dinner.name} on our anniversary?! somewhere romantic instead, and no breakfast before 9:30"
    reading = read(text)
    assert (reading.request.avoid, reading.unhandled) == ((dinner.name,), ())
    assert [(rule.meal, rule.earliest) for rule in reading.request.rules] == [("breakfast", dt.time(9, 30))]


def test_the_weekend_after_keeps_the_length(read):
    request = read("could we go the weekend after instead").request
    assert (request.start, request.days) == (MONDAY + dt.timedelta(7), 3)


def test_a_new_month_keeps_clear_of_what_is_ruled_out(read):
    assert read("move it to July, but not the first week").request.window.first == dt.date(2027, 7, 8)


def test_rain_on_a_day_keeps_it_indoors(read):
    (rule,) = read("it's going to rain all Tuesday").request.rules
    assert (rule.kind, rule.dates) == ("indoors", (TUESDAY,))


@pytest.mark.parametrize(("held", "kept"), [("luxury", "luxury"), ("economy", "midscale")])
def test_a_nice_hotel_is_no_reason_to_move_down(read, held, kept):
    assert read("a nice hotel", hotel_class=held).request.hotel_class == kept
