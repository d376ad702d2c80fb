import datetime as dt
import json
import threading
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from support.command import triflow
from triflow_graph import plan
from triflow_graph.tools.importers.csv.importer import import_csv
from triflow_graph.tools.pack.reader import open_pack


class Frankfurter(BaseHTTPRequestHandler):
    """Answers as the service's OpenAPI document describes, unless a reply is scripted."""

    def do_GET(self):
        address = urlsplit(self.path)
        asked = dict(parse_qsl(address.query))
        self.server.asked.append((address.path, asked))
        rows = [
            {"date": asked.get("date", "2027-01-08"), "base": asked["base"], "quote": quote, "rate": rate}
            for quote, rate in (("JPY", 161.25), ("USD", 1.089))
            if quote in asked.get("quotes", quote)
        ]
        status, body = self.server.script.pop(0) if self.server.script else (200, json.dumps(rows))
        self.send_response(status)
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Frankfurter) as server:
        server.asked, server.script, server.url = [], [], f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("TRIFLOW_FRANKFURTER_URL", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def saved(pack):
    return [(rate.base, rate.quote, rate.rate, str(rate.date), rate.source) for rate in open_pack(pack).rates]


def test_a_given_rate_needs_no_service_and_prices_a_plan(server, tmp_path):
    table, pack = tmp_path / "tokyo.csv", tmp_path / "pack"
    table.write_text('kind,name,price\nhotel,Inn,"¥32,000"\nsight,Garden,free\n', encoding="utf-8")
    import_csv(table, pack, city="Tokyo")
    request = {"destinations": ["Tokyo"], "start": "2027-05-04", "days": 2, "currency": "EUR"}
    assert "no exchange rate" in plan(request, data=pack).message
    for rate in ("JPY/EUR=0.01", "EUR/JPY=160@2027-05-01"):
        assert triflow("data", "add-rates", "--into", pack, "--rate", rate).status == 0
    result = plan(request, data=pack)
    assert [stay.cost for stay in result.itinerary.items("stay")] == [200]
    assert [(rate.rate, rate.date) for rate in result.rates] == [(160, dt.date(2027, 5, 1))]
    assert server.asked == []


def test_fetches_the_named_currencies_for_a_date(server, tmp_path):
    server.script = [(503, '{"message": "busy"}')]
    options = ("--date", "2026-03-02", "--frankfurter", f"{server.url}/v2/")
    assert triflow("data", "add-rates", "jpy", "--into", tmp_path / "pack", *options).status == 0
    assert server.asked == [("/v2/rates", {"base": "EUR", "quotes": "JPY", "date": "2026-03-02"})] * 2
    assert saved(tmp_path / "pack") == [("EUR", "JPY", Decimal("161.25"), "2026-03-02", "Frankfurter")]


def test_fetches_every_currency_by_default(tmp_path):
    assert triflow("data", "add-rates", "--into", tmp_path / "pack").status == 0
    assert [row[1:3] for row in saved(tmp_path / "pack")] == [("JPY", Decimal("161.25")), ("USD", Decimal("1.089"))]


@pytest.mark.parametrize(
    ("arguments", "script", "status", "cause"),
    [
        (["JPY", "XXX"], [], 2, "no rate from EUR to XXX"),
        (["JPY"], [(422, '{"message": "invalid currency"}')], 2, "invalid currency"),
        (["JPY"], [(404, "<html>")], 3, "HTTP 404"),
        (["JPY"], [(200, '[{"date": "2027-01-08", "ba')], 3, "not with a list of rates"),
        (["JPY"], [(200, '[{"date": "2027-01-08", "base": "EUR", "quote": "JPY", "rate": 0}]')], 3, "cannot be used"),
        (["JPY"], [(503, "{}")] * 3, 3, "failed 3 times"),
        (["yen!"], [], 2, "not a currency code"),
        (["--rate", "EUR/EUR=2"], [], 2, "two currencies"),
        (["--rate", "EUR/JPY=-1"], [], 2, "not a rate"),
    ],
)
def test_a_failure_names_its_cause_and_saves_nothing(server, tmp_path, arguments, script, status, cause):
    server.script = list(script)
    outcome = triflow("data", "add-rates", "--into", tmp_path / "pack", *arguments)
    assert (outcome.status, cause in outcome.err) == (status, True), outcome.err
    assert not (tmp_path / "pack").exists()
