"""The sandbox of the ChinaTravel benchmark."""

from triflow_graph.tools.importers.chinatravel.importer import import_chinatravel

__all__ = ["import_chinatravel"]
