import json
import subprocess
import sys

import pytest

from support.command import triflow

TRIP = "3 days in Amberport from 4 May 2027, two of us, 600 euros"


def test_prints_days_costs_checks_and_who_planned():
    outcome = triflow("plan", TRIP)
    assert outcome.status == 0
    for expected in ("Day 1", "Day 3", "Total", "budget", "rule agents", "made up"):
        assert expected in outcome.out


def test_json_is_the_only_output_and_its_costs_add_up():
    itinerary = triflow("plan", "-", "--json", stdin=TRIP).json["itinerary"]
    costs = [item["cost"] or 0 for day in itinerary["days"] for item in day["items"]]
    assert sum(costs) == pytest.approx(itinerary["total"])
    assert 0 < itinerary["total"] <= 600


def test_takes_a_structured_request(tmp_path):
    file = tmp_path / "request.json"
    file.write_text(json.dumps({"destinations": ["Dovewick"], "start": "2027-05-04", "days": 2}))
    assert len(triflow("plan", "--request", file, "--json").json["itinerary"]["days"]) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["  "], "empty"),
        (["x" * 20_001], "20,000"),
        (["3 days in Amberport from 30 February 2027"], "30"),
        ([TRIP, "--data", "nowhere.pack"], "does not exist"),
        ([TRIP, "--data", __file__], "not a TriFlow pack"),
        ([TRIP, "--policy", "lavish"], "lavish"),
        ([TRIP, "--today", "soon"], "YYYY-MM-DD"),
        ([TRIP, "--rate", "EUR=1"], "EUR/JPY=160"),
    ],
)
def test_unusable_input_exits_2_with_its_cause(arguments, cause):
    outcome = triflow("plan", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


def test_an_unknown_city_gets_the_command_that_adds_it():
    outcome = triflow("plan", "3 days in Lisbon from 4 May 2027", "--json")
    assert (outcome.status, outcome.json["status"], outcome.json["itinerary"]) == (1, "missing_data", None)
    assert "triflow data add-city Lisbon" in outcome.json["message"]


def test_the_commands_are_listed_without_loading_langchain():
    program = "import sys, triflow_graph.cli.main; sys.exit('langchain_core' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
