"""A model's verdicts, reasons, sums and approvals, as they reach the traveller."""

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from support.model_server import cooperative, searching
from triflow_graph import InputError, build_graph, plan, revise
from triflow_graph.agents.llm.showing import shown

TRIP = {"destinations": ["Helsinki"], "start": "2027-05-11", "days": 2}
THREAD = {"configurable": {"thread_id": "a"}}
EITHER = "They want animals or a playground"


def script(**agents):
    agents = {"critic": lambda asked: {"proposals": []}, **agents}
    return lambda asked: (asked.agent in agents and agents[asked.agent](asked)) or cooperative(asked)


@pytest.mark.parametrize("own", [[{"wish": "animals", "met": False, "note": "No zoo."}], []])
def test_an_interest_is_not_met_by_a_wish_that_offers_it_as_one_of_two(serve, own):
    def critic(asked):
        visit = next(part["id"] for part in asked.question["plan"] if part["role"] == "visit" and "id" in part)
        return {"verdicts": [{"wish": EITHER, "met": True, "by": [visit]}, *own], "proposals": []}

    serve(script(critic=critic))
    result = plan(TRIP | {"interests": ["animals", "playgrounds"], "wishes": [EITHER]}, governance_model="scripted")
    reports = {one.wish: (one.met, one.note) for one in result.wishes}
    assert (reports["animals"], reports[EITHER]) == ((False, "No zoo." if own else ""), (True, ""))


def under_review(**settings):
    graph = build_graph(checkpointer=InMemorySaver(), review=True, **settings)
    return graph, graph.invoke({"request": TRIP | {"days": 1}}, THREAD)["result"]


@pytest.mark.parametrize(
    ("said", "kinds", "approves"),
    [
        ("kyllä, hyvä näin", ["approve"], True),
        ("kyllä, hyvä näin", [], False),
        ("kyllä, hyvä näin. One more day", ["approve"], False),
        ("kyllä, hyvä näin, mutta halvemmalla", ["approve"], False),
    ],
)
def test_a_model_passes_on_an_approval_that_asks_for_nothing_else(serve, said, kinds, approves):
    serve(lambda asked: {"changes": [], "steering": [{"quote": "kyllä, hyvä näin", "kind": kind} for kind in kinds]})
    graph, first = under_review(retrieval_model="scripted")
    done = graph.invoke(Command(resume=said), THREAD)
    assert ("__interrupt__" not in done) == approves
    if approves:
        assert (done["result"].itinerary, done["result"].message) == (first.itinerary, first.message)
    elif not kinds:
        assert done["result"].message.endswith('reply "ok".')


def test_an_edit_by_name_alone_is_told_the_id_and_a_gap_is_laid_to_the_edit():
    graph, _ = under_review()
    draft = graph.get_state(THREAD).values["draft"].model_dump(mode="json")
    (day,) = draft["stays"][0]["days"]
    day.append({"name": "Kappeli", "meal": "dinner"})
    with pytest.raises(InputError, match=r"Kappeli has no id.*the data has 'osm:node/\d+' \(Kappeli\)"):
        graph.update_state(THREAD, {"draft": draft})
    day[:] = [stop for stop in day[:-1] if stop["meal"]]
    graph.update_state(THREAD, {"draft": draft})
    assert (
        "Hours are left free on day 1, in the plan as you edited it."
        in graph.invoke(None, THREAD)["result"].assumptions
    )


def test_searches_side_by_side_are_one_update_in_words(serve):
    def rater(asked):
        return {"good": [*asked.found]} if asked.found else searching({"words": "Savoy"}, {"words": "xyzzy"}, {})

    serve(script(rater=rater))
    stream = build_graph(model="scripted").stream({"request": TRIP | {"wishes": ["a feast"]}}, subgraphs=True)
    notes = {name: values["note"] for _, update in stream for name, values in update.items()}
    assert "Ravintola Savoy" in notes["search_places"] and "{" not in notes["search_places"]
    assert "For 'xyzzy', found nothing. A search was malformed" in notes["search_places"]
    assert notes["suggest_route"] == "Suggested Helsinki (1 night)." and "dates" in notes["settle"]


