"""From a wish in free text to the plan: the search, the picks, and governance."""

import pytest
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage

from support.model_server import cooperative, error, searching
from support.worlds import city, place, write_pack
from triflow_graph import build_graph, plan, revise
from triflow_graph.agents.llm.showing import short_id
from triflow_graph.agents.rules import RuleChooser
from triflow_graph.domain.dialogue import Edit, Proposal

WISH = "a send-off to remember"
TRIP = {"destinations": ["Town"], "start": "2027-05-04", "days": 3, "wishes": [WISH]}


@pytest.fixture(scope="module")
def planned(tmp_path_factory):
    rows = [place("sight", f"Gallery {n}", "Town", 5, rating=4.5, category=f"kind{n}") for n in range(16)]
    rows += [place("restaurant", f"Diner {n}", "Town", 10, rating=4.5) for n in range(70)]
    rows += [place("restaurant", "Lantern", "Town", 30, rating=3, description="A tasting menu by candlelight")]
    rows += [place("lodging", "Inn", "Town", 50)]
    pack = write_pack(tmp_path_factory.mktemp("town") / "town.pack", [city("Town")], rows)

    def run(request=TRIP, **options):
        return plan(request, data=pack, **{"model": "scripted", **options})

    run.pack = pack
    return run


def script(**agents):
    """Cooperative, but for these agents. The critic proposes nothing unless it is given."""
    agents = {"critic": lambda asked: {"proposals": []}, **agents}
    return lambda asked: (asked.agent in agents and agents[asked.agent](asked)) or cooperative(asked)


def searcher(asked):
    if not asked.found:
        assert short_id("Lantern") not in asked.question["places"]
        return searching({"kind": "restaurant", "words": "tasting menu, michelin", "near": None})
    return {"good": [*asked.found]}


def dinner_on(day):
    def chooser(asked):
        if "restaurants" in asked.question["questions"][0]["choose"]:
            return {"ids": [], "placed": [{"id": short_id("Lantern"), "day": day, "meal": "dinner"}]}
        return None

    return chooser


def dinners(result):
    return [item.name for item in result.itinerary.items("meal") if item.meal == "dinner"]


def visits(result):
    return [item.name for item in result.itinerary.items("visit")]


@pytest.mark.parametrize("day", [1, 3])
def test_a_place_beyond_the_shortlist_is_found_by_the_tool_and_put_in_its_slot(serve, planned, day):
    serve(script(rater=searcher, chooser=dinner_on(day)))
    updates = [u for _, u in build_graph(data=planned.pack, model="scripted").stream({"request": TRIP}, subgraphs=True)]
    names = [name for update in updates for name in update]
    assert names[names.index("rate_wishes") :][:3] == ["rate_wishes", "search_places", "rate_wishes"]
    result = updates[-1]["answer"]["result"]
    assert dinners(result)[day - 1] == "Lantern"
    assert [(one.wish, one.met, one.by) for one in result.wishes] == [(WISH, True, ("Lantern",))]


def test_the_searching_is_bounded_and_a_bad_call_is_answered(serve, planned):
    server = serve(
        script(rater=lambda asked: searching({"kind": "spaceship"}) if "tools" in asked.body else {"good": []})
    )
    result = planned()
    rating = [asked for asked in server.asked if asked.agent == "rater"]
    assert ["tools" in asked.body for asked in rating] == [True, True, False]
    assert "words" in rating[1].body["messages"][-1]["content"]
    assert (result.ok, result.unhandled) == (True, (WISH,))


def test_a_server_with_no_tools_searches_through_its_reply(serve, planned):
    def rater(asked):
        if "tools" in asked.body:
            return error(400, "This model does not support tools")
        if "found" in asked.question:
            return {"good": [short_id("Lantern")] * ("Lantern" in asked.question["found"][0])}
        return {"good": [], "search": [{"words": "candlelight"}]}

    server = serve(script(rater=rater))
    assert planned().trace.ratings == {"Lantern": 1}
    assert {asked.format for asked in server.asked} == {"json_schema"}


def test_the_shortlist_is_made_for_the_wish(serve, planned):
    server = serve(script())
    planned(TRIP | {"wishes": ["dinner by candlelight"]})
    assert short_id("Lantern") in server.asked[0].question["places"]


