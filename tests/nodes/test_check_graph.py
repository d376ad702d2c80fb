"""A check runs in a graph of its own, with the planner's score."""

import json
from pathlib import Path

import pytest

from triflow_graph import check, plan, served

PASTED = "Helsinki, Monday 3 May 2027\n11:00-12:30 Ateneum\n13:00-14:00 Lunch at Savotta"


@pytest.mark.parametrize(
    "asked",
    [
        "Two days in Helsinki from 4 May 2027, two of us, 600 euros, we like art",
        "Five days in Veloria from Elmsgate, two cities, from 4 May 2027",
    ],
)
def test_a_plan_scores_the_same_from_plan_and_from_check(asked):
    planned = plan(asked)
    assert planned.score.quality > 0 and check(planned).score == planned.score


def test_the_served_graph_checks_and_repairs():
    graphs = json.loads((Path(__file__).parents[2] / "langgraph.json").read_text(encoding="utf-8"))["graphs"]
    graphs = {name: entry["path"] for name, entry in graphs.items()}
    graph = getattr(served, graphs["check"].rpartition(":")[2])
    assert "Ateneum is closed" in " ".join(one["message"] for one in graph.invoke({"plan": PASTED})["result"]["checks"])
    assert graph.invoke({"plan": PASTED, "fix": True})["result"]["status"] == "planned"


def test_it_runs_the_lookups_and_the_governance_nodes():
    ran = {
        node
        for _, update in served.check.stream({"plan": PASTED}, subgraphs=True, stream_mode="updates")
        for node in update
    }
    assert {"attractions", "validate", "report"} <= ran
