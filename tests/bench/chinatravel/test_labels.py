"""A label is parsed into rules, and the plan made from those is judged by the label itself."""

import pytest

from support.chinatravel import gathered, never, once, query, summed
from triflow_graph.bench.chinatravel.logic import UnreadableLabelError, holds
from triflow_graph.bench.chinatravel.planner import from_labels
from triflow_graph.bench.chinatravel.queries import ChinaQuery
from triflow_graph.bench.chinatravel.scoring import mark
from triflow_graph.bench.chinatravel.submission import official_plan

SIGHT, BED, MEAL, LEG = ["attraction"], ["accommodation"], ["breakfast", "lunch", "dinner"], ["train", "airplane"]
ANY = SIGHT + BED + MEAL + LEG
NAME, HOP = "activity_position(a)", "activity_transports(a)"
KIND, CUISINE, FEATURE = (f"{of}_type(a, target_city(plan))" for of in ("attraction", "restaurant", "accommodation"))
POOL = gathered(FEATURE, BED, "({'泳池'}<=seen)")

CHOICES = {
    "a hotel feature": POOL,
    "a named hotel": gathered(NAME, BED, "'河畔酒店' in seen"),
    "no such kind": gathered(KIND, SIGHT, "not({'园林'}&seen)"),
    "only these kinds": gathered(KIND, SIGHT, "seen<={'公园','大学校园'}"),
    "one of two cuisines": gathered(CUISINE, MEAL, "({'西餐','酒吧/酒馆'}&seen)"),
    "both cuisines": gathered(CUISINE, MEAL, "seen.issuperset({'西餐','酒吧/酒馆'})"),
    "trains alone": gathered("intercity_transport_type(a)", LEG, "seen=={'train'}"),
    "home by train": "result=allactivities(plan)[-1]['type']=='train'",
    "two rooms": never("activity_type(a)=='accommodation' and room_count(a)!=2"),
    "one bed": never("activity_type(a)=='accommodation' and room_type(a)!=1"),
    "a price for each guest": never("activity_type(a)=='accommodation' and activity_cost(a)/people_count(plan)>150"),
    "an early start": f"result=True\nfor a in dayactivities(plan,1):\n  if activity_type(a) in {LEG}:"
    " result=result and activity_start_time(a)<='07:30'",
    "a hotel near a sight": once(f"activity_type(a)=='accommodation' and poi_distance('苏州', '甲园', {NAME})<=1.5"),
    "an either-or with one impossible side": gathered(NAME, BED, "'无此酒店' in seen or '河畔酒店' in seen"),
}
LIMITS = {
    "taxis alone": never(f"{HOP}!=[] and innercity_transport_type({HOP})!='taxi'"),
    "a budget": summed(f"activity_cost(a)+innercity_transport_cost({HOP})", ANY, "total<=900"),
    "free sights": summed("activity_cost(a)", SIGHT, "total==0"),
    "a budget a head for food": summed("activity_cost(a)", MEAL, "total/people_count(plan)<=250"),
    "few sights": summed("1", SIGHT, "total<=4 if total>0 else False"),
    "a long visit": once(f"{NAME}=='丁寺' and activity_time(a)>=150"),
    "there at a time": once(f"{NAME}=='丁寺' and activity_start_time(a)<='10:00' and activity_end_time(a)>='11:00'"),
}


def judged(labels, options, pack):
    asked = ChinaQuery.model_validate(query(*labels))
    result = from_labels(asked, options)
    return result, mark(asked, official_plan(result, pack), pack)


@pytest.mark.parametrize("name", CHOICES)
@pytest.mark.parametrize("ending", ["", "\nresult=not result"], ids=["as it is", "denied"])
def test_a_plan_meets_a_label_or_its_opposite(name, ending, options, sandbox_pack):
    result, marks = judged([CHOICES[name] + ending], options, sandbox_pack)
    assert (result.unhandled, marks.cause) == ((), "")


@pytest.mark.parametrize("name", LIMITS)
def test_a_limit_changes_the_plan_so_that_it_holds(name, options, sandbox_pack):
    plain = judged([], options, sandbox_pack)[1].plan
    assert mark(ChinaQuery.model_validate(query(LIMITS[name])), plain, sandbox_pack).labels == (False,)
    result, marks = judged([LIMITS[name]], options, sandbox_pack)
    assert (result.unhandled, marks.cause) == ((), "")


@pytest.mark.parametrize(
    "label",
    [
        "result=(",
        "while True: pass",
        "result=unknown(plan)",
        "result=1/0",
        gathered(NAME, BED, "'无此酒店' in seen"),
        summed("activity_cost(a)", ANY, "total<=5"),
        gathered("intercity_transport_type(a)", LEG, "not seen"),
        never("activity_type(a)=='accommodation' and room_type(a)!=3"),
    ],
)
def test_a_label_that_cannot_be_met_costs_only_itself(label, options, sandbox_pack):
    result, marks = judged([label, POOL], options, sandbox_pack)
    assert (marks.failed, marks.labels) == (frozenset(), (False, True))
    assert [one.split(":")[0] for one in result.unhandled] == ["Label 1 is left out"]


@pytest.mark.parametrize(
    "label",
    [
        "open({path!r}, 'w')\nresult=True",
        "import pathlib\npathlib.Path({path!r}).touch()\nresult=True",
        "result=__import__('pathlib').Path({path!r}).touch()",
        "result=(lambda: open({path!r}, 'w'))()",
        "result=plan.__class__",
    ],
)
def test_a_label_is_never_executed(label, options, sandbox_pack, tmp_path):
    result, marks = judged([label.format(path=str(tmp_path / "touched"))], options, sandbox_pack)
    assert not (tmp_path / "touched").exists()
    assert "is not understood" in result.unhandled[0]
    assert "label 1 cannot be judged" in marks.cause


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ("result='a'*999999999", "operator Mult"),
        ("result=9**9**9", "operator Pow"),
        ("x=[1]\n" + "x=x+x\n" * 40, "too large"),
        ("x=[1]\n" + "x=x+x\n" * 10 + "for a in x:\n for b in x: pass", "steps"),
    ],
)
def test_a_label_cannot_take_all_the_time_or_memory(label, message):
    with pytest.raises(UnreadableLabelError, match=message):
        holds(label, {}, {})
