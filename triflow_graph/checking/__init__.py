"""Reads plans from anywhere, and matches what they name to the retrieved rows."""
