"""Journeys with changes from a user's own table or tool: planned, shown, checked, fixed and revised."""

import csv
import datetime as dt
import io

import pytest
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver

from triflow_graph import Result, build_graph, check, lookup_tools, plan, revise
from triflow_graph.agents.rules import RuleChooser
from triflow_graph.domain.dialogue import Choice
from triflow_graph.domain.policy import REALISTIC
from triflow_graph.tools.importers.csv import import_csv
from triflow_graph.tools.pack import open_pack

HEADER = "kind,name,city,lat,lon,price,currency,from,to,number,depart,arrive,from_stop,to_stop,days"
PLACES = [
    "hotel,Oulu Inn,Oulu,65.01,25.47,90,EUR",
    "hotel,Faro Inn,Faro,37.02,-7.93,80,EUR",
    "sight,Faro Tower,Faro,37.021,-7.93,5,EUR",
]
OUT = ["flight 100 Oulu Vienna XA1 07:00 08:30", "flight 60 Vienna Faro XA2 10:30 13:00"]
BACK = ["flight 70 Faro Vienna XA3 10:00 14:15", "flight 90 Vienna Oulu XA4 17:00 20:30"]
NIGHT_OUT = ["flight 100 Oulu Vienna XA1 20:00 21:30", "flight 60 Vienna Faro XA2 07:30 10:00"]
NIGHT_BACK = ["flight 70 Faro Vienna XA3 18:00 22:15", "flight 90 Vienna Oulu XA4 08:00 11:30"]
SMALL_HOURS = ["flight 100 Oulu Vienna XA1 21:00 22:30", "flight 60 Vienna Faro XA2 00:15 02:45"]
TRIP = {"origin": "Oulu", "destinations": ["Faro"], "start": "2027-05-04", "days": 4, "people": 2}


def table(legs):
    """A leg is "mode price from to number depart arrive", and then its two stops and its days."""
    rows = [f"{mode},,,,,{price},EUR,{','.join(rest)}" for mode, price, *rest in (one.split(" ") for one in legs)]
    return [HEADER, *(row + "," * (HEADER.count(",") - row.count(",")) for row in (*PLACES, *rows))]


@pytest.fixture
def pack_of(tmp_path):
    def build(*legs):
        name = tmp_path / str(len(list(tmp_path.iterdir())))
        name.with_suffix(".csv").write_text("\n".join(table(legs)))
        import_csv(name.with_suffix(".csv"), name.with_suffix(".pack"))
        return name.with_suffix(".pack")

    return build


def numbers(result):
    return [leg.number for leg in result.itinerary.items("leg")]


def failures(result):
    return {one.rule: one.message for one in result.checks if one.verdict == "fail"}


def test_each_vehicle_is_an_item_with_its_own_zone_and_fare(pack_of):
    result = plan(TRIP, data=pack_of(*OUT, *BACK))
    first, second, *_ = result.itinerary.items("leg")
    assert result.ok and numbers(result) == ["XA1", "XA2", "XA3", "XA4"]
    assert first.change is None and (second.change.place, second.change.minutes) == ("Vienna", 120)
    assert [one.isoformat()[11:] for one in (first.start, second.start, second.end)] == [
        "07:00:00+03:00",
        "10:30:00+02:00",
        "13:00:00+01:00",
    ]
    assert result.itinerary.cost_by_kind()["leg"] == 2 * (100 + 60 + 70 + 90)
    assert result.message.startswith("4 days in Faro for")


@pytest.mark.parametrize("suffix", ["md", "html", "ics", "csv", "json"])
def test_an_export_shows_the_change(pack_of, tmp_path, suffix):
    plan(TRIP, data=pack_of(*OUT, *BACK)).save(tmp_path / f"plan.{suffix}")
    text = (tmp_path / f"plan.{suffix}").read_text().replace("\n ", "").replace("\\", "")
    assert "Change at Vienna, with 2 h 00 to wait" in text


@pytest.mark.parametrize(
    ("first", "second", "least"),
    [
        ("flight", "flight 10 Vienna Faro B {} 23:00", 60),
        ("train", "train 10 Vienna Faro B {} 23:00 Main", 8),
        ("train", "train 10 Vienna Faro B {} 23:00 West", 45),
        ("train", "flight 10 Vienna Faro B {} 23:00", 165),
    ],
)
def test_a_change_needs_its_least_time(pack_of, first, second, least):
    for wait in (least, least - 1):
        leaves = f"{10 + wait // 60}:{wait % 60:02d}"
        legs = [f"{first} 10 Oulu Vienna A 06:00 10:00{'  Main' * (first == 'train')}", second.format(leaves)]
        result = plan(TRIP | {"one_way": True}, data=pack_of(*legs))
        assert (result.itinerary is not None and numbers(result) == ["A", "B"]) == (wait == least)