def test_the_chooser_sees_the_travellers_words_the_dates_and_the_places(serve):
    server, text = serve(script()), "Two days in Helsinki from 3 May 2027"
    plan(text, model="scripted")
    question = [asked.question for asked in server.asked if asked.agent == "chooser"][-1]
    labels = " ".join(label for label, _ in question["questions"][0]["options"].values())
    assert (question["traveller"]["said"], question["days"]["1"][:23]) == (text, "Mon 2027-05-03 Helsinki")
    assert all(fact in labels for fact in ("km from bed", "d1 shut", " min"))


def test_a_models_visit_length_is_used_marked_and_kept(serve, planned):
    timed = {"good": [short_id("Gallery 1")], "minutes": [{"id": short_id("Gallery 1"), "minutes": 135}]}
    serve(script(rater=lambda asked: timed))
    first = planned()
    for result in (first, revise(first, "we are two now", data=planned.pack, model="")):
        visit = next(item for item in result.itinerary.items("visit") if item.name == "Gallery 1")
        assert (visit.end - visit.start).seconds == 135 * 60
        assert "These visit lengths are the model's estimates: Gallery 1 135 minutes." in result.assumptions


def test_fewer_sights_are_not_made_up_again(serve, planned):
    def chooser(asked):
        question = asked.question["questions"][0]
        return {"ids": [*question["options"]][:3], "only": True} if "sights" in question["choose"] else None

    marks = {"good": [short_id(f"Gallery {n}") for n in range(6)]}
    serve(script(rater=lambda asked: marks, chooser=chooser))
    result = planned(critic=_Adder())
    assert [len(day.of_kind("visit")) for day in result.itinerary.days] == [1, 1, 1]
    assert result.trace.governance[0].reason == "the days were kept light on purpose"


class _Adder:
    def propose(self, review):
        return [Proposal(edits=(Edit(action="add", new="Gallery 15", day=0),))]


def test_a_deliberate_pick_is_not_undone_for_score(serve, planned):
    class Swapper:
        def propose(self, review):
            return [Proposal(edits=(Edit(action="replace", old="Lantern", new="Diner 69"),))]

    serve(script(chooser=dinner_on(2)))
    result = planned(critic=Swapper())
    assert dinners(result)[1] == "Lantern"
    assert result.trace.governance[0].reason == "it undoes a deliberate choice"


def remover(wish, role="visit", each_round=1):
    def critic(asked):
        ids = [part["id"] for part in asked.question["plan"] if part["role"] == role and "id" in part]
        return {"proposals": [{"edits": [{"action": "remove", "old": one}], "wish": wish} for one in ids[:each_round]]}

    return critic


@pytest.mark.parametrize(
    ("critic", "reason"),
    [
        (remover("send-off"), 'it serves "send-off"'),
        (remover("words that nobody said"), "no clear gain"),
        (remover(WISH, "dinner"), "it breaks"),
    ],
)
def test_a_removal_is_taken_for_a_quoted_wish_if_the_plan_stays_valid(serve, planned, critic, reason):
    serve(script(critic=critic))
    result = planned(max_rounds=1)
    assert result.ok and result.trace.governance[0].reason.startswith(reason)


def test_a_stop_that_replaces_another_of_the_plan_changes_places_with_it(serve, planned):
    def critic(asked):
        first, *_, last = [part["id"] for part in asked.question["plan"] if part["role"] == "dinner"]
        return {"proposals": [{"edits": [{"action": "replace", "old": last, "new": first}], "wish": WISH}]}

    serve(script(critic=critic))
    assert dinners(planned(max_rounds=1)) == dinners(planned(max_rounds=0))[::-1]


def test_what_edits_for_wishes_may_lose_is_bounded(serve, planned):
    serve(script(critic=remover(WISH, each_round=6)))
    result = planned(weights={"wish_weight": 4})
    assert 0 < result.trace.rounds[0].score.quality - result.score.quality <= 4 * TRIP["days"]
    assert "it loses more than a wish is worth" in [ruling.reason for ruling in result.trace.governance]


@pytest.mark.parametrize(
    "verdict", [{"met": False, "note": "All are plain."}, {"met": True, "by": [short_id("Lantern")]}]
)
def test_an_unmet_wish_reaches_the_traveller_whatever_the_critic_claims(serve, planned, verdict):
    serve(script(critic=lambda asked: {"verdicts": [{"wish": WISH, **verdict}], "proposals": []}))
    result = planned()
    assert (result.unmet, result.unhandled, result.wishes[0].met) == ((WISH,), (), False)
    assert WISH in result.message


