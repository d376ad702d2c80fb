"""Small maps in the formats that people download, and a loopback web service."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count
from urllib.parse import parse_qs

from triflow_graph.tools.pack.reader import open_pack

LISBON = (38.71, -9.14)
_ids = count(1)


def node(name, at=LISBON, north_km=0.0, **tags):
    """A double underscore in a tag's name stands for a colon."""
    tags = {"name": name, **{key.replace("__", ":"): value for key, value in tags.items()}}
    return {"type": "node", "id": next(_ids), "lat": at[0] + north_km / 111.2, "lon": at[1], "tags": tags}


def area(name, at=LISBON, degrees=0.002, **tags):
    """A square way, as `out geom` gives it."""
    corners = [(-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)]
    geometry = [{"lat": at[0] + up * degrees, "lon": at[1] + right * degrees} for up, right in corners]
    return {"type": "way", "id": next(_ids), "geometry": geometry, "tags": node(name, **tags)["tags"]}


def town(name, at=LISBON, **tags):
    """A settlement with the least that a plan needs."""
    return [
        node(name, at, **{"place": "city", **tags}),
        node(f"{name} Museum", at, 0.1, tourism="museum", opening_hours="10:00-18:00"),
        node(f"{name} Hotel", at, 0.2, tourism="hotel"),
        *(node(f"{name} Table {n}", at, 0.1 * n, amenity="restaurant") for n in range(4)),
    ]


def overpass_reply(elements, **more):
    return {"version": 0.6, "osm3s": {"timestamp_osm_base": "2026-11-30T10:00:00Z"}, "elements": elements, **more}


def write_map(path, elements, **more):
    path.write_text(json.dumps(overpass_reply(elements, **more)), encoding="utf-8")
    return path


def places_of(pack, city, *kinds):
    kinds = kinds or ("sight", "restaurant", "lodging", "hub")
    return {place.name: place for kind in kinds for place in open_pack(pack).places(city, kind)}


@contextmanager
def service(*replies):
    """Yields an address and the requests made to it. A reply is (status, body, headers); the last one repeats."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            form = parse_qs(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode())
            requests.append({"method": self.command, "path": self.path, "headers": self.headers, "form": form})
            status, body, headers = replies[min(len(requests), len(replies)) - 1]
            if not self.headers.get("User-Agent", "").startswith("TriFlow/"):
                status, body, headers = 406, b"Not Acceptable", {}  # as Overpass treats a stock client
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST = answer

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()
