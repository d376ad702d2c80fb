"""TripTailor's tables."""

from triflow_graph.tools.importers.triptailor.importer import import_triptailor

__all__ = ["import_triptailor"]
