import asyncio
import logging
from typing import Any, TypedDict

import pytest
from langchain_core.messages import AIMessage, HumanMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command

from support.towns import TRIP
from triflow_graph import InputError, Settings, build_graph, plan
from triflow_graph.served import serve
from triflow_graph.tools.pack.reader import open_pack

THREAD = {"configurable": {"thread_id": "t"}}
UNDATED = "Two of us want 2 days in Birchley"


@pytest.fixture(scope="module")
def stateless(towns):
    return build_graph(data=towns)


@pytest.fixture
def graph(towns):
    return build_graph(checkpointer=InMemorySaver(), data=towns)


def say(graph, text):
    return graph.invoke({"messages": [HumanMessage(text)]}, THREAD)


def test_invoke_ainvoke_and_stream_agree(stateless):
    expected = stateless.invoke({"request": TRIP})["result"].itinerary
    assert len(expected.days) == 3
    assert asyncio.run(stateless.ainvoke({"messages": [("user", TRIP)]}))["result"].itinerary == expected
    assert list(stateless.stream({"request": TRIP}))[-1]["answer"]["result"].itinerary == expected


@pytest.mark.parametrize(
    "given",
    [
        {"context": {"policy": "triptailor"}},
        {"context": Settings(policy="triptailor")},
        {"config": {"configurable": {"policy": "triptailor"}}},
    ],
)
def test_a_call_overrides_the_settings(stateless, given):
    assert stateless.invoke({"request": "1 day in Alderby from 3 May 2027"}, **given)["result"].policy == "triptailor"


@pytest.mark.parametrize(
    ("given", "cause"), [({}, "empty"), ({"request": 7}, "not int"), ({"request": {"days": 2}}, "start")]
)
def test_unusable_input_is_an_input_error(stateless, given, cause):
    with pytest.raises(InputError, match=cause):
        stateless.invoke(given)


@pytest.mark.parametrize("options", [{"policy": "lavish"}, {"data": "nowhere.pack"}])
def test_bad_settings_are_refused_before_any_agent_runs(options):
    class Unreachable:
        def read(self, text, situation):
            raise AssertionError("the interpreter ran")

    with pytest.raises(InputError):
        plan(TRIP, interpreter=Unreachable(), **options)


def test_with_nobody_to_answer_the_question_is_returned(stateless):
    output = stateless.invoke({"request": UNDATED})
    assert (output["result"].status, "__interrupt__" in output) == ("needs_input", False)


def test_a_whole_chat_answers_a_question_without_a_checkpointer(stateless):
    chat = [HumanMessage(UNDATED), AIMessage("When do you leave?"), HumanMessage("4 May 2027")]
    assert stateless.invoke({"messages": chat})["result"].request.destinations == ("Birchley",)


def test_a_resume_with_no_context_keeps_the_turns_settings(towns, caplog):
    graph = build_graph(checkpointer=InMemorySaver())
    with caplog.at_level(logging.WARNING):
        paused = graph.invoke({"request": UNDATED}, THREAD, context={"data": towns, "policy": "triptailor"})
        result = graph.invoke(Command(resume="4 May 2027"), THREAD)["result"]
        revised = say(graph, "one more day")["result"]
    assert paused["__interrupt__"][0].value == paused["messages"][-1].text
    assert (result.status, result.policy, result.request.people) == ("planned", "triptailor", 2)
    assert (revised.policy, revised.request.days) == ("triptailor", 3)
    assert not caplog.records


def test_asking_is_bounded(graph):
    outputs = [graph.invoke({"request": UNDATED}, THREAD)]
    outputs += [graph.invoke(Command(resume=answer), THREAD) for answer in ("no idea", " ", "hm")]
    assert ["__interrupt__" in output for output in outputs] == [True, True, True, False]
    assert outputs[-1]["result"].status == "needs_input"


def test_a_question_can_be_left_for_another_trip(graph):
    say(graph, UNDATED)
    request = say(graph, "1 day in Cedarton from 9 May 2027")["result"].request
    assert (request.destinations, request.people, request.days) == (("Cedarton",), 1, 1)


def test_a_change_that_fails_leaves_the_thread_its_plan(graph):
    first = say(graph, TRIP)["result"]
    assert say(graph, "cut the budget to 5 euros")["result"].status == "infeasible"
    assert say(graph, "blue elephants")["result"].status == "needs_input"
    after = say(graph, "I have booked this hotel")["result"]
    assert (after.request.budget, after.itinerary.total, after.unhandled) == (1500, first.itinerary.total, ())


def test_a_question_about_a_change_is_answered_on_the_thread(graph):
    say(graph, TRIP)
    assert "Clock Museum" in say(graph, "drop the museum")["__interrupt__"][0].value
    assert graph.invoke(Command(resume="the clock one"), THREAD)["result"].request.avoid == ("Alderby Clock Museum",)


def test_a_request_with_no_plan_can_be_mended(graph):
    assert say(graph, "2 days in Alderby from 3 May 2027, 5 euros")["result"].status == "infeasible"
    assert say(graph, "raise the budget to 900")["result"].ok


