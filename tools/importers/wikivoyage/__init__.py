"""Wikivoyage, the free travel guide."""

from triflow_graph.tools.importers.wikivoyage.importer import import_wikivoyage

__all__ = ["import_wikivoyage"]
