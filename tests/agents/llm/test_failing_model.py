import email.utils
import json
import logging
import time
import traceback

import pytest
from langchain_core.language_models.fake_chat_models import FakeListChatModel
from langchain_openai import AzureChatOpenAI, ChatOpenAI
from langgraph.checkpoint.sqlite import SqliteSaver
from pydantic import create_model

from support.command import triflow
from support.model_server import KEY, Response, cooperative, error
from triflow_graph import build_graph, plan
from triflow_graph.agents.llm.chooser import Ranking
from triflow_graph.agents.llm.client import ModelClient, ModelFault
from triflow_graph.agents.meter import Meter
from triflow_graph.errors import InputError, ServiceError

TRIP = "Two days in Dovewick from 4 May 2027, two of us, 900 euros"
GOOD = '{"ids": ["o1"], "reason": "near"}'


def ask(meter=None):
    return ModelClient("scripted", 0.3, meter or Meter()).ask("Pick one.", "Which?", Ranking)


def in_turn(*replies):
    return lambda asked: replies[min(asked.number, len(replies) - 1)]


@pytest.mark.parametrize(
    "text",
    [
        "```json\n{'ids': ['o1'], 'reason': 'near'}\n```",
        'Here you are: {"ids": ["o1",], "reason": "near",} Enjoy [the trip]!',
        '<think>{"ids": ["o9"]} perhaps</think>{"ids": ["o1"]}',
        '{ids: ["o1"], // the nearest\n reason: "near"}',
        '["o1"]',
    ],
)
def test_loose_json_is_repaired(serve, text):
    serve(in_turn(text))
    assert ask().ids == ["o1"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("```\n{'city': 'Aachen'}\n```", r"did not fit the schema \(ids: Field required"),
        ("I would rather talk about cats.", "not JSON"),
        ("", "empty"),
        ("null", "did not fit"),
        ("[" * 3000, "not JSON|did not fit"),
        ('{"ids": ["o1", "o', "cut off"),
        (Response('{"ids": ["o1"', finish_reason="length"), "cut off"),
        (Response(refusal="I cannot help with that."), "refused"),
        (Response("", finish_reason="content_filter"), "refused"),
        (Response(body="<html>Welcome</html>", headers={"Content-Type": "text/html"}), "could not be read"),
        (Response(body={"choices": []}), "could not be read"),
        (error(400, "This model's maximum context length is 10 tokens.", "context_length_exceeded"), "too long"),
    ],
)
def test_an_unusable_reply_is_named_and_not_retried(serve, reply, cause):
    server = serve(in_turn(reply))
    with pytest.raises(ModelFault, match=cause):
        ask()
    assert len(server.asked) == 1


@pytest.mark.parametrize(
    "fault",
    [error(500, "oops"), error(503, "busy"), Response(delivery="hang up"), Response(GOOD, delivery="half")],
    ids=["500", "503", "hang up", "half"],
)
def test_a_passing_fault_is_retried_twice_and_no_more(serve, fault):
    serve(in_turn(fault, fault, GOOD))
    meter = Meter()
    assert (ask(meter).ids, meter.calls) == (["o1"], 3)
    server = serve(in_turn(fault))
    with pytest.raises(ModelFault, match="no answer from the server"):
        ask()
    assert len(server.asked) == 3


def test_retry_after_is_waited_for(serve):
    server = serve(in_turn(error(429, "Rate limit reached", "rate_limit_exceeded", retry_after=0.3), GOOD))
    assert ask().ids == ["o1"]
    assert server.asked[1].time - server.asked[0].time >= 0.3


@pytest.mark.parametrize("later", [3600, email.utils.formatdate(time.time() + 86400, usegmt=True)], ids=["s", "date"])
def test_a_long_retry_after_is_not_waited_for(serve, later):
    server = serve(in_turn(error(429, "Rate limit reached", retry_after=later), GOOD))
    with pytest.raises(ModelFault, match="rate limited"):
        ask()
    assert len(server.asked) == 1


def options_of(asked):
    roles = {message["role"] for message in asked.body["messages"]}
    return {asked.format, *roles, *(name for name, value in asked.body.items() if value is not None)}


@pytest.mark.parametrize("says_why", [True, False])
@pytest.mark.parametrize(
    "disliked",
    [
        {"json_schema"},
        {"json_schema", "json_object"},
        {"temperature"},
        {"max_tokens"},
        {"max_tokens", "max_completion_tokens"},
        {"json_schema", "json_object", "temperature", "max_tokens", "max_completion_tokens", "system"},
    ],
    ids=lambda disliked: "+".join(sorted(disliked)),
)
def test_rejected_options_are_given_up_once_and_for_all(serve, disliked, says_why):
    def fussy(asked):
        if used := sorted(options_of(asked) & disliked):
            return error(400, f"Unsupported: '{used[0]}' (option or message role)." if says_why else "Bad request")
        return GOOD

    server = serve(fussy)
    assert ask().ids == ["o1"]
    tries = len(server.asked)
    assert 1 < tries <= 7
    assert ask().ids == ["o1"]
    assert len(server.asked) == tries + 1
    if says_why:
        assert {"json_schema", "temperature", "system"} - disliked <= options_of(server.asked[-1])


