"""Tiny GTFS feeds."""

import shutil

from triflow_graph.tools.importers.gtfs import import_gtfs
from triflow_graph.tools.pack.reader import open_pack


def hms(minutes):
    seconds = round(minutes * 60)
    return f"{seconds // 3600}:{seconds // 60 % 60:02d}:{seconds % 60:02d}"


def table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows), ""])


def write_feed(folder, **tables):
    """Each table is given as its text. One that is None is left out."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, text in tables.items():
        if text is not None:
            (folder / f"{name}.txt").write_text(text)
    return folder


def timetable_of(folder, pack):
    import_gtfs(folder, pack)
    return open_pack(pack).timetable


def stop_indexes(timetable):
    return {stop.id: index for index, stop in enumerate(timetable.stops)}
