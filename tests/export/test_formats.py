import csv
import io
import sys
from decimal import Decimal
from html.parser import HTMLParser
from importlib.util import find_spec
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from support.needs import need
from support.results import FORMATS, item, no_plan, over_budget, result, saved, saying_everywhere
from triflow_graph import Result
from triflow_graph.export.markdown import escape

MARKUP = '</title><b id="x">&amp; *a* _b_ [c](d) `e` | ~~f~~ $g$ ]]> {{ 1 }}\\'
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, [name for name, _ in attributes]))

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("extension", FORMATS[1:])
def test_every_format_has_the_total_the_estimate_the_rate_and_the_credit(extension, tmp_path):
    text = saved(over_budget(), tmp_path, extension).replace("\r\n ", "")
    for fact in (
        "~230.00 EUR",
        "30.00 EUR over the budget of 200.00 EUR",
        "~ marks an estimate",
        "1 EUR = 160 JPY on 2027-03-01",
        "leaves out 1 item of unknown price",
        "© Test mappers",
        "ODbL",
        "2026-11-05",
    ):
        assert fact in text


@pytest.mark.parametrize("extension", FORMATS)
def test_a_plan_with_no_times_places_or_prices_is_still_written(extension, tmp_path):
    bare = dict.fromkeys(("start", "end", "lat", "lon", "cost", "city", "source", "zone"))
    items = [item(f"Bare {kind}", kind).model_copy(update=bare) for kind in ("leg", "transfer", "visit", "stay")]
    assert "Bare visit" in saved(result(items, [], request=None), tmp_path, extension)


@pytest.mark.parametrize("render", [Result.to_html, Result._repr_html_, lambda one: MARKDOWN.render(one.to_markdown())])
def test_markup_in_any_field_adds_nothing_to_a_page(render):
    marked, harmless = Page(render(saying_everywhere(MARKUP))), Page(render(saying_everywhere("word")))
    assert marked.tags == harmless.tags
    assert marked.text.count(MARKUP) >= 20


@given(st.text("ab1 .)#+-=_*~`[]()<>&;|\\$!:", min_size=1, max_size=12).filter(str.strip))
@example("1. first")
@example("&lt;")
def test_escaped_markdown_renders_as_the_text_itself(text):
    for frame in ("{}", "- {}", "# {}"):
        page = Page(MARKDOWN.render(frame.format(escape(text))))
        assert (page.text.strip(), page.tags) == (text.strip(), Page(MARKDOWN.render(frame.format("a"))).tags)


@pytest.mark.parametrize(("extension", "tag"), [("gpx", "wpt"), ("kml", "Placemark")])
def test_xml_keeps_markup_as_text_and_drops_what_it_cannot_hold(extension, tag, tmp_path):
    root = ElementTree.fromstring(saved(saying_everywhere(f"{MARKUP}\x00\x1b\uffffend"), tmp_path, extension))
    assert root.findtext(f".//{{*}}{tag}/{{*}}name") == f"{MARKUP}   end"
    assert all("<" not in one.text for one in root.iterfind(".//{*}description"))


def test_maps_hold_each_stop_and_each_days_route_in_their_own_axis_order(tmp_path):
    trip = result(
        [item("Dom", lat=50.5, lon=6.25), item("Unmapped", lat=None), item("Inn", "stay", lat=50.75, lon=6.0)],
        [item("Walk", "transfer", 1, origin="Inn", lat=51, lon=7), item("Zoo", day=1, lat=51, lon=7)],
    )
    gpx, kml = (ElementTree.fromstring(saved(trip, tmp_path, one)) for one in ("gpx", "kml"))
    marks = [(one.findtext("{*}name"), float(one.get("lat")), float(one.get("lon"))) for one in gpx.findall("{*}wpt")]
    assert marks == [("Dom", 50.5, 6.25), ("Inn", 50.75, 6), ("Zoo", 51, 7)]
    routes = [[name.text for name in one.findall("{*}rtept/{*}name")] for one in gpx.findall("{*}rte")]
    assert routes == [["Dom", "Inn"], ["Inn", "Zoo"]]
    assert kml.findtext(".//{*}LineString/{*}coordinates") == "6.2500000,50.5000000 6.0000000,50.7500000"
    assert "for lack of coordinates: Unmapped" in gpx.findtext("{*}metadata/{*}desc")


def test_csv_costs_add_up_and_an_unknown_one_is_blank(tmp_path):
    rows = list(csv.DictReader(io.StringIO(saved(over_budget(), tmp_path, "csv"))))
    assert [(row["cost"], row["estimated"]) for row in rows] == [("30.00", "true"), ("200.00", "false"), ("", "false")]
    assert (rows[0]["trip_total"], rows[0]["start"]) == ("230.00", "2027-03-27T19:00:00+01:00")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "\r=1"])
def test_csv_holds_no_formula_but_keeps_negative_numbers(text, tmp_path):
    (row,) = csv.DictReader(io.StringIO(saved(result([item(text, city=text, why=text, lon=-3.5)]), tmp_path, "csv")))
    assert [row[column][0] for column in ("name", "city", "why")] == ["'"] * 3
    assert row["lon"] == "-3.5"


def test_no_cell_of_any_column_is_a_formula(tmp_path):
    cells = [cell for row in csv.reader(io.StringIO(saved(saying_everywhere("=1+1"), tmp_path, "csv"))) for cell in row]
    assert "'=1+1" in cells and not [cell for cell in cells if cell.startswith("=")]


def test_rows_keep_exact_money():
    assert [(row["day"], row["cost"]) for row in over_budget().to_rows()] == [(1, Decimal(30)), (1, 200), (2, None)]
    assert no_plan().to_rows() == []


def test_the_frame_has_numbers_and_local_times_across_a_clock_change():
    need(find_spec("pandas"), "pandas is not installed")
    frame = over_budget().to_frame()
    assert (frame["cost"].sum(), list(frame["start"].dt.hour)) == (230, [19, 21, 10])
    assert list(no_plan().to_frame().columns) == list(frame.columns)


def test_without_pandas_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match=r"triflow-graph\[notebooks\]"):
        over_budget().to_frame()
