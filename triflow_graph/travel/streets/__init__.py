"""The streets of a city: walks along them, and the part of its map that a plan needs."""
