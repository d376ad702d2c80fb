"""`add-city` against a loopback stand-in for Overpass, written from its documentation."""

import json
import re

import pytest

from support.command import triflow
from support.maps import node, overpass_reply, places_of, service, town
from triflow_graph.tools.pack.reader import open_pack
from triflow_graph.tools.services import http

LISBON = overpass_reply(town("Lisboa", name__en="Lisbon"))
WHOLE = (200, LISBON, {})
REFUSAL = b"""<?xml version="1.0" encoding="UTF-8"?><html><body><p>The data is from the map.</p>
<p><strong style="color:#FF0000">Error</strong>: runtime error: Dispatcher_Client::request_read_and_idx::duplicate_query
</p></body></html>"""


def pattern_in(request):
    return json.loads(re.search(r'\["place"="city"\]\["name"~(".*?"),i\]', request["form"]["data"][0])[1])


@pytest.fixture
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr(http.time, "sleep", seconds.append)
    return seconds


@pytest.fixture
def pack(tmp_path):
    return tmp_path / "cities.pack"


@pytest.fixture
def add_city(pack, waits):
    def run(name, *replies, options=()):
        with service(*replies) as (url, requests):
            return triflow(
                "data", "add-city", name, "--into", pack, "--overpass-url", url, "--no-guide", *options
            ), requests

    return run


def test_one_request_adds_a_city_that_can_be_planned(add_city, pack):
    outcome, requests = add_city("Lisbon", WHOLE)
    assert outcome.status == 0 and [request["method"] for request in requests] == ["POST"]
    assert '["name:en"="Lisbon"]' in requests[0]["form"]["data"][0]
    planned = triflow("plan", "2 days in Lisbon from 4 May 2027", "--data", pack, "--json").json
    visits = [item for day in planned["itinerary"]["days"] for item in day["items"] if item["kind"] == "visit"]
    assert [(visit["name"], visit["start"][-6:]) for visit in visits] == [("Lisboa Museum", "+01:00")]


def test_the_address_can_come_from_the_environment(pack, monkeypatch):
    # Checked first, so that a slip in the option's name cannot send this test to the public server.
    assert "TRIFLOW_OVERPASS_URL" in triflow("data", "add-city", "--help").out
    with service(WHOLE) as (url, requests):
        monkeypatch.setenv("TRIFLOW_OVERPASS_URL", url)
        assert triflow("data", "add-city", "Lisbon", "--into", pack, "--no-guide").status == 0
    assert len(requests) == 1


def test_a_busy_server_is_given_time(add_city, waits):
    outcome, requests = add_city("Lisbon", (429, b"", {}), (504, b"", {"Retry-After": 7}), WHOLE)
    assert (outcome.status, len(requests), waits) == (0, 3, [30, 7])


@pytest.mark.parametrize(
    ("reply", "tries", "cause"),
    [
        ((429, b"", {}), 3, "too many requests"),
        ((429, b"", {"Retry-After": 3600}), 1, "3600 s"),
        ((400, b"<html>parse error</html>", {}), 1, "HTTP 400"),
        ((200, LISBON | {"remark": "runtime error: Query timed out"}, {}), 1, "Query timed out"),
        ((200, json.dumps(LISBON).encode()[:400], {}), 1, "cut off"),
        ((200, json.dumps(LISBON).encode()[:400], {"Content-Length": 9000}), 3, "failed 3 times"),
        ((200, REFUSAL, {}), 1, "runtime error: Dispatcher_Client::request_read_and_idx::duplicate_query."),
        ((200, {"status": "fine"}, {}), 1, "not an Overpass reply"),
    ],
)
def test_a_failed_download_keeps_nothing(add_city, pack, reply, tries, cause):
    outcome, requests = add_city("Lisbon", reply)
    assert (outcome.status, len(requests)) == (3, tries) and cause in outcome.err
    assert not pack.exists()


def test_an_unknown_name_is_bad_input_and_is_escaped_in_the_query(add_city):
    outcome, requests = add_city('St "Anne\\', (200, overpass_reply([]), {}))
    assert outcome.status == 2 and "no city, town or village" in outcome.err
    assert r'["name"="St \"Anne\\"]' in requests[0]["form"]["data"][0]


