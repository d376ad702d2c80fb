"""A made-up town on two banks of a river, in metres east and north of its centre.

y=200  North Road: the museum at x=100      ----------------------------------+
                                            | steps            the river      | road bridge
y=0    South Road: the hotel at x=100       +---------------------------------+
                                           x=0                              x=600
"""

import math
from itertools import count

from support.maps import LISBON, node, write_map
from triflow_graph.domain.places import Point
from triflow_graph.tools.importers.osm import import_osm

TABLES = ("Sardinha", "Bacalhau", "Polvo", "Caldo Verde")
_ids = count(10**9)


def spot(x, y):
    return LISBON[0] + y / 111_195, LISBON[1] + x / 111_195 / math.cos(math.radians(LISBON[0]))


def point(x, y):
    lat, lon = spot(x, y)
    return Point(name=f"{x} {y}", lat=lat, lon=lon)


def way(*corners, **tags):
    """As `out geom` gives it. None is a node that the file lacks."""
    geometry = [corner and dict(zip(("lat", "lon"), spot(*corner), strict=True)) for corner in corners]
    tags = {key.replace("__", ":"): value for key, value in tags.items()}
    return {"type": "way", "id": next(_ids), "geometry": geometry, "tags": tags}


def streets(north_road="North Road", crossing=None):
    return [
        way((0, 0), (300, 0), (600, 0), highway="residential", name="South Road"),
        way((0, 200), (600, 200), highway="secondary", name=north_road),
        way((0, 0), (0, 200), **(crossing or {"highway": "steps"})),
        way((600, 0), (600, 200), highway="residential", bridge="yes"),
        way((-90, 60), (690, 60), (690, 140), (-90, 140), (-90, 60), natural="water", name="The River"),
    ]


def places():
    return [
        node("Lisbon", place="city"),
        node("River Hotel", spot(100, -10), tourism="hotel"),
        node("Bank Museum", spot(100, 210), tourism="museum", opening_hours="09:00-20:00"),
        *(node(name, spot(140 + 20 * n, -10), amenity="restaurant") for n, name in enumerate(TABLES)),
        node("", spot(500, -12), addr__street="South Road", addr__housenumber="50"),
    ]


def river_town(folder, *more, **options):
    """The path of its pack."""
    pack = folder / "river.pack"
    import_osm(write_map(folder / "river.json", [*places(), *streets(**options), *more]), pack)
    return pack
