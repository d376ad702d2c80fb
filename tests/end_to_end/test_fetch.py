"""`--fetch`, with every service on loopback."""

import io
import sys
from unittest import mock

import pytest

from support.command import triflow
from support.guides import mapped_city
from support.maps import overpass_reply, service
from triflow_graph import plan
from triflow_graph.tools.pack.reader import open_pack

TRIP = "Two days in Lisbon from 4 May 2027"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TRIFLOW_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def overpass(home, monkeypatch, request):
    """The requests made to it. The guides answer with a page that is no API."""
    reply = getattr(request, "param", (200, overpass_reply(mapped_city()), {}))
    with service(reply) as (url, requests), service((404, b"<html>", {})) as (guides, _):
        for name, address in (("OVERPASS", url), ("WIKIVOYAGE", guides), ("WIKIDATA", guides)):
            monkeypatch.setenv(f"TRIFLOW_{name}_URL", address)
        yield requests


def test_a_city_is_downloaded_once_and_kept_beside_the_bundled_ones(overpass):
    outcome = triflow("plan", TRIP, "--fetch", "--json")
    assert outcome.json["status"] == "planned"
    assert "Downloading the map of Lisbon" in outcome.err and "added without Wikivoyage" in outcome.err
    assert plan(TRIP).ok and plan(TRIP, fetch=True).ok and len(overpass) == 1
    assert {"Lisbon", "Helsinki"} <= open_pack().cities.keys()


def test_a_city_with_its_country_is_one_download(overpass):
    result = plan(TRIP.replace("Lisbon", "Lisbon, Portugal"), fetch=True)
    assert (result.request.destinations, len(overpass)) == (("Lisbon",), 1)


def test_nothing_is_downloaded_unasked(overpass, home):
    assert triflow("plan", TRIP, stdin="y\n").status == 1
    assert overpass == [] and not home.exists()


def test_a_named_pack_takes_the_download(overpass, home, tmp_path):
    assert triflow("plan", TRIP, "--fetch", "--data", tmp_path / "new.pack").status == 0
    assert list(open_pack(tmp_path / "new.pack").cities) == ["Lisbon"] and not home.exists()


def test_a_thread_downloads_on_a_later_turn_too(overpass, tmp_path):
    kept = {"thread": "trip", "store": tmp_path / "threads.sqlite"}
    assert plan("Two days in Helsinki from 4 May 2027", **kept).ok
    assert not plan(TRIP, **kept).ok
    assert plan(TRIP, fetch=True, **kept).request.destinations == ("Lisbon",)


@pytest.mark.parametrize("overpass", [(200, overpass_reply([]), {})], indirect=True)
def test_a_name_that_the_map_lacks_is_asked_for_once(overpass):
    outcome = triflow("plan", TRIP, "--fetch", "--json")
    assert (outcome.json["status"], len(overpass)) == ("missing_data", 1) and "no city, town or village" in outcome.err


@pytest.mark.parametrize("overpass", [(400, b"", {})], indirect=True)
def test_a_failed_download_is_a_failed_service(overpass, home):
    assert triflow("plan", TRIP, "--fetch").status == 3 and not (home / "cities.pack").exists()


@pytest.mark.parametrize(("answer", "status", "downloads"), [("y\n", 0, 1), ("\n", 1, 0)])
def test_a_terminal_offers_the_download(overpass, answer, status, downloads):
    class Terminal(io.TextIOWrapper):
        def isatty(self):
            return self is sys.stdin

    with mock.patch("support.command.io.TextIOWrapper", Terminal):
        outcome = triflow("plan", TRIP, stdin=answer)
    assert "Download it now" in outcome.err and (outcome.status, len(overpass)) == (status, downloads)