def test_a_name_in_lower_case_is_found_and_spelt_as_on_the_map(add_city, pack):
    _, requests = add_city("rio de janeiro", (200, overpass_reply(town("Rio de Janeiro", (-22.91, -43.2))), {}))
    assert re.search(pattern_in(requests[0]), "Rio de Janeiro", re.IGNORECASE)
    assert list(open_pack(pack).cities) == ["Rio de Janeiro"]


def test_the_choice_between_namesakes_is_stated_and_can_be_made(add_city, pack):
    spain, venezuela = (39.47, -0.376), (10.17, -68.0)
    both = [*town("Valencia", venezuela, population="1400000"), node("Valencia", spain, place="city")]
    outcome, _ = add_city("Valencia", (200, overpass_reply(both), {}))
    assert "This is the city in Venezuela" in outcome.err and "not the city in Spain" in outcome.err

    region = {"name": "Comunitat Valenciana", "boundary": "administrative", "admin_level": "4", "ISO3166-2": "ES-VC"}
    spanish = [*town("Valencia", spain), {"type": "area", "id": 3600000001, "tags": region}]
    _, requests = add_city("Valencia, Spain", (200, overpass_reply(spanish), {}))
    assert 'area["name:en"="Spain"]' in requests[0]["form"]["data"][0]
    found = {name: (city.country, city.subdivision) for name, city in open_pack(pack).cities.items()}
    assert found == {"Valencia": ("VE", None), "Valencia, Comunitat Valenciana": ("ES", "VC")}


@pytest.mark.parametrize(("name", "options"), [(" ", ()), ("Lisbon", ("--osrm", "localhost:5000"))])
def test_bad_input_is_found_before_the_download(add_city, name, options):
    outcome, requests = add_city(name, WHOLE, options=options)
    assert (outcome.status, requests) == (2, [])


def test_a_file_that_is_no_pack_is_found_before_the_download(add_city, pack):
    pack.write_text("my notes")
    outcome, requests = add_city("Lisbon", WHOLE)
    assert (outcome.status, requests, pack.read_text()) == (2, [], "my notes")


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((200, b"<html>", {}), "not an OSRM server"),
        ((400, {"code": "TooBig", "message": "Too many table coordinates"}, {}), "Too many table coordinates"),
        ((200, {"code": "Ok", "sources": []}, {}), "not a whole table"),
    ],
)
def test_the_city_is_kept_when_street_times_fail(add_city, pack, reply, cause):
    with service(reply) as (osrm, _):
        outcome, _ = add_city("Lisbon", WHOLE, options=("--osrm", osrm))
    assert outcome.status == 3 and cause in outcome.err and "add-streets" in outcome.err
    assert len(places_of(pack, "Lisbon")) == 6 and not open_pack(pack).has_timed_walks


@pytest.mark.parametrize(
    ("typed", "mapped"),
    [
        ("Sao Paulo", "São Paulo"),
        ("Lodz", "Łódź"),
        ("St Etienne", "Saint-Étienne"),
        ("Saint Paul", "St. Paul"),
        ("Quebec City", "Québec"),
        ("Kuwait", "Kuwait City"),
        ("LAquila", "L'Aquila"),
    ],
)
def test_a_name_is_found_as_people_type_it_and_can_then_be_planned(add_city, pack, typed, mapped):
    outcome, requests = add_city(typed, (200, overpass_reply(town(mapped)), {}))
    pattern = pattern_in(requests[0])
    assert re.search(pattern, mapped, re.IGNORECASE) and not re.search(pattern, f"New {mapped}", re.IGNORECASE)
    assert "does not name" not in outcome.err
    planned = triflow("plan", f"2 days in {typed} from 4 May 2027", "--data", pack, "--json").json
    assert planned["request"]["destinations"] == [mapped]


@pytest.mark.parametrize(("name", "code"), [("Leeds, UK", "GB"), ("Delft, the Netherlands", "NL"), ("Bend, USA", "US")])
def test_a_country_is_found_by_its_everyday_name(add_city, name, code):
    _, requests = add_city(name, (200, overpass_reply([]), {}))
    assert f'area["ISO3166-1"="{code}"]' in requests[0]["form"]["data"][0]
