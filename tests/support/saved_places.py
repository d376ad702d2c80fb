"""Files of saved places, as map apps write them."""

import gzip
import io
import json
import zipfile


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
