import gzip
import io
import json
import zipfile

import pytest

from support.command import triflow
from support.maps import places_of
from triflow_graph import plan
from triflow_graph.tools.pack.home import BUNDLED_PACK

# An art dealer that the bundled map has and ranks low, and a place that it lacks.
KNOWN, NEW = "G12 Galleria", ("Secret Sauna Terrace", 60.1701, 24.9502)


def kml(pins):
    marks = "".join(
        f"<Placemark><name>{name}</name><description><![CDATA[<b>Go</b> early]]></description>"
        f"<Point><coordinates> {lon},{lat},0 </coordinates></Point></Placemark>"
        for name, lat, lon in pins
    )
    walk = "<Placemark><name>A walk</name><LineString><coordinates>24.9,60.1</coordinates></LineString></Placemark>"
    return f'<kml xmlns="http://www.opengis.net/kml/2.2"><Document><Folder>{marks}{walk}</Folder></Document></kml>'.encode()


def kmz(pins):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("doc.kml", kml(pins))
    return packed.getvalue()


def gpx(pins):
    points = "".join(f'<wpt lat="{lat}" lon="{lon}"><name>{name}</name></wpt>' for name, lat, lon in pins)
    return gzip.compress(f'<?xml version="1.0" encoding="UTF-16"?><gpx>{points}</gpx>'.encode("utf-16"))


def takeout(pins):
    features = [
        {
            "geometry": {"type": "Point", "coordinates": [0, 0]},
            "properties": {"location": {"name": name}, "google_maps_url": f"http://maps.example/?q={lat},{lon}"},
        }
        for name, lat, lon in pins
    ]
    return json.dumps({"type": "FeatureCollection", "features": features}).encode("utf-8-sig")


@pytest.fixture
def pack(tmp_path):
    (tmp_path / "my.pack").write_bytes(BUNDLED_PACK.read_bytes())
    return tmp_path / "my.pack"


@pytest.fixture
def save(tmp_path, pack):
    def run(format, content, *options):
        (tmp_path / "saved").write_bytes(content)
        return triflow("data", "import", format, tmp_path / "saved", "--into", pack, *options)

    return run


@pytest.mark.parametrize(("format", "write"), [("kml", kml), ("kml", kmz), ("gpx", gpx), ("geojson", takeout)])
def test_saved_places_are_joined_or_added_and_then_visited(save, pack, format, write):
    before = places_of(pack, "Helsinki")
    outcome = save(format, write([(KNOWN, before[KNOWN].lat + 0.0003, before[KNOWN].lon), NEW, ("Far", 10, 10)]))
    assert "Added 2 saved places" in outcome.err and "Skipped 1: not near a city" in outcome.err
    assert places_of(pack, "Helsinki").keys() - before.keys() == {NEW[0]}
    visits = plan("Two days in Helsinki from 4 May 2027", data=pack).itinerary.items("visit")
    assert {visit.name for visit in visits if "saved places" in visit.why} == {KNOWN, NEW[0]}


def test_a_saved_restaurant_is_a_meal_and_a_new_file_replaces_the_old(save, pack):
    save("kml", kml([NEW]))
    save("kml", kml([("Trattoria Nonna", *NEW[1:])]))
    places = places_of(pack, "Helsinki")
    assert NEW[0] not in places and places["Trattoria Nonna"].description == "Go early"
    meals = plan("One day in Helsinki on 4 May 2027", data=pack).itinerary.items("meal")
    assert "Trattoria Nonna" in [meal.name for meal in meals]


def test_a_named_city_is_made_if_the_pack_lacks_it(save, pack):
    assert save("gpx", gpx([("Old Fort", 58.38, 26.72)]), "--city", "Tartu").status == 0
    assert list(places_of(pack, "Tartu")) == ["Old Fort"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"name,lat\n", "not a KML, GPX or GeoJSON"),
        (kml([NEW])[:150], "cut off"),
        (kmz([NEW])[:150], "cut off"),
        (kml([]), "no named places"),
        (kml([("Far", 10, 10)]), "--city NAME"),
        (b'{"features": [7]}', "malformed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_the_pack_is_untouched(save, pack, content, cause):
    outcome = save("kml", content)
    assert outcome.status == 2 and cause in outcome.err and pack.read_bytes() == BUNDLED_PACK.read_bytes()
