"""The guide's client against a real MediaWiki on loopback. Wikidata, which needs Wikibase, is a stand-in."""

import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

from support.command import triflow
from support.guides import CITY_PAGE, DISTRICT_PAGE, ENTITIES, mapped_city
from support.maps import overpass_reply, places_of, service
from support.needs import need
from triflow_graph.domain.places import City
from triflow_graph.errors import ServiceError
from triflow_graph.tools.services import wikimedia

MEDIAWIKI = Path(os.environ.get("TRIFLOW_MEDIAWIKI_HOME", "/usr/share/mediawiki"))
LISBON = City(name="Lisboa", country="PT", lat=38.71, lon=-9.14, aliases=("Lisbon",))
QUARTERS = [f"Porto/Quarter {n}" for n in range(55)]  # more than one request may name
PAGES = {
    "Lisboa": "#REDIRECT [[Lisbon]]",
    "Lisbon": CITY_PAGE,
    "Lisbon/Baixa": DISTRICT_PAGE,
    "Porto": "{{geo|-10|-50}} {{see|name=Of a namesake}}",
    "Porto (Portugal)": "{{geo|41.15|-8.61}} {{Regionlist|region1name=[[Foz]]}}",
    "Foz": "{{Regionlist|region1items=" + " ".join(f"[[{one}]]" for one in QUARTERS) + "}}",
    **{one: f"{{{{see|name={one}|lat=41.15|long=-8.6|content={'Long. ' * 300}}}}}" for one in QUARTERS},
}


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    need(shutil.which("php") and MEDIAWIKI.is_dir(), "install mediawiki and php-sqlite3")
    folder = tmp_path_factory.mktemp("wiki")
    settings = folder / "LocalSettings.php"
    environment = os.environ | {"MW_CONFIG_FILE": str(settings)}
    with socket.create_server(("127.0.0.1", 0)) as free:
        host = f"127.0.0.1:{free.getsockname()[1]}"

    def maintain(script, *arguments):
        command = ["php", MEDIAWIKI / "maintenance" / script, *arguments]
        subprocess.run(command, env=environment, check=True, capture_output=True)

    where = ("--dbpath", folder, "--confpath", folder, "--server", f"http://{host}", "--scriptpath", "")
    maintain("install.php", "--dbtype", "sqlite", *where, "--pass", "only-for-this-test", "Guide", "Admin")
    with settings.open("a") as more:  # so small a limit makes the wiki answer in parts
        more.write("\n$wgAPIMaxResultSize = 40000; $wgJobRunRate = 0; $wgPingback = false;\n")
    pages = "".join(
        f"<page><title>{title}</title><ns>0</ns><revision><timestamp>2026-03-01T09:00:00Z</timestamp>"
        f"<contributor><ip>127.0.0.1</ip></contributor><text>{text}</text></revision></page>"
        for title, text in PAGES.items()
    )
    dump = f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">{pages}</mediawiki>'
    (folder / "dump.xml").write_text(dump, encoding="utf-8")
    maintain("importDump.php", "--no-updates", folder / "dump.xml")
    with subprocess.Popen(["php", "-S", host, "-t", MEDIAWIKI], env=environment, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(300):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", int(host.partition(":")[2]))) == 0:
                        break
                time.sleep(0.1)
            yield f"http://{host}/api.php"
        finally:
            server.kill()


@pytest.fixture
def guide(wiki, monkeypatch):
    monkeypatch.setenv("TRIFLOW_WIKIVOYAGE_URL", wiki)


def test_a_redirect_leads_to_the_city_and_on_to_its_districts(guide):
    pages = wikimedia.guide_pages(LISBON)
    assert [(page.title, len(page.listings), str(page.date)) for page in pages] == [
        ("Lisbon", 0, "2026-03-01"),
        ("Lisbon/Baixa", 5, "2026-03-01"),
    ]


def test_a_namesake_is_passed_over_and_a_long_guide_comes_whole(guide):
    pages = wikimedia.guide_pages(City(name="Porto", country="PT", lat=41.15, lon=-8.61))
    assert {page.title for page in pages} == {"Porto (Portugal)", "Foz", *QUARTERS}


def test_a_city_with_no_page_has_no_guide(guide):
    assert wikimedia.guide_pages(City(name="Faro", lat=37.0, lon=-7.9)) == []


def test_a_refusal_that_comes_with_the_status_200_is_a_failure(wiki, monkeypatch):
    monkeypatch.setenv("TRIFLOW_WIKIDATA_URL", wiki)
    with pytest.raises(ServiceError, match=r"Wikidata refused: .*wbgetentities"):
        wikimedia.entities(["Q77"])


def test_add_city_takes_the_map_the_guide_and_wikidata(guide, tmp_path, monkeypatch):
    monkeypatch.setenv("TRIFLOW_CONTACT", "trips@example.org")
    with (
        service((200, overpass_reply(mapped_city()), {})) as (overpass, _),
        service((200, ENTITIES, {})) as (url, asked),
    ):
        monkeypatch.setenv("TRIFLOW_WIKIDATA_URL", url)
        outcome = triflow("data", "add-city", "Lisbon", "--into", tmp_path / "pack", "--overpass-url", overpass)
    places = places_of(tmp_path / "pack", "Lisbon")
    assert outcome.status == 0 and {"Hidden Garden", "River Tower"} <= places.keys()
    assert places["Museu do Azulejo"].title == "National Tile Museum"
    assert [("Q77" in one["path"], "claims" in one["path"]) for one in asked] == [(True, False), (False, True)]
    assert asked[0]["headers"]["User-Agent"].endswith("(trips@example.org)")
