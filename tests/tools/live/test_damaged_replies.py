"""The text of each kind of reply, damaged or made to look like markup."""

import csv
import datetime as dt
import json
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from icalendar import Calendar
from markdown_it import MarkdownIt

from support import live_services as mocks
from support.damage import SEEDS, damaged
from support.trips import FRIDAY
from triflow_graph import Result, check, plan
from triflow_graph.domain.request import Request
from triflow_graph.domain.rows import LIVE_LOOKUPS, KeptRows
from triflow_graph.tools.live import enquiry
from triflow_graph.tools.live.query import query_for
from triflow_graph.tools.live.services import ask_service
from triflow_graph.tools.pack import open_pack
from triflow_graph.tools.scope import scope_for
from triflow_graph.tools.services import frankfurter
from triflow_graph.tools.services.http import HttpReply

STAY = {"destinations": ["Helsinki"], "start": FRIDAY, "days": 2}
NEAR, FAR = dt.date(2027, 5, 18), dt.date(2027, 1, 1)
REPLIES = {  # the lookup that reads each, the traveller's home, and the day of asking
    mocks.FORECAST: ("weather", None, NEAR),
    mocks.ARCHIVE: ("weather", None, FAR),
    mocks.RATES: ("live_rooms", None, NEAR),
    mocks.EXCHANGE: ("live_rooms", None, NEAR),
    mocks.SUGGESTIONS: ("live_flights", "London", NEAR),
    mocks.SEARCH: ("live_flights", "London", NEAR),
    mocks.OFFERS: ("live_flights", "London", NEAR),
    mocks.GEOCODE: ("live_transit", "Tampere", NEAR),
    mocks.PLAN: ("live_transit", "Tampere", NEAR),
}


def damage(monkeypatch, path, seed):
    """Answers with no server, and damages the replies at one path."""
    services = mocks.LiveServices()
    services.hotels.append(mocks.hotel("Dollar Inn", 150, [(25, "USD")]))

    def fetch(service, url, params=None, document=None, **_):
        asked = next(one for one in services.usual if url.endswith(one))
        if asked == mocks.ARCHIVE:  # so that the damage falls on days that are used
            params = {"start_date": "2020-05-20", "end_date": "2020-05-23"}
        try:
            reply = services.usual[asked](mocks.Call(asked, params, document, {}))
        except (KeyError, ValueError):  # it was sent what a damaged reply said
            return HttpReply(404, b"")
        status, body = reply if isinstance(reply, tuple) else (200, reply)
        if isinstance(body, bytes):
            return HttpReply(status, body)
        return HttpReply(status, (damaged(json.dumps(body), seed) if asked == path else json.dumps(body)).encode())

    monkeypatch.setattr(enquiry, "fetch_or_recall", fetch)
    monkeypatch.setattr(frankfurter, "fetch", fetch)


def is_told(kept):
    return bool(kept.weather or kept.places or kept.legs or kept.remarks)


@pytest.mark.parametrize("path", REPLIES)
def test_a_damaged_reply_gives_rows_that_can_be_saved_or_a_remark(services, monkeypatch, path):
    (lookup, home, today), pack = REPLIES[path], open_pack(None)
    request = Request(**STAY, home=home)
    query, said = query_for(scope_for(pack, request), request, pack.cities), set()
    for seed in range(10 * len(SEEDS)):
        damage(monkeypatch, path, seed)
        kept = ask_service(lookup, query, pack, 30, today)
        assert is_told(kept), seed
        assert KeptRows.model_validate_json(kept.model_dump_json()).quotes == kept.quotes, seed
        said.add(kept.remarks)
    assert len(said) > 1


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_reply_never_costs_the_plan(services, monkeypatch, seed):
    path = list(REPLIES)[seed % len(REPLIES)]
    lookup, home, today = REPLIES[path]
    damage(monkeypatch, path, seed)
    result = plan(STAY | {"origin": home}, live=[LIVE_LOOKUPS[lookup]], today=today)
    assert result.ok and check(Result.model_validate_json(result.model_dump_json())).ok


def test_a_services_text_stays_text_in_every_export(services, monkeypatch, tmp_path):
    name = '=</script><img src=x> [a](javascript:b) "&;\r\nEND:VEVENT'
    shown = " ".join(name.split())
    services.hotels = [mocks.hotel(name, 200, address=name)]
    monkeypatch.setitem(mocks.AIRPORTS["HEL"], "name", name)
    result = plan(STAY | {"origin": "London"}, live=["rooms", "flights"])
    assert next(result.itinerary.items("stay")).name == shown

    def saved(kind):
        result.save(tmp_path / f"trip.{kind}")
        return (tmp_path / f"trip.{kind}").read_text(encoding="utf-8")

    for markup in (saved("html"), MarkdownIt("commonmark").enable("table").render(saved("md"))):
        page = BeautifulSoup(markup, "html.parser")
        assert shown in page.get_text() and not page.select('img[src="x"], a[href^="javascript"]')
    for kind in ("gpx", "kml"):
        assert shown in "".join(ElementTree.fromstring(saved(kind)).itertext())
    assert any(shown in event["SUMMARY"] for event in Calendar.from_ical(saved("ics")).walk("VEVENT"))
    assert not any(cell.startswith("=") for row in csv.reader(saved("csv").splitlines()) for cell in row)
