"""A pack is one SQLite file of cities, places and legs."""

from triflow_graph.tools.pack.reader import Pack, open_pack

__all__ = ["Pack", "open_pack"]
