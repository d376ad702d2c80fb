"""Planning sees only what the lookups return, and a user's own tool can be any of them."""

import asyncio
import subprocess
import sys
import threading

import pytest
from langchain_core.tools import StructuredTool, tool
from langgraph.checkpoint.memory import InMemorySaver

from triflow_graph import InputError, Result, ServiceError, build_graph, check, lookup_tools, plan, revise

TRIP = "Two days in Helsinki from 4 May 2027, two of us, 600 euros"
INN = {"name": "Harbour Inn", "city": "Helsinki", "lat": 60.167, "lon": 24.953, "price": 95, "currency": "EUR"}
LOOKUPS = ("cities", "flights", "distances", "lodging", "restaurants", "attractions")


@tool
def lodging(cities: list[str], start: str, end: str, people: int) -> list[dict]:
    """Our own rooms."""
    return [INN] if (cities, start, end, people) == (["Helsinki"], "2027-05-04", "2027-05-05", 2) else []


@tool("lodging")
async def lodging_async(cities: list[str]) -> list[dict]:
    """Our own rooms."""
    return [INN]


def answering(name, answer):
    def call(cities: list[str]):
        return answer() if callable(answer) else answer

    return StructuredTool.from_function(call, name=name, description="For a test.")


def beds(result):
    return [(stay.name, stay.cost) for stay in result.itinerary.items("stay")]


@pytest.mark.parametrize("own", [lodging, lodging_async], ids=["sync", "async"])
def test_a_hotel_that_only_a_tool_knows(own):
    assert beds(plan(TRIP, tools=[own])) == [("Harbour Inn", 95)]
    assert beds(asyncio.run(build_graph(tools=[own]).ainvoke({"request": TRIP}))["result"]) == [("Harbour Inn", 95)]


def test_with_every_lookup_empty_there_is_no_plan():
    result = plan(TRIP, tools=[answering(name, []) for name in LOOKUPS])
    assert (result.status, result.itinerary) == ("missing_data", None)


def test_the_rows_survive_a_saved_result_and_another_process(tmp_path):
    plan(TRIP, tools=[lodging]).save(tmp_path / "trip.json")
    saved = Result.load(tmp_path / "trip.json")
    assert check(saved).ok and beds(revise(saved, "one more day, and a budget of 900")) == [("Harbour Inn", 95)] * 2
    program = "import sys, triflow_graph as t; sys.exit(not t.check(t.Result.load(sys.argv[1])).ok)"
    assert subprocess.run([sys.executable, "-c", program, tmp_path / "trip.json"], check=False).returncode == 0


def test_the_rows_survive_a_checkpoint_without_the_tool():
    saver, thread = InMemorySaver(), {"configurable": {"thread_id": "t"}}
    build_graph(tools=[lodging], checkpointer=saver).invoke({"request": TRIP}, thread, interrupt_before=["planning"])
    assert beds(build_graph(checkpointer=saver).invoke(None, thread)["result"]) == [("Harbour Inn", 95)]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(lambda: 1 / 0, "ZeroDivisionError"), ("no rooms today", "returned text"), ({"rooms": []}, "returned dict")],
)
def test_a_tool_that_fails_is_named_with_the_cause(answer, cause):
    with pytest.raises(ServiceError, match=f"`lodging`.*{cause}"):
        plan(TRIP, tools=[answering("lodging", answer)])


def test_a_tool_that_stalls_is_named():
    over = threading.Event()
    with pytest.raises(ServiceError, match="`lodging` gave no answer"):
        plan(TRIP, tools=[answering("lodging", over.wait)], tool_seconds=0.2)
    over.set()


def test_bad_rows_are_named_and_the_good_ones_used():
    rows = [INN | {"name": "Dear Inn", "price": 9000}, "a string", INN | {"name": "Lost Inn", "lat": 10}, INN]
    result = plan(TRIP, tools=[answering("lodging", rows)])
    said = " ".join(result.assumptions)
    assert beds(result) == [("Harbour Inn", 95)] and "Row 2 from the tool `lodging` was not used" in said
    assert "Set aside 1 row from the tool `lodging`" in said


def test_tools_alone_can_supply_a_city():
    here = {"city": "Quayside", "lat": 54.0, "lon": -3.0, "price": 20, "currency": "GBP"}
    rows = {
        "cities": [{"name": "Quayside", "lat": 54.0, "lon": -3.0, "currency": "GBP", "zone": "Europe/London"}],
        "lodging": [here | {"name": "Quay Inn"}],
        "restaurants": [here | {"name": f"Table {n}"} for n in range(4)],
        "attractions": [here | {"name": f"Sight {n}"} for n in range(4)],
    }
    tools = [answering(name, answer) for name, answer in rows.items()]
    for request in (
        "Two days in Quayside from 4 May 2027",
        {"destinations": ["Quayside"], "start": "2027-05-04", "days": 2},
    ):
        assert beds(plan(request, tools=tools)) == [("Quay Inn", 20)]


def test_a_tool_that_no_lookup_could_call_is_refused():
    with pytest.raises(InputError, match="No lookup is called 'hotels'"):
        plan(TRIP, tools=[answering("hotels", [])])


def test_our_own_tools_work_outside_the_graph_and_give_the_same_plan_inside_it():
    tools = lookup_tools()
    assert tuple(one.name for one in tools) == LOOKUPS
    assert [row["city"] for row in tools[-1].invoke({"cities": ["helsinki"], "limit": 2})] == ["Helsinki"] * 2
    request = "Three days in Amberport from Elmsgate from 4 May 2027"
    through_tools, from_pack = plan(request, tools=tools), plan(request)
    assert [item.name for item in through_tools.itinerary.items()] == [
        item.name for item in from_pack.itinerary.items()
    ]


def test_an_unknown_column_is_named():
    result = plan(TRIP, tools=[answering("lodging", [INN | {"rack_rate_eur": 900, "id": "inn"}])])
    assert "These columns from the tool `lodging` were not used: rack_rate_eur." in result.assumptions


def test_a_home_in_plain_words_is_sought_with_the_users_tools():
    towns = [{"name": "Tampere", "lat": 61.5, "lon": 23.8}, {"name": "Helsinki", "lat": 60.17, "lon": 24.94}]
    train = {"mode": "train", "price": 20, "currency": "EUR"}
    trains = [
        train | {"from": "Tampere", "to": "Helsinki", "depart": "08:00", "arrive": "09:40"},
        train | {"from": "Helsinki", "to": "Tampere", "depart": "19:00", "arrive": "20:40"},
    ]
    tools = [answering("cities", towns), answering("flights", trains)]
    result = plan("From Tampere to Helsinki, 4 to 5 May 2027", tools=tools)
    assert [leg.destination for leg in result.itinerary.items("leg")] == ["Helsinki", "Tampere"]
    assert plan("From Oulu to Helsinki, 4 to 5 May 2027", tools=tools).request.home == "Oulu"
