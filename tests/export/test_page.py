"""The HTML page, in a real browser."""

import itertools
import math
import shutil
from importlib.util import find_spec

import pytest
from bs4 import BeautifulSoup

from support.needs import need
from support.results import item, no_plan, over_budget, result, saying_everywhere
from triflow_graph import check, plan
from triflow_graph.export.positions import Position, Waypoint
from triflow_graph.export.route_map import PIN_RADIUS, WIDTH, route_map

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    need(chromium and find_spec("playwright"), "Chromium or playwright is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="module")
def trip():
    return plan({"origin": "Dovewick", "destinations": ["Amberport"], "start": "2027-05-04", "days": 3})


@pytest.fixture
def visit(browser, tmp_path):
    page = browser.new_page(offline=True)
    page.set_default_timeout(120_000)
    page.seen = []
    page.on("request", lambda request: page.seen.append(request.url))
    page.on("console", lambda message: page.seen.append(message.text))

    def open_page(one, width=1100):
        (tmp_path / "trip.html").write_text(one.to_html(), encoding="utf-8")
        page.set_viewport_size({"width": width, "height": 800})
        page.goto((tmp_path / "trip.html").as_uri())
        return page

    yield open_page
    page.close()


def test_the_page_fetches_nothing_and_numbers_each_map_like_its_timeline(visit, trip):
    page = visit(trip)
    assert page.seen == [page.url]
    for number, day in enumerate(trip.itinerary.days, 1):
        stops = [one for one in day.items if one.kind in ("visit", "meal")]
        section, numbers = page.locator(f"#day-{number}"), [str(n + 1) for n in range(len(stops))]
        assert section.locator(".pin text").all_text_contents() == numbers
        assert section.locator("li.visit .badge, li.meal .badge").all_text_contents() == numbers
        assert section.locator(".pin:has(text) title").all_text_contents() == [one.name for one in stops]
        assert all(one.why in section.inner_text() for one in stops)


def test_nothing_spills_over_a_small_phone(visit, trip):
    for one in (trip, saying_everywhere("Donaudampfschifffahrts" * 5), no_plan()):
        assert visit(one, width=320).evaluate("document.documentElement.scrollWidth") == 320


def test_print_keeps_the_plan_in_dark_ink_and_drops_the_navigation(visit):
    page = visit(over_budget(), width=690)
    page.emulate_media(media="print", color_scheme="dark")
    assert page.locator("nav").is_hidden()
    assert all(page.locator(part).is_visible() for part in ("#day-1 .map", "#costs", "#confirm", "#checks", ".alarm"))
    assert page.evaluate("getComputedStyle(document.querySelector('h1')).color") == "rgb(28, 37, 40)"


@pytest.fixture(scope="module")
def helsinki():
    return plan("Three days in Helsinki from 4 May 2027. Bring me the moon on a stick")


def test_a_map_pans_and_zooms_and_its_scale_bar_and_names_follow(visit, helsinki):
    page = visit(helsinki)
    figure = page.locator("#day-1 .map")
    figure.scroll_into_view_if_needed()

    def view():
        first = figure.locator(".pin circle").first.bounding_box()
        return first, figure.locator(".bar-of-scale text").text_content(), figure.locator(".at-2:visible").count()

    pin, scale, near_names = whole = view()
    figure.get_by_label("Zoom in").click()
    assert view()[0]["width"] == pytest.approx(pin["width"], abs=0.1)
    assert view()[1] != scale and view()[2] > near_names == 0
    figure.get_by_label("Show the whole day").click()
    assert view() == whole
    page.mouse.move(pin["x"], pin["y"] + 5)
    page.mouse.down()
    page.mouse.move(pin["x"] - 40, pin["y"] + 5)
    assert view()[0]["x"] == pytest.approx(pin["x"] - 40, abs=1)
    assert page.seen == [page.url]


def test_with_scripts_off_a_phones_first_screen_shows_the_day_on_its_streets(browser, helsinki):
    page = browser.new_page(offline=True, java_script_enabled=False, viewport={"width": 390, "height": 844})
    page.set_content(helsinki.to_html())
    top = {part: page.locator(part).first.bounding_box()["y"] for part in ("#day-1 .map", "li.stop", ".notice")}
    assert top["#day-1 .map"] < top["li.stop"] < 844 < top[".notice"]
    assert "Not understood" in page.locator(".pointer").inner_text()
    assert page.locator("#day-1 .name:visible").count() > 3 and not page.locator("button:visible").count()
    assert len(helsinki.to_html().encode()) < 2_000_000
    page.close()


def test_a_finding_stands_at_its_stop_and_the_summary_leads_to_it(visit):
    page = visit(check("Helsinki, 3 May 2027\n- 10:00 Senate Square\n- 12:00 Ateneum <b>x</b>\n- 25:00 Amos Rex"), 320)
    stop = page.locator(page.locator(".alarm a").get_attribute("href"))
    assert "closed on Monday" in stop.locator(".finding.fail").inner_text()
    assert "Line 3" in stop.locator(".quote").inner_text()
    assert "25:00 Amos Rex" in page.locator(".notice .finding").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize(("url", "links"), [('https://example.org/?a="b"', 1), ("javascript:void(0)", 0), (None, 0)])
def test_a_stop_shows_what_is_known_of_it_and_links_only_to_the_web(url, links):
    facts = {"title": "Cathedral", "description": "Begun in <796>", "address": "Domhof 1", "hours": "07:00-19:00"}
    known = item("Dom").model_copy(update={"url": url, **facts})
    stop = BeautifulSoup(result([known]).to_html(), "html.parser").select_one("li.stop")
    assert all(words in stop.text for words in ("Dom", *facts.values()))
    assert [link["href"] for link in stop.select("a")] == [url] * links


def walk(*spots):
    return [Waypoint(f"Stop {n}", Position(*spot), item("Stop"), n) for n, spot in enumerate(spots, 1)]


@pytest.mark.parametrize("lon", [25.0, 179.995])
def test_the_scale_bar_is_true_in_both_directions_far_from_the_equator(lon):
    km = 1 / 111.195
    drawn = route_map(walk((60, lon), (60, (lon + 2 * km + 180) % 360 - 180), (60 + km, lon)))
    corner, east, north = drawn.pins
    assert drawn.scale_label == "200 m"
    assert (east.x - corner.x, corner.y - north.y) == pytest.approx([5 * drawn.scale_length] * 2, rel=0.01)


def test_stops_at_one_address_get_badges_that_do_not_hide_each_other():
    drawn = route_map(walk(*[(60, 25)] * 9))
    badges = [(pin.badge_x, pin.badge_y) for pin in drawn.pins]
    assert min(itertools.starmap(math.dist, itertools.combinations(badges, 2))) > 2 * PIN_RADIUS
    assert all(0 < x < WIDTH and 0 < y < drawn.height for x, y in badges)


def test_a_far_airport_is_named_but_does_not_shrink_the_town():
    drawn = route_map([*walk((60, 25), (60.005, 25)), Waypoint("Airport", Position(60.3, 25))])
    assert (drawn.off_map, len(drawn.pins)) == (["Airport"], 2)


@pytest.mark.parametrize("lat", [None, math.nan, 91])
def test_there_is_no_map_without_coordinates(lat):
    assert "<figure" not in result([item("Dom", lat=lat)]).to_html()
