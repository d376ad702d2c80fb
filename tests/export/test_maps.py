"""What the exports show of the streets, the paths and the steps of a ride."""

import datetime as dt
import io
import math
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import polyline
import pytest
from bs4 import BeautifulSoup
from icalendar import Calendar
from rich.console import Console

from support.results import item, result
from support.streets import river_town
from triflow_graph import Result, plan
from triflow_graph.domain.itinerary import TransferStep
from triflow_graph.export.files import write
from triflow_graph.export.terminal import print_result

NORTH_ROAD = "<b>North</b> & Co"
BENDS = [(50.77, 6.08), (50.77, 6.085), (50.771, 6.085), (50.779, 6.083), (50.781, 6.081)]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Loaded again once its pack is gone."""
    folder = tmp_path_factory.mktemp("river")
    pack = river_town(folder, north_road=NORTH_ROAD)
    plan("One day in Lisbon on 4 May 2027", data=pack).save(folder / "trip.json")
    pack.unlink()
    return Result.load(folder / "trip.json")


def page_of(one):
    return BeautifulSoup(one.to_html(), "html.parser")


def by_metro(direction="Hospital", colour=None):
    hop = item("Transit to Dom", "transfer", 0, 9, 1, mode="transit", km=1.6, origin="Inn", destination="Dom")

    def step(mode, first, last, corners, **more):
        start, end = (hop.start + dt.timedelta(minutes=minute) for minute in (first, last))
        return TransferStep(mode=mode, start=start, end=end, km=0.3, path=polyline.encode(corners), **more)

    steps = (
        step("walk", 0, 4, BENDS[:3], destination="Trindade"),
        step("metro", 7, 13, BENDS[2:4], line="D", direction=direction, origin="Trindade", destination="Marquês"),
        step("walk", 13, 17, BENDS[3:], destination="Dom"),
    )
    steps = tuple(one.model_copy(update={"colour": colour}) if one.line else one for one in steps)
    dom = item("Dom", lat=BENDS[-1][0], lon=BENDS[-1][1])
    return result([hop.model_copy(update={"steps": steps, "lat": dom.lat, "lon": dom.lon}), dom])


def test_a_saved_result_draws_its_map_with_names_as_text(saved):
    page = page_of(saved)
    assert {"ground-0-water", "ground-0-main", "ground-0-street"} <= {path["id"] for path in page.select("defs > path")}
    assert {NORTH_ROAD, "South Road", "The River"} <= {name.text for name in page.select(".name text")}
    assert page.select(".way.walked") and not page.select(".map b")
    assert "OpenStreetMap" in page.select_one(".map .credit").text


@pytest.mark.parametrize("lines", ["", "not base 64", "eJwDAAAAAAE="])
def test_a_damaged_map_or_path_leaves_straight_lines(saved, lines):
    document = saved.model_dump(mode="json")
    document["maps"][0]["lines"] = lines
    for one in document["itinerary"]["days"][0]["items"]:
        one["path"] = "~~~"
    page = page_of(Result.from_document(document))
    assert page.select(".way.guessed") and not page.select(".ground, .way.walked")


def test_each_hop_links_to_directions_between_its_ends(saved):
    items = saved.itinerary.days[0].items
    links = [parse_qs(urlsplit(link["href"]).query) for link in page_of(saved).select("li.hop a")]
    hops = [(items[index - 1], one) for index, one in enumerate(items) if one.kind == "transfer"]
    assert hops and len(links) == len(hops)
    for link, (before, hop) in zip(links, hops, strict=True):
        assert link["origin"] == [f"{before.lat:.6f},{before.lon:.6f}"]
        assert (link["destination"], link["travelmode"]) == ([f"{hop.lat:.6f},{hop.lon:.6f}"], ["walking"])


def test_gpx_and_kml_follow_the_path_of_each_step():
    gpx, kml = (ElementTree.fromstring(write(by_metro(), kind)) for kind in ("gpx", "kml"))
    assert [(float(one.get("lat")), float(one.get("lon"))) for one in gpx.iterfind(".//{*}trkpt")] == BENDS
    line = kml.findtext(".//{*}LineString/{*}coordinates").split()
    assert [tuple(map(float, reversed(one.split(",")))) for one in line] == BENDS


def test_a_track_is_as_long_as_the_walks(saved):
    track = ElementTree.fromstring(write(saved, "gpx")).iterfind(".//{*}trkpt")
    points = [(float(one.get("lat")), float(one.get("lon")) * math.cos(math.radians(38.71))) for one in track]
    km = 111.195 * sum(map(math.dist, points, points[1:]))
    assert km == pytest.approx(sum(hop.km for hop in saved.itinerary.items("transfer")), rel=0.03)


def as_read(one, kind):
    if kind == "terminal":
        console = Console(file=io.StringIO(), width=200)
        print_result(one, console)
        return console.file.getvalue()
    text = write(one, kind)
    if kind == "ics":
        return " ".join(str(event["description"]) for event in Calendar.from_ical(text).walk("vevent"))
    return " ".join(BeautifulSoup(text, "html.parser").get_text(" ").split()) if kind == "html" else text


@pytest.mark.parametrize("kind", ["terminal", "md", "html", "ics", "csv", "gpx", "kml"])
def test_every_export_tells_the_steps_of_a_ride(kind):
    text = as_read(by_metro(), kind)
    assert "09:00 Walk 4 min, 300 m, to Trindade" in text
    assert "09:07 Metro D towards Hospital, from Trindade to Marquês, 6 min" in text


@pytest.mark.parametrize(
    ("colour", "styles"),
    [("#FCCC0A", {"--ridden: #FCCC0A; --on-line: #000"}), ("#ffffff", set()), ("red; background: url(x)", set())],
)
def test_a_line_has_its_own_colour_if_that_is_one_that_shows(colour, styles):
    assert {one["style"] for one in page_of(by_metro(colour=colour)).select(".ridden[style]")} == styles


def test_the_page_draws_a_ride_with_its_line_and_keeps_a_feeds_words_as_text():
    page = page_of(by_metro("<img src=x>"))
    assert [way["class"][1] for way in page.select(".way")] == ["walked", "ridden", "guessed"]
    assert page.select_one(".sign text").text == "D" and not page.select("img")
    assert "travelmode=transit" in page.select_one("li.hop a")["href"]
    assert "600 m" in page.select_one(".figures").text