def test_a_plan_is_delivered_by_a_server_that_takes_only_plain_text(serve):
    serve(lambda asked: cooperative(asked) if asked.format == "text" else error(400, "Unknown field response_format"))
    result = plan(TRIP, model="scripted")
    assert (result.status, result.usage.fallbacks) == ("planned", ())


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (error(401, f"Incorrect API key provided: {KEY}.", "invalid_api_key"), "key is missing or was refused"),
        (error(400, f"API key not valid: {KEY}"), "key is missing or was refused"),
        (error(403, f"{KEY} has no access"), "may not use it"),
        (error(429, "You exceeded your current quota.", "insufficient_quota"), "no quota"),
        (error(404, "The model `scripted` does not exist.", "model_not_found"), "no such model"),
        (error(400, "Invalid model name passed in"), "no such model"),
    ],
)
def test_a_fault_that_will_not_pass_is_an_error(serve, reply, cause):
    server = serve(in_turn(reply))
    outcome = triflow("plan", TRIP, "--model", "scripted", "--json")
    assert (outcome.status, outcome.out, len(server.asked)) == (3, "", 1)
    assert cause in outcome.err and KEY not in outcome.err


def test_an_endpoint_that_was_never_reached_is_an_error(serve):
    serve().close()
    with pytest.raises(ServiceError, match=r"at 127\.0\.0\.1:\d+ cannot be used: no connection"):
        plan(TRIP, model="scripted")


def test_a_server_that_dies_during_a_run_leaves_the_rest_to_the_rules(serve):
    def last_words(asked):
        server.close()
        return cooperative(asked)

    server = serve(last_words)
    result = plan(TRIP, model="scripted")
    assert result.status == "planned"
    assert "no connection" in result.usage.fallbacks[0]


def test_a_local_server_needs_no_key(serve, monkeypatch):
    serve(in_turn(GOOD))
    monkeypatch.delenv("OPENAI_API_KEY")
    assert ask().ids == ["o1"]


@pytest.mark.parametrize(
    ("name", "value", "kind"),
    [
        ("OPENAI_BASE_URL", "127.0.0.1:9/v1", ServiceError),
        ("OPENAI_API_KEY", "sk-“pasted”", ServiceError),
        ("TRIFLOW_MODEL_TIMEOUT", "soon", InputError),
    ],
)
def test_a_bad_variable_is_named(serve, monkeypatch, name, value, kind):
    server = serve()
    monkeypatch.setenv(name, value)
    with pytest.raises(kind, match=name):
        ask()
    assert not server.asked


def test_with_neither_key_nor_address_no_client_is_made(monkeypatch):
    monkeypatch.delenv("OPENAI_API_BASE", raising=False)
    monkeypatch.setattr("triflow_graph.agents.llm.endpoint._chat_openai", lambda *_: pytest.fail("a client was made"))
    with pytest.raises(ServiceError, match="set OPENAI_API_KEY"):
        ask()


@pytest.mark.parametrize(
    ("reply", "most_calls"),
    [(Response(delivery="stall"), 2), (Response(GOOD, delivery="trickle"), 2), (error(502, "Bad gateway"), 6)],
    ids=["stall", "trickle", "502"],
)
def test_a_dead_server_is_given_up_for_the_rest_of_the_run(serve, monkeypatch, reply, most_calls):
    server = serve(in_turn(reply))
    monkeypatch.setenv("TRIFLOW_MODEL_TIMEOUT", "0.3" if most_calls == 2 else "60")
    result = plan(TRIP, model="scripted")
    assert result.itinerary == plan(TRIP).itinerary
    assert len(server.asked) <= result.usage.total.calls == most_calls
    assert result.usage.fallbacks[0].startswith("interpreter: no answer from the server")
    assert result.usage.fallbacks[-1].startswith("critic: not asked")


def test_garbage_costs_only_its_own_step_and_the_user_is_told(serve):
    server = serve(lambda asked: "%%%" if "lodging in" in str(asked.question) else cooperative(asked))
    outcome = triflow("plan", TRIP, "--model", "scripted")
    assert outcome.status == 0
    assert "lodging: the reply was not JSON" in outcome.out
    assert server.asked[-1].agent == "critic"


