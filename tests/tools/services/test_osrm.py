"""`add-streets` against a real OSRM server on loopback."""

import datetime as dt
import json
import math
import os
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from support.command import triflow
from support.maps import places_of
from support.needs import need
from support.worlds import city, place, write_pack
from triflow_graph.domain.hops import walk_minutes
from triflow_graph.domain.places import km_between
from triflow_graph.tools.importers.osm.importer import import_osm
from triflow_graph.tools.pack.reader import open_pack


@contextmanager
def osrm_server(extract, profile, folder):
    home = Path(os.environ.get("TRIFLOW_OSRM_HOME", "")).resolve()
    need((home / "bin" / "osrm-routed").is_file(), "set TRIFLOW_OSRM_HOME to the osrm folder of osrm-bindings")
    (folder / "map.osm.pbf").write_bytes(extract.read_bytes())
    lua = home / "share" / "profiles" / f"{profile}.lua"
    for tool, *arguments in (("extract", "-p", lua, "map.osm.pbf"), ("partition", "map"), ("customize", "map")):
        subprocess.run([home / "bin" / f"osrm-{tool}", "-t1", *arguments], cwd=folder, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [home / "bin" / "osrm-routed", "-a", "mld", "-t1", "-i", "127.0.0.1", "-p", str(port), "map"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as server:
        try:
            for _ in range(300):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


@pytest.fixture(scope="module")
def monaco(shared_data):
    return shared_data / "world" / "osm" / "monaco.osm.pbf"


@pytest.fixture(scope="module")
def walking(monaco, tmp_path_factory):
    with osrm_server(monaco, "foot", tmp_path_factory.mktemp("foot")) as url:
        yield url


def two_sights(path, name, lat, lon, *others):
    sights = [place("sight", f"Sight {n}", name, lat=lat + n * 0.007, lon=lon + n * 0.004) for n in range(2)]
    return write_pack(path, [city(name, lat=lat, lon=lon)], [*sights, *others])


def test_a_plan_walks_by_the_streets(monaco, walking, tmp_path):
    pack = tmp_path / "monaco.pack"
    import_osm(monaco, pack)
    assert triflow("data", "add-streets", "monaco", "--osrm", walking, "--into", pack).status == 0
    places = places_of(pack, "Monaco")
    assert len(places) > 100, "more than one request holds"

    # The palace stands on a rock above the market, so the way up is far longer than the straight line.
    market, palace = places["Marché de la Condamine"], places["Palais princier de Monaco"]
    route = httpx.get(f"{walking}/route/v1/foot/{market.lon},{market.lat};{palace.lon},{palace.lat}").json()
    saved = open_pack(pack).street_minutes(market.id)[palace.id]
    assert 0 <= saved - math.floor(route["routes"][0]["duration"] / 60) <= 2
    assert saved > 1.5 * walk_minutes(km_between(market, palace))

    request = json.dumps({"destinations": ["Monaco"], "start": "2027-05-04", "days": 1})
    (tmp_path / "trip.json").write_text(request)
    items = triflow("plan", "--request", tmp_path / "trip.json", "--data", pack, "--json").json["itinerary"]["days"][0]
    walks = [item for item in items["items"] if item["source"] == "streets"]
    assert walks
    for walk in walks:
        taken = dt.datetime.fromisoformat(walk["end"]) - dt.datetime.fromisoformat(walk["start"])
        measured = open_pack(pack).street_minutes(places[walk["origin"]].id)[places[walk["destination"]].id]
        assert taken == dt.timedelta(minutes=measured)


def test_a_place_off_the_map_keeps_its_estimates(walking, tmp_path):
    nice = place("sight", "Nice", "Monaco", lat=43.70, lon=7.27)
    pack = two_sights(tmp_path / "pack", "Monaco", 43.732, 7.42, nice)
    outcome = triflow("data", "add-streets", "Monaco", "--osrm", walking, "--into", pack)
    assert outcome.status == 0 and "Skipped 1" in outcome.err
    assert list(open_pack(pack).street_minutes("Sight 0")) == ["Sight 1"]


def test_a_server_for_another_city_is_refused(walking, tmp_path):
    pack = two_sights(tmp_path / "pack", "Lisbon", 38.71, -9.14)
    outcome = triflow("data", "add-streets", "Lisbon", "--osrm", walking, "--into", pack)
    assert outcome.status == 3 and "does not cover Lisbon" in outcome.err
    assert not open_pack(pack).has_timed_walks


def test_a_server_for_cars_is_refused(monaco, tmp_path):
    pack = two_sights(tmp_path / "pack", "Monaco", 43.732, 7.42)
    with osrm_server(monaco, "car", tmp_path) as url:
        outcome = triflow("data", "add-streets", "Monaco", "--osrm", url, "--into", pack)
    assert outcome.status == 3 and "foot profile" in outcome.err
