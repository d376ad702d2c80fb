"""cafein's side of timetables.py, run by a Python that has cafein: reads a job as JSON, and writes the answer."""

import json
import sys
import time
from pathlib import Path

import cafein
import geopandas

job = json.loads(Path(sys.argv[1]).read_text())
started = time.process_time()
network = cafein.TransportNetwork.from_gtfs(job["feed"], trip_distances=False, **job["build"])
if job.get("footpaths"):
    network.set_transfers([tuple(path) for path in job["footpaths"]])
built = time.process_time()

origins, columns = job.get("stops"), None
if origins is None:
    lats, lons = zip(*job["points"], strict=True)
    ids = {"id": [str(number) for number in range(len(lats))]}
    origins = geopandas.GeoDataFrame(ids, geometry=geopandas.points_from_xy(lons, lats), crs=4326)
else:
    order = {stop[0]: column for column, stop in enumerate(network.stops)}
    columns = [order[stop] for stop in origins]
asked = time.process_time()
seconds = network.travel_time_matrix(origins, job["departure"], max_rides=job["rides"], **job["search"])
cpu = time.process_time() - asked
seconds = seconds if columns is None else seconds[:, columns]
Path(sys.argv[1]).write_text(json.dumps({"build": built - started, "matrix": cpu, "seconds": seconds.tolist()}))