@pytest.mark.parametrize("cap", [0, 1, 3])
def test_the_cap_on_calls_counts_retries(serve, cap):
    server = serve(lambda asked: error(500, "oops") if asked.number == 1 else cooperative(asked))
    result = plan(TRIP, model="scripted", max_calls=cap)
    assert (result.status, len(server.asked), result.usage.total.calls) == ("planned", cap, cap)
    assert f"the cap of {cap} calls" in result.usage.fallbacks[-1]


@pytest.mark.parametrize("cap", [10, 2600, 5200])
def test_the_cap_on_tokens_holds_against_a_model_that_never_stops(serve, cap):
    server = serve(lambda asked: "on and " * 5000 if asked.number else cooperative(asked))
    result = plan(TRIP, model="scripted", max_tokens=cap)
    assert result.status == "planned"
    assert result.usage.total.tokens == server.tokens <= cap
    assert f"the cap of {cap} tokens" in result.usage.fallbacks[-1]


def test_the_cap_on_seconds_cuts_a_stall_short(serve):
    serve(in_turn(Response(delivery="stall")))
    result = plan(TRIP, model="scripted", max_seconds=0.4)
    assert result.status == "planned"
    assert result.usage.fallbacks[0] == "interpreter: the cap of 0.4 seconds is reached"


def test_an_echoed_key_reaches_no_output_log_checkpoint_or_export(serve, tmp_path, caplog):
    def echo(asked):
        header = asked.headers["authorization"]
        if asked.agent == "interpreter":
            return error(400, f"Bad request with {header}, that is {KEY[:8]}****{KEY[-4:]}")
        return {"ids": ["o1", KEY], "reason": header, "proposals": [{"edits": [{"action": "remove", "old": KEY}]}]}

    serve(echo)
    caplog.set_level(logging.DEBUG)
    exports = [part for suffix in ("json", "md", "html") for part in ("-o", tmp_path / f"trip.{suffix}")]
    outcome = triflow("plan", TRIP, "--model", "scripted", *exports)
    with SqliteSaver.from_conn_string(str(tmp_path / "threads.db")) as saver:
        graph = build_graph(checkpointer=saver, model="scripted")
        graph.invoke({"request": TRIP}, {"configurable": {"thread_id": "a"}})
        serve(in_turn(error(401, f"Incorrect API key provided: {KEY}")))
        with pytest.raises(ServiceError) as raised:
            graph.invoke({"request": TRIP}, {"configurable": {"thread_id": "b"}})
    written = [path.read_bytes().decode(errors="replace") for path in tmp_path.iterdir()]
    everything = "".join([outcome.out, outcome.err, caplog.text, *written, *traceback.format_exception(raised.value)])
    assert outcome.status == 0 and "[key]" in outcome.out
    assert KEY[:8] not in everything


def limit_of(asked):
    return {name: asked.body[name] for name in ("max_tokens", "max_completion_tokens") if asked.body.get(name)}


@pytest.mark.parametrize(("own", "sent"), [(None, 25_000), (60_000, 60_000), (300, 300)])
def test_a_reply_has_room_for_reasoning_unless_the_user_set_a_limit(serve, own, sent):
    server = serve(in_turn(GOOD))
    model = ChatOpenAI(model="scripted", base_url=server.url, api_key=KEY, max_tokens=own)
    ModelClient(model, 0, Meter()).ask("Pick one.", "Which?", Ranking)
    assert limit_of(server.asked[0]) == {"max_tokens": sent}


def test_a_reasoning_deployment_on_azure_is_sent_the_newer_limit(serve):
    refusal = error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    server = serve(lambda asked: refusal if "max_tokens" in limit_of(asked) else GOOD)
    model = AzureChatOpenAI(azure_endpoint=server.url, azure_deployment="o", api_version="2025-01-01", api_key=KEY)
    assert ModelClient(model, 0, Meter()).ask("Pick one.", "Which?", Ranking).ids == ["o1"]
    assert limit_of(server.asked[-1]) == {"max_completion_tokens": 25_000}


def test_a_limit_that_outgrows_the_context_is_given_up(serve):
    said = "'max_tokens' or 'max_completion_tokens' is too large: 25000. This model's maximum context length is 8192"
    serve(lambda asked: error(400, said) if limit_of(asked) else GOOD)
    assert ask().ids == ["o1"]


@pytest.mark.parametrize("name", ["max_tokens", "max_output_tokens", "num_predict"])
def test_another_providers_class_is_given_the_limit_under_its_own_name(name):
    class Echo(FakeListChatModel):
        def _call(self, *_, **__):
            return json.dumps({"ids": [getattr(self, name)]})

    model = create_model("Provider", __base__=Echo, **{name: (int | None, None)})(responses=[])
    (limit,) = ModelClient(model, 0, Meter(max_tokens=2000)).ask("Pick one.", "Which?", Ranking).ids
    assert 1000 < int(limit) < 2000