@pytest.mark.parametrize(
    ("direct", "asked", "taken"),
    [
        ("flight 160 Oulu Faro D 07:00 13:30", {}, ["D"]),
        ("flight 900 Oulu Faro D 07:00 13:30", {}, ["D"]),
        ("coach 160 Oulu Faro D 07:00 23:30", {}, ["XA1", "XA2"]),
        ("flight 900 Oulu Faro D 07:00 13:30", {"budget": 700}, ["XA1", "XA2"]),
        ("flight 160 Oulu Faro D 07:00 13:30", {"arrive_by": "13:15"}, ["XA1", "XA2"]),
        ("flight 160 Oulu Faro D 07:00 13:30", {"pinned": ["XA2"]}, ["XA1", "XA2"]),
        ("coach 160 Oulu Faro D 07:00 23:30", {"banned_modes": ["flight"]}, ["D"]),
    ],
)
def test_a_direct_way_wins_unless_a_change_clearly_gains(pack_of, direct, asked, taken):
    assert numbers(plan(TRIP | {"one_way": True} | asked, data=pack_of(*OUT, direct))) == taken


def test_a_direct_way_needs_no_rate_for_the_fares_of_another(pack_of, tmp_path):
    pack = pack_of("flight 160 Oulu Faro D 07:00 13:30")
    (tmp_path / "more.csv").write_text("\n".join([HEADER, *table(OUT)[-2:]]).replace("EUR", "CHF"))
    import_csv(tmp_path / "more.csv", pack)
    assert numbers(plan(TRIP | {"one_way": True}, data=pack)) == ["D"]


def test_three_changes_are_the_most(pack_of):
    def relay(towns):
        stages = enumerate(zip(towns, towns[1:]))  # noqa: B905, RUF007
        return pack_of(*(f"train 5 {a} {b} T{n} {6 + 3 * n:02d}:00 {8 + 3 * n:02d}:00" for n, (a, b) in stages))

    assert len(numbers(plan(TRIP | {"one_way": True}, data=relay(["Oulu", "Aa", "Bb", "Cc", "Faro"])))) == 4
    too_many = plan(TRIP | {"one_way": True}, data=relay(["Oulu", "Aa", "Bb", "Cc", "Dd", "Faro"]))
    assert numbers(too_many) == [] and "Nothing in the data links Oulu" in " ".join(too_many.assumptions)


def test_a_policy_may_allow_direct_legs_only(pack_of):
    pack = pack_of(*OUT, *BACK)
    assert plan(TRIP, data=pack, policy="travelplanner").status == "missing_data"
    assert numbers(plan(TRIP, data=pack, policy=REALISTIC.model_copy(update={"most_changes": 0}))) == []


def test_an_overnight_change_needs_no_bed_and_says_so(pack_of):
    result = plan(TRIP, data=pack_of(*NIGHT_OUT, *NIGHT_BACK))
    days = result.itinerary.days
    assert [[leg.number for leg in day.of_kind("leg")] for day in days] == [["XA1"], ["XA2"], [], ["XA3", "XA4"]]
    assert [len(day.of_kind("stay")) for day in days] == [0, 1, 1, 0]
    assert days[-1].items[-1].start.date() == dt.date(2027, 5, 8) and days[1].items[0].change.overnight
    assert result.ok and any("overnight change at Vienna" in line for line in result.confirm)


def test_a_night_at_a_terminal_is_no_way_to_a_longer_last_day(pack_of):
    late = [one.replace("XA", "XB") for one in NIGHT_BACK]
    assert numbers(plan(TRIP, data=pack_of(*OUT, *BACK, *late)))[2:] == ["XA3", "XA4"]


def test_back_by_counts_the_whole_journey(pack_of):
    result = plan(TRIP | {"rules": [{"kind": "home_by", "date": "2027-05-07"}]}, data=pack_of(*OUT, *NIGHT_BACK))
    assert result.ok and [*result.itinerary.items("leg")][-1].end.isoformat()[:16] == "2027-05-07T11:30"


