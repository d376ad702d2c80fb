"""A plan worked out by hand, and broken copies of it."""

import pytest

from support.chinatravel import GOAL, HOME, query, summed
from triflow_graph.bench.chinatravel.queries import ChinaQuery
from triflow_graph.bench.chinatravel.scoring import fullness, mark, official_metrics

QUERY = ChinaQuery.model_validate(
    query("result=day_count(plan)==2", summed("activity_cost(a)", ["lunch", "dinner"], "total<=280"))
)
OUT, GARDEN, LUNCH, DINNER, NIGHT, MUSEUM, BACK = range(7)


def timed(hours, price=0, cost=0, **fields):
    start, end = hours.split("-")
    return {"start_time": start, "end_time": end, "price": price, "cost": cost} | fields


def walk(start, end, hours, km):
    return [timed(hours, start=start, end=end, mode="walk", distance=km)]


def good_plan():
    taxi = [timed("19:00-19:03", 12.46, 12.46, start="乙博物馆", end="苏州站", mode="taxi", distance=2.22, cars=1)]
    activities = [
        timed("07:00-08:30", 100, 200, type="train", TrainID="G1", start="南京站", end="苏州站", tickets=2),
        timed("09:00-10:30", 30, 60, type="attraction", position="甲园", tickets=2),
        timed("12:00-13:00", 20, 40, type="lunch", position="一号面馆"),
        timed("18:00-19:00", 120, 240, type="dinner", position="二号火锅"),
        timed("19:30-24:00", 200, 200, type="accommodation", position="河畔酒店", rooms=1, room_type=1),
        timed("09:00-10:30", type="attraction", position="乙博物馆", tickets=2),
        timed("20:00-21:30", 100, 200, type="train", TrainID="G2", start="苏州站", end="南京站", tickets=2),
    ]
    hops = [
        [],
        walk("苏州站", "甲园", "08:35-08:48", 1.11),
        walk("甲园", "一号面馆", "10:30-10:36", 0.55),
        walk("一号面馆", "二号火锅", "17:00-17:13", 1.11),
        walk("二号火锅", "河畔酒店", "19:00-19:17", 1.44),
        walk("河畔酒店", "乙博物馆", "08:30-08:40", 0.89),
        taxi,
    ]
    for activity, hop in zip(activities, hops, strict=True):
        activity["transports"] = hop
    days = [{"day": 1, "activities": activities[:MUSEUM]}, {"day": 2, "activities": activities[MUSEUM:]}]
    return {"people_number": 2, "start_city": HOME, "target_city": GOAL, "itinerary": days}, activities


def test_a_good_plan_passes(sandbox_pack):
    marks = mark(QUERY, good_plan()[0], sandbox_pack)
    assert (marks.passed, marks.cause) == (True, "")


@pytest.mark.parametrize(
    ("which", "change", "failed"),
    [
        (OUT, {"start_time": "07:01"}, {"legs' times and fares"}),
        (BACK, {"cost": 100}, {"legs' costs"}),
        (BACK, {"TrainID": "G9"}, {"legs exist", "legs' times and fares", "legs' costs"}),
        (MUSEUM, {"end_time": "18:01"}, {"sights are open"}),
        (GARDEN, {"price": 20, "cost": 40}, {"sights' prices"}),
        (GARDEN, {"tickets": 1}, {"sights' costs"}),
        (NIGHT, {"room_type": 2}, {"hotels' prices and beds"}),
        (NIGHT, {"rooms": 2}, {"hotels' costs"}),
        (LUNCH, {"cost": 20}, {"meals' costs"}),
        (LUNCH, {"start_time": "14:00", "end_time": "15:00"}, {"meal times"}),
        (LUNCH, {"type": "dinner"}, {"meal times", "no meal twice a day"}),
        (GARDEN, {"start_time": "08:47"}, {"times are in order"}),
        (GARDEN, {"end_time": "10:31"}, {"nothing overlaps"}),
        (MUSEUM, {"transports": []}, {"hops join the places"}),
        (GARDEN, {"transports": walk("苏州站", "甲园", "08:35-08:47", 1.11)}, {"hops' times and fares"}),
        (GARDEN, {"transports": walk("苏州站", "甲园", "08:35-08:48", 0.9)}, {"hops' times and fares"}),
    ],
)
def test_a_broken_plan_fails_just_what_is_broken(sandbox_pack, which, change, failed):
    plan, activities = good_plan()
    activities[which] |= change
    assert mark(QUERY, plan, sandbox_pack).failed == failed


@pytest.mark.parametrize("plan", [{}, {"itinerary": []}, {"itinerary": [{"day": 1, "activities": [{"type": 3}]}]}])
def test_a_malformed_plan_fails(sandbox_pack, plan):
    marks = mark(QUERY, plan, sandbox_pack)
    assert not marks.has_schema
    assert "legs at both ends" in marks.failed


def test_the_metrics_count_a_missing_plan_as_nothing(sandbox_pack):
    dear, activities = good_plan()
    activities[LUNCH]["cost"] = 41
    marks = [mark(QUERY, plan, sandbox_pack) for plan in (good_plan()[0], good_plan()[0], dear, None)]
    metrics = official_metrics(marks)
    expected = {"EPR, micro": 74, "EPR, macro": 50, "LPR, micro": 62.5, "C-LPR": 50, "FPR": 50, "DAV": 12.5, "ATT": 50}
    assert {name: metrics[name] for name in expected} == pytest.approx(expected)
    assert fullness(marks) == {"Sights a day": 1, "Lunches and dinners a day": 1}