@pytest.mark.parametrize(
    ("quote", "written", "field", "budget"),
    [
        ("400 pro Nase", "400*people", "people", 1200),
        ("400 pro Nase", "400*people", "days", 800),
        ("400 pro Person", "400*2", "people", 1200),
        ("400 pro Tag", "400*days", "days", 1200),
        ("400 pro Tag", "400*2", "people", 800),
        ("450 pro Nase, minus 100", "450*people-100", "people", 800),
    ],
)
def test_a_budget_follows_what_it_was_counted_by(serve, quote, written, field, budget):
    stated = [(quote, "budget", written), ("zu zweit", "people", "2"), ("Zwei Tage", "days", "2")]
    stated += [("Helsinki", "destinations", "Helsinki"), ("11. Mai", "start", "2027-05-11")]
    reading = {
        "requirements": [dict(zip(("quote", "field", "value"), one, strict=True)) for one in stated],
        "differences": [{"field": "budget", "quote": quote}],
    }
    change = {"changes": [{"quote": "Doch drei", "field": field, "value": "3", "action": "set"}]}
    serve(lambda asked: reading if asked.agent == "interpreter" else change)
    saved = plan(f"Zwei Tage Helsinki ab 11. Mai, zu zweit, {quote}", retrieval_model="scripted")
    revised = revise(saved, "Doch drei", retrieval_model="scripted")
    assert (saved.request.budget, getattr(revised.request, field), revised.request.budget) == (800, 3, budget)


def test_a_replay_of_a_long_text_shows_where_it_differs(serve, tmp_path):
    serve()
    text = "One day in Helsinki on 4 May 2027. " + "It will be lovely. " * 12 + "400 euros"
    plan(text, retrieval_model="scripted", record=tmp_path / "run.jsonl")
    with pytest.raises(InputError, match="it has '400 euros' and this text '300 euros'"):
        plan(text.replace("400", "300"), replay=tmp_path / "run.jsonl")


def test_a_long_label_is_cut_between_words():
    assert (shown("Ravintola Ragu (Italian kitchen)", 20), shown("寺" * 30, 5)) == ("Ravintola Ragu…", "寺寺寺寺…")


def test_a_table_for_a_dish_is_not_worded_as_a_name():
    table = {"kind": "table", "place": "burger", "meal": "dinner"}
    assert "Fixed times: dinner at a burger place" in plan(TRIP | {"rules": [table]}).to_markdown()


def dinners(result):
    return [item for item in result.itinerary.items("meal") if item.meal == "dinner"]


def test_a_reason_stands_beside_its_pick_and_a_moved_dinner_trades_places(serve):
    def chooser(asked):
        question = asked.question["questions"][0]
        if "restaurants" not in question["choose"]:
            return None
        savoy = next(one for one, (label, _) in question["options"].items() if "Savoy" in label)
        return {"ids": [savoy], "placed": [{"id": savoy, "day": 2, "meal": "dinner"}], "reason": "Zum Geburtstag <3"}

    serve(
        script(
            chooser=chooser,
            rater=lambda asked: {"good": [*asked.found]} if asked.found else searching({"words": "Savoy"}),
        )
    )
    result = plan(TRIP | {"wishes": ["a feast"]}, model="scripted")
    first, feast = dinners(result)
    assert feast.why.endswith('Picked for you: "Zum Geburtstag <3"') and "uits your wishes" not in feast.why
    assert "Zum Geburtstag &lt;3" in result.to_html() and result.to_markdown().count("Zum Geburtstag") >= 1
    assert "Geburtstag" in dinners(revise(result, "make it 900 euros"))[1].why
    moved = dinners(revise(result, "dinner at Ravintola Savoy on day 1"))
    assert [item.name for item in moved] == [feast.name, first.name] and "Geburtstag" not in moved[0].why