def test_a_wish_may_be_met_by_a_journey(serve):
    def critic(asked):
        outbound = next(part["id"] for part in asked.question["plan"] if "Elmsgate" in part.get("is", ""))
        return {"verdicts": [{"wish": WISH, "met": True, "by": [outbound]}], "proposals": []}

    serve(script(critic=critic))
    result = plan(TRIP | {"origin": "Elmsgate", "destinations": ["Dovewick"]}, model="scripted")
    assert [(one.met, one.by) for one in result.wishes] == [(True, (next(result.itinerary.items("leg")).name,))]


def test_a_wish_in_a_change_moves_only_what_serves_it(serve, planned):
    def critic(asked):
        wished = {"action": "add", "new": short_id("Lantern"), "day": 3, "meal": "dinner"}
        proposals = [{"edits": [wished], "wish": "wir feiern"}, *remover(None)(asked)["proposals"]]
        return {"proposals": proposals[asked.number > 3 :]}

    saved = planned(TRIP | {"wishes": []}, model="")
    changes = {"changes": [{"quote": "wir feiern", "field": "wishes", "value": ""}]}
    serve(script(changes=lambda asked: changes, rater=searcher, critic=critic))
    result = revise(saved, "wir feiern", data=planned.pack, model="scripted")
    assert (dinners(result), visits(result)) == ([*dinners(saved)[:2], "Lantern"], visits(saved))
    assert [(one.met, one.by) for one in result.wishes] == [(True, ("Lantern",))]


def test_an_interest_added_in_another_language_keeps_its_own_words(serve, planned):
    saved = planned(TRIP | {"wishes": []}, model="")
    changes = {"changes": [{"quote": "des jardins", "field": "interests", "value": "gardens"}], "language": "fr"}
    serve(script(changes=lambda asked: changes))
    result = revise(saved, "ajoute des jardins", data=planned.pack, model="scripted")
    assert result.request.quotes["interests.gardens"] == "des jardins"


@pytest.fixture
def wished(serve, planned):
    """A plan whose wish is met by the Lantern, and a critic that then finds it met by the restaurant given."""

    def judging(name, proposals=()):
        verdicts = [{"wish": WISH, "met": True, "by": [short_id(name)]}]
        return script(critic=lambda asked: {"verdicts": verdicts, "proposals": list(proposals)})

    serve(judging("Lantern"))
    saved = planned(TRIP | {"rules": [{"kind": "table", "place": {"name": "Lantern"}, "meal": "dinner"}]})
    assert saved.wishes[0].by == ("Lantern",)
    return saved, judging


def test_the_critic_is_asked_again_when_what_met_a_wish_is_gone(serve, planned, wished):
    saved, judging = wished
    other = {"action": "add", "new": short_id("Diner 69"), "day": 3, "meal": "dinner"}
    server = serve(judging("Diner 69", [{"edits": [other], "wish": WISH}]))
    revise(saved, "drop Gallery 15", data=planned.pack, model="scripted")
    assert "critic" not in {asked.agent for asked in server.asked}
    result = revise(saved, "drop Lantern", data=planned.pack, model="scripted")
    assert [(one.met, one.by) for one in result.wishes] == [(True, ("Diner 69",))]


def test_a_lost_wish_does_not_bring_back_what_the_change_took_out(serve, planned, wished):
    saved, judging = wished
    back = {"action": "add", "new": short_id("Lantern"), "day": 3, "meal": "dinner"}
    serve(judging("Lantern", [{"edits": [back], "wish": WISH}]))
    result = revise(saved, "swap Lantern for something cheaper", data=planned.pack, model="scripted")
    assert "Lantern" not in dinners(result) and not result.wishes[0].met
    assert "it undoes the change" in [ruling.reason for ruling in result.trace.governance]


def test_an_agent_of_ones_own_is_not_reported_as_the_rules(planned):
    assert planned(model="", chooser=RuleChooser()).agents == "rules, custom"