def test_a_new_trip_starts_afresh(graph):
    say(graph, TRIP)
    say(graph, "drop the zoo")
    result = say(graph, "1 day in Cedarton from 9 May 2027")["result"]
    assert (result.request.avoid, result.request.budget, result.changes) == ((), None, ())
    assert [retrieval.cities for retrieval in result.trace.retrieval] == [("Cedarton",)]


def test_a_refused_request_does_not_shadow_the_next_message(graph):
    with pytest.raises(InputError, match="20,000"):
        graph.invoke({"request": "x" * 20_001}, THREAD)
    assert say(graph, TRIP)["result"].ok


def test_an_impossible_answer_is_asked_for_again(graph):
    graph.invoke({"request": UNDATED}, THREAD)
    assert "30" in graph.invoke(Command(resume="30 February 2027"), THREAD)["__interrupt__"][0].value
    assert graph.invoke(Command(resume="2 March 2027"), THREAD)["result"].ok


def test_plan_does_not_interrupt_a_callers_own_graph(towns):
    outer = StateGraph(dict).add_node("trip", lambda state: {"status": plan(UNDATED, data=towns).status})
    compiled = outer.set_entry_point("trip").compile(checkpointer=InMemorySaver())
    assert compiled.invoke({}, THREAD) == {"status": "needs_input"}


def test_a_client_may_lower_an_operators_cap_but_not_raise_it(towns):
    served = serve(data=towns, max_calls=5)
    assert served.invoke({"request": UNDATED}, context={"max_calls": 2})["result"]["status"] == "needs_input"
    with pytest.raises(InputError, match="at most 5"):
        served.invoke({"request": UNDATED}, context={"max_calls": 6})


def paused_before_governance(graph):
    config = {"configurable": {"thread_id": "edited"}}
    graph.invoke({"request": TRIP}, config, interrupt_before=["governance"])
    return config, graph.get_state(config).values["draft"].model_dump()


def test_a_paused_run_is_edited_and_resumed(towns):
    graph = build_graph(checkpointer=InMemorySaver(), data=towns, max_rounds=0)
    config, draft = paused_before_governance(graph)
    stay = draft["stays"][0]
    stay["days"] = [[stop for stop in day if stop["meal"]] for day in stay["days"]]
    graph.update_state(config, {"draft": draft})
    assert not list(graph.invoke(None, config)["result"].itinerary.items("visit"))


def test_governance_does_not_undo_a_persons_edit(towns):
    graph = build_graph(checkpointer=InMemorySaver(), data=towns)
    config, draft = paused_before_governance(graph)
    stay = draft["stays"][0]
    gone, *kept = (stop["place"] for day in stay["days"] for stop in day if not stop["meal"])
    stay["days"] = [[stop for stop in day if stop["place"] != gone] for day in stay["days"]]
    graph.update_state(config, {"draft": draft})
    result = graph.invoke(None, config)["result"]
    visited = [item.source for item in result.itinerary.items("visit")]
    assert gone not in visited and len(visited) == len(kept)
    assert any(ruling.reason == "it undoes a deliberate choice" for ruling in result.trace.governance)


@pytest.mark.parametrize(
    ("said", "approves"), [("Looks good, thanks!", True), (True, True), ("not good", False), ("Is it good?", False)]
)
def test_a_plan_is_approved_in_ordinary_words(towns, said, approves):
    graph, config = build_graph(checkpointer=InMemorySaver(), data=towns), {"configurable": {"thread_id": "a"}}
    graph.invoke({"request": TRIP}, config, context={"review": True})
    assert ("__interrupt__" not in graph.invoke(Command(resume=said), config)) == approves


def test_an_edit_is_validated(towns):
    graph = build_graph(checkpointer=InMemorySaver(), data=towns, max_rounds=0)
    config, draft = paused_before_governance(graph)
    draft["stays"][0]["lodging"] = "Cloud Castle"
    with pytest.raises(InputError, match="'Cloud Castle' is not in the retrieved data"):
        graph.update_state(config, {"draft": draft})
    draft["stays"][0]["lodging"] = None
    graph.update_state(config, {"draft": draft})
    assert graph.invoke(None, config)["result"].status == "violations"


def test_a_plan_under_review_is_changed_and_then_approved(towns):
    graph, config = build_graph(checkpointer=InMemorySaver(), data=towns), {"configurable": {"thread_id": "a"}}
    assert "Day 3" in graph.invoke({"request": TRIP}, config, context={"review": True})["__interrupt__"][0].value
    assert "Day 4" in graph.invoke(Command(resume="one more day"), config)["__interrupt__"][0].value
    assert "empty" in graph.invoke(Command(resume=" "), config)["__interrupt__"][0].value
    assert "stays as it was" in graph.invoke(Command(resume="make it 5000 cheaper"), config)["__interrupt__"][0].value
    done = graph.invoke(Command(resume="OK!"), config)
    assert "__interrupt__" not in done and len(done["result"].itinerary.days) == 4


