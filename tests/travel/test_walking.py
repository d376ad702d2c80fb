import math

import pytest

from triflow_graph.domain.facts import Moving
from triflow_graph.domain.places import Point
from triflow_graph.domain.travel import EstimatedTravel
from triflow_graph.travel.timed_walks import TimedWalks
from triflow_graph.travel.walking import EstimatedWalks, WalkOrRide

INN, CAFE, MUSEUM, ZOO = (
    Point(id=name, name=name, lat=50 + km / 111.195, lon=6)
    for name, km in (("inn", 0), ("cafe", 0.3), ("museum", 0.6), ("zoo", 6))
)
PARTY = Moving(usual_walk_minutes=20)
TIMED = TimedWalks(lambda place: {"cafe": 9, "museum": 40} if place == "inn" else {}, EstimatedWalks())


@pytest.mark.parametrize("travel", [EstimatedTravel(), WalkOrRide(EstimatedWalks()), WalkOrRide(TIMED)])
def test_the_matrix_is_within_a_minute_of_each_hop(travel):
    ends = [CAFE, MUSEUM, ZOO]
    hops = [travel.hop(INN, end, PARTY).minutes for end in ends]
    assert travel.matrix([INN], ends, PARTY)[0] == pytest.approx(hops, abs=1)


def test_a_servers_time_outranks_the_estimate_and_may_make_a_walk_a_ride():
    travel = WalkOrRide(TIMED)
    hops = [travel.hop(*pair, PARTY) for pair in ((INN, CAFE), (INN, MUSEUM), (CAFE, MUSEUM))]
    assert [(hop.mode, hop.minutes, hop.source) for hop in hops] == [
        ("walk", 9, "streets"),
        ("ride", 13, "estimate:travel-time"),
        ("walk", 6, "estimate:travel-time"),
    ]


def test_walks_beyond_the_limit_are_infinite_and_a_slow_party_takes_longer():
    assert list(TIMED.minutes([INN], [CAFE, MUSEUM, ZOO], Moving(slowly=True), 30)[0]) == [11.25, math.inf, math.inf]
