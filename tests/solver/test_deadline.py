import pytest

from triflow_graph import plan, revise
from triflow_graph.solver import deadline

TRIP = "Two days in Helsinki from 4 May 2027, two of us"
AT_ONCE = 1e-6


@pytest.fixture
def no_grace(monkeypatch):
    monkeypatch.setattr(deadline, "_GRACE_SECONDS", 0)


def test_a_usual_trip_gets_a_valid_plan_however_short_the_time():
    result = plan(TRIP, max_seconds=AT_ONCE)
    assert result.ok
    assert result.trace.governance == ()


@pytest.mark.parametrize("trip", [TRIP, "Five days in Veloria from Elmsgate, two cities, from 4 May 2027"])
def test_a_search_that_is_cut_short_says_so_and_claims_no_proof(no_grace, trip):
    result = plan(trip, max_seconds=AT_ONCE)
    assert (result.status, result.conflict, result.alternatives) == ("search_limit", (), ())
    assert "time allowed ran out" in result.message


def test_a_revision_that_is_cut_short_claims_no_proof(no_grace):
    assert revise(plan(TRIP), "one more day", max_seconds=AT_ONCE).status == "search_limit"


def test_the_limit_ends_with_its_run(no_grace):
    plan(TRIP, max_seconds=AT_ONCE)
    assert plan(TRIP).ok
