"""OpenStreetMap extracts."""

from triflow_graph.tools.importers.osm.importer import import_osm

__all__ = ["import_osm"]
