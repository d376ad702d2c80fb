"""Keys, outages, the cache, and replies that are not what they should be."""

import datetime as dt
import json
import logging
import random
import threading
import time

import pytest

from support.command import triflow
from support.live_services import FORECAST, KEYS, OFFERS, RATES, SEARCH, Call, LiveServices
from support.trips import FRIDAY
from triflow_graph import InputError, ServiceError, plan
from triflow_graph.domain.dialogue import Reading
from triflow_graph.domain.request import Request
from triflow_graph.domain.rows import KeptRows
from triflow_graph.served import serve, serve_check
from triflow_graph.tools.live import enquiry
from triflow_graph.tools.live import services as live
from triflow_graph.tools.live.own_weather import read_weather
from triflow_graph.tools.live.query import query_for
from triflow_graph.tools.live.services import ask_service
from triflow_graph.tools.pack import open_pack
from triflow_graph.tools.scope import scope_for
from triflow_graph.tools.services.http import HttpReply

TEXT = f"From London to Helsinki for three days from {FRIDAY}, two of us"
STAY = {"destinations": ["Helsinki"], "start": FRIDAY, "days": 2}
TODAY = dt.date(2027, 5, 18)
ALL = {"live": ["weather", "rooms", "flights", "transit"], "today": TODAY}
ODD = [
    None,
    "",
    "x",
    "\x1b[2J\ud800",
    -1,
    0,
    1e308,
    float("nan"),
    10**30,
    True,
    [],
    {},
    [None],
    "9999-12-31T23:59:59",
    "0001-01-01",
    "1e999",
    "../x",
]


@pytest.mark.parametrize("reply", [(503, b""), (429, b""), (404, b"<html>"), (200, b"{"), (200, b"[]"), (200, b"{}")])
def test_broken_services_leave_the_plan_that_the_pack_gives(services, reply):
    services.script = dict.fromkeys(services.usual, lambda call: reply)
    result = plan(TEXT, **ALL)
    assert result.itinerary == plan(TEXT).itinerary
    assert all(name in " ".join(result.assumptions) for name in ("Open-Meteo", "LiteAPI", "Duffel", "MOTIS"))


def test_slow_services_are_asked_side_by_side_and_then_done_without(services):
    over = threading.Event()
    services.script = dict.fromkeys(services.usual, lambda call: over.wait(20) and (200, b""))
    result = plan(TEXT, **ALL, tool_seconds=1)
    over.set()
    assert result.ok and sum("gave no answer within 1 s" in note for note in result.assumptions) == 4


def test_a_service_gets_only_what_is_left_of_max_seconds(services, monkeypatch):
    class SlowReader:
        def read(self, text, situation):
            time.sleep(0.6)
            return Reading(request=Request(**STAY))

    given = []
    monkeypatch.setattr(live, "ask_service", lambda *asked: given.append(asked[3]) or ask_service(*asked))
    plan("a trip", interpreter=SlowReader(), live=["weather"], max_seconds=20)
    assert len(given) == 1 and given[0] <= 19.4


def test_throttling_is_waited_out_unless_that_would_pass_the_deadline(services):
    replies = [(429, b"")]
    services.script[FORECAST] = lambda call: replies.pop() if replies else services.forecast(call)
    services.script[RATES] = lambda call: (429, b"", {"Retry-After": "60"})
    result = plan(STAY, live=["weather", "rooms"], today=TODAY)
    assert result.itinerary.days[0].weather and len(services.asked(RATES)) == 1
    assert any("no time left" in note for note in result.assumptions)


def test_a_second_plan_reuses_the_replies_and_their_time(services):
    first = plan(STAY, live=["weather"], today=TODAY)
    second = plan(STAY | {"pace": "relaxed"}, live=["weather"], today=TODAY)
    assert len(services.calls) == 1 and first.itinerary.days[0].weather == second.itinerary.days[0].weather


@pytest.mark.parametrize(("service", "variable"), [("rooms", "TRIFLOW_LITEAPI_KEY"), ("flights", "TRIFLOW_DUFFEL_KEY")])
def test_a_missing_or_refused_key_is_named_and_not_shown(services, monkeypatch, service, variable):
    services.script = dict.fromkeys(services.usual, lambda call: (401, {"error": str(call.headers)}))
    for key, said in ((KEYS[variable], "refused"), ("two\nlines-of-secret", "characters"), ("", "needs a key")):
        monkeypatch.setenv(variable, key)
        outcome = triflow("plan", TEXT, "--live", service)
        assert outcome.status == 3 and variable in outcome.err and said in outcome.err
        assert "secret" not in outcome.out + outcome.err


def test_keys_that_a_service_echoes_reach_no_output_log_store_or_export(services, tmp_path, caplog):
    services.hotels[0]["name"] = f"Inn {KEYS['TRIFLOW_LITEAPI_KEY']}"
    services.script[OFFERS] = lambda call: (422, {"errors": [{"message": call.headers["Authorization"]}]})
    outputs = [part for kind in ("json", "md", "html", "ics", "csv") for part in ("-o", tmp_path / f"trip.{kind}")]
    with caplog.at_level(logging.DEBUG):
        outcome = triflow(
            "plan", TEXT, "--live", "rooms,flights", "--thread", "t", "--store", tmp_path / "s.db", *outputs
        )
    assert services.asked(RATES)[0].headers["X-API-Key"] == KEYS["TRIFLOW_LITEAPI_KEY"]
    assert "Inn [key]" in outcome.out and "Bearer [key]" in outcome.out
    written = [file.read_bytes().decode("latin-1") for file in tmp_path.iterdir() if file.is_file()]
    assert not any(key in text for key in KEYS.values() for text in (outcome.out, outcome.err, caplog.text, *written))


