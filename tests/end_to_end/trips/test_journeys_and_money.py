"""Where and when to go, the hour of a drive, and a budget that leaves something out."""

import datetime as dt

import pytest

from support.trips import legs, trip
from support.worlds import city, leg, place, write_pack
from triflow_graph import plan, revise
from triflow_graph.domain.itinerary import total_cost

OPEN_JAW = {"origin": "Elmsgate", "destinations": ["Cinderhaven", "Dovewick"], "ordered": True, "days": 6}
FROM_HOME = "3 days in Cinderhaven from Elmsgate from 3 May 2027, two of us"


def test_a_town_that_is_only_turned_round_in_is_no_choice():
    result = plan("Where should I go for a long weekend from Elmsgate in May 2027? Just me, 500 euros, no flying.")
    assert result.request.destinations == ("Brindlemoor",)


def test_choices_are_titled_by_where_they_go():
    result = plan("Where should I go for 6 days from Elmsgate from 3 May 2027? Just me, no flying.")
    goals = [one.request.destinations[len(one.request.destinations) // 2] for one in result.alternatives]
    assert len(set(goals)) == 3
    for goal, one in zip(goals, result.alternatives, strict=True):
        assert one.name in (goal, f"{goal} by way of Brindlemoor")
        assert one.change.startswith(f"Go to {one.name} on") and f"{one.name} (" in result.message


@pytest.fixture
def fares(tmp_path):
    """The way out costs 90, but 20 on Tuesday 7 and 60 on Saturday 25 September."""
    out = []
    for day in range(1, 31):
        date, euros = dt.date(2027, 9, day), {7: 20, 25: 60}.get(day, 90)
        out.append(leg(f"Out {day}", "Home", "Town", 8, 10, euros, first_date=date, last_date=date))
    rows = [place("sight", "Museum", "Town", 5), place("lodging", "Inn", "Town", 50)]
    ways = [*out, leg("Back", "Town", "Home", 18, 20)]
    return write_pack(tmp_path / "pack", [city("Home"), city("Town")], rows, ways)


@pytest.mark.parametrize(
    ("length", "day", "compared"),
    [
        ("Three days", 7, "Of the 28 starts compared, none has lower fares: they begin at 30.00 EUR, against 100.00"),
        ("A weekend", 25, "Of the 4 starts compared, none has lower fares: they begin at 70.00 EUR, against 100.00"),
    ],
)
def test_the_cheapest_dates_are_taken_and_compared(fares, length, day, compared):
    result = plan(f"{length} in Town from Home in September 2027, whenever is cheapest, just me", data=fares)
    assert result.request.start == dt.date(2027, 9, day) and not result.unhandled
    assert compared in " ".join(result.assumptions)


@pytest.mark.parametrize(("origin", "said"), [("Elmsgate", "None is cheaper than"), (None, "no fares to compare")])
def test_dates_that_cost_the_same_are_said_to(origin, said):
    window = {"first": "2027-09-01", "last": "2027-09-08", "cheapest": True}
    assert said in " ".join(trip(origin=origin, destinations=["Cinderhaven"], start=None, window=window).assumptions)


def test_flying_into_one_city_leaves_the_way_to_the_next_open():
    result = plan("Two of us from Elmsgate, fly into Cinderhaven on 3 May 2027 and come home from Dovewick on 8 May.")
    assert legs(result) == [("Elmsgate", "Cinderhaven"), ("Cinderhaven", "Dovewick"), ("Dovewick", "Elmsgate")]
    assert next(result.itinerary.items("leg")).mode == "flight"


def test_a_change_at_home_and_its_early_start_are_said():
    confirm = " ".join(trip(**OPEN_JAW, modes=["flight"]).confirm)
    assert "from Cinderhaven to Dovewick goes back through Elmsgate, your home" in confirm
    assert "also has a direct way by" in confirm and "you set out at 05:30" in confirm


def test_a_family_drives_off_when_it_is_ready_and_arrives_by_early_evening():
    route = {"origin": "Amberport", "destinations": ["Brindlemoor", "Cinderhaven"], "nights": {"Brindlemoor": 1}}
    result = trip(**route, ordered=True, days=4, modes=["drive"], people=4, children=2, child_ages=[8, 11])
    assert result.status == "planned" and len(legs(result)) == 3
    for day in result.itinerary.days:
        for drive in day.of_kind("leg"):
            earlier = [item.end for item in day.items if item.end <= drive.start]
            assert drive.end.time() <= dt.time(18)
            assert drive.start - max(earlier, default=drive.start) < dt.timedelta(minutes=30)


def test_a_drive_is_not_brought_forward_against_the_partys_own_hour():
    route = {"origin": "Amberport", "destinations": ["Cinderhaven"], "modes": ["drive"], "pace": "relaxed"}
    result = trip(**route, return_window={"earliest": "21:00"})
    assert list(result.itinerary.items("leg"))[-1].start.time() >= dt.time(21)


def test_a_refused_mode_is_told_what_does_run():
    result = trip(origin="Elmsgate", destinations=["Amberport"], one_way=True, modes=["train"])
    assert "From Elmsgate to Amberport it has a way by air." in result.message


def test_a_road_that_is_too_long_is_named_with_no_date(tmp_path):
    rows = [place("sight", "Museum", "Town", 5), place("lodging", "Inn", "Town", 50)]
    ways = [leg("Road", "Home", "Town", mode="drive", minutes=700), leg("Out", "Home", "Town", 8, 12)]
    pack = write_pack(tmp_path / "pack", [city("Home"), city("Town")], rows, ways)
    message = trip(data=pack, origin="Home", destinations=["Town"], one_way=True, modes=["drive"]).message
    assert "no way by car from Home to Town." in message and "The road to Town takes 11 h 40" in message


@pytest.mark.parametrize(
    ("words", "apart"),
    [
        ("excluding flights", {"leg"}),
        ("not including the hotel", {"stay"}),
        ("plus flights and hotel", {"leg", "stay"}),
    ],
)
def test_a_budget_binds_all_but_what_it_leaves_out(words, apart):
    limit = 800 if apart == {"stay"} else 400
    result = plan(f"{FROM_HOME}, {limit} euros {words}")
    rest = total_cost(item for item in result.itinerary.items() if item.kind not in apart)
    assert rest <= limit < result.itinerary.total and not result.unhandled


@pytest.mark.parametrize(
    ("words", "budget", "limits"),
    [("no budget", None, []), ("budget 1200", 1200, []), ("budget 500 excluding flights", None, [500])],
)
def test_a_later_budget_takes_its_place(words, budget, limits):
    request = revise(plan(f"{FROM_HOME}, 400 euros excluding flights"), words).request
    assert (request.budget, [rule.most for rule in request.rules]) == (budget, limits)


@pytest.mark.parametrize(("mode", "is_said"), [("flight", True), ("drive", False)])
def test_bags_are_mentioned_unless_they_are_in_the_car(mode, is_said):
    result = trip(departure={"time": "19:00", "mode": mode})
    assert any(line.startswith("Your bags on day 2") for line in result.confirm) == is_said


@pytest.mark.parametrize(("origin", "is_said"), [("Elmsgate", True), ("Brindlemoor", False)])
def test_a_day_out_that_is_mostly_travel_is_told_so(origin, is_said):
    result = trip(origin=origin, destinations=["Amberport"], days=1)
    assert any(line.startswith("This day out has only") for line in result.confirm) == is_said


def test_thrift_can_be_taken_up_and_dropped():
    usual = plan("Three days in Helsinki from 4 May 2027")
    cheap = revise(usual, "make it as cheap as possible")
    assert cheap.itinerary.total < 3 * usual.itinerary.total / 4
    again = revise(cheap, "money is no object now")
    assert (again.request.rules, again.itinerary.total) == ((), usual.itinerary.total)


def test_thrift_doubts_a_grand_hotel():
    asked = {"destinations": ["Amberport"], "start": "2027-05-04", "days": 2, "rules": [{"kind": "thrift"}]}
    verdicts = [
        next(check.verdict for check in plan(asked | more).checks if check.rule == "thrift")
        for more in ({}, {"pinned": ["Amberport Grand Hotel"]})
    ]
    assert verdicts == ["pass", "unverified"]
