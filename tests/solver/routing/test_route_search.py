import pytest

from support.worlds import city, leg, place, world_for, write_pack
from triflow_graph import Request
from triflow_graph.domain.policy import policy_named
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.search import RouteSearch
from triflow_graph.tools.pack.reader import open_pack

A_THEN_B = {(("A", 1), ("B", 2)), (("A", 2), ("B", 1))}


@pytest.fixture
def search(tmp_path):
    """Trains run one way round a ring, at 10 a ride. A night costs 20 in A and 50 in B."""
    legs = [leg(f"{a}-{b}", a, b, 9, 10) for a, b in (("Home", "A"), ("A", "B"), ("B", "Home"))]
    beds = [place("lodging", "Inn A", "A", 20), place("lodging", "Inn B", "B", 50)]
    pack = open_pack(write_pack(tmp_path / "ring.pack", map(city, ("Home", "A", "B")), beds, legs))
    request = Request(origin="Home", destinations=["B", "A"], start="2027-05-04", days=4)
    return RouteSearch(Problem(Trip(request, policy_named("realistic"), world_for(request, pack))))


def test_every_route_follows_the_legs_and_fills_the_days(search):
    assert set(search.every(lambda: None)) == A_THEN_B


def test_each_promising_route_has_its_least_cost(search):
    assert dict(search.promising) == {(("A", 2), ("B", 1)): 12000, (("A", 1), ("B", 2)): 15000}


def test_the_bound_prunes_only_what_is_over_the_cap(search):
    assert list(search.every(lambda: 12000)) == [(("A", 2), ("B", 1))]
    assert list(search.every(lambda: 11999)) == []


def test_a_route_from_elsewhere_must_have_the_shape_asked_for(search):
    assert all(map(search.admits, A_THEN_B))
    assert not search.admits((("A", 3),))
    assert not search.admits((("A", 1), ("B", 1)))
