"""A user's own tables."""

from triflow_graph.tools.importers.csv.importer import import_csv

__all__ = ["import_csv"]