def test_each_stage_may_have_its_own_model_and_prompt(serve):
    server = serve()
    text, prompts = "Two days in Dovewick from 4 May 2027", {"chooser": "Choose as a miser."}
    result = plan(text, model="common", planning_model="own", prompts=prompts)
    sent = {(a.agent, a.body["model"], a.body["messages"][0]["content"] == prompts["chooser"]) for a in server.asked}
    assert sent == {("interpreter", "common", False), ("chooser", "own", True), ("critic", "common", False)}
    used = result.usage.total
    assert used.input_tokens > used.output_tokens > 0 and used.input_tokens + used.output_tokens == server.tokens
    only = plan(text, governance_model="own")
    assert (only.agents, only.usage.total.calls) == ("rules, own", only.usage.governance.calls)


def test_the_calls_of_a_users_own_agent_are_counted(planned):
    reply = AIMessage("", usage_metadata={"input_tokens": 7, "output_tokens": 2, "total_tokens": 9})

    class Own(RuleChooser):
        def rate(self, wishes, options):
            GenericFakeChatModel(messages=iter([reply])).invoke("Which?")
            return {"Gallery 1": 1}

    used = planned(model="", chooser=Own()).usage.planning
    assert (used.calls, used.input_tokens, used.output_tokens) == (1, 7, 2)


def test_the_reason_for_an_unmet_wish_reaches_the_traveller(serve, planned):
    verdict = {"wish": WISH, "met": False, "note": "Ask the inn about a boat."}
    serve(script(critic=lambda asked: {"verdicts": [verdict], "proposals": []}))
    assert "Ask the inn about a boat." in planned().to_markdown()


def test_an_objection_to_a_slot_gives_its_cause(serve, planned):
    serve(script(rater=searcher, chooser=dinner_on(9)))
    assert any("the trip has no such day" in (step.objection or "") for step in planned().trace.planning)


def test_a_cheaper_plan_keeps_what_meets_the_wish(serve, planned):
    serve(script(rater=searcher, chooser=dinner_on(3)))
    first = planned()
    cheaper = revise(first, "make it 15 cheaper", data=planned.pack)
    assert cheaper.itinerary.total <= first.itinerary.total - 15
    assert dinners(cheaper)[-1] == "Lantern" and cheaper.unmet == ()
    assert cheaper.trace.ratings["Lantern"] == 1


@pytest.mark.parametrize("part", ["morning", "afternoon"])
def test_a_sight_is_put_before_or_after_lunch(serve, planned, part):
    def chooser(asked):
        if "sights" in asked.question["questions"][0]["choose"]:
            return {"ids": [], "placed": [{"id": short_id("Gallery 3"), "day": 2, "part": part}]}
        return None

    serve(script(chooser=chooser))
    day = [item.meal or item.name for item in planned().itinerary.days[1].items]
    assert (day.index("Gallery 3") < day.index("lunch")) == (part == "morning")


def test_a_critic_may_deny_an_interest_that_the_tags_meet(serve, planned):
    verdict = {"wish": "kind3", "met": False, "note": "That was meant in irony."}
    serve(script(critic=lambda asked: {"verdicts": [verdict], "proposals": []}))
    result = planned(TRIP | {"wishes": [], "interests": ["kind3"]})
    assert "Gallery 3" in visits(result)
    assert (result.unmet, result.wishes[0].note) == (("kind3",), verdict["note"])


def test_a_replay_keeps_to_the_stages_that_are_given_a_model(serve, planned, tmp_path):
    serve(script(rater=searcher))
    planned(record=tmp_path / "run.jsonl")
    usage = planned(model=None, governance_model="scripted", replay=tmp_path / "run.jsonl").usage
    assert (usage.planning.calls, usage.governance.calls) == (0, 1)


def test_hours_that_a_model_left_free_are_not_blamed_on_the_data(serve):
    def chooser(asked):
        question = asked.question["questions"][0]
        return {"ids": [*question["options"]][:2], "only": True} if "sights" in question["choose"] else None

    serve(script(chooser=chooser))
    result = plan({"destinations": ["Helsinki"], "start": "2027-05-04", "days": 2, "wishes": [WISH]}, model="scripted")
    (notice,) = (one for one in result.assumptions if one.startswith("Hours are left free"))
    assert "the days were kept light for you" in notice


def credited(result):
    return {one.wish: (one.met, one.by) for one in result.wishes}


