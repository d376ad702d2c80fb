"""The traveller's own saved places, from a map app."""

from triflow_graph.tools.importers.saved.importer import import_saved

__all__ = ["import_saved"]