def test_a_key_follows_no_redirect(services):
    services.script[RATES] = lambda call: (307, b"", {"Location": SEARCH})
    assert plan(STAY, live=["rooms"]).ok and [call.path for call in services.calls] == [RATES]


def test_a_thread_keeps_its_quotes_for_the_next_turn(services, tmp_path, caplog):
    thread = {"thread": "t", "store": tmp_path / "threads.sqlite"}
    first, calls = plan(TEXT, **ALL, **thread), len(services.calls)
    second = plan("no museums", **thread)
    assert second.ok and len(services.calls) == calls and not caplog.records
    assert next(second.itinerary.items("leg")).quoted == next(first.itinerary.items("leg")).quoted


def test_a_server_asks_only_what_its_operator_allows(services, monkeypatch):
    monkeypatch.setenv("TRIFLOW_ALLOWED_LIVE", "weather")
    for graph, given in ((serve(), {"request": TEXT}), (serve_check(), {"plan": "Helsinki\nDay 1\nAteneum"})):
        with pytest.raises(InputError, match=r"live rooms.*TRIFLOW_ALLOWED_LIVE"):
            graph.invoke(given, context={"live": ["weather", "rooms"]})
    assert services.calls == []
    result = serve(live=["flights"]).invoke({"request": TEXT}, context={"live": ["weather", "flights"]})["result"]
    assert result["itinerary"]["days"][0]["weather"] and result["request"]["origin"] == "London"


def test_an_unknown_service_is_refused_with_the_names():
    outcome = triflow("plan", TEXT, "--live", "weather,hotels")
    assert outcome.status == 2 and "'hotels' is not one of 'weather', 'rooms'" in outcome.err


def test_one_command_tries_each_service(services):
    outcome = triflow("try-live", "weather,rooms,flights,transit")
    assert outcome.status == 0
    assert all(said in outcome.out for said in ("Forecast for", "Usual weather", "Harbour Inn, 215.01", "AY8", "IC 20"))
    services.hotels = []
    services.script[RATES] = lambda call: (400, {"error": {"description": "no such place"}})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRIFLOW_NATIONALITY", "gb")
        outcome = triflow("try-live", "rooms")
    assert outcome.status == 3 and "no such place" in outcome.out


def query(home):
    request, pack = Request(**STAY, home=home), open_pack(None)
    return query_for(scope_for(pack, request), request, pack.cities)


def spoilt(value, rng):
    """With one part of it, at any depth, dropped or made odd."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.08:
        return rng.choice(ODD)
    copy, at = value.copy(), rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[at] = spoilt(value[at], rng)
    if rng.random() < 0.05:
        del copy[at]
    return copy


@pytest.mark.parametrize(
    ("lookup", "home", "today", "rounds"),
    [
        ("weather", None, TODAY, 120),
        ("weather", None, dt.date(2027, 1, 1), 10),
        ("live_rooms", None, TODAY, 120),
        ("live_flights", "London", TODAY, 120),
        ("live_transit", "Tampere", TODAY, 120),
    ],
)
def test_fuzzed_replies_give_rows_that_can_be_saved_or_remarks(services, monkeypatch, lookup, home, today, rounds):
    answers, seed = LiveServices().usual, 0

    def fetch(service, url, params=None, document=None, **_):
        path = next(path for path in answers if url.endswith(path))
        rng = random.Random(f"{seed} {params} {document}")
        try:
            reply = answers[path](Call(path, params, document, {}))
        except (KeyError, ValueError):  # it was sent what an earlier spoilt reply said
            return HttpReply(404, b"")
        body = reply[1] if isinstance(reply, tuple) else reply
        body = None if isinstance(body, bytes) else body
        return HttpReply(200, json.dumps(spoilt(body, rng) if rng.random() < 0.6 else body).encode())

    monkeypatch.setattr(enquiry, "fetch_or_recall", fetch)
    asked, sizes = query(home), set()
    for seed in range(rounds):  # noqa: B007
        kept = ask_service(lookup, asked, open_pack(None), 30, today)
        assert KeptRows.model_validate_json(kept.model_dump_json()).quotes.keys() == kept.quotes.keys()
        sizes.add(len(kept.weather + kept.places + kept.legs))
        assert kept.weather or kept.places or kept.legs or kept.remarks
    assert 0 in sizes and len(sizes) > 1


def test_fuzzed_rows_of_a_weather_tool():
    row = {"city": "Helsinki", "date": FRIDAY, "high": 9, "summary": "dull", "wet": ["09:00-11:00"], "sunset": "21:00"}
    rng, asked = random.Random(0), query(None)
    for _ in range(400):
        try:
            kept = read_weather([spoilt(row, rng)], asked)
        except ServiceError:
            continue
        assert (kept.weather or kept.remarks) and kept.model_dump_json()
