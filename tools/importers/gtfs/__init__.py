"""GTFS timetables."""

from triflow_graph.tools.importers.gtfs.importer import import_gtfs

__all__ = ["import_gtfs"]