def test_a_message_on_the_thread_approves_too(towns, tmp_path):
    options = {"data": towns, "thread": "a", "store": tmp_path / "threads.sqlite"}
    shown = plan(TRIP, review=True, **options)
    assert plan("ok", **options) == shown


def test_a_subgraph_leaves_its_parents_model_alone(towns):
    class Trip(TypedDict):
        request: str
        result: Any

    parent = StateGraph(Trip).add_node("planning", build_graph()).add_edge(START, "planning").compile()
    result = parent.invoke({"request": TRIP}, {"configurable": {"model": "the parent's", "data": towns}})["result"]
    assert (result.ok, result.agents) == (True, "rules")


def test_a_server_downloads_and_uses_only_what_its_operator_allows(towns, monkeypatch):
    for context, variable in (({"fetch": True}, "ALLOW_FETCH"), ({"planning_model": "big"}, "ALLOWED_MODELS")):
        with pytest.raises(InputError, match=variable):
            serve(data=towns).invoke({"request": TRIP}, context=context)
    assert serve(data=towns, fetch=True).invoke({"request": TRIP})["result"]
    monkeypatch.setenv("TRIFLOW_ALLOW_FETCH", "1")
    assert serve(data=towns).invoke({"request": TRIP}, context={"fetch": True})["result"]


def first_visit(draft):
    return next(stop for day in draft["stays"][0]["days"] for stop in day if not stop["meal"])


@pytest.mark.parametrize("pause", [{"interrupt_before": ["governance"]}, {"context": {"review": True}}])
def test_a_paused_draft_has_a_name_beside_each_id(pause):
    graph, config = build_graph(checkpointer=InMemorySaver()), {"configurable": {"thread_id": "a"}}
    graph.invoke({"request": "From Amberport to Dovewick, 3 days from 4 May 2027"}, config, **pause)
    draft, pack = graph.get_state(config).values["draft"], open_pack(None)
    (stay,) = draft.stays
    pairs = [(stay.lodging, stay.lodging_name), *((stop.place, stop.name) for _, stop in draft.stops())]
    assert len(pairs) > 5 and all(one != name == pack.place(one).name for one, name in pairs)
    assert "Amberport to Dovewick" in stay.passage_name and "Dovewick to Amberport" in draft.home_name


def test_a_name_that_is_not_its_ids_is_refused_with_the_id_that_is_meant():
    graph, config = build_graph(checkpointer=InMemorySaver(), max_rounds=0), {"configurable": {"thread_id": "a"}}
    graph.invoke({"request": "One day in Helsinki on 4 May 2027"}, config, interrupt_before=["governance"])
    draft = graph.get_state(config).values["draft"].model_dump(mode="json")
    stop, held = first_visit(draft), str(draft)
    other = next(place for place in open_pack(None).places("Helsinki", "sight") if place.name not in held)
    for edit in ({"name": other.name}, {"place": other.name}):
        stop.update(edit)
        with pytest.raises(InputError, match=f"the data has '{other.id}'"):
            graph.update_state(config, {"draft": draft})
    stop.update(place=other.id)
    graph.update_state(config, {"draft": draft})
    assert other.id in [item.source for item in graph.invoke(None, config)["result"].itinerary.items("visit")]


def test_a_draft_that_was_stored_without_names_is_resumed(towns):
    graph = build_graph(checkpointer=InMemorySaver(), data=towns, max_rounds=0)
    config, draft = paused_before_governance(graph)
    bare = {"stays": [{key: stay[key] for key in ("city", "passage", "lodging")} for stay in draft["stays"]]}
    for stay, named in zip(bare["stays"], draft["stays"], strict=True):
        stay["days"] = [[{key: stop[key] for key in ("place", "meal", "at")} for stop in day] for day in named["days"]]
    graph.update_state(config, {"draft": bare | {"home": draft["home"]}})
    assert graph.invoke(None, config)["result"].ok


@pytest.mark.parametrize("changes", [[], ["one more day"]])
def test_an_edit_to_a_plan_under_review_is_checked_and_shown_before_it_is_approved(towns, changes):
    graph = build_graph(checkpointer=InMemorySaver(), data=towns, review=True)
    config = {"configurable": {"thread_id": "a"}}
    graph.invoke({"request": TRIP}, config)
    for change in changes:
        graph.invoke(Command(resume=change), config)
    draft = graph.get_state(config).values["draft"].model_dump(mode="json")
    draft["stays"][0]["lodging"] = "Cloud Castle"
    with pytest.raises(InputError, match="'Cloud Castle' is not in the retrieved data"):
        graph.update_state(config, {"draft": draft})
    draft["stays"][0]["lodging"] = None
    graph.update_state(config, {"draft": draft})
    assert "**fail**" in graph.invoke(Command(resume="ok"), config)["__interrupt__"][0].value
    done = graph.invoke(Command(resume="ok"), config)
    assert "__interrupt__" not in done and done["result"].status == "violations"
