"""The six lookups of retrieval, answered by the pack or by a user's own tools."""