def test_a_no_names_the_mode_that_only_the_second_leg_has(pack_of):
    pack = pack_of("train 10 Oulu Vienna T 05:00 07:00", OUT[1])
    result = plan(TRIP | {"one_way": True, "banned_modes": ["flight"]}, data=pack)
    assert result.conflict == ("no flying",)
    assert [leg.number for leg in result.alternatives[0].itinerary.items("leg")] == ["T", "XA2"]


def test_a_no_says_when_the_legs_do_not_connect(pack_of):
    pack = pack_of(OUT[0] + "   Tu", OUT[1] + "   Fr")
    result = plan(TRIP | {"one_way": True}, data=pack)
    assert result.itinerary is None and "do not connect" in result.message and "Vienna" in result.message


def test_a_day_trip_may_have_a_change_each_way(pack_of):
    ways = ["Oulu Hub A 08:00 08:30", "Hub Ii B 08:45 09:15", "Ii Hub C 18:00 18:30", "Hub Oulu D 18:45 19:15"]
    asked = {"destinations": ["Oulu"], "start": "2027-05-04", "days": 3, "rules": [{"kind": "day_trip", "city": "Ii"}]}
    result = plan(asked, data=(pack := pack_of(*(f"train 5 {way}" for way in ways))))
    checked = check(result.to_markdown(), data=pack)
    assert checked.ok and checked.request.rules == result.request.rules
    assert result.ok and numbers(result) == ["A", "B", "C", "D"] and len([*result.itinerary.items("stay")]) == 2


@pytest.mark.parametrize("legs", [OUT + BACK, NIGHT_OUT + NIGHT_BACK, SMALL_HOURS + BACK])
@pytest.mark.parametrize("suffix", ["json", "md", "csv", "ics"])
def test_an_export_checks_as_it_was_planned(pack_of, tmp_path, legs, suffix):
    result = plan(TRIP, data=(pack := pack_of(*legs)))
    result.save(tmp_path / f"plan.{suffix}")
    checked = check(tmp_path / f"plan.{suffix}", data=pack)
    assert failures(checked) == {} and checked.request.destinations == ("Faro",)
    said = [[(one.source, one.start, one.change) for one in r.itinerary.items("leg")] for r in (result, checked)]
    assert said[0] == said[1] and checked.itinerary.total == result.itinerary.total


def test_a_one_way_export_is_not_held_to_a_way_home(pack_of):
    result = plan(TRIP | {"one_way": True}, data=(pack := pack_of(*OUT, *BACK)))
    for asked in (None, result.request):
        checked = check(result.to_markdown(), asked, data=pack)
        assert checked.ok and numbers(checked) == ["XA1", "XA2"]


@pytest.mark.parametrize(("leaves", "fault"), [("09:00", "is too tight, since it needs 60"), ("08:00", "is missed")])
def test_a_bad_connection_fails_by_name_and_is_fixed(pack_of, leaves, fault):
    pack = pack_of(*OUT, *BACK, f"flight 50 Vienna Faro XA9 {leaves} 11:30")
    text = plan(TRIP, data=pack).to_markdown().replace("XA2", "XA9").replace("10:30-13:00", f"{leaves}-11:30")
    pasted = f"Day 1, 4 May 2027\n07:00 Flight XA1 from Oulu to Vienna\n{leaves} Flight XA9 from Vienna to Faro\n"
    pasted += "Stay at Faro Inn\nDay 2\n10:00 Flight XA3 from Faro to Vienna\n17:00 Flight XA4 from Vienna to Oulu"
    for given in (text, pasted, check(text, data=pack)):
        assert f"the connection at Vienna {fault}" in failures(check(given, data=pack))["timing"]
        fixed = check(given, data=pack, fix=True)
        assert fixed.ok and numbers(fixed) == ["XA1", "XA2", "XA3", "XA4"]


def test_a_revision_keeps_the_journeys_and_their_bookings(pack_of):
    pack = pack_of(*OUT, *BACK, "train 20 Oulu Faro N 06:00 23:00", "train 20 Faro Oulu S 04:00 23:00")
    result = plan(TRIP, data=pack)
    longer = revise(result, "one more day", data=pack)
    assert numbers(longer) == numbers(result) == ["XA1", "XA2", "XA3", "XA4"]
    assert numbers(revise(result, "no flying", data=pack)) == ["N", "S"]
    booked = revise(result, "I have booked the return flight", data=pack)
    assert [leg.number for leg in booked.itinerary.items("leg") if leg.pinned] == ["XA3", "XA4"]
    assert "is booked" in revise(booked, "one more day", data=pack).message


