import pytest

from triflow_graph import plan
from triflow_graph.solver import completion

DOUBT = "(which may not be the least)"


@pytest.fixture
def programmes(monkeypatch):
    """The routes for which an integer programme was solved."""
    routes, select = [], completion.select

    def counting(problem, route, brief):
        routes.append(route)
        return select(problem, route, brief)

    monkeypatch.setattr(completion, "select", counting)
    return routes


def test_a_short_trip_gets_its_exact_least_budget():
    (raised,) = plan("2 days in Helsinki from 4 May 2027, two of us, 30 euros").alternatives
    assert DOUBT not in raised.change
    assert plan(raised.request).ok
    assert plan(raised.request.model_copy(update={"budget": raised.request.budget - 1})).status == "infeasible"


@pytest.mark.parametrize(
    ("trip", "most"),
    [
        ("11 days visiting 4 cities in Veloria from Elmsgate", 50),
        ("16 days in Helsinki", 3),
        ("24 days visiting 5 cities in Veloria", 3),
    ],
)
def test_a_large_trip_gets_a_budget_that_works_from_few_programmes(trip, most, programmes):
    text = f"{trip}, from 4 May 2027, two of us"
    refused = plan(f"{text}, 200 euros")
    assert (refused.status, refused.conflict) == ("infeasible", ("a budget of 200.00 EUR",))
    assert len(programmes) <= most
    raised = refused.alternatives[0]
    assert raised.change.endswith(DOUBT) and DOUBT in refused.message
    assert raised.itinerary.total <= raised.request.budget < plan(text).itinerary.total * 2 / 3
    assert plan(raised.request).ok


def test_a_budget_that_fails_alone_costs_no_search_for_each_other_requirement(programmes):
    trip = {"destinations": ["Helsinki"], "start": "2027-05-04", "days": 16, "budget": 100}
    refused = plan(trip | {"avoid_cuisines": ["thai", "pizza", "sushi"], "not_before": "09:30", "not_after": "22:00"})
    assert refused.conflict == ("a budget of 100.00 EUR",)
    assert len(programmes) <= 3


def test_two_appointments_that_clash_are_the_conflict_and_a_third_is_not():
    hours = {"Dentist": ("10:00", "11:30"), "Lecture": ("11:00", "12:00"), "Concert": ("16:00", "17:00")}
    rules = [{"kind": "event", "title": title, "start": start, "end": end} for title, (start, end) in hours.items()]
    refused = plan({"destinations": ["Helsinki"], "start": "2027-05-04", "days": 1, "rules": rules})
    assert [title for title in hours if title in " ".join(refused.conflict)] == ["Dentist", "Lecture"]
    assert [len(other.request.rules) for other in refused.alternatives[:2]] == [2, 2]