def test_a_marked_place_is_credited_only_to_the_wish_that_it_was_marked_for(serve, planned):
    gallery, diner = short_id("Gallery 1"), short_id("Diner 1")
    per_wish = [{"wish": "send-off", "ids": [diner]}, {"wish": "old paintings", "ids": [gallery]}]
    serve(script(rater=lambda asked: {"good": [gallery, diner], "per_wish": per_wish}))
    result = planned(TRIP | {"wishes": [WISH, "old paintings", "a swim"]})
    assert credited(result) == {WISH: (True, ("Diner 1",)), "old paintings": (True, ("Gallery 1",))}
    assert result.unhandled == ("a swim",)


def test_marks_that_name_no_wish_are_credited_to_none_of_several(serve, planned):
    serve(script(rater=lambda asked: {"good": [short_id("Gallery 1")]}))
    result = planned(TRIP | {"wishes": ["old paintings", "a swim"]})
    assert "Gallery 1" in visits(result) and result.wishes == ()


def test_a_verdict_is_not_taken_for_another_wish_that_shares_its_letters(serve, planned):
    verdict = {"wish": "a big party", "met": True, "by": [short_id("Gallery 1")]}
    serve(
        script(
            rater=lambda asked: {"good": [short_id("Gallery 1")]},
            critic=lambda asked: {"verdicts": [verdict], "proposals": []},
        )
    )
    assert credited(planned(TRIP | {"wishes": ["art", "a big party"]})) == {"a big party": (True, ("Gallery 1",))}


def test_the_bed_is_chosen_knowing_the_sights_and_the_wished_place(serve, tmp_path):
    rows = [place("sight", f"Gallery {n}", "Town", 5, rating=4.5, lat=60 + n / 1000, lon=25) for n in range(6)]
    rows += [place("sight", "Lighthouse", "Town", 5, rating=4.5, lat=60.04, lon=25)]
    rows += [place("restaurant", f"Diner {n}", "Town", 10, lat=60, lon=25 + n / 1000) for n in range(8)]
    rows += [place("lodging", f"Inn {n}", "Town", 50, rating=4.5, lat=60, lon=25 - n / 1000) for n in range(9)]
    rows += [place("lodging", "Keeper's Cottage", "Town", 90, rating=3, lat=60.041, lon=25)]
    pack = write_pack(tmp_path / "coast.pack", [city("Town", lat=60, lon=25)], rows)

    def chooser(asked):
        options = asked.question["questions"][0]["options"]
        near = [one for one, (label, _) in options.items() if "0.1 km from Lighthouse" in label]
        return near and {"ids": near}

    server = serve(script(rater=lambda asked: {"good": [short_id("Lighthouse")]}, chooser=chooser))
    result = plan(TRIP | {"wishes": ["to wake up by the lighthouse"]}, data=pack, model="scripted")
    (question,) = (asked.question for asked in server.asked if "likely_sights" in asked.question)
    assert {"Lighthouse", "Gallery 1"} <= {*question["likely_sights"]["Town"]}
    assert all("km from sights" in label for label, _ in question["questions"][0]["options"].values())
    assert {item.name for item in result.itinerary.items("stay")} == {"Keeper's Cottage"}


def test_an_unmet_interest_is_told_in_the_travellers_words_and_stays_so_after_a_change(serve, planned):
    read = [("Town", "destinations", "Town"), ("4 de mayo", "start", "2027-05-04"), ("dos días", "days", "2")]
    read += [("ver volcanes", "interests", "volcanoes")]
    requirements = [{"quote": quote, "field": field, "value": value} for quote, field, value in read]
    serve(script(interpreter=lambda asked: {"requirements": requirements, "language": "es"}))
    first = planned("Quiero dos días en Town desde el 4 de mayo, y ver volcanes")
    for result in (first, revise(first, "we are two now", data=planned.pack, model="")):
        assert result.unmet == ("ver volcanes (volcanoes)",)


def test_the_chooser_and_the_critic_are_asked_for_reasons_in_the_travellers_language(serve, planned):
    server = serve(script(chooser=lambda asked: cooperative(asked) | {"reason": "Es tranquilo."}))
    result = planned()
    told = {asked.agent: asked.body["messages"][0]["content"] for asked in server.asked}
    assert "language that the traveller wrote in" in told["chooser"]
    assert "`reason` in the traveller's language" in told["critic"]
    assert any(step.why.endswith("Es tranquilo.") for step in result.trace.planning)