def test_a_chooser_is_shown_the_change_and_may_take_it(pack_of):
    class Adventurous(RuleChooser):
        def choose(self, offer):
            options = [option for question in offer.questions for option in question.options]
            label = "Oulu to Faro, 07:00-13:00, changing at Vienna (flight XA1, flight XA2)"
            ids = tuple(option.id for option in options if option.label == label)
            return Choice(ids=ids) if ids else super().choose(offer)

    pack = pack_of(*OUT, "flight 900 Oulu Faro D 07:00 13:30")
    result = plan(TRIP | {"one_way": True}, data=pack, chooser=Adventurous(), max_rounds=0)
    assert numbers(result) == ["XA1", "XA2"]


def test_a_thread_keeps_its_journeys_from_one_turn_to_the_next(pack_of):
    graph = build_graph(data=pack_of(*NIGHT_OUT, *BACK), checkpointer=InMemorySaver(), today=dt.date(2027, 1, 10))
    thread = {"configurable": {"thread_id": "one"}}
    first = graph.invoke({"request": "From Oulu to Faro, 4 to 7 May 2027"}, thread)["result"]
    second = graph.invoke({"request": "one more day"}, thread)["result"]
    assert numbers(first) == numbers(second) == ["XA1", "XA2", "XA3", "XA4"] and len(second.itinerary.days) == 5


def test_a_tool_may_change_in_a_town_that_no_pack_has(pack_of):
    @tool
    def flights(cities: list[str]) -> list[dict]:
        """Our flights."""
        rows = table([*OUT, *BACK, "flight 10 Vienna Rome XR 12:00 13:00"])
        return [row for row in csv.DictReader(io.StringIO("\n".join(rows))) if row["from"]]

    result = plan(TRIP, data=(pack := pack_of()), tools=[flights])
    assert result.ok and [leg.number for leg in result.rows[0].legs] == numbers(result) == ["XA1", "XA2", "XA3", "XA4"]
    saved = Result.model_validate_json(result.model_dump_json())
    assert check(saved, data=pack).ok and numbers(revise(saved, "one more day", data=pack)) == numbers(result)


def test_planning_sees_no_connection_that_a_tool_left_out(pack_of):
    pack = pack_of(*OUT, *BACK)
    ours = next(one for one in lookup_tools(pack) if one.name == "flights")
    assert numbers(plan(TRIP, data=pack_of(), tools=[ours])) == ["XA1", "XA2", "XA3", "XA4"]

    @tool
    def flights(cities: list[str]) -> list[dict]:
        """All but one."""
        return [row for row in ours.invoke({"cities": cities}) if row["number"] != "XA2"]

    assert plan(TRIP, data=pack, tools=[flights]).status == "missing_data"


def test_a_line_with_a_train_every_few_minutes_still_gives_its_quickest_and_its_booked_journeys(pack_of):
    def trains(origin, destination):
        for minute in range(6 * 60, 20 * 60, 10):
            price, ends = (20, minute + 100) if minute % 60 == 30 else (25, minute + 140)
            times = f"{minute // 60:02}:{minute % 60:02} {ends // 60:02}:{ends % 60:02}"
            yield f"train {price} {origin} {destination} {origin[0]}{minute} {times}"

    pack, one_way = pack_of(*trains("Oulu", "Vienna"), *trains("Vienna", "Faro")), TRIP | {"one_way": True}
    assert [leg.cost for leg in plan(one_way, data=pack).itinerary.items("leg")] == [40, 40]
    slow = next(
        leg for leg in open_pack(pack).legs("Oulu", "Vienna", *[dt.date(2027, 5, 4)] * 2) if leg.number == "O490"
    )
    assert slow.id in [leg.source for leg in plan(one_way | {"pinned": [slow.id]}, data=pack).itinerary.items("leg")]


def test_a_flight_that_was_asked_for_may_follow_a_train_to_the_airport(pack_of):
    by_air = TRIP | {"one_way": True, "rules": [{"kind": "journey_mode", "journey": "outbound", "modes": ["flight"]}]}
    by_rail = ["train 20 Oulu Vienna T1 06:00 07:30", "train 30 Vienna Faro T2 08:00 12:00"]
    result = plan(by_air, data=pack_of(*by_rail, OUT[1]))
    assert result.ok and [leg.mode for leg in result.itinerary.items("leg")] == ["train", "flight"]
    assert "no such way from Oulu to Faro on Tuesday 4 May" in plan(by_air, data=pack_of(*by_rail)).message
